"""Unfinished runs, named variants, round robins and details, from the command line on."""

import base64
import re
import shlex
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest
from selectolax.lexbor import LexborHTMLParser

from legendlog import simulate
from legendlog.engine.simulation import workers
from tests.engine.simulation.arena import WEAPONS

QUESTIONS = [
    "--vary a=0..2 --vary b=0,1 --vary c=0,1 --best score --budget 3 --why",
    "--vary a=0..2 --vary b=0,1 --vary c=0,1 --matters score",
    "--variant 'Big one: a=1; about=\"x; y\"' --variant Plain --least score",
    "--round-robin weapons=sti,Sword,Knife",
    "--vary hit=0,0.5,0.9 --find rounds=2",
    "--vary a=0..2 --goal score=0.5..1.5 --goal win=20%..",
    "--vary a=0,1 --show rounds",
]
NAMED = """game = "rising"
[variants.Plain]
[variants."Old hand"]
referee.danger = 1
rules = { wake_at = 1 }
"""


def ask(cli, scenario, words):
    return cli("simulate", scenario, "--seed", 1, "--runs", 60, *shlex.split(words))


def page_of(cli, scenario, words):
    assert ask(cli, scenario, f"{words} --html a.html").status == 0
    return LexborHTMLParser(Path("a.html").read_text(encoding="utf-8"))


@pytest.mark.long
@pytest.mark.skipif(not workers.FORKS, reason="fresh workers would lack the stand-in bots")
@pytest.mark.parametrize("words", QUESTIONS)
def test_a_question_repeats_on_any_workers_and_starts_with_its_answer(cli, arena, words):
    first = ask(cli, arena, f"{words} --workers 3 --json").json
    again = shlex.split(first["command"])[1:]
    assert cli(*again, "--workers", 1, "--json").json == first
    assert cli(*again, "--workers", 1).out.splitlines()[0] == first["answer"]


@pytest.mark.long
@pytest.mark.parametrize("words", QUESTIONS)
def test_the_page_opens_with_the_answer_and_its_plots_fit_a_phone(cli, arena, words):
    page = page_of(cli, arena, f"{words} --workers 1")
    assert (
        page.css_first("h1 + .answer").text() == ask(cli, arena, f"{words} --json").json["answer"]
    )
    assert not page.css("i")
    assert cli(*shlex.split(page.css("code")[-1].text())[1:], "--workers", 1).status == 0
    for image in page.css("img"):
        svg = base64.b64decode(image.attributes["src"].partition(",")[2]).decode()
        width = float(ElementTree.fromstring(svg).get("viewBox").split()[2])
        assert min(map(float, re.findall(r"font[^;\"]*?([\d.]+)px", svg))) * 358 / width >= 12


@pytest.mark.long
def test_the_page_honours_show_and_plots_no_survival_of_one_fight(cli, arena):
    page = page_of(cli, arena, "--vary a=0,1 --show rounds")
    assert page.css_first(".answer").text().startswith("Rounds fought: from")
    assert [span.text() for span in page.css("h3 span")] == ["rounds fought"]
    assert "Survival" not in page_of(cli, arena, "--vary a=0,1").body.text()


def test_runs_that_were_cut_off_give_a_lower_bound_and_no_conclusion(cli, arena):
    out = ask(cli, arena, "--vary hit=0,0.9 --show rounds").out
    assert re.search(r"at least 30.00 +100% unfinished", out)
    assert "no conclusion" in out and "real\n" not in out and "30.00 to 30.00" not in out
    search = ask(cli, arena, "--vary hit=0,0.5,0.9 --find rounds=30 --json").json
    assert search["found"] is None
    assert search["answer"].startswith("No conclusion: 100% of runs were cut off")
    assert search["metrics"]["win"]["unfinished"] == 0


def test_no_crossing_is_claimed_beside_a_value_that_was_cut_off(arena):
    results = simulate(arena, seed=1, runs=60, vary={"hit": "0.01,0.9"}, find={"rounds": 10})
    assert results.found is None


def test_the_interval_of_a_share_stays_within_0_and_1(arena):
    highs = [simulate(arena, seed=n, runs=3, workers=1).metrics["share"].high for n in range(10)]
    assert max(highs) == 1


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    sizes = []

    def pool(size, *_):
        sizes.append(size)
        return ProcessPoolExecutor(1)

    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(workers, "sys", type("Windows", (), {"platform": "win32"}))
    with workers.local([], 128) as crew:
        assert sizes == [crew.size] == [61]


def test_a_round_robin_cancels_the_edge_of_one_side(arena):
    results = simulate(arena, seed=1, runs=500, set={"edge": 0.15}, round_robin="weapons")
    table = results.round_robin
    for entry in table.entries:
        for name, record in entry.against.items():
            truth = WEAPONS[entry.name] / (WEAPONS[entry.name] + WEAPONS[name])
            assert record.won == pytest.approx(truth, abs=0.05)
            assert 0.02 < record.high - record.won < 0.035
    assert {table.entries[0].name, *table.ties} == {"Sword", "Sabre"}
    assert "Stick wins least" in results.answer


def test_fights_that_nobody_wins_crown_nobody(arena):
    results = simulate(arena, runs=20, set={"hit": 0}, round_robin="weapons", workers=1)
    assert results.answer == "No conclusion: nobody won any fight."


def test_details_are_averaged_and_a_run_that_is_over_stays_as_it_ended(arena):
    assert simulate(arena, runs=5).why is None
    assert simulate(arena, runs=range(11, 31), why=5).why.runs == 5
    results = simulate(arena, seed=1, runs=400, why=True)
    why, rounds = results.why, dict(results.metrics["rounds"].counts)
    assert why.figures[0].mean == pytest.approx(results.metrics["rounds"].mean)
    going = [sum(n for length, n in rounds.items() if length > step) / 400 for step in (1, 2)]
    assert why.gauges[0].means[:3] == pytest.approx([10, 8 * going[0], 8 * going[1]])
    assert [(each.mean, each.share) for each in why.tactics] == [(3, 1), (0, 0)]
    assert why.never == ("a guard is broken",)


def test_what_was_never_used_or_never_happened_is_said(cli, arena):
    assert "Never used in 60 runs: feint." in ask(cli, arena, "--why").out
    assert "Never happened in 60 runs: a guard is broken." in ask(cli, arena, "--why").out


def test_named_variants_are_their_keys_and_their_runs_can_be_kept(cli):
    Path("named.toml").write_text(NAMED + "[[party]]\nname='Ed'\nsavvy=12\nathletics=9\nweird=6")
    plain, old = ask(cli, "named.toml", "--set adventures=2 --json").json["variants"]
    assert (plain["settings"], old["settings"]) == ({"variant": "Plain"}, {"variant": "Old hand"})
    keys = "--set adventures=2 --set variant=plain --set referee.danger=1 --set wake_at=1 --json"
    assert ask(cli, "named.toml", keys).json["metrics"] == old["metrics"] != plain["metrics"]
    story = old["stories"]["worst"]
    assert (
        cli(*shlex.split(story["command"])[1:], "--json").json["kept"]["metrics"]
        == story["metrics"]
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--best score", "needs variants"),
        ("--vary a=0,1 --best scroe", "Did you mean score?"),
        ("--vary a=0,1 --best score --least score", "one at a time"),
        ("--vary a=0,1 --best score --target-error 0.1", "one at a time"),
        ("--vary a=1..99 --vary b=1..99 --best score", "9,801 variants"),
        ("--vary a=1 --vary b=0,1 --matters score", "a needs two values"),
        ("--vary a=0,1 --matters score --budget 3", "no --budget"),
        ("--round-robin wepons", "Did you mean weapons?"),
        ("--round-robin weapons=Stick,Swrod", "Did you mean Sword?"),
        ("--round-robin weapons=Stick,stick", "from 2 to 20"),
        ("--round-robin weapons --vary a=0,1", "no --vary"),
        ("--variant a=1", "needs a name"),
        ("--variant 'X: a=1' --variant 'x: a=2'", "Two variants"),
        ("--variant 'X: a'", "KEY=VALUE"),
        ("--variant 'X: a=many'", "variant X"),
        ("--variant 'X: a=1' --vary a=2,3", "X changes a"),
        ("--variant X --set variant=Y", "no variant “Y”"),
        ("--variant X --variant Y --keep 1 --out a.legend", "one variant"),
    ],
)
def test_a_bad_question_is_named(cli, arena, words, message):
    ran = ask(cli, arena, words)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
