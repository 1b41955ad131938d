"""What the referee has and the players lack."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from legendlog.engine.declaring.command import PHRASES, Order, Ref
from legendlog.engine.declaring.game import Game
from legendlog.engine.inputs.names import plain
from legendlog.engine.syntax.resolving import candidates
from legendlog.events.base import Event, subject
from legendlog.events.errors import Refused
from legendlog.events.references import Text, part_of, references, texts
from legendlog.projections.projection import Projection
from legendlog.projections.sheet import Change, Row, changes
from legendlog.projections.view import MISFIT

NO_REASON = "That cannot be done now, for a reason that is secret."


class Sensitive(Refused):
    """A refusal whose words name a secret, and others that may be shown in front of the players."""

    def __init__(self, whole: str, public: str) -> None:
        super().__init__(whole)
        self.public = public


class NamesASecret(Sensitive):
    """The referee's own words would be published, and they hold a name that the players lack."""


def holds(text: str, name: str) -> bool:
    """Whether a name stands in some text as whole words, in any letter case."""
    text, name = plain(text), plain(name)
    return name in text and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def rows_of(projection: Projection[Any], state: Any, owner: str, part: str) -> list[Row]:
    """The rows that show an item, a tag or a status on a sheet."""
    sheet = projection.projector.sheet(state, owner)
    rows = (row for section in sheet.sections for row in section.rows) if sheet else ()
    return [row for row in rows if plain(row.label) == plain(part)]


def hidden_names(projection: Projection[Any]) -> set[str]:
    """The names of the things that are in play without the players' knowledge."""
    names = projection.projector.names
    if projection.players is projection.own:
        return set()
    return {*names(projection.state)}.difference(names(projection.players.state))


def unknown_names(projection: Projection[Any]) -> set[str]:
    """`hidden_names`, and those of secret things that are gone, prepared or only noted."""
    sealed = {subject(event) or "" for event in projection.sealed_effects.values()}
    return hidden_names(projection) | (sealed - projection.named_openly - {""})


def hidden_parts(projection: Projection[Any]) -> set[tuple[str, str]]:
    """Each secret item, tag or status on a sheet that the players know, with whose it is."""
    ours, theirs = projection.state, projection.players.state
    known = {*projection.projector.sheet_names(theirs)} if ours is not theirs else set()
    sealed = {
        (projection.name_now(subject(event) or "", seq), part)
        for seq, event in projection.sealed_effects.items()
        if event.traits.part and not event.traits.private and (part := part_of(event))
    }
    return {
        pair
        for pair in sealed
        if pair[0] in known
        and rows_of(projection, ours, *pair) != rows_of(projection, theirs, *pair)
    }


def without_namesakes(names: Iterable[str], events: Iterable[Event]) -> list[str]:
    """The names that are not also those of the things, items or tags that some events are about."""
    taken = {plain(name) for e in events for name in (*references(e).names, part_of(e) or "")}
    return [name for name in names if plain(name) not in taken]


def ref_of(text: Text) -> Ref | None:
    return next((mark for mark in reversed(text.marks) if isinstance(mark, Ref)), None)


def is_offered(game: Game[Any], state: Any, order: Order, text: Text) -> bool:
    """Whether a reference in a command names something that a state has."""
    if not (ref := ref_of(text)):
        return False
    owner = getattr(text.record, ref.of, None) or getattr(order.command, ref.of, None) or ""
    try:
        return text.value in candidates(game, state, ref, owner)
    except MISFIT:
        # The state lacks the owner.
        return False


def own_words(order: Order, known: Callable[[Text], bool] = lambda text: False) -> Iterator[str]:
    """The words of an order that a person chose freely, less any new names that are `known`."""
    for text in texts(order.command):
        ref, in_line = ref_of(text), text.record is order.command or type(text.record) in PHRASES
        if in_line and (not ref or (ref.new and not known(text))):
            yield text.value
    yield from (bonus.reason for bonus in order.modifiers)
    if order.ruling:
        yield order.ruling.reason


def drift(
    projection: Projection[Any], theirs: Any, name: str, sealed: Iterable[tuple[int, Event]]
) -> list[Change]:
    """How the referee's sheet differs from the players', beyond what is marked secret on it.

    A secret part may change the figures beside it, and a private note or hidden figures add rows.
    None takes a row away. `theirs` is the players' state, and `sealed` the effects that it lacks.
    """
    sheets = [projection.projector.sheet(state, name) for state in (theirs, projection.state)]
    if not (found := [*changes([sheets[0]], [sheets[1]])] if sheets[0] and sheets[1] else []):
        return found
    on_it = [
        event
        for seq, event in sealed
        if any(projection.name_now(each, seq) == name for each in references(event).names)
    ]
    if any(part_of(event) and not event.traits.private for event in on_it):
        return [change for change in found if change.after is None]
    noted = any(e.traits.private or e.traits.aside or e.traits.screen for e in on_it)
    return [change for change in found if not (noted and change.before is None)]
