"""A roll as people type it: `6x 4d6kh3`, `d20 + strength adv vs 15 to climb`."""

import re
import unicodedata
from collections.abc import Mapping

from attrs import evolve, frozen

from legendlog.engine.expressions.habits import dice_maidens_option, narrowed
from legendlog.engine.expressions.limits import MAX_DICE, MAX_TIMES, expected_dice
from legendlog.engine.expressions.parsing import check_length, read_strict
from legendlog.engine.expressions.tree import (
    Dice,
    Expression,
    Labelled,
    Negated,
    Operation,
    Select,
    dice_terms,
)
from legendlog.events.errors import Refused

_SIGN = r"[-+*/×÷−–—‐‑]"
_LETTER = r"[^\W\d_]"
_ASIDE = r"""\[[^\[\]]*\]|\([^()]*\)|"[^"]*"|[“„«][^“”»]*[“”»]"""
_EDGE_WORD = r"(?:with\s+|at\s+)?(?:adv|dis|disadv|(?:dis)?advantage)"
_ARTICLE = r"a\s+(?=[0-9]*d[0-9%])"

_START = re.compile(
    rf"{_ARTICLE}|[-+−–—‐‑(\s\u200b\ufeff]*(\.?[0-9]|d\s?[0-9%{{]|df\b|df[0-9kdc!r]"
    rf"|{_EDGE_WORD}\s*($|[-+−0-9]|d[0-9]|vs\b))",
    re.I,
)
_TIMES = re.compile(r"([0-9]+)(\s*)x(?!" + _LETTER + r"{2})\s*", re.I)
_TOKEN = re.compile(rf"\[[^\[\]]*\]|{_LETTER}+|\S")
_NOTATION = re.compile(r"(?:df|[kd][hl]|r[or]|c[sf]|[dkrx])+|[cfhlos]", re.I)
_EDGE = re.compile(
    rf"\(\s*(?P<bracketed>{_EDGE_WORD})\s*\)|{_ASIDE}|\b(?:no|without)\s+{_EDGE_WORD}\b"
    rf"|(?<!{_LETTER})(?P<bare>{_EDGE_WORD})\b(?!-{_LETTER})\.?",
    re.I,
)
_VERSUS = re.compile(
    rf"{_ASIDE}|(?<!{_LETTER})(?:vs\.?|versus|against(?=\s+[ad]c)"
    r"|against(?=\s+[0-9]+(?:$|\s+(?:to|for|with|adv|dis)\b))|(?P<dc>(?=dc)))\s*(?:[ad]c\s*)?"
    r"(?P<number>[-−]?[0-9]{1,15})(?!\w|[.,][0-9])",
    re.I,
)
_ARITHMETIC = re.compile(
    rf"(?<!{_LETTER})(?:[0-9]*d[0-9%]+|[0-9]+df\b|x\s*[0-9]+|(?:vs\.?|versus)\s*[0-9]\S*)"
    rf"|(?:[+*×÷<>=≤≥]|(?<!\w){_SIGN})\s*[0-9]+"
    r"|^(?:plus|minus|times|over|divided by|and|add|min|max|[kd][hl]|k|r[or]?|cs)\s*[0-9]+"
    r"|^(?:keep|drop|take|reroll)(?:ing)?\s+(?:the\s+)?(?:[0-9]|high|low|best|worst|ones)\w*"
    r"|^(?:halved|doubled|twice|exploding)$",
    re.I,
)
_ONE_D20 = re.compile(r"(?i)(?<![0-9])1?d ?20(?![0-9]| ?k[hl0-9])")
_D20 = Dice(1, 20)


@frozen
class TypedRoll:
    expression: str
    """In the spelling that is logged, for `parse`."""
    times: int = 1
    versus: int | None = None
    """The least total that succeeds."""
    purpose: str | None = None


def starts_with_dice(text: str) -> bool:
    return bool(_START.match(unicodedata.normalize("NFKC", text[:100])))


def read_typed(text: str, names: Mapping[str, int | str] | None = None) -> TypedRoll:
    """Read a roll, in which `names` may stand for numbers or dice, or raise `Refused`."""
    check_length(text)
    text = " ".join(re.sub("[\u200b\ufeff]", " ", text).split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise Refused("A roll cannot hold control characters.")
    typed = text
    text, remark = _without_remark(re.sub(f"(?i)^{_ARTICLE}", "", narrowed(text)))
    has_comment = _has_comment(text)
    times, text = _times(text)
    versus, text = _versus(text)
    edge, text = _edge(text)
    written, words = _split(text, names or {})
    if has_comment and " !" in re.sub(_ASIDE, "", written):
        raise Refused(
            "A ! after a space starts a comment in Dice Maiden, but here it explodes the dice. "
            "Leave it out, as in 2d6 sword damage, or to explode write 2d6! sword damage."
        )
    expression = read_strict(written)
    _check_words(words, expression, names or {})
    if edge:
        expression = _with_edge(expression, edge)
    if times * sum(map(expected_dice, dice_terms(expression))) > MAX_DICE:
        raise Refused(f"A roll can take at most {MAX_DICE:,} dice, counting every repeat.")
    purpose = f"{_as_in(typed, words)} {_as_in(typed, remark)}".strip()
    return TypedRoll(str(expression), times, versus, purpose or None)


def _as_in(typed: str, words: str) -> str:
    """Narrowed words with the full-width letters that they were typed in."""
    start = narrowed(typed).rfind(words)
    return words if start < 0 else typed[start : start + len(words)]


def _has_comment(text: str) -> bool:
    """Whether words follow a `!` that stands apart from the dice."""
    after = re.sub(r"\[[^\[\]]*\]", "", text).partition(" !")[2]
    return any(map(_is_word, _TOKEN.findall(after)))


def _without_remark(text: str) -> tuple[str, str]:
    """What follows a `#` is only words, as in Foundry."""
    for found in re.finditer(rf"{_ASIDE}|#(?![0-9])", text):
        if found[0] == "#":
            return text[: found.start()], text[found.end() :].strip()
    return text, ""


def _times(text: str) -> tuple[int, str]:
    if not (found := _TIMES.match(text)):
        return 1, text
    times = int(found[1])
    if not 1 <= times <= MAX_TIMES:
        raise Refused(f"A roll can be repeated from 1 to {MAX_TIMES} times.")
    if found[2]:
        raise Refused(f"Write {times}x to roll {times} times, or {times} * to multiply.")
    return times, text[found.end() :]


def _cut(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()].rstrip(' ,')} {text[found.end() :].lstrip()}".strip()


def _versus(text: str) -> tuple[int | None, str]:
    """A bare `DC 15` is a target for a d20. After other dice, it is that of a save against them."""
    has_d20 = _ONE_D20.search(text)
    targets = [t for t in _VERSUS.finditer(text) if t["number"] and (has_d20 or t["dc"] is None)]
    if not targets:
        return None, text
    found = targets[0]
    if len(targets) > 1 or re.match(rf"\s*({_SIGN}|[0-9]|d[0-9]|or\b)", text[found.end() :]):
        raise Refused("After vs comes one whole number, the least that succeeds: d20 + 5 vs 15.")
    return int(found["number"].replace("−", "-")), _cut(text, found)


def _edge(text: str) -> tuple[Select | None, str]:
    """Advantage or disadvantage. Written in full, they are only words unless there is a d20."""
    has_d20 = _ONE_D20.search(text)
    edges = [
        found
        for found in _EDGE.finditer(text)
        if (word := found["bare"] or found["bracketed"])
        and (has_d20 or not found.start() or not word.lower().endswith("advantage"))
    ]
    if not edges:
        return None, text
    if len(edges) > 1:
        raise Refused("Give adv or dis once. If they cancel out, leave both out.")
    rest = _cut(text, edges[0])
    if not edges[0].start() and not re.search(r"(?i)d\s?[0-9%{]|[0-9]df", rest):
        rest = f"d20 {rest}"
    return Select("kl" if "dis" in edges[0][0].lower() else "kh", 1), rest


def _with_edge(expression: Expression, keep: Select) -> Expression:
    def changed(part: Expression) -> Expression:
        match part:
            case Dice(count=1, sides=20, values=None):
                return evolve(part, count=2, suffixes=(*part.suffixes, keep))
            case Negated(inner) | Labelled(inner):
                return evolve(part, inner=changed(inner))
            case Operation(sign, left, right):
                return Operation(sign, changed(left), changed(right))
        return part

    d20s = [dice for dice in dice_terms(expression) if dice.sides == 20]
    if [evolve(dice, suffixes=()) for dice in d20s] != [_D20] or "!" in str(d20s[0]):
        raise Refused(
            "adv and dis need a roll with one d20. For other dice, keep the highest or lowest: "
            "2d6kh1 or 2d6kl1."
        )
    return read_strict(str(changed(expression)))


def _split(text: str, names: Mapping[str, int | str]) -> tuple[str, str]:
    """The sum, with a number in place of each name, and the words that follow it."""
    written, at = "", 0
    while token := _TOKEN.search(text, at):
        before, rest = written + text[at : token.start()], text[token.start() :]
        operand = not before.strip() or re.search(rf"({_SIGN}|\()\s*$", before)
        if operand and (named := _named(rest, names) or _shortened(token[0], names)):
            name, length = named
            label = re.sub(r"[\[\]]", "", name)
            written, at = f"{before}{names[name]} [{label}] ", token.start() + length
            continue
        if operand and _is_word(token[0]):
            known = f" These have a number: {', '.join(names)}." if names else ""
            raise Refused(
                f"“{token[0]:.30}” is neither dice nor a number; a roll reads like 2d6 + 1.{known}"
            )
        if not operand and _starts_words(before, rest, token[0]):
            return before.strip(), rest.lstrip(",:; ")
        written, at = before + token[0], token.end()
    return written.strip(), ""


def _named(text: str, names: Mapping[str, int | str]) -> tuple[str, int] | None:
    """The longest name that starts the text, and its length there."""
    for name in sorted(names, key=len, reverse=True):
        pattern = r"\s+".join(map(re.escape, narrowed(name).split()))
        if pattern and (found := re.match(rf"{pattern}(?!\w)", text, re.I)):
            return name, found.end()
    return None


def _shortened(word: str, names: Mapping[str, int | str]) -> tuple[str, int] | None:
    """The one name that a word begins, as `str` does strength."""
    found = [name for name in names if name.casefold().startswith(word.casefold())]
    return (found[0], len(word)) if len(found) == 1 and len(word) > 2 and _is_word(word) else None


def _is_word(token: str) -> bool:
    return token.isalpha() and not _NOTATION.fullmatch(token)


def _starts_words(before: str, rest: str, token: str) -> bool:
    if token in ",:;":
        return bool(re.match(rf".\s*{_LETTER}", rest))
    if token in '("“„«':
        aside = re.match(_ASIDE, rest)
        return bool(aside) and any(map(_is_word, _TOKEN.findall(aside[0] if aside else "")))
    return _is_word(token) and before.endswith((" ", "]", ")"))


def _check_words(words: str, expression: Expression, names: Mapping[str, int | str]) -> None:
    if option := dice_maidens_option(words):
        raise Refused(f"{option}. If it is only a remark, put it in round brackets.")
    named = _named(words, names)
    if named and named[1] == len(words) and isinstance(expression, Dice):
        raise Refused(f"Write {expression} + {words} to add it, or put it in brackets as a remark.")
    outside = re.sub(_ASIDE, "", words).strip()
    found = _ARITHMETIC.search(outside)
    for sign in re.finditer(rf"{_SIGN}\s*", outside):
        if not found and sign[0].strip() != "-" and _named(outside[sign.end() :], names):
            found = re.match(".*", outside[sign.start() :])
    if found:
        raise Refused(
            f"“{found[0]:.30}” could be part of the sum. Write the whole sum first, with any "
            "labels in square brackets: 2d6 [fire] + 1. Words in round brackets are only a remark."
        )
