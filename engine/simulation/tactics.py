"""A user's own policies and metrics, and the run that lets them in between bots and rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import field, frozen

from legendlog.engine.declaring.bots import Run
from legendlog.engine.declaring.command import Command, actor_of
from legendlog.engine.declaring.game import Game
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.first import play_line
from legendlog.events.base import Event
from legendlog.events.errors import Refused

Move = Command | str
Policy = Callable[[Run[Any], Any], Move | Sequence[Move] | None]
"""Given the run and the command that a bot is about to give: what to do instead, if anything."""
Measure = Callable[[Any], float | None] | type[Event]
"""A function of the final state, or a class of event to count."""


@frozen
class Tactics:
    players: Policy | None = None
    """Sees the commands that the players' characters give from their seats."""
    referee: Policy | None = None
    """Sees all the others."""
    metrics: Mapping[str, Measure] = field(factory=dict)


class Steered:
    """A run as the bots see it when someone else watches it, or has a say in it."""

    def __init__(self, game: Game[Any], run: Run[Any], tactics: Tactics) -> None:
        self.state, self.choices, self.detailed = run.state, run.choices, run.detailed
        self.watch = run.watch
        self.survivors: list[float] = []
        """The share surviving after each session."""
        self._game, self._run, self._tactics = game, run, tactics
        self._seats: dict[str, bool] = {}
        self._in_session = False

    def do(self, command: Command) -> None:
        players, referee = self._tactics.players, self._tactics.referee
        policy = players if (players or referee) and self._is_a_players(command) else referee
        instead = policy and policy(self._run, command)
        if not instead or instead is command:
            self._run.do(command)
            return
        for move in instead if isinstance(instead, list | tuple) else [instead]:
            if not isinstance(move, Command | str):
                raise Refused(f"A policy returns a command, a line or None, not {move!r:.60}.")
            play_line(self._game, self._run, move)

    def _is_a_players(self, command: Command) -> bool:
        """A monster attacks with the same command as a hero does, so it goes by who gives it."""
        name = actor_of(command)
        if not name:
            return False
        if name not in self._seats:
            sheet = self._game.projector.sheet(self.state, name)
            self._seats[name] = bool(sheet and sheet.seat)
        return self._seats[name]

    def start_session(self) -> None:
        self._in_session = True
        self._run.start_session()

    def end_session(self) -> None:
        self._run.end_session()
        if self._in_session:
            self.survivors.append(simulator_of(self._game).survivors(self.state))
        self._in_session = False

    def survival(self) -> tuple[float, ...]:
        """`survivors`, with any session that the run's end left open."""
        last = [simulator_of(self._game).survivors(self.state)]
        return (*self.survivors, *last) if self._in_session else (*self.survivors[:-1], *last)
