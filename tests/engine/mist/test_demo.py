from importlib.resources import files

from legendlog import Campaign
from legendlog.events import mist as events

SCRIPT = files("legendlog") / "examples" / "mist.txt"


def test_the_demo_uses_every_one_page_rule_and_verifies(cli):
    assert cli("new", "demo.legend", "--game", "mist").status == 0
    assert cli("play", "demo.legend", SCRIPT).status == 0
    assert "Not invoked" in cli("audit", "demo.legend").out
    assert "Scene: The sunken chapel" in cli("replay", "demo.legend").out
    with Campaign.open("demo.legend") as campaign:
        assert campaign.verify().ok and campaign.waiting() == ""
        happened = [line.event for line in campaign.events()]

    def seen(kind, field):
        return {getattr(event, field) for event in happened if isinstance(event, kind)}

    assert seen(events.Acted, "outcome") == {"success", "mixed", "failure"}
    assert seen(events.Acted, "kind") == {"quick", "detailed"}
    assert seen(events.OutcomeDecided, "succeeds") == {True, False}
    assert seen(events.ConsequencesDealt, "how") == {"tags", "narration"}
    assert seen(events.QuestEnded, "how") == {"fulfilled", "abandoned"}
    assert seen(events.TagGained, "kind") == {"power", "weakness", "story"}
    assert {type(event) for event in happened} >= {
        events.RoundBegun,
        events.ThreatIgnored,
        events.ThreatEnded,
        events.ChallengeClosed,
        events.TagStrengthened,
        events.ThemeEvolved,
    }
