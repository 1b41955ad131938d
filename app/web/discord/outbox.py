"""A campaign's channel and the messages that wait for it, kept in the user's own folder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import orjson
from attrs import define, field, frozen

from legendlog.events.codec import Undecodable, decode, encode
from legendlog.events.errors import BadInput


@frozen
class Message:
    kind: str
    """One of "receipt", "recap" and "roll"."""
    text: str
    expires: int = 0
    """When it is too stale to post, in seconds since 1970. At 0, it never is."""


@define
class Channel:
    path: str = field(default="", repr=False)
    """The secret part of the webhook's address, or nothing if there is no channel."""
    rolls: bool = False
    seq: int = 0
    hash: str = ""
    """These two are of the last event that was looked at."""
    waiting: tuple[Message, ...] = ()
    not_before: int = 0
    """When Discord may next be asked, in milliseconds since 1970."""
    recap: str = ""
    """The digest of the last recap that was sent."""
    problem: str = ""


def _file() -> Path:
    from platformdirs import user_config_path

    return Path(os.environ.get("LEGENDLOG_DISCORD") or user_config_path("legendlog") / "discord")


def any_channels() -> bool:
    return _file().exists()


@contextmanager
def channel_of(key: str) -> Iterator[Channel]:
    """A campaign's channel, to read or change in one transaction, since two tables may share it."""
    file = _file()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists():
            file.touch(0o600)
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("PRAGMA secure_delete = ON")
            database.execute("BEGIN IMMEDIATE")
            database.execute("CREATE TABLE IF NOT EXISTS channels (key TEXT PRIMARY KEY, data)")
            row = database.execute("SELECT data FROM channels WHERE key = ?", [key]).fetchone()
            channel = decode(orjson.loads(row[0]), Channel) if row else Channel()
            before = encode(channel)
            yield channel
            if (after := encode(channel)) != before:
                database.execute("REPLACE INTO channels VALUES (?, ?)", [key, orjson.dumps(after)])
    except (OSError, sqlite3.Error, Undecodable, orjson.JSONDecodeError):
        raise BadInput(f"The Discord settings in {file} cannot be read or saved.") from None
