"""Checking a command against the state: each name is made exact, and each limit is enforced."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from legendlog.engine.declaring.command import Pasted, Ref
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import Choice, Many, Number, Record, Shape, Text, shapes
from legendlog.engine.inputs.names import (
    UNPRINTABLE,
    matches,
    pick,
    plain,
    same,
    singulars,
    without_article,
    without_number,
)
from legendlog.events.errors import Refused, Screened

T = TypeVar("T")


def candidates(game: Game[Any], state: Any, ref: Ref, owner: str) -> Iterable[str]:
    return ref.among(state, owner) if ref.among else game.projector.sheet_names(state)


def suitable(state: Any, ref: Ref, names: Iterable[str], earlier: Mapping[str, Any]) -> list[str]:
    return [name for name in names if not ref.suits or ref.suits(state, earlier, name)]


def _is_screened(game: Game[Any], state: Any, owner: str) -> bool:
    """Whether a state lacks someone's figures, and so the names of their actions and the like."""
    return bool(owner and game.projector.screen and owner not in game.projector.screen(state))


def _the_first(typed: str, sheets: list[str]) -> str:
    """The first of several has no number, and is what `goblin 1` means."""
    found = matches(typed.removesuffix(" 1"), map(without_number, sheets), fragment=True)
    numbered_so = any(name.endswith(" 1") for name in matches(typed, sheets, fragment=True))
    return found[0] if len(found) == 1 and found[0] in sheets and not numbered_so else typed


def resolve_name(
    game: Game[Any], state: Any, ref: Ref, typed: str, earlier: Mapping[str, Any]
) -> str:
    owner = earlier.get(ref.of) or ""
    if typed in candidates(game, state, ref, owner):
        return typed
    names = list(candidates(game, state, ref, owner))
    if ref.new:
        return same(typed, names) or typed
    if typed.endswith(" 1") and not ref.of:
        typed = _the_first(typed, game.projector.sheet_names(state))
    if ref.beyond and (name := ref.beyond(state, owner, typed)):
        return name
    found = matches(typed, names, ref.fragment)
    if not found and (found := matches(without_article(typed), names, ref.fragment)):
        typed = without_article(typed)
    for one in () if found else singulars(typed):
        if whole := [n for n in matches(one, names) if plain(n).endswith(plain(one))]:
            found, typed = whole, one
    if not names and _is_screened(game, state, owner):
        raise Screened(owner)
    sheets = game.projector.sheet_names(state) if found and not same(typed, names) else []
    other = same(typed, sheets) if found and found[0] in sheets else None
    if (other or not found) and ref.missing and (reason := ref.missing(state, owner, typed)):
        raise Refused(reason)
    if other:
        raise Refused(f"{other} is no {ref.noun}. For {found[0]}, type more of the name.")
    rivals = suitable(state, ref, found, earlier) or found
    return pick(typed, rivals or names, ref.noun, owner, ref.fragment)


def check_text(label: str, text: str, most: int) -> None:
    if len(text) > most:
        raise Refused(f"“{text[:30]}…” is too long: {label} takes at most {most:,} characters.")
    if odd := UNPRINTABLE.search(text):
        raise Refused(f"The {label} holds an unprintable character (U+{ord(odd[0]):04X}).")
    if not plain(text.strip()[:200]):
        raise Refused(f"The {label} cannot be blank.")


class Resolver:
    """Checks each field of a record. Verification uses it, so what it accepts never shrinks."""

    def __init__(self, game: Game[Any], state: Any) -> None:
        self.game, self.state = game, state

    def text(self, label: str, shape: Text, value: str, earlier: Mapping[str, Any]) -> str:
        check_text(label, value, shape.most)
        ref = shape.ref
        return str(resolve_name(self.game, self.state, ref, value, earlier) if ref else value)

    def items(self, shape: Shape, value: Any, earlier: Mapping[str, Any]) -> list[Any]:
        """The items that one entry of a list stands for."""
        return [value]

    def value(self, field: str, shape: Shape, value: Any, earlier: Mapping[str, Any]) -> object:
        label = "name" if field == "who" else field.replace("_", " ")
        match shape:
            case _ if value is None:
                return None
            case Number(bounds) if not bounds.low <= value <= bounds.high:
                raise Refused(
                    f"The {label} must be from {bounds.low:,} to {bounds.high:,}, not {value}."
                )
            case Choice(values) if value not in values:
                return pick(value, values, label)
            case Text(most, pasted=Pasted()) if len(value) <= most:
                return value
            case Text():
                return self.text(label, shape, value, earlier)
            case Many(item, most):
                if len(value) > most:
                    raise Refused(f"There can be at most {most:,} {label}.")
                items = (one for entry in value for one in self.items(item, entry, earlier))
                return tuple(self.value(field, item, one, earlier) for one in items)
            case Record(file=file):
                return (Resolver(self.game, self.state) if file else self).record(value, earlier)
        return value

    def record(self, record: T, outer: Mapping[str, Any]) -> T:
        cls: Any = type(record)
        values: dict[str, object] = {}
        earlier = dict(outer)
        for field, shape in shapes(cls).items():
            value = getattr(record, field)
            if value not in (None, (), "") or value != getattr(cls.__attrs_attrs__, field).default:
                value = self.value(field, shape, value, earlier)
            values[field] = earlier[field] = value
        resolved: T = cls(**values)
        return resolved


def resolve(game: Game[Any], state: Any, record: T) -> T:
    """A copy of the record whose names are exact. It is refused if a field is out of bounds."""
    return Resolver(game, state).record(record, {})
