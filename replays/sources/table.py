"""A CSV or TSV table with a roll on each row."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, repeat
from operator import itemgetter

from legendlog.projections.wording import listed
from legendlog.replays.sources import cells
from legendlog.replays.sources.columns import Columns, Header, choose
from legendlog.replays.sources.dates import CLOCK, DateOrder, any_date, order_shown
from legendlog.replays.sources.entries import MAX_LOST, OFF_THE_DIE, Entry, Throw, text
from legendlog.replays.sources.rolls import UNKNOWN_SIZE, Die
from legendlog.replays.sources.source import COMMENTS, MAX_SIDES, Source, Unreadable

OPEN = cells.NO | cells.BLANK
SUM = re.compile(r"\s*(grand |sub-?)?(totals?|sum|average|mean)\b", re.I)
NO_FACE = "rows where the face was not noted"
# A column of faces has a few slips of the pen; a column of totals has far more.
TOLERATED_SLIPS = 0.05
REMEMBERED = 10_000
MOST_NAMED = 20


def entries(source: Source, header: Header) -> Iterator[Entry]:
    if not header.sample:
        raise Unreadable(f"it has a header on line {header.line}, but no rows below it")
    columns = choose(header, source.options)
    source.leave_out(*_unread(header, columns))
    order = source.options.date_order or _date_order(source, header, columns)
    rows, slips, first_slip = 0, 0, ""
    spellings: dict[str, str] = {}
    # Rows mostly differ only in who and when, so what the other cells say is worked out once.
    read: dict[object, Entry] = {}
    cells_of_roll = itemgetter(*columns.of_the_roll)
    for line, row in _rows(source, header):
        place, alike = f"line {line}", cells_of_roll(row)
        if (roll := read.get(alike)) is None:
            if len(read) == REMEMBERED:
                read.clear()
            roll = read[alike] = _roll(place, row, columns, source)
        speaker, session = _label(row, columns.who), _label(row, columns.session)
        speaker = speaker and spellings.setdefault(cells.tidy(speaker), speaker)
        time, clock = _when(_label(row, columns.date), _label(row, columns.time), order)
        rows += 1
        if OFF_THE_DIE in roll.skipped:
            slips, first_slip = slips + 1, first_slip or place
        yield Entry(
            place, None, 0, time, speaker, roll.secret, session, clock, roll.throws, roll.skipped
        )
    if slips > (TOLERATED_SLIPS * rows if columns.certain else 0):
        raise Unreadable(
            f"{first_slip} has a face that is not on its die ({slips:,} of {rows:,} rows do). "
            "Correct it, or check --sides; if that column holds totals, name the column of "
            "bare faces with --face-column"
        )


def _unread(header: Header, columns: Columns) -> Iterator[str]:
    if header.line > 1:
        yield f"what stands above the header on line {header.line}"
    names = [
        f"“{heading[:40]}”" if heading else f"number {at + 1}"
        for at, heading in enumerate(header.headings)
        if at not in columns.used and (heading or any(_cell(row, at) for row in header.sample))
    ]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1:,} more"]
    if names:
        yield f"the column{'s' * (len(names) > 1)} {listed(names)}"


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
            if not "".join(row).strip():
                continue
            if len(row) < max(2, width) and row[0].startswith("#"):
                source.leave_out(COMMENTS)
                continue
            if len(row) < width and not ended and _is_a_start(row, header):
                raise Unreadable(f"line {line} is cut off: it has {len(row)} of {width} cells")
            if len(row) > width and "".join(row[width:]).strip():
                raise Unreadable(f"line {line} has {len(row)} cells, but the header has {width}")
            if row[0].strip() != header.headings[0] or tuple(map(text, row)) != header.headings:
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


@lru_cache(maxsize=4096)
def _when(
    date: str | None, clock: str | None, order: DateOrder | None
) -> tuple[int | None, str | None]:
    """The moment, or else whatever was written for it."""
    written = f"{date or ''} {clock or ''}".strip()
    time = any_date(written, order) if written and not CLOCK.fullmatch(written) else None
    return time, None if time else written or None


def _roll(place: str, row: Sequence[str], columns: Columns, source: Source) -> Entry:
    entry = Entry(place, secret=cells.tidy(_cell(row, columns.secret)) not in OPEN)
    if cells.tidy(_cell(row, columns.source)) == "reused":
        entry.skipped.append("dice that an amended roll used again")
        return entry
    for column, sides in columns.faces:
        if len(columns.faces) == 1 or row[column].strip():
            dice = cells.Dice(1, sides, "") if sides else _dice(row, columns, source)
            _add(entry, row, column, dice, columns)
    if not entry.throws and not entry.skipped:
        entry.skipped.append("rows without a face")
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
        # A column such as "D20?" does say which die it was not.
        thrown = cells.numbers(row[column]) and not columns.flags and not any(map(SUM.match, row))
        entry.lose("rows that do not say which die was thrown", [UNKNOWN_SIZE] if thrown else [])
        return
    faces = cells.numbers(row[column])
    if faces is None:
        blank = cells.tidy(row[column]) in cells.BLANK
        entry.skipped.append(NO_FACE if blank else "rows where the face is not a whole number")
        formula = _label(row, columns.formula) or f"{dice.number}d{dice.sides}{dice.more}"
        lost = (dice.sides,) * min(max(1, dice.number), MAX_LOST)
        entry.throws.append(Throw(text(formula), _label(row, columns.total) or "", (), lost))
    elif len(faces) < dice.number or "d" in dice.more.replace("dh", "").replace("dl", ""):
        sizes = repeat(dice.sides, dice.number)
        others = (int(sides) for sides in re.findall(r"d([0-9]{1,9})", dice.more))
        entry.lose("rows that do not give a face for each of several dice", chain(sizes, others))
    elif dice.more and len(faces) == 1 and not columns.certain:
        raise Unreadable(
            f'{entry.place} rolls "{text(_cell(row, columns.die))}", so {faces[0]} could be the '
            "face or the total; name the column of bare faces with --face-column"
        )
    else:
        kept = cells.tidy(_cell(row, columns.kept)) not in cells.NO
        bare = str(sum(faces))
        total = bare if columns.total is None and not dice.more else _label(row, columns.total)
        more = dice.more or ("" if total in (None, bare) else " with modifiers")
        formula = _label(row, columns.formula) or f"{len(faces)}d{dice.sides}{more}"
        entry.add(formula, total, [Die(dice.sides, face, kept) for face in faces])
