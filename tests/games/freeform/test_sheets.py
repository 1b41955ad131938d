import pytest

from legendlog.games.freeform import Figure
from legendlog.testing import Given


def table(*lines):
    return Given("freeform", "character Thorin hp 24/24, strength 3", *lines)


def figure(given, label="hp", who="Thorin"):
    return given.state.creatures[who].figures[label].value


@pytest.mark.parametrize(
    ("line", "name", "figures", "tags"),
    [
        ("character Old Tom", "Old Tom", {}, []),
        ("foe giant rat hp 7", "giant rat", {"hp": Figure(7, 7)}, []),
        ('foe "Goblin 2" HP 7/7, STR -1', "Goblin 2", {"HP": Figure(7, 7), "STR": Figure(-1)}, []),
        ("character Ed hit points 9 / 12", "Ed", {"hit points": Figure(9, 12)}, []),
        ("character Bo: elf, doom clock 4", "Bo", {"doom": Figure(0, 4, True)}, ["elf"]),
        ('character "Hal 9000" hp: 5, "+1 bow"', "Hal 9000", {"hp": Figure(5, 5)}, ["+1 bow"]),
    ],
)
def test_a_sheet_has_any_shape(line, name, figures, tags):
    made = table(line).state.creatures[name]
    assert (made.figures, made.tags) == (figures, tags)


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("character Fay hp 24/24 strength 3", "commas between"),
        ("character Gus 24 hp", "is a number"),
        ("foe Orc hp 2d8", "is a number"),
        ("character Al dwarf, hp 3", "colon after the name"),
        ("character Al hp 9/3", "from 0 to 3"),
        ("character Al hp 1, HP 2", "twice"),
        ("character THORIN", "taken"),
        ("thorin takes 3 hp", "gains or loses"),
        ("thorin gains hp", "own words"),
        ("thorin gains 5", "Say what Thorin gains"),
        ("thorin gains 1d4 + strength", "Say what Thorin gains"),
        ("thorin loses 5", "Say what Thorin loses"),
        ("thorin gains 2d6 hpp", "Did you mean hp"),
        ("thorin is not happy", "no tag"),
        ("set thorin hp to 25", "from 0 to 24"),
    ],
)
def test_a_line_is_not_given_another_meaning(line, because):
    table().refuses(line, because)


@pytest.mark.parametrize(
    ("line", "dice", "hp"),
    [
        ("thorin loses 5 hp", [], 5),
        ("thorin loses 50 hp", [], 0),
        ("thorin gains 50 hp", [], 24),
        ("thorin takes 3 fire damage", [], 7),
        ("thorin heals 4", [], 14),
        ("thorin takes 4", [], 6),
        ("thorin loses 1d4 damage", [2], 8),
        ("thorin gains 1d4 hp", [2], 12),
        ("thorin loses 2d6 hp", [3, 4], 3),
        ("thorin takes 1d4 + strength cold damage", [1], 6),
        ("thorin loses 1d4 - 3 hp", [1], 10),
        ("thorin has hp 3", [], 3),
    ],
)
def test_a_counter_moves_within_its_bounds(line, dice, hp):
    given = table("set thorin hp to 10")
    given.when(line, dice)
    assert given.state.creatures["Thorin"].figures["hp"] == Figure(hp, 24)


def test_what_is_no_figure_is_counted_or_is_a_tag():
    given = table("character Mira", "thorin gains 30 silver", "thorin loses 10 silver")
    for line in ("thorin is on fire", "thorin gains rope", "thorin gives rope to mira"):
        given.when(line)
    given.when("thorin is no longer on fire")
    assert given.state.common.counts == {"Thorin": {"silver": 20}}
    assert [who.tags for who in given.state.creatures.values()] == [[], ["rope"]]


def test_each_of_several_uses_their_own_numbers():
    given = table("character Mira hp 9/9, Strength -1")
    given.when("party rolls d20 + strength vs 12", [10, 10])
    assert [roll.outcome for roll in given.explained] == ["success", "failure"]
    given.when("party loses 1d4 + strength hp", [2, 2])
    assert (figure(given), figure(given, who="Mira")) == (19, 8)


def test_clocks_fill_and_stop():
    given = table("clock Alarm 4", "clock doom 6 on thorin", "tick alarm by 9", "untick alarm")
    given.when("tick doom on thorin 2")
    assert (given.state.clocks["Alarm"].figure.value, figure(given, "doom")) == (3, 2)
    given.refuses("tick doom", "on Thorin")


def turns(given, count):
    seen = []
    for _ in range(count):
        seen.append(given.waiting.removesuffix(" to act.").removeprefix("Round "))
        given.when("next")
    return seen


def test_turns_go_from_the_highest_initiative_down():
    given = table("character Mira initiative 5", "foe Rat", ("party rolls initiative", [12, 8]))
    assert turns(given, 3) == ["1: Mira", "1: Thorin", "2: Mira"]
    given.when("rat acts at 20")
    assert turns(given, 3) == ["2: Thorin", "3: Rat", "3: Mira"]
    given.refuses("mira rolls initiative", "already has a place")
    given.refuses("mira is done", "Thorin's turn")


def test_the_absent_and_the_dead_have_no_turns_and_make_none_up():
    given = table("character Mira", "foe Rat", "order thorin, mira, rat", "mira sits out")
    assert turns(given, 4) == ["1: Thorin", "1: Rat", "2: Thorin", "2: Rat"]
    given.when("mira returns")
    given.when("thorin dies")
    assert turns(given, 3) == ["3: Mira", "3: Rat", "4: Mira"]
