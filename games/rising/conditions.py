"""House: conditions, such as poisoned. They are words on a sheet, and change no roll."""

from typing import Annotated

from legendlog.games.rising.fates import FATES
from legendlog.games.rising.state import State, Table, Who, game, in_play
from legendlog.kit import (
    Command,
    Event,
    Name,
    New,
    Part,
    Ref,
    Refused,
    same,
)


@game.event("rising.condition_set", part="condition")
class ConditionSet(Event):
    who: str
    condition: Part
    on: bool

    def apply(self, state: State) -> None:
        conditions = state.characters[self.who].conditions
        if self.on:
            conditions.append(self.condition)
        else:
            conditions.remove(self.condition)

    def told(self) -> str:
        if self.on:
            return f"{self.who} is {self.condition} (a new condition)."
        return f"{self.who} is no longer {self.condition}."


@game.hook
def own_words(state: State) -> tuple[str, ...]:
    return (*FATES, "out")


@game.command(
    "rising.afflict",
    "{who} is {condition}",
    examples=("ash is poisoned",),
    each="who",
    title="Add a condition",
)
class Afflict(Command):
    """House: write a condition on a sheet. Give it weight with a `penalty` on the rolls."""

    who: Who
    condition: Annotated[Name, New("tag")]

    def run(self, table: Table) -> None:
        if known := same(self.condition, in_play(table.state, self.who).conditions):
            raise Refused(f"{self.who} is already {known}.")
        table.record(ConditionSet(self.who, self.condition, True))


@game.command(
    "rising.relieve",
    "{who} is no longer {condition}",
    examples=("ash is no longer ill",),
    title="End a condition",
)
class Relieve(Command):
    """House: take a condition off a sheet."""

    who: Who
    condition: Annotated[
        Name, Ref("condition", lambda state, who: state.characters[who].conditions, of="who")
    ]

    def run(self, table: Table) -> None:
        table.record(ConditionSet(self.who, self.condition, False))
