"""Crashes, full disks and broken files: a clear message, and nothing lost."""

import os
import re
import shutil
import signal
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from legendlog import BadInput, Campaign
from legendlog.events.common import CommandIssued, RollTotalled
from tests import logs

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def in_child(work):
    """Start `work(pipe)` in a process of its own. Gives its pid, and what it writes."""
    reader, writer = os.pipe()
    if pid := os.fork():
        os.close(writer)
        return pid, os.fdopen(reader)
    try:
        with os.fdopen(writer, "w", buffering=1) as pipe:
            work(pipe)
    finally:
        os._exit(0)


def said_by(work):
    pid, pipe = in_child(work)
    with pipe:
        said = pipe.read()
    os.waitpid(pid, 0)
    return said


@pytest.mark.long
@forks
def test_200_kills_lose_nothing_acknowledged_and_leave_nothing_partial(tmp_path):
    path, random, acknowledged = tmp_path / "a.legend", Random(1), set()
    logs.played(path, "session start\nroll d6").close()
    interrupted = 0
    for kill in range(200):

        def write(pipe, kill=kill):
            campaign = Campaign.open(path)
            for n in range(1000):
                campaign.play(f"roll 3d6+d20 [{kill} {n}]")
                print(f"{kill} {n}", file=pipe)

        pid, pipe = in_child(write)
        with pipe:
            heard = pipe.readline()
            time.sleep(random.random() * 0.006)
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
            acknowledged.update((heard + pipe.read()).splitlines())
        interrupted += Path(f"{path}-journal").exists()
    with Campaign.open(path) as campaign:
        campaign.play("session end")
        events = [line.event for line in campaign.events()]
        found = campaign.verify()
    rolls = [e.expression.partition("[")[2][:-1] for e in events if isinstance(e, RollTotalled)]
    assert len(acknowledged) >= 200 and acknowledged <= set(rolls) and len(set(rolls)) == len(rolls)
    assert sum(1 + e.events for e in events if isinstance(e, CommandIssued)) == len(events) - 1
    assert {found.chain.status, found.dice.status, found.rules.status} == {"passed"}
    assert interrupted, "no kill landed inside a transaction"


@forks
def test_a_full_disk_refuses_the_command_and_play_goes_on_once_there_is_room(tmp_path):
    resource = pytest.importorskip("resource")
    path = tmp_path / "a.legend"
    logs.played(path, "party from nobodies\nsession start").close()

    def fill(pipe):
        campaign, kept = Campaign.open(path), 0
        _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 8192, most))
        try:
            for kept in range(500):
                campaign.play(f'ash gains "pebble {kept}"')
        except BadInput as error:
            print(error, file=pipe)
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))
        campaign.play(f'ash gains "pebble {kept}"')
        print(kept + 1, file=pipe)

    message, pebbles = said_by(fill).splitlines()
    assert message.startswith(f"Cannot write to {path}: the disk") and "full" in message
    with Campaign.open(path) as campaign:
        items = campaign.state().characters["Ash"].items
        assert sum(name.startswith("pebble") for name in items) == int(pebbles)
        assert campaign.verify().ok


@forks
def test_a_read_only_file_can_be_read_but_not_played():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.legend")
        logs.played(path).close()
        path.chmod(0o444)
        Path(folder).chmod(0o777)
        before = path.read_bytes()
        with Campaign.open(path) as campaign:
            campaign.verify()

        def play(pipe):
            if os.geteuid() == 0:
                os.setuid(65534)
            campaign = Campaign.open(path)
            print(campaign.verify().ok, file=pipe)
            try:
                campaign.play("note hello")
            except BadInput as error:
                print(error, file=pipe)

        assert (
            said_by(play) == f"True\nCannot write to {path}: the file or its folder is read-only.\n"
        )
        assert path.read_bytes() == before


@pytest.mark.long
@pytest.mark.parametrize("share", [0.5, 0.83, 0.999])
def test_what_precedes_a_cut_can_be_exported(cli, share):
    script = "session start\n" + "roll 4d6\n" * 300
    logs.played("a.legend", script).close()
    cli("export", "a.legend", "whole.jsonl")
    data = Path("a.legend").read_bytes()
    Path("cut.legend").write_bytes(cut := data[: int(len(data) * share)])
    for arguments in (["sheet"], ["verify"], ["play"], ["export", "part.jsonl"]):
        ran = cli(arguments[0], "cut.legend", *arguments[1:], stdin="note more")
        assert ran.status == 1 and "vent " in ran.out + ran.err
    part = logs.load("part.jsonl")
    assert len(part) > 900 * (share - 0.2) and part == logs.load("whole.jsonl")[: len(part)]
    assert cli("import", "saved.legend", "part.jsonl").status == 0
    assert Path("cut.legend").read_bytes() == cut


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"Dear diary", "neither a campaign nor an export"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither a campaign nor an export"),
        (b'{"name": "Ash"}', "neither a campaign nor an export"),
        (b"SQLite format 3\0" + bytes(40), "damaged or cut short"),
    ],
)
@pytest.mark.parametrize("command", ["sheet", "play", "verify"])
def test_a_file_that_is_not_a_campaign_is_named_and_left_alone(cli, command, content, message):
    Path("x.legend").write_bytes(content)
    ran = cli(command, "x.legend", stdin="note hello")
    assert (ran.status, message in ran.err, Path("x.legend").read_bytes()) == (2, True, content)


def test_another_programs_database_and_a_missing_file_are_left_alone(cli):
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE events (x)")
    assert "not a legendlog campaign" in cli("play", "other.db", stdin="note a").err
    assert "There is no file" in cli("play", "none.legend", stdin="note a").err
    assert [path.name for path in Path().iterdir()] == ["other.db"]


def test_a_campaign_from_a_newer_version_is_refused(cli):
    logs.played("a.legend").export("a.jsonl")
    with closing(sqlite3.connect("a.legend")) as raw, raw:
        raw.execute("UPDATE legendlog_campaigns SET format = 2")
    lines = logs.load("a.jsonl")
    lines[0]["data"] |= {"format": 2, "novelty": True}
    logs.save("a.jsonl", logs.rechained(lines))
    for file in ("a.legend", "a.jsonl"):
        for command in ("sheet", "verify"):
            ran = cli(command, file)
            assert (ran.status, "newer legendlog" in ran.err) == (2, True)


def test_a_copy_taken_during_play_holds_everything_so_far(tmp_path):
    with logs.played(tmp_path / "a.legend", "session start") as live:
        for _ in range(5):
            live.play("roll d20")
        shutil.copy(tmp_path / "a.legend", tmp_path / "copy.legend")
        with Campaign.open(tmp_path / "copy.legend", gm=True) as copy:
            assert copy.verify([live.receipt()]).dice.checked == 5


def test_a_file_cut_anywhere_is_called_damaged(cli):
    logs.played("a.legend").close()
    data = Path("a.legend").read_bytes()
    for size in range(50, len(data), 1500):
        Path("cut.legend").write_bytes(data[:size])
        ran = cli("verify", "cut.legend")
        assert ran.status and re.search("damaged|FAILED", ran.out + ran.err), (size, ran)
