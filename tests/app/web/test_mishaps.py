"""A seat's page when the network, the server or another player gets in the way."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from legendlog.cli.serve import plain_answer
from legendlog.web.links import Holder
from legendlog.web.server import serving
from tests.app.web.tales import FIGHT
from tests.app.web.taps import (
    PHONE,
    SIDEWAYS,
    catch_up,
    cut,
    free_port,
    hold,
    resize,
    rolls,
    start,
    tap,
    until,
)


def fill_in(page, wire="rising.test"):
    page.click(f"[data-wire='{wire}']")
    tap(page, "savvy")
    expect(page.locator("#do")).to_be_enabled()
    return page


def assert_nobody_is_accused(page, stirred=0):
    words = "1 roll, and it is in the log as asked" if stirred else "no rolls yet"
    expect(page.locator("#stirred")).to_contain_text(words)
    expect(page.locator(".alarm, #alarm-phone")).to_have_count(0)


@pytest.fixture
def ready(table):
    campaign, sit = table(*FIGHT)
    return campaign, fill_in(sit("Ash"))


def test_an_outage_accuses_nobody_and_leaves_the_form_as_it_looks(ready):
    campaign, page = ready
    page.context.set_offline(True)
    until(page, "!navigator.onLine")
    page.click("#do")
    expect(page.locator("#forecast")).to_contain_text("not sent")
    tap(page, "nimble")
    expect(page.locator("#forecast")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("#do")).to_be_enabled()
    assert_nobody_is_accused(page)
    assert rolls(campaign) == 0
    page.click("#do")
    expect(page.locator("#latest .die")).to_have_count(2)


def test_a_roll_whose_answer_is_lost_locks_the_form_until_the_table_says(ready):
    campaign, page = ready
    mends = cut(page, "withdraw"), cut(page, "news?*")
    campaign.play("note This ends the request for news that was under way.")
    expect(page.locator("#connection")).to_have_text("Reconnecting")
    page.route("**/play", lambda route: (route.fetch(), route.abort()))
    page.click("#do")
    expect(page.locator("#forecast")).to_contain_text("not known yet")
    expect(page.locator("[data-label=nimble].option")).to_be_disabled()
    expect(page.locator("#do")).to_be_disabled()
    for mend in mends:
        mend()
    expect(page.locator("#move")).to_be_hidden()
    assert_nobody_is_accused(page, stirred=1)
    assert rolls(campaign) == 1


@pytest.mark.long
@pytest.mark.parametrize("arrives", [False, True])
def test_a_reload_in_mid_roll_learns_what_became_of_it(ready, arrives):
    campaign, page = ready
    caught = hold(page, "play")
    page.click("#do")
    url, sent = caught().request.url, caught().request.post_data_json
    address = page.url
    # A page that is being left may yet withdraw its request, and routes do not catch that.
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    page.goto("about:blank")
    if arrives:
        assert page.request.post(url, data=sent).ok
    page.goto(address)
    if arrives:
        expect(page.locator("#latest")).to_contain_text("Ash rolls savvy")
    else:
        expect(page.locator("#alarm-unsent")).to_contain_text("was not sent")
    assert_nobody_is_accused(page)
    # Once the player has been told, a late arrival changes nothing.
    assert page.request.post(url, data=sent).ok == arrives
    assert rolls(campaign) == arrives


@pytest.mark.long
def test_a_restart_in_mid_roll_accuses_nobody(found, visit):
    campaign, port = found(*FIGHT), free_port()

    def serve(stack):
        links = stack.enter_context(serving(campaign.source.name, plain_answer, port=port))
        return links.current[Holder("seat", "Ash")].url

    with ExitStack() as stack:
        page = fill_in(visit(serve(stack), phone=True))
    page.click("#do")
    expect(page.locator("#forecast")).to_contain_text("not known yet")
    with ExitStack() as stack:
        serve(stack)
        expect(page.locator("#forecast")).to_contain_text("was not sent")
        assert_nobody_is_accused(page)
        expect(page.locator("#connection")).to_have_text("Live")
    assert rolls(campaign) == 0


@pytest.mark.long
def test_whoever_loses_a_race_is_told_who_went_first(table):
    campaign, sit = table(*FIGHT, "character Cor 6/9/12")
    page = fill_in(sit("Ash"), "rising.overcome")
    caught = hold(page, "play")
    page.click("#do")
    request = caught()
    campaign.play("bryn passes then cor")
    request.continue_()
    expect(page.locator("#forecast")).to_contain_text("Bryn went first.")
    assert_nobody_is_accused(page)


def test_news_that_comes_in_mid_tap_waits_for_the_finger(table):
    campaign, sit = table(*FIGHT)
    # However slow the machine, this is a tap and no long press.
    patient = "const set = setTimeout; setTimeout = (run, wait) => set(run, wait && 60 * wait)"
    page = sit("Referee", script=patient)
    page.hover("[data-combatant=Troll] .who button")
    page.mouse.down()
    with page.expect_event("requestfinished", lambda request: "/news?" in request.url):
        campaign.play("note Meanwhile.")
    page.evaluate("new Promise(requestAnimationFrame)")
    page.mouse.up()
    expect(page.locator("#menu h2")).to_have_text("Troll")
    catch_up(page, campaign)


def test_a_foe_that_leaves_is_not_replaced_without_a_tap(table):
    campaign, sit = table(*FIGHT[:-1], "obstacle Rat monster 1", "obstacle Dragon monster 10")
    page = sit("Ash")
    page.click("[data-wire='rising.overcome']")
    tap(page, "Rat", "savvy")
    campaign.play("rat leaves")
    expect(page.locator("#forecast")).to_contain_text("Rat can no longer be chosen")
    with page.expect_response("**/preview"):
        tap(page, "nimble")
    expect(page.locator("#fields [data-label=Dragon]")).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#do")).to_be_disabled()
    tap(page, "Dragon")
    page.click("#do")
    expect(page.locator("#latest")).to_contain_text("to overcome Dragon")


@pytest.mark.long
def test_nothing_covers_the_form_on_a_small_screen(ready):
    _, page = ready
    on_top = """(element) => {
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    for size in (SIDEWAYS, (PHONE[0], 400)):
        resize(page, size)
        assert all(
            each.evaluate(on_top) for each in page.locator("#move button:visible").all()[::-1]
        )
        expect(page.locator("#turn")).to_be_in_viewport(ratio=1)


@pytest.mark.long
def test_a_seat_is_told_why_it_cannot_roll_and_is_not_sent_to_the_prompt(table):
    campaign, sit = table(*FIGHT, "session end")
    page = sit("Ash")
    expect(page.locator("#closed")).to_be_visible()
    page.click("[data-wire='']")
    for line, words in {
        "frobnicate": "That is not a line that this game knows.",
        "ash rolls savvy": "No session is open, and dice need one.",
    }.items():
        page.fill("#fields input", line)
        expect(page.locator("#forecast")).to_have_text(f"{words} Ask the referee.")
    campaign.play("session start")
    expect(page.locator("#closed")).to_be_hidden()
    expect(page.locator("#do")).to_be_enabled()

    page.click("#move header button")
    campaign.play("ash retires")
    expect(page.locator("#menu .advice")).to_contain_text(
        "Ash has retired, so this seat has no moves."
    )
    expect(page.locator("#menu button")).to_have_text(["Ask the referee"])
    campaign.play("ash returns")
    expect(page.locator("[data-wire='rising.test']")).to_be_visible()
    expect(page.locator("#menu .advice")).to_have_count(0)


@pytest.mark.long
def test_a_standing_order_shows_the_present_one_and_waits_for_a_pick(table):
    _, sit = table(
        "party from wardens", "session start seed ford", "ash always dodges", game="lamashtu"
    )
    page = sit("Ash")
    start(page, "lamashtu.order_reaction")
    expect(page.locator("#fields [data-label='takes it']")).to_be_visible()
    expect(page.locator("#present")).to_have_text("At present: dodge.")
    expect(page.locator("#do")).to_be_disabled()
    tap(page, "blocks")
    page.click("#do")
    expect(page.locator("[data-name=Ash] [data-label=Reaction] .value")).to_have_text("block")
