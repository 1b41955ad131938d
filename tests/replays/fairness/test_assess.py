import json
import random
import subprocess
import sys
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest
from scipy.stats import chisquare

from legendlog.api.plain import to_json
from legendlog.events.errors import BadInput
from legendlog.replays.fairness import Thrown, assess, evidence, words

LOADED = [100, 100, 100, 100, 100, 200]


def thrown(counts, **labels):
    sides = len(counts)
    return [Thrown(sides, i + 1, **labels) for i, count in enumerate(counts) for _ in range(count)]


def test_the_json_has_pearsons_plain_p():
    counts = [18, 25, 14, 22, 30, 11]
    found = json.loads(to_json(assess(thrown(counts))))["by_size"]["d6"]
    assert (found["n"], found["sum"], found["verdict"]) == (120, 414, "no evidence of bias")
    assert (found["chi_square"], found["p"]) == pytest.approx(tuple(chisquare(counts)))
    assert [bar["count"] for bar in found["histogram"]] == counts


def test_there_is_no_verdict_below_five_rolls_a_face():
    assert assess(thrown([0, 0, 0, 0, 0, 29])).verdict == "too few rolls"
    assert assess(thrown([0, 0, 0, 0, 0, 30])).verdict == "biased"
    assert assess([]).verdict == "too few rolls"


@pytest.mark.parametrize(
    ("missing", "verdict"), [(0, "biased"), (20, "biased"), (400, "incomplete")]
)
def test_missing_faces_excuse_a_lean_only_if_there_are_enough(missing, verdict):
    report = assess(thrown(LOADED, who="Ash") + [Thrown(6, None)] * missing)
    assert report.by_size["d6"].verdict == report.verdict == verdict


def test_the_kindest_filling_levels_the_lowest_faces():
    assert evidence.kindest([1, 4, 10, 2], [0.25] * 4, 8) == pytest.approx([5, 5, 10, 5])


def test_a_loaded_physical_die_is_not_hidden_among_seeded_ones():
    report = assess(
        thrown([10] * 5 + [50], origin="physical") + thrown([9000] * 6, origin="seeded")
    )
    pooled = report.by_size["d6"]
    assert (pooled.n, pooled.verdict) == (54_100, "biased")
    assert pooled.p > 0.9
    verdicts = {origin: part.verdict for origin, part in pooled.by_origin.items()}
    assert verdicts == {"physical": "biased", "seeded": "no evidence of bias"}


def test_a_character_and_a_session_can_stand_out():
    ash = thrown(LOADED, who="Ash", session=1)
    bryn = thrown([200, 200, 200, 200, 200, 100], who="Bryn", session=2)
    report = assess(ash + bryn)
    assert report.by_size["d6"].verdict == "no evidence of bias"
    assert report.by_character["Ash"]["d6"].verdict == "biased"
    assert report.by_session["1"]["d6"].verdict == "biased"
    assert any(line.startswith("Ash's d6: biased") for line in words.standing_out(report))
    groups = [report.by_size, *report.by_character.values(), *report.by_session.values()]
    assert report.tests == 5
    assert 0.005 < report.by_size["d6"].level < sum(g["d6"].level for g in groups) <= 0.01


def test_huge_dice_and_a_d1_keep_the_report_small():
    rng = random.Random(1)
    fair = [Thrown(1_000_000, rng.randint(1, 1_000_000)) for _ in range(2000)]
    low = [Thrown(9999, rng.randint(1, 5000)) for _ in range(300)]
    report = assess([*fair, *low, Thrown(1, 1)])
    assert {die: found.verdict for die, found in report.by_size.items()} == {
        "d1": "no evidence of bias",
        "d9999": "biased",
        "d1000000": "no evidence of bias",
    }
    assert len(to_json(report)) < 5000
    assert "one face" in words.explain(report.by_size["d1"])


def test_an_impossible_face_is_refused():
    with pytest.raises(BadInput, match="A d6 has no face 7"):
        assess([Thrown(6, 7)])


@pytest.mark.parametrize(("sides", "n"), [(2, 10), (3, 15), (4, 20), (4, 33), (6, 30)])
@pytest.mark.parametrize("level", [0.008, 1e-3, 1e-5])
def test_the_exact_chance_of_a_false_accusation_is_within_the_level(sides, n, level):
    chance = 0
    for counts in combinations_with_replacement(range(n + 1), sides - 1):
        counts = (*counts, n - sum(counts))
        if counts[-1] >= counts[-2] and evidence.is_uneven(counts, [1 / sides] * sides, level):
            orders = factorial(sides) / prod(factorial(counts.count(c)) for c in set(counts))
            chance += orders * factorial(n) / prod(map(factorial, counts)) / sides**n
    assert chance <= level


def test_whole_reports_rarely_accuse_fair_dice():
    rng = random.Random("fair")
    hands = [(sides, "AB"[n % 2], n % 3) for sides in (4, 6) for n in range(15 * sides)]
    reports = (
        assess(Thrown(sides, rng.randint(1, sides), who, session) for sides, who, session in hands)
        for _ in range(1000)
    )
    assert sum(report.verdict == "biased" for report in reports) <= 10


def test_a_bias_of_the_size_it_could_miss_is_caught_four_times_in_five():
    rng = random.Random("loaded")
    share = assess(thrown([50] * 6)).by_size["d6"].could_miss / 6
    weights = [(1 - share) / 5] * 5 + [share]
    trials = ([Thrown(6, f) for f in rng.choices(range(1, 7), weights, k=300)] for _ in range(300))
    assert 0.75 < sum(assess(dice).verdict == "biased" for dice in trials) / 300 < 0.92


def test_importing_does_not_load_scipy():
    code = "import sys, legendlog.replays.fairness; print('scipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
