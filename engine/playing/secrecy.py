"""Which lines of a command the players may see. No game has to say.

The players have a state of their own, folded from the open lines. A command that they could give
runs on that state, so nothing hidden bends it and their copy can check it; only what it would also
do to hidden things is sealed. Any other command is secret, and only its effects on open things are
open.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, Generic, NamedTuple

from legendlog.engine.common import BringIn, EndSession, Note, NoteOn, Rename, Undo
from legendlog.engine.declaring.command import Command, LogCommand, Order
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import Choice, Many, Text, shapes
from legendlog.engine.inputs.names import plain
from legendlog.engine.playing.deciding import Supply, decide, run, starting_state, target
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.playing.hidden import (
    NO_REASON,
    Mentions,
    drift,
    hidden_names,
    hidden_parts,
    part_of,
    players_see,
    words,
)
from legendlog.engine.playing.refusing import refuse_if_it_drifts, refuse_if_it_shows
from legendlog.engine.syntax.resolving import candidates, resolve
from legendlog.events.base import Event, altered, subject, texts
from legendlog.events.common import (
    CommandIssued,
    CommandRetracted,
    CommandSealed,
    DiceRolled,
    RefereeAwaited,
    RuleChanged,
    SessionClosed,
)
from legendlog.events.errors import Refused
from legendlog.projections.projection import Projection
from legendlog.projections.state import S
from legendlog.projections.view import MISFIT, View, copy_of

Supplies = Callable[[bool], Supply]
"""Given whether its dice are the secret ones."""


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


class Secrecy(Generic[S]):
    """Decides one order, and leaves both views showing it."""

    def __init__(
        self, game: Game[S], projection: Projection[S], order: Order, supplies: Supplies
    ) -> None:
        self._game, self._projection, self._order = game, projection, order
        self._supplies = supplies
        self._undone = target(projection, order)
        self._asked = order.secret or bool(self._undone and self._undone.first in projection.sealed)

    def decide(self, openly: bool = False) -> list[Marked]:
        """With `openly`, as for a player's seat, it is refused unless it can be open."""
        projection, first = self._projection, self._projection.head.seq + 1
        marked = None
        alone = projection.players is projection.own
        if not self._asked and (alone or self._can_be_open(openly)):
            try:
                with projection.changing():
                    marked = self._open()
            except Refused:
                if openly or alone or isinstance(self._order.command, LogCommand):
                    raise
        if marked is None:
            if openly:
                raise Refused("The table is waiting for the referee.")
            with projection.changing():
                marked = [*self._secret(), Marked(CommandSealed(first))]
        return marked

    def _can_be_open(self, openly: bool) -> bool:
        game, projection, order = self._game, self._projection, self._order
        state = starting_state(projection, order, projection.players)
        try:
            if resolve(game, state, order.command) != order.command:
                return False
            if not {*order.helpers, *order.each} <= {*game.projector.names(state)}:
                return False
            if not openly and self._names_a_secret(state):
                return False
            if order.command.spec.common or order.amend or not projection.awaiting_referee:
                return True
            # While a hidden thing must act, a line such as `next` may be for it.
            theirs, ours = (DryRun(game, view.state).events(order) for view in projection.views)
        except Refused:
            return False
        return theirs == ours

    def _names_a_secret(self, seen: S) -> bool:
        """In a field that would also take a new name, so that the players could have typed it."""
        projection, command = self._projection, self._order.command
        if isinstance(command, LogCommand | Note):
            return False
        hidden = hidden_names(projection)
        if isinstance(command, NoteOn):
            ours, theirs = projection.state.common, seen.common
            known = {*self._game.names(seen), *theirs.notes, *theirs.prepared}
            return command.who in {*hidden, *ours.notes, *ours.prepared} - known
        typed = {*map(plain, texts(command))}
        parts = (pair for pair in hidden_parts(projection) if {*map(plain, pair)} <= typed)
        new = {*map(plain, _new_words(self._game, seen, command))}
        return not new.isdisjoint(map(plain, hidden)) or not all(
            players_see(projection, *pair) for pair in parts
        )

    def _open(self) -> list[Marked]:
        game, projection, order = self._game, self._projection, self._order
        bookkeeping = isinstance(order.command, LogCommand) and not isinstance(
            order.command, EndSession
        )
        hidden = set() if bookkeeping else hidden_names(projection)
        parts = set() if bookkeeping else hidden_parts(projection)
        alone = projection.players is projection.own
        known = set() if alone or bookkeeping else {*game.projector.names(projection.players.state)}
        supply = self._supplies(False)
        events = decide(game, projection, projection.players, order, supply, open_dice=True)
        marked = [Marked(event) for event in events]
        if alone:
            return marked
        if not hidden.isdisjoint(game.projector.names(projection.players.state)):
            raise Conflict
        everything = isinstance(order.command, BringIn)
        if (hidden or parts or everything) and not isinstance(order.command, Undo):
            gives_away = Mentions(hidden, but=known)
            whole = behind_the_screen(game, projection, order, events, self._supplies(True))
            marked = _merged(
                events,
                whole,
                lambda e: everything or gives_away(e) or (subject(e), part_of(e)) in parts,
            )
        marked = show(projection.own, projection, marked)
        if not (bookkeeping or isinstance(order.command, Undo | BringIn | Rename)):
            # What comes back may have changed in secret since the players last saw it.
            sealed = [each.event for each in marked if each.sealed]
            for name in {*game.projector.sheet_names(projection.players.state)} - known:
                if drift(projection, name, sealed):
                    raise Conflict
        return marked

    def _secret(self) -> list[Marked]:
        game, projection, order = self._game, self._projection, self._order
        names = {*game.projector.names(projection.state)}
        events = decide(game, projection, projection.own, order, self._supplies(True))
        names.update(game.projector.names(projection.state))
        if not any(type(e) in projection.folds or isinstance(e, CommandRetracted) for e in events):
            return [Marked(event, self._is_sealed_account(event)) for event in events]
        players = projection.split()
        if self._undone:
            players.state = players.state_before(self._undone.first)
        known = {*game.projector.names(players.state)}
        hidden, parts = Mentions(names - known, but=known), hidden_parts(projection)
        marked = []
        for event in events:
            if not (fold := projection.folds.get(type(event))):
                sealed = self._is_sealed_account(event)
            elif not isinstance(event, RuleChanged) and (
                event.traits.private
                or self._gives_away(event, hidden)
                or self._is_secret_part(event, parts)
            ):
                sealed = True
            else:
                try:
                    fold(event, players.state)
                    sealed = False
                except MISFIT:
                    sealed = True
            marked.append(Marked(event, sealed))
        effects = [each for each in marked if type(each.event) in projection.folds]
        if self._asked:
            shown = [each.event for each in effects if not each.sealed]
            refuse_if_it_shows(projection, order.command, shown, known)
        unseen = [each.event for each in effects if each.sealed]
        refuse_if_it_drifts(projection, order.command, unseen, known, hidden)
        return marked

    def _gives_away(self, event: Event, hidden: Mentions) -> bool:
        """A part that the players can see is no secret, whatever else has that name."""
        if not (found := hidden(event)) or not (part := part_of(event)):
            return found
        return hidden(event, [part]) or not players_see(
            self._projection, subject(event) or "", part
        )

    def _is_sealed_account(self, event: Event) -> bool:
        if isinstance(event, DiceRolled) and event.of:
            return event.of in self._projection.sealed
        return not isinstance(event, CommandRetracted)

    def _is_secret_part(self, event: Event, parts: set[tuple[str, str]]) -> bool:
        if not (part := part_of(event)):
            return False
        if (owner := subject(event) or "", part) in parts:
            return True
        secret = self._asked or any(part == name for _, name in parts)
        if secret and not players_see(self._projection, owner, part):
            parts.add((owner, part))
            return True
        return False


def _new_words(game: Game[S], state: S, command: Command) -> Iterator[str]:
    """The words of a resolved line that stand for nothing in `state`."""
    for field, shape in shapes(type(command)).items():
        item, value = shape.item if isinstance(shape, Many) else shape, getattr(command, field)
        if isinstance(item, Text) and item.ref and value:
            owner = getattr(command, item.ref.of, None) or ""
            yield from {*texts(value)}.difference(candidates(game, state, item.ref, owner))
        elif not isinstance(item, Choice):
            yield from words(value)


def _merged(
    events: Sequence[Event], whole: Sequence[Event], is_hidden: Callable[[Event], bool]
) -> list[Marked]:
    """The open events and, each in its place, those of the referee's that are on hidden things."""
    head = 2 if isinstance(events[1:] and events[1], CommandRetracted) else 1
    marked, ours = [Marked(event) for event in events[:head]], events[head:]
    steps = SequenceMatcher(None, [*map(repr, ours)], [*map(repr, whole)], autojunk=False)
    for kind, start, end, low, high in steps.get_opcodes():
        marked += map(Marked, ours[start:end])
        for event in whole[low:high] if kind != "equal" else ():
            if event.source == "secret" if isinstance(event, DiceRolled) else is_hidden(event):
                marked.append(Marked(event, True))
    if all(isinstance(event, DiceRolled) for event, sealed in marked if sealed):
        return [each for each in marked if not each.sealed]
    return marked


def finished(game: Game[S], projection: Projection[S], marked: list[Marked]) -> list[Marked]:
    """A command's lines, with any change in whether the table waits for the referee."""
    players = projection.players.state
    due = game.projector.awaited(projection.state).who if players is not projection.state else ()
    if (waits := bool(due) and {*due}.isdisjoint(game.projector.names(players))) != (
        projection.awaiting_referee
    ):
        at = len(marked) - isinstance(marked[-1].event, CommandSealed)
        marked.insert(at, Marked(RefereeAwaited(waits)))
    issued, sealed = marked[0]
    assert isinstance(issued, CommandIssued)
    return [Marked(altered(issued, events=len(marked) - 1), sealed), *marked[1:]]
