"""Attack rolls, damage, and the conditions that change them."""

from fractions import Fraction

import pytest

from legendlog.games.fifth import Attacked, AttackJudged, DamageRolled, HpChanged
from legendlog.kit import Refused
from tests.games.fifth.tables import given, has, hp, left, life, monster


@pytest.mark.parametrize(
    ("dice", "lost"),
    [([10, 4], 7), ([9], 0), ([20, 4, 6], 13), ([19, 8], 11)],
    ids=["a tie hits", "one short misses", "a critical doubles dice only", "19 is no critical"],
)
def test_one_line_attacks_checks_ac_and_deals_the_damage(dice, lost):
    table = given()
    table.when("pip attacks brute with sword", dice)
    assert hp(table, "Brute") == 60 - lost


def test_a_natural_1_misses_and_a_natural_20_hits_whatever_the_ac():
    table = given("foe Mouse hp 9, ac 2", "foe Wall hp 90, ac 40")
    table.when("pip attacks mouse", [1])
    table.when("pip attacks wall", [20, 1, 1])
    assert (hp(table, "Mouse"), hp(table, "Wall")) == (9, 85)


def test_plus_5_against_ac_15_for_1d8_plus_3_averages_4_35_a_swing():
    odds = given().odds("pip attacks brute", lambda e: -sum(h.by for h in e.of(HpChanged)))
    assert sum(damage * chance for damage, chance in odds.items()) == Fraction(435, 100)


@pytest.mark.parametrize(
    ("words", "dice", "outcome"),
    [
        ("adv", [3, 12, 1], "hit"),
        ("dis", [3, 12], "miss"),
        ("dis", [20, 12, 1], "hit"),
        ("adv dis", [12, 1], "hit"),
        ("half cover", [11], "miss"),
        ("three-quarters cover", [15, 1], "hit"),
        ("bonus 2 for luck", [8, 1], "hit"),
    ],
)
def test_what_the_referee_grants_counts(words, dice, outcome):
    assert given().when(f"pip attacks brute {words}", dice).one(AttackJudged).outcome == outcome


def test_the_stated_odds_count_advantage_and_a_blessing():
    table = given("mira casts bless on pip")
    # A d4 of 1 to 4 needs a natural 9, 8, 7 or 6.
    miss = sum(Fraction(short, 20) ** 2 for short in (8, 7, 6, 5)) / 4
    critical = 1 - Fraction(19, 20) ** 2
    odds = dict(table.forecast("pip attacks brute adv").odds)
    assert odds == {"miss": miss, "hit": 1 - miss - critical, "critical hit": critical}


def test_typed_dice_are_the_d20s_and_then_the_damage_which_a_miss_leaves_unused():
    table = given()
    table.when("pip attacks brute with sword adv rolled 2 15 6")
    table.when("pip attacks brute with sword rolled 2 6")
    table.when("pip attacks brute with sword rolled 2")
    assert hp(table, "Brute") == 51
    for d20 in (2, 15):
        table.refuses(f"pip attacks brute with sword rolled {d20} 6 6", "takes 2 physical dice")
    table.refuses("pip attacks brute with sword rolled 20 6", "1 more d8")


@pytest.mark.parametrize(
    ("line", "action", "edge"),
    [
        *((f"brute is {c}", "club", "dis") for c in ("blinded", "frightened", "poisoned", "prone")),
        ("brute is restrained", "club", "dis"),
        ("brute is invisible", "club", "adv"),
        *((f"pip is {c}", "sling", "adv") for c in ("blinded", "paralyzed", "petrified")),
        *((f"pip is {c}", "sling", "adv") for c in ("restrained", "stunned")),
        ("pip is unconscious", "club", "adv"),
        ("pip is invisible", "club", "dis"),
        ("pip dodges", "club", "dis"),
        ("pip is prone", "club", "adv"),
        ("pip is prone", "sling", "dis"),
        ("pip is prone", "club at range", "dis"),
    ],
)
def test_a_condition_gives_advantage_or_disadvantage(line, action, edge):
    roll = given(line).when(f"brute attacks pip with {action}", [2, 3]).one(Attacked)
    assert roll.natural == (3 if edge == "adv" else 2)


def test_any_hit_from_within_reach_on_the_paralyzed_is_critical():
    table = given("pip is paralyzed")
    table.when("brute attacks pip with club", [11, 2, 3, 4])
    table.when("brute attacks pip with sling", [11, 2, 1])
    assert hp(table, "Pip") == 30 - (3 + 4 + 2) - 1


@pytest.mark.parametrize("condition", ["incapacitated", "paralyzed", "stunned", "unconscious"])
def test_the_incapacitated_cannot_act(condition):
    given(f"pip is {condition}").refuses("pip attacks brute", "cannot act")


def test_exhaustion_takes_2_a_level_from_a_roll_and_kills_at_6():
    table = given("pip gains exhaustion", "pip gains exhaustion")
    assert table.when("pip attacks brute", [13]).one(Attacked).total == 14
    for _ in range(4):
        table.when("pip gains exhaustion")
    assert life(table, "Pip") == "dead"


def test_in_2014_exhaustion_gives_disadvantage_on_attacks_from_the_third_level():
    table = given("pip gains exhaustion", "pip gains exhaustion", edition="2014")
    assert table.when("pip attacks brute", [4]).one(Attacked).total == 9
    table.when("pip gains exhaustion")
    assert table.when("pip attacks brute", [18, 4]).one(Attacked).total == 9


BEAST = """Actions
Multiattack. The beast makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 3 (1d6) piercing damage plus
2 (1d4) fire damage.
Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 2 (1d4) slashing damage.
Sting. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 2 (1d4) piercing damage, and
the target must succeed on a DC 12 Constitution saving throw or be poisoned for 1 minute. The target
can repeat the saving throw at the end of each of its turns, ending the effect on itself on a
success.
Coil. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 2 (1d4) bludgeoning damage, and
the target is grappled (escape DC 12). Until this grapple ends, the target is restrained.
"""


def test_a_multiattack_makes_each_of_its_attacks():
    table = given(monster("Beast", BEAST))
    events = table.when("beast attacks pip", [10, 6, 4, 2, 10, 3])
    assert [each.action for each in events.of(Attacked)] == ["Bite", "Claw", "Claw"]
    assert hp(table, "Pip") == 30 - 10 - 3


def test_a_multiattack_stops_when_its_target_drops_and_the_rest_go_elsewhere():
    table = given(monster("Beast", BEAST), "set pip hp to 2", "order beast, pip, mira")
    table.when("beast attacks pip", [10, 1, 1])
    events = table.when("beast attacks mira", [2, 2])
    assert [each.action for each in events.of(Attacked)] == ["Claw", "Claw"]
    table.refuses("beast attacks mira with claw", "has used the action")
    table.when("beast attacks mira with claw anyway", [2])


@pytest.mark.parametrize("before", [("beast attacks pip", [2, 2, 2]), "next"])
def test_the_referee_can_allow_a_whole_multiattack_more(before):
    table = given(monster("Beast", BEAST), "order beast, pip", before)
    assert len(table.when("beast attacks pip anyway", [2, 2, 2]).of(Attacked)) == 3


def test_with_typed_dice_a_multiattack_goes_one_attack_at_a_time():
    table = given(monster("Beast", BEAST))
    assert table.when("beast attacks pip rolled 3").one(Attacked).action == "Bite"
    table.refuses("beast attacks pip with multiattack rolled 3 3 3", "each attack its line")


def test_a_rider_takes_a_save_which_is_repeated_at_the_end_of_each_turn():
    table = given(monster("Beast", BEAST), "order beast, pip")
    table.when("beast attacks pip with sting", [10, 1, 9])
    table.when("next")
    table.when("next", [9])
    assert has(table, "Pip") == {"poisoned"}
    table.when("beast attacks mira with sting", [10, 1, 12])
    table.when("next")
    table.when("next", [10])
    assert has(table, "Pip") == has(table, "Mira") == set()


@pytest.mark.parametrize("line", ["beast dies", "beast is stunned", "pip is no longer grappled"])
def test_a_grapple_and_its_restraint_end_together(line):
    table = given(monster("Beast", BEAST), ("beast attacks pip with coil", [10, 1]))
    assert has(table, "Pip") == {"grappled", "restrained"}
    table.when(line)
    assert has(table, "Pip") == set()


def test_extra_damage_counts_once_a_turn_and_only_on_a_hit_and_a_critical_doubles_it():
    table = given("pip has 2 attacks, sneak attack 2d6 once a turn", "order pip, brute")
    table.when("pip attacks brute with sword plus sneak attack", [2])
    table.when("pip attacks brute with sword plus sneak attack", [20, 1, 1, 2, 2, 2, 2])
    assert hp(table, "Brute") == 60 - 5 - 8
    table.refuses("pip attacks brute with sword plus sneak attack", "Sneak Attack for this turn")
    table.when("next")
    table.when("pip attacks brute plus sneak attack", [10, 1, 1, 1])
    assert hp(table, "Brute") == 47 - 6


def test_extra_damage_goes_with_only_one_attack_of_a_multiattack():
    table = given("pip has 2 attacks, sneak attack 2d6 once a turn")
    events = table.when("pip attacks brute plus sneak attack", [10, 1, 1, 1, 10, 1])
    assert [len(each.parts) for each in events.of(DamageRolled)] == [2, 1]


def test_an_attack_out_of_turn_takes_the_reaction_until_the_next_turn():
    table = given("order brute, mira, pip")
    table.when("pip attacks brute", [2])
    table.when("next")
    table.refuses("pip attacks brute", "no reaction left")
    table.when("next")
    table.when("next")
    table.when("pip attacks brute", [2])


def test_a_shield_spell_is_cast_when_it_turns_a_hit_into_a_miss_and_lasts_to_the_next_turn():
    table = given("mira has shield", "order brute, mira")
    table.when("brute attacks mira", [13, 1])
    assert left(table, "Mira", "level 1 slots") == 4
    assert table.when("brute attacks mira anyway", [12]).one(AttackJudged).guard == "Shield"
    table.when("brute attacks mira anyway", [12])
    assert (hp(table, "Mira"), left(table, "Mira", "level 1 slots")) == (17, 3)
    table.when("next")
    assert has(table, "Mira") == set()


def test_a_reaction_that_is_held_back_is_not_used():
    table = given("mira has shield", "mira holds back shield")
    table.when("brute attacks mira", [12, 1])
    assert (hp(table, "Mira"), left(table, "Mira", "level 1 slots")) == (17, 4)


def test_a_reaction_can_halve_one_hit_a_round():
    table = given("pip has uncanny dodge halves damage", "order brute, pip")
    table.when("brute attacks pip", [15, 5])
    table.when("brute attacks pip anyway", [15, 5])
    assert hp(table, "Pip") == 30 - 3 - 7


def test_damage_that_needs_advantage_counts_only_with_it():
    table = given("bring in goblin warrior")
    table.when("goblin attacks pip with scimitar", [15, 1])
    table.when("goblin attacks pip with scimitar adv", [15, 1, 1, 4])
    assert hp(table, "Pip") == 30 - 3 - 7


def test_the_dead_are_left_out_of_a_group_and_named_in_a_refusal():
    table = given("bring in 3 goblin warriors", "goblin 1 dies", "goblins take 3 damage")
    assert [hp(table, f"Goblin Warrior {n}") for n in (2, 3)] == [7, 7]
    with pytest.raises(Refused, match="Goblin Warrior is dead"):
        table.when("pip attacks goblin 1")


def test_the_first_of_many_is_number_1_in_every_line():
    table = given("bring in 11 goblin warriors", "order goblin 1, pip, goblin 10")
    assert [*table.state.order] == ["Goblin Warrior", "Pip", "Goblin Warrior 10"]
