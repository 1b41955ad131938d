"""What a seat is offered, in each game."""

import pytest

from legendlog.engine.declaring.registry import game_named
from legendlog.table import Seat
from tests.app.web.tales import FIGHT, SECRETS
from tests.logs import GAMES


def options(preview):
    return {field.name: [key for key, _, _ in field.options] for field in preview.fields}


def leading(campaign, name):
    return {move.title for move in Seat(campaign, name).moves() if move.leads}


def test_only_what_the_rules_allow_now_is_offered(found):
    campaign = found(*FIGHT, *SECRETS, "character Cor 6/9/12", "bryn passes then ash")
    head = campaign.head
    assert "Overcome" in leading(campaign, "Ash") - leading(campaign, "Cor")
    form = Seat(campaign, "Ash").form("rising.overcome", {"attribute": ["athletics"]})
    assert options(form) == {
        "obstacle": ["Troll"],
        "attribute": ["savvy", "athletics", "weird"],
        "using": ["nimble", "deserter", "rope"],
        "then": ["Cor"],
    }
    assert form.odds[0] == ("failure", 0.4, "2/5")
    assert campaign.head == head


def test_a_tag_is_offered_only_with_the_signs_that_it_can_take(found):
    lines = "party from wayfarers only Oriel", "session start", "scene Ford with fog"
    picks = {"tags": ["+ steady hands", "+ misses nothing", "- fog (Ford)", "+ no such tag"]}
    form = Seat(found(*lines, game="mist"), "Oriel").form("mist.act", picks)
    tags = set(options(form)["tags"])
    assert {"+ steady hands", "- afraid of deep water", "+ fog (Ford)", "- fog (Ford)"} <= tags
    assert not {"- steady hands", "+ afraid of deep water"} & tags
    assert "burning" not in options(form)
    # At Power 1, 2d6 must show 5 or less to fail, and 9 or more to succeed in full.
    assert [exact for _, _, exact in form.odds] == ["5/18", "4/9", "5/18"]


def test_a_defender_is_led_to_a_reaction_and_then_to_grit(found):
    orders = "ash always asks", "ash spends grit on request"
    attack = "foe bandit", "bandit attacks ash called rolled 6 6 6"
    campaign = found(
        "party from wardens", "session start seed ford", *orders, *attack, game="lamashtu"
    )
    assert leading(campaign, "Ash") == {"Clash", "Dodge", "Block", "Take the hit"}
    assert leading(campaign, "Ilse") == set()
    campaign.play(Seat(campaign, "Ash").form("lamashtu.take", {}).line, seat="Ash")
    assert leading(campaign, "Ash") == {"Spend Grit", "Take the hit"}
    assert options(Seat(campaign, "Ash").form("lamashtu.grit", {})) == {"levels": ["1", "2"]}


@pytest.mark.long
@pytest.mark.parametrize("game", [*GAMES, "fifth"])
def test_each_move_that_is_offered_can_be_filled_in(found, game):
    campaign, offered = found(game=game), set()
    script = (game_named(game).file("demo.txt")).read_text("utf-8")
    for parsed in filter(None, map(campaign.parse, script.splitlines())):
        if not parsed.query:
            campaign.play(parsed)
        for name in [sheet.name for sheet in campaign.sheets() if sheet.seat][:1]:
            seat = Seat(campaign, name)
            for wire in {move.wire for move in seat.moves()} - offered:
                picks = {}
                for _ in range(4):
                    for field in (form := seat.form(wire, picks)).fields:
                        typed = "2" if field.typed == "number" else "d6"
                        asked = form.problem and (field.usual or field.typed == "number")
                        if field.required or asked:
                            picks[field.name] = [field.options[0][0] if field.options else typed]
                assert form.issued[0] == wire, form
                offered.add(wire)
    assert len(offered) >= 3


@pytest.mark.parametrize(
    ("game", "lines", "words"),
    [
        ("rising", ["{} retires"], "has retired"),
        ("rising", ['ruling 1 "a fate": set {} to spiritless'], "is out of play (spiritless)"),
        ("rising", ["{} takes 20 athletics damage", "{} rolls fate rolled 6"], "is dead"),
        ("mist", ["{} sits out"], "is sitting out"),
        ("lamashtu", ['ruling 3 "fell": set {} dead'], "is dead"),
        ("freeform", ["{} dies"], "is dead"),
    ],
)
def test_a_seat_has_no_moves_while_its_character_is_out_of_play(found, game, lines, words):
    campaign = found("session start seed ford", *game_named(game).opening, game=game)
    who = next(sheet.name for sheet in campaign.sheets() if sheet.seat)
    before = Seat(campaign, who).moves()
    for line in lines:
        campaign.play(line.format(who))
    seat = Seat(campaign, who)
    assert seat.moves() == []
    assert seat.preview(f"{who} rolls d6").problem.startswith(f"{who} {words}, so")
    for _ in lines:
        campaign.play("undo")
    assert Seat(campaign, who).moves() == before != []


def test_a_slip_in_typing_is_explained(found):
    seat = Seat(found(*FIGHT), "Ash")
    slip = seat.form("roll", {"expression": ["2d"]})
    assert slip.problem and not slip.line
    assert seat.form("roll", {"expression": ["2D6"]}).odds[5] == ("7", 1 / 6, "1/6")


@pytest.mark.parametrize(
    ("game", "lines", "secret"),
    [
        ("rising", FIGHT, "obstacle Lurker monster 3"),
        ("mist", ("party from wayfarers", "session start", "scene Ford"), "enemy Eel with blind"),
        ("lamashtu", ("party from wardens", "session start", "foe bandit"), "foe slag wasp"),
    ],
)
def test_a_secret_foe_changes_nothing_that_a_seat_is_offered(found, game, lines, secret):
    def offered():
        seat = Seat(campaign, next(sheet.name for sheet in campaign.sheets() if sheet.seat))
        return [(move, seat.form(move.wire, {})) for move in seat.moves()]

    campaign = found(*lines, game=game)
    before = offered()
    campaign.play(f"secret {secret}")
    assert offered() == before
    campaign.play("undo")
    campaign.play(secret)
    assert offered() != before


def test_a_standing_order_is_set_only_by_a_pick(found):
    seat = Seat(found("party from wardens", "session start", game="lamashtu"), "Ash")
    for wire in ("lamashtu.order_reaction", "lamashtu.order_grit"):
        assert seat.form(wire, {}).line == ""
    assert (
        seat.form("lamashtu.order_reaction", {"reaction": ["dodges"]}).line == "Ash always dodges"
    )
    takes = seat.form("lamashtu.order_reaction", {"reaction": ["takes it"]})
    assert takes.line == "Ash always takes it"
