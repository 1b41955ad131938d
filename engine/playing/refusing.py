"""Refusing a secret command that would show after all, or leave the two views at odds."""

from collections.abc import Sequence
from typing import Any

from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.shapes import Many, Text, shapes
from legendlog.engine.playing.hidden import (
    NO_REASON,
    Mentions,
    Sensitive,
    drift,
    part_of,
)
from legendlog.events.base import Event, subject, texts
from legendlog.events.common import NameChanged
from legendlog.projections.projection import Projection

_ADVICE = "Reveal it first, or use other words. Nothing was logged."


class Drift(Sensitive):
    """A game's rule would leave an open sheet different for the referee."""


def _free_texts(command: Command, known: set[str]) -> list[str]:
    """The words of a line that need not be the name of anything."""
    return [
        text
        for field, shape in shapes(type(command)).items()
        if isinstance(item := shape.item if isinstance(shape, Many) else shape, Text)
        and (not item.ref or item.ref.new)
        for text in texts(getattr(command, field))
        if text and text not in known
    ]


def refuse_if_it_shows(
    projection: Projection[Any], command: Command, shown: Sequence[Event], known: set[str]
) -> None:
    """For a line marked `secret`, given its open effects and the names that the players knew."""
    names, why = projection.projector.names, None
    if any(map(Mentions(_free_texts(command, known), but=known), shown)):
        why = "its words would stand on an open sheet"
    elif not command.spec.dice and (part := next(filter(None, map(part_of, shown)), None)):
        why = f"the players can already see {part}"
    elif not {*names(projection.players.state)} <= {*names(projection.state)}:
        why = "it would take away something that the players can see"
    if why:
        refusal = (
            f"That cannot be secret, since {why}. Nothing was logged. Play it openly, or keep "
            "it for later with: secret note on WHO: TEXT"
        )
        raise Sensitive(refusal, refusal)


def refuse_if_it_drifts(
    projection: Projection[Any],
    command: Command,
    sealed: Sequence[Event],
    known: set[str],
    hidden: Mentions,
) -> None:
    """A sealed effect cannot go on an open sheet, unless it is private or a part of its own."""
    telling = sorted(filter(hidden, _free_texts(command, known)))
    effects = [event for event in sealed if not event.traits.private]
    for event in (e for e in effects if subject(e) in known and not part_of(e)):
        for text in {*telling}.intersection(texts(event)):
            why = f"“{text}” names a secret, and would stand on an open sheet."
            raise Sensitive(f"{why} {_ADVICE}", NO_REASON)
    if effects and (name := _drifting(projection, sealed, known)):
        why = f"names a secret, and would change {name} for the referee alone. {_ADVICE}"
        if telling:
            raise Sensitive(f"“{telling[0]}” {why}", NO_REASON)
        raise Drift(f"That {why}", NO_REASON)


def _drifting(projection: Projection[Any], sealed: Sequence[Event], known: set[str]) -> str | None:
    """An open thing that those effects, on the referee's view, have made to differ."""
    names = projection.projector.sheet_names
    if gone := {*names(projection.players.state)}.difference(names(projection.state)):
        return min(gone)
    renames = any(isinstance(event, NameChanged) for event in sealed)
    touched = sorted(known if renames else known.intersection(texts(sealed)))
    for name in touched:
        found = drift(projection, name, sealed)
        if found and not {*found} <= {*drift(projection.as_logged(), name)}:
            return name
    return None
