"""Playing an action of any kind, with one rule for each of its parts."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated

from attrs import define, evolve

from legendlog import kit
from legendlog.games.fifth.attacks import Blow, Grants, damage_of_a_hit, roll_attack, roll_damage
from legendlog.games.fifth.blocks import Action, Damage, Dice, Effect, Move, Save
from legendlog.games.fifth.circumstances import circumstances
from legendlog.games.fifth.conditions import (
    INCAPACITATED,
    Concentrated,
    having,
    inflict,
    stop_concentrating,
)
from legendlog.games.fifth.economy import ANYWAY, Used, cost_now, pay, rest_of, slot_for, used
from legendlog.games.fifth.health import (
    Amounts,
    change_life,
    damage_taken,
    give_temp_hp,
    halved,
    harm,
    heal,
    set_most_hp,
)
from legendlog.games.fifth.rolls import COVER, D20Test, Modifiers, saves
from legendlog.games.fifth.state import OUT, Creature, State, Table, game
from legendlog.kit import Event, Library, Named, Refused, Words, count, listed


@define
class Asked:
    """All that a line says of how an action is used."""

    grants: Grants
    modifiers: Modifiers
    slot: int | None
    extras: list[Action]
    """The extra damage that is still to be added to a hit."""
    anyway: bool


@game.event("fifth.action_used")
class ActionUsed(Event):
    who: str
    action: Words
    targets: tuple[Named, ...]
    spell: bool

    def told(self) -> str:
        on = f" on {listed(self.targets)}" if self.targets not in ((), (self.who,)) else ""
        return f"{self.who} {'casts' if self.spell else 'uses'} {self.action}{on}."


@game.event("fifth.moved", "{who} {move}.")
class Moved(Event):
    who: str
    move: Annotated[Move, Library()]


def _more(dice: Dice, number: int) -> Dice:
    return evolve(dice, count=dice.count + number)


def _first_more(damages: tuple[Damage, ...], number: int) -> tuple[Damage, ...]:
    return (*(evolve(each, dice=_more(each.dice, number)) for each in damages[:1]), *damages[1:])


@lru_cache(maxsize=1024)
def at_level(action: Action, slot: int) -> Action:
    """A spell as it is when it is cast with a slot of that level."""
    if not action.spell or (above := slot - action.spell.level) <= 0:
        return action
    dice, targets = above * action.spell.more_dice, above * action.spell.more_targets
    save = action.save
    if save and not action.damage:
        save = evolve(save, damage=_first_more(save.damage, dice))
    return evolve(
        action,
        damage=_first_more(action.damage, dice),
        save=save,
        heals=action.heals and _more(action.heals, dice),
        times=action.times + targets * (action.times > 1),
        targets=action.targets + targets,
    )


def _slot_of(state: State, who: Creature, extra: Action, asked: Asked) -> int:
    return slot_for(state, who.name, extra, asked.slot if extra.spell else None)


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


def suits(state: State, who: Creature, action: Action, target: Creature) -> bool:
    """Whether a target is as an action needs it to be."""
    return not action.needs or action.needs in circumstances(state, who, target)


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
        _slot_of(state, who, extra, asked)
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
    _play(table, who, action, targets, asked)
    if spell and spell.concentration and action.save and not (spell.again or action.damage):
        holds = any(tie.by == who.name and tie.concentration for tie in state.ties)
        if not holds and action.save.effects:
            stop_concentrating(table, who)


def _play(
    table: Table, who: Creature, action: Action, targets: list[Creature], asked: Asked
) -> None:
    if action.move:
        table.report(Moved, who.name, action.move)
    if action.times > 1:
        targets = [targets[n % len(targets)] for n in range(action.times)]
    if action.to_hit is not None:
        _attack(table, who, action, targets, asked)
        return
    if action.save:
        _force_save(table, who, action, action.save, targets, asked.grants)
    damages = damage_of_a_hit(who, action, ())
    rolls = [roll_damage(table, who, damages) for _ in range(action.times)] if damages else []
    for n, target in enumerate(targets):
        if rolls and target.life not in OUT:
            _deal(table, who, action, target, rolls[n % action.times])
        _give_effects(table, who, action, target, action.effects)
    for dice, give in ((action.heals, heal), (action.temp_hp, give_temp_hp)):
        total = kit.throw(table, who.name, str(dice), action.name) if dice else 0
        for target in targets if dice else ():
            give(table, target, total)


def _attack(
    table: Table, who: Creature, action: Action, targets: list[Creature], asked: Asked
) -> None:
    """Every d20 comes first and then all the damage, so no save takes a die typed for those."""
    blows = []
    for target in targets:
        blows.append(roll_attack(table, who, target, action, asked.grants, asked.modifiers))
    for blow in blows:
        if blow.outcome != "miss" or table.by_hand:
            blow.amounts = _damage_of(table, who, action, blow, asked)
    for blow in blows:
        if blow.outcome != "miss" and blow.target.life not in OUT:
            _land(table, who, action, blow)


def _damage_of(table: Table, who: Creature, action: Action, blow: Blow, asked: Asked) -> Amounts:
    """Roll the damage of an attack, with any extra damage. A miss has none."""
    state = table.state
    damages = damage_of_a_hit(who, action, blow.met)
    extras = [each for each in asked.extras if any(d.counts(blow.met) for d in each.damage)]
    if blow.outcome == "miss":
        # They are checked as for a hit, so that no refusal gives a hidden AC away.
        for extra in extras:
            damages += at_level(extra, _slot_of(state, who, extra, asked)).damage
        for damage in damages:
            table.spare(damage.dice.sides, damage.dice.count * (1 + blow.defenceless))
        return {}
    # A refusal for lack of damage dice would tell of a hit, and so give a hidden AC away.
    table.may_draw()
    for extra in extras:
        asked.extras.remove(extra)
        slot = _slot_of(state, who, extra, asked)
        table.report(ActionUsed, who.name, extra.name, (), bool(extra.spell))
        pay(table, who, extra, cost_now(state, who, extra.name, "hit", asked.anyway), slot)
        damages += at_level(extra, slot).damage
    amounts = roll_damage(table, who, damages, blow.outcome == "critical hit") if damages else {}
    return halved(amounts) if blow.halved else amounts


def _deal(
    table: Table,
    who: Creature,
    action: Action,
    target: Creature,
    amounts: Amounts,
    critical: bool = False,
) -> None:
    """Deal an action's damage, and drain what it drains."""
    state, magical = table.state, action.magical or bool(action.spell)
    harm(table, target, amounts, magical, critical)
    if action.drains:
        draining: Amounts = {kind: amounts[kind] for kind in amounts if kind in action.drains}
        drained = damage_taken(state, target, draining, magical)
        if drained and target.life not in OUT:
            set_most_hp(table, target, max(0, state.figures_of(target.name).most_hp - drained))
        if action.feeds:
            heal(table, who, drained)


def _land(table: Table, who: Creature, action: Action, blow: Blow) -> None:
    """Deal the damage and the riders of an attack that hit."""
    target, critical = blow.target, blow.outcome == "critical hit"
    if blow.amounts:
        _deal(table, who, action, target, blow.amounts, critical)
    if action.push and target.life not in OUT:
        table.report(Moved, target.name, action.push)
    if action.effects:
        given = tuple(each for each in action.effects if not each.only or each.only in blow.met)
        _give_effects(table, who, action, target, given)
    if action.save and target.life not in OUT:
        table.may_draw()
        _force_save(table, who, action, action.save, [target], Grants())


def _force_save(
    table: Table, who: Creature, action: Action, save: Save, targets: list[Creature], grants: Grants
) -> None:
    """Each target saves, and then one roll of the damage serves for all."""
    state, magical = table.state, action.magical or bool(action.spell)
    passed = []
    for target in targets:
        covered = (
            ((COVER[grants.cover], "cover"),) if grants.cover and save.ability == "dex" else ()
        )
        test = D20Test(covered, grants.advantage, grants.disadvantage)
        if magical and "magic resistance" in state.figures_of(target.name).block.knacks:
            test.advantage += ("magic resistance",)
        passed.append(saves(table, target, save.ability, save.dc, test))
    amounts = {}
    if save.damage and (save.half or not all(passed)):
        amounts = roll_damage(table, who, save.damage)
    else:
        for damage in save.damage:
            table.spare(damage.dice.sides, damage.dice.count)
    for target, made in zip(targets, passed, strict=True):
        knacks = state.figures_of(target.name).block.knacks
        evades = save.half and save.ability == "dex" and "evasion" in knacks
        halves = (save.half if made else 2) - (evades and not having(target, INCAPACITATED))
        if amounts and halves:
            taken = amounts if halves == 2 else halved(amounts)
            if made:
                harm(table, target, taken, magical)
            else:
                _deal(table, who, action, target, taken)
        if not made:
            if save.push and target.life not in OUT:
                table.report(Moved, target.name, save.push)
            _give_effects(table, who, action, target, (save.first,) if save.first else save.effects)


def _give_effects(
    table: Table, who: Creature, action: Action, target: Creature, given: tuple[Effect, ...]
) -> None:
    concentrating = bool(action.spell and action.spell.concentration)
    if given and target.life not in OUT and (who.concentration or not concentrating):
        inflict(table, who.name, target, given, action.save, concentrating)
        if target.exhaustion >= 6:
            change_life(table, target, "dead")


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
        _play(table, who, part, reached, asked)
        asked.grants.charge = False
