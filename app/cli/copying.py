"""`export` and `import`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from legendlog.api.campaign import Campaign
from legendlog.cli.options import File, Gm, Json
from legendlog.events.log import open_source
from legendlog.projections.wording import count
from legendlog.replays.copies import import_copy
from legendlog.terminal.screen import line, show, show_json


def export(
    file: File,
    out: Annotated[Path, Argument(help="OUT.jsonl for the log, or OUT.csv for every die.")],
    gm: Gm = False,
    json: Json = False,
) -> None:
    """Write the players' copy of the log, or with --gm a full backup."""
    with Campaign.open(file, gm=gm) as campaign:
        if out.suffix.lower() == ".csv":
            rows, damage = campaign.export_rolls(out), None
            facts, what = {"dice": rows}, count(rows, "die", "dice")
        else:
            copied = campaign.export(out)
            facts, what, damage = (
                {"events": copied.events},
                count(copied.events, "event"),
                copied.damage,
            )
    copy = "the referee's copy, with its secrets" if gm else "the players' copy"
    if json:
        show_json({"out": str(out), **facts, "damage": damage and str(damage)})
    else:
        show(line(f"Wrote {what} to {out}: {copy}."))
    if damage:
        show(line(f"{damage} The copy holds the whole commands before that."), stderr=True)
        raise Exit(1)


def import_(
    file: Annotated[str, Argument(metavar="FILE", help="The campaign to make or add to.")],
    source: Annotated[str, Argument(help="An export.")],
    json: Json = False,
) -> None:
    """Restore a campaign from an export, or extend it from a longer copy."""
    with closing(open_source(source)) as copy:
        copied = import_copy(file, copy)
    if json:
        show_json({"events": copied.events})
        return
    show(line(f"Added {count(copied.events, 'event')}." if copied.events else "Nothing is new."))
    if copied.still_withheld:
        show(
            line("Lines that were stored as withheld stay so. To have them, import to a new file.")
        )
