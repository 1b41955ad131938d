"""One variant of a scenario, and what comes of playing one run of it."""

import gc
import pickle
import traceback
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from math import isfinite
from typing import Any, NamedTuple, cast

from attrs import evolve, frozen

from legendlog.engine.declaring.bots import (
    DetailedBots,
    Details,
    MeasuringBots,
    Metric,
    ResumingBots,
    Run,
    Scenario,
)
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.registry import game_named
from legendlog.engine.simulation.default import declared, simulator_of
from legendlog.engine.simulation.first import play_line
from legendlog.engine.simulation.fork import Fork
from legendlog.engine.simulation.priorities import read_rule
from legendlog.engine.simulation.prioritised import Prioritised, finding
from legendlog.engine.simulation.run import BareRun, OutOfCommands
from legendlog.engine.simulation.tactics import Measure, Steered, Tactics
from legendlog.engine.syntax.resolving import resolve
from legendlog.events.errors import BadInput, LegendlogError, Refused, Screened
from legendlog.projections.copying import copy_of

_VETTED_COMMANDS = 30
_PREPARED = " What the referee has prepared takes --gm."

Settings = tuple[tuple[str, str], ...]


class RunFailed(BadInput):
    """A run crashed, or the rules refused one of its commands. Its note holds the traceback."""


class Outcome(NamedTuple):
    values: tuple[float | None, ...]
    """In the order of `Variant.metrics`."""
    merit: tuple[float, ...]
    limited: bool
    survival: tuple[float, ...]
    unfinished: bool = False
    details: Details | None = None


@frozen
class Variant:
    """All that a run depends on, but for its number."""

    scenario: Scenario
    seed: str
    settings: Settings = ()
    """What sets it apart from the other variants."""
    fork: Fork | None = None
    tactics: Tactics = Tactics()
    survival: bool = False
    detailed: int = 0
    """Runs up to this number give their details."""
    changes: Settings = ()
    """The keys that `--set` takes to make it."""
    forgiving: bool = False
    """A run in which the rules refuse the bots is unfinished, and not a failure."""

    @property
    def cost(self) -> int | None:
        cost = simulator_of(self.game).cost
        return cost(self.scenario) if cost else None

    @property
    def game(self) -> Game[Any]:
        return game_named(self.scenario.game)

    @property
    def rules(self) -> Any:
        return cast(Any, self.scenario).rules

    @property
    def label(self) -> str:
        return ", ".join(f"{key}={value}" for key, value in self.settings)

    @property
    def metrics(self) -> tuple[Metric, ...]:
        own = (Metric(name, "your own metric") for name in self.tactics.metrics)
        return (*simulator_of(self.game).metrics, *own)


@lru_cache(maxsize=64)
def _starter(game: Game[Any], rules: bytes, fork: bytes | None) -> Callable[[], Any]:
    """Both are pickled, so that later batches find the state that the first one set up."""
    if fork:
        state = pickle.loads(fork)
        state.rules = pickle.loads(rules)
    else:
        state, setup = game.projector.initial(pickle.loads(rules)), [*game.hooks.setup()]
        run = BareRun(game, state, "", 0, len(setup))
        for command in setup:
            run.do(command)
    return partial(copy_of, state)


class Runner:
    """Plays the runs of one variant."""

    def __init__(self, variant: Variant) -> None:
        self._variant, self._game = variant, variant.game
        self._names = [metric.name for metric in simulator_of(self._game).metrics]
        self._rules = [read_rule(self._game, line) for line in variant.scenario.priorities]
        self._hint = _PREPARED if variant.fork and not variant.fork.gm else ""
        self._steered = variant.survival or variant.tactics != Tactics()

    def play(self, number: int, wrap: Callable[[Run[Any]], Run[Any]] | None = None) -> Outcome:
        """`wrap` stands between the run and everyone who gives it commands."""
        try:
            run = self._start(number)
            outcome = self._play(wrap(run) if wrap else run)
            run.close()
            return outcome
        except Exception as error:
            raise self._failure(number, error) from error

    def briefing(self) -> tuple[str, ...]:
        """What the game says of the scenario before it is played."""
        scenario, tell = self._variant.scenario, simulator_of(self._game).briefing
        if not tell:
            return ()
        run = self._start(1)
        run.start_session()
        try:
            for line in scenario.first:
                play_line(self._game, run, line, hint=self._hint)
            return tuple(tell(scenario, run))
        except Screened as error:
            raise Refused(f"{error} The referee can ask with --gm.") from error

    def _start(self, number: int) -> BareRun[Any]:
        variant = self._variant
        run = BareRun(self._game, self._fresh(), variant.seed, number, variant.scenario.limit)
        run.detailed = number <= variant.detailed
        return run

    @cached_property
    def _fresh(self) -> Callable[[], Any]:
        """Makes the state that every run starts from."""
        fork, rules = self._variant.fork, self._variant.rules
        return _starter(self._game, pickle.dumps(rules), fork.state if fork else None)

    def _play(self, bare: Run[Any]) -> Outcome:
        variant, game = self._variant, self._game
        ruled = Prioritised(game, bare, self._rules, variant.fork) if self._rules else None
        steered = Steered(game, ruled or bare, variant.tactics) if self._steered else None
        run = steered or ruled or bare
        own = {name: _gauge(run, how) for name, how in variant.tactics.metrics.items()}
        bots, limited = simulator_of(game).bots(variant.scenario, run), False
        try:
            if variant.scenario.first or (variant.fork and variant.fork.in_session):
                run.start_session()
            for line in variant.scenario.first:
                play_line(game, bare, line, hint=self._hint)
            if variant.fork and not variant.scenario.first and hasattr(bots, "resume"):
                cast(ResumingBots, bots).resume(variant.fork.lately)
            bots.play()
        except OutOfCommands:
            limited = True
        except Refused:
            if not (limited := variant.forgiving):
                raise
        has_own = hasattr(bots, "measure")
        measured = cast(MeasuringBots, bots).measure() if has_own else declared(game, run.state)
        values = [measured[name] for name in self._names]
        values += [_number(name, gauge()) for name, gauge in own.items()]
        survival = self._since_fork(steered.survival()) if steered and variant.survival else ()
        unfinished = limited or bool(measured.get("unfinished"))
        details = bots.details() if run.detailed and isinstance(bots, DetailedBots) else None
        if ruled and run.detailed:
            details = details or Details()
            followed = dict(zip(variant.scenario.priorities, ruled.followed, strict=True))
            rows = [row for rule in self._rules for row in rule.rows() if row in ruled.found]
            followed |= {finding(row): ruled.found[row] for row in rows}
            details = evolve(details, tactics={**followed, **details.tactics})
        merit = simulator_of(game).merit(measured)
        return Outcome(tuple(values), merit, limited, survival, unfinished, details)

    def _since_fork(self, shares: tuple[float, ...]) -> tuple[float, ...]:
        """The shares surviving, of those who could still be lost when the run began."""
        if not self._variant.fork:
            return shares
        simulator, state = simulator_of(self._game), self._fresh()
        before, exposed = (
            simulator.survivors(state),
            (simulator.exposed or simulator.survivors)(state),
        )
        return tuple(min(1.0, 1 - (before - s) / exposed) for s in shares) if exposed else shares

    def _failure(self, number: int, error: Exception) -> RunFailed:
        variant = self._variant
        what = (
            f"was refused: {error}" if isinstance(error, LegendlogError) else f"crashed: {error!r}"
        )
        which = f", with {variant.label}," if variant.settings else ""
        failure = RunFailed(f"Run {number} of seed {variant.seed}{which} {what}")
        failure.add_note("".join(traceback.format_exception(error)))
        return failure


def _gauge(run: Run[Any], how: Measure) -> Callable[[], object]:
    if not isinstance(how, type):
        return lambda: how(run.state)
    seen: list[None] = []
    run.watch(how, lambda _: seen.append(None))
    return lambda: len(seen)


def _number(name: str, value: Any) -> float | None:
    if value is None or isinstance(value, bool):
        return value
    if not hasattr(value, "__float__") or not isfinite(value) or abs(value) > 1e100:
        raise Refused(f"The metric {name} must give a number, a bool or None, not {value!r:.60}.")
    return value if type(value) is int else float(value)


class _Vetted(Steered):
    """A run whose commands are checked as at the table, which is too slow for every run."""

    def do(self, command: Command) -> None:
        super().do(resolve(self._game, self.state, command))


def vet(variant: Variant, number: int) -> None:
    """Refuse a scenario whose opening a real table would refuse, so that its runs can be kept."""
    Runner(variant).briefing()
    opening = evolve(variant.scenario, limit=min(variant.scenario.limit, _VETTED_COMMANDS))
    runner = Runner(evolve(variant, scenario=opening, tactics=Tactics(), detailed=0))
    runner.play(number, lambda run: _Vetted(variant.game, run, Tactics()))


class Batch(NamedTuple):
    rows: list[tuple[Outcome, ...]]
    """For each run, an outcome for each variant."""
    failure: RunFailed | None
    """What became of the run after the last of `rows`."""


def play_batch(variants: Sequence[Variant], numbers: range) -> Batch:
    runners, rows = [Runner(variant) for variant in variants], []
    collecting = gc.isenabled()
    # A batch is short, and looking for cycles in the middle of it only finds what is still in use.
    gc.disable()
    try:
        for number in numbers:
            rows.append(tuple([runner.play(number) for runner in runners]))
    except RunFailed as failure:
        return Batch(rows, failure)
    finally:
        if collecting:
            gc.enable()
    return Batch(rows, None)
