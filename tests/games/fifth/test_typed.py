"""A creature typed in one line, changed by another, and parted from its name."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legendlog.games.fifth.blocks import (
    Action,
    Block,
    Damage,
    Defence,
    Dice,
    Effect,
    Limit,
    Save,
    Strike,
    Trait,
)
from legendlog.games.fifth.typed import read_typed, split_name
from legendlog.kit import Refused

SLASH = Damage(Dice(1, 8, 3), "slashing")
FIRE = Damage(Dice(6, 6), "fire")


def block(text):
    return read_typed(f"hp 9, ac 12, {text}")[0]


def changed(base, text):
    return read_typed(text, base)[0]


def actions(made):
    return {action.name: action for action in made.actions}


@pytest.mark.parametrize(
    ("text", "present"),
    [("hp 33, ac 15", None), ("AC: 15; Hit Points 20 / 33.", 20), ("hp 0/33,ac=15,", 0)],
)
def test_hit_points_and_armor_are_enough(text, present):
    assert read_typed(text) == (Block(33, 15), present)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Strength 17, dex +3, cha −1", {"scores": (17, 16, 10, 10, 10, 8)}),
        ("con save +5, wisdom save -1", {"saves": (("con", 5), ("wis", -1))}),
        (
            "sleight of hand +7, initiative +0",
            {"skills": (("sleight of hand", 7),), "initiative": 0},
        ),
        ("level 5", {"level": 5, "hit_dice": Dice(5, 8)}),
        ("hit dice 5d10, level 5", {"level": 5, "hit_dice": Dice(5, 10)}),
        ("slots 0/0/2 short rest", {"slots": (0, 0, 2), "slots_refill": "short rest"}),
        ("cr 2", {"challenge": "2", "xp": 450}),
        ("xp 60, cr 1/4", {"challenge": "1/4", "xp": 60}),
        ("death saves, Pack Tactics", {"death_saves": True, "knacks": ("pack tactics",)}),
        ("vulnerable to cold", {"defences": (Defence("cold", "vulnerability"),)}),
        (
            "immune to poison and poisoned",
            {"defences": (Defence("poison", "immunity"),), "immune_to": ("poisoned",)},
        ),
        ('“Lucky: 1s, again”, "hp 3"', {"traits": (Trait("Lucky", "1s, again"), Trait("hp 3"))}),
    ],
)
def test_figures(text, fields):
    assert block(text) == Block(9, 12, **fields)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("longsword +5 1d8+3 slashing", Action("Longsword", to_hit=5, damage=(SLASH,))),
        ("Axe +5 to hit d8 + 3 Slashing damage", Action("Axe", to_hit=5, damage=(SLASH,))),
        ('"axe +1" +5 1d8+3 slashing', Action("Axe +1", to_hit=5, damage=(SLASH,))),
        ("kick +0 4", Action("Kick", to_hit=0, damage=(Damage(Dice(bonus=4)),))),
        (
            "hand axe ranged +5 1d8+3 slashing plus 6d6 fire magical bonus action",
            Action("Hand Axe", "bonus action", 5, ranged=True, magical=True, damage=(SLASH, FIRE)),
        ),
        ("sneak 3d6 once a turn", Action("Sneak", "hit", damage=(Damage(Dice(3, 6)),))),
        (
            "wind heals 1d10+5 self 2/short rest",
            Action("Wind", heals=Dice(1, 10, 5), aim="self", limit=Limit(2, "short rest")),
        ),
        (
            "rally 5 temp hp 3 targets",
            Action("Rally", temp_hp=Dice(0, 0, 5), aim="ally", targets=3),
        ),
        (
            "breath dc 13 dex 6d6 fire half area recharge 5",
            Action(
                "Breath",
                save=Save("dex", 13, (FIRE,), half=True),
                aim="area",
                limit=Limit(1, "short rest", 5),
            ),
        ),
        ("blast 6d6 fire dc 13 dex", Action("Blast", save=Save("dex", 13, (FIRE,)))),
        (
            "claw +5 1d8+3 slashing dc 11 str or prone",
            Action(
                "Claw", to_hit=5, damage=(SLASH,), save=Save("str", 11, effects=(Effect("prone"),))
            ),
        ),
        ("ｂｌａｓｔ DC 13 Dex save or 6d6 fire.", Action("Blast", save=Save("dex", 13, (FIRE,)))),
        ("dodge halves damage", Action("Dodge", "reaction", guard="half damage", aim="self")),
    ],
)
def test_actions(text, action):
    assert block(text).actions == (action,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hp 9", "needs its ac"),
        ("", "needs its hp and ac"),
        ("hp 0, ac 12", "0 is not from 1 to 100,000"),
        ("hp 10/9, ac 12", "present hit points come first"),
        ("hp 9 ac 12", "cannot read “ac 12”"),
    ],
)
def test_a_creature_needs_sound_hit_points_and_armor(text, cause):
    with pytest.raises(Refused, match=cause):
        read_typed(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ac 13", "repeats"),
        ("str 9, strength 10", "repeats"),
        ("level 21", "not from 1 to 20"),
        ("str 100", "not from 1 to 99"),
        ("stealth +51", "not from -50 to 50"),
        ("cr 1/3", "a challenge is"),
        ("slots 1/1/1/1/1/1/1/1/1/1", "9 is the most"),
        ("axe +5 101d6", "not from -100 to 100"),
        ("axe +5 1d0", "cannot read “1d0”"),
        ("axe +5 1d8 slashng", "cannot read “slashng”"),
        ("axe +1 +5 1d8", "cannot read “[+]5 1d8”"),
        ("axe 1d8+3", "Cannot read “axe 1d8"),
        ("bite +4 7 1d8+3", "more damage follows “plus”"),
        ("axe +5 1" + " plus 1" * 20, "fewer than 20"),
        ("shield +2", "Shield takes only a limit"),
        ("axe +5 1d8 half", "needs a save"),
        ("glare dc 12 wis", "Cannot read"),
        ("speed 30", "Cannot read “speed 30”"),
        ("stelth +7", "Did you mean stealth"),
        ("firebal", "Did you mean Fireball"),
        ("shield", "no slot"),
        ("slots 4/3, fireball", "no slot"),
        ("spell dc 15", "needs a spell"),
        ("spell dc 100, sacred flame", "not from 1 to 99"),
        ("2 attacks", "need a weapon"),
        ("resists prone", "is a condition"),
        ("no axe", "there is no axe"),
        ('"open', "not closed"),
        (", ".join(["resists fire"] * 200), "most is 200 items"),
    ],
    ids=lambda value: value[:30],
)
def test_a_line_is_read_whole_or_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        block(text)


@pytest.mark.parametrize(
    ("text", "dc", "to_hit", "modifier"),
    [
        ("level 5, wis 18, int 12", 15, 7, 4),
        ("level 5, wis 18, spell dc 16", 16, 8, 4),
        ("spell attack +6, spell modifier +2", 14, 6, 2),
        ("cr 9, cha 16", 15, 7, 3),
    ],
)
def test_spells_take_the_figures_given_or_the_usual_ones(text, dc, to_hit, modifier):
    made = actions(block(f"sacred flame, fire bolt, cure wounds 1/day, {text}"))
    assert made["Sacred Flame"].save.dc == dc
    assert made["Fire Bolt"].to_hit == to_hit
    assert (made["Cure Wounds"].heals, made["Cure Wounds"].limit) == (Dice(2, 8, modifier), Limit())


def test_a_new_level_moves_what_follows_from_it():
    known = "wis 16, slots 2, sacred flame, cure wounds, mace +4 1d6"
    base = block(f"level 4, hit dice 4d10, spell dc 14, {known}")
    assert changed(base, "ac 12") == base
    assert changed(base, "level 5, wis 18") == block(
        f"level 5, hit dice 5d10, spell dc 16, {known.replace('16', '18')}"
    )
    assert actions(changed(base, "guiding bolt"))["Guiding Bolt"].to_hit == 6


def test_weapons_are_replaced_added_and_removed_with_their_multiattack():
    base = block("2 attacks, axe +4 1d6, club +4 1d4, jab +4 1 bonus action")
    made = actions(changed(base, "AXE +5 1d8+3 slashing, no club, bow +3 1d6"))
    assert list(made) == ["Axe", "Jab", "Multiattack", "Bow"]
    assert made["Axe"].damage == (SLASH,)
    assert made["Multiattack"].routines == ((Strike(2, ("Axe", "Bow")),),)
    assert list(actions(changed(base, "1 attack"))) == ["Axe", "Club", "Jab"]


def test_a_monsters_own_multiattack_is_kept_and_never_left_without_its_parts():
    both = Action("Multiattack", routines=((Strike(1, ("Bite",)), Strike(2, ("Claw",))),))
    base = Block(9, 12, actions=(both, *block("bite +4 1d6, claw +4 1d4").actions))
    assert changed(base, "bite +5 2d6").actions[0] == both
    with pytest.raises(Refused, match="Multiattack uses Bite"):
        changed(base, "no bite")
    assert list(actions(changed(base, "no bite, no multiattack"))) == ["Claw"]


def test_no_removes_other_things_too():
    base = block('resists fire, evasion, death saves, "Lucky"')
    assert changed(base, "no resistance to fire, no evasion, no death saves, no lucky") == block("")


@pytest.mark.parametrize(
    ("text", "name", "rest"),
    [
        ("Pip hp 33/33, ac 15", "Pip", "hp 33/33, ac 15"),
        ("Old Tom: hp 9, ac 12", "Old Tom", "hp 9, ac 12"),
        ("Old Tom, hp 9", "Old Tom", "hp 9"),
        ("Goblin 2 hit points: 7", "Goblin 2", "hit points: 7"),
        ("Pip hp 33 ac 15", "Pip", "hp 33 ac 15"),
        ("Level 3 Guard: ac 12", "Level 3 Guard", "ac 12"),
        ("Dr No Good ac 12", "Dr No Good", "ac 12"),
        ('Pip "Lucky: yes"', "Pip", '"Lucky: yes"'),
        ("Pip", "Pip", ""),
    ],
)
def test_a_name_is_parted_from_its_items(text, name, rest):
    assert split_name(text) == (name, rest)


@pytest.mark.parametrize(
    "text", ["hp 9, ac 12", "", "Old Tom club +2 1d4, hp 9", "Pip 33 hp, ac 9"]
)
def test_a_missing_or_unclear_name_is_refused(text):
    with pytest.raises(Refused, match="name"):
        split_name(text)


WORDS = 'axe bless no dc dex 0 2 +5 -9 1d8 0d6 fire half heals or prone attacks slots 1/day , , " :'


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=6))
def test_any_words_give_playable_actions_or_a_refusal(words):
    try:
        made = block(" ".join(words))
    except Refused:
        return
    assert all(action.is_played for action in made.actions)
