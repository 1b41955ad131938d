"""Putting tags and statuses on their holders, for every rule that does so."""

import re
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from legendlog.games.mist.fields import require
from legendlog.games.mist.limits import (
    LimitMissed,
    StatusAssigned,
    limit_named,
    refuse_if_immune,
    tell_if_overcome,
)
from legendlog.games.mist.marks import StatusMarked, TagGained, TagLost, TagPlaced
from legendlog.games.mist.state import Feature, Holder, State, Table, Tag
from legendlog.games.mist.terms import BOXES, FROM_THE_START, TagKind, Until, marked
from legendlog.kit import Command, Refused, plain, same

TAG_COST = 2
"""In Power, where a tier of a status costs 1."""

_STATUS = re.compile(r"(.*\S)[-‐‑–−]([0-9])")


class Mark(NamedTuple):
    """A story tag or, with a tier, a status."""

    name: str
    tier: int = 0

    @property
    def cost(self) -> int:
        return self.tier or TAG_COST

    def __str__(self) -> str:
        return f"{self.name}-{self.tier}" if self.tier else self.name


def split_tier(text: str) -> Mark:
    if not (status := text[-1:].isdigit() and _STATUS.fullmatch(text)):
        return Mark(text)
    if not 1 <= int(status[2]) <= BOXES:
        raise Refused(f"A status has a tier from 1 to {BOXES}, so {text} cannot be one.")
    return Mark(status[1], int(status[2]))


def refuse_repeats(who: str, new: Iterable[str], held: Iterable[str] = ()) -> None:
    names = [*held]
    for name in new:
        if plain(name) in map(plain, names):
            raise Refused(f"{who} already has the tag “{same(name, names)}”.")
        names.append(name)


def read_marks(state: State, holder: Holder, texts: Iterable[str]) -> list[Mark]:
    """What `holder` is to gain, or a refusal. A status takes the spelling that it has there."""
    if holder is state.fellowship:
        require(state, "fellowship", "Fellowship tags")
    marks, names, held = [], [], [*holder.tags]
    for mark in map(split_tier, texts):
        if mark.tier:
            mark = _as_status(state, holder, mark)
            if mark.name in held and holder.tags[mark.name].boxes:
                held.remove(mark.name)
        marks.append(mark)
        names.append(mark.name)
    refuse_repeats(holder.name, names, held)
    return marks


def _as_status(state: State, holder: Holder, mark: Mark) -> Mark:
    require(state, "statuses", f"statuses such as {mark}")
    if holder is state.fellowship:
        raise Refused("The Fellowship holds tags only. Give a status to each hero.")
    refuse_if_immune(holder, mark.name)
    known = [tag.name for tag in holder.tags.values() if tag.boxes]
    if isinstance(holder, Feature):
        known += [limit.status for limit in holder.limits if limit.status]
    return Mark(same(mark.name, known) or mark.name, mark.tier)


def put(
    table: Table,
    holder: Holder,
    marks: Iterable[Mark],
    why: str,
    until: Until | None = None,
    helps: bool | None = None,
    toward: str | None = None,
) -> None:
    """`helps` says whether they favour the heroes, and `toward` names a limit for the statuses."""
    state = table.state
    helps = helps if state.rules.revision > 1 else None
    limit = limit_named(state, holder, toward) if toward else None
    for name, tier in marks:
        if tier:
            _stack(table, holder, Mark(name, tier), why, helps, limit)
        elif isinstance(holder, Feature):
            table.record(TagPlaced(holder.name, name, why, until, helps))
        else:
            kind: TagKind = "fellowship" if holder is state.fellowship else "story"
            table.record(TagGained(holder.name, name, kind, why, None, until, helps))


def _stack(
    table: Table, holder: Holder, mark: Mark, why: str, helps: bool | None, limit: str | None
) -> None:
    state, (name, tier) = table.state, mark
    was_overcome = state.overcome_by(holder)
    boxes = holder.tags[name].boxes if name in holder.tags else ()
    table.record(StatusMarked(holder.name, name, marked(boxes, tier), why, helps))
    if limit:
        table.record(StatusAssigned(holder.name, name, limit))
    if not was_overcome:
        tell_if_overcome(table, holder)
    worth_telling = state.rules.revision > 1 and why != FROM_THE_START and not boxes
    foe = holder if worth_telling and isinstance(holder, Feature) and holder.limits else None
    if foe and not foe.limit_of(foe.tags[name]):
        table.report(LimitMissed, holder.name, name)


def lower(table: Table, holder: Holder, status: Tag, tiers: int, why: str) -> None:
    boxes = tuple([box - tiers for box in status.boxes if box > tiers])
    table.record(StatusMarked(holder.name, status.name, boxes, why))


def expire(table: Table, until: Until) -> None:
    state = table.state
    features = *state.stage.values(), *state.offstage.values()
    for holder in (*state.heroes.values(), state.fellowship, *features):
        for tag in [*holder.tags.values()]:
            if tag.until == until:
                table.record(TagLost(holder.name, tag.name, f"the {until} ended"))


class Giving(Command):
    """A command that gives `tags`, whose statuses may count `toward` a limit."""

    def understood(self, table: Table) -> Command:
        tags, toward = attrgetter("tags", "toward")(self)
        if toward and not any(split_tier(text).tier for text in tags):
            raise Refused(
                "Only a status counts toward a limit. If it is all one tag, type: "
                f'"{tags[-1]} toward {toward}"'
            )
        return self
