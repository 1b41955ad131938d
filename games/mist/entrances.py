"""Enemies, places and challenges come into a scene."""

from typing import Annotated, ClassVar

from attrs import frozen

from legendlog.games.mist.cards import Conceal, Status, bring_status
from legendlog.games.mist.fields import Limits, Marks, NewTags, Wording, Wordings, require
from legendlog.games.mist.marking import put, read_marks, split_tier
from legendlog.games.mist.state import Feature, State, Table, Tag, game
from legendlog.games.mist.terms import FELLOWSHIP, FROM_THE_START, Limit, Presence
from legendlog.games.mist.threats import ThreatCard
from legendlog.kit import (
    Called,
    Command,
    Event,
    Length,
    Library,
    Name,
    Named,
    New,
    NoteAttached,
    Part,
    Prose,
    Quoted,
    Range,
    Refused,
    Rest,
    Shown,
    Told,
    Words,
    altered,
    listed,
    matches,
    numbered,
    plain,
    refuse_taken,
    same,
    sentence,
)


def _come_on(state: State, feature: Feature, person: str | None) -> None:
    feature.person = state.common.people.pop(person) if person else None
    state.stage[feature.name] = feature


@game.event("mist.appeared", about="name", part="person")
class Appeared(Event):
    name: str
    kind: Presence
    limits: Annotated[tuple[Limit, ...], Library()]
    tags: tuple[Part, ...]
    immune: tuple[Words, ...] | None = None
    person: Named | None = None
    """Its name again, if it was a known person or place. That it has turned can then be secret."""

    def apply(self, state: State) -> None:
        tags = {name: Tag(name, "story") for name in self.tags}
        feature = Feature(self.name, tags, kind=self.kind, limits=self.limits)
        feature.immune = self.immune or ()
        _come_on(state, feature, self.person)
        state.offstage.pop(self.name, None)

    def told(self) -> Told:
        facts = [f"limits: {listed(self.limits)}"] * bool(self.limits)
        facts += [f"immune to {listed(self.immune or ())}"] * bool(self.immune)
        text = f"{'An' if self.kind == 'enemy' else 'A'} {self.kind}, {self.name}"
        text += f" ({'; '.join(facts)})" if facts else ""
        text += f": {', '.join(self.tags)}" if self.tags else ""
        bare = self.kind == "place" and not self.tags
        return Told(sentence(text), "bad" if self.kind == "enemy" else "quiet" if bare else "plain")


@game.event(
    "mist.reappeared",
    "{name} is in the story again, with the same tags.",
    about="name",
    part="person",
)
class Reappeared(Event):
    name: str
    person: Named | None = None

    def apply(self, state: State) -> None:
        _come_on(state, state.offstage.pop(self.name), self.person)


def read_limit(text: str) -> Limit:
    status, tier = split_tier(text)
    if not tier:
        raise Refused(f"A limit is a status with a tier, such as wounded-4 or any-4, not “{text}”.")
    return Limit(None if plain(status) == "any" else status, tier)


def places(state: State) -> list[str]:
    """The places that the story has had, in a scene or from `location`."""
    kinds = {name: each.kind == "place" for name, each in state.common.people.items()}
    kinds |= {name: each.kind == "place" for name, each in (state.offstage | state.stage).items()}
    return [name for name, is_place in kinds.items() if is_place]


def _met(state: State) -> list[str]:
    everything = *state.stage, *state.offstage, *state.common.people
    return sorted({*everything} - {*places(state)})


@frozen(slots=False)
class Enter(Command):
    """What the lines that bring something in share. The fields that no line has are for files."""

    kind: ClassVar[Presence]

    who: Annotated[Name, New(among=_met)]
    tags: Marks = ()
    limits: Limits = ()
    immune: Annotated[
        Annotated[tuple[Annotated[Wording, Called("status")], ...], Length(100)] | None,
        Shown("immune to"),
    ] = None
    weakness: NewTags | None = None
    statuses: tuple[Status, ...] | None = None
    about: Annotated[Prose, Rest()] | None = None
    rating: Annotated[int, Range(0, 100)] | None = None
    features: tuple[Prose, ...] | None = None
    hidden: Wordings | None = None
    threat: tuple[ThreatCard, ...] | None = None

    def understood(self, table: Table) -> Command:
        state = table.state
        if self.limits:
            require(state, "statuses", "statuses and limits")
        if self.immune:
            require(state, "challenges", "immunities")
        if self.kind == "place" or isinstance(self.who, Quoted) or self != type(self)(self.who):
            return self
        return self._prepared_otherwise(state) or self

    def _prepared_otherwise(self, state: State) -> Command | None:
        """`enemy NAME` also brings in what was prepared as a challenge, and the reverse."""
        other = OpenChallenge if self.kind == "enemy" else AddEnemy
        prepared = state.common.prepared
        found = matches(self.who, prepared)
        if len(found) == 1 and prepared[found[0]][0].command == other.spec.wire:
            whole_words = {*plain(self.who).split()} <= {*plain(found[0]).split()}
            return other(found[0]) if whole_words else None
        return None

    def as_typed(self) -> Command:
        tiers = (f"{status.name}-{max(status.boxes, default=0)}" for status in self.statuses or ())
        return altered(self, tags=(*self.tags, *tiers), statuses=None)

    def in_parts(self) -> list[Command]:
        seen = altered(self, rating=None, features=None, hidden=None, threat=None)
        notes = (*([f"Rating {self.rating}."] if self.rating else []), *(self.features or ()))
        private = Conceal(self.who, self.hidden or (), threats=self.threat or (), notes=notes)
        return [self] if seen == self else [seen, private]

    def stands_for(self, table: Table) -> list[Command] | None:
        return parts if (parts := self.in_parts())[1:] else None

    def run(self, table: Table) -> None:
        state = table.state
        who = self._name(state)
        person = who if who in state.common.people else None
        earlier = state.offstage.get(who)
        if earlier and earlier.kind == self.kind and not (self.tags or self.limits or self.immune):
            table.record(Reappeared(who, person))
        else:
            limits = tuple([read_limit(text) for text in self.limits])
            marks = read_marks(state, Feature(who, limits=limits), self.tags)
            tags = tuple([mark.name for mark in marks if not mark.tier])
            table.record(Appeared(who, self.kind, limits, tags, self.immune, person))
            put(table, state.stage[who], [mark for mark in marks if mark.tier], FROM_THE_START)
        feature = state.stage[who]
        if new := [tag for tag in self.weakness or () if not same(tag, feature.tags)]:
            put(table, feature, read_marks(state, feature, new), "a weakness", helps=True)
        for status in self.statuses or ():
            bring_status(table, feature, status)
        if self.about and self.about not in state.common.notes.get(who, ()):
            table.record(NoteAttached(who, self.about))

    def _name(self, state: State) -> str:
        """A second of one name is numbered."""
        twin = same(self.who, state.stage)
        if twin and state.stage[twin].kind == self.kind:
            others = *state.heroes, *state.stage, *state.offstage, *state.common.people
            return numbered(twin, others)
        refuse_taken(self.who, (FELLOWSHIP, *state.heroes, *state.stage))
        return same(self.who, (*state.common.people, *state.offstage)) or self.who


_FOE = "[with {tags}] [limits {limits}] [immune to {immune}] [weakness|weaknesses {weakness}]"
_FOE += " [: {about}]"


@game.command(
    "mist.enemy",
    f"enemy|foe {{who}} {_FOE}",
    examples=(
        "enemy Wolf with starving, quick weakness lame foreleg",
        "enemy Reeve limits convinced-3, any-5 immune to frightened",
    ),
    enters="who",
    title="New enemy",
    rank="first",
)
class AddEnemy(Enter):
    """Bring in an enemy. Named alone, it is one that was prepared, or met in an earlier scene.

    Its tags favour it, and those after `weakness` favour the heroes.
    """

    kind = "enemy"


@game.command(
    "mist.place",
    "place {who} [with {tags}]",
    examples=("place Hayloft with rotten boards",),
    enters="who",
    title="New place",
    rank="rare",
)
class AddPlace(Enter):
    """Add another place to the scene."""

    kind = "place"


@game.command(
    "mist.challenge",
    f"challenge {{who}} {_FOE}",
    examples=('challenge "The marsh" with false paths', "challenge Siege limits breached-4"),
    enters="who",
    title="New challenge",
)
class OpenChallenge(Enter):
    """Open a Detailed outcome. It holds the rolls made `during` it, and their Consequences."""

    kind = "challenge"
