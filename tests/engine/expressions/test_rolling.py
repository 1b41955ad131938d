from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legendlog.engine.expressions import Die, bounds, parse, roll, roller
from tests.engine.expressions.strategies import expressions, parsed, terms


def rolled(text, *batches):
    """Roll with scripted faces, which must be asked for in exactly these batches."""
    waiting = list(batches)

    def draw(sides, count, values):
        assert count == len(waiting[0])
        return tuple(waiting.pop(0))

    result = roll(parse(text), draw)
    assert not waiting
    return result


@pytest.mark.parametrize(
    ("text", "batches", "total", "working"),
    [
        ("4d6kh3+2[fire]", [[6, 1, 5, 3]], 16, "4d6kh3 (6, 5, 3, dropped 1) + 2 [fire]"),
        ("4d6dh1dl1", [[6, 1, 5, 3]], 8, "4d6dh1dl1 (5, 3, dropped 6, 1)"),
        ("2d20kl5", [[9, 4]], 13, "2d20kl5 (9, 4)"),
        ("3d6!", [[6, 2, 6], [6, 1], [3]], 24, "3d6! (6!, 2, 6!, 6!, 1, 3)"),
        ("2d6!kh1", [[6, 2], [4]], 6, "2d6!kh1 (6!, dropped 2, 4)"),
        ("2d6kh1!", [[6, 6], [4]], 10, "2d6kh1! (6!, 4, dropped 6)"),
        ("2d6ro<3", [[2, 3], [1]], 4, "2d6ro<3 (3, 1, rerolled 2)"),
        ("2d6rr<3", [[2, 3], [1], [5]], 8, "2d6rr<3 (3, 5, rerolled 2, 1)"),
        ("3d10cs>8", [[8, 9, 10]], 2, "3d10cs>8 (9, 10, failed 8)"),
        ("4dF", [[1, 1, 2, 3]], -1, "4dF (-1, -1, 0, 1)"),
        ("2d{5,0,2}kh", [[3, 1]], 5, "2d{5,0,2}kh1 (5, dropped 2)"),
        ("(d4-d8)/2", [[1], [8]], -4, "(1d4 (1) - 1d8 (8)) / 2"),
        ("0d6+2*3", [], 6, "0d6 (no dice) + 2 * 3"),
        ("32d1", [[1] * 32], 32, f"32d1 ({'1, ' * 29}1 and 2 more)"),
    ],
)
def test_worked_examples(text, batches, total, working):
    result = rolled(text, *batches)
    assert (result.total, result.working) == (total, working)


def test_every_die_is_reported_in_the_order_drawn():
    assert rolled("3d6ro1!dl1cs<5", [1, 6, 4], [2], [5]).dice == (
        Die(6, 1, 1, False, "rerolled"),
        Die(6, 6, 6, True, "exploded"),
        Die(6, 4, 4, True, "success"),
        Die(6, 2, 2, False, "dropped"),
        Die(6, 5, 5, True, ""),
    )


def test_only_custom_dice_pass_their_values():
    calls = []

    def draw(*arguments):
        calls.append(arguments)
        return (1,) * arguments[1]

    roll(parse("2d% + dF + d{7,7}"), draw)
    assert calls == [(100, 2, None), (3, 1, (-1, 0, 1)), (2, 1, (7, 7))]


def test_modifiers_are_the_constants_that_add_to_the_total():
    result = rolled("(d20 + 1)[aim] - 2[dark] + 2*3[rage] - (4 - d4) + (d6 + 9)*2", [1], [1], [1])
    assert result.modifiers == ((1, ""), (-2, "dark"), (6, "rage"), (-4, ""))


def test_loaded_dice_come_to_an_end():
    def sixes(sides, count, values):
        return (6,) * count

    assert roll(parse("d6!"), sixes).total == 606
    assert len(roll(parse("100d6rr6"), sixes).dice) == 100_000


@settings(max_examples=150)
@given(expressions(terms() | st.sampled_from(["d20", "3d6"]), max_leaves=5), st.integers(0, 99))
def test_the_quick_roller_agrees_with_the_full_one(text, seed):
    expression, quick, full = parsed(text), Random(seed), Random(seed)

    def draw(sides, count, values):
        return tuple(int(full.random() * sides) + 1 for _ in range(count))

    low, high = bounds(expression)
    assert low <= roller(expression)(quick) == roll(expression, draw).total <= high
    assert quick.random() == full.random()
