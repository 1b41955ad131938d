"""Every entry against every other, both ways round, as one table."""

from collections.abc import Sequence
from itertools import permutations
from math import sqrt
from typing import Any

import numpy as np

from legendlog.engine.declaring.bots import Duel
from legendlog.engine.simulation.intervals import Interval, student, wilson
from legendlog.engine.simulation.results import Entry, Record, RoundRobin
from legendlog.engine.simulation.running import Row


class Scores:
    """The totals of rows whose variants are the `permutations` of the entries, two at a time."""

    def __init__(self, duel: Duel[Any], entries: Sequence[str], metrics: Sequence[str]) -> None:
        self._kind, self._entries, size = duel.kind, entries, len(entries)
        self._won, self._lost = metrics.index(duel.won), metrics.index(duel.lost)
        self._pairs = list(permutations(range(size), 2))
        self._runs = 0
        self._wins, self._squares = np.zeros((size, size)), np.zeros((size, size))
        self._products = np.zeros((size, size))
        """Of two entries' shares of wins against all the others."""

    def add(self, row: Row) -> None:
        wins = np.zeros_like(self._wins)
        for (a, b), outcome in zip(self._pairs, row, strict=True):
            wins[a, b] += bool(outcome.values[self._won]) / 2
            wins[b, a] += bool(outcome.values[self._lost]) / 2
        overall = wins.sum(axis=1) / (len(wins) - 1)
        self._runs += 1
        self._wins += wins
        self._squares += wins**2
        self._products += np.outer(overall, overall)

    def _reach(self, mean: float, squares: float, comparisons: int = 1) -> float:
        if self._runs < 2:
            return 1.0
        variance = max(0.0, squares / self._runs - mean**2) / (self._runs - 1)
        return student(self._runs - 1, 1 - 0.05 / comparisons) * sqrt(variance)

    def _record(self, won: float, lost: float, squares: float) -> Record:
        reach = self._reach(won, squares)
        interval = Interval(max(0.0, won - reach), min(1.0, won + reach))
        if reach < 1e-6:
            interval = wilson(won * self._runs, self._runs)
        return Record(won, *interval, lost, max(0.0, round(1 - won - lost, 12)))

    def table(self) -> RoundRobin:
        names, others, products = self._entries, len(self._entries) - 1, self._products
        wins = self._wins / self._runs
        won, lost = (wins.sum(axis=1) / others).tolist(), (wins.sum(axis=0) / others).tolist()
        order = sorted(range(len(names)), key=lambda a: -won[a])
        top, shares = order[0], wins.tolist()

        def ties(a: int) -> bool:
            gap: float = won[top] - won[a]
            squares = products[top, top] + products[a, a]
            return gap <= self._reach(gap, squares - 2 * products[top, a], len(self._pairs) // 2)

        def entry(a: int) -> Entry:
            against = {
                names[b]: self._record(shares[a][b], shares[b][a], self._squares[a, b])
                for b in order
                if b != a
            }
            return Entry(names[a], self._record(won[a], lost[a], products[a, a]), against)

        tied = tuple(names[a] for a in order[1:] if ties(a))
        return RoundRobin(self._kind, tuple(map(entry, order)), tied)
