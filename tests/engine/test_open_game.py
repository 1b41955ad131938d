"""What is open is the same for everyone, whatever is hidden or prepared."""

import pytest

from legendlog import Campaign, Refused
from legendlog.engine.common.preparation import BringIn, Entry, Prepare, step_of
from legendlog.games.rising import SetFigure
from legendlog.testing import secrecy
from tests.engine.tables import is_open, watched_table  # noqa: F401
from tests.logs import first, load, played, rechained, save


def test_a_foe_that_came_and_went_unseen_seals_no_later_roll(table):
    table.play("secret obstacle Wraith weirdness 5", "ash passes", "wraith leaves")
    assert table.players.state() == table.gm.state()
    table.play("session end", "session start", "obstacle Goblins monster 9")
    assert is_open(table.play("ash overcomes goblins with savvy"))


def test_a_winning_roll_stays_open_while_a_hidden_foe_holds_an_ally(table):
    table.play("secret obstacle Lurker monster 2", "lurker harms bryn in athletics rolled 6")
    assert is_open(table.play("obstacle Rat monster 1", "ash overcomes rat with savvy rolled 1"))
    assert table.players.sheet("bryn").status == "taken out"
    table.play("lurker leaves")
    assert table.players.sheet("bryn").status == "fate due"


def test_both_views_wait_for_the_same_character_and_her_seat_can_move(table):
    table.play("secret obstacle Lurker monster 2", "obstacle Rat monster 1")
    table.play("ash overcomes rat with savvy rolled 1", "obstacle Troll monster 10")
    table.play("bryn passes", "corvin passes")
    assert table.players.waiting() == table.gm.waiting() == "Ash to act."
    assert is_open(table.players.play("ash overcomes troll with savvy", seat="Ash"))


def test_an_open_command_seals_only_what_it_does_to_hidden_things(table):
    beat = table.play("secret obstacle Lurker monster 2", "obstacle Rat monster 1", "party flees")
    assert [e.who for e in beat.entries if e.secret] == ["Lurker"]
    assert not table.gm.state().obstacles and "Lurker" not in table.public()
    table.play("undo")
    assert [*table.gm.state().obstacles] == ["Lurker", "Rat"]
    table.play("party flees", "reveal lurker")
    assert table.players.state() == table.gm.state()


def test_a_sealed_line_that_an_open_command_did_not_cause_fails(table):
    table.play("secret obstacle Lurker monster 2", "obstacle Rat monster 1", "party flees")
    table.gm.export(table.folder / "gm.jsonl")
    lines = load(table.folder / "gm.jsonl")[:-1]
    first(lines, "rising.obstacle_ended")["data"]["how"] = "overcome"
    forged = Campaign.open(save(table.folder / "forged.jsonl", rechained(lines)), gm=True)
    assert forged.verify().rules.first_bad == first(lines, "rising.obstacle_ended")["seq"]


def test_an_item_on_a_known_character_can_be_secret_and_follow_her_gift(table):
    table.play('secret ash gains "ring that will betray her"', "ash gives ring to bryn")
    table.play("secret ash gains 30 pearls", "ash loses 10 pearls")
    assert "betray" not in table.public() and "pearls" not in table.public()
    rows = [row for section in table.gm.sheet("bryn").sections for row in section.rows]
    assert [row.label for row in rows if row.secret] == ["ring that will betray her"]
    table.play("reveal ring")
    assert "ring that will betray her" in table.players.state().characters["Bryn"].items
    assert "pearls" not in table.public()


@pytest.mark.parametrize(
    "line", ["secret ash loses rope", "secret ash learns traitor", "secret rename ash to Judas"]
)
def test_a_line_that_cannot_be_secret_is_refused_before_anything_is_logged(table, line):
    table.play("adventure A", "adventure fails")
    head = table.gm.head
    with pytest.raises(Refused, match="cannot be secret"):
        table.play(line)
    assert table.gm.head == head


def test_a_secrets_name_cannot_be_written_on_an_open_sheet_until_it_is_revealed(table):
    table.play("secret npc The Miller", 'ruling 1 "a fate": set ash to debt due')
    head = table.gm.head
    with pytest.raises(Refused, match="do not know of The Miller"):
        table.play("ash owes The Miller")
    assert table.gm.head == head
    assert is_open(table.play("reveal miller", "ash owes The Miller"))


def test_amending_a_secret_cannot_hide_a_change_to_what_is_open(table):
    table.play("secret note x")
    with pytest.raises(Refused, match="cannot be secret"):
        table.play("amend rename ash to Wren")


def test_a_reveal_never_guesses(table):
    table.play('secret obstacle "Bog Hag" monster 2', 'secret obstacle "Hag\'s hut" hazard 2')
    with pytest.raises(Refused, match="Bog Hag or Hag's hut"):
        table.play("reveal hag")
    with pytest.raises(Refused, match="more than one secret"):
        table.players.play("reveal hag")
    table.play("reveal bog hag")
    assert "hut" not in table.public()


def test_a_hidden_foe_is_revealed_whole_under_its_new_name(table):
    table.play("secret obstacle Shape monster 2", "rename shape to Wolf", "note on wolf: MARK")
    table.play("undo", "secret note on wolf: MARK2", "reveal wolf")
    assert [*table.players.state().obstacles] == ["Wolf"] and "MARK2" not in table.public()


@pytest.mark.parametrize("undone", [0, 1])
def test_withheld_commands_are_beats_of_their_own_and_struck_rightly(table, undone):
    table.play("secret obstacle Lurker monster 2 harms weird", "secret note x", "undo")
    table.play("lurker harms bryn rolled 6", *["undo"] * undone)
    beats = [beat for beat in table.players.timeline() if beat.entries[0].secret]
    assert len(beats) == 4 + undone
    (harm,) = (entry for entry in beats[3].entries if entry.type == "rising.harmed")
    assert bool(harm.retracted) == bool(undone)


PREPARATION = """
[[foes]]
name = "Bog wight"
kind = "weirdness"
danger = 4
secret = "MARK the miller"

[[people]]
name = "Father Orm"
about = "the abbot"
secret = "MARK lies"

[[places]]
name = "The mill"

[[handouts]]
name = "The letter"
text = "Come at dusk."
"""


def test_preparation_is_sealed_inert_and_proven_older_when_brought_in(table, monkeypatch):
    monkeypatch.chdir(table.folder)
    (table.folder / "next.toml").write_text(PREPARATION)
    prepared = table.play("prepare from next.toml")
    assert [*table.gm.prepared()] == ["Bog wight", "Father Orm", "The mill", "The letter"]
    assert not table.players.prepared() and is_open(table.play("party rests 1 day"))
    assert not any(word in table.public() for word in ("wight", "Orm", "mill", "dusk"))
    beat = table.play("bring in 2 wights")
    assert beat.events[1].line["seq"] == prepared.seq + 1
    assert [*table.players.state().obstacles] == ["Bog wight", "Bog wight 2"]
    assert table.gm.state().common.notes["Bog wight 2"] == ["MARK the miller"]
    table.play("npc orm", "obstacle wight danger 9", "bring in letter")
    assert table.players.state().obstacles["Bog wight 3"].danger == 9
    assert "the abbot" in table.public() and "Come at dusk" in table.public()
    assert "MARK" not in table.public() and "The mill" not in table.public()
    with pytest.raises(Refused, match="is preparation"):
        table.play(f"reveal {prepared.seq}")


def test_what_cannot_be_brought_in_reveals_nothing(table):
    table.play("prepare obstacle Kraken monster 9", "ash takes 12 athletics")
    with table.gm.batch(), pytest.raises(Refused, match="must roll a fate"):
        table.gm.play("bring in kraken")
    assert "Kraken" not in table.public()


def test_something_prepared_can_come_in_hidden(table):
    table.play("prepare obstacle Kraken monster 9", "prepare note on Kraken: MARK")
    table.play("secret bring in kraken")
    assert "Kraken" not in table.public()
    table.play("reveal kraken")
    assert [*table.players.state().obstacles] == ["Kraken"] and "MARK" not in table.public()


def test_worlds_add_up_and_their_obstacles_are_the_referees(table, monkeypatch):
    monkeypatch.chdir(table.folder)
    for name in ("Moon", "Sun"):
        (table.folder / f"{name}.toml").write_text(
            f'name = "{name}"\nkeywords = ["{name}-born"]\n'
            f'obstacles = [{{name = "{name} beast", kind = "monster", danger = 3, about = "MARK"}}]'
        )
        table.play(f"world {name}.toml")
    assert {"nimble", "Moon-born", "Sun-born"} <= {*table.players.state().world.keywords}
    assert "beast" not in table.public()
    table.play("obstacle moon beast", "obstacle wreckers")
    assert [*table.players.state().obstacles] == ["Moon beast", "Wreckers"]
    assert "MARK" not in table.public() and "Sun beast" not in table.public()


@pytest.mark.parametrize(
    "hiding",
    [
        "secret obstacle Pale Abbess monster 2",
        "prepare npc Pale Abbess",
        "secret note on Pale Abbess: she lives",
    ],
)
def test_a_note_on_what_is_hidden_is_secret(table, hiding):
    table.play(hiding, "note on abbess: MARK")
    assert "MARK" not in table.public() and "Abbess" not in table.public()


def test_more_of_a_secret_thing_is_secret(table):
    table.play("secret ash gains 7 rubies", "ash gains 2 rubies", "ash loses 8 rubies")
    assert table.gm.state().common.counts == {"Ash": {"rubies": 1}}
    assert "rubies" not in table.public()


def test_another_of_an_open_foe_is_open(table):
    table.play("obstacle Bandit monster 2", "secret another bandit", "bandit 2 leaves")
    assert is_open(table.play("another bandit"))


@pytest.mark.parametrize(
    ("game", "party", "who", "thing"),
    [("rising", "nobodies", "Ash", "rope"), ("mist", "wayfarers", "Bram", "horseshoe nails")],
)
def test_a_gift_to_a_hidden_person_leaves_the_open_sheet(tmp_path, game, party, who, thing):
    lines = f"party from {party}\nsecret npc Spy\n{who} gives {thing} to spy"
    players = played(tmp_path / "a.legend", lines, game)
    shown = [part for part in players.sheet(who).sections if part.style != "history"]
    assert thing not in str(shown)
    assert "Spy" not in str([*players.timeline()])


SLY = SetFigure("Ash", "athletics", 1)


@pytest.mark.parametrize("command", [SLY, BringIn("Bandit")])
def test_a_preparation_cannot_hold_a_ruling_or_another_preparation(table, command):
    with pytest.raises(Refused, match="cannot be part of a preparation"):
        table.gm.run(Prepare((Entry("Bandit", (step_of(command, False),)),)))


def test_a_ruling_that_was_smuggled_into_a_preparation_fails(tmp_path, monkeypatch):
    campaign = played(tmp_path / "a.legend", "party from nobodies", gm=True)
    with monkeypatch.context() as lax:
        lax.setattr("legendlog.engine.common.preparation._run", lambda table, it: it.run(table))
        campaign.run(Prepare((Entry("Bandit", (step_of(SLY, False),)),)))
        campaign.play("bring in bandit")
    assert "cannot be part of a preparation" in str(campaign.verify().rules)


def test_another_of_something_whose_holder_has_left_is_refused(tmp_path):
    lines = "foe Goblin hp 7/7\nclock doom 3 on goblin\ngoblin leaves"
    with pytest.raises(Refused, match="Goblin"):
        played(tmp_path / "a.legend", lines, "freeform").play("another doom")


def test_a_revealed_giver_no_longer_has_the_gift_that_is_still_secret(table):
    table.play("secret npc Spy", "spy gains a ring", "secret spy gives ring to bryn", "reveal spy")
    assert "ring" not in str(table.players.sheets())
    assert "ring" in str(table.gm.sheet("bryn"))


def test_one_who_changed_in_secret_while_away_comes_back_hidden(tmp_path):
    lines = "foe bandit", "bandit flees", "secret bandit rejoins", "bandit earns 1 insight in dodge"
    campaign = played(tmp_path / "a.legend", "\n".join(lines), "lamashtu", gm=True)
    campaign.play("bandit flees")
    assert not is_open(campaign.play("bandit rejoins"))
    campaign.play("reveal bandit")
    secrecy.views_agree(campaign.projection())
    assert Campaign(campaign.source).sheet("bandit") == campaign.sheet("bandit")
    assert campaign.verify().ok


def test_rows_that_a_secret_only_renumbers_stop_no_later_secret(tmp_path):
    lines = "rule rules = full", "scene Ford", "enemy Wolf", "secret wolf has threat bite: hurt-1"
    campaign = played(tmp_path / "a.legend", "\n".join(lines), "mist", gm=True)
    second = campaign.play("secret wolf has threat howl: scared-1")
    campaign.play(f"reveal {second.seq}")
    assert not is_open(campaign.play("secret wolf gains hidden den"))


@pytest.mark.parametrize("lines", ["secret foe 3 bandit", "secret foe bandit\nsecret foe bandit"])
def test_revealing_one_of_several_does_not_count_the_others(tmp_path, lines):
    players = played(tmp_path / "a.legend", lines, "lamashtu")
    first = Campaign(players.source, gm=True).sheets()[0].name
    told = [entry.text for entry in players.play(f'reveal "{first}"').entries]
    assert [sheet.name for sheet in players.sheets()] == [first]
    assert sum("foe" in text for text in told) == lines.count("\n")
    assert players.verify().ok


def test_a_revealed_foe_no_longer_has_a_tag_that_it_gave_away_in_secret(tmp_path):
    lines = 'character Pell\nsecret foe "Spy" "key"\nsecret spy gives key to pell\nreveal spy'
    assert "key" not in str(played(tmp_path / "a.legend", lines, "freeform").sheets())


def test_a_foe_that_is_bound_up_with_another_secret_is_not_half_revealed(table):
    table.play("secret character Spy 12/9/6", "secret obstacle Hag monster 9")
    table.play("hag harms spy in weird rolled 6", "reveal spy")
    assert "Hag" not in table.public() and table.players.sheet("spy").status == "taken out"


def test_the_players_can_read_a_revealed_line_that_was_undone_and_rests_on_a_secret(tmp_path):
    players = played(tmp_path / "a.legend", "secret foe bandit as Hob", "lamashtu")
    order = players.play("hob always dodges")
    players.play("undo")
    players.play("undo")
    players.play(f"reveal {order.seq}")
    with Campaign.open(tmp_path / "a.legend") as fresh:
        assert fresh.reader.fold().state.creatures == {}
        assert "Hob always dodges" in "".join(map(str, fresh.timeline()))
        assert fresh.verify().ok


def test_a_tag_that_a_revealed_foe_gave_is_shown_as_it_now_stands(tmp_path):
    lines = "party from wayfarers", "secret enemy Hag", 'oriel gains cursed, marked because "Hag"'
    campaign = played(tmp_path / "a.legend", "\n".join(lines), "mist", gm=True)
    for line in ("oriel loses cursed", "secret bram gains cursed", "reveal hag"):
        campaign.play(line)
    players = Campaign(campaign.source)
    assert players.sheet("oriel") == campaign.sheet("oriel")
    assert "marked" in str(players.sheet("oriel"))
    assert "cursed" not in str(players.sheet("bram"))


def test_a_later_secret_of_the_same_name_is_not_revealed_with_that_foe(tmp_path):
    lines = "party from wayfarers", "secret enemy Hag", 'oriel gains cursed because "Hag"'
    more = "oriel loses cursed", "secret oriel gains cursed", "reveal hag"
    players = played(tmp_path / "a.legend", "\n".join(lines + more), "mist")
    assert "cursed" not in str(players.sheet("oriel"))
    assert "cursed" in str(Campaign(players.source, gm=True).sheet("oriel"))
