"""What every route shares: reading a request, refusing other sites, and answering."""

import re
from ipaddress import ip_address
from typing import TypeVar
from urllib.parse import urlsplit

import orjson
from attrs import frozen
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from legendlog.api.plain import to_json
from legendlog.events.codec import Undecodable, decode
from legendlog.web.dispatcher import Dispatcher
from legendlog.web.links import Holder
from legendlog.web.open_tables import OpenTables
from legendlog.web.questions import without_options
from legendlog.web.uploads import Uploads

T = TypeVar("T")

HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    # A page tells the table's own word by this, from that of a tunnel or a proxy in between.
    "Legendlog-Table": "1",
    "X-Content-Type-Options": "nosniff",
}
_LARGEST_BODY = 120_000
_NO_LINK = "This link does not open the table. Ask the referee for a new one."


@frozen
class Visit:
    """A request to one table, from the holder of a link."""

    tables: OpenTables
    table: Dispatcher
    holder: Holder
    request: Request


async def admit(tables: OpenTables, request: Request) -> Visit:
    path = request.path_params
    if found := await tables.admit(path["token"], path.get("file")):
        return Visit(tables, *found, request)
    raise HTTPException(404)


async def body(request: Request, cls: type[T]) -> T:
    data = b""
    try:
        async for chunk in request.stream():
            if len(data := data + chunk) > _LARGEST_BODY:
                raise HTTPException(413, f"A request holds at most {_LARGEST_BODY:,} bytes.")
        return decode(orjson.loads(data), cls)
    except (Undecodable, orjson.JSONDecodeError, ClientDisconnect) as error:
        raise HTTPException(400, "That request cannot be read.") from error


async def upload(request: Request, uploads: Uploads) -> str:
    name, into = (request.query_params.get(key, "") for key in ("name", "into"))
    try:
        return str(await uploads.take(name, request.stream(), into))
    except ClientDisconnect as error:
        raise HTTPException(400, "That file did not arrive whole.") from error


def number(request: Request, name: str) -> int:
    if not re.fullmatch("[0-9]{1,12}", text := request.query_params.get(name, "0")):
        raise HTTPException(400, f"`{name}` must be a whole number.")
    return int(text)


def text(words: str, media_type: str = "application/json") -> Response:
    return Response(words, headers=HEADERS, media_type=media_type)


def answer(found: object) -> Response:
    return found if isinstance(found, Response) else text(to_json(found))


def _is_ours(host: str, base: str) -> bool:
    """Another site can point its own name at this machine, so only our names are answered."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in ("localhost", urlsplit(base).hostname) or bool(ip_address(name))
    except ValueError:
        return False


def refuse_other_sites(request: Request, base: str, page: bool) -> None:
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    ours = None, f"http://{host}", f"https://{host}", "{}://{}".format(*urlsplit(base))
    own_fetch = request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    followed = page and request.headers.get("sec-fetch-dest") == "document"
    if not (_is_ours(host, base) and origin in ours and (own_fetch or followed)):
        raise HTTPException(403, "The table answers only its own pages.")


def problem(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    words = _NO_LINK if error.status_code == 404 else without_options(error.detail)
    return Response(words, error.status_code, HEADERS, "text/plain")
