"""The line that takes a rest."""

from typing import Annotated, Any

from legendlog.engine.declaring.command import Command, Ref, Shown
from legendlog.engine.declaring.part import GamePart
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.names import plain
from legendlog.engine.parts.counters import refill
from legendlog.engine.parts.turns import Fighter
from legendlog.events.base import Event
from legendlog.events.fields import Name, Words

RESTS = GamePart()
"""Rests that refill counters and end timed things, for a game with `TURNS` and `COUNTERS`."""


def _kinds(state: Any, _: str) -> list[str]:
    figures = (figure for who in state.fighters() for figure in state.counters(who).values())
    named = (plain(figure.refills or "").removesuffix("rest").strip() for figure in figures)
    return [*dict.fromkeys(["short", "long", *filter(None, named)])]


@RESTS.declare("rested", "{who} takes a {kind} rest.", tone="good")
class Rested(Event):
    who: str
    kind: Words


@RESTS.declare(
    "rest",
    "{who} takes|take a|an {kind} rest",
    examples=("thorin takes a short rest",),
    each="who",
    title="Rest",
)
class TakeRest(Command):
    """Fill the counters that refill on this rest. A long rest counts as a short one too.

    It also ends whatever lasts for some rounds, or until someone's turn.
    """

    who: Fighter
    kind: Annotated[Name, Ref("kind of rest", _kinds), Shown("kind of rest")]

    def run(self, table: Table[Any]) -> None:
        table.report(table.game.own(Rested), self.who, self.kind)
        shorter = ["short rest"] if self.kind == "long" else []
        refill(table, self.who, "rest", f"{self.kind} rest", *shorter)
        for timer in [*table.state.timers]:
            if timer.who == self.who and timer in table.state.timers:
                table.game.hooks.time_is_up(table, timer.who, timer.label)
