"""Reading a campaign: its game, its lines, and its state at any point."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Any

import orjson
from attrs import frozen

from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.registry import game_named, is_installed
from legendlog.engine.playing.rerun import rerun
from legendlog.engine.syntax.formatting import format_issued
from legendlog.events.base import Document
from legendlog.events.chain import START, Head, link
from legendlog.events.common import (
    FORMAT,
    CampaignCreated,
    CommandRetracted,
    CommandSealed,
    RefereeAwaited,
)
from legendlog.events.diagnostics import trace
from legendlog.events.errors import BadInput, Damaged
from legendlog.events.log import Line, Source, read, scan, withheld
from legendlog.projections.projection import Projection
from legendlog.projections.sheet import Sheet
from legendlog.projections.telling import Formatter
from legendlog.projections.timeline import Beat, Retractions, commands, timeline
from legendlog.projections.view import View


def _refuse_unless_known(source: Source) -> None:
    """Looks at the bare JSON, since a newer first line may not decode."""
    first = next(source.records(), None)
    with suppress(orjson.JSONDecodeError):
        match orjson.loads(first.text if first and first.type == CampaignCreated.wire else b"0"):
            case {"data": {"format": int(found), "game": str(game)}} if first:
                intact = link(START.hash, first.sealed, first.secret) == first.hash
                if intact and found > FORMAT:
                    raise BadInput(
                        f"{source.name} is from a newer legendlog (format {found}). This one "
                        f"reads format {FORMAT}; upgrade to open it."
                    )
                if intact and not is_installed(game):
                    raise BadInput(
                        f"{source.name} needs the game “{game:.40}”, which is not installed. Get "
                        "its file from someone you trust, then: legendlog games add FILE.py"
                    )


def _refuse_if_revised(source: Source, game: Game[Any], settings: Document) -> None:
    if isinstance(found := settings.get("revision"), int) and found > game.editions.latest:
        raise BadInput(
            f"{source.name} is played under revision {found} of {game.title}, and this one has "
            f"up to {game.editions.latest}. Upgrade the game to open it."
        )


@frozen
class LogReader:
    """A log in one view, the referee's or the players'. Each call reads it afresh."""

    source: Source
    game: Game[Any]
    gm: bool

    @classmethod
    def of(cls, source: Source, gm: bool, check: bool = True) -> "LogReader":
        _refuse_unless_known(source)
        match next(read(source, gm, check=check), None):
            case Line(event=CampaignCreated(game, settings, found)) if (
                is_installed(game) and found == FORMAT
            ):
                _refuse_if_revised(source, game_named(game), settings)
                return cls(source, game_named(game), gm)
        raise Damaged(1, "a campaign must start with campaign.created, of a known game and format")

    @property
    def format_command(self) -> Formatter:
        return partial(format_issued, self.game)

    def lines(self) -> Iterator[Line]:
        return read(self.source, self.gm)

    def start(
        self, check: bool = True, known_at: int | None = None, both: bool = False
    ) -> tuple[Projection[Any], Iterator[Line]]:
        """A projection of the first line alone, and the lines to feed it.

        With `both`, it also keeps the view that the players had at each point.
        """
        lines = read(self.source, self.gm, check=check, known_at=known_at)
        projection = Projection(self.game.projector, next(lines), self)
        if both:
            projection.follow_players()
        return projection, lines

    def view_without(self, sealed: Collection[int], at: int) -> View[Any]:
        projection, lines = self.start(check=False)
        for line in takewhile(lambda line: line.seq <= at, lines):
            projection.apply(withheld(line._replace(secret=True)) if line.seq in sealed else line)
        return projection.own

    def rules_give(self, first: int) -> bool:
        """Whether the rules give a command's events. It raises `GameError` if they do not fold."""
        lines = read(self.source, self.gm, Head(first - 1), check=False)
        events = [line.event for line in next(commands(lines), [])]
        trial, earlier = self.start(check=False)
        for line in takewhile(lambda line: line.seq < first, earlier):
            trial.apply(line)
        events = [e for e in events if not isinstance(e, CommandSealed | RefereeAwaited)]
        return bool(events) and not rerun(self.game, trial, trial.own, events)

    def fold(
        self, at: int | None = None, known_at: int | None = None, both: bool = False
    ) -> Projection[Any]:
        """The projection just after event `at`, or at the end."""
        projection, lines = self.start(known_at=known_at, both=both)
        for line in lines if at is None else takewhile(lambda line: line.seq <= at, lines):
            projection.apply(line)
        if at is not None and projection.head.seq != at:
            last = "" if at < 1 else f" The last is {projection.head.seq}."
            raise BadInput(f"There is no event {at}.{last}")
        trace("folded", events=projection.head.seq, game=self.game.name)
        return projection

    def retractions(self) -> Retractions:
        return Retractions(scan(self.source, CommandRetracted))

    def taken_back(self, seq: int) -> int | None:
        return Retractions(scan(self.source, CommandRetracted, after=seq)).of(seq)

    def timeline(self) -> Iterator[tuple[Beat, list[Sheet], Projection[Any]]]:
        """Each command after the campaign's first line, with the sheets that it left."""
        projection, lines = self.start()
        for beat, sheets in timeline(projection, lines, self.format_command, self.retractions()):
            yield beat, sheets, projection
