"""Whole stat blocks, in the forms in which people have them."""

import json
import re
import textwrap

import pytest
from attrs import evolve

from legendlog.games.fifth.blocks import (
    Action,
    Block,
    Damage,
    Defence,
    Dice,
    Entry,
    Limit,
    Regeneration,
    Save,
    Strike,
    Trait,
)
from legendlog.games.fifth.reading import LONGEST, looks_like_blocks, read_blocks
from legendlog.kit import Refused

HOOK = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage."
SPRAY = (
    "The warden spits brine in a 15-foot cone. Each creature in that area must make a DC 12 "
    "Constitution saving throw, taking 7 (2d6) cold damage on a failed save, or half as much "
    "damage on a successful one."
)
SCORES = "STR DEX CON INT WIS CHA\n16 (+3) 8 (−1) 14 (+2) 10 (+0) 12 (+1) 6 (−2)"
HEAD = f"""\
Weir Warden
Large construct
Armor Class 15 (reeds)
Hit Points 30 (4d10 + 8)
Speed 30 ft.
{SCORES}
Saving Throws Con +4
Damage Resistances cold; piercing and slashing from nonmagical attacks
Condition Immunities poisoned
Challenge 2 (450 XP)
"""
PLAIN = f"""{HEAD}Still Water. The warden floats.
Actions
Multiattack. The warden makes two attacks with its hooks.
Hook. {HOOK}
Brine Spray (Recharge 5–6). {SPRAY}
"""
WARDEN = Block(
    30,
    15,
    (16, 8, 14, 10, 12, 6),
    saves=(("con", 4),),
    actions=(
        Action("Multiattack", routines=((Strike(2, ("Hook",)),),)),
        Action("Hook", to_hit=5, damage=(Damage(Dice(1, 8, 3), "slashing"),)),
        Action(
            "Brine Spray",
            save=Save("con", 12, (Damage(Dice(2, 6), "cold"),), half=True),
            aim="area",
            limit=Limit(refills="short rest", recharge=5),
        ),
    ),
    defences=(
        Defence("cold", "resistance"),
        Defence("piercing", "resistance", unless_magical=True),
        Defence("slashing", "resistance", unless_magical=True),
    ),
    immune_to=("poisoned",),
    hit_dice=Dice(4, 10, 8),
    challenge="2",
    xp=450,
    traits=(
        Trait("Type", "Large construct", in_fights=False),
        Trait("Speed", "30 ft.", in_fights=False),
        Trait("Still Water", "The warden floats.", in_fights=False),
    ),
)
RECORD = {
    "name": "Weir Warden",
    "size": "Large",
    "type": "construct",
    "armor_class": [{"type": "natural", "value": 15}],
    "hit_points": 30,
    "hit_dice": "4d10",
    "speed": "30 ft.",
    "strength": 16,
    "dexterity": 8,
    "constitution": 14,
    "intelligence": 10,
    "wisdom": 12,
    "charisma": 6,
    "proficiencies": [{"value": 4, "proficiency": {"name": "Saving Throw: CON"}}],
    "damage_resistances": ["cold", "piercing and slashing from nonmagical weapons"],
    "condition_immunities": [{"name": "Poisoned"}],
    "challenge_rating": 2,
    "special_abilities": [{"name": "Still Water", "desc": "The warden floats."}],
    "actions": [
        {"name": "Multiattack", "desc": "The warden makes two hook attacks."},
        {"name": "Hook", "desc": HOOK, "attack_bonus": 9},
        {
            "name": "Brine Spray",
            "desc": SPRAY,
            "usage": {"type": "recharge on roll", "min_value": 5},
        },
    ],
}
LABELS = r"(?m)^(Armor Class|Hit Points|Speed|Saving Throws|Damage \w+|Condition \w+|Challenge) "
TITLES = r"(?m)^(Still Water|Multiattack|Hook|Brine Spray \(.*?\))\. "
PIPES = "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|\n|16 (+3)|8 (-1)|14 (+2)|10 (0)|12 (+1)|6 (-2)|"
CELLS = [("Str", 16, 3, 3), ("Dex", 8, -1, -1), ("Con", 14, 2, 4)]
CELLS += [("Int", 10, 0, 0), ("Wis", 12, 1, 1), ("Cha", 6, -2, -2)]


def not_played(block):
    traits = [trait.name for trait in block.traits if trait.in_fights]
    return traits + [action.name for action in block.actions if action.text]


def markdown(label):
    text = re.sub(TITLES, r"***\1.*** ", re.sub(LABELS, label, PLAIN)).replace(SCORES, PIPES)
    return "## " + text.replace("Actions", "### Actions").replace("Hit:", "*Hit:*")


def with_table(row):
    table = "MOD SAVE MOD SAVE\n" + "".join(row.format(*cells) for cells in CELLS)
    text = PLAIN.replace(f"{SCORES}\nSaving Throws Con +4", table)
    return text.replace("Armor Class", "AC").replace("Challenge 2 (450 XP)", "CR 2 (XP 450; PB +2)")


def wrapped(width):
    return "\n".join(textwrap.fill(line, width) for line in PLAIN.splitlines())


FORMS = {
    "plain": PLAIN,
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n").replace(" ", "\xa0"),
    "pdf": wrapped(48)
    .replace("Weir Warden", "WEIR WARDEN")
    .replace("Actions", "ACTIONS")
    .replace("floats", "ﬂoats")
    .replace("Constitution", "Consti-\n212\nCHAPTER 3 | BESTIARY\ntution"),
    **{f"wrapped at {width}": wrapped(width) for width in range(24, 70, 3)},
    "one line": " ".join(PLAIN.split()),
    "a cell a line": PLAIN.replace(
        SCORES, "\n".join(f"{name}\n{score}\n({mod:+})" for name, score, mod, _ in CELLS)
    ),
    "colons": re.sub(TITLES, r"\1: ", re.sub(LABELS, r"\1: ", PLAIN)),
    "quoted": "___\n" + textwrap.indent(markdown(r"- **\1** "), "> ") + "\nIt guards weirs.",
    "framed": "{{monster,frame\n" + markdown(r"**\1** :: ") + "}}\nIt guards weirs.",
    "2024": with_table("{} {} {:+} {:+} "),
    "html table": with_table("<td><strong>{}</strong></td><td>{}</td><td>{:+}</td><td>{:+}</td>"),
    "json": json.dumps(RECORD),
    "json list in a fence": f"```json\n{json.dumps([RECORD], indent=2)}\n```",
    "json of floats": json.dumps(json.loads(json.dumps(RECORD), parse_int=float)),
}


def block(rest):
    (entry,) = read_blocks(HEAD + rest, "paste")
    return entry.block


def actions(rest):
    return {action.name: action for action in block(rest).actions}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_block(form):
    assert looks_like_blocks(FORMS[form])
    assert read_blocks(FORMS[form], "paste") == [Entry("Weir Warden", WARDEN)]


@pytest.mark.parametrize("form", ["plain", "one line", "quoted", "2024"])
def test_many_blocks_are_told_apart(form):
    text = FORMS[form] + "\n" + FORMS[form].replace("Weir", "Lock").replace("15", "17", 1)
    assert read_blocks(text, "paste") == [
        Entry("Weir Warden", WARDEN),
        Entry("Lock Warden", evolve(WARDEN, ac=17)),
    ]


@pytest.mark.parametrize(
    "text",
    ["", 'name = "Ana"\nac = 15\nhp = 20\ndex = 14', "Ana: rolling 1d20 for dex", '{"rolls": []}'],
)
def test_other_files_are_not_taken_for_blocks(text):
    assert not looks_like_blocks(text)
    with pytest.raises(Refused, match="paste"):
        read_blocks(text, "paste")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN.replace("Weir Warden\n", ""), "paste, line 1: this stat block has no name"),
        (PLAIN.replace(SCORES, ""), r"Weir Warden \(line 1\): its STR score is missing"),
        (PLAIN.replace("16 (+3)", "6 (+5)"), r"STR 6 does not go with \+5"),
        (PLAIN.replace("30 (4d10 + 8)", "4d10"), "hit points must be a number"),
        (PLAIN.replace("Class 15", "Class 150"), r"Weir Warden \(line 1\).*ac: "),
        (PLAIN + f"Hook. {HOOK}\n" * 100, "over 100 traits and actions"),
        (json.dumps(RECORD)[:-9], "line 1: the JSON is broken"),
        (json.dumps([RECORD, {"name": "Eel"}]), "monster 2: “armor_class” is missing"),
        (json.dumps(RECORD | {"actions": [{"name": "Hook"}]}), "an entry has no “desc”"),
        (json.dumps(RECORD | {"actions": 3}), "monster 1: a value is not of the kind"),
        (" " * (LONGEST + 1), "too long"),
    ],
    ids=range(11),
)
def test_bad_input_is_refused_with_its_cause_and_place(text, message):
    with pytest.raises(Refused, match=message):
        read_blocks(text, "paste")


def test_hit_points_that_disagree_with_the_dice_are_used_and_noted():
    (entry,) = read_blocks(PLAIN.replace("30 (4d", "44 (4d"), "paste")
    assert entry.block.hp == 44
    assert (
        "4d10+8 averages 30, not 44" in {t.name: t.text for t in entry.block.traits}["Hit Points"]
    )


def test_a_defence_with_a_condition_is_not_played():
    (entry,) = read_blocks(PLAIN.replace("cold;", "acid, cold while wet;"), "paste")
    assert [each.type for each in entry.block.defences] == ["piercing", "slashing"]
    assert not_played(entry.block) == ["Damage Resistances"]


ARMS = f"""
Hook. {HOOK}
Pole. {HOOK[:-1]}, or 8 (1d10 + 3) slashing damage if used with two hands.
Dart. {HOOK.replace("Melee", "Ranged")}
Spray (1/Day). {SPRAY}
"""
POLE = "Pole|Pole Two-Handed"


@pytest.mark.parametrize(
    ("words", "ways", "is_whole"),
    [
        ("makes three attacks: one with its dart and two with its hooks", "1 Dart, 2 Hook", True),
        ("makes two attacks, using Hook or Dart in any combination", "2 Hook|Dart", True),
        ("makes two Hook attacks, or it makes three Dart attacks", "2 Hook; 3 Dart", True),
        ("makes two melee attacks or one ranged attack", f"2 Hook|{POLE}; 1 Dart", True),
        ("can use its Spray. It then makes two pole attacks", f"1 Spray, 2 {POLE}", True),
        (
            "makes three Hook attacks. It can replace one attack with a use of Spray",
            "3 Hook; 2 Hook, 1 Spray",
            True,
        ),
        ("makes two Hook attacks. If both hit, it makes one Dart attack", "2 Hook", False),
        ("makes two Hook attacks, or it makes three Hook attacks if it is wet", "2 Hook", False),
        ("makes three attacks: one with its dart and one with its hook", "", False),
        ("makes two Tail attacks", "", False),
        ("makes two Hook attacks if it is wet", "", False),
    ],
)
def test_multiattacks(words, ways, is_whole):
    action = actions(f"Actions\nMultiattack. The weir warden {words}.{ARMS}")["Multiattack"]
    read = (", ".join(f"{s.count} {'|'.join(s.among)}" for s in way) for way in action.routines)
    assert ("; ".join(read), action.text is None) == (ways, is_whole)


def test_a_second_grip_is_an_action_of_its_own():
    read = actions(f"Actions{ARMS}")
    assert read["Pole"].damage == (Damage(Dice(1, 8, 3), "slashing"),)
    assert read["Pole Two-Handed"].damage == (Damage(Dice(1, 10, 3), "slashing"),)


def test_legendary_actions_have_a_count_costs_and_names_of_their_own():
    read = block(
        f"Legendary Resistance (2/Day). It shrugs.\nActions{ARMS}Legendary Actions\n"
        "The warden can take 2 legendary actions.\n"
        "Hook (Costs 2 Actions). The warden makes one Hook attack. The warden can't take this "
        "action again until the start of its next turn."
    )
    assert (read.legendary_actions, read.legendary_resistance) == (2, 2)
    assert read.actions[-1] == Action(
        "Legendary Hook",
        "legendary action",
        routines=((Strike(1, ("Hook",)),),),
        cost=2,
        limit=Limit(recharge=1),
    )


def test_options_share_the_uses_of_what_offers_them_or_else_are_not_played():
    options = f"\nCold Spray. {SPRAY}\nSalt Spray. {SPRAY}\nHook. {HOOK}"
    read = actions(
        f"Actions\nSprays (2/Day). The warden uses one of the following sprays.{options}"
    )
    shared = Limit(2, shared="Sprays")
    assert [action.limit for action in read.values()] == [shared, shared, None]
    read = actions(f"Actions\nSprays. Roll a die for one of the following.{options}")
    assert {name: a.is_played for name, a in read.items()} == {"Sprays": False, "Hook": True}


def test_traits_with_rules_are_played_and_others_are_named():
    read = block(
        "Pack Tactics. It hunts with others.\n"
        "Knitting. The warden regains 4 hit points at the start of its turn. If the warden takes "
        "fire damage, this trait doesn't function on its next turn.\n"
        "Runes. The warden's weapon attacks are magical.\n"
        "Opening. Once per turn, the warden deals an extra 7 (2d6) damage when it hits with an "
        "attack and has advantage on the attack roll.\n"
        f"Thorns. Whoever touches it takes 2 piercing damage.\nActions\nHook. {HOOK}"
    )
    assert (read.knacks, read.regeneration) == (("pack tactics",), Regeneration(4, ("fire",)))
    opening, hook = read.actions
    assert opening == Action("Opening", "hit", damage=(Damage(Dice(2, 6), only="with advantage"),))
    assert hook.magical
    assert not_played(read) == ["Thorns"]


def test_spells_with_slots():
    read = block(
        "Spellcasting. The warden is a 5th-level spellcaster. Its spellcasting ability is Wisdom "
        "(spell save DC 13, +4 to hit with spell attacks). It knows these:\n"
        "Cantrips (at will): fire bolt, mending\n1st level (4 slots): alarm\n"
        "3rd level (2 slots): fireball\nStill Water. The warden floats."
    )
    bolt, ball = read.actions
    assert (bolt.to_hit, bolt.damage[0].dice) == (4, Dice(2, 10))
    assert (ball.save.dc, ball.spell.level, read.slots) == (13, 3, (4, 0, 2))
    kept = {trait.name: trait.text for trait in read.traits}
    assert "mending" in kept["Spellcasting"]
    assert "Still Water" in kept


def test_spells_by_the_day():
    read = actions(
        "Actions\nSpellcasting. The warden casts these, using Wisdom (spell save DC 13):\n"
        "At Will: Scorching Ray (level 3 version), Light\n2/Day Each: Fireball (level 4 version)"
    )
    ray, ball = read["Scorching Ray"], read["Fireball"]
    assert (ray.times, ray.to_hit, ray.spell.level, ray.limit) == (4, 5, 0, None)
    assert (ball.save.damage[0].dice, ball.limit) == (Dice(9, 6), Limit(2))
    assert read["Spellcasting"].text == "At Will: Light."


def test_the_samples_are_read_from_their_prose(samples):
    def read(name):
        text = (samples / "stat-blocks" / name).read_text("utf-8")
        return {entry.name: entry.block for entry in read_blocks(text, name)}

    assert not_played(read("pasted.txt")["Mire Stalker"]) == []
    monsters = read("5e-database.json")
    assert len(monsters) == 12
    assert monsters["Winter Wolf"].actions[0].save.dc == 14
    assert monsters["Veteran"].actions[-1].damage == (Damage(Dice(1, 10, 1), "piercing"),)
