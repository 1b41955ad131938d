"""Tags at the prompt: signed lists, fragments and completion."""

import pytest

from legendlog.engine.syntax.completion import complete
from legendlog.games.mist import game as GAME
from tests.games.mist.table import full, roll, table

FORD = ["reads the current", "afraid of deep water"]


def invoked(game, line):
    return [tag.name for tag in roll(game, line).tags]


def offers(game, line):
    return [offer.text for offer in complete(GAME, game.state, line)]


@pytest.mark.parametrize(
    "line",
    [
        "oriel acts cross the ford +reads the current -afraid of deep water",
        "ORIEL ACTS “cross the ford”, + Reads The Current, − afraid,",
        'oriel tries to cross the ford +"reads the current",–deep',
        "ori acts 'cross the ford' +cur —water afraid  # a comment",
    ],
)
def test_a_signed_list_is_read_however_it_is_typed(line):
    acted = roll(table(), line)
    assert (acted.purpose, [tag.name for tag in acted.tags]) == ("cross the ford", FORD)


def test_without_a_purpose_no_part_of_a_tag_becomes_one():
    acted = roll(table(), "oriel acts +reads the current, -afraid of deep water")
    assert (acted.purpose, [tag.name for tag in acted.tags]) == ("", FORD)


@pytest.mark.parametrize("typed", ["naive", "NAÏVE ABOUT", "abbess’s", "abbesss long"])
def test_accents_and_apostrophes_need_not_be_exact(typed):
    assert roll(table(), f"maelle acts -{typed}").power == -1


def test_a_fragment_must_be_clear():
    game = table("oriel gains water skin, spare pole, longsword")
    game.refuses("oriel acts +pole", "could be ash-wood pole or spare pole")
    game.refuses("oriel acts -water", "could be afraid of deep water or water skin")
    assert invoked(game, "oriel acts +water +sword") == ["water skin", "longsword"]
    game.refuses("oriel acts +old", "no tag “old”")


def test_the_same_tag_on_two_enemies_is_told_apart_by_name():
    game = table("enemy Wolf with lame", "enemy Boar with lame")
    game.refuses("oriel acts +lame", r"lame \(Wolf\) or lame \(Boar\)")
    assert roll(game, "oriel acts +boar lame").tags[0].holder == "Boar"


def test_a_tag_may_hold_a_word_of_the_line():
    game = full("oriel gains red burning brand, quiet might")
    acted = roll(game, "oriel acts +red burning brand, +quiet might")
    assert [(tag.amount, tag.burned) for tag in acted.tags] == [(1, False), (1, False)]
    assert invoked(game, "oriel acts +quiet might") == ["quiet might"]


def test_a_word_of_the_line_in_a_new_tag_points_to_quotes():
    game = table(("oriel acts row", (1, 2)))
    game.refuses("oriel suffers blood on her hands", "“on her hands” is part of a phrase")
    game.when('oriel suffers "blood on her hands"')
    game.refuses("oriel gains " + "word " * 4_000, "too long")


@pytest.mark.parametrize("sign", [" +", " + "])
def test_forty_tags_need_no_commas(sign):
    names = [f"thing {a}{b} here" for a in "bcdfg" for b in "jklmnpqr"]
    game = table(f"oriel gains {', '.join(names)}")
    assert invoked(game, f"oriel acts +{sign.join(names)}") == names


def test_completion_offers_the_tags_that_suit_the_sign():
    game = table("scene Ford with fog", "oriel scratches whistle")
    assert offers(game, 'oriel acts "row" +cur') == ['"reads the current"']
    hindering = offers(game, "oriel acts row +pole, -")
    assert {'"afraid of deep water"', '"fog (Ford)"'} <= set(hindering)
    assert '"steady hands"' not in hindering
    assert not offers(game, "oriel acts +whis")
    game.when("threat Flood")
    assert offers(game, "oriel acts +pole ignoring ") == ["Flood"]
    (offer,) = complete(GAME, game.state, "oriel acts +pole -of deep")
    assert (offer.text, offer.replaces) == ('"afraid of deep water"', len("of deep"))


@pytest.mark.parametrize(
    "rest",
    [
        "+shoulders burning hammer -heavy ignoring flood",
        "ignoring flood +shoulders burning hammer, -heavy",
        "+shoulders ignoring flood, -heavy burning hammer",
    ],
)
def test_tags_may_stand_on_either_side_of_another_part(rest):
    acted = roll(full("threat Flood"), f"bram acts dig {rest}")
    assert (acted.power, acted.ignoring) == (1 + 3 - 1, ("Flood",))


def test_a_tag_may_end_in_a_number_that_is_no_tier():
    assert invoked(table('oriel gains "catch-22"'), "oriel acts +catch") == ["catch-22"]


def test_a_tag_may_start_with_an_article():
    game = table("oriel gains a lantern", ("oriel acts", (1, 2)), "oriel suffers the shakes")
    assert invoked(game, "oriel acts +lantern +shakes") == ["a lantern", "the shakes"]
