"""One line is one command, and a line that fits nothing is refused with examples."""

import pytest

from legendlog import Campaign, Refused
from legendlog.engine.syntax.formatting import format_issued
from legendlog.testing import Given

THREE = {
    "freeform": "foe 3 goblins hp 7/7",
    "rising": "obstacle 3 goblins monster 2",
    "mist": "enemy 3 goblins with sly",
    "lamashtu": "foe 3 goblins kind minion",
}
PARTIES = {"freeform": "delvers", "rising": "nobodies", "mist": "wayfarers", "lamashtu": "wardens"}


@pytest.fixture(params=THREE)
def table(request, tmp_path):
    with Campaign.create(tmp_path / "a.legend", request.param, gm=True) as campaign:
        campaign.play("session start")
        yield campaign
        assert campaign.verify().ok


def goblins(table, gm=True):
    projection = table.projection() if gm else table.projection().public()
    return sum("goblin" in sheet.name for sheet in projection.sheets())


def test_one_undo_takes_back_all_that_a_line_brought_in(table):
    table.play(THREE[table.writer.game.name])
    assert goblins(table) == goblins(table, gm=False) == 3
    table.play("undo")
    assert goblins(table) == 0


def test_the_log_gives_the_line_back_and_it_can_be_amended(table):
    issued = table.play(THREE[table.writer.game.name]).events[0]
    table.play(f"amend {format_issued(table.writer.game, issued).replace('3', '2', 1)}")
    assert goblins(table) == 2


def test_another_is_one_more_however_many_came(table):
    table.play(THREE[table.writer.game.name])
    table.play("another goblin")
    assert goblins(table) == 4


def test_several_can_come_in_secret(table):
    table.play(f"secret {THREE[table.writer.game.name]}")
    assert (goblins(table), goblins(table, gm=False)) == (3, 0)


@pytest.mark.parametrize(
    ("game", "line", "advice"),
    [
        ("rising", "ash gets a short rest", "not a line that .*\n  ash rests"),
        ("lamashtu", "ash takes a short rest", "not a line that .*\n  ash rests"),
        ("mist", "oriel gets up", "not a line that .*\n.*\n  oriel gains"),
        ("mist", "bram helps oriel", "bram helps oriel with shoulders"),
        ("mist", "oriel acts steady hands", r"\+steady hands"),
        ("mist", "oriel, bram act afraid of deep water", "-afraid of deep water"),
        ("freeform", "thorin gains +1 longsword", '"\\+1 longsword" is just a name'),
        ("freeform", "thorin has max hp 30", "set with its counter"),
        ("freeform", "juno stops bleeding", "not a line that"),
        ("rising", "ashe rests", "no character “ashe”"),
    ],
)
def test_a_refusal_shows_a_line_to_type_and_no_template(game, line, advice):
    table = Given(game, f"party from {PARTIES[game]}")
    table.refuses(line, advice)
    with pytest.raises(Refused) as refusal:
        table.when(line)
    assert "[" not in str(refusal.value)


def test_a_tag_in_quotes_is_only_a_purpose():
    table = Given("mist", "party from wayfarers")
    assert table.when('oriel acts "steady hands"', [6, 5])[2].power == 0


def test_a_plural_is_the_whole_group_where_a_name_has_hyphens():
    table = Given("mist", "party from wayfarers", "enemy 2 will-o-wisps")
    table.refuses("wisps threaten oriel", "takes one of them")
    table.when("the wisps flee")
    assert not table.state.stage


def test_a_second_weapon_of_one_name_is_bought_as_a_spare():
    table = Given("lamashtu", "hero Edda with sword", "edda gains 10 silver")
    table.when("edda buys a sword for 10 silver")
    assert table.state.common.counts == {"Edda": {"sword": 1}}
