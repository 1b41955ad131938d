"""Poise: keeping one's guard up, and one's weapon in hand."""

from typing import Annotated, Literal

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.actions import spend_action
from legendlog.games.lamashtu.refusals import alive, awake, on_turn
from legendlog.games.lamashtu.settings import Some
from legendlog.games.lamashtu.state import Creature, State, Table, Who, Wielded, game
from legendlog.kit import Command, Event, Part, Refused, Shown, Told, step


@game.event("lamashtu.poise_changed")
class PoiseChanged(Event):
    who: str
    change: int
    poise: int

    def apply(self, state: State) -> None:
        state.creatures[self.who].footing.poise = self.poise

    def told(self) -> Told:
        if not self.poise:
            return Told(f"{self.who}'s guard is broken.", "bad")
        verb = "rises" if self.change > 0 else "falls"
        return Told(f"{self.who}'s Poise {verb} to {self.poise}.")


@game.event(
    "lamashtu.disarmed", "{who} is disarmed, and drops {weapon}.", tone="bad", part="weapon"
)
class Disarmed(Event):
    who: str
    weapon: Part

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.footing.dropped += (who.weapons[self.weapon].name,)
        who.held, who.footing.second = None, False


@step
def shift_poise(table: Table, who: Creature, change: int) -> None:
    """To lose Poise with none left is to be disarmed."""
    rules = table.state.rules
    if not change or rules.parts.defence != "clash" or who.status == "dead":
        return
    before = figures.poise(rules, who)
    after = min(before + change, figures.most_poise(rules)) if before > -change else 0
    if after != before:
        table.record(PoiseChanged(who.name, after - before, after))
    elif change < 0 and not (weapon := figures.in_hand(who)).natural:
        table.record(Disarmed(who.name, weapon.name))


@game.command(
    "lamashtu.recover",
    "{who} recovers [poise]",
    examples=("ash recovers",),
    seat="who",
    title="Recover Poise",
    rows=("Poise",),
)
class Recover(Command):
    """Regain Poise with a General Action, under the house rule `recovery`."""

    who: Who

    def run(self, table: Table) -> None:
        who, rules = on_turn(table.state, self.who), table.state.rules
        if rules.parts.defence != "clash":
            raise Refused("These rules have no Poise.")
        if not rules.recovery and rules.revision > 1:
            raise Refused("Only winning a Clash regains Poise. A house rule: rule recovery = 1")
        if figures.poise(rules, who) == figures.most_poise(rules):
            raise Refused(f"{who.name}'s Poise is full.")
        spend_action(table, who, "general")
        shift_poise(table, who, rules.recovery)


@game.event("lamashtu.weapon_drawn", "{who} takes up {weapon}.", part="weapon")
class WeaponDrawn(Event):
    who: str
    weapon: Part

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.held = who.weapons[self.weapon].name
        who.footing.pick_up(self.weapon)


@game.command(
    "lamashtu.draw",
    "{who} picks up [a|an|the|his|her|their] {weapon}",
    "{who} draws [a|an|the|his|her|their] {weapon}",
    examples=("ash picks up sword",),
    seat="who",
    title="Pick up a weapon",
)
class Draw(Command):
    """Take up a weapon with a General Action. One that was not dropped can attack without this."""

    who: Who
    weapon: Wielded

    def run(self, table: Table) -> None:
        fighting = table.state.encounter
        who = (on_turn if fighting else awake)(table.state, self.who)
        if self.weapon == who.held or self.weapon not in who.weapons:
            raise Refused(f"{who.name} has no need to take up {self.weapon}.")
        if fighting:
            spend_action(table, who, "general")
        table.record(WeaponDrawn(who.name, self.weapon))


@game.command(
    "lamashtu.poise",
    "{who} {verb} {points} poise",
    examples=("ash loses 1 poise", "ash gains 1 poise"),
    title="Change Poise",
    rank="rare",
    rows=("Poise",),
)
class GivePoise(Command):
    """Take Poise, or give it, for something that no roll covers."""

    who: Who
    verb: Annotated[Literal["loses", "gains", "regains"], Shown("gain or lose")]
    points: Some

    def run(self, table: Table) -> None:
        state, gains = table.state, self.verb != "loses"
        if state.rules.parts.defence != "clash" or not state.encounter:
            raise Refused("Poise counts only in an encounter, under rules that have the Clash.")
        who = alive(state, self.who)
        if gains and figures.poise(state.rules, who) == figures.most_poise(state.rules):
            raise Refused(f"{who.name}'s Poise is full.")
        shift_poise(table, who, self.points if gains else -self.points)
