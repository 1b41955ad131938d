"""The terms that the rest of the grammar is built from. Every repeat in them is bounded."""

import re
from functools import cache
from typing import cast, get_args

from legendlog.games.fifth.blocks import Ability, Condition, Damage, DamageType, Dice, When

ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

N = r"\d{1,6}"
COUNT = f"(?:{'|'.join(COUNTS)}|an?|[1-9])"
ABILITY = f"(?:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in ABILITY_NAMES)})"
TYPE = f"(?:{'|'.join(get_args(DamageType))})"
CONDITION = f"(?:{'|'.join(get_args(Condition))})"
SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
AND = "(?:,? and |,? or |, )"
FEET = rf"{N}(?:/{N})?[ -]?(?:feet|foot|ft\.?)"
DICE = rf"{N} ?d{N}(?: ?[+-] ?{N})?"
AMOUNT = rf"(?:{N} ?\( ?{DICE} ?\)|{DICE}|{N})"
DAMAGE = f"{AMOUNT} {TYPE} damage"
DAMAGES = f"{DAMAGE}(?:,? (?:plus|and) {DAMAGE}(?! if )){{0,5}}"
_LETTERS = r"[^\s.,:;()@—]{1,30}"
USER = (
    rf"(?:the (?!target|creature|victim|ally){_LETTERS}"
    rf"(?:(?<!'s) (?!can|never|or |and ){_LETTERS}){{0,2}}?|it|s?he|you"
    rf"|(?!the |if |one |each |an? )(?-i:[A-Z]{_LETTERS}(?: [A-Z]{_LETTERS})?))"
)
"""Whoever has the action: “the dragon”, a pronoun or a proper name."""
ITS = "(?:its|his|her|their|your)"
TARGET = "(?:(?:the|a|that) (?:target|creature)|it)"
CHARGE = rf"{USER} moved {N}\+ feet straight toward (?:it|the target) immediately before the hit"
CIRCUMSTANCES: dict[When, str] = {
    "with advantage": f"(?:the attack roll had advantage|{USER} had advantage on the attack roll)",
    "while bloodied": f"{USER} (?:is bloodied|has half (?:of )?{ITS} hit points or fewer)",
    "after a charge": CHARGE,
    "against a hurt target": "the target doesn't have all its hit points",
    "against a bloodied target": "the target is bloodied",
    "against a target in its grapple": f"the target is grappled by {USER}",
}
"""The words for each circumstance, as they follow “if”."""
ATTACK = (
    r"(?:(?:melee or ranged|melee|ranged)(?: weapon| spell)?|weapon|spell) attack(?: roll)? ?[:.]"
)
RULE_TERM = (
    r"\b(?:attack|damage|saving throw|saves?\b|hit point|hits?\b|ac\b|d20|initiative|spell|cast"
    rf"|(?:re)?actions?\b|turns?\b|surpris|resistan|immun|bloodied|concentrat|{CONDITION})"
)
"""A term of the fight rules. Text that holds none cannot change a fight."""


class Mismatch(Exception):
    """An average is not that of the dice beside it."""


@cache
def pattern(source: str) -> re.Pattern[str]:
    """A pattern that ignores case. It is compiled when first used, so that play starts at once."""
    return re.compile(source, re.IGNORECASE | re.ASCII)


def circumstance_in(words: str) -> When | None:
    """The circumstance that some words state, if they are “if” and nothing but one."""
    for when, said in CIRCUMSTANCES.items():
        if pattern(f"if {said}").fullmatch(words):
            return when
    return None


def sentences(prose: str) -> list[str]:
    """The sentences of some prose, without their full stops."""
    parts = re.split(r"\.\s+(?=[A-Z])", prose.strip())
    return [part.removesuffix(".") for part in parts if part]


def as_text(parts: list[str]) -> str | None:
    """Sentences joined into the text that is left to the referee."""
    return clipped(" ".join(f"{part}." for part in parts)) or None


def clipped(text: str, most: int = 8_000) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def count_of(word: str) -> int:
    if word.isdigit():
        return int(word)
    return COUNTS.index(word.lower()) + 1 if word.lower() in COUNTS else 1


def ability_of(word: str) -> Ability:
    return cast(Ability, word[:3].lower())


def types_in(text: str) -> tuple[DamageType, ...]:
    return tuple(pattern(rf"\b{TYPE}\b").findall(text.lower()))


def dice_of(amount: str) -> Dice:
    """The dice of an `AMOUNT`. Its average, which may be rounded either way, must agree."""
    stated, _, rolled = amount.lower().replace(" ", "").rstrip(")").rpartition("(")
    if "d" not in rolled:
        return Dice(bonus=int(rolled))
    dice = Dice(*map(int, re.findall(r"-?\d+", rolled)))
    if stated and abs(int(stated) - max(dice.mean, 1)) >= 1:
        raise Mismatch(f"{dice} averages {int(dice.mean)}, not {stated}")
    return dice


def damage_in(text: str) -> tuple[Damage, ...]:
    found = pattern(f"({AMOUNT}) ({TYPE}) damage").findall(text)
    return tuple(Damage(dice_of(amount), kind.lower()) for amount, kind in found)
