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


def test_a_fight_that_is_won_leads_to_its_end(found):
    campaign = found(*BANDIT, "encounter", game="lamashtu")
    assert "End the fight" not in in_sight(campaign, "")[:2]
    campaign.play("the foes flee")
    assert "End the fight" in in_sight(campaign, "")[:2]


def test_an_enemy_that_is_overcome_leads_to_its_being_beaten(found):
    campaign = found(*WOLF, "wolf gains hurt-3", game="mist", rules=FULL)
    assert in_sight(campaign, "")[0] == "Beaten"


def test_a_hero_in_camp_rests_from_their_seat_but_asks_to_drop_a_status(found):
    campaign = found(*WOLF, "oriel gains cold-3", "camp", game="mist", rules=FULL)
    assert "Rest" in in_sight(campaign, "", "Oriel")[:3]
    seat = Seat(campaign, "Oriel")
    assert not seat.preview("oriel rests").problem
    assert seat.preview("oriel rests dropping cold").problem


def test_a_check_offers_the_skills_that_a_hero_has_first(found):
    campaign = found("hero Edda skills tracking 1", "session start", game="lamashtu")
    fields = {each.name: each for each in Seat(campaign, "Edda").form("lamashtu.check", {}).fields}
    assert fields["skill"].options[0][0] == "Tracking"


def test_a_field_that_must_be_filled_in_is_never_tucked_away(found):
    fields = Seat(found("hero Wren", game="mist"), "Wren").form("mist.theme", {}).fields
    assert [each.name for each in fields if not each.rare] == ["type", "power", "weakness", "quest"]


def test_making_a_character_shows_no_odds_for_its_keywords(found):
    forms = RefereeForms(Campaign(found("session start", game="rising").source, gm=True))
    preview = forms.preview("character Edda 12/9/6")
    assert preview.rolls and not preview.odds


def test_a_ruling_does_not_ask_again_for_the_event_that_was_tapped(found):
    forms = RefereeForms(Campaign(found(*GOBLIN, game="freeform").source, gm=True))
    fields = forms.form("freeform.lose_rolled", {"+concerns": ["3"], "+why": [""]}).fields
    lacking = {each.name for each in fields if each.required and not each.picked}
    assert "+why" in lacking and "+concerns" not in lacking


def test_the_freeform_scene_shows_the_tags_that_will_run_out(found):
    lines = "order goblin, thorin", "thorin is dazed for 2 rounds", "mira is tall"
    scene = found(*GOBLIN, *lines, game="freeform").scene()
    shown = {part.title: [row.label for row in part.rows] for part in scene.sections}
    assert shown["Thorin"] == ["dazed"] and "Mira" not in shown


def test_the_freeform_party_rests_from_the_first_menu(found):
    campaign = found(*GOBLIN, "mira spends 1 spell slots", "pell dies", game="freeform")
    (rest,) = (m for group in groups(campaign, "") for m in group.moves if m.title == "Rest")
    forms = RefereeForms(referee := Campaign(campaign.source, gm=True))
    referee.play(forms.build(Filled(rest.wire, {**rest.tapped, "kind": ["long"]})))
    assert {*rest.tapped["who"], *rest.tapped["+also"]} == {"Thorin", "Mira"}
    slots = referee.state().creatures["Mira"].figures["spell slots"]
    assert slots.value == slots.most


def test_a_freeform_foe_at_no_hit_points_is_healed_but_not_offered_as_a_target(found):
    lines = "foe Rat hp 3/3", "order thorin, goblin, rat", "rat takes 3 damage"
    campaign = found(*GOBLIN, *lines, game="freeform")
    for seat in ("", "Thorin"):
        forms = Seat(campaign, seat) if seat else RefereeForms(Campaign(campaign.source, gm=True))
        fields = forms.form("freeform.attack", {"who": ["Thorin"]}).fields
        (targets,) = (field.options for field in fields if field.name == "target")
        assert [key for key, *_ in targets] == ["Goblin", "Mira", "Pell"]
    assert titles(groups(campaign, "")[0]) == ["Goblin", "Other …"]
    campaign.play("thorin attacks rat")
    campaign.play("goblin takes 7 damage")
    assert in_sight(campaign, "")[0] == "End turn"
    tap(campaign, "row/Rat\nhp", "Heal or gain > 2")
    assert titles(groups(campaign, "")[0]) == ["Rat", "Other …"]


def test_a_lamashtu_foe_that_is_out_of_the_fight_is_no_likely_target(found):
    campaign = found(*BANDIT, "foe poacher", game="lamashtu")
    until_the_turn_of(campaign, "Ash")
    campaign.play("bandit surrenders")
    assert titles(groups(campaign, "")[0]) == ["Poacher", "Other …"]
