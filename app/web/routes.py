"""The live table over HTTP. Every path starts with a link's token."""

import re
from collections.abc import Awaitable, Callable
from urllib.parse import quote

from attrs import evolve, frozen
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from legendlog.events.errors import LegendlogError, Refused
from legendlog.table import Phone
from legendlog.table.wording import for_seat
from legendlog.web import referee_routes
from legendlog.web.feed import Reach
from legendlog.web.home_routes import home_routes
from legendlog.web.http import Visit, admit, answer, body, number, problem, refuse_other_sites, text
from legendlog.web.links import INVITATION
from legendlog.web.open_tables import OpenTables
from legendlog.web.page import render, render_home, render_invitation
from legendlog.web.questions import without_options
from legendlog.web.served_campaign import Play, Played, Sent

Handler = Callable[[Visit], Awaitable[object]]

_LONGEST_NAME = 64
_RANDOM = re.compile("([0-9a-f]{32})?")
_PHONE = re.compile("[0-9a-f]{16}")
_REFEREE = ("referee",)
_PLAYING = "referee", "seat"
_READING = *_PLAYING, "viewers"
_PROPOSING = "seat", "invitation"


@frozen
class Withdrawal:
    request: str


@frozen
class Withdrawn:
    played: Played | None
    run: str
    last: int


@frozen
class Listening:
    """A phone that waits for a question. It may bring its answer to the one before."""

    phone: str
    digest: str = ""
    text: str = ""


@frozen(kw_only=True)
class Draft(Sent):
    proposing: bool = False


@frozen(kw_only=True)
class Proposing(Sent):
    """A move to put to the referee, or the number of a proposal to drop, or neither."""

    ticket: str = ""
    request: str = ""
    drop: int = 0


async def _page(visit: Visit) -> Response:
    table, holder = visit.table, visit.holder

    def drawn() -> str:
        campaign = table.live.views[holder.gm]
        if holder == INVITATION:
            return render_invitation(campaign)
        home = holder.gm and bool(visit.tables.folder)
        return render(campaign, {}, live=True, seat=holder.seat, home=home)

    if holder not in table.pages:
        table.pages[holder] = await table.playing(drawn)
    return text(table.pages[holder], "text/html")


async def _news(visit: Visit) -> Response:
    request, epoch = visit.request, visit.request.query_params.get("epoch", "")
    has = Reach(number(request, "beats"), number(request, "lines"))
    if "now" not in request.query_params:
        asked = number(request, "asked") if "asked" in request.query_params else None
        await visit.table.wait(visit.holder.gm, epoch, has, asked)
    # The link may have been replaced meanwhile.
    return text(visit.table.news((await admit(visit.tables, request)).holder, epoch, has))


async def _earlier(visit: Visit) -> Response:
    table, gm = visit.table, visit.holder.gm
    recent = table.live.feeds[gm]
    return text(await table.reporting(lambda: table.reports.earlier(gm, recent)))


async def _audit(visit: Visit) -> object:
    table, seq = visit.table, number(visit.request, "seq")
    return await table.reporting(lambda: table.reports.audit(visit.holder.gm, seq))


async def _luck(visit: Visit) -> object:
    table, gm = visit.table, visit.holder.gm
    seq = table.live.feeds[gm].head.seq
    return await table.reporting(lambda: table.reports.luck(gm, seq))


async def _recaps(visit: Visit) -> object:
    """Any reader may ask for these, since they are the players' whoever asks."""
    table = visit.table
    seq = table.live.feeds[False].head.seq
    return await table.reporting(lambda: table.reports.recaps(seq))


async def _menu(visit: Visit) -> object:
    table, topic = visit.table, visit.request.query_params.get("topic", "")
    return await table.previewing(lambda: table.previews.menu(visit.holder, topic))


async def _preview(visit: Visit) -> object:
    table, holder, draft = visit.table, visit.holder, await body(visit.request, Draft)
    handed_back = holder.seat and draft.proposal and not draft.proposing
    given = table.holders.agreed(holder, draft.proposal) if handed_back else draft.given
    found = await table.previewing(lambda: table.previews.preview(holder, given, draft.proposing))
    words = without_options(table.uploads.shortened(found.problem))
    return evolve(found, problem=words if holder.gm else for_seat(words))


async def _play(visit: Visit) -> object:
    table, play = visit.table, await body(visit.request, Play)
    if not 0 < len(play.request) <= _LONGEST_NAME:
        raise HTTPException(400, "A line needs a request's name.")
    token = visit.request.path_params["token"]
    done = await table.playing(lambda: table.holders.play(visit.holder, token, play))
    await table.refresh()
    return done


async def _witness(visit: Visit) -> object:
    """This never waits for the table's thread, which a roll holds until its answer comes."""
    request, sent = visit.request, await body(visit.request, Listening)
    if not (_PHONE.fullmatch(sent.phone) and _RANDOM.fullmatch(sent.text)):
        raise HTTPException(400, "A phone's id is 16 hex digits, and its answer is 32.")
    phone = Phone(request.path_params["token"], sent.phone)
    if sent.text:
        visit.table.holders.witnesses.answer(phone, sent.digest, sent.text)
    # Once the body is read, all that is left to receive is word that the connection has ended.
    question = await visit.table.question(phone, request.receive())
    return question and question._asdict()


async def _withdraw(visit: Visit) -> object:
    table, holder = visit.table, visit.holder
    request = (await body(visit.request, Withdrawal)).request[:_LONGEST_NAME]
    played = await table.playing(lambda: table.live.withdraw(holder, request))
    await table.refresh()
    return Withdrawn(played, table.live.run, table.live.feeds[holder.gm].head.seq)


async def _proposals(visit: Visit) -> object:
    table, holder, sent = visit.table, visit.holder, await body(visit.request, Proposing)
    if not (_RANDOM.fullmatch(sent.ticket) and (holder.seat or sent.ticket)):
        raise HTTPException(400, "A newcomer's ticket is 32 hex digits.")
    holders, request = table.holders, sent.request[:_LONGEST_NAME]
    if sent.given:
        await table.trying(lambda: holders.propose(holder, sent.ticket, request, sent.given))
    elif sent.drop:
        await table.playing(
            lambda: holders.proposals.drop(holders.owner(holder, sent.ticket), sent.drop)
        )
    await table.refresh()
    return holders.proposals_for(holder, sent.ticket)


_ROUTES: list[tuple[str, Handler, tuple[str, ...], str]] = [
    ("", _page, (*_READING, "invitation"), "GET"),
    ("news", _news, _READING, "GET"),
    ("earlier", _earlier, _READING, "GET"),
    ("audit", _audit, _READING, "GET"),
    ("luck", _luck, _READING, "GET"),
    ("recaps", _recaps, _READING, "GET"),
    ("menu", _menu, (*_PLAYING, "invitation"), "GET"),
    ("preview", _preview, (*_PLAYING, "invitation"), "POST"),
    ("play", _play, _PLAYING, "POST"),
    ("witness", _witness, ("seat",), "POST"),
    ("withdraw", _withdraw, _PLAYING, "POST"),
    ("proposals", _proposals, _PROPOSING, "POST"),
    ("decline", referee_routes.decline, _REFEREE, "POST"),
    ("complete", referee_routes.complete, _REFEREE, "POST"),
    ("pasted", referee_routes.pasted, _REFEREE, "POST"),
    ("links", referee_routes.links, _REFEREE, "GET POST"),
    ("upload", referee_routes.take_file, _REFEREE, "POST"),
    ("deadly", referee_routes.deadly, _REFEREE, "GET POST"),
    ("recap", referee_routes.copy, _REFEREE, "GET"),
    ("replay", referee_routes.copy, _REFEREE, "GET"),
    ("discord", referee_routes.discord, _REFEREE, "GET POST"),
    ("backup", referee_routes.backup, _REFEREE, "POST"),
]


def _told(error: LegendlogError, visit: Visit | None) -> str:
    """Trouble with the store names where it is, which is the referee's business."""
    if visit and visit.holder.gm:
        return visit.table.uploads.shortened(str(error))
    if visit and isinstance(error, Refused):
        return for_seat(str(error))
    return "The table could not do that. The referee can try it to see why."


async def _add_slash(request: Request) -> Response:
    """The new address is relative, since a proxy may serve the table under a path of its own."""
    last = request.path_params.get("file") or request.path_params["token"]
    query = f"?{request.url.query}" if request.url.query else ""
    return RedirectResponse(f"./{quote(last, safe='')}/{query}")


def application(tables: OpenTables) -> Starlette:
    def route(start: str, path: str, handler: Handler, roles: tuple[str, ...], how: str) -> Route:
        async def endpoint(request: Request) -> Response:
            refuse_other_sites(request, tables.base, page=not path)
            at_home, visit = tables.is_home(request.path_params["token"]), None
            if at_home and not (path or "file" in request.path_params):
                return text(render_home(), "text/html")
            try:
                visit = await admit(tables, request)
                if visit.holder.role not in roles:
                    raise HTTPException(403, "This link cannot do that.")
                return answer(await handler(visit))
            except LegendlogError as error:
                words = str(error) if at_home and not visit else _told(error, visit)
                raise HTTPException(409, words) from error

        return Route(start + path, endpoint, methods=how.split())

    starts = ["/{token}/", *["/{token}/campaigns/{file}/"] * bool(tables.folder)]
    routes = [route(start, *each) for start in starts for each in _ROUTES]
    routes += [Route(start.rstrip("/"), _add_slash) for start in starts]
    return Starlette(
        routes=routes + (home_routes(tables, tables.folder) if tables.folder else []),
        middleware=[Middleware(GZipMiddleware, minimum_size=8_000, compresslevel=3)],
        exception_handlers={HTTPException: problem},
    )
