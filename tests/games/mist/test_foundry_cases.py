"""Corners of the Foundry systems' files, where something could be lost or misread."""

import json
from pathlib import Path

import pytest
from attrs import evolve

from legendlog import BadInput, Campaign
from legendlog.games.mist import AdoptFellowship, FellowshipCard, Gather, Party
from legendlog.games.mist import game as GAME

ACTORS = Path(__file__).parent / "actors"


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "c.legend", "mist", {"rules": "full"}, gm=True) as made:
        yield made


def bring(campaign, *names):
    for name in names:
        campaign.run(GAME.hooks.adopt(ACTORS / name))
    return campaign.state()


def seen(campaign):
    return repr(list(Campaign(campaign.source).events()))


def changed(tmp_path, name, change):
    actor = json.loads((ACTORS / name).read_text("utf-8"))
    change(actor)
    (tmp_path / name).write_text(json.dumps(actor))
    return tmp_path / name


def test_the_account_of_a_fellowships_import_names_its_story_tags(campaign):
    assert "shared map" in str(campaign.run(GAME.hooks.adopt(ACTORS / "litmv2-fellowship.json")))


def test_a_fellowship_keeps_all_that_it_has_and_plays_with_it(campaign):
    state = bring(campaign, "litmv2-fellowship.json", "litmv2-scarred.json")
    assert state.common.notes["Fellowship"] == ["We met at the ford."]
    (sheet,) = (each for each in campaign.sheets() if each.name == "Fellowship")
    shown = {part.title: [row.label for row in part.rows] for part in sheet.sections}
    assert shown["Story theme: Old barge"] == ["Old barge", "flat bottom"]
    assert (shown["Story tags"], shown["Statuses"]) == (["shared map"], ["hunted"])
    campaign.play("session start")
    line = "wren acts +shared map +flat bottom -hunted"
    assert [amount for amount, _ in campaign.odds(line).modifiers] == [1, 1, -2]
    campaign.play(line)
    campaign.play("fellowship loses hunted")
    assert "hunted" not in campaign.state().fellowship.tags and campaign.verify().ok


def test_what_a_fellowship_hides_stays_secret(campaign, tmp_path):
    def hide(actor):
        for effect in actor["effects"]:
            effect["system"]["isHidden"] = True

    state = bring(campaign, changed(tmp_path, "litmv2-fellowship.json", hide))
    assert {"shared map", "hunted"} <= state.fellowship.tags.keys()
    assert "shared map" not in seen(campaign) and "hunted" not in seen(campaign)


@pytest.mark.parametrize("source", ["itself", "hero", "party"])
def test_a_fellowship_with_the_same_quest_brings_only_what_is_new(campaign, source):
    card = FellowshipCard(("old songs", "one purse"), ("quarrels",), "Reach the sea")
    campaign.run(AdoptFellowship(card))
    campaign.play("fellowship scratches old songs")
    campaign.play('ruling 2 "spent": set fellowship lacks one purse')
    grown = evolve(
        card,
        power=(*card.power, "sea legs"),
        weakness=(*card.weakness, "homesick"),
        special=("A second wind",),
        scratched=("sea legs",),
        improve=2,
    )
    hero = GAME.hooks.adopt(ACTORS / "litmv2-scarred.json")
    commands = {
        "itself": AdoptFellowship(grown),
        "hero": evolve(hero, fellowship=grown),
        "party": Gather(Party(name="Crew", hero=(hero.hero,), fellowship=grown)),
    }
    campaign.run(commands[source])
    shared = campaign.state().fellowship
    assert {tag.name: (tag.kind, tag.scratched) for tag in shared.tags.values()} == {
        "old songs": ("fellowship", True),
        "quarrels": ("weakness", False),
        "sea legs": ("fellowship", True),
        "homesick": ("weakness", False),
    }
    theme = shared.themes["Fellowship"]
    assert ([*theme.specials], theme.improve) == (["A second wind"], 0)
    assert campaign.verify().ok


def test_a_command_with_no_line_is_told_without_python(campaign):
    adopting = AdoptFellowship(FellowshipCard(("old songs",), ("quarrels",), "Reach the sea"))
    campaign.run(adopting)
    assert str(campaign.run(adopting)) == "mist.adopt_fellowship"


def test_importing_a_fellowship_again_adds_its_new_tag_once(cli, tmp_path):
    actor = json.loads((ACTORS / "engine-rote.json").read_text("utf-8"))["items"][0]
    actor["type"], actor["system"]["quest"] = "litm-fellowship-themecard", "Reach the sea"
    (path := tmp_path / "crew.json").write_text(json.dumps(actor))
    cli("import", "ours.legend", path)
    actor["system"]["powertags"].append({"name": "sea legs"})
    path.write_text(json.dumps(actor))
    assert "gains the new tag “sea legs”" in cli("import", "ours.legend", path).out
    assert "Nothing is new" in cli("import", "ours.legend", path).out
    actor["system"]["improve"] = 2
    path.write_text(json.dumps(actor))
    assert "Nothing is new" in cli("import", "ours.legend", path).out


def test_a_scarred_hero_plays_with_three_themes(campaign):
    (wren,) = bring(campaign, "litmv2-scarred.json").present()
    assert len(wren.themes) == 3


def test_litmv2s_markup_gives_tags_and_limits_and_loses_no_words(campaign):
    bring(campaign, "litmv2-markup.json")
    campaign.play("enemy eel")
    state = campaign.state()
    eel = state.stage["Eel"]
    assert ([*eel.tags], [*map(str, eel.limits)]) == (["slippery", "toothy"], ["sunk-6", "drown-3"])
    # The file spells its first Consequence twice, with braces and with brackets.
    assert [each.marks for each in eel.consequences] == [("bleeding-2",), (), ()]
    for words in "Beware the tail", "Roll Wriggle free or drown", "It nears escape":
        assert words in repr((eel.consequences, state.common.notes))


def test_the_card_layout_decides_which_theme_is_a_story_theme(campaign):
    wren = bring(campaign, "engine-card-layout.json").heroes["Wren"]
    assert [*wren.themes] == ["Ferry", "Kin", "Nerve", "Lantern"]
    assert wren.story_themes == ["Mule knack"]


def test_a_rote_is_kept_whole(campaign):
    state = bring(campaign, "engine-rote.json")
    assert len(campaign.odds("wren acts +call the fog +damp air").modifiers) == 2
    assert state.common.notes["Wren"] == [
        "Call the fog, on a success: Give hidden-2.",
        "Call the fog, its Consequences: You get chilled-1.",
    ]


def test_a_revealed_secret_is_open(campaign):
    bring(campaign, "engine-revealed.json")
    assert "Everyone knows of the debt." in seen(campaign)


@pytest.mark.parametrize("name", ["third-hero.json", "third-challenge.json"])
def test_a_third_system_is_refused_as_such(name):
    with pytest.raises(BadInput, match="a Foundry system that cannot be read"):
        GAME.hooks.adopt(ACTORS / name)


@pytest.mark.parametrize("name", ["litmv2-markup.json", "engine-rote.json", "engine-revealed.json"])
def test_what_is_kept_is_not_listed_as_left_out(name):
    assert not GAME.hooks.left_out(ACTORS / name)


def test_an_import_lists_what_it_leaves_out(cli, tmp_path):
    def add(actor):
        actor["items"][0]["system"]["powertags"].append({"name": "knack", "planned": True})
        actor["items"].append({"type": "spell", "name": "Hex", "system": {"description": "Ow."}})

    result = cli("import", "ours.legend", changed(tmp_path, "engine-rote.json", add))
    assert "Left out: “knack”, “Hex” and “Ow.”." in result.out
