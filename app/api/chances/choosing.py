"""Which moments of a trouble get runs, and how many.

A run is about as long as what is left of the fight, so to weigh every moment of a long one takes
the square of its length. There the runs go where the curve moves.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from math import sqrt

from legendlog.api.chances.results import Point
from legendlog.engine.simulation.troubles import Moment

SHORT = 40
"""A trouble of up to this many moments has each one weighed in full."""
_SAVING = 20
"""A long trouble gets this many times less work than weighing it all would take."""
_SCOUTING = 0.45
"""The share of that work which goes to finding where the curve moves."""
_FEWEST_SCOUTS = 30

Orders = dict[int, int]
"""The runs that some moments should have in all, by their event numbers."""


class _Survey:
    """The work on one long trouble. Moments go by their places in it."""

    def __init__(self, moments: Sequence[Moment], runs: int, points: Mapping[int, Point]) -> None:
        self._moments, self._points = moments, points
        self._drama = [*accumulate(moment.drama for moment in moments)]
        whole = sum(map(self._length, range(len(moments))))
        self.budget = runs * max(whole / _SAVING, min(whole, SHORT**2 / 2))
        self.spent = 0
        self._ordered: dict[int, int] = {}

    def _length(self, place: int) -> int:
        return len(self._moments) - place + SHORT // 4

    def point(self, place: int) -> Point:
        return self._points[self._moments[place].seq]

    def order(self, runs: int, *places: int) -> Orders:
        for place in places:
            self.spent += self._length(place) * max(0, runs - self._ordered.get(place, 0))
            self._ordered[place] = max(runs, self._ordered.get(place, 0))
        return {self._moments[place].seq: runs for place in places}

    @property
    def places(self) -> list[int]:
        return sorted(self._ordered)

    def move(self, gap: tuple[int, int]) -> float:
        start, end = map(self.point, gap)
        return abs(end.mean - start.mean)

    def unseen(self, gap: tuple[int, int]) -> float:
        """Roughly the squared error that is left between two weighed moments."""
        start, end = map(self.point, gap)
        doubt = max(0.02, *(point.mean * (1 - point.mean) for point in (start, end)))
        share = (self._drama[gap[1]] - self._drama[gap[0]]) / self._drama[-1]
        return (self.move(gap) ** 2 + 2 * doubt * share) * sqrt(gap[1] - gap[0] - 1)

    def middle(self, start: int, end: int) -> int:
        half = (self._drama[start] + self._drama[end]) / 2
        return min(range(start + 1, end), key=lambda place: abs(self._drama[place] - half))

    def unsure(self, runs: int) -> list[tuple[int, int]]:
        """The gaps in which more can be learned: all but single steps that are weighed in full."""
        return [
            (start, end)
            for start, end in pairwise(self.places)
            if end - start > 1 or min(self._ordered[start], self._ordered[end]) < runs
        ]


def work(moments: int, runs: int) -> int:
    """About how many runs a trouble takes, for a progress bar."""
    return runs * (moments if moments <= SHORT else max(SHORT**2 // moments, moments // 12) + 4)


def orders(moments: Sequence[Moment], runs: int, points: Mapping[int, Point]) -> Iterator[Orders]:
    """The runs to play, step by step. `points` must show each step before the next is asked for."""
    if len(moments) <= SHORT:
        yield {moment.seq: runs for moment in moments}
        return
    survey, scouts = _Survey(moments, runs, points), min(runs, max(_FEWEST_SCOUTS, runs // 4))
    yield survey.order(runs, 0, len(moments) - 1)
    while survey.spent < _SCOUTING * survey.budget:
        if not survey.unseen(gap := max(pairwise(survey.places), key=survey.unseen)):
            break
        yield survey.order(scouts, survey.middle(*gap))
    ranked = sorted(survey.places, key=lambda place: survey.point(place).mean)
    yield survey.order(runs, ranked[0], ranked[-1])
    # The largest move is narrowed down to one command, and then checked with all the runs.
    while survey.spent < survey.budget and (gaps := survey.unsure(runs)):
        start, end = max(gaps, key=survey.move)
        if end - start > 1:
            yield survey.order(scouts, survey.middle(start, end))
        else:
            yield survey.order(runs, start, end)
