"""The two ways to roll, and the save."""

from collections.abc import Callable

from attrs import frozen

from legendlog.games.lamashtu.refusals import awake
from legendlog.games.lamashtu.settings import Settings
from legendlog.games.lamashtu.state import Creature, State, Table, game
from legendlog.kit import (
    Event,
    Explanation,
    Odds,
    Part,
    Refused,
    Told,
    Words,
    added,
    count,
    shares,
    step,
    totals,
)

Modifiers = tuple[tuple[int, Part], ...]
POOL_DIE = (0, 0, 0, 1, 1, 2)


def net(modifiers: Modifiers) -> int:
    total = 0
    for amount, _ in modifiers:
        total += amount
    return total


def nonzero(modifiers: Modifiers) -> Modifiers:
    counting: Modifiers = ()
    for modifier in modifiers:
        if modifier[0]:
            counting += (modifier,)
    return counting


@frozen(slots=False)
class Throw:
    """A roll of 3d6 or of a pool."""

    faces: tuple[int, ...]
    modifiers: Modifiers
    total: int
    successes: int | None = None
    """Of a pool."""

    def __str__(self) -> str:
        dice = "+".join(map(str, self.faces))
        if self.successes is not None:
            successes = count(self.successes, "success", "successes")
            scored = self.total - net(self.modifiers)
            dice = f"{scored} ({successes} on {count(len(self.faces), 'die', 'dice')})"
            if not self.modifiers:
                return dice
        return f"{dice}{added(self.modifiers)} = {self.total}"

    def explained(
        self, rules: Settings, who: str, purpose: str, rule: str, label: Callable[[int], str]
    ) -> Explanation:
        """`label` names the outcome of a total."""
        bonus, each, dice = net(self.modifiers), 1, "3d6"
        if self.successes is not None:
            bonus, each = bonus + rules.pool_base, rules.pool_step
            dice = f"{len(self.faces)}d{{{','.join(map(str, POOL_DIE))}}}"
            rule += (
                f" The pool is {rules.pool_dice} dice and one for each rank, and totals "
                f"{rules.pool_base} + {each} for each success."
            )
        chances = odds_of(dice, lambda rolled: label(bonus + each * rolled))
        outcome = label(self.total)
        return Explanation(who, purpose, rule, outcome, self.modifiers, chances, (), (str(self),))


def odds_of(dice: str, label: Callable[[int], str]) -> Odds:
    return shares((label(total), chance) for total, chance in sorted(totals(dice).items()))


def _counting(table: Table, who: Creature, modifiers: Modifiers) -> Modifiers:
    if who.stamina < 0:
        modifiers += ((who.stamina * table.state.rules.tiredness, "tired"),)
    return nonzero(modifiers) + table.bonuses()


def _three_dice(table: Table, who: Creature, modifiers: Modifiers) -> Throw:
    modifiers = _counting(table, who, modifiers)
    faces = table.roll(6, 3)
    return Throw(faces, modifiers, sum(faces) + net(modifiers))


def throw(table: Table, who: Creature, ranks: Modifiers, others: Modifiers = ()) -> Throw:
    """Ranks add to 3d6, or add dice to a pool. The other modifiers always add to the total."""
    rules = table.state.rules
    if rules.parts.attack == "3d6":
        return _three_dice(table, who, ranks + others)
    modifiers = _counting(table, who, others)
    faces = table.roll(6, max(1, rules.pool_dice + net(ranks)), POOL_DIE, rules.revision > 1)
    successes = sum([POOL_DIE[face - 1] for face in faces])
    total = rules.pool_base + rules.pool_step * successes + net(modifiers)
    return Throw(faces, modifiers, total, successes)


@game.hook
def physical_dice(state: State) -> None:
    """Revision 1 takes a pool die's score, and logs a face that may not be the one thrown."""
    if state.rules.revision == 1 and state.rules.parts.attack == "pool":
        raise Refused(
            "This campaign's rules would read those as scores, and log faces that nobody threw. "
            "Type `upgrade`, and then each die as the face that it shows, from 1 to 6."
        )


@game.hook
def help_gives(state: State, helper: str) -> int:
    """House: help adds 1 to the total, and takes no Action."""
    if helper in state.creatures:
        awake(state, helper)
    return 1


@game.event("lamashtu.saved")
class SaveRolled(Event):
    who: str
    against: Words
    throw: Throw
    target: int
    passed: bool

    def told(self) -> Told:
        roll = f"{self.who} saves against {self.against}: {self.throw} against {self.target}"
        return Told(f"{roll}, a success.", "good") if self.passed else Told(f"{roll}, a failure.")

    def explain(self, state: State) -> Explanation:
        return self.throw.explained(
            state.rules,
            self.who,
            f"a save against {self.against}",
            f"3d6 + Strength + the higher of Cognition and Awareness must reach {self.target}. "
            "Against a sneak attack, only Strength counts.",
            lambda total: "success" if total >= self.target else "failure",
        )


@step
def save(
    table: Table, who: Creature, against: str, penalty: int = 0, surprised: bool = False
) -> bool:
    stats, target = who.stats, table.state.rules.save
    mind = max((stats.cognition, "Cognition"), (stats.awareness, "Awareness"))
    modifiers = (stats.strength, "Strength"), (-penalty, "dying")
    thrown = _three_dice(table, who, modifiers if surprised else (mind, *modifiers))
    table.report(SaveRolled, who.name, against, thrown, target, thrown.total >= target)
    return thrown.total >= target
