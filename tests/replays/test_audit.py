from fractions import Fraction

import pytest

from legendlog import BadInput, Campaign
from tests import logs

STAGE = "party from nobodies\nsession start\nobstacle Troll monster 4 harms weird"


@pytest.fixture
def campaign(cli):
    return logs.played("a.legend", STAGE)


def test_an_audit_holds_everything_about_a_roll(campaign):
    beat = campaign.play("ash resists troll with athletics using nimble, rope")
    campaign.play("troll harms ash in athletics")
    assert [die.verified for die in campaign.audit(beat.seq).rolls[0].dice] == [False, False]
    campaign.play("session end")
    audit = campaign.audit(beat.entries[-1].seq)
    (roll,) = audit.rolls
    faces = [die.face for die in roll.dice]
    assert (roll.who, roll.purpose) == ("Ash", "athletics to resist Troll")
    assert [die.recomputed for die in roll.dice] == faces
    assert [die.face for die in roll.dice if die.kept] == [min(faces)]
    assert [(m.amount, m.source) for m in roll.modifiers] == [(-1, "rope"), (4, "danger")]
    # It needs 12 + 1 - 4 = 9 or less on either die.
    assert roll.odds[0].chance == Fraction(11, 20) ** 2
    assert roll.outcome == ("success" if min(faces) <= 9 else "failure")
    assert [sheet.name for sheet in audit.sheets] == ["Ash", "Troll"]
    assert audit.sheets[0].sections[0].rows[1].value == 12
    assert not audit.problems


def test_physical_dice_are_never_shown_as_verified(campaign):
    campaign.play("roll 4d6kh3+1 [luck] rolled 1 4 5 6")
    campaign.play("amend roll 4d6kh3+2 [luck]")
    campaign.play("session end")
    (roll,) = campaign.audit().rolls
    assert [(die.kept, die.verified) for die in roll.dice] == [(False, False)] + [(True, False)] * 3
    assert (roll.outcome, roll.odds[1].chance) == ("17", Fraction(131, 1296))


def test_a_forged_face_shows_beside_what_the_seed_gives(campaign, cli):
    beat = campaign.play("ash rolls savvy")
    campaign.play("session end")
    campaign.export("a.jsonl")
    lines = logs.load("a.jsonl")
    die = lines[beat.seq]["data"]["dice"][0]
    honest, die[1] = die[1], die[1] % 20 + 1
    logs.save("a.jsonl", logs.rechained(lines))
    (found,) = Campaign.open("a.jsonl").audit(beat.seq).rolls[0].dice
    assert (found.face, found.recomputed, found.verified) == (die[1], honest, False)
    assert cli("audit", "a.jsonl", beat.seq).status == 1


@pytest.mark.parametrize(
    ("seq", "problem"), [(None, "Nothing has been"), (0, "no event 0"), (99, "no event 99")]
)
def test_there_must_be_something_to_audit(campaign, seq, problem):
    with pytest.raises(BadInput, match=problem):
        campaign.audit(seq)
