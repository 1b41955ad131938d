"""What only the referee may ask of a table: links, files, forecasts and copies."""

from asyncio import to_thread
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import segno
from attrs import field, frozen

from legendlog.table import RefereeForms
from legendlog.web.http import Visit, body, number, upload
from legendlog.web.links import Link
from legendlog.web.page import write_page
from legendlog.web.recap import recap, write_recap


@frozen
class Replacement:
    role: str
    seat: str


@frozen
class ForDiscord:
    """What to change, or the session whose recap to post."""

    address: str | None = field(default=None, repr=False)
    disconnect: bool = False
    rolls: bool | None = None
    noted: bool = False
    recap: int | None = None


@frozen
class Typed:
    line: str = ""


@frozen
class Numbered:
    number: int


async def complete(visit: Visit) -> object:
    typed, table = await body(visit.request, Typed), visit.table
    found = await table.playing(lambda: table.live.views[True].complete(typed.line))
    return [(offer.text, offer.replaces) for offer in found]


async def pasted(visit: Visit) -> object:
    typed, table = await body(visit.request, Typed), visit.table
    return await table.playing(lambda: RefereeForms(table.live.views[True]).for_pasted(typed.line))


def _drawn(link: Link) -> dict[str, object]:
    qr = segno.make(link.url).svg_data_uri(light="#fff", omitsize=True)
    return {**link.holder._asdict(), "title": link.holder.title, "url": link.url, "qr": qr}


async def links(visit: Visit) -> object:
    tables, table, request = visit.tables, visit.table, visit.request
    if request.method == "POST":
        wanted = await body(request, Replacement)
        if tables.folder and wanted.role == "referee":
            tables.replace_referees_link()
        for holder in [h for h in table.links.current if h == (wanted.role, wanted.seat)]:
            await table.playing(partial(table.links.replace, holder))
        table.wake()
    own = [tables.referees_link(request.path_params["file"])] if tables.folder else []
    # A page may hear of a new character before the table's thread has made its link.
    current = await table.playing(lambda: table.links.current)
    return {
        "links": [*map(_drawn, (*own, *current.values()))],
        "unsaved": table.links.unsaved,
    }


async def take_file(visit: Visit) -> object:
    return await upload(visit.request, visit.table.uploads)


async def decline(visit: Visit) -> object:
    wanted, proposals = await body(visit.request, Numbered), visit.table.holders.proposals
    await visit.table.playing(lambda: proposals.answer(proposals.find(wanted.number), "declined"))
    await visit.table.refresh()
    return {}


async def deadly(visit: Visit) -> object:
    table = visit.table
    if visit.request.method == "POST":
        typed = await body(visit.request, Typed)
        await table.refresh()
        table.forecaster.start(table.reports.location, table.live.feeds[True].head.seq, typed.line)
    return dict(table.forecaster.news)


async def copy(visit: Visit) -> str:
    """The players' copy of the recap or of the replay page, of one session or of all."""
    write = write_recap if visit.request.url.path.endswith("recap") else write_page
    session = number(visit.request, "session") or None

    def written() -> str:
        with TemporaryDirectory() as folder:
            path = Path(folder, "copy")
            write(visit.table.reports.views[False], path, session)
            return path.read_bytes().decode()

    return await visit.table.reporting(written)


async def discord(visit: Visit) -> object:
    table, poster = visit.table, visit.table.poster
    if visit.request.method == "POST":
        wanted = await body(visit.request, ForDiscord)
        if wanted.address is not None:
            await to_thread(poster.connect, wanted.address)
        if wanted.disconnect:
            await to_thread(poster.disconnect)
        if wanted.rolls is not None:
            await to_thread(poster.post_rolls, wanted.rolls)
        if wanted.noted:
            await to_thread(poster.note_problem)
        if wanted.recap is not None:
            pieces = await table.reporting(partial(recap, table.reports.views[False], wanted.recap))
            await to_thread(poster.post_recap, pieces)
    return await to_thread(poster.status)


async def backup(visit: Visit) -> object:
    made = await visit.table.reporting(visit.table.reports.views[True].backup)
    return {"path": str(made.path.absolute()), "events": made.events}
