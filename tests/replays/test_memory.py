"""`about`, `history`, and `log` as they follow names."""

import pytest

from legendlog import Campaign, Refused
from legendlog.engine.declaring.registry import game_named

STORY = """
character Ash hp 9/9
location Ashford: a mill town
npc Old Mabb: keeps the ferry
location Ash Tree Inn
session start
note Ashford is flooded, and so is the Ash Tree Inn.
note Mabb owes Ash's mother a crossing.
note on Ash: A slip.
undo
secret note on Ash: Heir to the mill.
secret foe Lurker hp 3
foe Troll hp 5
troll dies
ash gains silver key
session end
session start
rename ash to Wren
wren loses 5 hp
amend wren loses 2 hp
note Ash answers to a new name.
character Ash hp 4/4
ash loses 1 hp
"""


@pytest.fixture
def players(cli):
    cli("new", "c.legend", "--game", "freeform")
    assert cli("play", "c.legend", stdin=STORY).status == 0
    with Campaign.open("c.legend") as campaign:
        yield campaign


def told(campaign, name):
    return [(entry.session, entry.text) for entry in campaign.about(name).entries]


def test_about_follows_a_rename_and_leaves_out_the_undone_and_the_secret(players):
    assert told(players, "wren") == [
        (1, "Ash joins: hp 9/9."),
        (1, "Note: Mabb owes Ash's mother a crossing."),
        (1, "Ash gains the new tag silver key."),
        (2, "Ash is now called Wren."),
        (2, "Wren loses 2 hp, and has 7/9."),
        (2, "Note: Ash answers to a new name."),
    ]
    assert told(players, "ash") == [(2, "Ash joins: hp 4/4."), (2, "Ash loses 1 hp, and has 3/4.")]
    assert (1, "Note on Ash: Heir to the mill.") in told(Campaign(players.source, True), "wren")


def test_an_old_name_finds_its_bearer_until_another_takes_it(players):
    players.play("rename wren to Kit")
    known = players.about("wren")
    assert (known.name, known.formerly, known.sheet.name) == ("Kit", ("Ash", "Wren"), "Kit")


def test_about_knows_the_gone_the_short_named_and_things(players):
    assert told(players, "troll") == [(1, "Troll appears: hp 5/5."), (1, "Troll dies.")]
    assert len(told(players, "old mabb")) == len(told(players, "mabb")) == 2
    assert players.about("key").held_by == ("Wren",)


@pytest.mark.parametrize("name", ["lurker", "ashf", "heir", "slip"])
def test_what_is_not_known_is_neither_guessed_nor_hinted_at(players, name):
    with pytest.raises(Refused, match="Nothing is known") as refused:
        players.about(name)
    assert "Lurker" not in str(refused.value)


def test_about_at_the_prompt_and_on_the_command_line(players, cli):
    assert "Session 2, 20" in cli("play", "c.legend", stdin="about wren").out
    (entry, *_) = cli("about", "c.legend", "lurker", "--gm", "--json").json["entries"]
    assert (entry["session"], entry["secret"]) == (1, True)
    assert [
        e.event.who for e in Campaign(players.source, True).events() if e.seq == entry["seq"]
    ] == ["Lurker"]


def changes(sheet):
    return [row.value for part in sheet.sections if part.style == "history" for row in part.rows]


def test_history_follows_a_rename_and_shows_what_stands(players, cli):
    steps = ["enters the story", "+ silver key", "Ash → Wren", "hp 9/9 → 7/9"]
    assert changes(players.history("wren")) == steps
    assert changes(players.history("Ash")) == ["enters the story", "hp 4/4 → 3/4"]
    slip = next(e.seq for e in players.events() if getattr(e.event, "by", 0) == -5)
    assert changes(players.history("wren", slip)) == [*steps[:3], "hp 9/9 → 4/9"]
    assert "hp 9/9 → 7/9" in cli("sheet", "c.legend", "wren", "--history").out


@pytest.mark.parametrize("game", ["rising", "mist", "lamashtu"])
def test_every_game_has_a_history_and_an_about(cli, game):
    cli("new", "c.legend", "--game", game)
    cli("play", "c.legend", game_named(game).file("demo.txt"))
    with Campaign.open("c.legend") as campaign:
        who = campaign.sheets()[0].name
        assert len(changes(campaign.history(who))) > 2
        assert {entry.session for entry in campaign.about(who).entries} == {1, 2, 3}


def test_the_log_has_sessions_and_dates_and_follows_a_rename(players, cli):
    day = next(players.events()).time[:10]
    out = cli("log", "c.legend", "--character", "wren").out
    assert out.index(f"Session 1, {day}") < out.index("silver key") < out.index("Session 2, ")
    assert "Wren loses 2 hp" in out and "4/4" not in out
