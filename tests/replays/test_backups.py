import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import uuid
from pathlib import Path

import pytest

from legendlog import BadInput, Campaign
from legendlog.events.database import CAMPAIGNS, database
from legendlog.events.tables import Tables
from tests import logs
from tests.events.conftest import location, server  # noqa: F401

FOLDER = Path("a.legend.backups")


def held(path):
    with Campaign.open(path, gm=True) as copy:
        assert copy.verify().ok
        return copy.receipt(), copy.source.seeds()


def evening(campaign):
    for line in ("session start", "secret roll d6", "session end"):
        campaign.play(line)
    return campaign.receipt(), campaign.source.seeds()


def spoil(path, words=b"pepper"):
    Path(path).write_bytes(Path(path).read_bytes().replace(words, words.upper()))


def test_a_backup_is_private_and_plays_on_as_the_campaign_would(location, cli):  # noqa: F811
    with logs.played(location, "session start\nsecret roll d6", gm=True) as live:
        assert cli("backup", location, "b.legend", "--json").json["events"] == live.head.seq
        assert os.name != "posix" or Path("b.legend").stat().st_mode & 0o777 == 0o600
        assert held(cli("backup", location, "--json").json["out"])[0] == live.receipt()
        with Campaign.open("b.legend", gm=True) as copy:
            for line in ("roll 9d20", "secret roll 9d20"):
                assert copy.play(line).events == live.play(line).events


def test_backups_beside_a_busy_writer_are_whole(location, tmp_path):  # noqa: F811
    logs.played(location, "note Begun.").close()
    done, wrote = threading.Event(), threading.Semaphore(0)

    def write():
        with Campaign.open(location) as bot:
            while not done.wait(0.002):
                evening(bot)
                wrote.release()

    (writer := threading.Thread(target=write)).start()
    try:
        with Campaign.open(location) as campaign:
            made = [
                wrote.acquire(timeout=30) and campaign.backup(tmp_path / f"{n}") for n in "abcde"
            ]
    finally:
        done.set()
        writer.join()
    assert made[0].events < made[-1].events
    for backup in made:
        with Campaign.open(backup.path, gm=True) as copy:
            found = copy.verify()
            assert found.ok and not found.dice.unchecked


def test_a_backup_is_brought_up_to_date_and_nothing_else_is_touched(cli):
    with logs.played("a.legend") as live:
        shutil.copy("a.legend", "campaign.legend")
        live.backup("b.legend")
        now = evening(live)
        assert (cli("backup", "a.legend", "b.legend").status, held("b.legend")) == (0, now)
    Path("diary.legend").write_text("mine")
    for source, out in [
        *(("a.legend", out) for out in ("a.legend", "campaign.legend", "diary.legend")),
        ("campaign.legend", "b.legend"),
    ]:
        before = Path(out).read_bytes()
        assert (cli("backup", source, out).status, Path(out).read_bytes()) == (2, before)


def test_a_damaged_campaign_makes_no_backup_and_spoils_none(cli):
    with logs.played("a.legend") as live:
        live.backup("b.legend")
        with live.batch(), pytest.raises(BadInput, match="batch"):
            live.backup("c.legend")
    spoil("a.legend")
    before = Path("b.legend").read_bytes()
    assert [cli("backup", "a.legend", out).status for out in ("b.legend", "c.legend")] == [1, 1]
    assert (Path("b.legend").read_bytes(), Path("c.legend").exists()) == (before, False)


def test_the_last_three_closes_are_kept(cli):
    with logs.played("a.legend", "session start") as live:
        assert not FOLDER.exists()
        live.play("session end")
        closes = [evening(live) for _ in range(6)]
    assert sorted(map(held, FOLDER.iterdir()), key=str) == sorted(closes[-3:], key=str)


def test_a_close_reads_no_more_as_the_log_grows(cli, monkeypatch):
    read, records = [], Tables.records

    def counted(*arguments):
        for record in records(*arguments):
            read[-1] += 1
            yield record

    with logs.played("a.legend") as live:
        monkeypatch.setattr(Tables, "records", counted)
        for _ in range(12):
            read.append(0)
            evening(live)
    assert read[-1] == read[5] > 0


def test_the_backups_of_a_longer_or_another_log_stay(cli):
    with logs.played("a.legend") as live:
        shutil.copy("a.legend", "early.legend")
        for _ in range(3):
            evening(live)
    before = {path: path.read_bytes() for path in FOLDER.iterdir()}
    shutil.copy("early.legend", "a.legend")
    with Campaign.open("a.legend") as live:
        last = [evening(live) for _ in range(5)][-1]
    assert {path: path.read_bytes() for path in before} == before
    assert len(kept := [*map(held, FOLDER.iterdir())]) == 6 and last in kept


@pytest.mark.parametrize("reopened", [False, True])
@pytest.mark.parametrize(
    "harm", [spoil, lambda path: os.truncate(path, 0), lambda path: os.truncate(path, 9000)]
)
def test_damaged_backups_are_set_aside_at_the_next_close(cli, caplog, harm, reopened):
    with logs.played("a.legend") as first, Campaign.open("a.legend") as second:
        evening(first), evening(first)
        for path in FOLDER.iterdir():
            harm(path)
        live = second if reopened else first
        closes = [evening(live)]
        assert caplog.text.count("was damaged") == 3
        assert [*map(held, FOLDER.glob("auto-*"))] == closes
        closes += evening(live), evening(live)
    assert sorted(map(held, FOLDER.glob("auto-*")), key=str) == sorted(closes, key=str)
    assert len([*FOLDER.glob("damaged-*")]) == caplog.text.count("was damaged") == 3


@pytest.fixture
def automatic(cli, monkeypatch, tmp_path):
    """Gives the files of all automatic backups, be they of a file or of a server's campaign."""
    monkeypatch.setenv("LEGENDLOG_BACKUPS", str(tmp_path / "data"))
    return lambda: sorted(tmp_path.rglob("auto-*.legend"))


def test_leaving_play_backs_up_what_is_new(location, cli, automatic):  # noqa: F811
    cli("new", location, "--game", "rising")
    cli("play", location, stdin="help")
    assert not automatic()
    for lines in ("session start\nsecret roll d6", "help", "quit"):
        cli("play", location, stdin=lines)
        assert [*map(held, automatic())] == [held(location)]
    assert cli("play", location, stdin="roll d6\nnobody rolls savvy").status == 2
    assert held(automatic()[1]) == held(location)
    cli("play", location, stdin="session end")
    assert len(automatic()) == 3 and held(automatic()[2]) == held(location)


@pytest.mark.long
@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_a_live_table_backs_it_up(location, automatic, stop):  # noqa: F811
    command = sys.executable, "-m", "legendlog", "serve", location, "--port", "0", "--json"
    with (
        logs.played(location, "session start") as live,
        subprocess.Popen(command, stdout=subprocess.PIPE) as table,
    ):
        table.stdout.readline()
        live.play("roll d6")
        table.send_signal(stop)
        table.communicate(timeout=60)
    assert [*map(held, automatic())] == [held(location)]


def test_a_campaign_that_its_server_has_lost_is_offered_its_backup(server, cli, automatic):  # noqa: F811
    where = f"{server}?campaign={uuid.uuid4().hex}"
    with logs.played(where) as live:
        wanted = evening(live)
    with database(where).engine.connect() as connection:
        connection.execute(CAMPAIGNS.delete().filter_by(campaign=database(where).campaign))
    _, *command = shlex.split(cli("sheet", where).err.splitlines()[-1])
    assert cli(*command).status == 0 and held(command[1]) == wanted


def test_the_way_back_into_an_open_session_warns_of_its_dice(cli):
    logs.played("a.legend").close()
    for line, warned in [("session start", True), ("session end", False)]:
        cli("play", "a.legend", stdin=line)
        Path("a.legend").rename("away")
        said = cli("sheet", "a.legend").err
        assert "legendlog import" in said and ("repeat dice" in said) == warned
        Path("away").rename("a.legend")


@pytest.mark.parametrize("harm", [spoil, lambda path: os.truncate(path, 0)])
def test_a_renamed_campaign_is_offered_its_own_backups(cli, harm):
    with logs.played("a.legend") as live:
        wanted = evening(live)
    with logs.played("other.legend") as other:
        evening(other), evening(other)
    harm(Path("a.legend").rename("b.legend"))
    _, *command = shlex.split(cli("sheet", "b.legend").err.splitlines()[-1])
    assert cli(*command).status == 0 and held("b-restored.legend") == wanted


def test_a_session_closes_even_if_no_backup_can_be_made(cli, caplog):
    FOLDER.write_text("in the way")
    with logs.played("a.legend") as live:
        assert evening(live) == held("a.legend")
    assert caplog.text.count("no backup was made") == 1


def test_new_campaigns_imports_kept_runs_and_failed_batches_leave_no_backups(cli):
    cli("new", "a.legend", "--game", "rising", "--party", "nobodies")
    cli("import", "b.legend", "a.legend")
    cli("simulate", "rising", "--runs", 2, "--workers", 1, "--keep", 1, "--out", "run.legend")
    Path("rolls.csv").write_text("Die,Face\nd20,4\n")
    assert cli("import", "b.legend", "rolls.csv").status == 0
    with Campaign.open("a.legend") as live:
        with pytest.raises(ZeroDivisionError), live.batch():
            evening(live)
            raise ZeroDivisionError
        live.play("note Afterwards.")
    assert sorted(os.listdir()) == ["a.legend", "b.legend", "rolls.csv", "run.legend"]  # noqa: PTH208


@pytest.mark.long
@pytest.mark.parametrize("command", ["verify", "sheet", "play"])
@pytest.mark.parametrize("harm", [spoil, lambda path: os.truncate(path, 0), os.unlink])
def test_the_message_for_a_damaged_file_leads_back_to_the_last_whole_backup(cli, command, harm):
    with logs.played("a.legend") as live:
        wanted = evening(live)
        evening(live)
    assert "backup" not in cli("play", "a.legend", stdin="nonsense").err
    spoil(FOLDER / "auto-3.legend")
    harm("a.legend")
    ran = cli(command, "a.legend")
    assert ran.status and cli(*shlex.split(ran.err.splitlines()[-1])[1:]).status == 0
    assert held("a-restored.legend") == wanted
