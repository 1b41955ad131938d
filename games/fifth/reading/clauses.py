"""The clauses of an action's prose that are understood, and what each does to the action."""

import re
from collections.abc import Callable
from typing import Any

from attrs import evolve, frozen

from legendlog.games.fifth.blocks import Action, Effect, Limit, Save, Until
from legendlog.games.fifth.reading.terms import (
    ABILITY,
    AMOUNT,
    CONDITION,
    COUNT,
    DAMAGES,
    FEET,
    ITS,
    SIZE,
    TARGET,
    USER,
    N,
    ability_of,
    count_of,
    damage_in,
    dice_of,
    pattern,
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
_WHO = f"(?P<who>each|one|up to {COUNT}) {ANYONE}"
_SUBJECT = f"(?:{TARGET} )?(?:also )?"
_CONDITIONS = f"(?!exhaustion)(?P<names>{CONDITION}(?:(?:,? and |, ){CONDITION}){{0,3}})"
_HAS = f"(?:has the |(?:is|be|becomes?|falls?) )?(?:knocked )?{_CONDITIONS}(?: conditions?)?"
_UNTIL = (
    "until the (?P<edge>start|end) of "
    f"(?P<whose>{ITS}|the target's|the creature's|{USER}'s) next turn"
)
_LASTING = f"(?: {_UNTIL}| for (?P<time>{N}) (?P<unit>round|minute|hour)s?)?"
_GRAPPLE_ENDS = "until (?:the|this) grapple ends"
_MUST_SAVE = (
    f"(?:{_WHO}|{TARGET}) must (?:succeed on|make) an? dc (?P<dc>{N}) (?P<ability>{ABILITY}) "
    "(?:saving throw|save)(?: against (?:this )?[a-z]+)?"
)
_EACH_TURN = "at the end of each of its turns"
_ROUNDS = {"round": 1, "minute": 10, "hour": 600}
_HALF = "half (?:as much |the )?damage"


def clause(words: str, stands_alone: bool = False) -> Callable[[Rule], Rule]:
    def add(rule: Rule) -> Rule:
        CLAUSES.append(Clause(words, rule, stands_alone))
        return rule

    return add


def effects_of(action: Action) -> tuple[Effect, ...]:
    """The effects that the words now being read are about: the save's, once there is one."""
    return (action.save or action).effects


def _changed(action: Action, **changes: Any) -> Action:
    if action.save:
        return evolve(action, save=evolve(action.save, **changes))
    return evolve(action, **changes)


def _with_effects(action: Action, *effects: Effect) -> Action:
    return _changed(action, effects=(*effects_of(action), *effects))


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


def _until(found: Found) -> Until | None:
    if not found["edge"]:
        return None
    theirs = pattern("its|their|the target's|the creature's").fullmatch(found["whose"])
    if found["edge"].lower() == "start":
        return "start of turn" if theirs else "start of user's turn"
    return "end of turn" if theirs else "end of user's turn"


def _names(found: Found) -> list[str]:
    return pattern(CONDITION).findall(found["names"].lower())


@clause(f"(?P<ability>{ABILITY}) saving throw: dc (?P<dc>{N})(?:, {_WHO})?$")
@clause(f"{_MUST_SAVE}(?: or(?= )|$)")
@clause(
    f"{_MUST_SAVE}(?:, taking|, and takes) (?P<damage>{DAMAGES}) on a fail(?:ed save|ure)"
    f"(?P<half>,? (?:or|and) {_HALF} on a success(?:ful one|ful save)?)?"
)
def _save(action: Action, found: Found) -> Action | None:
    parts = found.groupdict()
    who = (found["who"] or "one").lower()
    if action.save or (who == "each" and action.to_hit is not None):
        return None
    damage = damage_in(parts.get("damage") or "")
    save = Save(ability_of(found["ability"]), int(found["dc"]), damage, bool(parts.get("half")))
    aimed = (
        evolve(action, aim="area")
        if who == "each"
        else evolve(action, targets=count_of(who.split()[-1]))
    )
    return evolve(aimed, save=save)


@clause("(?:first )?failure:|on a fail(?:ed save|ure),")
def _failure(action: Action, found: Found) -> Action | None:
    return action if action.save else None


@clause(
    f"(?:success:|on a success(?:ful save)?,) (?:{TARGET} takes )?{_HALF}(?: only)?"
    "(?: and (?:isn't|is not) [a-z ]{1,30}$)?",
    stands_alone=True,
)
def _half(action: Action, found: Found) -> Action | None:
    return _changed(action, half=True) if action.save and action.save.damage else None


@clause(
    f"if (?:the )?target is (?:an? {ANYONE}|{SIZE} or smaller),|if the target can see {USER},"
    f"|{TARGET} (?:is subjected to the following effect|must make the following saving throw)"
)
def _taken_as_met(action: Action, found: Found) -> Action | None:
    return None if action.save and "Failure:" not in found.string[: found.start()] else action


@outcome(f"(?:{_SUBJECT}takes? (?:an extra )?)?(?P<damage>{DAMAGES})")
def _damage(action: Action, found: Found) -> Action | None:
    return _changed(action, damage=(action.save or action).damage + damage_in(found["damage"]))


@outcome(
    rf"{_SUBJECT}{_HAS}(?: \(escape dc {N}\))?"
    rf"(?: from (?:one of {COUNT}|all {COUNT}|both(?: of {USER}'s front)?) [a-z]+)?{_LASTING}"
)
def _conditions(action: Action, found: Found) -> Action | None:
    rounds = int(found["time"]) * _ROUNDS[found["unit"].lower()] if found["time"] else None
    # What outlasts the count of rounds outlasts any fight, and so stays until a rest.
    lasting = Effect("", _until(found), rounds if rounds and rounds <= 1_000 else None)
    return _with_effects(action, *(evolve(lasting, name=name) for name in _names(found)))


@clause(f"{_SUBJECT}{_HAS} {_GRAPPLE_ENDS}")
@clause(f"(?:{_GRAPPLE_ENDS}|while (?P<during>{CONDITION})(?: in this way)?), {_SUBJECT}{_HAS}")
def _meanwhile(action: Action, found: Found) -> Action | None:
    during = (found.groupdict().get("during") or "grappled").lower()
    for effect in effects_of(action):
        if effect.name == during:
            return _with_effects(action, *(evolve(effect, name=name) for name in _names(found)))
    return None


@outcome(f"{TARGET} gains 1 exhaustion level")
def _exhaustion(action: Action, found: Found) -> Action | None:
    return _with_effects(action, Effect("exhaustion"))


@clause(
    f"(?:{_EACH_TURN}, )?{_SUBJECT}(?:can repeat|repeats) the sav(?:e|ing throw)(?: {_EACH_TURN})?"
    ", ending the (?:effect|condition|poison)(?: on itself)? on a success$",
    stands_alone=True,
)
def _repeated(action: Action, found: Found) -> Action | None:
    if not (action.save and action.save.effects and _EACH_TURN in found[0].lower()):
        return None
    effects = (evolve(each, save_ends=each.name != "prone") for each in action.save.effects)
    return _changed(action, effects=tuple(effects))


@clause("after 1 minute, it succeeds automatically")
def _at_most_a_minute(action: Action, found: Found) -> Action | None:
    effects = tuple(evolve(e, rounds=10) if e.save_ends else e for e in effects_of(action))
    return _changed(action, effects=effects) if any(e.save_ends for e in effects) else None


@outcome(
    f"{_SUBJECT}has disadvantage on (?:(?P<once>the next attack roll it makes)|attack rolls) "
    + _UNTIL.replace("until", "(?:until|before)")
)
def _hampered(action: Action, found: Found) -> Action | None:
    effect = Effect(action.name, _until(found), once=bool(found["once"]))
    return _with_effects(action, evolve(effect, own_attacks="disadvantage"))


@outcome(
    "the next attack roll made against the target "
    f"{_UNTIL.replace('until', 'before')} has advantage"
)
def _exposed(action: Action, found: Found) -> Action | None:
    effect = Effect(action.name, _until(found), once=True, attacks_on_it="advantage")
    return _with_effects(action, effect)


@outcome(f"{_SUBJECT}takes a (?P<ac>-{N}) penalty to ac {_UNTIL}")
def _weakened(action: Action, found: Found) -> Action | None:
    return _with_effects(action, Effect(action.name, _until(found), ac=int(found["ac"])))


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


ASIDE = (
    rf"{_SUBJECT}(?:(?:is|be) )?(?:pushed|pulled) (?:up to )?{FEET}(?: straight)?"
    rf"(?: (?:away(?: from {USER})?|toward {USER}))?"
    rf"|{USER} (?:pushes|pulls) the target (?:up to )?{FEET} straight (?:away from|toward) itself"
    rf"|{USER} (?:can )?(?:moves?|teleports?) up to (?:(?:half )?{ITS} speed|{FEET})"
    r"(?: without provoking opportunity attacks| to an unoccupied space it can see)?"
)
"""Movement, which is left to the referee but sets no condition on what follows."""
