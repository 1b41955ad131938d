"""What the state and the settings of every game start from."""

from collections.abc import Hashable
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import attrs
from attrs import define, field, frozen

from legendlog.events.base import Document, altered
from legendlog.events.fields import About, Library, Range, Words

Absence = Literal["sitting out", "fled", "retired"]


@frozen(slots=False)
class Settings:
    """The house rules. A default is what an absent key means in old logs, so it never changes."""

    revision: Annotated[
        int, Range(1, 1_000), About("Which fixes to the rules apply. `upgrade` takes them all.")
    ] = field(default=1, kw_only=True)


@frozen
class Person:
    """Someone or somewhere that lasts between scenes, and is no enemy."""

    name: str
    kind: Literal["person", "place"]
    about: Words = ""
    status: Literal["", "dead", "gone"] = ""


@frozen
class Step:
    """One prepared command."""

    command: str
    args: Document
    private: bool
    """What it does stays secret when it is brought in."""


@define
class Common:
    """What the kit keeps for every game."""

    away: dict[str, Absence] = field(factory=dict)
    people: dict[str, Person] = field(factory=dict)
    counts: dict[str, Annotated[dict[str, int], Library()]] = field(factory=dict)
    """Each holder's counted things."""
    notes: dict[str, list[Words]] = field(factory=dict)
    prepared: Annotated[dict[str, tuple[Step, ...]], Library()] = field(factory=dict)
    awaiting_referee: bool = field(default=False, eq=False)
    """Only in the players' view: something that they cannot see must act."""


@define
class State:
    """All that is true now, as a tree of attrs classes. No object stands in two places in it."""

    rules: Any
    common: Common = field(factory=Common, kw_only=True)


S = TypeVar("S", bound=State)


def _kinds(kind: Any) -> list[Any]:
    """The types that an annotation allows, unless it marks a library."""
    parts = get_args(kind)
    if get_origin(kind) is Annotated:
        return [] if Library() in parts[1:] else _kinds(parts[0])
    if get_origin(kind) in (Union, UnionType):
        return [each for part in parts for each in _kinds(part)]
    return [kind]


def renamed(value: Any, kind: Any, old: str, new: str) -> Any:
    """`value` with every text that is `old` changed. What can change in place does."""
    if not (kinds := _kinds(kind)):
        return value
    if isinstance(value, str):
        return new if value == old and (str in kinds or Any in kinds) else value
    if attrs.has(cls := type(value)):
        fields = [f for f in attrs.fields(attrs.resolve_types(cls)) if f.name != "rules"]
        now = {f.name: renamed(getattr(value, f.name), f.type, old, new) for f in fields}
        changed = {key: part for key, part in now.items() if part != getattr(value, key)}
        if isinstance(value, Hashable):
            return altered(value, **changed) if changed else value
        for key, part in now.items():
            setattr(value, key, part)
        return value
    parts = next((get_args(k) for k in kinds if get_origin(k) is cls), ()) or (Any, Any)
    if cls is dict:
        return {
            renamed(key, parts[0], old, new): renamed(item, parts[1], old, new)
            for key, item in value.items()
        }
    if cls is tuple and len(parts) == len(value) and ... not in parts:
        return tuple(renamed(*pair, old, new) for pair in zip(value, parts, strict=True))
    if cls in (list, tuple, set, frozenset):
        return cls(renamed(item, parts[0], old, new) for item in value)
    return value
