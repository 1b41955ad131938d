"""How a real table's habits are counted from its events, for the bots to take on."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.actions import ACTION
from legendlog.games.lamashtu.attacks import AttackRolled
from legendlog.games.lamashtu.defence import Reacted
from legendlog.games.lamashtu.lore import Side
from legendlog.games.lamashtu.refusals import VERBS, open_reactions
from legendlog.games.lamashtu.scenario import BEST, NONE
from legendlog.games.lamashtu.state import Blow, State
from legendlog.games.lamashtu.turns import TurnEnded
from legendlog.games.lamashtu.wounds import ChoiceMade
from legendlog.kit import Event, Habit

Events = Sequence[Event]
Seen = Iterator[tuple[str, dict[object, float]]]
"""Who made each choice, and how likely each value of the tactic makes it."""


def _reactions(before: State, events: Events) -> Seen:
    """A hit is answered at once under standing orders, and otherwise by a later command."""
    made = {event.who: event.reaction for event in events if isinstance(event, Reacted)}
    blows: dict[str, Blow] = {}
    for event in events:
        match event:
            case AttackRolled(target=name, blow=blow) if blow.total > blow.evasion:
                if name in before.creatures and before.creatures[name].reaction != "ask":
                    blows[name] = blow
            case ChoiceMade(who=name) if isinstance(threat := before.awaited.get(name), Blow):
                blows[name] = threat
    for name, blow in blows.items():
        if able := open_reactions(before.rules, before.creatures[name], blow):
            under = {it: it if it in (*able, NONE) else "dodge" for it in (*VERBS, NONE)}
            yield name, {tactic: it == made.get(name, NONE) for tactic, it in under.items()}


def _targets(before: State, events: Events) -> Seen:
    for attack in events:
        if isinstance(attack, AttackRolled) and (target := before.creatures.get(attack.target)):
            standing = before.standing(target.side)
            left = {it.name: figures.limits(before.rules, it)[0] - it.points for it in standing}
            if len(left) > 1 and target.name in left:
                weakest, first = left[target.name] == min(left.values()), target is standing[0]
                yield attack.who, {"weakest": weakest, "first": first, "random": 1 / len(left)}


def _guards(before: State, events: Events) -> Seen:
    for ended in events:
        who = before.creatures.get(ended.who) if isinstance(ended, TurnEnded) else None
        if who and who.status == "standing" and before.lore.guards:
            if "defensive" in who.footing.used:
                yield who.name, {BEST: 1, NONE: 0}
            elif figures.halves_left(before.rules, who, "defensive") >= ACTION:
                yield who.name, {BEST: 0, NONE: 1}


def _maneuvers(before: State, events: Events) -> Seen:
    """Bots that use maneuvers still go without in about half of the attacks that could pay."""
    for attack in events:
        if isinstance(attack, AttackRolled) and (who := before.creatures.get(attack.who)):
            points = who.footing.action_points
            if any(move.cost <= points for move in before.lore.maneuvers.values()):
                yield who.name, {BEST: 0.5, NONE: not attack.maneuver}


def _of_side(
    side: Side, seen: Callable[[State, Events], Seen], before: State, events: Events, _: Events
) -> Iterator[dict[object, float]]:
    for name, chances in seen(before, events):
        if name in before.creatures and before.creatures[name].side == side:
            yield chances


_OWNERS: dict[Side, str] = {"party": "The party's", "foes": "The foes'"}
_TACTICS = {"reaction": _reactions, "target": _targets, "guard": _guards, "maneuver": _maneuvers}

HABITS: tuple[Habit[State], ...] = tuple(
    Habit(f"tactics.{side}.{key}", f"{whose} usual {key}", partial(_of_side, side, seen))
    for side, whose in _OWNERS.items()
    for key, seen in _TACTICS.items()
)
