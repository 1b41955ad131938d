"""Strict conversion between attrs classes and the JSON of the log."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import attrs
import cattrs
import orjson
from cattrs.gen import make_dict_unstructure_fn, override

from legendlog.events.base import EVENT_TYPES, Document, Event

T = TypeVar("T")

Hook = Callable[[Any, Any], object]

_LISTS = (list, tuple)
_KINDS = {int: "a whole number", str: "text", bool: "true or false", dict: "a record"}


class Undecodable(ValueError):
    """JSON does not have the shape of the class that it should be."""


def written_as(origin: object) -> Callable[[Any], bool]:
    """A test for annotations of the form `origin[...]`."""
    return lambda kind: get_origin(kind) is origin


def is_optional(kind: Any) -> bool:
    is_union = written_as(Union)(kind) or written_as(UnionType)(kind)
    return is_union and len(get_args(kind)) == 2 and NoneType in get_args(kind)


def _exactly(kind: type) -> Hook:
    def check(value: object, _: object) -> object:
        if type(value) is not kind:
            raise ValueError(f"{value!r:.40} is not {_KINDS[kind]}")
        return value

    return check


def _literal(kind: Any) -> Hook:
    choices = get_args(kind)

    def check(value: object, _: object) -> object:
        if value not in choices or type(value) is not type(choices[0]):
            raise ValueError(f"{value!r:.40} is not one of its values")
        return value

    return check


def _converter() -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True, detailed_validation=False)
    for kind in (int, str, bool):
        converter.register_structure_hook(kind, _exactly(kind))
    converter.register_structure_hook(Document, _exactly(dict))
    converter.register_unstructure_hook(Document, lambda document: document)
    converter.register_structure_hook_factory(written_as(Literal), _literal)

    def sequence(kind: Any) -> Hook:
        parts = get_args(kind)
        hooks = [(converter.get_structure_hook(part), part) for part in parts if part is not ...]
        hook, part = hooks[0]

        def structure(value: object, _: object) -> tuple[object, ...]:
            if not isinstance(value, _LISTS):
                raise ValueError(f"{value!r:.40} is not a list")
            if parts[-1] is ...:
                return tuple([hook(item, part) for item in value]) if value else ()
            if len(value) == 2 and (type(value[0]), type(value[1])) == parts:
                return value[0], value[1]
            return tuple([h(item, p) for (h, p), item in zip(hooks, value, strict=True)])

        return structure

    def optional(kind: Any) -> Hook:
        (base,) = (part for part in get_args(kind) if part is not NoneType)
        hook = converter.get_structure_hook(base)
        return lambda value, _: None if value is None else hook(value, base)

    def without_absent(cls: type) -> Callable[[object], object]:
        absent: dict[str, Any] = {
            field.name: override(omit_if_default=True)
            for field in attrs.fields(cls)
            if field.default is None
        }
        return make_dict_unstructure_fn(cls, converter, **absent)

    converter.register_structure_hook_factory(written_as(tuple), sequence)
    converter.register_structure_hook_factory(is_optional, optional)
    converter.register_unstructure_hook_factory(attrs.has, without_absent)
    return converter


_CONVERTER = _converter()
_hook_for: Callable[[Any], Any] = cache(_CONVERTER.get_structure_hook)
_encoder_for: Callable[[Any], Any] = cache(_CONVERTER.get_unstructure_hook)


def encode(value: object) -> Document:
    document: Document = _encoder_for(type(value))(value)
    return document


def decode(document: object, cls: type[T]) -> T:
    try:
        decoded: T = _hook_for(cls)(document, cls)
        return decoded
    except KeyError as error:
        raise Undecodable(f"the field {error} is missing") from error
    except (ValueError, TypeError, AttributeError, cattrs.ForbiddenExtraKeysError) as error:
        raise Undecodable(str(error)) from error


def decode_event(wire: object, version: object, data: object) -> Event:
    cls = EVENT_TYPES.get((wire, version)) if type(wire) is str and type(version) is int else None
    if cls is None:
        raise Undecodable(
            f"this legendlog knows no event {wire!r:.40} of version {version!r:.10}; "
            "a newer one may have written it"
        )
    if type(data) is not dict:
        raise Undecodable("its data is not a record")
    return decode(data, cls)


def canonical(document: object) -> bytes:
    """RFC 8785 JSON, given ASCII keys and no floats."""
    return orjson.dumps(document, option=orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER)
