"""All that stored logs depend on, as plain data. `python -m tests.wires` stores what is new."""

import json
from pathlib import Path
from types import NoneType
from typing import Annotated, Literal, get_args, get_origin

import attrs

from legendlog.engine.declaring.registry import game_named, packaged
from legendlog.events.base import EVENT_TYPES
from legendlog.events.codec import encode

STORED = Path(__file__).with_name("wires.json")


def _kind(kind, path, found):
    """Notes each choice of a Literal and each field of a record, and gives the plain type."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _kind(parts[0], path, found)
    if origin is Literal:
        found |= {f"{path}={choice}": "choice" for choice in parts}
        return "str"
    if origin is tuple:
        return f"[{', '.join('...' if p is ... else _kind(p, path, found) for p in parts)}]"
    if origin:
        return " or ".join("null" if p is NoneType else _kind(p, path, found) for p in parts)
    if isinstance(kind, type) and attrs.has(kind):
        _record(kind, path, found)
        return "record"
    return kind.__name__


def _record(cls, path, found):
    for field in attrs.fields(attrs.resolve_types(cls)):
        shape, default = _kind(field.type, f"{path}/{field.name}", found), field.default
        if isinstance(default, attrs.Factory):
            default = default.factory()
        if default is not attrs.NOTHING:
            shape += f" = {json.dumps(encode(default), sort_keys=True)}"
        found[f"{path}/{field.name}"] = shape


def current():
    games, found = [game_named(name) for name in sorted(packaged())], {}
    named = {w if v == 1 else f"{w} v{v}": c for (w, v), c in EVENT_TYPES.items()}
    events = {w: c for w, c in named.items() if c.__module__.startswith("legendlog.")}
    ours = {w: c for w, c in events.items() if c.__module__.split(".")[1] != "games"}
    for game in games:
        ours |= game.events
        for wire, cls in game.commands.items():
            found[f"command {wire}"] = "dice" if cls.spec.dice else ""
            _record(cls, f"command {wire}", found)
        _record(game.settings, f"settings {game.name}", found)
        for number, revision in game.editions.revisions.items():
            found[f"revision {game.name} {number}"] = json.dumps(encode(dict(revision.settings)))
    for wire, cls in ours.items():
        found[f"event {wire}"] = f"version {cls.version}"
        _record(cls, f"event {wire}", found)
    settings = game_named("lamashtu").settings
    for edition in get_args(get_args(attrs.fields(settings).edition.type)[0]):
        found[f"edition {edition}"] = json.dumps(encode(settings(edition=edition).parts))
    return found


def stored():
    return json.loads(STORED.read_text(encoding="utf-8"))


def _reads_alike(key, shape, new):
    """A field may gain a first default, and one with choices may come to take any text."""
    if shape == "choice" and not any(other.startswith(key.split("=")[0] + "=") for other in new):
        return True
    return shape in (new.get(key), new.get(key, "?").split(" = ")[0])


def broken(old, new):
    """What would change the meaning of a stored log, or stop it from being read."""
    changed = [
        f"{key}: {shape} is now {new.get(key)}"
        for key, shape in old.items()
        if not _reads_alike(key, shape, new)
    ]
    records = {key.rpartition("/")[0] for key in old} | old.keys()
    return changed + [
        f"{key} is new, and old logs lack it, so it needs a default"
        for key, shape in new.items()
        if key not in old and "/" in key and key.rpartition("/")[0] in records
        if shape != "choice" and " = " not in shape
    ]


if __name__ == "__main__":
    assert not (faults := broken(stored(), current())), "\n".join(faults)
    STORED.write_text(json.dumps(current(), indent=0, sort_keys=True) + "\n", encoding="utf-8")
