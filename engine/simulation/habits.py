"""Fitting the bots' habits to what a real table has done."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from math import log
from operator import attrgetter
from typing import Any, NamedTuple

from attrs import frozen

from legendlog.engine.declaring.bots import Habit, Scenario
from legendlog.engine.inputs.assigning import assign, written
from legendlog.engine.inputs.files import Toml
from legendlog.engine.simulation import scenarios
from legendlog.events.base import Event
from legendlog.projections.wording import count

FEWEST_ROLLS = 10
"""Nothing is fitted from fewer."""
_USUAL_ROLLS = 4
"""A number is drawn toward the scenario's own, as if this many more rolls had shown that."""
_SLIP = 0.1
"""How often a table is taken to stray from its habit, so that one odd choice rules nothing out."""
_ODDS = 20
"""A choice replaces the scenario's own only if it makes the log this many times as likely."""


@frozen
class Fitted:
    """One habit of the bots, as the log shows it."""

    key: str
    """The scenario key that it sets."""
    about: str
    value: object
    usual: object
    """What the scenario says without the fit."""
    rolls: int
    """How many of the table's rolls or choices it was counted from."""

    def __str__(self) -> str:
        value, usual = (
            f"{each:.0%}" if isinstance(each, float) else written(each)
            for each in (self.value, self.usual)
        )
        otherwise = "as by default" if value == usual else f"not {usual}"
        return f"{self.about}: {value}, {otherwise} (from {count(self.rolls, 'roll')})."


class Count(NamedTuple):
    """What has been seen of one habit."""

    habit: Habit[Any]
    rolls: int = 0
    occasions: int = 0
    total: float = 0
    evidence: Mapping[object, float] = {}
    """For each value of a choice, the logarithm of how likely it makes all that was seen."""
    is_share: bool = False

    def after(self, before: object, events: Sequence[Event], earlier: Sequence[Event]) -> "Count":
        """The count once another command is in it."""
        if not (seen := [*self.habit.count(before, events, earlier)]):
            return self
        total, evidence = self.total, defaultdict(float, self.evidence)
        for each in seen:
            if isinstance(each, Mapping):
                for value, chance in each.items():
                    evidence[value] += log((1 - _SLIP) * chance + _SLIP / len(each))
            else:
                total += each
        occasions, is_share = self.occasions + len(seen), isinstance(seen[0], bool)
        return Count(self.habit, self.rolls + 1, occasions, total, evidence, is_share)

    def fitted(self, scenario: Scenario) -> Fitted:
        habit, evidence = self.habit, self.evidence
        value = usual = attrgetter(habit.key)(scenario)
        if evidence:
            best = max(evidence, key=evidence.__getitem__)
            if usual not in evidence or evidence[best] - evidence[usual] > log(_ODDS):
                value = best
        else:
            usual = float(usual) if self.is_share else usual
            trust = self.rolls / (self.rolls + _USUAL_ROLLS)
            mean = usual + trust * (self.total / self.occasions - usual)
            value = round(mean, 2) if isinstance(usual, float) else round(mean)
        return Fitted(habit.key, habit.about, value, usual, self.rolls)


Counts = tuple[Count, ...]


class Fit(NamedTuple):
    scenario: Scenario
    keys: dict[str, object]
    """The fitted values by dotted key, as `--set` takes them."""
    habits: tuple[Fitted, ...]


def fit(counts: Iterable[Count], data: Toml, changes: Mapping[str, object], where: object) -> Fit:
    """Build a scenario with the table's habits in it. The user's `changes` go before them."""
    usual = scenarios.build(data, {}, where)
    found = [(each.habit, each.fitted(usual)) for each in counts if each.rolls >= FEWEST_ROLLS]
    while True:
        own = [{**habit.along_with, habit.key: fitted.value} for habit, fitted in found]
        keys, trial = {key: value for each in own for key, value in each.items()}, deepcopy(data)
        for key, value in keys.items():
            assign(trial, key, value)
        scenario = scenarios.build(trial, changes, where)
        standing = [
            pair
            for pair, each in zip(found, own, strict=True)
            if all(attrgetter(key)(scenario) == value for key, value in each.items())
        ]
        if standing == found:
            return Fit(scenario, keys, tuple(fitted for _, fitted in found))
        found = standing
