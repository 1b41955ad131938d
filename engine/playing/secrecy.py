"""Which lines of a command the players may see. No game has to say.

The players have a state of their own, folded from the open lines. A command that they could give
runs on that state, so nothing hidden bends it and their copy can check it; only what it would also
do to hidden things is sealed. Any other command is secret, and only its effects on open things are
open. What a command or an event refers to is read from the declarations of its fields.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic

from attrs import evolve

from legendlog.engine.common import BringIn, EndSession, Reveal, Stir, Undo
from legendlog.engine.declaring.command import LogCommand, Order
from legendlog.engine.declaring.game import Game
from legendlog.engine.inputs.names import numbered, plain, same, without_number
from legendlog.engine.playing import refusing
from legendlog.engine.playing.deciding import (
    Supply,
    decide,
    starting_state,
    table_state,
    target,
)
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.playing.hidden import (
    NO_REASON,
    Sensitive,
    drift,
    hidden_names,
    hidden_parts,
    holds,
    is_offered,
    own_words,
    rows_of,
    unknown_names,
)
from legendlog.engine.playing.merging import Conflict, Marked, behind_the_screen, merged, show
from legendlog.engine.playing.screen import behind, gives_away, screened_names
from legendlog.engine.syntax.resolving import resolve
from legendlog.events.base import Event, altered, subject
from legendlog.events.common import (
    CommandIssued,
    CommandRetracted,
    CommandSealed,
    DiceRolled,
    NameChanged,
    RefereeAwaited,
)
from legendlog.events.errors import Refused
from legendlog.events.references import part_of, references, texts
from legendlog.projections.projection import Projection
from legendlog.projections.projector import FOR_THE_REFEREE
from legendlog.projections.state import S
from legendlog.projections.view import MISFIT, View

Supplies = Callable[[bool], Supply]
"""Given whether its dice are the secret ones."""


class Secrecy(Generic[S]):
    """Decides one order, and leaves both views showing it.

    `typed` is the order as a person gave it, of which `order` may be only a step.
    """

    def __init__(
        self,
        game: Game[S],
        projection: Projection[S],
        order: Order,
        typed: Order,
        supplies: Supplies,
    ) -> None:
        self._game, self._projection, self._order = game, projection, order
        self._typed, self._supplies = typed, supplies
        self._undone = target(projection, order)
        self._words = [
            *own_words(typed, partial(is_offered, game, projection.players.state, typed))
        ]

    def decide(self, openly: bool = False) -> list[Marked]:
        """With `openly`, as for a player's seat, the order is refused unless it can be open."""
        projection, order = self._projection, self._order
        corrected = self._undone.first if self._undone else order.ruling and order.ruling.concerns
        corrects_a_secret = corrected in projection.sealed
        alone = projection.players is projection.own
        refers_to_a_secret = not (alone or order.secret) and self._refers_to_a_secret(openly)
        states_figures = not (order.secret or refers_to_a_secret) and self._states_figures()
        if not (order.secret or corrects_a_secret or refers_to_a_secret or states_figures):
            try:
                with projection.changing():
                    return self._open_or_held(openly)
            except Refused as refusal:
                final = isinstance(refusal, Sensitive) or isinstance(order.command, LogCommand)
                if openly or alone or final:
                    raise
        if openly:
            raise Refused(FOR_THE_REFEREE.text)
        end = Marked(CommandSealed(projection.head.seq + 1))
        with projection.changing():
            hiding = order.secret or (corrects_a_secret and not refers_to_a_secret)
            if states_figures and self._undone and self._brought_in_openly(self._undone.first):
                hiding = False
            return [*self._secret(hiding, states_figures and not hiding), end]

    def _brought_in_openly(self, seq: int) -> bool:
        players, names = self._projection.players, self._game.projector.names
        return not {*names(players.state)} <= {*names(players.state_before(seq))}

    def _screened(self) -> set[str]:
        """The known things whose figures are hidden, as the order finds them."""
        if not self._game.projector.screen:
            return set()
        views = self._projection.own, self._projection.players
        states = (starting_state(self._projection, self._order, view) for view in views)
        return screened_names(self._game.projector, *states)

    def _states_figures(self) -> bool:
        """Whether the command's own line would give hidden figures away."""
        command = self._order.command
        may = command.spec.screened or command.spec.enters or isinstance(command, BringIn)
        if may and self._game.projector.screen:
            with suppress(Refused):
                trial = DryRun(self._game, starting_state(self._projection, self._order))
                return gives_away(trial.events(self._order), self._screened())
        return False

    def _refers_to_a_secret(self, openly: bool) -> bool:
        """Whether the order means something else on the players' state, or nothing at all."""
        game, projection, order = self._game, self._projection, self._order
        ours, theirs = (table_state(projection, order, view)[0] for view in projection.views)
        if isinstance(order.command, BringIn) and self._states_figures():
            return False
        if not {*order.helpers, *order.each} <= {*game.projector.names(theirs)}:
            return True
        for text in () if openly else texts(order.command):
            if not is_offered(game, theirs, order, text) and is_offered(game, ours, order, text):
                return True
        try:
            if resolve(game, theirs, order.command) != order.command:
                return True
            if order.command.spec.common or order.amend or not projection.awaiting_referee:
                return False
            # While a hidden thing must act, a line such as `next` may be for it.
            return DryRun(game, ours).events(order) != DryRun(game, theirs).events(order)
        except Refused:
            return True

    def _run(self, view: View[S], secret: bool, held: bool = False) -> list[Event]:
        order = evolve(self._order, held=True) if held else self._order
        supply = self._supplies(secret)
        return decide(self._game, self._projection, view, order, supply, open_dice=not secret)

    def _open_or_held(self, openly: bool) -> list[Marked]:
        """If it turns out that a hidden thing acts next, the rule is run again and told so.

        That run stands unless it changes who is next, as it might by sparing a doomed creature.
        """
        game, projection = self._game, self._projection
        marked = self._open(openly)
        settled = projection.awaiting_referee or isinstance(self._order.command, LogCommand | Undo)
        if settled or not _waits(game, projection):
            return marked
        projection.restore()
        marked = self._open(openly, held=True)
        if _waits(game, projection):
            return marked
        projection.restore()
        return self._open(openly)

    def _open(self, openly: bool, held: bool = False) -> list[Marked]:
        game, projection, order = self._game, self._projection, self._order
        command, players = order.command, projection.players
        if players is projection.own:
            return [*map(Marked, self._run(players, secret=False))]
        if isinstance(command, Reveal | Stir | Undo):
            return show(projection.own, projection, map(Marked, self._run(players, secret=False)))
        hidden, unknown = hidden_names(projection), unknown_names(projection)
        parts, known = hidden_parts(projection), {*game.projector.names(players.state)}
        unseen = {pair for pair in parts if not rows_of(projection, players.state, *pair)}
        screened = self._screened()
        events = self._run(players, secret=False, held=held)
        ours = starting_state(projection, order)
        refusing.refuse_if_it_ends_a_hidden_turn(ours, events, hidden, openly)
        new = {*game.projector.names(players.state)} - known
        for name in filter(None, (same(name, hidden) for name in new)):
            if openly or same(name, (text.value for text in texts(command))):
                raise Conflict
            raise _next_is_secret(name)
        unknown -= new
        if not openly:
            if _any_refers(events[1:], unknown, unseen):
                raise Conflict
            refusing.refuse_if_words_tell(self._typed, self._words, events, unknown)
        marked = [*map(Marked, events)]
        private_steps = isinstance(command, BringIn)
        has_rule = isinstance(command, EndSession) or not isinstance(command, LogCommand)
        if private_steps or ((hidden or parts) and has_rule):
            order = evolve(order, held=held)
            whole = behind_the_screen(game, projection, order, events, self._supplies(True))

            def is_hidden(event: Event) -> bool:
                """A secret part bends no open roll, so only its own changes count."""
                return _is_on(event, hidden, known, parts if part_of(event) else set())

            marked = merged(events, whole, is_hidden, private_steps)
        figures = behind((event for event, _ in marked), screened)
        marked = [Marked(event, next(figures) or sealed) for event, sealed in marked]
        marked = show(projection.own, projection, marked)
        # What comes back into play may have changed in secret since the players last saw it.
        pending = ((projection.head.seq, event) for event, sealed in marked if sealed)
        sealed = [*projection.sealed_effects.items(), *pending] if new else []
        renamed = {event.name for event in events if isinstance(event, NameChanged)}
        if any(drift(projection, players.state, name, sealed) for name in new - renamed):
            raise Conflict
        return marked

    def _secret(self, hiding: bool, arrivals_show: bool) -> list[Marked]:
        """With `hiding`, the items, tags and statuses that the command gives are secret too.

        If only its figures are secret, then what it brings in is open, as `arrivals_show` says.
        """
        game, projection, order = self._game, self._projection, self._order
        start = projection.before(self._undone.first) if self._undone else projection
        unknown, parts = unknown_names(start), hidden_parts(start)
        hidden, screened = hidden_names(start), self._screened()
        events = self._run(projection.own, secret=True)
        if not any(type(e) in projection.folds or isinstance(e, CommandRetracted) for e in events):
            return [Marked(event, self._is_sealed_account(event)) for event in events]
        players = projection.split()
        if self._undone:
            players.state = players.state_before(self._undone.first)
        known = {*game.projector.names(players.state)}
        unknown = (unknown | {*game.projector.names(projection.state)}) - known
        for name in _arrivals(events) if arrivals_show else ():
            if taken := same(numbered(without_number(name), known), hidden):
                raise _next_is_secret(taken)
            unknown.discard(name)
            known.add(name)
        marked, moving = [], set()
        for event, figures in zip(events, behind(events, screened), strict=True):
            if not (fold := projection.folds.get(type(event))):
                marked.append(Marked(event, self._is_sealed_account(event)))
                continue
            owner, part = subject(event) or "", part_of(event) or ""
            # A secret part stays secret when it is handed on, or takes another name.
            if any((owner, label) in parts for label in references(event).parts):
                moving.add(part)
            hides = part and (hiding or part in moving)
            if hides and not rows_of(projection, players.state, owner, part):
                parts.add((owner, part))
            traits = event.traits
            sealed = (
                figures or traits.private or traits.aside or _is_on(event, unknown, known, parts)
            )
            if not sealed:
                try:
                    fold(event, players.state)
                except MISFIT:
                    sealed = True
            marked.append(Marked(event, sealed))
        effects = [each for each in marked if type(each.event) in projection.folds]
        shown = [event for event, sealed in effects if not sealed]
        if hiding:
            refusing.refuse_if_it_shows(projection, order, shown)
        refusing.refuse_if_words_tell(self._typed, self._words, shown, unknown)
        unseen = [event for event, sealed in effects if sealed]
        refusing.refuse_if_it_drifts(projection, self._words, unseen, unknown)
        return marked

    def _is_sealed_account(self, event: Event) -> bool:
        if isinstance(event, DiceRolled) and event.of:
            return event.of in self._projection.sealed
        return not isinstance(event, CommandRetracted)


def _arrivals(events: Sequence[Event]) -> list[str]:
    return [subject(event) or "" for event in events if event.traits.screen == "enters"]


def _next_is_secret(name: str) -> Sensitive:
    advice = "Put `secret` before the line, reveal that one, or give this one another name."
    return Sensitive(f"The next of that name, {name}, is a secret. {advice}", NO_REASON)


def _any_refers(events: Sequence[Event], unknown: set[str], parts: set[tuple[str, str]]) -> bool:
    """Whether what a command did on the players' state turns out to be about a secret."""
    names, labels = {*map(plain, unknown)}, {(owner, plain(part)) for owner, part in parts}
    for event in events:
        found = references(event)
        if not names.isdisjoint(map(plain, found.names | (found.undeclared - found.parts))):
            return True
        if (subject(event), plain(part_of(event) or "")) in labels:
            return True
    return False


def _is_on(event: Event, unknown: set[str], known: set[str], parts: set[tuple[str, str]]) -> bool:
    """Whether an event from the referee's state refers to a secret thing or a secret part."""
    found = references(event)
    return (
        not unknown.isdisjoint(found.names)
        or any((subject(event) or "", part) in parts for part in found.parts)
        or any(holds(text, name) for text in found.undeclared - known for name in unknown)
    )


def _waits(game: Game[S], projection: Projection[S]) -> bool:
    """Whether only hidden things can act now."""
    players = projection.players.state
    due = game.projector.awaited(projection.state).who if players is not projection.state else ()
    return bool(due) and {*due}.isdisjoint(game.projector.names(players))


def finished(game: Game[S], projection: Projection[S], marked: list[Marked]) -> list[Marked]:
    """A command's lines, with any change in whether the table waits for the referee."""
    if (waits := _waits(game, projection)) != projection.awaiting_referee:
        at = len(marked) - isinstance(marked[-1].event, CommandSealed)
        marked.insert(at, Marked(RefereeAwaited(waits)))
    issued, sealed = marked[0]
    assert isinstance(issued, CommandIssued)
    return [Marked(altered(issued, events=len(marked) - 1), sealed), *marked[1:]]
