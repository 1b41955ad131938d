"""Finding a table's header, and which of its columns holds what."""

import csv
import re
from collections.abc import Callable, Sequence
from itertools import islice

from attrs import frozen

from legendlog.replays.sources import cells
from legendlog.replays.sources.entries import text
from legendlog.replays.sources.source import ReadOptions, Unreadable

SEPARATORS = ",\t;|"
TITLE_LINES = 50
SAMPLE_ROWS = 500

# Headings without spaces or signs. Where a role has several tiers, the first that matches wins.
NATURAL = (
    "face faces naturalroll natural nat naturalvalue natroll naturalresult raw rawroll "
    "dieface facevalue dieroll dieresult dievalue unmodified unmodifiedroll"
)
VAGUE = "roll rolls rolled result results value throw throws outcome diceroll diceresult rollresult"
DIE = (
    "sides die dice diesize dicesize dietype dicetype size numsides numberofsides faces",
    "formula expression notation",
)
WHO = ("character charactername speaker who hero pc", "player playername roller name actor user")
DATE = ("timestamp datetime date when day",)
TIME = ("time",)
TOTAL = ("total totalroll totalvalue rolltotal sum",)
SESSION = ("session episode ep sessionnumber",)
SECRET = ("secret hidden whisper whispered blind private",)
KEPT = ("kept",)
SOURCE = ("source",)
FORMULA = DIE[1:]
ROLES = (NATURAL, VAGUE, *DIE, *WHO, *DATE, *TIME, *TOTAL, *SESSION)
KNOWN = frozenset(" ".join(ROLES).split())
SIZE = re.compile(r"(?:is)?d(\d{1,7})(?:rolls?|results?|face)?")


@frozen
class Header:
    separator: str
    line: int
    headings: tuple[str, ...]
    sample: tuple[Sequence[str], ...]


@frozen
class Columns:
    faces: tuple[tuple[int, int | None], ...]
    """Each column of faces, with the die's size if its heading gives one."""
    certain: bool
    """Whether those columns are known to hold bare faces, rather than totals."""
    die: int | None
    flags: tuple[tuple[int, int], ...]
    """Each yes-or-no column such as "D20?", with its die's size."""
    who: int | None
    date: int | None
    time: int | None
    total: int | None
    formula: int | None
    session: int | None
    secret: int | None
    kept: int | None
    source: int | None
    """In legendlog's own CSV, it marks the dice that an earlier row already has."""

    @property
    def of_the_roll(self) -> list[int]:
        """All but those that say who rolled, and when."""
        single = self.die, self.total, self.formula, self.secret, self.kept, self.source
        return [at for at, _ in self.faces + self.flags] + [at for at in single if at is not None]

    @property
    def used(self) -> set[int | None]:
        return {*self.of_the_roll, self.who, self.date, self.time, self.session}


def find_header(head: str, options: ReadOptions) -> Header | None:
    """The line, near the top, that looks most like a header under any of the separators."""
    lines = head.splitlines(keepends=True)[: TITLE_LINES + SAMPLE_ROWS]
    wanted = KNOWN | {_name(options.face_column or "face")}
    best, best_score = None, (0, 0)
    for separator in SEPARATORS:
        numbers_above = False
        for index, line in enumerate(lines[:TITLE_LINES]):
            row = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
            filled = [cell for cell in row if cell.strip()]
            if any(cells.numbers(cell) for cell in filled):
                numbers_above = True
                continue
            names = [_name(cell) for cell in filled]
            known = sum(name in wanted or bool(SIZE.fullmatch(name)) for name in names)
            if (numbers_above or line.startswith("#")) and known < 2:
                continue
            if (known or len(filled) > 1) and (known, len(filled)) >= best_score:
                best, best_score = (separator, index, row), (known, len(filled))
    if best is None:
        return None
    separator, index, row = best
    below = csv.reader(lines[index + 1 :], delimiter=separator, skipinitialspace=True)
    sample = tuple(row for row in islice(below, SAMPLE_ROWS) if any(row))
    if not best_score[0] and sum(len(other) == len(row) for other in sample) * 2 <= len(sample):
        return None
    return Header(separator, index + 1, tuple(map(text, row)), sample)


def choose(header: Header, options: ReadOptions) -> Columns:
    names = [_name(heading) for heading in header.headings]

    def holds(column: int, test: Callable[[str], object]) -> bool:
        values = [row[column] for row in header.sample if column < len(row)]
        values = [value for value in values if cells.tidy(value) not in cells.BLANK]
        return 2 * sum(bool(test(value)) for value in values) >= len(values)

    def named(*tiers: str, among: Sequence[int] = range(len(names))) -> list[int]:
        found = ([column for column in among if names[column] in tier.split()] for tier in tiers)
        return next(filter(None, found), [])

    def one(option: str, choice: str | None, what: str, found: list[int]) -> int | None:
        if choice is not None:
            return _chosen(header, option, choice)
        if len(found) > 1:
            both = " or ".join(f'"{header.headings[column]}"' for column in found)
            raise Unreadable(f"{what} could be in {both}; say which with {option}")
        return found[0] if found else None

    def first(tiers: Sequence[str]) -> int | None:
        return next(iter(named(*tiers)), None)

    sized = [(at, int(size[1])) for at, name in enumerate(names) if (size := SIZE.fullmatch(name))]
    flags = [(at, sides) for at, sides in sized if _is_yes_or_no(header, at)]
    wide = [pair for pair in sized if pair not in flags]
    numeric = [at for at in range(len(names)) if holds(at, cells.numbers)]
    sure = named(NATURAL.replace("faces ", ""), NATURAL, among=numeric)
    likely = sure or ([] if wide else named(VAGUE, among=numeric))
    face = one("--face-column", options.face_column, "the faces", likely)
    if face is None and not wide:
        raise Unreadable(
            f"no column is plainly the face that each die showed ({_listed(header)}); "
            "name it with --face-column"
        )
    others = [at for at in range(len(names)) if at != face]
    written = [at for at in others if holds(at, cells.dice) and not holds(at, cells.numbers)]
    sizes = named(*DIE, among=[at for at in others if at in numeric or at in written]) or written
    die = one("--die-column", options.die_column, "the die's size", sizes)
    faces = wide if face is None else [(face, dict(wide).get(face))]
    if die is None and not flags and faces[0][1] is None and options.sides is None:
        raise Unreadable(
            "the table does not say which die was thrown; give its size with --sides, "
            "or name the column that has it with --die-column"
        )
    when = one("--time-column", options.time_column, "the time", named(*DATE)[:1] or named(*TIME))
    return Columns(
        faces=tuple(faces),
        certain=bool(sure) or options.face_column is not None,
        die=die,
        flags=tuple(flags),
        who=one("--who-column", options.who_column, "the roller's name", named(*WHO)),
        date=when,
        time=None if first(TIME) == when else first(TIME),
        total=first(TOTAL),
        formula=first(FORMULA),
        session=first(SESSION),
        secret=first(SECRET),
        kept=first(KEPT),
        source=first(SOURCE),
    )


def _is_yes_or_no(header: Header, column: int) -> bool:
    values = {cells.tidy(row[column]) for row in header.sample if column < len(row)}
    faces = any((cells.number(value) or 0) > 1 for value in values)
    return not faces and not values.isdisjoint((cells.YES | cells.NO) - {"1"})


def _name(heading: str) -> str:
    return re.sub(r"[\W_]", "", cells.tidy(heading))


def _listed(header: Header) -> str:
    return "its columns are " + ", ".join(f'"{h[:40]}"' for h in header.headings[:20] if h)


def _chosen(header: Header, option: str, choice: str) -> int:
    found = [at for at, heading in enumerate(header.headings) if _name(heading) == _name(choice)]
    if len(found) == 1:
        return found[0]
    if (position := cells.number(choice)) and 1 <= position <= len(header.headings):
        return position - 1
    problem = "names several columns; give its number" if found else "is not a column"
    raise Unreadable(f'{option} "{choice}" {problem} ({_listed(header)})')
