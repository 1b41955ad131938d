"""The store that a campaign is played in: its tables, watched for replacement and backed up."""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Self, cast

import orjson

from legendlog.events.backups import (
    Rotation,
    back_up,
    batches_after,
    folder_for,
    seeds_for,
    unused,
    users_folder,
)
from legendlog.events.chain import START, Head, Record
from legendlog.events.common import SessionClosed
from legendlog.events.database import Database
from legendlog.events.drafts import sweep
from legendlog.events.errors import BadInput, LegendlogError, Replaced
from legendlog.events.location import Location
from legendlog.events.replacement import gone_back, what_happened, what_is_kept
from legendlog.events.spare import Spare
from legendlog.events.tables import Tables

_RETRY_SECONDS = 600
_warn = logging.getLogger("legendlog").warning


def _closes_play(record: Record) -> bool:
    """An imported session has no seed to reveal."""
    return record.type == SessionClosed.wire and "seed" in orjson.loads(record.text)["data"]


class Store(Tables):
    """It writes only to a log that still holds all that it has seen there.

    What is written while the store is being created, such as a kept run, is not backed up.
    """

    def __init__(self, where: Database) -> None:
        super().__init__(where)
        self._rotation = Rotation(self)
        self._closed_a_session = False
        self._retry_at = 0.0
        self._first: str | None = None
        self._known = self._appended = self._opened_at = START
        self._spare: Spare | None = None
        self._playing = False
        self._rescued: tuple[Path, Head] | None = None

    @classmethod
    def open(cls, location: Location) -> Self:
        store = super().open(location)
        # A damaged file still opens, so that what is left of it can be read.
        with suppress(BadInput):
            store._first, store._opened_at = store.hash_at(1), store.head()
        return store

    def seen(self, head: Head) -> None:
        """Note how far the log has been read. From now on, it must hold that much."""
        if self.in_transaction or head.seq <= self._known.seq:
            return
        self._known = head
        # If the file has changed since, it is for `confirm` to say so.
        with self._sparing() as spare, suppress(LegendlogError):
            if spare and self.holds(head):
                try:
                    self._fill(spare)
                    spare.commit()
                finally:
                    spare.rollback()
                self._known = max(head, spare.head())

    def confirm(self) -> None:
        """Raise `Replaced` if the file is gone, or lacks something that was seen or written."""
        if not self.in_transaction:
            self._refuse_unless_there()
            self._refuse_unless_held()

    def _refuse_unless_there(self) -> None:
        if self.path and not self.path.exists():
            raise self._replaced(
                f"{self.name} was moved or removed, so nothing more is logged. Move it back, or "
                "leave and open it where it is now."
            )
        try:
            self._follow()
        except BadInput as error:
            raise self._replaced(f"{self.name} was changed from outside. {error}") from error

    def _refuse_unless_held(self) -> None:
        if not self.holds(self._known):
            raise self._replaced(what_happened(self, self._first, self._known))

    def _replaced(self, what: str) -> Replaced:
        """The error to raise, once all that was played has been saved from the spare."""
        if self._spare and not (self._rescued and self._rescued[1] == self._spare.head()):
            try:
                folder = folder_for(self)
                if not folder.parent.is_dir():
                    folder = users_folder() / folder.name
                path = unused(folder, "rescued")
                self._rescued = path, back_up(self._spare, path)
            except (LegendlogError, OSError, sqlite3.Error) as error:
                return Replaced(f"{what} What was played could not be saved yet: {error}")
        if self._rescued:
            what += f"\n{what_is_kept(self, self._rescued[0], self._rescued[1].seq)}"
        return Replaced(what)

    @contextmanager
    def _sparing(self) -> Iterator[Spare | None]:
        """Play goes on without a spare if there is no room for one."""
        try:
            yield self._spare
        except sqlite3.Error as error:
            self._spare = None
            _warn("No spare copy of %s can be kept while it is open: %s.", self.name, error)

    def _start_playing(self) -> None:
        """Before the first write, tidy up, make the spare, and warn if the log has gone back."""
        if self._playing:
            return
        self._refuse_unless_held()
        self._playing = True
        if self.path:
            sweep(self.path.parent)
            with self._sparing():
                original = cast(sqlite3.Connection, self._connection.connection.driver_connection)
                self._spare = Spare(self.name, original)
        with suppress(OSError):
            if warning := gone_back(self):
                _warn("%s", warning)

    def _fill(self, spare: Spare) -> None:
        """Add what other programs have written."""
        for batch, seeds in batches_after(spare.head(), self):
            spare.add(batch, seeds)

    def append(self, records: Sequence[Record]) -> None:
        if not records:
            return
        with self.writing():
            super().append(records)
            self._closed_a_session |= any(map(_closes_play, records))
            if records[0].seq == 1:
                self._first = records[0].hash
            self._appended = Head(records[-1].seq, records[-1].hash)
            with self._sparing() as spare:
                if spare and spare.head().seq == records[0].seq - 1:
                    spare.add(records, seeds_for(records, self))
                elif spare:
                    self._fill(spare)

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self.in_transaction:
            yield
            return
        self._closed_a_session, self._appended = False, self._known
        self._refuse_unless_there()
        self._start_playing()
        try:
            with super().writing():
                self._refuse_unless_held()
                yield
        except BaseException:
            with self._sparing() as spare:
                if spare:
                    spare.rollback()
            raise
        self._known = self._appended
        with self._sparing() as spare:
            if spare:
                spare.commit()
        if self._closed_a_session and monotonic() >= self._retry_at:
            self._back_up("The session")

    def _back_up(self, what: str) -> None:
        try:
            self._rotation.turn()
        except Exception as error:  # Play is committed, so nothing may make it seem to fail.
            self._retry_at = monotonic() + _RETRY_SECONDS
            _warn("%s is saved, but no backup was made. %s", what, error)

    def attend(self, head: Head) -> None:
        """`confirm`, for a prompt or a live table that has read up to `head` and may yet write."""
        self.seen(head)
        self.confirm()
        self._start_playing()

    def leave(self) -> None:
        """Back up what is new, as a prompt or a live table ends. Trouble is only a warning."""
        try:
            self.confirm()
            if self.head() != self._opened_at or folder_for(self).is_dir():
                self._back_up("Play")
        except (LegendlogError, OSError) as error:
            _warn("%s", error)

    def close(self) -> None:
        """Play is saved from the spare even if the file was replaced after the last write."""
        if self._spare:
            try:
                if self._version_now() and not self._rescued:
                    self.confirm()
            except (LegendlogError, OSError) as error:
                _warn("%s", error)
            self._spare.close()
            self._spare = None
        super().close()
