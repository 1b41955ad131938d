"""What "How deadly is this?" says."""

import math
import re

import pytest

from legendlog import Refused
from legendlog.web.forecast import answers, usual
from tests.app.web.tales import FIGHT


def forecast(campaign, runs=60):
    return next(answers(campaign.source.name, campaign.head.seq, runs, math.inf))


def variant_of(campaign):
    _, results = usual(campaign, campaign.source.name, campaign.head.seq, 1, math.inf)
    return results.played[0]


def test_it_leads_with_winning_and_dying(found):
    said = forecast(found(*FIGHT[:-1], "secret obstacle Dragon monster 10"))
    assert re.search(r"overcomes every obstacle\. [^.]* someone dies\.", said["answer"])
    shown = [about for about, *_, tells in said["metrics"] if tells]
    assert shown[:2] == ["the party overcomes every obstacle", "characters who die"]
    assert not any("Legend" in about for about in shown)


def test_one_moment_has_one_answer(found):
    campaign = found(*FIGHT)
    assert forecast(campaign, 20) == forecast(campaign, 20)


def test_an_earlier_death_is_not_counted(found):
    party = "character Cor 12/12/12 fame 50", "character Dag 12/12/12 fame 50"
    death = "ash takes 20 athletics damage", "ash rolls fate rolled 6"
    campaign = found(*FIGHT[:-1], *party, *death, "obstacle Rat monster 1")
    assert campaign.sheet("Ash").status == "dead"
    deaths = {about: mean for about, mean, *_ in forecast(campaign)["metrics"]}
    assert float(deaths["characters who die"]) < 0.5


def test_it_needs_a_foe_but_not_that_the_fight_has_begun(found):
    campaign = found("session start seed ford", "party from wardens", "npc Tace", game="lamashtu")
    with pytest.raises(Refused, match="Nothing stands against the party"):
        forecast(campaign)
    campaign.play("secret foe cutpurse")
    means = {about: mean for about, mean, *_ in forecast(campaign, 10)["metrics"]}
    assert 0 < float(means["deaths among the foes"]) <= 1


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
