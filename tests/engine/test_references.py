"""Sealing and revealing follow what a line refers to, and never how its words are spelled."""

import pytest

from legendlog import Campaign, Refused
from tests.engine.tables import is_open, watched_table  # noqa: F401
from tests.logs import played


def test_a_counted_thing_is_not_the_secret_person_of_its_name(table):
    assert is_open(table.play("secret npc Silver", "ash gains 10 silver"))
    assert table.players.state().common.counts == {"Ash": {"silver": 10}}


@pytest.mark.parametrize(
    "lines",
    [
        ("obstacle Bandit monster 2", "prepare note on Bandit: MARK", "another bandit"),
        ("prepare obstacle Bandit monster 2", "prepare note on Bandit: MARK", "another bandit"),
        ("prepare note on Bandit: MARK", "prepare obstacle Bandit monster 2", "bring in bandit"),
        ("prepare note MARK", "obstacle Bandit monster 2"),
    ],
)
def test_no_way_of_bringing_in_publishes_a_prepared_note(table, lines):
    table.play(*lines)
    assert "MARK" not in table.public() and "Bandit" in table.players.state().obstacles
    assert "MARK" in "".join(map(str, table.gm.timeline()))


def test_a_note_on_a_hidden_foe_is_nothing_to_bring_in(table):
    table.play("secret obstacle Stalker monster 2", "prepare note on Stalker: It is the miller")
    with pytest.raises(Refused, match="no prepared thing"):
        table.play("bring in stalker")


def test_a_handout_is_shown_when_it_is_brought_in(table):
    table.play("prepare handout The letter: Come at dusk")
    assert "dusk" not in table.public()
    assert "Handout, The letter: Come at dusk" in str(table.play("bring in letter"))
    assert "dusk" in table.public()


@pytest.mark.parametrize(
    "before",
    [
        ("secret obstacle Stalker monster 2", "stalker leaves"),
        ("secret obstacle Stalker monster 2", "rename stalker to Shade"),
        ("secret note on Stalker: It follows them",),
    ],
)
def test_a_note_on_what_the_players_never_met_is_secret(table, before):
    table.play(*before, "note on Stalker: It will come back")
    assert "Stalker" not in table.public() and "come back" not in table.public()


def test_a_note_on_what_they_did_meet_is_open(table):
    table.play("obstacle Troll monster 2", "troll leaves", "secret note on Troll: It sulks")
    assert is_open(table.play("note on Troll: It may come back"))


def test_a_new_foe_may_have_the_name_of_a_secret_that_is_gone(table):
    table.play("secret obstacle Wolf monster 2", "wolf leaves")
    assert is_open(table.play("obstacle Wolf monster 3"))


@pytest.mark.parametrize(
    "hiding",
    [
        ("secret obstacle Wraith monster 2",),
        ("secret obstacle Wraith monster 2", "wraith leaves"),
        ("prepare obstacle Wraith monster 2",),
    ],
)
@pytest.mark.parametrize(
    "line",
    ["ash rolls savvy penalty 1 for {}", "note {}", "ash rolls savvy to {}", "npc Orm: {}"],
)
def test_loose_words_that_name_a_secret_are_refused_until_they_are_quoted(table, hiding, line):
    table.play(*hiding)
    with pytest.raises(Refused, match="do not know of Wraith"):
        table.gm.play(line.format("wraith"))
    with pytest.raises(Refused) as told_to_all:
        table.players.play(line.format("wraith"))
    assert "Wraith" not in str(told_to_all.value)
    table.play(f"secret {line.format('wraith')}", "undo")
    assert "wraith" not in table.public().lower()
    assert is_open(table.play(line.format('"wraith"')))


def test_a_seat_is_never_refused_for_its_words(table):
    table.play("secret obstacle Wraith monster 2")
    assert is_open(table.players.play("ash rolls savvy to find the wraith", seat="Ash"))


def test_a_correction_of_a_secret_is_secret(table):
    roll = table.play("secret ash rolls savvy")
    table.play(f'ruling {roll.seq} "MARK": set ash athletics 5')
    table.play(f'ruling {roll.seq} "a slip": note MARK')
    assert "MARK" not in table.public()
    assert table.players.state().characters["Ash"].scores["athletics"] == 5


@pytest.mark.parametrize(
    "again", [["amend secret npc Orm: a monk"], ["undo", "secret npc Orm: a monk"]]
)
def test_a_reveal_leaves_out_what_was_taken_back(table, again):
    table.play("secret npc Orm: the traitor", *again, "reveal orm")
    assert "a monk" in table.public() and "traitor" not in table.public()


def test_a_reveal_keeps_back_a_roll_whose_words_name_another_secret(table):
    table.play("secret npc Hag", "secret obstacle Wolf monster 1 harms weird")
    table.play("wolf harms ash bonus 1 for Hag", "reveal wolf")
    assert "Hag" not in table.public() and "Wolf" in table.players.state().obstacles


def test_a_reveal_says_first_what_it_will_publish(table):
    table.play("secret npc Orm: a monk", "secret note on Orm: He is the traitor")
    head, words = table.gm.head, table.gm.would_reveal("reveal orm")
    assert words == ["npc Orm: a monk", "A new person, Orm: a monk."] and table.gm.head == head
    told = str(table.play("reveal orm"))
    assert words[1] in told and "traitor" not in table.public()
    assert table.gm.would_reveal("ash rolls savvy") == []


def test_a_note_is_revealed_by_its_subject(table):
    table.play("npc Mabb", "secret note on Mabb: one", "secret npc Orm", "secret note on Orm: MARK")
    table.play("rename mabb to Old Mabb", "reveal mabb", "reveal orm")
    assert table.players.state().common.notes == {"Old Mabb": ["one"]}
    with pytest.raises(Refused, match="reveal note on Orm"):
        table.play("reveal orm")
    table.play("secret note on Orm: two")
    with pytest.raises(Refused, match="2 secret notes"):
        table.play("reveal note on orm")
    assert "MARK" not in table.public()
    table.play("reveal notes on orm")
    assert table.players.state() == table.gm.state()


MIST = """
rule rules = full
party from wayfarers
session start
scene Ford
secret enemy Wolf with quick
wolf has threat Circles: Nips ([hurt-1])
wolf has threat Lunges: Bites ([hurt-3])
wolf threatens oriel with circles
oriel acts "fend it off" -quick during wolf rolled 1 2
"""


def test_a_revealed_foe_brings_its_threat_and_the_rolls_against_it(tmp_path):
    referee = played(tmp_path / "a.legend", MIST, "mist", gm=True)
    referee.play("reveal wolf")
    players = Campaign(referee.source)
    assert [*players.state().threats] == ["Wolf threatens Oriel: Circles"]
    assert players.sheet("oriel") == referee.sheet("oriel")
    told = "\n".join(map(str, players.timeline()))
    assert "fend it off" in told and "Bites" not in told and players.verify().ok


def test_a_revealed_consequence_keeps_its_number(tmp_path):
    referee = played(tmp_path / "a.legend", MIST, "mist", gm=True)
    bite = next(n.seq for n in referee.events() if getattr(n.event, "threat", "") == "Lunges")
    referee.play(f"reveal {bite}")
    rows = (row for part in Campaign(referee.source).sheet("wolf").sections for row in part.rows)
    assert [row.label for row in rows if "hurt" in row.label] == ["2. Bites (hurt-3)"]


def test_a_foe_that_would_get_a_secrets_number_is_refused_and_not_hidden(table):
    table.play("obstacle Bandit monster 2", "secret obstacle Bandit monster 2")
    with pytest.raises(Refused, match="Bandit 2, is a secret"):
        table.play("another bandit")


def test_one_more_of_a_prepared_foe_that_is_hidden_reveals_no_preparation(table):
    table.play("prepare obstacle Bandit monster 2", "secret bring in bandit", "bring in bandit")
    assert "Bandit" not in table.public()
