"""`fairness`."""

from typing import Annotated

from typer import Argument

from legendlog.api import imports
from legendlog.cli import sources
from legendlog.cli.options import Gm, Json
from legendlog.replays.sources import ReadOptions
from legendlog.terminal.meter import meter
from legendlog.terminal.screen import show, show_json


def fairness(
    source: Annotated[
        str,
        Argument(
            metavar="SOURCE",
            help="A campaign, an export, Foundry or Roll20 chat, a table or a list of throws.",
        ),
    ],
    gm: Gm = False,
    json: Json = False,
    sides: sources.Sides = None,
    face_column: sources.FaceColumn = None,
    die_column: sources.DieColumn = None,
    who_column: sources.WhoColumn = None,
    time_column: sources.TimeColumn = None,
    date_order: sources.DateOrder = None,
    encoding: sources.Encoding = "utf-8-sig",
) -> None:
    """Are the dice cursed? By die size, character and session, with each character's luck.

    For a campaign, or Foundry or Roll20 chat, --sides keeps the report to one size of die.
    """
    from legendlog.terminal.fairness import fairness_view

    columns = face_column, die_column, who_column, time_column
    options = ReadOptions(sides, *columns, date_order, encoding)
    with meter() as progress:
        report = imports.fairness(source, options, gm=gm, progress=progress)
    if json:
        show_json(report)
    else:
        show(*fairness_view(report))
