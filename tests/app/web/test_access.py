"""Every screen under axe-core, in light and dark, and play with a keyboard alone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from legendlog import chances
from legendlog.cli.serve import plain_answer
from legendlog.web import write_page
from legendlog.web.server import serving_folder
from tests.app.web.tales import FIGHT, SECRETS, WEIR
from tests.app.web.taps import catch_up, choose, close_audit, do, rolls, told, waited
from tests.conftest import missing

pytestmark = pytest.mark.long

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
RUN_AXE = """async () => {
  for (const animation of document.getAnimations()) animation.cancel();
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, any }) => `${id} at ${target}: ${any[0]?.message ?? ""}`));
}"""
TALES = {
    "rising": (*FIGHT, *SECRETS, "ash rolls savvy"),
    "mist": (
        "party from wayfarers only Oriel",
        "session start seed ford",
        "scene Ford with fog",
        'oriel acts "cross the ford" +steady hands',
    ),
    "lamashtu": (
        "party from wardens",
        "session start seed ford",
        "foe bandit as Hob",
        "ash attacks hob",
    ),
    "freeform": ("session start seed ford", "character Ash", "ash rolls d20+3"),
    "fifth": (*WEIR, "marlo attacks ogre", "goblin 2 dies", "next"),
}


@pytest.fixture
def inspect():
    """Runs axe-core on a page as it stands. The test fails at its end, with all that was found."""
    if not AXE.is_file():
        missing("axe-core is not installed: run `npm install`")
    found = {}

    def run(page, screen):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text("utf-8"))
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            for fault in page.evaluate(RUN_AXE):
                found.setdefault(fault, f"{screen}, {scheme}")

    yield run
    assert not found, "\n".join(f"{where}: {fault}" for fault, where in found.items())


def inspect_tabs(inspect, page, who):
    ready = {
        "luck": "#fairness",
        "verify": "#verdict:is(.passed, .partly)",
        "links": "#passes .card",
    }
    for tab in page.locator("#tabs button:visible").all():
        view = tab.get_attribute("data-view")
        tab.click()
        expect(page.locator(ready.get(view, "main")).first).to_be_visible()
        inspect(page, f"{who}'s {view}")


@pytest.mark.parametrize("game", TALES)
def test_the_screens_of_play(table, inspect, game):
    campaign, sit = table(*TALES[game], game=game)
    hero = next(sheet.name for sheet in campaign.sheets() if sheet.seat)
    for who in ("Referee", hero):
        page = sit(who)
        expect(page.locator("#menu button").first).to_be_visible()
        inspect(page, f"{who}'s Play")
        if who == "Referee":
            page.click(f"[data-combatant='{hero}'] .who button")
        else:
            choose(page, "Ask the referee")
        expect(page.locator("#menu h2")).to_be_visible()
        offer = page.locator("#menu .offer:visible:has([data-wire]):not(:has(.amount))").first
        expect(offer).to_be_visible()
        inspect(page, f"{who}'s menu")
        offer.locator("button").last.click()
        expect(page.locator("#fields .field").first).to_be_attached()
        inspect(page, f"{who}'s form")
    page.click("#tabs [data-view=sheets]")
    inspect(page, f"{hero}'s sheets")


def test_the_tabs_and_dialogs_of_a_live_table(table, inspect, monkeypatch):
    monkeypatch.setattr("legendlog.web.deadly.RUNS", 20)
    _, sit = table(*TALES["rising"])
    referee = sit("Referee")
    choose(referee, "House rules")
    expect(referee.locator("#menu .offer").first).to_be_attached()
    inspect(referee, "House rules")
    referee.locator("#menu header button").click()
    referee.click("#deadly")
    expect(referee.locator("#popup .figures").first).to_be_visible(timeout=60_000)
    inspect(referee, "an answer")
    referee.keyboard.press("Escape")
    inspect_tabs(inspect, referee, "the referee")
    inspect_tabs(inspect, sit("Ash"), "a seat")
    inspect(sit("Viewers"), "the viewers' page")


def test_the_replay_page(found, visit, inspect, tmp_path):
    campaign = found(*FIGHT, "ash overcomes troll with savvy", "session end")
    write_page(campaign, tmp_path / "page.html", chances=chances(campaign, runs=20, workers=1))
    for phone in (True, False):
        page = visit((tmp_path / "page.html").as_uri(), phone=phone)
        inspect(page, "the opening")
        inspect_tabs(inspect, page, "the replay")
    page.click("#tabs [data-view=story]")
    page.locator("#told .die").last.click()
    expect(page.locator("#audit .assurance").first).to_be_visible()
    inspect(page, "an audit")
    close_audit(page)


def test_the_home_page_and_the_invitation(found, stack, visit, http, inspect, tmp_path):
    backup = found(*TALES["rising"]).backup().path
    tables = stack.enter_context(serving_folder(tmp_path, plain_answer))
    home = visit(tables.referees_link().url)
    home.select_option("#game", "lamashtu")
    home.set_input_files("#dropped", backup)
    expect(home.locator("#fairness")).to_be_visible()
    inspect(home, "home")

    desk = tables.referees_link("tale.legend").url
    links = {link["title"]: link["url"] for link in http.get(desk + "links").json()["links"]}
    page, referee = visit(links["Invitation"], phone=True), visit(desk)
    choose(page, "Make a character")
    expect(page.locator("#fields .field").first).to_be_visible()
    inspect(page, "a newcomer's form")
    do(page, who="Rude", savvy=6, athletics=9, weird=12)
    expect(referee.locator(".proposal")).to_be_visible()
    inspect(referee, "a proposal")
    choose(referee, "Change")
    do(referee, who="Cor")
    expect(page.locator("#proposals a")).to_be_visible()
    inspect(page, "a changed proposal")


FOCUS_IS_SEEN = """() => {
  const it = document.activeElement;
  const { x, y, width, height } = it.getBoundingClientRect();
  const { outlineStyle, boxShadow } = getComputedStyle(it);
  const onTop = it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return onTop && (outlineStyle !== "none" || boxShadow !== "none");
}"""


def key_to(page, selector, most, key="Enter"):
    """Reaches an element in at `most` so many presses of Tab, and works it."""
    target = page.locator(selector).first
    expect(target).to_be_visible()
    expect(target).to_be_enabled()
    for _ in range(most):
        if target.evaluate("(it) => it === document.activeElement"):
            break
        page.keyboard.press("Tab")
    expect(target).to_be_focused(timeout=100)
    assert page.evaluate(FOCUS_IS_SEEN), selector
    if key:
        page.keyboard.press(key)


def assert_focus_is_within(page, selector):
    expect(page.locator(f"{selector}:focus-within")).to_have_count(1)


def test_a_newcomer_joins_and_rolls_with_keyboards_alone(table):
    campaign, sit = table(*FIGHT)
    page, referee = sit("Invitation", phone=False), sit("Referee")
    key_to(page, "#menu [data-wire]", 3)
    for field, words in {"who": "Cor", "savvy": "6", "athletics": "9", "weird": "12"}.items():
        key_to(page, f"[data-field={field}] input", 40, key=None)
        page.keyboard.type(words)
    expect(page.locator("#do")).to_be_enabled()
    page.keyboard.press("Enter")
    key_to(referee, "#proposals .primary", 60)
    expect(referee.locator(".proposal")).to_have_count(0)
    assert_focus_is_within(referee, "#play")

    expect(page.locator("h1")).to_have_text("Cor")
    before = rolls(campaign)
    key_to(page, "#menu [data-wire='rising.test']", 40)
    key_to(page, "#fields [data-label=savvy]", 4, key="Space")
    expect(page.locator("#forecast .odds")).to_be_visible()
    campaign.play("note News leaves the keyboard where it was.")
    expect(page.locator("#told")).to_contain_text("News leaves")
    expect(page.locator("#fields [data-label=savvy]")).to_be_focused()
    key_to(page, "#do", 12)
    expect(page.locator("#move")).to_be_hidden()
    assert rolls(campaign) == before + 1 and "Cor rolls savvy" in told(campaign)
    assert_focus_is_within(page, "#play")


def test_a_referee_acts_for_a_character_with_the_keyboard_alone(table):
    campaign, sit = table(*FIGHT)
    page = sit("Referee")
    # In some browsers, the first Tab goes on from the entry that the story has scrolled to.
    page.locator("#tabs button").first.focus()
    key_to(page, "[data-combatant=Ash] .who button", 40)
    expect(page.locator("#menu h2")).to_have_text("Ash")
    key_to(page, "#menu [data-wire='rising.overcome']", 12)
    key_to(page, "#fields [data-label=savvy]", 12, key="Space")
    key_to(page, "#do", 20)
    expect(page.locator("#move")).to_be_hidden()
    assert rolls(campaign) == 1
    expect(page.locator("#menu [data-topic=all]")).to_be_attached()
    assert_focus_is_within(page, "#play")

    key_to(page, "#menu [data-topic=prepare]", 40, key=None)
    before = page.inner_text("#menu")
    campaign.play("troll leaves")
    waited(page, lambda: page.inner_text("#menu") != before, "another menu")
    expect(page.locator("#menu [data-topic=prepare]")).to_be_focused()


@pytest.mark.parametrize(
    "control",
    [
        "[data-combatant=Ash] .who button",
        "[data-combatant=Ash] button.gauge[title=Savvy]",
        "#sheets [data-name=Bryn] [data-label=Savvy] button",
    ],
)
def test_news_leaves_the_keyboard_where_it_was_in_the_scene_and_on_a_sheet(table, control):
    campaign, sit = table(*FIGHT)
    page = sit("Referee")
    page.focus(control)
    campaign.play("troll harms ash in savvy rolled 1")
    catch_up(page, campaign)
    expect(page.locator(control)).to_be_focused(timeout=100)


def test_the_keyboard_stays_in_the_scene_when_its_combatant_leaves(table):
    campaign, sit = table(*FIGHT)
    page = sit("Referee")
    page.focus("[data-combatant=Troll] .who button")
    campaign.play("troll leaves")
    catch_up(page, campaign)
    expect(page.locator("#scene")).to_be_focused(timeout=100)
