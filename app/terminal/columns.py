"""Tables that fit the screen without breaking a word or a figure."""

from collections.abc import Collection, Iterator, Sequence

from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from legendlog.terminal.screen import console

_GAP = 2


def fitted(
    rows: Sequence[Sequence[Text]],
    styles: Sequence[str],
    prose: Collection[int] = (0,),
    right: Collection[int] = (),
    names: int = 1,
) -> Iterator[RenderableType]:
    """A row of headings and the rows under it, as one table or, if that is too wide, several.

    Headings, and the columns in `prose`, may wrap between words. Those in `right` are set to the
    right. The first `names` columns say what a row is, and stand in each table.
    """
    room = console().width + _GAP
    columns = [[row[n].plain if row[n:] else "" for row in rows] for n in range(len(styles))]
    widest = [max(map(cell_len, cells)) for cells in columns]
    least = [_least(cells, n in prose) for n, cells in enumerate(columns)]
    parts: list[list[int]] = [[*range(names)]]
    for n in (n for n in range(names, len(columns)) if widest[n]):
        if parts[-1][names:] and sum(least[m] + _GAP for m in (*parts[-1], n)) > room:
            parts.append([*range(names)])
        parts[-1].append(n)
    for part in parts:
        table, spare = Table.grid(padding=(0, _GAP)), room - sum(least[n] + _GAP for n in part)
        for n in part:
            more = max(0, min(spare, widest[n] - least[n]))
            spare -= more
            table.add_column(
                style=styles[n],
                justify="right" if n in right else "left",
                overflow="fold",
                width=least[n] + more if spare >= 0 else None,
            )
        for row in rows:
            table.add_row(*(row[n] if row[n:] else "" for n in part))
        yield from [Text()] * (part is not parts[0]) + [table]


def _least(cells: Sequence[str], wraps: bool) -> int:
    heading, *rest = cells
    pieces = [*heading.split(), *(" ".join(rest).split() if wraps else rest)]
    return max(map(cell_len, pieces), default=0)
