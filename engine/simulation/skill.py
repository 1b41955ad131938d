"""Skilled play beside usual play: priorities are learned, and then tried on other runs."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations

from attrs import evolve, frozen

from legendlog.engine.simulation.learning import Learned, learn, with_priorities
from legendlog.engine.simulation.priorities import FOES, PARTY, read_rule
from legendlog.engine.simulation.results import SkilledPlay, VariantResult
from legendlog.engine.simulation.running import Lab, Row, run_variants
from legendlog.engine.simulation.tally import Loss, Tally
from legendlog.engine.simulation.variant import Outcome, Variant

_FIRST_LESSON = 10_000_000_001
"""The number of the first run to learn on. No report or race comes near it."""
_FEWEST_TO_COMPARE = 20


def _skilled(variant: Variant, rules: Sequence[object]) -> Variant:
    return evolve(with_priorities(variant, rules), forgiving=True, survival=False, detailed=0)


@frozen
class Trainer:
    lab: Lab
    metric: str
    learning_runs: int | None
    numbers: range
    """The runs on which what was learned is tried."""
    seen: Sequence[VariantResult]
    """Results of usual play, whose worst value is what an unfinished run counts as."""

    def _loss(self, variant: Variant, highest: bool) -> Loss:
        estimates = [each.metrics[self.metric] for each in self.seen]
        values: list[float] = [value for each in estimates for value, _ in each.counts]
        values = [False, True] if estimates[0].is_share else values or [0]
        column = [each.name for each in variant.metrics].index(self.metric)
        return Loss(column, highest, min(values) if highest else max(values))

    def _learn(self, variants: Sequence[Variant]) -> list[Learned]:
        """What each variant learned, or what another did if that serves it better.

        Otherwise a variant would look weak only because its own search was unlucky.
        """
        own = [learn(self.lab, v, self.metric, _FIRST_LESSON, self.learning_runs) for v in variants]
        lists = [each.priorities for each in own if each.priorities]
        return [self._best_of(v, each, lists) for v, each in zip(variants, own, strict=True)]

    def _best_of(
        self, variant: Variant, own: Learned, others: Sequence[tuple[str, ...]]
    ) -> Learned:
        lists = [*dict.fromkeys([own.priorities, *others])]
        if len(lists) == 1:
            return own
        runs = max(_FEWEST_TO_COMPARE, own.runs // 4 // len(lists))
        numbers = range(2 * _FIRST_LESSON, 2 * _FIRST_LESSON + runs)
        tallies = self._play([_skilled(variant, rules) for rules in lists], numbers, own.highest)
        sign = 1 if own.highest else -1
        means = [sign * (tally.estimate(self.metric).mean or 0) for tally in tallies]
        chosen = lists[means.index(max(means))]
        return evolve(own, priorities=chosen, runs=own.runs + runs * len(lists))

    def _play(
        self,
        variants: Sequence[Variant],
        numbers: range,
        highest: bool,
        each_row: Callable[[Row], None] = lambda row: None,
    ) -> list[Tally]:
        loss = self._loss(variants[0], highest)
        tallies, ended = run_variants(self.lab, variants, numbers, {}, each_row, loss)
        if ended == "interrupted":
            raise KeyboardInterrupt
        return tallies

    def train(
        self,
        variants: Sequence[Variant],
        note: Callable[[int, Outcome], None] = lambda place, outcome: None,
    ) -> list[SkilledPlay]:
        """`note` gets each skilled run's outcome, with the place of its variant."""
        lessons = enumerate(zip(variants, self._learn(variants), strict=True))
        return [self._try(variant, learned, partial(note, n)) for n, (variant, learned) in lessons]

    def _try(
        self, variant: Variant, learned: Learned, note: Callable[[Outcome], None]
    ) -> SkilledPlay:
        usual = evolve(variant, survival=False, detailed=0)
        skilled = _skilled(variant, learned.priorities)
        tallies = self._play(
            [usual, skilled], self.numbers, learned.highest, lambda row: note(row[1])
        )
        before, after = (t.result(tallies[0], 1, [self.metric], lambda *_: None) for t in tallies)
        return SkilledPlay(
            settings=dict(variant.settings),
            priorities=skilled.scenario.priorities,
            learned=learned.priorities,
            highest=learned.highest,
            learning_runs=learned.runs,
            metrics=after.metrics,
            usual=before.metrics,
            differences=after.differences,
            unfinished=after.unfinished,
        )

    def race(
        self, leaders: Sequence[Variant], metric: str, highest: bool
    ) -> tuple[list[SkilledPlay], int, bool]:
        """Each leader's skilled play, the place of the best, and if it clearly beats the first."""
        from legendlog.engine.simulation.racing import Standings

        standings = Standings(leaders, metric, highest)

        def note(place: int, outcome: Outcome) -> None:
            undecided = outcome.unfinished and metric != self.metric
            standings.add(place, outcome._replace(unfinished=undecided))

        plays = self.train(leaders, note)
        top = next(iter(standings.ranked(range(len(leaders)))), 0)
        return plays, top, top != 0 and standings.beats(top, 0)


def rematch(
    entries: Sequence[str], pairs: Sequence[Variant], plays: Sequence[SkilledPlay]
) -> list[Variant]:
    """A round robin's variants, in which an entry keeps to what it learned on either side."""
    learned = {play.settings["first"]: play.learned for play in plays}
    variants = []
    for (first, second), variant in zip(permutations(entries, 2), pairs, strict=True):
        theirs = (read_rule(variant.game, line) for line in learned.get(second, ()))
        turned = (rule._replace(whose=FOES) for rule in theirs if rule.whose == PARTY)
        rules = [*learned.get(first, ()), *turned]
        variants.append(_skilled(variant, rules))
    return variants
