"""The events of every game, in words."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from typing import Any

from legendlog.events import common
from legendlog.events.base import Told
from legendlog.events.chain import Head, receipt, record_of
from legendlog.events.codec import Undecodable
from legendlog.events.errors import Damaged
from legendlog.events.log import Line, line_of
from legendlog.projections import projector
from legendlog.projections.projection import Projection
from legendlog.projections.view import MISFIT, Misfit
from legendlog.projections.wording import sentence

Formatter = Callable[[common.CommandIssued], str]


def _dice(event: common.DiceRolled) -> Told:
    runs = groupby(event.dice, key=lambda die: die[0])
    faces = "; ".join(
        f"d{sides}: " + ", ".join(str(face) for _, face in run) for sides, run in runs
    )
    match event.source:
        case "physical":
            return Told(f"Physical dice, typed in and not verifiable. {faces}", "note")
        case "reused":
            return Told(f"The same dice as in #{event.of}. {faces}", "quiet")
    return Told(f"{event.source.capitalize()} dice. {faces}", "quiet")


def _totalled(roll: common.RollTotalled) -> Told:
    who = f"{roll.who} rolls" if roll.who else "Rolled"
    aside = roll.purpose if re.fullmatch(r"\([^()]*\)", roll.purpose or "") else f"({roll.purpose})"
    purpose = f" {aside}" if roll.purpose else ""
    return Told(f"{who} {roll.working} = {roll.total}{purpose}")


def _imported(roll: common.RollImported) -> Told:
    total = f" = {roll.total}" if roll.total else ""
    facts = ["imported", roll.when, "face not recorded" if roll.unrecorded else None]
    account = ", ".join(filter(None, facts))
    return Told(f"{roll.who or 'Someone'} rolled {roll.formula}{total} ({account})")


def _session(number: int, opened: common.SessionOpened) -> str:
    title = f": {opened.title}" if opened.title else ""
    if opened.commitment is None:
        return f"Session {number}{title} (imported)."
    chosen = " Its seed was chosen, so its dice could be known ahead." if opened.chosen else ""
    return sentence(f"Session {number} opens{title}") + chosen


def _revealed(
    projection: Projection[Any], event: common.SecretRevealed, format_command: Formatter
) -> Told:
    with suppress(Undecodable, Damaged):
        line = line_of(record_of(event.line))
        if not isinstance(line.event, common.SecretRevealed):
            text, tone = tell(projection, line, format_command)
            # The story has each change to hidden figures in its own place from now on.
            change = line.event.traits.screen == "changes" and not line.event.stays_hidden()
            quiet = tone == "quiet" or change
            return Told(f"Revealed from #{line.seq}: {text}", "quiet" if quiet else "note")
    return Told("Something is revealed that cannot be read.", "note")


def tell(projection: Projection[Any], line: Line, format_command: Formatter) -> Told:
    match event := line.event:
        case common.CommandIssued(ruling=common.Ruling(concerns, reason)):
            return Told(f"Ruling on #{concerns}: {sentence(reason)}", "correction")
        case common.CommandIssued():
            return Told(format_command(event), "quiet")
        case common.DiceRolled():
            return _dice(event)
        case common.Withheld():
            return Told("The referee logs something secret.", "note")
        case common.CampaignCreated():
            origin = f" {event.origin}" if event.origin else ""
            return Told(f"The campaign begins.{origin}", "heading")
        case common.CommandRetracted(first, last):
            return Told(f"Taken back: #{first} to #{last}.", "correction")
        case common.SessionOpened():
            text = _session(projection.session_of(line.seq), event)
            proof = f" Receipt {receipt(Head(line.seq, line.hash))}" if event.commitment else ""
            return Told(text + proof, "heading")
        case common.SessionClosed(seed=None):
            return Told(f"Session {projection.session_of(line.seq)} ends.", "note")
        case common.SessionClosed():
            number, proof = projection.session_of(line.seq), receipt(Head(line.seq, line.hash))
            return Told(
                f"Session {number} closes and its seed is revealed. Receipt {proof}", "note"
            )
        case common.DiceStirred(witness=str(witness)):
            return Told(f"{witness}'s phone stirs the dice.", "quiet")
        case common.DiceStirred() | common.OldStir():
            return Told(f"The dice are stirred with “{event.text}”.", "note")
        case common.RollTotalled():
            return _totalled(event)
        case common.CommandSealed(first):
            return Told(f"The secret command of #{first} ends.", "quiet")
        case common.RefereeAwaited(on):
            return Told(
                f"The table is {'' if on else 'no longer '}waiting for the referee.", "quiet"
            )
        case common.RollImported():
            return _imported(event)
        case common.NoteMade():
            return Told(f"Note: {event.text}", "note")
        case common.RuleChanged():
            return Told(f"House rule: {event.key} is now {event.value}.", "correction")
        case common.SecretRevealed():
            return _revealed(projection, event, format_command)
        case common.SecretSeedRevealed():
            return Told(f"The secret seed of session {event.session} is revealed.", "note")
    try:
        return projector.tell(event)
    except MISFIT as error:
        raise Misfit(line.seq, "its fields make no sense") from error
