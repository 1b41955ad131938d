"""Telling what kind of source a path is, and handing it to the right reader."""

import csv
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from attrs import evolve

from legendlog.events.errors import BadInput
from legendlog.replays.sources import leveldb, nedb, roll20_archive, roll20_paste, table, throws
from legendlog.replays.sources.columns import find_header
from legendlog.replays.sources.entries import Entry
from legendlog.replays.sources.rolls import KIND_NAMES, ImportedRolls, Kind
from legendlog.replays.sources.source import (
    MAX_SIDES,
    Progress,
    ReadOptions,
    Source,
    Unreadable,
    unwatched,
)
from legendlog.replays.sources.spool import Spool

# Newest format first: Foundry leaves the old file behind when it migrates a world.
CHAT_IN_A_WORLD = ("messages", "messages.db", "chat.db")
FOUNDRY_EXPORT = re.compile(
    r"^\[\d[^\]\n]{5,30}\d:\d\d[^\]\n]{0,10}\] .*\n(?:.*\n){0,50}?-{20}", re.M
)
ROWS = re.compile(r"(?:(?=.{0,200}\d).{0,200}[,;\t].*\n){2}")
SIGNATURES = {
    b"PK\3\4": "it is a zip file or a workbook; unzip it, or save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "it is an Office file; save the sheet as CSV",
    b"\x1f\x8b": "it is compressed; unpack it first",
    b"SQLite format 3": "it is an SQLite database, not a chat log or a table of rolls",
    b"%PDF": "it is a PDF; save Roll20's chat archive as a web page instead",
    b"\x89PNG": "it is a picture",
    b"\xff\xd8\xff": "it is a picture",
}
UNKNOWN = (
    "it is not a Foundry chat database, Roll20 chat, a table of rolls with a header, "
    "or a list of throws"
)
NOT_TEXT = (
    "it is not {encoding} text. Save it as UTF-8, or name its encoding: --encoding cp1252 for "
    'Excel\'s plain "CSV", --encoding utf-16 for "Unicode Text"'
)


def read(
    path: Path | str, options: ReadOptions | None = None, progress: Progress = unwatched
) -> ImportedRolls:
    """Read a whole source, or raise BadInput. The source is never written to."""
    source = Source(Path(path), options or ReadOptions(), progress)
    try:
        _check(source.options)
        kind, entries = _in_folder(source) if source.path.is_dir() else _in_file(source)
        rolls = Spool(kind, entries)
        history = ImportedRolls(rolls, evolve(rolls.summary(), left_out=tuple(source.left_out)))
    except Unreadable as error:
        problem = str(error)
    except UnicodeError:
        problem = NOT_TEXT.format(encoding=source.options.encoding.upper().removesuffix("-SIG"))
    except csv.Error:
        problem = UNKNOWN
    except OSError as error:
        problem = (error.strerror or str(error)).lower()
    except sqlite3.OperationalError as error:
        problem = f"sorting it needs room in the temporary folder ({error})"
    else:
        if history.summary.rolls:
            return history
        skipped = "".join(f"; {s.reason}: {s.count:,}" for s in history.summary.skipped)
        problem = f"it looks like {KIND_NAMES[kind]}, but holds no dice{skipped}"
    raise BadInput(f"Cannot read {path}: {problem}.")


def _check(options: ReadOptions) -> None:
    if options.sides is not None and not 1 <= options.sides <= MAX_SIDES:
        raise Unreadable(f"--sides must be from 1 to {MAX_SIDES:,}, not {options.sides}")
    try:
        "a".encode(options.encoding)
    except LookupError:
        raise Unreadable(f'--encoding "{options.encoding}" is not a known encoding') from None


def _in_folder(source: Source) -> tuple[Kind, Iterator[Entry]]:
    if leveldb.is_database(source.path):
        return "foundry-leveldb", leveldb.entries(source, _users(source))
    found = [
        path
        for folder in (source.path / "data", source.path)
        for name in CHAT_IN_A_WORLD
        if (path := folder / name).is_file() or leveldb.is_database(path)
    ]
    if not found:
        raise Unreadable(
            "this folder has no Foundry chat. Give one world's folder, Data/worlds/NAME, "
            "which holds data/messages, data/messages.db or data/chat.db"
        )
    newest = evolve(source, path=found[0])
    kind, entries = _in_folder(newest) if newest.path.is_dir() else _in_file(newest)
    reason = "older chat databases, left behind when Foundry migrated the world"
    return kind, chain(entries, (Entry(path.name, skipped=[reason]) for path in found[1:]))


def _users(chat: Source) -> dict[str, str]:
    """The names of a world's users, which lie beside its chat. Without them, ids have to do."""
    folder = chat.path.resolve().parent
    with suppress(Unreadable, OSError, UnicodeError):
        if leveldb.is_database(folder / "users"):
            return leveldb.user_names(folder / "users")
        if (folder / "users.db").is_file():
            return nedb.user_names(evolve(chat.quietly(), path=folder / "users.db"))
    return {}


def _in_file(source: Source) -> tuple[Kind, Iterator[Entry]]:
    path = source.path
    if path.exists() and not path.is_file():
        raise Unreadable("it is not an ordinary file; save it as one first")
    with path.open("rb") as file:
        start = file.read(16)
    if leveldb.DATA_FILE.fullmatch(path.name) or re.fullmatch(r"CURRENT|MANIFEST-\d+", path.name):
        raise Unreadable("it is one piece of a Foundry database; give the folder that holds it")
    for signature, problem in SIGNATURES.items():
        if start.startswith(signature):
            raise Unreadable(problem)
    head = source.head()
    first = head.lstrip()[:200]
    if not first:
        raise Unreadable("it is empty")
    if "\0" in head:
        raise Unreadable(
            "it has NUL bytes, so it is damaged or not text; for UTF-16, add --encoding utf-16-le"
        )
    if first.startswith("{") or '\n{"' in first:
        return "foundry-nedb", nedb.entries(source, _users(source))
    if first.startswith("<") or re.match(r"var\s+msgdata", first):
        return "roll20-archive", roll20_archive.entries(source)
    if FOUNDRY_EXPORT.search(head[:20_000]):
        raise Unreadable(
            'it is Foundry\'s "Export Chat Log" text, which keeps only sums, not each die. '
            "Give the world's folder instead: Data/worlds/NAME in Foundry's user data"
        )
    if re.match(r'\[\s*[\[{"]', first):
        raise Unreadable(f"it is a JSON list, not a chat log. {nedb.ADVICE}")
    if roll20_paste.SIGN.search(head):
        return "roll20-paste", roll20_paste.entries(source)
    header = find_header(head, source.options)
    just_a_title = header is None or (source.options.sides and sum(map(bool, header.headings)) == 1)
    if just_a_title and throws.is_list(head):
        return "list", throws.entries(source)
    if header is None and ROWS.match(head):
        raise Unreadable(
            "it looks like a table without a header; add a first line that names the columns, "
            "such as who,die,face"
        )
    if header is None:
        raise Unreadable(UNKNOWN)
    return "table", table.entries(source, header)
