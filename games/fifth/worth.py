"""What bots expect of an action, in hit points. It goes by the action's figures, never its name."""

from collections.abc import Iterable
from functools import lru_cache

from legendlog.games.fifth.blocks import Action, Block, Damage, DamageType, Effect
from legendlog.games.fifth.conditions import CONDITIONS, DEFENCELESS, INCAPACITATED

_ANYONE = Block(hp=1_000, ac=15)
_SHARES = {"resistance": 0.5, "immunity": 0.0, "vulnerability": 2.0}
_EDGE = 0.25
"""The share of a creature's damage that advantage or the like is taken to add or remove."""


def types_of(action: Action) -> set[DamageType | None]:
    return {each.type for each in (*action.damage, *(action.save.damage if action.save else ()))}


def _mean(damages: Iterable[Damage], target: Block, magical: bool) -> float:
    total = 0.0
    for damage in (damage for damage in damages if damage.counts(())):
        amount = damage.dice.mean
        for defence in target.defences:
            if defence.type == damage.type and not (magical and defence.unless_magical):
                amount *= _SHARES[defence.kind]
        total += amount
    return total


def _chances(action: Action, target: Block) -> tuple[float, float]:
    """The chance that an action reaches its target, and that the target then fails any save."""
    hits, fails, save = 1.0, 0.0, action.save
    if action.to_hit is not None:
        hits = min(19, max(1, 21 + action.to_hit - target.ac)) / 20
    if save:
        fails = min(20, max(0, save.dc - 1 - target.save(save.ability))) / 20
        fails **= 2 if action.spell and "magic resistance" in target.knacks else 1
    return hits, fails


@lru_cache(maxsize=16_384)
def damage_to(action: Action, target: Block, hp: int) -> float:
    """The damage to expect on a target, which can lose no more than `hp`."""
    (hits, fails), magical = _chances(action, target), action.magical or bool(action.spell)
    expected = min(hp, _mean(action.damage, target, magical))
    if action.save:
        whole = _mean(action.save.damage, target, magical)
        expected += fails * min(hp, whole) + (1 - fails) * min(hp, whole / 2) * action.save.half
    return min(hp, hits * expected * action.times)


@lru_cache(maxsize=4_096)
def threat(block: Block, target: Block = _ANYONE) -> float:
    """The damage that a creature can deal in every round, with nothing spent."""
    free = [action for action in block.actions if action.is_free]
    each = {a.name: damage_to(a, target, target.hp) for a in free if a.takes == "action"}
    routines = (
        sum(strike.count * max(each.get(name, 0) for name in strike.among) for strike in routine)
        for routine in block.routines
    )
    extra = sum(damage_to(a, target, target.hp) for a in free if a.takes == "hit")
    return max([0, *each.values(), *routines]) + extra / 2


def sway(effect: Effect, rounds: float) -> float:
    """How many of a creature's turns an effect is worth, in a fight with so many `rounds` left."""
    rounds = min(rounds, 1 if effect.until or effect.once or effect.name == "prone" else 3)
    if effect.name in INCAPACITATED:
        return rounds * (1.5 if effect.name in DEFENCELESS else 1) / (1 + effect.save_ends / 2)
    does = CONDITIONS.get(effect.name, effect)
    parts = does.own_attacks, does.attacks_on_it, does.attacks, does.ac, does.damage, does.resists
    return rounds * _EDGE * (sum(map(bool, parts)) + bool(does.stops) / 2)


def hindrance(action: Action, target: Block, has: Iterable[str], rounds: float) -> float:
    """The damage that an action's effects deal to a target, or keep it from dealing.

    It `has` some effects already.
    """
    (hits, fails), idle = _chances(action, target), {*has, *target.immune_to}
    given = [(effect, hits) for effect in action.effects if not effect.only]
    if save := action.save:
        given += [(save.first, hits * fails)] if save.first else []
        given += [(effect, hits * fails ** (2 if save.first else 1)) for effect in save.effects]
    return sum(
        chance * sway(effect, rounds) * threat(target)
        + chance * min(rounds, 2) * _mean(effect.harms, target, action.magical)
        for effect, chance in given
        if effect.name not in idle
    )
