"""Hit points, dying, rests and experience."""

from fractions import Fraction
from functools import cache

import pytest

from legendlog.games.fifth import Tested as Rolled
from tests.games.fifth.tables import given, has, hp, left, life, monster

RESISTS, VULNERABLE = "Damage Resistances fire\n", "Damage Vulnerabilities fire\n"


@pytest.mark.parametrize(
    ("traits", "line", "lost"),
    [
        (RESISTS, "9 fire damage", 4),
        (RESISTS, "9 cold damage", 9),
        ("Damage Immunities fire\n", "9 fire damage", 0),
        (VULNERABLE, "9 fire damage", 18),
        (RESISTS + VULNERABLE, "9 fire damage", 8),
        (RESISTS + VULNERABLE, "15 fire damage halved", 6),
    ],
)
def test_other_adjustments_come_first_then_resistance_then_vulnerability(traits, line, lost):
    assert hp(given(monster("Wisp", traits), f"wisp takes {line}"), "Wisp") == 50 - lost


def test_a_resistance_to_nonmagical_attacks_gives_way_to_magic():
    ghost = "Damage Resistances slashing from nonmagical attacks\n"
    table = given(monster("Wisp", ghost), "wisp takes 9 slashing damage")
    table.when("wisp takes 9 magical slashing damage")
    assert hp(table, "Wisp") == 50 - 4 - 9


def test_temporary_hit_points_go_first_and_do_not_add_up():
    table = given("pip gains 5 temp hp", "pip gains 3 temp hp", "pip takes 7 damage")
    assert (hp(table, "Pip"), table.state.figures["Pip"].temp) == (28, 0)
    assert not table.state.common.counts


def test_healing_stops_at_the_maximum():
    table = given("pip takes 4 damage", "pip heals 9")
    assert hp(table, "Pip") == 30


@pytest.mark.parametrize(("damage", "look"), [(0, "unhurt"), (29, "hurt"), (30, "bloodied")])
def test_a_foe_is_bloodied_at_half_its_hit_points(damage, look):
    assert given(f"brute takes {damage} damage").state.creatures["Brute"].look == look


def test_a_foe_dies_at_0_unless_it_is_marked_otherwise():
    table = given("foe Captain hp 9, ac 9, death saves", "brute takes 60 damage")
    table.when("captain takes 9 damage")
    assert (life(table, "Brute"), life(table, "Captain")) == ("dead", "dying")


@pytest.mark.parametrize(("damage", "fate"), [(30, "dying"), (59, "dying"), (60, "dead")])
def test_what_is_left_of_massive_damage_kills_at_the_maximum(damage, fate):
    assert life(given(f"pip takes {damage} damage"), "Pip") == fate


@pytest.mark.parametrize(
    ("faces", "fate"),
    [
        ([10, 9, 10, 9, 10], "stable"),
        ([9, 10, 9, 10, 9], "dead"),
        ([1, 9], "dead"),
        ([1, 10], "dying"),
        ([9, 9, 20], "up"),
    ],
)
def test_death_saves(faces, fate):
    table = given("pip takes 30 damage", *(("pip rolls death save", [face]) for face in faces))
    assert (life(table, "Pip"), hp(table, "Pip")) == (fate, fate == "up")


def test_4761_in_8000_survive_death_saves_unaided():
    @cache
    def survives(*faces):
        table = given("pip takes 30 damage", *(("pip rolls death save", [n]) for n in faces))
        if life(table, "Pip") != "dying":
            return life(table, "Pip") != "dead"
        ways = {1: 1, 9: 8, 10: 10, 20: 1}
        return sum(Fraction(n, 20) * survives(*faces, face) for face, n in ways.items())

    assert survives() == Fraction(4761, 8000)


def test_damage_at_0_is_a_failure_and_a_critical_hit_two():
    table = given("pip takes 30 damage", "pip is stable", "pip takes 1 damage")
    assert (life(table, "Pip"), table.state.creatures["Pip"].failures) == ("dying", 1)
    table.when("brute attacks pip", [11, 2, 1, 1])
    assert life(table, "Pip") == "dead"


def test_healing_wakes_the_dying_who_are_still_prone_and_clears_their_saves():
    table = given("pip takes 30 damage", ("pip rolls death save", [2]), "pip heals 5")
    pip = table.state.creatures["Pip"]
    assert (pip.life, pip.failures, has(table, "Pip")) == ("up", 0, {"prone"})
    table.when("pip stands up")
    assert has(table, "Pip") == set()


def test_a_death_save_comes_once_on_each_turn_even_if_it_is_forgotten():
    table = given("order brute, pip", "pip takes 30 damage")
    table.refuses("pip rolls death save", "Brute's turn")
    table.when("next")
    assert "must roll a death save" in table.waiting
    table.when("pip rolls death save", [5])
    table.refuses("pip rolls death save", "has rolled")
    table.when("next")
    table.when("next")
    table.when("next", [5])
    assert table.state.creatures["Pip"].failures == 2


def test_the_dead_and_the_stable_take_no_turns():
    table = given("order mira, brute, pip", "pip takes 30 damage", "pip is stable", "brute dies")
    table.when("next")
    assert table.waiting.startswith("Round 2: Mira")


def test_a_zombie_stays_up_on_a_save_unless_the_damage_is_radiant():
    table = given("bring in 2 zombies")
    assert table.when("zombie takes 15 damage", [17]).one(Rolled).dc == 20
    table.when("zombie 2 takes 15 radiant damage")
    assert (hp(table, "Zombie"), life(table, "Zombie 2")) == (1, "dead")


def test_a_troll_rises_from_0_unless_it_was_burnt():
    table = given("bring in troll", "order pip, troll", "troll takes 99 damage", "next")
    assert (hp(table, "Troll"), life(table, "Troll")) == (15, "up")
    for line in ("next", "troll takes 20 fire damage", "next"):
        table.when(line)
    assert life(table, "Troll") == "dead"


@pytest.mark.parametrize(("edition", "can_attack"), [("2024", True), ("2014", False)])
def test_a_potion_takes_a_bonus_action_or_in_2014_the_action(edition, can_attack):
    table = given("pip gains 2 potions", "pip takes 20 damage", "order pip, brute", edition=edition)
    table.when("pip drinks a potion", [3, 4])
    assert (hp(table, "Pip"), table.state.common.counts["Pip"]) == (19, {"potion": 1})
    if can_attack:
        table.when("pip attacks brute", [2])
    else:
        table.refuses("pip attacks brute", "has used the action")


def test_a_short_rest_refills_its_own_uses_and_hit_dice_heal():
    wind = "pip has second wind heals 1d10+3 self bonus action 1/short rest"
    table = given(
        wind, "pip takes 25 damage", ("pip uses second wind", [1]), "mira casts bless on pip"
    )
    table.refuses("pip uses second wind", "until a short rest")
    table.when("short rest")
    table.when("pip spends 2 hit dice", [5, 1])
    assert hp(table, "Pip") == 5 + 4 + (5 + 2) + (1 + 2)
    assert (left(table, "Pip", "Second Wind"), left(table, "Mira", "level 1 slots")) == (1, 3)
    assert has(table, "Pip") == set()
    table.refuses("pip spends 2 hit dice", "too few")


@pytest.mark.parametrize(("edition", "dice"), [("2024", 3), ("2014", 1)])
def test_a_long_rest_restores_all_but_in_2014_only_half_the_hit_dice(edition, dice):
    hurt = "pip takes 25 damage", ("pip spends 3 hit dice", [1, 1, 1]), "pip gains 4 temp hp"
    table = given(*hurt, "pip gains exhaustion", "mira casts bless on pip", edition=edition)
    table.when("long rest")
    pip = table.state.figures["Pip"]
    assert (pip.hp, pip.temp, table.state.creatures["Pip"].exhaustion) == (30, 0, 0)
    assert (left(table, "Pip", "hit dice"), left(table, "Mira", "level 1 slots")) == (dice, 4)


def test_nobody_rests_in_a_fight_or_while_dying():
    given("order pip, brute").refuses("short rest", "end fight")
    given("pip takes 30 damage").refuses("long rest", "Pip is dying")


def test_the_end_of_a_fight_shares_the_fallen_foes_experience_among_those_present():
    table = given("bring in 2 goblin warriors", "character Tom hp 5, ac 9", "tom sits out")
    for line in ("brute surrenders", "goblin 1 dies", "goblin 2 flees", "end fight"):
        table.when(line)
    assert {name: who.xp for name, who in table.state.creatures.items()} == {
        "Pip": 175,
        "Mira": 175,
        "Tom": 0,
    }


def test_a_new_level_keeps_what_was_lost_and_spent():
    table = given("mira takes 6 damage", "mira casts bless on pip")
    table.when("mira has level 6, hp 26, slots 4/3/3")
    assert (hp(table, "Mira"), table.state.figures["Mira"].block.hp) == (20, 26)
    assert [left(table, "Mira", f"level {n} slots") for n in (1, 2, 3)] == [3, 3, 3]


@pytest.mark.parametrize(
    "line", ["brute takes 7", "pip hits brute for 7 fire", "brute takes 15 damage half from a trap"]
)
def test_damage_can_be_typed_as_it_is_said(line):
    assert hp(given(line), "Brute") == 53


def test_one_roll_of_damage_serves_all_whom_a_plain_line_names():
    table = given(("party, brute take 2d6 fire damage", [3, 4]))
    assert [hp(table, who) for who in ("Pip", "Mira", "Brute")] == [23, 13, 53]
