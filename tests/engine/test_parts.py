"""The kit's parts, in the example game that is made of them."""

from fractions import Fraction

import pytest

from examples.brawl import game
from legendlog.testing import Given
from tests.machine import playtest


@pytest.fixture
def table():
    return Given(
        game, "hero Ada", "hero Bo", "foe Orc", ("ada, bo, orc rolls initiative", [20, 1, 9])
    )


def test_it_conforms():
    def check(state):
        assert all(state.cast[timer.who].dazed for timer in state.timers)

    playtest(game, 2, check=check)


def test_a_throw_against_a_target_is_audited_with_its_bonuses(table):
    line = "ada attacks orc bonus 2 for high ground"
    odds = {"failure": Fraction(6, 20), "success": Fraction(14, 20)}
    assert dict(table.forecast(line).odds) == odds
    table.when(line, [7, 5])
    attack, damage = table.explained
    assert (attack.outcome, dict(attack.odds), attack.luck) == ("success", odds, True)
    assert attack.modifiers == ((4, "skill"), (2, "high ground"))
    assert (damage.outcome, table.state.counters("Orc")["hp"].value) == ("5", 7)


def test_a_condition_lasts_through_one_turn(table):
    table.when("ada dazes orc")
    assert dict(table.forecast("orc attacks ada").odds)["success"] == Fraction(12, 20) ** 2
    table.when("orc attacks ada", [20, 8])
    assert not table.state.cast["Orc"].dazed and table.waiting == "Round 1: Bo to act."


def test_a_resource_runs_out_and_a_rest_refills_it(table):
    for line in ["ada dazes orc", "next", "next"] * 2:
        table.when(line)
    table.refuses("ada dazes orc", "Ada has 0 tricks")
    table.when("party takes a short rest")
    assert table.state.counters("Ada")["tricks"].value == 2


def test_one_who_cannot_act_is_passed_over(table):
    for line, dice in [("next", []), ("orc attacks bo", [9, 8]), ("next", []), ("next", [])]:
        table.when(line, dice)
    table.when("orc attacks bo", [9, 8])
    assert table.waiting == "Round 3: Ada to act."
