"""Entries become a history: the last version of each, in time order, with little in memory.

The sorting is left to a private SQLite database, which spills to a temporary file without a name.
"""

import marshal
import sqlite3
import weakref
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import compress, islice, pairwise
from typing import NamedTuple

from legendlog.replays.sources import keys
from legendlog.replays.sources.entries import TALK, Entry, whole
from legendlog.replays.sources.history import Die, Kind, Roll, Skipped, Summary
from legendlog.replays.sources.source import MAX_ENTRIES, Unreadable

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
DAY = 86_400_000
SESSION_GAP = DAY // 4
WITHOUT_IDS: tuple[Kind, ...] = ("roll20-paste", "table", "list")

COLUMNS = "version, moment, part, label, secret, rolls, dice, lost, marks, throws, excuses"
SCHEMA = f"""
    CREATE TABLE entries (id, {COLUMNS});
    CREATE UNIQUE INDEX ids ON entries (id) WHERE id != '';
"""
INSERT = f"""
    INSERT INTO entries VALUES (?{", ?" * len(COLUMNS.split())})
    ON CONFLICT (id) WHERE id != '' DO UPDATE
    SET ({COLUMNS}) = (excluded.{COLUMNS.replace(" ", " excluded.")})
    WHERE excluded.version >= version
"""
IN_ORDER = "FROM entries WHERE dice + lost ORDER BY moment, part, rowid"
TOTALS = "SELECT total(rolls), total(dice), total(dice * secret), total(lost) FROM entries"


class _Session(NamedTuple):
    rolls: slice
    label: str | None
    digest: int | None


class Spool:
    def __init__(self, kind: Kind, entries: Iterable[Entry]) -> None:
        self._kind = kind
        self._db = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._db.close)
        self._db.executescript(SCHEMA)
        with self._db:
            self._db.executemany(INSERT, _rows(entries))
            self._db.execute("CREATE INDEX moments ON entries (moment, part) WHERE dice + lost")
        marks, self._sessions = self._divide()
        self._opening = marks[: keys.WINDOW * keys.MARK]
        self._keys = (keys.by_run if kind in WITHOUT_IDS else keys.by_id)(marks)

    def _divide(self) -> tuple[bytes, list[_Session]]:
        """The marks of all the rolls, and their sessions."""
        marks, before = bytearray(), 0
        starts: list[tuple[int, str | None, bool]] = []
        for moment, label, some in self._db.execute(f"SELECT moment, label, marks {IN_ORDER}"):
            if not starts or (label != starts[-1][1] if label else moment - before > SESSION_GAP):
                starts.append((len(marks), label or None, bool(label or moment)))
            marks += some
            before = moment
        sessions = [
            _Session(
                slice(start // keys.MARK, end // keys.MARK),
                label,
                keys.unordered(bytes(marks[start:end]), named) if self._kind == "table" else None,
            )
            for (start, label, named), (end, *_) in pairwise([*starts, (len(marks), None, False)])
        ]
        return bytes(marks), sessions

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[Roll]:
        throws = (
            (bool(secret), entry, throw)
            for secret, stored in self._db.execute(f"SELECT secret, throws {IN_ORDER}")
            for entry, some in [marshal.loads(stored)]
            for throw in some
        )
        for number, (rolls, label, digest) in enumerate(self._sessions, 1):
            suffix = "" if digest is None else f"-{digest:016x}"
            for key, (secret, entry, throw) in zip(self._keys[rolls], throws, strict=False):
                (moment, speaker, clock), (formula, total, dice, lost) = entry, throw
                time = EPOCH + timedelta(0, 0, 0, moment) if moment else None
                yield Roll(
                    *(f"{key:016x}{suffix}", speaker, time, clock, number, label, secret),
                    *(formula, total, _dice(dice), lost),
                )

    def unseen(self, known: Iterable[str]) -> Iterator[Roll]:
        old = keys.Known(known)
        if self._kind in WITHOUT_IDS:
            seen = old.in_runs(self._keys, self._opening)
        else:
            seen = old.among(self._keys)
        for session in self._sessions:
            if session.digest is not None and old.among([session.digest])[0]:
                seen[session.rolls] = True
        return iter(()) if seen.all() else compress(self, ~seen)

    def summary(self) -> Summary:
        counts: Counter[str] = Counter()
        first: dict[str, str] = {}
        for (excuses,) in self._db.execute("SELECT excuses FROM entries WHERE excuses != ''"):
            place, reasons = marshal.loads(excuses)
            for reason in reasons:
                counts[reason] += 1
                first.setdefault(reason, place)
        rolls, dice, hidden, lost = map(int, self._db.execute(TOTALS).fetchone())
        skipped = tuple(Skipped(reason, n, first[reason]) for reason, n in counts.most_common())
        return Summary(self._kind, rolls, dice, hidden, lost, skipped)


@lru_cache(maxsize=4096)
def _dice(faces: tuple[tuple[int, int, bool], ...]) -> tuple[Die, ...]:
    return tuple(map(Die._make, faces))


def _rows(entries: Iterable[Entry]) -> Iterator[tuple[object, ...]]:
    """Nothing here is None, which sqlite3 is several times slower to store than empty text."""
    entries, moment, part, last = iter(entries), 0, 0, 0
    parts: dict[str, int] = {}
    for entry in islice(entries, MAX_ENTRIES):
        # An entry without a time, or without a session, stays behind the one before it.
        moment, label = entry.time or moment, entry.session or ""
        if label:
            part = parts.get(label) or parts.setdefault(label, whole(label) or last + 1)
            last = max(last, part)
        # Only the day counts, since a spreadsheet drops the seconds when it saves.
        context = entry.id or f"{entry.speaker}|{label}|{(entry.time or 0) // DAY}".casefold()
        marks, rolls, dice, lost, throws = bytearray(), 0, 0, 0, []
        for formula, total, thrown, unrecorded in entry.throws:
            faces = tuple(map(tuple, thrown))
            marks += keys.mark(context, faces, unrecorded)
            rolls, dice, lost = rolls + bool(faces), dice + len(faces), lost + len(unrecorded)
            throws.append((formula, total, faces, unrecorded))
        reasons = entry.skipped or ([] if throws else [TALK])
        yield (
            *(entry.id or "", entry.version, moment, part, label, int(entry.secret)),
            *(rolls, dice, lost, marks),
            _stored(((entry.time, entry.speaker, entry.clock), throws)) if throws else "",
            _stored((entry.place, reasons)) if reasons else "",
        )
    if next(entries, None):
        raise Unreadable(f"it has more than {MAX_ENTRIES:,} messages or rows; split it")


def _stored(value: tuple[object, ...]) -> bytearray:
    return bytearray(marshal.dumps(value))  # type: ignore[arg-type]
