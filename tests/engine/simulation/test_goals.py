"""`--goal`, against known answers."""

import shlex
from pathlib import Path

import pytest

from legendlog import simulate
from legendlog.engine.declaring.bots import Metric
from legendlog.engine.simulation.goals import read_goal


def ask(cli, scenario, words):
    return cli("simulate", scenario, "--seed", 1, "--workers", 1, *shlex.split(words))


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("0.7..0.8", (0.7, 0.8)),
        ("70..80%", (0.7, 0.8)),
        (" 70 % .. 80 % ", (0.7, 0.8)),
        (".7...8", (0.7, 0.8)),
        ("-2..-1", (-2, -1)),
        ("..6", (None, 6)),
        ("90%..", (0.9, None)),
        ("6", (5.7, 6.3)),
        ("0", (0, 0)),
    ],
)
def test_a_goal_is_read_as_people_type_it(typed, ends):
    goal = read_goal(Metric("score", ""), typed)
    assert (goal.low, goal.high) == ends


def test_alone_it_is_a_check_that_can_fail(cli, arena):
    # A fight ends each round with chance a half, so it takes two on average.
    met = ask(cli, arena, "--goal rounds=1.5..2.5 --goal win=40..60% --json")
    assert (met.status, met.json["goals"]["met"], met.json["goals"]["settings"]) == (0, True, {})
    missed = ask(cli, arena, "--goal rounds=1.5..2.5 --goal win=70..80%")
    assert missed.status == 1
    assert missed.out.startswith("It misses 1 of the 2 goals. We win: ")
    assert "More runs" not in missed.out


def test_it_finds_the_settings_that_meet_them_all_or_the_nearest(cli, arena):
    grid = "--runs 400 --vary hit=0.5,0.25 --vary ours=Stick,Knife,Sword --json --goal rounds=3..5"
    found = ask(cli, arena, f"{grid} --goal win=74..90%")
    assert (found.status, found.json["goals"]["meeting"]) == (0, [{"hit": "0.25", "ours": "Sword"}])
    near = ask(cli, arena, f"{grid} --goal win=95..100%")
    assert (near.status, near.json["goals"]["met"]) == (1, False)
    assert near.json["goals"]["settings"] == {"hit": "0.25", "ours": "Sword"}
    assert near.json["answer"].startswith("None of 6 variants meets every goal. The nearest is")


def test_of_several_that_meet_it_the_most_central_is_named(arena):
    vary, goals = {"a": "0..4"}, {"score": (0.5, 3.5)}
    found = simulate(arena, seed=1, runs=200, vary=vary, goals=goals, workers=1).goals
    assert (found.settings, len(found.meeting)) == ({"a": "2"}, 3)


def test_a_lower_bound_meets_no_goal_that_has_a_top(arena):
    def met(goal):
        return simulate(arena, runs=5, set={"hit": 0}, goals=[goal], workers=1).goals.met

    assert (met("rounds=25..35"), met("rounds=25..")) == (False, True)


@pytest.mark.parametrize("goals", ['goals = ["fame=..-1"]', '[goals]\nFame = "..-1"'])
def test_a_files_goals_give_way_to_other_questions(cli, goals):
    party = 'party = [{ name = "Ed", savvy = 9, athletics = 12, weird = 6 }]'
    Path("own.toml").write_text(f'game = "rising"\n{party}\nreferee.adventures = 1\n{goals}')
    assert ask(cli, "own.toml", "--runs 3 --set fame=10").status == 1
    assert ask(cli, "own.toml", "--runs 3 --goal fame=0..").status == 0
    assert ask(cli, "own.toml", "--runs 3 --vary fame=1,2 --best fame").status == 0
    assert ask(cli, "own.toml", "--keep 2 --out two.legend").status == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--goal win", "should be METRIC=A..B"),
        ("--goal win=..", "needs a range"),
        ("--goal rounds=5-7", "needs a range"),
        ("--goal rounds=7..5", "runs backwards"),
        ("--goal win=70..80", "70..80%"),
        ("--goal runds=5..7", "Did you mean rounds?"),
        ("--goal win=1 --vary a=0,1 --best win", "one at a time"),
        ("--skilled wni", "Did you mean win?"),
        ("--skilled win --vary a=0,1 --matters win", "takes no --skilled"),
        ("--skilled win --vary a=1..9", "8 at most"),
        ("--skilled win --learning-runs 0", "from 50"),
        ("--learning-runs 100", "goes with --skilled"),
        ("--skilled win --keep 1 --out a.legend", "priorities in the scenario"),
    ],
)
def test_a_bad_goal_or_lesson_is_named(cli, arena, words, message):
    ran = ask(cli, arena, words)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
