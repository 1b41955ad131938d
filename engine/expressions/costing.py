"""Steps towards exact odds, each paid for from an estimate of its cost before it is taken.

Costs are rough microseconds. They are worked out from sizes and never read from a clock, so an
expression is accepted or refused alike on every machine.
"""

from collections.abc import Callable, Sequence
from typing import cast

from attrs import define, frozen
from icepool import Die  # type: ignore[import-untyped, unused-ignore]

from legendlog.engine.expressions.tree import ARITHMETIC, Sign

ALLOWANCE = 2_000_000
PER_DIE = 15
PER_OUTCOME = 2.5


class TooCostly(Exception):
    """The allowance would not cover the work."""


@define
class Budget:
    left: float = ALLOWANCE

    def foresee(self, cost: float) -> None:
        if cost > self.left:
            raise TooCostly

    def spend(self, cost: float) -> None:
        self.foresee(cost)
        self.left -= cost


@frozen
class Plan:
    """Odds that are paid for but not yet worked out, with ceilings on their measures."""

    outcomes: int
    span: int
    bits: float
    run: Callable[[], Die[int]]


def known(die: Die[int]) -> Plan:
    span = die.max_outcome() - die.min_outcome()
    return Plan(len(die), span, die.denominator().bit_length(), lambda: die)


def pairing_cost(pairs: float, outcomes: float, left_bits: float, right_bits: float) -> float:
    """The cost of combining every outcome of one die with every outcome of another."""
    each = 0.25 + (left_bits + right_bits) / 4_000 + left_bits * right_bits / 700_000
    return PER_DIE + pairs * each + outcomes * PER_OUTCOME


def combined(sign: Sign, left: Plan, right: Plan, span: int, budget: Budget) -> Plan:
    pairs = left.outcomes * right.outcomes
    outcomes = min(pairs, span + 1)
    budget.spend(pairing_cost(pairs, outcomes, left.bits, right.bits))
    operate = cast(Callable[[Die[int], Die[int]], Die[int]], ARITHMETIC[sign])
    return Plan(outcomes, span, left.bits + right.bits, lambda: operate(left.run(), right.run()))


def added(left: Die[int], right: Die[int], budget: Budget) -> Die[int]:
    first, second = known(left), known(right)
    pairs = first.outcomes * second.outcomes
    budget.spend(pairing_cost(pairs, 0, first.bits, second.bits))
    total: Die[int] = left + right
    budget.spend(len(total) * PER_OUTCOME)
    return total


def mixed(dice: Sequence[Die[int]], weights: Sequence[int], budget: Budget) -> Die[int]:
    """The odds of choosing one of the dice by weight and rolling it."""
    bits = max(die.denominator().bit_length() for die in dice) + max(weights).bit_length()
    budget.spend(sum(PER_DIE + len(die) * (1 + bits / 1_000) for die in dice))
    return cast(Die[int], Die(dice, times=weights)).simplify()
