"""Turns of phrase that every game's telling shares."""

from collections.abc import Iterable
from typing import SupportsFloat


def count(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: `1 die`, `2 dice`. The plural adds an s unless it is given."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a list in a sentence: `Ash, Bryn and Corvin`."""
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def added(amounts: Iterable[tuple[int, str]]) -> str:
    """Modifiers as they follow a die: ` + 3 trauma - 1 rope`."""
    return "".join(f" {'-' if n < 0 else '+'} {abs(n)} {source}".rstrip() for n, source in amounts)


def sentence(text: str) -> str:
    """Text with a full stop, unless the user's own words already end it."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def percent(chance: SupportsFloat) -> str:
    """To a whole percent, but never 0% or 100% for what is only nearly so."""
    share = 100 * float(chance)
    if 0 < share < 1 or 99 < share < 100:
        return "less than 1%" if share < 1 else "better than 99%"
    return f"{share:.0f}%"
