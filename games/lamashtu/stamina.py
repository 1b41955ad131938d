"""Stamina, which pays for Grit, spells and hard work."""

from typing import Literal

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.refusals import alive, awake, refuse_if_waiting
from legendlog.games.lamashtu.settings import Positive, Some
from legendlog.games.lamashtu.state import Creature, State, Table, Who, game
from legendlog.kit import Command, Event, Refused

Why = Literal["grit", "spell", "maneuver", "effort", "encounter", "rest"]


@game.event("lamashtu.stamina_changed")
class StaminaChanged(Event):
    who: str
    change: int
    stamina: int
    why: Why

    def apply(self, state: State) -> None:
        state.creatures[self.who].stamina = self.stamina

    def told(self) -> str:
        verb = "regains" if self.change > 0 else "spends"
        end = "and is tired" if self.stamina < 0 else f"and has {self.stamina}"
        return f"{self.who} {verb} {abs(self.change)} Stamina ({self.why}), {end}."


def can_spend(state: State, who: Creature, stamina: int) -> bool:
    return stamina <= 0 or who.stamina - stamina >= -state.rules.exhaustion


def spend_stamina(table: Table, who: Creature, amount: int, why: Why) -> None:
    if not can_spend(table.state, who, amount):
        lowest = -table.state.rules.exhaustion
        raise Refused(f"{who.name} is too exhausted: Stamina cannot go below {lowest}.")
    if amount > 0:
        table.record(StaminaChanged(who.name, -amount, who.stamina - amount, why))


def regain_stamina(table: Table, who: Creature, most: int) -> bool:
    if (gain := min(most, figures.most_stamina(table.state.rules, who.stats) - who.stamina)) > 0:
        table.record(StaminaChanged(who.name, gain, who.stamina + gain, "rest"))
    return gain > 0


@game.command(
    "lamashtu.exert",
    "{who} exerts [{stamina}]",
    "{who} spends|loses {stamina} stamina",
    examples=("ash exerts 2",),
    seat="who",
    each="who",
    title="Spend Stamina",
    rows=("Stamina",),
)
class Exert(Command):
    """Spend Stamina on running or other hard work. Below 0 it tires."""

    who: Who
    stamina: Some = 1

    def run(self, table: Table) -> None:
        refuse_if_waiting(table.state)
        spend_stamina(table, awake(table.state, self.who), self.stamina, "effort")


@game.command(
    "lamashtu.refresh",
    "{who} regains|gains|recovers {stamina} stamina",
    examples=("ash regains 2 stamina",),
    each="who",
    title="Regain Stamina",
    rows=("Stamina",),
)
class Refresh(Command):
    """Regain Stamina without a rest, as from a meal or a draught."""

    who: Who
    stamina: Positive

    def run(self, table: Table) -> None:
        who = alive(table.state, self.who)
        if not regain_stamina(table, who, self.stamina):
            raise Refused(f"{who.name}'s Stamina is full.")
