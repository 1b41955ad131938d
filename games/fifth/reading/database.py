"""Sets out the JSON of 5e-database or Open5e as plain lines, so that one grammar reads it.

Of each action only the name, the uses and the description are taken. The fields beside them often
contradict the description.
"""

import re
from typing import Any

import orjson

from legendlog.games.fifth.blocks import SKILLS
from legendlog.games.fifth.reading.layout import Written, blocks_in
from legendlog.games.fifth.reading.markup import plain_lines
from legendlog.games.fifth.reading.terms import ABILITY_NAMES, DICE, pattern
from legendlog.kit import Refused

Record = dict[str, Any]

_FIELDS = (
    "speed",
    "damage_vulnerabilities",
    "damage_resistances",
    "damage_immunities",
    "condition_immunities",
    "senses",
    "languages",
)
_FRACTIONS = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}
_SECTIONS = {
    "special_abilities": "Traits",
    "actions": "Actions",
    "bonus_actions": "Bonus Actions",
    "reactions": "Reactions",
    "legendary_actions": "Legendary Actions",
}


def monsters_in(text: str, where: str) -> list[Written]:
    """The monsters of some JSON, which holds one, a list of them, or a list under `results`."""
    fence_or_point = r"(?m)^(?:```\w*|\ufeff)|(?<=\d)\.0(?=[,}\]\s])"
    try:
        data = orjson.loads(re.sub(fence_or_point, "", text))
    except orjson.JSONDecodeError as error:
        raise Refused(f"{where}, line {error.lineno}: the JSON is broken: {error.msg}.") from error
    records = data.get("results", [data]) if isinstance(data, dict) else data
    found = []
    for number, record in enumerate(records if isinstance(records, list) else [records], 1):
        place = f"{where}, monster {number}"
        for key in ("name", "armor_class", "hit_points", *ABILITY_NAMES):
            if not isinstance(record, dict) or record.get(key) in (None, "", []):
                raise Refused(f"{place}: “{key}” is missing.")
        try:
            (written,) = blocks_in(plain_lines(_set_out(record)), place)
        except KeyError as error:
            raise Refused(f"{place}: an entry has no “{error.args[0]}”.") from error
        except (AttributeError, TypeError, ValueError, RecursionError) as error:
            raise Refused(f"{place}: a value is not of the kind that 5e-database has.") from error
        written.kind = " ".join(_words(record.get(key)) for key in ("size", "type")).strip()
        written.where = f"{place} ({written.name})"
        found.append(written)
    return found


def _set_out(monster: Record) -> str:
    armor = monster["armor_class"]
    ways = armor if isinstance(armor, list) else [{"value": armor}]
    others = ", ".join(
        f"{way['value']} with {_words(way.get('spell') or way.get('condition') or way['type'])}"
        for way in ways[1:]
    )
    given = {
        each.get("proficiency", each)["name"].rpartition(": ")[2]: each["value"]
        for each in monster.get("proficiencies") or []
    }
    saves = {name[:3].upper(): monster.get(f"{name}_save") for name in ABILITY_NAMES}
    given = saves | given
    given |= {skill: monster[skill] for skill in SKILLS if monster.get(skill)}
    given |= monster.get("skills") or {}
    bonuses = [f"{name} {int(bonus):+}" for name, bonus in given.items() if bonus is not None]
    lines = [
        " ".join(monster["name"].split()).rstrip("."),
        f"AC {_words(ways[0]['value'])}" + (f" ({others})" if others else ""),
        f"HP {_words(monster['hit_points'])} {_hit_dice(monster)}",
        " ".join(f"{name} {_words(monster[name])}" for name in ABILITY_NAMES),
        "Saves " + ", ".join(bonus for bonus in bonuses if bonus.isupper()),
        "Skills " + ", ".join(bonus for bonus in bonuses if not bonus.isupper()),
        *(f"{key} {_words(monster.get(key))}".replace("_", " ") for key in _FIELDS),
    ]
    if (rating := monster.get("challenge_rating")) is not None:
        worth = f" ({monster['xp']} XP)" if "xp" in monster else ""
        lines.append(f"CR {_FRACTIONS.get(rating, rating)}{worth}")
    for key, heading in _SECTIONS.items():
        lines.append(heading)
        if key == "legendary_actions" and monster.get(key):
            lines.append(monster.get("legendary_desc") or "")
        for action in monster.get(key) or []:
            lines.append(
                f"**{action['name'].rstrip('.')}{_uses(action)}.** {_words(action['desc'])}"
            )
    return "\n".join(lines)


def _hit_dice(monster: Record) -> str:
    """The hit dice in brackets. Older files leave out what Constitution adds to them."""
    dice = monster.get("hit_points_roll") or monster.get("hit_dice") or ""
    if "hit_points_roll" not in monster and (bare := pattern(r"(\d+)d\d+").fullmatch(dice)):
        dice += f"{int(bare[1]) * (int(monster['constitution']) // 2 - 5):+}"
    return f"({dice})" if pattern(DICE).fullmatch(dice) else ""


def _uses(action: Record) -> str:
    match action.get("usage"):
        case {"type": "per day", "times": times}:
            return f" ({times}/Day)"
        case {"type": "recharge on roll", "min_value": least}:
            return f" (Recharge {least}-6)"
        case {"type": "recharge after rest", "rest_types": rests}:
            return f" (Recharges after a {' or '.join(rests)} rest)"
        case {"type": other}:
            return f" ({other})"
    return ""


def _words(value: object) -> str:
    match value:
        case {"name": name}:
            return str(name)
        case dict():
            return ", ".join(f"{key} {item}" for key, item in value.items())
        case list():
            return "; ".join(map(_words, value))
    return "" if value is None else str(value)
