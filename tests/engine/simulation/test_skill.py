"""`--skilled`: what is reported of the priorities that are learned."""

import csv
import re
import shlex
import tomllib
from pathlib import Path

import pytest

from legendlog import Interrupted, simulate
from legendlog.engine.simulation import skill
from legendlog.engine.simulation.learning import Learned
from legendlog.engine.simulation.variant import Runner
from tests.engine.simulation import luck
from tests.engine.simulation.arena import KNACK

LUCK = "simulate", "luck", "--seed", "a", "--runs", 200, "--skilled", "points"
LUCK += "--learning-runs", 600


@pytest.fixture
def taught(monkeypatch):
    """Puts a function from a variant to its priorities in the learner's place."""

    def teach(lesson, highest=True):
        def learn(lab, variant, metric, start, runs):
            return Learned(lesson(variant), highest, 400)

        monkeypatch.setattr(skill, "learn", learn)

    return teach


def test_the_pasted_priorities_give_the_skilled_figures_and_usual_play_is_untouched(cli):
    report = cli(*LUCK, "--workers", 1, "--json", "--csv", "runs.csv").json
    skilled, out = report["skilled"], cli(*LUCK, "--workers", 1).out
    assert out.startswith(report["answer"]) and "with skilled play" in report["answer"]
    assert "Any foes moved at random." in out and "optimal" not in out
    pasted = re.search(r"priorities = \[.*?\n\]", out, re.DOTALL)[0]
    assert tomllib.loads(pasted)["priorities"] == skilled["priorities"] != []
    Path("own.toml").write_text(f'game = "luck"\nfirst = ["gambler Ada"]\n{pasted}')
    again = cli("simulate", "own.toml", *LUCK[2:6], "--workers", 1, "--json").json
    assert again["metrics"] == skilled["metrics"]
    assert skilled["priorities"][0] in again["variants"][0]["assumptions"][-1]
    plain = cli(*LUCK[:6], "--workers", 1, "--json").json
    assert plain["metrics"] == report["metrics"] == skilled["usual"]
    points = skilled["metrics"]["points"]
    assert plain["metrics"]["points"]["high"] < points["low"] < luck.BEST_POINTS
    with Path("runs.csv").open(newline="") as file:
        assert len([*csv.DictReader(file)]) == 200


@pytest.mark.long
def test_it_repeats_on_any_workers_and_has_a_page(cli):
    first = cli(*LUCK, "--workers", 2, "--json").json
    again = shlex.split(first["command"])[1:]
    assert cli(*again, "--workers", 1, "--json").json == first
    assert cli(*again, "--workers", 1, "--html", "a.html").status == 0
    assert f"<li>{first['skilled']['learned'][0]}</li>" in Path("a.html").read_text("utf-8")


def test_no_run_that_is_reported_was_learned_on(monkeypatch):
    play, with_rules = Runner.play, set()

    def noting(runner, number, *more):
        if number <= 10_000 and runner._variant.scenario.priorities:
            with_rules.add(runner._variant.scenario.priorities)
        return play(runner, number, *more)

    monkeypatch.setattr(Runner, "play", noting)
    found = simulate("luck", seed="a", runs=30, skilled="points", learning_runs=600, workers=1)
    assert with_rules == {found.skilled.priorities}


def test_learning_nothing_or_nothing_better_is_said(taught):
    ask = {"seed": 1, "runs": 100, "skilled": "points", "workers": 1}
    taught(lambda variant: ())
    assert simulate("luck", **ask).answer.endswith("it learned nothing better than usual play.")
    taught(lambda variant: ("push",))
    worse = simulate("luck", **ask)
    assert worse.skilled.metrics["points"].mean == 0
    assert worse.answer.endswith("So it learned nothing that is clearly better.")


def test_an_unfinished_run_is_lost_even_where_it_would_flatter(arena, taught):
    taught(lambda variant: (KNACK,), highest=False)
    results = simulate(arena, runs=30, set={"hit": 0}, skilled="defeat", workers=1)
    assert (results.metrics["defeat"].mean, results.skilled.metrics["defeat"].mean) == (0, 1)
    assert results.skilled.unfinished == 30


def test_the_foes_priorities_are_named_and_stay_in_the_list(arena, taught):
    taught(lambda variant: (KNACK,))
    theirs = f"foes: {KNACK}"
    found = simulate(arena, runs=5, set={"priorities": [theirs]}, skilled="win", workers=1).skilled
    assert (found.learned, found.priorities) == ((KNACK,), (KNACK, theirs))
    assert theirs in found.against


@pytest.mark.parametrize(("weapons", "changes"), [("Sword,Knife", True), ("Sword,Stick", False)])
def test_a_race_says_whether_skill_changes_its_winner(arena, taught, weapons, changes):
    # Only the Sword's search finds the knack, so the Knife must borrow it.
    taught(lambda variant: (KNACK,) * (variant.scenario.ours == "Sword"))
    ask = {"vary": {"ours": weapons}, "set": {"theirs": "Sword"}, "best": "win", "skilled": "win"}
    results = simulate(arena, seed=1, runs=400, workers=1, **ask)
    assert results.best.settings == {"ours": "Sword"}
    assert results.skilled.winner == {"ours": "Knife" if changes else "Sword"}
    assert results.skilled.changes_winner == changes
    assert ("Skilled play changes the winner: ours=Knife" in results.answer) == changes


def test_in_a_round_robin_an_entry_is_skilled_on_both_sides(cli, arena, taught):
    taught(lambda variant: (KNACK,))
    ask = "--runs", 300, "--round-robin", "weapons=Sword,Knife,Stick", "--skilled", "win"
    ask = "simulate", arena, "--seed", 1, "--workers", 1, *ask
    report = cli(*ask, "--json").json
    knife = report["skilled"]["round_robin"]["entries"][0]
    assert (report["round_robin"]["entries"][0]["name"], knife["name"]) == ("Sword", "Knife")
    assert knife["against"]["Sword"]["won"] == pytest.approx(20 / 24, abs=0.05)
    assert "Skilled play changes the winner: Knife" in cli(*ask).out


def test_ctrl_c_while_it_learns_leaves_the_usual_figures(taught):
    def press(variant):
        raise KeyboardInterrupt

    taught(press)
    with pytest.raises(Interrupted) as stopped:
        simulate("luck", runs=10, skilled="points", workers=1)
    results = stopped.value.results
    assert (results.runs, results.skilled, results.partial) == (10, None, True)


def test_a_priority_that_nobody_follows_is_named_without_why(cli):
    rules = 'priorities=["bank if Pott is 20 or more", "bank if Pot is 9 or more"]'
    out = cli("simulate", "luck", "--seed", 1, "--runs", 20, "--set", rules, "--workers", 1).out
    assert re.findall("Nobody followed the priority “(.*?)”", out) == ["bank if Pott is 20 or more"]
