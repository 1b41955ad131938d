"""`legendlog simulate`, for every game."""

import base64
import csv
import json
import multiprocessing
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from selectolax.lexbor import LexborHTMLParser

from legendlog import Campaign, simulate
from legendlog.engine.simulation.scenarios import bundled
from tests.logs import GAMES

QUICK = ("simulate", "rising", "--seed", "s", "--runs", 40, "--set", "adventures=1")
OWN = """
game = "rising"
[referee]
adventures = 2
danger = "2d4"
[[party]]
name = "Edda"
savvy = 12
athletics = 9
weird = 6
"""


def means(document):
    return {name: estimate["mean"] for name, estimate in document["metrics"].items()}


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_a_storys_command_writes_that_very_run(cli, game):
    report = cli("simulate", game, "--runs", 6, "--seed", "a b", "--json").json
    assert (report["runs"], report["game"], report["reached_limit"]) == (6, game, 0)
    assert all(e["low"] <= e["mean"] <= e["high"] for e in report["metrics"].values() if e["n"] > 1)
    story = report["stories"]["worst"]
    *words, out = shlex.split(story["command"])[1:]
    assert means(cli(*words, out, "--json").json) == story["metrics"]
    with Campaign.open(out) as kept:
        found = kept.verify()
        assert "--seed 'a b'" in kept.projection().created.origin.replace('"', "'")
    assert {found.chain.status, found.dice.status, found.rules.status} == {"passed"}
    assert cli("replay", out).status == 0


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_any_point_of_a_campaign_forks(game, tmp_path):
    played = tmp_path / "played.legend"
    simulate(game, runs=1, seed=1, set={"limit": 60}).keep(1, played)
    with Campaign.open(played) as campaign:
        points = range(30, campaign.head.seq + 1, 7)
    for at in points:
        results = simulate(played, at=at, runs=3, seed=at, workers=1)
        assert (results.runs, results.reached_limit) == (3, 0)
    simulate(played, at=points[len(points) // 2], runs=1, seed=1).keep(1, tmp_path / "fork.legend")
    with Campaign.open(tmp_path / "fork.legend") as kept:
        assert kept.verify().ok


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_scenario_plays_and_has_its_name_to_itself(name):
    assert simulate(name, runs=1, seed=1).reached_limit == 0
    folder = bundled()[name].parents[2]
    assert len(list(folder.glob(f"*/scenarios/{name}.toml"))) == 1


@pytest.mark.long
def test_the_seed_is_printed_and_the_command_repeats_it(cli):
    first = cli("simulate", "rising", "--runs", 30, "--vary", "obstacles=1..2", "--json").json
    assert cli(*shlex.split(first["command"])[1:], "--json", "--workers", 1).json == first
    assert f"seed {first['seed']}" in cli(*shlex.split(first["command"])[1:]).out


def test_two_keys_make_a_grid(cli):
    report = cli(*QUICK, "--vary", "wake_at=0,1", "--vary", "referee.danger=1..3", "--json").json
    settings = [tuple(variant["settings"].values()) for variant in report["variants"]]
    assert settings == [(a, b) for a in "01" for b in "123"]


def test_a_blank_in_a_first_line_is_varied(cli):
    line = "obstacle Troll monster {might}"
    options = "--first", line, "--vary", "might=1,10", "--set", "obstacles=1", "--show", "FAME"
    assert "real" in cli(*QUICK, "--runs", 300, *options).out.split("Changes are")[0]


def test_a_scenario_as_people_save_it(cli):
    Path("clean.toml").write_text(OWN)
    typed = OWN.replace('"2d4"', "“2D4”").replace("game", "Game").replace("rising", "Rising")
    Path("typed.toml").write_bytes(typed.replace("\n", "\r\n").encode("utf-8-sig"))
    clean, messy = (
        cli("simulate", name, "--runs", 30, "--seed", 1, "--json").json
        for name in ("clean.toml", "typed.toml")
    )
    assert clean["metrics"] == messy["metrics"]
    assert clean["metrics"]["adventures"]["counts"][-1][0] == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("long-raod", "Did you mean long-road?"),
        ("rising --set referee.dangr=2", "Did you mean danger?"),
        ("rising --set obstacels=2", "Did you mean obstacles?"),
        ("rising --vary rules.wake=0,1", "Did you mean wake_at?"),
        ("rising --set danger=2", "rules.danger or referee.danger"),
        ("rising --vary keyword_chance=0..2", "2 is not from 0 to 1"),
        ("rising --set party.ash.savvy=20", "needs a 12, a 9 and a 6"),
        (f"rising --set party.ash.name={'x' * 99}", "60 is the most"),
        ("rising --set game=mist", "cannot be changed"),
        ("rising --runs 0", "Runs count from 1"),
        ("rising --workers 0", "from 1 to 256"),
        ("rising --keep 1", "go together"),
        ("rising --runs 5 --keep 6 --out a.legend", "from 1 to 5"),
        ("rising --vary fame=1,2 --keep 1 --out a.legend", "one variant"),
        ("rising --vary fame=1..30 --vary obstacles=1..30", "900 variants"),
        ("rising --vary fame=1,2 --vary fame=3", "varied twice"),
        ("rising --vary fame=1,2 --set referee.fame=3", "once"),
        ("rising --vary fame=", "needs values"),
        ("rising --target-error 0", "more than 0"),
        ("rising --target-error nan", "not a usable number"),
        ("rising --target-error daeths=0.1", "Did you mean deaths?"),
        ("rising --show daeths", "Did you mean deaths?"),
        ("rising --find deaths=1", "--vary"),
        ("rising --at 3", "--from"),
        ("rising --first '{who} passes'", "Nothing fills {who}"),
        ("rising --first 'zed passes'", "zed"),
        ("rising --csv a --html a", "of their own"),
        ("rising --scheduler 8786", "tcp://HOST:8786"),
        ("gone.legend", "There is no file gone.legend"),
    ],
)
def test_bad_input_is_named(cli, words, message):
    ran = cli("simulate", *shlex.split(words))
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert not list(Path().iterdir())


def test_a_mistyped_key_in_a_file_is_named(cli):
    Path("own.toml").write_text(OWN.replace("danger", "dnager"))
    assert (
        "own.toml, referee: there is no key “dnager”. Did you mean danger?"
        in cli("simulate", "own.toml").err
    )


@pytest.mark.parametrize("option", [("--csv",), ("--html",), ("--keep", 1, "--out")])
def test_other_files_are_never_overwritten(cli, option):
    Path("mine").write_text("precious")
    assert cli(*QUICK, *option, "mine").status == 2
    assert Path("mine").read_text() == "precious"


@pytest.mark.long
def test_the_csv_has_a_row_for_each_run_and_no_formula(cli):
    for _ in range(2):
        report = cli(*QUICK, "--vary", "name==1+1,-2", "--csv", "runs.csv", "--json").json
    with Path("runs.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [(row["run"], row["name"]) for row in rows[:3]] == [
        ("1", "'=1+1"),
        ("1", "-2"),
        ("2", "'=1+1"),
    ]
    for name, mean in means(report).items():
        assert sum(float(row[name]) for row in rows[::2]) / 40 == pytest.approx(mean)


@pytest.mark.long
@pytest.mark.parametrize("vary", [(), ("about=<i>$x^$,b",), ("about=<i>$x^$,b", "wake_at=0,1")])
def test_the_page_stands_alone_and_text_stays_text(cli, vary):
    options = [word for each in vary for word in ("--vary", each)]
    report = cli(
        *QUICK[:-2], "--set", "name=<script>x</script>", *options, "--html", "a.html", "--json"
    ).json
    page = LexborHTMLParser(Path("a.html").read_text(encoding="utf-8"))
    assert page.css_first("h1").text() == "<script>x</script>"
    assert not page.css("script, link, i")
    for stated in (report["version"], report["command"], *report["variants"][0]["assumptions"]):
        assert stated in page.body.text()
    images = [image.attributes["src"].partition("base64,") for image in page.css("img")]
    assert all(ElementTree.fromstring(base64.b64decode(data)) is not None for _, _, data in images)
    assert images and ("<i>$x^$" in page.body.text()) == bool(vary)


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups")
def test_ctrl_c_stops_the_workers_and_reports_what_there_is(tmp_path):
    words = "simulate rising --runs 100000000 --workers 2 --json --csv runs.csv"
    with subprocess.Popen(
        [sys.executable, "-m", "legendlog", *words.split()],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            for _ in range(600):
                if any(draft.stat().st_size for draft in tmp_path.iterdir()):
                    break
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    report = json.loads(out)
    assert (process.returncode, err, report["partial"]) == (130, b"", True)
    assert len((tmp_path / "runs.csv").read_text().splitlines()) - 1 == report["runs"] > 0
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_workers_that_start_afresh_give_the_same_results(monkeypatch):
    monkeypatch.setattr("legendlog.engine.simulation.workers.FORKS", False)
    assert simulate("rising", runs=20, seed=1, workers=2) == simulate("rising", runs=20, seed=1)
    assert not multiprocessing.active_children()


def test_other_commands_start_without_the_heavy_libraries():
    heavy = "{'scipy', 'numpy', 'matplotlib', 'distributed', 'icepool', 'legendlog.api.simulation'}"
    code = f"import sys, legendlog.cli; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("vary", [(), ("--vary", "fame=1,2")])
def test_ctrl_c_before_any_run_still_reports(cli, monkeypatch, vary):
    def press(crew, jobs):
        raise KeyboardInterrupt

    monkeypatch.setattr("legendlog.engine.simulation.workers.rows", press)
    ran = cli(*QUICK, *vary, "--html", "a.html")
    assert ran.status == 130
    assert "PARTIAL: The long road: 0 runs" in ran.out
    assert "partial" in Path("a.html").read_text(encoding="utf-8")


def test_a_key_named_like_its_table_goes_by_its_last_part():
    def played(**changes):
        results = simulate("next-scene", runs=5, seed="s", workers=1, set=changes)
        return results.scenario["rules"]["rules"]

    assert (played(), played(rules="full")) == ("one-page", "full")
    assert played(rules={"rules": "full"}) == "full"


def test_a_scenario_hides_the_metrics_that_mean_nothing_in_it_unless_they_are_asked_for(cli):
    ask = "simulate", "next-obstacle", "--runs", 3, "--workers", 1
    usual = cli(*ask, "--why").out
    assert "deaths" in usual
    assert "any_legend" not in usual
    assert "Legend" not in usual
    assert "someone becomes a Legend" in cli(*ask, "--show", "any_legend").out
    assert "any_legend" in cli(*ask, "--json").json["metrics"]
    assert "Did you mean deaths?" in cli(*ask, "--set", "hide=deth").err
