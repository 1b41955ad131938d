"""Handing the work of one table's requests to its threads, and waking those who wait for news."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from legendlog.api.plain import to_json
from legendlog.engine.declaring.registry import fault_in
from legendlog.events.errors import Damaged, LegendlogError
from legendlog.projections.view import MISFIT
from legendlog.web.deadly import Forecaster
from legendlog.web.feed import Reach
from legendlog.web.link_holders import LinkHolders
from legendlog.web.links import Holder, Links
from legendlog.web.reports import Reports
from legendlog.web.served_campaign import ServedCampaign
from legendlog.web.uploads import Uploads

T = TypeVar("T")

_LOOK_SECONDS = 0.2
_RETRY_SECONDS = 3
_WAIT_SECONDS = 20


class Dispatcher:
    def __init__(self, live: ServedCampaign, reports: Reports, links: Links) -> None:
        self.live, self.reports, self.links = live, reports, links
        self.holders, self.forecaster, self.uploads = (
            LinkHolders(live, links),
            Forecaster(),
            Uploads(),
        )
        self.pages: dict[Holder, str] = {}
        self._threads = ThreadPoolExecutor(1, "table"), ThreadPoolExecutor(1, "reports")
        self._change = asyncio.Event()
        self._seen: object = None
        self._trouble = ""
        self._closing = False
        links.seat(live.seats())
        self._publish()

    async def playing(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._threads[0].submit(work))

    async def trying(self, work: Callable[[], T]) -> T:
        """For dry runs, which may be the first to meet a bug in a game."""
        try:
            return await self.playing(work)
        except MISFIT as error:
            title = self.live.views[True].reader.game.title
            raise fault_in(error, f"{title} has a bug") from error

    async def reporting(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.wrap_future(self._threads[1].submit(work))
        except Damaged:
            # A reveal that is logged during a long read changes lines that the read has passed.
            return await asyncio.wrap_future(self._threads[1].submit(work))

    def wake(self) -> None:
        self._change.set()
        self._change = asyncio.Event()

    def _publish(self) -> None:
        feeds = self.live.feeds
        now = [(feed.epoch, feed.reach) for feed in feeds.values()], self._trouble, self._asked
        if now != self._seen:
            self._seen = now
            self.wake()

    @property
    def _asked(self) -> int:
        return self.holders.proposals.version

    async def refresh(self) -> None:
        try:
            await self.playing(self.holders.refresh)
            self._trouble = ""
        except LegendlogError as error:
            self._trouble = str(error)
        self._publish()

    async def watch(self) -> None:
        """Look for what other programs write, such as a prompt that is open beside the table."""
        while not self._closing:
            await self.refresh()
            await asyncio.sleep(_RETRY_SECONDS if self._trouble else _LOOK_SECONDS)

    async def wait(self, gm: bool, epoch: str, has: Reach, asked: int | None) -> None:
        """Until there is something that a reader lacks, or for a while."""
        feed = self.live.feeds[gm]
        current = (epoch, has) == (feed.epoch, feed.reach) and asked in (None, self._asked)
        if current and not self._closing:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._change.wait(), _WAIT_SECONDS)

    def news(self, holder: Holder, epoch: str, has: Reach) -> str:
        """What a reader lacks, as JSON. One who holds another epoch gets everything."""
        gm, asked = holder.gm, self._asked
        feed = self.live.feeds[gm]
        trouble = self._trouble if gm else "The campaign cannot be read." * bool(self._trouble)
        return (
            f'{{"run":"{self.live.run}","epoch":"{feed.epoch}","skipped":{feed.skipped},'
            f'"seat":{to_json(holder.seat)},"asked":{asked},'
            f'"proposals":{to_json(self.holders.proposals_for(holder))},'
            f'"trouble":{to_json(trouble)},{feed.since(has if epoch == feed.epoch else Reach())}}}'
        )

    def dismiss(self) -> None:
        self._closing = True
        self.wake()

    def close(self) -> None:
        for thread in self._threads:
            thread.shutdown(cancel_futures=True)
        for part in (self.forecaster, self.uploads, self.reports, self.live):
            part.close()
