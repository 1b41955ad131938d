"""Everything that is remembered of one variant's runs. It does not grow with their number."""

from collections.abc import Callable, Collection, Sequence
from itertools import accumulate
from math import sqrt
from operator import itemgetter
from statistics import median, pstdev
from typing import NamedTuple

from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.intervals import Totals, Z
from legendlog.engine.simulation.results import (
    TOLERATED,
    Difference,
    Estimate,
    Story,
    Survival,
    VariantResult,
    Verdict,
)
from legendlog.engine.simulation.variant import Outcome, Runner, Variant
from legendlog.engine.simulation.why import DetailTally

FEWEST_SIGHTINGS = 10
_FEWEST_PAIRS = 20
_TYPICAL_AMONG = 301
_MOST_SESSIONS = 1_000

Ranked = tuple[tuple[float, ...], int, Outcome]
_MERIT = itemgetter(0)


class Loss(NamedTuple):
    """What an unfinished run counts as in one metric, unless it already stood worse."""

    column: int
    highest: bool
    """Whether a higher value is the better."""
    value: float

    def judged(self, outcome: Outcome) -> Outcome:
        if not outcome.unfinished:
            return outcome
        values, worse = [*outcome.values], min if self.highest else max
        own = values[self.column]
        values[self.column] = self.value if own is None else worse(own, self.value)
        return outcome._replace(values=tuple(values))


def _typical(runs: Sequence[Ranked]) -> list[Ranked]:
    """The run that is nearest to the median in all its metrics, each in standard deviations."""
    distances = [0.0] * len(runs)
    for column in zip(*[outcome.values for _, _, outcome in runs], strict=True):
        known = [float(value) for value in column if value is not None]
        if not known:
            continue
        middle, spread = median(known), pstdev(known) or 1
        for n, value in enumerate(column):
            distances[n] += 1 if value is None else ((value - middle) / spread) ** 2
    return [runs[distances.index(min(distances))]] if runs else []


class Tally:
    def __init__(self, variant: Variant, loss: Loss | None = None) -> None:
        """With `loss`, its metric is no lower bound, since unfinished runs were judged."""
        self.variant, self._loss = variant, loss
        self.runs = 0
        self._metrics = variant.metrics
        self._names = [metric.name for metric in self._metrics]
        self._totals = [Totals() for _ in self._metrics]
        self._differences = [Totals() for _ in self._metrics]
        self._limited = self._unfinished = 0
        self._details = DetailTally()
        self._early: list[Ranked] = []
        self._extremes: list[Ranked] = []
        # By session: the change in the sum of the surviving shares, and of their squares.
        self._changes: list[list[float]] = []

    def add(self, first: int, outcomes: Sequence[Outcome], baseline: Sequence[Outcome]) -> None:
        """The runs from number `first` on, and the same runs of the variant to compare with."""
        self.runs += len(outcomes)
        columns = list(zip(*[outcome.values for outcome in outcomes], strict=True))
        for totals, column in zip(self._totals, columns, strict=True):
            totals.add(column)
        if baseline is not outcomes:
            bases = zip(*[outcome.values for outcome in baseline], strict=True)
            for totals, column, base in zip(self._differences, columns, bases, strict=True):
                pairs = zip(column, base, strict=True)
                totals.add([a - b for a, b in pairs if a is not None and b is not None])
        self._limited += sum([outcome.limited for outcome in outcomes])
        self._unfinished += sum([outcome.unfinished for outcome in outcomes])
        self._details.add([outcome.details for outcome in outcomes if outcome.details])
        ranked = [(outcome.merit, run, outcome) for run, outcome in enumerate(outcomes, first)]
        self._early += ranked[: _TYPICAL_AMONG - len(self._early)]
        rivals = self._extremes + ranked
        self._extremes = [max(rivals, key=_MERIT), min(rivals, key=_MERIT)]
        if self.variant.survival:
            for outcome in outcomes:
                self._add_survival(outcome.survival[:_MOST_SESSIONS])

    def _add_survival(self, shares: Sequence[float]) -> None:
        self._changes += [[0.0, 0.0] for _ in range(len(shares) - len(self._changes))]
        before = 0.0
        for change, share in zip(self._changes, shares, strict=False):
            change[0] += share - before
            change[1] += share**2 - before**2
            before = share

    def _is_proportion(self, index: int) -> bool:
        if self._names[index] in self.variant.tactics.metrics:
            return self._totals[index].yes_or_no
        return self._metrics[index].kind == "proportion"

    def within(self, name: str, error: float) -> bool:
        """Whether a metric is known to ±`error`, from enough sightings to trust that."""
        index = self._names.index(name)
        totals = self._totals[index]
        if totals.sightings < FEWEST_SIGHTINGS:
            return False
        interval = totals.interval(self._is_proportion(index))
        assert interval
        return max(interval.high - totals.mean, totals.mean - interval.low) <= error

    def _share_unfinished(self, index: int) -> float:
        if self._loss and self._loss.column == index:
            return 0.0
        return self._unfinished / max(1, self.runs) * self._metrics[index].cut_short

    def estimate(self, name: str) -> Estimate:
        index = self._names.index(name)
        totals, proportion = self._totals[index], self._is_proportion(index)
        low, high = totals.interval(proportion) or (None, None)
        return Estimate(
            totals.mean if totals.n else None,
            low,
            high,
            sqrt(totals.variance) if totals.n > 1 else None,
            totals.n,
            "proportion" if proportion else "mean",
            self._metrics[index].about,
            tuple(sorted(totals.bins.items())),
            self._share_unfinished(index),
        )

    def _difference(self, index: int, baseline: "Tally", comparisons: int) -> Difference:
        totals = self._differences[index]
        if max(self._share_unfinished(index), baseline._share_unfinished(index)) > TOLERATED:
            return Difference(None, None, None, totals.n, "no conclusion", None)
        proportion = self._is_proportion(index) and baseline._is_proportion(index)
        interval = totals.paired(proportion)
        strict = totals.paired(proportion, 1 - 0.05 / comparisons)
        if not (interval and strict):
            mean = totals.mean if totals.n else None
            return Difference(mean, None, None, totals.n, "too few runs", None)
        verdict: Verdict
        if totals.n < _FEWEST_PAIRS:
            verdict = "too few runs"
        elif totals.bins.keys() == {0}:
            verdict = "identical"
        elif interval.low <= 0 <= interval.high:
            verdict = "no clear difference"
        else:
            verdict = "unsure" if strict.low <= 0 <= strict.high else "real"
        apart = sum(t.variance / t.n for t in (self._totals[index], baseline._totals[index]))
        narrowing = sqrt(apart * totals.n / totals.variance) if totals.variance else None
        low, high = interval
        if self._totals[index].shares and baseline._totals[index].shares:
            low, high = max(-1.0, low), min(1.0, high)
        return Difference(totals.mean, low, high, totals.n, verdict, narrowing)

    def _survival(self) -> tuple[Survival, ...]:
        n, points = self.runs, []
        sums = accumulate(change[0] for change in self._changes)
        squares = accumulate(change[1] for change in self._changes)
        for session, (total, square) in enumerate(zip(sums, squares, strict=True), 1):
            mean = min(1.0, max(0.0, total / n))
            half = Z * sqrt(max(0.0, square / n - mean**2) / max(1, n - 1))
            points.append(Survival(session, mean, max(0.0, mean - half), min(1.0, mean + half)))
        return tuple(points)

    def result(
        self,
        baseline: "Tally",
        others: int,
        asked: Collection[str],
        command: Callable[[Variant, int], str | None],
    ) -> VariantResult:
        """`others` is how many variants are compared with the baseline.

        A verdict on a metric that was `asked` about allows for those alone, and any other for all.
        """
        variant, places = self.variant, list(enumerate(self._names))
        stories = _typical(self._early) + self._extremes
        chosen = zip(("typical", "best", "worst"), stories, strict=False)
        return VariantResult(
            dict(variant.settings),
            {name: self.estimate(name) for name in self._names},
            {
                name: self._difference(
                    index, baseline, others * len(asked if name in asked else places)
                )
                for index, name in places
                if baseline is not self
            },
            self._limited,
            {
                which: Story(run, named(variant, outcome), command(variant, run))
                for which, (_, run, outcome) in chosen
            },
            self._survival(),
            _assumptions(variant),
            self._unfinished,
            variant.cost,
            self._details.why(simulator_of(variant.game).step),
            Runner(variant).briefing(),
        )


def _assumptions(variant: Variant) -> tuple[str, ...]:
    habits = simulator_of(variant.game).assumptions(variant.scenario)
    rules = "; ".join(f"“{line}”" for line in variant.scenario.priorities)
    own = [f"Before any habit come these priorities, in order: {rules}."] if rules else []
    return (*habits, *own)


def named(variant: Variant, outcome: Outcome) -> dict[str, float | None]:
    values = (None if value is None else value + 0 for value in outcome.values)
    return {metric.name: value for metric, value in zip(variant.metrics, values, strict=True)}
