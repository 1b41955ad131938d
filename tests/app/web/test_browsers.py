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
from tests.app.web.taps import free_port, rolls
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


def webkit(stack, folder):
    """WebKitGTK has Safari's engine. It has no headless mode, so it gets a screen of its own."""
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (program and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("WebKitGTK, its driver or Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
    options = WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | own)
    driver = WebKitGTK(options, service)
    stack.callback(driver.quit)
    driver.implicitly_wait(PATIENCE_SECONDS)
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
