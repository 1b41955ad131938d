"""A roll that the audit explains with exact odds, for which a game declares no event."""

from typing import Any

from legendlog.engine import expressions
from legendlog.engine.common.rolls import RollCompared, named_terms, with_bonuses
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.names import same, suggestion
from legendlog.events.common import RollTotalled
from legendlog.events.errors import Refused


def throw(table: Table[Any], who: str, dice: str, purpose: str, versus: int | None = None) -> int:
    """Roll dice such as `d20 + attack`, tell the table, and return the total.

    A name is one that the hook `numbers` or `named_dice` gives `who`. The first throw of a line
    gets its bonuses. With `versus`, the roll is told and audited as a success if it reaches that.
    """
    known = named_terms(table, who)

    def number(name: str) -> tuple[int | str, str]:
        if not (label := same(name, known)):
            raise Refused(f"{who} has no number “{name}”.{suggestion(name, known)}")
        return known[label], label

    text = with_bonuses(expressions.filled(dice, number), table.bonuses())
    result = expressions.roll(expressions.parse(text), table.roll)
    if result.working != str(result.total):
        table.report(RollTotalled, who, text, result.working, result.total, purpose, versus)
    if versus is not None:
        table.report(RollCompared, who, text, result.total, versus)
    return result.total
