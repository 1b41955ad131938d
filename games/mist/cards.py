"""Heroes and the Fellowship as a file describes them, and the parts of a file that are hidden."""

from pathlib import Path
from typing import Annotated

from attrs import frozen

from legendlog.games.mist.fields import Anyone, Tiers, Why, Wording, Wordings
from legendlog.games.mist.limits import LimitAdded, StatusAssigned
from legendlog.games.mist.marking import put, refuse_repeats, split_tier
from legendlog.games.mist.marks import StatusMarked
from legendlog.games.mist.state import Feature, Holder, Table, game
from legendlog.games.mist.terms import FROM_THE_START, PROMISE, THEMES, TRACK, WAS_HIDDEN, Limit
from legendlog.games.mist.threats import ThreatCard, list_threat
from legendlog.kit import (
    Carried,
    Command,
    Length,
    Name,
    NoteAttached,
    Prose,
    Range,
    Refused,
    key_of,
    locate,
    read_toml,
    same,
    structure,
)

Marks = Annotated[int, Range(0, TRACK)]
Few = Annotated[int, Range(0, 100)]
Texts = Annotated[tuple[Prose, ...], Length(200)]


@frozen
class Status:
    name: Wording
    boxes: tuple[Tiers, ...]
    helps: bool | None = None
    limit: Wording | None = None


def bring_status(table: Table, holder: Holder, status: Status, why: str = FROM_THE_START) -> None:
    """A file's status is kept even where the campaign plays without them."""
    if not status.boxes:
        raise Refused(f"{holder.name}'s status {status.name} has no box marked.")
    limits = [n.status for n in holder.limits if n.status] if isinstance(holder, Feature) else []
    name, boxes = same(status.name, limits) or status.name, tuple(sorted(set(status.boxes)))
    refuse_repeats(holder.name, [name], holder.tags)
    table.record(StatusMarked(holder.name, name, boxes, why, status.helps))
    if limit := same(status.limit or "", limits):
        table.record(StatusAssigned(holder.name, name, limit))


@game.command("mist.conceal", sealed=True)
class Conceal(Command):
    """A file's hidden tags, limits, Threats and notes. Reading the file issues it."""

    who: Anyone
    tags: Wordings = ()
    statuses: tuple[Status, ...] = ()
    limits: tuple[Limit, ...] = ()
    threats: tuple[ThreatCard, ...] = ()
    notes: tuple[Prose, ...] = ()

    def run(self, table: Table) -> None:
        state, who = table.state, self.who
        holder = state.holder(who)
        for limit in self.limits:
            if limit not in state.stage[who].limits:
                table.record(LimitAdded(who, limit))
        marks = [split_tier(text) for text in self.tags]
        for mark in (mark for mark in marks if not (mark.tier or same(mark.name, holder.tags))):
            put(table, holder, [mark], WAS_HIDDEN)
        for status in (*(Status(m.name, (m.tier,)) for m in marks if m.tier), *self.statuses):
            if not same(status.name, holder.tags):
                bring_status(table, holder, status, WAS_HIDDEN)
        for card in self.threats:
            list_threat(table, who, card)
        told = (f"{card.name}: {card.about}" for card in self.threats if card.about)
        for note in (*told, *self.notes):
            if note not in state.common.notes.get(who, ()):
                table.record(NoteAttached(who, note))


@frozen
class ThemeCard:
    type: Name
    power: Wordings
    weakness: Wordings
    quest: Why = ""
    improve: Marks = 0
    milestone: Marks = 0
    abandon: Marks = 0
    special: Texts | None = None
    improvements: Few | None = None
    """Earned, and not yet taken."""


@frozen
class FellowshipCard:
    power: Wordings = ()
    weakness: Wordings = ()
    quest: Why = ""
    improve: Marks = 0
    milestone: Marks = 0
    abandon: Marks = 0
    special: Texts | None = None
    improvements: Few | None = None
    scratched: Wordings = ()


@frozen
class StoryTheme:
    name: Wording
    power: Wordings = ()
    weakness: Wordings = ()


@frozen
class Relationship:
    name: Wording
    companion: Name | None = None


@frozen
class Hidden:
    """What only the Narrator may know of a hero or the Fellowship."""

    tags: Wordings = ()
    statuses: tuple[Status, ...] = ()
    notes: Texts = ()

    def commands(self, who: str) -> list[Command]:
        """A command each, so that they can be revealed one by one."""
        return [
            *(Conceal(who, (tag,)) for tag in self.tags),
            *(Conceal(who, statuses=(status,)) for status in self.statuses),
            *([Conceal(who, notes=self.notes)] if self.notes else []),
        ]


@frozen
class HeroCard:
    name: Name
    theme: tuple[ThemeCard, ...]
    backpack: Wordings = ()
    single_use: Wordings = ()
    """Those of the Backpack that last until used."""
    scratched: Wordings = ()
    statuses: tuple[Status, ...] = ()
    fellowship: Wordings = ()
    promise: Annotated[int, Range(0, PROMISE)] = 0
    hindrances: Wordings | None = None
    """Loose tags that only hinder."""
    story_theme: tuple[StoryTheme, ...] | None = None
    relationships: tuple[Relationship, ...] | None = None
    moments: Texts | None = None
    notes: Texts | None = None
    carrying: tuple[Carried, ...] | None = None
    hidden: Hidden | None = None
    scars: Annotated[int, Range(0, THEMES - 1)] | None = None
    """How many themes the hero has sacrificed for good."""

    def secrets(self) -> list[Command]:
        return (self.hidden or Hidden()).commands(self.name)


@frozen
class Belongings:
    """What a Fellowship has outside its theme."""

    tags: Wordings = ()
    single_use: Wordings = ()
    scratched: Wordings = ()
    statuses: tuple[Status, ...] = ()
    story_theme: tuple[StoryTheme, ...] = ()
    notes: Texts = ()


@frozen
class Party:
    hero: Annotated[tuple[HeroCard, ...], Length(100)]
    name: str = "party"
    fellowship: FellowshipCard | None = None


def read_party(typed: str, folder: Path) -> Party:
    """A file of `[[hero]]` tables, or of one hero's keys."""
    path = locate(typed, folder, Path(__file__).parent / "parties")
    data = read_toml(path)
    if "theme" in map(key_of, data):
        hero = structure(data, HeroCard, path)
        return Party((hero,), hero.name)
    return structure(data, Party, path)
