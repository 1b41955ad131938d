"""What comes of an action once it is paid for, with one rule for each of its parts."""

from typing import Annotated

from attrs import define

from legendlog import kit
from legendlog.games.fifth.attacks import Blow, Grants, damage_of_a_hit, roll_attack, roll_damage
from legendlog.games.fifth.blocks import Action, Effect, Move, Save
from legendlog.games.fifth.conditions import (
    INCAPACITATED,
    having,
    inflict,
)
from legendlog.games.fifth.economy import cost_now, pay, slot_for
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
from legendlog.games.fifth.spells import at_level
from legendlog.games.fifth.state import OUT, Creature, State, Table, game
from legendlog.kit import Event, Library, Named, Words, listed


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


def slot_of(state: State, who: Creature, extra: Action, asked: Asked) -> int:
    return slot_for(state, who.name, extra, asked.slot if extra.spell else None)


def play(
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
            damages += at_level(extra, slot_of(state, who, extra, asked)).damage
        for damage in damages:
            table.spare(damage.dice.sides, damage.dice.count * (1 + blow.defenceless))
        return {}
    # A refusal for lack of damage dice would tell of a hit, and so give a hidden AC away.
    table.may_draw()
    for extra in extras:
        asked.extras.remove(extra)
        slot = slot_of(state, who, extra, asked)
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
