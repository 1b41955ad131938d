"""Rolls as the users of other games, tools and keyboards type them."""

from fractions import Fraction

import pytest

from legendlog import Campaign, Refused
from legendlog.engine.common.rolls import totals
from legendlog.engine.expressions import TypedRoll, read_typed

D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


@pytest.mark.parametrize(
    ("typed", "ours"),
    [
        ("+d20", "advantage.*2d20kh1"),
        ("-d20 + 5", "disadvantage.*2d20kl1"),
        ("3x +d8", "2d8kh1"),
        ("2d6 ! sword damage", "2d6 sword damage"),
        ("2d6 + 3 ! sword", "2d6 sword damage"),
        ("4d6 !soak", "2d6 sword damage"),
        ("2d6 ! 3 goblins", "2d6 sword damage"),
        ("6d10 t7", "cs>=7"),
        ("6d10t7", "cs>=7"),
        ("5d10 t8 f1", "cs>=8"),
        ("5d10 f1 t8", "df<=1"),
        ("3d6 e6", "!>=6"),
        ("10d6 k8 e6 +4", "!>=6"),
        ("3d6 ie6", "!>=6"),
        ("1d6 ie + 2", "write ! straight"),
        ("4d6 ir1", "rr<=1"),
        ("4d6 km2", "dl and dh"),
        ("2d66", "2x d66"),
        ("d66kh1", "no suffix"),
    ],
)
def test_a_spelling_that_would_mislead_is_refused_with_ours(typed, ours):
    with pytest.raises(Refused, match=ours):
        read_typed(typed)


@pytest.mark.parametrize(
    ("typed", "expression", "purpose"),
    [
        ("d20 +d4", "1d20 + 1d4", None),
        ("-1d4", "-1d4", None),
        ("2d6! sword damage", "2d6!", "sword damage"),
        ("2d6 take that ! and that", "2d6", "take that ! and that"),
        ("2d6 [d66] (t7)", "2d6 [d66]", "(t7)"),
        ("d20 e poi scappo", "1d20", "e poi scappo"),
        ("d660", "1d660", None),
        ("2 * D66 loot", "2 * (1d6 * 10 + 1d6)", "loot"),
        ("２ｄ６＋１ 攻撃！", "2d6 + 1", "攻撃！"),
    ],
)
def test_their_neighbours_are_read(typed, expression, purpose):
    assert read_typed(typed) == TypedRoll(expression, purpose=purpose)


def test_a_d66_is_tens_and_units_unless_a_log_holds_it():
    assert totals(read_typed("d66").expression) == dict.fromkeys(D66, Fraction(1, 36))
    assert sorted(totals("1d66")) == [*range(1, 67)]


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "c.legend", "freeform") as made:
        made.play("session start")
        yield made


@pytest.mark.parametrize(
    "definition",
    [
        "table omen on d66: 11-16 crows, 21-36 fog, 41-66 calm",
        "table omen on ｄ６６: 11-16 crows, 21-36 fog, 41-66 calm",
        "define omen as d66: crows 11-16, fog 21-36, calm 41-66",
    ],
)
def test_bands_on_a_d66_may_skip_what_it_cannot_show(campaign, definition):
    campaign.play(definition)
    roll = "roll on omen" if definition.startswith("table") else "roll omen"
    assert "crows" in str(campaign.play(f"{roll} rolled 1 6")).lower()
    assert "fog" in str(campaign.play(f"{roll} rolled 2 1")).lower()
    assert campaign.verify().ok
    with pytest.raises(Refused, match="leave a gap"):
        campaign.play(definition.replace("21-", "22-"))


def test_a_file_of_tables_may_use_a_d66(campaign, tmp_path):
    entries = 'entries = ["11-36 fog", "41-66 calm"]'
    (tmp_path / "t.toml").write_text(f'[[tables]]\nname = "omen"\ndice = "d66"\n{entries}')
    campaign.play(f'tables from "{tmp_path / "t.toml"}"')
    assert "Calm" in str(campaign.play("roll on omen rolled 4 1"))


def test_a_whole_line_may_be_in_full_width(campaign):
    assert "= 8" in str(campaign.play("roll ２ｄ６＋１ rolled ３ ４"))
