"""Dice expressions such as `4d6kh3 + 2 [fire]`. Their exact odds are in the `odds` module."""

from legendlog.engine.expressions.habits import spelt_out
from legendlog.engine.expressions.limits import bounds
from legendlog.engine.expressions.named import filled, is_pool, names_in, with_edge
from legendlog.engine.expressions.parsing import parse, read_strict
from legendlog.engine.expressions.pool import Die, Draw
from legendlog.engine.expressions.rolling import Result, roll, roller
from legendlog.engine.expressions.tree import Expression
from legendlog.engine.expressions.typed import TypedRoll, read_typed, starts_with_dice

__all__ = [
    "Die",
    "Draw",
    "Expression",
    "Result",
    "TypedRoll",
    "bounds",
    "filled",
    "is_pool",
    "names_in",
    "parse",
    "read_strict",
    "read_typed",
    "roll",
    "roller",
    "spelt_out",
    "starts_with_dice",
    "with_edge",
]
