from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import comb, prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from legendlog.engine.expressions import bounds, parse, roll
from legendlog.engine.expressions.odds import distribution, explodes
from legendlog.events.errors import Refused
from tests.engine.expressions.strategies import expressions, parsed, terms


def odds(text, **options):
    return distribution(parse(text), **options)


def every_roll(expression, depth, most=1500):
    """Each result of the roller with its chance, found by turning the dice like an odometer."""
    rolls, script = [], []
    for _ in range(most):
        used = []

        def draw(sides, count, values, used=used, script=script):
            for _ in range(count):
                used.append((script[len(used)] if len(used) < len(script) else 1, sides))
            return tuple(face for face, _ in used[-count:])

        total = roll(expression, draw, depth).total
        rolls.append((total, Fraction(1, prod(sides for _, sides in used))))
        while used and used[-1][0] == used[-1][1]:
            used.pop()
        if not used:
            return rolls
        script = [face for face, _ in used]
        script[-1] += 1
    return None


def assert_agreement(expression, depth, rolls):
    chances = Counter()
    for total, chance in rolls:
        chances[total] += chance
    assert list(distribution(expression, depth).items()) == sorted(chances.items())
    low, high = bounds(expression)
    assert low <= min(chances) <= max(chances) <= high


FINITE = terms(redraws=("!", "ro"))


@settings(max_examples=200)
@given(FINITE | expressions(FINITE, max_leaves=3), st.sampled_from([1, 2, 0]))
def test_the_odds_are_those_of_every_possible_roll(text, depth):
    expression = parsed(text)
    rolls = every_roll(expression, depth)
    assume(rolls)
    assert_agreement(expression, depth, rolls)


@pytest.mark.parametrize("order", list(permutations(["!", "ro1", "kh2", "dh1"])), ids="".join)
@pytest.mark.parametrize("count", ["", "cs=2"])
def test_suffixes_in_every_order(order, count):
    expression = parse(f"3d2{''.join(order)}{count}")
    assert_agreement(expression, 1, every_roll(expression, 1))


@pytest.mark.parametrize("text", ["4d4dl1dh1", "4d4kh2cs2", "3d4kl1cs<3", "3d{1,9,9}ro9dh1"])
def test_ranked_dice(text):
    assert_agreement(parse(text), 0, every_roll(parse(text), 0))


@pytest.mark.parametrize(
    "text", ["3d4", "2d12", "2d24", "3d{-2,-1,0,1}", "2d{1,2,3,4,4}", "2d{1,2,3,5}"]
)
def test_sums_of_even_and_uneven_dice(text):
    assert_agreement(parse(text), 0, every_roll(parse(text), 0))


@settings(max_examples=60)
@given(
    st.sampled_from(["", "kh2", "dh1", "!", "!kl2", "ro3"]),
    st.sampled_from(["", "kh1", "dl1", "!2", "ro2", "cs2"]),
)
def test_repeated_rerolls_are_the_limit_of_single_ones(before, after):
    """They have no last roll to list. After 7 single rerolls, each of up to 6 dice may differ."""
    repeated = odds(f"3d3{before}rr1{after}", depth=1)
    single = odds(f"3d3{before}{'ro1' * 7}{after}", depth=1)
    gap = sum(abs(repeated.get(n, 0) - single.get(n, 0)) for n in repeated | single) / 2
    assert gap <= Fraction(6, 3**7)


def test_repeated_rerolls_worked_by_hand():
    assert odds("3d6rr<3kh2") == odds("3d4kh2 + 4")
    # The lower of two d3 shows 1, 2 and 3 in 5, 3 and 1 ninths; the ones are shared out evenly.
    assert odds("2d3kl1rr1") == {2: Fraction(11, 18), 3: Fraction(7, 18)}


def test_worked_examples():
    assert odds("5") == {5: 1}
    assert odds("2d6") == {n: Fraction(6 - abs(n - 7), 36) for n in range(2, 13)}
    assert odds("2d20kh1") == {n: Fraction(2 * n - 1, 400) for n in range(1, 21)}
    assert odds("4d6kh3")[18] == Fraction(21, 1296)
    assert odds("-d3/2") == {-2: Fraction(1, 3), -1: Fraction(2, 3)}
    assert odds("d2!", depth=2) == {
        1: Fraction(1, 2),
        3: Fraction(1, 4),
        5: Fraction(1, 8),
        6: Fraction(1, 8),
    }


@pytest.mark.parametrize(
    ("text", "total", "chance"),
    [
        ("100d6", 102, Fraction(comb(101, 2), 6**100)),
        ("100d100", 200, Fraction(comb(199, 99) - 100, 100**100)),
        ("20d20kh10", 11, Fraction(20, 20**20)),
        ("10d10!cs>=8", 0, Fraction(7, 10) ** 10),
        ("d100*d100", 12, Fraction(6, 10_000)),
        ("4d6!kh3", 4, Fraction(4, 1296)),
        ("4d6kh3!", 4, Fraction(4, 1296)),
        ("3d200kh2", 2, Fraction(1, 200**3)),
        ("6d6ro1dl2cs>=5", 0, Fraction(22, 36) ** 6),
    ],
)
def test_everyday_rolls(text, total, chance):
    chances = odds(text)
    assert chances[total] == chance
    assert sum(chances.values()) == 1


@pytest.mark.parametrize("text", ["1000d1000", "d10000*d10000", "500d100kh250", "50d100!dl3"])
def test_slow_work_is_refused(text):
    with pytest.raises(Refused, match="would take too long"):
        odds(text)


def test_fractions_that_python_cannot_write_are_refused():
    with pytest.raises(Refused, match="too many digits"):
        odds("500d97" + "ro1" * 4 + "kh1")


@pytest.mark.parametrize("depth", [-1, 101])
def test_depth_has_limits(depth):
    with pytest.raises(Refused, match="from 0 to 100"):
        odds("d6!", depth=depth)


def test_explodes():
    assert explodes(parse("1 + -(2d6kh1!)[fire]"))
    assert not explodes(parse("2d6ro1 + d6!7"))
