"""What a command's fields and templates mean, worked out once from its declaration."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from types import NoneType
from typing import Annotated, Any, Literal, TypeVar, get_args

import attrs
from attrs import frozen

from legendlog.engine.declaring.command import (
    PHRASES,
    Called,
    Command,
    FromFile,
    New,
    Pasted,
    Ref,
    Rest,
    Shown,
    Suggested,
    Tiered,
)
from legendlog.events.base import Document
from legendlog.events.codec import written_as
from legendlog.events.errors import GameError
from legendlog.events.fields import DEFAULT_LENGTH, Length, Range

T = TypeVar("T")

_ANY_NUMBER = Range(-1_000_000, 1_000_000)


@frozen
class Flag:
    pass


@frozen
class Opaque:
    """What no line holds, such as JSON or a pair of a name and a number."""


@frozen
class Number:
    range: Range


@frozen
class Choice:
    values: tuple[str, ...]


@frozen
class Text:
    most: int
    ref: Ref | None
    rest: Rest | None
    called: Called | None
    new: New | None = None
    tiered: Tiered | None = None
    suggested: Suggested | None = None
    pasted: Pasted | None = None


@frozen
class Many:
    item: "Shape"
    most: int


@frozen
class Record:
    cls: type
    file: FromFile | None


Shape = Flag | Opaque | Number | Choice | Text | Many | Record


@frozen(cache_hash=True)
class Word:
    spellings: tuple[str, ...]


@frozen(cache_hash=True)
class Slot:
    field: str
    shape: Shape


@frozen(cache_hash=True)
class Options:
    """Optional parts, taken in any order."""

    parts: tuple["Template", ...]


Template = tuple[Word | Slot | Options, ...]


def _mark(marks: tuple[object, ...], kind: type[T]) -> T | None:
    return next((mark for mark in reversed(marks) if isinstance(mark, kind)), None)


def shape_of(kind: Any, marks: tuple[object, ...] = ()) -> Shape:
    parts = get_args(kind)
    most = (_mark(marks, Length) or DEFAULT_LENGTH).most
    if written_as(Annotated)(kind):
        return shape_of(parts[0], (*parts[1:], *marks))
    if written_as(Literal)(kind):
        return Choice(parts)
    if written_as(tuple)(kind):
        items = [shape_of(part) for part in parts if part is not ...]
        return Many(items[0], most) if items.count(items[0]) == len(items) else Opaque()
    if NoneType in parts and len(parts) == 2:
        return shape_of(parts[parts[0] is NoneType], marks)
    if kind is Document:
        return Opaque()
    if kind is bool:
        return Flag()
    if kind is int:
        return Number(_mark(marks, Range) or _ANY_NUMBER)
    if kind is str:
        ref, rest, called = _mark(marks, Ref), _mark(marks, Rest), _mark(marks, Called)
        new, tiered = _mark(marks, New), _mark(marks, Tiered)
        suggested, pasted = _mark(marks, Suggested), _mark(marks, Pasted)
        return Text(most, ref, Rest() if pasted else rest, called, new, tiered, suggested, pasted)
    if not (isinstance(kind, type) and attrs.has(kind)):
        raise GameError(f"a log cannot hold {kind}. Use int, str, bool, Literal, tuple or a record")
    return Record(kind, _mark(marks, FromFile))


def _shapes(cls: type) -> dict[str, Shape]:
    return {field.name: shape_of(field.type) for field in attrs.fields(attrs.resolve_types(cls))}


shapes: Callable[[type], dict[str, Shape]] = cache(_shapes)


def _marks(kind: Any) -> Iterator[object]:
    """The marks of a type and of its parts, the outermost last."""
    for part in get_args(kind):
        yield from (*_marks(part), part)


def _marked(cls: type, field: str, kind: type) -> Any:
    """The outermost mark of one kind on a record's field, or None."""
    return _mark((*_marks(attrs.fields_dict(attrs.resolve_types(cls))[field].type),), kind)


marked: Callable[[type, str, type], Any] = cache(_marked)


def shown(cls: type, field: str) -> Shown:
    """How a field of a command or of the house rules is to be shown."""
    return marked(cls, field, Shown) or Shown()


def item_of(shape: Shape) -> Shape:
    """The shape of a list's items, or else the shape itself."""
    return shape.item if isinstance(shape, Many) else shape


def ref_of(shape: Shape) -> Ref | None:
    """What a field names, or each of its items does."""
    return getattr(item_of(shape), "ref", None)


def given(record: Any) -> set[str]:
    """The fields of a record that hold more than their default."""
    return {f.name for f in attrs.fields(type(record)) if getattr(record, f.name) != f.default}


def pasted_field(cls: type) -> str | None:
    """The field that takes text of many lines."""
    return next((f for f, s in shapes(cls).items() if isinstance(s, Text) and s.pasted), None)


def _template(pieces: Iterator[str], fields: dict[str, Shape]) -> Template:
    elements: list[Word | Slot | Options] = []
    for piece in pieces:
        if piece == "]":
            break
        if piece == "[":
            earlier = elements[-1] if elements else None
            parts = (_template(pieces, fields),)
            if isinstance(earlier, Options):
                elements[-1] = Options(earlier.parts + parts)
            else:
                elements.append(Options(parts))
        elif piece.startswith("{"):
            elements.append(Slot(piece[1:-1], fields[piece[1:-1]]))
        else:
            elements.append(Word(tuple(piece.split("|"))))
    return tuple(elements)


def _templates(cls: type, several: str | None = None) -> tuple[Template, ...]:
    """With `several`, that field takes a list."""
    fields = {f: Many(shape, 100) if f == several else shape for f, shape in shapes(cls).items()}
    lines = cls.spec.lines if issubclass(cls, Command) else (PHRASES[cls],)
    pieces = (re.findall(r"[\[\]]|\{\w+\}|[^\s\[\]{}]+", line) for line in lines)
    return tuple(_template(iter(line), fields) for line in pieces)


templates: Callable[..., tuple[Template, ...]] = cache(_templates)


def leaves(template: Template) -> Iterator[Word | Slot]:
    for element in template:
        if isinstance(element, Options):
            for part in element.parts:
                yield from leaves(part)
        else:
            yield element


@cache
def slots(template: Template) -> tuple[str, ...]:
    """The fields that a template has a place for, in its order."""
    return tuple(leaf.field for leaf in leaves(template) if isinstance(leaf, Slot))


def needs(template: Template) -> list[str]:
    """The fields that a template has outside its optional parts."""
    return [element.field for element in template if isinstance(element, Slot)]


def lines_for(record: Any, several: str | None = None) -> Iterator[tuple[Template, list[str]]]:
    """Each template with a place for all that a record holds, and the fields that it then lacks."""
    held = given(record)
    for template in templates(type(record), several):
        if held.issubset(slots(template)):
            values = {field: getattr(record, field) for field in needs(template)}
            yield template, [f for f, v in values.items() if v is False or v in (None, (), "")]
