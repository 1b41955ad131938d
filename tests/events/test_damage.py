"""A seeded sweep of cuts and flipped bits: each is reported as damage, or reads whole."""

import re
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from legendlog import BadInput, Campaign, Damaged, import_into
from legendlog.events.database import database
from legendlog.events.location import sqlite_uri
from tests import logs

PAGE = 4096
SCRIPT = logs.EVENING + "session start\nsecret roll d6\n" + "roll 2d6\n" * 20 + "note Last."


@pytest.fixture
def whole(cli):
    with logs.played("a.legend", SCRIPT, gm=True) as campaign:
        campaign.export("whole.jsonl")
    return Path("a.legend").read_bytes()


def flipped(data, at, bit):
    return data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]


def spoiled(data, random, times):
    """Most of a file is text that a hash covers, so half the flips aim at the pages' headers."""
    for _ in range(times):
        size, bit = random.randrange(1, len(data)), random.randrange(8)
        header = random.randrange(0, len(data), PAGE) + random.randrange(36)
        yield f"cut to {size}", data[:size]
        yield f"bit {bit} of {size}", flipped(data, size, bit)
        yield f"bit {bit} of {header}", flipped(data, header, bit)


def reported(content):
    """Whether damage is reported. If not, the export must be the whole one."""
    Path("x.legend").write_bytes(content)
    Path("x.jsonl").unlink(missing_ok=True)
    try:
        with Campaign.open("x.legend", gm=True) as campaign:
            copied, found = campaign.export("x.jsonl"), campaign.verify()
    except Damaged:
        return True
    except BadInput as error:
        assert re.search("damaged|neither a campaign", str(error)), error
        return True
    ours, theirs = logs.load("x.jsonl"), logs.load("whole.jsonl")
    assert ours[:-1] == theirs[: len(ours) - 1]
    assert ours == theirs or (copied.damage and not found.ok)
    return not found.ok


@pytest.mark.parametrize("times", [8, pytest.param(400, marks=pytest.mark.long)])
def test_each_cut_or_flip_is_reported_or_reads_whole(whole, times):
    seen = set()
    for how, content in spoiled(whole, Random(times), times):
        try:
            seen.add(reported(content))
        except Exception as error:
            error.add_note(how)
            raise
    assert True in seen


def test_a_flip_in_the_last_events_key_or_in_a_seed_is_reported(whole):
    seed = next(iter(logs.load("whole.jsonl")[-1]["seeds"].values()))
    assert reported(flipped(whole, whole.rindex(seed.encode()), 0))
    text = whole.rindex(b'note.made{"data":{"text":"Last."')
    for before in range(1, 11):
        for bit in (0, 3):
            assert reported(flipped(whole, text - before, bit)), (before, bit)


@pytest.mark.parametrize("cut", [1, 300, 4000, 4096, 9000])
def test_the_export_of_a_cut_file_restores_and_can_be_played_on(whole, cli, cut):
    Path("x.legend").write_bytes(whole[:-cut])
    assert cli("verify", "x.legend").status == cli("export", "x.legend", "x.jsonl", "--gm").status
    assert cli("verify", "x.legend").status == 1
    assert import_into("b.legend", "x.jsonl").events > 40
    assert cli("play", "b.legend", stdin="roll d6").status == 0


def test_a_journal_that_lost_its_campaign_is_not_played_into_a_new_one(cli):
    Path("a.legend-journal").write_bytes(b"pages of another file")
    ran = cli("new", "a.legend", "--game", "rising")
    assert (ran.status, "crash" in ran.err, Path("a.legend").exists()) == (2, True, False)


def test_commits_reach_the_platter_on_macos(whole):
    with database("a.legend").engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_windows_share_is_named_without_a_host():
    def on_windows(uri):
        return sqlite_uri(SimpleNamespace(as_uri=lambda: uri), "mode=rw")

    assert on_windows("file://nas/games/a%20b.legend") == "file:////nas/games/a%20b.legend?mode=rw"
    assert on_windows("file:///C:/a.legend") == "file:///C:/a.legend?mode=rw"
