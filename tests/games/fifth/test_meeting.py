"""Places where two rules meet."""

import pytest

from legendlog.games.fifth import Attacked
from legendlog.games.fifth import Tested as Rolled
from tests.games.fifth.tables import given, has, hp, left, life, monster

SNEAK = "pip has sneak attack 1d6 once a turn"
BLESSED = "brute has slots 1, bless", "brute casts bless on pip"


@pytest.mark.parametrize("going", ["brute dies", "brute flees"])
def test_a_turn_that_is_cut_short_leaves_nothing_used_for_the_next(going):
    table = given(SNEAK, "foe Imp hp 30, ac 9", "order brute, pip, imp")
    table.when("pip attacks brute plus sneak attack", [15, 1, 1])
    table.when(going)
    table.when("pip attacks imp plus sneak attack", [15, 1, 1])
    assert hp(table, "Imp") == 25


def test_one_who_drops_in_their_own_turn_rolls_no_death_save_until_the_next():
    table = given("order pip, brute", "pip takes 30 damage")
    assert "death save" not in table.waiting
    table.when("next")
    table.when("next")
    assert "must roll a death save" in table.waiting


def test_a_typed_die_that_ends_a_turn_leaves_the_next_ones_recharge_to_be_drawn():
    table = given("foe Drake hp 9, ac 9, breath dc 9 dex 1d6 area recharge 5")
    table.when("drake uses breath on pip", [20])
    table.when("order brute, drake, pip")
    table.when("set brute hp to 1")
    table.when("pip attacks brute rolled 15 1", [6])
    assert left(table, "Drake", "Breath") == 1


@pytest.mark.parametrize(
    ("line", "saves", "lost"),
    [
        ("magic missile at brute rolled 1 2 3", 3, 9),
        ("scorching ray at brute rolled 15 15 2 1 2 3 4", 2, 10),
        ("scorching ray at brute rolled 15 15 2 1 2 3 4 5 6", 2, 10),
    ],
)
def test_no_save_to_concentrate_takes_a_die_that_was_typed_for_damage(line, saves, lost):
    table = given(*BLESSED)
    events = table.when(f"mira casts {line}", [20] * saves)
    assert [each.natural for each in events.of(Rolled)] == [20] * saves
    assert hp(table, "Brute") == 60 - lost


def test_a_smite_is_refused_with_a_spell_before_any_die():
    table = given("mira has slots 0/1, divine smite")
    table.refuses("mira attacks brute with scorching ray plus divine smite", "goes with a weapon")


def test_the_dead_get_no_place_in_the_order():
    table = given("foe 3 imps hp 9, ac 9", "imp 2 dies", "order imps, pip")
    assert len(table.state.order) == 3


def test_an_attack_ends_invisibility_but_not_the_greater_kind():
    table = given("mira has slots 0/1/0/1, invisibility, greater invisibility")
    for spell, stays in (("invisibility", set()), ("greater invisibility", {"invisible"})):
        table.when(f'mira casts "{spell}" on pip')
        table.when("brute attacks pip", [1, 1])
        assert table.when("pip attacks brute", [1, 1]).one(Attacked).advantage
        assert has(table, "Pip") == stays


def test_a_turn_of_paralysis_does_not_cut_a_held_person_short():
    claw = "Claw. Melee Attack Roll: +4, reach 5 ft. Hit: 1 Slashing damage, and the target has "
    ghoul = monster(
        "Ghoul", f"Actions\n{claw}the Paralyzed condition until the end of its next turn."
    )
    table = given(ghoul, "order mira, ghoul, pip", ("mira casts hold person on pip", [1]), "next")
    table.when("ghoul attacks pip", [15, 15])
    for dice in ([], [1], [], []):
        table.when("next", dice)
    assert has(table, "Pip") == {"paralyzed"}


def test_the_grappled_do_not_dodge():
    table = given("pip dodges", "pip is grappled")
    assert has(table, "Pip") == {"grappled"}
    table.refuses("pip dodges", "cannot dodge")


def test_the_unconscious_are_prone_and_stone_is_not_poisoned():
    table = given("pip is unconscious", "pip is no longer unconscious")
    table.when("brute is petrified")
    table.when("brute is poisoned")
    assert (has(table, "Pip"), has(table, "Brute")) == ({"prone"}, {"petrified"})


def test_the_incapacitated_do_not_evade():
    table = given(
        "brute has evasion", "brute is stunned", ("mira casts fireball at brute", [1] * 8)
    )
    assert hp(table, "Brute") == 52


def test_half_of_two_types_is_half_of_their_sum():
    table = given("mira has slots 0/0/0/0/1, flame strike")
    table.when("mira casts flame strike at brute", [20, *[1] * 10])
    assert hp(table, "Brute") == 55


def test_legendary_resistance_serves_for_a_plain_save_too():
    legend = "Legendary Resistance (3/Day). If the wyrm fails a saving throw, it can choose to "
    table = given(monster("Wyrm", legend + "succeed instead."), ("wyrm rolls wis save", [1]))
    table.when("wyrm rolls wis save dc 15", [1])
    assert left(table, "Wyrm", "legendary resistance") == 2


def test_a_spell_that_is_kept_up_is_not_used_twice_in_the_turn_of_its_casting():
    table = given("mira has spirit guardians", "order mira, brute")
    table.when("mira casts spirit guardians on brute", [1] * 4)
    table.refuses("mira casts spirit guardians on brute", "for this turn")


def test_a_second_shield_adds_nothing_to_the_first():
    table = given("mira has shield", ("brute attacks mira", [10]), ("brute attacks mira", [14, 1]))
    assert (hp(table, "Mira"), left(table, "Mira", "level 1 slots")) == (17, 3)


def test_a_reaction_stays_held_back_at_a_new_level():
    table = given("mira has shield", "mira holds back shield", "mira has level 6")
    table.when("brute attacks mira", [10, 1])
    assert hp(table, "Mira") == 17


def test_one_who_died_of_exhaustion_comes_back_with_a_level_fewer():
    table = given(*["pip gains exhaustion"] * 6, "set pip hp to 1", "pip is prone")
    assert (life(table, "Pip"), table.state.creatures["Pip"].exhaustion) == ("up", 5)


@pytest.mark.parametrize(
    "going", [["imp dies"], ["imp flees"], ["imp takes 9 damage", "end fight"]]
)
def test_concentration_ends_when_the_last_one_under_the_spell_goes(going):
    table = given("foe Imp hp 9, ac 9, death saves")
    table.when("mira casts hold person on brute, imp at level 3", [1, 1])
    table.when("brute dies")
    assert table.state.creatures["Mira"].concentration
    for line in going:
        table.when(line)
    assert not table.state.creatures["Mira"].concentration


def test_party_stands_for_the_characters_in_a_list_of_names():
    table = given("order brute, the party", "next", "next", "mira casts bless on party")
    assert [*table.state.order] == ["Brute", "Pip", "Mira"]
    assert has(table, "Pip") == has(table, "Mira") == {"Bless"}
