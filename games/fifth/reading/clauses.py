"""What a clause of an action's prose is, and those for saves, damage, moving and guarding."""

import re
from collections.abc import Callable
from typing import Any

from attrs import evolve, frozen

from legendlog.games.fifth.blocks import Action, Effect, Limit, Move, Save, When
from legendlog.games.fifth.reading.terms import (
    ABILITY,
    AMOUNT,
    COUNT,
    DAMAGES,
    FEET,
    ITS,
    SIZE,
    TARGET,
    TYPE,
    USER,
    N,
    ability_of,
    count_of,
    damage_in,
    dice_of,
    pattern,
    types_in,
)

Found = re.Match[str]
Rule = Callable[[Action, Found], Action | None]


@frozen
class Clause:
    """Some words, and the action that they make of the one so far, or None if they do not fit."""

    words: str
    rule: Rule
    stands_alone: bool
    """It keeps its meaning after words that were not understood."""


CLAUSES: list[Clause] = []

_SHAPE = "(?:cone|line|cube|sphere|cylinder|emanation|radius)"
AREA = (
    rf"an? (?:{FEET}(?:[ -](?:long|wide|radius|high|tall))?,? (?:by )?){{1,2}}{_SHAPE}"
    rf"(?: that is {FEET} wide)?|a line that is {FEET} long and {FEET} wide"
)
_KIND = "(?:an? )?(?:undead|elf|construct)"
_PLACE = (
    rf"(?:that is )?within {FEET}(?: of (?:{USER}|itself|him|her|that point))?"
    rf"|in (?:{AREA}|(?:that|the) (?:area|{_SHAPE})|{USER}'s space)|(?:that )?{USER} can see"
    rf"|(?:originating from|centered on) (?:(?:a|that) point|{USER})|of (?:{USER}'s|{ITS}) choice"
    rf"|(?:that|and) can (?:see|hear)(?: or hear)? {USER}|and aware of it|not grappled by {USER}"
    r"|and each object that isn't being worn or carried"
    rf"|(?:(?:that|and) isn't|other than) {_KIND}(?: or {_KIND})?"
)
ANYONE = (
    rf"(?:{SIZE} or smaller )?(?:living |non-undead )?(?:creature|target|enem(?:y|ie)|humanoid)s?"
    rf"(?: (?:{_PLACE})){{0,5}}"
)
"""A target whose size, kind and place are taken to fit, since there is no map."""
FITTING = f"(?:the )?target is (?:an? {ANYONE}(?: or a flammable object)?|{SIZE} or smaller)"
SUBJECT = f"(?:{TARGET} )?(?:also )?"
_WHO = f"(?P<who>each|one|up to {COUNT}) {ANYONE}"
_NEEDS: dict[When, str] = {
    "against a target in its grapple": f"grappled by {USER}",
    "against a prone target": "that has the prone condition",
    "against a grappled, restrained or incapacitated target": (
        "that is willing or that has the grappled, incapacitated, or restrained condition"
    ),
}
_MUST_SAVE = (
    f"(?:{_WHO}|{TARGET}) must (?:succeed on|make) an? dc (?P<dc>{N}) (?P<ability>{ABILITY}) "
    "(?:saving throw|save)(?: against (?:this )?[a-z]+)?"
)
_HALF = "half (?:as much |the )?damage"


def clause(words: str, stands_alone: bool = False) -> Callable[[Rule], Rule]:
    def add(rule: Rule) -> Rule:
        CLAUSES.append(Clause(words, rule, stands_alone))
        return rule

    return add


def effects_of(action: Action) -> tuple[Effect, ...]:
    """The effects that the words now being read are about: the save's, once there is one."""
    return (action.save or action).effects


def changed(action: Action, **changes: Any) -> Action:
    if action.save:
        return evolve(action, save=evolve(action.save, **changes))
    return evolve(action, **changes)


def outcome(words: str) -> Callable[[Rule], Rule]:
    """Add a clause that says what a hit or a failed save brings, where it is clear which."""

    def add(rule: Rule) -> Rule:
        def checked(action: Action, found: Found) -> Action | None:
            if not action.save:
                return None if action.to_hit is None else rule(action, found)
            before = found.string[: found.start()]
            is_apart = before.endswith(". ") and "Failure:" not in before
            return None if action.save.half or is_apart else rule(action, found)

        clause(words)(checked)
        return rule

    return add


@clause(
    f"(?P<ability>{ABILITY}) saving throw: dc (?P<dc>{N})"
    f"(?:, {_WHO}(?: (?P<needs>{'|'.join(_NEEDS.values())}))?)?$"
)
@clause(f"{_MUST_SAVE}(?: or(?= )|$)")
@clause(
    f"{_MUST_SAVE}(?:, taking|, and takes) (?P<damage>{DAMAGES}) on a fail(?:ed save|ure)"
    f"(?P<half>,? (?:or|and) {_HALF} on a success(?:ful one|ful save)?)?"
)
def _save(action: Action, found: Found) -> Action | None:
    parts = found.groupdict()
    who = (found["who"] or "one").lower()
    said = parts.get("needs") or ""
    needs = next((when for when in _NEEDS if pattern(_NEEDS[when]).fullmatch(said)), None)
    if action.save or ((who == "each" or needs) and action.to_hit is not None):
        return None
    damage = damage_in(parts.get("damage") or "")
    save = Save(ability_of(found["ability"]), int(found["dc"]), damage, bool(parts.get("half")))
    aimed = (
        evolve(action, aim="area")
        if who == "each"
        else evolve(action, targets=count_of(who.split()[-1]))
    )
    return evolve(aimed, save=save, needs=needs)


@clause("(?:first )?failure:|on a fail(?:ed save|ure),")
def _failure(action: Action, found: Found) -> Action | None:
    return action if action.save else None


@clause(
    f"(?:success:|on a success(?:ful save)?,) (?:{TARGET} takes )?{_HALF}(?: only)?"
    "(?: and (?:isn't|is not) [a-z ]{1,30}$)?",
    stands_alone=True,
)
def _half(action: Action, found: Found) -> Action | None:
    return changed(action, half=True) if action.save and action.save.damage else None


@clause(
    f"if {FITTING},|if the target can see {USER},"
    f"|{TARGET} (?:is subjected to the following effect|must make the following saving throw)"
)
def _taken_as_met(action: Action, found: Found) -> Action | None:
    return None if action.save and "Failure:" not in found.string[: found.start()] else action


@outcome(f"(?:{SUBJECT}takes? (?:an extra )?)?(?P<damage>{DAMAGES})")
def _damage(action: Action, found: Found) -> Action | None:
    return changed(action, damage=(action.save or action).damage + damage_in(found["damage"]))


@outcome(
    f"(?:its|the target's) hit point maximum decreases by an amount equal to the (?P<type>{TYPE} )?"
    "damage taken"
)
def _drains(action: Action, found: Found) -> Action | None:
    if action.save and action.to_hit is not None:
        return None
    dealt = tuple(each.type for each in (action.save or action).damage if each.type)
    return evolve(action, drains=types_in(found["type"] or "") or dealt) if dealt else None


@clause(f"{USER} regains hit points equal to that amount")
def _feeds(action: Action, found: Found) -> Action | None:
    return evolve(action, feeds=True) if action.drains else None


_FAR = f"(?:up to )?(?=(?P<feet>{N})){FEET}"


@outcome(
    f"{SUBJECT}(?:(?:is|be) )?(?P<how>push|pull)ed {_FAR}(?: straight)?"
    f"(?: (?:away(?: from {USER})?|toward {USER}))?"
)
@outcome(f"{USER} (?P<how>push|pull)e?s the target {_FAR} straight (?:away from|toward) itself")
def _pushes(action: Action, found: Found) -> Action | None:
    feet = int(found["feet"])
    return changed(action, push=Move("is pushed" if found["how"] == "push" else "is pulled", feet))


MOVES = (
    f"{USER} (?:can )?(?P<how>(?:move|teleport|swim|jump)s?|fly|flies) up to "
    f"(?:(?P<half>half )?{ITS} (?:fly |swim )?speed|{_FAR})"
    "(?:(?P<safely> without provoking opportunity attacks)| to an unoccupied space it can see"
    "|(?P<charge> straight toward an enemy it can see))?"
)


@clause(MOVES)
def with_move(action: Action, found: Found) -> Action | None:
    verb = found["how"].lower().replace("fly", "flies").removesuffix("s")
    how: Any = "charges" if found["charge"] else f"{verb}s"
    feet = int(found["feet"]) if found["feet"] else None
    move = Move(how, feet, bool(found["half"]), bool(found["safely"]))
    return None if action.save or action.is_played else evolve(action, move=move)


@clause(
    f"(?:(?P<other>the target|{_WHO})|{USER}) (?:magically )?(?:re)?gains? (?P<amount>{AMOUNT}) "
    "(?P<temporary>temporary )?hit points"
)
def _heals(action: Action, found: Found) -> Action | None:
    if action.is_played or found["who"] not in (None, "one", "One"):
        return None
    aimed, dice = evolve(action, aim="ally" if found["other"] else "self"), dice_of(found["amount"])
    return evolve(aimed, temp_hp=dice) if found["temporary"] else evolve(aimed, heals=dice)


@clause(
    f"(?:failure or success: )?{USER} can't take this action again "
    "until the start of its next turn",
    stands_alone=True,
)
def _once_a_round(action: Action, found: Found) -> Action | None:
    return None if action.limit else evolve(action, limit=Limit(recharge=1))


_HIT = (
    f"{USER} (?:is|are) hit by an? (?P<melee>melee )?attack(?: roll)?(?: while holding a weapon)?"
)


@clause(
    rf"trigger: {_HIT}\. response: {USER} (?:halves the (?:attack's )?damage|adds (?P<ac>{N}) to "
    rf"{ITS} ac against th(?:at|e) attack, possibly causing (?:it|the attack) to miss)"
)
@clause(
    rf"{USER} adds? (?P<ac>{N}) to {ITS} ac against one (?P<melee>melee )?attack that would hit "
    rf"\w+(?:\. to do so, {USER} must see the attacker and be wielding a (?:melee weapon|shield))?"
)
@clause(
    rf"{USER} halves? the damage (?:that )?{USER} takes? from an? (?P<melee>melee )?attack that "
    rf"hits \w+(?:\. {USER} must be able to see the attacker)?"
)
def _guard(action: Action, found: Found) -> Action | None:
    ac = found.groupdict().get("ac")
    if action.is_played or (found["melee"] and not ac):
        return None
    guard = evolve(action, takes="reaction", aim="self", guard_ac=int(ac or 0))
    return evolve(
        guard, guard="melee armor" if found["melee"] else "armor" if ac else "half damage"
    )
