"""What a page is sent, without a browser."""

import json
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legendlog import Refused
from legendlog.api.plain import to_json
from legendlog.cli.serve import plain_answer
from legendlog.events.store import Store
from legendlog.projections.sheet import Row, Section, Sheet
from legendlog.table.wording import for_seat
from legendlog.web.differences import difference
from legendlog.web.feed import Feed
from legendlog.web.links import Holder
from legendlog.web.served_campaign import Play, ServedCampaign
from tests.app.web.tales import FIGHT

ROWS = st.lists(st.builds(Row, st.sampled_from("abcd"), st.integers(0, 1)), max_size=6).map(tuple)
SECTIONS = st.lists(st.builds(Section, st.sampled_from("xyz"), ROWS), max_size=4).map(tuple)


@given(SECTIONS, SECTIONS)
def test_a_difference_gives_the_sheet_back(before, after):
    def patched(earlier, steps, make):
        runs = (earlier[s[0] : s[0] + s[1]] if type(s[0]) is int else [make(*s)] for s in steps)
        return tuple(item for run in runs for item in run)

    def section(title, style, note, place, steps):
        return Section(title, patched(() if place is None else before[place].rows, steps, Row))

    sent = json.loads(to_json(difference(Sheet("A", "", "", before), Sheet("A", "", "", after))))
    assert patched(before, sent[-1], section) == after


@pytest.mark.parametrize(
    ("game", "start", "line"),
    [
        ("rising", FIGHT, "ash gains pebble{}x"),
        ("rising", FIGHT, "obstacle Rat{}x monster 1"),
        ("mist", ("party from wayfarers only Oriel",), "oriel gains pebble{}x"),
        ("mist", ("party from wayfarers only Oriel", "scene Ford"), "enemy Rat{}x with teeth"),
        ("lamashtu", ("party from wardens",), "foe bandit as Rat{}x"),
    ],
)
def test_one_more_item_or_foe_costs_the_same_however_many_there_are(found, game, start, line):
    feed = Feed(found(*start, *map(line.format, range(100, 125)), game=game).reader)
    feed.advance()
    assert len(feed.beats[-1]) < 1.1 * len(feed.beats[-22])


@pytest.mark.parametrize("midway", [False, True])
def test_a_reveal_that_races_the_feed_is_no_damage(found, monkeypatch, midway):
    campaign = found(
        "party from wardens", "session start", "secret foe bandit as Lurker", game="lamashtu"
    )
    with closing(ServedCampaign(campaign.source.name, plain_answer)) as live:
        # These change the hidden foe, so they fit no state that lacks one.
        for line in ("encounter", *["next"] * 5):
            campaign.play(line)
        late, last_seq = ["reveal lurker"], Store.last_seq

        def outrun(store):
            last = last_seq(store)
            if late:
                campaign.play(late.pop())
            return last

        if midway:
            monkeypatch.setattr(Store, "last_seq", outrun)
            live.refresh()
            assert "Lurker" not in live.feeds[False].sheets
        else:
            campaign.play(late.pop())
        live.refresh()
        assert live.feeds[False].sheets["Lurker"] == campaign.sheet("Lurker")


def test_a_move_that_is_not_what_its_preview_promised_is_refused(found):
    campaign, ash = found(*FIGHT), Holder("seat", "Ash")
    play = Play(request="1", line="ash rolls savvy", issued=("rising.pass", {}))
    live = ServedCampaign(campaign.source.name, plain_answer)
    with closing(live), pytest.raises(Refused, match="means something else"):
        live.play(ash, play)


def test_a_seat_gets_no_advice_that_only_the_referee_can_take():
    assert for_seat("That is secret. With --gm it is shown.") == "That is secret. Ask the referee."
    assert for_seat("Who?\nTry `ash rolls savvy`.") == "Who?\nTry `ash rolls savvy`."
