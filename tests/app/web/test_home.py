"""`serve` with a folder: the referee's campaigns."""

import json
import ntpath
import shutil
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from urllib.parse import quote, urlsplit

import pytest
from markupsafe import escape
from playwright.sync_api import expect

from legendlog import Campaign, fairness
from legendlog.cli.serve import plain_answer
from legendlog.engine.declaring.registry import game_named
from legendlog.replays.sources import ReadOptions
from legendlog.web.folder import Folder
from legendlog.web.server import serving_folder
from tests.app.web.tales import FIGHT
from tests.app.web.taps import free_port


@pytest.fixture
def home(tmp_path):
    port = free_port()

    @contextmanager
    def start():
        with serving_folder(tmp_path, plain_answer, port=port) as house:
            yield house.referees_link().url

    return start


def links(http, url, file):
    found = http.get(f"{url}campaigns/{file}/links").json()["links"]
    return {link["title"]: link["url"] for link in found}


def test_only_the_referees_token_opens_the_folder(found, home, http):
    found(*FIGHT)
    with home() as url:
        ours = links(http, url, "tale.legend")
        for other in (ours["Ash"], ours["Viewers"], ours["Invitation"], url[:-3] + "/"):
            for path in ("campaigns", "campaigns/tale.legend/", "campaigns/tale.legend/news?now"):
                assert http.get(other + path).status_code == 404
            for path in ("campaigns", "drop", "verdict", "import"):
                assert http.post(other + path, json={}).status_code == 404
        assert http.get(url + "campaigns", headers={"Origin": "null"}).status_code == 403
        assert http.get(url + "campaigns/none.legend/").status_code == 404
        replaced = http.post(ours["Referee"] + "links", json={"role": "referee", "seat": ""})
        assert [http.get(old).status_code for old in (url, ours["Referee"])] == [404, 404]
    with home() as new:
        assert replaced.json()["links"][0]["url"].startswith(new)


def test_a_players_link_opens_its_own_campaign_after_a_restart(found, home, http, tmp_path):
    found(*FIGHT)
    with home() as first:
        ash = links(http, first, "tale.legend")["Ash"]
    shutil.copy(tmp_path / "tale.legend", tmp_path / "a copy.legend")
    for _ in range(2):
        with home() as url:
            assert url == first
            assert links(http, url, "a copy.legend")["Ash"] != ash
            assert 'data-title="Tale"' in http.get(ash).text


def test_bad_names_and_files_get_one_message(found, home, http, tmp_path):
    found()
    (tmp_path / "junk.legend").write_text("junk")
    with home() as url:
        for title in ("", " ", "a\0b", "x" * 81, "沼" * 61, "TALE"):
            made = http.post(url + "campaigns", json={"title": title, "game": "rising"})
            assert (made.status_code, "name" in made.text) == (409, True), title
        listed = http.get(url + "campaigns").json()["campaigns"]
        problems = {each["file"]: "problem" in each for each in listed}
        assert problems == {"junk.legend": True, "tale.legend": False}
        assert http.get(url + "campaigns/junk.legend/").status_code == 409
        other = http.post(url + "verdict", json={"path": str(tmp_path / "tale.legend")})
        assert "no longer here" in other.text
        path = http.post(url + "drop?name=../notes.txt", content=b"Dear diary").json()
        judged = http.post(url + "verdict", json={"path": path})
        assert (judged.status_code, path in judged.text) == (409, False)


def test_serve_alone_opens_the_browser_on_this_folder(cli, http, monkeypatch):
    def browse(url):
        pages.append((urlsplit(url).hostname, http.get(url).text))
        raise KeyboardInterrupt

    pages = []
    monkeypatch.setattr("webbrowser.open", browse)
    assert cli("serve", "--port", 0, "--no-qr").status == 0
    ((host, page),) = pages
    assert (host, "<h1>Your campaigns</h1>" in page) == ("127.0.0.1", True)


def foundry_chat(faces):
    def message(n, face):
        die = {
            "class": "Die",
            "number": 1,
            "faces": 20,
            "results": [{"result": face, "active": True}],
        }
        roll = json.dumps({"class": "Roll", "formula": "1d20", "terms": [die], "total": face})
        when = 1_700_000_000_000 + 60_000 * n
        return {
            "_id": f"m{n:015}",
            "timestamp": when,
            "speaker": {"alias": "Pell"},
            "rolls": [roll],
        }

    return "\n".join(json.dumps(message(*each)) for each in enumerate(faces)).encode()


@pytest.mark.long
def test_making_opening_judging_and_importing(home, visit, tmp_path):
    with home() as url:
        page = visit(url)
        expect(page.locator("#folder")).to_contain_text("There are none")
        page.fill("#title", "Tom's café")
        page.select_option("#game", "mist")
        page.click("#founding button")
        expect(page.locator("#menu")).to_contain_text("Nobody is at the table yet")
        page.click("text=All campaigns")
        expect(page.locator(".campaign")).to_contain_text("Legend in the Mist")

        chat = {"name": "messages.db", "mimeType": "text/plain", "buffer": foundry_chat([1] * 200)}
        page.set_input_files("#dropped", chat)
        expect(page.locator("#fairness")).to_contain_text("biased", timeout=60_000)
        page.fill("#judgement [name=title]", "Old rolls")
        page.click("#judgement button.primary")
        expect(page.locator("#imported")).to_contain_text("Added 200 rolls")
        expect(page.locator(".campaign")).to_have_count(2)
        page.click("text=Open the campaign")
        expect(page.locator("#told")).to_contain_text("Pell")
    with Campaign.open(tmp_path / "Old rolls.legend") as campaign:
        assert campaign.reader.game.name == "freeform"


DOUBTFUL = "Player,Name,Date,Roll,Result\n" + "Zoë,Ash,3/4/2024,7,12\nPim,Bryn,5/4/2024,20,25\n"


def test_a_table_that_leaves_doubts_is_asked_about_and_imported(home, visit, tmp_path):
    def answer(words, **answers):
        expect(page.locator("#judgement .problem")).to_have_text(f"Cannot read ours.csv: {words}.")
        for name, label in answers.items():
            page.select_option(f"[name={name}]", label=label)
        page.click(".questions button")

    with home() as url:
        page = visit(url, phone=True)
        expect(page.locator("#folder")).to_contain_text("There are none")
        table = {"name": "ours.csv", "mimeType": "text/csv", "buffer": DOUBTFUL.encode("cp1252")}
        page.set_input_files("#dropped", table)
        answer("it is not UTF-8 text", encoding="Excel's plain CSV, in Western Europe or America")
        answer('the faces could be in "Roll" or "Result"', face_column="Roll (7, …)")
        page.fill("[name=sides]", "20")
        answer("the table does not say which die was thrown")
        answer('the roller\'s name could be in "Player" or "Name"', who_column="Player (Zoë, …)")
        doubt = 'the date "3/4/2024" on line 2 could have the day or the month first'
        answer(doubt, date_order="Day first: 3/4 is 3 April")
        expect(page.locator("[name=date_order]")).to_have_value("dmy")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.click("#judgement button.primary")
        expect(page.locator("#imported")).to_contain_text("Added 2 rolls", timeout=60_000)
    with Campaign.open(tmp_path / "ours.legend") as campaign:
        events = [line.event for line in campaign.events()]
    rolls = [(each.who, each.when[:10]) for each in events if each.wire == "roll.imported"]
    assert rolls == [("Zoë", "2024-04-03"), ("Pim", "2024-04-05")]
    assert [each.dice for each in events if each.wire == "dice.rolled"] == [((20, 7),), ((20, 20),)]


def test_no_problem_with_a_file_sends_the_page_to_the_command_line(home, http):
    def post(path, content, **more):
        dropped = http.post(url + "drop?name=ours.txt", content=content).json()
        found = http.post(url + path, json={"path": dropped, **more}).json()
        assert "--" not in found.get("problem", "")
        return [question["name"] for question in found["questions"]]

    with home() as url:
        assert post("verdict", b"3\n5\n") == ["sides"]
        assert post("verdict", b"3\n9\n", options={"sides": 6}) == ["sides"]
        assert post("verdict", b"Who,Got\nAsh,3\nPim,4\n") == ["face_column"]
        assert post("verdict", b"Roll,Die\n25,d20\n") == ["face_column", "sides"]
        assert post("verdict", "Roll\n3\n".encode("utf-16-le")) == ["encoding"]
        assert post("import", b"3 5 1 2 6 4", options={"sides": 6}, title="Old") == ["sides"]
        again = {"options": {"sides": 6}, "file": "Old.legend"}
        assert post("import", b"1 2 6 4 4 3", **again) == ["sides", "overlap"]


@pytest.mark.long
def test_a_foundry_folder_is_judged_as_on_the_command_line(home, visit, samples):
    folder = samples / "foundry" / "v11-messages"
    with home() as url:
        page = visit(url)
        page.set_input_files("#dropped", sorted(folder.iterdir()))
        for sentence in fairness(folder).read.sentences():
            expect(page.locator("#judgement")).to_contain_text(sentence, timeout=60_000)


# Python 3.13 moved this check.
is_reserved = getattr(ntpath, "isreserved", lambda name: PureWindowsPath(name).is_reserved())

TITLES = [
    "Curse of the Marsh: Part 2",
    'Who? What*/Why\\ <"Us"> | [Them] #1, 100%3A',
    "../out",
    "...and Back Again.",
    "CON",
    "Nul. Again",
    "Half-Moon Bay",
    "Spider-Men",
    "沼" * 60,
]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_may_hold_what_a_files_name_cannot(home, http, tmp_path, title):
    with home() as url:
        file = http.post(url + "campaigns", json={"title": title, "game": "rising"}).json()
        assert (tmp_path / file).is_file() and not file.startswith(".")
        assert not (set(file) & set('<>:"/\\|?*') or is_reserved(file))
        assert [each["title"] for each in http.get(url + "campaigns").json()["campaigns"]] == [
            title
        ]
        desk = f"{url}campaigns/{quote(file, safe='')}/"
        assert f'data-title="{escape(title)}"' in http.get(desk).text
        assert http.post(desk + "backup", json={}).is_success
        again = http.post(url + "campaigns", json={"title": title.lower(), "game": "rising"})
        assert "already a campaign" in again.text


@pytest.mark.long
def test_a_campaign_is_made_with_a_described_preset(home, visit, tmp_path):
    with home() as url:
        page = visit(url, phone=True)
        for name in ("mist", "lamashtu"):
            page.select_option("#game", name)
            for key, preset in game_named(name).editions.presets.items():
                offer = page.locator(f"#presets label:has([value='{key}'])")
                expect(offer).to_contain_text(preset.about)
        page.check("#presets [value=brisk]")
        page.fill("#title", "Curse of the Marsh: Part 2")
        page.click("#founding button")
        expect(page.locator("h1")).to_have_text("Curse of the Marsh: Part 2")
    (file,) = tmp_path.glob("*.legend")
    with Campaign.open(file, gm=True) as campaign:
        assert campaign.state().rules.offensive == 2


@pytest.mark.long
def test_a_dropped_backup_is_restored_beside_its_campaign(found, home, visit, tmp_path):
    campaign = found(*FIGHT, "secret note The troll is a prince.")
    backup, head = campaign.backup().path, campaign.head
    campaign.play("note Later.")
    with home() as url:
        page = visit(url)
        expect(page.locator(".campaign")).to_have_count(1)
        page.set_input_files("#dropped", backup)
        expect(page.locator("#judgement [name=title]")).to_have_value("Tale (restored)")
        page.get_by_role("button", name="Restore").click()
        expect(page.locator("#imported")).to_contain_text(f"Restored {head.seq} events")
        expect(page.locator("#imported")).to_contain_text("could repeat dice")
        page.click("text=Open the campaign")
        expect(page.locator("#told")).to_contain_text("prince")
    with Campaign.open(tmp_path / "Tale (restored).legend", gm=True) as restored:
        assert restored.head == head and restored.verify().ok


def test_no_refusal_names_an_option_of_the_command_line(found, home, http, tmp_path):
    campaign = found(*FIGHT, "secret note The troll is a prince.")
    campaign.export(players := tmp_path / "players.jsonl")
    with home() as url:
        path = http.post(url + "drop?name=players.jsonl", content=players.read_bytes()).json()
        wrong = http.post(url + "import", json={"path": path, "title": "New", "game": "mist"})
        made = http.post(url + "import", json={"path": path, "title": "New"})
        assert "without the referee's secrets" in made.json()["words"]
        note = {"request": "1", "line": "note Onward."}
        refusals = [
            wrong,
            http.post(url + "campaigns/New.legend/play", json=note),
            http.post(url + "campaigns/tale.legend/play", json=note | {"line": "reveal zebra"}),
        ]
        for refusal in refusals:
            assert (refusal.status_code, "--" in refusal.text) == (409, False), refusal.text
        shown = http.post(url + "campaigns/tale.legend/preview", json={"line": "reveal zebra"})
        assert "zebra" in shown.json()["problem"] and "--" not in shown.text


def test_an_import_of_chat_lists_what_it_leaves_out_in_both_places(cli, tmp_path):
    chat = Path(__file__).parents[2] / "replays" / "sources" / "cases" / "pf1-take-ten.db"
    in_browser = Folder(tmp_path).bring_in(chat, ReadOptions(), "", "Old", "")["words"]
    for words in in_browser, cli("import", "new.legend", chat).out:
        assert "Take 10 and Take 20: 40" in words
        assert "Left out: any words that came with a roll" in words
