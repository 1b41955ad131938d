"""The events of Legend in the Mist."""

from typing import Literal

from legendlog.events.base import Event, event
from legendlog.events.mist.terms import (
    Counted,
    Ending,
    Limit,
    Outcome,
    Presence,
    Result,
    RollKind,
    TagKind,
    ThemeTrack,
    Until,
)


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
    """It ends any scene before it."""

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
    """It has no `who` and names all that the roll involved, so it is as secret as the roll."""

    challenge: str
    hero: str
    purpose: str
    outcome: Outcome
    involving: tuple[str, ...]
    owed: int | None
    """The number of the Consequences that the roll brought."""


@event("mist.challenge_paid")
class ChallengePaid(Event):
    who: str
    hero: str
    owed: int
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
    number: int
    """It counts this hero's Consequences, from 1."""


@event("mist.consequences_traced")
class ConsequencesTraced(Event):
    """What brought them. Like `ChallengeAdvanced`, it is as secret as that was."""

    hero: str
    number: int
    cause: str
    involving: tuple[str, ...]


@event("mist.consequences_lessened")
class ConsequencesLessened(Event):
    who: str
    number: int
    by: int


@event("mist.consequences_dealt")
class ConsequencesDealt(Event):
    who: str
    number: int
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
