"""The controls and the words of forms."""

import re

import pytest

from legendlog import Campaign
from legendlog.engine.declaring.registry import game_named, packaged
from legendlog.table import NewcomerForms, RefereeForms, Seat, menu
from legendlog.table.wording import without_brackets, without_lines
from tests.app.table.test_menus import BANDIT, FULL, GOBLIN, WOLF

TYPED = re.compile(r"[`{}|]|\w_\w|\b(?!TOML|NPC|JSON)[A-Z]{3,}\b|\b[Tt]ype:|as in:|^\W*$")


def fields(form):
    return {field.name: field for field in form.fields}


def keys(field):
    return [key for key, _, _ in field.options]


def referee(campaign):
    return RefereeForms(Campaign(campaign.source, gm=True))


def words_of(form):
    yield from (field.label for field in form.fields)
    yield from filter(None, (field.hint for field in form.fields))
    yield from filter(None, (form.help, form.problem, *form.remarks, *form.remedy_titles))


def all_words(forms):
    """Those of every form, both empty and with the first of everything that it needs."""
    for move in (move for group in menu(forms, "all") for move in group.moves):
        yield from filter(None, (move.title, move.about))
        picks = {}
        for _ in range(3):
            yield from words_of(form := forms.form(move.wire, picks))
            for field in (f for f in form.fields if f.required and f.typed != "file"):
                picks[field.name] = keys(field)[:1] or ["2"]


@pytest.mark.parametrize("game", packaged())
def test_no_form_shows_a_template_or_a_line(found, game):
    forms = referee(found(*game_named(game).opening, game=game))
    rules = (move for group in menu(forms, "rules") for move in group.moves)
    words = {*all_words(forms), *(text for m in rules for text in (m.title, m.about))}
    assert len(words) > 150
    assert sorted(filter(TYPED.search, words)) == []


@pytest.mark.long
@pytest.mark.parametrize("game", packaged())
def test_nothing_in_a_demo_shows_a_template_or_a_line(found, game):
    campaign, words = referee(found(game=game)).campaign, set()
    script = game_named(game).file("demo.txt")
    for n, line in enumerate(script.read_text("utf-8").splitlines()):
        if (parsed := campaign.parse(line, script.parent)) and not parsed.query:
            campaign.play(parsed)
            waiting = campaign.reader.game.projector.waiting(campaign.state())
            words |= {without_brackets(waiting)} - {""}
            assert "(" not in without_brackets(waiting)
            words |= {*all_words(RefereeForms(campaign))} if n % 20 == 0 else set()
    assert sorted(filter(TYPED.search, words)) == []


@pytest.mark.parametrize(
    ("refusal", "shown"),
    [
        ("Ash is away. `Ash returns` brings them back.", "Ash is away."),
        ("Ash dropped Sword. Type: Ash picks up Sword", "Ash dropped Sword."),
        ("Ash needs help first: treat Ash POINTS", "Ash needs help first."),
        ("These clash: mail and plate.", "These clash: mail and plate."),
    ],
)
def test_a_refusal_keeps_its_cause_and_loses_its_line(found, refusal, shown):
    assert without_lines(refusal, found(*BANDIT, game="lamashtu")) == shown


def test_a_remedy_has_words_for_its_button(found):
    picks = {"who": ["Wolf"], "limits": ["hurt 3"]}
    form = referee(found(game="mist")).form("mist.enemy", picks)
    assert form.remedy_titles == ("Statuses with tiers: on", "One-page or full rules: full")
    assert form.problem == "This campaign plays without statuses and limits."


def test_dice_and_amounts_have_their_controls(found):
    seat = Seat(found(*GOBLIN, game="freeform"), "Thorin")
    dice = fields(seat.form("roll", {}))["expression"]
    assert (dice.control, dict(dice.figures)["strength"]) == ("dice", 3)
    form = seat.form("roll", {"expression": [f"d20 + strength {dice.edges[0][1]}"]})
    assert form.odds[-1][::2] == ("23", "39/400")
    theirs = referee(seat.campaign).form("roll", {"who": ["Thorin"]})
    assert fields(theirs)["expression"].figures == dice.figures
    amount = fields(seat.form("freeform.lose", {}))["amount"]
    assert (amount.control, amount.low) == ("amount", 1)


def test_statuses_and_limits_have_their_controls(found):
    form = referee(found(*WOLF, game="mist", rules=FULL)).form("mist.enemy", {})
    tags, limits = fields(form)["tags"], fields(form)["limits"]
    assert (tags.control, tags.names, tags.high, limits.control) == (
        "tiers",
        ("hurt",),
        6,
        "limits",
    )


def test_a_lamashtu_newcomer_is_offered_skills_and_no_monsters_weapon(found):
    campaign = found(game="lamashtu")
    forms, lore = NewcomerForms(campaign), campaign.state().lore
    form = fields(forms.form("lamashtu.hero", {}))
    natural = {name for name, weapon in lore.weapons.items() if weapon.natural}
    assert natural and {*keys(form["weapons"])} == lore.weapons.keys() - natural
    assert form["skills"].names == (*lore.skills,)
    picks = {"who": ["Edda"], "skills": [f"{form['skills'].names[0]} 2"]}
    assert forms.form("lamashtu.hero", picks).line


@pytest.mark.parametrize("seated", [True, False])
def test_a_mist_roll_starts_with_its_tags_each_with_its_usual_sign(found, seated):
    campaign = found(*WOLF, "oriel gains cold-2", "wolf gains hurt-1", game="mist", rules=FULL)
    forms = Seat(campaign, "Oriel") if seated else referee(campaign)
    form = forms.form("mist.act", {"who": ["Oriel"]})
    labels = [field.label for field in form.fields if field.name != "who"]
    assert labels[:3] == ["against", "tags", "purpose"]
    first = {label: mark for _, label, mark in reversed(fields(form)["tags"].options)}
    tags = "steady hands", "afraid of deep water", "cold", "quick (Wolf)", "hurt (Wolf)"
    assert [first[tag] for tag in tags] == ["+", "-", "-", "-", "+"]
    assert form.remarks == (
        "Oriel's cold-2 is not counted in this roll.",
        "This is not against Wolf, so a success gives no Power to spend.",
    )
    picks = {"who": ["Oriel"], "tags": ["- cold"], "challenge": ["Wolf"]}
    assert forms.form("mist.act", picks).remarks == ()


def test_a_seat_may_hedge_and_spends_toward_a_limit(found):
    campaign = found(*WOLF, game="mist", rules=FULL)
    picks = {"tags": ["+ steady hands", "+ misses nothing"], "challenge": ["Wolf"]}
    assert not fields(Seat(campaign, "Oriel").form("mist.act", picks))["hedging"].rare
    campaign.play("oriel acts +steady hands +misses nothing against wolf rolled 6 6")
    seat = Seat(campaign, "Oriel")
    assert keys(fields(seat.form("mist.spend", {}))["toward"]) == ["hurt"]
    form = seat.form("mist.spend", {"tags": ["cut 2"], "toward": ["hurt"]})
    assert form.line == 'Oriel spends cut-2 on Wolf toward "hurt"'
