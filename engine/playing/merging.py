"""Carrying a command's events from the view that it ran on to the other."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from legendlog.engine.declaring.command import LogCommand, Order
from legendlog.engine.declaring.game import Game
from legendlog.engine.playing.deciding import Supply, run, starting_state, target
from legendlog.engine.playing.hidden import NO_REASON
from legendlog.events.base import Event, subject
from legendlog.events.common import CommandRetracted, DiceRolled, SessionClosed
from legendlog.events.errors import Refused
from legendlog.events.references import part_of
from legendlog.projections.copying import copy_of
from legendlog.projections.projection import Projection
from legendlog.projections.state import S
from legendlog.projections.view import MISFIT, View


class Marked(NamedTuple):
    event: Event
    sealed: bool = False


class Conflict(Refused):
    def __init__(self) -> None:
        super().__init__(NO_REASON)


def show(view: View[Any], projection: Projection[Any], marked: Iterable[Marked]) -> list[Marked]:
    """Fold a command into a view that it was not run on. Sealed effects that misfit drop out."""
    kept = []
    for event, sealed in marked:
        if isinstance(event, CommandRetracted):
            view.state = view.state_before(event.first)
        elif (fold := projection.folds.get(type(event))) and event.wire != "session.opened":
            try:
                fold(event, view.state)
            except MISFIT:
                if sealed:
                    continue
                raise Conflict from None
        kept.append(Marked(event, sealed))
    return kept


class _SameDice:
    """The dice that an open command drew, and then secret ones."""

    def __init__(self, events: Sequence[Event], more: Supply) -> None:
        self._facts = [event for event in events if isinstance(event, SessionClosed)]
        self._drawn = [e for e in events if isinstance(e, DiceRolled) and e.source == "seeded"]
        self._more = more

    def draw(self, sides: int, count: int) -> DiceRolled:
        if self._drawn and [size for size, _ in self._drawn[0].dice] == [sides] * count:
            return self._drawn.pop(0)
        return self._more.draw(sides, count)

    def facts(self, command: LogCommand) -> Sequence[Event]:
        return self._facts


def behind_the_screen(
    game: Game[S], projection: Projection[S], order: Order, events: Sequence[Event], more: Supply
) -> list[Event]:
    """What an open command, which gave `events`, gives on the referee's state. Nothing changes."""
    undone = target(projection, order)
    reuse = [line for line in undone.draws if line.seq not in projection.sealed] if undone else []
    state = copy_of(starting_state(projection, order))
    try:
        return run(game, state, order, _SameDice(events, more), reuse).events
    except Refused:
        return []


def merged(
    events: Sequence[Event],
    whole: Sequence[Event],
    is_hidden: Callable[[Event], bool],
    private_steps: bool,
) -> list[Marked]:
    """The open events and, each in its place, those of the referee's that are on hidden things.

    With `private_steps`, so are all those that have no open counterpart.
    """

    def concern(event: Event) -> tuple[object, ...]:
        return type(event), subject(event), part_of(event), getattr(event, "source", None)

    head = 2 if isinstance(events[1:] and events[1], CommandRetracted) else 1
    marked, rest = [Marked(event) for event in events[:head]], [*events[head:]]
    # The referee's own events come after the open ones that they stand in for, and so outrank them.
    pending: list[Marked] = []
    for event in whole:
        at = next((n for n, each in enumerate(rest) if concern(each) == concern(event)), None)
        if at is not None:
            marked += [*map(Marked, rest[:at]), *pending, Marked(rest[at])]
            pending = [Marked(event, True)] if event != rest[at] and is_hidden(event) else []
            del rest[: at + 1]
        elif isinstance(event, DiceRolled):
            pending += [Marked(event, True)] if event.source == "secret" else []
        elif private_steps or is_hidden(event):
            pending.append(Marked(event, True))
    marked += [*map(Marked, rest), *pending]
    if all(isinstance(event, DiceRolled) for event, sealed in marked if sealed):
        return [each for each in marked if not each.sealed]
    return marked
