"""A form's fields mean what they say, and a seat takes nothing that the referee grants."""

from random import Random

import pytest

from legendlog import Campaign, Refused
from legendlog.engine.playing.choices import Choices, grants_in
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.playing.hidden import NamesASecret
from legendlog.table import Filled, ProposalForms, RefereeForms, Seat
from tests.app.web.tales import FIGHT, SECRETS

FORD = "party from wayfarers only Oriel", "session start", "scene Ford"
FULL = {"rules": "full"}


def send(campaign, wire, publish=False, **fields):
    referee = Campaign(campaign.source, gm=True)
    form = Filled(wire, {name.replace("_", "+"): [text] for name, text in fields.items()}, publish)
    return referee.play(RefereeForms(referee).build(form))


def story(campaign):
    return "\n".join(map(str, campaign.timeline()))


@pytest.mark.parametrize("text", ["on Ash: a spy", '"Halt" # he said', "secret door rolled 3"])
def test_a_notes_text_is_never_read_as_a_line(found, text):
    beat = send(found(*FIGHT), "note", text=text)
    assert (beat.events[0].command, beat.events[0].args) == ("note", {"text": text})


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028", "\x85"])
def test_several_lines_are_refused_in_a_field_and_as_a_line(found, end):
    campaign, pasted = found(*FIGHT), f"Dusk falls.{end}secret note The miller did it."
    with pytest.raises(Refused, match="one at a time"):
        send(campaign, "note", text=pasted)
    assert "one at a time" in ProposalForms(campaign).preview(f"note {pasted}").problem
    assert "miller" not in story(campaign)


def test_a_status_in_the_spend_form_is_bought_with_its_tier(found):
    lines = "enemy Wolf", 'oriel acts "strike" +steady hands +misses nothing during wolf rolled 6 6'
    campaign = found(*FORD, *lines, game="mist", rules=FULL)
    form = Filled("mist.spend", {"tags": ["hurt 2"], "target": ["Wolf"]})
    campaign.play(Seat(campaign, "Oriel").build(form), seat="Oriel")
    assert [(t.name, t.tier) for t in campaign.state().stage["Wolf"].tags.values()] == [("hurt", 2)]


def test_a_seat_cannot_give_itself_might(found):
    campaign = found(*FORD, game="mist", rules=FULL)
    line, picks = 'oriel acts "lift the gate" might +6', {"purpose": ["lift"], "might": ["6"]}
    with pytest.raises(Refused, match=r"Only the referee can grant that \(might\)"):
        campaign.play(line, seat="Oriel")
    seat = Seat(campaign, "Oriel")
    assert "Only the referee" in seat.preview(line).problem
    form = seat.form("mist.act", picks)
    assert form.issued[1]["might"] == 0 and "might" not in [field.name for field in form.fields]
    assert "might" in ProposalForms(campaign).form("mist.act", picks | {"who": ["Oriel"]}).line
    assert Seat(campaign, "Oriel", agreed=True).preview(line).odds


@pytest.mark.parametrize("seat", ["Oriel", None])
def test_no_choice_is_a_grant(found, seat):
    campaign = found(*FORD, game="mist", rules=FULL)
    game = campaign.reader.game
    choices = Choices(DryRun(game, campaign.state()), game.commands["mist.act"], seat)
    commands = [choices.at_random(Random(n)) for n in range(10)]
    assert all(commands) and grants_in(tuple(commands)) == []


def test_words_that_name_a_secret_are_kept_secret_or_published_on_purpose(found):
    campaign = found(*FIGHT, *SECRETS)
    with pytest.raises(NamesASecret):
        send(campaign, "note", text="The Lurker waits.")
    send(campaign, "note", text="The Lurker waits.", _secret="yes")
    assert "Lurker" not in story(campaign)
    send(campaign, "note", publish=True, text="The Lurker growls.")
    assert "The Lurker growls." in story(campaign)
