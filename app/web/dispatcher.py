"""Handing the work of one table's requests to its threads, and waking those who wait for news."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from legendlog.api.plain import to_json
from legendlog.engine.declaring.registry import fault_in
from legendlog.engine.dice.witnessing import Question
from legendlog.events.errors import Damaged, LegendlogError
from legendlog.projections.view import MISFIT
from legendlog.table import Phone
from legendlog.web.deadly import Forecaster
from legendlog.web.discord import Poster
from legendlog.web.feed import Reach
from legendlog.web.link_holders import LinkHolders
from legendlog.web.links import Holder, Links
from legendlog.web.previews import Previews
from legendlog.web.reports import Reports
from legendlog.web.served_campaign import ServedCampaign
from legendlog.web.uploads import Uploads

T = TypeVar("T")

_LOOK_SECONDS = 0.2
_RETRY_SECONDS = 3
_WAIT_SECONDS = 20
_LISTEN_SECONDS = 10


class Dispatcher:
    def __init__(self, live: ServedCampaign, reports: Reports, links: Links) -> None:
        self.live, self.reports, self.links = live, reports, links
        self.holders = LinkHolders(live, links)
        self.forecaster, self.uploads = Forecaster(), Uploads()
        self.pages: dict[Holder, str] = {}
        self.previews = Previews(live.previewed)
        self._table_thread = ThreadPoolExecutor(1, "table")
        self._reports_thread = ThreadPoolExecutor(1, "reports")
        self._previews_thread = ThreadPoolExecutor(1, "previews")
        self._change = asyncio.Event()
        self._seen: object = None
        self._trouble = ""
        self._closing = asyncio.Event()
        self._witnessing: list[str] = []
        self._comings_and_goings = 0
        links.seat(live.seats())
        self.poster = Poster(reports.location)
        self._publish()

    async def playing(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._table_thread.submit(work))

    async def trying(self, work: Callable[[], T]) -> T:
        return await self._blaming_the_game(self.playing(work))

    async def previewing(self, work: Callable[[], T]) -> T:
        return await self._blaming_the_game(asyncio.wrap_future(self._previews_thread.submit(work)))

    async def _blaming_the_game(self, dry_run: Awaitable[T]) -> T:
        """A dry run may be the first to meet a bug in a game."""
        try:
            return await dry_run
        except MISFIT as error:
            title = self.live.views[True].reader.game.title
            raise fault_in(error, f"{title} has a bug") from error

    async def reporting(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.wrap_future(self._reports_thread.submit(work))
        except Damaged:
            # A reveal that is logged during a long read changes lines that the read has passed.
            return await asyncio.wrap_future(self._reports_thread.submit(work))

    def wake(self) -> None:
        self._change.set()
        self._change = asyncio.Event()

    def _publish(self) -> None:
        feeds, witnessing = self.live.feeds, self.holders.witnesses.seats()
        self._comings_and_goings += witnessing != self._witnessing
        self._witnessing = witnessing
        now = [(feed.epoch, feed.reach) for feed in feeds.values()], self._trouble, self._asked
        if now != self._seen:
            self._seen = now
            self.wake()

    @property
    def _asked(self) -> int:
        """A count of the changes to what a page is told beside the log."""
        return self.holders.proposals.version + self._comings_and_goings

    async def refresh(self) -> None:
        try:
            await self.playing(self.holders.refresh)
            self._trouble = ""
        except LegendlogError as error:
            self._trouble = str(error)
        self._publish()

    async def watch(self) -> None:
        """Look for what other programs write, such as a prompt that is open beside the table."""
        while not self._closing.is_set():
            await self.refresh()
            await asyncio.sleep(_RETRY_SECONDS if self._trouble else _LOOK_SECONDS)

    async def wait(self, gm: bool, epoch: str, has: Reach, asked: int | None) -> None:
        """Until there is something that a reader lacks, or for a while."""
        feed = self.live.feeds[gm]
        current = (epoch, has) == (feed.epoch, feed.reach) and asked in (None, self._asked)
        if current and not self._closing.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._change.wait(), _WAIT_SECONDS)

    async def question(self, phone: Phone, gone: Awaitable[object]) -> Question | None:
        """Wait a while for a roll that a phone is to stir, unless it is `gone` first."""
        witnesses, rung = self.holders.witnesses, asyncio.Event()
        ring = partial(asyncio.get_running_loop().call_soon_threadsafe, rung.set)
        left = asyncio.ensure_future(gone)
        waits = left, *(asyncio.create_task(each.wait()) for each in (rung, self._closing))
        witnesses.listen(phone, ring)
        try:
            await asyncio.wait(waits, timeout=_LISTEN_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            return None if left.done() else witnesses.take(phone)
        finally:
            witnesses.hang_up(phone, ring, returning=not left.done())
            for wait in waits:
                wait.cancel()

    def news(self, holder: Holder, epoch: str, has: Reach) -> str:
        """What a reader lacks, as JSON. One who holds another epoch gets everything."""
        gm, asked = holder.gm, self._asked
        feed = self.live.feeds[gm]
        trouble = self._trouble if gm else "The campaign cannot be read." * bool(self._trouble)
        return (
            f'{{"run":"{self.live.run}","epoch":"{feed.epoch}","skipped":{feed.skipped},'
            f'"seat":{to_json(holder.seat)},"asked":{asked},'
            f'"origin":{to_json(self.links.seats.get(holder.seat, ""))},'
            f'"witnesses":{to_json(self._witnessing if gm else [])},'
            f'"proposals":{to_json(self.holders.proposals_for(holder))},'
            f'"trouble":{to_json(trouble)},{feed.since(has if epoch == feed.epoch else Reach())}}}'
        )

    def dismiss(self) -> None:
        self._closing.set()
        self.wake()

    def close(self) -> None:
        for thread in (self._table_thread, self._reports_thread, self._previews_thread):
            thread.shutdown(cancel_futures=True)
        for part in (self.poster, self.forecaster, self.uploads, self.reports, self.live):
            part.close()
