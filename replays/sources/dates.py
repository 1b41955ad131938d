"""Dates as people and spreadsheets write them, as milliseconds since 1970."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal

from legendlog.replays.sources.entries import milliseconds

DateOrder = Literal["dmy", "mdy"]

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
CLOCK = re.compile(r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)?", re.I)
YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
MONTH_NAME = re.compile(rf"\b({'|'.join(MONTHS)})", re.I)
SPREADSHEET_DAYS_TO_1970 = 25_569


def order_shown(written: str) -> DateOrder | Literal["either"] | None:
    """What a date such as 3/4/2024 says of the order of day and month; None for other forms."""
    date = YEAR_LAST.match(written)
    if date is None:
        return None
    if date[2] == "." or int(date[1]) > 12:
        return "dmy"
    return "mdy" if int(date[3]) > 12 else "either"


def any_date(written: str, order: DateOrder | None) -> int | None:
    if re.fullmatch(r"\d{10}(\.\d+)?|\d{13}", written):
        return milliseconds(float(written))
    if re.fullmatch(r"[345]\d{4}([.,]\d+)?", written):
        days = float(written.replace(",", ".")) - SPREADSHEET_DAYS_TO_1970
        return round(days * 86_400) * 1000
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(written)
        return milliseconds(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
    if date := YEAR_FIRST.match(written):
        return _moment(int(date[1]), int(date[2]), int(date[3]), written)
    if date := YEAR_LAST.match(written):
        day, month = (date[3], date[1]) if order == "mdy" else (date[1], date[3])
        return _moment(int(date[4]), int(month), int(day), written)
    return named_date(written)


def named_date(written: str) -> int | None:
    """A date that names its month in English, such as "April 19, 2020 6:39PM" or "19-Apr-20"."""
    month = MONTH_NAME.search(written)
    numbers = re.findall(r"\d{1,4}", CLOCK.sub("", written))
    if month is None or len(numbers) != 2:
        return None
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _moment(int(year), MONTHS.index(month[1].lower()) + 1, int(day), written)


def _moment(year: int, month: int, day: int, written: str) -> int | None:
    hour = minute = second = 0
    if clock := CLOCK.search(written):
        hour, minute, second = int(clock[1]), int(clock[2]), int(clock[3] or 0)
        if clock[4]:
            hour = hour % 12 + (12 if clock[4].lower() == "p" else 0)
    try:
        full_year = year + 2000 if year < 100 else year
        moment = datetime(full_year, month, day, hour, minute, second, tzinfo=UTC)
    except ValueError:
        return None
    return milliseconds(moment.timestamp() * 1000)
