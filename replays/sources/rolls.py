"""What reading a source gives: its rolls, and an account of everything else in it."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Literal, NamedTuple, Protocol

from attrs import frozen

from legendlog.projections.wording import count, listed

Kind = Literal["foundry-nedb", "foundry-leveldb", "roll20-archive", "roll20-paste", "table", "list"]

UNKNOWN_SIZE = 0
"""Stands for the size of an unrecorded die that could have been any."""

KIND_NAMES: dict[Kind, str] = {
    "foundry-nedb": "a Foundry chat database (to v10)",
    "foundry-leveldb": "a Foundry chat database (v11 or later)",
    "roll20-archive": "a Roll20 chat archive",
    "roll20-paste": "pasted Roll20 chat",
    "table": "a table of rolls",
    "list": "a list of throws",
}


class Die(NamedTuple):
    """Fate dice and coins give the face's position, from 1, as a d3 and a d2."""

    sides: int
    face: int
    kept: bool = True


class Roll(NamedTuple):
    key: str
    """Unique in the source, and the same in another copy of it."""
    speaker: str | None
    time: datetime | None
    """In UTC. A time that was written without a zone is taken as UTC."""
    clock: str | None
    """A table's time without a date, such as a position in a video."""
    session: int
    """From 1. A gap in time starts the next, or a new `label` does."""
    label: str | None
    """A table's own name for the session or episode."""
    secret: bool
    formula: str
    total: str
    """As written, since it may be a fraction. Empty if the source has none."""
    dice: tuple[Die, ...]
    unrecorded: tuple[int, ...]
    """The size of each die that was thrown, but whose face the source does not give."""
    by_hand: tuple[int, ...] = ()
    """Positions of the dice that were thrown by hand and typed into a virtual tabletop."""


@frozen
class Skipped:
    reason: str
    count: int
    first: str
    """Where the first one is, such as "line 12"."""


@frozen
class Summary:
    kind: Kind
    rolls: int
    """Those with at least one face on record."""
    dice: int
    hidden: int
    """How many of the dice were whispered or blind."""
    unrecorded: int
    """Dice without a face. They are not among `dice`."""
    skipped: tuple[Skipped, ...]
    left_out: tuple[str, ...] = ()
    """The parts of the file that were not read for rolls, such as a table's other columns."""

    @property
    def transcribed(self) -> bool:
        """Whether someone wrote these rolls down, rather than a virtual tabletop logging them."""
        return self.kind in ("table", "list")

    def __str__(self) -> str:
        rolls, dice = count(self.rolls, "roll"), count(self.dice, "die", "dice")
        return f"Read {rolls} with {dice} from {KIND_NAMES[self.kind]}."

    def sentences(self) -> list[str]:
        return [str(self), *self.omissions()]

    def omissions(self) -> list[str]:
        return [
            *(f"Skipped {s.reason}: {s.count:,} (first at {s.first})." for s in self.skipped),
            *([f"Left out: {listed(self.left_out)}."] if self.left_out else []),
        ]


class Rolls(Protocol):
    """Rolls in time order. They wait in a temporary file, and can be gone through again."""

    def __iter__(self) -> Iterator[Roll]: ...

    def __len__(self) -> int: ...

    def seen(self, known: Iterable[str]) -> list[bool]:
        """Flag each roll that the keys of an earlier import tell of."""


@frozen
class ImportedRolls:
    rolls: Rolls
    summary: Summary
