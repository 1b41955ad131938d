"""Lines as a referee says them, in what every game shares."""

import pytest

from legendlog import Campaign, Refused
from legendlog.engine.common import RollCompared
from legendlog.events.common import RollTotalled
from legendlog.games import rising
from legendlog.testing import Given
from tests.logs import played

PARTIES = {"rising": "nobodies", "lamashtu": "wardens"}


@pytest.fixture(params=PARTIES)
def anywhere(request):
    return Given(request.param, f"party from {PARTIES[request.param]}", "npc Old Mabb")


@pytest.fixture
def table():
    return Given("rising", "party from nobodies", "obstacle Troll monster 4 harms savvy")


@pytest.mark.parametrize(
    ("lines", "ash", "mabb"),
    [
        ("ash gains 1,000 silver from the chest", 1000, 0),
        ("party gains 10 silver each", 10, 0),
        ("ash gains 9 silver; ash pays 5 silver for a room", 4, 0),
        ("ash gains 9 silver; ash gives old mabb 2 silver for ale", 7, 2),
    ],
)
def test_a_reason_is_no_part_of_a_counted_thing(anywhere, lines, ash, mabb):
    for line in lines.split(";"):
        anywhere.when(line)
    counts = anywhere.state.common.counts
    for who, silver in (("Ash", ash), ("Old Mabb", mabb)):
        assert counts.get(who) == ({"silver": silver} if silver else None)


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("ash finds a rope and a lantern", "one thing on a line"),
        ("ash finds 3 torches and rope", "one thing on a line"),
        ("ash gains 10gp", "is a number"),
        ("mabb gives ash a map", "no counted thing"),
        ("roll 20", "no dice"),
    ],
)
def test_what_is_no_one_thing_is_refused_with_the_right_line(anywhere, line, because):
    anywhere.when("mabb holds 5 silver")
    anywhere.refuses(line, because)


def test_what_is_said_of_a_person_goes_on_their_sheet(anywhere):
    anywhere.when("mabb is angry")
    anywhere.when("mabb is dead")
    assert anywhere.state.common.notes == {"Old Mabb": ["angry"]}
    assert anywhere.sheet("Old Mabb").status == "dead"


def test_a_name_may_have_its_article_and_a_list_its_and(table):
    roll = table.when("ash attacks the troll with athletics using nimble and her rope", [12, 12])
    assert (roll.one(rising.Tested).margin, table.state.obstacles["Troll"].danger) == (1, 3)
    table.when("ash gives bryn the rope")
    assert "rope" in table.state.characters["Bryn"].items


def test_rising_talk(table):
    table.when("corvin is next")
    assert table.waiting == "Corvin to act."
    assert table.when("ash takes 2 weird from the fall").one(rising.Harmed).score == 4
    for line in ("ash gains fame", "ash gains a scar", "ash is out"):
        table.refuses(line, "quotes")
    table.refuses("ash uses rope", "`loses`")
    table.when("the troll is dead")
    assert not table.state.obstacles


@pytest.mark.parametrize("line", ["d20+2 vs 12", "roll a d20+2 DC 12", "roll d20+2 against 12"])
def test_a_target_however_it_is_said(table, line):
    compared = table.when(line, [10]).one(RollCompared)
    assert (compared.total, compared.versus) == (12, 12)


@pytest.mark.parametrize(("dice", "words"), [("d6", "blast DC 15"), ("d20", "against 2 goblins")])
def test_other_numbers_in_a_rolls_words_are_no_target(table, dice, words):
    roll = table.when(f"roll {dice} {words}", [3]).one(RollTotalled)
    assert (roll.versus, roll.purpose) == (None, words)


def test_again_repeats_a_games_own_roll_however_long_ago(tmp_path):
    lines = "party from nobodies\nsession start\nroll d4\nobstacle Troll monster 4 harms savvy"
    campaign = played(tmp_path / "a.legend", f"{lines}\nash resists troll rolled 1")
    with campaign.batch():
        for line in (*["note a"] * 40, "rename troll to Grendel"):
            campaign.play(line)
    assert "savvy to resist Grendel: 2 + 4 danger" in str(campaign.play("again rolled 2"))


def test_again_needs_an_earlier_roll(tmp_path):
    with Campaign.create(tmp_path / "a.legend", "freeform") as campaign:
        campaign.play("session start")
        with pytest.raises(Refused, match="Nothing has been rolled"):
            campaign.play("again")


def test_a_whole_name_is_never_the_start_of_another(table):
    table.when("obstacle Ash wraith weirdness 2")
    table.refuses("ash dies", "Ash is no obstacle")
    table.when("ash flees")
    assert "Ash wraith" in table.state.obstacles and table.state.common.away == {"Ash": "fled"}


def test_keywords_and_supplies_may_be_joined_by_and(table):
    table.when('character Dag 12/9/6 keywords bold and brave supplies "pot and pan", and rope')
    dag = table.state.characters["Dag"]
    assert (dag.keywords, [*dag.items]) == (["bold", "brave"], ["pot and pan", "rope"])


def test_talk_of_fates_and_rewards_is_no_condition(table):
    table.when("troll harms corvin", [6])
    table.when("troll leaves")
    table.when("corvin rolls fate", [3])
    for line in ("corvin is crippled in weird", "adventure A", "adventure ends with 10 fame each"):
        table.when(line)
    table.refuses("reward ash with +1 savvy", "raising athletics")
    for line in ("ash is rewarded with a horse", "ash learns the keyword brave"):
        table.when(line)
    ash, _, corvin = table.state.characters.values()
    assert (corvin.maximum["weird"], ash.rewards, ash.keywords[-1]) == (9, ["a horse"], "brave")


def test_a_session_starts_and_ends_in_either_order_of_words(tmp_path):
    campaign = played(tmp_path / "a.legend", "start session Rain")
    assert campaign.projection().session.opened.title == "Rain"
    campaign.play("end the session")
    assert campaign.projection().session is None
