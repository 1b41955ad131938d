"""Strict conversion between attrs classes and the JSON of the log."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs
import cattrs
import orjson
from cattrs.gen import make_dict_unstructure_fn, override

from legendlog.events.base import EVENT_TYPES, Document, Event

T = TypeVar("T")

LARGEST_INTEGER = 2**53 - 1

_KINDS = {int: "a whole number", str: "text", bool: "true or false", dict: "a record"}


class Undecodable(ValueError):
    """JSON does not have the shape of the class that it should be."""


def written_as(origin: object) -> Callable[[Any], bool]:
    """A test for annotations of the form `origin[...]`."""
    return lambda kind: get_origin(kind) is origin


def _exactly(kind: type) -> Callable[[object, object], object]:
    def check(value: object, _: object) -> object:
        if type(value) is not kind:
            raise ValueError(f"{value!r:.40} is not {_KINDS[kind]}")
        return value

    return check


def _literal(value: object, kind: object) -> object:
    for choice in get_args(kind):
        if value == choice and type(value) is type(choice):
            return value
    raise ValueError(f"{value!r:.40} is not one of its values")


def _converter() -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True, detailed_validation=False)
    for kind in (int, str, bool):
        converter.register_structure_hook(kind, _exactly(kind))
    converter.register_structure_hook(Document, _exactly(dict))
    converter.register_unstructure_hook(Document, lambda document: document)
    converter.register_structure_hook_func(written_as(Literal), _literal)

    def sequence(kind: Any) -> Callable[[object, object], tuple[object, ...]]:
        parts = get_args(kind)
        hooks = [(converter.get_structure_hook(part), part) for part in parts if part is not ...]
        hook, part = hooks[0]

        def structure(value: object, _: object) -> tuple[object, ...]:
            if not isinstance(value, list | tuple):
                raise ValueError(f"{value!r:.40} is not a list")
            if parts[-1] is ...:
                return tuple([hook(item, part) for item in value])
            return tuple([h(item, p) for (h, p), item in zip(hooks, value, strict=True)])

        return structure

    def without_absent(cls: type) -> Callable[[object], object]:
        absent: dict[str, Any] = {
            field.name: override(omit_if_default=True)
            for field in attrs.fields(cls)
            if field.default is None
        }
        return make_dict_unstructure_fn(cls, converter, **absent)

    converter.register_structure_hook_factory(written_as(tuple), sequence)
    converter.register_unstructure_hook_factory(attrs.has, without_absent)
    return converter


_CONVERTER = _converter()


def encode(value: object) -> Document:
    document: Document = _CONVERTER.unstructure(value)
    return document


def decode(document: object, cls: type[T]) -> T:
    try:
        return _CONVERTER.structure(document, cls)
    except KeyError as error:
        raise Undecodable(f"the field {error} is missing") from error
    except (ValueError, TypeError, AttributeError, cattrs.ForbiddenExtraKeysError) as error:
        raise Undecodable(str(error)) from error


def decode_event(wire: object, version: object, data: object) -> Event:
    cls = EVENT_TYPES.get(wire) if type(wire) is str else None
    if cls is None or version != cls.version or type(version) is not int:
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
