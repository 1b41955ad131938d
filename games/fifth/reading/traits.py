"""Reads the traits that have rules, and keeps the others as text."""

from typing import cast, get_args

from attrs import evolve

from legendlog.games.fifth.blocks import Action, Block, Damage, Knack, Regeneration, Trait
from legendlog.games.fifth.reading.terms import (
    AMOUNT,
    AND,
    ITS,
    RULE_TERM,
    TYPE,
    USER,
    Mismatch,
    N,
    clipped,
    dice_of,
    pattern,
    sentences,
    types_in,
)

_REGENERATION = (
    rf"{USER} regains (?P<amount>{N}) hit points at the start of (?:each of )?{ITS} turns?"
    r"(?: if \w+ has at least 1 hit point)?\.?"
    rf"(?: if {USER} takes (?P<types>{TYPE}(?: damage)?(?:{AND}{TYPE}(?: damage)?){{0,5}}), "
    rf"this trait doesn't function (?:at the start of|on) (?:{USER}'s|{ITS}) next turn\.?)?"
    rf"(?P<zero> {USER} dies only if \w+ starts {ITS} turn with 0 hit points "
    r"and doesn't regenerate\.?)?"
)
_ALLY = (
    r"(?:the target|that creature) is within 5 (?:ft\.?|feet) "
    rf"of an ally of {USER} that isn't incapacitated"
)
_EXTRA = (
    rf"(?P<once>once per turn, )?{USER} (?:can )?deals? an extra (?P<amount>{AMOUNT}) "
    rf"(?P<type>{TYPE} )?damage "
    r"(?:when \w+ hits?(?: a target| a creature)?|to a (?:creature|target) \w+ hits?) "
    r"with an? (?:weapon )?attack(?P<edge> and ha(?:s|ve) advantage on the attack roll)?"
    rf"(?P<ally>(?: if|, or when) {_ALLY}"
    rf"(?: and {USER} doesn't have disadvantage on the attack roll)?)?\.?"
)
_MAGICAL = f"(?:{USER}'s?|{ITS}) weapon attacks are magical"
_INCLUDED = r"\((?:already )?included in [\w' ]{1,30}\)$"


def extra_damage(blank: Action, prose: str) -> Action | None:
    """The action of a trait that adds damage to one hit in each turn."""
    found = pattern(_EXTRA).fullmatch(prose)
    if not found or not (found["once"] or blank.text == "1/Turn."):
        return None
    try:
        damage = Damage(dice_of(found["amount"]), next(iter(types_in(found["type"] or "")), None))
    except Mismatch as mismatch:
        return evolve(blank, text=clipped(f"It is not played, since {mismatch}. {prose}"))
    if found["edge"] and not found["ally"]:
        damage = evolve(damage, only="with advantage")
    return evolve(blank, takes="hit", damage=(damage,), text=None)


def with_trait(block: Block, title: str, prose: str) -> Block:
    """The block with one more trait. Its actions must be there already."""
    if title.lower() in get_args(Knack):
        return evolve(block, knacks=(*block.knacks, cast(Knack, title.lower())))
    if found := pattern(r"legendary resistances? \((\d{1,2}) ?/ ?day").match(title):
        return evolve(block, legendary_resistance=int(found[1]))
    if (found := pattern(_REGENERATION).fullmatch(prose)) and "(" not in title:
        stopped_by = types_in(found["types"] or "")
        regeneration = Regeneration(int(found["amount"]), stopped_by, bool(found["zero"]))
        return evolve(block, regeneration=regeneration)
    left = [each for each in sentences(prose) if not pattern(_INCLUDED).search(each)]
    if pattern(rf"{_MAGICAL}(?:\.|$| and )").match(prose):
        left = [each for each in left if not pattern(_MAGICAL).fullmatch(each)]
        actions = (evolve(a, magical=a.magical or a.to_hit is not None) for a in block.actions)
        block = evolve(block, actions=tuple(actions))
    in_fights = any(pattern(RULE_TERM).search(each) for each in left)
    name = title if len(title) <= 60 else clipped(title.partition(" (")[0], 60)
    return evolve(block, traits=(*block.traits, Trait(name, clipped(prose), in_fights)))
