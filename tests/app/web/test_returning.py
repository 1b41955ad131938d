"""Coming back to the table: after a restart, through a faulty tunnel, or by the invitation."""

import shutil
from contextlib import ExitStack, contextmanager
from threading import Event

import pytest
from playwright.sync_api import expect

from legendlog.cli.serve import plain_answer
from legendlog.web.server import serving, serving_folder
from tests.app.web.tales import FIGHT
from tests.app.web.taps import catch_up, choose, do, free_port, rolls, start, tap, told, waited

TICKET = "7c" * 16
COR = {"ticket": TICKET, "request": "1", "line": "character Cor 6/9/12"}


class Restartable:
    """A campaign that is served at one address, however often it is stopped."""

    def __init__(self, campaign, http):
        self.campaign, self._http, self._port = campaign, http, free_port()
        self._running = ExitStack()
        self.stop = self._running.close

    def start(self):
        self.stop()
        served = serving(self.campaign.source.name, plain_answer, port=self._port)
        self._links = self._running.enter_context(served)

    def link(self, who):
        return {holder.title: link.url for holder, link in self._links.current.items()}[who]

    def post(self, who, path, **body):
        return self._http.post(self.link(who) + path, json=body)

    def waiting(self):
        return self._http.get(self.link("Referee") + "news?now").json()["proposals"]

    def accept(self, **changed):
        number = self.waiting()[0]["number"]
        sent = self.post("Referee", "play", request=str(number), proposal=number, **changed)
        assert sent.is_success, sent.text


@pytest.fixture
def served(found, http):
    table = Restartable(found(*FIGHT), http)
    table.start()
    yield table
    table.stop()


def ask_to_join(page, name):
    choose(page, "Make a character")
    do(page, who=name, savvy=6, athletics=9, weird=12)
    expect(page.locator("#proposals")).to_contain_text("Waiting for the referee")


def test_proposals_outlast_a_restart_and_a_rename_meanwhile(served):
    roll = 'Ash overcomes Troll with savvy bonus 2 for "a map" helped by Bryn'
    served.post("Ash", "proposals", request="1", line=roll)
    served.accept()
    served.post("Bryn", "proposals", request="2", line="bryn gains 2 fame")
    served.post("Invitation", "proposals", **COR)
    served.stop()
    served.campaign.play("rename bryn to Wren")
    served.start()
    waiting = served.waiting()
    assert [each["who"] for each in waiting] == ["Wren", ""]
    assert waiting[0]["line"] == "Wren gains 2 fame" and all(each["move"] for each in waiting)
    (agreed,) = served.post("Ash", "proposals").json()
    assert served.post("Ash", "play", request="3", proposal=agreed["number"]).is_success
    assert "a map" in told(served.campaign) and "help from Wren" in told(served.campaign)
    served.start()
    assert served.post("Ash", "play", request="4", proposal=agreed["number"]).status_code == 409
    assert rolls(served.campaign) == 1


def test_no_copy_of_the_campaign_has_its_proposals(served, http, tmp_path):
    served.post("Ash", "proposals", request="1", line="ash gains periwinkle")
    served.stop()
    assert b"periwinkle" not in served.campaign.backup().path.read_bytes()
    shutil.copy(tmp_path / "tale.legend", tmp_path / "copy.legend")
    for _ in range(2):
        with serving_folder(tmp_path, plain_answer) as tables:
            news = (
                tables.referees_link(f"{name}.legend").url + "news?now" for name in ("copy", "tale")
            )
            assert [len(http.get(url).json()["proposals"]) for url in news] == [0, 1]


def test_asking_twice_for_one_thing_makes_one_proposal(served):
    for request in "12":
        served.post("Ash", "proposals", request=request, line="ash gains 2 fame")
        served.post("Invitation", "proposals", **COR | {"request": request})
    first, second = served.waiting()
    served.post("Invitation", "proposals", **COR | {"request": "3"})
    assert served.waiting() == [first, second]
    served.accept()
    served.post("Ash", "proposals", request="3", line="ash gains 2 fame")
    assert len(served.waiting()) == 2


@pytest.mark.parametrize("ending", ["undo", "replace"])
def test_an_invitation_never_leads_to_a_seat_that_has_passed_to_another(served, ending):
    served.post("Invitation", "proposals", **COR)
    served.accept()
    if ending == "undo":
        served.campaign.play("undo")
        served.campaign.play("character Cor 12/9/6")
    else:
        served.post("Referee", "links", role="seat", seat="Cor")
    served.start()
    (shown,) = served.post("Invitation", "proposals", ticket=TICKET).json()
    assert (shown["link"], shown["ended"]) == ("", True)


@pytest.mark.long
def test_one_who_was_accepted_while_away_finds_the_seat_again_and_again(served, visit):
    invitation = served.link("Invitation")
    page = visit(invitation, phone=True)

    def reopen():
        page.goto(invitation, wait_until="commit")

    ask_to_join(page, "Cor")
    page.goto("about:blank")
    served.accept()
    served.start()
    reopen()
    expect(page.locator("h1")).to_have_text("Cor")

    page.goto("about:blank")
    served.campaign.play("rename cor to Corin")
    served.start()
    reopen()
    expect(page.locator("#menu")).to_be_hidden()
    page.get_by_role("link", name="Go to Corin's seat").click()
    expect(page.locator("h1")).to_have_text("Corin")

    stranger = visit(invitation, phone=True)
    expect(stranger.get_by_text("Make a character", exact=True)).to_be_visible()
    expect(stranger.locator(".proposal")).to_have_count(0)

    reopen()
    choose(page, "Make another character")
    ask_to_join(page, "Dee")
    served.accept()
    expect(page.locator("h1")).to_have_text("Dee")
    reopen()
    expect(page.locator("#proposals a")).to_have_text(["Go to Corin's seat", "Go to Dee's seat"])


@pytest.mark.long
def test_a_change_is_shown_to_whoever_proposed(served, visit):
    seat, newcomer = (visit(served.link(who), phone=True) for who in ("Ash", "Invitation"))
    served.post("Ash", "proposals", request="1", line="ash gains 5 fame")
    served.accept(line="ash gains 2 fame")
    expect(seat.locator("#proposals del")).to_have_text("5")
    expect(seat.locator("#proposals ins")).to_have_text("2")

    ask_to_join(newcomer, "Rude")
    served.accept(line="character Cor 6/9/12")
    expect(newcomer.locator("#proposals del")).to_have_text("Rude")
    expect(newcomer.locator("#proposals ins")).to_have_text("Cor")
    newcomer.get_by_role("link", name="Go to Cor's seat").click()
    expect(newcomer.locator("h1")).to_have_text("Cor")


@pytest.mark.long
def test_a_proposal_whose_answer_was_lost_is_not_made_again(served, visit):
    page, mended = visit(served.link("Invitation"), phone=True), Event()
    requests = []

    def lose(route):
        if request := route.request.post_data_json.get("request"):
            requests.append(request)
            if not mended.is_set():
                route.fetch()
        return route.fallback() if mended.is_set() and request else route.abort()

    page.route("**/proposals", lose)
    choose(page, "Make a character")
    for field, words in {"who": "Cor", "savvy": "6", "athletics": "9", "weird": "12"}.items():
        page.fill(f"[data-field={field}] input", words)
    page.click("#do")
    expect(page.locator("#forecast")).to_contain_text("cannot be reached")
    served.post("Referee", "decline", number=served.waiting()[0]["number"])
    mended.set()
    page.click("#do")
    expect(page.locator("#proposals")).to_contain_text("declined")
    assert (len(requests), served.waiting()) == (2, [])


TUNNELS = [
    (404, "text/plain", "No tunnel here"),
    (502, "text/html", "<h1>Bad gateway</h1>"),
    (403, "text/html", "<h1>Are you a robot?</h1>"),
    (200, "text/html", "<h1>You are about to visit a tunnel</h1>"),
    (200, "application/json", '{"tunnel": "starting"}'),
]


@pytest.mark.long
@pytest.mark.parametrize(("status", "kind", "body"), TUNNELS)
def test_a_tunnels_own_answers_close_no_page(served, visit, status, kind, body):
    seat, newcomer = (visit(served.link(who), phone=True) for who in ("Ash", "Invitation"))
    ask_to_join(newcomer, "Cor")
    expect(seat.locator("#connection")).to_have_text("Live")
    mended, answered = Event(), set()

    def tunnel(route):
        if mended.is_set():
            return route.fallback()
        answered.add(route.request.url.rpartition("/")[2].partition("?")[0])
        return route.fulfill(status=status, content_type=kind, body=body)

    for page in (seat, newcomer):
        page.route("**/*", tunnel)
    seat.evaluate("dispatchEvent(new Event('online'))")
    waited(seat, lambda: answered >= {"news", "witness", "proposals"}, "each kind of request")
    expect(seat.locator("#connection")).to_have_text("Reconnecting")
    served.accept()
    with seat.expect_request("**/witness"):
        mended.set()
    catch_up(seat, served.campaign)
    expect(seat.locator("#alarms")).to_be_empty()
    expect(newcomer.locator("h1")).to_have_text("Cor")

    served.post("Referee", "links", role="seat", seat="Ash")
    expect(seat.locator("#connection")).to_have_text("Closed")


@contextmanager
def asleep(page):
    """As on a locked phone: the page is hidden, loses its network, and then runs no script."""
    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    page.context.set_offline(True)
    tools = page.context.new_cdp_session(page)
    tools.send("Debugger.enable")
    tools.send("Debugger.pause")
    yield
    tools.detach()
    # A phone shows the page before its network is back.
    page.evaluate(hide, False)
    expect(page.locator("#connection")).to_have_text("Reconnecting")
    page.context.set_offline(False)


@pytest.mark.long
@pytest.mark.parametrize("restarts", [False, True])
def test_a_page_that_slept_catches_up_and_keeps_its_form(served, visit, http, restarts):
    def witnesses():
        return http.get(served.link("Referee") + "news?now").json()["witnesses"]

    campaign, page = served.campaign, visit(served.link("Ash"), phone=True, has_touch=True)
    served.post("Ash", "proposals", request="1", line="ash gains 5 fame")
    start(page, "rising.test")
    tap(page, "savvy")
    waited(page, lambda: witnesses() == ["Ash"], "the phone to listen")
    with asleep(page):
        waited(page, lambda: not witnesses(), "the phone to hang up")
        if restarts:
            served.start()
        served.accept()
        assert served.post("Referee", "play", request="r", line="bryn rolls savvy").is_success
    catch_up(page, campaign)
    expect(page.locator("#proposals")).to_contain_text("accepted")
    expect(page.locator("#fields [data-label=savvy]")).to_have_attribute("aria-pressed", "true")
    waited(page, lambda: witnesses() == ["Ash"], "the phone to listen again")
    page.tap("#do")
    expect(page.locator("#stirred")).to_contain_text("1 roll, and it is in the log as asked")
    expect(page.locator("#alarms")).to_be_empty()
    assert rolls(campaign) == 2 and campaign.verify().ok
