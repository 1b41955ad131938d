"""Text to a tree, loading the grammar only when an expression is first read."""

from functools import lru_cache

from legendlog.engine.expressions.habits import narrowed, refuse_signed_die, spelt_out
from legendlog.engine.expressions.limits import MAX_LENGTH
from legendlog.engine.expressions.tree import Expression
from legendlog.events.errors import Refused


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read an expression as a log holds it. It is sure to roll, or this raises `Refused`."""
    return _read(text, strict=False)


def read_strict(text: str) -> Expression:
    """Read an expression that a person typed, refusing what other tools would read otherwise."""
    check_length(text)
    refuse_signed_die(narrowed(text))
    return _read(spelt_out(text), strict=True)


def _read(text: str, strict: bool) -> Expression:
    from legendlog.engine.expressions.building import Builder, Fault
    from legendlog.engine.expressions.grammar import read
    from legendlog.engine.expressions.strict import StrictBuilder

    if not text.strip():
        raise Refused("The dice expression is empty; try 2d6 + 1.")
    check_length(text)
    try:
        expression = read(text, StrictBuilder if strict else Builder)
    except Fault as fault:
        shown = text if len(text) <= 60 else f"{text[:57]}..."
        raise Refused(f"Cannot roll {shown!r}, {fault}.") from None
    check_length(str(expression))
    return expression


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refused(
            f"The dice expression runs past column {MAX_LENGTH:,} when written in full, "
            "which is the limit."
        )
