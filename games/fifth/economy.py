"""What an action costs: a part of the turn or a reaction, and a use, a slot or the like."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from legendlog import kit
from legendlog.games.fifth.blocks import Action, Block, Stopped, Strike, Takes
from legendlog.games.fifth.conditions import INCAPACITATED, SURPRISED, having, stopped_by
from legendlog.games.fifth.rolls import LEGENDARY_RESISTANCE
from legendlog.games.fifth.state import Creature, State, Table, game
from legendlog.kit import Event, Figure, Refused, Told, Words

LEGENDARY_ACTIONS, HIT_DICE = "legendary actions", "hit dice"
SHORT_REST, LONG_REST, OWN_TURN = "short rest", "long rest", "own turn"
ANYWAY = "The referee can allow it with `anyway`."

Spent = Literal[Takes, "death save", "fall"]
"""A `fall` is a drop to 0 hit points in one's own turn, which then calls for no death save."""
Cost = Spent | Literal["nothing"]


def slots(level: int) -> str:
    """The label of the counter of one level's spell slots."""
    return f"level {level} slots"


def uses(action: Action) -> str:
    """The label of the counter of an action that has a limit."""
    return (action.limit and action.limit.shared) or action.name


@lru_cache(maxsize=256)
def counters_of(block: Block) -> tuple[tuple[str, Figure], ...]:
    """All that a creature can run out of, each at its fullest."""
    found = [(slots(n), most, block.slots_refill) for n, most in enumerate(block.slots, 1)]
    found += [(uses(a), a.limit.uses, a.limit.refills) for a in block.actions if a.limit]
    others = (
        (LEGENDARY_ACTIONS, block.legendary_actions, OWN_TURN),
        (LEGENDARY_RESISTANCE, block.legendary_resistance, LONG_REST),
        (HIT_DICE, block.hit_dice.count if block.hit_dice and block.level else 0, None),
    )
    full = {label: Figure(n, n, refills=rest) for label, n, rest in (*found, *others) if n}
    return tuple(full.items())


@game.event("fifth.used")
class Used(Event):
    who: str
    action: Words
    takes: Spent

    def apply(self, state: State) -> None:
        state.turn.append((self.who, self.action, self.takes))
        if self.takes == "reaction":
            state.creatures[self.who].reacted = True

    def told(self) -> Told:
        if self.takes == "reaction":
            return Told(f"{self.who} uses a reaction.")
        return Told(f"For {self.who}, {self.action} is this turn's {self.takes}.", "quiet")


def used(state: State, who: str, takes: Cost) -> list[str]:
    """The actions of one cost that a creature has used in this turn."""
    return [action for name, action, cost in state.turn if name == who and cost == takes]


def rest_of(routine: Iterable[Strike], made: Iterable[str]) -> list[tuple[str, ...]] | None:
    """The choices for each part of a multiattack still to come, or None if `made` do not fit it."""
    left = [strike.among for strike in routine for _ in range(strike.count)]
    for name in made:
        if not (fitting := [among for among in left if name in among]):
            return None
        left.remove(min(fitting, key=len))
    return left


def refuse_unless_able(who: Creature) -> None:
    if who.life != "up" or who.effects:
        why = who.life if who.life != "up" else having(who, INCAPACITATED)
        if why:
            raise Refused(f"{who.name} is {why}, and cannot act.")


def _refuse_if_stopped(who: Creature, what: Stopped) -> None:
    if label := stopped_by(who, what):
        raise Refused(f"{who.name} is {label}, which rules out {what}. {ANYWAY}")


def cost_now(state: State, who: Creature, name: str, takes: Takes, anyway: bool = False) -> Cost:
    """What something takes at this point of the turn order. It is refused if that is spent.

    Out of turn, an action takes the reaction, as an opportunity attack or a readied spell does.
    """
    refuse_unless_able(who)
    if anyway or who.name not in state.order:
        return "nothing"
    acting = kit.whose_turn(state)
    if SURPRISED in who.effects and state.rules.edition == "2014":
        raise Refused(f"{who.name} is surprised, and loses this turn. {ANYWAY}")
    if takes == "legendary action" and acting == who.name:
        raise Refused(f"A legendary action comes after another's turn. {ANYWAY}")
    if takes == "reaction" or (acting != who.name and takes in ("action", "bonus action")):
        if who.reacted:
            raise Refused(f"It is {acting}'s turn, and {who.name} has no reaction left. {ANYWAY}")
        _refuse_if_stopped(who, "reactions")
        return "reaction"
    if who.effects and takes in ("action", "bonus action"):
        other: Takes = "action" if takes == "bonus action" else "bonus action"
        if used(state, who.name, other):
            _refuse_if_stopped(who, "taking both an action and a bonus action")
    if takes == "bonus action" and name in used(state, who.name, "action"):
        raise Refused(f"{who.name} has used {name} for this turn. {ANYWAY}")
    if state.turn and (made := used(state, who.name, takes)):
        routines = state.figures_of(who.name).block.routines if takes == "action" else ()
        if all(rest_of(routine, [*made, name]) is None for routine in routines):
            what = name if takes == "hit" else f"the {takes}"
            if takes != "hit" or name in made:
                raise Refused(f"{who.name} has used {what} for this turn. {ANYWAY}")
    return takes


def slot_for(state: State, who: str, action: Action, asked: int | None = None) -> int:
    """The level of the slot that an action would take, or 0. It is refused if it has run out."""
    counters, level = state.counters(who), action.spell.level if action.spell else 0
    if action.takes == "legendary action" and LEGENDARY_ACTIONS in counters:
        kit.refuse_if_short(counters, who, LEGENDARY_ACTIONS, action.cost)
    if asked and (action.limit or not level):
        raise Refused(f"{action.name} takes no spell slot.")
    if action.limit and not counters[uses(action)].value:
        until = "it recharges" if action.limit.recharge else f"a {action.limit.refills}"
        raise Refused(f"{who} cannot use {action.name} again until {until}.")
    if action.limit or not level:
        return 0
    if asked and asked < level:
        raise Refused(f"{action.name} needs a slot of level {level} or higher.")
    for slot in [asked] if asked else range(level, 10):
        if (left := counters.get(slots(slot))) and left.value:
            return slot
    raise Refused(f"{who} has no slot of level {asked or f'{level} or higher'} left.")


def pay(table: Table, who: Creature, action: Action, cost: Cost, slot: int) -> None:
    """Spend what `cost_now` and `slot_for` have allowed."""
    if cost != "nothing":
        table.record(Used(who.name, action.name, cost))
    if cost == "legendary action" and LEGENDARY_ACTIONS in table.state.counters(who.name):
        kit.change_figure(table, who.name, LEGENDARY_ACTIONS, -action.cost)
    if action.limit:
        kit.change_figure(table, who.name, uses(action), -1)
    if slot:
        kit.change_figure(table, who.name, slots(slot), -1)


def affords(state: State, who: Creature, action: Action) -> bool:
    """Whether the turn order and the counters allow an action now."""
    try:
        cost_now(state, who, action.name, action.takes)
        slot_for(state, who.name, action)
    except Refused:
        return False
    return True
