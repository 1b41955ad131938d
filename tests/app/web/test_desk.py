"""A referee who only taps."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from legendlog import Campaign
from tests.app.web.tales import FIGHT, MARKUP, SECRETS, assert_no_secrets
from tests.app.web.taps import (
    PHONE,
    SIDEWAYS,
    act_for,
    catch_up,
    choose,
    do,
    hold,
    pick,
    resize,
    rolls,
    start,
    told,
    write,
)

pytestmark = pytest.mark.long

PARTY = """
name = "Ours"

[[party]]
name = "Edda"
savvy = 12
athletics = 9
weird = 6
keywords = ["nimble", "stubborn"]
"""


def entry(page, words, title):
    page.locator("#told .beat", has_text=words).last.locator(".actions").click()
    choose(page, title)


def athletics(campaign, who):
    return next(r.value for r in campaign.sheet(who).sections[0].rows if r.label == "Athletics")


def test_an_empty_campaign_says_what_to_do_and_takes_files(table):
    campaign, sit = table()
    page = sit("Referee")
    expect(page.locator("#menu")).to_contain_text("Nobody is at the table yet. Open a session")
    choose(page, "Make a character")
    write(page, who="Fenn", savvy=12, athletics=9, weird=6)
    page.click("#forecast button:text-is('Open a session')")
    expect(page.locator("#do")).to_be_enabled()
    page.click("#move header button")
    choose(page, "Load a party")
    for text, words in (("name = ", "^ours.toml is not valid TOML"), (PARTY, "^$")):
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": text.encode()}
        page.set_input_files("#fields input[type=file]", file)
        expect(page.locator("#forecast")).to_have_text(re.compile(words))
    do(page)
    choose(page, "Find any move …", "Load a party")
    pick(page, "party", "nobodies")
    do(page)
    assert [sheet.name for sheet in campaign.sheets()][:2] == ["Edda", "Ash"]
    choose(page, "Close the session")
    do(page)
    assert campaign.projection().session is None


def test_acting_for_a_foe_and_putting_it_right(table):
    campaign, sit = table(*FIGHT[:-1], "obstacle Troll monster 2 harms athletics")
    page = sit("Referee")
    act_for(page, "Troll", "Harm with no roll to resist")
    pick(page, "who", "Ash")
    pick(page, "+also", "Bryn")
    do(page, _rolled="1 3")
    # Harm is the die and the danger.
    assert (athletics(campaign, "Ash"), athletics(campaign, "Bryn")) == (12 - 3, 6 - 5)

    entry(page, "Troll harms", "Amend")
    expect(page.locator('[data-field="+rolled"] input')).to_have_value("1 3")
    page.click('[data-field="+also"] [data-label=Bryn]')
    do(page, _rolled="4")
    assert (athletics(campaign, "Ash"), athletics(campaign, "Bryn")) == (12 - 6, 6)

    entry(page, "Troll harms", "Undo")
    expect(page.locator("#present")).to_contain_text("Troll harms Ash rolled 4")
    head = campaign.play("note Meanwhile.").entries[-1].seq
    page.click("#do")
    expect(page.locator("#forecast")).to_contain_text("nothing was taken back")
    assert campaign.head.seq == head

    entry(page, "Troll harms", "Ruling …")
    choose(page, "Correct a figure")
    pick(page, "who", "Ash")
    pick(page, "figure", "athletics")
    do(page, value=11, _why="misread")
    assert athletics(campaign, "Ash") == 11
    entry(page, "is set to 11", "Undo")
    do(page)
    assert athletics(campaign, "Ash") == 6


def test_preparing_hiding_and_revealing(table):
    campaign, sit = table(*FIGHT)
    page, viewer = sit("Referee"), sit("Viewers")
    choose(page, "Prepare …", "New obstacle")
    expect(page.locator("#needed")).to_have_text("Still to fill in: Name")
    write(page, who="Lurker")
    pick(page, "kind", "monster")
    pick(page, "danger", "3")
    do(page)
    choose(page, "Bring in Lurker")
    pick(page, "+secret", "yes")
    do(page)
    act_for(page, "Ash", "Overcome")
    expect(page.locator("#fields .option:has(.secret)")).to_have_attribute("data-label", "Lurker")
    page.click("#move header button")
    choose(page, "Gain an item")
    pick(page, "+secret", "yes")
    do(page, name=MARKUP[:30])
    expect(page.locator("[data-combatant=Lurker] .secret")).to_be_visible()
    expect(page.locator("[data-name=Ash] .row:has(.secret) .label")).to_have_text([MARKUP[:30]])
    catch_up(viewer, campaign)
    assert "Lurker" not in viewer.content()

    entry(page, "img src", "Reveal")
    do(page)
    act_for(page, "Lurker", "Reveal")
    do(page)
    expect(viewer.locator("[data-combatant=Lurker]")).to_be_visible()
    expect(page.locator("#scene .secret, #sheets .secret")).to_have_count(0)
    assert campaign.verify().ok


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_a_roll_with_a_bonus_and_help_on_a_phone(table, size):
    campaign, sit = table(*FIGHT)
    resize(page := sit("Referee"), size)
    act_for(page, "Ash", "Overcome")
    pick(page, "attribute", "savvy")
    write(page, _bonus=2, _reason="high ground", _bonus2=-1, _reason2="thick fog")
    pick(page, "+helpers", "Bryn")
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    do(page)
    assert rolls(campaign) == 1
    assert all(words in told(campaign) for words in ("high ground", "thick fog", "help from Bryn"))


def test_a_lost_answer_runs_a_form_once(table):
    campaign, sit = table(*FIGHT)
    page = sit("Referee")
    choose(page, "Roll dice")
    write(page, expression="2d6")
    caught = hold(page, "play")
    page.press("[data-field=expression] input", "Enter")
    (request := caught()).fetch()
    request.abort()
    expect(page.locator("#move")).to_be_hidden()
    assert rolls(campaign) == 1


def test_house_rules_and_an_upgrade(table):
    campaign, sit = table(rules={"revision": 1})
    page, change = sit("Referee"), campaign.upgrades()[0]
    choose(page, "Upgrade the rules")
    expect(page.locator("#present")).to_contain_text(change)
    do(page)
    assert campaign.upgrades() == []
    choose(page, "House rules", "Where danger counts")
    expect(page.locator("#present")).to_contain_text("At present: forced.")
    pick(page, "value", "both")
    do(page)
    assert campaign.state().rules.danger == "both"


def test_a_users_own_game_gets_the_forms(table, cli, monkeypatch):
    monkeypatch.setattr("legendlog.web.deadly.RUNS", 50)
    assert cli("games", "add", Path(__file__).parents[3] / "examples" / "salvage.py").status == 0
    try:
        campaign, sit = table("session start seed ford", game="salvage")
        page = sit("Referee")
        choose(page, "Sign on")
        pick(page, "nerve", "2")
        do(page, who="Ines")
        choose(page, "New wreck")
        pick(page, "depth", "1")
        do(page, who="Petrel")
        act_for(page, "Petrel", "Ines: Dive")
        expect(page.locator("#told .die").first).to_be_visible()
        assert rolls(campaign) >= 1
        choose(page, "How deadly is this?")
        expect(page.locator("#popup .figures")).to_be_visible(timeout=60_000)
    finally:
        cli("games", "remove", "salvage")


def test_how_deadly_is_this_counts_hidden_foes_and_holds_nothing_up(table, monkeypatch):
    monkeypatch.setattr("legendlog.web.deadly.RUNS", 10**7)
    monkeypatch.setattr("legendlog.web.deadly._PATIENCE_SECONDS", 600)
    campaign, sit = table(*FIGHT[:-1], "obstacle Rat monster 1")
    page, ash = sit("Referee"), sit("Ash")
    choose(page, "How deadly is this?")
    expect(page.locator("#popup")).to_contain_text("of 10,000,000 runs", timeout=60_000)
    start(ash, "rising.pass")
    do(ash)
    expect(page.locator("#popup progress")).to_be_visible()
    page.click("#popup header button")

    def chance():
        caught = hold(page, "deadly")
        choose(page, "How deadly is this?")
        page.click("#popup header button")
        caught().continue_()
        return float(re.search(r"([\d.]+)%", page.inner_text("#alarm-deadly"))[1])

    monkeypatch.setattr("legendlog.web.deadly.RUNS", 200)
    easy = chance()
    campaign.play("secret obstacle Dragon monster 10")
    head = campaign.head
    assert easy > 80 and chance() < 40
    assert campaign.head == head


def test_how_deadly_is_this_tries_foes_that_have_not_come_in(table, monkeypatch):
    monkeypatch.setattr("legendlog.web.deadly.RUNS", 50)
    campaign, sit = table("session start seed a", "party from lanterns-5", game="fifth")
    page, head = sit("Referee"), campaign.head
    choose(page, "How deadly is this?")
    expect(page.locator("#popup .problem")).to_contain_text("Nothing stands", timeout=60_000)
    page.fill("#with-foes", "2 trolls, ogre")
    page.click("#popup form button")
    expect(page.locator("#popup")).to_contain_text("The book's rating: high", timeout=60_000)
    assert campaign.head == head


def test_how_deadly_is_this_adds_good_play_when_it_is_ready(table):
    ford = "challenge Ford with deep, cold, fast, wide"
    lines = "session start seed ford", "rule burning = true", "party from wayfarers", ford
    _, sit = table(*lines, game="mist")
    page = sit("Referee")
    choose(page, "How deadly is this?")
    expect(page.locator("#popup .figures").first).to_be_visible(timeout=60_000)
    expect(page.locator("#played-well")).to_contain_text("The tactic that", timeout=300_000)


def test_the_recap_the_replay_page_and_a_backup(table, visit, tmp_path):
    campaign, sit = table(*FIGHT, *SECRETS, "note The river rose.")
    page = sit("Referee")
    for tab, title, name in (
        ("recap", "Download", "Tale, session 1.md"),
        ("play", "Replay page", "Tale.html"),
    ):
        page.locator(f'#tabs [data-view="{tab}"]').click()
        with page.expect_download() as download:
            page.get_by_role("button", name=title, exact=True).click()
        assert download.value.suggested_filename == name
        download.value.save_as(tmp_path / name)
        text = (tmp_path / name).read_text("utf-8")
        assert "The river rose." in text
        assert_no_secrets(text, campaign)
    expect(visit((tmp_path / "Tale.html").as_uri()).locator("#recaps")).to_contain_text(
        "river rose"
    )
    choose(page, "Backup")
    expect(page.locator("#alarms")).to_contain_text("Backed up")
    (made,) = (tmp_path / "tale.legend.backups").glob("tale-*.legend")
    with Campaign.open(made, gm=True) as backup:
        assert (backup.head, backup.sheet("Lurker").name) == (campaign.head, "Lurker")
