"""Why a roll came out as it did, in the terms that an audit shows for every game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from attrs import frozen

Odds = tuple[tuple[str, Fraction], ...]
"""The outcomes of a roll, each with its exact chance."""

_MOST_FALLS = 250_000


@frozen
class Explanation:
    """What an audit shows of one roll. An event's `explain` method returns it."""

    who: str | None
    purpose: str
    rule: str
    outcome: str
    """What the roll came to. If there are `odds`, it is one of their outcomes."""
    modifiers: tuple[tuple[int, str], ...] = ()
    """Each amount that was added to the roll, and where it came from."""
    odds: Odds = ()
    """The exact odds before the dice fell, from the worst outcome for `who` to the best."""
    dropped: tuple[int, ...] = ()
    """The dice that did not count, by position from 0 among those since the last explanation."""
    notes: tuple[str, ...] = ()
    """Sentences that show the working, or anything else that would settle a dispute."""
    luck: bool = True
    """Whether the roll counts toward luck. It is false if no outcome is better than another."""


def shares(ways: Iterable[tuple[str, int | Fraction]]) -> Odds:
    """Turn pairs of an outcome and its weight into odds, in the order that outcomes first come."""
    totals: dict[str, Fraction] = defaultdict(Fraction)
    for outcome, weight in ways:
        totals[outcome] += weight
    whole = sum(totals.values())
    return tuple((outcome, total / whole) for outcome, total in totals.items())


def _falls(count: int, sides: int) -> list[tuple[tuple[int, ...], int]]:
    """The faces of a pool, lowest first, with the ways that it can show them."""
    pools = combinations_with_replacement(range(1, sides + 1), count)
    return [(f, factorial(count) // prod(map(factorial, Counter(f).values()))) for f in pools]


@lru_cache(maxsize=4096)
def odds(
    outcome: Callable[..., str],
    dice: tuple[int | tuple[int, int], ...],
    *facts: Hashable,
    order: Sequence[str] = (),
) -> Odds:
    """The exact odds of `outcome(faces, *facts)`, from every way that `dice` can fall.

    Each of `dice` is a die's sides, or a pool as (count, sides), whose faces come lowest first.
    `order` is a tuple of the outcomes from worst to best. Without it, low faces are taken to be the
    worst. `outcome` must depend on its arguments alone. Too many falls give no odds.
    """
    pools = [(1, die) if isinstance(die, int) else die for die in dice]
    if prod(comb(count + sides - 1, count) for count, sides in pools) > _MOST_FALLS:
        return ()
    found: Counter[str] = Counter()
    for fall in product(*(_falls(*pool) for pool in pools)):
        faces = tuple(face for pool, _ in fall for face in pool)
        found[outcome(faces, *facts)] += prod(ways for _, ways in fall)
    return shares(
        (label, found[label]) for label in dict.fromkeys([*order, *found]) if label in found
    )
