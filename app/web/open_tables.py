"""The tables that one server holds: a single campaign's, or any of a folder's."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, closing
from urllib.parse import quote

from legendlog.events.log import Location
from legendlog.web.dispatcher import Dispatcher
from legendlog.web.folder import Folder
from legendlog.web.links import (
    INVITATION,
    REFEREE,
    VIEWERS,
    Holder,
    Link,
    Links,
    digest,
    stored_tokens,
)
from legendlog.web.reports import Reports
from legendlog.web.served_campaign import Answerer, ServedCampaign
from legendlog.web.uploads import Uploads


class OpenTables:
    """With a folder, its token is the referee's at every table, and tables open when asked for."""

    def __init__(
        self, base: str, answer: Answerer, announce: Callable[[Link], None], folder: Folder | None
    ) -> None:
        self.base, self.folder, self.uploads = base, folder, Uploads()
        self.by_file: dict[str, Dispatcher] = {}
        self._answer, self._announce = answer, announce
        self._opening = asyncio.Lock()
        self._watching: list[asyncio.Task[None]] = []
        if folder:
            announce(self.referees_link())

    def referees_link(self, file: str = "") -> Link:
        assert self.folder
        within = f"campaigns/{quote(file, safe='')}/" if file else ""
        return Link(REFEREE, f"{self.base}/{self.folder.token}/{within}")

    def is_home(self, token: str) -> bool:
        return bool(self.folder and digest(token) == digest(self.folder.token))

    def open(self, location: Location, file: str = "") -> Dispatcher:
        with ExitStack() as stack:
            live = stack.enter_context(closing(ServedCampaign(location, self._answer)))
            reports = stack.enter_context(closing(Reports(location)))
            joins = any(cls.spec.joins for cls in live.views[True].reader.game.commands.values())
            standing = (VIEWERS, *[INVITATION] * joins)
            if self.folder:
                afresh = not self.folder.claim(file, stored_tokens(location))
                links = Links(location, self.base, lambda link: None, standing, afresh)
            else:
                links = Links(location, self.base, self._announce, (REFEREE, *standing))
            table = Dispatcher(live, reports, links)
            stack.pop_all()
        if self.folder:
            self.folder.claim(file, stored_tokens(location))
        self.by_file = self.by_file | {file: table}
        return table

    def watch(self, table: Dispatcher) -> None:
        self._watching.append(asyncio.create_task(table.watch()))

    async def _table(self, file: str) -> Dispatcher | None:
        if self.folder and file not in self.by_file:
            async with self._opening:
                if file not in self.by_file and (path := self.folder.files().get(file)):
                    self.watch(await asyncio.to_thread(self.open, path, file))
        return self.by_file.get(file)

    async def admit(self, token: str, file: str | None) -> tuple[Dispatcher, Holder] | None:
        if file is not None:
            table = await self._table(file) if self.is_home(token) else None
            return (table, REFEREE) if table else None
        if self.folder and (door := self.folder.doors.get(digest(token))):
            await self._table(door)
        found = (
            (table, holder)
            for table in self.by_file.values()
            if (holder := table.links.holder(token))
        )
        return next(found, None)

    def replace_referees_link(self) -> None:
        assert self.folder
        self.folder.replace_token()
        self._announce(self.referees_link())
        for table in self.by_file.values():
            table.wake()

    def close(self) -> None:
        self.uploads.close()
        for table in self.by_file.values():
            table.close()
