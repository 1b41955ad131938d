"""The few rules by which every game's lines are read."""

import pytest

from legendlog import Campaign, Refused
from legendlog.engine.declaring.command import Order
from legendlog.engine.inputs.names import group, singular
from legendlog.engine.playing.choosing import choose
from legendlog.engine.syntax.parser import Parsed, parse
from legendlog.games import mist
from legendlog.testing import Given
from tests.games.mist.table import MIXED, full

CASTS = {
    "rising": ("party from nobodies",),
    "lamashtu": ("party from wardens",),
    "mist": ("hero Ash",),
    "freeform": ("character Ash hp 20/20",),
}


@pytest.fixture(params=CASTS)
def campaign(request, tmp_path):
    with Campaign.create(tmp_path / "a.legend", request.param) as campaign:
        for line in ("session start", *CASTS[request.param]):
            campaign.play(line)
        yield campaign


def names(campaign):
    return [sheet.name for sheet in campaign.sheets()]


@pytest.mark.parametrize(
    "line",
    [
        "ash gains six silver",
        "ash gains seven silver",
        "ash gains twenty-five silver",
        "ash gains +1 longsword",
        "ash gains 10gp",
        "ash gains 3 torches and rope",
        "ash gets up",
        "ash gets 10 silver",
        "ash takes 10 damage halved",
        "ash takes a short nap",
        "ash gains rope secret",
        "npc Ogre secret",
    ],
)
def test_a_doubtful_line_is_refused_and_changes_nothing(campaign, line):
    before = campaign.projection().head
    with pytest.raises(Refused):
        campaign.play(line)
    assert campaign.projection().head == before


@pytest.mark.parametrize("name", ["seven silver", "+1 longsword", "rope secret"])
def test_quotes_allow_any_name_and_the_reply_says_that_it_is_new(campaign, name):
    reply = str(campaign.play(f'ash gains "{name}"'))
    assert name in reply and "new" in reply


def test_a_word_with_a_capital_is_part_of_a_name(campaign):
    campaign.play("location Seven Oaks")
    assert "Seven Oaks" in names(campaign)


def test_gaining_from_someone_who_has_it_moves_it(campaign):
    for line in ("npc Mabb", "mabb holds 5 silver", "ash gains 2 silver from mabb"):
        campaign.play(line)
    campaign.play("ash gains 1 silver from the chest")
    assert campaign.state().common.counts == {"Mabb": {"silver": 3}, "Ash": {"silver": 3}}


def test_a_number_brings_in_that_many_and_the_log_verifies(campaign, request):
    lines = {
        "rising": "obstacle 3 Goblins monster 2",
        "lamashtu": "foe 3 Goblins kind regular",
        "mist": "enemy 3 Goblins with sly",
        "freeform": "foe 3 Goblins hp 7/7",
    }
    campaign.play(lines[request.node.callspec.id])
    goblins = [name for name in names(campaign) if name.startswith("Goblin")]
    assert goblins[0] in ("Goblin", "Goblin 1") and goblins[1:] == ["Goblin 2", "Goblin 3"]
    assert campaign.verify().ok


def test_a_number_brings_in_what_was_prepared(tmp_path):
    with Campaign.create(tmp_path / "a.legend", "freeform") as campaign:
        with pytest.raises(Refused, match="Prepare one"):
            campaign.play("prepare foe 2 Wolves hp 9/9")
        campaign.play("prepare foe Wolf hp 9/9")
        campaign.play("foe 2 wolves")
        foes = campaign.state().creatures
        assert {name: foe.figures["hp"].value for name, foe in foes.items()} == {
            "Wolf": 9,
            "Wolf 2": 9,
        }


def test_several_new_creatures_are_named_in_the_singular():
    assert [*Given("lamashtu", "foe 2 Wolves kind regular").state.creatures] == ["Wolf 1", "Wolf 2"]


def test_a_plural_is_the_whole_group():
    table = Given("freeform", "character Pip hp 9/9", "foe 3 Goblins hp 7/7", "foe Orc hp 7/7")
    table.when("goblins take 5 damage")
    table.when("pip and the goblins lose 1 hp")
    left = {name: who.figures["hp"].value for name, who in table.state.creatures.items()}
    assert left == {"Pip": 8, "Goblin": 1, "Goblin 2": 1, "Goblin 3": 1, "Orc": 7}
    table.when("the goblins are dead")
    assert [*table.state.creatures] == ["Pip", "Orc"]


def test_a_plural_is_refused_where_a_line_takes_one():
    table = Given("rising", "party from nobodies", "obstacle 2 Trolls monster 2")
    table.refuses("ash overcomes the trolls with savvy", "are Troll and Troll 2")


def test_a_sum_is_never_cut_short():
    table = Given("freeform", "foe Goblin hp 30/30")
    table.refuses("foe Ogre secret hp 59/59", "secret LINE")
    table.when("goblin takes 28/2 damage")
    assert table.state.creatures["Goblin"].figures["hp"].value == 16


def test_a_form_goes_through_the_reader_of_its_fields(tmp_path):
    with Campaign.create(tmp_path / "a.legend", "mist") as campaign:
        campaign.play("rule rules = full")
        campaign.play("hero Ash")
        form = Order(mist.Gain("Ash", ("hurt 2", "10 foot pole")), quoted=())
        chosen = choose(mist.game, campaign.projection(), Parsed((form,)))
        assert chosen.command.tags == ("hurt-2", "10 foot pole")


def test_a_tier_is_within_its_bounds():
    game = full("enemy Wolf", ("oriel acts +pole +knots against wolf", MIXED))
    game.refuses("oriel spends hurt 7 on wolf", "from 1 to 6")


def test_an_order_knows_the_passages_in_quotes():
    parsed = parse(mist.game, 'ruling 3 "a slip": ash gains "old oak", moss')
    assert parsed.readings[0].quoted == ("a slip", "old oak")


@pytest.mark.parametrize(
    ("plural", "one"),
    [("wolves", "wolf"), ("thieves", "thief"), ("slaves", "slave"), ("witches", "witch")],
)
def test_singulars(plural, one):
    assert singular(plural, []) == one


def test_an_unsure_singular_is_known_or_asked_for():
    assert singular("zombies", ["Zombie"]) == "Zombie"
    with pytest.raises(Refused, match="in the singular"):
        singular("zombies", [])


def test_a_group_is_those_whose_names_end_in_the_singular():
    known = ["Goblin", "Goblin 2", "Cave Goblin", "Hobgoblin", "Goblin King"]
    assert group("the goblins", known) == known[:3]
    assert group("goblins", [*known, "Goblins"]) == []
