"""Dice expressions such as `4d6kh3 + 2 [fire]`. Their exact odds are in the `odds` module."""

from legendlog.engine.expressions.limits import bounds
from legendlog.engine.expressions.parsing import parse
from legendlog.engine.expressions.pool import Die, Draw
from legendlog.engine.expressions.rolling import Result, roll, roller
from legendlog.engine.expressions.tree import Expression

__all__ = ["Die", "Draw", "Expression", "Result", "bounds", "parse", "roll", "roller"]
