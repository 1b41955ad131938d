"""Finding the best of many variants, without playing on those that have lost."""

from array import array
from collections.abc import Sequence
from math import nan, sqrt
from typing import NamedTuple

import numpy as np
from attrs import evolve

from legendlog.engine.simulation.intervals import student
from legendlog.engine.simulation.results import TOLERATED, Best, Ending, Tie
from legendlog.engine.simulation.running import Lab, Row, run_variants
from legendlog.engine.simulation.tally import Tally
from legendlog.engine.simulation.variant import Outcome, Variant
from legendlog.engine.simulation.workers import Job

_CLEAR = 0.995
"""The interval of a lead that has to leave out 0. It is strict because it is tried so often."""
_FIRST_HEAT = 16
_GROWTH = 1.4
_RACE_SHARE = 0.85
_MOST_FINALISTS = 5
_VARIANTS_A_JOB = 50


def allowance(variants: int, runs: int) -> int:
    """The most runs in all: a fifth of the grid's, or of those of a grid of 50 if it is smaller."""
    return max(variants, 50) * runs // 5


class Standings:
    """Each variant's value in each of its runs, signed so that more is better."""

    def __init__(self, variants: Sequence[Variant], metric: str, highest: bool) -> None:
        self._column = [each.name for each in variants[0].metrics].index(metric)
        self._metric, self._sign = variants[0].metrics[self._column], 1 if highest else -1
        self._values = [array("d") for _ in variants]
        self._unfinished = [0] * len(variants)

    def add(self, place: int, outcome: Outcome) -> None:
        value = outcome.values[self._column]
        self._values[place].append(nan if value is None else self._sign * value)
        self._unfinished[place] += outcome.unfinished

    def runs(self, place: int) -> int:
        return len(self._values[place])

    def cut_off(self, place: int) -> bool:
        return self._metric.cut_short and self._unfinished[place] > TOLERATED * self.runs(place)

    def mean(self, place: int) -> float:
        values = np.array(self._values[place])
        return -np.inf if np.isnan(values).all() else float(np.nanmean(values))

    def ranked(self, places: Sequence[int]) -> list[int]:
        """The best first, and without those that have no value."""
        means = {place: self.mean(place) for place in places}
        return sorted((p for p in places if means[p] > -np.inf), key=lambda p: -means[p])

    def beats(self, leader: int, rival: int) -> bool:
        """Whether a lead is clear, between two that have played the same runs."""
        # A lower bound can show that a value is the greater, but never that it is the less.
        if self.cut_off(rival if self._sign > 0 else leader):
            return False
        both = np.array([self._values[leader], self._values[rival]])
        runs, given = both.shape[1], (~np.isnan(both)).sum(axis=1)
        if given.min() < 3:
            return False
        means = np.nanmean(both, axis=1)
        # How far each run pulls its variant's mean, where some runs may have no value.
        pulls = np.nan_to_num(both - means[:, None]) * (runs / given)[:, None]
        # Two more pairs that disagree keep a few lucky runs from looking certain.
        doubt = 1.0 if self._metric.kind == "proportion" else pulls.var()
        variance = (((pulls[0] - pulls[1]) ** 2).sum() + 2 * doubt) / (runs + 1)
        reach = student(int(given.min()) - 1, _CLEAR) * sqrt(variance / runs)
        return bool(means[0] - means[1] > reach + 1e-9 * abs(means[0]))

    def unbeaten(self, places: Sequence[int]) -> list[int]:
        sound = [p for p in self.ranked(places) if self._sign > 0 or not self.cut_off(p)]
        return [p for p in places if not (sound and p != sound[0] and self.beats(sound[0], p))]


def _race(
    lab: Lab, variants: Sequence[Variant], standings: Standings, numbers: range
) -> tuple[list[int], list[int]]:
    """Those that are left, and those that went out in the last heat that any did."""
    most = allowance(len(variants), len(numbers))
    left, beaten, played = list(range(len(variants))), list[int](), 0
    budget = int(_RACE_SHARE * most)
    heat = max(1, min(_FIRST_HEAT, budget // (2 * len(left))))
    with lab.hire(variants, numbers) as crew:
        while len(left) > 1 and heat > 0:
            jobs = [
                Job(left[n : n + _VARIANTS_A_JOB], numbers[played : played + heat])
                for n in range(0, len(left), _VARIANTS_A_JOB)
            ]
            for place, outcome in lab.outcomes(crew, variants, jobs, most):
                standings.add(place, outcome)
            played, budget = played + heat, budget - heat * len(left)
            staying = standings.unbeaten(left)
            left, beaten = staying, sorted({*left} - {*staying}) or beaten
            heat = min(int(played * (_GROWTH - 1)) + 1, budget // len(left), len(numbers) - played)
    return left, beaten


class Raced(NamedTuple):
    tallies: list[Tally]
    """The finalists' fresh runs, the winner's first."""
    ended: Ending
    best: Best | None = None
    """None if no winner can be shown."""
    order: Sequence[Variant] = ()
    """The finalists, and then the others by how they did in the race."""


def find_best(
    lab: Lab, variants: Sequence[Variant], metric: str, highest: bool, numbers: range
) -> Raced:
    """Race the variants, and have the leaders play a final.

    The final plays `numbers`, and the race those that follow, so that a plain simulation of the
    winner repeats its figures.
    """
    standings = Standings(variants, metric, highest)
    plain = [evolve(variant, survival=False, detailed=0) for variant in variants]
    try:
        left, beaten = _race(
            lab, plain, standings, range(numbers.stop, numbers.stop + len(numbers))
        )
    except KeyboardInterrupt:
        return Raced([Tally(variants[0])], "interrupted")
    contenders = standings.ranked(left) or left
    finalists = (contenders + standings.ranked(beaten))[
        : min(max(2, len(contenders)), _MOST_FINALISTS)
    ]
    tied = [p for p in contenders[len(finalists) :] if standings.mean(p) > -np.inf]
    fresh = Standings(variants, metric, highest)

    def note(row: Row) -> None:
        for place, outcome in zip(finalists, row, strict=True):
            fresh.add(place, outcome)
            if place in contenders:
                standings.add(place, outcome)

    spare = (allowance(len(variants), len(numbers)) - lab.total_runs) // len(finalists)
    runs = max(1, min(spare, len(numbers) // (2 if beaten and len(contenders) == 1 else 1)))
    tallies, ended = run_variants(lab, [variants[p] for p in finalists], numbers[:runs], {}, note)
    if ended == "interrupted" or not fresh.ranked(finalists):
        return Raced(tallies, ended)
    # To take whichever did best in the final would flatter its figures there.
    leader = finalists[0]
    winner = next((p for p in fresh.ranked(finalists) if fresh.beats(p, leader)), leader)

    def lost(rival: int) -> bool:
        overall = {winner, rival} <= {*contenders} and standings.beats(winner, rival)
        agreed = fresh.mean(winner) > fresh.mean(rival)
        return fresh.beats(winner, rival) or (agreed and (overall or rival not in contenders))

    tied = [p for p in finalists if p != winner and not lost(p)] + tied
    doubtful = tied if highest else [winner]
    tallies.insert(0, tallies.pop(finalists.index(winner)))
    if any(standings.cut_off(p) or fresh.cut_off(p) for p in doubtful):
        return Raced(tallies, ended)
    ties = tuple(Tie(dict(variants[p].settings), variants[p].cost) for p in tied)
    estimate = tallies[0].estimate(metric)
    settings, cost = dict(variants[winner].settings), variants[winner].cost
    best = Best(metric, highest, settings, cost, estimate, ties, len(variants))
    order = dict.fromkeys([winner, *finalists, *standings.ranked(range(len(variants)))])
    return Raced(tallies, ended, best, [variants[place] for place in order])
