"""Hidden foes, secret gear and private preparation."""

import pytest

from legendlog import Campaign, simulate
from legendlog.kit import Refused
from legendlog.testing.secrecy import views_agree
from tests.games.lamashtu.tables import ruled

WORLD = """
weapons.Pike = { skill = "Spears", damage = 3 }
creatures.Deserter = { strength = 2, weapons = "Pike", about = "He is the zzheir." }
creatures.Zzdrake = { kind = "boss" }
"""


class Table:
    def __init__(self, campaign, folder):
        self.campaign, self._folder = campaign, folder

    def play(self, *lines):
        for line in lines:
            self.campaign.play(line)
            views_agree(self.campaign.writer.projection())

    @property
    def waiting(self):
        seen = self.campaign.writer.projection(gm=False)
        return seen.projector.waiting(seen.state)

    @property
    def published(self):
        with Campaign.open(self._folder / "a.legend") as players:
            players.export(self._folder / "players.jsonl")
        with Campaign.open(self._folder / "players.jsonl") as copy:
            assert copy.verify().ok
        return (self._folder / "players.jsonl").read_text(encoding="utf-8").lower()


@pytest.fixture
def table(tmp_path):
    with Campaign.create(tmp_path / "a.legend", "lamashtu", gm=True) as campaign:
        table = Table(campaign, tmp_path)
        table.play("party from wardens", "session start seed hidden")
        yield table
        assert campaign.verify().ok


def test_on_a_hidden_foes_turn_the_players_wait_for_the_referee(table):
    table.play("secret foe poacher as Zz", "encounter", "ilse ends turn")
    assert table.waiting == "The table is waiting for the referee."
    with pytest.raises(Refused, match="waiting for the referee"):
        table.campaign.play("ash focuses", seat="Ash")
    table.play("zz attacks ash rolled 4 4 4")
    assert table.waiting.startswith("Ash must answer")
    table.campaign.play("ash takes it", seat="Ash")
    table.campaign.play("ash grits 1", seat="Ash")
    table.play(ruled("brannoc agility 9"), "next")
    assert "Brannoc has" in table.waiting
    assert "zz" not in table.published


def test_sitting_out_does_not_end_a_hidden_foes_turn(table):
    table.play(
        "secret foe poacher as Zz", "encounter", "next", "ash sits out", "zz focuses", "next"
    )
    assert "Brannoc has" in table.waiting


@pytest.mark.parametrize("gm", [True, False])
def test_a_run_that_forks_on_a_hidden_foes_turn_can_be_kept(table, tmp_path, gm):
    table.play("rule threshold = 1", "foe cutpurse", "secret foe slag wasp as Zz", "encounter")
    table.play("next", "next")
    assert table.waiting == "The table is waiting for the referee."
    found = simulate(campaign=tmp_path / "a.legend", gm=gm, runs=1, seed="s", workers=1)
    found.keep(1, tmp_path / "kept.legend")
    with Campaign.open(tmp_path / "kept.legend") as kept:
        assert kept.verify().ok


def test_gear_can_be_truly_secret(table):
    table.play('secret ash gains "zzring that will betray her"', "secret ilse learns unmaking")
    table.play("secret weapon Zzblade skill swords damage 2", "secret ash wields zzblade")
    table.play(
        "foe carter", "carter always takes it", "ash attacks carter with zzblade rolled 1 1 1"
    )
    assert "zz" not in table.published
    assert "spell_learned" not in table.published
    table.play("reveal zzring")
    assert "betray" in table.published


def test_armor_that_is_worn_cannot_be_secret(table):
    with pytest.raises(Refused, match="cannot be secret"):
        table.play("secret ash wears plate")


def test_a_world_files_creatures_are_prepared_in_private(table, tmp_path):
    (path := tmp_path / "ours.toml").write_text(WORLD)
    table.play(f'world "{path}"', "rest", "ash wields pike")
    assert "deserter" not in table.published
    table.play("foe 2 deserters", "foe deserter as Dick with maul", "another deserter")
    foes = {n: [*it.weapons] for n, it in table.campaign.state().creatures.items() if not it.played}
    assert foes == {
        "Deserter 1": ["Pike"],
        "Deserter 2": ["Pike"],
        "Dick": ["Maul"],
        "Deserter": ["Pike"],
    }
    assert "deserter 2" in table.published
    assert "zz" not in table.published


def test_a_named_foe_is_prepared_under_its_name(table):
    table.play("prepare foe bandit as Hob with maul", "foe bandit", "bring in hob")
    creatures = table.campaign.state().creatures
    assert (creatures["Bandit"].held, creatures["Hob"].held) == ("Axe", "Maul")


def load_world(table, tmp_path, text=WORLD):
    (tmp_path / "ours.toml").write_text(text, encoding="utf-8")
    table.play(f'world "{tmp_path / "ours.toml"}"')
    return table.campaign.writer.projection


def test_each_copy_of_a_prepared_foe_has_its_private_note(table, tmp_path):
    projection = load_world(table, tmp_path)
    table.play("foe 2 deserters")
    notes = projection().state.common.notes
    assert notes["Deserter 1"] == notes["Deserter 2"] == ["He is the zzheir."]
    assert "zzheir" not in table.published


def test_a_world_files_creature_changes_in_private(table, tmp_path):
    projection = load_world(table, tmp_path, WORLD + "creatures.Bandit = { strength = 4 }")
    table.play("change creature zzdrake size = 3", "change creature bandit agility = 2")
    table.play("foe deserter", "change creature deserter strength = 5", "foe deserter as Wat")
    table.play("foe bandit")
    found = {name: who.stats for name, who in projection(gm=False).state.creatures.items()}
    assert (found["Deserter"].strength, found["Wat"].strength) == (2, 5)
    assert (found["Bandit"].strength, found["Bandit"].agility) == (4, 2)
    assert projection().state.common.notes["Wat"] == ["He is the zzheir."]
    with pytest.raises(Refused, match="private"):
        table.play("change creature deserter about = a traitor")
    with pytest.raises(Refused, match="no armor"):
        table.play("change creature deserter armor = tin")
    assert "zz" not in table.published


def test_someone_can_be_like_a_world_files_creature(table, tmp_path):
    projection = load_world(table, tmp_path)
    table.play("foe Gus like deserter", "npc Mabb", "mabb joins the party like deserter")
    creatures = projection(gm=False).state.creatures
    assert [[*creatures[name].weapons] for name in ("Gus", "Mabb")] == [["Pike"], ["Pike"]]
    assert "zz" not in table.published


def test_a_world_of_creatures_alone_logs_nothing_in_the_open(table, tmp_path):
    before = table.published.count("world_extended")
    load_world(table, tmp_path, "creatures.Zzdrake = {}")
    assert table.published.count("world_extended") == before


def test_on_a_hidden_foes_turn_the_scene_marks_nobody_to_act(table):
    def marked():
        seen = table.campaign.writer.projection(gm=False)
        order = seen.projector.scene(seen.state).sections[0].rows
        return [row.label for row in order if row.mark or "to act" in row.note]

    table.play("secret foe bandit as Zz", "foe bandit as Hob", "encounter", "next")
    assert marked() == ["Ash"]
    for line in ("next", "zz attacks ash rolled 5 5 4", "ash takes it"):
        table.play(line)
        assert marked() == []
    table.play("next", "hob attacks ash rolled 5 5 4")
    assert marked() == ["Hob"]


def test_part_of_a_name_does_not_publish_a_prepared_foe_that_another_fits(table):
    table.play("prepare foe bandit as Captain Zz")
    with pytest.raises(Refused, match="Toll captain or Captain Zz"):
        table.play("foe captain")
    assert "zz" not in table.published
