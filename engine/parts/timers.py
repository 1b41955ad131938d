"""Whose turn it is, and things that last for some rounds or until someone's turn."""

import re
from collections.abc import Collection
from typing import Annotated, Literal

from attrs import define, field, frozen

from legendlog.engine.declaring.command import Command, Ref, Shown
from legendlog.engine.declaring.part import GamePart
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.names import matches, without_article
from legendlog.events.base import Event
from legendlog.events.errors import Refused
from legendlog.events.fields import Name, Named, Part, Range, Words
from legendlog.projections.state import State

TURNS = GamePart()
"""A turn order, with initiative and things that last for a time. The state is a `TurnState`."""

Edge = Literal["start", "end"]


@define
class Place:
    """Someone's place in the turn order."""

    initiative: int | None
    turns: int
    """How many they have had. Each has a count of their own, so a hidden one bends nothing."""


@frozen
class Timer:
    """The `label` on `who` lasts until the start or the end of one of the turns of `of`."""

    who: str
    label: Words
    of: str
    edge: Edge
    turn: int
    """How many turns they will have had before that one."""


@define
class TurnState(State):
    """The base of the state of a game that takes `TURNS`."""

    order: dict[str, Place] = field(factory=dict, kw_only=True)
    timers: list[Timer] = field(factory=list, kw_only=True)

    def fighters(self) -> Collection[str]:
        """The names of all who can have a place in the order. Each game gives its own."""
        raise NotImplementedError

    def stop_timers(self, who: str, label: str | None = None) -> None:
        """Call this in the `apply` that takes away a timed thing, or its holder."""
        self.timers = [t for t in self.timers if t.who != who or label not in (None, t.label)]


def in_order(state: TurnState) -> list[str]:
    """Those who are in the turn order and present, from the highest initiative down."""
    present = (name for name in state.order if name not in state.common.away)
    return sorted(present, key=lambda name: -(state.order[name].initiative or 0))


def whose_turn(state: TurnState) -> str | None:
    """The first in the order of those who have had the fewest turns, if there is an order."""
    away, first, turns, initiative = state.common.away, None, 0, 0
    for name, place in state.order.items():
        if first and place.turns > turns:
            continue
        sooner = not first or place.turns < turns or (place.initiative or 0) > initiative
        if sooner and name not in away:
            first, turns, initiative = name, place.turns, place.initiative or 0
    return first


@TURNS.declare("timer_set", wide=False, tone="quiet")
class TimerSet(Event):
    who: str
    label: Part
    of: Named
    edge: Edge
    turn: int

    def apply(self, state: TurnState) -> None:
        state.stop_timers(self.who, self.label)
        state.timers.append(Timer(self.who, self.label, self.of, self.edge, self.turn))

    def told(self) -> str:
        return f"For {self.who}, {self.label} lasts {_until(self)}."


def _until(timer: Timer | TimerSet) -> str:
    return f"until the {timer.edge} of {timer.of}'s turn in round {timer.turn + 1}"


def time_left(state: TurnState, who: str, label: str) -> str:
    """When a timed thing ends, in words for the note of its row. It is empty if it does not."""
    return next((_until(t) for t in state.timers if (t.who, t.label) == (who, label)), "")


def last_until(table: Table[TurnState], who: str, label: str, edge: Edge, of: str) -> None:
    """Have something on `who` end at the start or the end of the next turn of `of`."""
    place = table.state.order.get(of)
    turn = place.turns + (whose_turn(table.state) == of) if place else 0
    table.record(table.game.own(TimerSet)(who, label, of, edge, turn))


def last_for(table: Table[TurnState], who: str, label: str, rounds: int) -> None:
    """Have something on `who` end when the order has come round to this point so many times."""
    of = whose_turn(table.state) or who
    place = table.state.order.get(of)
    turn = rounds + (place.turns if place else 0)
    table.record(table.game.own(TimerSet)(who, label, of, "start", turn))


def _is_up(state: TurnState, timer: Timer, acting: str | None) -> bool:
    """One that waits for somebody who takes no turns ends with that round."""
    if not acting:
        return False
    if timer.of == acting:
        return state.order[acting].turns + (timer.edge == "start") > timer.turn
    place = state.order.get(timer.of)
    return max(state.order[acting].turns, place.turns if place else 0) > timer.turn


def run_out(table: Table[TurnState], *, every: bool = False) -> None:
    """End each thing whose time is up, or else `every` timed thing, as a rest would."""
    state = table.state
    acting = whose_turn(state)
    for timer in [*state.timers]:
        if timer in state.timers and (every or _is_up(state, timer, acting)):
            table.game.hooks.time_is_up(table, timer.who, timer.label)


def _owner(state: TurnState, _: str, typed: str) -> str | None:
    found = matches(without_article(re.sub("['’]s?$", "", typed)), state.fighters())
    return found[0] if len(found) == 1 else None


LASTING = (
    "[for {rounds} rounds|round] "
    "[until [the] {edge} of [his|her|their|its] [{turn_of}] [next] turn]"
)
"""The end of a line that gives something for a time. Its command is a `Timed`."""


@frozen(slots=False, kw_only=True)
class Timed(Command):
    """The base of a command whose line ends with `LASTING`."""

    rounds: Annotated[Annotated[int, Range(1, 1_000)] | None, Shown("for how many rounds")] = None
    edge: Annotated[Edge | None, Shown("or until the next turn's")] = None
    turn_of: Annotated[
        Annotated[Name, Ref("fighter", lambda state, _: state.fighters(), beyond=_owner)] | None,
        Shown("whose turn, if not their own"),
    ] = None

    def time(self, table: Table[TurnState], who: str, label: str) -> None:
        """Start the time that the line states, if any, for something that `who` now has."""
        if self.rounds and self.edge:
            raise Refused("Say for how many rounds it lasts, or until which turn, but not both.")
        if self.turn_of and not self.edge:
            raise Refused(f"Say whether it ends at the start or the end of {self.turn_of}'s turn.")
        if self.rounds:
            last_for(table, who, label, self.rounds)
        elif self.edge:
            last_until(table, who, label, self.edge, self.turn_of or who)
