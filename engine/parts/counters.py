"""Numbers on a sheet, and counters that stay within bounds and refill on a rest."""

from collections.abc import Mapping
from typing import Annotated, Any, Protocol

from attrs import evolve, frozen

from legendlog.engine.declaring.part import GamePart
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.names import same
from legendlog.events.base import Event, Told
from legendlog.events.errors import Refused
from legendlog.events.fields import Part, Range, Words
from legendlog.projections.sheet import Row

MOST = 1_000_000_000

COUNTERS = GamePart()
"""Counters and numbers by label. The state needs a method `counters(who)` that gives the dict."""


@frozen
class Figure:
    """A number. With `most` it is a counter or a clock, and stays from 0 to that."""

    value: Annotated[int, Range(-MOST, MOST)]
    most: Annotated[int, Range(1, MOST)] | None = None
    clock: bool = False
    refills: Words | None = None
    """The rest that fills it again, such as "short rest"."""

    def __str__(self) -> str:
        return str(self.value) if self.most is None else f"{self.value}/{self.most}"

    def moved(self, by: int) -> "Figure":
        """The figure with an amount added, as far as its bounds allow."""
        low, high = (-MOST, MOST) if self.most is None else (0, self.most)
        return evolve(self, value=max(low, min(high, self.value + by)))

    def row(self, label: str) -> Row:
        """Its row on a sheet, which is marked if it has run out or, for a clock, is full."""
        spent = self.value == self.most if self.clock else self.most and not self.value
        note = f"per {self.refills}" if self.refills else ""
        return Row(label, self.value, self.most, note, "bad" if spent else "")


class Counting(Protocol):
    def counters(self, who: str) -> dict[str, Figure]: ...


@COUNTERS.declare("figure_changed", part="label")
class FigureChanged(Event):
    who: str
    label: Part
    by: int
    """As it was asked for. A counter may have stopped short."""
    figure: Figure

    def apply(self, state: Any) -> None:
        state.counters(self.who)[self.label] = self.figure

    def told(self) -> Told:
        if self.figure.refills:
            done = f"{'using' if self.by < 0 else 'regaining'} {abs(self.by):,}"
            return Told(f"{self.who} has {self.figure} {self.label}, after {done}.")
        words = f"{self.who} {'loses' if self.by < 0 else 'gains'} {abs(self.by):,} {self.label}"
        if self.figure.clock and self.figure.value == self.figure.most:
            return Told(f"{words}, and the clock is full.", "fate")
        return Told(f"{words}, and has {self.figure}.")


def change_figure(table: Table[Counting], who: str, label: str, by: int) -> None:
    """Raise or lower a figure, within its bounds. One that is not there starts from 0."""
    figure = table.state.counters(who).get(label, Figure(0))
    table.record(table.game.own(FigureChanged)(who, label, by, figure.moved(by)))


def refuse_if_short(figures: Mapping[str, Figure], who: str, label: str, amount: int = 1) -> None:
    """Refuse to spend more of a figure than someone has."""
    if (has := figures[label].value) < amount:
        raise Refused(f"{who} has {has:,} {label}, which is too few.")


def refill(table: Table[Counting], who: str, *rests: str) -> None:
    """Fill each of someone's counters that refills on one of those rests."""
    for label, figure in [*table.state.counters(who).items()]:
        if figure.most and figure.value < figure.most and same(figure.refills or "", rests):
            change_figure(table, who, label, figure.most - figure.value)
