"""Verify, a seat's roll and the referee's pages, in the browsers that are not Chromium."""

import os
import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest

from legendlog.cli.serve import plain_answer
from legendlog.web import write_page
from legendlog.web.server import serving_folder
from tests.app.web.tales import FIGHT
from tests.app.web.taps import free_port, rolls, told
from tests.conftest import missing

pytestmark = [pytest.mark.long, pytest.mark.filterwarnings("ignore::DeprecationWarning")]

PATIENCE_SECONDS = 90


def looking(driver):
    find = partial(driver.find_element, "css selector")

    def text(selector):
        """In one step, since the element that was found may be redrawn before it is read."""
        find(selector)
        return driver.execute_script(f"return document.querySelector({selector!r}).textContent")

    return find, text


def firefox(stack, folder):
    from marionette_driver.marionette import Marionette

    if not (program := shutil.which("firefox-esr")):
        missing("Firefox is not installed")
    driver = Marionette(
        bin=program,
        port=free_port(),
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    stack.callback(driver.cleanup)
    driver.start_session()
    driver.timeout.implicit = PATIENCE_SECONDS
    return driver.navigate, *looking(driver)


def webkit_driver(stack, folder):
    """WebKitGTK has Safari's engine. It has no headless mode, so it gets a screen of its own."""
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (program and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("WebKitGTK, its driver or Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
    # Without its padding, the toolbar lets the window be as narrow as a phone.
    (settings := folder / "gtk-3.0").mkdir()
    (settings / "gtk.css").write_text("* { padding: 0; margin: 0; border: 0; min-width: 0; }")
    own["XDG_CONFIG_HOME"] = str(folder)
    options = WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | own)
    driver = WebKitGTK(options, service)
    stack.callback(driver.quit)
    driver.implicitly_wait(PATIENCE_SECONDS)
    return driver


def webkit(stack, folder):
    driver = webkit_driver(stack, folder)
    return driver.get, *looking(driver)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_seat_rolls_and_the_replay_verifies(engine, stack, found, serve, tmp_path):
    campaign = found(*FIGHT)
    link = serve(campaign)("Ash")
    open_, find, text = engine(stack, tmp_path)

    open_(link)
    find("[data-wire='rising.test']").click()
    find("#fields [data-label=savvy]").click()
    find("#do:enabled").click()
    assert "1 roll, and it is in the log as asked" in text("#kept .own.passed")
    assert rolls(campaign) == 1

    campaign.play("session end")
    write_page(campaign, page := tmp_path / "page.html")
    open_(page.as_uri())
    find("#tabs [data-view=verify]").click()
    assert campaign.receipt() in text("#verdict.passed")
    assert "1 die recomputed" in text("[data-check=Dice]")

    (forged := tmp_path / "forged.html").write_text(page.read_text().replace("deserter", "admiral"))
    open_(forged.as_uri())
    assert "does not match its hash" in text("#verdict.failed")


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_referee_taps_and_a_newcomer_joins(engine, stack, found, http, tmp_path, monkeypatch):
    monkeypatch.setattr("legendlog.web.deadly.RUNS", 50)
    campaign = found(*FIGHT)
    home = stack.enter_context(serving_folder(tmp_path, plain_answer)).referees_link().url
    desk = home + "campaigns/tale.legend/"
    links = {link["title"]: link["url"] for link in http.get(desk + "links").json()["links"]}
    open_, find, text = engine(stack, tmp_path)

    open_(links["Invitation"])
    find("#menu .leads").click()
    for field, words in {"who": "Cor", "savvy": "6", "athletics": "9", "weird": "12"}.items():
        find(f"[data-field={field}] input").send_keys(words)
    find("#do:enabled").click()
    find(".proposal[data-status=waiting]")

    open_(home)
    # WebKit's driver does not wait for the page that a click leads to.
    open_(find("#campaigns a").get_property("href"))
    find("#proposals .primary").click()
    find("[data-combatant=Cor] .who button").click()
    find("#menu:has(h2) [data-wire='rising.test']").click()
    find("#fields [data-label=savvy]").click()
    before = rolls(campaign)
    find("#do:enabled").click()
    find("#move[hidden]")
    assert rolls(campaign) == before + 1
    find("#menu [data-topic=all]")
    find("#deadly").click()
    find("#popup .figures")
    assert "someone dies" in text("#popup .assurance")


IS_IN_SIGHT = """
const it = document.querySelector(arguments[0]);
const { x, y, width, height, right, bottom } = it.getBoundingClientRect();
const inside = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight + 1;
return inside && it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
"""


def test_a_seat_in_webkit_types_and_rolls_above_a_phones_keyboard(stack, found, serve, tmp_path):
    from selenium.webdriver.support.wait import WebDriverWait

    lines = "party from wayfarers only Oriel", "session start", "scene Ford with fog"
    campaign = found(*lines, game="mist")
    link = serve(campaign)("Oriel")
    driver = webkit_driver(stack, tmp_path)
    find, text = looking(driver)

    def expect_true(script, *arguments):
        waiting = WebDriverWait(driver, 20, poll_frequency=0.05)
        waiting.until(lambda _: driver.execute_script(script, *arguments), f"{script} {arguments}")

    def resize(height):
        driver.set_window_size(360, height + toolbar)
        expect_true(f"return innerWidth == 360 && innerHeight == {height}")

    driver.get(link)
    toolbar = driver.get_window_size()["height"] - driver.execute_script("return innerHeight")
    resize(640)
    find("#menu [data-wire='mist.act']").click()
    find("#fields [data-label='steady hands']").click()
    box = "[data-field=purpose] input"
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", find(box))
    find(box).click()
    # A keyboard takes about half of such a screen.
    resize(330)
    driver.switch_to.active_element.send_keys("ford the river")
    find("#forecast .odds")
    expect_true(IS_IN_SIGHT, box)
    # The odds and the button give way to the box, and are reached by scrolling.
    driver.execute_script("document.getElementById('do').scrollIntoView({block: 'nearest'})")
    expect_true(IS_IN_SIGHT, "#do")
    expect_true("return document.documentElement.scrollWidth <= innerWidth")
    find("#do:enabled").click()
    find("#move[hidden]")
    resize(640)
    expect_true(IS_IN_SIGHT, "#latest .die")
    assert "ford the river" in told(campaign) and "steady hands" in told(campaign)
    assert "1 roll, and it is in the log as asked" in text("#kept .own.passed")
