"""An attack, which is a roll against a number on another's sheet."""

from collections.abc import Mapping
from typing import Annotated, Any

from legendlog.games.freeform.state import State, Table, Who, figures_of, game, is_up, numbers
from legendlog.kit import Command, Length, Name, Ref, Refused, Rest, Roll, Shown, altered, same

_DEFENCE, _BONUS = "ac", "attack"


def _is_worth_attacking(state: State, earlier: Mapping[str, Any], name: str) -> bool:
    return name != earlier.get("who") and is_up(state.creatures[name])


Target = Annotated[
    Name, Ref("character or foe", lambda state, _: state.creatures, suits=_is_worth_attacking)
]


@game.command(
    "freeform.attack",
    "{who} attacks {target} [vs {defence}] [with {dice}]",
    examples=("thorin attacks goblin", "thorin attacks goblin vs ac with d20 + strength adv"),
    dice=True,
    seat="who",
    title="Attack",
    rank="first",
)
class Attack(Command):
    """Roll against a number of the target's.

    Unless you choose, it is d20, plus the attacker's number called attack, against the target's ac.
    """

    who: Who
    target: Target
    defence: (
        Annotated[Name, Ref("number", figures_of, of="target"), Shown("against their")] | None
    ) = None
    dice: Annotated[str, Length(1_000), Rest(dice=True, edges=True)] | None = None

    def understood(self, table: Table) -> Roll:
        if self.who == self.target:
            raise Refused(f"{self.who} needs someone else to attack.")
        bonus = same(_BONUS, numbers(table.state, self.who))
        dice = self.dice or (f"d20 + {bonus}" if bonus else "d20")
        roll = Roll(dice, self.who).understood(table)
        assert isinstance(roll, Roll)
        roll = altered(roll, purpose=roll.purpose or f"to attack {self.target}")
        theirs = numbers(table.state, self.target)
        if roll.versus is None and (defence := self.defence or same(_DEFENCE, theirs)):
            return altered(roll, versus=theirs[defence], foe=self.target, defence=defence)
        return roll

    def stands_for(self, table: Table) -> list[Command]:
        return [self.understood(table)]
