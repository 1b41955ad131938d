"""`simulate`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from attrs import evolve
from typer import Argument, Exit, Option

from legendlog.cli.options import Gm, Json
from legendlog.engine.inputs.assigning import assignment
from legendlog.engine.inputs.structuring import key_of
from legendlog.events.errors import BadInput
from legendlog.events.log import is_url
from legendlog.replays.outputs import REPORT, refuse_to_overwrite
from legendlog.terminal.screen import line, show, show_json

_GOALS_MISSED, _INTERRUPTED = 1, 130
_RUNS_LOOKED_INTO = 100
"""Without --why, for how often each tactic was used."""
_STORIES = ("typical", "best", "worst")


def _option(metavar: str, about: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=about, show_default=False)


def _pairs(typed: list[str] | None) -> dict[str, str]:
    return dict(map(assignment, typed or ()))


def _run_to_keep(
    keep: str | None, out: str | None, runs: int | None, varied: bool
) -> int | str | None:
    if (keep is None) != (out is None):
        raise BadInput("--keep RUN and --out FILE go together.")
    if keep is None:
        return None
    if varied:
        raise BadInput("--keep writes a run of one variant. Choose it with --set, without --vary.")
    if key_of(keep) in _STORIES:
        return key_of(keep)
    if not (keep.isdecimal() and len(keep) < 20):
        raise BadInput(f"--keep takes a run's number, or typical, best or worst, not “{keep}”.")
    if int(keep) < 1 or (runs is not None and int(keep) > runs):
        raise BadInput(
            f"There is no run {keep}. Runs count from 1{f' to {runs:,}' if runs else ''}."
        )
    return int(keep)


def _check_outputs(out: str | None, csv: Path | None, html: Path | None) -> None:
    """Before the runs, so that none is wasted."""
    from legendlog.api.simulation.rows import ROWS

    campaign = Path(out) if out and not is_url(out) else None
    paths = [(p, ours) for p, ours in ((campaign, None), (csv, ROWS), (html, REPORT)) if p]
    if len({path.resolve() for path, _ in paths}) < len(paths):
        raise BadInput("--out, --csv and --html each need a file of their own.")
    for path, ours in paths:
        refuse_to_overwrite(path, ours)


def simulate(
    scenario: Annotated[
        str | None,
        Argument(metavar="SCENARIO", help="A TOML file, a bundled name, a game, or a campaign."),
    ] = None,
    runs: Annotated[
        int | None, _option("N", "1,000, or a ceiling of 100,000 with a target.")
    ] = None,
    seed: Annotated[str | None, _option("TEXT", "The same seed gives the same results.")] = None,
    set_: Annotated[list[str] | None, _option("KEY=VALUE", "Change a key.", "--set")] = None,
    vary: Annotated[
        list[str] | None, _option("KEY=VALUES", "Compare a,b,c or 1..5 or 0..1:0.25.")
    ] = None,
    target_error: Annotated[
        list[str] | None, _option("[METRIC=]E", "Run until a metric is known to ±E.")
    ] = None,
    find: Annotated[
        str | None, _option("METRIC=VALUE", "Find the value of the varied key that gives this.")
    ] = None,
    best: Annotated[str | None, _option("METRIC", "Find the variant with the most of it.")] = None,
    least: Annotated[str | None, _option("METRIC", "Find the variant with the least.")] = None,
    budget: Annotated[int | None, _option("N", "Leave out variants that cost more.")] = None,
    matters: Annotated[str | None, _option("METRIC", "Rank the varied keys by effect.")] = None,
    variant: Annotated[
        list[str] | None, _option("'NAME: KEY=VALUE; ...'", "A variant that changes several keys.")
    ] = None,
    round_robin: Annotated[
        str | None, _option("KIND[=A,B,C]", "Pit weapons, armor or builds against each other.")
    ] = None,
    goal: Annotated[
        list[str] | None, _option("METRIC=A..B", "Check a goal, or find settings that meet it.")
    ] = None,
    skilled: Annotated[
        str | None, _option("METRIC", "Learn to play for this, and compare with usual play.")
    ] = None,
    learning_runs: Annotated[int | None, _option("N", "The runs that --skilled learns on.")] = None,
    why: Annotated[
        bool, Option("--why", help="Show every figure, how the bots play, and runs to read.")
    ] = False,
    from_: Annotated[str | None, _option("FILE", "Start from this campaign.", "--from")] = None,
    at: Annotated[int | None, _option("SEQ", "Start from this event of the campaign.")] = None,
    first: Annotated[list[str] | None, _option("LINE", "Play this line first in each run.")] = None,
    keep: Annotated[
        str | None, _option("RUN", "Write a run as a campaign: a number, typical, best or worst.")
    ] = None,
    out: Annotated[str | None, _option("FILE", "Where --keep writes.")] = None,
    only: Annotated[list[str] | None, _option("METRIC", "Show only this metric.", "--show")] = None,
    html: Annotated[Path | None, _option("OUT", "Write a page with plots.")] = None,
    csv: Annotated[Path | None, _option("OUT", "Write a row for each run.")] = None,
    workers: Annotated[int | None, _option("N", "Processes. By default, one a core.")] = None,
    scheduler: Annotated[str | None, _option("ADDRESS", "Run on this Dask cluster.")] = None,
    gm: Gm = False,
    json: Json = False,
) -> None:
    """Play a scenario, or what lies ahead of a campaign, many times over."""
    from legendlog.api import simulation
    from legendlog.api.simulation import naming
    from legendlog.api.simulation.question import ask
    from legendlog.api.simulation.results import Interrupted
    from legendlog.engine.simulation.workers import cores
    from legendlog.report import write_report
    from legendlog.terminal.meter import meter
    from legendlog.terminal.simulation import show_results

    question, changes = ask(scenario, from_), _pairs(set_)
    named = naming.parsed(variant or [])
    several = evolve(question, changes=changes, added=named).with_named({})
    run = _run_to_keep(keep, out, runs, bool(vary or several or round_robin))
    if run and skilled:
        raise BadInput("To keep a run of skilled play, first put its priorities in the scenario.")
    _check_outputs(out, csv, html)
    if len(_pairs(vary)) < len(vary or ()):
        raise BadInput("A key is varied twice. List its values together: --vary KEY=a,b,c")
    bare = [typed for typed in target_error or () if "=" not in typed]
    if bare and len(target_error or ()) > 1:
        raise BadInput("With several targets, name each one's metric: --target-error METRIC=0.01")
    shown = [question.metric(name) for name in only or ()]
    alone = isinstance(run, int) and runs is None and not (target_error or html or csv or goal)
    try:
        with meter() as progress:
            results = simulation.simulate(
                scenario,
                runs=range(run, run + 1) if alone and isinstance(run, int) else runs,
                seed=seed,
                set=changes,
                vary=_pairs(vary),
                target_error=bare[0] if bare else _pairs(target_error),
                find=_pairs([find]) if find else None,
                best=best,
                least=least,
                budget=budget,
                matters=matters,
                variants=named,
                round_robin=_pairs([round_robin])
                if round_robin and "=" in round_robin
                else round_robin,
                goals=goal or (() if alone else None),
                skilled=skilled,
                learning_runs=learning_runs,
                show=shown,
                why=why or html is not None or _RUNS_LOOKED_INTO,
                campaign=from_,
                at=at,
                gm=gm,
                first=first or (),
                survival=html is not None,
                workers=cores() if workers is None else workers,
                scheduler=scheduler,
                csv=csv,
                progress=partial(progress, "Playing"),
            )
    except Interrupted as interrupted:
        results = interrupted.results
    kept = results.keep(run, out) if run and out and not results.partial else None
    if html:
        write_report(results, html, shown)
    notes = [f"Wrote {path}." for path in (None if find and results.partial else csv, html) if path]
    if kept:
        secrets = ", with the referee's secrets revealed" if gm and results.forked_from else ""
        notes.append(f"Wrote run {kept.run} to {out}{secrets}. Next: legendlog replay {out}")
    if json:
        show_json(results.document() | ({"kept": kept} if kept else {}))
    else:
        show_results(results, shown, brief=alone, why=why)
        show(*map(line, notes))
    if results.partial:
        raise Exit(_INTERRUPTED)
    if results.goals and not results.goals.met:
        raise Exit(_GOALS_MISSED)
