"""Turns of phrase that every game's telling shares."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def added(amounts: Iterable[tuple[int, str]]) -> str:
    """Modifiers as they follow a die: ` + 3 trauma - 1 rope`."""
    return "".join(f" {'-' if n < 0 else '+'} {abs(n)} {source}" for n, source in amounts)


def sentence(text: str) -> str:
    """Text with a full stop, unless the user's own words already end it."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
