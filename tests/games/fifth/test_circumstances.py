"""Parts of an action that depend on a charge or on the target, tried with bundled monsters."""

import pytest

from legendlog.games.fifth import Attacked, Moved
from tests.games.fifth.tables import given, has, hp, life, monster

HIT = "Melee Attack Roll: +5, reach 5 ft. Hit: 3 (1d6) Piercing damage"


def test_a_charge_adds_its_damage_and_its_fall():
    table = given("bring in boar")
    table.when("boar attacks pip", [15, 4])
    assert (hp(table, "Pip"), has(table, "Pip")) == (30 - 5, set())
    table.when("boar charges pip", [15, 4, 6])
    assert (hp(table, "Pip"), has(table, "Pip")) == (25 - 5 - 6, {"prone"})


def test_a_charge_counts_for_one_attack_of_a_multiattack():
    table = given("bring in triceratops")
    table.when("triceratops charges pip", [15, 1, 1, 1, 1, 15, 15, 1, 1])
    assert hp(table, "Pip") == 30 - (2 + 6 + 2) - (2 + 6)


@pytest.mark.parametrize(("wound", "dice", "lost"), [(14, [15, 4], 4 + 2), (15, [15, 8], 8 + 2)])
def test_other_damage_takes_the_place_of_the_usual(wound, dice, lost):
    table = given("bring in blood hawk", f"pip takes {wound} damage")
    table.when("blood hawk attacks pip", dice)
    assert hp(table, "Pip") == 30 - wound - lost


@pytest.mark.parametrize("prey", ["pip", "brute"])
def test_advantage_against_the_hurt(prey):
    table = given("ally piranha as Nip")
    table.when(f"nip attacks {prey}", [2])
    table.when(f"{prey} takes 1 damage")
    (attack,) = table.when(f"nip attacks {prey}", [2, 3]).of(Attacked)
    assert attack.advantage == ("against a hurt target",)


def test_only_its_own_grapple_gives_a_bugbear_advantage():
    table = given("foe bugbear warrior as Ug", "foe bugbear warrior as Og")
    table.when("ug attacks pip with grab", [15, 1, 1])
    table.when("og attacks pip with light hammer", [2])
    table.when("ug attacks pip with light hammer", [2, 2])


def test_an_action_that_needs_a_prone_target_is_refused_on_any_other():
    table = given("bring in elephant")
    table.refuses("elephant uses trample on pip", "works only against a prone target")
    table.when("elephant uses trample on pip anyway", [20, 1, 1])
    table.when("pip is prone")
    table.when("elephant uses trample on pip", [2, 1, 1])
    assert hp(table, "Pip") == 30 - 4 - 8


def test_a_multiattack_keeps_a_part_until_a_target_suits_it():
    table = given("bring in vampire spawn", "order vampire spawn, pip, mira")
    table.when("vampire spawn attacks pip", [2, 2])
    table.refuses("vampire spawn attacks pip", "Bite works only against a grappled")
    table.when("mira is restrained")
    table.when("vampire spawn attacks mira", [2, 1, 1, 1, 1])
    assert hp(table, "Mira") == 20 - 4 - 3


def test_extra_damage_that_needs_advantage_is_neither_dealt_nor_spent_without_it():
    trait = "Once per turn, the imp deals an extra 7 (2d6) damage when it hits a target with a "
    trait += "weapon attack and has advantage on the attack roll."
    body = f"Ambush. {trait}\nActions\nMultiattack. The imp makes two Jab attacks.\nJab. {HIT}."
    table = given(monster("Imp", body), "order imp, pip")
    table.when("imp attacks pip with jab plus ambush", [15, 1])
    table.when("imp attacks pip with jab plus ambush adv", [15, 15, 1, 3, 3])
    assert hp(table, "Pip") == 30 - 1 - 7


def test_a_push_is_told_on_a_hit_and_not_on_a_miss():
    table = given("bring in satyr")
    assert not table.when("satyr attacks pip with hooves", [2]).of(Moved)
    (moved,) = table.when("satyr attacks pip with hooves", [15, 1]).of(Moved)
    assert (moved.who, str(moved.move)) == ("Pip", "is pushed as far as 10 feet")


def test_a_move_takes_its_part_of_the_turn():
    table = given("bring in troll", "order troll, pip")
    (moved,) = table.when("troll uses charge").of(Moved)
    assert str(moved.move) == "charges as far as half its speed"
    table.refuses("troll uses charge", "has used the bonus action")


def test_a_drain_lowers_the_maximum_until_a_long_rest():
    table = given("bring in specter")
    table.when("specter attacks pip", [15, 4, 4])
    for line in ("pip heals 20", "short rest"):
        table.when(line)
        assert hp(table, "Pip") == 22
    table.when("long rest")
    assert hp(table, "Pip") == 30


def test_only_the_damage_taken_of_its_type_drains_and_feeds():
    table = given("bring in vampire spawn", "pip has resists necrotic", "pip is restrained")
    table.when("set vampire spawn hp to 50")
    table.when("vampire spawn uses bite on pip", [2, 1, 3, 3, 3])
    assert (hp(table, "Pip"), hp(table, "Vampire Spawn")) == (30 - 4 - 4, 54)
    table.when("pip heals 20")
    assert hp(table, "Pip") == 26


def test_one_whose_maximum_is_drained_away_dies_and_can_be_brought_back():
    table = given("bring in wraith")
    table.when("wraith attacks mira", [15, 5, 4, 4, 4])
    assert life(table, "Mira") == "dead"
    table.when("set mira hp to 20")
    table.when("mira heals 5")
    assert (life(table, "Mira"), hp(table, "Mira")) == ("up", 20)


@pytest.mark.parametrize(("items", "after"), [("hp 30/30", 30), ("level 4, hp 40", 28)])
def test_a_new_stat_block_keeps_a_drain_unless_it_gives_more_hit_points(items, after):
    table = given("bring in specter")
    table.when("specter attacks pip", [15, 6, 6])
    table.when(f"pip has {items}")
    table.when("pip heals 1")
    assert hp(table, "Pip") == table.state.figures["Pip"].most_hp == after


def test_a_save_that_succeeds_drains_nothing():
    drain = "the target's Hit Point maximum decreases by an amount equal to the damage taken"
    save = f"Constitution Saving Throw: DC 9. Failure: 8 Cold damage, and {drain}."
    table = given(monster("Shade", f"Actions\nChill. {save} Success: Half damage only."))
    table.when("shade uses chill on pip", [20])
    assert (hp(table, "Pip"), table.state.figures["Pip"].most_hp) == (26, 30)
