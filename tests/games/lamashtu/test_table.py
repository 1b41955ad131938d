"""What happens at every table: absences, help, several at once, things, and loose words."""

import pytest

from legendlog.games.lamashtu import AttackRolled, Blocked, Checked, SaveRolled
from legendlog.testing import Given
from tests.games.lamashtu.tables import ash, bo, duel, ruled, three, waiting


def wardens(*lines, **rules):
    return Given("lamashtu", "party from wardens", *lines, **rules)


def order(game, turns):
    return [(game.state.current().name, game.when("next"))[0] for _ in range(turns)]


def test_one_who_sits_out_has_no_turn_takes_no_harm_and_pays_nothing():
    game = wardens("foe bandit", "encounter", "ilse sits out")
    assert order(game, 4) == ["Ash", "Bandit", "Brannoc", "Ash"]
    for line in ("bandit attacks ilse", "ilse suffers minor", "ilse earns 1 insight in dodge"):
        game.refuses(line, "sitting out")
    game.when("encounter ends")
    assert [who.stamina for who in game.state.creatures.values()] == [4, 4, 5, 5]


def test_one_who_returns_to_a_fight_acts_from_the_next_round():
    game = wardens("ilse sits out", "encounter", "next", "next", "next", "ilse returns")
    assert order(game, 3) == ["Brannoc", "Ilse", "Ash"]


def test_those_who_are_away_do_not_count_as_standing():
    game = duel("ash retires")
    assert "Only one side still stands" in waiting(game)
    assert game.sheet("Ash").status == "retired"


def test_nobody_slips_away_from_a_blow():
    game = duel("next", ("bo attacks ash", three(15)))
    game.refuses("ash sits out", "must answer")


@pytest.mark.parametrize("going", ["flees", "surrenders"])
def test_a_foe_can_give_up_and_come_back_as_it_was(going):
    game = duel(("ash attacks bo", three(11)), "next", f"bo {going}")
    assert order(game, 2) == ["Ash", "Ash"]
    game.when("bo returns")
    assert (bo(game).points, order(game, 3)) == (1, ["Ash", "Ash", "Bo"])


def test_a_hero_who_flees_between_encounters_is_away():
    game = wardens("ash flees")
    assert game.sheet("Ash").status == "fled"
    game.when("ash returns")
    game.refuses("ash returns", "Ash is not away")


@pytest.mark.parametrize(("edition", "dice"), [("2025-05", three(5)), ("dice-pool", [1, 1, 1])])
def test_a_modifier_and_help_count_in_an_attack_and_its_audit(edition, dice):
    game = duel("hero Cy", edition=edition)
    line = "ash attacks bo bonus 3 for high ground penalty 1 for rain helped by cy"
    assert game.when(line, dice).one(AttackRolled).blow.total == 5 + 3 - 1 + 1
    assert game.explained[0].modifiers == ((3, "high ground"), (-1, "rain"), (1, "help from Cy"))


def test_a_modifier_counts_in_a_block_and_on_each_day_of_study():
    game = duel(("ash attacks bo", three(12)), orders=False)
    assert game.when("bo blocks bonus 2 for the doorway").one(Blocked).amount == 2 + 1 + 2
    days = wardens().when("ash studies history 2 days bonus 2 for a tutor", three(9) * 2)
    assert [check.throw.total for check in days.of(Checked)] == [11, 11]


def test_the_dead_help_nobody():
    wardens("ilse dies").refuses("ash checks tracking helped by ilse", "Ilse is dead")


def test_several_roll_at_once():
    checks = wardens("brannoc sits out").when("party checks stealth", three(9) * 2).of(Checked)
    assert [check.who for check in checks] == ["Ash", "Ilse"]


def test_several_who_are_harmed_each_choose_their_grit_in_any_order():
    game = wardens("party suffers a moderate wound from the rockfall")
    assert game.game.projector.waiting_for(game.state).who == ("Ash", "Brannoc", "Ilse")
    for line in ("ilse grits 2", "ash takes it", "brannoc grits 1"):
        game.when(line)
    assert [who.points for who in game.state.creatures.values()] == [2, 1, 0]
    assert not waiting(game)


def test_a_new_name_takes_the_turn_and_the_blow_along_and_leaves_the_armory():
    game = Given("lamashtu", "hero Sword with sword", "foe bandit")
    game.when("sword attacks bandit", three(15))
    game.when("rename sword to Ash")
    game.when("rename bandit to Hob")
    assert (game.state.current().name, [*game.state.awaited]) == ("Ash", ["Hob"])
    assert (ash(game).held, "Bandit" in game.state.lore.creatures) == ("Sword", True)


def test_a_creature_and_a_person_do_not_share_a_name():
    wardens("npc Mabb").refuses("foe Mabb kind regular", "already taken")


def test_things_are_weapons_if_the_armory_has_them_and_are_otherwise_counted():
    game = wardens("ash finds a spear", "ash finds a silver ring", "ash gains 30 silver")
    game.when("ash loses 10 silver")
    game.when("ash gives the sword to ilse")
    assert game.state.common.counts["Ash"] == {"silver ring": 1, "silver": 20}
    assert [*ash(game).weapons] == ["Dagger", "Spear"]
    assert "Sword" in game.state.creatures["Ilse"].weapons


def test_a_later_foe_does_not_inherit_the_purse_of_its_namesake():
    game = wardens("foe bandit", "bandit gains 5 silver", "bandit leaves", "foe bandit")
    assert not game.state.common.counts


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("ash gains 3 strength", "own words"),
        ("ash takes 3 damage", "suffers a minor wound"),
        ("ash gets a wound", "ash finds"),
        ("ash gains swords", "own words"),
        ("ash gains ember", "own words"),
        ("ash finds three torches", "is a number"),
        ("ash takes cover", "not a line that"),
        ("foe captain strength 3", "close to Toll captain"),
    ],
)
def test_a_line_does_not_succeed_with_another_meaning(line, because):
    wardens().refuses(line, because)


def test_quotes_force_the_literal_reading():
    game = wardens('ash gains "ember"', 'foe "Captain" strength 3', 'fight "Bandit"')
    assert game.state.common.counts["Ash"] == {"ember": 1}
    assert (game.state.creatures["Captain"].armor, game.state.encounter) == (None, "Bandit")


def test_a_person_can_turn_on_the_party_and_a_foe_can_join_it():
    game = wardens("npc Mabb: keeps the ferry", "mabb gains 3 silver", "foe bandit as Hob")
    for line in ("mabb turns on the party like poacher", "hob joins the party", "foe bandit"):
        game.when(line)
    assert [who.name for who in game.state.standing("foes")] == ["Mabb", "Bandit"]
    assert game.state.creatures["Mabb"].held == "Bow"
    assert {"silver", "keeps the ferry"} <= {
        row.label for part in game.sheet("Mabb").sections for row in part.rows
    }
    game.when("the foes flee")
    assert [*game.state.creatures] == ["Ash", "Brannoc", "Ilse", "Hob"]


def test_a_turn_in_the_words_of_the_table():
    game = Given("lamashtu", "hero Ash with sword wears mail", "foe kiln ogre", "roll initiative")
    game.when("ash moves to the door")
    game.when("ash guards parry")
    game.when("ash stabs the ogre with her sword", three(9))
    for line in ("ogre takes it", "ogre grits", "ash ends turn", "ash drops her mail"):
        game.when(line)
    assert (ash(game).footing.guard.name, ash(game).armor) == ("Parry", None)
    assert game.state.creatures["Kiln ogre"].stamina == 9


def test_the_referee_can_call_a_save_poison_and_stabilize():
    game = wardens("ash is poisoned", ruled("ash wounds 21"), "stabilize ash")
    assert (ash(game).status, ash(game).points) == ("standing", 20 - 1 - 1)
    assert game.when("ash saves against the fumes", three(9)).one(SaveRolled).passed
    assert game.when("ash rolls d6 + tracking", [1])[-1].total == 3


def test_a_poisoned_dart_poisons():
    game = wardens("ash never spends grit")
    game.when("ash suffers a minor wound from a dart type toxic", three(3))
    assert ash(game).poison == 1


VETERAN = """
[[party]]
name = "Ash"
armor = "Mail"
wounds = {}
stamina_left = -1
durability = 4
injuries = ["A limp"]
insights = {{ swords = 2, Agility = 5, Combat = 1 }}
"""


def test_a_party_file_brings_a_veterans_figures(tmp_path):
    (path := tmp_path / "old.toml").write_text(VETERAN.format(7))
    who = ash(Given("lamashtu", f'party from "{path}"'))
    assert (who.points, who.stamina, who.durability, who.injuries) == (7, -1, 4, ["A limp"])
    assert (who.insights, who.free_insights) == ({"Swords": 2, "agility": 5}, {"combat": 1})
    path.write_text(VETERAN.format(20))
    Given("lamashtu").refuses(f'party from "{path}"', "wounds can be from 0 to 19")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("ash gains a minor wound", "suffers"),
        ("ash takes 2 minor wounds", "not a line that"),
        ("ash takes a lethal wound", "not a line that"),
        ("ash takes a torch", "ash finds"),
        ("ash takes the light", "ash finds"),
        ("foes flee", "no creature"),
    ],
)
def test_loose_words_get_the_right_line_and_change_no_sheet(line, advice):
    wardens().refuses(line, advice)


def test_a_weapon_that_is_paid_for_can_be_fought_with():
    game = wardens("ash gains 30 silver", "ash buys a spear for 10 silver")
    game.when("ash buys a rope for 2 silver")
    game.when("ash buys a dagger for 3 silver")
    assert [*ash(game).weapons] == ["Sword", "Dagger", "Spear"]
    assert game.state.common.counts["Ash"] == {"silver": 15, "rope": 1, "dagger": 1}
    game.when("ash loses sword")
    game.when("ash buys a sword for 1 silver")
    assert "Sword" in ash(game).weapons
    game.refuses("ash buys a maul for 16 silver", "has 14 silver")


def test_wielding_a_weapon_of_ones_own_takes_it_in_hand():
    game = wardens("ash wields dagger")
    assert ash(game).held == "Dagger"
    game = duel("ash wields dagger", ash="with sword, dagger")
    assert ash(game).held == "Dagger" and "Offensive and Defensive left" in waiting(game)


def test_checks_saves_and_care_as_they_are_said():
    game = wardens("ash never spends grit", "ash suffers a major wound", "ash is poisoned")
    for line in ("ash checks tracking dc 14", "ash checks strength difficulty 14"):
        assert game.when(line, three(10)).one(Checked).difficulty == 14
    assert game.when("ash saves", three(10)).one(SaveRolled).who == "Ash"
    game.when("ilse treats ash for 2")
    game.when("ash is no longer poisoned")
    assert (ash(game).points, ash(game).poison) == (3, 0)
