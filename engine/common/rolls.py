"""Plain rolls of a dice expression."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any

from attrs import frozen

from legendlog.engine import expressions
from legendlog.engine.common.fields import Anyone
from legendlog.engine.declaring.command import Command, Rest, Shown
from legendlog.engine.declaring.rulebook import COMMON
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.names import matches, pick, same, without_article
from legendlog.events.base import Event, Told, altered
from legendlog.events.common import RollTotalled
from legendlog.events.errors import Refused
from legendlog.events.fields import Length, Name, Range, Words
from legendlog.projections.wording import percent

_LONGEST_NAME = 8
"""In words."""


@lru_cache(maxsize=256)
def _distribution(text: str) -> dict[int, Fraction] | str:
    from legendlog.engine.expressions.odds import distribution

    try:
        return distribution(expressions.parse(text))
    except Refused as error:
        return str(error)


def totals(text: str) -> dict[int, Fraction]:
    """The exact odds of an expression. It is `Refused` if they are too much work."""
    if isinstance(found := _distribution(text), str):
        raise Refused(found)
    return found


def chance_of_reaching(text: str, least: int) -> Fraction:
    return sum((chance for total, chance in totals(text).items() if total >= least), Fraction())


def with_bonuses(expression: str, bonuses: tuple[tuple[int, str], ...]) -> str:
    """A dice expression with the line's modifiers added, each labelled with its reason."""
    for amount, reason in bonuses:
        label = re.sub(r"[\[\]]", "", reason)[:60].strip() or "modifier"
        expression += f" {'-' if amount < 0 else '+'} {abs(amount)} [{label}]"
    return expression


@COMMON.event("roll.compared")
class RollCompared(Event):
    who: str | None
    expression: Words
    total: int
    versus: int

    def told(self) -> Told:
        odds = ""
        with suppress(Refused):
            odds = (
                f" (chance of success: {percent(chance_of_reaching(self.expression, self.versus))})"
            )
        if self.total >= self.versus:
            return Told(f"A success against {self.versus}{odds}.", "good")
        return Told(f"A failure against {self.versus}{odds}.", "bad")


@COMMON.event("command.passed_over", "{who} is passed over, as the rules now stand.", tone="note")
class PassedOver(Event):
    """One of several whom a command names, and who can no longer take part when their go comes."""

    who: str


def named_terms(table: Table[Any], who: str) -> dict[str, int | str]:
    """What each name stands for in the rolls of `who`: a number, or dice as one term of a sum."""
    numbers = table.game.hooks.numbers(table.state, who) or {}
    terms: dict[str, int | str] = {**numbers}
    for name, dice in table.game.hooks.named_dice(table.state, who).items():
        if all(same(inner, numbers) for inner in expressions.names_in(dice)):
            text = expressions.filled(dice, lambda inner: (numbers[same(inner, numbers) or ""], ""))
            terms[name] = f"({text})" if " " in text else text
    return terms


@frozen
class SheetNumber:
    name: str
    value: Annotated[int, Range(-(10**15), 10**15)]
    dice: str | None = None
    """The dice that the name stands for, if it is no number."""

    @classmethod
    def of(cls, name: str, term: int | str) -> "SheetNumber":
        return cls(name, 0, term) if isinstance(term, str) else cls(name, term)

    def __str__(self) -> str:
        return f"{self.dice or self.value} [{self.name.replace('[', '').replace(']', '')}]"

    def within(self, expression: str) -> bool:
        return self.replaced(expression, "") != expression

    def replaced(self, expression: str, text: str) -> str:
        return re.sub(f"(?<![0-9]){re.escape(str(self))}", lambda _: text, expression)


@COMMON.command(
    "roll",
    "roll {expression}",
    "{who} rolls {expression}",
    examples=(
        "roll 2d6+1",
        "roll d20+4 adv vs 15 to climb",
        "roll 6x 4d6kh3",
        "roll d20 rolled 17",
    ),
    dice=True,
    seat="who",
    each="who",
    title="Roll dice",
)
class Roll(Command):
    """Roll any dice expression. `vs N` judges it, and other words after it say what it is for."""

    expression: Annotated[str, Length(1_000), Rest(dice=True, edges=True), Shown("dice")]
    who: Anyone | None = None
    times: Annotated[int, Range(1, 1_000)] | None = None
    versus: Annotated[int, Range(-(10**15), 10**15)] | None = None
    purpose: Annotated[str, Length(1_000)] | None = None
    numbers: tuple[SheetNumber, ...] | None = None
    """Those that the expression took from a sheet. Each who rolls it puts in their own."""
    foe: Anyone | None = None
    defence: Name | None = None
    """The number on the sheet of `foe` that `versus` was taken from. A repeat reads it afresh."""

    def understood(self, table: Table[Any]) -> Command:
        numbers = named_terms(table, self.who) if self.who else {}
        typed = expressions.read_typed(self.expression, numbers)
        if re.fullmatch(r"-?[0-9]+", typed.expression):
            raise Refused(f"{typed.expression} has no dice in it. A roll reads like 2d6 + 1.")
        times = typed.times if typed.times > 1 else None
        used = (SheetNumber.of(name, term) for name, term in numbers.items())
        taken = (n for n in used if n.within(typed.expression) and not n.within(self.expression))
        roll = Roll(typed.expression, self.who, times, typed.versus, typed.purpose)
        roll = altered(roll, numbers=tuple(taken) or None)
        return _against_a_sheet(table, roll) if typed.versus is None else roll

    def as_typed(self) -> Command:
        times = f"{self.times}x " if self.times else ""
        versus = "" if self.versus is None else f" vs {self.versus}"
        versus = f" vs {self.foe} {self.defence}" if self.foe else versus
        purpose = f" {self.purpose}" if self.purpose else ""
        text = self.expression
        for number in self.numbers or ():
            text = number.replaced(text, number.name)
        return Roll(f"{times}{text}{versus}{purpose}", self.who)

    def run(self, table: Table[Any]) -> None:
        text = self.expression
        for number in self.numbers or ():
            text = number.replaced(text, str(_number_of(table, self.who or "", number.name)))
        text = with_bonuses(text, table.bonuses())
        versus = _number_of(table, self.foe, self.defence or "").value if self.foe else self.versus
        for _ in range(self.times or 1):
            result = expressions.roll(expressions.parse(text), table.roll)
            how = result.working, result.total, self.purpose, versus
            table.report(RollTotalled, self.who, text, *how)
            if versus is not None:
                table.report(RollCompared, self.who, text, result.total, versus)


def _number_of(table: Table[Any], who: str, typed: str) -> SheetNumber:
    own = named_terms(table, who)
    if not (name := same(typed, own)):
        raise Refused(f"{who} has no number {typed}.")
    return SheetNumber.of(name, own[name])


def _against_a_sheet(table: Table[Any], roll: Roll) -> Roll:
    """`vs goblin ac`, among a roll's words, is a number on that sheet."""
    before, *rest = re.split(r"(?i)\b(?:vs\.?|versus|against) ", roll.purpose or "", maxsplit=1)
    words, names = "".join(rest).split(), table.game.projector.sheet_names(table.state)
    for end in range(min(len(words) - 1, _LONGEST_NAME), 0, -1):
        typed = re.sub("['’]s$", "", " ".join(words[:end]))
        foes = matches(typed, names) or matches(without_article(typed), names)
        owns = (table.game.hooks.numbers(table.state, foe) or {} for foe in foes)
        for label in (label for own in owns for label in own):
            after = end + len(label.split())
            if same(" ".join(words[end:after]), [label]):
                purpose = " ".join([*before.split(), *words[after:]]) or None
                foe = foes[0] if len(foes) == 1 else pick(typed, foes, "sheet")
                versus = _number_of(table, foe, label).value
                return altered(roll, purpose=purpose, versus=versus, foe=foe, defence=label)
    return roll


@COMMON.command(
    "again", "again", "roll again", examples=("again",), dice=True, title="Roll again", rank="rare"
)
class Again(Command):
    """Repeat the last line that rolled, with new dice. It is secret if that one was."""
