"""Text to a tree, loading the grammar only when an expression is first read."""

from functools import lru_cache

from legendlog.engine.expressions.limits import MAX_LENGTH
from legendlog.engine.expressions.tree import Expression
from legendlog.events.errors import Refused


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read an expression that is sure to roll, or raise `Refused`."""
    from legendlog.engine.expressions.grammar import Fault, read

    if not text.strip():
        raise Refused("The dice expression is empty; try 2d6 + 1.")
    _check_length(text)
    try:
        expression = read(text)
    except Fault as fault:
        shown = text if len(text) <= 60 else f"{text[:57]}..."
        raise Refused(f"Cannot roll {shown!r}, {fault}.") from None
    _check_length(str(expression))
    return expression


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refused(
            f"The dice expression runs past column {MAX_LENGTH:,} when written in full, "
            "which is the limit."
        )
