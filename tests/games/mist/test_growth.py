import pytest

from legendlog import Campaign
from legendlog.table import Seat
from tests.games.mist.table import full, owed, roll, table, tags, theme, theme_tags, waiting

TRADE = "Skill or Trade"
EVOLVE = "oriel evolves trade losing pole gaining marsh guide quest Map the delta"
REPLACE = "oriel replaces trade power sword weakness rash quest Win a war"


def test_a_milestone_adds_a_tag_at_once():
    game = table("oriel marks milestone in trade adding night eyes")
    assert tags(game, "Oriel")["night eyes"].theme == TRADE
    assert roll(game, "oriel acts +night eyes").power == 1
    game.refuses("oriel marks milestone in trade", "Say how the theme grows")
    game.refuses("oriel marks milestone in trade adding Steady Hands", "already has")


@pytest.mark.parametrize(("setting", "power"), [("reword", 1), ("bonus", 2)])
def test_a_milestone_strengthens_a_tag(setting, power):
    line = "oriel marks milestone in trade strengthening current as reads any water"
    game = table(line, strengthen=setting)
    assert roll(game, "oriel acts +any water").power == power
    game.refuses("oriel acts +current", "“reads the current” as “reads any water”")


def test_only_a_power_tag_of_that_theme_is_strengthened():
    game = table()
    game.refuses("oriel marks milestone in trade strengthening pole", "is to reword it")
    game.refuses("oriel marks milestone in trade strengthening lost as found", "is a weakness")
    game.refuses("oriel marks milestone in trade strengthening steady as firm", "not a tag of")


@pytest.mark.parametrize("ending", ["fulfils", "abandons"])
def test_a_quest_that_ends_evolves_its_theme(ending):
    game = table()
    game.refuses(EVOLVE, "only when its Quest is fulfilled or abandoned")
    game.when(f"oriel {ending} trade")
    assert "must evolve" in waiting(game)
    assert [m.__name__ for m in game.game.projector.waiting_for(game.state).moves] == ["Evolve"]
    game.refuses("oriel marks milestone in trade adding oars", "First: Oriel evolves")
    game.when(EVOLVE)
    kept = ["reads the current", "knots that hold", "lost on dry land", "marsh guide"]
    assert (theme_tags(game, TRADE), theme(game, TRADE).quest) == (kept, "Map the delta")
    assert waiting(game) == ""


def test_an_evolved_theme_changes_and_is_still_a_theme():
    game = table("oriel abandons trade")
    game.refuses("oriel evolves trade quest Rest", "changes its tags")
    game.refuses("oriel evolves trade losing current, pole, knots quest Rest", "without a power")
    game.refuses("oriel evolves trade losing lost quest Rest", "without a weakness")
    game.when("oriel evolves trade into devotion losing lost weakness proud quest Rest")
    assert list(game.state.heroes["Oriel"].themes)[2:] == ["Devotion 2", "Devotion"]
    assert tags(game, "Oriel")["ash-wood pole"].theme == "Devotion 2"


def test_a_theme_remembers_when_and_why_each_tag_came_or_went():
    game = table(
        "scene Ford",
        "oriel marks milestone in trade adding oars because she rowed",
        "session end",
        "session start",
        "scene Mill",
        "oriel fulfils trade",
        EVOLVE,
    )
    sheet = game.game.projector.sheets(game.state)[0]
    (history,) = (part for part in sheet.sections if part.title == f"History of {TRADE}")
    rows = [(row.label, row.value, row.note) for row in history.rows]
    assert ("Session 1, Ford", "gained “oars”", "a Milestone: she rowed") in rows
    assert ("Session 2, Mill", "lost “ash-wood pole”", "the Quest was fulfilled") in rows


@pytest.mark.parametrize(
    ("mark", "ended"),
    [("oriel marks milestone in trade", "fulfilled"), ("oriel abandons trade", "abandoned")],
)
def test_with_tracks_a_quest_ends_at_the_third_mark(mark, ended):
    game = full(mark, mark)
    assert theme(game, TRADE).ended is None
    game.refuses("oriel fulfils trade", "takes 3 Milestones")
    game.refuses("oriel marks milestone in trade adding oars", "only a mark")
    game.when(mark)
    assert theme(game, TRADE).ended == ended
    game.when(EVOLVE if ended == "fulfilled" else REPLACE)
    assert (theme(game, TRADE).milestone, theme(game, TRADE).abandon) == (0, 0)
    assert game.state.heroes["Oriel"].promise == 1


def test_invoking_a_weakness_marks_improve_and_three_marks_grow_the_theme():
    invoke = ("oriel acts -lost", (6, 5))
    assert theme(table(invoke), TRADE).improve == 0
    game = full(invoke, invoke)
    game.refuses("oriel improves trade adding oars", "2 of the 3")
    game.when(*invoke)
    game.when("oriel improves trade adding oars")
    assert "oars" in theme_tags(game, TRADE)
    game.refuses("oriel improves trade adding sails", "0 of the 3")


def test_promise_is_a_track_of_five():
    game = full(*["oriel marks promise"] * 4)
    assert (game.state.heroes["Oriel"].promise, game.state.heroes["Oriel"].fulfillments) == (4, 0)
    game.when("oriel marks promise")
    assert (game.state.heroes["Oriel"].promise, game.state.heroes["Oriel"].fulfillments) == (0, 1)


def test_tracks_can_be_turned_on_in_mid_quest():
    game = table(*[f"oriel marks milestone in trade adding knack {n}" for n in "abcd"])
    game.when("rule tracks = on")
    game.when("oriel fulfils trade")
    assert theme(game, TRADE).ended == "fulfilled"


def test_a_ruling_sets_anything_right():
    game = table("oriel abandons trade")
    game.refuses("set oriel lacks pole", "needs a ruling")
    for line in (
        "lacks pole",
        "has weakness seasick in trade",
        "milestone in trade to 2",
        "promise 3",
        "quest in trade to Sail",
        "owes for rowing",
    ):
        game.when(f'ruling 2 "a slip": set oriel {line}')
    trade = theme(game, TRADE)
    assert (trade.quest, trade.ended, trade.milestone) == ("Sail", None, 2)
    assert theme_tags(game, TRADE)[1:] == ["knots that hold", "lost on dry land", "seasick"]
    assert (game.state.heroes["Oriel"].promise, owed(game)) == (3, ["rowing"])


DUE = ["oriel marks improve in trade"] * 3


@pytest.mark.parametrize("choice", ["adding weakness vain", "weakness vain"])
def test_an_improvement_can_be_a_weakness(choice):
    game = full(*DUE, f"oriel improves trade {choice}")
    assert (tags(game, "Oriel")["vain"].kind, theme(game, TRADE).improvements) == ("weakness", 0)


def test_an_improvement_can_be_special_and_is_only_words():
    before = theme_tags(full(), TRADE)
    game = full(*DUE, "oriel improves trade adding special improvement Never runs aground")
    assert (theme(game, TRADE).specials, theme_tags(game, TRADE)) == (
        ("Never runs aground",),
        before,
    )
    full(*DUE).refuses("oriel improves trade adding oars weakness vain", "in one way")


def test_three_abandons_replace_a_theme_whole():
    game = full(*DUE, "oriel improves trade special Luck", DUE[0], *["oriel abandons trade"] * 3)
    game.refuses(EVOLVE, "is replaced")
    game.when("oriel replaces trade with Past power sword, drill weakness rash quest Win a war")
    past = theme(game, "Past")
    assert theme_tags(game, "Past") == ["sword", "drill", "rash"]
    assert (past.quest, past.improve, past.specials) == ("Win a war", 0, ())
    assert "ash-wood pole" not in tags(game, "Oriel")
    full(*["oriel marks milestone in trade"] * 3).refuses(REPLACE, "fulfilled theme evolves")
    full(*["oriel abandons trade"] * 3, EVOLVE, revision=1)


def test_full_promise_is_a_moment_of_fulfillment_written_on_the_sheet():
    line = "oriel reaches fulfillment: The ferry is hers."
    game = full(*["oriel marks promise"] * 4)
    game.refuses(line, "4 of the 5")
    game.when("oriel marks promise")
    assert "Moment of Fulfillment" in waiting(game)
    game.when(line)
    assert "The ferry is hers." in repr(game.sheet("Oriel")) and not waiting(game)
    game.refuses(line, "0 of the 5")


def test_an_improvement_that_is_due_is_offered_on_a_seat(tmp_path):
    with Campaign.create(tmp_path / "c.legend", "mist", {"rules": "full"}) as campaign:
        for line in ("party from wayfarers", *DUE):
            campaign.play(line)
        assert "mist.improve" in [move.wire for move in Seat(campaign, "Oriel").moves()]
