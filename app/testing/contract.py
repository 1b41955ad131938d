"""What must hold of any game's campaign, as assertions."""

from pathlib import Path
from typing import Any

from legendlog.api.campaign import Campaign
from legendlog.engine.declaring.game import Game
from legendlog.engine.syntax.formatting import format_command, order_of
from legendlog.engine.syntax.parser import parse
from legendlog.events.common import CommandIssued
from legendlog.events.errors import BadInput
from legendlog.projections.projection import Projection
from legendlog.projections.sheet import changes
from legendlog.projections.timeline import Beat
from legendlog.replays.audit import audits


def examples_fit_their_lines(game: Game[Any]) -> None:
    for cls in game.commands.values():
        for example in cls.spec.examples if not (cls.spec.common or cls.spec.loads) else ():
            try:
                parsed = parse(game, example, game.folder or Path())
            except BadInput as error:
                raise AssertionError(f"the example “{example}” cannot be read: {error}") from error
            assert parsed, f"{cls.__name__} has an empty example"
            assert cls in {type(o.command) for o in parsed.orders}, (
                f"“{example}” is no {cls.__name__}"
            )


def can_be_typed_again(game: Game[Any], beat: Beat) -> None:
    for issued in (event for event in beat.events if isinstance(event, CommandIssued)):
        order = order_of(game, issued)
        if order.command.spec.lines and not (order.command.spec.common or order.command.spec.loads):
            line = format_command(game, order)
            again = parse(game, line)
            assert again, line
            commands = [each.command for each in again.orders]
            assert order.command.as_typed() in commands, f"{line} reads otherwise"


def only_events_change_the_state(projection: Projection[Any]) -> None:
    for view in projection.views:
        assert view.state == view.logged_state(), "a rule changed the state without an event"


def reopens_the_same(campaign: Campaign, path: Path) -> None:
    for gm in (True, False):
        with Campaign.open(path, gm=gm) as fresh:
            live = campaign.writer.projection(gm)
            state = fresh.reader.fold().state
            assert state == live.state, "the state is another after reopening"
            waiting = live.projector.waiting
            assert waiting(state) == waiting(live.state), "the table waits for another on reopening"


def tells_the_same_story(campaign: Campaign, players: Campaign, live: list[Beat]) -> None:
    """`live` is what the players were told as it happened."""
    outlines: list[list[object]] = []
    for side in (campaign, players):
        outlines.append([])
        for beat, sheets, projection in side.reader.timeline():
            outlines[-1].append([(entry.seq, entry.retracted) for entry in beat.entries])
            due = projection.projector.sheets(projection.state)
            assert sheets == due, (
                f"an event of #{beat.seq} changes a sheet that it does not name, so declare it "
                f"`wide`: {[*changes(sheets, due)]}"
            )
            projection.projector.scene(projection.state)
    assert outlines[0] == outlines[1], "the players' story has other beats than the referee's"
    rebuilt = {entry.seq: entry for beat in players.timeline() for entry in beat.entries}
    for entry in (entry for beat in live for entry in beat.entries):
        now = rebuilt[entry.seq]
        assert now.revealed or now.text.startswith(entry.text), f"#{entry.seq} is told otherwise"


def verifies(campaign: Campaign, players: Campaign, folder: Path) -> None:
    found = campaign.verify()
    assert found.ok and found.rules.status == "passed", found
    players.export(folder / "players.jsonl")
    with Campaign.open(folder / "players.jsonl") as copy:
        assert (found := copy.verify()).ok, found
        list(audits(copy.reader))
    for audit in audits(campaign.reader):
        assert not audit.problems, audit.problems
        for roll in (roll for roll in audit.rolls if roll.odds):
            chances = {each.outcome: each.chance for each in roll.odds}
            assert sum(chances.values()) == 1, f"the odds of #{roll.seq} do not add up to 1"
            assert chances.get(roll.outcome), f"#{roll.seq}'s {roll.outcome} had no chance"
