"""The referee's screen: the scene, the present, and the typed line."""

import re

import pytest
from playwright.sync_api import expect

from legendlog.web.recap import recap
from tests.app.web.tales import FIGHT, WEIR
from tests.app.web.taps import (
    LAPTOP,
    PHONE,
    SIDEWAYS,
    SMALL_PHONE,
    broken_words,
    choose,
    hold,
    resize,
    run,
)

DAYS = [f"note Day {n} passes." for n in range(40)]


def scroll(page, top):
    page.evaluate("(top) => document.getElementById('scroll').scrollTo(0, top)", top)


def notes(campaign):
    return [line.event.text for line in campaign.events() if line.event.wire == "note.made"]


def test_the_bottom_is_the_present_and_a_stale_undo_is_refused(table):
    campaign, sit = table(*FIGHT, *DAYS, "ash rolls savvy", "note Dusk.")
    page = sit("Referee")
    current = page.locator("[aria-current=step]")
    page.click("button.dice")
    page.click("#audit header button")
    expect(page).not_to_have_url(re.compile("#audit"))
    campaign.play("note After an audit.")
    expect(current).to_contain_text("After an audit.")

    scroll(page, 0)
    expect(page.locator("#now")).to_be_visible()
    campaign.play("ash passes then bryn")
    expect(page.locator("#turn")).to_have_text("Bryn to act.")
    expect(page.locator("#told .beat").last).not_to_be_in_viewport()
    head = campaign.head
    run(page, "undo")
    expect(page.locator("#answer")).to_contain_text("nothing was taken back")
    assert campaign.head == head
    expect(current).to_contain_text("Bryn is to go next.")
    page.press("#line", "Enter")
    expect(page.locator("#queue li")).to_have_count(0)
    expect(page.locator("#told .retracted")).to_contain_text("Bryn is to go next.")

    scroll(page, 500)
    expect(page.locator("#now")).to_be_visible()
    scroll(page, 100_000)
    expect(page.locator("#now")).to_be_hidden()
    campaign.play("note After a scroll.")
    expect(current).to_contain_text("After a scroll.")
    expect(current).to_be_in_viewport()


def test_lines_are_never_joined(table):
    campaign, sit = table(*FIGHT)
    page = sit("Referee")
    page.focus("#line")
    page.keyboard.insert_text("note Pasted.\r\nsecret note Hush.\nnote A slip.\nundo\n")
    caught = hold(page, "play")
    page.keyboard.type("\nsecret note Typed ahead.\nnote Last.\n")
    caught().continue_()
    expect(page.locator("#queue li")).to_have_count(0)
    assert notes(campaign) == ["Pasted.", "A slip.", "Last."]
    expect(page.locator("#told .entry:has(.secret)")).to_contain_text(["Hush.", "Typed ahead."])
    expect(page.locator("#told .retracted")).to_contain_text("A slip.")

    run(page, "frobnicate\nnote Behind a failure.")
    expect(page.locator("#answer")).to_contain_text("Not run")
    page.keyboard.type("secret note Unaware.\n")
    expect(page.locator("#told .entry:has(.secret)").last).to_contain_text("Unaware.")
    assert notes(campaign) == ["Pasted.", "A slip.", "Last."]


SCENES = {
    "fifth": (WEIR, "Round 1: Marlo", "Ogre", ""),
    "rising": (FIGHT, "Ash or Bryn to act.", "Troll", ""),
    "mist": (
        ("party from wayfarers only Oriel", "scene Ford with fog", "threat the flood"),
        "The heroes face",
        "Ford",
        "the flood",
    ),
    "lamashtu": (
        ("party from wardens", "session start seed ford", "foe bandit", "encounter"),
        "Round 1",
        "Bandit",
        "",
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("game", SCENES)
def test_the_scene_comes_first_at_every_width(table, game):
    lines, turn, foe, threat = SCENES[game]
    campaign, sit = table(*lines, game=game)
    for title in ("Referee", campaign.sheets()[0].name):
        page = sit(title)
        expect(page.locator("#turn")).to_contain_text(turn)
        for size in (SIDEWAYS, LAPTOP, PHONE):
            resize(page, size)
            expect(page.locator("#turn")).to_be_in_viewport(ratio=1)
            expect(page.locator("#combatants")).to_be_in_viewport()
            assert page.evaluate("document.documentElement.scrollWidth") == size[0]
        expect(page.locator(f"[data-combatant='{foe}']")).to_be_in_viewport()
    expect(page.locator("#troubles .label")).to_have_text([threat] * bool(threat))
    if game == "mist":
        # A list of those who are owed Consequences is no order of play.
        campaign.play("session start")
        campaign.play('oriel acts "wade" rolled 3 4')
        expect(page.locator("#turn")).to_contain_text("Consequences to Oriel")
        expect(page.locator("[data-combatant=Oriel]")).to_have_text("Orielin play")
    if game == "lamashtu":
        order = [row.label for row in campaign.scene().sections[0].rows]
        expect(page.locator(".combatant .who b")).to_have_text(order)


@pytest.mark.long
def test_a_long_log_comes_from_the_present_backward(table, monkeypatch):
    monkeypatch.setattr("legendlog.web.starting.RECENT_EVENTS", 10)
    early = "ash gains torch", "secret note Hush.", "obstacle Rat monster 1", "rat leaves"
    campaign, sit = table(*FIGHT, *early, *DAYS, "ash gains chalk", "ash rolls savvy")
    page = sit("Viewers")
    belongings = page.locator("[data-name=Ash] [data-title=Belongings] .label")
    expect(belongings).to_have_text(["rope", "torch", "chalk"])
    assert page.locator("#told .beat").count() < 10
    page.click("text=Show the earlier story")
    expect(page.locator("#told")).to_contain_text("Day 20 passes.")
    campaign.play("ash loses torch")
    expect(belongings).to_have_text(["rope", "chalk"])
    page.fill("#search", "rat bars")
    expect(page.locator(".sheet[data-name=Rat]")).to_be_visible()
    assert "Hush" not in page.request.get(page.url.split("#")[0] + "earlier").text()

    page = sit("Ash")
    page.click("#tabs [data-view=verify]")
    expect(page.locator("[data-check=Chain]")).to_contain_text(f"{campaign.head.seq} events")
    expect(page.locator(".alarm")).to_have_count(0)


def test_an_entry_has_one_number_wherever_it_is_shown(table):
    campaign, sit = table(*FIGHT)
    gain, roll = map(campaign.play, ("ash gains map", "ash rolls savvy"))
    # The terminal shows these numbers beside the same words.
    gained, rolled = gain.story[0].seq, roll.story[0].seq
    assert (gain.number, roll.number) == (gained, rolled) and gain.seq < gained < roll.seq < rolled
    page = sit("Referee")
    expect(page.locator("#place b")).to_have_text(f"#{rolled}")
    expect(page.locator("#moment b")).to_have_text(f"After event {rolled}")
    for beat in (roll, gain):
        entry = page.locator(f"#told [data-seq='{beat.seq}']")
        expect(entry.locator(".number")).to_have_text(str(beat.number))
        entry.locator(".actions").click()
        expect(page.locator("#menu h2")).to_have_text(f"Event {beat.number}")
    choose(page, "Ruling …")
    expect(page.locator("#menu h2")).to_have_text(f"A ruling on event {gained}")
    undo = campaign.play("undo")
    campaign.play(f'ruling {gain.seq} "It is in room #{gain.seq}": ash loses map')
    story = page.locator("#told")
    expect(story).to_contain_text(f"Ruling on #{gained}: It is in room #{gain.seq}.")
    expect(story).to_contain_text(f"Taken back: #{rolled}.")
    expect(story).to_contain_text(f"Taken back at #{undo.number}")
    assert f"`#{gained}`" in recap(campaign, full=True)[0]


@pytest.mark.parametrize("size", [SMALL_PHONE, LAPTOP])
def test_long_names_are_not_broken_in_a_crowded_scene(table, size):
    _, sit = table(
        "party from delvers",
        "character Bartholomew Featherstone hp 120/120, concentration 3/3",
        "session start",
        "foe Hobgoblin Quartermaster hp 17/17",
        "secret foe Doppelganger hp 22/22",
        "clock Reinforcements 4",
        "order bartholomew, hobgoblin",
        game="freeform",
    )
    page = sit("Referee")
    resize(page, size)
    expect(page.locator("#moves .leads").first).to_be_visible()
    assert broken_words(page) == []
    page.click("#tabs [data-view=sheets]")
    assert broken_words(page) == []
