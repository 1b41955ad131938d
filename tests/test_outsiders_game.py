"""`skirmish.py` was written from the manual of release 0.2.0 alone. It is never updated."""

from legendlog import Campaign
from tests import skirmish
from tests.machine import playtest

LINES = (
    "session start",
    *skirmish.OPENING[:2],
    "secret foe Lurker hp 9 ac 12 attack 3 die 6",
    "lurker rolls initiative rolled 20",
    "ada rolls initiative rolled 2",
    "bo rolls initiative rolled 1",
    "lurker attacks ada rolled 19 4",
)


def test_it_conforms():
    playtest(skirmish.game.name)


def test_it_keeps_a_hidden_foe_secret_until_it_is_revealed(tmp_path):
    path, copy = tmp_path / "fight.legend", tmp_path / "players.jsonl"
    with Campaign.create(path, skirmish.game.name) as campaign:
        for line in LINES:
            campaign.play(line)
        assert campaign.state().fighters["Ada"].hp < 20
        campaign.export(copy)
        assert "Lurker" not in copy.read_text(encoding="utf-8")
        campaign.play("reveal lurker")
        assert "Lurker" in [sheet.name for sheet in campaign.sheets()]
        assert campaign.verify().ok
