import random
import statistics

import pytest
from scipy import stats

from legendlog.engine.simulation.intervals import Totals, wilson


def totals_of(values):
    totals = Totals()
    for start in range(0, len(values), 100):
        totals.add(values[start : start + 100])
    return totals


def coverage(interval_of, truth, repeats=1_000):
    return (
        sum(low <= truth <= high for low, high in (interval_of() for _ in range(repeats))) / repeats
    )


@pytest.mark.parametrize(("successes", "trials"), [(0, 10), (3, 10), (10, 10), (1, 1), (382, 1000)])
def test_wilson_agrees_with_scipy(successes, trials):
    expected = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    assert wilson(successes, trials) == pytest.approx(expected)


def test_a_mean_agrees_with_scipy_even_far_from_zero():
    rng = random.Random(1)
    values = [1e9 + rng.gauss(0, 1) for _ in range(250)]
    totals = totals_of([*values, None])
    assert totals.n == 250
    assert totals.variance == pytest.approx(statistics.variance(values))
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert totals.interval(proportion=False) == pytest.approx(expected, abs=1e-5, rel=0)


def test_a_count_that_was_never_seen_is_not_known_to_be_zero():
    assert totals_of([0] * 100).interval(proportion=False) == pytest.approx((0, 0.037), abs=1e-3)


def test_one_value_has_no_interval():
    assert totals_of([3]).interval(proportion=False) is None


@pytest.mark.parametrize("chance", [0.03, 0.5])
def test_intervals_of_a_proportion_cover_it(chance):
    rng = random.Random(2)

    def interval():
        return totals_of([rng.random() < chance for _ in range(200)]).interval(proportion=True)

    assert 0.93 <= coverage(interval, chance) <= 0.98


def test_intervals_of_a_mean_cover_it():
    rng = random.Random(3)

    def interval():
        return totals_of(rng.choices(range(1, 7), k=30)).interval(proportion=False)

    assert 0.93 <= coverage(interval, 3.5) <= 0.97


def test_intervals_of_a_paired_difference_cover_it():
    rng = random.Random(4)

    def interval():
        return totals_of(rng.choices((-1, 0, 1), (5, 85, 10), k=200)).paired(proportion=True)

    assert 0.93 <= coverage(interval, 0.05) <= 0.97


def test_totals_do_not_grow_with_their_values():
    rng = random.Random(5)
    totals = totals_of([rng.random() for _ in range(20_000)])
    assert len(totals.bins) <= 1_000
    assert totals.bins.total() == 20_000
    below = sum(n for value, n in totals.bins.items() if value < 0.25)
    assert below == pytest.approx(5_000, abs=250)
