"""Whole simulations of Rising Legends, through the Python API."""

import csv
import os
import statistics
from collections import Counter
from math import sqrt

import pytest
from scipy import stats

from legendlog import BadInput, Campaign, Interrupted, RunFailed, simulate
from legendlog.engine.simulation.workers import FORKS
from legendlog.events.common import DiceRolled
from legendlog.games.rising import Attack, DangerLowered
from legendlog.games.rising import Tested as Attempted

SHORT = {"referee.adventures": 1}
ONE_ROLL = {"limit": 4, "referee.keyword_chance": 0}
"""Gather, set out, meet an obstacle, and try it once. Ash has 12, 9 and 6, so 27 in 60 succeed."""

forking = pytest.mark.skipif(not FORKS, reason="local functions reach only forked workers")


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.mark.long
def test_the_long_road_agrees_with_the_plain_script():
    runs = 6_000
    results = simulate("long-road", runs=runs, seed="agreement")
    script = {
        "any_legend": (0.3825, 0.486),
        "legends": (0.943, 1.34),
        "deaths": (1.530, 1.10),
        "adventures": (9.836, 2.93),
    }
    for name, (mean, sd) in script.items():
        assert results.metrics[name].mean == pytest.approx(mean, abs=3.5 * sd / sqrt(runs))
        assert results.metrics[name].sd == pytest.approx(sd, rel=0.06)
    assert results.reached_limit == 0


def test_results_depend_on_the_seed_and_not_on_the_workers():
    def run(seed, workers):
        vary = {"referee.danger": [1, 5]}
        return simulate(
            "rising",
            seed=seed,
            workers=workers,
            set=SHORT,
            vary=vary,
            target_error={"deaths": 0.05},
        )

    alone = run("a", 1)
    assert alone.ended == "target"
    assert alone == run("a", 3)
    assert alone.metrics != run("b", 1).metrics


@pytest.mark.long
def test_intervals_cover_a_known_answer_95_times_in_100():
    def covers(seed):
        metrics = {"hit": DangerLowered}
        found = simulate("rising", runs=40, seed=seed, set=ONE_ROLL, metrics=metrics, workers=1)
        return found.metrics["hit"].low <= 27 / 60 <= found.metrics["hit"].high

    low, high = stats.binom.interval(0.995, 300, 0.95)
    assert low <= sum(map(covers, range(300))) <= high


def test_a_target_is_met_and_not_by_far():
    results = simulate("rising", seed=1, set=SHORT, target_error={"deaths": "3%"})
    deaths = results.metrics["deaths"]
    assert results.ended == "target"
    assert deaths.high - deaths.mean <= 0.03
    assert results.runs == pytest.approx((1.96 * deaths.sd / 0.03) ** 2, abs=150)


@pytest.mark.parametrize("metric", ["any_legend", "legends"])
def test_an_event_never_seen_runs_to_the_ceiling(metric):
    results = simulate("rising", runs=700, seed=1, set=SHORT, target_error={metric: 0.2})
    assert (results.runs, results.ended) == (700, "ceiling")
    assert results.metrics[metric].high > 0


def test_runs_that_reach_the_limit_are_counted():
    assert simulate("rising", runs=30, seed=1, set={"limit": 10}).reached_limit == 30


def test_differences_are_paired(tmp_path):
    vary = {"referee.keyword_chance": "0.2,0.9"}
    results = simulate("rising", runs=250, seed=1, set=SHORT, vary=vary, csv=tmp_path / "a.csv")
    rows = rows_of(tmp_path / "a.csv")
    before, after = ([float(row["fame"]) for row in rows[n::2]] for n in (0, 1))
    difference = results.variants[1].differences["fame"]
    expected = stats.ttest_rel(after, before).confidence_interval()
    assert (difference.low, difference.high) == pytest.approx(expected)
    assert difference.verdict == "real"
    alone = simulate("rising", runs=250, seed=1, set=SHORT | {"referee.keyword_chance": 0.9})
    assert alone.metrics == results.variants[1].metrics
    assert alone.metrics["fame"].mean == pytest.approx(statistics.fmean(after))


def test_a_change_that_cannot_matter_is_identical():
    results = simulate("rising", runs=50, seed=1, set=SHORT, vary={"name": "one,two"})
    assert {each.verdict for each in results.variants[1].differences.values()} == {"identical"}


@pytest.mark.long
def test_chance_differences_are_not_called_real():
    def noise(run, command):
        if run.state.rules.keywords == "literal":
            run.choices.random()

    vary = {"rules.keywords": "any,literal"}
    verdicts = Counter(
        simulate("rising", runs=40, seed=seed, set=SHORT, vary=vary, players=noise, workers=1)
        .variants[1]
        .differences["deaths"]
        .verdict
        for seed in range(30)
    )
    assert verdicts["no clear difference"] >= 25
    assert verdicts["real"] <= 1


@pytest.mark.long
def test_a_search_finds_a_known_answer():
    """With a keyword, 12, 9 and 6 succeed 84%, 69.75% and 51% of the time: 68.25% on average."""
    results = simulate(
        "rising",
        runs=1_500,
        seed=1,
        set={"limit": 4},
        metrics={"hit": DangerLowered},
        vary={"keyword_chance": "0.0..1.0"},
        find={"hit": (0.45 + 0.6825) / 2},
        workers=1,
    )
    assert float(results.found.value) == pytest.approx(0.5, abs=0.17)
    assert results.found.value in results.found.between


def test_a_result_out_of_reach_is_not_found():
    vary = {"referee.danger": "1..2"}
    found = simulate("rising", runs=50, seed=1, set=SHORT, vary=vary, find={"all_dead": 0.9}).found
    assert (found.between, found.plausible) == (None, ())


def test_the_stories_are_the_extremes_and_the_middle(tmp_path):
    results = simulate("rising", runs=151, seed=2, csv=tmp_path / "a.csv")
    merit = {
        int(row["run"]): (int(row["legends"]), -int(row["deaths"]), int(row["fame"]))
        for row in rows_of(tmp_path / "a.csv")
    }
    ranked = sorted(merit.values())
    chosen = {which: merit[story.run] for which, story in results.stories.items()}
    assert (chosen["worst"], chosen["best"]) == (ranked[0], ranked[-1])
    assert ranked[30] <= chosen["typical"] <= ranked[120]


def test_survival_follows_each_session():
    def lost_after(adventures):
        metrics = simulate("rising", runs=120, seed=1, set={"adventures": adventures}).metrics
        return (metrics["deaths"].mean + metrics["spiritless"].mean) / 4

    results = simulate("rising", runs=120, seed=1, set={"adventures": 3}, survival=True)
    curve = [point.mean for point in results.variants[0].survival]
    assert curve == pytest.approx([1 - lost_after(n) for n in (1, 2, 3)])


def test_a_policy_changes_the_play_and_its_run_can_be_kept(tmp_path):
    def gentle(run, command):
        if isinstance(command, Attack):
            return f"{command.obstacle.lower()} leaves"
        return None

    def savvy(run, command):
        if hasattr(command, "obstacle"):
            return f"{command.who.lower()} overcomes {command.obstacle} with savvy"
        return None

    metrics = {"rolls": Attempted, "unhurt": lambda s: s.characters["Ash"].status == "standing"}
    results = simulate(
        "rising", runs=30, seed=1, players=savvy, referee=gentle, metrics=metrics, workers=1
    )
    assert results.metrics["deaths"].mean == 0
    assert (results.metrics["unhurt"].kind, results.metrics["rolls"].kind) == ("proportion", "mean")
    story = results.keep("best", tmp_path / "best.legend")
    with Campaign.open(tmp_path / "best.legend") as kept:
        rolls = [line.event for line in kept.events() if isinstance(line.event, Attempted)]
        assert kept.verify().ok
    assert {roll.attribute for roll in rolls} == {"savvy"}
    assert len(rolls) == story.metrics["rolls"] == results.stories["best"].metrics["rolls"]


def test_a_policy_may_give_a_line_for_several():
    def paying(run, command):
        return ["party gains 2 silver", command] if type(command).__name__ == "Begin" else None

    metrics = {"paid": lambda state: len(state.common.counts) == len(state.characters) > 1}
    results = simulate("rising", runs=1, seed=1, set=SHORT, referee=paying, metrics=metrics)
    assert results.metrics["paid"].mean == 1


def test_a_first_line_cannot_undo():
    with pytest.raises(RunFailed, match="not one of the game's own lines"):
        simulate("rising", runs=1, seed=1, first=["undo"])


def test_a_policy_that_bypasses_the_rules_cannot_be_kept(tmp_path):
    def cheat(run, command):
        run.state.characters["Ash"].rewards.append("a castle")

    results = simulate("rising", runs=1, seed=1, set=SHORT, players=cheat)
    with pytest.raises(RunFailed, match="through commands alone"):
        results.keep(1, tmp_path / "cheat.legend")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("move", ["undo", "secret ash passes", "ash rolls savvy rolled 1", 7])
def test_a_policy_cannot_step_outside_the_game(move):
    with pytest.raises(RunFailed, match="Run 1 of seed 1 was refused"):
        simulate("rising", runs=1, seed=1, players=lambda run, command: move)


@pytest.mark.parametrize("how", [DiceRolled, 3, lambda state: "many", lambda state: float("nan")])
def test_an_unusable_metric_is_refused(how):
    with pytest.raises(BadInput, match="metric mine"):
        simulate("rising", runs=1, seed=1, set=SHORT, metrics={"mine": how})


@forking
@pytest.mark.parametrize("workers", [1, 2])
def test_a_crash_names_its_seed_and_number(workers, tmp_path):
    simulate("rising", runs=200, seed="x", set=SHORT, csv=tmp_path / "a.csv")
    first = next(row["run"] for row in rows_of(tmp_path / "a.csv") if row["fame"] == "0")
    metrics = {"fragile": lambda state: 1 / max(who.fame for who in state.characters.values())}
    with pytest.raises(RunFailed, match=f"Run {first} of seed x crashed: ZeroDivision") as failed:
        simulate("rising", runs=200, seed="x", set=SHORT, metrics=metrics, workers=workers)
    assert "test_running.py" in failed.value.__notes__[0]


@forking
def test_a_worker_that_dies_is_reported():
    with pytest.raises(RunFailed, match=r"A worker died among runs 1 to \d+ of seed x"):
        simulate("rising", runs=50, seed="x", metrics={"fatal": lambda _: os._exit(3)}, workers=2)


def test_an_interruption_keeps_the_runs_so_far():
    def press(done, most):
        if done == 130:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as interrupted:
        simulate("rising", runs=10**8, seed=1, set=SHORT, progress=press)
    results = interrupted.value.results
    assert (results.runs, results.partial) == (130, True)
    assert results.metrics == simulate("rising", runs=130, seed=1, set=SHORT).metrics
