"""The bundled spells, which become actions once a caster's figures and a slot are put in."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from attrs import evolve, frozen

from legendlog.games.fifth.blocks import Action, Damage, Dice
from legendlog.kit import load, plain

_CANTRIPS_GROW_AT = (1, 5, 11, 17)


@frozen
class _Listed:
    action: Action
    adds_modifier: bool = False
    grows: Literal["dice", "times"] | None = None
    """What a cantrip has more of as its caster's level rises."""


@frozen
class _SpellFile:
    spells: tuple[_Listed, ...]


@cache
def _listed() -> dict[str, _Listed]:
    spells = load(Path(__file__).parent / "data" / "spells.toml", _SpellFile).spells
    return {plain(each.action.name): each for each in spells}


def names() -> list[str]:
    """The names of the bundled spells, in alphabetical order."""
    return [each.action.name for each in _listed().values()]


def spell(name: str, dc: int, to_hit: int, modifier: int, caster_level: int) -> Action | None:
    """A bundled spell as this caster casts it, or None if there is none of that name."""
    listed = _listed().get(plain(name))
    return recast(listed.action, dc, to_hit, modifier, caster_level) if listed else None


def recast(action: Action, dc: int, to_hit: int, modifier: int, caster_level: int | None) -> Action:
    """A spell with another caster's figures. Without a level, a cantrip keeps its dice."""
    listed = _listed().get(plain(action.name), _Listed(action))
    figures = {"bonus": modifier} if listed.adds_modifier else {}
    if listed.grows and caster_level is not None:
        tier = sum(max(caster_level, 1) >= level for level in _CANTRIPS_GROW_AT)
        if listed.grows == "times":
            action = evolve(action, times=tier)
        else:
            figures["count"] = tier

    def worked_out(damage: tuple[Damage, ...]) -> tuple[Damage, ...]:
        return tuple(evolve(each, dice=evolve(each.dice, **figures)) for each in damage)

    save = action.save
    return evolve(
        action,
        to_hit=None if action.to_hit is None else to_hit,
        damage=worked_out(action.damage),
        heals=evolve(action.heals, **figures) if action.heals else None,
        save=evolve(save, dc=dc, damage=worked_out(save.damage)) if save else None,
    )


def modifier_in(action: Action) -> int | None:
    """The casting modifier that a spell's dice show, if it is one of those that add it."""
    listed = _listed().get(plain(action.name))
    dice = action.heals or next((each.dice for each in action.damage), None)
    return dice.bonus if listed and listed.adds_modifier and dice else None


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
