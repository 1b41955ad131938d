"""A spare of an open campaign file, from which play is saved if the file is replaced."""

import sqlite3
from collections.abc import Collection, Iterator, Mapping, Sequence

from legendlog.events.chain import Head, Record
from legendlog.events.database import EVENTS, SEEDS


class Spare:
    """A nameless temporary database, which SQLite moves from memory to disk as it grows.

    It is added to at every command, so it bypasses SQLAlchemy and never waits for the disk.
    """

    def __init__(self, name: str, original: sqlite3.Connection) -> None:
        self.name = name
        self._copy = sqlite3.connect("", check_same_thread=False)
        original.backup(self._copy)

    def head(self) -> Head:
        query = f"SELECT seq, hash FROM {EVENTS.name} WHERE campaign = '' ORDER BY seq DESC LIMIT 1"
        return Head(*self._copy.execute(query).fetchone() or ())

    def add(self, records: Sequence[Record], seeds: Mapping[str, str]) -> None:
        rows = ((r.seq, r.type, r.text.decode(), r.secret, r.hash) for r in records)
        self._copy.executemany(f"INSERT INTO {EVENTS.name} VALUES ('', ?, ?, ?, ?, ?)", rows)
        self._copy.executemany(f"REPLACE INTO {SEEDS.name} VALUES ('', ?, ?)", seeds.items())

    def commit(self) -> None:
        self._copy.commit()

    def rollback(self) -> None:
        self._copy.rollback()

    def records(self, after: int = 0, types: Collection[str] = ()) -> Iterator[Record]:
        query = f"SELECT * FROM {EVENTS.name} WHERE campaign = '' AND seq > ? ORDER BY seq"
        for _, seq, wire, text, secret, digest in self._copy.execute(query, [after]):
            if wire in types or not types:
                yield Record(seq, wire, text.encode(), secret == 1, digest)

    def seeds(self) -> dict[str, str]:
        return dict(self._copy.execute(f"SELECT commitment, seed FROM {SEEDS.name}"))

    def close(self) -> None:
        self._copy.close()
