"""Bots in every edition, and in mixtures of their parts."""

from pathlib import Path
from random import Random
from typing import get_args

import pytest
from attrs import fields

from legendlog.engine.simulation import scenarios
from legendlog.engine.simulation.run import BareRun
from legendlog.games import lamashtu
from legendlog.games.lamashtu import Fighting
from legendlog.games.lamashtu import game as GAME
from legendlog.games.lamashtu.lore import SEVERITIES
from legendlog.games.lamashtu.settings import Parts
from legendlog.games.lamashtu.state import State
from tests.games.lamashtu.tables import EDITIONS, duel, three
from tests.games.lamashtu.test_machine import in_range

PLAIN = {side: {"stance": "none", "maneuver": "none"} for side in ("party", "foes")}


def scenario(name, **changes):
    data = scenarios.read(scenarios.locate(name, "lamashtu"))
    return scenarios.build(data, {k.replace("__", "."): v for k, v in changes.items()}, name)


def play(plan, number=1, state=None):
    """One run, checked after each turn."""
    run = BareRun(GAME, state or State(plan.rules), "test", number, plan.limit)
    for command in () if state else GAME.hooks.setup():
        run.do(command)
    bots = Fighting(plan, run)
    run.watch(lamashtu.TurnEnded, lambda _: in_range(run.state))
    run.watch(lamashtu.Acted, lambda deed: can_act(run.state.creatures[deed.who]))
    bots.play()
    return bots.measure()


def can_act(who):
    assert who.awake


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_edition_runs_the_bundled_fight(edition):
    found = play(scenario("toll-bridge", rules__edition=edition))
    assert set(found) == {"unfinished", *(metric.name for metric in GAME.simulator.metrics)}
    assert found["win"] + found["defeat"] + found["stalemate"] == 1
    assert 0 < found["wound_share"] < 1
    assert found["foe_deaths"] >= 2


@pytest.mark.parametrize("number", range(25))
def test_any_mixture_of_parts_and_tactics_plays(number):
    pick = Random(number).choice
    parts = {f"rules__{part.name}": pick(get_args(part.type)) for part in fields(Parts)}
    habits = {
        "reaction": pick(["clash", "dodge", "block", "none"]),
        "guard": "brace",
        "stance": pick(["onslaught", "quickstep"]),
        "maneuver": pick(["shove", "deathblow"]),
        "called": pick([True, False]),
    }
    found = play(scenario("long-patrol", rounds=12, tactics__party=habits, **parts), number)
    assert found["attacks"] > 0


def test_a_fight_that_reaches_the_limit_is_unfinished():
    runs = [play(scenario("duel", rounds=5), number) for number in range(5)]
    assert all(run["stalemate"] and run["unfinished"] and run["rounds"] == 5 for run in runs)


def test_wounds_follow_the_exact_odds_when_nobody_defends():
    """Skill 2 misses Evasion 10 on 56 of 216 rolls, and every other attack wounds."""
    plan = scenario(
        "duel", rules__defence="none", rules__armor="none", rules__grit="none", tactics=PLAIN
    )
    runs = [play(plan, number) for number in range(60)]
    attacks = sum(run["attacks"] for run in runs)
    wounds = sum(run["wound_share"] * run["attacks"] for run in runs)
    assert wounds / attacks == pytest.approx(160 / 216, abs=0.03)
    assert all(run["deaths"] + run["foe_deaths"] == 1 for run in runs if not run["stalemate"])


def test_a_string_of_fights_brings_growth():
    found = play(scenario("long-patrol", rules__edition="2025-04"))
    assert (found["fights_won"], found["ranks_gained"]) == (4, 3)


def test_a_scenario_can_change_one_number_of_a_weapon():
    rules = {"rules__defence": "none", "rules__grit": "none"}
    blunt = play(scenario("duel", change__weapon__sword__damage=20, **rules))
    assert blunt["minor_wounds"] > 0 == blunt["moderate_wounds"]


def test_bots_take_over_in_the_middle_of_an_attack():
    game = duel(("ash attacks bo", three(15)), orders=False, edition="2025-04")
    found = play(scenario("next-fight", rounds=200), state=game.state)
    assert found["deaths"] + found["foe_deaths"] == 1
    assert "Bandit 1" not in game.state.creatures


def manual_row(edition, metrics):
    mean = {name: figures["mean"] for name, figures in metrics.items()}
    cells = [f"`{edition}`", f"{mean['win']:.1%}", f"{mean['stalemate']:.1%}"]
    cells += [f"{mean['rounds']:.1f}", f"{mean['deaths']:.2f}"]
    counted = *(f"{severity}_wounds" for severity in SEVERITIES), "stamina_spent", "armor_broken"
    cells += [*(f"{mean[name]:.1f}" for name in counted), f"{mean['wound_share']:.0%}"]
    return f"| {' | '.join(cells)} |"


@pytest.mark.long
def test_the_table_in_the_manual_is_what_its_command_gives(cli):
    manual = (Path(__file__).parents[3] / "docs" / "lamashtu-editions.md").read_text("utf-8")
    (line,) = [
        line for line in manual.splitlines() if "lamashtu --runs 200 --seed editions" in line
    ]
    variants = cli(*line.split()[1:], "--workers", "1", "--json").json["variants"]
    assert [variant["settings"]["rules.edition"] for variant in variants] == EDITIONS
    rows = map(manual_row, EDITIONS, [variant["metrics"] for variant in variants])
    assert "\n".join(rows) in manual
