"""The grammar of an action's prose. Each expected action is written out from the words."""

import pytest

from legendlog.games.fifth.blocks import Action, Damage, Dice, Effect, Limit, Move, Save
from legendlog.games.fifth.reading.assembly import blank_action, read_prose
from legendlog.games.fifth.reading.markup import plain_signs

OLD = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: "
NEW = "Melee Attack Roll: +5, reach 5 ft. Hit: "
CUT = "7 (1d8 + 3) slashing damage"
SLASH = Damage(Dice(1, 8, 3), "slashing")
FIRE = Damage(Dice(2, 6), "fire")
CHARGE = "moved 20+ feet straight toward it immediately before the hit"
REPEAT = "at the end of each of its turns, ending the effect on itself on a success."


def read_action(name, prose):
    return read_prose(blank_action(plain_signs(name)), plain_signs(prose))[0]


def attack(**parts):
    return Action("Hook", **{"to_hit": 5, "damage": (SLASH,)} | parts)


@pytest.mark.parametrize("opening", [OLD, NEW])
@pytest.mark.parametrize(
    ("hit", "expected"),
    [
        (f"{CUT}.", attack()),
        ("1d8+3 Slashing damage", attack()),
        ("8 (1d8 + 3) slashing damage.", attack()),
        ("1 acid damage.", attack(damage=(Damage(Dice(bonus=1), "acid"),))),
        ("1 (1d4 − 1) acid damage.", attack(damage=(Damage(Dice(1, 4, -1), "acid"),))),
        (f"{CUT} plus 7 (2d6) fire damage.", attack(damage=(SLASH, FIRE))),
        (
            f"{CUT}, plus 7 (2d6) Fire damage if the attack roll had Advantage.",
            attack(damage=(SLASH, Damage(Dice(2, 6), "fire", "with advantage"))),
        ),
        (
            f"{CUT}, or 16 (3d8 + 3) slashing damage if the eel had Advantage on the attack roll.",
            attack(
                damage=(
                    Damage(Dice(1, 8, 3), "slashing", unless="with advantage"),
                    Damage(Dice(3, 8, 3), "slashing", "with advantage"),
                )
            ),
        ),
        (
            f"{CUT}, or 2 (1d4) slashing damage if the shoal is Bloodied.",
            attack(
                damage=(
                    Damage(Dice(1, 8, 3), "slashing", unless="while bloodied"),
                    Damage(Dice(1, 4), "slashing", "while bloodied"),
                )
            ),
        ),
        (
            f"{CUT}. If the target is a Small or smaller creature, it has the Prone condition.",
            attack(effects=(Effect("prone"),)),
        ),
        (
            f"{CUT}, and the target is blinded until the end of its next turn.",
            attack(effects=(Effect("blinded", "end of turn"),)),
        ),
        (
            f"{CUT}, and the target is blinded until the start of the eel's next turn.",
            attack(effects=(Effect("blinded", "start of user's turn"),)),
        ),
        (
            f"{CUT}, and it is grappled (escape DC 9). Until this grapple ends, it is restrained.",
            attack(effects=(Effect("grappled", escape=9), Effect("restrained", during="grappled"))),
        ),
        (
            f"{CUT}, and the target must make a DC 12 Con save, taking 7 (2d6) fire damage on a "
            "failed save, or half as much damage on a successful one.",
            attack(save=Save("con", 12, (FIRE,), half=True)),
        ),
        (
            f"{CUT}. The target must succeed on a DC 9 Wisdom saving throw or be stunned for "
            f"1 minute. It can repeat the saving throw {REPEAT}",
            attack(save=Save("wis", 9, effects=(Effect("stunned", rounds=10, save_ends=True),))),
        ),
    ],
)
def test_an_attack_is_read_whole_in_either_layout(opening, hit, expected):
    assert read_action("Hook", opening + hit) == expected


@pytest.mark.parametrize(
    "rest",
    [
        ". If the eel swam 20 feet first, the target takes an extra 7 (2d6) fire damage.",
        " plus 7 (2d6) fire damage if the target is wet.",
        " plus 7 (2d6) fire damage against plants.",
        ". see the notes.",
        ", and the target is pushed 10 feet away and knocked prone unless it saves.",
        ", and the target takes 7 (2d6) fire damage; this applies only in sunlight.",
        ", or 7 (2d6) fire damage if the victim is Bloodied.",
        ", or 7 (2d6) fire damage if the eel's rider is Bloodied.",
        ", or 7 (2d6) fire damage if the target is Grappled by the eel or Prone.",
        ", and the target can't take reactions.",
        ", and the target takes 7 (2d6) fire damage at the start of each of its turns.",
        ". While Poisoned, the target can't regain hit points.",
        f". If the target is a creature and the eel {CHARGE}, it is pushed 10 feet.",
        ", and the target is blinded for 1 mİnute.",
        ", or 7 (2d6) fire damage at night.",
        ", and the target is blinded until it washes.",
        ", and the target is blinded and can't speak until dawn.",
        ", and the target is blinded for 1 minute. A wash ends the effect.",
        ". If the target is a dwarf, it must succeed on a DC 9 Wisdom saving throw or be stunned.",
        ". The target must succeed on a DC 9 Wisdom saving throw or drop what it holds.",
        ". At dawn, this happens. Wisdom Saving Throw: DC 9. Failure: 7 (2d6) Fire damage.",
    ],
)
def test_what_hangs_on_something_untracked_is_kept_and_not_played(rest):
    action = read_action("Hook", OLD + CUT + rest)
    assert action == attack(text=action.text)
    assert rest.lstrip("., ").removeprefix("and ") in action.text


def test_what_a_success_brings_is_not_given_to_a_failure():
    action = read_action(
        "Flare",
        "Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone. Failure: 7 (2d6) Fire "
        "damage. Success: Half damage, and the target has the Prone condition.",
    )
    assert (action.aim, action.save) == ("area", Save("dex", 13, (FIRE,), half=True))
    assert "Prone" in action.text


def test_a_push_and_the_fall_beside_it_are_played():
    action = read_action(
        "Gust",
        "Strength Saving Throw: DC 13, one creature within 30 feet. Failure: The target is pushed "
        "up to 10 feet straight away from the imp and has the Prone condition.",
    )
    assert action.save == Save("str", 13, effects=(Effect("prone"),), push=Move("is pushed", 10))
    assert not action.text


@pytest.mark.parametrize(
    "prose",
    [
        f"Melee Weapon Attack: +5 to hit, reach 5 ft., one prone creature. Hit: {CUT}.",
        "Wisdom Saving Throw: DC 9, one creature Charmed by the eel. Failure: 3 Fire damage.",
        "While it rains, the eel glows. Each creature within 5 feet of it must succeed on a "
        "DC 9 Wisdom saving throw or take 3 fire damage.",
    ],
)
def test_an_action_with_a_condition_on_its_use_is_all_text(prose):
    assert read_action("Hook", prose) == Action("Hook", text=prose)


def test_an_average_that_disagrees_with_its_dice_is_not_guessed_at():
    action = read_action("Hook", OLD + "12 (1d8 + 3) slashing damage.")
    assert not action.is_played
    assert action.text.startswith("It is not played, since 1d8+3 averages 7, not 12.")


@pytest.mark.parametrize(
    ("note", "limit"),
    [
        ("Recharge 5–6", Limit(refills="short rest", recharge=5)),
        ("Recharge 6", Limit(refills="short rest", recharge=6)),
        ("3/Day", Limit(3)),
        ("2/Short Rest", Limit(2, "short rest")),
        ("Recharges after a Short or Long Rest", Limit(1, "short rest")),
    ],
)
def test_uses_are_read_from_the_name(note, limit):
    assert read_action(f"Hook ({note})", OLD + CUT) == attack(limit=limit)


def test_uses_that_are_not_understood_do_not_become_endless():
    assert not read_action("Hook (1/Week)", OLD + CUT).is_played


def test_a_gaze_that_leaves_a_group_immune_is_played_once():
    action = read_action(
        "Howl",
        "Each creature within 30 feet of the eel must succeed on a DC 9 Wisdom saving throw or be "
        "frightened until the end of its next turn. One that saves is immune to it for 24 hours.",
    )
    assert action.limit == Limit(1)


def test_healing_and_guards_are_read():
    assert read_action("Mend", "You regain 1d10 + 2 hit points.") == Action(
        "Mend", heals=Dice(1, 10, 2), aim="self"
    )
    assert read_action("Ward", "Zoë adds 3 to her AC against one attack that would hit her.") == (
        Action("Ward", "reaction", guard="armor", guard_ac=3, aim="self")
    )


@pytest.mark.parametrize(
    "second",
    [
        "7 (2d6) Fire damage, and the target has the Paralyzed condition.",
        "The target is pushed 10 feet.",
        "The target has the Paralyzed condition until the end of the eel's next turn.",
    ],
)
def test_a_second_failure_that_cannot_be_played_leaves_the_whole_save_as_text(second):
    first = "The target has the Incapacitated condition until the end of its next turn"
    prose = f"Constitution Saving Throw: DC 9. Failure: {first}, when it repeats the save."
    action = read_action("Chill", f"{prose} Second Failure: {second}")
    assert not action.is_played and second in action.text


def test_only_what_is_named_with_a_grapple_goes_with_it():
    held = "It has the Restrained and Grappled conditions (escape DC 9)"
    prose = f"{NEW}{CUT}, and the target has the Poisoned condition for 24 hours. {held}."
    effects = (
        Effect("poisoned"),
        Effect("grappled", escape=9),
        Effect("restrained", during="grappled"),
    )
    assert read_action("Hook", prose) == attack(effects=effects)
