"""Fitting the bots to a table, shown on simulated tables whose habits are known."""

import runpy
import shlex
from pathlib import Path

import pytest

from legendlog import Campaign, chances, simulate
from legendlog.engine.simulation import habits, scenarios
from legendlog.engine.simulation.troubles import habits_shown, trouble_of

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "chances.py"
ASH = "character Ash 12/9/6 keywords nimble, cook"
WALL, HEX = "obstacle Wall hazard 10 harms weird", "obstacle Hex weirdness 10 harms weird"
PLAIN = "ash overcomes wall with savvy rolled 20"
NIMBLE = "ash overcomes wall with savvy using nimble rolled 20 20"
KEYWORD = "referee.keyword_chance"


def fitted(path, gm=False):
    with Campaign.open(path, gm=gm) as campaign:
        game, counts = campaign.reader.game, habits_shown(campaign.reader)
    data = scenarios.read(scenarios.locate(trouble_of(game).scenario, game.name))
    return {each.key: each for each in habits.fit(counts, data, {}, "").habits}


@pytest.fixture
def table(tmp_path):
    def build(*lines):
        path = tmp_path / f"{len([*tmp_path.glob('*.legend')])}.legend"
        with Campaign.create(path, "rising", gm=True) as campaign, campaign.batch():
            for line in ("session start seed tonight", ASH, *lines):
                campaign.play(line)
        return path

    return build


@pytest.mark.parametrize(
    ("scenario", "setting", "known"),
    [
        (
            "to-the-end",
            {"adventures": 150, "referee.danger": "1d2+2", "learn": False},
            {
                KEYWORD: 0.2,
                "players.attribute": "drawn",
                "referee.failure_strike_chance": 0.4,
                "referee.resist_chance": 0.7,
            },
        ),
        (
            "next-scene",
            {"sessions": 45, "scenes": 3, "detailed_chance": 1, "rules.preset": "full"},
            {
                "narrator.tag_chance": 0.3,
                "narrator.weakness_chance": 0.4,
                "narrator.story_chance": 0.6,
                "narrator.burn_chance": 0.0,
                "narrator.help_chance": 0.5,
                "narrator.threat_chance": 0.8,
                "narrator.ignore_chance": 0.7,
                "narrator.reaction_chance": 0.9,
            },
        ),
        (
            "toll-bridge",
            {},
            {
                "tactics.party.reaction": "dodge",
                "tactics.party.guard": "none",
                "tactics.party.maneuver": "none",
                "tactics.party.target": "random",
                "tactics.foes.reaction": "none",
                "tactics.foes.guard": "none",
                "tactics.foes.maneuver": "best",
                "tactics.foes.target": "first",
            },
        ),
    ],
)
def test_the_fit_finds_a_tables_habits(tmp_path, scenario, setting, known):
    played = simulate(scenario, runs=1, seed="x", set=setting | known, workers=1)
    played.keep(1, path := tmp_path / "ours.legend")
    found = fitted(path)
    assert {key: found[key].value for key in known} == pytest.approx(known, abs=0.14)


@pytest.mark.parametrize("game", ["rising", "mist"])
def test_the_fit_makes_chances_truer(tmp_path, game):
    unfitted, with_fit, _ = runpy.run_path(str(BENCHMARK))["errors"](game, 2, 40, tmp_path)
    assert with_fit < 0.7 * unfitted


def test_few_rolls_fit_nothing_and_more_are_drawn_toward_the_default(table):
    assert fitted(table(WALL, *[NIMBLE] * 9)) == {}
    found = fitted(table(WALL, *[NIMBLE] * 12))[KEYWORD]
    # Twelve rolls with a keyword, and four imagined ones of which half have one.
    assert (found.value, found.rolls) == (round(14 / 16, 2), 12)
    assert str(found) == "Rolls in which a keyword counts: 88%, not 50% (from 12 rolls)."


def test_rolls_that_were_taken_back_do_not_count(table):
    straight = table(WALL, *[PLAIN] * 12)
    winding = table(WALL, *[NIMBLE, "undo", PLAIN, NIMBLE, f"amend {PLAIN}"] * 6)
    assert fitted(winding) == fitted(straight) != {}


def test_secret_rolls_count_only_for_the_referee(table):
    lurking = "secret obstacle Lurker monster 1 harms savvy"
    secret = ["secret ash resists lurker using nimble rolled 1 1"] * 12
    without, ours = table(WALL, *[PLAIN] * 12), table(lurking, *secret, WALL, *[PLAIN] * 12)
    assert fitted(ours) == fitted(without)
    assert fitted(ours, gm=True)[KEYWORD].value == 0.5


def test_a_harm_after_a_failed_resistance_is_the_same_strike(table):
    struck = "ash resists gnat rolled 20", "gnat harms ash rolled 1"
    turn = PLAIN.replace("wall", "gnat"), *struck, "ash heals 2 weird"
    found = fitted(table("obstacle Gnat monster 1 harms weird", *turn * 11))
    assert found["referee.resist_chance"].value == 1
    assert found["referee.round_strikes"].value == 0
    assert found["referee.failure_strike_chance"].value == 1


def test_a_trouble_is_weighed_with_only_the_habits_shown_before_it(table):
    first = WALL, *[NIMBLE] * 40, "wall leaves"
    early, late = table(*first), table(*first, HEX)
    ask = {"runs": 100, "workers": 1}
    wall, hex_ = chances(late, **ask).troubles
    assert (wall,) == chances(early, **ask).troubles == chances(early, fit=False, **ask).troubles
    assert wall.habits == () and {each.key: each for each in hex_.habits} == fitted(early)
    # This referee never strikes back, so Ash has more tries.
    assert hex_.points[0].mean > chances(late, fit=False, **ask).points[-1].mean + 0.15


def test_what_the_user_sets_goes_before_the_fit(table, cli):
    ours = table(WALL, *[PLAIN] * 12, "wall leaves", HEX)
    ask = "chances", ours, "--runs", 5, "--workers", 1
    assert "keyword counts: 12%, not 50% (from 12 rolls)" in cli(*ask).out
    told = cli(*ask, "--set", "keyword_chance=0.9").out
    assert "keyword counts" not in told and "applies to 90%" in told and "Failed attempts" in told
    assert "Failed attempts" not in cli(*ask, "--no-fit").out


def test_a_campaign_is_simulated_with_its_habits_unless_a_scenario_is_named(table, cli):
    ours = table(WALL, *[PLAIN] * 12, "wall leaves", HEX)
    ask = "--runs", 5, "--workers", 1
    assert "keyword counts: 12%, not 50% (from 12 rolls)" in cli("simulate", ours, *ask).out
    report = cli("simulate", ours, *ask, "--json").json
    assert report["scenario"]["referee"]["keyword_chance"] == 0.12
    assert cli(*shlex.split(report["command"])[1:], "--workers", 1, "--json").json == report
    for change in (("--set", "keyword_chance=0.9"), ("--vary", "keyword_chance=0.12,0.9")):
        told = cli("simulate", ours, *ask, *change).out
        assert "keyword counts" not in told and "Failed attempts" in told
    assert cli("simulate", "next-obstacle", "--from", ours, *ask, "--json").json["habits"] == []
