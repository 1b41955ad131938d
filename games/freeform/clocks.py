"""Clocks, which fill a segment at a time: on a sheet, or by themselves."""

from typing import Annotated

from attrs import field

from legendlog.games.freeform.entries import put
from legendlog.games.freeform.figures import change
from legendlog.games.freeform.state import Clock, State, Table, Who, every_name, game
from legendlog.kit import (
    Command,
    Event,
    Figure,
    Name,
    Range,
    Ref,
    Refused,
    Shown,
    Told,
    numbered,
    same,
)

Segments = Annotated[int, Range(1, 100)]


def _clocks(state: State, who: str) -> list[str]:
    if not who:
        return [*state.clocks]
    return [label for label, figure in state.creatures[who].figures.items() if figure.clock]


def _whose(state: State, who: str, typed: str) -> str | None:
    holders = (name for name in state.creatures if same(typed, _clocks(state, name)))
    holder = None if who else next(holders, None)
    return holder and f"Say whose clock it is, as in: tick {typed} on {holder}"


AClock = Annotated[Name, Ref("clock", _clocks, of="who", missing=_whose)]


@game.event("freeform.clock_started", "A clock of {segments} starts: {who}.")
class ClockStarted(Event):
    who: str
    segments: int

    def apply(self, state: State) -> None:
        state.clocks[self.who] = Clock(self.who, Figure(0, self.segments, clock=True))


@game.command(
    "freeform.clock",
    "clock {name} {segments} [on {who}]",
    examples=("clock Alarm 6", "clock doom 4 on thorin"),
    enters="name",
    title="New clock",
)
class StartClock(Command):
    """Start an empty clock, by itself or on a sheet."""

    name: Name
    segments: Segments
    who: Annotated[Who | None, Shown("on whose sheet")] = None

    def run(self, table: Table) -> None:
        state = table.state
        if not self.who:
            table.record(ClockStarted(numbered(self.name, every_name(state)), self.segments))
        elif taken := same(self.name, state.creatures[self.who].figures):
            raise Refused(f"{self.who} already has {taken}.")
        else:
            put(table, state.creatures[self.who], self.name, Figure(0, self.segments, clock=True))


@game.event("freeform.clock_ticked")
class ClockTicked(Event):
    who: str
    figure: Figure

    def apply(self, state: State) -> None:
        state.clocks[self.who].figure = self.figure

    def told(self) -> Told:
        if self.figure.value == self.figure.most:
            return Told(f"The clock {self.who} is full.", "fate")
        return Told(f"The clock {self.who} stands at {self.figure}.")


def _tick(table: Table, who: str | None, clock: str, by: int) -> None:
    figure = table.state.creatures[who].figures[clock] if who else table.state.clocks[clock].figure
    if figure.moved(by) == figure:
        raise Refused(f"{clock} is already {'full' if by > 0 else 'empty'}.")
    if who:
        change(table, who, clock, by)
    else:
        table.record(ClockTicked(clock, figure.moved(by)))


@game.command(
    "freeform.tick",
    "tick|advance {clock} [on {who}] [[by] {by}]",
    examples=("tick alarm", "tick doom on thorin by 2"),
    title="Tick a clock",
    rows=("Filled",),
    rank="first",
)
class Tick(Command):
    """Fill a segment of a clock, or several."""

    who: Who | None = field(default=None, kw_only=True)
    clock: AClock
    by: Segments = 1

    def run(self, table: Table) -> None:
        _tick(table, self.who, self.clock, self.by)


@game.command(
    "freeform.untick",
    "untick {clock} [on {who}] [[by] {by}]",
    examples=("untick alarm",),
    title="Untick a clock",
    rank="rare",
    rows=("Filled",),
)
class Untick(Command):
    """Empty a segment of a clock, or several."""

    who: Who | None = field(default=None, kw_only=True)
    clock: AClock
    by: Segments = 1

    def run(self, table: Table) -> None:
        _tick(table, self.who, self.clock, -self.by)


@game.event("freeform.clock_removed", "The clock {who} is put away.")
class ClockRemoved(Event):
    who: str

    def apply(self, state: State) -> None:
        del state.clocks[self.who]


@game.command(
    "freeform.remove_clock",
    "remove [clock] {clock}",
    examples=("remove clock alarm",),
    title="Remove a clock",
    rank="last",
)
class RemoveClock(Command):
    """Put away a clock that stands by itself."""

    clock: Annotated[Name, Ref("clock", _clocks)]

    def run(self, table: Table) -> None:
        table.record(ClockRemoved(self.clock))
