"""Effects that harm each turn, worsen, or come with another. The monsters are the bundled ones."""

from pathlib import Path

import pytest

from legendlog import simulate
from tests.games.fifth.tables import given, has, hp, left, life, monster

GAZER = """Gazer
Armor Class 10
Hit Points 500
STR 10 DEX 10 CON 10 INT 10 WIS 10 CHA 10
Actions
Gaze. Constitution Saving Throw: DC 30, one creature. First Failure: The target has the Restrained
condition and repeats the save at the end of its next turn if it is still Restrained, ending the
effect on itself on a success. Second Failure: The target has the Petrified condition.
"""
GAZE = """game = "fifth"
characters = ["Pip hp 10, ac 10, jab +0 1d4"]
stat_blocks = "gazer.txt"
foes = { Gazer = 1 }
"""


def test_flames_harm_as_each_turn_begins_until_the_fight_ends():
    table = given("bring in fire elemental", "order fire elemental, pip")
    table.when("fire elemental attacks pip with burn", [15, 1, 1])
    table.when("next", [3])
    table.when("next")
    table.when("next", [4])
    assert hp(table, "Pip") == 30 - 5 - 3 - 4
    table.when("end fight")
    assert not has(table, "Pip")


def test_a_foe_that_burns_to_death_hands_the_turn_on():
    table = given("ally fire elemental as Ash", "set brute hp to 6", "order ash, brute, pip")
    table.when("ash attacks brute with burn", [15, 1, 1])
    table.when("next", [1])
    assert life(table, "Brute") == "dead" and "Pip to act" in table.waiting


def test_a_burning_troll_does_not_regenerate():
    table = given("ally fire elemental as Ash", "bring in troll", "order ash, troll")
    table.when("ash attacks troll with burn", [15, 1, 1])
    for dice in ([1], [], [1]):
        table.when("next", dice)
    assert hp(table, "Troll") == 94 - 5 - 2


def test_a_grapple_harms_on_the_grapplers_turn_for_as_long_as_it_holds():
    table = given("bring in invisible stalker", "order invisible stalker, pip")
    table.when("invisible stalker uses vortex on pip", [2, 1])
    table.when("next")
    table.when("next", [2, 3])
    assert hp(table, "Pip") == 30 - 4 - 5
    table.when("pip is no longer grappled")
    assert not has(table, "Pip")


@pytest.mark.parametrize(("second", "after"), [(18, set()), (2, {"petrified"})])
def test_a_second_failure_turns_the_restrained_to_stone(second, after):
    table = given("bring in medusa", "order medusa, pip")
    table.when("medusa uses petrifying gaze on pip", [2])
    assert has(table, "Pip") == {"restrained"}
    table.when("next")
    table.when("next", [second, 1])
    assert has(table, "Pip") == after


def test_a_sleeper_wakes_on_taking_damage():
    table = given("foe brass dragon wyrmling as Drake", "order drake, pip")
    table.when("drake uses sleep breath on pip", [2])
    table.when("next")
    table.when("next", [2])
    assert has(table, "Pip") == {"unconscious", "prone"}
    table.when("pip takes 1 damage")
    assert has(table, "Pip") == {"prone"}


def test_the_second_stage_can_have_a_save_of_its_own():
    table = given("foe silver dragon wyrmling as Drake", "order drake, pip")
    table.when("drake uses paralyzing breath on pip", [2])
    for dice, after in (([2], {"paralyzed"}), ([2], {"paralyzed"}), ([18], set())):
        table.when("next")
        table.when("next", dice)
        assert has(table, "Pip") == after


def test_what_comes_with_a_poison_goes_with_its_one_save():
    table = given("bring in chuul", "pip is grappled", "order chuul, pip")
    table.when("chuul uses paralyzing tentacles on pip", [2])
    assert has(table, "Pip") == {"grappled", "poisoned", "paralyzed"}
    table.when("next")
    table.when("next", [18])
    assert has(table, "Pip") == {"grappled"}


def test_one_who_cannot_be_poisoned_is_spared_what_comes_with_it():
    table = given("bring in chuul", "pip is grappled", "pip has immune to poisoned")
    table.when("chuul uses paralyzing tentacles on pip", [2])
    assert has(table, "Pip") == {"grappled"}


def test_no_healing_works_while_it_is_stopped():
    table = given("bring in bearded devil")
    table.when("bearded devil attacks pip with beard", [15, 1])
    table.when("pip heals 4")
    assert hp(table, "Pip") == 26
    table.when("pip is no longer poisoned")
    table.when("pip heals 4")
    assert hp(table, "Pip") == 30


def test_the_slowed_have_no_reaction_and_only_one_of_an_action_and_a_bonus_action():
    table = given("foe copper dragon wyrmling as Drake", "mira has shield", "mira gains a potion")
    table.when("order drake, mira")
    table.when("drake uses slowing breath on mira", [2])
    table.when("drake attacks mira anyway", [9, 1])
    assert (hp(table, "Mira"), left(table, "Mira", "level 1 slots")) == (20 - 3, 4)
    table.when("next")
    table.when("mira attacks drake with fire bolt", [2])
    table.refuses("mira drinks a potion", "both an action and a bonus action")


def test_a_forecast_counts_the_petrified_as_out_of_the_fight(cli):
    """No save of a lone hero's can reach DC 30, and the foe deals no damage."""
    Path("gazer.txt").write_text(GAZER, encoding="utf-8")
    Path("gaze.toml").write_text(GAZE, encoding="utf-8")
    metrics = simulate("gaze.toml", runs=5, seed="a", workers=1).metrics
    found = [metrics[name].mean for name in ("petrified", "won", "died")]
    assert found == [1, 0, 0] and metrics["rounds"].mean <= 2


@pytest.mark.parametrize(("face", "after"), [(9, {"grappled", "restrained"}), (10, set())])
def test_an_escape_takes_the_action_and_the_better_skill(face, after):
    table = given("bring in crocodile", "order crocodile, pip")
    table.refuses("pip escapes", "is not grappled")
    table.when("crocodile attacks pip", [15, 1])
    table.refuses("pip escapes", "It is Crocodile's turn")
    table.when("next")
    table.when("pip escapes", [face])
    assert has(table, "Pip") == after
    table.refuses("pip dodges" if not after else "pip escapes", "has used the action")


@pytest.mark.parametrize(
    ("going", "after"), [("crocodile", {"grappled"}), ("giant crab", {"grappled", "restrained"})]
)
def test_each_grapple_ends_with_its_own_grappler(going, after):
    table = given("bring in crocodile", "bring in giant crab")
    table.when("crocodile attacks pip", [15, 1])
    table.when("giant crab attacks pip", [15, 15, 1])
    table.when(f"{going} dies")
    assert has(table, "Pip") == after


def test_two_grapples_take_two_escapes_or_one_word_of_the_referee():
    table = given("bring in 2 crocodiles")
    table.when("crocodile 1 attacks pip", [15, 1])
    for _ in range(2):
        table.when("crocodile 2 attacks pip", [15, 15, 1])
    table.when("pip escapes", [20])
    assert has(table, "Pip") == {"grappled", "restrained"}
    table.when("pip escapes", [20])
    assert not has(table, "Pip")
    table.when("crocodile 1 attacks pip", [15, 1])
    table.when("crocodile 2 attacks pip", [15, 15, 1])
    table.when("pip is no longer grappled")
    assert not has(table, "Pip")


@pytest.mark.parametrize(("face", "after"), [(20, set()), (1, {"petrified"})])
def test_a_gaze_runs_its_course_on_one_who_is_restrained_already(face, after):
    table = given("bring in basilisk", "pip is restrained", "order pip, basilisk")
    table.when("basilisk uses petrifying gaze on pip anyway", [1])
    table.when("next", [face, 1])
    assert has(table, "Pip") == {"restrained", *after}


def test_one_who_is_stable_still_burns():
    table = given("bring in fire elemental", "set pip hp to 2", "order fire elemental, pip")
    table.when("fire elemental attacks pip with burn", [15, 1, 1])
    table.when("pip is stable")
    table.when("next", [1])
    assert life(table, "Pip") == "dying"


def test_an_attack_ends_the_dose_that_counts_once_and_not_the_other():
    hit = "Melee Attack Roll: +5, reach 5 ft. Hit: 1 Cold damage, and the target has"
    lasting = f"{hit} the Poisoned condition. While Poisoned, it has Disadvantage on attack rolls."
    once = f"{hit} Disadvantage on the next attack roll it makes before the end of its next turn."
    table = given(monster("Eel", f"Actions\nBite. {lasting}\nSlap. {once}"))
    table.when("eel attacks pip with bite", [15])
    table.when("eel attacks pip with slap", [15])
    table.when("pip attacks eel", [2, 2])
    assert table.state.creatures["Pip"].effects["hampered"].effect.during == "poisoned"
