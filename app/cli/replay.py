"""`replay`."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from legendlog.api.campaign import Campaign
from legendlog.cli.chances import Drawn, write_page_with_chances
from legendlog.cli.options import File, Gm, Json, Session
from legendlog.events.errors import BadInput
from legendlog.events.location import name_of
from legendlog.replays.outputs import Story, refuse_to_overwrite
from legendlog.terminal.screen import line, show, show_json
from legendlog.terminal.story import story_lines


def _write(
    campaign: Campaign,
    session: int | None,
    html: Path | None,
    markdown: Path | None,
    full: bool,
    chances: bool,
    json: bool,
) -> None:
    from legendlog.web import write_page, write_recap
    from legendlog.web.page import whose_copy

    if html and markdown and html.resolve() == markdown.resolve():
        raise BadInput("--html and --markdown need a file each.")
    asked: tuple[tuple[str, str, Path | None, Callable[..., None]], ...] = (
        ("html", "page", html, write_page_with_chances if chances else write_page),
        ("markdown", "recap", markdown, partial(write_recap, full=full)),
    )
    outputs = [(option, kind, path, write) for option, kind, path, write in asked if path]
    for _, kind, path, _ in outputs:
        refuse_to_overwrite(path, Story(kind, campaign.source, campaign.gm, session, full))
    for _, _, path, write in outputs:
        write(campaign, path, session)
        if not json:
            show(line(f"Wrote {path}: {whose_copy(campaign)}."))
    if json:
        show_json({option: name_of(path) for option, _, path, _ in outputs})


def replay(
    file: File,
    session: Session = None,
    html: Annotated[
        Path | None, Option(metavar="OUT", help="Write a page that verifies itself.")
    ] = None,
    markdown: Annotated[
        Path | None, Option(metavar="OUT", help="Write a short recap for Obsidian or Discord.")
    ] = None,
    full: Annotated[bool, Option("--full", help="Put every roll in the recap.")] = False,
    chances: Drawn = False,
    step: Annotated[bool, Option("--step", help="Step through it with the keys.")] = False,
    gm: Gm = False,
    json: Json = False,
) -> None:
    """Tell a campaign or one session as a story, with what changed on each sheet."""
    if full and not markdown:
        raise BadInput("--full goes with --markdown.")
    if chances and not html:
        raise BadInput("--chances goes with --html. For the terminal, see: legendlog chances")
    with Campaign.open(file, gm=gm) as campaign:
        if html or markdown:
            _write(campaign, session, html, markdown, full, chances, json)
        elif json:
            show_json({"beats": list(campaign.timeline(session))})
        elif step:
            if not (sys.stdin.isatty() and sys.stdout.isatty()):
                raise BadInput("--step needs a terminal.")
            from legendlog.terminal.stepper import step_through

            step_through(campaign, session)
        else:
            for told in story_lines(campaign.timeline(session)):
                show(told)
