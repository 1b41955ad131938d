"""What happens at every table, shown in Rising Legends."""

from fractions import Fraction

import pytest

from legendlog import Campaign, Refused
from legendlog.engine.common import PassedOver, RollCompared
from legendlog.events.common import RollTotalled
from legendlog.games import rising
from legendlog.testing import Given
from tests.logs import played


@pytest.fixture
def table():
    return Given("rising", "party from nobodies")


def test_one_who_sits_out_has_no_turn_harm_or_fame(table):
    for line in (
        "adventure A",
        "obstacle Rat monster 1 harms weird",
        "bryn sits out",
        "ash passes",
    ):
        table.when(line)
    assert table.waiting == "Corvin to act." and table.sheet("Bryn").status == "sitting out"
    for line in ("bryn passes", "rat harms bryn", "corvin rolls savvy helped by bryn"):
        table.refuses(line, "Bryn is sitting out")
    for line in ("rat leaves", "adventure ends fame 10", "bryn returns"):
        table.when(line)
    assert [who.fame for who in table.state.characters.values()] == [10, 0, 10]
    assert table.sheet("Bryn").status == "standing"


def test_one_who_sits_out_is_not_counted_as_standing(table):
    for line in ("obstacle Ogre monster 10", "bryn sits out", "corvin retires"):
        table.when(line)
    assert table.when("ogre harms ash in weird", [1]).one(rising.ObstacleEnded).how == "victorious"


def test_one_who_flees_is_back_when_the_danger_is_over(table):
    table.refuses("ash flees", "nothing to flee from")
    table.when("obstacle Rat monster 1")
    table.when("ash flees")
    assert table.waiting == "Bryn or Corvin to act."
    table.when("bryn overcomes rat with savvy", [1])
    assert not table.state.common.away and table.state.characters["Ash"].status == "standing"


def test_a_new_name_takes_all_that_went_with_the_old(table):
    table.when("obstacle monster monster 9")
    table.when("monster harms bryn in athletics", [6])
    for line in ("ash passes then corvin", "ash gains 3 nails", "rename ash to Wren"):
        table.when(line)
    table.when("rename bryn to Bee")
    table.when("rename monster to Grendel")
    state, foe = table.state, table.state.obstacles["Grendel"]
    assert [*state.characters] == ["Wren", "Bee", "Corvin"] and state.acted == ["Wren"]
    assert (foe.name, foe.kind, foe.holds) == ("Grendel", "monster", ("Bee",))
    assert state.common.counts == {"Wren": {"nails": 3}}
    table.refuses("rename wren to corvin", "already taken")


def test_renaming_a_foe_leaves_the_world_alone(table):
    table.when("obstacle wreckers")
    table.when("rename wreckers to Gull's crew")
    assert table.when("obstacle wreckers").one(rising.ObstacleAppeared).who == "Wreckers"


@pytest.mark.parametrize(
    "ending",
    [
        "bonus 2 for high ground penalty 1 for rain helped by bryn",
        'with +2 for "high ground", -1 because rain and help from Bryn',
    ],
)
def test_modifiers_and_help_count_and_show_in_the_audit(table, ending):
    line = f"ash rolls savvy {ending}"
    assert dict(table.forecast(line).odds)["failure"] == Fraction(20 - (9 + 2 - 1 + 1), 20)
    assert table.when(line, [11]).one(rising.Tested).margin == 0
    assert table.explained[0].modifiers == (
        (-2, "high ground"),
        (1, "rain"),
        (-1, "help from Bryn"),
    )


def test_a_modifier_is_never_dropped_in_silence(table):
    table.refuses("ash rolls savvy bonus 2", "needs its reason")
    table.refuses("ash rolls savvy helped by ash", "cannot help")
    table.refuses("character Eg 12/9/6 keywords a, b bonus 1 for luck", "no roll that a modifier")
    assert table.when("roll d6 penalty 2 for [mud]", [5]).one(RollTotalled).total == 3


@pytest.mark.parametrize("who", ["ash, bryn, corvin", "ash, bryn and corvin", "party", "everyone"])
def test_several_roll_at_once_and_one_undo_takes_it_back(table, who):
    rolls = table.when(f"{who} roll savvy", [10, 10, 10]).of(rising.Tested)
    assert [(roll.who, roll.margin) for roll in rolls] == [("Ash", -1), ("Bryn", 2), ("Corvin", -4)]
    table.when("obstacle Ogre monster 1 harms savvy")
    before = table.projection.copy_state()
    assert len(table.when(f"ogre harms {who}", [1, 2, 3]).of(rising.Harmed)) == 3
    table.when("undo")
    assert table.state == before


def test_the_party_is_those_who_can_and_a_list_must_all_be_able(table):
    table.when("obstacle Ogre monster 10 harms weird")
    table.when("ogre harms ash", [1])
    table.refuses("ogre harms bryn, ash", "Ash is taken out")
    assert len(table.when("party resists ogre", [1, 1]).of(rising.Tested)) == 2


def test_one_of_several_is_passed_over_if_the_earlier_dice_leave_no_place_for_them():
    from tests.engine.toys import load

    rule = "        if any(f.hits for f in table.state.fighters.values()):\n"
    rule += "            raise kit.Refused('It is over.')\n        (face,)"
    game = load('seat="who"', 'seat="who", each="who"', "        (face,)", rule)
    assert Given(game, *game.opening).when("party strikes", [6]).one(PassedOver).who == "Bo"


def test_a_gift_from_an_uncounted_purse_is_refused_with_the_line_for_it(table):
    table.when("npc Mabb")
    for line in ("mabb pays ash 20 silver", "ash takes 20 silver from mabb"):
        table.refuses(line, "Ash gains 20 silver")


def test_counted_things(table):
    for line in ("npc Mabb", "ash gains 30 silver", "ash loses 10 silver", "ash gains 1 torch"):
        table.when(line)
    for line in ("ash gains 2 torches", "ash pays 5 silver to mabb", "ash gains another rope"):
        table.when(line)
    table.when("ash gives bandages to mabb")
    assert table.state.common.counts == {
        "Ash": {"silver": 15, "torches": 3, "spare rope": 1},
        "Mabb": {"silver": 5, "bandages": 1},
    }
    assert (
        table.when("ash has 2 torches")[-1].told().text.endswith("one of the torches, and has 2.")
    )
    table.refuses("ash loses 16 silver", "has 15 silver")
    table.refuses("ash loses silver", "Say how many")


def test_a_second_bandit(tmp_path):
    campaign = played(tmp_path / "a.legend", "obstacle Bandit monster 2\nobstacle bandit monster 3")
    campaign.play("another bandit")
    assert [o.danger for o in campaign.state().obstacles.values()] == [2, 3, 3]


def test_a_party_file_brings_veterans(tmp_path):
    (tmp_path / "old.toml").write_text(
        '[[party]]\nname = "Ilse"\nsavvy = 14\nathletics = 3\nweird = 9\nfame = 38\nscars = 2\n'
        'keywords = ["a", "b", "c"]\ndamage = { savvy = 4 }\ndebts = ["no salt"]'
    )
    table = Given("rising", f'party from "{tmp_path / "old.toml"}"', "ilse gains 2 fame")
    who = table.state.characters["Ilse"]
    assert (who.scores["savvy"], who.maximum["savvy"], who.fame, who.rewards_due) == (10, 14, 40, 1)
    assert (len(who.scars), who.debts, len(who.keywords)) == (2, ["no salt"], 3)


def test_the_games_own_words_never_become_gear_unless_quoted(table):
    assert table.when("ash gains 3 fame").one(rising.FameGained).fame == 3
    assert table.when("ash takes 2 athletics").one(rising.Harmed).score == 10
    table.when("character Dag 12/9/6 keywords bold, vengeful fame 10")
    assert table.state.characters["Dag"].keywords == ["bold", "vengeful"]
    table.refuses("ash gains 2 athletics", "own words")
    table.refuses("ash loses 2 fame", "no counted thing")
    table.refuses("ash gains cursed weird 3", "is a number")
    assert table.when('ash gains "3 fame"').one(rising.ItemGained).name == "3 fame"


def test_rolls_as_people_type_them(table):
    events = table.when("/r 1d20+4 To-Hit vs 15", [11])
    assert (events.one(RollTotalled).purpose, events.one(RollTotalled).total) == ("To-Hit", 15)
    assert events.one(RollCompared).told().text == "A success against 15 (chance of success: 50%)."
    assert [r.total for r in table.when("!r 2x 2d6kh1", [1, 2, 6, 3]).of(RollTotalled)] == [2, 6]


def test_again_repeats_the_last_roll_and_its_secrecy(tmp_path):
    campaign = played(tmp_path / "a.legend", "session start\nsecret roll 2d6 vs 7 to spot", gm=True)
    beat = campaign.play("again")
    assert beat.entries[0].secret and beat.entries[0].text == "roll 2d6 vs 7 to spot"


def test_again_follows_a_rename(tmp_path):
    campaign = played(tmp_path / "a.legend", "party from nobodies\nsession start\nash rolls d4")
    campaign.play("rename ash to Wren")
    assert str(campaign.play("again")).startswith("Wren rolls 1d4")


def test_names_that_only_look_alike_are_refused_wherever_they_come_from(tmp_path):
    campaign = played(tmp_path / "a.legend", "party from nobodies")
    for line in ("npc \u0412ryn", "rename ash to Bry\u200bn", "obstacle \u0410sh monster 1"):
        with pytest.raises(Refused, match=r"looks just like|invisible"):
            campaign.play(line)
    assert campaign.state() == Campaign.open(tmp_path / "a.legend").state()


def test_a_seat_brings_no_modifier_of_its_own(tmp_path):
    campaign = played(tmp_path / "a.legend", "party from nobodies\nsession start")
    for line in ("ash rolls savvy bonus 9 for luck", "ash, bryn roll savvy", "party rolls savvy"):
        with pytest.raises(Refused, match="Only the referee"):
            campaign.play(line, seat="Ash")


def test_a_note_cannot_pose_as_a_stir(tmp_path):
    campaign = played(tmp_path / "a.legend", "session start")
    stir = str(campaign.play("stir my words"))
    assert str(campaign.play(f"note {stir}")) == f"Note: {stir}"


def test_news_of_several_sessions_numbers_each_rightly(tmp_path):
    campaign = played(tmp_path / "a.legend", "session start")
    head = campaign.head
    for line in ("session end", "note a", "session start", "session end"):
        campaign.play(line)
    news = campaign.since(head)
    assert [beat.session for beat in news] == [1, 2, 2, 2]
    assert str(news[0]).startswith("Session 1 closes")


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("ash takes 1d6 athletics", "not a line that"),
        ("ash gains 2d6 silver", "is a number"),
        ("ash gains 10 silver and 5 gold", "one thing on a line"),
        ("ash gains ten silver", "is a number"),
        ("ash takes the lantern", "takes rope from"),
        ("ash takes cover", "ash gains"),
        ("ash gains another wind", "no wind yet"),
        ("ash is dead", "by a fate or a ruling"),
        ("ash is a legend", "own words"),
        ("ash attacks bryn", "overcomes OBSTACLE"),
        ("ash rolls savvy +2", "needs its reason"),
    ],
)
def test_loose_talk_is_refused_with_the_right_line(table, line, because):
    table.refuses(line, because)


def test_loose_talk_that_is_plain_is_done(table):
    lines = """npc Tobin; ash finds a sword; ash gains wax earplugs; tobin holds 30 silver
    ash takes 12 silver from tobin; ash pays tobin 2 silver; ash gives 1 silver to bryn and corvin
    ash buys 2 healing potions for 3 silver; ash uses a healing potion; ash gains 1 arrow
    ash gains 5 arrows; ash is poisoned; ash is ill; ash is no longer ill
    corvin is absent; tobin dies"""
    for line in lines.replace("\n", ";").split(";"):
        table.when(line)
    ash = table.state.characters["Ash"]
    assert [*ash.items][-2:] == ["sword", "wax earplugs"] and ash.conditions == ["poisoned"]
    assert table.state.common.counts["Ash"] == {"silver": 5, "healing potions": 1, "arrows": 6}
    assert table.state.common.counts["Tobin"] == {"silver": 20}
    assert [table.sheet(who).status for who in ("Tobin", "Corvin")] == ["dead", "sitting out"]


@pytest.mark.parametrize(
    "line", ["bring in hag", "bring in the hag", "obstacle hag", "another hag"]
)
def test_bringing_in_never_guesses_between_prepared_names(tmp_path, line):
    with Campaign.create(tmp_path / "a.legend", "rising", gm=True) as campaign:
        campaign.play("session start")
        for name in ("Hag Queen", "Bog Hag"):
            campaign.play(f"prepare obstacle {name} monster 2")
        with pytest.raises(Refused, match="could be Hag Queen or Bog Hag"):
            campaign.play(line)
        campaign.play("bring in queen")
        assert [sheet.name for sheet in campaign.sheets()] == ["Hag Queen"]


@pytest.mark.parametrize(
    ("game", "keys"),
    [("rising", "savvy = 12\nathletics = 9\nweird = 6\nkeywords = ['a', 'b']"), ("lamashtu", "")],
)
def test_a_party_file_brings_counted_things(tmp_path, game, keys):
    path = tmp_path / "old.toml"
    path.write_text(f"[[party]]\nname = 'Tarn'\n{keys}\ncarrying = {{ silver = 30 }}")
    table = Given(game, f'party from "{path}"', "tarn pays 4 silver")
    assert table.state.common.counts == {"Tarn": {"silver": 26}}


def test_two_campaigns_made_in_one_second_start_with_different_hashes(tmp_path, monkeypatch):
    monkeypatch.setattr("legendlog.engine.playing.writer.now", lambda: "2026-01-01T00:00:00Z")
    one, other = (played(tmp_path / name, "") for name in ("a.legend", "b.legend"))
    assert next(one.events()).hash != next(other.events()).hash


def test_a_status_that_comes_or_goes_is_told_in_words(tmp_path):
    campaign = played(tmp_path / "a.legend", "npc Mabb\nmabb dies\nmabb returns")
    changes = [str(change) for beat in campaign.timeline() for change in beat.changes]
    assert changes == ["now dead", "no longer dead"]
