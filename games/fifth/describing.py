"""Stat blocks in words, so that a referee sees what will be played."""

from collections.abc import Iterable

from legendlog.games.fifth.blocks import (
    ABILITIES,
    Action,
    Block,
    Damage,
    Dice,
    Effect,
    Entry,
    Limit,
    Regeneration,
    Save,
    Spell,
    Strike,
)
from legendlog.kit import count, listed

_UNTIL = {
    "start of user's turn": "until the start of the user's next turn",
    "end of user's turn": "until the end of the user's next turn",
    "start of turn": "until the start of its next turn",
    "end of turn": "until the end of its next turn",
}
_TAKES = {"action": "", "hit": "on a hit, once a turn"}
_AIMS = {"enemy": "", "area": "area", "ally": "an ally", "self": "self"}
_DEFENCES = {"resistance": "resists", "immunity": "immune to", "vulnerability": "vulnerable to"}


def _joined(joint: str, *parts: object) -> str:
    """Those of the parts that are not empty, false or None."""
    return joint.join(str(part) for part in parts if part)


def _signed(dice: Dice) -> str:
    return str(dice) if str(dice).startswith("-") else f"+{dice}"


def _damage_words(damage: Iterable[Damage]) -> str:
    words, unless = "", None
    for each in damage:
        joint = " or " if unless and each.only == unless else " plus "
        part = _joined(" ", each.dice, each.type or "damage", each.only)
        words, unless = _joined(joint, words, part), each.unless
    return words


def effect_does(effect: Effect) -> str:
    """What an effect does, beyond what the rules say of a condition."""
    whose = "its grappler's" if effect.on_grapplers_turn else "its"
    return _joined(
        ", ",
        effect.attacks and f"{_signed(effect.attacks)} to attacks",
        effect.saves and f"{_signed(effect.saves)} to saves",
        effect.ac and f"{effect.ac:+} AC",
        effect.damage and f"hits add {_damage_words([effect.damage])}",
        effect.own_attacks and f"attacks with {effect.own_attacks}",
        effect.attacks_on_it and f"attacked with {effect.attacks_on_it}",
        effect.resists and f"resists {listed(effect.resists)}",
        effect.stops and f"rules out {effect.stops}",
        effect.escape and f"escape DC {effect.escape}",
        effect.speed and f"speed {effect.speed}",
        effect.harms and f"{_damage_words(effect.harms)} as {whose} turn begins",
    )


def effect_words(effect: Effect) -> str:
    """An effect's name, what it does and when it ends."""
    does = effect_does(effect)
    ends = _joined(
        " or ",
        effect.once and "for one attack",
        effect.until and _UNTIL[effect.until],
        effect.rounds and f"for {count(effect.rounds, 'round')}",
        effect.save_ends and "until it saves",
        effect.during and f"while {effect.during}",
        effect.damage_ends and "until it takes damage",
    )
    return _joined(" ", effect.name, does and f"({does})", ends, effect.only)


def _brought(source: Action | Save) -> str:
    effects = _joined(" and ", *map(effect_words, source.effects))
    if isinstance(source, Save) and source.first:
        effects = f"{source.first.name}, and if its next save fails too, {effects}"
    push = source.push and f"the target {source.push}"
    return _joined(" and ", _damage_words(source.damage), push, effects)


def _save_words(save: Save) -> str:
    test = _joined(" or ", f"DC {save.dc} {save.ability.title()}", _brought(save))
    return _joined(", ", test, save.half and "half on a success")


def _routine_words(routine: tuple[Strike, ...]) -> str:
    return " and ".join(f"{strike.count} × {listed(strike.among, 'or')}" for strike in routine)


def _guard_words(action: Action) -> str:
    if action.guard == "half damage":
        return "halves a hit's damage"
    return f"{action.guard_ac:+} AC against a {'hit' if action.guard == 'armor' else 'melee hit'}"


def _limit_words(limit: Limit) -> str:
    uses = f"recharge {limit.recharge}" if limit.recharge else f"{limit.uses}/{limit.refills}"
    uses = "once a round" if limit.recharge == 1 else uses
    more = limit.recharge and limit.uses > 1 and count(limit.uses, "use")
    return _joined(", ", more, uses, limit.shared and f"shared as {limit.shared}")


def _spell_words(spell: Spell, action: Action) -> str:
    more = _joined(
        " and ",
        spell.more_dice and count(spell.more_dice, "die", "dice"),
        spell.more_targets and count(spell.more_targets, "time" if action.times > 1 else "target"),
    )
    return _joined(
        ", ",
        f"level {spell.level} spell" if spell.level else "spell",
        spell.concentration and "concentration",
        more and not action.limit and f"+{more} per higher slot",
        spell.again and f"again each turn for its {spell.again}",
    )


def action_words(action: Action) -> str:
    """What an action does and what it costs, as one phrase without its name."""
    if not action.is_played:
        does = "kept as text"
    else:
        does = _joined(
            ", ",
            action.move,
            action.to_hit is not None and f"{action.to_hit:+} to hit",
            action.advantage and f"advantage {action.advantage}",
            _brought(action),
            action.heals and f"heals {action.heals}",
            action.temp_hp and f"{action.temp_hp} temp hp",
            action.guard and _guard_words(action),
            ", or ".join(map(_routine_words, action.routines)),
        )
    how = _joined(
        ", ",
        action.times > 1 and f"{action.times} times",
        action.needs and f"only {action.needs}",
        action.ranged and "ranged",
        action.magical and not action.spell and "magical",
        f"up to {action.targets} targets" if action.targets > 1 else _AIMS[action.aim],
        count(action.cost, action.takes)
        if action.cost > 1
        else _TAKES.get(action.takes, action.takes),
        action.limit and _limit_words(action.limit),
        action.spell and _spell_words(action.spell, action),
        action.text and action.is_played and "partly text",
    )
    drain = action.drains and f"its {listed(action.drains)} damage drains maximum hp"
    fed = action.feeds and " and heals the user"
    does = _joined("; ", does, action.save and _save_words(action.save), _joined("", drain, fed))
    return _joined(" ", does, how and f"({how})")


def _regeneration_words(regeneration: Regeneration) -> str:
    stopped_by = listed(regeneration.stopped_by, "or")
    return _joined(
        " ",
        f"regenerates {regeneration.amount} a turn",
        regeneration.from_zero and "even from 0",
        stopped_by and f"unless it took {stopped_by}",
    )


def _defence_words(block: Block) -> list[str]:
    groups: dict[str, list[str]] = {}
    for each in block.defences:
        verb = _DEFENCES[each.kind] + (" nonmagical" if each.unless_magical else "")
        groups.setdefault(verb, []).append(each.type)
    if block.immune_to:
        groups.setdefault("immune to", []).extend(block.immune_to)
    return [f"{verb} {listed(kinds)}" for verb, kinds in groups.items()]


def summary(entry: Entry) -> list[str]:
    """The lines that show what will be played of a stat block, and what is kept as text."""
    block = entry.block
    figures = _joined(
        ", ",
        f"hp {block.hp}, AC {block.ac}",
        block.level and f"level {block.level}",
        block.challenge and f"CR {block.challenge}",
        block.xp and f"{block.xp:,} XP",
        block.initiative is not None and f"initiative {block.initiative:+}",
        block.level and block.hit_dice and f"hit dice {block.hit_dice}",
    )
    bonuses = _joined(
        ", ",
        *(f"{name.title()} {score}" for name, score in zip(ABILITIES, block.scores, strict=True)),
        *(f"{ability.title()} save {bonus:+}" for ability, bonus in block.saves),
        *(f"{skill} {bonus:+}" for skill, bonus in block.skills),
    )
    features = _joined(
        "; ",
        *_defence_words(block),
        *block.knacks,
        block.regeneration and _regeneration_words(block.regeneration),
        block.legendary_actions and count(block.legendary_actions, "legendary action"),
        block.legendary_resistance and count(block.legendary_resistance, "legendary resistance"),
        block.slots and f"slots {'/'.join(map(str, block.slots))} each {block.slots_refill}",
        block.death_saves and "death saves",
    )
    played = [action for action in block.actions if action.is_played]
    kept = [trait.name for trait in block.traits]
    kept += [action.name for action in block.actions if not action.is_played]
    kept += [f"part of {action.name}" for action in played if action.text]
    lines = (
        f"{entry.name}: {figures}",
        bonuses,
        features and f"Also played: {features}",
        *(f"{action.name}: {action_words(action)}" for action in played),
        f"Kept as text: {', '.join(kept)}" if kept else "",
    )
    return [line for line in lines if line]
