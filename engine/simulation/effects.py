"""Ranking many keys by their effect on a metric, from a sample of their grid.

The sample is several independent Sobol designs, each played on seeds of its own. One least-squares
fit gives the mean at each value of each key, and leaving out one design at a time gives its error.
That error so covers the choice of variants as well as the dice.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, product
from math import ceil, comb, prod, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from legendlog.engine.dice.stream import named_seed
from legendlog.engine.simulation.intervals import Totals, student
from legendlog.engine.simulation.results import TOLERATED, Ceiling, Effect, Verdict
from legendlog.engine.simulation.running import Lab
from legendlog.engine.simulation.variant import Settings, Variant
from legendlog.engine.simulation.workers import Job
from legendlog.events.errors import BadInput

_DESIGNS = 12
_FEWEST_POINTS = 16
_MOST_NUMBERS = 5
MOST_VALUES = 120
_CROWDED = 0.7
"""The share of runs at a metric's highest or lowest value from which it is called a ceiling."""
_FEWEST_TO_BE_STUCK = 5

Point = tuple[int, ...]
"""The place of its value in each key's list."""
Floats = NDArray[np.float64]


def thinned(values: Sequence[str]) -> list[str]:
    """A long run of numbers is stood for by a few, evenly spaced, that include its ends."""
    if len(values) > _MOST_NUMBERS:
        with suppress(ValueError):
            ordered, last = sorted(values, key=float), len(values) - 1
            return [ordered[round(last * n / (_MOST_NUMBERS - 1))] for n in range(_MOST_NUMBERS)]
    return list(values)


def _designs(sizes: Sequence[int], seed: str) -> list[list[Point]]:
    points = max(_FEWEST_POINTS, 1 << (sum(sizes) - len(sizes)).bit_length())
    if prod(sizes) <= points:
        return [list(product(*map(range, sizes)))] * _DESIGNS
    from scipy.stats import qmc

    chance = np.random.default_rng(int.from_bytes(named_seed(f"{seed}/design")))
    designs = []
    for _ in range(_DESIGNS):
        # Some pairs of Sobol's columns go together, so no two keys keep the same pair.
        cube = qmc.Sobol(len(sizes), seed=chance).random(points)[:, chance.permutation(len(sizes))]
        designs.append([tuple(point) for point in (cube * sizes).astype(int).tolist()])
    return designs


def _fit(values: Floats, sums: Floats, counts: Floats) -> Floats:
    """What each value adds. `values` marks those of each point, by design, as the others go."""
    weights = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    centred = values - (values * weights[..., None]).sum(axis=1, keepdims=True)
    root = np.sqrt(counts)
    marks = (centred * root[..., None]).reshape(-1, values.shape[-1])
    means = (sums / np.maximum(1, root)).ravel()
    return np.asarray(np.linalg.lstsq(marks, means, rcond=1e-9)[0], np.float64)


def _effect(key: str, values: Sequence[str], fit: Floats, refits: Floats, keys: int) -> Effect:
    least, most = int(fit.argmin()), int(fit.argmax())
    effect = round(float(fit[most] - fit[least]), 9)
    error = round(sqrt((_DESIGNS - 1) * (refits[:, most] - refits[:, least]).var()), 9)
    # The two values were picked for being far apart, so the interval allows for every pair.
    pairs = max(1, comb(len(values), 2))
    half, strict = (error * student(_DESIGNS - 1, 1 - 0.05 / n) for n in (pairs, pairs * keys))
    verdict: Verdict = (
        "real" if effect > strict else "unsure" if effect > half else "no clear difference"
    )
    low = max(0.0, effect - half)
    return Effect(key, effect, low, effect + half, values[least], values[most], verdict)


def _ceiling(totals: Totals, sums: Floats, counts: Floats) -> Ceiling | None:
    """The end of the metric at which most runs lie, or which most variants never leave."""
    low, high = min(totals.bins), max(totals.bins)
    value = max(low, high, key=lambda end: totals.bins[end])
    share = totals.bins[value] / totals.n
    stuck = (counts >= _FEWEST_TO_BE_STUCK) & np.isclose(sums, value * counts)
    if share < _CROWDED and stuck.mean() <= 0.5:
        return None
    return Ceiling(value, value > (low if low < high else 0), share)


class Ranking(NamedTuple):
    effects: tuple[Effect, ...] = ()
    unfinished: float = 0
    """The share of runs in which the metric was only a lower bound."""
    ceiling: Ceiling | None = None


def rank_keys(
    lab: Lab,
    axes: Mapping[str, Sequence[str]],
    build: Callable[[Settings], Variant],
    metric: str,
    numbers: range,
) -> Ranking:
    """The effect of each key, the largest first.

    Each value of each key gets about as many runs as `numbers` has, or more. There are no effects
    if too many runs were cut off, or too few gave a value.
    """
    sizes = [len(values) for values in axes.values()]
    if sum(sizes) > MOST_VALUES:
        raise BadInput(
            f"Those keys have {sum(sizes)} values in all, and {MOST_VALUES} is the most."
        )
    first = build(tuple((key, values[0]) for key, values in axes.items()))
    designs = _designs(sizes, first.seed)
    places = {point: n for n, point in enumerate(sorted({p for each in designs for p in each}))}
    variants = [
        build(tuple((key, axes[key][n]) for key, n in zip(axes, point, strict=True)))
        for point in places
    ]
    points, column = len(designs[0]), [each.name for each in first.metrics].index(metric)
    each = ceil(len(numbers) * max(sizes) / (_DESIGNS * points))
    jobs = [
        Job([places[point] for point in design], range(start, start + each))
        for design, start in zip(designs, range(numbers.start, 2**63, each), strict=False)
    ]
    total, unfinished, totals = _DESIGNS * points * each, 0, Totals()
    sums, counts = np.zeros((2, _DESIGNS, points))
    with lab.hire(variants, range(numbers.start, jobs[-1].numbers.stop)) as crew:
        for n, (_, outcome) in enumerate(lab.outcomes(crew, variants, jobs, total)):
            if (value := outcome.values[column]) is not None:
                cell = n // (points * each), n % points
                sums[cell] += value
                counts[cell] += 1
                totals.add([value])
            unfinished += outcome.unfinished and first.metrics[column].cut_short
    starts = [0, *accumulate(sizes)]
    marks = np.eye(starts[-1])[np.array(designs) + starts[:-1]].sum(axis=2)
    # A value with runs in fewer than three designs would rest on next to nothing.
    seen = ((marks * counts[..., None]).sum(axis=1) > 0).sum(axis=0) >= 3
    if unfinished > TOLERATED * total or counts.sum() < starts[-1] + _DESIGNS:
        return Ranking((), unfinished / total)
    fit = _fit(marks, sums, counts)
    refits = np.array(
        [_fit(*(np.delete(a, n, 0) for a in (marks, sums, counts))) for n in range(_DESIGNS)]
    )
    effects = []
    for (key, values), start in zip(axes.items(), starts, strict=False):
        if kept := [start + n for n in range(len(values)) if seen[start + n]]:
            names = [values[n - start] for n in kept]
            effects.append(_effect(key, names, fit[kept], refits[:, kept], len(axes)))
    effects.sort(key=lambda found: -found.effect)
    return Ranking(tuple(effects), unfinished / total, _ceiling(totals, sums, counts))
