"""Goals, such as `win=70..80%`: reading them, and finding the variants that meet them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from math import inf

from legendlog.engine.declaring.bots import Metric
from legendlog.engine.inputs.names import plain
from legendlog.engine.simulation.results import Check, Estimate, Goal, Goals, VariantResult
from legendlog.events.errors import BadInput

_END = r"\s*(?:([+-]?(?:[0-9]{1,12}(?:\.[0-9]{1,12})?|\.[0-9]{1,12}))\s*(%)?)?\s*"
_RANGE = re.compile(rf"{_END}(?:(\.\.\.??){_END})?")
_LEEWAY = Decimal("0.05")
"""A mean is hardly ever one exact number, so a goal of one number allows this share each way."""


def read_goal(metric: Metric, typed: str) -> Goal:
    """`typed` is `5..7`, `70..80%`, `..6`, `90%..` or `6`. One `%` serves both ends."""
    found, said = _RANGE.fullmatch(plain(typed)), f"The goal “{metric.name}={typed:.60}”"
    if not (found and (found[1] or found[4])):
        raise BadInput(f"{said} needs a range, such as 5..7, 70..80%, ..6 or 90%.. for no top.")
    scale = 100 if found[2] or found[5] else 1
    low, high = (Decimal(end) / scale if end else None for end in (found[1], found[4]))
    if low is not None and high is not None and low > high:
        raise BadInput(f"{said} runs backwards. Put the lower number first.")
    share = metric.kind == "proportion"
    if share and not all(0 <= end <= 1 for end in (low, high) if end is not None):
        raise BadInput(f"{said} is for a share of runs, from 0 to 1. Per cent is written 70..80%.")
    if low is not None and not found[3]:
        low, high = low - abs(low) * _LEEWAY, low + abs(low) * _LEEWAY
        high = min(high, Decimal(1)) if share else high
    return Goal(metric.name, *(None if end is None else float(end) for end in (low, high)))


def _ends(goal: Goal) -> tuple[float, float]:
    return -inf if goal.low is None else goal.low, inf if goal.high is None else goal.high


def _check(goal: Goal, estimate: Estimate) -> Check:
    if estimate.mean is None:
        return Check(goal, estimate, met=False, sure=False)
    (low, high), mean = _ends(goal), round(estimate.mean, 12)
    # What runs that were cut off could still have added.
    more = 0 if not estimate.cut_off else estimate.unfinished if estimate.is_share else inf
    met = low <= mean and mean + more <= high
    if estimate.low is None or estimate.high is None:
        return Check(goal, estimate, met, sure=False)
    least, most = estimate.low, estimate.high + more
    sure = low <= least and most <= high if met else most < low or high < least
    return Check(goal, estimate, met, sure)


def _outside(check: Check) -> float:
    """How far a mean lies outside its goal, in widths of the goal. Inside, it is negative."""
    (low, high), mean = _ends(check.goal), check.estimate.mean
    if mean is None:
        return inf
    width = high - low if 0 < high - low < inf else min(abs(low), abs(high)) or 1
    return max(low - mean, mean - high) / width


def judge(goals: Sequence[Goal], variants: Sequence[VariantResult]) -> Goals:
    """Choose the variant that meets the goals with most room, or else misses them by least."""
    checks = [[_check(goal, each.metrics[goal.metric]) for goal in goals] for each in variants]
    met = [all(check.met for check in own) for own in checks]

    def badness(place: int) -> tuple[bool, float, float]:
        gaps = [*map(_outside, checks[place])]
        return not met[place], sum(max(0, gap) for gap in gaps), max(gaps)

    order = sorted(range(len(variants)), key=badness)
    meeting = tuple(variants[place].settings for place in order if met[place])
    return Goals(bool(meeting), variants[order[0]].settings, tuple(checks[order[0]]), meeting)
