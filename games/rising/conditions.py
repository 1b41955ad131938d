"""House: conditions, such as poisoned. They are words on a sheet, and change no roll."""

from typing import Annotated, get_args

from legendlog.games.rising.fates import FATES
from legendlog.games.rising.state import State, Status, Table, Who, game, in_play
from legendlog.kit import (
    Command,
    Event,
    Name,
    Part,
    Quoted,
    Ref,
    Refused,
    same,
    thing_named,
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
        return f"{self.who} is {'' if self.on else 'no longer '}{self.condition}."


@game.command("rising.afflict", "{who} is {condition}", examples=("ash is poisoned",), each="who")
class Afflict(Command):
    """House: write a condition on a sheet. Give it weight with a `penalty` on the rolls."""

    who: Who
    condition: Name

    def understood(self, table: Table) -> Command:
        if isinstance(self.condition, Quoted):
            return self
        if " and " in self.condition:
            raise Refused("Give one condition on a line, or put them in quotes to make one.")
        words = thing_named(self.condition)
        if ruled := same(words, [*get_args(Status), *FATES, "hurt", "harmed", "healed", "down"]):
            raise Refused(
                f"The rules decide who is {ruled}. See `help harm`, `help fate` and `help set`, "
                "or put it in quotes to write only the word."
            )
        return self

    def run(self, table: Table) -> None:
        if known := same(self.condition, in_play(table.state, self.who).conditions):
            raise Refused(f"{self.who} is already {known}.")
        table.record(ConditionSet(self.who, self.condition, True))


@game.command(
    "rising.relieve", "{who} is no longer {condition}", examples=("ash is no longer ill",)
)
class Relieve(Command):
    """House: take a condition off a sheet."""

    who: Who
    condition: Annotated[
        Name, Ref("condition", lambda state, who: state.characters[who].conditions, of="who")
    ]

    def run(self, table: Table) -> None:
        table.record(ConditionSet(self.who, self.condition, False))
