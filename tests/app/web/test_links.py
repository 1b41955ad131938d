"""Links last until they are replaced, and belong to a character rather than to a name."""

import os
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from legendlog import Campaign
from legendlog.cli.serve import plain_answer
from legendlog.events.errors import BadInput
from legendlog.events.links import LinkStore
from legendlog.web import write_page, write_recap
from legendlog.web.links import Holder
from legendlog.web.server import serving
from tests.app.web.conftest import MADE_UP_HOST
from tests.app.web.tales import FIGHT
from tests.app.web.taps import free_port
from tests.conftest import missing

COR = "character Cor 6/9/12"


@contextmanager
def opened(location):
    with serving(location, plain_answer) as links:
        yield links


def tokens(links):
    return {holder.title: urlsplit(link.url).path for holder, link in links.current.items()}


def after_a_restart(location):
    with opened(location) as links:
        return tokens(links)


@pytest.mark.parametrize("postgres", [False, pytest.param(True, marks=pytest.mark.long)])
def test_links_outlast_a_restart_until_replaced(tmp_path, http, postgres):
    location = tmp_path / "tale.legend"
    if postgres:
        if not (server := os.environ.get("LEGENDLOG_TEST_POSTGRES")):
            missing("set LEGENDLOG_TEST_POSTGRES to the URL of a scratch database")
        location = f"{server}?campaign={uuid.uuid4().hex}"
    with Campaign.create(location, "rising") as campaign:
        for line in FIGHT:
            campaign.play(line)
    first = after_a_restart(location)
    assert len({*first.values()}) == 5
    with opened(location) as links:
        assert tokens(links) == first
        referee = next(iter(links.current.values())).url
        http.post(referee + "links", json={"role": "seat", "seat": "Ash"})
        second = tokens(links)
        bryn = links.current[Holder("seat", "Bryn")].url
        http.post(bryn + "proposals", json={"request": "1", "line": "bryn gains 2 fame"})
    assert [title for title in first if first[title] != second[title]] == ["Ash"]
    with opened(location) as links:
        assert tokens(links) == second
        news = http.get(links.current[Holder("referee")].url + "news?now").json()
        assert [each["line"] for each in news["proposals"]] == ["Bryn gains 2 fame"]


@pytest.mark.parametrize(
    ("lines", "heir"),
    [
        (["rename cor to Wren"], "Wren"),
        (["rename cor to Wren", "undo"], "Cor"),
        (["rename cor to Wren", COR], "Wren"),
        (["rename cor to Wren", "amend character Wren 6/9/12"], "Cor"),
        (["rename ash to Edda", "rename cor to Ash"], "Ash"),
        (["amend character Cor 12/9/6"], "Cor"),
        (["undo"], None),
        (["undo", COR], None),
        (["amend character Dag 6/9/12", COR], None),
    ],
)
def test_a_link_follows_its_character_while_the_table_is_closed(found, lines, heir):
    campaign = found(*FIGHT, COR)
    cors = after_a_restart(campaign.source.name)["Cor"]
    for line in lines:
        campaign.play(line)
    now = after_a_restart(campaign.source.name)
    assert [title for title, token in now.items() if token == cors] == [heir] * bool(heir)


def test_an_undone_characters_link_neither_reads_nor_plays(found, serve, http):
    campaign = found(*FIGHT, COR)
    link = serve(campaign)
    old = link("Cor")
    with campaign.batch():
        campaign.play("undo")
        campaign.play(COR)
    head = campaign.head
    roll = {"request": "1", "line": "cor rolls savvy"}
    assert http.post(old + "play", json=roll).status_code in (404, 409)
    assert [http.get(old + path).status_code for path in ("", "news?now", "luck")] == [404] * 3
    assert campaign.head == head
    assert http.post(link("Cor") + "play", json=roll).status_code == 200


def test_no_copy_holds_a_link_and_reading_writes_nothing(found, tmp_path, cli):
    campaign = found(*FIGHT)
    before = (file := tmp_path / "tale.legend").read_bytes()
    for command in ("sheet", "log", "verify"):
        assert cli(command, file).status == 0
    assert file.read_bytes() == before

    secret = [token.strip("/").encode() for token in after_a_restart(file).values()]
    (out := tmp_path / "out").mkdir()
    with Campaign.open(file, gm=True) as referees:
        for n, view in enumerate((campaign, referees)):
            view.export(out / f"{n}.jsonl")
            write_page(view, out / f"{n}.html")
            write_recap(view, out / f"{n}.md")
    campaign.backup(out / "backup.legend")
    copies = b"".join(path.read_bytes() for path in out.iterdir())
    assert [token for token in secret if token in copies] == []
    assert all(token in file.read_bytes() for token in secret)
    assert campaign.verify().ok


def test_a_file_that_cannot_be_written_is_served_and_says_so(found, http, monkeypatch):
    def refuse(*_, **__):
        raise BadInput("Cannot write to it: the file or its folder is read-only.")

    file = found(*FIGHT).source.name
    with monkeypatch.context() as patch:
        patch.setattr(LinkStore, "keep", refuse)
        with opened(file) as links:
            assert "read-only" in links.unsaved
    kept = after_a_restart(file)
    monkeypatch.setattr(LinkStore, "keep", refuse)
    with opened(file) as links:
        referee = next(iter(links.current.values())).url
        replaced = http.post(referee + "links", json={"role": "viewers", "seat": ""})
        assert (replaced.status_code, tokens(links)) == (409, kept)


@pytest.mark.long
def test_copy_replace_and_rename_in_the_browser(found, serve, visit):
    campaign, port = found(*FIGHT), free_port()
    link = serve(campaign, port=port, url=f"http://{MADE_UP_HOST}:{port}")
    referee, ash = visit(link("Referee") + "#links"), visit(link("Ash"), phone=True)
    expect(ash.locator("#connection")).to_have_text("Live")
    referee.click("[data-holder=Ash] >> text=Copy")
    referee.click("#tabs [data-view=story]")
    referee.press("#line", "Control+v")
    expect(referee.locator("#line")).to_have_value(old := link("Ash"))

    campaign.play("rename ash to Wren")
    expect(ash.locator("h1")).to_have_text("Wren")
    referee.click("#tabs [data-view=links]")
    referee.once("dialog", lambda dialog: dialog.dismiss())
    referee.click("[data-holder=Wren] >> text=Replace")
    assert link("Wren") == old
    for title in ("Wren", "Referee"):
        referee.once("dialog", lambda dialog: dialog.accept())
        referee.click(f"[data-holder={title}] button >> text=Replace")
        expect(referee.locator(f"[data-holder={title}] img")).to_be_visible()
        expect(referee.locator(f"[data-holder={title}] input")).to_have_value(link(title))
    expect(ash.locator("#connection")).to_have_text("Closed")
    expect(ash.locator("#menu")).to_be_hidden()
    expect(referee.locator("#connection")).to_have_text("Live")
