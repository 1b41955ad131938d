import pytest

from tests.games.mist.table import WIN, roll, table, tags, waiting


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


@pytest.mark.parametrize(("until", "ending"), [("scene", "end scene"), ("session", "session end")])
def test_a_tag_expires_on_an_enemy_who_has_left(until, ending):
    game = table("scene Ford", "enemy Wolf with lame", f"wolf gains dazed until {until}")
    for line in ("wolf leaves", ending, "enemy Wolf"):
        game.when(line)
    assert list(tags(game, "Wolf")) == ["lame"]


def test_the_table_is_reminded_of_a_standing_threat_whatever_else_is_due():
    game = table("threat Flood", "threat Fire", ("oriel acts row addressing fire", (1, 2)))
    assert waiting(game).startswith("The heroes face “Flood” and “Fire”. The Narrator deals")
    assert game.explained[0].notes[1:3] == (
        "The Threat “Flood” stands, and the line neither addresses nor ignores it.",
        "A success ends the Threat “Fire”.",
    )


def test_a_person_who_turns_enemy_keeps_their_description():
    game = table("npc Mother Gannet: keeps the toll", "enemy mother gannet")
    sheet = game.game.projector.sheet(game.state, "Mother Gannet")
    assert "keeps the toll" in [section.note for section in sheet.sections]
