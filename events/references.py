"""Reading the text in an event or a command, together with what its fields declare it to be."""

from collections.abc import Callable, Iterator
from functools import cache
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

import attrs

from legendlog.events.base import Event, subject
from legendlog.events.common import CommandIssued
from legendlog.events.fields import Library, Refers

_THING, _PART, _LIBRARY = Refers(), Refers(part=True), Library()


class Text(NamedTuple):
    """One string, with the marks on its field and on the fields that lead to it."""

    value: str
    marks: tuple[object, ...]
    record: object
    """The event, the command or the record within one that has the field."""


_Reader = Callable[[Any, object], Iterator[Text]]


@cache
def _reader(kind: Any, marks: tuple[object, ...] = ()) -> _Reader | None:
    """A function that finds the strings in a value of one type. None if the type holds none."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _reader(parts[0], (*marks, *parts[1:]))
    if origin in (Union, UnionType):
        return next(filter(None, (_reader(part, marks) for part in parts)), None)
    if kind is str:
        return lambda value, record: iter([Text(value, marks, record)] if value else [])
    if origin is tuple and parts[-1] is ...:
        each = _reader(parts[0], marks)
        return each and (lambda items, record: (t for n in items or () for t in each(n, record)))
    if origin is tuple:
        places = [(n, read) for n, part in enumerate(parts) if (read := _reader(part, marks))]
        return lambda items, record: (
            t for n, read in places if items for t in read(items[n], record)
        )
    if isinstance(kind, type) and attrs.has(kind):
        declared = attrs.fields(attrs.resolve_types(kind))
        fields = [(f.name, read) for f in declared if (read := _reader(f.type, marks))]
        return lambda record, _: (
            t for name, read in fields if record for t in read(getattr(record, name), record)
        )
    return None


def texts(record: object) -> Iterator[Text]:
    """Every string in an event or a command, except the game's own fixed choices."""
    cls: type = type(record)
    read = _reader(cls)
    return read(record, None) if read else iter(())


def part_of(event: Event) -> str | None:
    """The item, tag or status that an event gives, changes or takes away."""
    return getattr(event, event.traits.part) if event.traits.part else None


class References(NamedTuple):
    """What an event refers to."""

    names: set[str]
    parts: set[str]
    undeclared: set[str]
    """Text whose field says nothing of its meaning. It may be a name, or hold one."""


def references(event: Event) -> References:
    who, part = subject(event), part_of(event)
    found = References({who} if who else set(), {part} if part else set(), set())
    for value, marks, _ in texts(event):
        if _THING in marks:
            found.names.add(value)
        elif _PART in marks:
            found.parts.add(value)
        elif _LIBRARY not in marks and value != who:
            found.undeclared.add(value)
    return found


def names_in(*events: Event) -> set[str]:
    """Every name that some events refer to, or might. A command's line might in any field."""
    names: set[str] = set()
    for event in events:
        found = references(event)
        fields = event.args.values() if isinstance(event, CommandIssued) else ()
        names.update(found.names, found.undeclared, (n for n in fields if isinstance(n, str)))
    return names
