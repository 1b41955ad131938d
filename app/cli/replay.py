"""`replay`."""

import sys
from typing import Annotated

from typer import Option

from legendlog.api.campaign import Campaign
from legendlog.cli.options import File, Gm, Json, Session
from legendlog.events.errors import BadInput
from legendlog.terminal.screen import show, show_json
from legendlog.terminal.story import story_lines


def replay(
    file: File,
    session: Session = None,
    step: Annotated[bool, Option("--step", help="Step through it with the keys.")] = False,
    gm: Gm = False,
    json: Json = False,
) -> None:
    """Tell a campaign or one session as a story, with what changed on each sheet."""
    with Campaign.open(file, gm=gm) as campaign:
        if json:
            show_json({"beats": list(campaign.timeline(session))})
        elif step:
            if not (sys.stdin.isatty() and sys.stdout.isatty()):
                raise BadInput("--step needs a terminal.")
            from legendlog.terminal.stepper import step_through

            step_through(campaign, session)
        else:
            for told in story_lines(campaign.timeline(session)):
                show(told)
