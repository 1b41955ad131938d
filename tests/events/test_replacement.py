"""A campaign's file is copied over, renamed over or taken away while it is open."""

import os
import shlex
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from legendlog import BadInput, Campaign
from legendlog.cli.serve import plain_answer
from legendlog.web.served_campaign import ServedCampaign
from tests import logs

FILE = Path("a.legend")


def in_place(copy):
    FILE.write_bytes(Path(copy).read_bytes())


def in_place_with_the_same_time(copy):
    before = FILE.stat()
    in_place(copy)
    os.utime(FILE, ns=(before.st_atime_ns, before.st_mtime_ns))


def renamed_over(copy):
    Path(shutil.copy(copy, "arriving")).replace(FILE)


each_way = pytest.mark.parametrize("put", [in_place, in_place_with_the_same_time, renamed_over])


@pytest.fixture
def live(cli):
    """An open campaign, and `older.legend`, a copy from before its last three commands."""
    with logs.played(FILE, "session start", gm=True) as campaign:
        shutil.copy(FILE, "older.legend")
        for line in ("roll d20", "secret roll d20", "note Ours."):
            campaign.play(line)
        yield campaign


def played_on(original, *lines):
    with Campaign.open(shutil.copy(original, "copy.legend")) as copy:
        for line in lines:
            copy.play(line)
    return "copy.legend"


def follow_advice(cli, message):
    """Run the command that a message ends with, and give the campaign that it names."""
    _, *command = shlex.split(str(message).splitlines()[-1])
    assert cli(*command).status == 0
    return command[1]


def receipt(path):
    with Campaign.open(path, gm=True) as campaign:
        found = campaign.verify()
        assert found.ok and not found.dice.unchecked
        return campaign.receipt()


@each_way
@pytest.mark.parametrize(
    ("words", "make"),
    [
        ("an older copy", lambda: "older.legend"),
        # As many commits as ours, so that SQLite's count of changes is the same.
        (
            "a different copy",
            lambda: played_on("older.legend", "roll d12", "secret roll d12", "note Hers."),
        ),
        ("a different copy", lambda: played_on("older.legend", *["roll d6"] * 9)),
        (
            "another campaign",
            lambda: logs.played("b.legend", "note B.", "mist").close() or "b.legend",
        ),
    ],
)
def test_a_copy_that_lacks_our_lines_is_left_alone_and_they_are_saved(cli, live, put, words, make):
    ours = live.receipt()
    put(copy := make())
    for _ in range(2):
        with pytest.raises(BadInput, match=f"replaced by {words}") as refusal:
            live.play("roll d20")
    assert FILE.read_bytes() == Path(copy).read_bytes()
    assert ("repeat dice" in str(refusal.value)) == (words != "another campaign")
    assert receipt(follow_advice(cli, refusal.value)) == ours
    assert len([*Path("a.legend.backups").iterdir()]) == 1


@each_way
def test_play_goes_on_with_the_same_dice_once_the_lines_are_put_back(cli, live, put):
    with Campaign.open(shutil.copy(FILE, "twin.legend")) as twin:
        wanted = twin.play("roll 9d20").events
    put("older.legend")
    with pytest.raises(BadInput) as refusal:
        live.play("roll 9d20")
    follow_advice(cli, refusal.value)
    assert live.play("roll 9d20").events == wanted
    assert receipt(FILE) == live.receipt()


@each_way
def test_a_newer_copy_is_taken_in(cli, live, put):
    put(played_on(FILE, "session end", "session start", "roll d20"))
    newer = receipt("copy.legend")
    live.play("roll d20")
    assert live.verify([newer]).ok and receipt(FILE) == live.receipt()
    ours = live.receipt()
    put("older.legend")
    with pytest.raises(BadInput) as refusal:
        live.play("note Later.")
    assert receipt(follow_advice(cli, refusal.value)) == ours


@each_way
def test_a_failed_batch_does_not_make_the_writer_forget_how_far_it_got(live, put):
    with pytest.raises(ZeroDivisionError), live.batch():
        live.play("note Dropped.")
        raise ZeroDivisionError
    put("older.legend")
    with pytest.raises(BadInput, match="older copy"):
        live.play("roll d20")


@pytest.mark.parametrize("put", [in_place, renamed_over])
def test_a_copy_that_arrives_during_a_batch_is_not_damaged(cli, live, put):
    ours = live.receipt()
    os.utime(FILE, (0, 0))
    with pytest.raises(BadInput, match="during a write"), live.batch():
        for _ in range(40):
            live.play("roll 9d20")
        put("older.legend")
    assert FILE.read_bytes() == Path("older.legend").read_bytes()
    with pytest.raises(BadInput, match="older copy") as refusal:
        live.play("roll d20")
    assert receipt(follow_advice(cli, refusal.value)) == ours


@pytest.mark.parametrize("size", [0, 50, 9000])
def test_a_copy_that_is_half_written_is_waited_for(live, size):
    whole = FILE.read_bytes()
    FILE.write_bytes(whole[:size])
    with pytest.raises(BadInput, match="are safe in"):
        live.play("note Too soon.")
    assert FILE.read_bytes() == whole[:size]
    FILE.write_bytes(whole)
    live.play("note Now.")
    assert receipt(FILE) == live.receipt()


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file go")
def test_a_file_that_is_moved_or_removed_is_called_so(cli, live):
    FILE.rename("moved.legend")
    with pytest.raises(BadInput, match="was moved or removed"):
        live.play("note Away.")
    Path("moved.legend").rename(FILE)
    live.play("note Back.")
    ours = live.receipt()
    FILE.unlink()
    with pytest.raises(BadInput, match="was moved or removed") as refusal:
        live.play("note Gone.")
    assert receipt(follow_advice(cli, refusal.value)) == ours


def test_lines_are_saved_when_the_copy_comes_after_the_last_of_them(cli, live, caplog):
    ours = live.receipt()
    in_place("older.legend")
    live.close()
    assert receipt(follow_advice(cli, caplog.messages[0])) == ours


@pytest.mark.parametrize("put", [in_place, renamed_over])
def test_a_live_table_stops_and_goes_on(cli, live, put):
    with closing(ServedCampaign(FILE, plain_answer)) as table:
        live.play("note From the prompt.")
        table.refresh()
        ours = live.head
        put("older.legend")
        with pytest.raises(BadInput, match="older copy") as trouble:
            table.refresh()
        follow_advice(cli, trouble.value)
        table.refresh()
        assert table.feeds[False].head == ours


def test_a_campaign_that_went_back_while_closed_warns_until_its_dice_are_new(cli, live, caplog):
    live.backup()
    live.close()
    in_place("older.legend")
    for lines, warned in [("note On.", True), ("session end\nsession start", True), ("", False)]:
        caplog.clear()
        assert cli("play", FILE, stdin=lines).status == 0
        assert ("repeat dice" in caplog.text) == warned
