"""The live table, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.app.web.tales import FIGHT
from tests.app.web.taps import cut, hold, rolls, run, tap


@pytest.mark.long
def test_two_seats_and_the_referee_play_together(table):
    campaign, sit = table(*FIGHT[:-1])
    referee, ash, bryn = sit("Referee"), sit("Ash"), sit("Bryn")
    run(referee, "obstacle Troll monster 9")
    run(referee, "secret note The ferryman is the thief.")
    ash.click("[data-wire='rising.overcome']")
    tap(ash, "weird", "nimble", "Bryn")
    # The lower of two d20s is over 6 in 14 × 14 of 400 throws.
    expect(ash.locator("#forecast .share").last).to_contain_text("49%")
    caught = hold(ash, "play")
    ash.dblclick("#do")
    caught().continue_()
    expect(bryn.locator("#turn.yours")).to_have_text("Your turn. Bryn to act.")
    expect(ash.locator("#moves [data-wire='rising.overcome']")).to_have_count(0)
    bryn.click("[data-wire='rising.overcome']")
    tap(bryn, "athletics")
    bryn.click("#do")
    expect(referee.locator("#told")).to_contain_text("Bryn rolls athletics to overcome Troll")
    expect(referee.locator("#told")).to_contain_text("The ferryman is the thief.")
    expect(ash.locator("#latest")).to_contain_text("Bryn rolls athletics")
    # Ash rolled two dice and kept one, and Bryn rolled one.
    expect(referee.locator("#told .die")).to_have_count(3)
    expect(referee.locator("#told .die.dropped")).to_have_count(1)
    assert "ferryman is" not in ash.content()
    assert rolls(campaign) == 2

    ash.click("[data-wire='']")
    ash.fill("#fields input", "bryn rolls savvy")
    expect(ash.locator("#forecast")).to_have_text("This seat acts only for Ash.")
    expect(ash.locator("#do")).to_be_disabled()

    run(referee, "session end")
    ash.reload()
    expect(ash.locator("#kept .own.passed")).to_contain_text(
        "1 roll, and it is in the log as asked"
    )
    ash.click("#tabs [data-view=verify]")
    expect(ash.locator("[data-check=Dice]")).to_contain_text("3 dice recomputed")
    expect(ash.locator("[data-check=Receipts]")).to_have_attribute("data-status", "passed")
    expect(ash.locator("#alarms")).to_be_empty()


@pytest.mark.long
def test_viewers_follow_another_writer_through_undo_reveal_and_sleep(table):
    campaign, sit = table(*FIGHT)
    page = sit("Viewers")
    athletics = page.locator("[data-name=Ash] [data-label=Athletics] .value")
    campaign.play("troll harms ash in athletics rolled 1")
    expect(athletics).to_have_text("2/12")
    campaign.play("amend troll harms ash in athletics rolled 2")
    expect(athletics).to_have_text("1/12")
    campaign.play("undo")
    expect(athletics).to_have_text("12/12")
    expect(page.locator(".retracted")).to_have_count(2)
    secret = campaign.play("secret obstacle Lurker monster 3")
    expect(page.locator("[data-type=withheld]")).to_have_count(1)
    campaign.play("reveal lurker")
    expect(page.locator(f"[data-seq='{secret.seq}']")).to_contain_text("Lurker bars the way")
    expect(page.locator(".sheet[data-name=Lurker]")).to_be_visible()

    mend = cut(page, "news?*")
    campaign.play("note One.")
    expect(page.locator("#connection")).to_have_text("Reconnecting")
    campaign.play("note Two.")
    campaign.play("note Three.")
    mend()
    expect(page.locator("[data-type='note.made']")).to_contain_text(["One.", "Two.", "Three."])
    page.locator("#told button.dice").first.click()
    expect(page.locator("#audit")).to_contain_text("was taken back")


@pytest.mark.long
def test_a_log_that_differs_from_a_kept_receipt_is_flagged(table):
    campaign, sit = table(*FIGHT)
    kept = f'{{"stirs": [], "latest": "5:{"0" * 32}"}}'
    key = f"legendlog/{next(campaign.events()).hash}/Ash"
    page = sit("Ash", script=f"localStorage.setItem('{key}', '{kept}')")
    expect(page.locator("#alarm-receipt")).to_contain_text("Event 5")


@pytest.mark.long
def test_taps_go_round_a_tags_signs(table):
    lines = "party from wayfarers only Oriel", "session start", "scene Ford with fog"
    _, sit = table(*lines, game="mist")
    page = sit("Oriel")
    page.click("[data-wire='mist.act']")
    page.fill("[data-field=purpose] input", "cross the ford")
    tap(page, "steady hands", "fog (Ford)")
    page.click("[data-label='fog (Ford)'][data-mark='+']")
    expect(page.locator("[data-label='fog (Ford)']")).to_have_attribute("data-mark", "-")
    page.click("#do")
    expect(page.locator("#latest")).to_contain_text("cross the ford with Power 0")
    expect(page.locator("#kept .own.passed")).to_have_count(1)


@pytest.mark.long
def test_the_referee_asks_completes_and_replaces_a_link(table):
    _, sit = table(*FIGHT)
    referee, ash = sit("Referee"), sit("Ash")
    run(referee, "odds 2d6")
    expect(referee.locator("#answer")).to_contain_text("1/6")
    referee.keyboard.type("ash overc")
    referee.click("#completions >> text=overcomes")
    expect(referee.locator("#line")).to_have_value("ash overcomes ")
    referee.once("dialog", lambda dialog: dialog.accept())
    referee.click("#tabs [data-view=links]")
    referee.click("[data-holder=Ash] >> text=Replace")
    expect(ash.locator("#connection")).to_have_text("Closed")
