"""`chances`, and what `audit --worth` and `replay --chances` take from it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from attrs import asdict
from typer import Option

from legendlog.api.campaign import Campaign
from legendlog.cli.options import File, Gm, Json, Session
from legendlog.engine.inputs.assigning import assignment
from legendlog.replays.audit import Audit
from legendlog.terminal.checks import audit_view
from legendlog.terminal.screen import line, show, show_json

if TYPE_CHECKING:
    from legendlog.api.chances import Chances

Worth = Annotated[bool, Option("--worth", help="With what it did to the party's chance.")]
Drawn = Annotated[bool, Option("--chances", help="With --html: draw the party's chances.")]


def _weigh(campaign: Campaign, workers: int | None = None, **options: Any) -> "Chances":
    from legendlog.api import chances
    from legendlog.engine.simulation.workers import cores
    from legendlog.terminal.meter import meter

    with meter() as progress:
        return chances.chances(
            campaign,
            workers=cores() if workers is None else workers,
            progress=partial(progress, "Playing on from each moment"),
            **options,
        )


def write_page_with_chances(
    campaign: Campaign, path: str | Path, session: int | None = None
) -> None:
    from legendlog.web import write_page

    write_page(campaign, path, session, _weigh(campaign, session=session))


def show_with_worth(campaign: Campaign, audit: Audit, json: bool) -> None:
    from legendlog.api.chances import words, worth
    from legendlog.engine.simulation.workers import cores
    from legendlog.terminal.meter import meter

    with meter() as progress:
        playing = partial(progress, "Playing on from before and after")
        found = worth(campaign, audit.last, workers=cores(), progress=playing)
    if json:
        show_json({**asdict(audit, recurse=False), "worth": found})
    else:
        show(*audit_view(audit), line(words.worth(found), "bold"))


def chances(
    file: File,
    session: Session = None,
    runs: Annotated[int, Option(metavar="N", help="From each moment.")] = 400,
    seed: Annotated[str, Option(metavar="TEXT", help="Another gives other runs.")] = "chances",
    set_: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change how the bots play.")
    ] = None,
    fit: Annotated[bool, Option(help="Give the bots your table's habits.")] = True,
    workers: Annotated[
        int | None, Option(metavar="N", help="Processes. By default, one a core.")
    ] = None,
    gm: Gm = False,
    json: Json = False,
) -> None:
    """How close was that? The party's chance of winning at each moment of its fights."""
    from legendlog.terminal.chances import chances_view

    changes = dict(map(assignment, set_ or ()))
    with Campaign.open(file, gm=gm) as campaign:
        found = _weigh(
            campaign, workers, session=session, runs=runs, seed=seed, set=changes, fit=fit
        )
    if json:
        show_json(found.document())
    else:
        show(*chances_view(found, session))
