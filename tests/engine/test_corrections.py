import pytest

from legendlog import Campaign, Refused
from legendlog.events.common import DiceRolled
from legendlog.games.rising import Harmed
from tests import logs

STAGE = "party from nobodies\nsession start seed stage\nobstacle Troll monster 10 harms weird"


@pytest.fixture
def campaign(tmp_path):
    with logs.played(tmp_path / "a.legend", STAGE, gm=True) as campaign:
        yield campaign
        assert campaign.verify().ok
        assert Campaign.open(tmp_path / "a.legend").verify().ok


def dice(beat):
    return [event for event in beat.events if isinstance(event, DiceRolled)]


def test_undo_restores_exactly_even_after_harm_past_0(campaign):
    before = campaign.state()
    harm = campaign.play("troll harms ash")
    assert campaign.state().characters["Ash"].status == "taken out"
    undo = campaign.play("undo")
    assert campaign.state() == before
    told = next(beat for beat in campaign.timeline() if beat.seq == harm.seq)
    assert {entry.retracted for entry in told.entries} == {undo.entries[-1].seq}
    assert campaign.state(at=undo.seq - 1).characters["Ash"].scores["weird"] == 0


def test_undo_goes_back_to_the_sessions_start_past_stirs_and_no_further(campaign):
    for line in ("ash loses rope", "stir salt", "rule wake_at = 1", "undo", "undo", "undo"):
        campaign.play(line)
    state = campaign.state()
    assert (state.obstacles, state.rules.wake_at, "rope" in state.characters["Ash"].items) == (
        {},
        0,
        True,
    )
    with pytest.raises(Refused, match="nothing to undo"):
        campaign.play("undo")


def test_the_making_of_a_campaign_cannot_be_undone(tmp_path):
    with pytest.raises(Refused, match="nothing to undo"):
        Campaign.create(tmp_path / "b.legend", "rising").play("undo")


@pytest.mark.long
def test_undo_reaches_across_checkpoints(campaign):
    states = []
    with campaign.batch():
        for n in range(450):
            states.append(len(campaign.projection().state.characters["Ash"].items))
            campaign.play(f'ash gains "pebble {n}"')
        for expected in reversed(states[-120:]):
            campaign.play("undo")
            assert len(campaign.projection().state.characters["Ash"].items) == expected
    assert campaign.reader.fold().state == campaign.state()


def test_the_dice_never_rewind_and_a_second_try_is_pointed_out(campaign):
    first = campaign.play("ash rolls savvy")
    campaign.play("undo")
    other = campaign.play("bryn rolls savvy")
    second = campaign.play("ash rolls savvy")
    assert dice(second)[0].offset > dice(other)[0].offset > dice(first)[0].offset
    assert f"tried again with new dice, at #{second.story[0].seq}" in str(
        campaign.audit(first.seq).remarks
    )
    assert f"the roll at #{first.story[0].seq} was undone" in str(
        campaign.audit(second.seq).remarks
    )
    assert "second try" not in str(campaign.audit(other.seq).remarks)


def test_amend_keeps_the_dice_and_draws_only_what_is_extra(campaign):
    (first,) = dice(campaign.play("ash rolls savvy"))
    reused, extra = dice(campaign.play("amend ash rolls savvy using nimble"))
    assert (reused.source, reused.dice, extra.source) == ("reused", first.dice, "seeded")
    assert [roll.dice for roll in dice(campaign.play("amend ash rolls weird"))] == [first.dice]
    again = dice(campaign.play("amend ash rolls weird using nimble"))
    assert [(roll.source, roll.dice) for roll in again] == [
        ("reused", first.dice),
        ("reused", extra.dice),
    ]


def test_amend_starts_from_the_state_before(campaign):
    campaign.play("troll harms ash")
    assert any(isinstance(e, Harmed) for e in campaign.play("amend troll harms bryn").events)
    assert [who.status for who in campaign.state().characters.values()] == [
        "standing",
        "taken out",
        "standing",
    ]


def test_a_refused_amendment_leaves_the_command_standing(campaign):
    campaign.play("troll harms ash")
    before = campaign.state()
    for line in (
        "amend troll harms nobody",
        "amend ash rolls fate",
        "amend session end",
        "amend undo",
    ):
        with pytest.raises(Refused):
            campaign.play(line)
    assert campaign.state() == before


def test_typed_dice_correct_physical_ones_but_never_replace_seeded_ones(campaign):
    campaign.play("ash rolls savvy rolled 17")
    assert dice(campaign.play("amend ash rolls savvy rolled 7"))[0].dice == ((20, 7),)
    assert dice(campaign.play("amend ash rolls weird"))[0].dice == ((20, 7),)
    campaign.play("ash rolls savvy")
    with pytest.raises(Refused, match="takes 0 physical dice"):
        campaign.play("amend ash rolls savvy rolled 1")


def test_a_ruling_sets_a_sheet_right_and_later_rolls_stand(campaign):
    harm = campaign.play("troll harms ash")
    later = campaign.play("bryn rolls savvy")
    ruling = campaign.play(f'ruling {harm.seq} "the troll was asleep": set ash standing')
    assert str(ruling).startswith(f"Ruling on #{harm.seq}: the troll was asleep.")
    assert campaign.state().characters["Ash"].status == "standing"
    assert campaign.audit(later.seq).rolls[0].retracted is None
    assert f"#{ruling.seq}: the troll was asleep" in str(campaign.audit(harm.seq).remarks)
    with pytest.raises(Refused, match="no event 999"):
        campaign.play('ruling 999 "x": set ash dead')


def test_each_command_is_checked_under_the_rules_of_its_time(campaign):
    line = "ash rolls savvy using nimble, deserter"
    assert len(dice(campaign.play(line))[0].dice) == 2
    campaign.play("rule keywords = literal")
    assert len(dice(campaign.play(line))[0].dice) == 1
    assert campaign.verify().rules.status == "passed"


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("ash rolls savvy rolled 21", "cannot show 21"),
        ("ash rolls savvy using nimble rolled 3", "1 more d20"),
        ("ash rolls savvy rolled 3 4", "takes 1 physical die"),
        ("roll 2dF rolled 1 2", "shows -1, 0 or 1"),
        ("ash overcomes troll with savvy then ash", "has acted"),
    ],
)
def test_a_refusal_changes_nothing_and_uses_no_dice(campaign, line, problem):
    before, head = campaign.state(), campaign.head
    with pytest.raises(Refused, match=problem):
        campaign.play(line)
    assert (campaign.projection().state, campaign.head) == (before, head)
    assert dice(campaign.play("roll d6"))[0].offset == 0
