from fractions import Fraction
from itertools import product
from math import prod

import pytest
from scipy.stats import binom

from legendlog.events.errors import BadInput
from legendlog.replays.fairness import Outcome, Thrown, assess, explain_luck, headline
from legendlog.replays.fairness.assess import LUCK_LEVEL

EVEN = (Fraction(1, 2), Fraction(1, 2))
LONG_SHOT = (Fraction(19, 20), Fraction(1, 20))


def luck(odds, wins, rolls):
    """The wins are spread evenly."""
    won = [(n + 1) * wins // rolls - n * wins // rolls for n in range(rolls)]
    return assess([], outcomes=[Outcome("Ash", odds, each) for each in won]).luck["Ash"]


def test_results_at_the_odds_are_par_however_hard_the_rolls():
    found = luck(LONG_SHOT, 10, 200)
    assert (found.best, found.verdict) == (10, "within chance")
    assert (found.score, found.expected_best, found.luckier_than) == pytest.approx((0.5, 10, 0.5))


def test_a_good_evening_is_lucky_but_not_unusual():
    found = luck(EVEN, 60, 100)
    assert found.luckier_than == pytest.approx(binom.cdf(59, 100, 0.5), abs=0.01)
    assert found.verdict == "within chance"
    assert "60 of 100 rolls" in explain_luck(found)


def test_extremes_are_unusual_and_a_few_rolls_are_nothing():
    assert luck(EVEN, 80, 100).verdict == "unusually lucky"
    assert luck(EVEN, 20, 100).verdict == "unusually unlucky"
    assert luck(EVEN, 5, 5).verdict == "too few rolls"
    assert luck((0, 1), 50, 50).verdict == "too few rolls"


@pytest.mark.parametrize("odds", [EVEN, LONG_SHOT])
def test_the_exact_chance_of_being_called_unusual_is_within_the_level(odds):
    unusual = [wins for wins in range(61) if luck(odds, wins, 60).verdict.startswith("unusually")]
    assert 0 < sum(binom.pmf(unusual, 60, float(odds[1]))) <= LUCK_LEVEL


@pytest.mark.parametrize(("odds", "reached"), [(EVEN, 2), ((0.5, 0.4), 0), ((1, 0), 1)])
def test_impossible_outcomes_are_refused(odds, reached):
    with pytest.raises(BadInput, match="Ash"):
        assess([], outcomes=[Outcome("Ash", odds, reached)])


def test_the_chance_of_a_run_is_that_of_all_the_ways_to_have_one():
    risks = [0.5, 0.9, 0.2, 0.7, 0.5, 0.3, 0.8, 0.6, 0.5]
    ways = {
        way: prod(1 - risk if won == "1" else risk for risk, won in zip(risks, way, strict=True))
        for way in map("".join, product("01", repeat=len(risks)))
    }
    for run in range(1, 10):
        rolled = [Outcome("Ash", (risk, 1 - risk), int(n >= run)) for n, risk in enumerate(risks)]
        found = assess([], rolled).luck["Ash"]
        chance = sum(each for way, each in ways.items() if "0" * run in way)
        assert (found.run, found.run_chance) == (run, pytest.approx(chance))


def table(risk, ash):
    """Bryn throws every face of a d20 ten times, and Ash's rolls fail with the chance `risk`."""
    dice = [Thrown(20, face, "Bryn") for face in range(1, 21)] * 10
    dice += [Thrown(20, 20 if won else 1 + n % 10, "Ash") for n, won in enumerate(ash)]
    return assess(dice, [Outcome("Ash", (risk, 1 - risk), won) for won in ash])


@pytest.mark.parametrize(
    ("risk", "verdict", "often"),
    [
        (0.1, "unusually unlucky", "less than 1 time in a million"),
        (0.5, "unusually unlucky", "less than 1 time in a million"),
        (0.75, "within chance", "about 1 time in 1,300"),
        (0.9, "too few rolls", "about 1 time in 14"),
    ],
)
def test_the_report_opens_with_25_failures_running(risk, verdict, often):
    report = table(risk, [0] * 25)
    opening = headline(report)
    assert (report.verdict, report.luck["Ash"].verdict) == ("no evidence of bias", verdict)
    assert opening.startswith("Ash has ")
    assert f"25 poor rolls in a row. At those odds, fair dice do that {often}." in opening
    assert opening.endswith("but Ash's own are too few to test.")


def test_earlier_successes_do_not_hide_a_run():
    assert "25 poor rolls in a row" in headline(table(0.5, [1, 1, 0, 1] * 12 + [0] * 25))


def test_an_ordinary_evening_opens_with_the_dice():
    assert headline(table(0.5, [1, 0, 0, 0, 0, 0, 1, 1, 0, 1] * 2)).startswith("These dice look")


def test_low_dice_with_no_outcomes_are_told_of_too():
    dice = [Thrown(20, face, "Bryn") for face in range(1, 21)] * 30
    report = assess(dice + [Thrown(20, 1 + n % 5, "Ash") for n in range(25)])
    assert headline(report).startswith("Ash's 25 throws of the d20 average 3.0, where a fair")
