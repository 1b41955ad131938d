"""What one cell of a table, or one word of a list, says."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from legendlog.replays.sources.entries import whole

YES = frozenset({"yes", "y", "true", "t", "1", "x", "✓", "✔", "ja", "oui", "si", "sí", "wahr"})
NO = frozenset({"no", "n", "false", "f", "0", "nein", "non", "falsch"})
BLANK = frozenset(
    {"", "null", "none", "nan", "na", "n/a", "#n/a", "n.a.", "unknown", "?", "-", "--", "–", "—"}
)
NUMBER = re.compile(r"(?:nat(?:ural)? ?)?([-+]?\d{1,9}(?:[.,]0+)?|\d(?:[.,]\d{1,15})?e\+?0?\d)")
DICE = re.compile(r"(\d{0,4}) ?[dw] ?(\d{1,9}|%)(.*)")


class Dice(NamedTuple):
    number: int
    sides: int
    more: str
    """Whatever follows, such as "+5"."""


@lru_cache(maxsize=4096)
def tidy(cell: str) -> str:
    plain = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("\u200b", "")
    return " ".join(plain.casefold().strip(" \t\n\ufeff'\"“”‘’").split())


@lru_cache(maxsize=4096)
def number(cell: str) -> int | None:
    found = NUMBER.fullmatch(tidy(cell))
    return whole(float(found[1].replace(",", "."))) if found else None


def numbers(cell: str) -> list[int] | None:
    """One face, or several such as "3, 5" or "[3 5]"."""
    if (one := number(cell)) is not None:
        return [one]
    words = re.findall(r"[^\s,;+|\[\]()]+", cell)
    found = [face for word in words if (face := number(word)) is not None]
    return found if found and len(found) == len(words) else None


@lru_cache(maxsize=4096)
def dice(cell: str) -> Dice | None:
    """Dice written as d20, 2d6 or 1d20+5."""
    found = DICE.fullmatch(tidy(cell))
    if found is None:
        return None
    return Dice(int(found[1] or 1), 100 if found[2] == "%" else int(found[2]), found[3].strip())
