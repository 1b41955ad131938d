from pathlib import Path

import pytest

from legendlog import Campaign
from legendlog.games.freeform import game
from legendlog.table import ProposalForms, Seat
from tests.machine import playtest


@pytest.fixture
def referee(tmp_path):
    with Campaign.create(tmp_path / "c.legend", "freeform", gm=True) as campaign:
        for line in ("session start", *game.opening):
            campaign.play(line)
        yield campaign


def in_range(state):
    for who in state.creatures.values():
        assert all(0 <= f.value <= f.most for f in who.figures.values() if f.most)
    assert state.order.keys() <= state.creatures.keys()
    assert all(timer.label in state.creatures[timer.who].tags for timer in state.timers)


def test_it_conforms():
    more = "rolls from best-die", "rolls from challenge", "party rolls initiative", "clock Alarm 6"
    more += "mira has bolt 2d6 + wits, ward 1 per short rest", "pell is quick for 1 round"
    playtest("freeform", 2, opening=[*game.opening, *more], check=in_range)


def test_a_hidden_foe_has_its_turn_and_bends_nothing(referee):
    players = Campaign(referee.source)
    for line in ("secret foe Lurker hp 5", "order thorin, mira, lurker", "next", "mira is done"):
        referee.play(line)
    assert players.waiting() == "The table is waiting for the referee."
    referee.play("next")
    assert players.waiting() == referee.waiting() == "Round 2: Thorin to act."
    assert "Lurker" not in repr(list(players.events()))


@pytest.mark.parametrize(
    "line",
    ["thorin rolls d20 + taint", "thorin rolls risk with taint", "thorin loses d4 + taint hp"],
)
def test_a_roll_gives_no_secret_number_away(referee, line):
    referee.play("secret thorin has taint 2")
    assert "2 [taint]" in str(referee.play(line))
    players = Campaign(referee.source)
    assert "taint" not in repr(list(players.events()))
    assert referee.verify().ok and players.verify().ok


def test_a_seat_rolls_and_changes_its_own_counters(referee):
    players = Campaign(referee.source)
    roll = Seat(players, "Mira").form("freeform.roll", {"roll": ["risk"], "stat": ["wits"]})
    assert len(roll.odds) == 3
    assert "3 [wits]" in str(players.play(roll.line, seat="Mira"))
    loss = Seat(players, "Mira").form("freeform.lose", {"counter": ["hp"], "amount": ["5"]})
    players.play(loss.line, seat="Mira")
    assert players.state().creatures["Mira"].figures["hp"].value == 11
    assert "only for Mira" in Seat(players, "Mira").preview("thorin loses 5 hp").problem


def test_a_seat_may_ask_for_advantage_and_a_target(referee):
    referee.play("define attack as d20: miss, hit target")
    picks = {"who": ["Mira"], "roll": ["attack"], "stat": ["wits"]}
    picks |= {"advantage": ["yes"], "target": ["14"]}
    form = ProposalForms(Campaign(referee.source)).form("freeform.roll", picks)
    assert [share[:2] for share in form.odds] == [("miss", 0.25), ("hit", 0.75)]


def test_simulate_needs_a_game_with_rules(cli):
    ran = cli("simulate", "freeform")
    assert ran.status == 2
    assert "needs a game with rules" in ran.err and "kit" in ran.err


@pytest.mark.parametrize(
    ("option", "text", "message"),
    [
        ("--party", '[[party]]\nname = "Al"\nhp = "9/3"', "party.1: hp can be from 0 to 3"),
        ("--party", "[[party]]\nhp = 3", "party.1 needs one name"),
        ("--party", '[[party]]\nname = "Al"\nhp = 2.5', "party.1, hp: 2.5"),
        ("--world", '[[rolls]]\nname = "x"\ndice = "2q"\noutcomes = "a, b 7"', "f.toml, x: Cannot"),
        ("--world", 'name = "x"', "no [[rolls]]"),
    ],
)
def test_a_bad_file_is_named_with_its_place(cli, option, text, message):
    Path("f.toml").write_text(text)
    ran = cli("new", "c.legend", "--game", "freeform", option, "f.toml")
    assert (ran.status, message in ran.err, Path("c.legend").exists()) == (2, True, False)
