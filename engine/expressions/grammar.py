"""The notation, and what to say of text that does not follow it."""

import re
from functools import cache
from typing import cast

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from legendlog.engine.expressions.building import DECIMALS, Builder, Fault, Part
from legendlog.engine.expressions.habits import dice_maidens_option
from legendlog.engine.expressions.tree import (
    Expression,
)

_GRAMMAR = r"""
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product TIMES signed -> operation
    | product TIMES DECIMAL [LABEL] -> scaled
    | DECIMAL [LABEL] TIMES signed -> scaling
?signed: atom | MINUS signed -> negated | PLUS signed -> positive
?atom: NUMBER -> number | dice -> term | "(" sum ")" | atom LABEL -> labelled
dice: [NUMBER] D NUMBER -> numbered
    | [NUMBER] D "%" -> percentile
    | [NUMBER] D "f"i -> fate
    | [NUMBER] D "{" integer ("," integer)* "}" -> custom
    | dice SELECT [NUMBER] -> select
    | dice EXPLODE [condition] -> explode
    | dice REROLL [condition] -> reroll
    | dice REROLL "{" integer ("," integer)* "}" -> reroll_listed
    | dice COUNT condition -> count
    | dice DEDUCT condition -> deduct
condition: NUMBER -> equal | COMPARISON integer -> compared
integer: [PLUS | MINUS] NUMBER

D: "d"i
SELECT.2: /[kd]\s*[hl]|k/i
EXPLODE: "!"
REROLL: /r\s*[or]/i
COUNT: /c\s*s/i
DEDUCT.2: /d\s*f/i
COMPARISON: /[<>]\s*=|[<>=≤≥]/
PLUS: "+"
MINUS: /[-−–—‐‑]/
TIMES: /[*×\/÷]/
NUMBER: /[0-9]+/
DECIMAL.2: /[0-9]*\.[0-9]+/
LABEL: /\[[^\[\]]*\]/
%ignore /[\s\u200b\ufeff]+/
"""
_HINTS = {
    r"r(?![a-z])": "a bare r rerolls repeatedly in Roll20 but once in Foundry; "
    "write ro to reroll once or rr to reroll repeatedly",
    r"d\s*[0-9]": "write + before more dice, or dl or dh to drop the lowest or highest",
    r"cf": "cf only colours a roll in Roll20; leave it out, or write df to take one off a count",
    r"x(?![a-z])": "write * to multiply or ! to explode",
    r"[<>=≤≥]": "to count the dice that meet a target, write cs before it, as in 5d10cs>=8",
}


def read(text: str, builder: type[Builder]) -> Expression:
    try:
        return cast(Part, _parser(builder).parse(text)).expression
    except UnexpectedCharacters as error:
        raise _unexpected(text, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            raise _unexpected(text, error.token.start_pos or 0) from None
        if decimal := re.search(r"[0-9]*\.[0-9]+\s*$", text):
            raise Fault(decimal.start(), DECIMALS) from None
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
    if re.match(r"[0-9]*\.[0-9]", rest) or re.search(r"\.[0-9]+\s*$", text[:index]):
        return Fault(index, DECIMALS)
    if re.search(r"(?i)d\s*[0-9%f{]", text[:index]):
        hints = (hint for pattern, hint in _HINTS.items() if re.match(pattern, rest, re.I))
        if hint := dice_maidens_option(rest) or next(hints, None):
            return Fault(index, hint)
    return Fault(
        index, f"{rest.split(' ')[0][:12]!r} does not belong here; a roll reads like 2d6 + 1 [fire]"
    )


@cache
def _parser(builder: type[Builder]) -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=builder())
