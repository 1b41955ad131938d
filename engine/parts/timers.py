"""Whose turn it is, and things that last for some rounds or until someone's turn."""

import re
from collections.abc import Collection
from typing import Annotated, Literal

from attrs import define, evolve, field, frozen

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

_MOST_TURNS = 1_000_000_000

Edge = Literal["start", "end"]


@define
class Place:
    """Someone's place in the turn order."""

    initiative: int | None
    turns: int
    """How many they have had. Each has a count of their own, so a hidden one bends nothing."""


@frozen
class Timer:
    """The `label` on `who` lasts until the start or the end of a turn of `of`, in some round."""

    who: str
    label: Words
    turn: int
    """How many rounds go by before that one."""
    of: str | None = None
    """Without anyone, it lasts to the end of the round."""
    edge: Edge = "end"


@define
class TurnState(State):
    """The base of the state of a game that takes `TURNS`."""

    order: dict[str, Place] = field(factory=dict, kw_only=True)
    timers: list[Timer] = field(factory=list, kw_only=True)

    def fighters(self) -> Collection[str]:
        """The names of all who can have a place in the order. Each game gives its own."""
        raise NotImplementedError

    def timer(self, who: str, label: str) -> Timer | None:
        """When something that `who` has is to end, if it is timed."""
        return next((t for t in self.timers if t.who == who and t.label == label), None)

    def stop_timers(self, who: str, label: str | None = None) -> None:
        """Call this in the `apply` that takes away a timed thing, or all that someone has."""
        self.timers = [t for t in self.timers if t.who != who or label not in (None, t.label)]

    def forget(self, who: str) -> None:
        """Call this in the `apply` that takes someone out of the game for good."""
        self.order.pop(who, None)
        self.stop_timers(who)
        self.timers = [evolve(t, of=None) if t.of == who else t for t in self.timers]


def in_order(state: TurnState) -> list[str]:
    """Those who are in the turn order and present, from the highest initiative down."""
    present = (name for name in state.order if name not in state.common.away)
    return sorted(present, key=lambda name: -(state.order[name].initiative or 0))


def whose_turn(state: TurnState, staying: str | None = None) -> str | None:
    """The first in the order of those who have had the fewest turns, if there is an order.

    Those who are away are passed over, but for one who is `staying`.
    """
    away = state.common.away.keys() - {staying} if staying else state.common.away
    first, turns, initiative = None, _MOST_TURNS, 0
    for name, place in state.order.items():
        if place.turns > turns:
            continue
        if (place.turns < turns or (place.initiative or 0) > initiative) and name not in away:
            first, turns, initiative = name, place.turns, place.initiative or 0
    return first


@TURNS.declare("timer_set", part="label", wide=False, tone="quiet")
class TimerSet(Event):
    """It names nobody's turn, so the players' copy has it even if that turn is a hidden foe's."""

    who: str
    label: Part
    turn: int

    def apply(self, state: TurnState) -> None:
        state.stop_timers(self.who, self.label)
        state.timers.append(Timer(self.who, self.label, self.turn))

    def told(self) -> str:
        return f"For {self.who}, {self.label} ends in round {self.turn + 1}."


@TURNS.declare("timer_tied", wide=False)
class TimerTied(Event):
    who: str
    label: Part
    of: Named
    edge: Edge
    turn: int

    def apply(self, state: TurnState) -> None:
        if timer := state.timer(self.who, self.label):
            tied = Timer(self.who, self.label, self.turn, self.of, self.edge)
            state.timers[state.timers.index(timer)] = tied

    def told(self) -> str:
        return f"For {self.who}, {self.label} lasts {_until(self)}."


def _until(timer: Timer | TimerTied) -> str:
    point = f"{timer.edge} of {timer.of}'s turn in" if timer.of else "end of"
    return f"until the {point} round {timer.turn + 1}"


def _start(table: Table[TurnState], timer: Timer) -> None:
    who, label, own = timer.who, timer.label, table.game.own
    table.record(own(TimerSet)(who, label, timer.turn))
    if timer.of:
        table.record(own(TimerTied)(who, label, timer.of, timer.edge, timer.turn))


def time_left(state: TurnState, who: str, label: str) -> str:
    """When a timed thing ends, in words for the note of its row. It is empty if it does not."""
    return _until(timer) if (timer := state.timer(who, label)) else ""


def _rounds_gone(state: TurnState) -> int:
    acting = whose_turn(state)
    return state.order[acting].turns if acting else 0


def last_until(table: Table[TurnState], who: str, label: str, edge: Edge, of: str) -> None:
    """Have something on `who` end at the start or the end of the next turn of `of`."""
    state = table.state
    place = state.order.get(of)
    turn = place.turns + (whose_turn(state) == of) if place else _rounds_gone(state)
    _start(table, Timer(who, label, turn, of, edge))


def last_for(table: Table[TurnState], who: str, label: str, rounds: int) -> None:
    """Have something on `who` end when the order has come round to this point so many times."""
    if acting := whose_turn(table.state):
        _start(table, Timer(who, label, _rounds_gone(table.state) + rounds, acting, "start"))
    else:
        _start(table, Timer(who, label, rounds - 1))


def pass_timer(table: Table[TurnState], timer: Timer | None, to: str) -> None:
    """Let a thing that was handed to `to` keep the `state.timer` that it had before."""
    if timer:
        _start(table, evolve(timer, who=to))


def _is_up(state: TurnState, timer: Timer, acting: str | None) -> bool:
    """One that waits for somebody who takes no turns ends with that round."""
    place = state.order.get(timer.of or "")
    if not acting:
        return bool(place and place.turns > timer.turn)
    if timer.of == acting:
        return state.order[acting].turns + (timer.edge == "start") > timer.turn
    return max(state.order[acting].turns, place.turns if place else 0) > timer.turn


def run_out(table: Table[TurnState], *, every: bool = False) -> None:
    """End each thing whose time is up, or else `every` timed thing, as a rest would."""
    state = table.state
    acting = None if table.held else whose_turn(state)
    for timer in [*state.timers]:
        if timer in state.timers and (every or _is_up(state, timer, acting)):
            table.game.hooks.time_is_up(table, timer.who, timer.label)


def _owner(state: TurnState, _: str, typed: str) -> str | None:
    """The one whom words such as `the goblin's` name."""
    found = matches(without_article(re.sub("['’]s?$", "", typed)), state.fighters())
    return found[0] if len(found) == 1 else None


Owner = Annotated[Name, Ref("character or foe", lambda state, _: state.fighters(), beyond=_owner)]
"""A field that names a fighter, with or without `'s`."""

LASTING = (
    "[for {rounds} rounds|round] "
    "[until [the] {edge} of [his|her|their|its] [{turn_of}] [next {not_this}] turn]"
)
"""The end of a line that gives something for a time. Its command is a `Timed`."""


@frozen(slots=False, kw_only=True)
class Timed(Command):
    """The base of a command whose line ends with `LASTING`."""

    rounds: Annotated[Annotated[int, Range(1, 1_000)] | None, Shown("for how many rounds")] = field(
        default=None, kw_only=True
    )
    edge: Annotated[Edge | None, Shown("or until a turn's")] = field(default=None, kw_only=True)
    not_this: Annotated[bool | None, Shown("the next, if it is their turn now", "tucked")] = field(
        default=None, kw_only=True
    )
    turn_of: Annotated[Owner | None, Shown("whose turn, if not their own", "tucked")] = field(
        default=None, kw_only=True
    )

    def time(self, table: Table[TurnState], who: str, label: str) -> None:
        """Start the time that the line states, if any, for something that `who` now has."""
        if self.rounds and self.edge:
            raise Refused("Say for how many rounds it lasts, or until which turn, but not both.")
        if self.turn_of and not self.edge:
            raise Refused(f"Say whether it ends at the start or the end of {self.turn_of}'s turn.")
        of = self.turn_of or who
        if self.rounds:
            last_for(table, who, label, self.rounds)
        elif self.edge == "end" and not self.not_this and of == whose_turn(table.state):
            _start(table, Timer(who, label, _rounds_gone(table.state), of))
        elif self.edge:
            last_until(table, who, label, self.edge, of)
