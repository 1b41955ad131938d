import pytest

from legendlog import Campaign, Refused
from legendlog.games.mist import LimitMissed, LimitReached
from tests.games.mist.table import full, owed, table, waiting

WOLF = "enemy Wolf limits hurt-4, scared-2 immune to charmed"


def looks(game):
    return {
        row.label: (row.shown, row.note)
        for row in game.game.projector.scene(game.state).sections[0].rows
    }


def test_statuses_stack_toward_the_limit_that_they_are_assigned_to():
    game = full(WOLF, "wolf gains burnt-3 toward hurt", "wolf gains scared-1")
    assert looks(game)["burnt"] == ("3/4", "toward hurt") and looks(game)["scared"][0] == "1/2"
    assert game.when("wolf gains cut-3").one(LimitMissed).status == "cut"
    assert looks(game)["cut"] == ("3/6", "toward no limit")
    assert game.when("wolf counts cut toward hurt").one(LimitReached) == LimitReached(
        "Wolf", "hurt", 4
    )
    assert "Wolf is overcome" in waiting(game)


@pytest.mark.parametrize("gain", ["Charmed-1", "smitten-2 toward charmed"])
def test_a_foe_takes_no_status_that_it_is_immune_to(gain):
    full(WOLF).refuses(f"wolf gains {gain}", "immune to charmed")


@pytest.mark.parametrize(
    "ending", ["wolf gains scared-2", "wolf flees", "wolf leaves", "end scene"]
)
def test_an_enemy_threatens_in_one_line_and_the_threat_ends_with_it(ending):
    game = full("scene Ford", WOLF, "wolf threatens oriel with bared teeth", "wolf strikes oriel")
    assert owed(game) == [*game.state.threats] == ["Wolf threatens Oriel: bared teeth"]
    game.when(ending)
    assert not game.state.threats


def test_a_second_foe_of_one_name_is_numbered():
    assert list(table("enemy Rat with teeth", "enemy rat").state.stage) == ["Rat", "Rat 2"]


def test_a_person_can_turn_enemy_and_is_a_person_again_afterwards():
    game = table(
        "npc Old Mabb: keeps the ferry", "scene Ford", "enemy old mabb", "oriel gives rope to bram"
    )
    assert game.sheet("Old Mabb").kind == "enemy"
    game.refuses("hero Old Mabb", "taken")
    game.when("end scene")
    assert game.sheet("Old Mabb").kind == "person"


@pytest.mark.parametrize("ending", ["end scene", "scene Hill"])
def test_the_replay_shows_her_as_a_person_again_too(ending, tmp_path):
    with Campaign.create(tmp_path / "c.legend", "mist") as campaign:
        for line in ("npc Old Mabb: keeps the ferry", "scene Ford", "enemy old mabb", ending):
            campaign.play(line)
        *_, (_, sheets, _) = campaign.reader.timeline()
    assert {sheet.name: sheet.kind for sheet in sheets}["Old Mabb"] == "person"


def test_the_replay_follows_a_quest_whose_words_are_also_a_name(tmp_path):
    with Campaign.create(tmp_path / "c.legend", "mist", {"rules": "full"}) as campaign:
        for line in ("fellowship gains songs", "challenge Home", 'fellowship has quest "Home"'):
            campaign.play(line)
        *_, (_, sheets, _) = campaign.reader.timeline()
    assert "Quest: Home" in [part.note for sheet in sheets for part in sheet.sections]


@pytest.fixture
def marsh(tmp_path):
    with Campaign.create(tmp_path / "c.legend", "mist", {"rules": "full"}, gm=True) as campaign:
        for line in ("party from wayfarers", "prepare from marsh", "session start", "scene Ford"):
            campaign.play(line)
        yield campaign


def test_a_prepared_foe_shows_the_players_only_what_they_would_see(marsh, tmp_path):
    for line in ("enemy reeve", "reeve threatens oriel with page", "bring in 2 grey eel"):
        marsh.play(line)
    assert "skims the tolls" in marsh.state().stage["Toll reeve"].tags
    assert len(marsh.state().stage["Grey eel 2"].consequences) == 4
    with Campaign.open(tmp_path / "c.legend") as players:
        players.export(tmp_path / "seen.jsonl")
        assert list(players.state().stage["Toll reeve"].tags) == [
            "knows every debt",
            "two bored bailiffs",
            "vain of his chain",
        ]
        assert players.verify().ok
    seen = (tmp_path / "seen.jsonl").read_text()
    assert "Turns a page" in seen
    assert not [word for word in ("skims", "sank", "shamed", "Nods", "precentor") if word in seen]
    assert marsh.verify().ok


def test_dealing_a_consequence_is_a_choice_from_the_list(marsh):
    marsh.play("enemy Grey eel")
    marsh.play("oriel acts swim against eel rolled 1 2")
    dealt = marsh.play("oriel suffers consequence 2")
    assert "It takes a leg and rolls" in str(dealt) and not any(e.secret for e in dealt.entries)
    assert marsh.state().heroes["Oriel"].tags["dragged under"].tier == 2
    assert "overturns" in str(marsh.play("bram suffers consequence overturns"))
    with pytest.raises(Refused, match="from 1 to 4"):
        marsh.play("bram suffers consequence 9")


def test_a_threat_is_listed_at_the_prompt_in_private(marsh):
    marsh.play("enemy Boar")
    assert (
        marsh.play("boar has threat Paws the ground: Gores [hurt-3] and [torn cloak]")
        .entries[0]
        .secret
    )
    marsh.play("pike suffers consequence 1")
    assert [str(tag) for tag in marsh.state().heroes["Pike"].tags.values()][-2:] == [
        "hurt-3",
        "torn cloak",
    ]


def test_either_word_brings_in_what_was_prepared(marsh):
    for line in ("enemy grave road", "challenge reeve"):
        marsh.play(line)
    assert [bool(foe.consequences) for foe in marsh.state().foes()] == [True, True]


@pytest.mark.parametrize("entrance", [["enemy Hag"], ["secret enemy Hag", "reveal hag"]])
def test_hidden_tags_are_revealed_one_by_one_and_not_with_their_foe(marsh, tmp_path, entrance):
    (tmp_path / "hag.toml").write_text('[[enemies]]\nname = "Hag"\nhidden = ["xa", "xb", "xc-2"]')
    for line in (f'prepare from "{tmp_path / "hag.toml"}"', *entrance):
        marsh.play(line)
    with Campaign.open(tmp_path / "c.legend") as players:
        assert not players.state().stage["Hag"].tags
        for line in ("reveal xc", "reveal xa"):
            players.play(line)
        assert list(players.state().stage["Hag"].tags) == ["xa", "xc"]
        assert "'xb'" not in repr(list(players.events())) and players.verify().ok


def test_a_number_is_not_taken_for_a_threats_words():
    full("enemy Wolf").refuses("wolf threatens bram with 1", "Threats have no numbers")
