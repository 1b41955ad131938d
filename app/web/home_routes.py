"""The referee's page of campaigns, over HTTP."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from attrs import field, frozen
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from legendlog.events.errors import BadInput, LegendlogError
from legendlog.events.location import name_of
from legendlog.replays.sources import ReadOptions
from legendlog.web.folder import Folder, games
from legendlog.web.http import answer, body, refuse_other_sites, upload
from legendlog.web.open_tables import OpenTables
from legendlog.web.questions import questions, without_options


@frozen
class Founding:
    title: str
    game: str
    preset: str = ""


@frozen
class Dropped:
    """An uploaded file, how to read it, and where to import it."""

    path: str
    name: str = ""
    """What the file was called on the referee's computer."""
    options: ReadOptions = field(factory=ReadOptions)
    file: str = ""
    title: str = ""
    game: str = ""


def home_routes(tables: OpenTables, folder: Folder) -> list[Route]:
    async def campaigns(request: Request) -> object:
        if request.method == "POST":
            new = await body(request, Founding)
            return await to_thread(folder.make, new.title, new.game, new.preset)
        return {
            "folder": name_of(folder.path.absolute()),
            "campaigns": await to_thread(list, folder.campaigns()),
            "games": await to_thread(list, games()),
        }

    def asking(work: Callable[[Path, ReadOptions], dict[str, object]], dropped: Dropped) -> object:
        """What the work gives, or a problem that the page can settle by its questions."""
        source, options = tables.uploads.find(dropped.path), dropped.options
        try:
            return {**work(source, options), "questions": questions(source, options)}
        except BadInput as error:
            problem = tables.uploads.shortened(str(error))
            if asked := questions(source, options, problem):
                return {"problem": without_options(problem), "questions": asked}
            raise

    async def judge(request: Request) -> object:
        dropped = await body(request, Dropped)
        return await to_thread(asking, partial(folder.verdict, name=dropped.name), dropped)

    async def bring_in(request: Request) -> object:
        dropped = await body(request, Dropped)
        work = partial(folder.bring_in, file=dropped.file, title=dropped.title, game=dropped.game)
        return await to_thread(asking, work, dropped)

    def route(path: str, handler: Callable[[Request], Awaitable[object]], *methods: str) -> Route:
        async def endpoint(request: Request) -> Response:
            refuse_other_sites(request, tables.base, page=False)
            if not tables.is_home(request.path_params["token"]):
                raise HTTPException(404)
            try:
                return answer(await handler(request))
            except LegendlogError as error:
                raise HTTPException(409, tables.uploads.shortened(str(error))) from error

        return Route(f"/{{token}}/{path}", endpoint, methods=["POST", *methods])

    return [
        route("campaigns", campaigns, "GET"),
        route("drop", lambda request: upload(request, tables.uploads)),
        route("verdict", judge),
        route("import", bring_in),
    ]
