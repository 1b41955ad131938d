"""Spells, saves, concentration, uses, and the turn."""

from fractions import Fraction

import pytest

from legendlog.games.fifth import Tested as Rolled
from legendlog.kit import totals
from tests.games.fifth.tables import given, has, hp, left, life, monster

GOBLINS = "foe 5 goblins hp 40, ac 12, dex 14"


def test_one_line_casts_a_fireball_at_five_with_a_save_each_and_one_roll_of_damage():
    table = given(GOBLINS)
    table.when("mira casts fireball at goblins", [12, 11, 20, 1, 12, *[3] * 7, 6])
    goblins = [name for name in table.state.figures if name.startswith("goblin")]
    assert [40 - hp(table, name) for name in goblins] == [13, 27, 13, 27, 13]
    assert left(table, "Mira", "level 3 slots") == 1


def test_half_of_8d6_averages_13_75():
    def lost(total):
        faces = [1 + min(5, max(0, total - 8 - 5 * n)) for n in range(8)]
        return 60 - hp(given(("mira casts fireball at brute", [20, *faces])), "Brute")

    assert sum(lost(total) * chance for total, chance in totals("8d6").items()) == Fraction(55, 4)


@pytest.mark.parametrize(("save", "lost"), [(20, 0), (2, 4)])
def test_evasion_takes_nothing_on_a_success_and_half_on_a_failure(save, lost):
    table = given("brute has evasion", ("mira casts fireball at brute", [save, *[1] * 8]))
    assert hp(table, "Brute") == 60 - lost


def test_magic_resistance_gives_advantage_against_a_spell():
    table = given("brute has magic resistance", ("mira casts hold person on brute", [2, 14]))
    assert has(table, "Brute") == set()


def test_the_helpless_fail_a_dexterity_save_without_a_roll():
    table = given("brute is stunned", ("mira casts fireball at brute", [1] * 8))
    assert hp(table, "Brute") == 52


def test_a_higher_slot_adds_dice_or_targets_and_the_lowest_left_is_taken():
    table = given("pip takes 25 damage")
    table.when("mira casts cure wounds on pip at level 2", [1, 1, 1, 1])
    assert hp(table, "Pip") == 5 + 4 + 3
    table.refuses("mira casts hold person on pip, brute", "at most 1 creature")
    table.when("mira casts hold person on pip, brute at level 3", [20, 20])
    table.when("mira casts fireball at brute", [20, *[1] * 8])
    table.refuses("mira casts fireball at brute", "no slot of level 3 or higher")
    table.refuses("mira casts fire bolt at brute at level 1", "takes no spell slot")


def test_darts_and_rays_are_shared_among_their_targets():
    table = given("foe Imp hp 30, ac 12")
    table.when("mira casts magic missile at brute, imp", [1, 2, 3])
    table.when("mira casts scorching ray at imp", [6, 5, 6, 1, 1, 2, 2])
    assert (hp(table, "Brute"), hp(table, "Imp")) == (60 - 2 - 4, 30 - 3 - 6)


def test_a_blessing_adds_a_d4_to_attacks_and_saves_for_ten_rounds():
    table = given("order mira, pip, brute", "mira casts bless on pip")
    assert table.when("pip rolls wis save", [10, 3]).one(Rolled).total == 13
    table.when("pip attacks brute", [8, 2, 1])
    assert hp(table, "Brute") == 56
    for _ in range(29):
        table.when("next")
    assert has(table, "Pip") == {"Bless"}
    table.when("next")
    assert has(table, "Pip") == set() and not table.state.creatures["Mira"].concentration


@pytest.mark.parametrize(
    ("edition", "damage", "dc"),
    [("2024", 5, 10), ("2024", 25, 12), ("2024", 70, 30), ("2014", 70, 35)],
)
def test_damage_calls_for_a_concentration_save_even_to_temporary_hit_points(edition, damage, dc):
    table = given("mira gains 90 temp hp", "mira casts bless on pip", edition=edition)
    assert table.when(f"mira takes {damage} damage", [9]).one(Rolled).dc == dc
    assert has(table, "Pip") == set()


def test_a_concentration_save_is_drawn_when_only_the_attackers_dice_are_typed():
    table = given("mira casts bless on pip")
    table.when("brute attacks mira rolled 15 1", [10])
    assert has(table, "Pip") == {"Bless"}


@pytest.mark.parametrize(
    "line",
    [
        "mira is stunned",
        "mira takes 20 damage",
        "mira stops concentrating",
        "mira sits out",
        "mira casts bless on pip",
    ],
)
def test_a_held_foe_is_freed_when_the_concentration_ends(line):
    table = given(("mira casts hold person on brute", [2]))
    assert has(table, "Brute") == {"paralyzed"}
    table.when(line)
    assert has(table, "Brute") == set()


def test_a_spell_that_takes_hold_of_nobody_leaves_no_concentration():
    table = given(("mira casts hold person on brute", [20]))
    assert not table.state.creatures["Mira"].concentration


def test_a_spell_that_repeats_takes_no_second_slot():
    table = given("mira has spiritual weapon")
    for _ in range(2):
        table.when("mira attacks brute with spiritual weapon", [2])
    assert left(table, "Mira", "level 2 slots") == 2


DRAKE = """Condition Immunities poisoned
Legendary Resistance (1/Day). If the drake fails a saving throw, it can choose to succeed instead.
Actions
Tail. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 2 (1d4) bludgeoning damage.
Breath (Recharge 5-6). The drake exhales fire in a 15-foot cone. Each creature in that area must
make a DC 12 Dexterity saving throw, taking 7 (2d6) fire damage on a failed save, or half as much
damage on a successful one.
Legendary Actions
The drake can take 3 legendary actions, choosing from the options below.
Lash (Costs 2 Actions). The drake makes a tail attack.
"""


def test_a_breath_recharges_on_a_5_or_6_at_the_start_of_its_turn():
    table = given(monster("Drake", DRAKE), "order drake, pip")
    table.when("drake uses breath on pip, mira", [10, 11, 4, 5])
    assert (hp(table, "Pip"), hp(table, "Mira")) == (26, 11)
    table.when("next")
    table.when("next", [4])
    table.refuses("drake uses breath on pip", "until it recharges")
    table.when("next")
    table.when("next", [5])
    assert left(table, "Drake", "Breath") == 1


def test_legendary_actions_come_between_turns_and_refill_on_its_own():
    table = given(monster("Drake", DRAKE), "order drake, pip, mira")
    table.refuses("drake attacks pip with lash", "after another's turn")
    table.when("next")
    table.when("drake attacks pip with lash", [15, 3])
    table.when("next")
    table.refuses("drake attacks pip with lash", "too few")
    table.when("next")
    assert (hp(table, "Pip"), left(table, "Drake", "legendary actions")) == (27, 3)


def test_legendary_resistance_turns_a_failed_save_while_it_lasts():
    table = given(monster("Drake", DRAKE), ("mira casts hold person on drake", [2]))
    assert has(table, "Drake") == set()
    table.when("mira casts hold person on drake", [2])
    assert has(table, "Drake") == {"paralyzed"}


def test_a_creature_cannot_be_given_a_condition_that_it_is_immune_to():
    assert has(given(monster("Drake", DRAKE), "drake is poisoned"), "Drake") == set()


def test_a_turn_has_one_action_and_one_bonus_action():
    table = given("mira has healing word", "pip takes 9 damage", "order mira, pip")
    table.when("mira attacks brute with fire bolt", [2])
    table.refuses("mira dodges", "has used the action")
    table.when("mira casts healing word on pip", [1, 1])
    table.refuses("mira casts healing word on pip", "has used the bonus action")


def test_checks_use_the_skill_or_else_its_ability():
    table = given()
    lines = "pip checks stealth", "pip rolls acrobatics dc 12", "pip checks int", "pip saves con"
    assert [table.when(line, [10]).one(Rolled).total for line in lines] == [16, 12, 10, 12]
    table.when("pip is poisoned")
    assert table.when("pip checks stealth", [10, 3]).one(Rolled).total == 9


def test_initiative_goes_from_the_highest_down():
    table = given(("party rolls initiative", [10, 15]), ("foes roll initiative", [13]))
    turns = []
    for _ in range(3):
        turns.append(table.waiting)
        table.when("next")
    assert turns == [f"Round 1: {who} to act." for who in ("Mira", "Brute", "Pip")]


def test_surprise_is_disadvantage_on_initiative():
    table = given("brute is surprised", ("brute rolls initiative", [18, 4]))
    assert table.state.order["Brute"].initiative == 4
    table.when("brute attacks pip", [2])


def test_in_2014_surprise_costs_the_first_turn_instead():
    table = given("brute is surprised", ("brute rolls initiative", [18]), edition="2014")
    table.refuses("brute attacks pip", "surprised")
    table.when("next")
    table.when("brute attacks pip", [2])


def test_a_condition_ends_with_the_turn_that_the_line_names():
    table = given("order pip, brute", "brute is frightened until the end of pip's next turn")
    for _ in range(2):
        table.when("next")
    assert has(table, "Brute") == {"frightened"}
    table.when("next")
    assert has(table, "Brute") == set()


def test_a_misspelt_condition_is_refused_and_any_other_word_is_a_tag():
    table = given("pip is raging")
    table.refuses("pip is paralysed", "Did you mean paralyzed")
    table.refuses("pip is grappled by brute", "Did you mean grappled")
    table.when("pip is knocked prone")
    table.when("pip gains a rope")
    assert has(table, "Pip") == {"raging", "prone"}
    assert table.state.common.counts == {"Pip": {"rope": 1}}


def test_when_a_foe_dies_on_its_own_turn_the_next_turn_begins():
    table = given(
        monster("Drake", DRAKE), "order brute, drake", ("drake uses breath on pip", [20, 1, 1])
    )
    table.when("brute takes 60 damage", [6])
    assert (life(table, "Brute"), left(table, "Drake", "Breath")) == ("dead", 1)
