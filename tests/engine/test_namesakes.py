"""A thing may have the very name of an item, a tag or a word of the rules, and be neither."""

import pytest

from legendlog import Campaign, Refused
from legendlog.engine.syntax.tokens import quote
from legendlog.testing import secrecy

TABLES = {
    "rising": ("party from nobodies", "ash gains 3 silver", "obstacle Rat monster 1"),
    "mist": ("party from wayfarers", "oriel gains story theme Wolf with fangs", "enemy Ogre"),
    "lamashtu": ("party from wardens", "ash gains 3 silver"),
    "freeform": ("character Thorin hp 24/24, strength 3", "thorin gains 3 silver"),
}


@pytest.fixture
def table(tmp_path, game):
    rules = {"rules": "full"} if game == "mist" else None
    with Campaign.create(tmp_path / "a.legend", game, rules, gm=True) as campaign:
        with campaign.batch():
            for line in ("session start", *TABLES[game]):
                campaign.play(line)
            yield campaign
        assert campaign.verify().ok


@pytest.mark.parametrize("hiding", ["", "secret "])
@pytest.mark.parametrize("game", TABLES)
def test_a_rename_changes_no_row_that_happens_to_have_the_old_name(table, hiding):
    before = table.sheets()
    table.play(f"{hiding}npc Stranger")
    for label in dict.fromkeys(row.label for part in before[0].sections for row in part.rows):
        table.play(f"{hiding}rename Stranger to {quote(label)}")
        table.play(f"rename {quote(label)} to Stranger")
        assert table.sheets()[: len(before)] == before


@pytest.mark.parametrize(
    ("game", "hidden", "line"),
    [
        ("rising", "Savvy", "rat harms ash in savvy"),
        ("rising", "Monster", "obstacle Cat monster 2"),
        ("rising", "Rope", "ash loses rope"),
        ("lamashtu", "Plate", "ash wears plate"),
        ("lamashtu", "Spear", "ash wields spear"),
        ("lamashtu", "Minor", "ash suffers a minor wound"),
        ("lamashtu", "Bandit", "foe bandit as Hob"),
        ("freeform", "Strength", "thorin loses 1 strength"),
        ("freeform", "Silver", "thorin loses 1 silver"),
    ],
)
def test_a_line_about_open_things_is_open_whatever_the_hidden_are_called(table, hidden, line):
    table.play(f"secret npc {hidden}")
    assert not any(entry.secret for entry in table.play(line).entries)
    secrecy.views_agree(table.projection())


@pytest.mark.parametrize(
    ("game", "lines", "row", "now"),
    [
        (
            "rising",
            ("secret obstacle Savvy monster 1", "savvy harms ash in savvy rolled 2"),
            "Savvy",
            6,
        ),
        (
            "freeform",
            ("secret npc Strength", "secret thorin loses 1d2 strength rolled 2"),
            "strength",
            1,
        ),
    ],
)
def test_what_a_secret_line_does_to_an_open_row_stays_open(table, lines, row, now):
    for line in lines:
        table.play(line)
    sheet = table.projection().public().sheets()[0]
    assert [r.value for part in sheet.sections for r in part.rows if r.label == row] == [now]


@pytest.mark.parametrize("game", ["mist"])
def test_a_hidden_name_cannot_take_the_place_of_something_open(table):
    table.play("scene Ford")
    table.play("secret challenge Hag")
    before = table.head, table.sheets()
    with pytest.raises(Refused, match="“Hag” names a secret"):
        table.play("next scene Hag")
    assert (table.head, table.sheets()) == before
