"""Newcomers and seats put things to the referee."""

import pytest
from playwright.sync_api import expect

from tests.app.web.tales import FIGHT
from tests.app.web.taps import choose, do, pick, rolls, told

TICKET = "7c" * 16


@pytest.fixture
def asking(found, serve, http):
    campaign = found(*FIGHT)
    link = serve(campaign)

    def post(who, path, **body):
        return http.post(link(who) + path, json=body)

    return campaign, link, post


def test_an_invitation_reads_nothing_and_plays_nothing(asking, http):
    campaign, link, post = asking
    head = campaign.head
    for path in ("news?now", "earlier", "audit?seq=5", "luck", "links", "replay"):
        assert http.get(link("Invitation") + path).status_code == 403
    assert post("Invitation", "play", request="1", line="character Cor 6/9/12").status_code == 403
    assert (
        post("Invitation", "proposals", ticket=TICKET, line="ash gains 5 fame").status_code == 409
    )
    assert post("Viewers", "proposals", ticket=TICKET, line="note Hello.").status_code == 403
    assert campaign.head == head


def test_a_seat_goes_only_to_the_newcomer_who_asked_and_only_once(asking, http):
    campaign, link, post = asking
    sent = {"ticket": TICKET, "request": "1", "line": "character Cor 6/9/12"}
    (proposal,) = post("Invitation", "proposals", **sent).json()
    assert post("Invitation", "proposals", **sent).json() == [proposal]
    answer = {"line": proposal["line"], "proposal": proposal["number"]}
    first = post("Referee", "play", request="a", **answer).json()
    assert post("Referee", "play", request="a", **answer).json() == first
    assert "answered or withdrawn" in post("Referee", "play", request="b", **answer).text
    assert post("Invitation", "proposals", ticket="00" * 16).json() == []
    assert post("Invitation", "proposals", ticket=TICKET).json()[0]["link"] == link("Cor")
    assert [sheet.name for sheet in campaign.sheets() if sheet.seat] == ["Ash", "Bryn", "Cor"]


def test_a_proposal_is_private_and_so_is_what_the_referee_makes_of_it(asking, http):
    _, link, post = asking
    (proposal,) = post("Ash", "proposals", request="1", line="ash gains crown").json()
    for who in ("Bryn", "Viewers"):
        assert "crown" not in http.get(link(who) + "news?now").text
    post("Bryn", "proposals", drop=proposal["number"])
    line = "secret ash gains curse"
    assert post("Referee", "play", request="a", line=line, proposal=proposal["number"]).is_success
    news = http.get(link("Ash") + "news?now")
    assert (news.json()["proposals"][0]["status"], "curse" in news.text) == ("changed", False)
    answers = [
        post("Ash", "proposals", request=f"n{n}", line=f"ash gains map{n}") for n in range(6)
    ]
    assert [answer.status_code for answer in answers] == [200] * 5 + [409]


def test_an_agreed_bonus_is_good_for_one_roll_by_that_seat(asking):
    campaign, _, post = asking
    picks = {"who": "Ash", "attribute": "savvy", "+bonus": "2", "+reason": "high ground"}
    form = {"wire": "rising.test", "fields": {f: [key] for f, key in picks.items()}}
    form["fields"]["+helpers"] = ["Bryn"]
    line = post("Ash", "preview", **form, proposing=True).json()["line"]
    (proposal,) = post("Ash", "proposals", request="1", **form).json()
    number = proposal["number"]

    def roll(who, n, **more):
        return post(who, "play", request=str(n), **(more or {"proposal": number}))

    assert roll("Ash", 1).status_code == 409
    assert post("Referee", "play", request="a", proposal=number).is_success
    assert post("Ash", "preview", proposal=number).json()["odds"]
    assert "another seat's" in roll("Bryn", 2).text
    assert "Only the referee" in roll("Ash", 3, line=line).text
    assert rolls(campaign) == 0
    assert roll("Ash", 4, proposal=number, line=line.replace("2", "9")).is_success
    assert "high ground" in told(campaign) and "help from Bryn" in told(campaign)
    assert "+9" not in told(campaign).replace(" ", "")
    assert "answered or withdrawn" in roll("Ash", 5).text
    assert rolls(campaign) == 1 and campaign.verify().ok


def test_a_proposal_follows_those_it_names_through_a_rename(asking, http):
    campaign, link, post = asking
    roll = 'Ash overcomes Troll with savvy bonus 2 for "a map" helped by Bryn'
    (agreed,) = post("Ash", "proposals", request="1", line=roll).json()
    assert post("Referee", "play", request="a", line=roll, proposal=agreed["number"]).is_success
    post("Ash", "proposals", request="2", line="ash gains 2 fame")

    def lines(who):
        return [each["line"] for each in post(who, "proposals").json()]

    seat = link("Ash")
    with campaign.batch():
        for names in ("ash to Wren", "bryn to Ash", "wren to Bryn", "troll to Grom"):
            campaign.play(f"rename {names}")
    http.post(seat + "proposals", json={})
    swapped = 'Bryn overcomes Grom with savvy bonus 2 for "a map" helped by Ash'
    assert (lines("Bryn"), lines("Ash")) == ([swapped, "Bryn gains 2 fame"], [])
    (waiting,) = http.get(link("Referee") + "news?now").json()["proposals"]
    assert (waiting["who"], waiting["move"]["tapped"]["who"]) == ("Bryn", ["Bryn"])
    campaign.play("undo")
    assert lines("Bryn")[0] == swapped.replace("Grom", "Troll")
    assert post("Bryn", "play", request="3", proposal=agreed["number"]).is_success


def test_a_rename_passes_over_the_proposal_of_one_who_is_gone(found, serve, http):
    campaign = found("session start", "npc Mabb", "party from wayfarers only Oriel", game="mist")
    link = serve(campaign)
    line = 'oriel acts "cross the ford" +steady hands'
    assert http.post(link("Oriel") + "proposals", json={"request": "1", "line": line}).is_success
    campaign.play("undo")
    sent = {"request": "a", "line": "rename mabb to Tace"}
    assert http.post(link("Referee") + "play", json=sent).is_success
    news = http.get(link("Referee") + "news?now").json()
    assert (news["trouble"], news["proposals"]) == ("", [])


@pytest.mark.long
def test_a_newcomer_is_declined_tries_again_and_gets_a_seat(table):
    campaign, sit = table(*FIGHT)
    referee, page = sit("Referee"), sit("Invitation")
    for name in ("Sir Rude", "Cor"):
        choose(page, "Make a character")
        do(page, who=name, savvy=6, athletics=9, weird=12)
        expect(referee.locator("#proposals")).to_contain_text(name)
        page.reload()
        expect(page.locator("#proposals")).to_contain_text("Waiting for the referee")
        choose(referee, "Accept" if name == "Cor" else "Decline")
        if name != "Cor":
            expect(page.locator("#proposals")).to_contain_text("declined")
    expect(page.locator("h1")).to_have_text("Cor")
    expect(page.locator("[data-wire='rising.test']")).to_be_visible()
    assert [sheet.name for sheet in campaign.sheets() if sheet.seat] == ["Ash", "Bryn", "Cor"]


@pytest.mark.long
def test_accepting_before_a_session_offers_to_open_one(table):
    campaign, sit = table()
    referee, page = sit("Referee"), sit("Invitation")
    choose(page, "Make a character")
    do(page, who="Cor", savvy=6, athletics=9, weird=12)
    choose(referee, "Accept")
    expect(referee.locator("#forecast .problem")).to_have_text(
        "No session is open, and dice need one."
    )
    referee.click("#forecast button")
    do(referee)
    expect(page.locator("h1")).to_have_text("Cor")
    assert campaign.projection().session


@pytest.mark.long
def test_a_rolls_tags_are_changed_and_the_player_still_stirs_it(table):
    lines = "party from wayfarers only Oriel", "session start", "scene Ford with fog"
    campaign, sit = table(*lines, game="mist")
    referee, oriel = sit("Referee"), sit("Oriel")
    choose(oriel, "Ask the referee", "Act")
    pick(oriel, "tags", "steady hands", "misses nothing")
    do(oriel, purpose="ford the river")
    choose(referee, "Change")
    referee.click('[data-field=tags] [data-label="misses nothing"]')
    do(referee)
    expect(oriel.locator("#proposals")).to_contain_text("agreed")
    assert rolls(campaign) == 0
    oriel.click("#proposals .primary")
    do(oriel)
    expect(oriel.locator("#stirred")).to_contain_text("1 roll, and it is in the log as asked")
    expect(oriel.locator(".proposal")).to_have_count(0)
    assert "steady hands" in told(campaign) and "misses nothing" not in told(campaign)
