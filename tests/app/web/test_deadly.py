"""What "How deadly is this?" says."""

import math
import re

import pytest

from legendlog import Refused
from legendlog.engine.simulation.running import Lab
from legendlog.web.forecast import answers, played_well, usual
from tests.app.web.tales import FIGHT

ASH = "session start seed ford", "character Ash 12/9/6 keywords nimble, cook"
WOLF = (
    "session start seed ford",
    "rule preset = full",
    "party from wayfarers",
    "enemy Wolf with starving, quick, huge, cunning limits hurt-6",
)


def forecast(campaign, runs=60):
    return next(answers(campaign.source.name, campaign.head.seq, runs, math.inf))


def well(campaign, learning_runs):
    _, results = usual(campaign, campaign.source.name, campaign.head.seq, 20, math.inf)
    return played_well(Lab(1, None, lambda done, most: None), results, "won", learning_runs)


def test_it_leads_with_winning_and_dying(found):
    said = forecast(found(*FIGHT[:-1], "secret obstacle Dragon monster 10"))
    assert re.search(r"overcomes every obstacle.* someone dies\.", said["answer"])
    shown = [about for about, *_ in said["metrics"]]
    assert shown[:2] == ["the party overcomes every obstacle", "characters who die"]
    assert not any("Legend" in about for about in shown)


def test_a_figure_that_never_varies_is_left_out(found):
    shown = [about for about, *_ in forecast(found(*WOLF, game="mist"), 20)["metrics"]]
    assert "rounds until that is decided" in shown
    assert "power tags that a hero has at the end" not in shown


def test_one_moment_has_one_answer(found):
    campaign = found(*FIGHT)
    assert forecast(campaign, 20) == forecast(campaign, 20)


def test_an_earlier_death_is_not_counted(found):
    party = "character Cor 12/12/12 fame 50", "character Dag 12/12/12 fame 50"
    death = "ash takes 20 athletics damage", "ash rolls fate rolled 6"
    campaign = found(*FIGHT[:-1], *party, *death, "obstacle Rat monster 1")
    assert campaign.sheet("Ash").status == "dead"
    said = forecast(campaign)
    assert "There was no run in which someone dies." in said["answer"]
    assert "characters who die" not in [about for about, *_ in said["metrics"]]


def test_it_needs_a_foe_but_not_that_the_fight_has_begun(found):
    campaign = found("session start seed ford", "party from wardens", "npc Tace", game="lamashtu")
    with pytest.raises(Refused, match="Nothing stands against the party"):
        forecast(campaign)
    campaign.play("secret foe cutpurse")
    means = {about: mean for about, mean, *_ in forecast(campaign, 10)["metrics"]}
    assert float(means["attacks made, on both sides"]) >= 1


@pytest.mark.parametrize(
    ("game", "lines", "words"),
    [
        (
            "mist",
            ("rule statuses = true", "party from wayfarers", "enemy Wolf"),
            "some hero is overcome.",
        ),
        (
            "lamashtu",
            ("party from wardens", "foe bandit", "encounter"),
            "someone in the party dies.",
        ),
    ],
)
def test_each_game_says_what_it_may_cost(found, game, lines, words):
    assert forecast(found("session start seed ford", *lines, game=game), 10)["answer"].endswith(
        words
    )


def test_it_plays_as_the_table_does_once_there_are_rolls_enough(found):
    campaign = found(*ASH, "obstacle Wall hazard 10 harms weird")
    before = forecast(campaign, 100)
    assert not before["habits"] and "As you usually play" not in before["answer"]
    for _ in range(30):
        campaign.play("ash overcomes wall with savvy using nimble rolled 20 20")
    after = forecast(campaign, 100)
    assert after["answer"].startswith("As you usually play")
    assert "from 30 rolls" in after["habits"][0]
    # This obstacle has never struck, so Ash has time to wear it down.
    won = [float(each["metrics"][0][1].rstrip("%")) for each in (before, after)]
    assert won[1] > won[0] + 20


def test_giving_up_is_told_apart_from_being_beaten(found):
    said = forecast(found(*WOLF, game="mist"), 100)["answer"]
    assert re.search(r"give up in \d+% of runs, and are beaten in none", said)


@pytest.mark.long
def test_good_play_comes_later_and_names_its_tactic(found):
    ford = (
        "rule burning = true",
        "party from wayfarers",
        "challenge Ford with deep, cold, fast, wide",
    )
    said = well(found("session start seed ford", *ford, game="mist"), 1_000)
    assert said["well"].startswith("Played well, the party wins")
    assert any(f"“{tactic}”" in said["well"] for tactic in said["tactics"])


def test_it_says_so_if_no_tactic_helps(found):
    hopeless = "ash takes 5 weird", "rule danger = both", "obstacle Hex weirdness 10 harms weird"
    said = well(found(*ASH, *hopeless), 50)
    assert "no tactic" in said["well"] and "tactics" not in said


def test_the_learning_stops_once_play_moves_on(found):
    campaign = found(*ASH, "obstacle Hex weirdness 10 harms weird")
    coming = answers(campaign.source.name, campaign.head.seq, 20, math.inf)
    assert next(coming)["learning"]
    campaign.play("ash overcomes hex with savvy rolled 20")
    (last,) = coming
    assert last["well"].startswith("Play moved on") and not last["learning"]
