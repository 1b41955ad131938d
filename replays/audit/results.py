"""What an audit holds."""

from fractions import Fraction
from typing import Literal

from attrs import frozen

from legendlog.events.common import (
    DiceSource,
)
from legendlog.projections.sheet import Sheet
from legendlog.projections.timeline import Beat

Assurance = Literal["stirred", "foreseeable", "unchecked"]


@frozen
class AuditedDie:
    """One die of an audited roll, and whether it is the one that the seed gives."""

    seq: int
    sides: int
    face: int
    value: int
    """What the die counts for. It differs from `face` only on a die with custom faces."""
    kept: bool
    source: DiceSource
    recomputed: int | None
    """The face that the session's seed gives, or None if the reader does not have that seed."""
    verified: bool


@frozen
class Chance:
    outcome: str
    chance: Fraction


@frozen
class Modifier:
    amount: int
    source: str


@frozen
class AuditedRoll:
    """One roll, with its dice, the rule that judged it, and the odds that it had."""

    seq: int
    """The roll's number, which is that of the line after its dice."""
    who: str | None
    purpose: str
    dice: tuple[AuditedDie, ...]
    modifiers: tuple[Modifier, ...]
    rule: str
    working: tuple[str, ...]
    outcome: str
    odds: tuple[Chance, ...]
    """The odds before the roll. If `luck` is true, they go from the worst outcome to the best."""
    luck: bool
    provenance: tuple[str, ...]
    """Where the dice came from, and whether that was checked."""
    retracted: int | None
    """The event that undid or amended the roll, if one did."""
    assurance: Assurance
    summary: str
    """These two are as in `Audit`, but for this roll alone."""


@frozen
class Audit:
    """What `audit` returns: all that is known of one command's rolls.

    If a roll waits on someone's choice, as an attack does on a reaction, the audit covers all the
    commands of that exchange. `first` and `last` are the numbers of its events.
    """

    first: int
    last: int
    lines: tuple[str, ...]
    beats: tuple[Beat, ...]
    rolls: tuple[AuditedRoll, ...]
    sheets: tuple[Sheet, ...]
    """The sheets of those involved, as they were just before."""
    remarks: tuple[str, ...]
    problems: tuple[str, ...]
    """What is wrong, with a sentence for each check that failed."""
    assurance: Assurance
    """`stirred` if a stir stands directly before dice that were recomputed, `foreseeable` for
    other recomputed dice, and otherwise `unchecked`."""
    summary: str
    """In plain words: was the number changed, could anyone have known it, was it a second try?"""
