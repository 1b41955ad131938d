"""Each kind of question, from its variants to its results."""

from collections.abc import Callable, Sequence
from itertools import permutations
from operator import attrgetter
from pathlib import Path

from attrs import asdict, evolve, frozen

from legendlog.api.simulation.answers import answer
from legendlog.api.simulation.question import MOST_VARIANTS, Axes, Question, Values, axes_of
from legendlog.api.simulation.results import Interrupted, Results
from legendlog.api.simulation.rows import recording
from legendlog.api.simulation.skill_words import against
from legendlog.engine.declaring.registry import code_version
from legendlog.engine.inputs.assigning import written
from legendlog.engine.inputs.names import pick
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.goals import judge
from legendlog.engine.simulation.results import Ending, Goal, RoundRobin, Skilled, SkilledPlay
from legendlog.engine.simulation.running import Lab, run_variants
from legendlog.engine.simulation.search import nearest, worth_trying
from legendlog.engine.simulation.skill import Trainer, rematch
from legendlog.engine.simulation.tally import Tally
from legendlog.events.codec import encode
from legendlog.events.errors import BadInput

MOST_IN_A_RACE = 5_000
MOST_ENTRIES = 20
MOST_LEARNERS = 8
_LEADERS = 4
"""How many of those that lead a race or a round robin learn skilled play."""


def _skilled(results: Results, trainer: Trainer, plays: Sequence[SkilledPlay]) -> Skilled:
    first = asdict(plays[0], recurse=False)
    return Skilled(**first, metric=trainer.metric, against=against(results), variants=tuple(plays))


def _hardest_pairs(table: RoundRobin) -> list[tuple[str, str]]:
    """Each leading entry, with the rival that it beats least often."""
    return [
        (entry.name, min(entry.against.items(), key=lambda rival: rival[1].won)[0])
        for entry in table.entries[:_LEADERS]
    ]


@frozen
class Asking:
    question: Question
    lab: Lab
    numbers: range
    csv: Path | None
    command: str
    skilled: str | None
    """The metric that the party learns to play for."""
    learning_runs: int | None

    def sweep(self, axes: Axes, targets: dict[str, float], goals: Sequence[Goal] = ()) -> Results:
        results = self._sweep(axes, targets)
        if goals and not results.partial:
            results = evolve(results, goals=judge(goals, results.variants))

        def skill(trainer: Trainer) -> Skilled:
            trainer = evolve(trainer, numbers=self.numbers[: results.runs])
            return _skilled(results, trainer, trainer.train(results.played))

        return self._answered(self._with_skill(results, skill))

    def _sweep(self, axes: Axes, targets: dict[str, float]) -> Results:
        variants = self.question.variants(axes, MOST_VARIANTS)
        if self.skilled and len(variants) > MOST_LEARNERS:
            raise BadInput(
                f"--skilled learns for each variant, and takes {MOST_LEARNERS} at most, not "
                f"{len(variants)}. With --best, it learns for those that lead."
            )
        with recording(self.lab, self.csv, variants[0]):
            tallies, ended = run_variants(self.lab, variants, self.numbers, targets)
        return evolve(self._results(tallies, ended), target_error=targets)

    def find(self, axes: Axes, targets: dict[str, float], metric: str, goal: float) -> Results:
        ((key, options),) = axes.items()
        if self.question.budget is not None:
            raise BadInput("--find takes no --budget.")
        self.question.variants({key: [options[0], options[-1]]}, MOST_VARIANTS)
        probe = evolve(self, csv=None)
        tried = worth_trying(
            options, goal, lambda one: probe.sweep({key: [one]}, targets).metrics[metric].mean
        )
        results = self._sweep({key: tried}, targets)
        found = None if results.partial else nearest(results.variants, metric, goal)
        return self._answered(evolve(results, asked="find", metric=metric, found=found))

    def best(self, axes: Axes, metric: str, highest: bool) -> Results:
        from legendlog.engine.simulation.racing import find_best

        variants = self.question.variants(axes, MOST_IN_A_RACE)
        with recording(self.lab, self.csv, variants[0]):
            raced = find_best(self.lab, variants, metric, highest, self.numbers)
        results = self._results(raced.tallies, raced.ended, compared=False)
        results = evolve(results, asked="best", metric=metric, best=raced.best)

        def skill(trainer: Trainer) -> Skilled:
            leaders = (raced.order or results.played)[:_LEADERS]
            plays, top, clear = trainer.race(leaders, metric, highest)
            winner = plays[top].settings if raced.best else None
            skilled = _skilled(results, trainer, plays)
            return evolve(skilled, winner=winner, changes_winner=clear and bool(winner))

        return self._answered(self._with_skill(results, skill))

    def matters(self, axes: Axes, metric: str) -> Results:
        from legendlog.engine.simulation.effects import Ranking, rank_keys, thinned

        if self.question.budget is not None:
            raise BadInput("--matters takes no --budget, since it tries each value with any other.")
        for key in (key for key, values in axes.items() if len(values) < 2):
            raise BadInput(f"{key} needs two values or more for --matters. --set gives it one.")
        axes = {key: thinned(values) for key, values in axes.items()}
        question = evolve(self.question, survival=False, detailed=0)
        (first,) = question.variants({key: values[:1] for key, values in axes.items()}, 1)
        with recording(self.lab, self.csv, first):
            try:
                ranking = rank_keys(self.lab, axes, question.variant, metric, self.numbers)
                ended: Ending = "runs"
            except KeyboardInterrupt:
                ranking, ended = Ranking(), "interrupted"
        results = evolve(self._results([Tally(first)], ended), metrics={}, asked="matters")
        results = evolve(results, matters=ranking.effects, ceiling=ranking.ceiling)
        return self._answered(evolve(results, metric=metric, unfinished=ranking.unfinished))

    def round_robin(self, kind: str, chosen: Values | None) -> Results:
        from legendlog.engine.simulation.round_robin import Scores

        question = evolve(self.question, survival=False, detailed=0)
        (base,) = question.variants({}, 1)
        duels = {duel.kind: duel for duel in simulator_of(base.game).duels}
        if not duels:
            raise BadInput(f"{base.game.title} has no round robin. --vary compares variants.")
        duel = duels[pick(kind, duels, "round robin of")]
        entries = list(duel.entries(base.scenario))
        if chosen is not None:
            names = axes_of({duel.kind: chosen})[duel.kind]
            entries = list(dict.fromkeys(pick(name, entries, "entry") for name in names))
        if not 2 <= len(entries) <= MOST_ENTRIES:
            raise BadInput(
                f"A round robin takes from 2 to {MOST_ENTRIES} entries, not {len(entries)}. "
                f"Name them: --round-robin {duel.kind}=A,B,C"
            )
        variants = []
        for a, b in permutations(entries, 2):
            keys = tuple((k, written(v)) for k, v in duel.keys(base.scenario, a, b).items())
            variants.append(evolve(question.variant(keys), settings=(("first", a), ("second", b))))
        scores = Scores(duel, entries, question.metrics)
        with recording(self.lab, self.csv, variants[0]):
            tallies, ended = run_variants(self.lab, variants, self.numbers, {}, scores.add)
        table = scores.table() if tallies[0].runs else None
        results = self._results(tallies, ended, compared=False)
        results = evolve(results, asked="round robin", round_robin=table)

        def skill(trainer: Trainer) -> Skilled:
            assert table
            pairs = dict(zip(permutations(entries, 2), variants, strict=True))
            plays = trainer.train([pairs[pair] for pair in _hardest_pairs(table)])
            again, skilled = (
                Scores(duel, entries, question.metrics),
                rematch(entries, variants, plays),
            )
            if run_variants(self.lab, skilled, self.numbers, {}, again.add)[1] == "interrupted":
                raise KeyboardInterrupt
            after = again.table()
            return evolve(
                _skilled(results, trainer, plays),
                winner={duel.kind: after.entries[0].name},
                changes_winner=table.entries[0].name not in (after.entries[0].name, *after.ties),
                round_robin=after,
            )

        return self._answered(self._with_skill(results, skill))

    def _with_skill(self, results: Results, skill: Callable[[Trainer], Skilled]) -> Results:
        if not self.skilled or results.partial:
            return results
        trainer = Trainer(
            self.lab, self.skilled, self.learning_runs, self.numbers, results.variants
        )
        try:
            results = evolve(results, skilled=skill(trainer))
        except KeyboardInterrupt:
            results = evolve(results, ended="interrupted", partial=True)
        return evolve(results, total_runs=self.lab.total_runs)

    def _answered(self, results: Results) -> Results:
        results = evolve(results, answer=answer(results))
        if results.partial:
            raise Interrupted(results)
        return results

    def _results(self, tallies: Sequence[Tally], ended: Ending, compared: bool = True) -> Results:
        question, first, others = self.question, tallies[0], len(tallies) - 1
        scenario, tactics = first.variant.scenario, question.tactics
        measured = [name for name in question.metrics if any(t.estimate(name).n for t in tallies)]
        subjects = question.subjects(measured)
        variants = tuple(
            t.result(first if compared else t, others, subjects, question.keeping) for t in tallies
        )
        policies = (policy for policy in (tactics.players, tactics.referee) if policy)
        return Results(
            name=scenario.name,
            game=scenario.game,
            version=code_version(scenario.game),
            seed=question.seed,
            runs=first.runs,
            total_runs=self.lab.total_runs,
            ended=ended,
            partial=ended == "interrupted",
            metrics=variants[0].metrics,
            reached_limit=variants[0].reached_limit,
            unfinished=sum(v.unfinished for v in variants) / max(1, first.runs * len(variants)),
            stories=variants[0].stories,
            why=variants[0].why,
            variants=variants,
            forked_from=str(question.fork) if question.fork else None,
            habits=tuple(
                habit
                for habit in question.habits
                if all(attrgetter(habit.key)(t.variant.scenario) == habit.value for t in tallies)
            ),
            policies=tuple(getattr(each, "__name__", type(each).__name__) for each in policies),
            command=self.command,
            scenario=encode(scenario),
            subjects=subjects,
            question=question,
            played=[tally.variant for tally in tallies],
        )
