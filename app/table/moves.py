"""The buttons for commands: their words, their order, and whether one happens on its tap."""

import inspect
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import get_args

from attrs import evolve

from legendlog.engine.declaring.command import Command, Rank
from legendlog.engine.declaring.shapes import Many
from legendlog.engine.playing.choices import Choices, is_required, is_typed
from legendlog.table.records import Move


def described(cls: type[Command]) -> tuple[str, str]:
    """The first sentence of a command's help, and the rest, less any that speak of typed lines."""
    sentences = re.split(r"(?<=\.) ", " ".join((inspect.getdoc(cls) or "").split()))
    first, *rest = [each for each in sentences if "`" not in each] or [""]
    return first.rstrip("."), " ".join(rest)


def move(cls: type[Command], **known: str) -> Move:
    """The button that opens a command's form, with some of its fields chosen."""
    tapped = {field: [name] for field, name in known.items()}
    return Move(cls.spec.wire, cls.spec.title, described(cls)[0], tapped=tapped)


def _is_settled(choices: Choices, known: Mapping[str, str]) -> bool:
    """Whether no field is left that anyone could choose. One with a single option is no choice."""
    sure = {**choices.seated, **known}
    for field, shape in choices.fields.items():
        if field not in known:
            options = (option.value for option in choices.options(shape, sure))
            allowed = [*islice((v for v in options if choices.example({**sure, field: v})), 2)]
            if is_typed(shape) or len(allowed) != is_required(choices.cls, field):
                return False
    return True


def offer(choices: Choices, known: Mapping[str, str], awaited: tuple[type, ...] = ()) -> Move:
    """`move`, for a command that the rules allow now. The `awaited` commands lead."""
    cls = choices.cls
    simple = not any(isinstance(shape, Many) for shape in choices.fields.values())
    now = cls.spec.rank != "last" and simple and _is_settled(choices, known)
    return evolve(move(cls, **known), leads=issubclass(cls, awaited), now=now)


def likeliest_first(moves: Iterable[tuple[type[Command], Move]]) -> list[Move]:
    """What the table is waiting for, and then by rank, with a game's own before the common ones."""

    def place(pair: tuple[type[Command], Move]) -> tuple[object, ...]:
        spec, leads = pair[0].spec, pair[1].leads
        return not leads, get_args(Rank).index(spec.rank), spec.common, not spec.dice

    return [each for _, each in sorted(moves, key=place)]
