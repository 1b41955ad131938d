"""Chances in words, the same in the terminal and on a page."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from legendlog.api.chances.results import Chances, Point, Result, Swing
from legendlog.engine.simulation.habits import FEWEST_ROLLS
from legendlog.projections.wording import count

_IN_DOUBT = 0.88
"""A result was never in doubt if the whole interval of its chance stayed above this."""


def chance(found: Point) -> str:
    """An estimate as a percentage. Near 0% or 100%, it is only the bound that the runs support."""
    if found.mean > 0.99:
        return f"over {floor(100 * found.low)}%"
    if found.mean < 0.01:
        return "unknown" if found.high > 0.99 else f"under {ceil(100 * found.high)}%"
    return f"{found.mean:.0%}"


def point(found: Point) -> str:
    return ("won" if found.mean else "lost") if found.decided else chance(found)


def points(change: float) -> str:
    return f"{100 * change:+z.0f}"


def moved(swing: Swing) -> str:
    before, after = swing.ends
    return f"{chance(before)} to {f'{after.mean:.0%}' if swing.decided else chance(after)}"


def shown(curve: Sequence[Point]) -> list[Point]:
    """The points that say something new: those that were weighed, and the result."""
    return [each for each in curve if each.runs or each.decided]


def giving_up(curve: Sequence[Point]) -> str:
    """How many of the runs that were not won ended by the bots' own choice, if any did."""
    lost = sum((1 - each.mean) * each.runs for each in curve)
    if not (gave_up := sum(each.gave_up * each.runs for each in curve)):
        return ""
    runs, chosen = round(lost), round(gave_up)
    share = "all" if chosen == runs else f"{chosen:,}"
    return (
        f"In {share} of the {count(runs, 'run')} that the bots did not win, they gave up and were "
        "not beaten."
    )


def fitted(found: Chances) -> Iterator[str]:
    """A sentence on whose habits the bots had, and then a line for each that was fitted."""
    if not (habits := found.troubles[-1].habits):
        yield (
            "No habit was fitted to your table. Each takes "
            f"{FEWEST_ROLLS} rolls from before a trouble began."
        )
        return
    which = "this trouble" if len(found.troubles) == 1 else "each trouble. For the last"
    yield f"The bots have the habits that your table had shown before {which}:"
    yield from map(str, habits)


def method(found: Chances) -> str:
    reach = max(max(p.high - p.mean, p.mean - p.low) for p in shown(found.points))
    weighed, moments = len(shown(found.points)), len(found.points)
    some = f"Runs went where the curve moves: to {weighed:,} of {moments:,} moments. "
    return some * (weighed < moments) + (
        f"Each chance is from up to {count(found.runs, 'run')} by bots, and good to "
        f"{count(ceil(100 * reach), 'point')} (95% sure). People play otherwise. The bots:"
    )


def answer(result: Result, curve: Sequence[Point]) -> str:
    """A sentence on how close a fight or an obstacle was."""
    *earlier, last = curve
    # The most extreme of many rough estimates would be mostly noise.
    earlier = [it for it in shown(earlier) if it.runs >= curve[0].runs or it.mean in (0, 1)]
    if result in ("undecided", "broken off"):
        stands = (
            "is undecided, and the chance stands" if result == "undecided" else "was broken off"
        )
        return f"It {stands} at {chance(last)}."
    if not earlier:
        return f"The party {result}."
    if result == "won":
        lowest = min(earlier, key=lambda each: each.mean)
        if lowest.low >= _IN_DOUBT:
            return f"The party won, and it was never in doubt: {chance(lowest)} at worst."
        if lowest.mean >= _IN_DOUBT:
            return f"The party won. Its chance was {chance(lowest)} at worst."
        return f"The party won. Its chance was down to {chance(lowest)} at #{lowest.number}."
    highest = max(earlier, key=lambda each: each.mean)
    if highest.high <= 1 - _IN_DOUBT:
        return f"The party lost, and never had much hope: {chance(highest)} at best."
    if highest.mean <= 1 - _IN_DOUBT:
        return f"The party lost. Its chance was {chance(highest)} at best."
    end = f", and {chance(earlier[-1])} just before the end" * (highest != earlier[-1])
    return f"The party lost. Its chance was {chance(highest)} at #{highest.number}{end}."


def worth(found: Swing | None) -> str:
    if found is None:
        return "This did not bear on any fight or obstacle at hand, so it has no worth to give."
    if not found.clear:
        return f"This roll made no clear difference to the party's chance: {moved(found)}."
    return (
        f"This roll took the party's chance of winning from {moved(found)}: "
        f"{points(found.change)} points (95% sure: {points(found.low)} to {points(found.high)})."
    )


def hidden(names: Sequence[str]) -> str:
    return (
        f"No chances can be given against {'; '.join(names)}, since a foe's figures are still "
        "hidden. The referee can ask with --gm, or publish them with `reveal NAME`."
    )
