"""The notation. Whatever could go wrong in a roll is a fault here, before any die is drawn."""

import re
import unicodedata
from functools import cache
from typing import Literal, cast

from attrs import evolve, frozen
from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from legendlog.engine.expressions import limits
from legendlog.engine.expressions.tree import (
    FATE,
    Comparison,
    Condition,
    Dice,
    Explode,
    Expression,
    Labelled,
    Negated,
    Number,
    Operation,
    Reroll,
    Select,
    Sign,
    Suffix,
)

_GRAMMAR = r"""
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product TIMES signed -> operation
?signed: atom | MINUS signed -> negated | PLUS signed -> positive
?atom: NUMBER -> number | dice -> term | "(" sum ")" | atom LABEL -> labelled
dice: [NUMBER] D NUMBER -> numbered
    | [NUMBER] D "%" -> percentile
    | [NUMBER] D "f"i -> fate
    | [NUMBER] D "{" integer ("," integer)* "}" -> custom
    | dice SELECT [NUMBER] -> select
    | dice EXPLODE [condition] -> explode
    | dice REROLL [condition] -> reroll
    | dice COUNT condition -> count
condition: NUMBER -> equal | COMPARISON integer -> compared
integer: [PLUS | MINUS] NUMBER

D: "d"i
SELECT.2: /[kd]\s*[hl]|k/i
EXPLODE: "!"
REROLL: /r\s*[or]/i
COUNT: /c\s*s/i
COMPARISON: /[<>]\s*=|[<>=≤≥]/
PLUS: "+"
MINUS: /[-−–—‐‑]/
TIMES: /[*×\/÷]/
NUMBER: /[0-9]+/
LABEL: /\[[^\[\]]*\]/
%ignore /[\s\u200b\ufeff]+/
"""
_PLAIN = str.maketrans(dict.fromkeys("−–—‐‑", "-") | {"×": "*", "÷": "/", "≤": "<=", "≥": ">="})
_HINTS = {
    r"r(?![a-z])": "a bare r rerolls repeatedly in Roll20 but once in Foundry; "
    "write ro to reroll once or rr to reroll repeatedly",
    r"d\s*[0-9]": "write + before more dice, or dl or dh to drop the lowest or highest",
    r"x(?![a-z])": "write * to multiply or ! to explode",
    r"[<>=≤≥]": "to count the dice that meet a target, write cs before it, as in 5d10cs>=8",
}


class Fault(Exception):
    """A cause, and the index in the text at which it lies."""

    def __init__(self, index: int | None, cause: str) -> None:
        super().__init__(f"at column {(index or 0) + 1}: {cause}")


def read(text: str) -> Expression:
    try:
        return cast(_Part, _parser().parse(text)).expression
    except UnexpectedCharacters as error:
        raise _unexpected(text, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            raise _unexpected(text, error.token.start_pos or 0) from None
        wanted = "a number"
        for opening, closing in ("()", "{}"):
            if text.count(opening) > text.count(closing) and "NUMBER" not in error.expected:
                wanted = f"a closing {closing}"
        cause = f"it ends too soon, and needs {wanted}"
        raise Fault(len(text.rstrip()), cause) from None


def _unexpected(text: str, index: int) -> Fault:
    rest = text[index:]
    if rest.startswith("[") and not re.match(r"\[[^\[\]]*\]", rest):
        return Fault(index, "this label needs a closing ]")
    for pattern, hint in _HINTS.items():
        if re.match(pattern, rest, re.IGNORECASE) and re.search(r"(?i)d\s*[0-9%f{]", text[:index]):
            return Fault(index, hint)
    return Fault(
        index, f"{rest.split(' ')[0][:12]!r} does not belong here; a roll reads like 2d6 + 1 [fire]"
    )


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Builder())


@frozen
class _Part:
    """An expression that has passed every check, with the measures that its parent needs."""

    expression: Expression
    dice: float = 0
    nesting: int = 0


@frozen
class _Term:
    """Dice that may yet get more suffixes."""

    dice: Dice
    start: Token


@v_args(inline=True)
class _Builder(Transformer[Token, _Part]):
    """One method for each rule of the grammar."""

    def number(self, token: Token) -> _Part:
        return _Part(Number(_whole(token)))

    def term(self, term: _Term) -> _Part:
        return _checked(term.start, _Part(term.dice, limits.expected_dice(term.dice)))

    def positive(self, _: Token, part: _Part) -> _Part:
        return part

    def negated(self, token: Token, part: _Part) -> _Part:
        return _joined(token, Negated(part.expression), part)

    def labelled(self, part: _Part, token: Token) -> _Part:
        label = " ".join(token[1:-1].split())
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in label):
            raise Fault(token.start_pos, "a label cannot hold control characters")
        return _joined(token, Labelled(part.expression, label), part) if label else part

    def operation(self, left: _Part, token: Token, right: _Part) -> _Part:
        sign = cast(Sign, _plain(token))
        low, high = limits.bounds(right.expression)
        if sign == "/" and low <= 0 <= high:
            reach = "is 0" if low == high else f"runs from {low} to {high}, a range that includes 0"
            raise Fault(token.start_pos, f"the divisor {reach}")
        return _joined(token, Operation(sign, left.expression, right.expression), left, right)

    def numbered(self, count: Token | None, d: Token, sides: Token) -> _Term:
        if not 1 <= int(sides) <= limits.MAX_SIDES:
            raise Fault(sides.start_pos, f"a die has from 1 to {limits.MAX_SIDES:,} sides")
        return _term(count, d, int(sides))

    def percentile(self, count: Token | None, d: Token) -> _Term:
        return _term(count, d, 100)

    def fate(self, count: Token | None, d: Token) -> _Term:
        return _term(count, d, len(FATE), FATE)

    def custom(self, count: Token | None, d: Token, *values: int) -> _Term:
        return _term(count, d, len(values), values)

    def select(self, term: _Term, token: Token, count: Token | None) -> _Term:
        mode = cast(Literal["kh", "kl", "dh", "dl"], _plain(token).ljust(2, "h"))
        return _suffixed(term, token, Select(mode, _whole(count) if count else 1))

    def explode(self, term: _Term, token: Token, when: Condition | None) -> _Term:
        if term.dice.suffixes and isinstance(term.dice.suffixes[-1], Explode):
            cause = "write a single !, which adds dice; compounding with !! is not supported"
            raise Fault(token.start_pos, cause)
        when = when or Condition("=", term.dice.ascending[-1])
        _check_ends(term.dice, token, when, "explodes")
        return _suffixed(term, token, Explode(when))

    def reroll(self, term: _Term, token: Token, when: Condition | None) -> _Term:
        reroll = Reroll(when or Condition("=", term.dice.ascending[0]), _plain(token) == "rr")
        if reroll.repeat:
            _check_ends(term.dice, token, reroll.when, "is rerolled")
        return _suffixed(term, token, reroll)

    def count(self, term: _Term, token: Token, when: Condition) -> _Term:
        _check_uncounted(term.dice, token)
        return _Term(evolve(term.dice, success=when), term.start)

    def equal(self, token: Token) -> Condition:
        return Condition("=", _whole(token))

    def compared(self, token: Token, number: int) -> Condition:
        return Condition(cast(Comparison, _plain(token)), number)

    def integer(self, sign: Token | None, token: Token) -> int:
        return -_whole(token) if sign and sign.type == "MINUS" else _whole(token)


def _plain(token: Token) -> str:
    return "".join(token.lower().translate(_PLAIN).split())


def _whole(token: Token) -> int:
    if int(token) > limits.MAX_NUMBER:
        raise Fault(token.start_pos, f"a number can be at most {limits.MAX_NUMBER:,}")
    return int(token)


def _term(
    count: Token | None, d: Token, sides: int, values: tuple[int, ...] | None = None
) -> _Term:
    return _Term(Dice(_whole(count) if count else 1, sides, values), count or d)


def _suffixed(term: _Term, token: Token, suffix: Suffix) -> _Term:
    _check_uncounted(term.dice, token)
    if len(term.dice.suffixes) == limits.MAX_SUFFIXES:
        raise Fault(token.start_pos, f"dice take at most {limits.MAX_SUFFIXES} suffixes")
    return _Term(evolve(term.dice, suffixes=(*term.dice.suffixes, suffix)), term.start)


def _check_uncounted(dice: Dice, token: Token) -> None:
    if dice.success:
        cause = "cs turns the dice into a count, so it comes once and last, as in 10d10!cs>=8"
        raise Fault(token.start_pos, cause)


def _check_ends(dice: Dice, token: Token, when: Condition, verb: str) -> None:
    if len(limits.matching(dice.ascending, when)) == dice.sides:
        raise Fault(token.start_pos, f"every face {verb}, so the roll would never end")


def _joined(token: Token, expression: Expression, *parts: _Part) -> _Part:
    nesting = 1 + max(part.nesting for part in parts)
    return _checked(token, _Part(expression, sum(part.dice for part in parts), nesting))


def _checked(token: Token, part: _Part) -> _Part:
    if part.nesting > limits.MAX_NESTING:
        cause = f"signs and labels can be chained or nested at most {limits.MAX_NESTING} deep"
    elif part.dice > limits.MAX_DICE:
        cause = (
            f"a roll can take at most {limits.MAX_DICE:,} dice, "
            "counting likely explosions and rerolls"
        )
    elif max(map(abs, limits.bounds(part.expression))) > limits.MAX_NUMBER:
        cause = f"the result could pass {limits.MAX_NUMBER:,}"
    else:
        return part
    raise Fault(token.start_pos, cause)
