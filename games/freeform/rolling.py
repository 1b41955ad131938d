"""Rolling a named roll, or on a table."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from attrs import evolve, field

from legendlog.games.freeform.chances import kept, odds_of
from legendlog.games.freeform.defining import described
from legendlog.games.freeform.outcomes import NamedRoll, Outcome
from legendlog.games.freeform.state import (
    State,
    Table,
    Value,
    Who,
    figures_of,
    game,
    named_dice,
    numbers,
)
from legendlog.kit import (
    Called,
    Command,
    Event,
    Explanation,
    Granted,
    Name,
    Named,
    Owner,
    Part,
    Range,
    Ref,
    Refused,
    Shown,
    Told,
    Words,
    added,
    altered,
    expressions,
    listed,
    matches,
    named_terms,
    pick,
    plain,
    same,
    sentence,
    throw,
    with_bonuses,
)

STAT = "stat"
"""In a roll's dice, it stands for the number that is named after `with`."""

_MOST_LISTED = 20
_WHOLE = re.compile(r"[-+]?[0-9]{1,6}")

Verdict = Literal["bad", "plain", "good"]


@game.event("freeform.rolled")
class Rolled(Event):
    who: str | None
    roll: Named
    expression: Words
    working: Words
    total: int
    modifiers: tuple[tuple[int, Part], ...]
    dropped: tuple[int, ...]
    against: tuple[int, ...]
    target: int | None
    outcome: Words
    meaning: Words
    verdict: Verdict
    more_dice: tuple[tuple[int, Part], ...] = ()
    """What changed the size of a pool."""
    purpose: Words | None = None

    @property
    def sum(self) -> str:
        against = self.against or (() if self.target is None else (self.target,))
        pool = f" (dice{added(self.more_dice)})" * bool(self.more_dice)
        return f"{self.working} = {self.total}{pool}" + f" against {listed(against)}" * bool(
            against
        )

    @property
    def title(self) -> str:
        return f"{self.roll} ({self.purpose})" if self.purpose else self.roll

    def told(self) -> Told:
        who = f"{self.who} rolls" if self.who else "Rolled"
        outcome = sentence(self.outcome[:1].upper() + self.outcome[1:])
        meaning = f" {sentence(self.meaning)}" if self.meaning else ""
        return Told(f"{who} {self.title}: {self.sum}. {outcome}{meaning}", self.verdict)

    def explain(self, state: State) -> Explanation:
        rule, how = "The referee's own table.", (self.modifiers, (), self.dropped, (self.sum,))
        found = Explanation(self.who, self.title, rule, self.outcome, *how, luck=False)
        if not (roll := state.rolls.get(self.roll)):
            return found
        found = evolve(found, rule=sentence(described(roll)))
        try:
            odds = odds_of(roll, self.expression, self.target)
        except Refused as error:
            return evolve(found, notes=(self.sum, str(error)))
        if len(odds) > _MOST_LISTED and (chance := dict(odds).get(self.outcome)):
            odds = ("another entry", 1 - chance), (self.outcome, chance)
        return evolve(found, odds=odds, luck=not roll.table)


def _verdict(roll: NamedRoll, outcome: Outcome) -> Verdict:
    place, bands = roll.outcomes.index, roll.bands
    if roll.table or (outcome in bands and len(bands) == 1):
        return "plain"
    if place(outcome) <= place(bands[0]):
        return "bad"
    return "good" if place(outcome) >= place(bands[-1]) else "plain"


def _roll(
    table: Table,
    who: str | None,
    roll: NamedRoll,
    text: str,
    target: int | None = None,
    more_dice: tuple[tuple[int, str], ...] = (),
    purpose: str | None = None,
) -> None:
    result = expressions.roll(expressions.parse(text), table.roll)
    against = (
        kept(expressions.roll(expressions.parse(roll.against), table.roll)) if roll.against else ()
    )
    outcome = roll.shown_by(result.dice) or roll.band(result.total, target, against)
    dropped = tuple(n for n, die in enumerate(result.dice) if not die.kept)
    throw = text, result.working, result.total, result.modifiers, dropped, against, target
    judged = outcome.name, outcome.meaning, _verdict(roll, outcome)
    table.report(Rolled, who, roll.name, *throw, *judged, more_dice, purpose)


def _rolls(state: State, _: str) -> Iterable[str]:
    return (name for name, roll in state.rolls.items() if not roll.table)


def _tables(state: State, _: str) -> Iterable[str]:
    return (name for name, roll in state.rolls.items() if roll.table)


def _no_roll(state: State, who: str, typed: str) -> str | None:
    if plain(typed) == "initiative":
        return f"Say who, and all of any dice: {who or 'party'} rolls initiative d20 + 2"
    if tables := matches(typed, _tables(state, "")):
        return f"{tables[0]} is a table. Type: roll on {tables[0]}"
    if labels := matches(typed, figures_of(state, who)):
        return f"Say which dice go with {labels[0]}, as in: {who} rolls d20 + {labels[0]}"
    if not any(_rolls(state, "")):
        return f"“{typed}” is neither dice nor a named roll. See `help define` and `help roll`."
    return None


ARoll = Annotated[Name, Ref("named roll", _rolls, "who", missing=_no_roll, unlike_dice=True)]

Defence = Annotated[Name, Ref("number", figures_of, of="foe")]

_HOW = (
    "[with|using|+ {stat}] [{modifier}] [vs|against [ac|dc] {target}] [vs|against {foe} {defence}] "
    "[[with] advantage|adv {advantage}] [[with] disadvantage|dis {disadvantage}] "
    "[to|for {purpose}]"
)


@game.command(
    "freeform.roll",
    "{who} rolls {roll} " + _HOW,
    "roll {roll} " + _HOW,
    examples=(
        "thorin rolls risk with strength",
        "thorin rolls axe vs 15 adv",
        "thorin rolls axe vs goblin ac",
    ),
    dice=True,
    seat="who",
    each="who",
    title="Named roll",
    rank="first",
)
class RollByName(Command):
    """Roll one of the table's named rolls. `with` adds a number, from the sheet or as typed."""

    who: Who | None = field(default=None, kw_only=True)
    roll: ARoll
    stat: Annotated[
        Annotated[Name, Ref("number", figures_of, "who", new=True), Called("number")] | None,
        Shown("with"),
    ] = None
    modifier: Annotated[Annotated[int, Range(-1_000, 1_000)] | None, Granted()] = None
    advantage: Annotated[bool, Granted()] = False
    disadvantage: bool = False
    target: Annotated[Value | None, Shown("number to reach")] = None
    purpose: str | None = None
    foe: Annotated[Owner | None, Shown("or against", "tucked")] = None
    defence: Annotated[Defence | None, Shown("and their", "tucked")] = None

    def understood(self, table: Table) -> Command:
        if self.stat is None or _WHOLE.fullmatch(self.stat):
            return self
        known = named_terms(table, self.who or "")
        return altered(self, stat=pick(self.stat, known, "number", self.who or ""))

    def _number(self, table: Table, name: str) -> tuple[int | str, str]:
        known = named_terms(table, self.who or "")
        if plain(name) == STAT:
            if self.stat is None:
                raise Refused(f"Say what {self.roll} is rolled with, as in: with 2")
            name = self.stat
        if _WHOLE.fullmatch(name):
            return int(name), ""
        if not (label := same(name, known)):
            raise Refused(f"{self.roll} needs {name}, and {self.who or 'the roller'} has none.")
        return known[label], label

    def _target(self, state: State) -> int | None:
        if not self.foe:
            return self.target
        if not self.defence or self.target is not None:
            raise Refused(f"Give one target, as in: vs 15, or vs {self.foe} ac")
        return numbers(state, self.foe)[self.defence]

    def run(self, table: Table) -> None:
        roll, target = table.state.rolls[self.roll], self._target(table.state)
        if roll.targeted and target is None:
            raise Refused(f"{roll.name} needs a target, as in: vs 15")
        if target is not None and not roll.targeted:
            raise Refused(f"{roll.name} has outcomes of its own, and takes no target.")
        if self.advantage and self.disadvantage:
            raise Refused("Give adv or dis once. If they cancel out, leave both out.")
        extra = self.stat is not None and STAT not in map(plain, expressions.names_in(roll.dice))
        dice, bonuses = roll.dice + f" + {STAT}" * extra, table.bonuses()
        bonuses = ((self.modifier, "modifier"), *bonuses) if self.modifier else bonuses
        more_dice, bonuses = (bonuses, ()) if expressions.is_pool(dice) else ((), bonuses)
        text = expressions.filled(
            dice, lambda name: self._number(table, name), sum(n for n, _ in more_dice)
        )
        if self.advantage or self.disadvantage:
            text = expressions.with_edge(text, "kh" if self.advantage else "kl")
        text = with_bonuses(text, bonuses)
        _roll(table, self.who, roll, text, target, more_dice, self.purpose)


@game.command(
    "freeform.roll_own",
    "{who} rolls [his|her|their|its] {dice}",
    examples=("pell rolls his sneak attack",),
    dice=True,
    seat="who",
    title="Roll dice of the sheet",
    rank="rare",
)
class RollOwn(Command):
    """Roll dice that stand on a sheet. In a sum, they come after other dice."""

    who: Who
    dice: Annotated[Name, Ref("dice", named_dice, "who", unlike_dice=True), Called("name of dice")]

    def run(self, table: Table) -> None:
        throw(table, self.who, self.dice, "")


@game.command(
    "freeform.roll_on",
    "roll on {table}",
    "{who} rolls on {table}",
    examples=("roll on weather",),
    dice=True,
    each="who",
    title="Roll on a table",
)
class RollOn(Command):
    """Roll on a random table."""

    table: Annotated[Name, Ref("table", _tables)]
    who: Who | None = None

    def run(self, table: Table) -> None:
        roll = table.state.rolls[self.table]
        _roll(table, self.who, roll, with_bonuses(roll.dice, table.bonuses()))
