"""Reading what a person put in a command's fields, by the kind that each field declares.

Lines and forms both come through here. Verification never does, so it may change in any release.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from legendlog.engine.declaring.command import Command, New, Quoted, Tiered
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import Shape, Text, item_of, shapes
from legendlog.engine.declaring.table import Glance
from legendlog.engine.inputs.names import (
    either_number,
    group,
    matches,
    plain,
    same,
    without_article,
    without_number,
)
from legendlog.engine.syntax.own_words import refuse_own_words
from legendlog.engine.syntax.resolving import Resolver, candidates, check_text, resolve
from legendlog.engine.syntax.tokens import quote
from legendlog.events.errors import Refused
from legendlog.projections.wording import listed

_TIER = re.compile(r"(.*?\S)(?: ?[-‐‑–−] ?| tier | )([0-9])")
_LONGEST_ENTRY = 300
"""A longer one is not split, and so is refused as too long."""
_AND = re.compile(r"(?i)(?:^| )and ")


def apart(typed: str, names: list[str], fragment: bool = False) -> list[str]:
    """The names that one entry of a list stands for: `ash and the goblins` may be four."""
    if isinstance(typed, Quoted) or len(typed) > _LONGEST_ENTRY or same(typed, names):
        return [typed]
    joined = _AND.search(typed) and not matches(without_article(typed), names, fragment)
    parts = [part for part in _AND.split(typed) if part] if joined else [typed]
    return [name for part in parts for name in group(part, names) or [part]]


def party(game: Game[Any], state: Any) -> list[str]:
    """The players' characters who are here."""
    seats = (sheet.name for sheet in game.projector.sheets(state) if sheet.seat)
    return [name for name in seats if name not in state.common.away]


def _with_tier(state: Any, tiered: Tiered, typed: str) -> str:
    """A status in the one spelling that the log has, or a tag as it was typed."""
    found = _TIER.fullmatch(typed)
    if found and (tiered.required or not isinstance(typed, Quoted)):
        if not 1 <= int(found[2]) <= tiered.most:
            raise Refused(f"A status has a tier from 1 to {tiered.most}, so {typed} cannot be one.")
        status = f"{found[1]}-{found[2]}"
        return Quoted(status) if isinstance(typed, Quoted) else status
    if tiered.required:
        raise Refused(f"“{typed}” is no status with its tier, as hurt-2 is. A tag takes `gains`.")
    if not isinstance(typed, Quoted) and same(typed, tiered.known(state)):
        raise Refused(f"“{typed}” needs its tier, as in: {typed}-2. For a tag, put it in quotes.")
    return typed


class _Reader(Resolver):
    """Resolves loose words, and keeps `Quoted` text marked as such."""

    def known(self, shape: Text, earlier: Mapping[str, Any]) -> list[str]:
        ref, new = shape.ref, shape.new
        names = candidates(self.game, self.state, ref, earlier.get(ref.of) or "") if ref else ()
        return [*names, *(new.among(self.state) if new and new.among else ())]

    def items(self, shape: Shape, value: Any, earlier: Mapping[str, Any]) -> list[Any]:
        if not (isinstance(shape, Text) and (shape.ref or shape.new or shape.tiered)):
            return [value]
        known = self.known(shape, earlier)
        if shape.ref and not isinstance(value, Quoted) and plain(without_article(value)) == "party":
            members = [name for name in party(self.game, self.state) if name in known]
            if members and not matches("party", known):
                return members
        return apart(value, known, bool(shape.ref and shape.ref.fragment))

    def text(self, label: str, shape: Text, value: str, earlier: Mapping[str, Any]) -> str:
        check_text(label, value, shape.most)
        ref, literal = shape.ref, isinstance(value, Quoted)
        if shape.tiered:
            value = _with_tier(self.state, shape.tiered, value)
        if not literal and shape.new and shape.new.kind in ("thing", "counted"):
            value = same(value, self.known(shape, earlier)) or without_article(value)
        if not literal and ref and not ref.new:
            members = group(value, self.known(shape, earlier))
            if members[1:]:
                raise Refused(f"“{value}” are {listed(members[:12])}. This line takes one of them.")
            value = members[0] if members else value
        name = super().text(label, shape, value, earlier)
        return Quoted(name) if literal else name


def _refuse_a_part(typed: str, known: Iterable[str]) -> None:
    words = {*plain(typed).split()}
    if close := [name for name in known if words < {*plain(without_number(name)).split()}]:
        raise Refused(
            f"“{typed}” is close to {listed(dict.fromkeys(close), 'or')}. For that one, type "
            f"{quote(close[0])}. For a new one, type {quote(typed)} in quotes."
        )


def _refuse_doubtful_names(reader: _Reader, command: Command) -> None:
    """Check the unquoted name of each thing that a typed command would make."""
    game, state, cls = reader.game, reader.state, type(command)
    values = {field: getattr(command, field) for field in shapes(cls)}
    who = values.get("who") or ""
    for field, whole in shapes(cls).items():
        shape = item_of(whole)
        if not (isinstance(shape, Text) and values[field]):
            continue
        new = shape.new or (New() if field == cls.spec.enters else None)
        near = (shape.ref and shape.ref.near) or (new and new.among)
        for name in (
            (values[field] if whole is not shape else [values[field]]) if new or near else ()
        ):
            known = reader.known(shape, values)
            if isinstance(name, Quoted) or same(name, [*known, *state.common.prepared]):
                continue
            if shape.tiered and (status := _TIER.fullmatch(name)):
                refuse_own_words(game, state, cls, New(), status[1], who)
            elif new and not either_number(name, state.common.counts.get(who, ())):
                refuse_own_words(game, state, cls, new, name, who)
            _refuse_a_part(name, known if near else ())


def understand(game: Game[Any], state: Any, command: Command, *, typed: bool) -> Command:
    """The exact command that a person meant, by a line that they `typed` or else by a form.

    A form says which field each word is for, so its new names may hold any words.
    """
    reader = _Reader(game, state)
    meant = reader.record(command, {}).understood(Glance(state, game))
    if typed:
        _refuse_doubtful_names(reader, meant)
    return resolve(game, state, meant)
