"""Make games/fifth/data/spells.toml from the SRD 5.2.1 in Markdown.

Run it as `python scripts/srd_spells.py FOLDER`, where the folder holds spells.md. The figures come
from the text. `PLAYED` says what the text cannot, and each of its figures is checked against it.
"""

import json
import re
import sys
from pathlib import Path

TARGET = Path(__file__).parent.parent / "games" / "fifth" / "data" / "spells.toml"
CREDIT = """\
# This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of
# the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the
# Creative Commons Attribution 4.0 International License, available at
# https://creativecommons.org/licenses/by/4.0/legalcode.
#
# Changes: only names and figures are kept, and the notes are our own. The DC of 10 and the attack
# bonus of 0 stand for the caster's. scripts/srd_spells.py makes this file, so do not edit it.
"""

D4, LESS_D4 = {"count": 1, "sides": 4}, {"count": -1, "sides": 4}
ALLY, SELF = {"aim": "ally"}, {"aim": "self"}
HELD = {"name": "paralyzed", "save_ends": True}
NEXT_TURN = "end of user's turn"
LINGERS = "The area stays, and harms those who enter it or end a turn in it."

# `effect` is the one effect, named for the spell unless it says otherwise. `kept` is how many of
# the damage rolls in the text are played, where it is not one. The other keys are an action's.
PLAYED = {
    "Acid Splash": {},
    "Chill Touch": {"text": "No healing for the target for a round."},
    "Eldritch Blast": {},
    "Fire Bolt": {},
    "Poison Spray": {},
    "Ray of Frost": {"text": "Slows by 10 feet for a round."},
    "Sacred Flame": {},
    "Shocking Grasp": {"text": "Stops opportunity attacks for a round."},
    "Vicious Mockery": {
        "effect": {"own_attacks": "disadvantage", "once": True, "until": "end of turn"}
    },
    "Bane": {"targets": 3, "effect": {"attacks": LESS_D4, "saves": LESS_D4}},
    "Bless": {**ALLY, "targets": 3, "effect": {"attacks": D4, "saves": D4}},
    "Burning Hands": {},
    "Cure Wounds": ALLY,
    "Divine Favor": {
        **SELF,
        "kept": 0,
        "effect": {"damage": {"dice": D4, "type": "radiant"}},
        "text": "Weapons only.",
    },
    "Divine Smite": {
        "takes": "hit",
        "text": "Melee only, for the bonus action. Fiends and undead take 1d8 more.",
    },
    "Entangle": {
        "effect": {"name": "restrained"},
        "text": "An action and an Athletics check break free.",
    },
    "Faerie Fire": {"effect": {"attacks_on_it": "advantage"}, "text": "Shows up the invisible."},
    "False Life": {**SELF, "text": "Each higher slot gives 5 more."},
    "Guiding Bolt": {"effect": {"attacks_on_it": "advantage", "once": True, "until": NEXT_TURN}},
    "Healing Word": ALLY,
    "Hellish Rebuke": {"text": "Answers whoever has just hurt the caster."},
    "Inflict Wounds": {},
    "Magic Missile": {"times": 3},
    "Ray of Sickness": {"effect": {"name": "poisoned", "until": NEXT_TURN}},
    "Shield": {
        **SELF,
        "guard": "armor",
        "guard_ac": 5,
        "effect": {"ac": 5, "until": "start of user's turn"},
        "text": "Also stops Magic Missile.",
    },
    "Shield of Faith": {**ALLY, "effect": {"ac": 2}},
    "Thunderwave": {"text": "Pushes 10 feet on a failure."},
    "Acid Arrow": {"text": "2d4 more a turn later, or half damage on a miss."},
    "Blur": {**SELF, "effect": {"attacks_on_it": "disadvantage"}},
    "Hold Person": {"effect": HELD, "text": "Humanoids only."},
    "Invisibility": {
        **ALLY,
        "effect": {"name": "invisible", "once": True},
        "text": "Casting or dealing damage also ends it.",
    },
    "Mind Spike": {"text": "The caster can track a target that fails."},
    "Moonbeam": {"again": "action", "text": LINGERS},
    "Scorching Ray": {"times": 3},
    "Shatter": {},
    "Spiritual Weapon": {"again": "bonus action"},
    "Call Lightning": {"aim": "area", "again": "action"},
    "Fear": {
        "effect": {"name": "frightened"},
        "text": "Those who fail flee, and save again once out of sight.",
    },
    "Fireball": {},
    "Lightning Bolt": {},
    "Mass Healing Word": {**ALLY, "targets": 6},
    "Spirit Guardians": {
        "again": "bonus action",
        "text": "Halves speed. Later rounds are free by the book, but take a bonus action here.",
    },
    "Blight": {},
    "Greater Invisibility": {**ALLY, "effect": {"name": "invisible"}},
    "Ice Storm": {"kept": 2},
    "Stoneskin": {**ALLY, "effect": {"resists": ["bludgeoning", "piercing", "slashing"]}},
    "Vitriolic Sphere": {"text": "5d4 more a turn later, on a failure."},
    "Cone of Cold": {},
    "Flame Strike": {"kept": 2, "text": "Each higher slot also adds 1d6 radiant."},
    "Hold Monster": {"effect": HELD},
    "Insect Plague": {"text": LINGERS},
    "Mass Cure Wounds": {**ALLY, "targets": 6},
    "Chain Lightning": {"targets": 4},
    "Disintegrate": {"text": "A target at 0 hit points is dust."},
    "Harm": {"text": "A failure also lowers maximum hit points."},
    "Heal": {
        **ALLY,
        "text": "Cures blinded, deafened and poisoned. Each higher slot heals 10 more.",
    },
    "Finger of Death": {"text": "A slain humanoid becomes a zombie."},
}

DICE = r"(\d+)d(\d+)(?: \+ (\d+))?"
COUNTS = {3: "three (creatures|glowing darts|fiery rays)", 4: "three other targets", 6: "six crea"}
ENDS = {
    "end of user's turn": "end of your next turn",
    "start of user's turn": "start of your next turn",
    "end of turn": "end of its next turn",
}
ROUNDS = {"minute": 10, "hour": 600}


def dice(count: str, sides: str, bonus: str | None = None) -> dict:
    return {"count": int(count), "sides": int(sides)} | ({"bonus": int(bonus)} if bonus else {})


def evidence(key: str, value) -> list[str]:
    """The patterns that a spell's text must hold, if an entry of `PLAYED` is right."""
    match key:
        case "effect":
            return [each for item in value.items() for each in evidence(*item)]
        case "targets" | "times":
            return [COUNTS[value]]
        case "attacks" | "saves":
            verb = "adds" if value["count"] > 0 else "subtract"
            return [f"{verb} {abs(value['count'])}d{value['sides']}"]
        case "damage":
            return ["{count}d{sides} ".format(**value["dice"]) + value["type"]]
        case "ac" | "guard_ac":
            return [rf"\+{value} bonus to AC"]
        case "name":
            return [f"{value} condition"]
        case "own_attacks" | "attacks_on_it":
            return [rf"\b{value}"]
        case "until":
            return [ENDS[value]]
        case "save_ends":
            return ["repeats the save"]
        case "resists":
            return value
        case "again":
            return [f"(Magic|as a) {value}|ends its turn there"]
        case "text":
            return [rf"\b{figure}\b" for figure in re.findall(r"\d+(?:d\d+)?", value)]
    return []


def read_spell(name: str, page: str) -> dict:
    """One spell as the data file has it."""
    how = dict(PLAYED[name])
    for pattern in (each for item in how.items() for each in evidence(*item)):
        if not re.search(pattern, page, re.I):
            sys.exit(f"The text of {name} does not bear out “{pattern}”.")
    body, _, higher = re.sub("_Cantrip Upgrade._", "_Using a", page).partition("_Using a")
    duration = re.search(r"\*\*Duration:\*\* (.+)", body)[1]
    level = re.match(r"\s*_Level (\d)", body)
    entry, spell = {}, {"level": int(level[1]) if level else 0}
    takes = re.search(r"Casting Time:\*\* (Action|Bonus Action|Reaction)", body)[1]
    action = {"name": name, "takes": takes.lower(), "magical": True}

    if "Concentration" in duration:
        spell["concentration"] = True
    if "again" in how:
        spell["again"] = how.pop("again")
    if not level:
        entry["grows"] = "times" if "two beams at level 5" in higher else "dice"
    elif more := re.search(r"increases? by (\d+)d\d+ for", higher):
        spell["more_dice"] = int(more[1])
    elif re.search("one (additional|more)", higher, re.I):
        spell["more_targets"] = 1
    if "plus your spellcasting ability modifier" in body:
        entry["adds_modifier"] = True

    rolls = re.findall(rf"{DICE} ([A-Z]\w+) damage", body) or [
        (*rest, kind) for kind, *rest in re.findall(rf"(\w+) damage equal to {DICE}", body)
    ]
    brings = {}
    if rolls := rolls[: how.pop("kept", 1)]:
        brings["damage"] = [{"dice": dice(*roll), "type": kind.lower()} for *roll, kind in rolls]
    if effect := how.pop("effect", None):
        if lasts := re.search(r"(\d+) (minute|hour)", duration):
            effect = effect | {"rounds": int(lasts[1]) * ROUNDS[lasts[2]]}
        brings["effects"] = [{"name": name} | effect]
    if healing := re.search(f"Hit Points equal to {DICE}", body):
        action["heals"] = dice(*healing.groups())
    if healing := re.search(r"restoring (\d+) Hit Points", body):
        action["heals"] = {"bonus": int(healing[1])}
    if temporary := re.search(f"{DICE} Temporary Hit Points", body):
        action["temp_hp"] = dice(*temporary.groups())
    if attack := re.search("(melee|ranged) spell attack", body):
        action |= {"to_hit": 0, "ranged": attack[1] == "ranged"}
    if save := re.search(r"([A-Z]\w\w)\w+ saving throw", body):
        half = bool(re.search("half (as much|the initial) damage", body))
        brings = {"save": {"ability": save[1].lower(), "dc": 10, "half": half} | brings}
    if re.search(r"-foot[-\w, ]* (Sphere|Cone|Cube|Line|Cylinder|Emanation|square)", body):
        action["aim"] = "area"
    return entry | {"action": action | brings | how | {"spell": spell}}


def toml(value) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return json.dumps(value)


def data_file(folder: Path) -> str:
    text = re.sub(r"\n(?=[a-z0-9])", " ", (folder / "spells.md").read_text("utf-8"))
    parts = re.split(r"^#### (.+)$", text, flags=re.M)
    pages = dict(zip(parts[1::2], parts[2::2], strict=True))
    lines = []
    for name in sorted(PLAYED):
        entry = read_spell(name, pages[name])
        entry |= {f"action.{key}": value for key, value in entry.pop("action").items()}
        lines += ["", "[[spells]]", *(f"{key} = {toml(value)}" for key, value in entry.items())]
    return CREDIT + "\n".join(lines) + "\n"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    TARGET.write_text(data_file(Path(sys.argv[1])), "utf-8")
