"""What reading a source gives: its rolls, the faces that it lacks, and an account of the rest."""

from collections.abc import Container, Iterator
from datetime import datetime
from typing import Literal, NamedTuple, Protocol

from attrs import frozen

Kind = Literal["foundry-nedb", "foundry-leveldb", "roll20-archive", "roll20-paste", "table", "list"]
Medium = Literal["physical", "virtual", "unknown"]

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


@frozen
class Roll:
    key: str
    """16 hex digits, unique in the source and the same in a later copy of it."""
    speaker: str | None
    time: datetime | None
    """In UTC. A time that was written without a zone is taken as UTC."""
    formula: str
    total: str
    """As written, since it may be a fraction. Empty if the source has none."""
    dice: tuple[Die, ...]
    secret: bool
    medium: Medium
    session: str | None
    """A table's own name for the session or episode."""
    clock: str | None
    """A table's time without a date, such as a position in a video."""


@frozen
class Missing:
    """Dice that were thrown, but whose faces the source does not give."""

    sides: int
    count: int
    speaker: str | None
    session: str | None
    secret: bool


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
    dice: int
    skipped: tuple[Skipped, ...]

    def sentences(self) -> list[str]:
        rolls = "1 roll" if self.rolls == 1 else f"{self.rolls:,} rolls"
        dice = "1 die" if self.dice == 1 else f"{self.dice:,} dice"
        return [
            f"Read {rolls} with {dice} from {KIND_NAMES[self.kind]}.",
            *(f"Skipped {s.reason}: {s.count:,} (first at {s.first})." for s in self.skipped),
        ]


class Rolls(Protocol):
    """Rolls in time order. They wait in a temporary file, and can be gone through again."""

    def __iter__(self) -> Iterator[Roll]: ...

    def __len__(self) -> int: ...

    def unseen(self, known: Container[str]) -> Iterator[Roll]:
        """The rolls that are new, given the keys of those that were imported before."""


@frozen
class History:
    rolls: Rolls
    missing: tuple[Missing, ...]
    summary: Summary
    """Everything, for the referee."""
    open_summary: Summary
    """The same without secret messages, for the players."""

    @property
    def kind(self) -> Kind:
        return self.summary.kind
