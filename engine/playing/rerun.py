"""Running a logged command again, on the dice that it logged."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from legendlog.engine.common import (
    Branch,
    EndSession,
    Import,
    Reveal,
    RevealSeed,
    StartSession,
    Stir,
)
from legendlog.engine.declaring.command import LogCommand
from legendlog.engine.declaring.game import Game
from legendlog.engine.dice.stirring import plain_words
from legendlog.engine.playing.deciding import decide, table_state
from legendlog.engine.syntax.formatting import order_of
from legendlog.engine.syntax.resolving import resolve
from legendlog.events import common
from legendlog.events.base import Event, altered
from legendlog.events.codec import canonical, decode, encode
from legendlog.events.common import CommandIssued, DiceRolled
from legendlog.events.errors import BadInput, GameError, Screened
from legendlog.projections.projection import Projection
from legendlog.projections.view import MISFIT, View

Mismatch = tuple[int, str]
"""The position of the first event that is wrong, the command being 0, and what is wrong."""


def _is_history(event: Event) -> bool:
    match event:
        case common.SessionOpened(None, None) | common.SessionClosed(None) | common.RollImported():
            return True
    return isinstance(event, DiceRolled) and event.source == "imported"


class LoggedDice:
    """A supply that gives what a command's lines hold."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events
        self._drawn = (
            e for e in events if isinstance(e, DiceRolled) and e.source in ("seeded", "secret")
        )

    def draw(self, sides: int, count: int) -> DiceRolled:
        logged = next(self._drawn, None)
        dice = logged.dice if logged else ()
        if logged and len(dice) == count and all(1 <= face <= size == sides for size, face in dice):
            return logged
        raise BadInput(f"the rules roll {count}d{sides} here, and the log does not")

    def facts(self, command: LogCommand) -> Sequence[Event]:
        last = self._events[-1]
        match command, last:
            case StartSession(title), common.SessionOpened(str(), str()) if last.title == title:
                return [last]
            case EndSession(), common.SessionClosed(str(), int()):
                return [last]
            case Stir(text), common.DiceStirred():
                return [altered(last, text=plain_words(text))]
            case Stir(text), common.OldStir():
                return [altered(last, text=text)]
            case RevealSeed(session), common.SecretSeedRevealed(_, seed):
                return [common.SecretSeedRevealed(session, seed)]
            case Reveal(), common.SecretRevealed():
                return [e for e in self._events if isinstance(e, common.SecretRevealed)]
            case Branch(), _:
                kinds = common.NoteMade, common.SecretRevealed, common.SessionOpened
                return [e for e in self._events if isinstance(e, kinds)]
            case Import(), _:
                return [e for e in self._events if _is_history(e)]
        raise BadInput("its events are not those of such a command")


def _spelled_out(game: Game[Any], event: Event) -> Event:
    """A setting or a command's field that a later release adds counts as its default."""
    if isinstance(event, common.RuleChanged):
        settings = encode(decode(event.settings, game.projector.settings))
        return common.RuleChanged(event.key, event.value, settings)
    return event


def _difference(logged: Event, due: Event) -> str:
    if type(logged) is not type(due):
        return f"the log has {logged.wire} where the rules give {due.wire}"
    was, should = encode(logged), encode(due)
    key = next(key for key in {**should, **was} if was.get(key) != should.get(key))
    logged_value, due_value = (canonical(d.get(key)).decode()[:200] for d in (was, should))
    return f"its {key} is {logged_value}, where the rules give {due_value}"


def _compare(events: Sequence[Event], due: Sequence[Event]) -> Mismatch | None:
    wrong = (n for n in range(1, min(len(events), len(due))) if events[n] != due[n])
    if position := next(wrong, 0):
        return position, _difference(events[position], due[position])
    if len(due) > len(events):
        return 0, f"the rules also give {due[len(events)].wire}, which the log lacks"
    if len(due) < len(events):
        return len(due), "the rules give no such event"
    return (0, _difference(events[0], due[0])) if events[0] != due[0] else None


def rerun(
    game: Game[Any],
    projection: Projection[Any],
    view: View[Any],
    events: Sequence[Event],
    open_dice: bool = False,
    held: bool = False,
) -> Mismatch | None:
    """Check a command and its rules' events. `view` then shows them, unless they are wrong.

    It raises `Screened` if they are right as far as the figures that this reader lacks.
    """
    issued = events[0]
    if not isinstance(issued, CommandIssued):
        return 0, "no command caused it"
    so_far: list[Event] = []
    try:
        with projection.changing():
            order = order_of(game, issued)
            args, caused = encode(order.command), len(events) - 1
            if (args, caused) != (issued.args, issued.events):
                issued = altered(issued, args=args, events=caused)
            events = [issued, *(_spelled_out(game, event) for event in events[1:])]
            exact = resolve(game, table_state(projection, order, view)[0], order.command)
            if held or exact != order.command:
                order = evolve(order, command=exact, held=held)
            dice = LoggedDice(events)
            due = decide(game, projection, view, order, dice, open_dice=open_dice, so_far=so_far)
    except GameError:
        raise
    except (BadInput, *MISFIT) as error:
        if isinstance(error, Screened) and not projection.complete:
            due = [*events[: 1 + (issued.amends is not None)], *so_far]
            if mismatch := _compare(events[: len(due)], due):
                return mismatch
            raise
        return 0, f"the rules do not allow this command: {str(error).rstrip('.')}"
    if events == due:
        return None
    projection.restore()
    return _compare(events, due)
