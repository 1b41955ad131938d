"""Rules of play in words: how they are read, followed and learned."""

import re

import pytest
from attrs import evolve

from legendlog import Campaign, Refused, chances, simulate
from legendlog.api.simulation.question import ask
from legendlog.engine.declaring.registry import game_named
from legendlog.engine.simulation.learning import learn
from legendlog.engine.simulation.priorities import choosable, read_rule
from legendlog.engine.simulation.running import Lab
from legendlog.engine.simulation.variant import Runner
from legendlog.games import lamashtu, mist
from tests import skirmish
from tests.engine.simulation import luck

OGRE = {"rules.rules": "full", "first": ["scene Ford", "enemy Ogre with huge limits any-6"]}


def variant_of(scenario, *priorities, campaign=None, gm=False, **keys):
    changes = {**keys, "priorities": [*priorities]}
    return ask(scenario, campaign, "a", changes, gm=gm).variant(())


def commands(variant, runs=1, look=lambda state, command: command):
    """What `look` makes of each command that was really run, just before it was."""
    seen = []

    def spying(run):
        do = run.do

        def noting(command):
            noted = look(run.state, command)
            do(command)
            seen.append(noted)

        run.do = noting
        return run

    for number in range(1, runs + 1):
        Runner(variant).play(number, spying)
    return [each for each in seen if each is not None]


@pytest.mark.parametrize(
    ("game", "typed", "written"),
    [
        ("lamashtu", "attack the foe with the least Durability", None),
        ("lamashtu", "foes: dodge if Poise is 1", None),
        ("lamashtu", "The Foes: DODGE IF Poise is 1", "foes: dodge if Poise is 1"),
        ("lamashtu", "attack using “Mighty blow”", 'attack using "Mighty blow"'),
        ("lamashtu", "Ash: attack with Dagger if its Poise is 0 and Stamina is 3 or more", None),
        ("lamashtu", "always attack the foe with the most Wounds with Dagger called", None),
        ("mist", 'help if "Maëlle: cold and wet" is 1 or less', None),
        ("rising", "overcome with the highest", None),
        ("luck", "bank if Pot is 20 or more", None),
    ],
)
def test_a_rule_is_written_as_it_is_read(game, typed, written):
    assert str(read_rule(game_named(game), typed)) == (written or typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("atack Poacher", "Did you mean attack"),
        ("dodge quickly", "“quickly” is not understood"),
        ("dodge if Poise is low", "is no condition"),
        ("dodge if", "is no condition"),
        ("attack with", "takes a choice"),
    ],
)
def test_a_rule_that_cannot_be_read_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        simulate("crossfire", runs=1, set={"priorities": [typed]}, workers=1)


def test_no_rule_can_choose_what_the_referee_grants():
    assert {*choosable(lamashtu.Attack)} == {"target", "weapon", "maneuver", "called"}
    assert not {"might", "allowing", "tags"} & {*choosable(mist.Act)}


def test_holding_at_twenty_banks_what_the_arithmetic_says():
    rules = ["bank if Pot is 20 or more", "push"]
    found = simulate("luck", runs=500, seed="a", set={"priorities": rules}, workers=1)
    points = found.metrics["points"]
    assert points.low < luck.TURNS * luck.points_a_turn(20) < points.high
    banked = commands(
        variant_of("luck", *rules), 30, lambda s, c: s.pot if isinstance(c, luck.Bank) else None
    )
    assert 20 <= min(banked) <= max(banked) <= 25


def test_a_target_is_chosen_by_its_row_among_foes_who_stand():
    def chosen(state, command):
        if isinstance(command, lamashtu.Attack) and state.creatures[command.who].side == "party":
            armor = {foe.name: foe.durability for foe in state.standing("foes")}
            return command.target == min(armor, key=armor.get)
        return None

    assert all(
        commands(variant_of("crossfire", "attack the foe with the least Durability"), 1, chosen)
    )
    assert not all(commands(variant_of("crossfire"), 1, chosen))


def test_a_rule_for_attacks_leaves_spells_alone_unless_it_insists():
    def casts(rule):
        return sum(isinstance(c, lamashtu.Cast) for c in commands(variant_of("crossfire", rule)))

    assert casts("attack Poacher") > 0 == casts("always attack any")


def test_a_rule_is_followed_only_by_those_that_it_names():
    made = commands(variant_of("crossfire", "Bandit: block"), 2)
    assert {c.who for c in made if isinstance(c, lamashtu.Block)} == {"Bandit 1", "Bandit 2"}


def test_a_habit_that_a_rule_has_made_impossible_is_passed_over():
    """A finishing blow takes a whole turn, which focusing has begun."""
    keys = {"priorities": ["focus"], "encounters": [{"name": "One", "foes": {"Bandit": 1}}]}
    assert simulate("crossfire", runs=5, seed="a", set=keys, workers=1).metrics["win"].mean == 1


def test_only_a_tag_that_counts_in_the_roll_is_burned():
    made = commands(variant_of("mist/next-scene", "act burning any", **OGRE), 5)
    acts = [c for c in made if isinstance(c, mist.Act)]
    assert any(act.burning for act in acts)
    assert all(act.burning in (None, *(each.tag for each in act.tags)) for act in acts)


def test_a_move_without_dice_comes_before_the_habit():
    made = commands(variant_of("mist/next-scene", "help", **OGRE))
    place = next(n for n, c in enumerate(made) if isinstance(c, mist.Offer))
    assert isinstance(made[place + 1], mist.Act)
    assert made[place + 1].who == made[place].who


def test_the_party_does_not_choose_a_foe_that_it_cannot_know_of(tmp_path):
    path, rule = tmp_path / "a.legend", "attack the foe with the most Durability"
    with Campaign.create(path, "lamashtu", gm=True) as campaign:
        for line in (
            "party from wardens",
            "session start",
            "foe Cutpurse",
            "secret foe Toll captain",
        ):
            campaign.play(line)
    variant = variant_of(None, rule, campaign=path, gm=True)
    told = evolve(variant, fork=evolve(variant.fork, secrets=frozenset()))

    def first_target(each):
        attacks = (c for c in commands(each) if isinstance(c, lamashtu.Attack))
        return next(c.target for c in attacks if c.who in ("Ash", "Brannoc", "Ilse"))

    assert (first_target(variant), first_target(told)) == ("Cutpurse", "Toll captain")


def learned(workers, runs):
    return learn(Lab(workers, None, lambda *_: None), variant_of("luck"), "points", 1, runs)


def test_learning_gives_the_same_rules_on_any_number_of_workers():
    assert learned(1, 200) == learned(2, 200)


@pytest.mark.long
def test_learned_rules_come_within_a_tenth_of_the_best_play():
    rules = [*learned(2, None).priorities]
    found = simulate("luck", runs=3_000, seed="fresh", set={"priorities": rules})
    assert found.metrics["points"].mean > 0.9 * luck.BEST_POINTS
    assert found.metrics["points"].low < luck.BEST_POINTS


def test_a_game_in_one_file_is_simulated_without_a_folder_of_scenarios(tmp_path):
    assert simulate(skirmish.game.name, runs=20, seed="a", workers=1).metrics["rounds"].mean > 1
    with Campaign.create(tmp_path / "a.legend", skirmish.game.name) as campaign:
        for line in ("session start", *skirmish.OPENING, "ada rolls initiative"):
            campaign.play(line)
        (fight,) = chances(campaign, runs=20, workers=1).troubles
    assert fight.points


def test_a_misspelt_row_is_named_and_chooses_nobody(cli):
    asked = "simulate", "crossfire", "--seed", "a", "--runs", 2, "--workers", 1, "--set"
    rules = (
        '["attack the foe with the least Durabilty", "focus if Pois is 0", "block if poise is 1"]'
    )
    out = " ".join(cli(*asked, f"priorities={rules}").out.split())
    assert re.findall("reads the row “(.*?)”", out) == ["Durabilty", "Pois"]
    assert "Nobody followed the priority “attack the foe" in out


def test_an_ally_without_a_seat_is_of_the_party():
    first = ["hero Ash", "foe Ferryman kind regular ally"]
    rules = "attack the foe with the least Durability", "foes: dodge"
    keys = {"first": first, "encounters": [{"name": "One", "foes": {"Bandit": 1}}]}
    made = commands(variant_of("crossfire", *rules, **keys))
    attacks = {(c.who, c.target) for c in made if isinstance(c, lamashtu.Attack)}
    assert {target for who, target in attacks if who != "Bandit"} == {"Bandit"}
    assert "Ferryman" in {who for who, _ in attacks}


def test_the_party_does_not_read_a_hidden_foe_off_the_scene(tmp_path):
    path, rule = tmp_path / "a.legend", "help if furious is 1 or more"
    lines = "party from wayfarers", "session start", "scene Ford", "enemy Wolf limits any-2"
    with Campaign.create(path, "mist", {"rules": "full"}, gm=True) as campaign:
        for line in (*lines, "secret enemy Ogre with furious-3 limits any-6"):
            campaign.play(line)
    variant = variant_of(None, rule, campaign=path, gm=True)
    told = evolve(variant, fork=evolve(variant.fork, secrets=frozenset()))
    helps = [any(isinstance(c, mist.Offer) for c in commands(each)) for each in (variant, told)]
    assert helps == [False, True]
