import shutil
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from legendlog.cli.serve import plain_answer
from legendlog.table import Witnesses
from legendlog.web import write_page
from legendlog.web.server import serving
from tests.app.web.tales import FIGHT
from tests.app.web.taps import resize, waited
from tests.conftest import missing

MADE_UP_HOST = "table.test"
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {MADE_UP_HOST} 127.0.0.1",
]


@pytest.fixture(scope="package")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("Chromium is not installed")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture(scope="package")
def spare():
    """Blank pages that earlier tests have done with. A new one costs more than most tests."""
    return []


@pytest.fixture
def visit(browser, spare):
    """Opens an address in a browser of its own, and fails the test on any error in a script."""
    errors = []

    def note(error):
        errors.append(error)

    def blank(page):
        # What a page stores is kept by port and by campaign, so no later test meets it.
        page.goto("about:blank")
        page.unroute_all(behavior="ignoreErrors")
        page.context.set_offline(False)
        spare.append(page)

    def open_(address, phone=False, script=None, **options):
        if script or options:
            page = stack.enter_context(browser.new_page(**options))
            page.add_init_script(script or "")
        else:
            page = spare.pop() if spare else browser.new_page()
            stack.callback(blank, page)
        resize(page, (360, 740) if phone else (1280, 800))
        page.on("pageerror", note)
        stack.callback(page.remove_listener, "pageerror", note)
        page.goto(address)
        return page

    with ExitStack() as stack:
        yield open_
    assert errors == []


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """On a busy machine a phone may take over a second. The function sets how long a roll waits."""
    wait = partial(monkeypatch.setattr, "legendlog.table.witnesses.PATIENCE_SECONDS")
    wait(10)
    return wait


@pytest.fixture(scope="package")
def http():
    with httpx.Client(trust_env=False, timeout=30) as client:
        yield client


@pytest.fixture
def serve(stack):
    """Serves a campaign on loopback, and gives a function from a holder's title to their link."""

    def start(campaign, location=None, **options):
        links = stack.enter_context(
            serving(location or campaign.source.name, plain_answer, **options)
        )
        return lambda title: {h.title: link.url for h, link in links.current.items()}[title]

    return start


@pytest.fixture
def show(visit, tmp_path):
    def open_(campaign, fragment="#story", **options):
        write_page(campaign, tmp_path / "page.html")
        return visit((tmp_path / "page.html").as_uri() + fragment, **options)

    return open_


@pytest.fixture
def table(found, serve, visit):
    """Serves a campaign, and gives it with a function that opens a holder's page."""

    def start(*lines, **options):
        campaign = found(*lines, **options)
        link = serve(campaign)

        def sit(title, **how):
            page = visit(link(title), **{"phone": title not in ("Referee", "Viewers"), **how})
            if title != "Invitation":
                expect(page.locator("#connection")).to_have_text("Live")
            return page

        return campaign, sit

    return start


@pytest.fixture
def tables(monkeypatch):
    """The witnesses of each table that is served, through which a test can cheat."""
    made = []

    def make(seat_of):
        made.append(Witnesses(seat_of))
        return made[-1]

    monkeypatch.setattr("legendlog.web.link_holders.Witnesses", make)
    return made


@pytest.fixture
def live(tables, found, serve, visit):
    """A table, at which the test's own `campaign` asks the phones as the table's writer does."""
    campaign = found(*FIGHT)
    link = serve(campaign)
    campaign.writer.witness = ask = tables[0].ask

    def awake(page, *seats):
        waited(page, lambda: tables[0].seats() == [*seats], f"the phones of {seats}")
        return page

    def sit(seat="Ash", **how):
        page = visit(link(seat), phone=True, **how)
        waited(page, lambda: seat in tables[0].seats(), f"the phone of {seat}")
        return page

    return SimpleNamespace(campaign=campaign, link=link, ask=ask, sit=sit, awake=awake)
