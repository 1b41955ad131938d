"""Campaigns written by each released format. They are never remade, and must always open."""

import shutil
from pathlib import Path

import pytest

from legendlog import Campaign

FIXTURES = Path(__file__).parent / "fixtures"
KEPT = {
    "format-1/rising.legend": ("232:a88b59c1a19924f7226c035e8e20df37", "Ash Bryn Corvin Dagny"),
    "format-1/mist.legend": ("276:11a06a351cf9b789f4a41fb3db0cc19b", "Oriel Bram Maëlle"),
    "format-1/lamashtu.legend": ("381:8c28084d35ae20eb0373b17a26368f35", "Ash Brannoc Ilse"),
}


@pytest.mark.parametrize("gm", [True, False])
@pytest.mark.parametrize("name", KEPT)
def test_a_stored_campaign_opens_whole_verifies_and_plays_on(name, gm, tmp_path):
    receipt, party = KEPT[name]
    with Campaign.open(shutil.copy(FIXTURES / name, tmp_path), gm=gm) as campaign:
        assert campaign.receipt() == receipt
        assert [sheet.name for sheet in campaign.sheets()] == party.split()
        assert list(campaign.timeline())[-1].entries[-1].text == "It was a 7."
        for line in ("roll d20", "secret roll d20", "session end"):
            campaign.play(line)
        found = campaign.verify([receipt])
        assert found.ok and found.rules.status == ("passed" if gm else "partly checked")
