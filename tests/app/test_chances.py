"""How close a real fight was, against chances that are known exactly."""

import runpy
from itertools import pairwise
from pathlib import Path

import pytest

from legendlog import BadInput, Campaign, chances, worth
from tests.engine.toys import load

PLAIN = {"keyword_chance": 0}
HEX = "obstacle Hex weirdness 10 harms weird"
FRAIL = "character Ash 12/9/6 keywords nimble, cook", "ash takes 5 weird"
"""Against the hex, savvy 12 wins on a 1 or 2. Any other roll draws a strike that fells Ash."""
BRYN = "character Bryn 12/9/6 keywords nimble, cook"
MISS, WIN = "ash overcomes hex with savvy rolled 20", "ash overcomes hex with savvy rolled 1"
THREE_TRIES = """
@game.hook
def waiting(state):
    over = won(state) or len(state.omens) == 3
    return kit.Waiting() if over or not state.fighters else kit.Waiting("", ("Ann",), (Strike,))

@game.metric("Ann lands a hit", share=True)
def won(state):
    return any(who.hits for who in state.fighters.values())
"""


@pytest.fixture
def table(tmp_path):
    def build(*lines, game="rising", seed="tonight"):
        path = tmp_path / f"{len([*tmp_path.glob('*.legend')])}.legend"
        with Campaign.create(path, game, gm=True) as campaign, campaign.batch():
            for line in (f"session start seed {seed}", *lines):
                campaign.play(line)
        return path

    return build


def weigh(path, runs=100, **options):
    return chances(path, runs=runs, workers=1, **options)


def means(path, **options):
    return [point.mean for point in weigh(path, **options).points]


def seq_of(path, words):
    with Campaign.open(path, gm=True) as campaign:
        return next(told.seq for told in campaign.timeline() if words in str(told))


def test_the_curve_follows_the_known_chances_and_ends_with_the_result(table):
    ours = table(
        *FRAIL,
        HEX,
        MISS,
        "hex attacks ash",
        "ash rolls fate",
        BRYN,
        HEX,
        WIN.replace("ash", "bryn"),
    )
    lost, won = weigh(ours, 1_000, set=PLAIN).troubles
    first, doomed, end = lost.points
    assert first.low < 0.1 < first.high
    assert doomed.mean == 0 < doomed.high
    assert (lost.result, end.mean, end.high) == ("lost", 0, 0)
    assert [swing.seq for swing in lost.turning_points] == [seq_of(ours, "a failure")]
    with Campaign.open(ours, gm=True) as campaign:
        numbers = {told.seq: told.number for told in campaign.timeline()}
    assert all(each.number == numbers[each.seq] for each in (*lost.points, *lost.turning_points))
    assert (won.name, won.result, won.points[-1].low) == ("Hex", "won", 1)


def test_a_game_without_bots_has_chances_once_it_says_what_winning_is(table):
    missing = (
        "who.hits + 1))",
        'who.hits + 1))\n        else:\n            table.record(Foretold("a miss"))',
    )
    load(*missing)
    ours = table("fighter Ann", *["ann strikes rolled 1"] * 2, "ann strikes rolled 6", game="toy")
    with pytest.raises(BadInput, match="does not say what winning is"):
        weigh(ours)
    load(*missing, more=THREE_TRIES)
    *points, end = weigh(ours, 200).points
    for point, tries in zip(points, (3, 2, 1), strict=True):
        assert point.low < 1 - (2 / 3) ** tries < point.high
    assert end.mean == 1


def test_the_result_owes_nothing_to_workers_or_the_sessions_seed(table):
    one, other = (table(*FRAIL, BRYN, HEX, MISS, seed=seed) for seed in ("one", "other"))
    assert weigh(one) == weigh(other) == chances(one, runs=100, workers=2)
    assert weigh(one).troubles[0].result == "undecided"
    assert weigh(one) != weigh(one, seed="again")


def test_a_secret_counts_for_the_players_only_from_its_reveal(table):
    rat, ambush = "obstacle Rat monster 1", ["secret obstacle Dragon monster 10"]
    alone = table(BRYN, rat, "bryn passes")
    hidden = table(BRYN, *ambush, rat, "secret roll d20", "bryn passes")
    revealed = table(BRYN, *ambush, rat, "bryn passes", "reveal dragon")
    assert means(hidden) == means(alone) == means(revealed)[:2]
    assert "Dragon" not in repr(weigh(hidden))
    assert means(revealed)[2] < means(alone)[1] - 0.3
    assert means(hidden, gm=True)[1] < means(alone)[0] - 0.3


def test_a_players_export_gives_what_the_campaign_does(table, tmp_path):
    ours = table(BRYN, "secret obstacle Lurker monster 3", HEX, "secret lurker harms bryn in savvy")
    with Campaign.open(ours) as campaign:
        campaign.export(tmp_path / "theirs.jsonl")
    assert weigh(tmp_path / "theirs.jsonl") == weigh(ours)
    assert len(means(ours)) == 2


def test_what_was_taken_back_and_the_logs_own_business_are_left_out(table):
    straight = table(*FRAIL, BRYN, HEX, MISS)
    winding = table(*FRAIL, BRYN, HEX, WIN, "stir oh", "undo", "note Hm.", WIN, f"amend {MISS}")
    assert means(winding) == means(straight)


@pytest.mark.parametrize(
    ("line", "result"), [("party flees", "lost"), ("hex leaves", "broken off")]
)
def test_to_flee_is_to_lose_and_a_foe_that_leaves_gives_no_result(table, line, result):
    (curve,) = weigh(table(BRYN, HEX, line)).troubles
    assert (curve.result, len(curve.points)) == (result, 1 + (result == "lost"))


def test_a_fight_across_sessions_is_the_same_in_parts(table):
    ours = table(*FRAIL, HEX, "session end", "session start", WIN)
    first, second = (weigh(ours, session=n) for n in (1, 2))
    assert first.points + second.points == weigh(ours).points
    assert [found.troubles[0].result for found in (first, second)] == ["undecided", "won"]
    assert second.troubles[0].turning_points == weigh(ours).troubles[0].turning_points
    with pytest.raises(BadInput, match="no session 3"):
        weigh(ours, session=3)


def test_a_house_rule_counts_from_when_it_was_changed(table):
    before, after = means(table(*FRAIL, HEX, "rule danger = both"), runs=200)
    assert after == 0 < before


def test_a_roll_is_worth_what_it_did_even_if_it_was_amended(table):
    ours = table(*FRAIL, "roll d6", HEX, MISS, f"amend {WIN}")
    ask = {"runs": 500, "set": PLAIN, "workers": 1}
    first, amended = worth(ours, seq_of(ours, "a failure"), **ask), worth(ours, **ask)
    assert first.low < -0.1 < first.high and first.after == 0
    assert amended.low < 0.9 < amended.high and amended.decided
    assert worth(ours, seq_of(ours, "d6"), **ask) is None


def test_the_command_line(cli, table):
    ours = table(*FRAIL, 'obstacle "[red]Hex" weirdness 10', WIN.replace("hex", '"[red]Hex"'))
    told = cli("chances", ours, "--runs", 50, "--workers", 1).out
    assert "[red]Hex, in session 1" in told and "Turning points:" in told
    points = cli("chances", ours, "--runs", 50, "--json").json["points"]
    assert [{"seq", "mean", "low", "high"} <= point.keys() for point in points] == [True, True]
    audited = cli("audit", ours, "--worth", "--json").json
    assert (audited["worth"]["after"], audited["assurance"]) == (1, "unchecked")
    assert "no fight or obstacle" in cli("chances", table()).out
    for bad in (["--runs", 0], ["--set", "strikes=never"], ["--session", 0], ["--workers", 0]):
        assert cli("chances", ours, *bad).status == 2
    assert "--html" in cli("replay", ours, "--chances").err


@pytest.mark.long
def test_chances_come_true_in_fights_that_bots_played(tmp_path):
    benchmark = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "chances.py"))
    fights = list(benchmark["forecasts"]("rising", 60, 40, tmp_path))
    unlikely, likely = benchmark["calibration"](fights, (0, 0.6))
    for band in (unlikely, likely):
        assert abs(band.won - band.said) < band.reach < 0.2
    assert likely.won > unlikely.won + 0.3


def test_a_few_runs_that_agree_claim_no_more_than_they_show(cli, table):
    ours = table(BRYN, FRAIL[0], "obstacle Rat monster 1", WIN.replace("hex", "rat"))
    told = cli("chances", ours, "--runs", 20, "--workers", 1).out
    # Wilson's lower bound for 20 wins of 20 is 20 / (20 + 1.96²).
    assert "over 83%" in told and "99%" not in told and "never in doubt" not in told
    doomed = table(*FRAIL, HEX, MISS, "party flees")
    assert "under 17%" in cli("chances", doomed, "--runs", 20, "--workers", 1).out


def test_a_long_fight_gets_its_runs_where_the_curve_moves(table):
    idle = ["ash takes 1 athletics", "ash heals 1 athletics"] * 75
    lines = *FRAIL, "obstacle Hex weirdness 1 harms weird", *idle, MISS
    ours = table(*lines, "hex harms ash rolled 1")
    (curve,) = weigh(ours).troubles
    assert len(curve.points) == 153
    assert sum(point.runs for point in curve.points) < 153 * 100 / 8
    assert seq_of(ours, "a failure") in [swing.seq for swing in curve.turning_points]
    for before, point in pairwise(curve.points[:-1]):
        assert point.runs or (point.mean == before.mean and point.low <= before.low)
    assert weigh(ours) == chances(ours, runs=100, workers=2)


def test_giving_up_is_told_apart_from_being_beaten(cli, table):
    ours = table(
        "rule preset = full", "party from wayfarers", "enemy Wolf limits hurt-6", game="mist"
    )
    ask = "--runs", 30, "--workers", 1, "--set", "patience=1"
    (point,) = cli("chances", ours, *ask, "--json").json["points"]
    assert point["gave_up"] == pytest.approx(1 - point["mean"]) and point["gave_up"] > 0.5
    assert "they gave up and were not beaten" in " ".join(cli("chances", ours, *ask).out.split())
