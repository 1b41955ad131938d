"""Dice that hold the names of numbers: `2d6 + grit`, or the pool `(grit)d6kh1`."""

import re
from collections.abc import Callable

from legendlog.engine.expressions.habits import spelt_out
from legendlog.engine.expressions.parsing import parse, read_strict
from legendlog.events.errors import Refused

_NAME = r"(?!d[fF](?![^\W\d]{3}))[^\W\d]+(?:[ '’][^\W\d]+)*"
_POOL = re.compile(rf"\(\s*({_NAME})\s*\)\s*(?=d[0-9%{{f])", re.I)
_ADDED = re.compile(rf"\[[^\]]*\]|(^|[-+−*/(])\s*({_NAME})\s*(?=$|[-+−*/)])", re.I)
_D20 = re.compile(r"\[[^\]]*\]|(?<![0-9])(1d20)(?![0-9!kdrc])")


def is_pool(dice: str) -> bool:
    """Whether a name gives the number of dice."""
    return bool(_POOL.search(dice))


def filled(dice: str, number: Callable[[str], tuple[int | str, str]], more_dice: int = 0) -> str:
    """The dice with the value and label that `number` gives each name. A pool gets `more_dice`."""

    def pool(found: re.Match[str]) -> str:
        value, label = number(found[1])
        if isinstance(value, str):
            raise Refused(f"{label} is dice, and the size of a pool must be a number.")
        if value + more_dice < 1:
            raise Refused(f"That leaves no dice to roll: {label} is {value + more_dice}.")
        return str(value + more_dice)

    def added(found: re.Match[str]) -> str:
        if not found[2]:
            return found[0]
        value, label = number(found[2])
        sign, label = found[1], re.sub(r"[\[\]]", "", label)
        if sign == "+" and isinstance(value, int) and value < 0:
            sign, value = "-", -value
        return f"{sign} {value} [{label}] " if label else f"{sign} {value} "

    return str(parse(_ADDED.sub(added, _POOL.sub(pool, dice))))


def names_in(dice: str) -> list[str]:
    """The names that the dice hold, as they are written."""
    rest = _POOL.sub("1", dice)
    return [*_POOL.findall(dice), *(name for _, name in _ADDED.findall(rest) if name)]


def read_dice(typed: str) -> str:
    """Typed dice as a log may hold them. What other tools would read otherwise is refused."""
    dice = spelt_out(typed)
    bare = _ADDED.sub(lambda found: f"{found[1]} 1" if found[2] else found[0], _POOL.sub("2", dice))
    if bare:
        read_strict(bare)
    return dice


def with_edge(expression: str, keep: str) -> str:
    """The expression with its one d20 thrown twice. `keep` is kh or kl."""
    d20s = [found for found in _D20.finditer(expression) if found[1]]
    if len(d20s) != 1:
        raise Refused("Advantage and disadvantage need a roll with one d20.")
    return f"{expression[: d20s[0].start()]}2d20{keep}1{expression[d20s[0].end() :]}"
