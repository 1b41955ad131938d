"""Posting to Discord, against a stand-in on the loopback that follows Discord's API docs."""

import json
import os
import re
import shutil
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest
from playwright.sync_api import expect

from legendlog import Campaign
from legendlog.events.errors import BadInput, Refused
from legendlog.web import write_page
from legendlog.web.discord import Poster, poster
from legendlog.web.discord.webhook import path_of
from legendlog.web.recap import recap

TOKEN = "made-up_" + "t0ken" * 12
ADDRESS = f"https://discord.com/api/webhooks/1234567890/{TOKEN}"
PATH = f"/api/v10/webhooks/1234567890/{TOKEN}?wait=true"


class StandIn(ThreadingHTTPServer):
    """It gives the `answers` that a test lines up, and after those accepts each message."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Webhook, bind_and_activate=False)
        self.server_bind()
        self.answers, self.posted, self.times, self.free = [], [], [], Event()
        self.free.set()

    def start(self):
        self.server_activate()
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.times.append(time.time())
        server.free.wait()
        status, headers, body = server.answers.pop(0) if server.answers else (200, {}, {})
        fits = 0 < len(message["content"].encode("utf-16-le")) // 2 <= 2_000
        if not (self.path == PATH and fits and message["allowed_mentions"] == {"parse": []}):
            status = 400
        if status == 200:
            server.posted.append(message["content"])
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def unstarted(monkeypatch, tmp_path):
    with StandIn() as server:
        monkeypatch.setenv("LEGENDLOG_DISCORD_PORT", str(server.server_address[1]))
        monkeypatch.setenv("LEGENDLOG_DISCORD", str(tmp_path / "settings" / "discord"))
        monkeypatch.setattr(poster, "LOOK_SECONDS", 0.02)
        monkeypatch.setattr(poster, "RETRY_SECONDS", 0.05)
        yield server


@pytest.fixture
def discord(unstarted):
    unstarted.start()
    yield unstarted
    unstarted.shutdown()


@pytest.fixture
def campaign(found):
    return found("character Ash hp 9", game="freeform")


@pytest.fixture
def posting(campaign, discord):
    with closing(Poster(campaign.source.path)) as started:
        started.connect(ADDRESS)
        until(lambda: discord.posted)
        discord.posted.clear()
        yield started


def until(done):
    end = time.monotonic() + 20
    while not done():
        assert time.monotonic() < end
        time.sleep(0.01)


def play(campaign, *lines):
    return [campaign.play(line) for line in lines]


def receipts(*texts):
    return re.findall(r"\d+:[0-9a-f]{32}", " ".join(map(str, texts)))


def test_receipts_are_posted_by_themselves_and_rolls_are_not(campaign, posting, discord):
    beats = play(campaign, 'session start "@everyone *run*"', "ash rolls d20", "session end")
    until(lambda: len(discord.posted) == 2)
    assert receipts(*discord.posted) == receipts(*beats) != []
    assert "session 1 opens: @\u200beveryone \\*run\\*." in discord.posted[0]


def test_only_open_rolls_are_posted_and_an_undo_follows_them(campaign, posting, discord):
    play(campaign, "session start", "ash rolls d20 to dawdle")
    posting.post_rolls(True)
    play(campaign, "secret roll d20 to lurk", "ash rolls d20 to climb", "undo", "session end")
    until(lambda: "closes" in "".join(discord.posted))
    text = "\n".join(discord.posted)
    assert text.count("climb") == text.count("Taken back") == 1
    assert not any(word in text for word in ("lurk", "secret", "dawdle"))


def test_a_long_recap_arrives_in_order_once_within_the_rate_limits(campaign, posting, discord):
    play(campaign, "session start", *(f"note {n} {'word ' * 300}" for n in range(3)))
    until(lambda: discord.posted)
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.3"}
    discord.answers += [(429, {}, {"retry_after": 0.4}), (200, spent, {})]
    posting.post_recap(pieces := recap(campaign, 1))
    with pytest.raises(Refused, match="sent already"):
        posting.post_recap(pieces)
    until(lambda: discord.posted[1:] == pieces)
    limited, first, second = discord.times[2:5]
    assert first - limited >= 0.39 and second - first >= 0.29


def test_a_restart_repeats_nothing_and_a_backlog_is_no_flood(campaign, posting, discord):
    play(campaign, "session start")
    until(lambda: discord.posted)
    posting.close()
    beats = play(campaign, *["session end", "session start"] * 4)
    with closing(Poster(campaign.source.path)), closing(Poster(campaign.source.path)):
        until(lambda: len(discord.posted) == 3)
    Poster(campaign.source.path).close()
    assert sorted(receipts(*discord.posted[1:])) == sorted(receipts(*beats[-2:]))


def test_a_copy_of_the_campaign_posts_nothing(campaign, posting, tmp_path):
    with closing(Poster(shutil.copy(campaign.source.path, tmp_path / "copy.legend"))) as other:
        assert posting.status().connected and not other.status().connected


def test_what_could_not_be_sent_waits_until_it_can(campaign, unstarted):
    with closing(Poster(campaign.source.path)) as posting:
        posting.connect(ADDRESS)
        until(lambda: "cannot be reached" in posting.problem)
        unstarted.start()
        until(lambda: unstarted.posted and not posting.problem)
    unstarted.shutdown()
    assert len(unstarted.posted) == 1


@pytest.mark.parametrize(
    ("status", "words"), [(404, "no longer accepts"), (400, "refused"), (502, "did not confirm")]
)
def test_a_failure_is_shown_and_not_tried_again(campaign, posting, discord, status, words):
    discord.answers.append((status, {}, {"message": ADDRESS}))
    play(campaign, "session start")
    until(lambda: words in posting.status().problem)
    posting.close()
    assert len(discord.times) == 2 and TOKEN not in repr(posting.status())
    assert posting.status().connected == (status != 404)


@pytest.mark.parametrize(
    "address",
    [
        ADDRESS.replace("https", "http"),
        ADDRESS.replace("discord.com", "discord.com.example.test"),
        ADDRESS.replace("discord.com", "discord.com@example.test"),
        ADDRESS.replace("api/webhooks", "channels"),
        f"{ADDRESS}/github",
    ],
)
def test_any_other_address_is_refused_without_being_repeated(address):
    with pytest.raises(BadInput, match="Copy Webhook URL") as refusal:
        path_of(address)
    assert TOKEN not in str(refusal.value)


def test_addresses_as_people_paste_them():
    assert path_of(f" <{ADDRESS.replace('discord.com', 'ptb.discordapp.com')}>\n") == PATH
    assert path_of(f"{ADDRESS}?thread_id=77") == f"{PATH}&thread_id=77"


def test_a_silent_discord_holds_up_no_play_and_the_address_stays_private(
    campaign, discord, serve, http, tmp_path, caplog
):
    caplog.set_level("DEBUG")
    links = serve(campaign)
    discord.free.clear()
    for title in ("Ash", "Viewers"):
        assert http.post(f"{links(title)}discord", json={"address": ADDRESS}).status_code == 403
    said = http.post(f"{links('Referee')}discord", json={"address": ADDRESS}).text
    until(lambda: discord.times)
    line = {"request": "a", "line": "session start"}
    assert http.post(f"{links('Referee')}play", json=line).json()["seq"] and not discord.posted
    discord.free.set()
    until(lambda: len(discord.posted) == 2)
    http.post(f"{links('Referee')}backup", json={})
    write_page(Campaign(campaign.source, gm=True), tmp_path / "page.html")
    for path in ("", "news?now", "discord", "links", "recap"):
        said += http.get(links("Referee") + path).text
    assert TOKEN not in said + caplog.text
    (kept,) = (p for p in tmp_path.rglob("*") if p.is_file() and TOKEN.encode() in p.read_bytes())
    assert kept == tmp_path / "settings" / "discord"
    assert os.name == "nt" or kept.stat().st_mode & 0o077 == 0


def test_the_referee_connects_posts_the_recap_and_sees_a_failure(campaign, discord, serve, visit):
    play(campaign, "session start", "note The toll is salt.", "secret note Her uncle.")
    page = visit(serve(campaign)("Referee") + "#links", phone=True)
    for address, words in (("https://example.test/", "not a Discord"), (ADDRESS, "Connected.")):
        page.get_by_label("Webhook address").fill(address)
        page.get_by_role("button", name="Connect", exact=True).click()
        expect(page.locator("#discord")).to_contain_text(words)
    page.locator("#tabs").get_by_text("Recap").click()
    page.get_by_role("button", name="Post to Discord").click()
    until(lambda: len(discord.posted) == 2)
    assert "The toll is salt." in discord.posted[1] and "uncle" not in discord.posted[1]
    discord.answers.append((404, {}, {}))
    play(campaign, "session end")
    expect(page.locator("#alarms")).to_contain_text("no longer accepts")
