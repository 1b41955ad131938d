"""The exact odds of an expression's total."""

from fractions import Fraction

from icepool import Die  # type: ignore[import-untyped, unused-ignore]

from legendlog.engine.expressions.costing import Budget, Plan, TooCostly, combined, known
from legendlog.engine.expressions.limits import MAX_DEPTH, bounds, matching
from legendlog.engine.expressions.pool_odds import plan_term
from legendlog.engine.expressions.tree import (
    Dice,
    Explode,
    Expression,
    Labelled,
    Negated,
    Number,
    Operation,
    dice_terms,
)
from legendlog.events.errors import Refused

DEFAULT_DEPTH = 8
_MAX_BITS = 14_000
"""Python refuses to write an integer of over 4,300 digits, which is 14,284 bits."""


def explodes(expression: Expression) -> bool:
    """Whether the odds can depend on the depth."""
    return any(
        isinstance(suffix, Explode) and matching(dice.ascending, suffix.when)
        for dice in dice_terms(expression)
        for suffix in dice.suffixes
    )


def distribution(expression: Expression, depth: int = DEFAULT_DEPTH) -> dict[int, Fraction]:
    """The chance of each possible total, lowest first.

    One die adds at most `depth` more by exploding. The last of them counts, but does not explode.
    """
    if not 0 <= depth <= MAX_DEPTH:
        raise Refused(f"The depth of explosions must be from 0 to {MAX_DEPTH}, not {depth}.")
    budget = Budget()
    advice = "Try fewer or smaller dice" + (", or a lower depth." if explodes(expression) else ".")
    try:
        plan = _plan(expression, depth, budget)
        budget.spend(plan.outcomes * (2 + plan.bits / 100 + (plan.bits / 500) ** 2))
    except TooCostly:
        raise Refused(f"The exact odds of {expression} would take too long. {advice}") from None
    if plan.bits > _MAX_BITS:
        raise Refused(f"The exact odds of {expression} have too many digits to write. {advice}")
    die = plan.run()
    denominator = die.denominator()
    return {total: Fraction(weight, denominator) for total, weight in die.items()}


def _plan(expression: Expression, depth: int, budget: Budget) -> Plan:
    match expression:
        case Number(value):
            return known(Die([value]))
        case Dice():
            return plan_term(expression, depth, budget)
        case Labelled(inner):
            return _plan(inner, depth, budget)
        case Negated(inner):
            return _plan(Operation("-", Number(0), inner), depth, budget)
        case Operation(sign, left, right):
            first, second = _plan(left, depth, budget), _plan(right, depth, budget)
            low, high = bounds(expression)
            span = first.span + second.span if sign in "+-" else high - low
            return combined(sign, first, second, span, budget)
