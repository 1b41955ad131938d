"""Results as plain JSON, the same on the command line and in pages."""

from fractions import Fraction

import attrs
import orjson

from legendlog.events.base import Event
from legendlog.events.codec import encode


def _plain(value: object) -> object:
    if isinstance(value, Event):
        return encode(value)
    if isinstance(value, Fraction):
        return str(value)
    if attrs.has(cls := type(value)):
        return {field.name: getattr(value, field.name) for field in attrs.fields(cls)}
    raise TypeError(cls)


def to_json(value: object, indent: bool = False) -> str:
    options = orjson.OPT_NON_STR_KEYS | (orjson.OPT_INDENT_2 if indent else 0)
    return orjson.dumps(value, _plain, options).decode()
