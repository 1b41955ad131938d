"""What may go around any line, as more fields of its form: secrecy, physical dice, a bonus, help.

Their names start with +, which no field of a command can.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import Any

from legendlog.engine.common import BringIn, ChangeRule, Note, NoteOn, Undo, Upgrade
from legendlog.engine.declaring.command import Command, LogCommand, Order, Query
from legendlog.engine.declaring.shapes import Many, Number, Record
from legendlog.engine.playing.choices import Choices, default_of, file_field
from legendlog.engine.syntax.formatting import format_value
from legendlog.events.common import Bonus, Ruling
from legendlog.events.errors import Refused
from legendlog.events.fields import Range
from legendlog.table.fields import read_typed, unsaid
from legendlog.table.records import Field, Picks

YES = ["yes"]
AMEND, CONCERNS = "+amend", "+concerns"
"""A menu sets these, and the form keeps them."""
_BONUSES = [("+bonus", "+reason"), *((f"+bonus{n}", f"+reason{n}") for n in range(2, 21))]
"""The fields of each bonus: its size, and its reason."""
ASKED_FOR = *chain(*_BONUSES), "+helpers"
"""The extra fields that a seat may fill in when it asks the referee."""

_WHOLE = Number(Range(-(10**9), 10**9))


def _flag(name: str, label: str) -> Field:
    return Field(name, label, "flag", False, (("yes", "yes", ""),))


def _names(name: str, label: str, names: Sequence[str], rare: bool) -> Field:
    return Field(name, label, "many", False, tuple((n, n, "") for n in names), rare=rare)


def _bonuses(picks: Picks) -> Iterator[Field]:
    """The fields of the bonuses that are given, and of one more."""
    given = [n for n, pair in enumerate(_BONUSES, 1) if any(any(picks.get(f, ())) for f in pair)]
    for n, (size, reason) in enumerate(_BONUSES[: max(given, default=0) + 1]):
        label = "another bonus" if n else "bonus or penalty"
        yield Field(size, label, "one", False, (), "text", hint="such as 2, or -1", rare=True)
        yield Field(reason, "the reason for it", "one", False, (), "text", rare=True)


def extra_fields(choices: Choices, picks: Picks, seats: Sequence[str]) -> Iterator[Field]:
    cls, spec = choices.cls, choices.cls.spec
    if issubclass(cls, LogCommand | Undo | Query):
        return
    if spec.ruling or CONCERNS in picks:
        seq, why = (tuple(filter(None, picks.get(name, ()))) for name in (CONCERNS, "+why"))
        yield Field(CONCERNS, "the event that the ruling concerns", "one", True, (), "number", seq)
        yield Field("+why", "the reason for the ruling", "one", True, (), "text", why)
    if spec.each and any(first := picks.get(spec.each, ())):
        able = (option.key for option in choices.options(choices.fields[spec.each], {}))
        if others := [name for name in able if name not in first]:
            yield _names("+also", "and at the same time", others, rare=False)
    if not (issubclass(cls, ChangeRule | Upgrade) or file_field(cls) or spec.sealed):
        yield _flag("+secret", "secret")
    if spec.enters or issubclass(cls, Note | NoteOn):
        yield _flag("+prepare", "prepare it for later")
    if spec.dice and not issubclass(cls, BringIn):
        yield Field(
            "+rolled", "physical dice", "one", False, (), "text", hint="such as 3 5", rare=True
        )
    if spec.dice and not (spec.joins or spec.enters or file_field(cls) or issubclass(cls, BringIn)):
        yield from _bonuses(picks)
        roller = picks.get(spec.seat or spec.each or "", ())
        if helpers := [name for name in seats if name not in roller]:
            yield _names("+helpers", "helped by", helpers, rare=True)


def _number(text: str) -> int:
    (number,) = read_typed(_WHOLE, text.removeprefix("#").replace("−", "-"))
    assert isinstance(number, int)
    return number


def order_with(command: Command, picks: Picks, shown: Collection[str]) -> Order | None:
    """A command with the extras that are `shown`, or None while a ruling is incomplete."""

    def keys(name: str) -> tuple[str, ...]:
        return tuple(filter(None, picks.get(name, ()))) if name in shown else ()

    def text(name: str) -> str:
        return " ".join(keys(name))

    if CONCERNS in shown and not (text(CONCERNS) and text("+why")):
        return None
    bonuses = [(text(size), text(why)) for size, why in _BONUSES if text(size) or text(why)]
    if not all(map(all, bonuses)):
        raise Refused("A bonus or a penalty needs both its size and its reason.")
    return Order(
        command,
        rolled=tuple(map(_number, re.findall(r"[^\s,]+", text("+rolled")))),
        secret=bool(keys("+secret")),
        amend=any(picks.get(AMEND, ())),
        ruling=Ruling(_number(text(CONCERNS)), text("+why")) if CONCERNS in shown else None,
        modifiers=tuple(Bonus(_number(size), why) for size, why in bonuses),
        helpers=keys("+helpers"),
        each=keys("+also"),
        prepare=bool(keys("+prepare")),
    )


def picks_of(choices: Choices, order: Order) -> tuple[dict[str, list[str]], dict[str, str]]:
    """What to tap and what to type, for a form to give this order again."""
    command: Any = order.command.as_typed()
    tapped = {"+also": [*order.each], "+helpers": [*order.helpers], "+secret": YES * order.secret}
    tapped["+prepare"] = YES * order.prepare
    written = {"+rolled": " ".join(map(str, order.rolled))}
    for (size, why), bonus in zip(_BONUSES, order.modifiers, strict=False):
        written |= {size: str(bonus.amount), why: bonus.reason}
    if order.ruling:
        written |= {CONCERNS: str(order.ruling.concerns), "+why": order.ruling.reason}
    earlier = {name: getattr(command, name) for name in choices.fields}
    for name, shape in choices.fields.items():
        value, words = earlier[name], unsaid(choices, name)
        if value == default_of(choices.cls, name) and not words:
            continue
        keys = {each.value: each.key for each in choices.options(shape, earlier)}
        keys[None] = words
        item, values = (shape.item, value) if isinstance(shape, Many) else (shape, (value,))
        tapped[name] = [keys[one] for one in values if one in keys]
        written[name] = ", ".join(
            format_value(choices.game, item, one) if isinstance(item, Record) else str(one)
            for one in values
            if one not in keys
        )
    return {k: v for k, v in tapped.items() if v}, {k: v for k, v in written.items() if v}
