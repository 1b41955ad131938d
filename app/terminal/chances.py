"""Chances in the terminal."""

from collections.abc import Iterator
from textwrap import shorten

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from legendlog.api.chances import Chances, Curve, words
from legendlog.terminal.screen import bar, grid, line

_BAR = 12
_LONGEST_TEXT = 300


def _moments(curve: Curve) -> Table:
    table, turning = Table.grid(padding=(0, 1), expand=True), {s.seq for s in curve.turning_points}
    table.add_column(
        style="dim", justify="right", no_wrap=True, width=len(str(curve.points[-1].number)) + 3
    )
    table.add_column(justify="right", no_wrap=True, width=10)
    table.add_column(style="cyan", width=_BAR + 1)
    table.add_column(no_wrap=True, overflow="ellipsis", ratio=1)
    for point in words.shown(curve.points):
        style = "bold" if point.seq in turning else ""
        cells = f"#{point.number}", words.point(point), bar(point.mean, _BAR), point.text
        table.add_row(*(line(cell, style) for cell in cells))
    return table


def _turning_points(curve: Curve) -> Table:
    table = grid("dim", "", "")
    for swing in curve.turning_points:
        moved = line(words.moved(swing), "green" if swing.change > 0 else "red")
        table.add_row(line(f"#{swing.number}"), moved, line(shorten(swing.text, _LONGEST_TEXT)))
    return table


def chances_view(found: Chances, session: int | None) -> Iterator[RenderableType]:
    if found.hidden:
        yield from (line(words.hidden(found.hidden), "yellow"), *[Text()] * bool(found.troubles))
    elif not found.troubles:
        where = "This campaign" if session is None else f"Session {session}"
        yield line(f"{where} has no fight or obstacle to give the chances of.")
    if not found.troubles:
        return
    for curve in found.troubles:
        yield line(f"{curve.name}, in session {curve.session}", "bold")
        yield _moments(curve)
        if curve.turning_points:
            yield line("Turning points:")
            yield Padding(_turning_points(curve), (0, 0, 0, 2), expand=False)
        yield line(curve.answer, "bold")
        if gave_up := words.giving_up(curve.points):
            yield line(gave_up)
        yield Text()
    whose, *habits = words.fitted(found)
    yield line(whose, "" if habits else "dim")
    for habit in habits:
        yield Padding(line(habit), (0, 0, 0, 2), expand=False)
    yield line(words.method(found), "dim")
    for sentence in found.assumptions:
        yield Padding(line(sentence, "dim"), (0, 0, 0, 2), expand=False)
