"""A foe's figures are hidden, a player's dice stay open, and the figures are proved afterwards."""

from contextlib import suppress
from unittest import mock

import pytest

from legendlog import Campaign, Refused
from legendlog.games.fifth import attacks, health
from tests.games.fifth.tables import MIRA, PIP

OGRE = 'foe Gruk hp 5939, ac 17, gorecleaver +6 2d8+4 slashing, "fears the miller"'
SECRETS = "5939", "orecleaver", "miller"


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.legend", "fifth", gm=True) as campaign:
        play(campaign, "session start", PIP, MIRA)
        yield campaign


def play(campaign, *lines):
    return [campaign.play(line) for line in lines][-1]


def players(campaign, tmp_path):
    """The players' copy, and its text."""
    path = tmp_path / f"{campaign.head.seq}.jsonl"
    Campaign(campaign.source).export(path)
    return Campaign.open(path), path.read_text(encoding="utf-8")


def rows(campaign, name):
    (sheet,) = (sheet for sheet in campaign.sheets() if sheet.name == name)
    return {row.label: row.shown for part in sheet.sections for row in part.rows}


def leaks(text):
    """A hash may hold any digits, so a number counts only where JSON would have it."""
    return [secret for secret in (":5939", " 5939", *SECRETS[1:]) if secret in text]


@pytest.mark.parametrize(
    "lines",
    [
        [OGRE],
        [f"prepare {OGRE}", "bring in gruk"],
        [f"prepare {OGRE}", "foe gruk"],
        [f"secret {OGRE}", "gruk takes 1 damage", "reveal gruk"],
        [f"prepare {OGRE}", "secret bring in gruk", "reveal gruk"],
        ["foe Gruk hp 9, ac 9", f"amend {OGRE}"],
        ["foe Gruk hp 9, ac 9", "gruk has hp 5939, gorecleaver +6 2d8"],
        [OGRE, "gruk flees", "another gruk"],
        [OGRE.replace("Gruk", "Urk"), "rename urk to Gruk"],
        [OGRE, "gruk takes 1 damage", "set gruk hp to 5939"],
    ],
)
def test_the_players_see_how_a_foe_looks_and_none_of_its_figures(campaign, tmp_path, lines):
    play(campaign, *lines, "pip attacks gruk rolled 20 1 1")
    copy, text = players(campaign, tmp_path)
    assert rows(copy, "Gruk") == {"looks": "hurt"} and not leaks(text)
    assert rows(campaign, "Gruk")["hp"].endswith("/5939")
    assert campaign.verify().rules.status == "passed" and copy.verify().ok


def test_a_table_can_choose_to_show_them(campaign, tmp_path):
    play(campaign, "rule foe_figures = shown", OGRE, "pip attacks gruk rolled 12 1")
    copy, _ = players(campaign, tmp_path)
    assert (rows(copy, "Gruk")["hp"], rows(copy, "Gruk")["ac"]) == ("5935/5939", "17")
    assert copy.verify().rules.status == "passed"


@pytest.mark.parametrize(
    "lines",
    [
        ["rule foe_figures = shown", OGRE],
        ["rule foe_figures = shown", f"prepare {OGRE}", "bring in gruk"],
        [OGRE, "reveal gruk", "gruk has ac 17"],
    ],
)
def test_open_figures_bring_none_of_a_foes_text_with_them(campaign, tmp_path, lines):
    play(campaign, *lines)
    copy, text = players(campaign, tmp_path)
    assert rows(copy, "Gruk")["ac"] == "17" and "miller" not in text and copy.verify().ok


def test_the_fall_of_a_namesake_proves_nothing_of_one_who_fled(campaign, tmp_path):
    play(campaign, OGRE, "gruk flees", "foe Gruk hp 9, ac 9", "reveal gruk", "gruk dies")
    play(campaign, "end fight")
    assert not leaks(players(campaign, tmp_path)[1])


@pytest.mark.parametrize("item", ['"serves the miller"', "gorecleaver +6 2d8"])
def test_an_open_stat_block_cannot_be_changed_in_secret(campaign, item):
    with pytest.raises(Refused, match="cannot be secret"):
        play(campaign, f"secret pip has {item}")


def test_a_seats_attack_has_open_dice_and_an_open_account(campaign):
    play(campaign, OGRE)
    beat = campaign.play("pip attacks gruk", seat="Pip")
    sealed = {entry.type for entry in beat.entries if entry.secret}
    assert sealed <= {"fifth.hp_changed"}
    assert {e.source for e in beat.events if e.wire == "dice.rolled"} == {"seeded"}


def fight(campaign):
    play(campaign, "foe 2 Imp hp 9, ac 13, xp 100, jab +3 1d4", "party rolls initiative")
    play(campaign, "foes roll initiative", "next", "imp attacks pip anyway", "next")
    play(campaign, "pip attacks imp anyway rolled 8 1", "mira casts fireball at imps anyway")
    play(campaign, "undo", "imps take 20 damage")


@pytest.mark.parametrize("proof", ["end fight", "reveal imps"])
def test_once_the_figures_are_published_a_player_checks_the_whole_fight(campaign, tmp_path, proof):
    play(campaign, f"prepare {OGRE}")
    fight(campaign)
    before = players(campaign, tmp_path)[0].verify().rules
    assert before.status == "partly checked" and "still hidden" in before.unchecked[0]
    play(campaign, proof, "session end")
    copy, text = players(campaign, tmp_path)
    found = copy.verify()
    assert found.rules.status == "passed" and not found.notable.secret_effects and not leaks(text)


def test_the_end_of_a_fight_publishes_no_text_and_nothing_of_one_who_fled(campaign, tmp_path):
    lurker = 'foe Lurker hp 9, ac 9, "serves the miller"'
    play(campaign, OGRE, lurker, "secret foe Spy hp 5939, ac 9", "spy dies", "lurker dies")
    play(campaign, "gruk takes 3 damage", "gruk flees", "end fight")
    copy, text = players(campaign, tmp_path)
    assert not leaks(text) and "Spy" not in text
    assert any(
        "starts with 9 hp" in entry.text for beat in copy.timeline() for entry in beat.entries
    )


@pytest.mark.parametrize(
    ("module", "name", "lie"), [(attacks, "armor_class", 30), (health, "damage_taken", 1)]
)
def test_a_referee_who_answers_falsely_is_caught_by_the_proof(
    campaign, tmp_path, module, name, lie
):
    play(campaign, f"prepare {OGRE}", "foe Imp hp 9, ac 13")
    with mock.patch.object(module, name, return_value=lie):
        beat = play(campaign, "pip attacks imp rolled 8 2")
    assert players(campaign, tmp_path)[0].verify().ok
    play(campaign, "imp dies", "end fight")
    found = players(campaign, tmp_path)[0].verify().rules
    assert found.status == "failed" and found.first_bad in [entry.seq for entry in beat.entries]


def test_a_false_total_is_caught_before_any_proof(campaign, tmp_path):
    play(campaign, OGRE)
    with mock.patch("legendlog.games.fifth.attacks.COVER", {"half": 9}):
        play(campaign, "pip attacks gruk half cover rolled 8 2")
    assert "its cover is 9" in players(campaign, tmp_path)[0].verify().rules.problem


def test_the_odds_of_an_attack_are_the_referees_until_the_proof(campaign, tmp_path):
    seq = play(campaign, "foe Imp hp 9, ac 13", "pip attacks imp rolled 7").seq
    assert not players(campaign, tmp_path)[0].audit(seq).rolls[0].odds
    with pytest.raises(Refused, match="only the referee knows"):
        Campaign(campaign.source).odds("pip attacks imp")
    play(campaign, "imp dies", "end fight")
    odds = players(campaign, tmp_path)[0].audit(seq).rolls[0].odds
    assert [float(each.chance) for each in odds] == [0.35, 0.6, 0.05]


def test_a_new_foe_never_takes_a_number_that_gives_a_hidden_one_away(campaign):
    play(campaign, "secret bring in ogre")
    with pytest.raises(Refused, match="is a secret"):
        play(campaign, "bring in ogre")


def test_a_hidden_ogre_takes_its_turn_and_its_blow_lands_in_the_open(campaign, tmp_path):
    play(campaign, "foe Imp hp 9, ac 9", "secret bring in ogre", "pip acts at 20", "imp acts at 5")
    play(campaign, "ogre acts at 10", "mira acts at 1", "next")
    assert Campaign(campaign.source).waiting() == "The table is waiting for the referee."
    play(campaign, "ogre attacks pip with greatclub rolled 15 1 2", "next")
    copy, text = players(campaign, tmp_path)
    assert rows(copy, "Pip")["hp"] == "23/30" and "Ogre" not in text
    assert copy.waiting() == "Round 1: Imp to act."


def test_undoing_the_end_of_a_fight_leaves_a_log_that_verifies(campaign, tmp_path):
    fight(campaign)
    play(campaign, "end fight", "undo", "undo", "pip attacks imp 2 anyway rolled 15 1")
    copy, _ = players(campaign, tmp_path)
    assert rows(copy, "Imp 2")["hp"] == rows(campaign, "Imp 2")["hp"] == "5/9"
    assert copy.verify().rules.status == campaign.verify().rules.status == "passed"


def test_a_typed_d20_alone_is_never_refused_since_that_would_tell_of_a_hit(campaign):
    play(campaign, OGRE)
    beat = campaign.play("pip attacks gruk rolled 19", seat="Pip")
    sources = [event.source for event in beat.events if event.wire == "dice.rolled"]
    assert sources == ["physical", "seeded"]


@pytest.mark.parametrize("seat", [None, "Pip"])
@pytest.mark.parametrize("ending", [["next"], ["reveal ogre", "next"], ["ogre dies"]])
def test_a_dodge_lasts_through_the_turn_of_a_hidden_foe_just_before(
    campaign, tmp_path, seat, ending
):
    play(campaign, "foe Imp hp 9, ac 9", "order pip, mira, imp", "secret bring in ogre")
    play(campaign, "pip acts at 20", "ogre acts at 10", "mira dodges anyway")
    campaign.play("pip is done", seat=seat)
    assert "dodging" in rows(campaign, "Mira")
    play(campaign, *ending)
    copy, _ = players(campaign, tmp_path)
    assert "dodging" not in rows(campaign, "Mira") and "dodging" not in rows(copy, "Mira")
    assert campaign.verify().rules.status == "passed" and copy.verify().ok


def test_a_turn_is_not_held_for_a_hidden_foe_that_comes_after_a_doomed_one(campaign, tmp_path):
    play(campaign, "bring in troll", "foe Imp hp 9, ac 9", "secret bring in ogre", "pip acts at 20")
    play(campaign, "troll acts at 15", "ogre acts at 10", "mira acts at 5", "imp acts at 1")
    play(campaign, "troll takes 99 fire damage", "next")
    copy, _ = players(campaign, tmp_path)
    assert campaign.state().creatures["Troll"].life == "dead" and "referee" in copy.waiting()
    assert campaign.verify().rules.status == "passed" and copy.verify().ok


@pytest.mark.parametrize("face", [2, 19])
def test_wrong_damage_dice_are_refused_alike_on_a_hit_and_on_a_miss(campaign, face):
    play(campaign, OGRE)
    with pytest.raises(Refused, match="A d8 cannot show 9"):
        campaign.play(f"pip attacks gruk rolled {face} 9", seat="Pip")
    play(campaign, "gruk is paralyzed")
    with pytest.raises(Refused, match="1 more d8"):
        campaign.play(f"pip attacks gruk rolled {face} {face} 5", seat="Pip")


def test_a_hidden_foes_turn_begins_once_and_on_time(campaign, tmp_path):
    play(campaign, "secret foe Drake hp 9, ac 9, breath dc 9 dex 1d6 area recharge 5")
    play(campaign, "order pip, drake, mira", "drake uses breath on mira anyway rolled 20")
    play(campaign, "mira is stunned until the start of drake's next turn")
    play(campaign, "drake is prone until the end of pip's turn")
    beat = campaign.play("pip is done", seat="Pip")
    assert [event.wire for event in beat.events].count("dice.rolled") == 1
    copy, text = players(campaign, tmp_path)
    assert "stunned" not in rows(copy, "Mira") | rows(campaign, "Mira") and "Drake" not in text
    assert campaign.verify().rules.status == "passed" and copy.verify().ok


@pytest.mark.parametrize(("gm", "named"), [(True, True), (False, False)])
def test_a_line_refused_at_its_second_step_changes_nothing_and_names_no_secret(campaign, gm, named):
    play(campaign, "rule foe_figures = shown", "foe Imp hp 9, ac 9", "prepare foe Imp hp 7, ac 9")
    play(campaign, 'secret foe "Imp 3" hp 9, ac 9')
    before = campaign.receipt()
    with pytest.raises(Refused) as refused:
        Campaign(campaign.source, gm=gm).play("bring in 2 imp")
    assert ("Imp 3" in str(refused.value)) == named and campaign.receipt() == before


def test_a_hidden_grappler_harms_on_time_and_its_action_stays_unnamed(campaign, tmp_path):
    play(campaign, "secret foe invisible stalker as Wisp", "order wisp, pip")
    play(campaign, "wisp uses vortex on pip rolled 2 1", "next")
    campaign.play("pip is done", seat="Pip")
    copy, text = players(campaign, tmp_path)
    assert 26 - 12 <= copy.state().figures["Pip"].hp <= 26 - 2
    assert "Vortex" not in text and "Wisp" not in text
    assert campaign.verify().rules.status == "passed" and copy.verify().ok


def test_no_turn_is_lost_behind_a_hidden_foes_while_a_player_has_yet_to_roll(campaign):
    play(
        campaign, "secret bring in ogre", "foe Imp hp 9, ac 9", "ogre acts at 30", "pip acts at 20"
    )
    campaign.play("imp rolls initiative rolled 1")
    assert "Roll initiative for Mira" in Campaign(campaign.source).waiting()
    with pytest.raises(Refused, match="type: Ogre is done"):
        play(campaign, "next")
    with pytest.raises(Refused, match=r"^The table is waiting for the referee"):
        campaign.play("pip is done", seat="Pip")
    play(campaign, "ogre is done")
    campaign.play("mira rolls initiative rolled 2", seat="Mira")
    assert campaign.waiting() == Campaign(campaign.source).waiting() == "Round 1: Pip to act."


def test_a_seat_rolls_initiative_openly_although_a_hidden_foe_will_be_first(campaign):
    play(campaign, "secret bring in ogre", "ogre acts at 30", "pip acts at 20")
    beat = campaign.play("mira rolls initiative", seat="Mira")
    assert not any(entry.secret for entry in beat.entries)


@pytest.mark.parametrize("line", ["gruk takes 3 damage", "secret gruk takes 3 damage"])
def test_no_reveal_by_number_publishes_a_change_to_figures_that_was_taken_back(
    campaign, tmp_path, line
):
    beat = play(campaign, OGRE, line)
    (change,) = (entry for entry in beat.entries if entry.type == "fifth.hp_changed")
    play(campaign, "undo")
    with suppress(Refused):
        play(campaign, f"reveal {change.seq}")
    copy, text = players(campaign, tmp_path)
    assert rows(copy, "Gruk")["looks"] == "unhurt" and not leaks(text) and copy.verify().ok


def test_readying_a_reaction_is_shown_as_it_was_typed(campaign):
    beat = play(campaign, "mira has shield", "mira holds back shield", "mira readies shield")
    assert beat.entries[0].text == "Mira readies Shield"
