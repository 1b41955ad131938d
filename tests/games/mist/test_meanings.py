"""A line does what was plainly meant, or is refused with the right line."""

import re

import pytest

from legendlog import Campaign
from tests.games.mist.table import MIXED, full, roll, table, tags


@pytest.fixture
def game():
    return full(
        "scene Hut",
        "enemy Mother Gannet with sharp eyes limits hurt-3",
        "threat The river rises",
        *["oriel marks improve in trade"] * 3,
        ("oriel acts +pole +knots against gannet", MIXED),
    )


@pytest.mark.parametrize("status", ["hurt 2", "hurt - 2", "hurt tier 2", "hurt-2 on gannet"])
def test_a_status_is_read_however_its_tier_is_typed_and_goes_to_the_foe_with_that_limit(
    game, status
):
    game.when(f"oriel spends {status}")
    assert tags(game, "Mother Gannet")["hurt"].tier == 2


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("enemy gannet", "close to Mother Gannet"),
        ("enemy Wolf hurt-3", "limits convinced-3"),
        ("gannet gains hurt", "hurt-2"),
        ("gannet takes 2 hurt", "hurt-2"),
        ("bram takes 3 damage", "no status with its tier"),
        ("oriel spends hurt", "hurt-2"),
        ("oriel spends hurt-2 gannet", "wounded-2 on wolf"),
        ("oriel spends on a detail", "own words"),
        ("oriel gains a milestone", "marks milestone in"),
        ("oriel gains power tag keen eyes", "own words"),
        ("oriel suffers the consequences", "own words"),
        ("oriel spends 2 on gannet", "what the Power buys"),
        ("oriel takes a lantern", "no status with its tier"),
        ("bram acts bonus 1 for luck against gannet", "Put the modifier last"),
        ("oriel spends 1 on hurt-2", "costs 2 Power"),
        ("oriel gives gannet hurt-2", "no counted thing"),
        ("oriel, bram are wet-1", "one thing for Oriel and another for Bram"),
        ("oriel suffers no consequences", "own words"),
        ("gannet suffers hurt-1", "Mother Gannet gains TAG"),
        ("bram acts +2", "needs its reason"),
        ("bram attacks gannet with his hammer", "after its sign"),
        ("bram takes a rest", "no status with its tier"),
        ("bram gains ten silver", "in digits"),
    ],
)
def test_doubtful_words_are_refused_with_the_right_line(game, line, reason):
    game.refuses(line, reason)


@pytest.mark.parametrize(
    ("line", "signed"),
    [
        ("bram acts shoulders like an ox", "+shoulders like an ox"),
        ("bram acts shoulders", "+shoulders like an ox"),
        ("bram acts his hammer +mends", "+cold iron hammer"),
        ("bram acts heavy", "-heavy-footed"),
        ("oriel reacts knots", "+knots that hold"),
        ("oriel, bram act together shoulders +pole", "+shoulders like an ox"),
    ],
)
def test_a_purpose_that_is_a_clear_part_of_a_tag_is_refused(game, line, signed):
    game.refuses(line, re.escape(f"counts only with its sign: {signed}"))


@pytest.mark.parametrize(
    "line",
    ['bram acts "shoulders"', "bram tries to shoulder the door", "bram tries to mend +mends"],
)
def test_a_purpose_may_share_words_with_a_tag(game, line):
    game.when(line, MIXED)
    assert game.state.heroes["Bram"].owed


def test_a_threat_ends_in_either_order_of_words(game):
    game.when("threat river ends")
    assert not game.state.threats


def test_quotes_force_the_literal_reading(game):
    game.when('oriel gains "a milestone", "hurt 2"')
    game.when('enemy "Gannet"')
    assert {"a milestone", "hurt 2"} <= {*tags(game, "Oriel")} and "Gannet" in game.state.stage


def test_only_a_whole_name_brings_back_the_one_who_left(game):
    game.when("gannet leaves")
    game.refuses("enemy gannet", "close to Mother Gannet")
    game.when("enemy mother gannet")
    assert "sharp eyes" in tags(game, "Mother Gannet")


def test_the_games_words_stay_in_a_phrase_where_they_name_nothing(game):
    assert roll(game, "bram tries to lean against the door").purpose == "lean against the door"
    game.refuses("bram gains a path toward the sea", "all one tag")
    game.refuses("gannet gains mud toward hurt", "Only a status")


def test_counted_things_and_new_names(game):
    for line in ("oriel gains 30 silver", "rename oriel to Wren", "rename mother gannet to Hag"):
        game.when(line)
    game.when("wren loses 10 silver")
    game.when("wren spends hurt-1")
    assert game.state.common.counts == {"Wren": {"silver": 20}} and "hurt" in tags(game, "Hag")


def test_table_talk(game):
    assert roll(game, "pike attacks the gannet +his sling").kind == "detailed"
    for line in (
        "oriel takes cut 2",
        "bram gains a lantern",
        "the gannet attacks bram",
        "gannet runs away",
    ):
        game.when(line)
    assert (tags(game, "Oriel")["cut"].tier, game.state.heroes["Oriel"].owed) == (2, {})
    assert "a lantern" in tags(game, "Bram") and not game.state.foes()


def test_a_tier_is_no_part_of_a_tag_under_the_one_page_rules():
    table().refuses("oriel gains hurt 2", "without statuses")


def test_a_name_that_fits_two_foes_is_refused_with_both():
    full("enemy Grey eel", "enemy Grey eel").refuses("eel strikes pike", "Grey eel or Grey eel 2")


def test_a_foe_harms_several_at_once():
    game = full("enemy Troll", "troll harms oriel and bram")
    assert [hero.name for hero in game.state.heroes.values() if hero.owed] == ["Oriel", "Bram"]


def test_the_history_of_a_replaced_theme_says_so():
    game = full(*["oriel abandons trade"] * 3)
    game.when("oriel replaces trade with Relic power grey bell weakness heavy quest Ring it")
    history = game.state.heroes["Oriel"].themes["Relic"].history
    assert "replaced Skill or Trade" in [row.value for row in history]


def test_a_hero_is_what_the_narrator_says(game):
    for line in ("bram is tired-2 and cold 1", "oriel is hurt-2", "party is wet-1"):
        game.when(line)
    assert [str(t) for t in tags(game, "Bram").values() if t.boxes] == [
        "tired-2",
        "cold-1",
        "wet-1",
    ]
    assert not game.state.heroes["Oriel"].owed
    game.when("bram is no longer tired")
    game.when("bram loses cold-1")
    assert {"tired", "cold"}.isdisjoint(tags(game, "Bram"))


@pytest.mark.parametrize(
    "line",
    [
        "spends 2 power on hurt",
        "spends 2 on hurt-2",
    ],
)
def test_power_is_spent_with_its_cost_said_aloud(game, line):
    game.when(f"oriel {line}")
    assert tags(game, "Mother Gannet")["hurt"].tier == 2


def test_two_finds_are_two_tags(game):
    game.when('bram finds a sword and a shield, "salt and rowan"')
    assert [*tags(game, "Bram")][-3:] == ["a sword", "a shield", "salt and rowan"]


@pytest.mark.parametrize("words", ["adding a weakness", "gaining the weakness"])
def test_a_weakness_with_its_article_is_still_a_weakness(game, words):
    game.when(f"oriel improves her trade {words} vain")
    assert tags(game, "Oriel")["vain"].kind == "weakness"


@pytest.mark.parametrize("quest", ["his quest in devotion", "his devotion quest"])
def test_a_quest_is_named_by_its_theme(quest):
    game = table(f"bram fulfills {quest}")
    assert game.state.heroes["Bram"].themes["Devotion"].ended == "fulfilled"


def test_a_prepared_enemy_returns_as_it_left(tmp_path):
    with Campaign.create(tmp_path / "a.legend", "mist") as campaign:
        lines = "prepare enemy Reeve; enemy reeve; reeve gains lame; reeve leaves; reeve returns"
        for line in lines.split(";"):
            campaign.play(line)
        assert [*campaign.state().stage["Reeve"].tags] == ["lame"]
