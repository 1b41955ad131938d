"""Changing one dotted key of a scenario, a setting or a record: `KEY=VALUE`."""

import json
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from legendlog.engine.inputs.names import suggestion
from legendlog.engine.inputs.structuring import key_of, structure
from legendlog.events.codec import encode
from legendlog.events.errors import BadInput, Refused

T = TypeVar("T")


def assign(data: object, key: str, value: object) -> None:
    """Set a dotted key. In a list, a part is a position from 1, or an entry's name."""
    part, _, rest = key.partition(".")
    if isinstance(data, dict):
        own = next((known for known in data if key_of(known) == key_of(part)), part)
        if rest:
            assign(data.setdefault(own, {}), rest, value)
        else:
            data[own] = value
    elif isinstance(data, list):
        names = [
            str(item.get("name", "") if isinstance(item, dict) else item).strip() for item in data
        ]
        places = {key_of(name): n for n, name in enumerate(names)}
        places |= {str(n + 1): n for n in range(len(data))}
        if key_of(part) not in places:
            raise Refused(f"There is no entry “{part}” to set.{suggestion(part, names)}")
        if rest:
            assign(data[places[key_of(part)]], rest, value)
        else:
            data[places[key_of(part)]] = value
    else:
        raise Refused(f"“{key}” cannot be set: what comes before it is a single value.")


def value_of(typed: str) -> object:
    """Typed text as a list or a table, if it is one in TOML. Other text is returned as it is."""
    if typed.lstrip().startswith(("[", "{", '"')):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {typed}")["value"]
    return typed


def assignment(typed: str) -> tuple[str, str]:
    key, equals, value = typed.partition("=")
    if not (equals and key.strip()) or key.count(".") > 20:
        raise BadInput(f"“{typed}” should be KEY=VALUE.")
    return key.strip(), value.strip()


def _as_toml(value: object) -> object:
    if isinstance(value, Mapping):
        return {key: _as_toml(item) for key, item in value.items()}
    return [_as_toml(item) for item in value] if isinstance(value, list | tuple) else value


def dotted(data: object, prefix: str = "") -> dict[str, object]:
    """Flatten nested tables into one whose keys are dotted, such as `referee.fame`."""
    if not isinstance(data, Mapping):
        return {prefix[:-1]: data}
    return {k: v for key, item in data.items() for k, v in dotted(item, f"{prefix}{key}.").items()}


def with_values(record: T, changes: Mapping[str, object], where: object) -> T:
    """A copy of an attrs record with some dotted keys changed, and checked again."""
    data = _as_toml(encode(record))
    for key, value in changes.items():
        assign(data, key, value_of(value) if isinstance(value, str) else value)
    return structure(data, type(record), where)


def with_rule(settings: T, key: str, value: object) -> T:
    return with_values(settings, {key: value}, "House rules")


def written(value: object, nested: bool = False) -> str:
    """A value as it is typed after `KEY=`."""
    match value:
        case bool():
            return str(value).lower()
        case str() if nested:
            return json.dumps(value, ensure_ascii=False)
        case Mapping():
            pairs = (f"{written(k, True)} = {written(v, True)}" for k, v in value.items())
            return f"{{{', '.join(pairs)}}}"
        case list() | tuple():
            return f"[{', '.join(written(item, True) for item in value)}]"
    return str(value)
