"""The append-only tables of one campaign, in a SQLite file or on a PostgreSQL server."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Self

import sqlalchemy as sa
from attrs import evolve
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from legendlog.events.chain import Head, Record
from legendlog.events.common import FORMAT
from legendlog.events.database import (
    CAMPAIGNS,
    EVENTS,
    SEEDS,
    UNSPILLED_BYTES,
    WAIT_SECONDS,
    Database,
    create_tables,
    database,
)
from legendlog.events.diagnostics import trace
from legendlog.events.drafts import Version, drafting, version_of
from legendlog.events.errors import BadInput, Damaged, Replaced
from legendlog.events.location import Location

# Reading a page at a time keeps memory flat, and never holds a lock that a writer waits for.
_FIRST_PAGE, _PAGE = 32, 2000
_BACKUP = int.from_bytes(b"LLbk")
_CUT = "the file is damaged or cut short"
_TRACES = "SELECT count(*) FROM sqlite_master WHERE name LIKE 'legendlog%'"
_HASH = sa.select(EVENTS.c.hash).filter_by(
    campaign=sa.bindparam("campaign"), seq=sa.bindparam("seq")
)
_TROUBLES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_IOERR": "the disk refused the write, and may be full",
    "SQLITE_READONLY": "the file or its folder is read-only",
    "SQLITE_CANTOPEN": "the file or its folder cannot be opened for writing",
    "SQLITE_BUSY": f"another program has kept it locked for {WAIT_SECONDS} seconds",
    "SQLITE_CORRUPT": _CUT,
    "SQLITE_NOTADB": _CUT,
    # Our statements are sound, so it is the file that lacks a table or a column.
    "SQLITE_ERROR": _CUT,
    "SQLITE_TOOBIG": _CUT,
}


def _trouble(error: DBAPIError | UnicodeDecodeError) -> str:
    if isinstance(error, UnicodeDecodeError) or "decode to UTF-8" in str(error.orig):
        return _CUT
    if (name := getattr(error.orig, "sqlite_errorname", "")) == "SQLITE_READONLY_DBMOVED":
        return "the file was moved, removed or replaced"
    code = "_".join(name.split("_")[:2])
    return _TROUBLES.get(code) or str(error.orig).strip().partition("\n")[0].rstrip(".")


def _taken(where: Database) -> BadInput:
    return BadInput(f"{where.name} already exists, and legendlog never overwrites it.")


def _commits_to(commitment: object, seed: object) -> bool:
    with suppress(ValueError):
        return isinstance(seed, str) and sha256(bytes.fromhex(seed)).hexdigest() == commitment
    return False


class Tables:
    def __init__(self, where: Database) -> None:
        self.name = where.name
        self.path = where.path and where.path.absolute()
        self._where = where
        self.in_transaction = False
        self._added_bytes = 0
        self._connect()

    def _connect(self) -> None:
        version = self._version_now()
        with self._reporting("open"):
            self._connection = self._where.engine.connect()
        self._version = version

    def _version_now(self) -> Version | None:
        return version_of(self.path) if self.path else None

    def _follow(self) -> None:
        """Open the file afresh if another program has changed it.

        A connection stays with a file that has lost its name, and trusts the pages that it has
        read while the file's count of changes is the same, as that of a diverged copy may be.
        """
        if self.in_transaction or self._version_now() in (None, self._version):
            return
        if not self._connection.closed:
            stale = self._connection
            self._connect()
            stale.close()
            try:
                self._check_format()
            except BaseException:
                self._version = None
                raise

    @classmethod
    def open(cls, location: Location) -> Self:
        store = cls(database(location))
        try:
            store._check_format()
        except BaseException:
            store.close()
            raise
        return store

    @classmethod
    def exists(cls, location: Location) -> bool:
        where = database(location)
        if where.path:
            return where.path.exists()
        with closing(cls(where)) as store:
            return store._stored_format() is not None

    @classmethod
    @contextmanager
    def creating(cls, location: Location) -> Iterator[Self]:
        """A new store inside its first transaction. A file gets its name only once that ends."""
        where = database(location)
        if not where.path:
            with cls._founding(where) as store:
                yield store
            return
        if where.path.is_symlink() or where.path.exists():
            raise _taken(where)
        if Path(journal := f"{where.path}-journal").exists():
            raise BadInput(
                f"{journal} is left from a crash of an earlier {where.name}, and would damage a "
                "new one. Keep it with that campaign, or name another file."
            )
        with drafting(where.path, private=True, new=True) as draft:
            with cls._founding(evolve(where, engine=database(draft).engine)) as store:
                yield store
            store.close()
        store._where = where
        store._connect()

    @classmethod
    @contextmanager
    def _founding(cls, where: Database) -> Iterator[Self]:
        store = cls(where)
        try:
            with store._transaction():
                create_tables(store._connection)
                if store._format() is not None:
                    raise _taken(where)
                row = {"campaign": where.campaign, "format": FORMAT}
                store._connection.execute(CAMPAIGNS.insert(), row)
                yield store
        except BaseException:
            store.close()
            raise

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _reporting(self, action: str) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, UnicodeDecodeError) as error:
            if isinstance(error, UnicodeDecodeError) and action == "write to":
                raise
            if isinstance(error, DBAPIError) and error.connection_invalidated:
                self._connection.rollback()
            raise BadInput(f"Cannot {action} {self.name}: {_trouble(error)}.") from None

    def _format(self, lock: bool = False) -> object:
        query = sa.select(CAMPAIGNS.c.format).filter_by(campaign=self._where.campaign)
        return self._connection.scalar(query.with_for_update() if lock else query)

    def _stored_format(self) -> object:
        with self._reporting("open"):
            return (
                self._format() if sa.inspect(self._connection).has_table(CAMPAIGNS.name) else None
            )

    def _check_format(self) -> None:
        found = self._stored_format()
        if found is None and self._where.path:
            with self._reporting("open"):
                ask = self._connection.exec_driver_sql
                if ask("PRAGMA query_only").scalar() or ask(_TRACES).scalar():
                    raise BadInput(f"Cannot open {self.name}: {_CUT}.")
            raise BadInput(f"{self.name} is a database, but not a legendlog campaign.")
        if found is None:
            raise BadInput(f"There is no campaign {self.name}. `legendlog new` makes one.")
        if type(found) is not int or found < FORMAT:
            raise BadInput(f"Cannot open {self.name}: {_CUT}.")
        if found > FORMAT:
            raise BadInput(
                f"{self.name} has format {found}, from a newer legendlog. "
                f"This one reads format {FORMAT}; upgrade to open it."
            )

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._reporting("write to"):
            self._connection.exec_driver_sql(self._where.begin)
            self.in_transaction = True
            try:
                yield
                self._connection.exec_driver_sql("COMMIT")
            except BaseException:
                # SQLite has already rolled back after some failures, a full disk among them.
                with suppress(SQLAlchemyError):
                    self._connection.exec_driver_sql("ROLLBACK")
                raise
            finally:
                self.in_transaction = False

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that other writers wait for. An inner one joins the outer."""
        if self.in_transaction:
            yield
            return
        self._follow()
        with self._transaction():
            before, self._added_bytes = self._version_now(), 0
            if self.path:
                # Where file times are coarse, `_follow` can miss a copy. So keep no page.
                self._connection.exec_driver_sql("PRAGMA shrink_memory")
            self._format(lock=True)
            yield
            self._refuse_if_changed(before)
        if (now := self._version_now()) and before and now.inode == before.inode:
            self._version = now

    def _refuse_if_changed(self, before: Version | None) -> None:
        """A program that copies files heeds no lock, and our pages would damage its copy."""
        if not self.path:
            return
        now, opened = self._version_now(), self._version
        same_file = now and opened and now.inode == opened.inode
        if not same_file or (now != before and self._added_bytes < UNSPILLED_BYTES):
            raise Replaced(
                f"{self.name} was moved, removed or replaced during a write, so nothing was logged."
            )

    def append(self, records: Sequence[Record]) -> None:
        campaign = self._where.campaign
        rows = [
            {
                "campaign": campaign,
                "seq": seq,
                "type": wire,
                "text": text.decode(),
                "secret": int(secret),
                "hash": digest,
            }
            for seq, wire, text, secret, digest in records
        ]
        if rows:
            with self.writing():
                self._added_bytes += sum(len(record.text) for record in records)
                self._connection.execute(EVENTS.insert(), rows)
            trace("appended", last=records[-1].seq)

    def records(self, after: int = 0, types: Collection[str] = ()) -> Iterator[Record]:
        """A read of the whole log ends in `Damaged` unless that is where the log really ends."""
        self._follow()
        columns = EVENTS.c.seq, EVENTS.c.type, EVENTS.c.text, EVENTS.c.secret, EVENTS.c.hash
        query = sa.select(*columns).filter_by(campaign=self._where.campaign).order_by(EVENTS.c.seq)
        if types:
            query = query.where(EVENTS.c.type.in_(types))
        whole, size, most = not (after or types), _FIRST_PAGE, _PAGE
        while True:
            with self._reporting("read"):
                try:
                    page = query.where(EVENTS.c.seq > after).limit(size)
                    rows = self._connection.execute(page).all()
                except (DBAPIError, UnicodeDecodeError) as error:
                    if _trouble(error) != _CUT:
                        raise
                    if size == 1:
                        raise Damaged(after + 1, _CUT) from None
                    size = most = size // 2
                    continue
            for seq, wire, text, secret, digest in rows:
                texts = type(wire) is type(text) is type(digest) is str
                if not texts or type(seq) is not int or seq <= after:
                    raise Damaged(after + 1, _CUT)
                yield Record(seq, wire, text.encode(), secret == 1, digest)
                after = seq
            if len(rows) < size:
                break
            size = min(size * 8, most)
        if whole and self.path and (problem := self._hidden_damage(after)):
            raise Damaged(after + 1, problem)

    def _hidden_damage(self, last: int) -> str:
        """SQLite ends a read without a word at many a broken page or key."""
        ask = self._connection.exec_driver_sql
        with self._reporting("read"):
            try:
                if ask("PRAGMA quick_check(1)").scalar() != "ok":
                    return _CUT
                held = ask(f"SELECT count(*) FROM {EVENTS.name}").scalar_one()
                seeds = self._connection.execute(sa.select(SEEDS)).all()
            except (DBAPIError, UnicodeDecodeError) as error:
                if _trouble(error) != _CUT:
                    raise
                return _CUT
        # Another program may have added events since.
        if held > last and (not last or next(self.records(last), None) is None):
            return _CUT
        if not all(campaign == "" and _commits_to(*pair) for campaign, *pair in seeds):
            return "a seed in the file is damaged"
        return ""

    @property
    def is_backup(self) -> bool:
        with self._reporting("read"):
            return self._connection.exec_driver_sql("PRAGMA application_id").scalar() == _BACKUP

    def mark_as_backup(self) -> None:
        self._connection.exec_driver_sql(f"PRAGMA application_id = {_BACKUP}")

    def head(self) -> Head:
        """The last record's place and hash, unchecked."""
        self._follow()
        query = sa.select(EVENTS.c.seq, EVENTS.c.hash).filter_by(campaign=self._where.campaign)
        with self._reporting("read"):
            last = self._connection.execute(query.order_by(EVENTS.c.seq.desc()).limit(1)).first()
        return Head(*last) if last else Head()

    def hash_at(self, seq: int) -> str | None:
        """The hash that is stored for an event, unchecked. The first one identifies a campaign."""
        self._follow()
        with self._reporting("read"):
            found = self._connection.scalar(_HASH, {"campaign": self._where.campaign, "seq": seq})
        return found if isinstance(found, str) else None

    def holds(self, head: Head) -> bool:
        """Whether this log is the one that ended at `head`, or goes on from it."""
        return not head.seq or self.hash_at(head.seq) == head.hash

    def last_seq(self) -> int:
        self._follow()
        query = sa.select(sa.func.max(EVENTS.c.seq)).filter_by(campaign=self._where.campaign)
        with self._reporting("read"):
            return self._connection.scalar(query) or 0

    def seeds(self, commitment: str | None = None) -> dict[str, str]:
        self._follow()
        query = sa.select(SEEDS.c.commitment, SEEDS.c.seed).filter_by(campaign=self._where.campaign)
        if commitment:
            query = query.filter_by(commitment=commitment)
        with self._reporting("read"):
            rows = self._connection.execute(query).all()
        return {row.commitment: row.seed for row in rows if _commits_to(*row)}

    def keep_seeds(self, seeds: Mapping[str, str]) -> None:
        with self.writing():
            for commitment, seed in seeds.items():
                if not self.seeds(commitment):
                    row = {"campaign": self._where.campaign, "commitment": commitment, "seed": seed}
                    self._connection.execute(SEEDS.insert(), row)
