"""Playing on from moments of a real campaign, and counting the wins."""

import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest

from attrs import define, frozen

from legendlog.api.chances.choosing import orders, work
from legendlog.api.chances.results import Point
from legendlog.engine.declaring.bots import Scenario
from legendlog.engine.inputs.structuring import structure
from legendlog.engine.playing.reader import LogReader
from legendlog.engine.simulation import habits, scenarios
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.fork import Fork
from legendlog.engine.simulation.intervals import wilson
from legendlog.engine.simulation.troubles import Episode, Moment, trouble_of
from legendlog.engine.simulation.variant import Variant
from legendlog.engine.simulation.workers import Job, local, rows
from legendlog.events.errors import BadInput

MOST_RUNS = 1_000_000
_FEWEST_ALIKE = 100

Progress = Callable[[int, int], None]


@define
class _Count:
    moment: Moment
    place: int
    """Of its variant, among all."""
    runs: int = 0
    won: int = 0
    cut_off: int = 0
    gave_up: int = 0

    def add(self, won: bool, gave_up: bool, unfinished: bool) -> None:
        self.runs += 1
        self.won += won
        self.gave_up += gave_up
        self.cut_off += unfinished and not won

    def point(self) -> Point:
        moment, runs = self.moment, self.runs
        low, high = wilson(self.won, runs).low, wilson(self.won + self.cut_off, runs).high
        mean, gave_up = self.won / runs, self.gave_up / runs
        return Point(moment.seq, mean, low, high, moment.text, runs, gave_up, moment.number)


@frozen
class Estimator:
    reader: LogReader
    runs: int
    seed: str | int
    changes: Mapping[str, object]
    workers: int
    progress: Progress
    fitting: bool = True

    def __attrs_post_init__(self) -> None:
        if not 1 <= structure(self.runs, int, "runs") <= MOST_RUNS:
            raise BadInput(f"There can be from 1 to {MOST_RUNS:,} runs from each moment.")

    def fit(self, episode: Episode, fork: Fork) -> habits.Fit:
        """The scenario to play from a moment, with the habits shown before its trouble began."""
        game = self.reader.game
        name = trouble_of(game).scenario or game.name
        data = scenarios.read(scenarios.locate(name, game.name), fork)
        return habits.fit(episode.habits if self.fitting else (), data, self.changes, name)

    def _variants(self, episode: Episode) -> Iterator[Variant]:
        by_rules: dict[str, Scenario] = {}
        for moment in episode.undecided:
            assert moment.fork
            if (rules := repr(pickle.loads(moment.fork.state).rules)) not in by_rules:
                by_rules[rules] = self.fit(episode, moment.fork).scenario
            place = (("event", str(moment.seq)),)
            yield Variant(by_rules[rules], str(self.seed), place, moment.fork)

    def points(self, episodes: Sequence[Episode]) -> dict[int, Point]:
        """Estimate the chance of winning at the moments worth weighing, by their event numbers.

        All moments use the same seeds, so a command that changes nothing leaves the chance as it
        was.
        """
        variants = [variant for episode in episodes for variant in self._variants(episode)]
        moments = [moment for episode in episodes for moment in episode.undecided]
        counts = [_Count(moment, place) for place, moment in enumerate(moments)]
        by_seq, trouble = {each.moment.seq: each for each in counts}, trouble_of(self.reader.game)
        names = [metric.name for metric in simulator_of(self.reader.game).metrics]
        points: dict[int, Point] = {}
        plans = [orders(episode.undecided, self.runs, points) for episode in episodes]
        done, most = 0, sum(work(len(episode.undecided), self.runs) for episode in episodes)
        with local(variants, self.workers if variants else 1) as crew:
            for steps in zip_longest(*plans):
                wanted = [(by_seq[seq], n) for step in steps for seq, n in (step or {}).items()]
                for jobs in self._jobs(wanted):
                    for (place,), _, (outcome,) in rows(crew, jobs):
                        values = dict(zip(names, map(bool, outcome.values), strict=True))
                        gave_up = values.get(trouble.gave_up, False)
                        counts[place].add(values[trouble.won], gave_up, outcome.unfinished)
                        self.progress(done := done + 1, max(done, most))
                points |= {count.moment.seq: count.point() for count, _ in wanted}
        return points

    def _jobs(self, wanted: Sequence[tuple[_Count, int]]) -> Iterator[list[Job]]:
        """First a quarter of the runs, and then the rest where those did not all end alike."""
        early = max(_FEWEST_ALIKE, self.runs // 4)
        yield [
            Job([count.place], numbers)
            for count, runs in wanted
            if (numbers := range(count.runs + 1, min(runs, early) + 1))
        ]
        yield [
            Job([count.place], range(count.runs + 1, runs + 1))
            for count, runs in wanted
            if count.runs < runs and 0 < count.won < count.runs
        ]
