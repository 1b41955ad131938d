"""What a report says first, and what it leaves out."""

import re
import shlex
from statistics import quantiles

import pytest

from legendlog import simulate


def ask(cli, scenario, words):
    return cli("simulate", scenario, "--seed", 1, "--runs", 60, "--workers", 1, *shlex.split(words))


def test_the_answer_comes_first_and_the_rest_waits_for_why(cli, arena):
    out, whole = (ask(cli, arena, f"--set edge=-1 {why}").out for why in ("", "--why"))
    assert out.startswith("We lose, every time. In 60 runs, it never happens that we win")
    assert len(out.splitlines()) < 15
    for more in ("defeat 100", "They lunge and feint.", "typical: run"):
        assert more in whole and more not in out


def test_the_json_answers_about_the_metric_that_is_shown(cli, arena):
    answer = ask(cli, arena, "--show rounds --json").json["answer"]
    assert answer.startswith("Rounds fought: ")
    assert ask(cli, arena, "--show rounds").out.startswith(answer)


def test_a_headline_without_a_value_gives_way(cli):
    out = ask(cli, "long-valley", "--runs 2 --set headline=won --set sessions=1").out
    assert "No run gave" not in out


def test_a_typical_duel_is_of_a_middling_length():
    results = simulate("duel", runs=100, seed="a", workers=1, set={"preset": "brisk"})
    lengths = [value for value, n in results.metrics["rounds"].counts for _ in range(n)]
    low, _, high = quantiles(lengths)
    assert low <= results.stories["typical"].metrics["rounds"] <= high


def test_no_variant_is_called_the_highest_beside_a_higher_one(arena):
    overtaken = 0
    for seed in range(12):
        results = simulate(arena, seed=seed, runs=20, vary={"a": "0..3"}, best="win", workers=1)
        if max(v.metrics["win"].mean for v in results.variants) > results.best.estimate.mean:
            overtaken += 1
            assert results.answer.startswith("No clear winner")
            assert "highest" not in results.answer
    assert overtaken


def test_a_verdict_allows_only_for_the_metrics_that_were_asked_about(arena):
    from scipy.stats import t

    between = 0
    for seed in range(30):
        ask = {"seed": seed, "runs": 50, "vary": {"a": "0,0.5"}, "workers": 1}
        asked = simulate(arena, show=["score"], **ask).variants[1].differences["score"]
        errors = abs(asked.mean) / (asked.high - asked.mean) * t.ppf(0.975, 49)
        if t.ppf(0.975, 49) < errors < t.ppf(1 - 0.025 / 6, 49):
            between += 1
            unasked = simulate(arena, **ask).variants[1].differences["score"]
            assert (asked.verdict, unasked.verdict) == ("real", "unsure")
    assert between


@pytest.mark.parametrize(
    ("edges", "warning"),
    [("0,0.5,0.6,0.7", "ceiling"), ("0,-0.5,-0.6,-0.7", "floor"), ("-0.2,0.1", None)],
)
def test_a_ranking_of_keys_says_when_a_ceiling_hides_effects(arena, edges, warning):
    vary = {"edge": edges, "ours": "Stick,Knife"}
    answer = simulate(arena, seed=1, runs=200, vary=vary, matters="win", workers=1).answer
    assert re.findall(r"A (\w+) hides effects", answer) == [warning] * bool(warning)


@pytest.mark.parametrize("width", [50, 80])
def test_no_table_breaks_a_word_or_a_figure(cli, arena, monkeypatch, width):
    names = ",".join(f"Quarterstaff{n}" for n in range(6))
    words = f"--vary about={names} --vary name=Longheaded,Shortheaded --why"
    monkeypatch.setenv("COLUMNS", "400")
    wide = set(ask(cli, arena, words).out.split())
    monkeypatch.setenv("COLUMNS", str(width))
    assert set(ask(cli, arena, words).out.split()) == wide
