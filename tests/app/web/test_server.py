"""The live table over HTTP, on loopback."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock
from urllib.parse import urljoin, urlsplit

import httpx
import pytest

from legendlog.engine.common import Roll
from legendlog.engine.playing.recording import RecordingTable
from legendlog.events.common import NoteMade
from legendlog.events.errors import Refused
from legendlog.web.server import base_url
from tests.app.web.tales import FIGHT, SECRET_WORDS, SECRETS, assert_no_secrets


@pytest.fixture
def table(found, serve, http):
    campaign = found(*FIGHT, *SECRETS)
    link = serve(campaign)

    def play(who, line, request="1", **more):
        body = {"request": request, "line": line}
        return http.post(link(who) + "play", json=body, **more)

    return SimpleNamespace(campaign=campaign, link=link, play=play)


def kinds_after(campaign, head):
    return [event.wire for beat in campaign.since(head) for event in beat.events]


def test_a_retry_rolls_once(table):
    head = table.campaign.head
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: table.play("Ash", "ash rolls d20").json(), range(4)))
    assert [(each["seq"], each["last"]) for each in answers] == [(head.seq + 1, head.seq + 3)] * 4
    assert kinds_after(table.campaign, head) == ["command.issued", "dice.rolled", "roll.totalled"]


def test_a_seat_acts_only_for_itself(table):
    head = table.campaign.head
    for line, words in {
        "bryn rolls savvy": "acts only for Ash",
        "roll d20": "acts only for Ash",
        "undo": "Only the referee",
        "session end": "Only the referee",
        "sheet": "Only the referee",
        "secret ash rolls savvy": "Only the referee",
        "ash rolls savvy rolled 1": "Physical dice",
        "party from nobodies": "Files cannot be loaded",
        "ash overcomes lurker with savvy": "There is no obstacle",
    }.items():
        answer = table.play("Ash", line)
        assert (answer.status_code, words in answer.text) == (409, True), line
    assert table.play("Viewers", "ash rolls savvy").status_code == 403
    assert table.campaign.head == head


def test_a_roll_that_fails_after_its_draw_tells_no_dice(table, monkeypatch):
    def fail(dealer):
        if faces := [event.dice for event in dealer.events if event.wire == "dice.rolled"]:
            raise Refused(f"The dice were {faces}.")

    campaign = table.campaign
    head = campaign.head
    with monkeypatch.context() as patch:
        patch.setattr(RecordingTable, "finish", fail)
        failed = table.play("Ash", "ash rolls d20")
    assert failed.text == "That roll cannot be made now. Ask the referee."
    assert campaign.head == head
    assert table.play("Ash", "ash rolls savvy").status_code == 200


PLAIN = "The table could not do that. The referee can try it to see why."


@pytest.mark.parametrize("fate", ["moved or removed", "replaced by an older copy"])
def test_only_the_referee_is_told_what_became_of_the_file(found, serve, http, tmp_path, fate):
    campaign = found(*FIGHT)
    file = Path(campaign.source.name)
    older = file.read_bytes()
    campaign.play("note The copy lacks this.")
    link = serve(campaign)
    assert http.get(link("Ash") + "menu").is_success
    if fate == "moved or removed":
        file.rename(tmp_path / "elsewhere")
    else:
        file.write_bytes(older)
    move = {"line": "ash rolls d20"}
    sent = {"preview": move, "play": move | {"request": "1"}}
    sent["proposals"] = sent["play"] | {"ticket": "a" * 32}
    for who, paths in {"Ash": sent, "Invitation": ("preview", "proposals")}.items():
        answers = [http.post(link(who) + path, json=sent[path]) for path in paths]
        answers.append(http.get(link(who) + "menu"))
        assert {(each.status_code, each.text) for each in answers} == {(409, PLAIN)}
    whole = http.post(link("Referee") + "play", json=sent["play"]).text
    assert whole.startswith(f"{file} was {fate}")
    assert "played here are safe in" in whole and "\nlegendlog import " in whole


def test_only_the_referees_preview_names_a_fault_in_the_game(table, http, monkeypatch):
    monkeypatch.setattr(Roll, "run", lambda _, dealer: dealer.report(NoteMade("Not its kind.")))
    move = {"line": "ash rolls d20"}
    for sent in (move, move | {"proposing": True}):
        assert http.post(table.link("Ash") + "preview", json=sent).text == PLAIN
    told = http.post(table.link("Referee") + "preview", json=move).json()["problem"]
    assert "NoteMade" in told


def test_a_seat_does_not_pass_to_a_foe_of_the_same_name(found, serve, http):
    campaign = found("session start", "party from wardens", game="lamashtu")
    link = serve(campaign)("Ash")
    campaign.play("undo")
    head = campaign.play("foe bandit as Ash").entries[-1].seq
    body = {"request": "1", "line": "ash rolls d20"}
    assert http.post(link + "play", json=body).status_code in (404, 409)
    assert http.get(link + "menu").status_code == 404
    assert campaign.head.seq == head


def test_only_the_referee_receives_secrets(table, http):
    paths = [
        "",
        "news",
        "earlier",
        "luck",
        "links",
        "menu",
        "menu?topic=all",
        "deadly",
        "recap",
        "recaps",
        "discord",
        *(f"audit?seq={n}" for n in range(10, 24)),
    ]
    for who in ("Ash", "Viewers", "Invitation"):
        texts = [http.get(table.link(who) + path).text for path in paths]
        for path, body in (("preview", {"wire": "rising.overcome"}), ("complete", {"line": ""})):
            texts.append(http.post(table.link(who) + path, json=body).text)
        assert_no_secrets(" ".join(texts), table.campaign)
        assert table.link("Referee") not in " ".join(texts)
    assert all(word in http.get(table.link("Referee") + "news").text for word in SECRET_WORDS)


def test_every_request_needs_a_link_and_links_can_be_replaced(table, http):
    old = table.link("Ash")
    base = old.rsplit("/", 2)[0]
    for path in ("/", "/news", "/wrong/", "/wrong/news"):
        assert http.get(base + path, follow_redirects=True).status_code == 404
    seen = http.get(old + "news").json()
    has = {"epoch": seen["epoch"], "beats": len(seen["beats"]), "lines": len(seen["lines"])}
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(http.get, old + "news", params=has)
        http.post(table.link("Referee") + "links", json={"role": "seat", "seat": "Ash"})
        assert waiting.result().status_code == 404
    assert [http.get(url).status_code for url in (old, table.link("Ash"))] == [404, 200]


def test_other_sites_are_refused(table, http):
    head = table.campaign.head
    for headers in (
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "other.example"},
    ):
        assert table.play("Referee", "note x", headers=headers).status_code == 403
        assert http.get(table.link("Referee") + "news", headers=headers).status_code == 403
    assert table.campaign.head == head
    clicked = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert http.get(table.link("Ash"), headers=clicked).status_code == 200


def test_bad_requests_get_a_plain_answer(table, http):
    url = table.link("Ash")
    for body, status in ((b"{", 400), (b"[]", 400), (b'{"line":5}', 400), (b" " * 130_000, 413)):
        assert http.post(url + "play", content=body).status_code == status
    assert table.play("Ash", "ash rolls savvy", request="").status_code == 400
    assert http.get(url + "news?beats=-1").status_code == 400


def test_the_command_prints_links_and_stops_quietly(found, http, cli):
    campaign = found(*FIGHT)
    command = [sys.executable, "-m", "legendlog", "serve", campaign.source.name, "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    heed = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([*command, "--json"], **pipes, **heed) as server:
        try:
            links = [json.loads(server.stdout.readline()) for _ in range(4)]
            campaign.play("character Cor 6/9/12")
            links.append(json.loads(server.stdout.readline()))
            holders = [link["seat"] or link["role"] for link in links]
            assert holders == ["referee", "viewers", "Ash", "Bryn", "Cor"]
            address = urlsplit(links[-1]["url"])
            assert address.hostname == "127.0.0.1"
            assert "<h1>Cor</h1>" in http.get(links[-1]["url"]).text
            busy = cli("serve", "tale.legend", "--port", address.port)
            assert (busy.status, "Try another" in busy.err) == (2, True)
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(20), server.stderr.read()) == (0, "")


def test_a_link_without_its_last_slash_stays_under_a_proxys_path(found, serve):
    token = urlsplit(link := serve(found())("Referee")).path.strip("/")
    moved = httpx.get(link.rstrip("/"), trust_env=False).headers["location"]
    typed = f"https://table.example/game/{token}"
    assert urljoin(typed, moved) == f"{typed}/"


def test_links_name_the_home_network_when_listening_everywhere(monkeypatch):
    monkeypatch.setattr("legendlog.web.links.socket", sockets := MagicMock())
    sockets.socket.return_value.__exit__.return_value = False
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = "10.0.0.7", 50_000
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", ("::1",), "192.168.1.9")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert base_url("0.0.0.0", 80) == "http://10.0.0.7:80"
    probe.connect.side_effect = OSError("Network is unreachable")
    assert base_url("0.0.0.0", 80) == "http://192.168.1.9:80"
    assert base_url("127.0.0.1", 80, "https://table.example/") == "https://table.example"
