"""Rows of small buttons, each of which completes a move that lacks only one choice."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from legendlog.engine.common import Roll
from legendlog.engine.declaring.shapes import Flag, Many, Number, Text, item_of, shown
from legendlog.engine.playing.choices import Option, is_required, is_typed
from legendlog.table.moves import Offered, may_happen_on_a_tap, move
from legendlog.table.records import Group, Move
from legendlog.table.wording import label_of

_MOST_BUTTONS = 16
_FEW_AMOUNTS, _MANY_AMOUNTS = 12, 30
"""A gauge that reaches the greater of these numbers gets that many buttons."""
_MOST_ROWS = 3
_ROLLS = {
    "d20": "d20 + {}",
    "Advantage": "d20 + {} adv",
    "Disadvantage": "d20 + {} dis",
    "2d6": "2d6 + {}",
}


def _allowed(each: Offered, field: str) -> list[Option]:
    """The likeliest of the options that the rules allow, so that no slip hits an ally."""
    for tier in each.choices.ranked(field, each.values):
        if found := [o for o in tier if each.choices.example({**each.values, field: o.value})]:
            return found
    return []


def _lacking(each: Offered) -> list[str]:
    """The fields that a move needs, or that its usual line has, and that are not yet chosen."""
    choices = each.choices
    return [
        field
        for field in choices.fields
        if field not in each.values
        and (field in choices.usual or is_required(choices.cls, field))
        and shown(choices.cls, field).place != "tucked"
    ]


def _toggles(each: Offered, completing: str) -> Iterator[tuple[str, str, str]]:
    """The options of the move's other fields that are marked to be at hand."""
    choices = each.choices
    for field, shape in choices.fields.items():
        if shown(choices.cls, field).place == "at hand" and field not in (completing, *each.values):
            for option in choices.options(shape, each.values):
                words = label_of(choices.cls, field) if isinstance(shape, Flag) else option.label
                yield field, option.key, words


def _row(each: Offered, title: str, field: str, options: Iterable[Option]) -> Iterator[Group]:
    """A button for each option that the rules could allow, and one for the whole form."""
    choices, start = each.choices, evolve(each.move, leads=False, now=False, topic="")
    shape, buttons = choices.fields[field], []
    for option in options:
        value = (option.value,) if isinstance(shape, Many) else option.value
        if whole := choices.example(values := {**each.values, field: value}):
            now = may_happen_on_a_tap(choices.cls) and whole == choices.command(values)
            button = evolve(start, title=option.words or option.label, now=now)
            if is_typed(shape) and option not in choices.options(shape, each.values):
                buttons.append(evolve(button, written={field: option.label}))
            else:
                buttons.append(evolve(button, tapped={**start.tapped, field: [option.key]}))
    if buttons:
        moves = *buttons, evolve(start, title="Other …")
        yield Group(title, "amounts", moves, toggles=(*_toggles(each, field),))


def shortcuts(
    each: Offered, gauges: Iterable[str] = (), row: str = "", most: int = 0
) -> list[Group]:
    """The rows that complete a move. One that changes any of some `gauges` gets a row for each.

    A player's roll that a list of things could help has none, so that they are not forgotten.
    If a sheet's `row` was tapped and is about a status, no other status is offered. If it is a
    gauge, `most` is its greatest value.
    """
    title, choices, spec = each.move.title, each.choices, each.choices.cls.spec
    lists = any(isinstance(shape, Many) for shape in choices.fields.values())
    if each.move.now or (spec.dice and spec.seat and lists):
        return []
    match _lacking(each):
        case [field]:
            return [*_completing(each, title, field, row, most)]
        case [_, _] as pair:
            for field, other in (pair, pair[::-1]):
                if is_typed(choices.fields[field]) or isinstance(choices.fields[field], Many):
                    continue
                options, labels = _allowed(each, field), [label.casefold() for label in gauges]
                if len(options) == 1 and not labels:
                    return [*_completing(each.choosing(field, options[0]), title, other)]
                if named := [o for o in options if o.label.casefold() in labels][:_MOST_ROWS]:
                    chosen = ((each.choosing(field, o), f"{title}: {o.label}") for o in named)
                    return [group for one in chosen for group in _completing(*one, other)]
    return []


def _completing(
    each: Offered, title: str, field: str, row: str = "", most: int = 0
) -> Iterator[Group]:
    shape = each.choices.fields[field]
    match item_of(shape):
        case Number(bounds):
            low = max(1, bounds.low)
            reach = _MANY_AMOUNTS if most >= _MANY_AMOUNTS else _FEW_AMOUNTS
            numbers = range(low, min(bounds.high + 1, low + reach))
            yield from _row(each, title, field, (Option(str(n), n) for n in numbers))
        case Text(tiered=tiered) if tiered:
            known = [*dict.fromkeys(tiered.known(each.choices.state))]
            for name in [name for name in known if name in row] or known[:_MOST_ROWS]:
                tiers = ((f"{name}-{n}", str(n)) for n in range(1, tiered.most + 1))
                options = (Option(status, status, words=tier) for status, tier in tiers)
                yield from _row(each, f"{title}: {name}", field, options)
        case _ if not isinstance(shape, Many):
            if len(allowed := _allowed(each, field)) <= _MOST_BUTTONS:
                yield from _row(each, title, field, allowed)


def rolls_with(figure: str, tapped: dict[str, str]) -> Group:
    """The commonest dice, each with one of a sheet's numbers added."""

    def roll(title: str, dice: str, now: bool = True) -> Move:
        written = {"expression": dice.format(figure)}
        return evolve(move(Roll, **tapped), title=title, written=written, now=now)

    buttons = (roll(title, dice) for title, dice in _ROLLS.items())
    return Group(f"Roll with {figure}", "amounts", (*buttons, roll("Other …", "d20 + {}", False)))
