"""The buttons for commands: their words, their order, and whether one happens on its tap."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import get_args

from attrs import evolve, frozen

from legendlog.engine.declaring.command import Command, Rank
from legendlog.engine.declaring.shapes import Many, shown
from legendlog.engine.playing.choices import Choices, Option, Values, is_required, is_typed
from legendlog.table.records import Group, Move
from legendlog.table.wording import described

LIKELY = 6
"""How many moves a menu shows before its search."""


@frozen
class Offered:
    """A move that the rules allow now, with the values of the fields that it has chosen."""

    choices: Choices
    values: Values
    move: Move

    def choosing(self, field: str, option: Option) -> "Offered":
        value = (option.value,) if isinstance(self.choices.fields[field], Many) else option.value
        tapped = {**self.move.tapped, field: [option.key]}
        values = {**self.values, field: value}
        now = _is_settled(self.choices, values, self.move.leads)
        return Offered(self.choices, values, evolve(self.move, tapped=tapped, now=now))


def move(cls: type[Command], **known: str) -> Move:
    """The button that opens a command's form, with some of its fields chosen."""
    tapped = {field: [name] for field, name in known.items()}
    return Move(cls.spec.wire, cls.spec.title, described(cls)[0], tapped=tapped)


def opens(title: str, topic: str, about: str = "") -> Move:
    return Move("", title, about, topic=topic)


def filled(*groups: Group) -> list[Group]:
    return [group for group in groups if group.moves or group.advice]


def _is_frequent(cls: type[Command]) -> bool:
    return cls.spec.rank in ("first", "usual")


def may_happen_on_a_tap(cls: type[Command]) -> bool:
    return _is_frequent(cls) and not cls.spec.asks


def _is_settled(choices: Choices, sure: Values, leads: bool) -> bool:
    """Whether a move may happen on its tap.

    A field with a single option is no choice. But the button does not name that option, so only a
    move that `leads` goes ahead with it unseen.
    """
    cls = choices.cls
    if not may_happen_on_a_tap(cls) or any(isinstance(s, Many) for s in choices.fields.values()):
        return False
    for field, shape in choices.fields.items():
        if field not in sure and shown(cls, field).place != "tucked":
            options = (option.value for option in choices.options(shape, sure))
            allowed = [*islice((v for v in options if choices.example({**sure, field: v})), 2)]
            if (
                is_typed(shape)
                or len(allowed) != is_required(cls, field)
                or (allowed and not leads)
            ):
                return False
    return True


def offer(choices: Choices, known: Mapping[str, str], awaited: tuple[type, ...] = ()) -> Offered:
    """A command that the rules allow now, with some names chosen. The `awaited` commands lead."""
    cls, values = choices.cls, {**choices.seated, **known}
    leads = issubclass(cls, awaited) and (_is_frequent(cls) or cls is awaited[0])
    now = _is_settled(choices, values, leads)
    return Offered(choices, values, evolve(move(cls, **known), leads=leads, now=now))


def likeliest_first(moves: Iterable[Offered], subject: str = "") -> list[Offered]:
    """What the table is waiting for, and then by rank, with a game's own before the common ones.

    Within a rank, what others do to the `subject` of a menu comes after its own moves.
    """

    def place(each: Offered) -> tuple[object, ...]:
        spec = each.choices.cls.spec
        others = bool(subject and spec.seat and each.values.get(spec.seat) != subject)
        rank = get_args(Rank).index(spec.rank)
        return (
            not each.move.leads,
            rank,
            others,
            spec.common and each.choices.game.has_rules,
            not spec.dice,
        )

    return sorted(moves, key=place)


def likely(moves: list[Offered]) -> list[Group]:
    """What the table is waiting for, a few more, and the rest for a search."""
    leading = [each.move for each in moves if each.move.leads][:LIKELY]
    usual = (m.move for m in moves if _is_frequent(m.choices.cls))
    more = [*islice((each for each in usual if not each.leads), max(2, LIKELY - len(leading)))]
    rest = (each.move for each in moves if each.move not in (*leading, *more))
    return filled(
        Group("", "large", tuple(leading)),
        Group("", "rows", tuple(more)),
        Group("More", "tucked", tuple(rest)),
    )
