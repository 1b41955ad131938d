"""Reads the fields at the head of a block."""

import re
from typing import Any, Literal, cast

from attrs import evolve

from legendlog.games.fifth.blocks import (
    ABILITIES,
    SKILLS,
    Ability,
    Block,
    Condition,
    Defence,
    Dice,
    Trait,
)
from legendlog.games.fifth.reading.layout import Written
from legendlog.games.fifth.reading.terms import (
    ABILITY,
    AND,
    CONDITION,
    DICE,
    TYPE,
    Mismatch,
    N,
    ability_of,
    clipped,
    dice_of,
    pattern,
    types_in,
)
from legendlog.kit import Refused

_SMALL_XP = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100}
_HUNDREDS_OF_XP = (
    *(2, 4.5, 7, 11, 18, 23, 29, 39, 50, 59, 72, 84, 100, 115, 130),
    *(150, 180, 200, 220, 250, 330, 410, 500, 620, 750, 900, 1050, 1200, 1350, 1550),
)
_XP = _SMALL_XP | {str(rating): int(xp * 100) for rating, xp in enumerate(_HUNDREDS_OF_XP, 1)}
_KINDS: dict[str, Literal["resistance", "immunity", "vulnerability"]] = {
    "resist": "resistance",
    "immun": "immunity",
    "vulner": "vulnerability",
}
_NONMAGICAL = (
    r"(?: damage)? from non-? ?magical (?:weapon )?(?:attacks|weapons)"
    r"(?P<but> (?:that aren't|that are not|not made with) [\w ]{1,40})?$|^non-? ?magical "
)
_PHYSICAL = ("bludgeoning", "piercing", "slashing")


def figures_of(written: Written) -> Block:
    """A block that has all but its actions and the traits that are written as paragraphs."""
    fields = written.fields
    traits = [
        Trait(name, clipped(text), in_fights=False)
        for name in ("Type", "Speed", "Senses", "Languages", "Gear")
        if (text := _value(written.kind if name == "Type" else fields.get(name.lower(), "")))
    ]
    ac = _number(written, "ac", "armor class")
    if pattern(r"\d\D+\d").search(armor := pattern("initiative.*").sub("", fields["ac"])):
        traits.append(Trait("Armor Class", clipped(armor.strip())))
    hp = _number(written, "hp", "hit points")
    scores, saves = _scores(written)
    listed = _bonuses(fields.get("saves", ""), ABILITY, "Saving Throws", traits)
    for ability, bonus in listed.items():
        saves[ability_of(ability)] = bonus
    initiative = pattern(rf"initiative:? ?([+-]{N})").search(
        f"initiative {fields.get('initiative', '')} {fields['ac']} {fields.get('speed', '')}"
    )
    block = Block(
        hp,
        ac,
        cast(Any, tuple(scores[ability] for ability in ABILITIES)),
        tuple((name, bonus) for name, bonus in saves.items() if bonus != scores[name] // 2 - 5),
        tuple(_bonuses(fields.get("skills", ""), "|".join(SKILLS), "Skills", traits).items()),
        initiative=int(initiative[1]) if initiative else None,
        hit_dice=_hit_dice(hp, fields["hp"], traits),
    )
    block = _with_defences(_with_challenge(block, fields.get("cr", "")), fields, traits)
    return evolve(block, traits=tuple(traits))


def _value(field: str) -> str:
    return field if re.search(r"\w", field) and field.lower() != "none" else ""


def _number(written: Written, label: str, words: str) -> int:
    field = written.fields.get(label, "")
    if not (found := pattern(rf"(\d{{1,3}},\d{{3}}|{N})(?!\w|[.,]\d| ?\+)").match(field)):
        raise Refused(f"{written.where}: its {words} must be a number, not “{field:.40}”.")
    return int(found[1].replace(",", ""))


def _hit_dice(hp: int, field: str, traits: list[Trait]) -> Dice | None:
    if not (found := pattern(rf"\( ?({DICE}) ?\)").search(field)):
        return None
    try:
        dice_of(f"{hp} ({found[1]})")
    except Mismatch as mismatch:
        traits.append(Trait("Hit Points", f"{mismatch}. It is played with {hp}.", in_fights=False))
    return dice_of(found[1])


def _scores(written: Written) -> tuple[dict[Ability, int], dict[Ability, int]]:
    """The scores, and the saves if they stand in the same table."""
    rows = _rows(re.sub(r"(?<=[(+-]) ", "", written.fields.get("scores", "").replace("—", "-")))
    scores, saves = {}, {}
    for name in ABILITIES:
        # Some tables lose a score of 1, which is the only one that has this modifier.
        row = ["1", *rows[name]] if rows.get(name, [])[:1] == ["-5"] else rows.get(name, [])
        if not row or not row[0].isdigit():
            raise Refused(f"{written.where}: its {name.upper()} score is missing.")
        scores[name] = int(row[0])
        modifier = scores[name] // 2 - 5
        # A modifier that is a little off is a slip. One far off shows a table that is out of order.
        if row[1:] and abs(abs(int(row[1])) - abs(modifier)) > 2:
            raise Refused(f"{written.where}: {name.upper()} {row[0]} does not go with {row[1]}.")
        # A save that is the modifier without its sign has lost the sign in copying.
        if row[2:] and row[2] != str(abs(modifier)):
            saves[name] = int(row[2])
    return scores, saves


def _rows(table: str) -> dict[Ability, list[str]]:
    """Each ability's score, modifier and save, which follow its name or else all six names."""
    _, *parts = pattern(rf"\b({ABILITY})(?![a-z])").split(table)
    names = list(map(ability_of, parts[::2]))
    rows = [re.findall(rf"\(?([+-]?{N})", part) for part in parts[1::2]]
    if len(rows) == 6 and not any(rows[:5]):
        cells, each = rows[5], len(rows[5]) // 6
        across = all(cell[0] in "123456789" for cell in cells[:6])
        rows = [cells[at::6] if across else cells[at * each :][:each] for at in range(6)]
        rows = rows if len(cells) % 6 == 0 else []
    elif len(rows) == 6 and not any(rows[:2] + rows[3:5]):
        each = len(rows[2]) // 3
        rows = [half[at * each :][:each] for half in (rows[2], rows[5]) for at in range(3)]
    return dict(zip(names, rows, strict=False))


def _bonuses(field: str, names: str, label: str, traits: list[Trait]) -> dict[str, int]:
    """The bonuses in a list of saves or skills. If it holds anything else, it is also kept."""
    bonus = pattern(rf"\b({names})[.:]? ?([+-] ?{N})")
    if _value(bonus.sub("", field)):
        traits.append(Trait(label, clipped(field), in_fights=names == ABILITY))
    return {name.lower(): int(number.replace(" ", "")) for name, number in bonus.findall(field)}


def _with_challenge(block: Block, field: str) -> Block:
    rating = re.match(r"1/[248]|\d{1,2}\b", field)
    worth = pattern(r"xp:? (\d[\d,]{0,9})|(?<![\d,])(\d[\d,]{0,9}) ?xp").search(field)
    challenge = rating[0] if rating else None
    xp = int((worth[1] or worth[2]).replace(",", "")) if worth else _XP.get(challenge or "", 0)
    return evolve(block, challenge=challenge, xp=xp)


def _with_defences(block: Block, fields: dict[str, str], traits: list[Trait]) -> Block:
    defences: list[Defence] = []
    immune_to: list[Condition] = []
    for label, field in fields.items():
        if not (kind := next((kind for stem, kind in _KINDS.items() if stem in label), None)):
            continue
        kept = []
        for group in filter(_value, map(str.strip, field.rstrip(".").split(";"))):
            nonmagical = pattern(_NONMAGICAL).search(group)
            items = re.split(AND, pattern(_NONMAGICAL).sub("", group).lower())
            items = ["exhaustion" if item == "exhausted" else item for item in items]
            known = [
                item for item in items if pattern(f"{TYPE}(?: damage)?|{CONDITION}").fullmatch(item)
            ]
            others = [item for item in items if item not in known]
            if others or (nonmagical and nonmagical["but"]):
                kept.append(group)
            # Several words that are not understood may be a condition on the whole group.
            if any(" " in item.partition(" (")[0] for item in others):
                continue
            for each in types_in(" ".join(known)):
                defences.append(Defence(each, kind, bool(nonmagical) and each in _PHYSICAL))
            if kind == "immunity":
                immune_to += pattern(CONDITION).findall(" ".join(known))
        if kept:
            traits.append(Trait(label.title(), clipped("; ".join(kept))))
    return evolve(block, defences=tuple(defences), immune_to=tuple(immune_to))
