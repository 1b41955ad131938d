"""Checks of a skill or an attribute, for degrees of success."""

from collections.abc import Mapping
from typing import Annotated

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.lore import ATTRIBUTES
from legendlog.games.lamashtu.refusals import alive, awake
from legendlog.games.lamashtu.rolls import Modifiers, Throw, save, throw
from legendlog.games.lamashtu.settings import Positive, Settings
from legendlog.games.lamashtu.state import Ability, Creature, State, Table, Who, game
from legendlog.kit import (
    Command,
    Event,
    Explanation,
    Granted,
    Name,
    Range,
    Refused,
    Shown,
    Told,
    Words,
    count,
    step,
)


def titled(skill: str) -> str:
    """An attribute with its capital, and a skill as the world spells it."""
    return skill.capitalize() if skill in ATTRIBUTES else skill


@step
def degrees(rules: Settings, margin: int) -> int:
    """Of success from a margin of 0, and else of failure, as a number below 0."""
    return margin // rules.degree + (margin >= 0)


def degrees_of(degrees: int) -> str:
    return f"{count(abs(degrees), 'degree')} of {'success' if degrees > 0 else 'failure'}"


@game.event("lamashtu.checked")
class Checked(Event):
    who: str
    skill: Words
    throw: Throw
    difficulty: int
    degrees: int
    """Of success, or below 0 of failure."""
    purpose: Words | None = None

    def told(self) -> Told:
        aim = f"{titled(self.skill)} to {self.purpose}" if self.purpose else titled(self.skill)
        roll = f"{self.throw} against {self.difficulty}, {degrees_of(self.degrees)}"
        return Told(f"{self.who} checks {aim}: {roll}.", "good" if self.degrees > 0 else "bad")

    def explain(self, state: State) -> Explanation:
        rules, difficulty = state.rules, self.difficulty
        return self.throw.explained(
            rules,
            self.who,
            f"a check of {self.skill}",
            f"It succeeds from {difficulty}, with a degree for each {rules.degree} of margin.",
            lambda total: degrees_of(degrees(rules, total - difficulty)),
        )


def check(
    table: Table, who: Creature, skill: str, others: Modifiers, difficulty: int, purpose: str | None
) -> bool:
    thrown = throw(table, who, ((figures.rank(who, skill), titled(skill)),), others)
    result = degrees(table.state.rules, thrown.total - difficulty)
    table.report(Checked, who.name, skill, thrown, difficulty, result, purpose)
    return result > 0


_TERMS = "[against|vs|dc|difficulty {difficulty}] [bonus {bonus}] [to {purpose}]"


def _is_trained(state: State, earlier: Mapping[str, object], skill: str) -> bool:
    who = state.creatures.get(str(earlier.get("who")))
    return bool(who and who.ranks.get(skill))


@game.command(
    "lamashtu.check",
    f"{{who}} checks|rolls {{skill}} {_TERMS}",
    examples=("ash checks tracking", 'ash checks strength against 14 to "lift the gate"'),
    dice=True,
    seat="who",
    each="who",
    title="Skill check",
)
class Check(Command):
    """Roll a skill or an attribute against a difficulty, for degrees of success."""

    who: Who
    skill: Annotated[Ability, Shown(likely=_is_trained)]
    difficulty: Annotated[Positive | None, Granted()] = None
    bonus: Annotated[int, Range(-20, 20), Granted()] = 0
    purpose: str | None = None

    def run(self, table: Table) -> None:
        who = awake(table.state, self.who)
        difficulty = self.difficulty or table.state.rules.difficulty
        check(table, who, self.skill, ((self.bonus, "bonus"),), difficulty, self.purpose)


@game.command(
    "lamashtu.save",
    "{who} saves [against|vs {against}]",
    examples=("ash saves against the fumes",),
    dice=True,
    seat="who",
    each="who",
    title="Save",
    rank="rare",
)
class Save(Command):
    """Roll a save. The referee says what follows from it."""

    who: Who
    against: Name = "danger"

    def understood(self, table: Table) -> Command:
        if self.against.isdigit():
            target = table.state.rules.save
            raise Refused(
                f"A save must reach {target}. For a harder one, add: penalty 2 for REASON"
            )
        return self

    def run(self, table: Table) -> None:
        save(table, alive(table.state, self.who), self.against)


@game.hook
def numbers(state: State, who: str) -> dict[str, int] | None:
    creature = state.creatures.get(who)
    names = (*ATTRIBUTES, *state.lore.skills)
    return {name: figures.rank(creature, name) for name in names} if creature else None
