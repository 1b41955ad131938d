"""Lines as they are said in a d20 game."""

import pytest

from legendlog import Campaign
from legendlog.engine.common import RollCompared
from legendlog.events.common import RollTotalled
from legendlog.testing import Given

CAST = (
    "character Thorin hp 20/24, strength 3",
    "character Mira hp 16/16, spell slots 1/3, gold 10",
    "foe Cave Goblin hp 9/9, ac 15",
)


@pytest.fixture
def table():
    return Given("freeform", *CAST)


@pytest.mark.parametrize(
    ("line", "who", "label", "value"),
    [
        ("goblin takes 5 damage from the fall", "Cave Goblin", "hp", 4),
        ("goblin loses 5 hit points", "Cave Goblin", "hp", 4),
        ("thorin hits the goblin for 5", "Cave Goblin", "hp", 4),
        ("thorin deals 5 damage to goblin", "Cave Goblin", "hp", 4),
        ("mira heals thorin for 2", "Thorin", "hp", 22),
        ("party heals fully", "Thorin", "hp", 24),
        ("mira is at 5 hp", "Mira", "hp", 5),
        ("mira has no gold", "Mira", "gold", 0),
        ("thorin is at full hp", "Thorin", "hp", 24),
        ("mira has 5 hp", "Mira", "hp", 5),
        ("mira uses a spell slot", "Mira", "spell slots", 0),
        ("mira regains all spell slots", "Mira", "spell slots", 3),
        ("party gains 5 gold each", "Mira", "gold", 15),
        ("mira pays 2 gold for ale", "Mira", "gold", 8),
    ],
)
def test_a_figure_changes_as_was_said(table, line, who, label, value):
    table.when(line)
    assert table.state.creatures[who].figures[label].value == value
    assert not table.state.common.counts


def test_the_one_who_hits_rolls_the_damage(table):
    roll = table.when("thorin hits goblin for d8 + strength", [2]).one(RollTotalled)
    assert (roll.who, roll.total) == ("Thorin", 5)
    table.when("goblin takes 1d4 fire damage", [1])
    assert table.state.creatures["Cave Goblin"].figures["hp"].value == 3


def test_gold_moves_between_a_number_and_a_counted_thing(table):
    for line in ("mira gives 5 gold to thorin", "thorin pays mira 2 gold"):
        table.when(line)
    table.when("mira buys 2 torches for 1 gold")
    assert table.state.creatures["Mira"].figures["gold"].value == 6
    assert table.state.common.counts == {"Thorin": {"gold": 3}, "Mira": {"torches": 2}}


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("mira spends 15 gold", "too few"),
        ("mira gives thorin 11 gold", "too few"),
        ("mira is poisoned and prone", "one thing on a line"),
        ("mira takes a shrot rest", "short"),
        ("mira gains 1 max hp", "hp 25/25"),
        ("mira takes 5 and is prone", "Say whether|one thing"),
        ("thorin rolls perception d20+2", "neither dice nor a named roll"),
    ],
)
def test_doubtful_words_are_refused_with_the_right_line(table, line, because):
    table.refuses(line, because)


def test_a_roll_against_a_number_on_a_sheet(table):
    events = table.when("thorin rolls d20 + str vs the goblin's ac to hit", [12])
    assert (events.one(RollCompared).total, events.one(RollCompared).versus) == (15, 15)
    assert events.one(RollTotalled).purpose == "to hit"


def test_a_roll_against_a_secret_number_is_secret_and_so_is_its_repeat(tmp_path):
    with Campaign.create(tmp_path / "a.legend", "freeform") as campaign:
        for line in (*CAST, "session start", "secret goblin has will 12"):
            campaign.play(line)
        for line in ("mira rolls d20 vs goblin will", "again"):
            assert str(campaign.play(line)) == "The referee logs something secret."


def test_again_repeats_a_named_roll(tmp_path):
    with Campaign.create(tmp_path / "a.legend", "freeform") as campaign:
        for line in (*CAST, "session start", "roll d4", "define risk as 2d6: miss 6-, hit 7+"):
            campaign.play(line)
        campaign.play("thorin rolls risk with strength")
        assert "risk: 2d6 (1, 3) + 3 [strength] = 7. Hit." in str(campaign.play("again rolled 1 3"))


def test_the_party_gains_a_number_that_only_some_had(table):
    table.when("thorin has xp 20")
    table.when("party gains 100 xp")
    table.when("party gains 1d6 gold", [4, 4])
    thorin, mira = (table.state.creatures[name].figures for name in ("Thorin", "Mira"))
    assert (thorin["xp"].value, mira["xp"].value) == (120, 100)
    assert (thorin["gold"].value, mira["gold"].value) == (4, 14)


def test_the_party_is_not_split_silently_between_a_number_and_a_thing(table):
    table.when("mira gains 5 xp")
    table.when("thorin has xp 20")
    table.refuses("party gains 100 xp", "one thing for Thorin and another for Mira")


def test_on_a_hidden_foes_turn_the_order_marks_nobody(tmp_path):
    with Campaign.create(tmp_path / "a.legend", "freeform") as campaign:
        for line in ("session start", CAST[0], "secret foe Lurker hp 5"):
            campaign.play(line)
        campaign.play("lurker rolls initiative rolled 20")
        campaign.play("thorin rolls initiative rolled 3")
        assert "waiting for the referee" in campaign.waiting()
        assert [row.mark for row in campaign.scene().sections[0].rows] == [""]
