"""The command line. Exit status: 0 fine, 1 a check failed, 2 bad input."""

import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated

from typer import Exit, Option, Typer

from legendlog.cli import copying, playing, reading, replay
from legendlog.events.diagnostics import show_diagnostics
from legendlog.events.errors import BadInput, Damaged
from legendlog.terminal.screen import show, text

_VERBOSE = ("-v", "--verbose")

app = Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(playing.new)
app.command()(playing.play)
app.command()(reading.sheet)
app.command()(reading.log)
app.command()(replay.replay)
app.command()(reading.audit)
app.command()(reading.verify)
app.command()(copying.export)
app.command("import")(copying.import_)


def _show_version(asked: bool) -> None:
    if asked:
        show(f"legendlog {version('legendlog')}")
        raise Exit


@app.callback()
def legendlog(
    verbose: Annotated[bool, Option(*_VERBOSE, help="Diagnostics on standard error.")] = False,
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Tabletop campaigns that can be replayed, audited and simulated. Try: legendlog demo"""


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if any(argument in _VERBOSE for argument in arguments):
        show_diagnostics()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app([argument for argument in arguments if argument not in _VERBOSE], "legendlog")
    except (BadInput, Damaged, OSError) as error:
        problem = f"{error.filename}: {error.strerror}." if isinstance(error, OSError) else error
        show(text(problem, "red"), stderr=True)
        sys.exit(1 if isinstance(error, Damaged) else 2)
