"""Refusing a command that would show a secret after all, or leave the two views at odds."""

from collections.abc import Collection, Sequence
from typing import Any

from legendlog.engine.declaring.command import Order
from legendlog.engine.parts.timers import TurnState, whose_turn
from legendlog.engine.parts.turns import TurnEnded
from legendlog.engine.playing.hidden import (
    NO_REASON,
    NamesASecret,
    Sensitive,
    drift,
    holds,
    own_words,
    without_namesakes,
)
from legendlog.events.base import Event
from legendlog.events.common import CommandIssued
from legendlog.events.references import names_in, part_of, texts
from legendlog.projections.projection import Projection
from legendlog.projections.projector import FOR_THE_REFEREE
from legendlog.projections.state import State


class Drift(Sensitive):
    """A game's rule would leave an open sheet different for the referee."""


def refuse_if_words_tell(
    typed: Order, words: Collection[str], shown: Sequence[Event], unknown: Collection[str]
) -> None:
    """Refuse a person's unquoted `words` if they would publish a name that the players lack.

    `shown` are the open events, with the command's own line if that is open.
    """
    if typed.quoted is None or not words:
        return
    published = {text.value for event in shown for text in texts(event)}
    published.update(words if shown and isinstance(shown[0], CommandIssued) else ())
    for name in sorted(without_namesakes(unknown, shown)):
        used = (any(holds(text, name) for text in each) for each in (words, published))
        if all(used) and not any(holds(text, name) for text in typed.quoted):
            advice = "Put `secret` before the line, or put the words in quotes to publish them."
            raise NamesASecret(
                f"The players do not know of {name}. {advice}",
                f"Those words could give a secret away. {advice}",
            )


def refuse_if_it_shows(projection: Projection[Any], order: Order, shown: Sequence[Event]) -> None:
    """Refuse a line that is meant to be secret, given its open effects."""
    names, why = projection.projector.names, None
    known = {*names(projection.players.state)}
    said = {text.value for event in shown for text in texts(event)}.difference(known)
    part = next(filter(None, map(part_of, shown)), None)
    if part and order.secret and not order.command.spec.dice:
        why = f"the players can already see {part}"
    elif any(holds(text, each) for each in own_words(order) for text in said - {part}):
        why = "its words would stand on an open sheet"
    elif order.command.spec.screened and any(e.traits.screen == "changes" for e in shown):
        why = "it states figures that the players can see"
    elif not known <= {*names(projection.state)}:
        why = "it would take away something that the players can see"
    if why:
        start = "That" if order.secret else "A correction of a secret is secret, and this one"
        refusal = (
            f"{start} cannot be secret, since {why}. Nothing was logged. Play it openly, or keep "
            "it for later with: secret note on WHO: TEXT"
        )
        raise Sensitive(refusal, refusal)


def refuse_if_it_drifts(
    projection: Projection[Any], words: Collection[str], sealed: Sequence[Event], unknown: set[str]
) -> None:
    """Refuse sealed effects that change an open sheet, unless they are private or secret parts."""
    if not (name := _drifting(projection, sealed)):
        return
    why = (
        f"names a secret, and would change {name} for the referee alone. Reveal it first, or use "
        "other words. Nothing was logged."
    )
    for text in words:
        if any(holds(text, secret) for secret in unknown):
            raise Sensitive(f"“{text}” {why}", NO_REASON)
    raise Drift(f"That {why}", NO_REASON)


def _drifting(projection: Projection[Any], sealed: Sequence[Event]) -> str | None:
    """An open thing that those effects, which the referee's view shows, have made to differ."""
    if all(event.traits.private for event in sealed):
        return None
    known = {*projection.projector.sheet_names(projection.players.state)}
    if gone := known.difference(projection.projector.sheet_names(projection.state)):
        return min(gone)
    earlier = [*projection.sealed_effects.items()]
    now = [*earlier, *((projection.head.seq, event) for event in sealed)]
    wide = any(event.traits.wide for event in sealed)
    for name in sorted(known if wide else known & names_in(*sealed)):
        if found := {*drift(projection, projection.players.state, name, now)}:
            before = projection.before(projection.head.seq + 1)
            if not found <= {*drift(before, before.players.state, name, earlier)}:
                return name
    return None


def refuse_if_it_ends_a_hidden_turn(
    ours: State, events: Sequence[Event], hidden: set[str], openly: bool
) -> None:
    """A hidden thing can have the turn while the table waits for something else, such as a roll.

    The players' state then shows the next creature's turn, which must not end before it has begun.
    """
    acting = whose_turn(ours) if isinstance(ours, TurnState) else None
    if acting in hidden and any(isinstance(event, TurnEnded) for event in events):
        waiting = FOR_THE_REFEREE.text
        advice = f"It is {acting}'s turn. To end it, type: {acting} is done"
        raise Sensitive(waiting if openly else advice, waiting)
