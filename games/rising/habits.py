"""How a real table's habits are counted from its events, for the bots to take on."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from legendlog.games.rising.encounter import attempt_in, best_plan, since_last_turn
from legendlog.games.rising.harm import HarmRolled
from legendlog.games.rising.rolls import Tested
from legendlog.games.rising.state import ATTRIBUTES, State
from legendlog.games.rising.turns import TurnTaken
from legendlog.kit import Event, Habit

Events = Sequence[Event]


class _Strike(NamedTuple):
    victim: str
    resisted: bool
    """Whether the victim had a roll against it."""


def _strikes(events: Events) -> list[_Strike]:
    """Harm that follows a failed roll to resist is part of the same strike."""
    strikes, failed = [], []
    for event in events:
        match event:
            case Tested(aim="resist"):
                strikes.append(_Strike(event.who, True))
                failed += [event.who] * (event.outcome == "failure")
            case HarmRolled() if event.victim in failed:
                failed.remove(event.victim)
            case HarmRolled():
                strikes.append(_Strike(event.victim, False))
    return strikes


def _turn_in(events: Events) -> TurnTaken | None:
    return next((event for event in events if isinstance(event, TurnTaken)), None)


def _keywords(before: State, events: Events, earlier: Events) -> Iterator[bool]:
    for roll in events:
        if isinstance(roll, Tested) and roll.aim != "act":
            yield bool(roll.keywords)


def _attributes(before: State, events: Events, earlier: Events) -> Iterator[dict[str, float]]:
    for roll in events:
        if isinstance(roll, Tested) and roll.aim == "overcome":
            who, foe = before.characters.get(roll.who), before.obstacles.get(roll.against or "")
            if who and foe:
                best, _ = best_plan(who, foe)
                as_good = roll.attribute == best or who.scores[roll.attribute] >= who.scores[best]
                yield {"best": as_good, "drawn": 1 / len(ATTRIBUTES)}


def _answers(failure: bool, before: State, events: Events, earlier: Events) -> Iterator[bool]:
    """Whether the obstacle struck back at the last attempt is known once the next turn comes."""
    since = since_last_turn(earlier)
    if _turn_in(events) and (attempt := attempt_in(since)):
        who, against, failed = attempt
        if failed == failure and against in before.obstacles:
            yield who in [strike.victim for strike in _strikes(since)[:1]]


def _round_strikes(before: State, events: Events, earlier: Events) -> Iterator[float]:
    """The strikes before a round's first turn, but for one that answered the last attempt."""
    if _turn_in(events) and before.obstacles and not (before.acted and before.yet_to_act()):
        since = since_last_turn(earlier)
        victims, attempt = [strike.victim for strike in _strikes(since)], attempt_in(since)
        answered = bool(attempt and attempt[0] in victims[:1])
        yield min(10, (len(victims) - answered) / len(before.obstacles))


def _resisting(before: State, events: Events, earlier: Events) -> Iterator[bool]:
    since = since_last_turn(earlier)
    for strike in _strikes([*since, *events])[len(_strikes(since)) :]:
        yield strike.resisted


HABITS: tuple[Habit[State], ...] = (
    Habit(
        "referee.keyword_chance",
        "Rolls in which a keyword counts",
        _keywords,
        {"players.learn": False},
    ),
    Habit("players.attribute", "The attribute that characters use", _attributes),
    Habit(
        "referee.failure_strike_chance",
        "Failed attempts that the obstacle answers with a strike",
        partial(_answers, True),
    ),
    Habit(
        "referee.success_strike_chance",
        "Successes that it answers, if it survives",
        partial(_answers, False),
        {"referee.strikes": "attempts"},
    ),
    Habit("referee.round_strikes", "Its other strikes as a round opens", _round_strikes),
    Habit("referee.resist_chance", "Strikes that allow a roll to resist", _resisting),
)
