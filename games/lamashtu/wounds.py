"""Wounds, poison, dying and death: the wounds part."""

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.actions import ACTION, spend_action
from legendlog.games.lamashtu.lore import SEVERITIES, Severity
from legendlog.games.lamashtu.refusals import alive, pass_turn
from legendlog.games.lamashtu.rolls import save
from legendlog.games.lamashtu.settings import Settings
from legendlog.games.lamashtu.state import Creature, State, Status, Table, Who, game
from legendlog.kit import Command, Event, Refused, Told, count, step

_STATUSES = {
    "standing": "is out of danger",
    "dying": "is dying",
    "unconscious": "passes out, still dying",
    "dead": "is dead",
}


@game.event("lamashtu.choice_made", "{who} has chosen.", tone="quiet")
class ChoiceMade(Event):
    """The reaction or the Grit that was awaited no longer is."""

    who: str

    def apply(self, state: State) -> None:
        state.awaited.pop(self.who, None)


@game.event("lamashtu.status_changed")
class StatusChanged(Event):
    who: str
    status: Status
    missed: int | None = None
    """For one who was dead: the rounds of the encounter that go by before its next turn."""

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        if who.status == "dead" and state.encounter:
            who.footing.turns = max(who.footing.turns, self.missed or state.round)
            state.turn = None if state.turn == self.who else state.turn
        who.status = self.status
        if self.status == "standing":
            who.dying_rounds = 0

    def told(self) -> Told:
        words = f"{self.who} {_STATUSES[self.status]}."
        return Told(words, "good" if self.status == "standing" else "fate")


def become(table: Table, who: Creature, status: Status) -> None:
    state = table.state
    if status != who.status:
        revived = who.status == "dead" and state.encounter and state.rules.revision > 1
        table.record(StatusChanged(who.name, status, state.round if revived else None))
    if status == "dead":
        if who.name in state.awaited:
            table.record(ChoiceMade(who.name))
        pass_turn(table)


def rally(table: Table, who: Creature) -> None:
    """Below the threshold, dying stops."""
    if who.dying and who.points < figures.limits(table.state.rules, who)[0]:
        become(table, who, "standing")


def judge(table: Table, who: Creature) -> None:
    """Bring the status of a living creature into line with its wounds."""
    dying, dead = figures.limits(table.state.rules, who)
    if who.status == "dead" or who.points >= dead:
        become(table, who, "dead")
    elif who.points < dying:
        become(table, who, "standing")
    elif not who.dying:
        become(table, who, "dying")


@game.event(
    "lamashtu.wounds_carried_over",
    "{who}'s {before} wound points from earlier rules become {total}.",
    tone="note",
)
class WoundsCarriedOver(Event):
    """Points from earlier rules are cut down, so that a change of rules fells nobody."""

    who: str
    before: int
    total: int

    def apply(self, state: State) -> None:
        state.creatures[self.who].points = self.total


def carry_over(table: Table, who: Creature) -> None:
    """Settle wounds from earlier rules before they change, so that new rules fell nobody."""
    if (points := figures.carried(table.state.rules, who)) < who.points:
        table.record(WoundsCarriedOver(who.name, who.points, points))
    rally(table, who)


@game.event("lamashtu.wound_taken", tone="bad")
class WoundTaken(Event):
    who: str
    severity: Severity
    points: int
    total: int
    blows: int
    """How many attacks made it: none for a hazard or a round of dying."""
    excess: int = 0
    """Points that it did not add, since the score stopped at the threshold or at death."""

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.points = self.total
        who.wounds.append(self.severity)

    def told(self) -> str:
        wound = f"a {self.severity.title()} wound: {count(self.points + self.excess, 'point')}"
        score = f"but the score stops at {self.total}" if self.excess else f"{self.total} in all"
        return f"{self.who} takes {wound}, {score}."


@step
def wound_points(rules: Settings, level: int) -> int:
    points: int | None = getattr(rules.points, SEVERITIES[level - 1])
    return points or (3 if rules.parts.wounds == "threshold" else 2)


@step
def take_wound(table: Table, who: Creature, level: int, blows: int, passes: bool) -> None:
    """On a track, only a wound that `passes` can take the score past the dying threshold."""
    carry_over(table, who)
    rules = table.state.rules
    overflow = rules.parts.wounds != "track" if rules.overflow is None else rules.overflow
    dying, dead = figures.limits(rules, who)
    worth, room = wound_points(rules, level), (dead if passes or overflow else dying) - who.points
    points, severity = max(0, min(worth, room)), SEVERITIES[level - 1]
    total = who.points + points
    table.record(WoundTaken(who.name, severity, points, total, blows, worth - points))
    judge(table, who)


@game.event("lamashtu.dying_went_on", tone="quiet")
class DyingWentOn(Event):
    who: str
    rounds: int

    def apply(self, state: State) -> None:
        state.creatures[self.who].dying_rounds = self.rounds

    def told(self) -> str:
        return f"{self.who} has been dying for {count(self.rounds, 'round')}."


@step
def go_on_dying(table: Table, who: Creature) -> None:
    rules = table.state.rules
    table.record(DyingWentOn(who.name, who.dying_rounds + 1))
    if rules.parts.wounds != "threshold":
        can_save = figures.halves_left(rules, who, "general") >= ACTION
        if can_save:
            spend_action(table, who, "general")
        if not (can_save and save(table, who, "dying")):
            take_wound(table, who, 1, 0, passes=True)
    judge(table, who)
    penalty = who.dying_rounds * rules.dying_penalty
    if who.status == "dying" and not save(table, who, "passing out", penalty):
        become(table, who, "unconscious")


@game.event("lamashtu.healed", tone="good")
class Healed(Event):
    who: str
    points: int
    total: int

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.points = self.total
        if not who.points:
            who.wounds.clear()

    def told(self) -> str:
        return f"{self.who} heals {count(self.points, 'point')}, down to {self.total}."


@step
def heal(table: Table, who: Creature, points: int) -> None:
    if not points:
        return
    carry_over(table, who)
    if points := min(points, who.points):
        table.record(Healed(who.name, points, who.points - points))
        rally(table, who)


@game.command(
    "lamashtu.die",
    "{who} dies|die",
    "{who} is dead|killed|slain",
    examples=("bandit dies",),
    each="who",
    title="Die",
    rank="last",
)
class Die(Command):
    """A creature dies, from something that no roll covers."""

    who: Who

    def run(self, table: Table) -> None:
        become(table, alive(table.state, self.who), "dead")


@game.event("lamashtu.poison_changed")
class PoisonChanged(Event):
    who: str
    poison: int
    """What it takes off the dying threshold."""

    def apply(self, state: State) -> None:
        state.creatures[self.who].poison = self.poison

    def told(self) -> Told:
        if self.poison:
            return Told(f"Poison takes {self.poison} off {self.who}'s dying threshold.", "bad")
        return Told(f"{self.who} is free of poison.", "good")


@step
def sicken(table: Table, who: Creature) -> None:
    rules = table.state.rules
    if (poison := min(rules.poison_most, who.poison + rules.poison)) > who.poison:
        table.record(PoisonChanged(who.name, poison))
        judge(table, who)


@game.command(
    "lamashtu.poison",
    "{who} is poisoned",
    examples=("ash is poisoned",),
    each="who",
    title="Poison",
    rank="rare",
)
class Poison(Command):
    """Poison a creature, with no wound and no save."""

    who: Who

    def run(self, table: Table) -> None:
        who = alive(table.state, self.who)
        if who.poison:
            raise Refused(f"{who.name} is already poisoned.")
        sicken(table, who)


def cure(table: Table, who: Creature) -> None:
    if who.poison:
        table.record(PoisonChanged(who.name, 0))
        rally(table, who)


@game.command(
    "lamashtu.cure",
    "cure {who}",
    "{who} is cured",
    "{who} is no longer poisoned",
    examples=("cure ash",),
    title="Cure poison",
    rank="rare",
    rows=("Poison",),
)
class Cure(Command):
    """End poisoning."""

    who: Who

    def run(self, table: Table) -> None:
        who = alive(table.state, self.who)
        if not who.poison:
            raise Refused(f"{who.name} is not poisoned.")
        cure(table, who)
