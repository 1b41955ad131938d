"""A plain list of one die's throws, with titles above it and `#` comments if you like."""

import re
from collections.abc import Iterator

from legendlog.replays.sources import cells
from legendlog.replays.sources.entries import Entry, Throw, text
from legendlog.replays.sources.rolls import Die
from legendlog.replays.sources.source import COMMENTS, Source, Unreadable

TITLE_LINES = 10
WORD = re.compile(r"[^\s,;]+")


def is_list(head: str) -> bool:
    rows = [words for line in head.splitlines()[:200] if (words := _words(line))]
    numeric = [all(cells.number(word) is not None for word in words) for words in rows]
    return any(numeric[: TITLE_LINES + 1]) and 2 * sum(numeric) >= len(rows) - numeric.index(True)


def entries(source: Source) -> Iterator[Entry]:
    sides = source.options.sides
    if sides is None:
        raise Unreadable(
            "it is a list of throws, so say which die they came from, as in --sides 20"
        )
    _check_one_column(source.head())
    started, formula = False, f"1d{sides}"
    top_faces: set[int] = set()
    for number, line in enumerate(source.lines(), 1):
        place, words = f"line {number}", _words(line)
        if "#" in line:
            source.leave_out(COMMENTS)
        if words and not started and _is_title(words):
            yield Entry(place, skipped=["title lines"])
            continue
        for word in words:
            started, entry, face = True, Entry(place), cells.number(word)
            # Ten-sided dice are often printed 0 to 9, and percentile dice 00 to 99.
            if sides in (10, 100) and face in (0, sides):
                top_faces.add(face or 0)
                face = sides if len(top_faces) == 1 else None
            if cells.tidy(word) in cells.BLANK:
                entry.throws.append(Throw(formula, "", (), (sides,)))
                entry.skipped.append("throws where the face was not noted")
            elif face is not None and 1 <= face <= sides:
                entry.throws.append(Throw(formula, str(face), (Die(sides, face),)))
            elif len(top_faces) > 1:
                raise Unreadable(f"by {place} it has both 0 and {sides}; a d{sides} has only one")
            else:
                raise Unreadable(
                    f'{place} has "{text(word)[:40]}", which is not a face of a d{sides}; '
                    "correct it, or check --sides"
                )
            yield entry


def _words(line: str) -> list[str]:
    return [word for word in WORD.findall(line.partition("#")[0]) if cells.tidy(word)]


def _is_title(words: list[str]) -> bool:
    """A lone word that starts with a digit is a mistyped throw, and "null" is a lost one."""
    first = cells.tidy(words[0])
    if len(words) == 1:
        return not first[0].isdigit() and first not in cells.BLANK and not cells.number(first)
    return any(word.isalpha() and cells.tidy(word) not in cells.BLANK for word in words)


def _check_one_column(head: str) -> None:
    """Two or three numbers on every line may be a table without its header."""
    rows = [_words(line) for line in head.splitlines()[:200]]
    widths = [len(words) for words in rows if words and cells.number(words[0]) is not None]
    if len(widths) > 1 and set(widths) in ({2}, {3}):
        raise Unreadable(
            f"each line has {widths[0]} numbers, which may not all be throws. Put one throw on "
            "each line, or add a header and name the column of faces with --face-column"
        )
