"""Whether one group's face counts are too uneven for a fair die.

Two tests share the group's level. One looks at all the faces together. Pearson's chi-square
overstates the evidence when one face runs high in a small sample, and the likelihood ratio (G)
does when one runs low, so it takes the smaller of the two. The other is an exact binomial test of
each face, which is the better at catching a die loaded towards one.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from math import log

MAX_BARS = 120
RANGES = 20
LEAST_EXPECTED = 5
SINGLE_FACE_SHARE = 0.25
POWER = 0.8


def edges(sides: int) -> list[int]:
    """Bar i holds the faces above edge i, up to edge i + 1."""
    bars = sides if sides <= MAX_BARS else RANGES
    return [sides * index // bars for index in range(bars + 1)]


def needed(sides: int) -> int:
    narrowest = 1 if sides <= MAX_BARS else sides // RANGES
    return -(-LEAST_EXPECTED * sides // narrowest)


def pearson(sides: int, faces: Mapping[int, int]) -> tuple[float, float]:
    """Chi-square and its p. Faces that never came up need no room."""
    from scipy.special import chdtrc

    n = sum(faces.values())
    statistic = (sides * sum(count * count for count in faces.values()) - n * n) / n
    return statistic, float(chdtrc(sides - 1, statistic))


def is_uneven(counts: Sequence[float], odds: Sequence[float], level: float) -> bool:
    from scipy.special import betainc, chdtrc

    n, bars = sum(counts), len(counts)
    pairs = [(count, n * chance) for count, chance in zip(counts, odds, strict=True)]
    chi_square = sum((count - due) ** 2 / due for count, due in pairs)
    ratio = 2 * sum(count * log(count / due) for count, due in pairs if count)
    if bars > 2 and chdtrc(bars - 1, min(chi_square, ratio)) <= level * (1 - SINGLE_FACE_SHARE):
        return True
    high, most = max(pairs, key=_excess)
    low, least = min(pairs, key=_excess)
    as_high = betainc(high, n - high + 1, most / n)
    as_low = betainc(n - low, low + 1, 1 - least / n)
    return bool(min(as_high, as_low) <= _tail_level(bars, level))


def kindest(counts: Sequence[int], odds: Sequence[float], missing: int) -> list[float]:
    """The counts if every missing die had shown whatever makes them most even."""
    pairs = list(zip(counts, odds, strict=True))
    dice, share, height = float(missing), 0.0, 0.0
    for count, chance in sorted(pairs, key=lambda pair: pair[0] / pair[1]):
        if share and count / chance >= height:
            break
        dice, share = dice + count, share + chance
        height = dice / share
    return [max(count, height * chance) for count, chance in pairs]


def could_miss(n: int, missing: int, odds: Sequence[float], level: float) -> float | None:
    """How many times its share one bar needs, to be caught 4 times in 5 by the exact test alone."""
    from scipy.special import betainc, betaincinv

    chance, thrown, tail = max(odds), n + missing, _tail_level(len(odds), level)
    enough = 1 + bisect_left(
        range(1, n + 1), True, key=lambda k: bool(betainc(k, thrown - k + 1, chance) <= tail)
    )
    return float(betaincinv(enough, n - enough + 1, POWER)) / chance if enough <= n else None


def _excess(pair: tuple[float, float]) -> float:
    count, due = pair
    return float((count - due) / due**0.5)


def _tail_level(bars: int, level: float) -> float:
    """Each face has two tails. A coin has two in all, and needs no other test."""
    return level / 2 if bars == 2 else level * SINGLE_FACE_SHARE / (2 * bars)
