"""Using an action: what can refuse it, what it costs, and the attacks of a multiattack."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from legendlog import kit
from legendlog.games.fifth.blocks import Action
from legendlog.games.fifth.circumstances import suits
from legendlog.games.fifth.conditions import (
    Concentrated,
    stop_concentrating,
)
from legendlog.games.fifth.economy import ANYWAY, Used, cost_now, pay, rest_of, slot_for, used
from legendlog.games.fifth.outcomes import ActionUsed, Asked, Moved, play, slot_of
from legendlog.games.fifth.spells import at_level
from legendlog.games.fifth.state import OUT, Creature, State, Table
from legendlog.kit import Refused, count


def _refuse_targets(who: Creature, action: Action, targets: Sequence[Creature]) -> None:
    most = action.times if action.times > 1 else action.targets
    if not targets and action.is_played:
        raise Refused(f"Say whom {action.name} is used on.")
    if action.aim == "self" and targets != [who]:
        raise Refused(f"{action.name} works only on {who.name}.")
    if len(targets) > most and action.aim != "area" and action.is_played:
        raise Refused(f"{action.name} reaches at most {count(most, 'creature')}.")
    for n, target in enumerate(targets):
        if target.life in OUT:
            raise Refused(f"{target.name} is {target.life}.")
        if n and action.times == 1 and any(target is other for other in targets[:n]):
            raise Refused(f"{target.name} is named twice.")
        if target is who and action.aim == "enemy" and action.is_played:
            raise Refused(f"{who.name} needs someone else to use {action.name} on.")


def _refuse_unsuited(state: State, who: Creature, action: Action, targets: list[Creature]) -> None:
    if not all(suits(state, who, action, target) for target in targets):
        raise Refused(f"{who.name}'s {action.name} works only {action.needs}. {ANYWAY}")


def use(table: Table, who: Creature, action: Action, targets: list[Creature], asked: Asked) -> None:
    """Pay for an action and play it. All that could refuse it comes before the first die."""
    state, spell = table.state, action.spell
    if action.guard or action.takes == "hit":
        how = "by itself when an attack hits" if action.guard else "as `plus` in an attack"
        raise Refused(f"{action.name} is used {how}.")
    for extra in asked.extras:
        if extra.spell and spell:
            raise Refused(f"{extra.name} goes with a weapon, and {action.name} is a spell.")
        cost_now(state, who, extra.name, "hit", asked.anyway)
        slot_of(state, who, extra, asked)
    if action.routines:
        _multiattack(table, who, action, targets, asked)
        return
    if spell and spell.again and who.concentration and who.concentration[0] == action.name:
        cost = cost_now(state, who, action.name, spell.again, asked.anyway)
        paid, slot, action = Action(action.name), 0, at_level(action, who.concentration[1])
    else:
        cost = cost_now(state, who, action.name, action.takes, asked.anyway)
        slot = slot_for(state, who.name, action, asked.slot if spell or not asked.extras else None)
        paid, action = action, at_level(action, slot) if slot else action
    _refuse_targets(who, action, targets)
    if action.needs and not asked.anyway:
        _refuse_unsuited(state, who, action, targets)
    if action.to_hit is None or spell:
        names = tuple(dict.fromkeys(target.name for target in targets))
        table.report(ActionUsed, who.name, action.name, names, bool(spell))
    pay(table, who, paid, cost, slot)
    if paid.spell and paid.spell.concentration:
        stop_concentrating(table, who)
        table.record(Concentrated(who.name, action.name, slot))
    play(table, who, action, targets, asked)
    if spell and spell.concentration and action.save and not (spell.again or action.damage):
        holds = any(tie.by == who.name and tie.concentration for tie in state.ties)
        if not holds and action.save.effects:
            stop_concentrating(table, who)


def strongest(actions: Iterable[Action]) -> Action | None:
    """The one with the most damage on average, of those that spend no use and no slot."""

    def damage(action: Action) -> float:
        parts = (*action.damage, *(action.save.damage if action.save else ()))
        return action.times * sum(each.dice.mean for each in parts if each.counts(()))

    return max((each for each in actions if each.is_free), key=damage, default=None)


def parts_left(state: State, who: Creature, action: Action, afresh: bool = False) -> list[Action]:
    """The attacks of a multiattack that are left in this turn, each at its strongest choice.

    A part that spends something or needs concentration is left to a line of its own. So is one that
    fills an area, unless it is all that a legendary action does.
    """
    by_name = state.figures_of(who.name).block.by_name
    made = used(state, who.name, "action") if action.takes == "action" and not afresh else []
    fitting = (rest_of(routine, made) for routine in action.routines)
    parts, aims = [], ("enemy",) if action.takes == "action" else ("enemy", "area")
    for among in next(filter(None, fitting), ()):
        choices = (by_name[name] for name in among if name in by_name)
        single = (c for c in choices if c.is_played and c.aim in aims and not c.routines)
        if part := strongest(c for c in single if not (c.spell and c.spell.concentration)):
            parts.append(part)
    return parts


def _multiattack(
    table: Table, who: Creature, action: Action, targets: list[Creature], asked: Asked
) -> None:
    """Make its attacks one by one. Once a target drops, the rest go to the next, or are kept.

    So is a part whose target is not as it needs. A charge counts for the first attack.
    """
    state = table.state
    parts = parts_left(state, who, action, asked.anyway)
    if not parts:
        cost_now(state, who, action.name, action.takes, asked.anyway)
        raise Refused(f"{action.name} has no attack left to make. Name one of its parts.")
    if parts[1:] and table.by_hand:
        raise Refused(f"With dice of your own, give each attack its line: with {parts[0].name}")
    whole = action.takes != "action"
    cost = cost_now(state, who, (action if whole else parts[0]).name, action.takes, asked.anyway)
    if cost == "reaction" and parts[1:]:
        raise Refused(f"It is {kit.whose_turn(state)}'s turn, so {who.name} gets only one attack.")
    slot_for(state, who.name, action)
    _refuse_targets(who, evolve(action, targets=len(parts), aim=parts[0].aim), targets)
    if not asked.anyway:
        _refuse_unsuited(state, who, parts[0], targets[:1])
    pay(table, who, action, cost if whole else "nothing", 0)
    if action.move:
        table.report(Moved, who.name, action.move)
    lives = [target.life for target in targets]
    for part in parts:
        standing = [each for each, life in zip(targets, lives, strict=True) if each.life == life]
        standing = [each for each in standing if asked.anyway or suits(state, who, part, each)]
        if not standing:
            continue
        if not whole and cost != "nothing":
            table.record(Used(who.name, part.name, cost))
        reached = standing if part.aim == "area" else standing[:1]
        if part.to_hit is None or part.spell:
            names = tuple(each.name for each in reached)
            table.report(ActionUsed, who.name, part.name, names, bool(part.spell))
        play(table, who, part, reached, asked)
        asked.grants.charge = False
