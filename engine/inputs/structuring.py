"""Checking what people wrote in TOML or in options against attrs classes, forgivingly."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from types import GenericAlias, NoneType
from typing import Annotated, Any, Literal, TypeVar, get_args

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn

from legendlog.engine.inputs.names import UNPRINTABLE, plain, suggestion
from legendlog.events.codec import Hook, is_optional, written_as
from legendlog.events.errors import Refused
from legendlog.events.fields import Length, Range

T = TypeVar("T")

_BOOLEANS = dict.fromkeys(("true", "yes", "on", "1"), True)
_BOOLEANS |= dict.fromkeys(("false", "no", "off", "0"), False)


def key_of(typed: str) -> str:
    """The field name that a typed key stands for: `Hit Points` gives `hit_points`."""
    return re.sub("[ -]", "_", plain(typed))


def _integer(value: object, _: object) -> int:
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,15}", plain(value)):
        return int(plain(value))
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise ValueError(f"{value!r:.40} is not a whole number.")


def _number(value: object, _: object) -> float:
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            text = str(value).strip()
            return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    raise ValueError(f"{value!r:.40} is not a number.")


def _text(value: object, _: object) -> str:
    if type(value) not in (str, int):
        raise ValueError(f"{value!r:.40} is not text.")
    text = " ".join(str(value).split())
    if odd := UNPRINTABLE.search(text):
        raise ValueError(f"it holds an unprintable character (U+{ord(odd[0]):04X}).")
    return text


def _check_limits(typed: object, value: Any, marks: list[object]) -> None:
    for mark in marks:
        if isinstance(mark, Range) and not mark.low <= value <= mark.high:
            raise ValueError(f"{typed} is not from {mark.low:,} to {mark.high:,}.")
    lengths = [mark.most for mark in marks if isinstance(mark, Length)]
    if lengths and len(value) > lengths[-1]:
        unit = "characters" if isinstance(value, str) else "entries"
        raise ValueError(
            f"it is too long: {len(value):,} {unit}, where {lengths[-1]:,} is the most."
        )


def _boolean(value: object, _: object) -> bool:
    if (word := plain(str(value))) not in _BOOLEANS:
        raise ValueError(f"{value!r:.40} is neither true nor false.")
    return _BOOLEANS[word]


def _choice(value: object, kind: object) -> object:
    choices = {key_of(str(choice)): choice for choice in get_args(kind)}
    if (key := key_of(str(value))) not in choices:
        known = ", ".join(map(str, choices.values()))
        raise ValueError(f"“{value!s:.40}” is not one of {known}.")
    return choices[key]


def _table(value: object) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise ValueError(f"{value!r:.40} is not a table of keys and values.")
    return value


def _entries(table: Mapping[str, object], cls: Any) -> list[object]:
    """A table where a list is due: one entry, or else entries under their names.

    `{ rope = 2 }` is short for an entry named rope, with 2 for the key that follows `name`.
    """
    keys = list(attrs.fields_dict(cls)) if attrs.has(cls) else []
    if keys[:1] != ["name"] or any(
        key_of(key) in keys and not isinstance(item, Mapping) for key, item in table.items()
    ):
        return [table]
    return [
        {"name": name, **item}
        if isinstance(item, Mapping)
        else dict(zip(keys, (name, item), strict=False))
        for name, item in table.items()
    ]


@cache
def _converter() -> cattrs.Converter:
    converter = cattrs.Converter()

    def bounded(kind: Any) -> Hook:
        base, *marks = get_args(kind)

        def structure(value: object, _: object) -> object:
            result = converter.structure(value, base)
            if result is not None:
                _check_limits(value, result, marks)
            return result

        return structure

    def optional(kind: Any) -> Hook:
        (base,) = (part for part in get_args(kind) if part is not NoneType)
        unset = (None, "-", "default")
        return lambda value, _: None if value in unset else converter.structure(value, base)

    def several(kind: Any) -> Hook:
        as_list: Any = GenericAlias(list, get_args(kind)[:1])

        def structure(value: object, _: object) -> object:
            if isinstance(value, str):
                value = [part for part in value.split(",") if part.strip()]
            if isinstance(value, Mapping):
                value = _entries(value, get_args(kind)[0])
            items = value if isinstance(value, list | tuple) else [value]
            entries = tuple(converter.structure(items, as_list))
            if "" in entries:
                raise ValueError(f"entry {entries.index('') + 1} is blank.")
            return entries

        return structure

    def mapping(kind: Any) -> Hook:
        as_dict: Any = GenericAlias(dict, get_args(kind))
        return lambda value, _: converter.structure(_table(value), as_dict)

    def record(cls: type) -> Hook:
        fields = attrs.fields_dict(attrs.resolve_types(cls))
        whole: Hook = make_dict_structure_fn(cls, converter)

        def structure(value: object, _: object) -> object:
            if isinstance(value, cls):
                return value
            if isinstance(value, str) and "name" in fields:
                value = {"name": value}
            value = _table(value)
            given = {key_of(key): item for key, item in value.items()}
            if len(given) < len(value):
                raise ValueError("a key is there twice, spelled in two ways.")
            unknown = sorted(given.keys() - fields)
            if len(unknown) >= max(2, len(given) / 2):
                raise ValueError(
                    f"there is no key “{unknown[0]}” or “{unknown[1]}”. "
                    f"The keys that belong here are {', '.join(fields)}."
                )
            for key in unknown:
                raise ValueError(f"there is no key “{key}”.{suggestion(key, fields)}")
            for key, item in given.items():
                usual: Any = fields[key].default
                if isinstance(item, Mapping) and attrs.has(type(usual)):
                    typed = set(map(key_of, item))
                    kept = attrs.asdict(usual, recurse=False).items()
                    given[key] = {k: v for k, v in kept if k not in typed} | dict(item)
            built = whole(given, cls)
            for key in given:
                if getattr(built, key) == "" != fields[key].default:
                    raise ValueError(f"“{key}” cannot be blank.")
            return built

        return structure

    for kind, hook in ((int, _integer), (float, _number), (str, _text), (bool, _boolean)):
        converter.register_structure_hook(kind, hook)
    converter.register_structure_hook_func(written_as(Literal), _choice)
    converter.register_structure_hook_factory(attrs.has, record)
    converter.register_structure_hook_factory(written_as(Annotated), bounded)
    converter.register_structure_hook_factory(written_as(Mapping), mapping)
    converter.register_structure_hook_factory(is_optional, optional)
    converter.register_structure_hook_factory(
        lambda kind: written_as(tuple)(kind) and get_args(kind)[-1] is ..., several
    )
    return converter


def _problem(error: BaseException, _: object) -> str:
    return "this key is missing." if isinstance(error, KeyError) else str(error)


def structure(data: object, cls: type[T], where: object) -> T:
    """Build an attrs class from plain data. A problem raises `BadInput`, naming `where`."""
    try:
        return _converter().structure(data, cls)
    except (cattrs.BaseValidationError, ValueError) as error:
        first = cattrs.transform_error(error, "", _problem)[0]
        problem, _, path = first.rpartition(" @ ")
        place = re.sub(r"\[(\d+)\]", lambda n: f".{int(n[1]) + 1}", path)
        place = re.sub(r"\['(.*?)'\]", r".\1", place).lstrip(".")
        joint = "." if str(where).endswith(", rules") else ", "
        raise Refused(f"{where}{joint if place else ''}{place}: {problem}") from error
