"""Chances in words, the same in the terminal and on a page."""

from collections.abc import Sequence
from math import ceil

from legendlog.api.chances.results import Chances, Point, Result, Swing
from legendlog.projections.wording import count

_IN_DOUBT = 0.9


def chance(share: float) -> str:
    """An estimated chance as a percentage. It is never 0% or 100%, since no estimate is sure."""
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"


def point(found: Point) -> str:
    return ("won" if found.mean else "lost") if found.low == found.high else chance(found.mean)


def points(change: float) -> str:
    return f"{100 * change:+z.0f}"


def moved(swing: Swing) -> str:
    after = f"{swing.after:.0%}" if swing.decided else chance(swing.after)
    return f"{chance(swing.before)} to {after}"


def method(found: Chances) -> str:
    reach = max(max(p.high - p.mean, p.mean - p.low) for p in found.points)
    return (
        f"Each chance is from up to {count(found.runs, 'run')} by bots, and good to "
        f"{count(ceil(100 * reach), 'point')} (95% sure). People play otherwise. The bots:"
    )


def answer(result: Result, curve: Sequence[Point]) -> str:
    """A sentence on how close a fight or an obstacle was."""
    *earlier, last = curve
    if result in ("undecided", "broken off"):
        stands = (
            "is undecided, and the chance stands" if result == "undecided" else "was broken off"
        )
        return f"It {stands} at {chance(last.mean)}."
    if not earlier:
        return f"The party {result}."
    if result == "won":
        lowest = min(earlier, key=lambda each: each.mean)
        if lowest.mean >= _IN_DOUBT:
            return f"The party won, and it was never in doubt: {chance(lowest.mean)} at worst."
        return f"The party won. Its chance was down to {chance(lowest.mean)} at #{lowest.seq}."
    highest = max(earlier, key=lambda each: each.mean)
    if highest.mean <= 1 - _IN_DOUBT:
        return f"The party lost, and never had much hope: {chance(highest.mean)} at best."
    end = f", and {chance(earlier[-1].mean)} just before the end" * (highest != earlier[-1])
    return f"The party lost. Its chance was {chance(highest.mean)} at #{highest.seq}{end}."


def worth(found: Swing | None) -> str:
    if found is None:
        return "This did not bear on any fight or obstacle at hand, so it has no worth to give."
    if not found.clear:
        return f"This roll made no clear difference to the party's chance: {moved(found)}."
    return (
        f"This roll took the party's chance of winning from {moved(found)}: "
        f"{points(found.change)} points (95% sure: {points(found.low)} to {points(found.high)})."
    )
