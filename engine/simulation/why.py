"""The totals of the details that bots give of their runs."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from legendlog.engine.declaring.bots import Details
from legendlog.engine.simulation.intervals import Totals
from legendlog.engine.simulation.results import Figure, Frequency, Gauge, Why

_MOST_STEPS = 200
_MOST_NAMES = 2_000
"""Of each sort of detail. Bots that make up new names in every run cannot fill the memory."""


class _Counts:
    def __init__(self) -> None:
        self._times: Counter[str] = Counter()
        self._runs: Counter[str] = Counter()

    def add(self, counts: Mapping[str, int]) -> None:
        for name, times in counts.items():
            if name in self._times or len(self._times) < _MOST_NAMES:
                self._times[name] += times
                self._runs[name] += times > 0

    def frequencies(self, runs: int) -> tuple[Frequency, ...]:
        return tuple(
            Frequency(name, times / runs, self._runs[name] / runs)
            for name, times in self._times.items()
        )


class _Series:
    """It sums the changes at each step, so that a run that is over counts as it ended."""

    def __init__(self) -> None:
        self._changes: list[float] = []
        self._going: list[int] = []

    def add(self, values: Sequence[float]) -> None:
        before = 0.0
        for step, value in enumerate(values[: _MOST_STEPS + 1]):
            if step == len(self._changes):
                self._changes.append(0.0)
                self._going.append(0)
            self._changes[step] += value - before
            self._going[step] += 1
            before = value

    def gauge(self, name: str, whose: str) -> Gauge:
        runs, total, means = self._going[0], 0.0, []
        for change in self._changes:
            total += change
            means.append(total / runs)
        return Gauge(name, whose, tuple(means), tuple(going / runs for going in self._going))


def _figure(kind: str, name: str, figure: str, totals: Totals) -> Figure:
    low, high = totals.interval(False) or (None, None)
    return Figure(kind, name, figure, totals.mean, low, high, totals.n)


class DetailTally:
    def __init__(self) -> None:
        self._runs = 0
        self._figures: dict[tuple[str, str, str], Totals] = defaultdict(Totals)
        self._gauges: dict[tuple[str, str], _Series] = defaultdict(_Series)
        self._tactics, self._happenings = _Counts(), _Counts()

    def add(self, runs: Sequence[Details]) -> None:
        self._runs += len(runs)
        columns = defaultdict(list)
        for details in runs:
            for key, value in details.figures.items():
                columns[key].append(value)
            for gauge, values in details.gauges.items():
                if values and (gauge in self._gauges or len(self._gauges) < _MOST_NAMES):
                    self._gauges[gauge].add(values)
            self._tactics.add(details.tactics)
            self._happenings.add(details.happenings)
        for key, column in columns.items():
            if key in self._figures or len(self._figures) < _MOST_NAMES:
                self._figures[key].add(column)

    def why(self, step: str) -> Why | None:
        if not self._runs:
            return None
        figures = (_figure(*key, totals) for key, totals in self._figures.items())
        happenings = self._happenings.frequencies(self._runs)
        return Why(
            self._runs,
            step,
            tuple(figures),
            tuple(series.gauge(*key) for key, series in self._gauges.items()),
            self._tactics.frequencies(self._runs),
            happenings,
            tuple(each.name for each in happenings if not each.share),
        )
