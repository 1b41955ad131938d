"""Writing a file whole or not at all."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from platform import node
from time import sleep, time
from typing import NamedTuple

from legendlog.events.errors import BadInput
from legendlog.events.location import sqlite_uri

_MACHINE = sha256(os.fsencode(node())).hexdigest()[:8]
_LEFTOVER = re.compile(r"(\.legendlog-[0-9a-f]{12}(?:-[0-9a-f]{8})?)\.(?:part|part-journal|lock)")
_DAY = 86_400
_PAUSES = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 1, 2)
"""The seconds between tries at a file that another program holds."""


class Version(NamedTuple):
    """What changes when a file is written or replaced."""

    inode: int
    size: int
    written: int


def version_of(path: Path) -> Version | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        found = path.stat()
        return Version(found.st_ino, found.st_size, found.st_mtime_ns)
    return None


@contextmanager
def _locked(lock: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and between threads, and it ends with its process."""
    uri = sqlite_uri(lock.absolute(), "mode=rw")
    with closing(sqlite3.connect(uri, timeout=0, uri=True)) as held:
        held.execute("PRAGMA journal_mode = OFF")
        held.execute("BEGIN EXCLUSIVE")
        yield


def _files_of(draft: Path) -> list[Path]:
    return [draft.with_suffix(suffix) for suffix in (".part-journal", ".part", ".lock")]


def _is_abandoned(draft: Path) -> bool:
    """A draft is made only once its lock is held.

    The lock of another machine, as in a synced folder, tells nothing, so there a day must pass.
    """
    lock = draft.with_suffix(".lock")
    certain = draft.stem.endswith(f"-{_MACHINE}") and draft.exists() and lock.exists()
    times = [path.stat().st_mtime for path in _files_of(draft) if path.exists()]
    if not certain and time() - max(times, default=0) < _DAY:
        return False
    with suppress(sqlite3.Error), _locked(lock):
        return True
    return not lock.exists()


def _remove(draft: Path) -> None:
    for path in _files_of(draft):
        with suppress(OSError):
            path.unlink()


def sweep(folder: Path) -> None:
    """Remove the drafts that killed programs left in a folder."""
    with suppress(OSError):
        found = (_LEFTOVER.fullmatch(path.name) for path in folder.glob(".legendlog-*"))
        for draft in {folder / f"{each[1]}.part" for each in found if each}:
            if _is_abandoned(draft):
                _remove(draft)


def _sync_folder(folder: Path) -> None:
    """Windows and some network drives cannot do this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def patiently(change: Callable[[], object]) -> None:
    """Windows refuses to rename or delete a file while a virus scanner has it open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            change()
            return
        sleep(pause)
    change()


def _put_in_place(draft: Path, target: Path, new: bool) -> None:
    """A new file's name is first claimed with an empty file, which a failure must not leave."""
    with ExitStack() as undoing:
        if new:
            target.touch(0o600, exist_ok=False)
            undoing.callback(_give_up, target)
        patiently(lambda: draft.replace(target))
        undoing.pop_all()


def _give_up(claim: Path) -> None:
    if not claim.stat().st_size:
        patiently(claim.unlink)


@contextmanager
def drafting(path: Path, private: bool = False, new: bool = False) -> Iterator[Path]:
    """An empty hidden file, which takes the place of `path` if the block ends well.

    A link is followed, and stays a link. A `private` file is for its owner alone, except on
    Windows, where its folder decides. A `new` one never takes another's place.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".legendlog-{os.urandom(6).hex()}-{_MACHINE}.part")
    lock, holding = draft.with_suffix(".lock"), ExitStack()
    sweep(target.parent)
    try:
        before = version_of(target)
        lock.touch(0o600, exist_ok=False)
        # On a drive that has no locks, `sweep` cannot take this one either.
        with suppress(sqlite3.Error):
            holding.enter_context(_locked(lock))
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        if before and not private:
            draft.chmod(target.stat().st_mode & 0o777 | 0o600)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if version_of(target) != before:
            raise BadInput(f"Another program wrote {path} meanwhile, so it was left alone.")
        _put_in_place(draft, target, new)
        _sync_folder(target.parent)
    except OSError as error:
        if error.filename and Path(error.filename) not in (draft, lock, target):
            raise
        raise BadInput(
            f"Cannot {'create' if new else 'write'} {path}: {error.strerror}."
        ) from error
    finally:
        holding.close()
        _remove(draft)
