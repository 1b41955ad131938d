"""What the two Foundry systems write between brackets."""

import re
from typing import Literal, NamedTuple

from legendlog.games.mist.terms import BOXES

_BRACKETS = re.compile(r"\[\[([^\[\]]*)\]\]|\[((?:[^\[\]]|\[[^\[\]]*\])*)\]")
_CODE = re.compile(r"/(\w+)\s+")
_PARTS = re.compile(r"(.*?)(?:([-:]) ?([0-9]{0,9}))?(!?)")
_WORDS = "b", "l", "m", "ma", "mg", "mo"
"""mist-engine's codes for bold text, a limit and Might."""
_STATUS = "s", "sn", "sp", "sg", "sr", "so", "n"
_WEAKNESS = "w", "wo"


class Bracket(NamedTuple):
    kind: Literal["tag", "weakness", "status", "limit", "words"]
    """Words are all that cannot be given as it stands, such as a status without a tier."""
    name: str
    tier: int = 0
    single_use: bool = False

    def __str__(self) -> str:
        sign = " " if self.kind == "limit" else "-"
        return f"{self.name}{sign}{self.tier}" if self.tier else self.name


def _read(found: re.Match[str]) -> Bracket:
    text = re.sub(r"[\[\]]", "", found[1] or found[2] or "").strip()
    code = ""
    if coded := _CODE.match(text):
        code, text = coded[1].lower(), text[coded.end() :]
    parts = _PARTS.fullmatch(text)
    if found[1] or code in _WORDS or not parts:
        return Bracket("words", text)
    name, sign, number = parts[1].strip(" -"), parts[2], int(parts[3] or 0)
    if sign == "-" and number and name:
        return Bracket("status", name, min(BOXES, number))
    if sign == ":" and name:
        return Bracket("limit", name, min(BOXES, number))
    if sign or code in _STATUS or not name:
        return Bracket("words", f"{name} {number or ''}".strip())
    if code in _WEAKNESS or text.startswith("-"):
        return Bracket("weakness", name)
    return Bracket("tag", name, single_use=bool(parts[4]))


def from_litmv2(text: str) -> str:
    """litmv2's text in the brackets that are read here: `{tag}` is a tag, and `[-name]` a limit."""
    text = re.sub(r"\{([^{}\[\]]+)\}", r"[\1]", text)
    return re.sub(r"\[-([^\[\]]+?)(?:[-:]([0-9]*))?\]", r"[\1:\2]", text)


def brackets(text: str) -> list[Bracket]:
    return [each for each in map(_read, _BRACKETS.finditer(text)) if each.name]


def as_words(text: str) -> str:
    return _BRACKETS.sub(lambda found: str(_read(found)), text)


def as_consequence(text: str) -> str:
    """With brackets only around what it can deal."""

    def written(found: re.Match[str]) -> str:
        return str(each) if (each := _read(found)).kind in ("words", "limit") else f"[{each}]"

    return _BRACKETS.sub(written, text)
