"""Comparing a sheet with its earlier self, for what a player would want to be told."""

from collections.abc import Container, Iterator

from legendlog.projections.sheet import Row, Section, Sheet
from legendlog.replays.recap.record import Outcome


def _told(sheet: Sheet) -> list[Section]:
    return [part for part in sheet.sections if part.style != "history" and not part.bookkeeping]


def _rows(sheet: Sheet) -> dict[tuple[str, str], Row]:
    return {(section.title, row.label): row for section in _told(sheet) for row in section.rows}


def _named(row: Row) -> str:
    return f"{row.label} ({row.shown})" if row.shown else row.label


def gauges(sheet: Sheet) -> list[str]:
    bars = (row for section in _told(sheet) if section.style == "bars" for row in section.rows)
    return [f"{row.label} {row.shown}" for row in bars if row.most is not None]


def moved_gauges(before: Sheet, after: Sheet) -> list[str]:
    return [gauge for gauge in gauges(after) if gauge not in gauges(before)]


def history(sheet: Sheet | None) -> int:
    """How many rows a sheet's histories have."""
    return sum(len(s.rows) for s in sheet.sections if s.style == "history") if sheet else 0


def _figures(before: Sheet, after: Sheet) -> Iterator[str]:
    yield from moved_gauges(before, after)
    earlier = _rows(before)
    for key, row in _rows(after).items():
        old = earlier.get(key)
        if old and row.mark == "spent" != old.mark:
            yield f"{row.label} spent"
        elif old and row.most is None and type(row.value) is int and old.value != row.value:
            yield f"{row.label} {old.shown} → {row.shown}"


def outcome(before: Sheet, after: Sheet, said: Container[str], prized: Container[str]) -> Outcome:
    """Most rows that come and go are bookkeeping, and so is one that only moved on its sheet.

    A tag or an item is told if an event `said` it, a figure if it is `prized`, and a hurt always.
    """

    def matters(row: Row) -> bool:
        listed = said if row.value is None else prized
        return row.label in listed and row.label not in (before.status, after.status)

    old, new = ({row.label: row for row in _rows(sheet).values()} for sheet in (before, after))
    came = (row for label, row in new.items() if label not in old and row.most is None)
    back = f"no longer {before.status}" if before.ended and not after.ended else ""
    return Outcome(
        after.name,
        (after.status or back) if after.status != before.status else "",
        tuple(_named(row) for row in came if matters(row) or row.mark == "bad"),
        tuple(label for label, row in old.items() if label not in new and matters(row)),
        tuple(_figures(before, after)),
    )
