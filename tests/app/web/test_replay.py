"""The replay page, in Chromium."""

import pytest
from playwright.sync_api import expect

from legendlog import Campaign
from legendlog.engine.declaring.registry import game_named
from tests.app.web.tales import FIGHT, MARKUP, SECRETS
from tests.app.web.taps import close_audit
from tests.logs import GAMES

SHEETS_AT = """async (at) => {
  const scrubber = document.getElementById("scrubber");
  scrubber.value = at;
  scrubber.dispatchEvent(new Event("input"));
  for (const details of document.querySelectorAll("#sheets details")) details.dispatchEvent(new Event("toggle"));
  const all = (within, selector, read) => [...within.querySelectorAll(selector)].map(read);
  const text = (within, selector) => within.querySelector(selector)?.textContent ?? "";
  const row = (each) => [text(each, ".label"), text(each, ".value"), text(each, ".aside"), each.matches(".spent")];
  const part = (each) => [text(each, "h4"), text(each, ".motto"), all(each, ".row", row)];
  const sheet = (each) => [text(each, "h3"), text(each, ".status"), all(each, "section:not([data-title='Every change'])", part)];
  return [Number(document.querySelector("#moment b").dataset.last), all(document, "#sheets .sheet", sheet)];
}"""  # noqa: E501


def as_drawn(sheet):
    def row(each):
        value = "" if each["value"] is None else str(each["value"])
        most = "" if each["most"] is None else f"/{each['most']}"
        return [each["label"], value + most, each["note"], each["mark"] == "spent"]

    sections = sorted(sheet["sections"], key=lambda section: section["style"] == "history")
    parts = [[s["title"], s["note"], [row(r) for r in s["rows"]]] for s in sections]
    return [sheet["name"], sheet["status"], parts]


@pytest.mark.long
@pytest.mark.parametrize("game", [*GAMES, "fifth"])
def test_scrubbing_shows_the_sheets_of_sheet_at(cli, show, game):
    cli("new", "demo.legend", "--game", game)
    assert cli("play", "demo.legend", game_named(game).file("demo.txt")).status == 0
    with Campaign.open("demo.legend") as campaign:
        page = show(campaign, phone=True)
        dice = campaign.verify().dice.checked
    last = int(page.get_attribute("#scrubber", "max"))
    assert last > 30
    for at in range(last, 0, -(last // 12)):
        seq, drawn = page.evaluate(SHEETS_AT, at)
        told = cli("sheet", "demo.legend", "--at", seq, "--json").json
        assert sorted(drawn) == sorted(map(as_drawn, [*told["sheets"], told["scene"]]))
    for view in ("story", "sheets", "luck", "verify"):
        page.click(f"#tabs [data-view={view}]")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("[data-check=Chain]")).to_have_attribute("data-status", "passed")
    expect(page.locator("[data-check=Dice]")).to_contain_text(f"{dice} dice recomputed")
    requested = []
    with page.context.browser.new_page() as again:
        again.on("request", lambda request: requested.append(request.url))
        again.goto(address := page.url.split("#")[0])
        expect(again.locator("#seal.passed, #seal.partly")).to_have_count(1)
    assert [url for url in requested if not url.startswith("data:")] == [address]


def test_a_sheets_history_lists_its_changes_up_to_the_moment(found, show):
    campaign = found(*FIGHT)
    first = campaign.play("ash gains 30 silver")
    campaign.play("ash loses 10 silver")
    page = show(campaign, f"#{first.seq + 1}")
    page.click("#sheets [data-name=Ash] summary")
    last = page.locator("#sheets [data-name=Ash] [data-title='Every change'] .row").last
    expect(last).to_contain_text(f"Session 1, #{first.number}")
    expect(last).to_contain_text("Ash gains 30 silver")


def test_markup_in_names_and_notes_stays_text(found, show):
    name = f'"{MARKUP}"'
    lines = f"session start {name}", f"character {name} 9/12/6 keywords {name}, nimble"
    page = show(found(*lines, f"note {MARKUP}", f"{name} rolls savvy", "session end"))
    expect(page.locator(".sheet.seat h3")).to_have_text(MARKUP)
    expect(page.locator(".opening h2")).to_have_text(MARKUP)
    expect(page.locator("[data-type='note.made']")).to_have_text(f"Note: {MARKUP}")
    page.locator("button.dice").last.click()
    expect(page.locator(".roll h3")).to_contain_text(MARKUP)
    close_audit(page)
    page.click("#tabs [data-view=luck]")
    expect(page.locator(".fortune h3")).to_have_text(MARKUP)
    expect(page.locator("#seal")).to_have_class("passed")
    assert page.locator("img").count() == 0


@pytest.mark.long
def test_corrections_reveals_and_changes_stand_out(found, show):
    campaign = found(*FIGHT, *SECRETS[1:], "note a slip", "undo")
    secret = next(line.seq for line in campaign.events() if line.secret)
    campaign.play(f"reveal {secret}")
    harm = campaign.play("troll harms ash in athletics rolled 1")
    page = show(campaign, f"#{harm.seq + 1}")
    expect(page.locator("[aria-current=step]")).to_have_attribute("data-seq", str(harm.seq))
    expect(page.locator("#sheets .row.changed")).to_have_text(["Athletics2/12"])
    expect(page.locator(".retracted")).to_contain_text("a slip")
    expect(page.locator(f"[data-seq='{secret}']")).to_contain_text("the thief.revealed at")
    expect(page.locator("[data-type=withheld]")).to_have_count(1)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("[data-name=Ash] [data-label=Athletics] .value")).to_have_text("12/12")


@pytest.mark.long
def test_a_simulation_that_branches_from_an_open_session_is_not_called_forged(cli, found, show):
    found(*FIGHT, "roll d20")
    assert cli("simulate", "tale.legend", "--keep", 1, "--out", "run.legend").status == 0
    with Campaign.open("run.legend") as campaign:
        page = show(campaign)
    expect(page.locator("#seal")).to_have_class("partly")
    expect(page.locator("#alarms")).to_contain_text("This is no record of play")


@pytest.mark.long
def test_imported_rolls_can_be_filtered_by_who_made_them(cli, show, tmp_path):
    (tmp_path / "rolls.csv").write_text("who,die,face\nFen,d20,3\nPim,d20,17\nFen,d6,2\n")
    assert cli("import", "old.legend", "rolls.csv", "--game", "rising").status == 0
    with Campaign.open("old.legend") as campaign:
        page = show(campaign)
    page.select_option("#character", "Fen")
    expect(page.locator("#told .beat:not(.heading)")).to_have_count(2)
    expect(page.locator("#told")).not_to_contain_text("Pim")


def test_a_roll_opens_its_audit(found, show):
    campaign = found(*FIGHT, "ash rolls athletics using nimble rolled 17 4")
    page = show(campaign)
    page.locator("button.dice").last.click()
    expect(page.locator("#audit .body > :first-child")).to_have_text(campaign.audit().summary)
    dice = page.locator("#audit .throw .die")
    assert [die.get_attribute("aria-label") for die in dice.all()] == [
        "d20: 17, dropped, rolled by hand",
        "d20: 4, rolled by hand",
    ]
    # The lower of two d20s is over 12 in 8 × 8 of 400 throws.
    expect(page.locator("#audit .share").last).to_have_text("Failure16%4/25")
    expect(page.locator("#audit .own")).to_contain_text("could not check")
    page.click("#audit summary")
    expect(page.locator("#audit .sheet[data-name=Ash]")).to_be_visible()


@pytest.mark.long
def test_search_filter_play_and_print_in_a_long_story(found, show):
    notes = [f"note Day {n} passes." for n in range(300)]
    page = show(found(*FIGHT, *notes, "bryn rolls savvy", "note The Café burns."))
    beats = page.locator("#told .beat")
    assert beats.count() < 200
    page.keyboard.press("End")
    expect(page.locator("[aria-current=step]")).to_contain_text("The Café burns.")
    page.keyboard.type("/CAFE")
    expect(beats).to_have_count(1)
    page.fill("#search", "")
    page.select_option("#character", "Bryn")
    expect(beats).to_contain_text(["Session 1", "Bryn joins", "Bryn rolls savvy"])
    expect(beats).to_have_count(3)
    page.click("#run")
    expect(page.locator("[aria-current=step]")).to_contain_text("Bryn rolls savvy")
    page.click("#run")
    page.select_option("#character", "")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("[data-type='note.made']")).to_have_count(301)
