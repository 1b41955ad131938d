"""A CSV or TSV table with a roll on each row."""

import csv
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from legendlog.replays.sources import cells
from legendlog.replays.sources.columns import Columns, Header, choose
from legendlog.replays.sources.dates import CLOCK, DateOrder, any_date, order_shown
from legendlog.replays.sources.entries import OFF_THE_DIE, Entry, text
from legendlog.replays.sources.history import Die
from legendlog.replays.sources.source import MAX_SIDES, Source, Unreadable

OPEN = cells.NO | cells.BLANK
NO_FACE = "rows where the face was not noted"
# A column of faces has a few slips of the pen; a column of totals has far more.
TOLERATED_SLIPS = 0.05


def entries(source: Source, header: Header) -> Iterator[Entry]:
    columns = choose(header, source.options)
    order = source.options.date_order or _date_order(source, header, columns)
    rows, slips, first_slip = 0, 0, ""
    spellings: dict[str, str] = {}
    for line, row in _rows(source, header):
        entry = _entry(f"line {line}", row, columns, order)
        if entry.speaker:
            entry.speaker = spellings.setdefault(cells.tidy(entry.speaker), entry.speaker)
        for column, sides in columns.faces:
            if len(columns.faces) == 1 or row[column].strip():
                dice = cells.Dice(1, sides, "") if sides else _dice(row, columns, source)
                _add(entry, row, column, dice, columns)
        if not entry.throws and not entry.skipped:
            entry.skipped.append("rows without a face")
        rows += 1
        if OFF_THE_DIE in entry.skipped:
            slips, first_slip = slips + 1, first_slip or entry.place
        yield entry
    if slips > (TOLERATED_SLIPS * rows if columns.certain else 0):
        raise Unreadable(
            f"{first_slip} has a face that is not on its die ({slips:,} of {rows:,} rows do). "
            "Correct it, or check --sides; if that column holds totals, name the column of "
            "bare faces with --face-column"
        )


def _rows(source: Source, header: Header) -> Iterator[tuple[int, list[str]]]:
    width, ended = len(header.headings), True

    def lines() -> Iterator[str]:
        nonlocal ended
        for line in islice(source.lines(), header.line, None):
            ended = line.endswith("\n")
            yield line

    reader = csv.reader(lines(), delimiter=header.separator, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            line = header.line + reader.line_num
            if not "".join(row).strip() or (row[0].startswith("#") and len(row) < max(2, width)):
                continue
            if len(row) < width and not ended and _is_a_start(row, header):
                raise Unreadable(f"line {line} is cut off: it has {len(row)} of {width} cells")
            if "".join(row[width:]).strip():
                raise Unreadable(f"line {line} has {len(row)} cells, but the header has {width}")
            if text(row[0]) != header.headings[0] or tuple(map(text, row)) != header.headings:
                yield line, row + [""] * (width - len(row))
    except csv.Error as error:
        line = header.line + reader.line_num
        raise Unreadable(f"line {line} is cut off or has a stray quote mark ({error})") from None


def _is_a_start(row: Sequence[str], header: Header) -> bool:
    """Whether a short last row is shorter than this table's rows ever are."""
    return sum(len(other) <= len(row) for other in header.sample) <= 1


def _date_order(source: Source, header: Header, columns: Columns) -> DateOrder | None:
    if columns.date is None:
        return None
    if not any(order_shown(text(_cell(row, columns.date))) for row in header.sample):
        return None
    doubt = ""
    for line, row in _rows(source.quietly(), header):
        match order_shown(text(row[columns.date])):
            case "dmy" | "mdy" as order:
                return order
            case "either":
                doubt = doubt or f'"{text(row[columns.date])}" on line {line}'
    raise Unreadable(
        f"the date {doubt} could have the day or the month first; "
        "say which with --date-order dmy or --date-order mdy"
    )


def _cell(row: Sequence[str], column: int | None) -> str:
    return "" if column is None or column >= len(row) else row[column]


def _label(row: Sequence[str], column: int | None) -> str | None:
    return None if column is None else _tidy_label(row[column])


@lru_cache(maxsize=4096)
def _tidy_label(cell: str) -> str | None:
    if (number := cells.number(cell)) is not None:
        return str(number)
    return None if cells.tidy(cell) in cells.BLANK else text(cell)


def _entry(place: str, row: Sequence[str], columns: Columns, order: DateOrder | None) -> Entry:
    entry = Entry(place, speaker=_label(row, columns.who), session=_label(row, columns.session))
    entry.secret = cells.tidy(_cell(row, columns.secret)) not in OPEN
    when = f"{_label(row, columns.date) or ''} {_label(row, columns.time) or ''}".strip()
    if when and not CLOCK.fullmatch(when):
        entry.time = any_date(when, order)
    if entry.time is None:
        entry.clock = when or None
    return entry


def _dice(row: Sequence[str], columns: Columns, source: Source) -> cells.Dice | None:
    """The row's own word on its dice comes first, and `--sides` is for rows that have none."""
    written = _cell(row, columns.die)
    if cells.tidy(written) not in cells.BLANK:
        sides = cells.number(written)
        return cells.dice(written) if sides is None else cells.Dice(1, sides, "")
    for column, sides in columns.flags:
        if cells.tidy(row[column]) in cells.YES:
            return cells.Dice(1, sides, "")
    if columns.flags or source.options.sides is None:
        return None
    return cells.Dice(1, source.options.sides, "")


def _add(
    entry: Entry, row: Sequence[str], column: int, dice: cells.Dice | None, columns: Columns
) -> None:
    if dice is None or not 1 <= dice.sides <= MAX_SIDES:
        entry.skipped.append("rows that do not say which die was thrown")
        return
    faces = cells.numbers(row[column])
    if faces is None:
        blank = cells.tidy(row[column]) in cells.BLANK
        entry.lack(dice.sides, NO_FACE if blank else "rows where the face is not a whole number")
    elif len(faces) < dice.number or "d" in dice.more.replace("dh", "").replace("dl", ""):
        entry.skipped.append("rows that do not give a face for each of several dice")
    elif dice.more and len(faces) == 1 and not columns.certain:
        raise Unreadable(
            f'{entry.place} rolls "{text(_cell(row, columns.die))}", so {faces[0]} could be the '
            "face or the total; name the column of bare faces with --face-column"
        )
    else:
        kept = cells.tidy(_cell(row, columns.kept)) not in cells.NO
        formula = _label(row, columns.formula) or f"{len(faces)}d{dice.sides}{dice.more}"
        plain = columns.total is None and not dice.more
        total = sum(faces) if plain else _label(row, columns.total)
        entry.add(formula, total, [Die(dice.sides, face, kept) for face in faces])
