"""How a real table's habits are counted from its events, for the bots to take on."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from legendlog.games.mist.consequences import ChallengeAdvanced, ConsequencesDealt
from legendlog.games.mist.reach import within_reach
from legendlog.games.mist.rolls import Acted
from legendlog.games.mist.state import Feature, Holder, State, Tag
from legendlog.games.mist.threats import ThreatRaised
from legendlog.kit import Event, Habit

Events = Sequence[Event]


def _actions(before: State, events: Events) -> list[Acted]:
    """The rolls that one hero chose to make. Bots make none together."""
    rolls = (event for event in events if isinstance(event, Acted) and not event.others)
    return [roll for roll in rolls if roll.kind != "reaction" and roll.who in before.heroes]


def _sort(holder: Holder, tag: Tag, faced: Sequence[str]) -> str | None:
    """Which chance the bots invoke a tag by, or None for a tag of a foe that is not faced."""
    if isinstance(holder, Feature) and holder.kind != "place":
        if holder.name not in faced:
            return None
        return "status" if tag.boxes else "foe"
    return tag.kind if tag.kind in ("power", "weakness", "status") else "story"


def _invoked(sort: str, before: State, events: Events, earlier: Events) -> Iterator[bool]:
    faced = [event.challenge for event in events if isinstance(event, ChallengeAdvanced)]
    for roll in _actions(before, events):
        used = {(tag.holder, tag.name) for tag in roll.tags}
        for _, holder, tag in within_reach(before, roll.who):
            if not tag.scratched and _sort(holder, tag, faced) == sort:
                yield (holder.name, tag.name) in used


def _burns(before: State, events: Events, earlier: Events) -> Iterator[bool]:
    for roll in _actions(before, events) if before.rules.on("burning") else ():
        if any(tag.kind == "power" and tag.holder == roll.who for tag in roll.tags):
            yield any(tag.burned for tag in roll.tags)


def _helps(before: State, events: Events, earlier: Events) -> Iterator[bool]:
    if before.rules.on("helping") and len(before.present()) > 1:
        for roll in _actions(before, events):
            companions = before.heroes.keys() - {roll.who}
            yield any(tag.holder in companions and tag.sign == "+" for tag in roll.tags)


def _might(before: State, events: Events, earlier: Events) -> Iterator[bool]:
    for roll in _actions(before, events) if before.rules.on("might") else ():
        yield bool(roll.might)


def _ignores(before: State, events: Events, earlier: Events) -> Iterator[bool]:
    for roll in _actions(before, events) if before.threats else ():
        yield bool(roll.ignoring)


def _threats(before: State, events: Events, earlier: Events) -> Iterator[bool]:
    """Whether a round against a lone foe brought a Threat, if none was standing.

    Tables seldom mark rounds, so each action of the hero who went first is taken to open one.
    """
    for roll in _actions(before, events) if len(before.foes()) == 1 else ():
        opener = [attempt.hero for attempt in before.foes()[0].rolls[:1]]
        if opener in ([], [roll.who]):
            since = takewhile(partial(_is_no_action, opener), reversed(earlier))
            raised = any(isinstance(event, ThreatRaised) for event in since)
            if raised or not before.threats:
                yield raised


def _is_no_action(heroes: list[str], event: Event) -> bool:
    """Whether an event is anything but an action by one of these heroes or, with none, by any."""
    if not isinstance(event, Acted) or event.kind == "reaction":
        return True
    return bool(heroes) and event.who not in heroes


def _reactions(before: State, events: Events, earlier: Events) -> Iterator[bool]:
    for dealt in events if before.rules.on("reactions") else ():
        if isinstance(dealt, ConsequencesDealt) and dealt.how in ("tags", "avoided"):
            hero = before.heroes.get(dealt.who)
            if hero and (owed := hero.owed.get(dealt.number)):
                yield owed.lessened is not None


HABITS: tuple[Habit[State], ...] = (
    Habit("narrator.tag_chance", "A hero's power tags that count", partial(_invoked, "power")),
    Habit("narrator.weakness_chance", "Weaknesses that count", partial(_invoked, "weakness")),
    Habit("narrator.status_chance", "Statuses that count", partial(_invoked, "status")),
    Habit("narrator.foe_chance", "A foe's tags that count", partial(_invoked, "foe")),
    Habit("narrator.story_chance", "Other tags that count", partial(_invoked, "story")),
    Habit("narrator.burn_chance", "Rolls with a power tag that burn one", _burns),
    Habit("narrator.help_chance", "Actions that a companion helps with", _helps),
    Habit("narrator.might_chance", "Actions in which Might counts", _might),
    Habit("narrator.threat_chance", "Rounds against a foe that bring a Threat", _threats),
    Habit("narrator.ignore_chance", "Actions that ignore a standing Threat", _ignores),
    Habit("narrator.reaction_chance", "Consequences that a hero reacts to", _reactions),
)
