"""Foundry's chat database from v11: a LevelDB folder, read without LevelDB, which would write."""

import re
import struct
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from chromium_reader.leveldb import KeyState, LdbFile, LogFile, ManifestFile, Record

from legendlog.replays.sources.entries import Entry, record, text
from legendlog.replays.sources.foundry_message import DELETED, read_message
from legendlog.replays.sources.source import Source, Unreadable, parse_json

DATA_FILE = re.compile(r"\d{6,}\.(ldb|sst|log)")
PREFIX = b"!messages!"
BLOCK, HEADER = 32_768, 7
OPEN_ENDED = (2, 3)
DAMAGE = (ValueError, IndexError, OverflowError, MemoryError, struct.error)
ADVICE = "Close the world in Foundry and copy the whole folder again"


def is_database(folder: Path) -> bool:
    return folder.is_dir() and any(DATA_FILE.fullmatch(file.name) for file in folder.iterdir())


def entries(source: Source) -> Iterator[Entry]:
    files = _live_files(source.path)
    if not any(file.suffix == ".log" for file in files):
        yield Entry(source.path.name, skipped=["absent .log files, which hold the newest messages"])
    total, done = sum(file.stat().st_size for file in files), 0
    messages = others = False
    for file in files:
        for count, found in enumerate(_records(file)):
            if count % 256 == 0:
                source.advance(min(total, done + found.offset), total)
            if found.user_key.startswith(PREFIX):
                messages = True
                yield _entry(found)
            else:
                others = True
        done += file.stat().st_size
    source.advance(total, total)
    if others and not messages:
        raise Unreadable("this database holds no chat; give data/messages, or the world folder")


def _entry(found: Record) -> Entry:
    name = text(found.user_key.removeprefix(PREFIX).decode(errors="replace"))
    entry = Entry(f"message {name}", name, found.seq)
    if found.state == KeyState.DELETED:
        entry.skipped.append(DELETED)
        return entry
    message = parse_json(found.value, f"{entry.place} in {found.origin_file.name}")
    return read_message(record(message), entry)


def _live_files(folder: Path) -> list[Path]:
    """The files that the manifest lists. A leftover one could bring deleted messages back."""
    files = sorted(file for file in folder.iterdir() if DATA_FILE.fullmatch(file.name))
    current = folder / "CURRENT"
    if not current.is_file():
        return files
    name = current.read_text("ascii", errors="replace").strip()
    if not re.fullmatch(r"MANIFEST-\d+", name) or not (folder / name).is_file():
        return files
    tables: set[tuple[int, int]] = set()
    first_log = 0
    try:
        _check_complete(folder / name)
        with closing(ManifestFile(folder / name)) as manifest:
            for edit in manifest:
                tables.difference_update(edit.deleted_files)
                tables.update((new.level, new.file_no) for new in edit.new_files)
                first_log = edit.log_number or first_log
    except DAMAGE:
        raise Unreadable(f"{name} is cut off or damaged. {ADVICE}") from None
    numbers = {number for _, number in tables}
    present = {int(file.stem) for file in files}
    if absent := numbers - present:
        raise Unreadable(f"{min(absent):06}.ldb is missing from the folder. {ADVICE}")
    unlisted = {int(file.stem) for file in files if file.suffix != ".log"} - numbers
    if first_log not in present and any(number > first_log for number in unlisted):
        # Cut between two records: the log that it ends on has since become a table.
        raise Unreadable(f"{name} is cut off or out of date. {ADVICE}")
    return [
        file
        for file in files
        if (int(file.stem) >= first_log if file.suffix == ".log" else int(file.stem) in numbers)
    ]


def _records(file: Path) -> Iterator[Record]:
    try:
        if file.suffix == ".log":
            _check_complete(file)
        elif file.stat().st_size < LdbFile.FOOTER_SIZE:
            raise ValueError
        with closing(LogFile(file) if file.suffix == ".log" else LdbFile(file)) as records:
            yield from records
    except DAMAGE:
        raise Unreadable(f"{file.name} is cut off or damaged. {ADVICE}") from None


def _check_complete(log: Path) -> None:
    """Raise ValueError if a log ends inside a record, which chromium-reader would pass over."""
    size = log.stat().st_size
    with log.open("rb") as file:
        file.seek(max(0, size - 1) // BLOCK * BLOCK)
        block = file.read()
    at = kind = 0
    while at < min(len(block), BLOCK - HEADER + 1):
        _, length, kind = struct.unpack_from("<IHB", block, at)
        if kind == 0:
            return
        at += HEADER + length
    if at > len(block) or kind in OPEN_ENDED:
        raise ValueError
