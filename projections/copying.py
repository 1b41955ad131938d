"""Copying a state quickly, with a function that is generated for each of its classes."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import attrs

from legendlog.events.base import Document

T = TypeVar("T")


def _never_changes(kind: Any, within: tuple[type, ...] = ()) -> bool:
    """Whether all values of a type can be shared between copies."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _never_changes(parts[0], within)
    if origin in (tuple, frozenset, Union, UnionType):
        return all(_never_changes(part, within) for part in parts)
    if isinstance(kind, type) and attrs.has(kind) and kind not in within:
        frozen = kind.__hash__ not in (None, object.__hash__)
        fields = attrs.fields(attrs.resolve_types(kind))
        return frozen and all(_never_changes(field.type, (*within, kind)) for field in fields)
    return origin is Literal or kind in (str, int, float, bool, NoneType, Document, ...)


def _source(kind: Any, value: str) -> str:
    """An expression for a copy of `value`, which has that type."""
    origin, parts = get_origin(kind), get_args(kind)
    if _never_changes(kind):
        return value
    if origin is Annotated:
        return _source(parts[0], value)
    if origin in (dict, list, set) and _never_changes(parts[-1]):
        return f"{value}.copy()"
    if origin is list:
        return f"[{_source(parts[0], 'item')} for item in {value}]"
    if origin is dict:
        plain = f"{{key: {_source(parts[1], 'item')} for key, item in {value}.items()}}"
        return f"({plain} if type({value}) is dict else deepcopy({value}))"
    return f"copy_of({value})"


@cache
def _copier(cls: type) -> Callable[[Any], Any]:
    if _never_changes(cls):
        return lambda value: value
    plain: Any = cls
    if not attrs.has(cls) or cls.__dictoffset__ or plain.__setattr__ is not object.__setattr__:
        return deepcopy
    fields = attrs.fields(attrs.resolve_types(cls))
    steps = [f"new.{field.name} = {_source(field.type, f'old.{field.name}')}" for field in fields]
    scope: dict[str, Any] = {"cls": cls, "copy_of": copy_of, "deepcopy": deepcopy}
    exec("; ".join(["def copy(old): new = object.__new__(cls)", *steps, "return new"]), scope)
    copy: Callable[[Any], Any] = scope["copy"]
    return copy


def copy_of(state: T) -> T:
    """A copy that can be changed freely. It shares the frozen parts with the original."""
    cls: type = type(state)
    copy: T = _copier(cls)(state)
    return copy
