"""What is in sight while playing, the forms' controls, previews, and the browser's Back."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from playwright.sync_api import expect

from legendlog.web.previews import Previews
from tests.app.web.tales import BRIDGE, DELVE, FIGHT, MARSH, WEIR
from tests.app.web.taps import (
    SHORT_LAPTOP,
    SMALL_PHONE,
    act_for,
    choose,
    do,
    hold,
    pick,
    resize,
    rolls,
    tap,
    told,
    write,
)

FULL = {"game": "mist", "rules": {"rules": "full"}}
FIGHTS = {
    "rising": (FIGHT, {}, ["Troll"]),
    "lamashtu": ((*BRIDGE, *(f"foe bandit as {n}" for n in ("Rob", "Cob"))), {}, ["Hob", "Cob"]),
    "mist": ((*MARSH, "threat the water rises"), FULL, ["Grey eel"]),
    "freeform": (DELVE, {}, ["Goblin"]),
    "fifth": (WEIR, {}, ["Ogre", "Goblin Warrior 2"]),
}
TYPED_LINES = re.compile(r"[`{}|_]|\(next ")


def test_play_goes_on_while_a_preview_is_being_worked_out(found, serve, http, monkeypatch):
    campaign, begun, played = found(*FIGHT), Event(), Event()
    link, preview = serve(campaign), Previews.preview

    def slowly(*arguments):
        begun.set()
        assert played.wait(30)
        return preview(*arguments)

    monkeypatch.setattr(Previews, "preview", slowly)
    with ThreadPoolExecutor(1) as phone:
        asked = phone.submit(http.post, link("Ash") + "preview", json={"line": "ash rolls savvy"})
        assert begun.wait(30)
        http.post(link("Bryn") + "play", json={"request": "1", "line": "bryn rolls weird"})
        played.set()
        assert asked.result().json()["odds"]
    assert rolls(campaign) == 1


@pytest.mark.long
def test_typing_waits_on_one_preview_and_roll_stays_on(table):
    campaign, sit = table(*MARSH, "bram helps oriel with shoulders", **FULL)
    page, sent = sit("Oriel"), []
    choose(page, "Act")
    expect(page.locator("#do")).to_be_enabled()
    page.on("request", lambda request: request.url.endswith("preview") and sent.append(request))
    caught = hold(page, "preview")
    tap(page, "steady hands")
    page.locator("[data-field=purpose] input").press_sequentially("cross the ford")
    expect(page.locator("#forecast")).to_have_attribute("aria-busy", "true")
    page.click("#do")
    assert (len(sent), rolls(campaign)) == (1, 0)
    caught().continue_()
    expect(page.locator("#latest")).to_contain_text("cross the ford with Power 2")


@pytest.mark.long
@pytest.mark.parametrize("game", FIGHTS)
def test_what_is_awaited_and_the_foes_stay_in_sight_in_plain_words(table, game):
    lines, options, foes = FIGHTS[game]
    campaign, sit = table(*lines, **{"game": game, **options})
    for title in ("Referee", campaign.sheets()[0].name):
        page = sit(title)
        for size in (SMALL_PHONE, SHORT_LAPTOP):
            resize(page, size)
            expect(page.locator("#menu .offer").first).to_be_in_viewport(ratio=1)
            page.locator("#sheets .sheet").last.scroll_into_view_if_needed()
            for thing in ("#turn", *(f"[data-combatant='{foe}']" for foe in foes)):
                expect(page.locator(thing)).to_be_in_viewport(ratio=0.95)
            assert page.evaluate("document.documentElement.scrollWidth") == size[0]
            page.evaluate("document.getElementById('side').scrollTo(0, 0)")
        assert not TYPED_LINES.search(page.text_content("#scene") + page.text_content("#menu"))


@pytest.mark.long
def test_a_phone_has_room_for_the_sheets(table):
    _, sit = table(*BRIDGE, game="lamashtu")
    resize(page := sit("Ash"), SMALL_PHONE)
    page.click("#tabs [data-view=sheets]")
    assert page.locator("#side").bounding_box()["height"] > SMALL_PHONE[1] * 0.6
    expect(page.locator("#turn")).to_be_in_viewport(ratio=1)


@pytest.mark.long
def test_the_search_finds_a_tucked_move_and_outlasts_news(table):
    campaign, sit = table(*FIGHT)
    page = sit("Referee")
    page.click("[data-combatant=Ash] .who button")
    page.fill("#find", "retire")
    campaign.play("troll leaves")
    expect(page.locator("#menu .leads")).to_have_count(0)
    expect(page.locator("#find ~ .group b:visible").first).to_have_text("Retire")
    page.keyboard.type("xyz")
    expect(page.locator("#unfound")).to_be_visible()


@pytest.mark.long
def test_back_closes_a_form_and_then_its_menu_and_keeps_the_words(table):
    _, sit = table(*FIGHT)
    page = sit("Referee")
    for again in (False, True):
        act_for(page, "Ash", "Gain an item")
        if not again:
            write(page, name="a long ladder")
        expect(page.locator("[data-field=name] input")).to_have_value("a long ladder")
        page.go_back()
        expect(page.locator("#menu h2")).to_be_visible()
        page.go_back()
        expect(page.locator("#chores")).to_be_visible()
    act_for(page, "Ash", "Gain an item")
    do(page)
    act_for(page, "Ash", "Gain an item")
    expect(page.locator("[data-field=name] input")).to_have_value("")
    page.go_back()
    expect(page.locator("#menu h2")).to_be_visible()


@pytest.mark.long
def test_a_title_gives_up_a_name_that_is_no_longer_chosen(table):
    _, sit = table(*MARSH, **FULL)
    page = sit("Referee")
    choose(page, "Bring in Toll reeve")
    pick(page, "who", "Grave road")
    expect(page.locator("#heading, #do")).to_have_text(["Bring in", "Bring in"])


@pytest.mark.long
@pytest.mark.parametrize(("size", "story"), [(SMALL_PHONE, "#latest"), (SHORT_LAPTOP, "#told")])
def test_a_rolls_result_comes_into_sight(table, size, story):
    _, sit = table(*FIGHT, *(f"note Day {n}." for n in range(40)))
    resize(page := sit("Ash"), size)
    choose(page, "Roll")
    tap(page, "savvy")
    page.evaluate("document.getElementById('scroll').scrollTo(0, 0)")
    page.evaluate("document.getElementById('side').scrollTo(0, 60)")
    do(page)
    expect(page.locator(f"{story} .beat", has_text="Ash rolls savvy")).to_be_in_viewport(ratio=0.9)


@pytest.mark.long
def test_a_long_reveal_keeps_its_words_beside_its_button(table):
    _, sit = table(*FIGHT, *(f"secret npc Stranger{n}: a spy" for n in range(30)))
    resize(page := sit("Referee"), SMALL_PHONE)
    choose(page, "Reveal")
    pick(page, "what", "Stranger9")
    expect(page.locator("#move .reveals")).to_contain_text("Stranger9")
    for part in ("#move .reveals", "#do"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.long
def test_dice_are_put_together_by_taps_and_remembered(table):
    campaign, sit = table(*DELVE, game="freeform")
    page = sit("Mira")
    choose(page, "Roll dice")
    box = page.locator("[data-control=dice] input")
    for keys, text in (
        (("d6", "−1", "d6", "−1"), "2d6 - 2"),
        (("Clear", "wits", "d20", "Advantage", "+1"), "d20 + wits + 1 adv"),
    ):
        for key in keys:
            page.click(f".control [data-label='{key}']")
        expect(box).to_have_value(text)
    do(page)
    assert "3 [wits] + 1" in told(campaign)
    choose(page, "Roll dice")
    expect(box).to_have_value(text)


@pytest.mark.long
def test_tiers_limits_and_amounts_are_tapped(table):
    campaign, sit = table(*MARSH, **FULL)
    page = sit("Referee")
    choose(page, "New enemy")
    write(page, who="Wolf", limits="scared")
    pick(page, "limits", "scared 2", "hurt", "hurt 5")
    do(page)
    assert "scared-2 and hurt-5" in told(campaign)
    act_for(page, "Wolf", "Gain a tag or status")
    choose(page, "Other …")
    page.locator("[data-control=tiers] input").fill("lame")
    tap(page, "lame 3")
    do(page)
    assert "lame-3" in told(campaign)


@pytest.mark.long
def test_an_amount_steps_past_its_buttons(table):
    campaign, sit = table(*DELVE, game="freeform")
    page = sit("Referee")
    page.click("[data-combatant=Thorin] .gauge")
    page.locator(".group[data-title*=Damage]").get_by_text("Other …").click()
    tap(page, "12")
    page.click(".stepper [data-label=more]")
    do(page)
    assert campaign.sheet("Thorin").sections[0].rows[0].value == 24 - 13
