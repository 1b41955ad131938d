"""Each character's results against the exact odds of the rolls that they made.

A roll scores the chance of a worse outcome plus half the chance of the same one, so every roll
has a par of one half, however hard it was. "Unusual" rests on Chernoff's bound, which holds for
any odds and any number of rolls, where a normal approximation would flatter long shots.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import exp, isclose, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from legendlog.events.errors import BadInput
from legendlog.replays.fairness.report import Luck, LuckVerdict

# The variance of the scores of ten even chances. With less at stake there is nothing to judge.
LEAST_VARIANCE = 10 / 16
STEEPEST_TILT = 50


class Outcome(NamedTuple):
    who: str
    odds: Sequence[Fraction | float]
    """The chance of each outcome, from worst to best."""
    reached: int
    """An index into `odds`."""


Odds = tuple[float, ...]
Results = Counter[tuple[Odds, int]]


def weigh_luck(outcomes: Iterable[Outcome], level: float) -> dict[str, Luck]:
    results: defaultdict[str, Results] = defaultdict(Counter)
    for who, exact, reached in outcomes:
        odds = tuple(map(float, exact))
        if not 0 <= reached < len(odds) or min(odds) < 0 or not isclose(sum(odds), 1):
            raise BadInput(f"{who}'s roll needs odds that add up to 1, and one of their outcomes.")
        if not exact[reached]:
            raise BadInput(f"{who} reached an outcome that had no chance.")
        results[who][odds, reached] += 1
    return {who: _luck(results[who], level / len(results)) for who in sorted(results)}


def _luck(results: Results, level: float) -> Luck:
    rolls: Counter[Odds] = Counter()
    for (odds, _), count in results.items():
        rolls[odds] += count
    scores = {odds: _above_par(odds) for odds in rolls}
    lead = sum(count * scores[odds][reached] for (odds, reached), count in results.items())
    kinds = [(n, list(zip(odds, scores[odds], strict=True))) for odds, n in rolls.items()]
    variance = sum(n * chance * score**2 for n, pairs in kinds for chance, score in pairs)
    verdict: LuckVerdict = "within chance"
    if variance < LEAST_VARIANCE:
        verdict = "too few rolls"
    elif _log_chance_at_most(lead, kinds) <= log(level / 2):
        verdict = "unusually lucky" if lead > 0 else "unusually unlucky"
    return Luck(
        rolls=rolls.total(),
        score=0.5 + lead / rolls.total(),
        best=sum(n for (odds, reached), n in results.items() if reached == _best(odds)),
        expected_best=sum(n * odds[_best(odds)] for odds, n in rolls.items()),
        luckier_than=None if variance < LEAST_VARIANCE else NormalDist(0, sqrt(variance)).cdf(lead),
        verdict=verdict,
    )


def _best(odds: Odds) -> int:
    return max(index for index, chance in enumerate(odds) if chance)


def _above_par(odds: Odds) -> list[float]:
    return [upto - chance / 2 - 0.5 for upto, chance in zip(accumulate(odds), odds, strict=True)]


def _log_chance_at_most(lead: float, kinds: list[tuple[int, list[tuple[float, float]]]]) -> float:
    """A bound on the logarithm of the chance of a lead, or a deficit, this large."""
    from scipy.optimize import minimize_scalar

    def bound(tilt: float) -> float:
        growth = (n * log(sum(p * exp(tilt * score) for p, score in pairs)) for n, pairs in kinds)
        return sum(growth) - tilt * lead

    limits = (-STEEPEST_TILT, STEEPEST_TILT)
    return float(minimize_scalar(bound, bounds=limits, method="bounded").fun)
