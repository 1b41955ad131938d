"""The grammar of one typed item, which is a trait in quotes, a figure or an action.

An action is a name and then some of the `_PARTS`. `structure` holds each number to the range that
its field declares.
"""

import re
from string import capwords
from typing import Any, get_args

from attrs import asdict

from legendlog.games.fifth import spells
from legendlog.games.fifth.blocks import SKILLS, Action, Condition, DamageType, Knack, Trait
from legendlog.kit import Refused, structure, suggestion

LONGEST_NAME = 60
_MOST_HARMS = 20
_N = r"\d{1,9}"
_IS = "(?: ?[:=] ?| )"
_BONUS = rf"{_IS}([-+]?{_N})"
_DICE = rf"(?:\d{{0,9}}d[1-9]\d{{0,8}}(?: ?[-+] ?{_N}(?! to hit))?|{_N})"
ABILITY = "(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?"
_TYPE = "|".join(get_args(DamageType))
HARM = "|".join((*get_args(Condition), _TYPE))
_DEFENCE = rf"(res|imm|vul)(?:ists?|istant|istance|une|unity|nerable|nerability)(?: to)?{_IS}"
FIGURES = {
    "hp": rf"(?:hp|hit points){_IS}(?:({_N}) ?/ ?)?({_N})",
    "ac": rf"(?:ac|armou?r class){_IS}({_N})",
    "level": rf"level{_IS}({_N})",
    "xp": rf"xp{_IS}({_N})",
    "initiative": rf"init(?:iative)?{_BONUS}",
    "challenge": rf"(?:cr|challenge){_IS}({_N}(?:/{_N})?)",
    "hit_dice": rf"hit dice{_IS}({_N}d[1-9]\d{{0,8}})",
    "score": ABILITY + _BONUS,
    "saves": rf"{ABILITY} save{_BONUS}",
    "skills": rf"({'|'.join(SKILLS)}){_BONUS}",
    "slots": rf"(?:spell )?slots{_IS}({_N}(?: ?/ ?{_N})*)( short rest)?",
    "casting": rf"spell (?:save )?(dc|attack|modifier){_BONUS}",
    "attacks": rf"({_N}) attacks?|attacks{_IS}({_N})",
    "defences": rf"{_DEFENCE}((?:{HARM})(?: (?:and )?(?:{HARM}))*)(?: damage)?",
    "knacks": f"({'|'.join(get_args(Knack))})",
    "death_saves": "(no )?death saves",
    "no": rf"no (?:{_DEFENCE})?(.+)",
}
_PARTS = {
    "limit": rf"({_N}) ?/ ?(short rest|long rest|day)",
    "recharge": rf"recharge ({_N})(?:-6)?",
    "to_hit": rf"([-+]{_N})(?: to hit)?",
    "temp_hp": rf"(?:gives )?({_DICE}) temp hp",
    "heals": rf"heals ({_DICE})",
    "targets": rf"({_N}) targets",
    "damage": rf"(?:plus |or )?({_DICE})(?: ({_TYPE}))?(?: damage)?",
    "save": rf"dc ({_N}) {ABILITY}(?: save)?",
    "effects": rf"(?:or|and) ({'|'.join(get_args(Condition))})( until it saves)?",
    "takes": "(bonus action|reaction|once (?:a|per) turn)",
    "aim": "(self|area)",
    "guard": "halves damage",
    "half": "half",
    "ranged": "ranged",
    "magical": "magical",
}
_EXAMPLE = 'hp 33, ac 15, dex 14, longsword +5 1d8+3 slashing, "any other text in quotes"'


def first_match(patterns: dict[str, str], text: str, end: str) -> tuple[str, list[str], int] | None:
    """The first pattern that the text starts with: its name, its groups and its length."""
    for kind, pattern in patterns.items():
        if found := re.match(f"(?:{pattern}){end}", text, re.I | re.A):
            return kind, [group.lower() for group in found.groups("")], found.end()
    return None


def typed_dice(text: str) -> dict[str, str]:
    found = re.fullmatch(r"(\d*)d(\d+)(.*)", text.replace(" ", ""))
    if not found:
        return {"bonus": text}
    return {"count": found[1] or "1", "sides": found[2], "bonus": found[3] or "0"}


def typed_trait(text: str, where: str) -> Trait:
    """A trait is named by what comes before a colon, or else by its first words."""
    name, _, rest = text.partition(": ")
    if len(name) > LONGEST_NAME:
        name, rest = name[: LONGEST_NAME - 1].rsplit(" ", 1)[0] + "…", text
    return structure({"name": name, "text": rest}, Trait, where)


def _name_and_parts(item: str) -> tuple[str, str]:
    if quoted := re.fullmatch(r'"([^"]+)" (.+)', item):
        return quoted[1], quoted[2]
    words = item.split()
    for n in range(1, len(words)):
        rest = " ".join(words[n:])
        if re.search(r"\d", words[n]) or first_match(_PARTS, rest, "(?: |$)"):
            return " ".join(words[:n]), rest
    return item, ""


def _read_parts(text: str, where: str) -> dict[str, Any]:
    """The fields of an action. Damage and conditions that follow a DC belong to the save."""
    action: dict[str, Any] = {}
    seen: set[str] = set()
    while text:
        found = first_match(_PARTS, text, "(?: |$)")
        if not found or found[0] in seen - {"damage", "effects"}:
            raise Refused(f"{where}: cannot read “{text:.40}”. Items look like this: {_EXAMPLE}.")
        kind, words, length = found
        brings = action.get("save", action)
        if kind == "damage" and kind in brings and not text.lower().startswith("plus "):
            raise Refused(f"{where}: more damage follows “plus”, as in 1d8+3 plus 1d6 fire.")
        if len(brings.get("damage", ())) + len(brings.get("effects", ())) >= _MOST_HARMS:
            raise Refused(
                f"{where} must have fewer than {_MOST_HARMS} damage rolls and conditions."
            )
        text = text[length:]
        seen.add(kind)
        match kind:
            case "damage":
                damage = {"dice": typed_dice(words[0]), "type": words[1] or None}
                brings.setdefault(kind, []).append(damage)
            case "effects":
                brings.setdefault(kind, []).append({"name": words[0], "save_ends": bool(words[1])})
            case "save":
                action[kind] = {"dc": words[0], "ability": words[1]}
            case "heals" | "temp_hp":
                action = {"aim": "ally", **action, kind: typed_dice(words[0])}
            case "limit":
                refills = words[1].replace("day", "long rest")
                action.setdefault("limit", {}).update(uses=words[0], refills=refills)
            case "recharge":
                action["limit"] = {"refills": "short rest", kind: words[0]} | action.get(
                    "limit", {}
                )
            case "takes":
                action[kind] = "hit" if words[0].startswith("once") else words[0]
            case "guard":
                action |= {kind: "half damage", "takes": "reaction", "aim": "self"}
            case _:
                action[kind] = words[0] if words else True
    for effects in (each.get("effects", ()) for each in (action, action.get("save", {}))):
        if any(effect["name"] == "grappled" for effect in effects):
            for effect in (e for e in effects if e["name"] not in ("grappled", "prone")):
                effect["during"] = "grappled"
    if "save" in action:
        action["save"]["half"] = action.pop("half", False)
        if "to_hit" not in action and action.get("takes") != "hit":
            action["save"]["damage"] = action.pop("damage", []) + action["save"].get("damage", [])
    if "half" in action or any(effect["save_ends"] for effect in action.get("effects", ())):
        raise Refused(f"{where} needs a save, as in: breath dc 13 dex 6d6 fire half.")
    return action


def typed_action(item: str, where: str) -> Action:
    """An action or a bundled spell. A spell is given its caster's figures later."""
    name, rest = _name_and_parts(item)
    parts = _read_parts(rest, where)
    known = spells.spell(name, 10, 0, 0, 1)
    if known and parts.keys() <= {"limit", "takes"}:
        return structure(asdict(known, recurse=False) | parts, Action, where)
    action = structure({"name": capwords(name) if name.islower() else name} | parts, Action, where)
    harms = bool(action.damage or action.effects)
    lands = action.to_hit is not None or action.takes == "hit"
    if action.save:
        sound = bool(action.save.damage or action.save.effects) and (lands or not harms)
    else:
        sound = harms and lands if harms or lands else action.is_played
    if not sound or (re.search(r'[\d"]', name) and not item.startswith(f'"{name}"')):
        labels = (*spells.names(), *SKILLS, *get_args(Knack), "initiative", "level", "slots")
        close = (
            f" {known.name} takes only a limit or a cost." if known else suggestion(name, labels)
        )
        raise Refused(f"Cannot read {where}.{close} Items look like this: {_EXAMPLE}.")
    return action
