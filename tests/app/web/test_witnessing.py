"""Phones stir the rolls of a live table. They catch one that cheats, and accuse no other."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from legendlog.engine.dice import witnessing
from legendlog.engine.dice.live import LiveDice
from legendlog.engine.dice.witnessing import Answer
from legendlog.events.common import DiceStirred
from legendlog.terminal.prompt import recalled
from legendlog.terminal.story import story_lines
from legendlog.web.recap import recap
from tests.app.web.phones import assert_honest, changing_the_answer
from tests.app.web.tales import FIGHT
from tests.app.web.taps import catch_up, hold, rolls, run, tap

WRITER = "legendlog.engine.playing.writer"


def stirs(campaign):
    return [line.event for line in campaign.events() if isinstance(line.event, DiceStirred)]


def test_a_roll_waits_for_its_answer_and_the_phone_learns_nothing_of_it(
    live, tables, http, patience
):
    phone, url = "a" * 16, live.link("Ash") + "witness"
    head, line = live.campaign.head, {"request": "1", "line": "secret roll d1000000"}
    with ThreadPoolExecutor() as pool:
        listening = pool.submit(http.post, url, json={"phone": phone})
        while not (tables[0].seats() or listening.done()):
            http.get(live.link("Referee") + "news?now")
        rolling = pool.submit(http.post, live.link("Referee") + "play", json=line)
        asked = listening.result().json()
        assert asked == {"seq": head.seq, "hash": head.hash, "digest": asked["digest"]}
        answer = {"phone": phone, "digest": asked["digest"], "text": "5a" * 16}
        pool.submit(http.post, url, json=answer)
        assert rolling.result().json()["seq"] == head.seq + 3
        # This one is never answered, and goes ahead.
        patience(0.1)
        assert http.post(live.link("Referee") + "play", json=line | {"request": "2"}).is_success
    assert [(s.witness, s.phone, s.text) for s in stirs(live.campaign)] == [
        ("Ash", phone, "5a" * 16)
    ]
    assert tables[0].seats() == [] and live.campaign.verify().ok


def test_only_a_seat_witnesses_and_only_with_well_formed_answers(live, http):
    for who in ("Referee", "Viewers", "Invitation"):
        assert http.post(live.link(who) + "witness", json={"phone": "a" * 16}).status_code == 403
    for sent in ({}, {"phone": "mine"}, {"phone": "a" * 16, "text": "chosen words"}):
        assert http.post(live.link("Ash") + "witness", json=sent).status_code == 400


def test_no_telling_of_the_story_has_the_phones_stirs(found, serve, http):
    campaign = found(*FIGHT, "stir salt")
    campaign.writer.witness = lambda _: Answer("Ash", "a" * 16, "5a" * 16)
    campaign.play("roll d20")
    beats = http.get(serve(campaign)("Viewers") + "news").json()["beats"]
    tellings = (
        story_lines(campaign.timeline()),
        recap(campaign, full=True),
        recalled(campaign),
        beats,
    )
    assert len(stirs(campaign)) == 2
    for telling in tellings:
        text = " ".join(map(str, telling))
        assert "salt" in text and "d20" in text
        assert "5a5a5a5a" * 2 not in text and "phone" not in text


def test_every_kind_of_roll_is_stirred_and_the_referee_sees_by_whom(live, visit):
    referee = visit(live.link("Referee"))
    expect(referee.locator("#witnesses")).to_contain_text("No player's phone is awake")
    ash = live.sit()
    expect(referee.locator("#witnesses")).to_have_text("Witnessing the dice: Ash.")
    for line in ("troll harms ash", "undo", "secret roll d20", "roll d6 rolled 3", "roll 2d6"):
        run(referee, line)
    assert_honest(ash, 3)
    expect(ash.locator("#kept")).to_contain_text("1 was later taken back")
    expect(ash.locator("#kept")).to_contain_text("1 is still secret")
    bryn = live.sit("Bryn")
    ash.click("[data-wire='']")
    ash.fill("#fields input", "ash rolls savvy")
    ash.click("#do")
    assert_honest(ash, 4)
    assert_honest(bryn, 0)
    expect(referee.locator("#told")).not_to_contain_text("stir")
    ash.goto("about:blank")
    expect(referee.locator("#witnesses")).to_have_text("Witnessing the dice: Bryn.")


def changing_the_question(change):
    def cheat(live, patch):
        live.campaign.writer.witness = lambda question: live.ask(change(question))

    return cheat


def slip_something_in(live, patch):
    """It asks about the very roll that it logs, but logs a note first."""
    patch.setattr(f"{WRITER}.token_hex", lambda size: "00" * size)
    heard = []
    live.campaign.writer.witness = lambda question: heard.append(live.ask(question))
    with pytest.raises(KeyError), live.campaign.batch():
        live.campaign.play("roll d20")
        raise KeyError
    live.campaign.play("note Slipped in.")
    live.campaign.writer.witness = lambda _: heard[0]


def swap_the_command(live, patch):
    patch.setattr(f"{WRITER}.digest_of", lambda issued: "ab" * 32)


def swap_its_secrecy(live, patch):
    def question(head, command, sealed):
        return witnessing.question(head, command, not sealed)

    patch.setattr(f"{WRITER}.question", question)


def skip_a_die(live, patch):
    draw = LiveDice.draw
    patch.setattr(LiveDice, "draw", lambda *args: (draw(*args), draw(*args))[1])


CHEATS = {
    "made up": (changing_the_answer(text="5a" * 16), "never sent it"),
    "given to another": (changing_the_answer(witness="Bryn", phone="b" * 16), "not logged as this"),
    "slipped in": (slip_something_in, "slipped in or changed"),
    "another head": (changing_the_question(lambda q: q._replace(hash="ab" * 32)), "or changed"),
    "another roll": (changing_the_question(lambda q: q._replace(digest="ab" * 32)), "another roll"),
    "other secrecy": (swap_its_secrecy, "another roll"),
    "another command": (swap_the_command, "not followed by the roll"),
    "later dice": (skip_a_die, "first dice"),
}


@pytest.mark.long
@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("way", CHEATS)
def test_a_table_that_cheats_is_accused(live, monkeypatch, way, secret):
    (cheat, words), page = CHEATS[way], live.sit()
    cheat(live, monkeypatch)
    roll = live.campaign.play("secret " * secret + "roll d20")
    if secret and way in ("another command", "later dice"):
        assert_honest(page, 1)
        live.campaign.play(f"reveal {roll.seq}")
    expect(page.locator("#alarm-stir.alarm")).to_contain_text(words)
    page.click("#alarm-stir button")
    expect(page.locator("#alarm-stir")).to_have_count(0)
    page.reload()
    expect(page.locator("#stirred.failed")).to_contain_text("1 stir in the log is not")
    expect(page.locator("#alarm-stir")).to_have_count(0)


@pytest.mark.long
def test_answers_that_are_thrown_away_are_counted(live):
    page = live.sit()
    live.campaign.writer.witness = lambda question: [live.ask(question) for _ in range(4)][-1]
    live.campaign.play("roll d20")
    assert_honest(page, 1)
    expect(page.locator("#kept")).to_contain_text("3 answers of this phone's were never logged")


@pytest.mark.long
def test_another_phone_in_the_seats_name_gets_a_question_even_after_a_rename(live):
    def roll_as(name, n):
        live.campaign.writer.witness = lambda _: Answer(name, f"{n:016}", f"{n:032}")
        return live.campaign.play("roll d20").seq - 1

    roll_as("Ash", 1)
    page, address = live.sit(), live.link("Ash")
    assert_honest(page, 0)
    page.goto("about:blank")
    roll_as("Bryn", 2)
    seq = roll_as("Ash\u200b", 3)
    for line in ("rename ash to Wren", "rename bryn to Ash", "rename wren to Cor", "undo"):
        live.campaign.play(line)
    roll_as("Ash", 4)
    page.goto(address)
    expect(page.locator("#alarm-phone")).to_contain_text(f"or browser? The stir at #{seq} ")
    page.click("#alarm-phone button")
    assert_honest(page, 0)


@pytest.mark.long
def test_a_second_device_is_asked_about_once(live):
    first = live.sit()
    assert_honest(first, 0)
    first.goto("about:blank")
    live.awake(first)
    second = live.sit()
    live.campaign.play("roll d20")
    first.goto(live.link("Ash"))
    first.click("#alarm-phone button")
    expect(first.locator("#kept")).to_contain_text("other phones or browsers stirred 1 roll")
    first.reload()
    assert_honest(first, 0)
    assert_honest(second, 1)


@pytest.mark.long
@pytest.mark.parametrize("fate", ["late", "lost"])
def test_an_answer_that_is_late_or_lost_accuses_nobody(live, http, patience, fate):
    page = live.sit()
    patience(0.1)
    caught = hold(page, "witness")
    live.campaign.play("roll d20")
    assert caught().request.post_data_json["text"]
    assert (rolls(live.campaign), stirs(live.campaign)) == (1, [])
    patience(10)
    caught().continue_() if fate == "late" else caught().abort()
    live.awake(page, "Ash")
    with ThreadPoolExecutor() as pool:
        # The page's requests now pass through the test, which must keep attending to them.
        sent = {"request": "1", "line": "roll d20"}
        pool.submit(http.post, live.link("Referee") + "play", json=sent)
        assert_honest(page, 1)
    expect(page.locator("#kept")).to_contain_text("1 answer of this phone's was never logged")


@pytest.mark.long
def test_an_overcome_that_meets_a_foe_who_is_proof_against_it_accuses_nobody(live):
    page = live.sit()
    page.click("[data-wire='rising.overcome']")
    tap(page, "savvy")
    caught = hold(page, "play")
    page.click("#do")
    request = caught()
    live.campaign.play("undo")
    live.campaign.play("obstacle Troll monster 9 proof against savvy")
    request.continue_()
    expect(page.locator("#move")).to_be_hidden()
    catch_up(page, live.campaign)
    assert rolls(live.campaign) == 0
    assert_honest(page, 0)
