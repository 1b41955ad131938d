"""Counters that refill, hit points, and dice on a sheet."""

from fractions import Fraction

import pytest

from legendlog import Campaign
from legendlog.events.common import RollTotalled
from legendlog.games.freeform import Create, Figure, Rolled
from legendlog.kit import Refused
from legendlog.testing import Given

PIP = (
    "character Pip hp 16, dex 3, second wind 1/1 per short rest, rage 2 per long rest, "
    "luck 3/3, sneak attack 3d6, sword d8 + dex"
)


@pytest.fixture
def table():
    axe = "define axe as d20 + dex: miss, hit target"
    return Given("freeform", PIP, "foe Goblin hp 30, ac 15", axe)


def values(table, who, *labels):
    return tuple(table.state.counters(who)[label].value for label in labels)


@pytest.mark.parametrize(("rest", "after"), [("short", (1, 1, 2)), ("long", (1, 2, 2))])
def test_a_rest_refills_the_counters_that_name_it(table, rest, after):
    for label in ("second wind", "rage", "luck"):
        table.when(f"pip uses {label}")
    table.refuses("pip uses second wind", "too few")
    table.when(f"party takes a {rest} rest")
    assert values(table, "Pip", "second wind", "rage", "luck") == after


def test_a_rest_may_have_any_name_and_outlasts_a_new_value(table):
    for line in ("pip has hope 2/2 per Tavern Rest", "pip has hope 0", "pip takes a long rest"):
        table.when(line)
    assert values(table, "Pip", "hope") == (0,)
    table.when("pip takes a tavern rest")
    assert values(table, "Pip", "hope") == (2,)


def test_a_party_file_has_counters_rests_and_dice(tmp_path):
    (path := tmp_path / "p.toml").write_text(
        '[[party]]\nname = "Pip"\nhp = 16\nki = "2/3 per short rest"\n'
        'sneak_attack = "3d6"\nweapon = "1d8 slashing"\n'
    )
    pip = Given("freeform", f'party from "{path.as_posix()}"').state.creatures["Pip"]
    assert pip.figures == {"hp": Figure(16, 16), "ki": Figure(2, 3, refills="short rest")}
    assert (pip.dice, pip.tags) == ({"sneak attack": "3d6"}, ["weapon: 1d8 slashing"])


def test_typed_hp_is_a_counter_and_logged_hp_stays_a_number(table):
    table.when("pip takes 20 damage")
    assert values(table, "Pip", "hp") == (0,)
    table.when("pip heals 23")
    table.when("pip has hp 9")
    assert table.state.counters("Pip")["hp"] == Figure(9, 16)
    table.when(Create("Old", "hp 16"))
    assert table.state.counters("Old")["hp"] == Figure(16)


def test_a_prepared_foes_hp_is_a_counter(tmp_path):
    (path := tmp_path / "p.toml").write_text('[[foes]]\nname = "Rat"\nhas = "hp 4"\n')
    with Campaign.create(tmp_path / "c.legend", "freeform", gm=True) as campaign:
        campaign.play(f'prepare from "{path.as_posix()}"')
        campaign.play("bring in rat")
        assert campaign.sheet("Rat").sections[0].rows[0].shown == "4/4"


@pytest.mark.parametrize(("revision", "after"), [(2, (0, 14)), (1, (5, 9))])
def test_temporary_hit_points_are_on_the_sheet_and_go_first(revision, after):
    lines = "pip gains 2 temporary hit points", "pip gains 3 temp hp", "pip takes 7 damage"
    table = Given("freeform", PIP, *lines, revision=revision)
    assert values(table, "Pip", "temp hp", "hp") == after
    assert not table.state.common.counts


@pytest.mark.parametrize(
    ("line", "dice", "total"),
    [
        ("pip rolls sneak attack", [1, 2, 3], 6),
        ("pip rolls d4 + sneak attack + dex to stab", [4, 1, 2, 3], 13),
        ("pip rolls d20 - sword", [20, 5], 12),
        ("pip hits goblin with sword", [5], 8),
        ("pip hits goblin for d4 + sneak attack fire damage", [4, 1, 2, 3], 10),
    ],
)
def test_a_roll_can_name_the_dice_of_a_sheet(table, line, dice, total):
    assert table.when(line, dice).one(RollTotalled).total == total
    assert values(table, "Goblin", "hp") == (30 - total * ("hits" in line),)


def test_each_of_several_rolls_their_own_dice(table):
    table.when("character Bo: sword 2d4")
    rolls = table.when("party rolls d6 + sword", [1, 8, 1, 4, 4]).of(RollTotalled)
    assert [roll.total for roll in rolls] == [12, 9]


def test_a_roll_with_secret_dice_or_against_a_secret_number_is_secret(tmp_path):
    with Campaign.create(tmp_path / "c.legend", "freeform", gm=True) as campaign:
        for line in (
            "session start",
            PIP,
            "foe Imp",
            "define axe as d20: miss, hit target",
            "secret pip has venom 2d12",
            "secret imp has ward 17",
            "pip rolls d4 + venom",
            "pip rolls venom",
            "pip rolls axe vs imp ward",
        ):
            campaign.play(line)
        seen = repr(list(Campaign(campaign.source).events()))
        assert "venom" not in seen and "Rolled(" not in seen and campaign.verify().ok
        with pytest.raises(Refused, match="already"):
            campaign.play("pip has venom 3")


@pytest.mark.parametrize("target", ["goblin ac", "the goblin's AC"])
def test_a_named_roll_takes_its_target_from_a_sheet(table, target):
    line = f"pip rolls axe vs {target}"
    assert dict(table.forecast(line).odds)["hit"] == Fraction(9, 20)
    assert [table.when(line, [n]).one(Rolled).outcome for n in (11, 12)] == ["miss", "hit"]


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("pip gains 5", r"^Say what Pip gains, as in: Pip gains 5 hp$"),
        ("pip uses dex", "no counter"),
        ("pip has wand 3 per day", "refills on a rest"),
        ("pip has axe 1d8 slashing", "put it in quotes"),
        ("pip has dex 2d6", "remove dex from Pip"),
        ("pip rolls axe vs 12 vs goblin ac", "one target"),
    ],
)
def test_a_doubtful_line_is_refused(table, line, because):
    table.refuses(line, because)


def test_a_thing_may_be_round(table):
    table.when("pip gains a round shield")
    assert table.state.creatures["Pip"].tags == ["round shield"]
