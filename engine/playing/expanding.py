"""Orders that stand for others: preparing, bringing in, `again`, and a game's own shorthands."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, cast

from attrs import evolve

from legendlog.engine.common import (
    Again,
    Another,
    BringIn,
    Note,
    NoteOn,
    Prepare,
    Prepared,
    Reveal,
    Undo,
)
from legendlog.engine.common.preparation import Entry, step_of
from legendlog.engine.declaring.command import Command, LogCommand, Order
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import Number, Options, Slot, Text, shapes, templates
from legendlog.engine.declaring.table import Glance
from legendlog.engine.inputs.names import matches, numbered, pick, same, without_number
from legendlog.engine.parts.timers import TurnState
from legendlog.engine.parts.turns import BeginTurn
from legendlog.engine.playing.choosing import refuse_a_guess
from legendlog.engine.playing.deciding import starting_state, target
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.playing.hidden import hidden_names
from legendlog.engine.playing.reader import LogReader
from legendlog.engine.playing.screen import gives_away
from legendlog.engine.syntax.formatting import order_of
from legendlog.engine.syntax.resolving import resolve
from legendlog.events.base import altered
from legendlog.events.common import CommandIssued, DiceRolled, RefereeAwaited
from legendlog.events.errors import Refused
from legendlog.events.log import Line, scan
from legendlog.projections.projection import Projection
from legendlog.projections.state import Step

_FIRST_REACH = 64


class Expanded(NamedTuple):
    order: Order
    unseals: tuple[int, ...] = ()
    """For a reveal: its lines, where they are already known."""


def _preparing(state: Any, order: Order) -> Command:
    """A note goes with its subject, if that is prepared, and is otherwise just a secret note."""
    command, known = order.command, state.common.prepared
    extras = order.rolled or order.modifiers or order.helpers or order.each or order.ruling
    if not (command.spec.enters or isinstance(command, Note | NoteOn)) or extras:
        raise Refused("Only a foe, a person, a place, a handout or a note can be prepared.")
    if isinstance(command, NoteOn) and command.who in known:
        return Prepare((Entry(command.who, (step_of(command, True),), opens=False),))
    if not command.spec.enters:
        return command
    name = same(name := getattr(command, command.spec.enters), known) or name
    return Prepare((Entry(name, (step_of(command, order.secret),)),))


def _is_private(game: Game[Any], step: Step) -> bool:
    """A note is private even in a log that did not mark it so."""
    return step.private or game.commands[step.command] in (Note, NoteOn)


def _try_out(game: Game[Any], state: Any, prepare: Prepare, first: list[Expanded]) -> None:
    """So that a slip shows now, and not at the table. It may rest on what is logged `first`."""
    trial = DryRun(game, state)
    for step in first:
        trial.events(step.order, keep=True)
    for entry in prepare.entries:
        try:
            trial.state.common.prepared[entry.name] = entry.steps
            trial.rolls(Order(BringIn(entry.name)))
        except Refused as error:
            if not same(entry.name, game.projector.names(state)):
                raise Refused(f"{entry.name} cannot be prepared. {error}") from error


def _another(reader: LogReader, projection: Projection[Any], order: Order, typed: str) -> Order:
    game = reader.game
    earlier: dict[str, Order] = {}
    for line in scan(reader.source, CommandIssued):
        issued = line.event
        assert isinstance(issued, CommandIssued)
        cls = game.commands.get(issued.command)
        if cls and cls.spec.enters and not projection.retractions.of(line.seq):
            name = without_number(str(issued.args.get(cls.spec.enters)))
            # A line that was sealed only for its figures brought its foe in openly.
            shown = bool(game.projector.screen) and name in projection.named_openly
            found = order_of(game, issued, line.seq in projection.sealed and not shown)
            if not found.secret or earlier.get(name, found).secret:
                earlier[name] = found
    prepared = projection.state.common.prepared
    known = [
        name for name, steps in prepared.items() if game.commands[steps[0].command].spec.enters
    ]
    name = pick(typed, matches(typed, [*{*known, *earlier}]) or earlier, "earlier foe")
    if name in known:
        refuse_a_guess(typed, known)
        return evolve(order, command=BringIn(name))
    again = earlier[name]
    command = resolve(game, starting_state(projection, order), again.command)
    match templates(type(command)):
        case ((_, Options(((Slot(how_many, Number()),),)), *_), *_):
            command = altered(command, **{how_many: 1})
    return evolve(order, command=command, secret=order.secret or again.secret)


def _last_roll(reader: LogReader, projection: Projection[Any]) -> Line:
    """The command that last drew dice. The log is searched from its end, in growing steps."""
    after, reach = projection.head.seq, _FIRST_REACH
    while after:
        after, reach = max(0, after - reach), reach * 4
        command = found = None
        for line in scan(reader.source, CommandIssued, DiceRolled, after=after):
            if isinstance(line.event, CommandIssued):
                command = line
            else:
                found = command
        if found:
            return found
    raise Refused("Nothing has been rolled yet.")


def _again(reader: LogReader, projection: Projection[Any], order: Order) -> Order:
    line = _last_roll(reader, projection)
    last = order_of(reader.game, cast(CommandIssued, line.event), line.seq in projection.sealed)
    now = partial(projection.name_now, seq=line.seq)
    names = {
        field: now(name)
        for field, shape in shapes(type(last.command)).items()
        if isinstance(shape, Text) and shape.ref and (name := getattr(last.command, field))
    }
    state = starting_state(projection, order)
    return evolve(
        order,
        command=resolve(reader.game, state, altered(last.command, **names)),
        secret=order.secret or last.secret,
        modifiers=order.modifiers or last.modifiers,
        helpers=order.helpers or tuple(map(now, last.helpers)),
        each=tuple(map(now, last.each)),
    )


def _commands(game: Game[Any], state: Any, order: Order) -> Iterator[Command]:
    if order.prepare:
        yield _preparing(state, order)
        return
    parts = order.command.stands_for(Glance(state, game))
    for together, commands in groupby(parts or (), lambda part: isinstance(part, Prepare)):
        if together:
            yield Prepare(tuple(e for c in commands if isinstance(c, Prepare) for e in c.entries))
        else:
            yield from commands
    if parts is None:
        yield order.command


def expand(reader: LogReader, projection: Projection[Any], order: Order) -> list[Expanded]:
    """What is logged for an order. If it is several commands, all of them are allowed."""
    game = reader.game
    if isinstance(order.command, Again):
        order = _again(reader, projection, order)
    elif isinstance(order.command, Another):
        order = _another(reader, projection, order, order.command.who)
    if _takes_back_a_hidden_turn(reader, projection, order):
        if order.amend:
            raise Refused("The last line logged two commands, so use `undo` and not `amend`.")
        return [Expanded(order)] * 2
    if isinstance(order.command, LogCommand | Undo) and not order.prepare:
        return [Expanded(order)]
    return _steps(game, projection, order)


def _takes_back_a_hidden_turn(reader: LogReader, projection: Projection[Any], order: Order) -> bool:
    """Nobody typed the start of a hidden turn, so it goes with the line that led to it."""
    if not (undone := target(projection, order)):
        return False
    issued = next(scan(reader.source, CommandIssued, after=undone.first - 1)).event
    return issubclass(reader.game.commands[cast(CommandIssued, issued).command], BeginTurn)


def hidden_turn(
    game: Game[Any], projection: Projection[Any], order: Order, lines: list[Line]
) -> Order | None:
    """The start of a hidden creature's turn, if an open order has led to one that has any."""
    waits = lines[-1].event == RefereeAwaited(True) and isinstance(projection.state, TurnState)
    if not waits or isinstance(order.command, LogCommand | Undo):
        return None
    begin = Order(game.own(BeginTurn)())
    events = DryRun(game, projection.state).events(begin)
    lacks_dice = not projection.session and any(isinstance(each, DiceRolled) for each in events)
    return begin if events and not lacks_dice else None


def _steps(game: Game[Any], projection: Projection[Any], order: Order) -> list[Expanded]:
    state = starting_state(projection, order)
    steps: list[Expanded] = []
    for command in _commands(game, state, order):
        secret = order.secret or order.prepare or order.command.spec.sealed or command.spec.sealed
        if isinstance(command, Prepare):
            command = resolve(game, state, command)
            _try_out(game, state, command, steps)
        if isinstance(command, BringIn):
            revealed = projection.players is projection.own
            secret |= _is_private(game, state.common.prepared[command.who][0]) and not revealed
            next_known = numbered(command.who, game.projector.names(projection.players.state))
            secret |= not hidden_names(projection).isdisjoint({command.who, next_known})
            unseals = not (secret or _hides_figures(game, state, command))
            if lines := _open_steps(projection, command.who) if unseals else ():
                steps.append(Expanded(Order(Reveal(command.who)), lines))
        steps.append(Expanded(evolve(order, command=command, secret=secret, prepare=False)))
    commands = [step.order for step in steps if not step.unseals]
    if len(commands) > 1 and order.amend:
        raise Refused("That line logs several commands, so it cannot amend one. Use `undo` first.")
    if len(steps) > 1:
        trial = DryRun(game, state)
        for each in commands:
            trial.events(each, keep=True)
    return steps


def _hides_figures(game: Game[Any], state: Any, command: Command) -> bool:
    trial = DryRun(game, state).events(Order(command)) if game.projector.screen else ()
    return gives_away(trial, set())


def _open_steps(projection: Projection[Any], name: str) -> tuple[int, ...]:
    """The sealed lines that hold what the players will see of something prepared."""
    found: list[int] = []
    for seq, event in projection.sealed_effects.items():
        if isinstance(event, Prepared) and event.who == name:
            found = [*(() if event.opens else found), *([] if event.step.private else [seq])]
    return tuple(found)
