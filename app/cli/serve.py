"""`serve`."""

import sys
import webbrowser
from contextlib import suppress
from io import StringIO
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

from rich.console import Console
from typer import Argument, Option

from legendlog.api.campaign import Campaign
from legendlog.api.plain import to_json
from legendlog.engine.declaring.command import Query
from legendlog.events.log import is_url
from legendlog.terminal.answers import answer
from legendlog.terminal.screen import line, show, text

if TYPE_CHECKING:
    from legendlog.web.links import Link

_LINKS_TAB = (
    "A campaign's Links tab has a link for each character, and an invitation for newcomers."
)
_ABOUT = {
    "referee": "sees secrets and runs any line. Keep this one to yourself",
    "viewers": "can only watch",
    "seat": "plays this character",
}


def plain_answer(campaign: Campaign, query: Query) -> str:
    console = Console(file=(out := StringIO()), width=76, color_system=None, markup=False)
    for thing in answer(campaign, query):
        console.print(thing)
    return out.getvalue().rstrip()


def _show_link(link: "Link", qr: bool) -> None:
    import segno

    show(line(f"{link.holder.title}: {_ABOUT[link.holder.role]}.", "bold"))
    print(link.url)
    if qr:
        segno.make(link.url).terminal(code := StringIO(), compact=True, border=2)
        # The blocks are its light parts, so it needs these colours in a terminal of any theme.
        show(text(code.getvalue().rstrip("\n"), "bright_white on black"))
    print(flush=True)


def _advice(link: "Link") -> str:
    local = urlsplit(link.url).hostname in ("127.0.0.1", "localhost", "::1")
    reach = "Only this computer can reach it. For phones on your Wi-Fi, add --host 0.0.0.0.\n"
    return f"The table is open. Ctrl-C closes it.\n{reach * local}{_LINKS_TAB}"


def serve(
    where: Annotated[
        str,
        Argument(
            metavar="FILE | FOLDER",
            show_default=False,
            help="A campaign file, a PostgreSQL URL, or a folder: by default, this one.",
        ),
    ] = ".",
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets in phones on the Wi-Fi.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65_535, metavar="N", help="0 picks a free one.")] = 8420,
    url: Annotated[
        str | None, Option(metavar="ADDRESS", help="What links start with, behind a proxy.")
    ] = None,
    qr: Annotated[bool, Option(help="Print a QR code under each link.")] = True,
    json: Annotated[bool, Option("--json", help="Print each link as a line of JSON.")] = False,
    browse: Annotated[
        bool | None,
        Option("--open/--no-open", help="Open the browser. By default, it opens for a folder."),
    ] = None,
) -> None:
    """Run your campaigns in the browser, with a link for the referee and one for each seat."""
    from legendlog.web.links import INVITATION
    from legendlog.web.server import serving, serving_folder

    made: SimpleQueue[Link] = SimpleQueue()
    advised = json
    folder = not is_url(where) and Path(where).is_dir()

    def announce(link: "Link") -> None:
        if link.holder != INVITATION:
            made.put(link)

    how = plain_answer, host, port, url, announce
    server = serving_folder(Path(where), *how) if folder else serving(where, *how)
    browse = folder and not json if browse is None else browse
    with suppress(KeyboardInterrupt), server:
        while True:
            # On Windows, Ctrl-C cannot end a wait that has no timeout.
            with suppress(Empty):
                link = made.get(timeout=1)
                if json:
                    print(to_json({**link.holder._asdict(), "url": link.url}))
                else:
                    _show_link(link, qr)
                if not advised and made.empty():
                    show(_advice(link))
                    advised = True
                sys.stdout.flush()
                if browse:
                    # The referee's link comes first.
                    webbrowser.open(link.url)
                    browse = False
