"""What an audit says of who could have known a roll, and what `verify` finds worth a look."""

import json

import pytest
from attrs import asdict

from legendlog import Campaign
from legendlog.replays.audit import audits
from tests import logs


@pytest.fixture
def campaign(tmp_path):
    with logs.played(tmp_path / "a.legend", "party from nobodies\nsession start") as campaign:
        yield campaign


def play(campaign, script):
    return [campaign.play(line).seq for line in script.split("; ")]


def number(command):
    """That of a simple roll, which follows its command and one line of dice."""
    return command + 2


def remarks(campaign, seq):
    return " ".join(campaign.audit(seq).remarks)


@pytest.mark.parametrize(
    ("script", "assurance", "words"),
    [
        ("stir salt; roll d20", "stirred", "Nobody could have known"),
        ("roll d20", "foreseeable", "referee could have known"),
        ("stir salt; roll d4; roll d20", "foreseeable", "referee could have known"),
        ("stir salt; note Wait.; roll d20", "foreseeable", "referee could have known"),
        ("stir salt; secret note Wait.; roll d20", "foreseeable", "referee could have known"),
        (
            "stir salt; session end; session start; roll d20",
            "foreseeable",
            "referee could have known",
        ),
        ("stir salt; roll d20; stir pepper; amend roll d20+1", "foreseeable", "dice had been seen"),
        ("stir salt; roll d20 rolled 20", "unchecked", "typed in by hand"),
        ("stir salt; note Wait.", "unchecked", "No dice"),
    ],
)
def test_only_a_stir_directly_before_assures_a_roll(campaign, script, assurance, words):
    *_, seq, _ = play(campaign, f"{script}; session end")
    found = campaign.audit(seq)
    assert found.assurance == assurance and words in found.summary
    same = next(each for each in audits(campaign.reader) if each.first == seq)
    assert (same.assurance, same.summary) == (assurance, found.summary)


def test_dice_that_cannot_be_recomputed_yet_are_unchecked(campaign):
    play(campaign, "stir salt; roll d20")
    found = campaign.audit()
    assert found.assurance == "unchecked" and "until session 1 closes" in found.summary
    assert Campaign(campaign.source, gm=True).audit().assurance == "stirred"


def test_the_best_of_five_secret_rolls_names_the_others(campaign):
    _, best, *others = play(campaign, "note So." + "; secret roll d20" * 5)
    play(campaign, f"reveal {best}; session end; reveal seed 1 anyway")
    found = campaign.audit(best)
    assert found.assurance == "foreseeable"
    assert f"at {', '.join(f'#{seq}' for seq in others)}, could hold other tries" in " ".join(
        found.remarks
    )


@pytest.mark.parametrize(("nth", "skipped"), [(0, False), (1, True)])
def test_a_revealed_roll_says_if_unseen_dice_came_before_it(campaign, nth, skipped):
    seq = play(campaign, "secret roll d20; secret roll d20")[nth]
    play(campaign, f"reveal {seq}; session end; reveal seed 1 anyway")
    assert ("not shown came before" in campaign.audit(seq).rolls[0].provenance[0]) == skipped


def test_a_lone_secret_roll_has_no_other_tries(campaign):
    (seq,) = play(campaign, "secret roll d20")
    campaign.play(f"reveal {seq}")
    assert "other tries" not in remarks(campaign, seq)


@pytest.mark.parametrize(
    "between",
    [
        "undo",
        "undo; ash rolls d4",
        "undo; ash rolls savvy",
        "undo; session end; session start",
        "undo; session end; session start; session end; session start",
        "amend note Never mind.",
        "amend ash rolls d4",
    ],
)
@pytest.mark.parametrize("again", ["ash rolls athletics", "ash rolls athletics using nimble"])
def test_a_second_try_is_remarked_on_whatever_comes_between(campaign, between, again):
    first, *_, second = play(campaign, f"ash rolls athletics; {between}; {again}")
    assert f"the roll at #{number(first)} was undone" in remarks(campaign, second)
    assert f"#{number(second)}." in remarks(campaign, first)


@pytest.mark.parametrize(
    "script",
    ["ash rolls d20; undo; roll d4; roll d20", "roll d20; undo; ash rolls d4; ash rolls d20"],
)
def test_leaving_out_the_name_does_not_hide_a_second_try(campaign, script):
    first, *_, second = play(campaign, script)
    assert f"the roll at #{number(first)} was undone" in remarks(campaign, second)


def test_a_bare_roll_after_the_second_try_is_not_a_third(campaign):
    *_, bare = play(campaign, "ash rolls d20; undo; ash rolls d20; roll d20")
    assert "second try" not in remarks(campaign, bare)


def test_other_rolls_are_not_called_second_tries(campaign):
    script = "ash rolls athletics; undo; ash rolls d4; ash rolls athletics; ash rolls athletics"
    first, _, decoy, _, later = play(campaign, script)
    assert f"another kind was undone before this one, at #{number(first)}" in remarks(
        campaign, decoy
    )
    play(campaign, "undo" + "; session end; session start; roll d6" * 2)
    (weeks_later,) = play(campaign, "ash rolls athletics")
    assert not any("second try" in remarks(campaign, n) for n in (decoy, later, weeks_later))


def test_a_roll_repeated_across_a_restart_is_remarked_on(campaign):
    first, *_, second = play(campaign, "roll d20; session end; session start; roll d20")
    assert f"repeats the last roll of an earlier session, #{number(first)}" in remarks(
        campaign, second
    )


def test_a_stir_in_old_words_is_remarked_on(campaign):
    first, *_, seq = play(campaign, "stir salt; session end; session start; stir Salt; roll d20")
    assert f"repeats the words of #{first + 1}" in remarks(campaign, seq)


def test_an_amendment_shows_the_sheets_without_what_it_took_back(campaign):
    play(campaign, "obstacle Troll monster 1 harms athletics")
    before = campaign.sheet("ash")
    play(campaign, "troll harms ash rolled 2; amend troll harms ash in savvy")
    assert before in campaign.audit().sheets


def test_one_pass_finds_the_same_exchanges_as_auditing_everything(campaign):
    play(campaign, "; ".join(["ash rolls savvy; note So.; roll d6"] * 12 + ["note On."] * 35))
    rolled = [each for each in audits(campaign.reader) if each.rolls]
    for each in (*rolled[::5], rolled[-1]):
        found = campaign.audit(each.last)
        assert (found.first, found.rolls, found.sheets) == (each.first, each.rolls, each.sheets)
    assert campaign.audit() == found


def test_a_plain_evening_has_nothing_notable(campaign):
    play(campaign, "roll d20; note Oops.; undo; note Oops.; amend note So.; secret roll d6")
    assert set(asdict(campaign.verify().notable).values()) == {0}


def test_verify_counts_and_lists_what_is_worth_a_look(campaign, cli, tmp_path):
    undone, _, amended, _ = play(campaign, "roll d20; undo; roll d6; amend roll d6+1")
    script = f'ruling {amended} "It fell off": note Cocked.; session end; session start seed x'
    ruling, _, chosen = play(campaign, script)
    found = json.loads(cli("verify", tmp_path / "a.legend", "--json").out)
    kinds = "undone_rolls", "amended_rolls", "rulings", "hidden_dice", "chosen_seeds"
    kinds += ("secret_effects",)
    assert found["notable"] == dict(zip(kinds, (1, 1, 1, 0, 1, 0), strict=True))
    events = [number(undone)], [number(amended)], [ruling], [], [chosen + 1], []
    assert found["notable_events"] == dict(zip(kinds, events, strict=True))
    assert f"1 roll undone: #{number(undone)}." in cli("verify", tmp_path / "a.legend").out


@pytest.mark.parametrize(
    ("name", "posing"), [("\u0410sh", True), ("A\u200bsh", True), ("Zoë", False)]
)
def test_a_name_that_the_writer_would_refuse_is_worth_a_look(cli, campaign, name, posing):
    (seq,) = play(campaign, "rename bryn to Wren")
    campaign.export("a.jsonl")
    lines = json.loads(json.dumps(logs.load("a.jsonl")).replace("Wren", name))
    logs.save("a.jsonl", logs.rechained(lines))
    assert cli("verify", "a.jsonl", "--json").json["lookalikes"] == [seq] * posing
    assert ("look like others" in cli("verify", "a.jsonl").out) == posing


def test_an_audit_opens_in_plain_words(campaign):
    *_, seq, _ = play(campaign, "roll d20; undo; stir salt; roll d20; session end")
    assert campaign.audit(seq).summary == (
        "This is the number that the dice gave. Nobody could have known it ahead, if a player "
        "first said “salt” just then, with the roll already agreed. It was a second try: the "
        "roll at #12 was undone."
    )


def test_a_roll_has_the_same_number_in_the_story_the_audit_and_verify(campaign):
    (told,) = campaign.play("ash rolls savvy").story
    campaign.play("undo")
    assert campaign.audit().rolls[0].seq == told.seq
    assert campaign.verify().notable_events.undone_rolls == (told.seq,)


def test_a_secret_that_changed_nothing_open_passes_and_is_counted(campaign):
    play(campaign, "secret note Hm.; secret roll d20; roll d20; session end")
    found = campaign.verify()
    assert (found.dice.status, found.rules.status, found.sealed) == ("passed", "passed", 2)
    assert found.summary == "Everything checks out, with 2 secrets still sealed."


def test_what_a_secret_did_to_an_open_sheet_is_worth_a_look_while_it_stands(campaign):
    campaign.play("secret obstacle Lurker monster 1 harms weird")
    harmed = campaign.play("lurker harms bryn rolled 6").story[1].seq
    found = campaign.verify()
    assert (found.notable.secret_effects, found.notable_events.secret_effects) == (1, (harmed,))
    assert found.rules.status == "partly checked" and "1 thing is worth a look" in found.summary
    campaign.play("undo")
    found = campaign.verify()
    assert (found.notable.secret_effects, found.rules.status) == (0, "passed")


def test_the_event_that_revealed_a_roll_leads_to_that_roll(campaign):
    (seq,) = play(campaign, "secret roll d20")
    revealed = campaign.play(f"reveal {seq}").story[0].seq
    assert campaign.audit(revealed).rolls == campaign.audit(seq).rolls != ()


def test_each_roll_of_an_exchange_has_its_own_verdict(tmp_path):
    script = "party from wardens\nsession start seed hit\nfoe bandit as Hob"
    table = logs.played(tmp_path / "b.legend", script, "lamashtu", gm=True)
    table.play("rule evasion = 1")
    attack, clash = play(table, "stir words; hob attacks ash; ash clashes")[1:]
    assert [table.audit(seq).assurance for seq in (attack, clash)] == ["stirred", "foreseeable"]
    assert [roll.assurance for roll in table.audit(clash).rolls[:2]] == ["stirred", "foreseeable"]
