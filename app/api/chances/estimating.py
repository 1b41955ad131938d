"""Playing on from moments of a real campaign, and counting the wins."""

import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import define, frozen

from legendlog.api.chances.results import Point
from legendlog.engine.declaring.bots import Scenario
from legendlog.engine.inputs.structuring import structure
from legendlog.engine.playing.reader import LogReader
from legendlog.engine.simulation import scenarios
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.fork import Fork
from legendlog.engine.simulation.intervals import wilson
from legendlog.engine.simulation.troubles import Moment, trouble_of
from legendlog.engine.simulation.variant import Variant
from legendlog.engine.simulation.workers import Job, local, rows
from legendlog.events.errors import BadInput

MOST_RUNS = 1_000_000
_FEWEST_ALIKE = 100

Progress = Callable[[int, int], None]


@define
class _Count:
    runs: int = 0
    won: int = 0
    cut_off: int = 0

    def add(self, won: bool, unfinished: bool) -> None:
        self.runs += 1
        self.won += won
        self.cut_off += unfinished and not won

    @property
    def settled(self) -> bool:
        """Whether all runs so far agree, in which case a quarter of the runs is enough."""
        return self.runs > 0 and self.won in (0, self.runs)

    def point(self, moment: Moment) -> Point:
        low, high = wilson(self.won, self.runs).low, wilson(self.won + self.cut_off, self.runs).high
        return Point(moment.seq, self.won / self.runs, low, high, moment.text)


@frozen
class Estimator:
    reader: LogReader
    runs: int
    seed: str | int
    changes: Mapping[str, object]
    workers: int
    progress: Progress

    def __attrs_post_init__(self) -> None:
        if not 1 <= structure(self.runs, int, "runs") <= MOST_RUNS:
            raise BadInput(f"There can be from 1 to {MOST_RUNS:,} runs from each moment.")

    def scenario(self, fork: Fork) -> Scenario:
        game = self.reader.game
        name = trouble_of(game).scenario or game.name
        data = scenarios.read(scenarios.locate(name, game.name), fork)
        return scenarios.build(data, self.changes, name)

    def _variants(self, moments: Sequence[Moment]) -> Iterator[Variant]:
        by_rules: dict[str, Scenario] = {}
        for moment in moments:
            assert moment.fork
            if (rules := repr(pickle.loads(moment.fork.state).rules)) not in by_rules:
                by_rules[rules] = self.scenario(moment.fork)
            place = (("event", str(moment.seq)),)
            yield Variant(by_rules[rules], str(self.seed), place, moment.fork)

    def points(self, moments: Sequence[Moment]) -> dict[int, Point]:
        """Estimate the chance of winning at each moment, by its event number.

        All moments use the same seeds, so a command that changes nothing leaves the chance as it
        was.
        """
        moments = [moment for moment in moments if moment.fork]
        variants, game = [*self._variants(moments)], self.reader.game
        column = [metric.name for metric in simulator_of(game).metrics].index(trouble_of(game).won)
        counts, done = [_Count() for _ in moments], 0
        early = min(self.runs, max(_FEWEST_ALIKE, self.runs // 4))
        with local(variants, self.workers if variants else 1) as crew:
            for numbers in (range(1, early + 1), range(early + 1, self.runs + 1)):
                places = [n for n, count in enumerate(counts) if numbers and not count.settled]
                most = done + len(places) * (self.runs + 1 - numbers.start)
                for (place,), _, (outcome,) in rows(crew, [Job([n], numbers) for n in places]):
                    counts[place].add(bool(outcome.values[column]), outcome.unfinished)
                    self.progress(done := done + 1, most)
        return {m.seq: count.point(m) for m, count in zip(moments, counts, strict=True)}
