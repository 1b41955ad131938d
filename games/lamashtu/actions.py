"""Actions and Action Points, and the guards and stances that they buy."""

from typing import Annotated

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.lore import Guard, Stance
from legendlog.games.lamashtu.refusals import alive, on_turn, refuse_unless_fighting
from legendlog.games.lamashtu.state import (
    ActionKind,
    Creature,
    GuardName,
    StanceName,
    State,
    Table,
    Who,
    game,
)
from legendlog.kit import (
    Command,
    Event,
    Library,
    Part,
    Prose,
    Range,
    Refused,
    Rest,
    Shown,
    Words,
    count,
)

ACTION = 2
"""In Half-Actions."""


def in_actions(halves: int) -> str:
    whole = str(halves // 2) if halves != 1 else ""
    return f"{whole}{'½' * (halves % 2)} Action{'' if halves in (1, 2) else 's'}"


@game.event("lamashtu.acted", tone="quiet")
class Acted(Event):
    who: str
    kind: ActionKind
    halves: int
    """Half-Actions spent."""
    second: bool = False
    """A free second strike may follow."""

    def apply(self, state: State) -> None:
        footing = state.creatures[self.who].footing
        footing.used[self.kind] = footing.used.get(self.kind, 0) + self.halves
        footing.second = self.second
        state.acting = self.who

    def told(self) -> str:
        return f"{self.who} spends {in_actions(self.halves)} ({self.kind})."


def spend_action(
    table: Table, who: Creature, kind: ActionKind, halves: int = ACTION, second: bool = False
) -> None:
    rules = table.state.rules
    if (left := figures.halves_left(rules, who, kind)) < halves:
        typed = rules.parts.actions == "typed" and not who.dying
        lack = f"no {f'{kind.capitalize()} ' * typed}Action left"
        if left:
            lack = f"{in_actions(left)} left, and that takes {in_actions(halves)}"
        raise Refused(f"{who.name} has {lack}. `next` ends the turn.")
    table.record(Acted(who.name, kind, halves, second))


@game.event("lamashtu.action_points_changed")
class ActionPointsChanged(Event):
    who: str
    change: int
    points: int

    def apply(self, state: State) -> None:
        state.creatures[self.who].footing.action_points = self.points

    def told(self) -> str:
        verb = "gains" if self.change > 0 else "spends"
        return f"{self.who} {verb} {count(abs(self.change), 'Action Point')}."


def change_action_points(table: Table, who: Creature, change: int) -> None:
    points = who.footing.action_points
    if points + change < 0:
        raise Refused(f"{who.name} has {count(points, 'Action Point')}, and that takes {-change}.")
    if change:
        table.record(ActionPointsChanged(who.name, change, points + change))


@game.event("lamashtu.guard_taken", "{who} takes a guard: {guard.name}.")
class GuardTaken(Event):
    who: str
    guard: Annotated[Guard, Library()]

    def apply(self, state: State) -> None:
        state.creatures[self.who].footing.guard = self.guard


@game.command(
    "lamashtu.guard",
    "{who} guards {guard}",
    examples=("ash guards parry",),
    seat="who",
    title="Guard",
)
class TakeGuard(Command):
    """A Defensive Action. It helps some reactions and hinders others, until your next turn."""

    who: Who
    guard: GuardName

    def run(self, table: Table) -> None:
        spend_action(table, on_turn(table.state, self.who), "defensive")
        table.record(GuardTaken(self.who, table.state.lore.guards[self.guard]))


@game.event("lamashtu.stance_taken")
class StanceTaken(Event):
    who: str
    stance: Annotated[Stance, Library()] | None = None

    def apply(self, state: State) -> None:
        state.creatures[self.who].footing.stance = self.stance

    def told(self) -> str:
        deed = f"takes a stance: {self.stance.name}" if self.stance else "eases off"
        return f"{self.who} {deed}."


@game.event("lamashtu.spell_ended", "{who} loses hold of {spell}.", part="spell")
class SpellEnded(Event):
    who: str
    spell: Part

    def apply(self, state: State) -> None:
        state.creatures[self.who].footing.prepared = None


def _holds_spell(who: Creature) -> str | None:
    """The spell that takes up a creature's stance: one that is not ready, or is sustained."""
    if not (prepared := who.footing.prepared):
        return None
    ready = prepared.ready <= who.footing.turns + 1
    return prepared.spell if not ready or who.spells[prepared.spell].sustained else None


@game.command(
    "lamashtu.stance",
    "{who} [takes] stance {stance}",
    examples=("ash stance onslaught",),
    seat="who",
    title="Take a stance",
)
class TakeStance(Command):
    """Buy a stance with Action Points and a General Action. It lasts until you leave it."""

    who: Who
    stance: StanceName

    def run(self, table: Table) -> None:
        who, stance = on_turn(table.state, self.who), table.state.lore.stances[self.stance]
        spend_action(table, who, "general")
        change_action_points(table, who, -stance.cost)
        if spell := _holds_spell(who):
            table.record(SpellEnded(who.name, spell))
        table.record(StanceTaken(who.name, stance))


@game.command(
    "lamashtu.relax",
    "{who} relaxes|relax",
    examples=("ash relaxes",),
    seat="who",
    title="Drop the stance",
    asks=True,
)
class Relax(Command):
    """Leave a stance. It takes no Action."""

    who: Who

    def run(self, table: Table) -> None:
        who = on_turn(table.state, self.who)
        if spell := _holds_spell(who):
            table.record(SpellEnded(who.name, spell))
        elif who.footing.stance:
            table.record(StanceTaken(who.name))
        else:
            raise Refused(f"{who.name} is in no stance.")


@game.command(
    "lamashtu.focus", "{who} focuses|focus", examples=("ash focuses",), seat="who", title="Focus"
)
class Focus(Command):
    """Earn an Action Point with a General Action."""

    who: Who

    def run(self, table: Table) -> None:
        who = on_turn(table.state, self.who)
        spend_action(table, who, "general")
        change_action_points(table, who, table.state.rules.focus)


@game.event("lamashtu.deed_done", "{who} acts: {deed}.")
class DeedDone(Event):
    who: str
    deed: Words


@game.command(
    "lamashtu.act",
    "{who} acts {deed}",
    examples=('ash acts "bar the door"',),
    seat="who",
    title="Do something else",
    rank="rare",
)
class Act(Command):
    """Spend a General Action on anything else, such as moving."""

    who: Who
    deed: Annotated[Prose, Shown("what they do")]

    def run(self, table: Table) -> None:
        spend_action(table, on_turn(table.state, self.who), "general")
        table.report(DeedDone, self.who, self.deed)


@game.command(
    "lamashtu.move",
    "{who} moves [{where}]",
    examples=("ash moves to the door",),
    title="Move",
    rank="rare",
)
class Move(Command):
    """Spend a General Action on moving."""

    who: Who
    where: Annotated[Prose, Rest()] = ""

    def stands_for(self, table: Table) -> list[Command]:
        return [Act(self.who, f"moves {self.where}".strip())]


@game.command(
    "lamashtu.action_points",
    "{who} gains {change} action points",
    "{who} gains {change} ap",
    examples=("ash gains 2 action points", "ash gains -1 ap"),
    title="Gain Action Points",
    rank="rare",
    rows=("Action Points",),
)
class GiveActionPoints(Command):
    """Give Action Points, or take them, as when a boss draws on a minion or loses its relic."""

    who: Who
    change: Annotated[int, Range(-20, 20), Shown("how many")]

    def run(self, table: Table) -> None:
        refuse_unless_fighting(table.state)
        who = alive(table.state, self.who)
        if not (change := max(self.change, -who.footing.action_points)):
            raise Refused(f"That leaves {who.name}'s Action Points as they are.")
        change_action_points(table, who, change)
