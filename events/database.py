"""The tables of a store, and what differs between SQLite and PostgreSQL."""

import sqlite3
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

import sqlalchemy as sa
from attrs import frozen
from sqlalchemy.exc import ArgumentError

from legendlog.events.errors import BadInput
from legendlog.events.location import Location, is_url, name_of, sqlite_uri

WAIT_SECONDS = 60
UNSPILLED_BYTES = 4_000_000
"""A transaction that adds less text than this leaves the file untouched until it commits."""

METADATA = sa.MetaData()
CAMPAIGNS = sa.Table(
    "legendlog_campaigns",
    METADATA,
    sa.Column("campaign", sa.Text, primary_key=True),
    sa.Column("format", sa.Integer, nullable=False),
)
SEEDS = sa.Table(
    "legendlog_seeds",
    METADATA,
    sa.Column("campaign", sa.Text, primary_key=True),
    sa.Column("commitment", sa.Text, primary_key=True),
    sa.Column("seed", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)
EVENTS = sa.Table(
    "legendlog_events",
    METADATA,
    sa.Column("campaign", sa.Text, primary_key=True),
    sa.Column("seq", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("type", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("secret", sa.Integer, nullable=False),
    sa.Column("hash", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
_GUARDS = {
    "sqlite": (
        f"CREATE TRIGGER no_update BEFORE UPDATE ON legendlog_events {_REFUSE}",
        f"CREATE TRIGGER no_delete BEFORE DELETE ON legendlog_events {_REFUSE}",
        # INSERT OR REPLACE deletes a row without firing the delete trigger.
        "CREATE TRIGGER no_replace BEFORE INSERT ON legendlog_events WHEN EXISTS (SELECT 1 FROM "
        f"legendlog_events WHERE campaign = NEW.campaign AND seq = NEW.seq) {_REFUSE}",
    ),
    "postgresql": (
        "CREATE OR REPLACE FUNCTION legendlog_refuse() RETURNS trigger LANGUAGE plpgsql "
        "AS 'BEGIN RAISE EXCEPTION ''the log is append-only''; END'",
        "CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON legendlog_events "
        "FOR EACH STATEMENT EXECUTE FUNCTION legendlog_refuse()",
    ),
}


@frozen
class Database:
    engine: sa.Engine
    campaign: str
    name: str
    """Safe to show: it holds no password."""
    path: Path | None = None

    @property
    def begin(self) -> str:
        return "BEGIN IMMEDIATE" if self.path else "BEGIN"


def create_tables(connection: sa.Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext("legendlog"))))
    if not sa.inspect(connection).has_table(EVENTS.name):
        METADATA.create_all(connection)
        for statement in _GUARDS[connection.dialect.name]:
            connection.exec_driver_sql(statement)


def database(location: Location) -> Database:
    return _postgres(str(location)) if is_url(location) else _sqlite(Path(location))


def _sqlite(path: Path) -> Database:
    return Database(_sqlite_engine(path.absolute()), "", name_of(path), path)


@lru_cache(maxsize=16)
def _sqlite_engine(path: Path) -> sa.Engine:
    """It holds no connection, only compiled statements, which a bot's every backup would redo."""

    def connect() -> sqlite3.Connection:
        uri = sqlite_uri(path, "mode=rw")
        connection = sqlite3.connect(uri, timeout=WAIT_SECONDS, uri=True, check_same_thread=False)
        try:
            # FULL, and also a sync of the folder once the journal is gone, which is the commit.
            connection.execute("PRAGMA synchronous = EXTRA")
            # On macOS a plain sync stops at the drive's own cache.
            connection.execute("PRAGMA fullfsync = ON")
            # In pages of 4,096 bytes. A row can take several times the room of its text.
            connection.execute(f"PRAGMA cache_spill = {UNSPILLED_BYTES // 500}")
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if isinstance(error, sqlite3.Error) and error.sqlite_errorname != "SQLITE_CORRUPT":
                raise
            # SQLite reads what is left of a file that was cut short only under the first of these.
            connection.executescript("PRAGMA writable_schema = ON; PRAGMA query_only = ON")
        return connection

    return sa.create_engine(
        "sqlite://",
        creator=connect,
        poolclass=sa.NullPool,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
    )


def _postgres(text: str) -> Database:
    example = "postgresql://user@host/database?campaign=NAME"
    address, mark, fragment = text.rpartition("#")
    if not mark or "@" in fragment:
        address, fragment = text, ""
    try:
        url = sa.make_url(address)
    except (ArgumentError, ValueError):
        raise BadInput(f"That URL cannot be read. One looks like {example}") from None
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise BadInput(f"Only PostgreSQL URLs are supported, such as {example}")
    if address.count("@") > 1 or "@" in f"{url.host}{url.database}":
        raise BadInput("That URL has a second @. In a password, write @ as %40.")
    campaign = url.query.get("campaign", unquote(fragment))
    if not campaign or not isinstance(campaign, str):
        raise BadInput(f"The URL must name one campaign, as in {example}")
    url = url.difference_update_query(["campaign"]).set(drivername="postgresql+psycopg")
    try:
        engine = sa.create_engine(
            url.update_query_dict({"connect_timeout": "10", **url.query}),
            poolclass=sa.NullPool,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            client_encoding="utf8",
        )
    except ImportError as error:
        raise BadInput("PostgreSQL needs legendlog installed with its extra `postgres`.") from error
    shown = sa.URL.create("postgresql", url.username, None, url.host, url.port, url.database)
    return Database(engine, campaign, f"{shown}?campaign={campaign}")
