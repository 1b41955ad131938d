"""The one path from an order to its events. Play takes it, and verification takes it again."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from attrs import evolve

from legendlog.engine.common import ChangeRule, EndSession, PassedOver, StartSession, Stir, Undo
from legendlog.engine.declaring.command import Command, LogCommand, Order, Query
from legendlog.engine.declaring.game import Game
from legendlog.engine.playing.recording import BadDice, RecordingTable
from legendlog.engine.playing.screen import take_out, with_figures
from legendlog.engine.syntax.resolving import check_text, resolve
from legendlog.events.base import Event
from legendlog.events.codec import encode
from legendlog.events.common import CommandIssued, CommandRetracted, DiceRolled
from legendlog.events.errors import Refused, Screened
from legendlog.events.log import Line
from legendlog.events.references import texts
from legendlog.projections.copying import copy_of
from legendlog.projections.projection import Projection, UndoEntry
from legendlog.projections.state import S, State
from legendlog.projections.view import View

_LARGEST_BONUS = 1_000
_MOST_BONUSES = 20
_AWAY = {"sitting out": "is sitting out", "fled": "has fled", "retired": "has retired"}


class NoSession(BadDice):
    def __init__(self) -> None:
        super().__init__("No session is open, and dice need one. Type `session start` first.")


class Supply(Protocol):
    """What the rules cannot work out: dice and seeds in play, and the log when verifying."""

    def draw(self, sides: int, count: int) -> DiceRolled: ...

    def facts(self, command: LogCommand) -> Sequence[Event]: ...


def target(projection: Projection[Any], order: Order) -> UndoEntry | None:
    """The command that an `undo` or an `amend` takes back."""
    if not (order.amend or isinstance(order.command, Undo)):
        return None
    if latest := projection.latest:
        return latest
    verb = "amend" if order.amend else "undo"
    raise Refused(
        f"There is nothing to {verb} this side of a session's start or end. See `ruling`."
    )


def starting_state(projection: Projection[S], order: Order, view: View[S] | None = None) -> S:
    """The state that an order finds. For one that takes another back, it is a new copy."""
    if undone := target(projection, order):
        return (view or projection.own).state_before(undone.first)
    return (view or projection).state


def table_state(projection: Projection[S], order: Order, view: View[S]) -> tuple[S, set[str]]:
    """The state that an order's rule runs on, and whose hidden figures were added to make it."""
    theirs = starting_state(projection, order, view)
    if view is projection.own or not projection.projector.screen:
        return theirs, set()
    return with_figures(projection.projector, starting_state(projection, order), theirs)


def refuse_if_away(state: State, order: Order) -> None:
    if (away := state.common.away) and not order.ruling:
        named = () if order.command.spec.common else (text.value for text in texts(order.command))
        for name in (name for name in (*named, *order.helpers) if name in away):
            raise Refused(f"{name} {_AWAY[away[name]]}. `{name} returns` brings them back.")


def _check(projection: Projection[Any], order: Order) -> None:
    command, spec = order.command, order.command.spec
    if isinstance(command, Query):
        raise Refused(f"`{spec.wire}` only looks, and is not logged.")
    if type(command).run is Command.run and not isinstance(command, LogCommand | Undo):
        raise Refused(f"`{spec.wire}` stands for other commands, and is not logged itself.")
    if isinstance(command, LogCommand | Undo) and (order.amend or order.ruling):
        raise Refused(
            "Sessions, stirs, reveals and undo cannot be part of an amendment or a ruling."
        )
    if order.secret and isinstance(command, LogCommand | ChangeRule):
        raise Refused("Sessions, stirs, reveals and house rules cannot be secret.")
    if spec.ruling and not order.ruling:
        raise Refused('That bypasses the rules, so it needs a ruling: ruling EVENT "REASON": LINE')
    if order.ruling:
        check_text("reason", order.ruling.reason, 2_000)
        if not 1 <= order.ruling.concerns <= projection.head.seq:
            raise Refused(f"There is no event {order.ruling.concerns} to rule on.")
    if isinstance(command, StartSession) and projection.session:
        raise Refused(f"Session {projection.session.number} is still open.")
    if isinstance(command, EndSession | Stir) and not projection.session:
        raise Refused("No session is open. `session start` opens one.")
    if order.rolled and not projection.session:
        raise NoSession


def bonuses(game: Game[S], state: S, order: Order) -> tuple[tuple[int, str], ...]:
    if len(order.modifiers) + len(order.helpers) > _MOST_BONUSES:
        raise Refused(f"A roll takes at most {_MOST_BONUSES} modifiers and helpers.")
    for bonus in order.modifiers:
        check_text("reason", bonus.reason, 200)
        if not 0 < abs(bonus.amount) <= _LARGEST_BONUS:
            raise Refused(f"A modifier is from 1 to {_LARGEST_BONUS:,}, either way.")
    spec = order.command.spec
    roller = getattr(order.command, spec.seat or spec.each or "", None)
    for n, name in enumerate(order.helpers):
        if name in (roller, *order.helpers[:n]) or name not in game.projector.sheet_names(state):
            raise Refused(f"{name} cannot help with this roll, or already does.")
    helping = ((game.hooks.help_gives(state, name), f"help from {name}") for name in order.helpers)
    return (*((bonus.amount, bonus.reason) for bonus in order.modifiers), *helping)


def _run_one(table: RecordingTable[S], order: Order) -> None:
    refuse_if_away(table.state, order)
    if order.modifiers or order.helpers:
        table.offered = bonuses(table.game, table.state, order)
    order.command.run(table)
    if table.offered:
        raise Refused("That line makes no roll that a modifier or help could count toward.")


def _run_again(table: RecordingTable[S], order: Order, name: str) -> None:
    """For a later name of several. What the earlier dice did must not undo the whole command."""
    if not (field := order.command.spec.each):
        raise Refused("That line is for one at a time.")
    before, recorded = copy_of(table.state), len(table.events)
    try:
        command: Any = order.command
        again = resolve(table.game, table.state, evolve(command, **{field: name}))
        _run_one(table, evolve(order, command=again))
    except Refused as refusal:
        rolled = any(isinstance(event, DiceRolled) for event in table.events[recorded:])
        if rolled or isinstance(refusal, BadDice | Screened):
            raise
        table.state, table.offered, table.events[recorded:] = before, (), [PassedOver(name)]


def run(
    game: Game[S],
    state: S,
    order: Order,
    supply: Supply,
    reuse: Iterable[Line] = (),
    events: list[Event] | None = None,
) -> RecordingTable[S]:
    """Apply the rules to `state`, in place. The table has the events, and the state they leave.

    A caller that gives the list for the `events` can read it even if the rules stop half way.
    """
    table = RecordingTable(game, state, supply.draw, order.rolled, reuse)
    table.events, table.held = [] if events is None else events, order.held
    for _ in range(order.copies):
        _run_one(table, order)
    for name in order.each:
        _run_again(table, order, name)
    if isinstance(order.command, LogCommand):
        table.events += supply.facts(order.command)
    table.finish()
    return table


class _OutOfSession:
    def __init__(self, supply: Supply) -> None:
        self._supply = supply

    def facts(self, command: LogCommand) -> Sequence[Event]:
        return self._supply.facts(command)

    def draw(self, sides: int, count: int) -> DiceRolled:
        raise NoSession


def decide(
    game: Game[S],
    projection: Projection[S],
    view: View[S],
    order: Order,
    supply: Supply,
    *,
    open_dice: bool = False,
    so_far: list[Event] | None = None,
) -> list[Event]:
    """A resolved order's own line and its events, which `view` then shows.

    With `open_dice`, an amendment reuses no secret die. `so_far` gets the rule's events, even if
    it stops half way. Call it within `projection.changing()`.
    """
    _check(projection, order)
    undone, command = target(projection, order), order.command
    draws = undone.draws if undone else ()
    reuse = [line for line in draws if not (open_dice and line.seq in projection.sealed)]
    supply = supply if projection.session else _OutOfSession(supply)
    state, hidden = table_state(projection, order, view)
    table = run(game, state, order, supply, reuse, so_far)
    take_out(game.projector, table.state, table.events, hidden)
    view.state = table.state
    events = (
        [CommandRetracted(undone.first, undone.last), *table.events] if undone else table.events
    )
    copies = (getattr(command, command.spec.enters or "", ""),) * (order.copies - 1)
    issued = CommandIssued(
        command.spec.wire,
        encode(StartSession(command.title) if isinstance(command, StartSession) else command),
        len(events),
        order.rolled or None,
        undone.first if undone and order.amend else None,
        order.ruling,
        order.modifiers or None,
        order.helpers or None,
        order.each or copies or None,
        order.nonce,
    )
    return [issued, *events]
