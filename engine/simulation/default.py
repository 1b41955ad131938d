"""Bots for a game that has none: they choose at random among the moves that the rules allow."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from attrs import evolve, frozen

from legendlog.engine.declaring.bots import Details, Metric, Run, Scenario, Simulator
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.rulebook import COMMON
from legendlog.engine.playing.choices import Choices
from legendlog.engine.playing.dry_run import DryRun
from legendlog.events.base import Event
from legendlog.events.errors import BadInput
from legendlog.events.fields import Range

_MOVES = Metric("moves", "moves made", cut_short=True)


@frozen(kw_only=True)
class Improvised(Scenario):
    moves: Annotated[int, Range(1, 10_000)] = 100
    """Stop after this many."""


class _Bots:
    def __init__(self, game: Game[Any], scenario: Improvised, run: Run[Any]) -> None:
        self._game, self._most, self._run = game, scenario.moves, run
        self._made = 0
        self._moves: Counter[tuple[str, str, str]] = Counter()
        self._gauges: dict[tuple[str, str], list[float]] = {}
        self._happened: Counter[str] = Counter()
        for wire, kind in game.events.items() if run.detailed else ():
            if wire not in COMMON.events:
                run.watch(kind, self._note)

    def _note(self, event: Event) -> None:
        self._happened[in_words(event.wire)] += 1

    def _take_gauges(self, move: Command | None = None) -> None:
        for metric, measure in self._game.metrics:
            if (value := measure(self._run.state)) is not None:
                self._gauges.setdefault((metric.name, "in all"), []).append(float(value))
        if move and move.spec.seat:
            self._moves["moves by", getattr(move, move.spec.seat), in_words(move.spec.wire)] += 1

    def _options(self) -> list[tuple[type[Command], str | None]]:
        game, state = self._game, self._run.state
        waiting = game.projector.awaited(state)
        if game.says_who_is_next:
            return [
                (cls, who)
                for cls in (*waiting.moves, *waiting.also)
                if issubclass(cls, Command)
                for who in (waiting.who if cls.spec.seat else (None,))
            ]
        own = [cls for cls in game.commands.values() if cls.spec.seat and not cls.spec.common]
        seats = [sheet.name for sheet in game.projector.sheets(state) if sheet.seat]
        return [(cls, who) for cls in own for who in seats]

    def _move(self) -> Command | None:
        if not (options := self._options()):
            return None
        trial, random = DryRun(self._game, self._run.state), self._run.choices
        random.shuffle(options)
        found = (Choices(trial, cls, who).at_random(random) for cls, who in options)
        return next(filter(None, found), None)

    def play(self) -> None:
        self._run.start_session()
        if self._run.detailed:
            self._take_gauges()
        while self._made < self._most and (move := self._move()):
            self._run.do(move)
            self._made += 1
            if self._run.detailed:
                self._take_gauges(move)

    def measure(self) -> Mapping[str, float | None]:
        own = declared(self._game, self._run.state)
        unfinished = self._game.says_who_is_next and self._made == self._most and self._options()
        return {**own, "moves": self._made, "unfinished": bool(unfinished)}

    def details(self) -> Details:
        game, state = self._game, self._run.state
        seats = [sheet.name for sheet in game.projector.sheets(state) if sheet.seat]
        own = [cls.spec for cls in game.commands.values() if cls.spec.seat and not cls.spec.common]
        unmade = {("moves by", who, in_words(spec.wire)): 0 for who in seats for spec in own}
        figures = {**unmade, **self._moves}
        return Details(figures=figures, gauges=self._gauges, happenings=self._happened)


def declared(game: Game[Any], state: Any) -> dict[str, float | None]:
    """The values of the metrics that a game declares with `game.metric`."""
    own = {metric.name: measure(state) for metric, measure in game.metrics}
    return own or (declared(game.base, state) if game.base else {})


def in_words(wire: str) -> str:
    """A wire name without its game: `skirmish.death_save` is "death save"."""
    return wire.rpartition(".")[2].replace("_", " ")


def simulator_of(game: Game[Any]) -> Simulator[Any, Any]:
    """The game's own bots, or those of the game that it extends, or else the default ones."""
    if game.simulator and not game.simulator.metrics:
        if not game.metrics:
            raise BadInput(f"{game.title} has bots but measures nothing. Give it a `game.metric`.")
        return evolve(game.simulator, metrics=tuple(metric for metric, _ in game.metrics))
    if game.simulator:
        return game.simulator
    return simulator_of(game.base) if game.base and not game.metrics else _default_simulator(game)


def _default_simulator(game: Game[Any]) -> Simulator[Any, Improvised]:
    if not game.has_rules:
        raise BadInput(
            f"{game.title} only keeps the books, and simulating needs a game with rules. To write "
            "yours on the kit, see docs/writing-a-game.md."
        )
    metrics = (*(metric for metric, _ in game.metrics), _MOVES)
    among = "that the table is waiting for" if game.says_who_is_next else "of any player's seat"
    return Simulator(
        Improvised,
        "",
        partial(_Bots, game),
        metrics,
        lambda scenario: [
            f"{game.title} has no bots of its own. Each move is drawn evenly from the legal ones "
            f"{among}, until there are none or {scenario.moves} were made."
        ],
        step="move",
    )
