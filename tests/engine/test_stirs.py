"""A referee who holds the seed and hears a stir before logging it still cannot choose the dice."""

import hmac
import json
from hashlib import sha256
from itertools import count

import pytest

from legendlog import BadInput, Campaign, Refused
from legendlog.engine.dice.witnessing import Answer
from legendlog.events.common import DiceRolled, DiceStirred
from tests import logs

SAID = "the ferry is late"


def d20s(seed, text, number=6):
    """The first dice after a stir, by the steps of the format's page."""
    key = hmac.digest(seed, b"legendlog/dice/1", "sha256")
    key = hmac.digest(key, b"\2" + text.encode(), "sha256")
    return [byte % 20 + 1 for byte in hmac.digest(key, bytes(9), "sha256") if byte < 240][:number]


def faces(beat):
    return [face for e in beat.events if isinstance(e, DiceRolled) for _, face in e.dice]


@pytest.fixture
def table(tmp_path):
    with logs.played(tmp_path / "a.legend", "party from nobodies\nsession start", gm=True) as gm:
        yield gm
        assert gm.verify().ok and Campaign(gm.source).verify().ok


def seed_of(table, secret=False):
    opened = table.projection().session.opened
    promised = opened.secret_commitment if secret else opened.commitment
    return bytes.fromhex(table.source.seeds()[promised])


@pytest.mark.parametrize(
    "first", ["note", "stir one of my own", "roll 7d4", "secret roll 3d4", "roll d4; undo"]
)
@pytest.mark.parametrize("secret", [False, True])
def test_nothing_that_is_logged_first_changes_the_dice(table, first, secret):
    for line in (*first.replace("note", "note So.").split("; "), f"stir {SAID}"):
        table.play(line)
    rolled = table.play("secret " * secret + "roll 6d20")
    assert faces(rolled) == d20s(seed_of(table, secret), "theferryislate")
    assert table.audit().assurance == "stirred"


@pytest.mark.parametrize(
    "typed",
    [
        "The Ferry is LATE!",
        "the fer ry  is,late...",
        "the\u200b ferry\u2060 is\u00ad la\ufe0fte\u3164\u2800",
        "thé ferry ıs ｌａｔｅ 🎲",
    ],
)
def test_no_way_of_spelling_the_words_changes_the_dice(table, typed):
    table.play(f"stir {typed}")
    assert faces(table.play("roll 6d20")) == d20s(seed_of(table), "theferryislate")
    with pytest.raises(Refused, match="already this session"):
        table.play(f"stir {SAID}")


@pytest.mark.parametrize(
    ("typed", "why"),
    [("the f\u0435rry", "one alphabet"), ("l\u0251te", "one alphabet"), ("🎲!", "words")],
)
def test_look_alike_letters_and_bare_signs_are_refused(table, typed, why):
    with pytest.raises(Refused, match=why):
        table.play(f"stir {typed}")


@pytest.mark.parametrize(
    "typed", ["Паром опаздывает", "Łódź się spóźnia", "渡し船が遅い", "नाव देर से है"]
)
def test_any_language_will_do(table, typed):
    table.play(f"stir {typed}")


def test_a_stir_of_the_referees_own_after_the_players_is_quoted_in_the_audit(table):
    mine = next(text for n in count() if d20s(seed_of(table), text := f"x{n}")[0] == 20)
    for line in (f"stir {SAID}", f"stir {mine}", "roll d20"):
        table.play(line)
    assert f"“{mine}”" in table.audit().summary


def test_an_older_stir_verifies_and_assures_nothing(tmp_path):
    from tests.test_fixtures import unpacked

    (path := tmp_path / "old.jsonl").write_bytes(unpacked("release-0.2.0", "rising-demo"))
    with Campaign.open(path) as old:
        stir = logs.first(logs.load(path), "dice.stirred")
        found = old.audit(stir["seq"] + 1)
        assert stir["v"] == 1 and old.verify().ok
        assert found.assurance == "foreseeable" and "older kind" in str(found.remarks)


class Phone:
    def __init__(self, table, text=None):
        self.asked, self.text = [], text
        table.writer.witness = self

    def __call__(self, question):
        self.asked.append(question)
        return Answer("Bryn", "ab" * 8, self.text or f"{len(self.asked):032x}")


@pytest.mark.parametrize(
    ("line", "secret"),
    [("troll attacks ash", False), ("secret roll 6d20", True), ("lurker harms ash", True)],
)
def test_a_phone_stirs_any_roll_and_can_check_it_in_the_log(table, tmp_path, line, secret):
    table.play("obstacle Troll monster 2 harms savvy")
    table.play("secret obstacle Lurker monster 1 harms weird")
    phone, head = Phone(table), table.head
    beat = table.play(line)
    ((seq, known, digest),) = phone.asked
    assert (seq, known) == head and beat.seq == seq + 3
    table.export(tmp_path / "all.jsonl")
    stir, command = logs.load(tmp_path / "all.jsonl")[seq + 1 : seq + 3]
    fixed = {key: value for key, value in command["data"].items() if key != "events"}
    inner = sha256(json.dumps(fixed, sort_keys=True, separators=(",", ":")).encode())
    assert ("salt" in command) == secret and stir["data"]["command"] == inner.hexdigest()
    assert digest == sha256(bytes([secret]) + inner.digest()).hexdigest()
    found = table.audit()
    assert found.assurance == "stirred" and "Bryn's phone" in found.summary
    if "6d20" in line:
        assert faces(beat) == d20s(seed_of(table, secret), f"{1:032x}")


def test_a_phone_is_asked_only_when_fresh_dice_are_drawn(table):
    table.play("obstacle Ghost weirdness 2 proof against savvy")
    table.play("roll d20")
    phone = Phone(table)
    for line in ("amend roll d20+1", "ash overcomes ghost with savvy", "roll d6 rolled 3", "undo"):
        table.play(line)
    with pytest.raises(Refused):
        table.play("ash rolls fate")
    assert phone.asked == []


def test_a_witnessed_roll_can_be_undone_and_amended(table):
    table.play("ash gains 3 silver")
    Phone(table)
    first = faces(table.play("ash rolls savvy"))
    assert faces(table.play("amend ash rolls savvy using nimble"))[:1] == first
    assert table.audit().assurance == "foreseeable"
    table.play("undo")
    table.play("undo")
    assert table.state().common.counts == {}


@pytest.mark.parametrize("answer", [None, "NOT PLAIN", "used"])
def test_without_a_usable_answer_the_roll_goes_ahead_and_is_foreseeable(table, answer):
    table.play("stir used")
    table.play("note So.")
    table.writer.witness = lambda _: answer and Answer("Bryn", "ab" * 8, answer)
    table.play("roll d20")
    assert table.audit().assurance == "foreseeable"


def test_a_roll_that_fails_after_its_stir_leaves_no_stir(table, monkeypatch):
    def broken(*_):
        raise Refused("No.")

    Phone(table)
    monkeypatch.setattr("legendlog.engine.dice.live.LiveDice.draw", broken)
    with pytest.raises(BadInput):
        table.play("roll d20")
    assert not any(isinstance(line.event, DiceStirred) for line in table.events())
