"""The referee's forms and menus, without a browser."""

import re

import attrs
import pytest

from legendlog.engine.declaring.registry import game_named, packaged
from legendlog.engine.playing.choosing import choose
from legendlog.table import Filled, NewcomerForms, ProposalForms, RefereeForms, Seat, menu
from tests.app.web.tales import FIGHT, SECRET_WORDS, SECRETS


def referee(campaign):
    return RefereeForms(type(campaign)(campaign.source, gm=True))


def titles(forms, topic=""):
    return [[move.title for move in group.moves] for group in menu(forms, topic)]


def unordered(order):
    """In a form's list, what is typed comes after what is tapped."""
    fields = attrs.asdict(order.command, recurse=False)
    lists = {name: tuple(sorted(v, key=repr)) for name, v in fields.items() if type(v) is tuple}
    return attrs.evolve(order, command=attrs.evolve(order.command, **lists))


@pytest.mark.long
@pytest.mark.parametrize("game", packaged())
def test_every_line_of_a_demo_can_be_given_by_its_form(found, game):
    campaign, wrong, given = referee(found(game=game)).campaign, [], 0
    script = game_named(game).file("demo.txt")
    for line in script.read_text("utf-8").splitlines():
        if not (parsed := campaign.parse(line, script.parent)) or parsed.query:
            continue
        forms = RefereeForms(campaign)
        order = choose(forms.game, forms.projection, parsed)
        if move := forms.again(order, ""):
            fields = {*move.tapped, *move.written}
            picks = {f: [*move.tapped.get(f, ()), move.written.get(f, "")] for f in fields}
            form = forms.form(move.wire, picks)
            given += 1
            if not form.line or unordered(order) != unordered(
                forms.read(forms.build(Filled(move.wire, picks)))[0]
            ):
                wrong.append((line, form.line, form.problem))
        campaign.play(parsed)
    assert given > 20
    assert wrong == []


@pytest.mark.parametrize("game", packaged())
def test_every_line_is_in_a_menu_and_has_a_form(found, game):
    forms = referee(found(*game_named(game).opening, game=game))
    listed = {move.wire for group in menu(forms, "all") for move in group.moves}
    specs = [cls.spec for cls in forms.game.commands.values()]
    assert listed == {spec.wire for spec in specs if spec.lines and spec.rank != "typed"}
    for wire in listed:
        form = forms.form(wire, {})
        assert form.fields or form.line or form.problem, wire


def test_what_the_table_waits_for_comes_first(found):
    campaign = found(*FIGHT, "prepare npc Mabb", "bryn passes then ash")
    first, chips, _ = titles(referee(campaign))
    assert (first, chips[0]) == (["Overcome", "Pass the turn"], "Bring in Mabb")
    campaign.play("session end")
    assert titles(referee(campaign))[0][0] == "Open a session"


def test_what_is_already_here_comes_again_only_from_the_preparation(found):
    campaign = found(*FIGHT, "prepare obstacle Hag monster 2", "secret bring in hag")
    assert "Bring in Hag" not in str(titles(referee(campaign)))
    assert titles(referee(campaign), "prepare")[-1] == ["Bring in Hag"]


def test_a_move_that_takes_several_optional_fields_still_leads(found):
    campaign = found("party from wayfarers", "oriel fulfils trade", game="mist")
    assert titles(referee(campaign))[0][-1] == "Evolve a theme"
    (first,) = menu(ProposalForms(campaign), "ask", "Oriel")[0].moves
    assert first.wire == "mist.evolve"


def test_a_title_is_the_one_that_was_declared(found):
    forms = referee(found("party from wardens", "foe bandit", game="lamashtu"))
    listed = {title for group in titles(forms, "about/Bandit") for title in group}
    assert {"Attack", "Change sides"} <= listed


def test_the_extras_of_a_roll(found):
    forms = referee(found(*FIGHT, "character Cor 6/9/12"))
    roll = {"who": ["Ash"], "attribute": ["savvy"]}
    more = {"+bonus": ["-2"], "+reason": ["thick fog"], "+helpers": ["Cor"], "+secret": ["yes"]}
    line = forms.form("rising.test", {**roll, **more, "+also": ["Bryn"], "+rolled": ["4, 17"]}).line
    assert (
        line == 'secret Ash, Bryn rolls savvy penalty 2 for "thick fog" helped by Cor rolled 4 17'
    )
    # Savvy 9 is rolled under on a d20, and a bonus of 2 makes that 11.
    helped = forms.form("rising.test", {**roll, "+bonus": ["2"], "+reason": ["a map"]})
    assert ("failure", 0.45, "9/20") in helped.odds
    for slip, words in (({"+bonus": ["2"]}, "its reason"), ({"+rolled": ["21"]}, "21")):
        form = forms.form("rising.test", {**roll, **slip})
        assert (form.line, words in form.problem) == ("", True)


def test_a_roll_takes_several_bonuses_and_an_amendment_keeps_them_apart(found):
    campaign = found(*FIGHT)
    picks = {"who": ["Ash"], "attribute": ["savvy"], "+bonus": ["3"], "+reason": ["a map"]}
    picks |= {"+bonus2": ["-1"], "+reason2": ["fog"]}
    for forms in (referee(campaign), ProposalForms(campaign)):
        form = forms.form("rising.test", picks)
        assert form.line == 'Ash rolls savvy bonus 3 for "a map" penalty 1 for fog'
        sizes = [field.name for field in form.fields if field.name.startswith("+bonus")]
        assert sizes == ["+bonus", "+bonus2", "+bonus3"]
    beat = campaign.play(form.line)
    (group,) = menu(referee(campaign), f"entry/{beat.seq}/{beat.entries[-1].seq}/{beat.number}")
    (amend,) = (move for move in group.moves if move.title == "Amend")
    assert amend.written == {name: keys[0] for name, keys in picks.items() if name[0] == "+"}


def test_an_older_entry_is_pointed_to_a_ruling(found):
    campaign = found(*FIGHT)
    older, undone = (campaign.play(f"ash gains {thing}").seq for thing in ("map", "torch"))
    for line in ("undo", "note Dusk."):
        campaign.play(line)
    for seq, words in ((older, "make a ruling"), (undone, "was taken back")):
        (group,) = menu(referee(campaign), f"entry/{seq}/{seq + 1}/{seq + 1}")
        assert words in group.advice
        assert [move.topic for move in group.moves] == [f"ruling/{seq + 1}"]


def test_a_proposer_is_offered_no_secret_and_none_of_the_referees_powers(found):
    campaign = found(*FIGHT, "prepare npc Mabb", *SECRETS)
    proposer = ProposalForms(campaign)
    picks = {}, {"+amend": ["yes"], "+secret": ["yes"], "+concerns": ["20"]}
    shown = str([proposer.form(wire, each) for wire in proposer.game.commands for each in picks])
    shown = re.sub(r"(low|high)=-?[0-9]+", "", shown)
    assert [word for word in (*SECRET_WORDS, "Mabb") if word in shown] == []
    assert proposer.preview("ash gains 1 fame").line
    for line in (
        "undo",
        "session end",
        "reveal 20",
        "secret ash gains 1 fame",
        "amend ash gains 1 fame",
        "ash rolls savvy rolled 1",
        "party from nobodies",
        "obstacle Rat monster 1",
    ):
        assert not proposer.preview(line).line, line
    assert not NewcomerForms(campaign).preview("ash gains 1 fame").line


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "foe"),
    [("rising", "obstacle {} monster 3"), ("mist", "enemy {}"), ("lamashtu", "foe bandit as {}")],
)
def test_secrets_change_no_menu_or_form_of_a_seat_or_a_newcomer(found, game, foe):
    campaign = found("session start", *game_named(game).opening, game=game)
    who = next(sheet.name for sheet in campaign.sheets() if sheet.seat)

    def offered():
        seat = Seat(campaign, who)
        yield from ((move, seat.form(move.wire, {})) for move in seat.moves())
        for forms, name in ((ProposalForms(campaign), who), (NewcomerForms(campaign), "")):
            for move in (move for group in menu(forms, "ask", name) for move in group.moves):
                yield move, forms.form(move.wire, move.tapped)

    before = [*offered()]
    campaign.play("secret " + foe.format("Lurker"))
    campaign.play("prepare " + foe.format("Stalker"))
    campaign.play("secret npc Mabb: a spy")
    assert len(before) > 10 and [*offered()] == before
