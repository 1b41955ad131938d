"""Corners of other tools' formats, where a die could be lost, doubled or misread."""

import base64
import json
import re
from pathlib import Path
from random import Random

import pytest

import legendlog
from legendlog.events.errors import BadInput
from legendlog.replays.fairness import assess_source
from legendlog.replays.sources.recognise import read
from tests.replays.sources.builders import (
    dice,
    die,
    leveldb_log,
    leveldb_table,
    message,
    nedb,
    roll,
    skipped,
)

CASES = Path(__file__).parent / "cases"


def drawn(face, style):
    return f'<div class="{style}"><li class="roll die d20">{face}</li></div>'


def reports(path, tmp_path):
    """Of a file as it is, and once imported."""
    legendlog.import_into(tmp_path / "c.legend", path, game="rising")
    return legendlog.fairness(path), legendlog.fairness(tmp_path / "c.legend")


def test_a_reroll_has_both_its_dice():
    assert dice(read(CASES / "rerolled.db")) == [(20, 1, False), (20, 15, True)]


@pytest.mark.parametrize(
    ("style", "verdict"),
    [
        ("reroll-discard", "no evidence of bias"),
        ("pf2e-reroll-discard", "no evidence of bias"),
        ("unknown-style", "incomplete"),
    ],
)
def test_rerolling_low_faces_convicts_no_die(load, style, verdict):
    rng, log = Random(1), []
    for n in range(1500):
        first, second = rng.randint(1, 20), rng.randint(1, 20)
        if first > 4:
            log.append(message(f"m{n}", roll(die(20, first))))
        else:
            content = drawn(first, style) + drawn(second, "reroll-second")
            log.append(message(f"m{n}", roll(die(20, second)), content=content))
    assert assess_source(load(nedb(*log))).verdict == verdict


def test_a_reroll_that_does_not_show_its_other_die_has_one_missing(load):
    flags = {"pf2e": {"context": {"isReroll": True}}}
    assert load(nedb(message("a", roll(die(20, 9)), flags=flags))).summary.unrecorded == 1


@pytest.mark.parametrize(("damaged", "verdict"), [(0, "biased"), (40, "incomplete")])
def test_a_verdict_allows_for_dice_of_unknown_size(tmp_path, damaged, verdict):
    log = [message("a", roll(die(6, *[2, 3, 4, 5, 6] * 40)))]
    log += [message(f"m{n}", rolls=["{cut"]) for n in range(damaged)]
    (tmp_path / "chat.db").write_text(nedb(*log))
    for report in reports(tmp_path / "chat.db", tmp_path):
        assert (report.verdict, list(report.by_size)) == (verdict, ["d6"])


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("Ash:rolling d4\n(\n1\n)\n= 1\nrolling 2d6!p\n(\n3\n+\n4\n)\n= 7\n", (6, 6)),
        ("Ash:rolling d4\n(\n1\n)\n= 1\nrolling 3d8\n(\n3\n+\n4\n)\n= 7\n", (8, 8, 8)),
        ("die,face\nd4,1\n2d6,7\n", (6, 6)),
        ("die,face\nd4,1\n,7\n", (0,)),
    ],
)
def test_dice_that_cannot_be_read_are_kept_as_missing(load, text, lost):
    assert [each.unrecorded for each in load(text).rolls] == [(), lost]


@pytest.mark.parametrize("row", ["Total,,12", ",,(pips)", "```"])
def test_a_row_that_is_no_throw_is_no_missing_die(load, row):
    assert len(load(f"who,die,face\nAsh,d6,5\nAsh,d8,7\n{row}\n").rolls) == 2


def test_dice_thrown_by_hand_are_tested_apart(tmp_path):
    for report in reports(CASES / "manual.db", tmp_path):
        origins = report.by_size["d20"].by_origin
        assert {name: found.sum for name, found in origins.items()} == {
            "physical": 20,
            "imported": 3,
        }


def test_a_roll_without_an_alias_is_its_users(tmp_path):
    def speakers():
        return [each.speaker for each in read(tmp_path / "messages.db").rolls]

    (tmp_path / "messages.db").write_bytes((CASES / "no-alias.db").read_bytes())
    assert speakers() == ["user000000000001"]
    (tmp_path / "users.db").write_text(nedb({"_id": "user000000000001", "name": "Sam"}))
    assert speakers() == ["Sam"]
    (tmp_path / "users").mkdir()
    renamed = leveldb_log({"_id": "user000000000001", "name": "Samira"}, prefix="!users!")
    (tmp_path / "users/000003.log").write_bytes(renamed)
    assert speakers() == ["Samira"]


def test_a_changed_record_is_refused():
    with pytest.raises(BadInput, match=r"000003\.log is cut off or damaged"):
        read(CASES / "leveldb-changed")


@pytest.mark.parametrize(
    ("name", "build"), [("000003.log", leveldb_log), ("000005.ldb", leveldb_table)]
)
def test_no_flipped_bit_changes_a_face(tmp_path, name, build):
    whole = build(message("a", roll(die(20, 14))))
    (tmp_path / name).write_bytes(whole)
    assert dice(read(tmp_path)) == [(20, 14, True)]
    for at in range(len(whole) - 48 * name.endswith("ldb")):
        (tmp_path / name).write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        with pytest.raises(BadInput, match="damaged"):
            read(tmp_path)


@pytest.mark.parametrize("secrecy", ["public", "private", "super", None])
def test_newer_roll20_sheets(load, secrecy):
    encoded = re.search('msgdata = "(.*?)"', (CASES / "beacon.html").read_text())[1]
    pages = base64.b64decode(encoded).replace(b'"public"', json.dumps(secrecy).encode())
    found = load(f'var msgdata = "{base64.b64encode(pages).decode()}"')
    assert dice(found) == [(20, 7, True), (20, 14, True)]
    assert [each.secret for each in found.rolls] == [False, secrecy != "public"]


def test_an_inline_roll_shown_twice_is_not_two_throws():
    found = read(CASES / "reused-inline.html")
    assert (dice(found), found.summary.unrecorded) == ([(20, 7, True)], 1)
    assert "uncertain" in "".join(skipped(found))


def test_kept_dice_in_pasted_chat():
    assert dice(read(CASES / "kept-dice.txt")) == [(20, 4, False), (20, 17, True)] * 2


@pytest.mark.parametrize(
    ("formula", "kept"),
    [
        ("{1d20+15,1d20}kh1", [True, False]),
        ("{1d20,1d20}kl", [True, False]),
        ("{1d20+1d20}k1", [False, True]),
        ("{1d20,1d20,19}kh1", [False, False]),
        ("{1d20,1d20}", [True, True]),
    ],
)
def test_a_group_keeps_its_best_member(load, formula, kept):
    found = load(f"Ash:rolling {formula}\n{{(\n4\n)+(\n17\n)}}\n= 17\n")
    assert [flag for *_, flag in dice(found)] == kept


def test_taking_ten_convicts_no_die(tmp_path):
    for report in reports(CASES / "pf1-take-ten.db", tmp_path):
        assert (report.n, report.verdict) == (300, "no evidence of bias")


def test_taking_ten_is_listed_and_keeps_the_dice_that_were_thrown(load):
    taken = roll(die(20, 10), die(4, 3), options={"staticRoll": 10})
    history = load(nedb(message("a", taken, content=drawn(10, "dice-roll"))))
    assert (dice(history), history.summary.unrecorded) == ([(4, 3, True)], 0)
    assert skipped(history) == {"d20s that were not thrown, as in Take 10 and Take 20": 1}


@pytest.mark.parametrize(("name", "thrown"), [("coc7-attached.db", 600), ("drawn-dice.db", 2)])
def test_dice_that_a_card_draws_count_once(name, thrown):
    summary = read(CASES / name).summary
    assert (summary.dice, summary.unrecorded) == (thrown, 0)
