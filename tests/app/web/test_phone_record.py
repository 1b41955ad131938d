"""A phone's record of its stirs: shared by tabs, kept or lost by storage, saved and loaded."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from legendlog.cli.serve import plain_answer
from legendlog.web.links import Holder
from legendlog.web.server import serving
from tests.app.web.phones import assert_honest, changing_the_answer
from tests.app.web.tales import FIGHT
from tests.app.web.taps import catch_up, free_port, waited

NO_STORAGE = """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new Error("Storage is off."); } });"""


@pytest.mark.long
def test_two_tabs_share_one_record(live, browser):
    with browser.new_context() as context:
        tabs = context.new_page(), context.new_page()
        for tab in tabs:
            tab.goto(live.link("Ash"))
            assert_honest(tab, 0)
        live.awake(tabs[0], "Ash")
        for _ in range(20):
            live.campaign.play("roll d20")
        for tab in tabs:
            assert_honest(tab, 20)
            expect(tab.locator("#kept")).not_to_contain_text("never logged")


@pytest.mark.long
def test_a_phone_without_storage_stirs_and_accuses_nobody(live):
    page = live.sit(script=NO_STORAGE)
    live.campaign.play("roll d20")
    assert_honest(page, 1)
    expect(page.locator("#kept")).to_contain_text("cannot store the record")
    page.reload()
    assert_honest(page, 0)


@pytest.mark.long
def test_an_answer_that_cannot_be_stored_is_not_given_under_the_stored_id(live):
    page = live.sit()
    live.campaign.play("roll d20")
    page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('Full'); }; }")
    live.campaign.play("roll d20")
    assert_honest(page, 2)
    page.reload()
    page.click("#alarm-phone button")
    assert_honest(page, 1)


@pytest.mark.long
def test_the_record_outlasts_a_restart_and_a_rename_and_a_skipped_start(
    tables, found, visit, monkeypatch
):
    campaign, port = found(*FIGHT), free_port()

    def start(stack, seat):
        links = stack.enter_context(serving(campaign.source.name, plain_answer, port=port))
        campaign.writer.witness = tables[-1].ask
        return links.current[Holder("seat", seat)].url

    def roll():
        waited(page, tables[-1].seats, "a phone")
        campaign.play("roll d20")

    with ExitStack() as stack:
        page = visit(start(stack, "Ash"), phone=True)
        roll()
        assert_honest(page, 1)
    with ExitStack() as stack:
        start(stack, "Ash")
        roll()
        assert_honest(page, 2)
        page.goto("about:blank")
    for line in ("rename ash to Wren", *["note Time passes."] * 10):
        campaign.play(line)
    monkeypatch.setattr("legendlog.web.starting.RECENT_EVENTS", 6)
    with ExitStack() as stack:
        page.goto(start(stack, "Wren"))
        roll()
        expect(page.locator("#stirred")).to_contain_text("stirred 1 roll lately")
        expect(page.locator("#kept")).not_to_contain_text("never logged")
        page.click("#tabs [data-view=verify]")
        assert_honest(page, 3)


def save(page, path):
    page.click("#tabs [data-view=verify]")
    with page.expect_download() as saving:
        page.get_by_text("Save the record").click()
    saving.value.save_as(path)
    return json.loads(path.read_text())


def load(page, path, words="has been added"):
    page.set_input_files("#kept input", path)
    expect(page.locator("#loaded")).to_contain_text(words)


@pytest.mark.long
def test_a_saved_record_keeps_its_evidence_and_accuses_no_later_stir(live, tmp_path, monkeypatch):
    old, path = live.sit(), tmp_path / "record.json"
    live.campaign.play("roll d20")
    assert_honest(old, 1)
    save(old, path)
    live.campaign.play("roll d20")
    changing_the_answer(text="5a" * 16)(live, monkeypatch)
    live.campaign.play("roll d20")
    catch_up(old, live.campaign)
    save(old, later := tmp_path / "later.json")
    new = live.sit(script="// A browser that has forgotten all.")
    load(new, path)
    assert_honest(new, 1)
    expect(new.locator("#kept")).to_contain_text("2 rolls that this record cannot check")
    load(new, later)
    expect(new.locator("#alarm-stir")).to_contain_text("never sent it")
    load(live.sit("Bryn"), path, "of another character")
    path.write_text(path.read_text()[:-9])
    load(new, path, "damaged")


@pytest.mark.long
def test_a_record_that_is_full_lets_go_without_accusing(live, tmp_path):
    page, path = live.sit(), tmp_path / "record.json"
    live.campaign.play("roll d20")
    assert_honest(page, 1)
    record = save(page, path)
    lost = record["answers"][0] | {"seq": live.campaign.head.seq}
    path.write_text(
        json.dumps(record | {"answers": [lost | {"text": f"{n:032}"} for n in range(1999)]})
    )
    load(page, path)
    live.campaign.play("roll d20")
    expect(page.locator("#kept")).to_contain_text("let go of its oldest 1 answer")
    assert_honest(page, 1)
