"""Where a campaign is kept: a file, an export, or a name on a PostgreSQL server."""

import os
import shlex
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from pathlib import Path
from subprocess import list2cmdline
from typing import Protocol

from legendlog.events.chain import Record
from legendlog.events.errors import BadInput

Location = str | Path
"""A campaign file, an export, or a PostgreSQL URL."""


class Source(Protocol):
    """Where records are kept: a store or an export."""

    name: str

    def records(self, after: int = 0, types: Collection[str] = ()) -> Iterator[Record]:
        """The records past `after`, unchecked; only those of `types`, if any are given."""

    def seeds(self) -> dict[str, str]:
        """The seeds that are kept outside the log, by commitment, in hex."""

    def close(self) -> None: ...


def is_url(location: Location) -> bool:
    return isinstance(location, str) and "://" in location


def name_of(path: Path) -> str:
    """A path as text that can be written anywhere, even if its bytes are not UTF-8."""
    return os.fsencode(path).decode(errors="replace")


def nearby(path: Path) -> Path:
    """A path from the current folder, if it lies within that."""
    with suppress(ValueError, OSError):
        return path.relative_to(Path.cwd())
    return path


def as_typed(location: Location) -> str:
    """A location as it is written in a command for this system's shell."""
    name = name_of(location) if isinstance(location, Path) else location
    return list2cmdline([name]) if os.name == "nt" else shlex.quote(name)


def sqlite_uri(absolute: Path, query: str) -> str:
    """SQLite refuses a host in a URI, so the server of a Windows share goes into the path."""
    uri = absolute.as_uri()
    return f"{uri if uri.startswith('file:///') else uri.replace('//', '////', 1)}?{query}"


def holds_store(location: Location) -> bool:
    """Whether a location is a database rather than an export. It must exist."""
    if is_url(location):
        return True
    path = Path(location)
    try:
        empty = path.stat().st_size == 0
    except FileNotFoundError as error:
        raise BadInput(f"There is no file {path}. `legendlog new` makes a campaign.") from error
    if not path.is_file():
        raise BadInput(f"{path} is not a file, so it is not a campaign.")
    # Only SQLite may open the file: closing any other handle on it drops this process's locks.
    try:
        with closing(sqlite3.connect(sqlite_uri(path.absolute(), "immutable=1"), uri=True)) as peek:
            peek.execute("PRAGMA schema_version")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorname != "SQLITE_NOTADB"
    except UnicodeDecodeError:
        return True
    return not empty
