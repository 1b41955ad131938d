"""Entries become a history: the last version of each, in time order, with little in memory.

The sorting is left to a private SQLite database, which spills to a temporary file without a name.
"""

import marshal
import sqlite3
import weakref
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from datetime import UTC, datetime, timedelta

from legendlog.replays.sources import keys
from legendlog.replays.sources.entries import TALK, Entry
from legendlog.replays.sources.history import (
    Die,
    History,
    Kind,
    Medium,
    Missing,
    Roll,
    Skipped,
    Summary,
)
from legendlog.replays.sources.source import MAX_ENTRIES, Unreadable

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
DAY = 86_400_000
MEDIA: dict[Kind, Medium] = {"table": "unknown", "list": "physical"}
WITHOUT_IDS: tuple[Kind, ...] = ("roll20-paste", "table", "list")

SCHEMA = """
    CREATE TABLE entries (id, version, moment, secret, dice, marks, rolls, excuses);
    CREATE UNIQUE INDEX ids ON entries (id) WHERE id IS NOT NULL;
"""
INSERT = """
    INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) WHERE id IS NOT NULL DO UPDATE
    SET (version, moment, secret, dice, marks, rolls, excuses) = (
        excluded.version, excluded.moment, excluded.secret, excluded.dice,
        excluded.marks, excluded.rolls, excluded.excuses
    ) WHERE excluded.version >= version
"""
IN_ORDER = "FROM entries WHERE dice > 0 ORDER BY moment, rowid"


class Spool:
    def __init__(self, kind: Kind, entries: Iterable[Entry]) -> None:
        self._kind = kind
        self._db = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._db.close)
        self._db.executescript(SCHEMA)
        with self._db:
            self._db.executemany(INSERT, _rows(entries))
            self._db.execute("CREATE INDEX moments ON entries (moment) WHERE dice > 0")
        marks = bytearray()
        for (some,) in self._db.execute(f"SELECT marks {IN_ORDER}"):
            marks += some
        self._opening = bytes(marks[: keys.WINDOW * keys.MARK])
        self._keys = (keys.by_run if kind in WITHOUT_IDS else keys.by_id)(bytes(marks))

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[Roll]:
        medium = MEDIA.get(self._kind, "virtual")
        names = map(keys.written, self._keys)
        for secret, rolls in self._db.execute(f"SELECT secret, rolls {IN_ORDER}"):
            moment, speaker, session, clock, throws = marshal.loads(rolls)
            time = None if moment is None else EPOCH + timedelta(milliseconds=moment)
            for formula, total, faces in throws:
                dice = tuple(map(Die._make, faces))
                key, hidden = next(names), bool(secret)
                yield Roll(key, speaker, time, formula, total, dice, hidden, medium, session, clock)

    def unseen(self, known: Container[str]) -> Iterator[Roll]:
        if self._kind not in WITHOUT_IDS:
            return (roll for roll in self if roll.key not in known)
        seen = keys.seen_in_runs(self._keys, self._opening, known)
        return (roll for roll, old in zip(self, seen, strict=True) if not old)

    def history(self) -> History:
        missing: Counter[tuple[int, str | None, str | None, bool]] = Counter()
        for secret, (_, _, sizes, speaker, session) in self._excuses(secrets=True):
            for sides in sizes:
                missing[sides, speaker, session, secret] += 1
        gaps = tuple(
            Missing(sides, count, speaker, session, secret)
            for (sides, speaker, session, secret), count in missing.items()
        )
        return History(self, gaps, self._summary(secrets=True), self._summary(secrets=False))

    def _excuses(
        self, secrets: bool
    ) -> Iterator[tuple[bool, tuple[str, list[str], list[int], str | None, str | None]]]:
        query = "SELECT secret, excuses FROM entries WHERE excuses NOT NULL AND secret <= ?"
        for secret, excuses in self._db.execute(query, (secrets,)):
            yield bool(secret), marshal.loads(excuses)

    def _summary(self, secrets: bool) -> Summary:
        counts: Counter[str] = Counter()
        first: dict[str, str] = {}
        for _, (place, reasons, *_) in self._excuses(secrets):
            for reason in reasons:
                counts[reason] += 1
                first.setdefault(reason, place)
        query = "SELECT total(length(marks)), total(dice) FROM entries WHERE secret <= ?"
        marks, dice = self._db.execute(query, (secrets,)).fetchone()
        skipped = tuple(Skipped(reason, n, first[reason]) for reason, n in counts.most_common())
        return Summary(self._kind, int(marks) // keys.MARK, int(dice), skipped)


def _rows(entries: Iterable[Entry]) -> Iterator[tuple[object, ...]]:
    moment = 0
    for count, entry in enumerate(entries):
        if count == MAX_ENTRIES:
            raise Unreadable(f"it has more than {MAX_ENTRIES:,} messages or rows; split it")
        # An entry without a time stays behind the one before it.
        moment = entry.time or moment
        # Only the day counts, since a spreadsheet drops the seconds when it saves.
        day = (entry.time or 0) // DAY
        context = entry.id or f"{entry.speaker}|{entry.session}|{day}".casefold()
        marks, dice, throws = b"", 0, []
        for formula, total, thrown in entry.throws:
            marks += keys.mark(context, thrown)
            dice += len(thrown)
            throws.append((formula, total, list(map(tuple, thrown))))
        rolls = excuses = None
        if throws:
            rolls = marshal.dumps((entry.time, entry.speaker, entry.session, entry.clock, throws))
        if entry.skipped or not throws:
            reasons = entry.skipped or [TALK]
            excuses = marshal.dumps(
                (entry.place, reasons, entry.missing, entry.speaker, entry.session)
            )
        yield entry.id, entry.version, moment, int(entry.secret), dice, marks, rolls, excuses
