"""Simulating campaigns from a program. docs/simulation.md is the guide."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from attrs import evolve

from legendlog.api.simulation import naming
from legendlog.api.simulation.asking import Asking
from legendlog.api.simulation.question import Question, Values, ask, axes_of, goal_lines
from legendlog.api.simulation.results import Results
from legendlog.engine.inputs.structuring import structure
from legendlog.engine.simulation.running import Lab
from legendlog.engine.simulation.tactics import Measure, Policy, Tactics
from legendlog.events.errors import BadInput
from legendlog.events.log import Location

DEFAULT_RUNS = 1_000
DEFAULT_DUELS = 200
DEFAULT_CEILING = 100_000
MOST_RUNS = 1_000_000_000
MOST_WORKERS = 256
LEARNING_RUNS = range(50, 10_000_001)
_SEARCH_STEPS = 100

Wanted = Mapping[str, float | str]


def simulate(
    scenario: Location | None = None,
    *,
    runs: int | range | None = None,
    seed: str | int | None = None,
    set: Mapping[str, object] | None = None,
    vary: Mapping[str, Values] | None = None,
    target_error: float | str | Wanted | None = None,
    find: Wanted | None = None,
    best: str | None = None,
    least: str | None = None,
    budget: int | None = None,
    matters: str | None = None,
    variants: naming.Named | None = None,
    round_robin: str | Mapping[str, Values] | None = None,
    goals: Mapping[str, object] | Sequence[str] | None = None,
    skilled: str | None = None,
    learning_runs: int | None = None,
    show: Sequence[str] = (),
    why: bool | int = False,
    campaign: Location | None = None,
    at: int | None = None,
    gm: bool = False,
    first: Sequence[str] = (),
    players: Policy | None = None,
    referee: Policy | None = None,
    metrics: Mapping[str, Measure] | None = None,
    survival: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    csv: str | Path | None = None,
    progress: Callable[[int, int], None] = lambda done, most: None,
) -> Results:
    """Play a scenario many times: a TOML file, a bundled name, a game's name, or a campaign.

    The arguments are the options of `legendlog simulate`, and `campaign` is its `--from`. `runs`
    may also be a range of run numbers, and `why` a number of runs to look into. Ctrl-C raises
    `Interrupted`, which holds the runs so far.
    """
    kinds = {
        "find": find,
        "best": best,
        "least": least,
        "matters": matters,
        "round-robin": round_robin,
    }
    asked = [f"--{name}" for name, given in kinds.items() if given]
    if target_error and not find:
        asked.append("--target-error")
    if len(asked) > 1:
        raise BadInput(f"{asked[0]} and {asked[1]} are different questions. Ask one at a time.")
    if goals and any(kinds.values()):
        raise BadInput(f"{asked[0]} and --goal are different questions. Ask one at a time.")
    if skilled and (find or matters):
        raise BadInput(
            f"{asked[0]} takes no --skilled. Learn first, and put the priorities in the scenario."
        )
    if learning_runs is not None and not (skilled and learning_runs in LEARNING_RUNS):
        raise BadInput(
            f"--learning-runs goes with --skilled, and is from {LEARNING_RUNS[0]} to "
            f"{LEARNING_RUNS[-1]:,}."
        )
    tactics = Tactics(players, referee, dict(metrics or {}))
    question = ask(scenario, campaign, seed, set, first, at, gm, tactics, survival)
    usual = DEFAULT_CEILING if target_error else DEFAULT_DUELS if round_robin else DEFAULT_RUNS
    numbers = _numbers(usual if runs is None else runs)
    question = evolve(
        question,
        added=naming.checked(variants or {}, "variants"),
        budget=None if budget is None else structure(budget, int, "budget"),
        detailed=numbers.stop if why is True else why and numbers.start + why - 1,
    )
    varied = axes_of(vary or {}, _SEARCH_STEPS) if find else axes_of(vary or {})
    axes = question.with_named(varied)
    if target_error is not None and not isinstance(target_error, Mapping):
        target_error = {next(iter(find or ()), question.headline): target_error}
    targets, sought = _by_metric(question, target_error or {}), _by_metric(question, find or {})
    if not all(error > 0 for error in targets.values()):
        raise BadInput("A target error must be more than 0.")
    more = [
        "--runs",
        str(len(numbers)),
        *["--why"] * (why is True and not (matters or round_robin)),
    ]
    more += [] if budget is None else ["--budget", str(budget)]
    for key, values in (vary or {}).items():
        more += ["--vary", f"{key}={values if isinstance(values, str) else ','.join(varied[key])}"]
    for option, wanted in (("--target-error", targets), ("--find", sought)):
        more += [word for name, n in wanted.items() for word in (option, f"{name}={n:.15g}")]
    lines = goal_lines(goals) if isinstance(goals, Mapping) else _several(goals)
    checked = question.goals(None if goals is None else lines)
    checked = () if any(kinds.values()) else checked
    skilled = question.metric(skilled) if skilled else None
    shown = [*map(question.metric, _several(show))]
    named = [skilled, *shown, *sought, *targets, *(goal.metric for goal in checked)]
    question = evolve(question, named_metrics=tuple(dict.fromkeys(filter(None, named))))
    for option, given in (
        ("--goal", lines),
        ("--skilled", [skilled]),
        ("--learning-runs", [learning_runs]),
        ("--show", shown),
    ):
        more += [word for each in given if each for word in (option, str(each))]
    lab, rows = Lab(processes(workers), scheduler, progress), None if csv is None else Path(csv)

    def asking(*words: str) -> Asking:
        command = question.command(*more, *words)
        return Asking(question, lab, numbers, rows, command, skilled, learning_runs)

    if sought:
        if (len(sought), len(axes)) != (1, 1):
            raise BadInput(
                "A search takes one result and one key: --find METRIC=0.1 --vary KEY=1..10"
            )
        return asking().find(axes, targets, *sought.popitem())
    if round_robin:
        if (
            axes
            or budget is not None
            or (isinstance(round_robin, Mapping) and len(round_robin) > 1)
        ):
            raise BadInput(
                "A round robin is of one kind of thing, with no --vary or --budget. "
                "Of any named variants, choose one with --set variant=NAME."
            )
        if isinstance(round_robin, str):
            return asking(*asked, round_robin).round_robin(round_robin, None)
        ((kind, entries),) = axes_of(round_robin).items()
        return asking(*asked, f"{kind}={','.join(entries)}").round_robin(kind, entries)
    if typed := best or least or matters:
        metric = question.metric(typed)
        if not axes:
            raise BadInput(f"{asked[0]} needs variants to compare: --vary KEY=a,b,c")
        ready = asking(*asked, metric)
        return ready.matters(axes, metric) if matters else ready.best(axes, metric, bool(best))
    return asking().sweep(axes, targets, checked)


def _several(given: Sequence[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())


def _by_metric(question: Question, wanted: Wanted) -> dict[str, float]:
    numbers = {question.metric(name): structure(n, float, name) for name, n in wanted.items()}
    for name in (name for name, number in numbers.items() if not abs(number) < 1e100):
        raise BadInput(f"{name}: {numbers[name]} is not a usable number.")
    return numbers


def _numbers(runs: int | range) -> range:
    numbers = range(1, runs + 1) if isinstance(runs, int) else runs
    if not (isinstance(numbers, range) and 1 <= numbers.start < numbers.stop <= MOST_RUNS + 1):
        raise BadInput(f"Runs count from 1 to {MOST_RUNS:,}, in whole numbers.")
    if numbers.step != 1:
        raise BadInput("A range of runs cannot skip any.")
    return numbers


def processes(workers: int | None) -> int:
    from legendlog.engine.simulation.workers import FORKS, cores

    if workers is None:
        return cores() if FORKS else 1
    if not 1 <= workers <= MOST_WORKERS:
        raise BadInput(f"There can be from 1 to {MOST_WORKERS} workers, not {workers}.")
    return workers
