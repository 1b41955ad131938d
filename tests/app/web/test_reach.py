"""The ways by which a phone comes to the table: plain HTTP, a proxy, a QR code, PostgreSQL."""

import os
import ssl
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread

import httpx
import pytest
from playwright.sync_api import expect

from legendlog import Campaign
from tests.app.web.conftest import MADE_UP_HOST
from tests.app.web.tales import FIGHT
from tests.app.web.taps import free_port, rolls, run, tap
from tests.conftest import missing


def roll_and_verify(page, campaign):
    page.click("[data-wire='rising.test']")
    tap(page, "savvy")
    page.click("#do")
    expect(page.locator("#kept .own.passed")).to_have_count(1)
    campaign.play("session end")
    page.click("#tabs [data-view=verify]")
    expect(page.locator("#verdict.passed")).to_contain_text(campaign.receipt())
    expect(page.locator("[data-check=Dice]")).to_contain_text("1 die recomputed")
    assert rolls(campaign) == 1


def test_a_phone_on_plain_http_rolls_and_verifies(found, serve, visit):
    campaign, port = found(*FIGHT), free_port()
    page = visit(serve(campaign, port=port, url=f"http://{MADE_UP_HOST}:{port}")("Ash"), phone=True)
    assert page.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
    roll_and_verify(page, campaign)


@pytest.fixture
def proxy(stack):
    """An HTTPS proxy on loopback. It gives its address, and the port that it passes `/game` to."""
    import trustme

    port = free_port()
    client = stack.enter_context(httpx.Client(trust_env=False, timeout=60))

    class Passing(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = [pair for pair in self.headers.items() if pair[0].lower() != "host"]
            url = f"http://127.0.0.1:{port}{self.path.removeprefix('/game')}"
            with suppress(OSError, httpx.TransportError):
                answer = client.request(self.command, url, headers=headers, content=body)
                self.send_response_only(answer.status_code)
                for name in ("Content-Type", "Legendlog-Table"):
                    self.send_header(name, answer.headers[name])
                self.send_header("Content-Length", len(answer.content))
                self.end_headers()
                self.wfile.write(answer.content)

        do_POST = do_GET

    server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Passing))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert(MADE_UP_HOST).configure_cert(context)
    server.socket = context.wrap_socket(server.socket, True, do_handshake_on_connect=False)
    Thread(target=server.serve_forever, daemon=True).start()
    stack.callback(server.shutdown)
    return f"https://{MADE_UP_HOST}:{server.server_port}/game", port


@pytest.mark.long
def test_a_table_behind_an_https_proxy(found, serve, visit, proxy):
    campaign, (url, port) = found(*FIGHT), proxy
    link = serve(campaign, port=port, url=url)("Ash")
    assert link.startswith(f"{url}/")
    roll_and_verify(visit(link, phone=True, ignore_https_errors=True), campaign)


@pytest.mark.long
def test_each_qr_code_is_its_link(found, serve, visit, capsys):
    import numpy
    import zxingcpp
    from PIL import Image

    from legendlog.cli.serve import _show_link
    from legendlog.web.links import VIEWERS, Link

    def read(picture):
        return zxingcpp.read_barcode(picture, zxingcpp.BarcodeFormat.QRCode).text

    link = serve(found(*FIGHT))
    page = visit(link("Referee") + "#links")
    for title in ("Ash", "Viewers"):
        page.click(f"[data-holder={title}] summary")
        (code := page.locator(f"[data-holder={title}] img")).evaluate("(image) => image.decode()")
        assert read(Image.open(BytesIO(code.screenshot()))) == link(title)

    # In the terminal each character is two cells high, and its blocks are the light ones.
    _show_link(Link(VIEWERS, link("Viewers")), qr=True)
    lines = [line for line in capsys.readouterr().out.splitlines() if "█" in line or "▀" in line]
    cells = [[each in lit for each in line] for line in lines for lit in ("█▀", "█▄")]
    picture = numpy.kron(cells, numpy.full((6, 6), 255)).astype("uint8")
    assert read(picture) == link("Viewers")


@pytest.mark.long
def test_a_table_on_postgresql(serve, visit, stack):
    if not (server := os.environ.get("LEGENDLOG_TEST_POSTGRES")):
        missing("set LEGENDLOG_TEST_POSTGRES to the URL of a scratch database")
    postgres = f"{server}?campaign={uuid.uuid4().hex}"
    campaign = stack.enter_context(Campaign.create(postgres, "rising"))
    for line in FIGHT:
        campaign.play(line)
    link = serve(campaign, location=postgres)
    referee, ash = visit(link("Referee")), visit(link("Ash"), phone=True)
    expect(referee.locator("#connection")).to_have_text("Live")
    run(referee, "secret obstacle Lurker monster 3")
    referee.fill("#line", "reveal lurker")
    referee.press("#line", "Enter")
    referee.get_by_text("Publish these words").click()
    expect(ash.locator("[data-combatant=Lurker]")).to_be_visible()
    roll_and_verify(ash, campaign)
    assert "postgresql://" not in ash.content()
