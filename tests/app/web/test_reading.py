"""Finding one's way in the replay page, and what it makes of a file that was tampered with."""

import re

import pytest
from playwright.sync_api import expect

from legendlog import Campaign
from legendlog.web import write_page
from tests.app.web.tales import FIGHT
from tests.app.web.taps import close_audit


def test_a_log_that_stops_before_its_story_fails(found, visit, tmp_path):
    campaign = found(*FIGHT, "session end", "note Kept.", "note Cut.")
    write_page(campaign, path := tmp_path / "page.html")
    path.write_text(
        re.sub(
            r'(?s)(id="data-log">.*?)(\n[^\n]*){2}(?=</script>)', r"\1", path.read_text(), count=1
        )
    )
    page = visit(f"{path.as_uri()}#verify")
    expect(page.locator("#verdict.failed h2")).to_contain_text(f"at event {campaign.head.seq - 1}:")
    expect(page.locator("[data-check=Chain]")).to_have_attribute("data-status", "passed")


@pytest.mark.long
def test_a_scrap_of_a_receipt_is_not_passed_over(found, show):
    campaign = found(*FIGHT, "session end")
    page, good = show(campaign, "#verify"), campaign.receipt()
    digits = good.partition(":")[2]
    for slip in (f"99:{digits[:9]}oo{digits[11:]}", f"99:{digits[:12]}", digits):
        for text, title in (
            (f"Session 1 closes. Receipt {good}.", campaign.verify().summary),
            (f"{good}\n{slip}", "That is not a receipt"),
        ):
            page.fill("#receipt", text)
            page.click("#receipts button")
            expect(page.locator("#verdict h2")).to_have_text(title)


@pytest.mark.long
def test_an_amendment_has_the_sheets_without_what_it_retracts(found, show):
    harms = "troll harms bryn rolled 5", "amend troll harms bryn in savvy"
    page = show(found(*FIGHT, *harms, "amend troll harms bryn in weird"))
    scores = page.locator("#audit [data-name=Bryn] [data-title=Attributes] .value")
    for roll in page.locator("button.dice").all():
        roll.click()
        expect(scores).to_have_text(["12/12", "6/6", "9/9"])
        close_audit(page)


def test_the_address_and_the_reader_follow_each_other(found, show):
    campaign = found(*FIGHT, "ash rolls savvy", "bryn rolls savvy", "undo")
    ash, bryn, undo = list(campaign.timeline())[-3:]
    page, current = show(campaign, "#9999"), "[aria-current=step]"
    expect(page.locator("#alarm-link")).to_contain_text("This page has no event 9999.")
    page.click(f".correction a[href='#{bryn.number}']")
    expect(page.locator(current)).to_have_attribute("data-seq", str(bryn.seq))
    expect(page.locator("#alarm-link")).to_have_count(0)
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(re.compile(f"#{ash.number}$"))
    page.keyboard.press("a")
    expect(page.locator("#audit")).to_be_visible()
    page.go_back()
    expect(page.locator("#audit")).to_be_hidden()
    expect(page).to_have_url(re.compile(f"#{ash.number}$"))

    page.select_option("#character", "Ash")
    expect(page.locator(".opening")).to_be_visible()
    page.type("#search", f"#{undo.seq}")
    expect(page.locator("#search")).to_have_value(f"#{undo.seq}")
    expect(page.locator(current)).to_have_attribute("data-seq", str(undo.seq))

    page.fill("#search", "ash rolls")
    page.click("#tabs [data-view=sheets]")
    page.click("#on")
    expect(page).to_have_url(re.compile(f"#sheets/{bryn.number}$"))
    page.reload()
    expect(page.locator("#moment .echo")).to_contain_text("Bryn rolls savvy")


@pytest.mark.long
def test_on_a_phone_a_command_opens_the_sheet_that_it_changed(found, show):
    page = show(found(*FIGHT, "roll d6", "troll harms ash in athletics rolled 1"), phone=True)
    page.locator("#told .changes").last.click()
    expect(page.locator("#peek h3")).to_have_text(["Ash"])
    expect(page.locator("#peek .row.changed")).to_have_text("Athletics2/12")
    expect(page.locator("#peek .row.changed")).to_be_in_viewport()
    page.click("#tabs [data-view=luck]")
    expect(page.locator("#fairness")).to_be_in_viewport(ratio=1)
    expect(page.locator(".card:has(.columns) h3")).to_have_text(["d6, physical", "d6, seeded"])


def test_exactly_what_was_retracted_is_struck_out(found, show):
    harm = "lurker harms {} in savvy rolled 1".format
    secrets = "secret obstacle Lurker monster 3", "note Open.", "secret note x", "undo"
    campaign = found(*FIGHT, *secrets, harm("bryn"), harm("ash"), "undo")
    page = show(campaign)
    expect(page.locator(".entry", has_text="Bryn's").last).not_to_have_class(re.compile("struck"))
    expect(page.locator(".entry.struck", has_text="Ash's")).to_have_count(1)
    with Campaign.open(campaign.source.name, gm=True) as referee:
        undone = {e.seq for beat in referee.timeline() for e in beat.entries if e.retracted}
    told = [entry for beat in campaign.timeline() for entry in beat.story]
    struck = [entry.text for entry in told if entry.seq in undone]
    expect(page.locator(".entry.struck > span:first-child")).to_have_text(struck)


@pytest.mark.long
def test_a_page_that_was_cut_short_says_so(found, visit, tmp_path):
    write_page(found(*FIGHT), tmp_path / "page.html")
    whole = (tmp_path / "page.html").read_bytes()
    page = visit((tmp_path / "page.html").as_uri() + "#story")
    expect(page.locator("#told .beat").first).to_be_visible()
    expect(page.locator("#cut")).to_have_count(0)
    marks = b"<title>", b"<style>", b"importmap", b"<body", b"<main", b"data-log", b'"module"'
    ends = [whole.index(mark) + past for mark in marks for past in (3, 40)]
    for end in (*ends, len(whole) // 2, whole.index(b'<template id="end"')):
        (cut := tmp_path / f"{end}.html").write_bytes(whole[:end])
        page.goto(cut.as_uri())
        assert page.inner_text("body").startswith("This page was cut short")
        expect(page.locator("#cut")).to_be_in_viewport()


@pytest.mark.long
def test_each_roll_of_an_exchange_opens_with_its_own_verdict(found, show):
    setting = "party from wardens", "session start seed hit", "foe bandit as Hob"
    campaign = found(*setting, "rule evasion = 1", "stir words", game="lamashtu")
    rolls = [campaign.play(line).seq for line in ("hob attacks ash", "ash clashes")]
    campaign.play("session end")
    page = show(campaign)
    for seq, assurance in zip(rolls, ("stirred", "foreseeable"), strict=True):
        page.click(f".beat[data-seq='{seq}'] button.dice")
        opening = page.locator("#audit .body > :first-child")
        expect(opening).to_have_attribute("data-assurance", assurance)
        expect(opening).to_have_text(campaign.audit(seq).summary)
        number = next(roll.seq for roll in campaign.audit(seq).rolls if roll.seq > seq)
        for place in ("#audit header h2", "#audit .roll h3"):
            expect(page.locator(place).first).to_contain_text(f"#{number}")
        assert page.url.endswith(f"#audit/{number}")
        close_audit(page)


@pytest.mark.long
def test_a_link_to_a_reveal_opens_the_audit_of_its_roll(found, show):
    campaign = found(*FIGHT)
    secret = campaign.play("secret roll d20").seq
    campaign.play("roll d6")
    page = show(campaign, f"#audit/{campaign.play(f'reveal {secret}').seq + 1}")
    expect(page.locator("#audit header h2")).to_have_text(f"Audit of #{secret + 2}")
    expect(page.locator("#audit .throw .die")).to_have_attribute("aria-label", re.compile("d20"))
    expect(page.locator("#audit .assurance")).to_have_text(campaign.audit(secret).summary)
