"""The examples, used as an outsider would: added from a file, in processes of their own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.test_docs import ROOT, blocks

SALVAGE = ROOT / "examples" / "salvage.py"


@pytest.fixture
def run(tmp_path):
    environment = {**os.environ, "LEGENDLOG_GAMES": str(tmp_path / "games"), "COLUMNS": "200"}

    def legendlog(*arguments, stdin="", status=0):
        ran = subprocess.run(
            [sys.executable, "-m", "legendlog", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=environment,
        )
        assert ran.returncode == status, ran.stdout + ran.stderr
        assert "Traceback" not in ran.stderr
        return ran.stdout + ran.stderr

    return legendlog


def test_the_guide_builds_the_example():
    page = blocks(ROOT / "docs" / "writing-a-game.md")
    parts = [body for _, options, body in page if options.endswith("=salvage.py")]
    # The last part gives it bots, and the example keeps the default ones.
    assert "\n\n".join(parts[:-1]) == SALVAGE.read_text(encoding="utf-8")


def test_the_manual_shows_the_house_rule_as_it_is():
    page = blocks(ROOT / "docs" / "kit.md")
    (shown,) = (body for _, options, body in page if options == "file=keen.py")
    assert shown == (ROOT / "examples" / "keen.py").read_text(encoding="utf-8")


@pytest.mark.long
def test_an_added_game_plays_verifies_simulates_and_is_missed_once_removed(run, tmp_path):
    assert "Added salvage" in run("games", "add", SALVAGE)
    assert "salvage" in {game["name"] for game in json.loads(run("games", "--json"))["games"]}
    run("new", "a.legend", "--game", "salvage")
    lines = "session start\ndiver Ines nerve 2\nsecret wreck Magpie depth 3\nwreck Heron depth 1\n"
    run("play", "a.legend", stdin=lines + "ines dives heron\nines dives magpie\nsession end")
    run("export", "a.legend", "a.jsonl")
    assert "Magpie" not in (tmp_path / "a.jsonl").read_text()
    assert json.loads(run("verify", "a.jsonl", "--json"))["ok"]
    assert "nerve" in run("audit", "a.legend", "--gm")
    asked = "simulate", "salvage", "--runs", 20, "--seed", "a", "--json", "--workers"
    assert json.loads(run(*asked, 1))["metrics"] == json.loads(run(*asked, 2))["metrics"]
    run("simulate", "a.legend", "--runs", 5, "--keep", 1, "--out", "kept.legend")
    run("games", "remove", "salvage")
    assert "needs the game “salvage”" in run("sheet", "a.legend", status=2)


@pytest.mark.long
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def gold(state: State)", "def gold(state State)", "mine.py, line "),
        ('Game("salvage"', 'Game("rising"', "rising.some_name"),
        ("salvage", "rising", "which is taken"),
    ],
)
def test_a_file_that_cannot_be_added_says_why(run, tmp_path, old, new, message):
    Path(tmp_path, "mine.py").write_text(SALVAGE.read_text(encoding="utf-8").replace(old, new))
    assert message in run("games", "add", "mine.py", status=2)
    assert not list(tmp_path.glob("games/*"))


def test_why_has_moves_gauges_and_events_for_a_game_without_bots(run):
    run("games", "add", SALVAGE)
    found = json.loads(run("simulate", "salvage", "--runs", 10, "--seed", 1, "--why", "--json"))
    why, moves = found["why"], pytest.approx(found["metrics"]["moves"]["mean"])
    assert {figure["name"] for figure in why["figures"]} == {"Ines", "Tomo"}
    assert sum(figure["mean"] for figure in why["figures"]) == moves
    assert {each["name"]: each["mean"] for each in why["happenings"]}["dived"] == moves
    gold = next(gauge["means"] for gauge in why["gauges"] if gauge["gauge"] == "gold")
    assert (gold[0], gold[-1]) == (0, pytest.approx(found["metrics"]["gold"]["mean"]))
