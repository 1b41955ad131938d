"""Running the live table, in a thread of its own."""

import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import uvicorn

from legendlog.events.errors import BadInput
from legendlog.events.log import Location
from legendlog.web.folder import Folder
from legendlog.web.links import Link, Links, own_address
from legendlog.web.open_tables import OpenTables
from legendlog.web.routes import application
from legendlog.web.served_campaign import Answerer


class _Server(uvicorn.Server):
    def __init__(self, tables: OpenTables) -> None:
        # The access log stays off, since every path holds a token.
        config = uvicorn.Config(
            application(tables),
            access_log=False,
            log_config=None,
            log_level="error",
            lifespan="off",
            ws="none",
            server_header=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)
        self._tables = tables

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for table in self._tables.by_file.values():
            self._tables.watch(table)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for table in self._tables.by_file.values():
            table.dismiss()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        why = (error.strerror or str(error)).partition(" (")[0]
        raise BadInput(
            f"Cannot listen on {host}, port {port}: {why}. Try another --host or --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def base_url(host: str, port: int, url: str | None = None) -> str:
    """What the links start with."""
    if url is None:
        host = own_address() if host in ("0.0.0.0", "::", "") else host
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise BadInput(f"“{url}” is not an address such as https://table.example.")
    return parts.geturl().rstrip("/")


@contextmanager
def _running(tables: OpenTables, listener: socket.socket) -> Iterator[None]:
    server = _Server(tables)
    thread = Thread(target=server.run, args=([listener],), name="server", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def serving(
    location: Location,
    answer: Answerer,
    host: str = "127.0.0.1",
    port: int = 0,
    url: str | None = None,
    announce: Callable[[Link], None] = lambda link: None,
) -> Iterator[Links]:
    """Serve a campaign while the block lasts. `announce` hears of each link as it is made."""
    with _listen(host, port) as listener:
        base = base_url(host, listener.getsockname()[1], url)
        with closing(OpenTables(base, answer, announce, None)) as tables:
            table = tables.open(location)
            with _running(tables, listener):
                yield table.links


@contextmanager
def serving_folder(
    folder: Path,
    answer: Answerer,
    host: str = "127.0.0.1",
    port: int = 0,
    url: str | None = None,
    announce: Callable[[Link], None] = lambda link: None,
) -> Iterator[OpenTables]:
    """Serve the campaigns of a folder. `announce` hears only of the referee's link."""
    with _listen(host, port) as listener:
        base = base_url(host, listener.getsockname()[1], url)
        tables = OpenTables(base, answer, announce, Folder(folder))
        with closing(tables), _running(tables, listener):
            yield tables
