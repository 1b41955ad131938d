"""What a tap leads to in a fifth-edition fight."""

import pytest

from legendlog import Campaign
from legendlog.table import ProposalForms, RefereeForms, menu
from tests.app.web.tales import WEIR


@pytest.fixture
def campaign(found):
    return found(*WEIR, game="fifth")


def opened(campaign, topic="", seat=""):
    forms = ProposalForms(campaign) if seat else RefereeForms(Campaign(campaign.source, gm=True))
    return menu(forms, topic, seat)


def moves(*where):
    return {move.title: move for group in opened(*where) for move in group.moves}


def test_the_desk_has_each_target_with_what_may_go_with_the_attack(campaign):
    row, *_ = opened(campaign)
    assert [move.title for move in row.moves if move.now] == [
        "Goblin Warrior",
        "Goblin Warrior 2",
        "Ogre",
    ]
    assert {words for *_, words in row.toggles} == {"advantage", "disadvantage", "Sneak Attack"}
    assert "Initiative for the foes" not in moves(campaign)


def test_the_end_of_the_fight_leads_once_no_foe_stands(campaign):
    assert not moves(campaign)["End the fight"].leads
    campaign.play("ogre, goblins surrender")
    assert moves(campaign)["End the fight"].leads


def test_a_tap_on_a_friend_offers_a_spell_and_does_not_lead_to_an_attack(campaign):
    for _ in range(2):
        campaign.play("next")
    assert moves(campaign, "about/Ogre", "Tavi")["Attack"].leads
    assert not moves(campaign, "about/Marlo", "Tavi")["Attack"].leads
    assert moves(campaign, "about/Marlo", "Oswin")["Cast or use"].tapped == {"targets": ["Marlo"]}


def test_an_ability_offers_its_check_and_its_save(campaign):
    offered = moves(campaign, "row/Oswin\nwis", "Oswin")
    assert {title: move.tapped for title, move in offered.items()} == {
        "Check": {"skill": ["wisdom"]},
        "Saving throw": {"ability": ["wisdom"]},
    }


def test_a_name_leads_to_every_condition_for_that_creature(campaign):
    (row,) = opened(campaign, moves(campaign, "about/Ogre")["Add a condition"].topic)
    # The rules have fifteen conditions, and being surprised is kept as one more.
    assert sum(move.now for move in row.moves) == 16
    assert {move.tapped["who"][0] for move in row.moves} == {"Ogre"}
