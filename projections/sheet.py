"""Sheets, in a form that the terminal, JSON and the pages all show without knowing the game."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from operator import is_
from typing import Literal

from attrs import evolve, field, frozen

from legendlog.events.base import Value

Mark = Literal["", "good", "bad", "spent"]
_STATUS = "", "status"


@frozen
class Row(Value):
    """One line of a sheet, such as a figure, an item or a tag."""

    label: str
    value: int | str | None = None
    most: int | None = None
    """The greatest value that it can have. A row that has one is drawn as a bar or as boxes."""
    note: str = ""
    mark: Mark = ""
    secret: bool = field(default=False, eq=False)
    """Whether the players cannot see this row. legendlog sets it, and a game never does."""

    @property
    def shown(self) -> str:
        value = "" if self.value is None else str(self.value)
        return value if self.most is None else f"{value}/{self.most}"


@frozen
class Section:
    """A titled group of rows on a sheet."""

    title: str
    rows: tuple[Row, ...]
    style: Literal["facts", "bars", "tags", "card", "history"] = "facts"
    """How the rows are drawn. A `history` is shown only on request, and never as a change."""
    note: str = ""
    bookkeeping: bool = False
    """Whether it only keeps count for the rules, as of what is due. A recap leaves it out."""


@frozen
class Sheet:
    """What is shown of one character, foe, place or scene, in the same form for every game."""

    name: str
    kind: str
    """What sort of thing it is, in the game's own word, such as "hero"."""
    status: str
    """Its condition, such as "dead", or nothing if it is as usual."""
    sections: tuple[Section, ...]
    seat: bool = False
    """Whether it is a player's character, who can have a seat at the live table."""
    ended: bool = False
    """Whether the character has left play for good, so that their seat has no moves."""
    secret: bool = field(default=False, eq=False)
    """Whether the players cannot see this sheet. legendlog sets it, and a game never does."""
    down: bool = field(default=False, eq=False)
    """Whether it is out of the fight for now. A priority does not choose such a foe."""
    ally: bool = field(default=False, eq=False)
    """Whether it is on the party's side, even if it has no seat."""


@frozen
class Change:
    """What one command did to one row of a sheet. `before` or `after` is None if it was absent."""

    who: str
    section: str
    label: str
    before: str | None
    after: str | None

    def __str__(self) -> str:
        if self.before is None:
            return f"+ {self.label} {self.after}".strip()
        if self.after is None:
            return f"- {self.label}"
        if (self.section, self.label) == _STATUS and not (self.before and self.after):
            return f"now {self.after}" if self.after else f"no longer {self.before}"
        return f"{self.label} {self.before or 'ready'} → {self.after or 'ready'}"


def rows(labels: Iterable[str], mark: Mark = "") -> tuple[Row, ...]:
    """A row with no value for each label, as for a list of tags."""
    return tuple(Row(label, mark=mark) for label in labels)


def sections(*candidates: Section) -> tuple[Section, ...]:
    """The given sections, without those that have neither rows nor a note."""
    return tuple(section for section in candidates if section.rows or section.note)


def with_secrets_marked(whole: Sheet, public: Sheet | None) -> Sheet:
    """The referee's sheet, with `secret` set on whatever the players' sheet lacks."""
    if public is None or public == whole:
        return evolve(whole, secret=public is None)
    seen = {(section.title, row) for section in public.sections for row in section.rows}
    parts = (
        evolve(s, rows=tuple(evolve(row, secret=(s.title, row) not in seen) for row in s.rows))
        for s in whole.sections
    )
    return evolve(whole, sections=tuple(parts))


def common_ends(before: Sequence[Row], after: Sequence[Row]) -> tuple[int, int]:
    """How many rows two lists share at their start, and how many more at their end."""
    head = sum(takewhile(bool, map(is_, before, after)))
    return head, sum(takewhile(bool, map(is_, reversed(before[head:]), reversed(after[head:]))))


def _cells(sheet: Sheet, other: Sheet) -> dict[tuple[str, str], str]:
    """The text of a sheet's rows by section and label, less those that `other` plainly shares."""
    cells, theirs = {_STATUS: sheet.status}, {s.title: s.rows for s in other.sections}
    for section in sheet.sections:
        if section.style != "history":
            head, tail = common_ends(theirs.get(section.title, ()), section.rows)
            for row in section.rows[head : len(section.rows) - tail]:
                spent = " spent" if row.mark == "spent" else ""
                cells[section.title, row.label] = f"{row.shown}{spent}".strip()
    return cells


def changes(before: Iterable[Sheet], after: Iterable[Sheet]) -> Iterator[Change]:
    """What differs on the sheets that are there both before and after."""
    earlier = {sheet.name: sheet for sheet in before}
    for sheet in after:
        if (old := earlier.get(sheet.name, sheet)) != sheet:
            was, now = _cells(old, sheet), _cells(sheet, old)
            for cell in now | was:
                if was.get(cell) != now.get(cell):
                    yield Change(sheet.name, *cell, was.get(cell), now.get(cell))
