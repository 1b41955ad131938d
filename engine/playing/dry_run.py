"""Trying an order on a copy of the state. No real die is drawn, and nothing is logged."""

from collections.abc import Sequence
from typing import Any, Generic

from attrs import evolve

from legendlog.engine.declaring.command import Command, LogCommand, Order
from legendlog.engine.declaring.game import Game
from legendlog.engine.playing.deciding import NoSession, run
from legendlog.engine.syntax.resolving import resolve
from legendlog.events.base import Event
from legendlog.events.common import DiceRolled
from legendlog.events.errors import Refused, Screened
from legendlog.projections.copying import copy_of
from legendlog.projections.projector import FOR_THE_REFEREE
from legendlog.projections.state import S


class _Drew(Exception):
    """Rules refuse before they draw, so a command that gets as far as a die is allowed."""


class _Pretend:
    def __init__(self, stop: bool) -> None:
        self._stop = stop

    def draw(self, sides: int, count: int) -> DiceRolled:
        if self._stop:
            raise _Drew
        return DiceRolled("seeded", ((sides, 1),) * count)

    def facts(self, command: LogCommand) -> Sequence[Event]:
        return ()


class DryRun(Generic[S]):
    """Each try starts from the same state, unless it is told to `keep` what it did."""

    def __init__(self, game: Game[S], state: S, in_session: bool = True) -> None:
        self.game, self._in_session = game, in_session
        self._saved = copy_of(state)
        self.state: S = copy_of(self._saved)

    def events(self, order: Order, keep: bool = False) -> list[Event]:
        """What would happen if every die showed 1. It may raise `Refused`."""
        try:
            table = run(self.game, self.state, _resolved(self, order), _Pretend(stop=False))
            if keep:
                self._saved = table.state
            return table.events
        finally:
            self.state = copy_of(self._saved)

    def rolls(self, order: Order) -> bool:
        """Whether it would draw dice, or might if it needs hidden figures. It may be `Refused`."""
        order = _resolved(self, order)
        if self.state.common.awaiting_referee and not order.command.spec.common:
            raise Refused(FOR_THE_REFEREE.text)
        recorded: list[Event] = []
        try:
            run(self.game, self.state, order, _Pretend(stop=True), events=recorded)
        except _Drew:
            if not self._in_session:
                raise NoSession from None
            return True
        except Screened:
            return order.command.spec.dice
        finally:
            if any(type(event) in self.game.folds for event in recorded):
                self.state = copy_of(self._saved)
        return False

    def allows(self, command: Command) -> bool:
        try:
            self.rolls(Order(command))
        except Refused:
            return False
        return True


def _resolved(trial: DryRun[Any], order: Order) -> Order:
    return evolve(order, command=resolve(trial.game, trial.state, order.command))
