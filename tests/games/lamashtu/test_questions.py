"""A designer's questions, whose answers are known beforehand."""

import re

import pytest

from legendlog import Campaign, simulate
from legendlog.games.lamashtu import Attack, AttackRolled, Clash, Grit, TakeIt, game
from legendlog.kit import BadInput
from legendlog.terminal.simulation import show_results
from tests.games.lamashtu.tables import EDITIONS, duel, ruled, three
from tests.games.lamashtu.test_simulation import play, scenario

QUICK = {"preset": "brisk", "threshold": 4}


def ask(name="duel", runs=30, changes=(), **how):
    return simulate(name, runs=runs, seed="known", workers=1, set=QUICK | dict(changes), **how)


@pytest.mark.parametrize(
    ("key", "worse", "better"),
    [
        ("party.ash.skills.swords", 0, 5),
        ("world.creatures.rival.skills.swords", 5, 0),
        ("party.ash.wounds", 7, 0),
        ("party.ash.weapons", "Cudgel", "Sword"),
        ("tactics.each.ash.reaction", "none", "clash"),
    ],
)
def test_the_better_choice_wins_more(key, worse, better):
    first, second = (v.metrics["win"].mean for v in ask(vary={key: [worse, better]}).variants)
    assert first + 0.2 < second


def test_the_default_play_beats_plain_attacks():
    plain = dict.fromkeys(("guard", "stance", "maneuver"), "none")
    assert ask(changes={"tactics.foes": plain}).metrics["win"].mean > 0.8


def test_a_players_policy_sees_their_attacks_reactions_and_grit_and_no_monsters():
    seen = {"players": set(), "referee": set()}

    def noting(whose):
        return lambda run, command: seen[whose].add((type(command), getattr(command, "who", "")))

    ask(runs=10, players=noting("players"), referee=noting("referee"))
    assert {who for _, who in seen["players"]} == {"Ash"}
    assert {Attack, Clash, Grit, TakeIt} <= {kind for kind, _ in seen["players"]}
    assert {(Attack, "Rival"), (Clash, "Rival")} <= seen["referee"]


def test_a_policy_that_never_reacts_harms_only_the_party():
    def stand_still(run, command):
        return f"{command.who} takes it" if isinstance(command, Clash) else None

    ours, theirs = (ask(**{whose: stand_still}).metrics["win"] for whose in ("players", "referee"))
    assert ours.mean < 0.5 < theirs.mean


def test_mighty_blows_stop_short_of_exhaustion_and_a_named_stance_is_taken():
    tactics = {"maneuver": "mighty blow", "stance": "bulwark", "grit": "never"}
    found = ask(changes={"tactics.party": tactics, "threshold": 30}, runs=5, why=True).why
    used = {tactic.name: tactic.mean for tactic in found.tactics}
    assert used["The party: the stance Bulwark"] == 1
    assert used["The party: the maneuver Mighty blow"] == 5 - 1


def test_why_accounts_for_every_wound_and_names_what_never_happened():
    why = ask(changes={"poise": 20, "rounds": 3}, runs=5, why=True).why
    mean = {(it.name, it.figure): it.mean for it in why.figures}
    assert mean["Ash", "attacks"] == mean["Rival", "attacks"] == 2 * 3
    assert "a guard is broken" in why.never
    assert {len(gauge.means) for gauge in why.gauges} == {1 + 3}
    mean = {(it.name, it.figure): it.mean for it in ask(runs=5, why=True).why.figures}
    dealt = mean["Ash", "wound points dealt"] + mean["Rival", "wound points dealt"]
    assert 0 < dealt == pytest.approx(mean["Sword", "wound points dealt"])


def test_tactics_for_nobody_are_refused():
    with pytest.raises(BadInput, match="Did you mean Rival"):
        ask(changes={"tactics.each.rivel.guard": "brace"})


@pytest.mark.parametrize(
    ("kind", "entries"),
    [("weapons", ["Greatsword", "Shield"]), ("armor", ["Plate", "Warded coat"])],
)
def test_a_round_robin_ranks_the_better_first(kind, entries):
    table = ask(runs=15, round_robin={kind: entries[::-1]}).round_robin
    assert [entry.name for entry in table.entries] == entries


def test_a_build_costs_the_insights_of_its_ranks_and_attributes():
    # Swords cost 3, 4 and 5, and attributes 10 and 12. One below 0 gives nothing back.
    build = {"name": "A", "skills": {"Swords": 3}, "agility": 2, "rhetoric": -3}
    assert game.simulator.cost(scenario("duel", builds=[build], party="A")) == 12 + 22
    dearer = scenario("duel", builds=[build], party="A", change__skill__swords__cost=4)
    assert game.simulator.cost(dearer) == 15 + 22


def test_the_best_build_is_the_dearest_within_the_budget():
    found = ask(vary={"party.ash.skills.swords": [0, 4, 6]}, best="win", budget=18).best
    assert (found.settings, found.cost) == ({"party.ash.skills.swords": "4"}, 3 + 4 + 5 + 6)


def test_a_fork_counts_only_what_happens_after_it(tmp_path):
    with Campaign.create(tmp_path / "a.legend", "lamashtu") as campaign:
        start = "party from wardens", "session start", "foe carter", "encounter", "ilse dies"
        for line in (*start, *["next"] * 30, ruled("carter wounds 9"), "carter never spends grit"):
            campaign.play(line)
    metrics = simulate(campaign=tmp_path / "a.legend", runs=10, seed="s", workers=1).metrics
    assert (metrics["deaths"].mean, metrics["win"].mean) == (0, 1)
    assert metrics["rounds"].mean < 3


@pytest.mark.parametrize("edition", ["2025-04", "2025-05"])
def test_bots_take_over_at_every_moment_of_an_exchange(edition):
    lines = [
        "ash guards parry",
        ("ash attacks bo", three(17)),
        ("bo dodges", three(3)),
        "bo grits 1",
    ]
    for moment in range(len(lines) + 1):
        state = duel(*lines[:moment], orders=False, edition=edition, **QUICK).state
        assert game.simulator.trouble.at_hand(state)
        found = play(scenario("next-fight"), state=state)
        assert found["win"] + found["defeat"] == 1
        assert game.simulator.trouble.result((), state) == found["win"]


@pytest.mark.long
@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("name", ["toll-bridge", "crossfire", "duel", "long-patrol", "next-fight"])
def test_the_bundled_fights_end(name, edition):
    found = simulate(name, runs=100, seed="ends", workers=1, set={"rules.edition": edition})
    assert found.metrics["stalemate"].mean <= 0.01


def test_the_crossfire_can_go_either_way():
    assert 0.2 < simulate("crossfire", runs=20, seed="known", workers=1).metrics["win"].mean < 0.9


def test_a_users_count_of_attacks_agrees_with_the_games_and_with_why():
    found = ask(runs=5, why=True, metrics={"own": AttackRolled})
    by_creature = [f for f in found.why.figures if (f.kind, f.figure) == ("creature", "attacks")]
    assert found.metrics["own"].mean == found.metrics["attacks"].mean > 0
    assert sum(f.mean for f in by_creature) == pytest.approx(found.metrics["attacks"].mean)


def test_the_foes_tactics_are_told_by_how_they_differ():
    def foes(**changes):
        return ask(runs=1, changes=changes).variants[0].assumptions[2]

    assert foes() == "The foes do the same, but attack a standing enemy at random."
    assert "do the same" not in foes(**{"tactics.foes.guard": "none"})


def test_a_plain_comparison_has_one_metric_in_full_and_says_what_else_moved(capsys):
    vary = {"rules.edition": ["2024-09", "2025-05"]}
    show_results(simulate("toll-bridge", runs=20, seed="a", workers=1, vary=vary))
    text = " ".join(capsys.readouterr().out.split())
    assert text.count("95% interval") == 2
    assert re.search(r" rounds [0-9.]+ \*[0-9.]+ ", text)
    assert "defeat" not in text
    assert "What does change: rounds" in text


def test_a_round_robin_does_not_speak_of_its_first_pair(capsys):
    show_results(ask(runs=2, round_robin={"armor": ["Mail", "Plate"]}), why=True)
    assert "How the bots play:" in capsys.readouterr().out


def test_ties_go_by_the_ends_of_their_keys():
    vary = {"party.ash.rhetoric": [0, 1], "party.ash.sociability": [0, 1]}
    ties = ask(runs=20, vary=vary, best="win").answer.partition("fresh runs:")[2]
    assert "rhetoric=0, sociability=1" in ties
    assert "party" not in ties
