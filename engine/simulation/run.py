"""One simulated campaign. It keeps no log, since its seed makes it again."""

from collections.abc import Callable
from random import Random
from typing import Any, Generic

from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.table import P
from legendlog.engine.dice.stream import Stream, named_seed
from legendlog.events.base import E, Event
from legendlog.events.common import SessionOpened
from legendlog.projections.state import S


class OutOfCommands(Exception):
    """A run reached its scenario's limit."""


def session_seed(master: str, run: int, session: int) -> str:
    """The name of a session's seed, as `session start seed NAME` would take it."""
    return f"{master}/{run}/dice/{session}"


def choices_of(master: str, run: int) -> Random:
    return Random(int.from_bytes(named_seed(f"{master}/{run}/choices")))


_ignore = "".format
"""Takes any arguments and does nothing, several times faster than a function of our own."""


def _no_dice(*_: object) -> tuple[int, ...]:
    raise AssertionError("bots must start a session before they roll")


class BareRun(Generic[S]):
    """Both the `Run` that bots see and the `Table` that rules see."""

    by_hand = held = False

    def __init__(self, game: Game[S], state: S, master: str, number: int, limit: int) -> None:
        self.state = state
        self.choices = choices_of(master, number)
        self.sessions = 0
        self.detailed = False
        self.game, self._master, self._number, self._left = game, master, number, limit
        self.report: Callable[..., Any] = _ignore
        self.may_draw: Callable[..., Any] = _ignore
        self.spare: Callable[..., Any] = _ignore
        self._folds = dict(game.projector.folds)
        self._observers: dict[object, Callable[[Any], None]] = {}
        self.roll: Callable[..., tuple[int, ...]] = _no_dice

    def do(self, command: Command) -> None:
        if not self._left:
            raise OutOfCommands
        self._left -= 1
        command.run(self)

    def start_session(self) -> None:
        if self.roll is _no_dice:
            self.sessions += 1
            name = session_seed(self._master, self._number, self.sessions)
            self.roll = Stream(named_seed(name)).roll
            if SessionOpened in self._folds:
                self.record(SessionOpened())

    def end_session(self) -> None:
        if self.roll is not _no_dice:
            self.game.hooks.session_ends(self)
            self.roll = _no_dice

    def watch(self, kind: type[E], observer: Callable[[E], None]) -> None:
        if fold := self._folds.get(kind):

            def fold_and_observe(event: E, state: S) -> None:
                fold(event, state)
                observer(event)

            self._folds[kind] = fold_and_observe
        elif earlier := self._observers.get(kind):

            def observe_too(event: E) -> None:
                earlier(event)
                observer(event)

            self._observers[kind] = observe_too
        else:
            self._observers[kind] = observer
            self.report = self._report

    def close(self) -> None:
        """Let go of the observers, which refer back to the run, so that it is freed at once."""
        self._folds, self._observers, self.report = {}, {}, _ignore

    def bonuses(self) -> tuple[()]:
        return ()

    def record(self, event: Event) -> None:
        self._folds[type(event)](event, self.state)

    def _report(self, kind: Callable[P, Event], *fields: P.args, **named: P.kwargs) -> None:
        if kind in self._observers:
            self._observers[kind](kind(*fields, **named))
