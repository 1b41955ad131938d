"""Checking a game's declarations as it is imported, so that a slip is named where it stands."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from string import Formatter
from typing import get_args

import attrs

from legendlog.engine.declaring.command import PHRASES, Command, LogCommand, Query
from legendlog.engine.declaring.shapes import (
    Record,
    item_of,
    needs,
    shape_of,
    shapes,
    slots,
    templates,
)
from legendlog.engine.inputs.names import suggestion
from legendlog.events.base import Event, Tone, place_of
from legendlog.events.errors import GameError
from legendlog.projections.state import Settings, State

_WIRE = re.compile(r"[a-z][a-z0-9_]*")


@contextmanager
def _naming(cls: type) -> Iterator[None]:
    try:
        attrs.resolve_types(cls)
        yield
    except (GameError, NameError) as error:
        raise GameError(f"{place_of(cls)}: {str(error).rstrip('.')}.") from None


def _known(fields: Iterable[str | None], known: Iterable[str], where: str) -> None:
    names = list(known)
    for field in fields:
        if field and field not in names:
            raise GameError(f"{where} names {field}, which is no field.{suggestion(field, names)}")


def _check_wire(wire: str, game: str) -> None:
    if game and not (wire.startswith(f"{game}.") and _WIRE.fullmatch(wire[len(game) + 1 :])):
        raise GameError(f"the wire name {wire!r} should be like '{game}.some_name'")


def _check_line(cls: type, line: str) -> None:
    depths = [line[: n + 1].count("[") - line[: n + 1].count("]") for n in range(len(line))]
    if not line.strip() or min(depths) < 0 or depths[-1]:
        raise GameError(f"the brackets of {line!r} do not pair up")
    if re.search("[{}]", re.sub(r"\{\w+\}", "", line)):
        raise GameError(f"{line!r} has a stray brace. A field is written {{name}}")
    if line.lstrip().startswith("[") and issubclass(cls, Command):
        raise GameError(f"{line!r} must start with a word or a field that is not optional")
    if re.search("[A-Z]", re.sub(r"\{\w+\}", "", line)):
        raise GameError(f"the words of {line!r} must be in lower case. They match any case")
    _known(re.findall(r"\{(\w+)\}", line), shapes(cls), f"the line {line!r}")


def _check_lines(cls: type, lines: tuple[str, ...]) -> None:
    for line in lines:
        _check_line(cls, line)
    required = {f.name for f in attrs.fields(cls) if f.default is attrs.NOTHING}
    for line, template in zip(lines, templates(cls), strict=True):
        for field in sorted(required.difference(needs(template))):
            raise GameError(f"the line {line!r} can leave out {field}, which has no default")
        for field in slots(template):
            if isinstance(record := item_of(shapes(cls)[field]), Record) and not record.file:
                if record.cls not in PHRASES:
                    raise GameError(f"{field} is a record, and needs `@phrase` or `FromFile`")
                _check_lines(record.cls, (PHRASES[record.cls],))


def _check_fields(cls: type, base: type) -> None:
    taken = {*vars(base), *base.__annotations__}
    for name in sorted(taken.intersection(attrs.fields_dict(cls))):
        raise GameError(f"a field cannot be called {name}, which every {base.__name__} has")


def check_command(cls: type[Command], game: str) -> None:
    spec = cls.spec
    with _naming(cls):
        _check_fields(cls, Command)
        _check_wire(spec.wire, game)
        _known((spec.seat, spec.each, spec.enters), shapes(cls), "its declaration")
        _check_lines(cls, spec.lines)
        if isinstance(spec.examples, str):
            raise GameError("its examples must be a tuple. Put a comma after the only one")
        inert = cls.run is Command.run and cls.stands_for is Command.stands_for
        if inert and game and not issubclass(cls, Query | LogCommand):
            raise GameError("a command needs a method `run(self, table)`")


def check_event(cls: type[Event], game: str) -> None:
    traits = cls.traits
    with _naming(cls):
        _check_fields(cls, Event)
        _check_wire(cls.wire, game)
        for field in attrs.fields(cls):
            shape_of(field.type)
        known = [*attrs.fields_dict(cls), *(name for name in dir(cls) if name[0] != "_")]
        try:
            used = [field for _, field, _, _ in Formatter().parse(traits.words)]
        except ValueError as error:
            raise GameError(f"its words have a stray brace ({error})") from None
        _known((field and field.partition(".")[0] for field in used), known, "its words")
        _known(((traits.about != "who" and traits.about) or None, traits.part), known, "it")
        if not traits.words and cls.told is Event.told:
            raise GameError("an event needs words: a template, or a method `told(self)`")
        if traits.tone not in get_args(Tone):
            raise GameError(f"its tone must be one of {', '.join(get_args(Tone))}")


def check_game(name: str, state: type, settings: type) -> None:
    if not _WIRE.fullmatch(name):
        raise GameError(f"A game's name is one word in lower case, such as 'tides', not {name!r}.")
    for cls, base in ((state, State), (settings, Settings)):
        if not (issubclass(cls, base) and "__attrs_attrs__" in vars(cls)):
            made = "@define" if base is State else "@frozen"
            raise GameError(f"{place_of(cls)} must be a {made} subclass of kit.{base.__name__}.")
        with _naming(cls):
            for field in attrs.fields(cls):
                if field.default is attrs.NOTHING and not (base is State and field.name == "rules"):
                    raise GameError(f"{field.name} needs a default")
                if isinstance(field.default, dict | list | set):
                    raise GameError(
                        f"every campaign would share one {field.name}. Use field(factory=...)"
                    )
                if base is Settings:
                    shape_of(field.type)
