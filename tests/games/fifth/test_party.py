"""Parties in TOML files, and the bundled one."""

import pytest

from legendlog.games.fifth.blocks import Entry
from legendlog.games.fifth.party import Party, read_party
from legendlog.games.fifth.typed import read_typed
from legendlog.kit import BadInput

PIP = '[[party]]\nname = "Pip"\nhp = 33\nac = 15\n'


def read(folder, text):
    (folder / "ours.toml").write_text(text, "utf-8")
    return read_party("ours.toml", folder)


def test_a_file_gives_what_the_typed_line_does(tmp_path):
    keys = """
        Strength = 16
        dex = "+2"
        con_save = +5
        "Hit Dice" = "5d10"
        attacks = 2
        slots = [4, 3]
        resists = ["fire", "cold"]
        evasion = true
        death-saves = false
        spells = "bless, shield"
        actions = ["longsword +5 1d8+3 slashing"]
        traits = ['Says "no", often']
    """
    line = """hp 33, ac 15, str 16, dex 14, con save +5, hit dice 5d10, 2 attacks, slots 4/3,
        resists fire and cold, evasion, bless, shield, longsword +5 1d8+3 slashing,
        "Says 'no', often" """
    assert read(tmp_path, PIP + keys) == Party("ours", (Entry("Pip", read_typed(line)[0]),))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PIP + "level = 21", "party.1: .*under level.*not from 1 to 20"),
        (PIP + "dex = +3", 'party.1: dex.*"[+]3"'),
        (PIP + "stelth = 7", "party.1: .*stelth.*Did you mean stealth"),
        (PIP + "spells = ['wish']", "party.1: .*wish.*spells"),
        (PIP + "saves = { con = 5 }", "party.1: saves takes"),
        (PIP + PIP, "party.2: the name Pip is there twice"),
        (PIP + "[[party]]\nhp = 3", "party.2: .*needs its ac"),
        ("[[party]]\nhp = 3\nac = 9", "party.1, name: this key is missing"),
        ("party = [1]", "party.1: a character is a table"),
        ("party = []", "has nobody in it"),
        ("nme = 'Us'\n" + PIP, "Did you mean name"),
    ],
)
def test_a_fault_is_named_with_its_file_and_key(tmp_path, text, cause):
    with pytest.raises(BadInput, match=f"ours.toml.*{cause}"):
        read(tmp_path, text)


@pytest.mark.parametrize(("level", "dc", "bolt"), [(1, 13, 1), (5, 15, 2), (10, 17, 2)])
def test_the_lanterns_are_the_same_four_at_each_level(tmp_path, level, dc, bolt):
    party = read_party(f"lanterns-{level}", tmp_path).party
    assert [member.name for member in party] == ["Hesper", "Marlo", "Oswin", "Tavi"]
    for member in party:
        die, con = member.block.hit_dice.sides, member.block.modifier("con")
        assert member.block.level == member.block.hit_dice.count == level
        assert member.block.hp == die + (level - 1) * (die // 2 + 1) + level * con
    wizard = {action.name: action for action in party[3].block.actions}
    assert wizard["Burning Hands"].save.dc == dc
    assert wizard["Fire Bolt"].damage[0].dice.count == bolt


def test_the_lanterns_are_level_5_unless_another_is_named(tmp_path):
    assert read_party("Lanterns", tmp_path) == read_party("lanterns-5", tmp_path)
