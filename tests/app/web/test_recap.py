"""The recap that a group posts."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from legendlog import Campaign
from legendlog.engine.declaring.registry import game_named
from legendlog.engine.simulation.troubles import Walk
from legendlog.replays.recap import Clash, Outcome, recaps
from legendlog.replays.recap.outline import outline
from legendlog.web.markdown import escaped
from legendlog.web.recap import recap, write_recap

EVENING = (
    "character Ash hp 9/9, rope",
    "session start",
    "foe Troll hp 20",
    "ash rolls d20 to shout",
    "ash loses 4 hp",
    "ash gains 4 hp",
    "note Wrong bridge.",
    "undo",
    "note The toll is salt.",
    "secret note The troll is her uncle.",
    "troll dies",
    "ash gains shield",
    "rename ash to Wren",
    "wren loses rope",
    "session end",
    "session start",
    "wren loses 2 hp",
)


def test_it_tells_notes_turning_points_and_what_lasts(found):
    campaign = found(*EVENING, game="freeform")
    (first,), (second,) = recap(campaign, 1), recap(campaign, 2)
    assert (
        "- The toll is salt.\n- **Troll dies.**\n- **Won against Troll**: It took 1 roll." in first
    )
    assert "- **Wren**: gained shield; lost rope\n" in first
    assert not any(word in first for word in ("Wrong", "shout", "uncle", "secret", "hp"))
    assert "- **Wren**: hp 7/9" in second and "Troll" not in second


def test_what_only_keeps_count_for_the_rules_is_left_out(found):
    campaign = found(
        "party from wayfarers only Bram",
        "session start",
        "scene Ford",
        "enemy Reeve limits convinced-2",
        "reeve gains convinced-1",
        'bram acts "wade" rolled 1 2',
        game="mist",
        rules={"rules": "full"},
    )
    assert "Consequences owed" in [part.title for part in campaign.sheet("Bram").sections]
    (told,) = recap(campaign)
    assert "**Reeve**: convinced 1/2\n" in f"{told}\n"
    assert "Consequences" not in told and "limit" not in told


@pytest.mark.parametrize(("title", "told"), [("Ford", "Ford."), ("Run!", "Run!")])
def test_a_title_ends_in_one_stop(found, title, told):
    campaign = found("party from nobodies", "session start", f"adventure {title}")
    assert f"*Adventure: {told}*" in recap(campaign)[0]


def test_it_ends_with_the_receipt_of_the_close(found):
    campaign = found(*EVENING[:-2], game="freeform")
    assert recaps(campaign.reader)[0].receipt == campaign.receipt()


@pytest.mark.parametrize("full", [False, True])
def test_every_piece_fits_discord_and_no_word_is_lost(found, tmp_path, full):
    words = [f"w{n}x" for n in range(900)]
    notes = " ".join(words), "🎲" * 3_000, "*" * 3_000, *(f"short {n}" for n in range(150))
    campaign = found(*EVENING, *(f"note {text}" for text in notes), game="freeform")
    write_recap(campaign, tmp_path / "r.md", full=full)
    text = (tmp_path / "r.md").read_text(encoding="utf-8")
    assert max(len(piece.encode("utf-16-le")) // 2 for piece in text.split("\n---\n")) <= 2_000
    assert set(words) <= set(text.split())
    assert (text.count("🎲"), text.count("\\*")) == (3_000, 3_000)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("See https://a.test/my_map?x=1&y_z=2#top.", "See <https://a.test/my_map?x=1&y_z=2#top>."),
        ("(https://a.test/Ash_(tree)) _hm_", r"(<https://a.test/Ash_(tree)>) \_hm\_"),
        ("[safe](https://a.test/x)", r"\[safe\](<https://a.test/x>)"),
        ("https://a.test/@everyone`x", "<https://a.test/%40everyone%60x>"),
        ("- 1. no list", r"\- 1. no list"),
        ("1. no list", r"1\. no list"),
    ],
)
def test_links_survive_and_nothing_else_formats(typed, written):
    assert escaped(typed) == written


def test_a_fight_is_told_with_its_cost_and_its_rolls(found):
    lines = (
        "character Ash hp 9/9",
        "character Bo hp 7/7",
        "session start",
        "ash has con save 2",
        "ash rolls d20 vs 20 to leap rolled 20",
        "foe Brute hp 20/20",
        "rename brute to Ogre",
        "ogre loses 12 hp",
        "bo loses 5 hp",
        "bo rolls d20 vs 11 to stab rolled 15",
        "ogre dies",
        "ash gains 12 gold",
        "foe Wolf hp 8/8",
        "wolf loses 3 hp",
    )
    (told,) = recaps(found(*lines, game="freeform").reader)
    won, going_on = (each for each in told.story if isinstance(each, Clash))
    assert (won.name, won.ending, won.rolls, won.toll) == ("Ogre", "won", 1, ("Bo at hp 2/7",))
    assert (going_on.name, going_on.ending) == ("Wolf", "open")
    assert [(roll.who, roll.chance, roll.ended) for roll in told.rolls] == [
        ("Ash", Fraction(1, 20), ""),
        ("Bo", Fraction(1, 2), "Ogre"),
    ]
    assert told.outcomes == (
        Outcome("Ash", gained=("gold (12)",)),
        Outcome("Bo", figures=("hp 2/7",)),
    )
    assert told.unfinished == (Outcome("Wolf", figures=("hp 5/8",)),)


def test_one_whom_a_ruling_set_standing_did_not_fall(found):
    campaign = found("character Ash hp 9", "character Bo hp 9", "session start", game="freeform")
    campaign.play("bo dies")
    death = campaign.play("ash dies").seq
    campaign.play(f'ruling {death} "the rope held": ash is no longer dead')
    campaign.play("rename ash to Wren")
    campaign.play("session end")
    (told,), (post,) = recaps(campaign.reader), recap(campaign)
    assert [each.who for each in told.fallen] == ["Bo"]
    assert "Bo dies" in post and "the rope held" in post and "Ash dies" not in post


def test_a_ruling_overtakes_an_earlier_one(found):
    campaign = found("party from nobodies", "session start")
    note = campaign.play("note The roof falls.").seq
    death = campaign.play(f'ruling {note} "crushed": set ash dead').seq
    campaign.play(f'ruling {death} "misread": set ash standing')
    (post,) = recap(campaign)
    assert "misread" in post and "dead" not in post


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        (["ogre takes 9 damage", "rat takes 2 damage", "ogre dies"], "won"),
        (["ogre is defeated", "rat flees"], "won"),
        (["ogre flees", "rat flees"], "over"),
        (["ogre dies", "scene The road"], "over"),
    ],
)
def test_a_freeform_fight_is_won_when_a_foe_fell_and_none_is_left(found, lines, ending):
    first = "character Ash hp 9", "session start", "foe Ogre hp 9", "foe Rat hp 2"
    (told,) = recaps(found(*first, *lines, game="freeform").reader)
    assert [each.ending for each in told.story if isinstance(each, Clash)] == [ending]


def test_a_trouble_that_outlasts_a_session_is_counted_whole(found):
    first = "character Ash hp 9", "session start", "foe Ogre hp 9", "ash rolls d20", "session end"
    campaign = found(*first, "session start", "ash rolls d20", "ogre dies", game="freeform")
    story = [each for told in recaps(campaign.reader) for each in told.story]
    clashes = [(each.ending, each.rolls) for each in story if isinstance(each, Clash)]
    assert clashes == [("open", 1), ("won", 2)]


def test_a_secret_is_told_under_the_session_that_revealed_it(found):
    campaign = found("character Ash hp 9", "session start", game="freeform")
    secrets = "secret note The abbot lies.", "secret ash gains cursed ring"
    seqs = [campaign.play(line).seq for line in secrets]
    for line in ("secret note Never told.", "session end", "session start"):
        campaign.play(line)
    for seq in seqs:
        campaign.play(f"reveal {seq}")
    referees = Campaign(campaign.source, gm=True)
    (first,), (second,) = recap(campaign, 1), recap(campaign, 2)
    assert not any(word in first for word in ("abbot", "cursed", "Never"))
    assert "### Revealed\n\n- The abbot lies.\n- Ash gains the new tag cursed ring." in second
    assert "Never" not in second and "Never told. (secret)" in recap(referees, 1)[0]


def test_it_knows_who_played(found):
    lines = (
        *(f"character {name} hp 9" for name in ("Ash", "Bo", "Cy", "Di")),
        "session start",
        "session end",
        "session start",
        "cy sits out",
        "ash rolls d20 to climb helped by bo",
        "session end",
    )
    (told,) = recaps(found(*lines, game="freeform").reader, 2)
    assert (told.played, told.away, told.quiet) == (("Ash", "Bo"), ("Cy",), ("Di",))


@pytest.mark.parametrize(
    ("game", "endings", "words"),
    [
        ("rising", ["won", "won", "won", "lost"], "### Who fell\n\n- **Dagny**: dead"),
        ("mist", ["won"] * 3, "Milestone 1 (she went in to the neck for a stranger)"),
        ("lamashtu", ["won"] * 3, "**Brannoc**: gained Axe, silver (30)"),
    ],
)
def test_the_demos(cli, game, endings, words):
    cli("new", "demo.legend", "--game", game)
    assert cli("play", "demo.legend", str(game_named(game).file("demo.txt"))).status == 0
    with Campaign.open("demo.legend") as campaign:
        story = [each for told in recaps(campaign.reader) for each in told.story]
        assert [each.ending for each in story if isinstance(each, Clash)] == endings
        text = "\n".join(recap(campaign))
    assert words in text and "(0/3)" not in text and "is prepared" not in text


def test_the_replay_page_opens_with_it_and_leads_to_the_story(found, show):
    page = show(found(*EVENING, "note <b>bold</b>", game="freeform"), "")
    expect(page.locator(".recap[open]")).to_contain_text("<b>bold</b>")
    page.get_by_text("Session 1", exact=True).locator("visible=true").click()
    page.locator("#recaps li", has_text="The toll is salt.").get_by_role("link").click()
    expect(page.locator("#told").get_by_text("The toll is salt.")).to_be_in_viewport()


def test_every_reader_at_the_table_gets_the_players_recap(found, serve, http):
    links = serve(found(*EVENING, game="freeform"))
    for title in ("Referee", "Wren", "Viewers"):
        told = http.get(f"{links(title)}recaps").text
        assert "The toll is salt." in told and "uncle" not in told


def test_a_foe_at_no_hit_points_is_not_still_open(found):
    lines = "character Ash", "session start", "foe Rat hp 3", "foe Bat hp 3", "bat takes 1 damage"
    (told,) = recap(found(*lines, "rat takes 3 damage", game="freeform"), 1)
    assert "**Bat**: hp 2/3" in told and "**Rat**: hp" not in told


def test_a_hidden_foes_attack_is_revealed_whole(found):
    lines = "party from wardens", "session start", "secret foe poacher"
    near_miss = "poacher attacks ash rolled 3 5 1"
    campaign = found(*lines, near_miss, "reveal poacher", game="lamashtu")
    (told,) = recap(campaign, 1)
    assert "Poacher attacks Ash" in told and "near enough to shake Ash" in told


def test_the_plain_success_that_won_a_fight_is_not_marked_as_bad(found):
    lines = "character Edda 12/9/6 keywords bookish, cook", "session start", "obstacle sea fog"
    campaign = found(
        *lines, "edda overcomes fog with savvy using bookish rolled 10 20", game="rising"
    )
    parts = {part.title: part.points for part in outline(recaps(campaign.reader)[0]).parts}
    assert [point.tone for point in parts["Rolls that mattered"]] == ["plain"]


LURKER = "character Ash hp 9", "session start", "foe Goblin hp 7/7", "secret foe Lurker hp 9/9"


def clashes(campaign):
    (told,) = recaps(campaign.reader)
    return [(each.name, each.ending) for each in told.story if isinstance(each, Clash)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["reveal lurker"], [("Goblin and Lurker", "open")]),
        (
            ["reveal lurker", "goblin takes 7 damage", "lurker takes 9 damage"],
            [("Goblin and Lurker", "won")],
        ),
        (
            ["goblin takes 7 damage", "reveal lurker", "lurker takes 9 damage"],
            [("Goblin", "won"), ("Lurker", "won")],
        ),
        (["lurker takes 9 damage", "goblin takes 7 damage", "reveal lurker"], [("Goblin", "won")]),
    ],
)
def test_a_foe_that_was_revealed_late_is_told(found, lines, expected):
    campaign = found(*LURKER, *lines, game="freeform")
    assert clashes(campaign) == expected
    assert "### Revealed\n\n- Lurker had been hidden." in recap(campaign)[0]


def test_a_foe_that_died_while_hidden_is_told_once_it_is_revealed(found):
    campaign = found(*LURKER, "lurker dies", game="freeform")
    assert "Lurker" not in recap(campaign)[0]
    campaign.play("reveal lurker")
    assert "Lurker dies." in recap(campaign)[0]


def test_a_fight_is_called_after_all_its_foes_though_they_never_stood_together(found):
    campaign = found(
        "party from wayfarers",
        "session start",
        "scene Ford",
        "enemy Big Grey Wolf limits hurt-2",
        "enemy Rat limits hurt-2",
        "secret enemy Hag limits hurt-2",
        "wolf gains hurt-2",
        "reveal hag",
        "rename rat to Nib",
        "hag gains hurt-2",
        "nib gains hurt-2",
        game="mist",
        rules={"rules": "full"},
    )
    assert clashes(campaign) == [("Big Grey Wolf, Nib and Hag", "won")]
    assert [episode.name for episode in Walk(campaign.reader)] == ["Big Grey Wolf, Nib and Hag"]


def test_revealed_rolls_do_not_run_together(found):
    lines = "ash, lurker rolls initiative rolled 3 5", "reveal lurker"
    (told,) = recap(found(*LURKER, *lines, game="freeform"))
    assert "= 3 (initiative). Lurker rolls" in told and "Physical" not in told
