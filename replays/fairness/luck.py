"""Each character's results against the exact odds of the rolls that they made.

A roll scores the chance of a worse outcome plus half the chance of the same one, so every roll
has a par of one half, however hard it was. "Unusual" rests on Chernoff's bound, which holds for
any odds and any number of rolls, where a normal approximation would flatter long shots. A run of
rolls below par is judged too, by its exact chance.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, compress, groupby
from math import exp, isclose, log, prod, sqrt
from statistics import NormalDist
from typing import NamedTuple

from legendlog.events.errors import BadInput
from legendlog.replays.fairness.report import Luck, LuckVerdict

# The variance of the scores of ten even chances. With less at stake there is nothing to judge.
LEAST_VARIANCE = 10 / 16
STEEPEST_TILT = 50
SHORTEST_RUN = 5
# The share of the chance of a false accusation that goes to runs, and not to all rolls together.
RUN_SHARE = 0.2


class Outcome(NamedTuple):
    who: str
    odds: Sequence[Fraction | float]
    """The chance of each outcome, from worst to best."""
    reached: int
    """An index into `odds`."""


Odds = tuple[float, ...]
Results = list[tuple[Odds, int]]


def weigh_luck(outcomes: Iterable[Outcome], level: float) -> dict[str, Luck]:
    """Each character's outcomes are in the order in which they were rolled."""
    results: defaultdict[str, Results] = defaultdict(list)
    for who, exact, reached in outcomes:
        odds = tuple(map(float, exact))
        if not 0 <= reached < len(odds) or min(odds) < 0 or not isclose(sum(odds), 1):
            raise BadInput(f"{who}'s roll needs odds that add up to 1, and one of their outcomes.")
        if not exact[reached]:
            raise BadInput(f"{who} reached an outcome that had no chance.")
        results[who].append((odds, reached))
    return {who: _luck(results[who], level / len(results)) for who in sorted(results)}


def _luck(in_order: Results, level: float) -> Luck:
    results, rolls = Counter(in_order), Counter(odds for odds, _ in in_order)
    scores = {odds: _above_par(odds) for odds in rolls}
    lead = sum(count * scores[odds][reached] for (odds, reached), count in results.items())
    kinds = [(n, list(zip(odds, scores[odds], strict=True))) for odds, n in rolls.items()]
    variance = sum(n * chance * score**2 for n, pairs in kinds for chance, score in pairs)
    run, run_chance = _longest_run(in_order, scores)
    enough = variance >= LEAST_VARIANCE
    verdict: LuckVerdict = "within chance" if enough else "too few rolls"
    if enough and _log_chance_at_most(lead, kinds) <= log(level * (1 - RUN_SHARE) / 2):
        verdict = "unusually lucky" if lead > 0 else "unusually unlucky"
    elif run >= SHORTEST_RUN and run_chance <= level * RUN_SHARE:
        verdict = "unusually unlucky"
    return Luck(
        rolls=rolls.total(),
        score=0.5 + lead / rolls.total(),
        best=sum(n for (odds, reached), n in results.items() if reached == _best(odds)),
        expected_best=sum(n * odds[_best(odds)] for odds, n in rolls.items()),
        luckier_than=NormalDist(0, sqrt(variance)).cdf(lead) if enough else None,
        verdict=verdict,
        run=run,
        run_chance=run_chance,
    )


def _longest_run(results: Results, scores: dict[Odds, list[float]]) -> tuple[int, float]:
    """The most rolls in a row below par, and the chance of at least as many."""
    # A score that is par but for rounding is not below it.
    poor = {odds: [score < -1e-9 for score in each] for odds, each in scores.items()}
    came = (poor[odds][reached] for odds, reached in results)
    run = max((len(list(rolls)) for is_poor, rolls in groupby(came) if is_poor), default=0)
    if not run:
        return 0, 1.0
    risk = {odds: sum(compress(odds, each)) for odds, each in poor.items()}
    risks = [risk[odds] for odds, _ in results]
    # By number of rolls, the chance of a run so far. The first run follows a roll that was not
    # poor, which follows rolls that hold no run.
    within = [0.0] * run + [prod(risks[:run])]
    for start in range(1, len(risks) - run + 1):
        opening = (1 - within[start - 1]) * (1 - risks[start - 1])
        within.append(within[-1] + opening * prod(risks[start : start + run]))
    return run, within[-1]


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
