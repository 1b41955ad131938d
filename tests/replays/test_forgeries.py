import copy

import pytest

from legendlog import Campaign
from tests import forgeries, logs
from tests.forgeries import append, first, in_turn, issue, live, revealed, under


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forgeries")
    with forgeries.honest(folder / "a.legend") as campaign:
        campaign.export(folder / "a.jsonl")
    return logs.load(folder / "a.jsonl")


@pytest.fixture
def forge(honest, tmp_path):
    def forged(change, gm=False):
        lines = copy.deepcopy(honest)
        seq = change(lines)
        path = logs.save(tmp_path / "forged.jsonl", forgeries.finished(lines, gm))
        return Campaign.open(path, gm=gm), seq

    return forged


@pytest.mark.parametrize("name", forgeries.SHARED)
def test_each_forgery_is_named_at_its_event(forge, name):
    check, change, words = forgeries.SHARED[name]
    campaign, seq = forge(change)
    found = getattr(campaign.verify(), check)
    assert found.first_bad == seq and words in found.problem


def test_a_roll_after_a_ground_stir_is_not_called_stirred(forge):
    campaign, seq = forge(forgeries.ground_stir)
    found = campaign.audit(seq + 2)
    assert found.assurance == "unchecked" and f"fail at #{seq}:" in found.problems[0]


def burnt_face(lines):
    """After a player's stir, a sealed command uses up the next die, and the player rolls."""
    in_turn(live, forgeries.stir)(lines)
    face, used = forgeries.d20(forgeries.SEED, "salt")
    seq = under("roll", "dice.rolled", True, source="seeded", dice=[[20, face]], offset=0)(lines)
    forgeries.roll(lines, offset=used)
    return seq


def test_open_dice_under_a_sealed_command_are_counted_and_named_until_a_stir(forge):
    def change(lines):
        seq = burnt_face(lines)
        issue(lines, "stir", 1, text="pepper")
        append(lines, "dice.stirred", text="pepper", offset=9)
        forgeries.roll(lines)
        return seq

    campaign, seq = forge(change)
    found = campaign.verify()
    assert found.ok and (found.notable.hidden_dice, found.notable_events.hidden_dice) == (1, (seq,))
    assert f"used up 1 die at #{seq}," in " ".join(campaign.audit(seq + 1).remarks)
    assert "used up" not in " ".join(campaign.audit().remarks)


def sealed_rule(lines):
    issue(lines, "rule", 1, True, key="wake_at", value="1")
    settings = lines[0]["data"]["settings"] | {"wake_at": 1}
    return append(lines, "rule.changed", True, key="wake_at", value="1", settings=settings)


def sealed_undo(lines):
    seq = forgeries.roll(lines) - 1
    issue(lines, "undo", 1, True)
    return append(lines, "command.retracted", True, first=seq, last=seq + 2)


def undo_in_secret(start, end):
    """Two rolls, of three lines each, and a sealed command that takes some of those back."""

    def change(lines):
        seq = forgeries.roll(lines) - 1
        forgeries.roll(lines, offset=1)
        return under("undo", "command.retracted", True, first=seq + start, last=seq + end)(lines)

    return in_turn(live, change)


def unasked_seed(lines):
    line = first(lines, "command.issued", command="reveal_seed")
    line["data"]["args"]["sure"] = False
    return line["seq"]


A_TOTAL = {"who": "Ash", "expression": "d20", "working": "d20 (20)", "total": 20}
RULES = {
    "a sealed house rule": (revealed(sealed_rule), "logged in secret"),
    "a sealed retraction": (revealed(in_turn(live, sealed_undo)), "logged in secret"),
    "a total from nowhere": (under("note", "roll.totalled", True, **A_TOTAL), "open account"),
    "undoing an earlier roll": (undo_in_secret(0, 2), "other than the latest"),
    "undoing two at once": (undo_in_secret(0, 5), "other than the latest"),
    "undoing half a roll": (undo_in_secret(4, 5), "other than the latest"),
    "a seed revealed unasked": (unasked_seed, "anyway"),
}


@pytest.mark.parametrize("name", RULES)
def test_a_sealed_command_is_held_to_the_writers_guards(forge, name):
    change, words = RULES[name]
    campaign, seq = forge(change)
    found = campaign.verify().rules
    assert found.first_bad == seq and words in found.problem


def test_a_secret_undo_of_the_latest_roll_is_allowed_and_listed(forge):
    campaign, seq = forge(undo_in_secret(3, 5))
    found = campaign.verify()
    assert found.ok and found.notable_events.undone_rolls == (seq - 2,)
