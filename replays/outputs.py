"""Writing files for the user: whole or not at all, and never over what is not ours."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from legendlog.events.errors import BadInput

MARK = "Written by legendlog"
"""A page or a recap carries this near its top, so that a later one may replace it."""


def marked(path: Path) -> bool:
    with path.open("rb") as file:
        return MARK.encode() in (start := file.read(600)) and not start.startswith(
            (b"{", b"SQLite")
        )


def refuse_to_overwrite(path: Path, ours: Callable[[Path], bool] | None = None) -> None:
    """`ours` tells whether an existing file is an earlier output that this one supersedes."""
    if (path.exists() or path.is_symlink()) and not (ours and path.is_file() and ours(path)):
        raise BadInput(f"{path} already exists, and would be lost. Name another file.")
    if not path.parent.is_dir():
        raise BadInput(f"Cannot write {path}: there is no folder {path.parent}.")


@contextmanager
def writing(
    path: Path, ours: Callable[[Path], bool] | None = None, private: bool = False
) -> Iterator[TextIO]:
    """A `private` file, such as one with the referee's secrets, is for its owner alone."""
    refuse_to_overwrite(path, ours)
    draft = path.with_name(f".legendlog-{os.urandom(6).hex()}.part")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            if private:
                draft.chmod(0o600)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()


def cell(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
