"""Nothing secret reaches the players by a slip: not by a paste, a name or a hasty reveal."""

import pytest
from playwright.sync_api import expect

from tests.app.web.tales import FIGHT, SECRETS
from tests.app.web.taps import choose, write


def story(campaign):
    return "\n".join(map(str, campaign.timeline()))


def paste(page, box, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.press(box, "End")
    page.press(box, "Control+v")


def test_a_reveal_is_logged_only_with_the_words_that_were_shown(found, serve, http):
    campaign = found(*FIGHT, *SECRETS)
    url, head = serve(campaign)("Referee") + "play", campaign.head
    sent = {"request": "1", "line": "reveal lurker"}
    words = http.post(url, json=sent).json()["reveals"]
    assert "Lurker" in words[0]
    assert http.post(url, json=sent | {"confirmed": ["Other words."]}).json()["reveals"] == words
    assert campaign.head == head
    assert http.post(url, json=sent | {"confirmed": words}).json()["seq"] == head.seq + 1


def test_a_seat_may_guess_a_secret_name_but_is_not_handed_one(found, serve, http):
    link = serve(found(*FIGHT, *SECRETS))

    def post(who, path, **body):
        return http.post(link(who) + path, json=body).json()

    (guess,) = post("Ash", "proposals", request="1", line="note on Ash: fears a lurker")
    assert post("Referee", "play", request="a", proposal=guess["number"])["seq"]
    _, roll = post("Ash", "proposals", request="2", line="ash rolls savvy")
    fields = {"who": ["Ash"], "attribute": ["savvy"], "+bonus": ["-1"], "+reason": ["the Lurker"]}
    changed = {"wire": "rising.test", "fields": fields, "proposal": roll["number"]}
    assert "Lurker" in post("Referee", "play", request="b", **changed)["names_secret"]
    assert post("Ash", "proposals")[1] == roll


@pytest.mark.long
def test_pasted_lines_are_never_joined(table):
    campaign, sit = table(*FIGHT)
    page, box = sit("Referee"), "[data-field=text] input"
    choose(page, "Note")
    paste(page, box, "Dusk falls.\nsecret note The miller did it.")
    expect(page.locator("#alarm-unsent")).to_contain_text("several lines")
    expect(page.locator(box)).to_have_value("")
    page.fill("#line", "note Night falls.")
    paste(page, "#line", "secret note The miller did it.")
    expect(page.locator("#line")).to_have_value("note Night falls.\nsecret note The miller did it.")
    page.press("#line", "Enter")
    expect(page.locator("#told")).to_contain_text("The miller did it.")
    assert "Night falls." in story(campaign) and "miller" not in story(campaign)


@pytest.mark.long
@pytest.mark.parametrize("choice", ["Keep it secret", "Publish it"])
def test_a_note_that_names_a_secret_asks_what_to_do(table, choice):
    campaign, sit = table(*FIGHT, *SECRETS)
    page = sit("Referee")
    choose(page, "Note")
    write(page, text="The Lurker waits.")
    page.click("#do")
    expect(page.locator("#forecast")).to_contain_text("The players do not know of Lurker.")
    page.get_by_text(choice).click()
    expect(page.locator("#told")).to_contain_text("The Lurker waits.")
    assert ("The Lurker waits." in story(campaign)) == (choice == "Publish it")


@pytest.mark.long
def test_a_reveal_shows_its_words_and_then_asks(table):
    campaign, sit = table(*FIGHT, *SECRETS, "secret npc Mabb: a spy")
    page, head = sit("Referee"), campaign.head
    page.fill("#line", "reveal mabb")
    for answer in ("Close", "Publish these words"):
        page.press("#line", "Enter")
        expect(page.locator("#popup[open] .reveals")).to_contain_text("a spy")
        assert campaign.head == head
        page.locator("#popup").get_by_text(answer).click()
        expect(page.locator("#queue li")).to_have_count(0)
    assert "a spy" in story(campaign)
    choose(page, "Reveal")
    write(page, what="lurker")
    page.press("[data-field=what] input", "Enter")
    expect(page.locator("#move .reveals")).to_contain_text("Lurker")
    assert "Lurker" not in story(campaign)
    page.get_by_role("button", name="Publish these words").click()
    expect(page.locator("#move")).to_be_hidden()
    assert "Lurker" in story(campaign)
