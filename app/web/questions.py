"""What the page asks about a dropped file, where the command line would name an option."""

import csv
import re
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from legendlog.replays.sources import ReadOptions, unwatched
from legendlog.replays.sources.columns import find_header
from legendlog.replays.sources.source import Source

_LABELS = {
    "encoding": "Saved as",
    "face_column": "Column of faces",
    "sides": "Sides of the die",
    "die_column": "Column that names the die",
    "who_column": "Column of who rolled",
    "time_column": "Column of dates or times",
    "date_order": "Order of dates",
    "overlap": "Rolls that may be there already",
}
_ANSWERS = {
    "encoding": (
        ("cp1252", "Excel's plain CSV, in Western Europe or America"),
        ("cp1250", "Excel's plain CSV, in Central Europe"),
        ("cp1251", "Excel's plain CSV, in Cyrillic"),
        ("mac-roman", "CSV from an old Mac"),
        ("utf-16", "Unicode Text, or UTF-16"),
        ("utf-16-le", "UTF-16 without a byte order mark"),
    ),
    "date_order": (("dmy", "Day first: 3/4 is 3 April"), ("mdy", "Month first: 3/4 is March 4")),
    "overlap": (("skip", "Skip them: they are the same throws"), ("add", "Add them: they are new")),
}
_OPTION = re.compile(f"--({'|'.join(_LABELS).replace('_', '-')})")
_ADVICE = re.compile(r"(?:[.;](?= )|, as in)(?:(?![.;] |, as in).)*[ `(]--[a-z]{2}.*")


@frozen
class Question:
    name: str
    """A field of `ReadOptions`."""
    label: str
    answers: tuple[tuple[str, str], ...]
    """Each value with its words. Without any, the answer is a number."""


def _columns(path: Path, options: ReadOptions) -> tuple[tuple[str, str], ...]:
    """By number, since headings may repeat, and each with its first cell."""
    with suppress(OSError, UnicodeError, LookupError, csv.Error):
        if header := find_header(Source(path, options, unwatched).head(), options):
            first = dict(enumerate(next(iter(header.sample), ()), 1))
            return tuple(
                (str(n), f"{heading:.40} ({first[n]:.20}, …)" if first.get(n) else f"{heading:.40}")
                for n, heading in enumerate(header.headings, 1)
            )
    return ()


def questions(path: Path, options: ReadOptions, problem: str = "") -> list[Question]:
    """Those that a problem raises, and those that were answered, since an answer may be wrong."""
    wanted = {option.replace("-", "_") for option in _OPTION.findall(problem)}
    wanted |= {name for name in _LABELS if getattr(options, name) != getattr(ReadOptions(), name)}
    columns = _columns(path, options) if any("column" in name for name in wanted) else ()
    answers = {name: columns if "column" in name else _ANSWERS.get(name, ()) for name in wanted}
    return [
        Question(name, label, answers[name])
        for name, label in _LABELS.items()
        if name in wanted and (answers[name] or name == "sides")
    ]


def without_options(problem: str) -> str:
    """A message up to the first later clause that advises an option of the command line."""
    return _ADVICE.sub(".", problem)
