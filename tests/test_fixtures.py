"""Campaigns written by each released format. They are never remade, and must always open."""

import json
import lzma
import shutil
from pathlib import Path

import pytest

from legendlog import Campaign, import_into
from legendlog.engine.declaring.command import Command, LogCommand
from legendlog.engine.declaring.registry import game_named, packaged

FIXTURES = Path(__file__).parent / "fixtures"
KEPT = {
    "format-1/rising.legend": ("232:a88b59c1a19924f7226c035e8e20df37", "Ash Bryn Corvin Dagny"),
    "format-1/mist.legend": ("276:11a06a351cf9b789f4a41fb3db0cc19b", "Oriel Bram Maëlle"),
    "format-1/lamashtu.legend": ("381:8c28084d35ae20eb0373b17a26368f35", "Ash Brannoc Ilse"),
}
# Folders of referee's exports, each with what the release that wrote them found in them.
EXPECTED = {
    folder: json.loads((FIXTURES / folder / "expected.json").read_text(encoding="utf-8"))
    for folder in (
        "format-1-more",
        "release-0.2.0",
        "release-0.2.0-more",
        "release-0.3.0",
        "release-0.3.0-more",
    )
}
EXPORTS = [(folder, name) for folder, found in EXPECTED.items() for name in found["campaigns"]]
# Commands that no release has logged yet. At each release, store a campaign that holds them.
NEWER_THAN_THE_LAST_RELEASE = set()


@pytest.mark.parametrize("gm", [True, False])
@pytest.mark.parametrize("name", KEPT)
def test_a_stored_campaign_opens_whole_verifies_and_plays_on(name, gm, tmp_path):
    receipt, party = KEPT[name]
    with Campaign.open(shutil.copy(FIXTURES / name, tmp_path), gm=gm) as campaign:
        assert campaign.receipt() == receipt
        assert [sheet.name for sheet in campaign.sheets()] == party.split()
        assert list(campaign.timeline())[-1].entries[-1].text == "Note: It was a 7."
        for line in ("roll d20", "secret roll d20", "session end"):
            campaign.play(line)
        found = campaign.verify([receipt])
        assert found.ok and found.rules.status == "passed"


def unpacked(folder, name):
    return lzma.decompress((FIXTURES / folder / f"{name}.jsonl.xz").read_bytes())


def verified(campaign, expected, view):
    found = campaign.verify([expected["receipt"]])
    assert found.ok, found
    assert found.receipt == expected["receipt"]
    assert found.dice.checked >= expected["checked"][view]["dice"]
    assert found.rules.checked >= expected["checked"][view]["commands"]
    return found


def assert_figures(campaign, expected):
    """Later releases may add sheets and rows, but each stored figure stands."""
    sheets = {sheet.name: sheet for sheet in campaign.sheets()}
    assert sheets.keys() >= expected.keys()
    for who, figures in expected.items():
        rows = {(row.label, row.value) for part in sheets[who].sections for row in part.rows}
        assert rows >= figures.items(), who


@pytest.mark.long
@pytest.mark.parametrize(("folder", "name"), EXPORTS)
def test_a_stored_export_imports_verifies_in_every_view_and_plays_on(folder, name, tmp_path):
    expected = EXPECTED[folder]["campaigns"][name]
    stored, path, copy = (tmp_path / n for n in ("stored.jsonl", "new.legend", "players.jsonl"))
    stored.write_bytes(unpacked(folder, name))
    import_into(path, stored)

    with Campaign.open(path) as players:
        verified(players, expected, "players")
        assert list(players.timeline())
        players.export(copy)
    with Campaign.open(copy) as export:
        verified(export, expected, "export")

    with Campaign.open(path, gm=True) as campaign:
        assert campaign.receipt() == expected["receipt"]
        rules = verified(campaign, expected, "referee").rules
        assert rules.status == ("partly checked" if name == "rising-imported" else "passed")
        assert list(campaign.timeline())
        assert_figures(campaign, expected["sheets"])
        for line in ("session start", "roll d20", "secret roll d20", "session end"):
            campaign.play(line)
        assert campaign.audit().rolls


@pytest.mark.parametrize("folder", EXPECTED)
def test_the_stored_exports_hold_all_the_commands_and_events_that_they_list(folder):
    expected = EXPECTED[folder]
    assert {path.name for path in (FIXTURES / folder).glob("*.xz")} == {
        f"{name}.jsonl.xz" for name in expected["campaigns"]
    }
    texts = (text for name in expected["campaigns"] for text in unpacked(folder, name).splitlines())
    lines = [line for line in map(json.loads, texts) if "seeds" not in line]
    assert {line["type"] for line in lines} == set(expected["events"])
    issued = {line["data"]["command"] for line in lines if line["type"] == "command.issued"}
    assert issued == set(expected["commands"])


def test_every_logged_command_of_every_game_is_in_a_stored_campaign():
    stored = {wire for expected in EXPECTED.values() for wire in expected["commands"]}
    logged = {
        wire
        for name in packaged()
        for wire, cls in game_named(name).commands.items()
        if cls.run is not Command.run or issubclass(cls, LogCommand)
    }
    assert logged - stored == NEWER_THAN_THE_LAST_RELEASE
