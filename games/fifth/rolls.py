"""The d20 test that attacks, saves and checks share, and the saving throw."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Annotated, Literal

from attrs import frozen

from legendlog import kit
from legendlog.games.fifth.blocks import ABILITIES, Ability, Dice
from legendlog.games.fifth.conditions import DODGING, HELPLESS, doses, effects, having
from legendlog.games.fifth.state import Creature, State, Table, game
from legendlog.kit import Event, Explanation, Library, Odds, Told, Words, added, listed

FULL_NAMES = dict(
    zip(
        ABILITIES,
        ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"),
        strict=True,
    )
)
LEGENDARY_RESISTANCE = "legendary resistance"

Cover = Literal["half", "three-quarters"]
COVER: dict[Cover, int] = {"half": 2, "three-quarters": 5}

Modifiers = tuple[tuple[int, Words], ...]


class D20Test:
    """A d20 test before it is rolled: all that counts in it, each with its reason."""

    __slots__ = ("advantage", "dice", "disadvantage", "modifiers")

    def __init__(self, modifiers: Modifiers, advantage: bool, disadvantage: bool) -> None:
        self.modifiers = modifiers
        self.advantage: tuple[str, ...] = ("granted",) if advantage else ()
        self.disadvantage: tuple[str, ...] = ("granted",) if disadvantage else ()
        self.dice: tuple[tuple[Dice, str], ...] = ()

    def edge(self, edge: str | None, reason: str) -> None:
        if edge == "advantage":
            self.advantage += (reason,)
        elif edge == "disadvantage":
            self.disadvantage += (reason,)

    def tire(self, state: State, who: Creature, from_level: int) -> None:
        """Count exhaustion. In 2014 it gives disadvantage from some level, by the kind of test."""
        if state.rules.edition == "2024":
            self.modifiers += ((-2 * who.exhaustion, "exhaustion"),)
        elif who.exhaustion >= from_level:
            self.disadvantage += ("exhaustion",)

    def roll(self, table: Table) -> "Throw":
        """Advantage and disadvantage cancel, however many of each there are."""
        if bool(self.advantage) == bool(self.disadvantage):
            faces = table.roll(20)
            total = natural = faces[0]
        else:
            faces = table.roll(20, 2)
            total = natural = max(faces) if self.advantage else min(faces)
        for amount, _ in self.modifiers:
            total += amount
        more: tuple[tuple[Dice, str, int], ...] = ()
        for dice, reason in self.dice:
            rolled = sum(table.roll(dice.sides, abs(dice.count))) if dice.count else 0
            more += ((dice, reason, (rolled if dice.count > 0 else -rolled) + dice.bonus),)
            total += more[-1][2]
        return natural, total, faces, self.advantage, self.disadvantage, self.modifiers, more


Throw = tuple[
    int,
    int,
    tuple[int, ...],
    tuple[str, ...],
    tuple[str, ...],
    Modifiers,
    tuple[tuple[Dice, str, int], ...],
]
"""The fields of `D20Rolled`, in their order."""


@frozen(slots=False)
class D20Rolled(Event):
    """The base of each account of a d20 test."""

    natural: int
    total: int
    faces: tuple[int, ...]
    advantage: tuple[Words, ...]
    disadvantage: tuple[Words, ...]
    modifiers: Modifiers
    dice: Annotated[tuple[tuple[Dice, str, int], ...], Library()]
    """The other dice that count, such as a blessing's, with what each came to."""

    @property
    def _all_modifiers(self) -> Modifiers:
        own = (pair for pair in self.modifiers if pair[0])
        return (*own, *((amount, reason) for _, reason, amount in self.dice))

    @property
    def sum(self) -> str:
        die = str(self.natural)
        if self.faces[1:]:
            edge = "advantage" if self.advantage else "disadvantage"
            why = [reason for reason in self.advantage + self.disadvantage if reason != "granted"]
            die += f" ({listed(self.faces)}, with {edge}{f': {listed(why)}' * bool(why)})"
        modifiers = self._all_modifiers
        return f"{die}{added(modifiers)} = {self.total}" if modifiers else die

    def odds(self, outcome: Callable[[int, int], str], order: Iterable[str]) -> Odds:
        """The exact odds of `outcome(natural, total)`, before any of the dice fell."""
        keep = "2d20kh1" if self.advantage else "2d20kl1"
        others = " + ".join(["0", *(f"({dice})" for dice, _, _ in self.dice)])
        flat = sum(amount for amount, _ in self.modifiers)
        found: dict[str, Fraction] = defaultdict(Fraction)
        for natural, chance in kit.totals(keep if self.faces[1:] else "1d20").items():
            for more, share in kit.totals(others).items():
                found[outcome(natural, natural + flat + more)] += chance * share
        return tuple((name, found[name]) for name in order if name in found)

    def explained(self, who: str, purpose: str, rule: str, outcome: str, odds: Odds) -> Explanation:
        dropped = (1 - self.faces.index(self.natural),) if self.faces[1:] else ()
        notes = [self.sum]
        if self.advantage and self.disadvantage:
            notes += [f"Advantage ({listed(self.advantage)}) and disadvantage cancel."]
        how = self._all_modifiers, odds, dropped, tuple(notes)
        return Explanation(who, purpose, rule, outcome, *how, luck=bool(odds))


@game.event("fifth.tested")
class Tested(D20Rolled):
    """A save, a check or an initiative roll."""

    who: str
    purpose: Words
    dc: int | None

    def _outcome(self, natural: int, total: int) -> str:
        return "success" if total >= (self.dc or 0) else "failure"

    def told(self) -> Told:
        if self.dc is None:
            return Told(f"{self.who} rolls {self.purpose}: {self.sum}.")
        outcome = self._outcome(self.natural, self.total)
        words = f"{self.who} rolls {self.purpose} against DC {self.dc}: {self.sum}, a {outcome}."
        return Told(words, "good" if outcome == "success" else "bad")

    def explain(self, state: State) -> Explanation:
        if self.dc is None:
            return self.explained(self.who, self.purpose, "A d20 test.", str(self.total), ())
        odds = self.odds(self._outcome, ("failure", "success"))
        rule, outcome = f"A total of {self.dc} or more succeeds.", self._outcome(0, self.total)
        return self.explained(self.who, self.purpose, rule, outcome, odds)


@game.event("fifth.failed_outright", "{who} is {why}, and fails the save.", tone="bad")
class FailedOutright(Event):
    who: str
    why: Words


@game.event("fifth.resisted", "{who} succeeds instead, by legendary resistance.", tone="fate")
class Resisted(Event):
    who: str


def save_test(state: State, who: Creature, test: D20Test) -> D20Test:
    """Add what counts in every save, a death save included."""
    test.dice += tuple((each.saves, each.name) for each in effects(who) if each.saves)
    if who.exhaustion:
        test.tire(state, who, from_level=3)
    return test


def saves(
    table: Table,
    who: Creature,
    ability: Ability,
    dc: int | None,
    test: D20Test | None = None,
    purpose: str = "",
) -> bool:
    """Roll a saving throw. `test` has anything that the cause or the referee adds to it.

    Legendary resistance turns a failure into a success.
    """
    if ability in ("str", "dex") and (why := having(who, HELPLESS)):
        table.report(FailedOutright, who.name, why)
        return _resists_by_legend(table, who)
    test = save_test(table.state, who, test or D20Test((), False, False))
    bonus = table.state.figures_of(who.name).block.save(ability)
    test.modifiers = ((bonus, ability.title()), *test.modifiers)
    if ability == "dex" and doses(who, "restrained"):
        test.disadvantage += ("restrained",)
    elif ability == "dex" and DODGING in who.effects:
        test.advantage += (DODGING,)
    throw = test.roll(table)
    article = "an" if ability == "int" else "a"
    table.report(Tested, *throw, who.name, f"{article} {FULL_NAMES[ability]} save{purpose}", dc)
    return dc is None or throw[1] >= dc or _resists_by_legend(table, who)


def _resists_by_legend(table: Table, who: Creature) -> bool:
    figures = table.state.figures_of(who.name)
    left = figures.counters.get(LEGENDARY_RESISTANCE)
    if not (left and left.value) or LEGENDARY_RESISTANCE in figures.holding:
        return False
    table.report(Resisted, who.name)
    kit.change_figure(table, who.name, LEGENDARY_RESISTANCE, -1)
    return True
