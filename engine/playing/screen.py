"""The hidden figures of things that the players know, such as a foe's hit points.

A game keeps them by name in one dict, which its hook `screen` gives. An open command runs on the
players' state with those figures added, and only its changes to them are sealed. A reader who lacks
the figures checks the command as far as the rule's first look at them, and all of it once they are
revealed.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from legendlog.events.base import Event, subject
from legendlog.events.common import NameChanged
from legendlog.projections.copying import copy_of
from legendlog.projections.projection import Projection
from legendlog.projections.projector import Projector
from legendlog.projections.state import S


def screened_names(projector: Projector[S], ours: S, theirs: S) -> set[str]:
    """The things that the players know of, and whose figures only the state `ours` has."""
    if not projector.screen or ours is theirs:
        return set()
    lacking = projector.screen(ours).keys() - projector.screen(theirs).keys()
    return lacking and lacking.intersection(projector.names(theirs))


def with_figures(projector: Projector[S], ours: S, theirs: S) -> tuple[S, set[str]]:
    """The players' state, or a copy with the figures of `screened_names` added, and those names."""
    names = screened_names(projector, ours, theirs)
    if projector.screen and names:
        theirs = copy_of(theirs)
        figures = projector.screen(ours)
        projector.screen(theirs).update({n: copy_of(f) for n, f in figures.items() if n in names})
    return theirs, names


def behind(events: Iterable[Event], hidden: set[str]) -> Iterator[bool]:
    """Whether each event gives or changes hidden figures. `hidden` is kept up with the events."""
    for event in events:
        if isinstance(event, NameChanged) and event.who in hidden:
            hidden.symmetric_difference_update({event.who, event.name})
        who, changes = subject(event) or "", event.traits.screen == "changes"
        if changes and event.stays_hidden():
            hidden.add(who)
        yield changes and who in hidden


def gives_away(events: Sequence[Event], hidden: set[str]) -> bool:
    """Whether a command with these events states hidden figures, or words that are private."""
    return any(behind(events, hidden)) or any(event.traits.private for event in events)


def take_out(projector: Projector[S], state: S, events: Iterable[Event], hidden: set[str]) -> None:
    """Make the players' state again of one that had figures added, and then had these events."""
    if projector.screen and hidden:
        list(behind(events, hidden))
        for name in hidden:
            projector.screen(state).pop(name, None)


def sealed_figures(projection: Projection[Any]) -> list[tuple[str, set[int]]]:
    """Each thing that came with hidden figures, and the sealed lines that give and change them."""
    found: list[tuple[str, set[int]]] = []
    latest: dict[str, set[int]] = {}
    for seq, event in projection.sealed_effects.items():
        if event.traits.screen == "changes":
            name = projection.name_now(subject(event) or "", seq)
            if event.stays_hidden():
                latest[name] = set()
                found.append((name, latest[name]))
            latest.get(name, set()).add(seq)
    return found
