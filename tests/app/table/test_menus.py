"""What a tap on a sheet or a row offers, and how many taps the commonest things take."""

import pytest

from legendlog import Campaign
from legendlog.table import Filled, ProposalForms, RefereeForms, Seat, menu
from tests import skirmish

FULL = {"rules": "full"}
WOLF = "party from wayfarers", "session start", "scene Ford", "enemy Wolf with quick limits hurt-3"
BANDIT = "party from wardens", "session start seed ford", "foe bandit"
GOBLIN = "party from delvers", "session start", "foe Goblin hp 7/7, ac 15"


def groups(campaign, topic, seat=""):
    forms = ProposalForms(campaign) if seat else RefereeForms(Campaign(campaign.source, gm=True))
    return menu(forms, topic, seat)


def in_sight(campaign, topic, seat=""):
    shown = (group for group in groups(campaign, topic, seat) if group.style != "tucked")
    return [t for g in shown for t in ([g.title] if g.style == "amounts" else titles(g))]


def titles(group):
    return [move.title for move in group.moves]


def tap(campaign, topic, *buttons):
    """Tap through the referee's menus to a move that happens on its tap, and give its line."""
    for button in buttons:
        row, _, title = button.rpartition(" > ")
        shown = (g for g in groups(campaign, topic) if g.style != "tucked" and g.title == row)
        move = next(move for group in shown for move in group.moves if move.title == title)
        topic = move.topic
    assert move.now and not move.topic
    picks = {**move.tapped, **{field: [text] for field, text in move.written.items()}}
    forms = RefereeForms(referee := Campaign(campaign.source, gm=True))
    line = forms.form(move.wire, picks).line
    referee.play(forms.build(Filled(move.wire, picks)))
    return line


def until_the_turn_of(campaign, name):
    campaign.play("encounter")
    while campaign.state().current().name != name:
        campaign.play("next")


def test_a_freeform_sheet_attacks_takes_damage_heals_and_rolls(found):
    campaign = found(*GOBLIN, game="freeform")
    assert in_sight(campaign, "about/Thorin")[:3] == ["Attack", "Damage or lose", "Heal or gain"]
    assert "Roll dice" in in_sight(campaign, "", "Thorin")
    tap(campaign, "about/Goblin", "Damage or lose", "Damage or lose: hp > 5")
    tap(campaign, "row/Goblin\nhp", "Heal or gain > 2")
    assert campaign.state().creatures["Goblin"].figures["hp"].value == 4
    assert "vs Mira ac" in tap(campaign, "about/Goblin", "Attack", "Attack > Mira")
    assert in_sight(campaign, "row/Thorin\nstrength")[0] == "Roll with strength"
    line = tap(campaign, "row/Thorin\nstrength", "Roll with strength > Advantage")
    assert line == "Thorin rolls 2d20kh1 + strength"


def test_a_freeform_turn_leads_with_an_attack_and_a_named_roll_takes_two_taps(found):
    campaign = found(*GOBLIN, "rolls from two-dice", "order goblin, thorin", game="freeform")
    assert in_sight(campaign, "")[:3] == ["Goblin: Attack", "Attack", "End turn"]
    assert tap(campaign, "row/Mira\nwits", "Named roll > risk") == "Mira rolls risk with wits"


def test_a_lamashtu_foes_turn_takes_two_taps(found):
    campaign = found(*BANDIT, game="lamashtu")
    until_the_turn_of(campaign, "Bandit")
    assert in_sight(campaign, "")[:3] == ["Bandit: Attack", "Attack", "End turn"]
    assert in_sight(campaign, "about/Ash")[0] == "Bandit: Attack"
    assert tap(campaign, "", "Bandit: Attack > Ash") == "Bandit attacks Ash"
    tap(campaign, "", "End turn")
    assert campaign.state().current().name != "Bandit"


def test_a_lamashtu_foe_is_wounded_and_healed_in_three_taps(found):
    campaign = found(*BANDIT, "bandit never spends grit", game="lamashtu")
    assert not {"New foe", "Stabilize", "Heal"} & {*in_sight(campaign, "about/Bandit")}
    tap(campaign, "about/Bandit", "Wound", "Wound > moderate")
    tap(campaign, "about/Bandit", "Heal", "Heal > 1")
    assert campaign.state().creatures["Bandit"].points == 1


def test_targets_on_the_other_side_come_first_and_only_they_take_one_tap(found):
    campaign = found(*BANDIT, "foe bandit as Hob", "hob joins the party", game="lamashtu")
    forms = RefereeForms(Campaign(campaign.source, gm=True))

    def targets(who):
        fields = forms.form("lamashtu.attack", {"who": [who]}).fields
        return [key for field in fields if field.name == "target" for key, _, _ in field.options]

    assert targets("Ash")[0] == targets("Hob")[0] == "Bandit"
    assert "Bandit" not in targets("Bandit")
    (row,) = groups(campaign, "ways/Hob\nlamashtu.attack")
    assert titles(row) == ["Bandit", "Other …"]


def test_a_mist_foe_deals_what_it_lists_from_the_row(found):
    listed = "wolf has threat circles: Bites [bleeding-2]"
    campaign = found(*WOLF, listed, game="mist", rules=FULL)
    assert in_sight(campaign, "about/Wolf")[0] != "Act"
    sheet = Campaign(campaign.source, gm=True).sheet("Wolf")
    (row,) = next(part.rows for part in sheet.sections if part.title == "Consequences")
    tap(campaign, f"row/Wolf\n{row.label}", "Deal a listed Consequence > Oriel")
    assert campaign.state().heroes["Oriel"].tags["bleeding"].tier == 2
    assert in_sight(campaign, "row/Wolf\ncircles") == ["Threaten"]
    campaign.play("wolf strikes bram")
    assert "Deal a listed Consequence" in in_sight(campaign, "")
    tap(campaign, "row/Wolf\nhurt limit", "Gain a tag or status: hurt > 2")
    assert campaign.state().stage["Wolf"].tags["hurt"].tier == 2
    assert {"Act", "Scratch"} <= {*in_sight(campaign, "row/Oriel\nsteady hands")}


def test_a_row_offers_only_what_has_to_do_with_it(found):
    campaign = found("party from nobodies", "session start", "obstacle Troll monster 4 harms savvy")
    savvy = in_sight(campaign, "row/Ash\nSavvy")
    assert {"Damage", "Roll"} <= {*savvy} and "Gain an item" not in savvy
    assert tap(campaign, "about/Troll", "Attack", "Attack > Ash") == "Troll attacks Ash"
    assert in_sight(campaign, "row/\nTroll") == in_sight(campaign, "about/Troll")


@pytest.mark.parametrize(
    ("game", "lines", "harmless"),
    [
        (
            "rising",
            ("party from nobodies", "obstacle Troll monster 4 harms savvy"),
            {"Name who is next"},
        ),
        ("freeform", GOBLIN, set()),
        ("mist", WOLF, set()),
        ("lamashtu", (*BANDIT, "encounter"), {"End turn", "Focus"}),
    ],
)
def test_nothing_is_lost_on_a_bare_tap(found, game, lines, harmless):
    campaign = found(*lines, game=game, rules=FULL if game == "mist" else None)
    sheets = campaign.sheets()
    topics = [f"about/{sheet.name}" for sheet in sheets]
    topics += [f"row/{s.name}\n{r.label}" for s in sheets[:1] for p in s.sections for r in p.rows]
    menus = (g for topic in topics for g in groups(campaign, topic) if g.style != "amounts")
    assert {move.title for group in menus for move in group.moves if move.now} <= harmless


def test_a_barred_seat_is_told_why(found):
    campaign = found(*GOBLIN, "thorin dies", game="freeform")
    (group,) = groups(campaign, "", "Thorin")
    assert group.advice == Seat(campaign, "Thorin").barred != ""


def test_house_rules_start_with_the_editions_and_have_names(found):
    ready, main, _ = groups(found(game="lamashtu"), "rules")
    assert {"Edition 2024-09", "Brisk"} <= {*titles(ready)}
    assert all(move.about for move in ready.moves)
    assert titles(main)[1] == "Attack dice"


def test_mists_full_rules_are_a_preset(found):
    campaign = found(game="mist")
    (full,) = groups(campaign, "rules")[0].moves
    referee = Campaign(campaign.source, gm=True)
    referee.play(RefereeForms(referee).build(Filled(full.wire, full.tapped)))
    assert campaign.state().rules.on("statuses")


def test_a_clock_is_ticked_from_its_row(found):
    campaign = found("clock Alarm 6", game="freeform")
    assert in_sight(campaign, "row/Alarm\nFilled")[0] == "Tick a clock"


def test_a_game_that_declares_nothing_for_screens_gets_shortcuts(found):
    figures = "hp 9 ac 12 attack 3 die 6"
    lines = "session start", f"hero Ann {figures}", f"hero Bo {figures}", f"foe Orc {figures}"
    order = (
        f"{who} rolls initiative rolled {n}" for who, n in (("ann", 3), ("bo", 2), ("orc", 19))
    )
    campaign = found(*lines, *order, game=skirmish.game.name)
    assert titles(groups(campaign, "")[0]) == ["Ann", "Bo", "Other …"]
    assert tap(campaign, "about/Orc", "Attack", "Attack > Bo") == "Orc attacks Bo"


def test_a_game_with_rules_rolls_a_number_in_its_own_way(found):
    assert in_sight(found(*BANDIT, game="lamashtu"), "row/Ash\nTracking", "Ash") == ["Skill check"]


def test_a_seat_is_told_that_its_roll_waits_for_a_session(found):
    seat = Seat(found("party from nobodies"), "Ash")
    assert "open session" in seat.form("rising.test", {}).problem


def test_a_gauge_leads_with_damage_though_a_named_roll_could_take_it(found):
    campaign = found(*GOBLIN, "rolls from two-dice", game="freeform")
    assert in_sight(campaign, "row/Thorin\nhp")[:2] == ["Damage or lose", "Heal or gain"]


def test_whoever_names_the_next_to_act_has_that_in_sight(found):
    troll = "party from nobodies", "session start", "obstacle Troll monster 10"
    campaign = found(*troll, "ash overcomes troll with athletics rolled 12")
    assert "Name who is next" in in_sight(campaign, "", "Ash")
    assert "Name who is next" not in in_sight(campaign, "", "Bryn")
