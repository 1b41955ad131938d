"""`new` and `play`."""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from legendlog.api.campaign import Campaign
from legendlog.api.script import Script
from legendlog.cli.options import File, Gm, Json
from legendlog.engine.declaring.registry import game_named
from legendlog.engine.inputs.assigning import assignment
from legendlog.engine.inputs.files import LARGEST_FILE, read_text, text_of
from legendlog.engine.playing.deciding import NoSession
from legendlog.engine.syntax.formatting import loading
from legendlog.events.errors import BadInput
from legendlog.projections.timeline import Beat
from legendlog.terminal.answers import answer
from legendlog.terminal.screen import line, show, show_json
from legendlog.terminal.story import beat_lines


def _load(campaign: Campaign, typed: str) -> list[Beat]:
    try:
        return [campaign.play(typed)]
    except NoSession:
        lines = 'session start "Making characters"', typed, "session end"
        return [campaign.play(each) for each in lines]


def new(
    file: Annotated[
        str, Argument(metavar="FILE", help="Such as NAME.legend, or a PostgreSQL URL.")
    ],
    game: Annotated[str, Option(metavar="NAME", help="The game. `legendlog games` lists them.")],
    rule: Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="A house rule.")] = None,
    world: Annotated[str | None, Option(metavar="TOML", help="Your own world.")] = None,
    party: Annotated[str | None, Option(metavar="TOML", help="Characters to start with.")] = None,
) -> None:
    """Start a campaign."""
    chosen, rules = game_named(game), dict(map(assignment, rule or ()))
    files = {"world": world, "party": party}
    lines = [loading(chosen, what, typed) for what, typed in files.items() if typed]
    with Campaign.creating(file, game, rules) as campaign:
        beats = [beat for typed in lines for beat in _load(campaign, typed)]
    campaign.close()
    for beat in beats:
        show(*beat_lines(beat))
    name = campaign.source.name
    show(line(f"Created {name} for {chosen.title}. Next: legendlog play {name}"))


def run_script(campaign: Campaign, script: Script, json: bool = False) -> None:
    try:
        _show_script(campaign, script, json)
        sys.stdout.flush()
    except (KeyboardInterrupt, SystemExit, OSError):
        show(line(script.progress(), "yellow"), stderr=True)
        raise


def _show_script(campaign: Campaign, script: Script, json: bool) -> None:
    beats = []
    try:
        for number, result in script:
            if isinstance(result, Beat) and json:
                beats.append(result)
            elif isinstance(result, Beat):
                show(*beat_lines(result))
            elif not json:
                try:
                    show(*answer(campaign, result))
                except BadInput as error:
                    raise script.stopped(number, error) from error
    finally:
        if json:
            show_json({"beats": beats})
    if not json and (waiting := campaign.waiting()):
        show(line(waiting, "dim"))


def play(
    file: File,
    script: Annotated[Path | None, Argument(help="Run this file's lines instead.")] = None,
    gm: Gm = False,
    json: Json = False,
) -> None:
    """Play at a prompt, or run the lines of a script or of standard input."""
    with Campaign.open(file, gm=gm) as campaign, ExitStack() as leaving:
        campaign.writer.store.attend(campaign.writer.projection().head)
        leaving.callback(campaign.writer.store.leave)
        if script and str(script) != "-":
            if not (typed := read_text(script)).strip():
                raise BadInput(f"{script} is empty.")
            lines = Script(campaign, typed, str(script), script.parent)
        elif script or not sys.stdin.isatty():
            typed = text_of(sys.stdin.buffer.read(LARGEST_FILE + 1), "Standard input")
            lines = Script(campaign, typed, "Standard input")
        else:
            from legendlog.terminal.prompt import Prompt
            from legendlog.web.discord import Poster

            poster = leaving.enter_context(closing(Poster(file)))
            Prompt(campaign, lambda: poster.problem, file).run()
            return
        run_script(campaign, lines, json)
