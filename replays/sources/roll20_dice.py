"""Roll20's dice as it shows them: groups of bare numbers, whose size only the formula gives."""

import operator
import re
from collections.abc import Sequence
from functools import lru_cache

from legendlog.replays.sources.entries import Entry, whole
from legendlog.replays.sources.history import Die

TABLE = "rolls on Roll20 tables, which are not dice"
ALTERED = "penetrating or compounding dice whose faces cannot be told"
UNMATCHED = "rolls whose faces do not match their formula"
FATE = {"-": -1, "": 0, "+": 1}

LABEL = re.compile(r"(?<!t)\[[^\[\]]*\]")
TERM = re.compile(
    r"(?<![a-z\d])(\d{0,9})(?:t\[[^\[\]]*\]|d(\d{1,9}|f|%|\([^()]*\))([!<>=\da-z]*))",
)
KEEP = re.compile(r"(?<!s)([kd])([hl]?)(\d{1,9})")
REROLL = re.compile(r"r(o?)([<>=]?)(\d{0,9})")
COMPARISONS = {"<": operator.le, ">": operator.ge}

Shown = tuple[str, bool | None]
"""A face as text, and whether it was kept, if that is shown."""


def thrown(sides: int, shown: Sequence[tuple[int, bool]], suffix: str, entry: Entry) -> list[Die]:
    """The dice behind one term's numbers. A compounding die shows the sum of its throws."""
    if "!" not in suffix:
        return [Die(sides, value, kept) for value, kept in shown]
    if "!p" in suffix or re.search(r"!![<>=\d]", suffix):
        entry.skipped.append(ALTERED)
        return []
    dice = []
    for value, kept in shown:
        if "!!" in suffix and 1 < sides < value < 1_000 * sides:
            again, value = divmod(value, sides)
            dice += [Die(sides, sides, kept)] * again
        dice.append(Die(sides, value, kept))
    return dice


def add_shown(entry: Entry, formula: str, total: str, groups: Sequence[Sequence[Shown]]) -> None:
    """Record a roll, pairing its groups of faces with the dice of its formula, in order."""
    terms = _terms(formula)
    if len(groups) > len(terms):
        entry.skipped.append(UNMATCHED)
        return
    dice: list[Die] = []
    # Words after the formula may look like more dice, so there may be terms to spare.
    for (count, size, suffix), group in zip(terms, groups, strict=False):
        if not size:
            entry.skipped.append(TABLE)
            continue
        sides = {"f": 3, "%": 100}.get(size) or whole(size.strip("() "))
        numbers = [face_value(label, fate=size == "f") for label, _ in group]
        values = [value for value in numbers if value is not None]
        varies = not count or "!" in suffix or "r" in suffix
        if sides is None or len(values) < len(group) or not (varies or len(values) == int(count)):
            entry.skipped.append(UNMATCHED)
            continue
        marked = [kept for _, kept in group if kept is not None]
        kept = marked if any(not flag for flag in marked) else _kept(values, suffix)
        dice += thrown(sides, list(zip(values, kept, strict=True)), suffix, entry)
    entry.add(formula, total, dice)


@lru_cache(maxsize=1024)
def _terms(formula: str) -> list[tuple[str, str, str]]:
    """Each term's count, size and suffix. A table has no size, and no dice show no faces."""
    return [term for term in TERM.findall(LABEL.sub(" ", formula.lower())) if term[0] != "0"]


@lru_cache(maxsize=1024)
def face_value(label: str, fate: bool) -> int | None:
    value = FATE.get(label, whole(label)) if fate else whole(label)
    return value + 2 if fate and value is not None else value


def _kept(values: Sequence[int], suffix: str) -> list[bool]:
    """Which dice count, worked out from the suffix, for text that does not grey the others."""
    kept = [True] * len(values)
    if not suffix:
        return kept
    for once, sign, point in REROLL.findall(suffix):
        compare = COMPARISONS.get(sign, operator.eq)
        for index, value in enumerate(values[:-1]):
            if compare(value, int(point or 1)) and not (once and index and not kept[index - 1]):
                kept[index] = False
    for action, end, number in KEEP.findall(suffix):
        low = end == "l" or (action == "d" and not end)
        ranked = sorted(
            (index for index, flag in enumerate(kept) if flag),
            key=lambda index: values[index] if low else -values[index],
        )
        for index in ranked[int(number) :] if action == "k" else ranked[: int(number)]:
            kept[index] = False
    return kept
