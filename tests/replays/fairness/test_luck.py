from fractions import Fraction

import pytest
from scipy.stats import binom

from legendlog.events.errors import BadInput
from legendlog.replays.fairness import Outcome, assess, explain_luck
from legendlog.replays.fairness.assess import LUCK_LEVEL

EVEN = (Fraction(1, 2), Fraction(1, 2))
LONG_SHOT = (Fraction(19, 20), Fraction(1, 20))


def luck(odds, wins, rolls):
    return assess([], outcomes=[Outcome("Ash", odds, int(n < wins)) for n in range(rolls)]).luck[
        "Ash"
    ]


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
