"""The events of Legend in the Mist, and the records that they carry."""

from typing import Annotated, Literal

from attrs import frozen

from legendlog.events.base import Event, event
from legendlog.events.fields import About, Range

TagKind = Literal["power", "weakness", "story", "fellowship", "status"]
Presence = Literal["enemy", "place", "challenge"]
Until = Literal["scene", "session", "used"]
Sign = Literal["+", "-"]
Outcome = Literal["failure", "mixed", "success"]
RollKind = Literal["quick", "detailed", "reaction"]
ThemeTrack = Literal["improve", "milestone", "abandon"]
Ending = Literal["fulfilled", "abandoned"]
Result = Literal["won", "lost", "left"]
FullRule = Literal[
    "doubles",
    "statuses",
    "burning",
    "tracks",
    "might",
    "spending",
    "reactions",
    "fellowship",
    "camping",
]

FELLOWSHIP = "Fellowship"
FROM_THE_START = "from the start"
THEMES = 4
BOXES = 6
TRACK = 3
PROMISE = 5


@frozen
class Settings:
    rules: Annotated[
        Literal["one-page", "full"],
        About("one-page, or full: full turns on each of the next nine that is not set itself."),
    ] = "one-page"
    doubles: Annotated[bool | None, About("Double 6 always succeeds; double 1 always fails.")] = (
        None
    )
    statuses: Annotated[bool | None, About("Statuses with tiers, such as wounded-2.")] = None
    burning: Annotated[bool | None, About("One tag in a roll may be burned for +3.")] = None
    tracks: Annotated[bool | None, About("Improve, Milestone, Abandon and Promise tracks.")] = None
    might: Annotated[bool | None, About("Might adds or removes 3 or 6.")] = None
    spending: Annotated[bool | None, About("A Detailed success spends its Power.")] = None
    reactions: Annotated[bool | None, About("A reaction roll lessens Consequences.")] = None
    fellowship: Annotated[bool | None, About("Shared tags, each used once.")] = None
    camping: Annotated[bool | None, About("A camp recovers tags and lowers statuses.")] = None
    strengthen: Annotated[
        Literal["reword", "bonus"],
        About("reword: a strengthened tag only gets new words. bonus: it gives +2."),
    ] = "reword"
    limit: Annotated[int, Range(1, BOXES), About("The status tier that overcomes a hero.")] = 5
    camp_tiers: Annotated[int, Range(0, BOXES), About("How far a camp lowers each status.")] = 1

    def on(self, rule: FullRule) -> bool:
        chosen: bool | None = getattr(self, rule)
        return self.rules == "full" if chosen is None else chosen


@frozen
class Counted:
    """A tag as it stood in a roll."""

    name: str
    sign: Sign
    amount: int
    """What it added to Power. A status that a higher one outranks adds 0."""
    kind: TagKind
    holder: str
    theme: str | None = None
    tier: int | None = None
    burned: bool = False


@frozen
class Limit:
    status: str | None
    """None for any status."""
    tier: int


@event("mist.hero_joined")
class HeroJoined(Event):
    who: str
    source: str | None = None
    """The tool that the hero was brought from."""


@event("mist.hero_retired")
class HeroRetired(Event):
    who: str


@event("mist.hero_returned")
class HeroReturned(Event):
    who: str


@event("mist.theme_added")
class ThemeAdded(Event):
    who: str
    theme: str
    """Its type, numbered if the hero has two of that type."""
    power: tuple[str, ...]
    weakness: tuple[str, ...]
    quest: str


@event("mist.tag_gained")
class TagGained(Event):
    who: str
    tag: str
    kind: TagKind
    why: str
    theme: str | None = None
    until: Until | None = None


@event("mist.tag_lost")
class TagLost(Event):
    who: str
    tag: str
    why: str


@event("mist.tag_strengthened")
class TagStrengthened(Event):
    who: str
    tag: str
    wording: str
    why: str


@event("mist.tag_scratched")
class TagScratched(Event):
    who: str
    tag: str
    why: str


@event("mist.tag_recovered")
class TagRecovered(Event):
    who: str
    tag: str
    why: str


@event("mist.status_marked")
class StatusMarked(Event):
    who: str
    status: str
    boxes: tuple[int, ...]
    """All that are now marked, rising. With none, the status is gone."""
    why: str


@event("mist.limit_reached")
class LimitReached(Event):
    who: str
    status: str
    tier: int


@event("mist.scene_established")
class SceneEstablished(Event):
    title: str


@event("mist.round_begun")
class RoundBegun(Event):
    number: int
    description: str


@event("mist.scene_ended")
class SceneEnded(Event):
    """Its enemies and places go offstage."""


@event("mist.appeared")
class Appeared(Event):
    who: str
    kind: Presence
    limits: tuple[Limit, ...]
    tags: tuple[str, ...]


@event("mist.reappeared")
class Reappeared(Event):
    who: str


@event("mist.departed")
class Departed(Event):
    who: str


@event("mist.threat_raised")
class ThreatRaised(Event):
    who: str


@event("mist.threat_ignored")
class ThreatIgnored(Event):
    who: str
    by: str


@event("mist.threat_struck")
class ThreatStruck(Event):
    who: str
    victim: str


@event("mist.threat_ended")
class ThreatEnded(Event):
    who: str
    by: str | None


@event("mist.acted")
class Acted(Event):
    who: str
    purpose: str
    kind: RollKind
    tags: tuple[Counted, ...]
    might: int
    power: int
    faces: tuple[int, ...]
    doubles: bool
    """Whether a double 1 or 6 would settle it."""
    outcome: Outcome
    ignoring: tuple[str, ...]


@event("mist.outcome_decided")
class OutcomeDecided(Event):
    """A Simple outcome."""

    who: str
    purpose: str
    succeeds: bool


@event("mist.challenge_advanced")
class ChallengeAdvanced(Event):
    who: str
    hero: str
    purpose: str
    outcome: Outcome
    cause: str | None
    """That of the Consequences which the roll brought."""


@event("mist.challenge_paid")
class ChallengePaid(Event):
    who: str
    roll: int
    """Its place among the challenge's rolls, from 0."""
    dealt: str


@event("mist.challenge_closed")
class ChallengeClosed(Event):
    who: str
    result: Result | None
    rolls: int
    successes: int


@event("mist.consequences_owed")
class ConsequencesOwed(Event):
    who: str
    cause: str


@event("mist.consequences_lessened")
class ConsequencesLessened(Event):
    who: str
    cause: str
    by: int


@event("mist.consequences_dealt")
class ConsequencesDealt(Event):
    who: str
    cause: str
    how: Literal["tags", "narration", "avoided", "spared"]
    lessened: int | None = None


@event("mist.narrated")
class Narrated(Event):
    who: str
    text: str
    kind: Literal["consequence", "detail"]


@event("mist.power_left")
class PowerLeft(Event):
    who: str
    power: int
    spent: int = 0


@event("mist.camped")
class Camped(Event):
    pass


@event("mist.track_marked")
class TrackMarked(Event):
    who: str
    theme: str
    track: ThemeTrack
    marks: int
    why: str


@event("mist.improvements_due")
class ImprovementsDue(Event):
    who: str
    theme: str
    count: int


@event("mist.promise_marked")
class PromiseMarked(Event):
    who: str
    marks: int
    fulfilled: bool = False


@event("mist.quest_ended")
class QuestEnded(Event):
    who: str
    theme: str
    quest: str
    how: Ending
    why: str


@event("mist.theme_evolved")
class ThemeEvolved(Event):
    """Its Milestones and Abandons start again."""

    who: str
    theme: str
    into: str
    quest: str


@event("mist.quest_corrected")
class QuestCorrected(Event):
    who: str
    theme: str
    quest: str
