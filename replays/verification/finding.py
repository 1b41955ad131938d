"""What one of the checks found."""

from typing import Literal

from attrs import frozen

from legendlog.events.errors import Damaged

_MOST_LISTED = 12


@frozen
class Finding:
    """The result of one of the three checks. If it failed, `first_bad` is the event at fault."""

    status: Literal["passed", "partly checked", "unchecked", "failed"]
    checked: int
    """How many events, dice or commands were checked and found right."""
    first_bad: int | None = None
    problem: str | None = None
    unchecked: tuple[str, ...] = ()
    """What could not be checked, and why."""


def finding(checked: int, damage: Damaged | None, unchecked: tuple[str, ...] = ()) -> Finding:
    if damage:
        return Finding("failed", checked, damage.seq, damage.problem, unchecked)
    if unchecked:
        return Finding("partly checked" if checked else "unchecked", checked, unchecked=unchecked)
    return Finding("passed", checked)


def some(seqs: list[int]) -> str:
    more = f" and {len(seqs) - _MOST_LISTED:,} more" if len(seqs) > _MOST_LISTED else ""
    return ", ".join(f"#{seq}" for seq in seqs[:_MOST_LISTED]) + more
