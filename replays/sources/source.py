"""The file being read, the user's choices about it, and the limits that every reader shares."""

import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Literal

from attrs import Factory, frozen

from legendlog.events.errors import BadInput

MAX_SIDES = 1_000_000
MAX_DEPTH = 100
MAX_ENTRIES = 10_000_000
MAX_LINE = 32_000_000
CHUNK = 1 << 18
LINE = re.compile(r".*\n|.+")
COMMENTS = "the comments after #"

Overlap = Literal["skip", "add"]
"""What an import does with rolls that may or may not be in the campaign already."""

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, how much of it is done, and how much there is."""


def unwatched(stage: str, done: int, total: int) -> None:
    """Progress that nobody is shown."""


@frozen
class ReadOptions:
    """Each field is the command-line option of the same name. A column is a heading or a number."""

    sides: int | None = None
    face_column: str | None = None
    die_column: str | None = None
    who_column: str | None = None
    time_column: str | None = None
    date_order: Literal["dmy", "mdy"] | None = None
    encoding: str = "utf-8-sig"
    overlap: Overlap | None = None


class Unreadable(BadInput):
    """What is wrong, and where, in the source. `read` puts the source's name in front."""


def too_deep(place: str) -> Unreadable:
    return Unreadable(f"{place} is nested more than {MAX_DEPTH} levels deep")


def parse_json(text: str | bytes, place: str) -> object:
    # JavaScript writes the halves of an emoji that was cut in two, and orjson refuses those.
    try:
        return json.loads(text)
    except RecursionError:
        raise too_deep(place) from None
    except ValueError:
        raise Unreadable(f"{place} is cut off or damaged: it is not complete JSON") from None


@frozen
class Source:
    path: Path
    options: ReadOptions
    progress: Progress
    left_out: list[str] = Factory(list)

    def leave_out(self, *parts: str) -> None:
        """Note, in a few words each, parts of the file that are not read for rolls."""
        self.left_out.extend([part for part in parts if part not in self.left_out])

    def advance(self, done: int, total: int) -> None:
        self.progress("Reading", done, total)

    def head(self) -> str:
        with self.path.open(encoding=self.options.encoding) as file:
            return file.read(4 * CHUNK)

    def chunks(self) -> Iterator[str]:
        return self._pieces(lambda file: file.read(CHUNK))

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(self._batches())

    def _batches(self) -> Iterator[list[str]]:
        number = 0
        for block in self._pieces(lambda file: file.read(CHUNK) + file.readline(MAX_LINE)):
            lines = LINE.findall(block)
            number += len(lines)
            if len(lines[-1]) >= MAX_LINE:
                raise Unreadable(f"line {number} is longer than {MAX_LINE:,} characters")
            yield lines

    def quietly(self) -> "Source":
        """The same source, for a look ahead that should not move the progress bar."""
        return Source(self.path, self.options, unwatched)

    def _pieces(self, take: Callable[[io.TextIOWrapper], str]) -> Iterator[str]:
        size = self.path.stat().st_size
        with self.path.open("rb") as raw, io.TextIOWrapper(raw, self.options.encoding) as file:
            while piece := take(file):
                self.advance(min(size, raw.tell()), size)
                yield piece
        self.advance(size, size)
