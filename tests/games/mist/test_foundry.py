import json
from pathlib import Path

import pytest

from legendlog import BadInput, Campaign, Refused
from legendlog.games.mist import game as GAME
from legendlog.games.mist.state import Consequence


def engine_actor():
    def themebook(n):
        power = [{"name": f"gift {n}", "burned": n == 0}, {"name": "someday", "planned": True}]
        system = {"quest": f"Quest {n}", "improve": 1, "milestone": 2, "abandon": 0}
        system |= {"powertag1": power[0], "powertag2": power[1], "powertag3": {}}
        system |= {"weaknesstag1": {"name": f"flaw {n}"}}
        if n % 2:
            system |= {"powertags": power, "powertag4": {"name": "deleted long ago"}}
        return {"name": f"Type {n}", "type": "themebook", "system": system}

    loose = [{"name": "hurt", "isStatus": True, "value": 3, "markings": [True, False, True]}]
    story = {"options": {"isStoryTheme": True}, "powertags": [{"name": "pony"}]}
    backpack = {"items": [{"name": "map"}, {"name": "milk", "expired": True}]}
    return {
        "name": "Wren",
        "type": "litm-character",
        "system": {
            "promises": 2,
            "floatingTagsAndStatuses": loose,
            "fellowships": [{"companion": "Ash", "relationshipTag": "old friends"}],
        },
        "items": [
            *map(themebook, range(4)),
            {"name": "Pony", "type": "themebook", "system": story},
            {"name": "Backpack", "type": "backpack", "system": backpack},
        ],
    }


def effect(kind, name, disabled=False, **system):
    return {"name": name, "type": kind, "disabled": disabled, "system": system}


def v2_actor(effects):
    def theme(n):
        tracks = {"milestone": {"value": 2}, "abandon": {"value": 0}}
        quest = {"description": f"<p>Quest&nbsp;{n}</p>", "tracks": tracks}
        system = {"themebook": f"Type {n}", "improve": {"value": 1}, "quest": quest}
        item = {"name": f"gift {n}", "type": "theme", "system": system, "sort": n}
        if effects:
            item["effects"] = [
                effect("power_tag", "someday", disabled=True),
                effect("weakness_tag", f"flaw {n}"),
                *[effect("power_tag", f"gift {n}", isTitleTag=True, isScratched=n == 0)] * (n < 3),
            ]
        else:
            system["isScratched"] = n == 0
            system["powerTags"] = [{"name": "someday", "isActive": False}]
            system["weaknessTags"] = [{"name": f"flaw {n}", "isActive": True}]
        return item

    backpack = {"name": "Backpack", "type": "backpack", "system": {}}
    actor = {"name": "Wren", "type": "hero", "system": {"promise": 2}}
    actor["effects"] = [effect("status_tag", "hurt", tiers=[True, False, True])]
    if effects:
        backpack["effects"] = [effect("story_tag", "map"), effect("story_tag", "milk", True)]
        actor["effects"].append(effect("relationship_tag", "old friends"))
    else:
        contents = [{"name": "map", "isActive": True}, {"name": "milk", "isActive": False}]
        backpack["system"]["contents"] = contents
        actor["system"]["relationships"] = [{"tag": "old friends", "actorId": "x"}]
    pony = {"name": "pony", "type": "story_theme", "system": {}}
    return actor | {"items": [*map(theme, (3, 2, 1, 0)), pony, backpack]}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        text = content if isinstance(content, str) else json.dumps(content, indent=2)
        (tmp_path / "actor.json").write_text(text, encoding="utf-8-sig")
        return tmp_path / "actor.json"

    return save


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "c.legend", "mist", {"rules": "full"}) as made:
        yield made


@pytest.mark.parametrize("actor", [engine_actor(), v2_actor(False), v2_actor(True)])
def test_every_layout_gives_the_same_hero(saved, campaign, actor):
    campaign.run(GAME.hooks.adopt(saved(actor)))
    state = campaign.state()
    hero = state.heroes["Wren"]
    themes = [(t.name, t.quest, t.improve, t.milestone) for t in hero.themes.values()]
    assert themes == [(f"Type {n}", f"Quest {n}", 1, 2) for n in range(4)]
    assert {name: tag.kind for name, tag in hero.tags.items()} == {
        **{f"gift {n}": "power" for n in range(4)},
        **{f"flaw {n}": "weakness" for n in range(4)},
        "pony": "power",
        "old friends": "relationship",
        "map": "story",
        "hurt": "status",
    }
    assert [name for name, tag in hero.tags.items() if tag.scratched] == ["gift 0"]
    assert (hero.tags["hurt"].boxes, hero.promise) == ((1, 3), 2)
    odds = campaign.odds("wren acts +gift 1 +map +friends -hurt")
    assert [amount for amount, _ in odds.modifiers] == [1, 1, 1, -3]


def test_a_fifth_theme_on_the_other_tab_is_a_story_theme(saved):
    actor = engine_actor()
    actor["items"][4]["system"] |= {"options": {}, "tabCategory": "other"}
    assert [theme.name for theme in GAME.hooks.adopt(saved(actor)).hero.story_theme] == ["pony"]


def test_two_tags_of_one_name_are_both_kept(saved):
    actor = engine_actor()
    actor["items"][-1]["system"]["items"] = [{"name": "Gift 1"}]
    assert GAME.hooks.adopt(saved(actor)).hero.backpack == ("Gift 1 2",)


@pytest.mark.parametrize("name", ["mist-engine.json", "litmv2.json"])
def test_the_sample_heroes_are_ready_to_roll(samples, campaign, name):
    expected = json.loads((samples / "expected.json").read_text())[f"heroes/{name}"]
    campaign.run(GAME.hooks.adopt(samples / "heroes" / name))
    hero = campaign.state().heroes[expected["name"]]
    assert expected["themes"] == [
        {"type": theme}
        | {k: [t.name for t in hero.tags_of(theme) if t.kind == k] for k in ("power", "weakness")}
        for theme in hero.themes
    ]
    campaign.play("session start")
    first = expected["themes"][0]
    line = f"{hero.name} acts +{' +'.join(first['power'])} -{first['weakness'][0]}"
    assert "Power 2" in str(campaign.play(line))


@pytest.mark.parametrize(
    "content",
    [
        "",
        "3 4 5",
        "[1, 2]",
        '{"_id": "a", "type": 5}',
        '{"_id": "a"}\n{"_id": "b", "type": "hero"}',
    ],
)
def test_other_files_are_left_alone(saved, content):
    assert GAME.hooks.adopt(saved(content)) is None


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (json.dumps(engine_actor())[:400], "cut off or damaged at line 1"),
        ('{"type": "hero", "items": ' + "[" * 5_000, "cut off or damaged"),
        (engine_actor() | {"items": engine_actor()["items"][1:]}, "Wren .* has 3"),
        (engine_actor() | {"items": "none"}, "items should be a list"),
        (
            engine_actor() | {"system": {"promises": "many"}},
            "system.promises: .many. is not a whole",
        ),
        (engine_actor() | {"type": "vehicle"}, "“vehicle”, and not a hero"),
        (engine_actor() | {"name": " "}, "has no name"),
    ],
)
def test_a_broken_actor_is_refused_with_the_cause(saved, content, reason):
    with pytest.raises(BadInput, match=reason):
        GAME.hooks.adopt(saved(content))


ACTORS = Path(__file__).parent / "actors"


def seen(campaign):
    """All that the players' copy holds."""
    return repr(list(Campaign(campaign.source).events()))


def whole(campaign):
    return Campaign(campaign.source, gm=True).state()


def test_hidden_tags_stay_hidden_and_a_story_themes_weakness_only_hinders(campaign):
    campaign.run(GAME.hooks.adopt(ACTORS / "litmv2-hidden.json"))
    held = whole(campaign).heroes["Wren"].tags
    assert "the traitor's mark" in held and held["secretly poisoned"].tier == 3
    assert "traitor" not in seen(campaign) and "poisoned" not in seen(campaign)
    assert held["stubborn"].theme == "old mule"
    with pytest.raises(Refused, match="only hinder"):
        campaign.odds("wren acts +stubborn")


def test_a_harmful_tag_only_hinders_and_a_status_has_the_tier_of_its_markings(campaign):
    campaign.run(GAME.hooks.adopt(ACTORS / "mist-engine-negative.json"))
    held = campaign.state().heroes["Tamsin"].tags
    assert [str(tag) for tag in held.values() if tag.boxes] == ["inspired-2"]
    with pytest.raises(Refused, match="only hinder"):
        campaign.odds("tamsin acts +broken lantern")


def test_a_hero_of_the_first_system_is_read(campaign):
    campaign.run(GAME.hooks.adopt(ACTORS / "litm-v1.json"))
    assert [tag.name for tag in campaign.state().heroes["Old Hero"].tags_of("Past")] == [
        "ta",
        "pa",
        "wa",
    ]


def test_special_improvements_notes_and_moments_come_across(saved, campaign):
    actor = v2_actor(True)
    specials = [
        {"name": "Sure", "description": "Never slips", "isActive": True},
        {"name": "Unearned"},
    ]
    actor["items"][0]["system"]["specialImprovements"] = specials
    actor["system"]["mof"] = [{"name": "Crowned", "description": ""}]
    actor["system"]["description"] = (
        '<p>Tall.</p><section class="secret" id="s">A changeling.</section>'
    )
    campaign.run(GAME.hooks.adopt(saved(actor)))
    hero = campaign.state().heroes["Wren"]
    assert (hero.themes["Type 3"].specials, hero.moments) == (("Sure: Never slips",), ("Crowned",))
    assert whole(campaign).common.notes["Wren"] == ["Tall.", "A changeling."]
    assert "Tall." in seen(campaign) and "changeling" not in seen(campaign)


def test_a_fellowship_is_read_from_either_system(saved):
    engine = engine_actor()["items"][0] | {"type": "litm-fellowship-themecard"}
    v2 = {"name": "Us", "type": "fellowship", "items": v2_actor(True)["items"][3:4]}
    for actor in (engine, v2):
        card = GAME.hooks.adopt(saved(actor)).fellowship
        assert (card.power, card.weakness, card.quest) == (("gift 0",), ("flaw 0",), "Quest 0")


def v2_challenge(**system):
    limits = [{"id": "a", "label": "Harm", "max": 4}, {"id": "b", "label": "Charm", "max": 0}]
    limits.append({"id": "c", "label": "xqbanish", "max": 2, "hidden": True})
    vignette = {"threat": "It sniffs", "consequences": ["xqbites ([hurt-2] or [torn cloak!])"]}
    addon = {"tags": "[huge] [angry-1]", "limits": [{"label": "harm", "max": 5}]}
    return {
        "name": "Troll",
        "type": "challenge",
        "system": {"limits": limits, "tags": "[thick hide] [xqfears sun]", "description": "xqlore"}
        | system,
        "effects": [
            effect("story_tag", "thick hide"),
            effect("story_tag", "xqfears sun", isHidden=True),
            effect("status_tag", "burnt", tiers=[False, True], limitId="a"),
        ],
        "items": [
            {"name": "xqhunt", "type": "vignette", "system": vignette},
            {"name": "Elder", "type": "addon", "system": addon},
        ],
    }


def test_a_challenge_goes_into_preparation_and_comes_in_with_its_secrets_kept(saved, campaign):
    campaign.run(GAME.hooks.adopt(saved(v2_challenge())))
    assert "Troll" not in seen(campaign)
    campaign.play("enemy troll")
    troll, known = whole(campaign).stage["Troll"], campaign.state().stage["Troll"]
    assert [*map(str, known.tags.values())] == ["thick hide", "burnt-2"]
    assert "huge" in troll.tags and troll.tags["angry"].tier == 1
    assert ([*map(str, known.limits)], known.immune) == (["Harm-5"], ("Charm",))
    assert known.progress(known.limits[0]).tier == 2
    assert "xqfears sun" in troll.tags and str(troll.limits[1]) == "xqbanish-2"
    assert [each.marks for each in troll.consequences] == [("hurt-2",), ("torn cloak",)]
    assert "xq" not in seen(campaign) and campaign.verify().ok


def brought_in(campaign, saved, actor):
    campaign.run(GAME.hooks.adopt(saved(actor)))
    campaign.play(f"enemy {actor['name']}")
    state = whole(campaign)
    return state.stage[actor["name"]], state.common.notes[actor["name"]]


@pytest.mark.parametrize(
    ("text", "words", "marks"),
    [
        ("Soaks [/b everyone] ([/sn wet-3])", "Soaks everyone", ("wet-3",)),
        ("The tide starts ([/l flood-4])", "The tide starts (flood-4)", ()),
        ("The tide starts ([flood:4])", "The tide starts (flood 4)", ()),
        ("It swells to [/mg hill size]", "It swells to hill size", ()),
        ("Leaves them [/s out-cold]", "Leaves them out-cold", ()),
        ("Leaves them [out-cold-]", "Leaves them out-cold", ()),
        ("Calls [[/r 1d6]] crabs", "Calls 1d6 crabs", ()),
        ("Nips ([/w sore toe] and [-limp])", "Nips", ("sore toe", "limp")),
        ("Hexes ([/s shy-of-[pick]-2])", "Hexes", ("shy-of-pick-2",)),
        ("Swallows ([gone-8])", "Swallows", ("gone-6",)),
    ],
)
def test_a_consequence_deals_only_its_tags_and_statuses(saved, campaign, text, words, marks):
    system = {"threatsAndConsequences": [{"name": "Surges", "list": [text]}]}
    crab, _ = brought_in(campaign, saved, {"name": "Crab", "type": "litm-npc", "system": system})
    assert [*crab.consequences] == [Consequence("Surges", words, marks, 1)]


def test_a_challenges_notes_are_whole_and_without_markup(saved, campaign):
    secret = {"name": "Shell", "description": '<section class="secret">Is [/s cracked].</section>'}
    actor = {"name": "Crab", "type": "litm-npc", "system": {"secrets": [secret]}}
    assert "Secret: Shell: Is cracked." in brought_in(campaign, saved, actor)[1]
    assert "cracked" not in seen(campaign)


def test_an_unnamed_limit_and_a_long_list_do_not_keep_a_challenge_out(saved, campaign):
    actor = v2_challenge(limits=[{"id": "a", "label": "", "max": 3}])
    actor["effects"][2]["system"]["isHidden"] = True
    actor["items"][0]["system"]["consequences"] = [f"Shoves {n} feet" for n in range(60)]
    troll, _ = brought_in(campaign, saved, actor)
    assert (troll.tags["burnt"].tier, troll.threats) == (2, ("xqhunt",))
    assert len(troll.consequences) == 60


def test_a_written_weakness_favours_the_heroes(saved, campaign):
    system = {"tags": "[claws] [/w slow] [alert-2] [angry-] [doom:4]"}
    crab, notes = brought_in(
        campaign, saved, {"name": "Crab", "type": "challenge", "system": system}
    )
    assert {str(tag): tag.helps for tag in crab.tags.values()} == {
        "claws": None,
        "slow": True,
        "alert-2": None,
    }
    assert "Among its tags: angry" in notes and [*map(str, crab.limits)] == ["doom-4"]


def test_the_written_weakness_of_a_challenge_that_hides_tags_is_hidden(saved, campaign):
    troll, notes = brought_in(campaign, saved, v2_challenge(tags="[/w xqslow] [-xqsunk]"))
    assert "xqslow" in troll.tags and "Weakness: xqslow" in notes
    assert "xq" not in seen(campaign)


def test_a_concealed_challenge_goes_by_its_alias(saved, campaign):
    campaign.run(GAME.hooks.adopt(saved(v2_challenge(concealName=True, alias="A boulder"))))
    campaign.play("enemy a boulder")
    assert "Troll" not in seen(campaign)


@pytest.mark.parametrize("rules", ["one-page", "full"])
@pytest.mark.parametrize("name", ["one-list.json", "both-lists.json"])
def test_the_sample_challenges_are_read(samples, tmp_path, name, rules):
    expected = json.loads((samples / "expected.json").read_text())[f"challenges/{name}"]
    with Campaign.create(tmp_path / "c.legend", "mist", {"rules": rules}, gm=True) as campaign:
        campaign.run(GAME.hooks.adopt(samples / "challenges" / name))
        campaign.play(f"enemy {expected['name']}")
        (foe,) = campaign.state().stage.values()
    assert expected == {
        "name": foe.name,
        "limits": {limit.status: limit.tier for limit in foe.limits},
        "immune": list(foe.immune),
        "tags": [tag.name for tag in foe.tags.values() if not tag.boxes],
        "statuses": {tag.name: tag.tier for tag in foe.tags.values() if tag.boxes},
        "threats": len(foe.threats),
    }


def test_a_hero_with_hidden_tags_adds_nothing_the_second_time(cli, saved):
    assert cli("import", "ours.legend", ACTORS / "litmv2-hidden.json").status == 0
    again = cli("import", "ours.legend", ACTORS / "litmv2-hidden.json")
    assert again.status == 0 and "Nothing is new" in again.out
    changed = (ACTORS / "litmv2-hidden.json").read_text("utf-8").replace("traitor", "king")
    assert cli("import", "ours.legend", saved(changed)).status != 0


def test_a_challenge_is_new_unless_it_is_prepared_just_so(cli, saved):
    for rating, new in ((1, True), (1, False), (2, True), (1, True)):
        result = cli("import", "ours.legend", saved(v2_challenge(rating=rating)), "--json")
        assert bool(result.json["events"]) == new
