"""Simulated fights and days, from scenarios and from real campaigns."""

import math
import re

import pytest

from legendlog import BadInput, Campaign, chances, simulate, worth
from legendlog.engine.simulation.priorities import choosable
from legendlog.games.fifth import Attack, Use, bestiary, game
from legendlog.games.fifth.forecast import rating
from legendlog.web.forecast import usual
from tests.games.fifth.tables import BRUTE, MIRA, PIP

START = "session start seed a", PIP, MIRA
FIGHT = *START, BRUTE, "order pip, brute, mira"
BLOCK = """Lurker
Medium beast
Armor Class 12
Hit Points 20
Speed 30 ft.
STR DEX CON INT WIS CHA
10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0)
Challenge 1 (200 XP)
Actions
Claw. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage.
"""


def played(scenario=None, runs=20, **options):
    return simulate(scenario, runs=runs, seed="test", workers=1, **options)


def said(results):
    return " ".join(results.variants[0].briefing)


@pytest.fixture
def table(tmp_path):
    with Campaign.create(tmp_path / "tale.legend", "fifth", gm=True) as campaign:

        def after(*lines):
            for line in lines:
                campaign.play(line)
            return campaign

        yield after


@pytest.mark.parametrize(
    ("ogres", "won", "rounds", "drops"), [(1, 0.911, 7.68, 1.71), (2, 0.309, 9.98, 3.85)]
)
def test_the_ambush_agrees_with_the_plain_script(ogres, won, rounds, drops):
    """The figures are the script's over 200,000 runs. Each may be off by twice its 95% reach."""
    results = played("ambush", 1_500, set={"ogres": ogres})
    for name, expected in {"won": won, "rounds": rounds, "drops": drops}.items():
        found = results.metrics[name]
        assert abs(found.mean - expected) < found.high - found.low < expected / 5


@pytest.mark.parametrize(
    ("edition", "levels", "xp", "expected"),
    [
        ("2024", [1] * 4, [200], "low (200 XP; the budgets are low 200, moderate 300, high 400)"),
        ("2024", [1] * 4, [200, 10], "moderate"),
        ("2024", [3, 4], [900], "high"),
        ("2024", [20], [22_001], "beyond high"),
        (
            "2014",
            [3, 3, 3, 2],
            [200, 100, 100, 100],
            "hard (500 XP × 2; the thresholds are easy 275",
        ),
        ("2014", [1] * 4, [50], "trivial"),
        ("2014", [1] * 2, [100], "hard (100 XP × 1.5"),
        ("2014", [1] * 6, [600], "medium (600 XP × 0.5"),
        ("2014", [1], [10] * 15, "deadly (150 XP × 5"),
    ],
)
def test_the_books_rating(edition, levels, xp, expected):
    assert rating(edition, levels, xp).startswith(expected)


def test_it_names_what_it_does_not_play_side_by_side():
    foes, party = played("fifth", 1).variants[0].briefing[1:]
    assert "Troll: Loathsome Limbs" in foes and "Action Surge" not in foes
    assert "Hesper: Action Surge" in party and "Hold Person" in party


def test_any_foes_name_is_a_key():
    results = played("ambush", 1, set={"goblins": 0, "dire_wolves": 2})
    assert "Ogre and Dire Wolf × 2." in said(results)
    with pytest.raises(BadInput, match="from 0 to 50"):
        played("ambush", 1, set={"ogres": 51})


def test_a_goal_says_how_many_ogres_are_fair():
    results = played("ambush", 100, vary={"ogres": "0..3"}, goals={"won": "15..50%"})
    assert results.goals.settings == {"ogres": "2"}


def test_files_are_found_beside_the_scenario(tmp_path):
    (folder := tmp_path / "elsewhere").mkdir()
    (folder / "lurker.txt").write_text(BLOCK)
    (folder / "us.toml").write_text('[[party]]\nname = "Ada"\nhp = 9\nac = 9\nlevel = 2\n')
    keys = 'game = "fifth"\nparty = "us.toml"\nstat_blocks = "lurker.txt"\nfoes = { lurkers = 2 }'
    (folder / "den.toml").write_text(keys)
    results = played(folder / "den.toml")
    assert "Lurker × 2. The book's rating: beyond high (400 XP" in said(results)
    assert results.metrics["won"].mean == 0


def test_rests_help_on_a_long_day():
    def day(rest):
        fights = [{"foes": {"Ogre": 5}, "rest": rest}] * 4
        return played("barrow-day", 15, set={"fights": fights}).metrics

    none, short, long = map(day, ("none", "short", "long"))
    assert none["hit_dice"].mean == long["hit_dice"].mean == 0 < short["hit_dice"].mean
    assert none["drops"].mean > short["drops"].mean > long["drops"].mean
    assert short["slots"].mean <= 17 < long["slots"].mean


def test_legendary_actions_are_used_between_turns():
    keys = {"party": "lanterns-10", "foes": {"Adult Blue Dragon": 1}}
    used = {each.name: each.mean for each in played("fifth", 3, set=keys, why=True).why.tactics}
    assert used["Adult Blue Dragon: Tail Swipe"] > 1 < used["Adult Blue Dragon: Sonic Boom"]


def test_it_starts_from_present_hit_points_and_slots(table):
    campaign = table(*FIGHT, "brute has hp 90, club +6 2d8+2 bludgeoning")
    fresh = played(campaign=campaign.source.name, gm=True, runs=60).metrics
    for line in ("pip takes 25 damage", "mira takes 15 damage"):
        campaign.play(line)
    for level, number in enumerate((4, 3, 2), 1):
        campaign.play(f"mira spends {number} level {level} slots")
    worn = played(campaign=campaign.source.name, gm=True, runs=60).metrics
    assert worn["won"].high < fresh["won"].low
    assert worn["slots"].mean == 0 < fresh["slots"].mean


def test_it_goes_on_from_the_middle_of_a_turn(table):
    campaign = table(*START, "foe Rat hp 1, ac 1", "order pip, mira, rat", "pip dodges")
    results = played(campaign=campaign.source.name, gm=True, why=True)
    attacks = {f.name: f.mean for f in results.why.figures if f.figure == "attacks"}
    assert attacks["Pip"] < 0.3 < attacks["Mira"]


def test_the_dialog_adds_what_is_prepared_and_what_is_bundled(table):
    campaign = table(*START, 'prepare foe Mabb hp 20, ac 12, claw +4 1d6, "Hex: she curses"')
    where = campaign, campaign.source.name, campaign.head.seq, 10, math.inf
    with pytest.raises(BadInput, match="Nothing stands"):
        usual(*where)
    news, _ = usual(*where, "Mabb, 2 wolves")
    assert re.search(r"Mabb and Wolf × 2\..*Mabb: Hex", " ".join(news["briefing"]))
    assert re.search("party wins.* drops to 0 hit points.* dies", news["answer"])


def test_hidden_figures_give_the_players_no_forecast_until_they_are_published(table):
    campaign = table(*FIGHT, "pip attacks brute rolled 15 8")
    name = campaign.source.name
    with pytest.raises(BadInput, match=r"^That depends on the figures of Brute.*--gm"):
        played(campaign=name)
    with pytest.raises(BadInput, match="still hidden"):
        worth(name, runs=5, workers=1)
    during = chances(name, runs=5, workers=1)
    assert (during.troubles, during.hidden) == ((), ("Brute",))
    for line in ("brute takes 99 damage", "end fight", "foe Rat hp 3, ac 9", "order pip, rat"):
        campaign.play(line)
    players, referee = (chances(name, gm=gm, runs=20, workers=1) for gm in (False, True))
    assert players.hidden == ("Rat",)
    assert players.troubles[0].result == "won"
    assert [p.mean for p in players.points] == [p.mean for p in referee.troubles[0].points]


def test_the_partys_priorities_read_looks_but_no_hidden_figures():
    def followed(row, **keys):
        rule = f"attack the foe with the least {row}"
        results = played("ambush", 3, set={"priorities": [rule], **keys}, why=True)
        return next(each.mean for each in results.why.tactics if each.name == rule)

    assert followed("hp") == 0
    assert followed("unhurt") > 0
    assert followed("hp", foe_figures="shown") > 0


def test_priorities_cannot_take_what_the_referee_grants(table):
    assert {"advantage", "anyway", "far"}.isdisjoint(choosable(Attack))
    assert {"advantage", "disadvantage", "anyway"}.isdisjoint(choosable(Use))
    waiting = game.projector.awaited(table(*FIGHT).state())
    open_ = {cls.__name__ for cls in (*waiting.moves, *waiting.also) if cls.spec.seat}
    assert open_ <= {"Attack", "Use", "StandUp", "Escape", "EndTurn", "Dodge", "Drink"}


def test_a_tables_choice_of_targets_is_fitted(table):
    lines = [*START, BRUTE, "pip has hp 500", "mira has hp 400"]
    campaign = table(*lines, *["brute attacks mira with club"] * 12)
    (habit,) = played(campaign=campaign.source.name, gm=True, runs=1).habits
    assert (habit.key, habit.value) == ("tactics.foes.target", "weakest")


@pytest.mark.parametrize("scenario", ["ambush", "barrow-day"])
def test_a_kept_run_verifies(scenario, tmp_path):
    played(scenario, 2).keep(1, tmp_path / "kept.legend")
    with Campaign.open(tmp_path / "kept.legend", gm=True) as kept:
        assert kept.verify().ok


@pytest.mark.parametrize(
    "names", [slice(0, None, 15), pytest.param(slice(None), marks=pytest.mark.long)]
)
def test_every_monster_can_be_fought_to_an_end(names):
    for name in bestiary.names()[names]:
        level = 1 if (xp := bestiary.monster(name).xp) <= 200 else 5 if xp <= 2_300 else 10
        results = played("fifth", 1, set={"party": f"lanterns-{level}", "foes": {name: 2}})
        assert not results.unfinished, name
