"""Learning a few priorities that make the party play better than the bots' habits do."""

from bisect import bisect
from collections.abc import Sequence
from functools import partial
from itertools import islice
from math import ceil, log2, sqrt
from random import Random
from statistics import StatisticsError, covariance, fmean, stdev

from attrs import evolve, frozen

from legendlog.engine.simulation.candidates import (
    Priorities,
    Sightings,
    Watching,
    plainer,
    with_action,
    with_conditions,
)
from legendlog.engine.simulation.default import Improvised, simulator_of
from legendlog.engine.simulation.priorities import read_rule
from legendlog.engine.simulation.running import Lab
from legendlog.engine.simulation.variant import Outcome, Runner, Variant
from legendlog.engine.simulation.workers import Job
from legendlog.events.errors import Refused

_WATCHED = 12
_COMMANDS = 2_700_000
"""The effort to spend, which is turned into runs by how long the watched runs were."""
_AIMLESS = 30
"""How many commands' effort a move of the default bots takes, since they search for it."""
_SETTING_UP = 400
"""How many commands' effort any run takes, with its rules and their sheets."""
_FEWEST_RUNS = 1_000
_SHARES = (0.4, 0.25, 0.2, 0.15)
"""How the runs are shared among the rounds. Each round makes one change to the list, or none."""
_RACE_SHARE = 0.75
_FIRST_HEAT = 3
"""The fewest runs on which a list can be dropped."""
_STYLE = 0.3
"""What the game's own order of merit adds to a win or a loss, so that a few runs tell more."""
_SURE = 1.3
"""A change is kept if it leads by this many standard errors on runs that did not choose it."""
_WORTH_ITS_WORDS = 0.7
"""A condition stays if it leads the rule without it by this many."""
_STALLED = 5
"""A run that takes this many times the longest usual one is cut off, and so is lost."""


@frozen
class Learned:
    priorities: tuple[str, ...]
    """The party's new rules, which go before any that the scenario has. There may be none."""
    highest: bool
    """Whether they play for the highest value of the metric, or else the lowest."""
    runs: int
    """How many runs the learning took."""


def with_priorities(variant: Variant, rules: Sequence[object]) -> Variant:
    priorities = *map(str, rules), *variant.scenario.priorities
    return evolve(variant, scenario=evolve(variant.scenario, priorities=priorities))


def _more_is_better(variant: Variant, column: int, usual: Sequence[Outcome]) -> bool:
    """By the game's order of merit or, if that ignores the metric, by the runs that it likes."""
    names, merit = [m.name for m in variant.metrics], simulator_of(variant.game).merit
    values = {name: value or 0 for name, value in zip(names, usual[0].values, strict=True)}
    try:
        raised = merit({**values, names[column]: values[names[column]] + 1})
        if raised != merit(values):
            return raised > merit(values)
        ranked = [run.values[column] or 0 for run in sorted(usual, key=lambda run: run.merit)]
        return covariance(ranked, range(len(ranked))) >= 0
    except (KeyError, StatisticsError):
        return True


class _Trials:
    """Plays lists of priorities against each other, each time on runs that are new."""

    def __init__(
        self,
        lab: Lab,
        variant: Variant,
        column: int,
        usual: Sequence[Outcome],
        start: int,
        most: int,
    ) -> None:
        self._lab, self._variant, self._column, self._next = lab, variant, column, start
        self._most = lab.total_runs + most
        self.highest = _more_is_better(variant, column, usual)
        self._sign = 1 if self.highest else -1
        seen = [self._sign * (run.values[column] or 0) for run in usual]
        share = variant.metrics[column].kind == "proportion"
        self._lost = min(0, self._sign) if share else min(seen) - (max(seen) - min(seen) or 1)
        self._merits = sorted(run.merit for run in usual) if share else []

    def _score(self, outcome: Outcome) -> float:
        value = outcome.values[self._column]
        return self._lost if outcome.unfinished or value is None else self._sign * value

    def _style(self, outcome: Outcome) -> float:
        if outcome.unfinished or not self._merits:
            return 0
        return _STYLE * bisect(self._merits, outcome.merit) / len(self._merits)

    def _play(self, lists: Sequence[Priorities], runs: int) -> list[list[Outcome]]:
        variants = [with_priorities(self._variant, rules) for rules in lists]
        numbers, self._next = range(self._next, self._next + runs), self._next + runs
        outcomes: list[list[Outcome]] = [[] for _ in lists]
        jobs = [Job([place], numbers) for place in range(len(lists))]
        in_all = range(numbers.start, numbers.start + runs * len(lists))
        with self._lab.hire(variants, in_all) as crew:
            for place, outcome in self._lab.outcomes(crew, variants, jobs, self._most):
                outcomes[place].append(outcome)
        return outcomes

    def can_be_written(self, rules: Priorities) -> bool:
        """A row's label can be anything, and a rule is of use only if it reads back the same."""
        try:
            return all(read_rule(self._variant.game, str(rule))[:3] == rule[:3] for rule in rules)
        except Refused:
            return False

    def race(self, lists: Sequence[Priorities], runs: int) -> list[Priorities]:
        """The lists, best first, by successive halving. Each heat has a like share of the runs."""
        totals, heats = dict.fromkeys(lists, 0.0), max(1, ceil(log2(len(lists))))
        left = [*totals]
        dropped: list[Priorities] = []
        while len(left) > 1:
            played = self._play(left, max(1, runs // heats // len(left)))
            for rules, outcomes in zip(left, played, strict=True):
                totals[rules] += sum(self._score(each) + self._style(each) for each in outcomes)
            ranked, half = sorted(left, key=lambda rules: -totals[rules]), ceil(len(left) / 2)
            left, dropped = ranked[:half], ranked[half:] + dropped
        return left + dropped

    def beats(self, new: Priorities, old: Priorities, runs: int, sure: float = _SURE) -> bool:
        pairs = zip(*self._play([new, old], runs), strict=True)
        gains = [self._score(a) - self._score(b) for a, b in pairs]
        return bool(fmean(gains) > sure * stdev(gains) / sqrt(runs))


def _climb(trials: _Trials, sightings: Sightings, runs: int, random: Random) -> Priorities:
    """Each round races changes to the list, and puts the actions in the order that they did."""
    actions = sightings.actions()
    rules: Priorities = ()
    for share in _SHARES:
        race = int(runs * share * _RACE_SHARE)
        most = max(2, int(race / _FIRST_HEAT / log2(max(4, race / 16))))
        tested = with_conditions(rules, actions[: max(4, len(actions) // 4)], sightings, random)
        added = {with_action(rules, action): action for action in actions}
        room = max(most - len(tested), most * 2 // 3 if rules else most)
        lists = [each for each in (*[*added][:room], *tested) if each != rules]
        lists = [*islice(filter(trials.can_be_written, lists), most)]
        if not lists:
            break
        ranked = trials.race(lists, race)
        raced = [added[each] for each in ranked if each in added]
        untried = [action for action in actions if action not in raced]
        actions = raced[: len(raced) // 3] + untried + raced[len(raced) // 3 :]
        if trials.beats(ranked[0], rules, max(2, race // 6)):
            rules = ranked[0]
    return rules


def _pruned(trials: _Trials, rules: Priorities, runs: int) -> Priorities:
    """Without the parts that won a race by luck, and would only puzzle a reader."""
    for other in plainer(rules):
        if not trials.beats(rules, other, runs, _WORTH_ITS_WORDS):
            return _pruned(trials, other, runs)
    return rules


def learn(lab: Lab, variant: Variant, metric: str, start: int, runs: int | None = None) -> Learned:
    """Learn priorities for the party, on the runs numbered from `start` on.

    The effort is counted in runs, so the result is the same on any number of workers.
    """
    variant = evolve(variant, survival=False, detailed=0, forgiving=True)
    random, sightings, before = Random(f"{variant.seed}/learning"), Sightings(), lab.total_runs
    watching = partial(
        Watching, variant.game, fork=variant.fork, sightings=sightings, random=random
    )
    runner = Runner(evolve(variant, forgiving=False))
    usual = [runner.play(number, watching) for number in range(start, start + _WATCHED)]
    cost = _AIMLESS if isinstance(variant.scenario, Improvised) else 1
    affordable = _COMMANDS // round(_SETTING_UP + cost * fmean(sightings.commands))
    runs = runs or max(_FEWEST_RUNS, affordable)
    limit = min(variant.scenario.limit, _STALLED * max(sightings.commands) + 100)
    variant = evolve(variant, scenario=evolve(variant.scenario, limit=limit))
    column = [each.name for each in variant.metrics].index(metric)
    trials = _Trials(lab, variant, column, usual, start + _WATCHED, runs)
    rules = _pruned(trials, _climb(trials, sightings, runs, random), max(2, runs // 25))
    return Learned(tuple(map(str, rules)), trials.highest, lab.total_runs - before + _WATCHED)
