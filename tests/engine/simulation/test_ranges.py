import pytest

from legendlog import Refused
from legendlog.engine.simulation.ranges import values_of
from legendlog.engine.simulation.search import worth_trying


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("a, b,c,", "a b c"),
        ("1..4", "1 2 3 4"),
        ("1 … 3", "1 2 3"),
        ("3..1", "3 2 1"),
        ("−1..1,10", "-1 0 1 10"),
        ("10..30:10", "10 20 30"),
        ("0..0.3:0.1", "0 0.1 0.2 0.3"),
        ("0.0..1.0", "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1"),
        ("d{1,2},1d4,[1,2]", "d{1,2} 1d4 [1,2]"),
        ("2,2", "2"),
    ],
)
def test_values(typed, values):
    assert values_of(typed) == values.split()


@pytest.mark.parametrize("typed", ["1..999999999", "1..5:0", "1..", "1..x", "0%..50%"])
def test_bad_ranges_are_refused(typed):
    with pytest.raises(Refused):
        values_of(typed)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_long_search_halves_its_way_to_the_crossing(sign):
    tried = worth_trying(values_of("1..1000"), sign * 500, lambda value: sign * int(value) ** 2)
    assert {"22", "23"} <= set(tried)
    assert len(tried) <= 12
