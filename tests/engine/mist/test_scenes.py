import pytest

from legendlog import Campaign
from tests.engine.mist.table import WIN, roll, table, tags


def test_a_scene_is_established_and_rounds_follow():
    game = table()
    game.refuses("round", "No scene")
    game.when("scene The ford with fog")
    game.when("round The water climbs.")
    assert (game.state.scene, game.state.round) == ("The ford", 2)
    assert list(tags(game, "The ford")) == ["fog"]
    game.when("end scene")
    assert (game.state.scene, game.state.stage) == (None, {})


def test_enemies_and_places_return_with_their_tags_unless_given_new_ones():
    game = table("scene Ford with fog", "enemy Wolf with lame", "scene Mill")
    game.refuses("oriel acts +lame", "no tag")
    game.when("scene Again at ford")
    game.when("enemy wolf")
    assert roll(game, "oriel acts +lame +fog").power == 2
    game.when("wolf leaves")
    game.when("enemy Wolf with young")
    assert list(tags(game, "Wolf")) == ["young"]


def test_names_are_not_shared():
    game = table("enemy Wolf")
    for line in ("enemy oriel", "place WOLF", "hero Wolf", "challenge fellowship"):
        game.refuses(line, "already taken")


@pytest.mark.parametrize(
    ("until", "ending"),
    [("the scene ends", "scene Mill"), ("session", "session end"), ("used", "oriel acts +soup")],
)
def test_a_story_tag_expires_when_it_was_meant_to(until, ending):
    game = table("scene Ford", f"oriel gains hot soup until {until}", "round")
    assert "hot soup" in tags(game, "Oriel")
    game.when(ending, WIN if until == "used" else ())
    assert "hot soup" not in tags(game, "Oriel")
    assert "coil of tarred rope" in tags(game, "Oriel")


def test_a_backpack_gains_gives_and_loses():
    game = table("oriel gains lantern", "oriel gives lantern to bram")
    assert "lantern" in tags(game, "Bram") and "lantern" not in tags(game, "Oriel")
    game.refuses("bram gains LANTERN", "already has")
    game.refuses("oriel loses pole", "only when that theme evolves")
    game.refuses("oriel gives pole to bram", "cannot change hands")
    game.refuses("oriel gains wounded-2", "without statuses")
    game.when("bram loses lantern")
    assert "lantern" not in tags(game, "Bram")


def test_a_hero_who_left_keeps_a_sheet_and_can_return():
    game = table("bram leaves")
    game.refuses("bram acts", "has left the story")
    game.when("bram returns")
    assert roll(game, "bram acts +hammer").power == 1


@pytest.mark.parametrize("rules", ["one-page", "full"])
def test_a_lurking_foe_stays_secret_and_leaves_ordinary_play_open(tmp_path, rules):
    with Campaign.create(tmp_path / "c.legend", "mist", {"rules": rules}, gm=True) as campaign:
        for line in (
            "party from wayfarers",
            "session start",
            "scene Ford with fog",
            "secret enemy XFOE with xvenom, fog",
            "secret threat XDOOM nears",
        ):
            campaign.play(line)
        for line in ("oriel acts row +pole -ford fog rolled 1 2", "oriel suffers soaked", "round"):
            assert not any(entry.secret for entry in campaign.play(line).entries), line
        campaign.play("challenge Crossing")
        for line in (
            "bram acts xaim -xvenom during crossing",
            "bram acts xaim ignoring xdoom",
            "secret pike acts xaim during crossing",
        ):
            assert campaign.play(f"{line} rolled 1 2").entries[0].secret
        for line in ("bram suffers bitten", "pike suffers seen"):
            campaign.play(line)
        for line in ("bram suffers swept off", "scene Mill"):
            assert not any(entry.secret for entry in campaign.play(line).entries), line
        campaign.play("session end")
        assert campaign.verify().ok
    with Campaign.open(tmp_path / "c.legend") as players:
        players.export(tmp_path / "players.jsonl")
        assert "bitten" in players.state().heroes["Bram"].tags
        shown = (tmp_path / "players.jsonl").read_text() + repr(players.audit(20))
        assert not any(mark in shown.lower() for mark in ("xfoe", "xvenom", "xdoom", "xaim"))
        players.play("reveal xfoe")
        assert list(players.state().offstage["XFOE"].tags) == ["xvenom", "fog"]
