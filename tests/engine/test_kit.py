"""What an author gets from the kit: defaults, rules that can change, and mistakes caught."""

import shutil
from fractions import Fraction

import pytest

import legendlog
from legendlog import BadInput, Campaign, GameError, Refused, kit
from legendlog.testing import Given, conformance
from tests.engine.toys import load

TIE_HITS = "face > rules.guard", "face > rules.guard - (rules.revision >= 2)"
REVISED = '\ngame.revision(2, "A tie hits, and the guard is 5.", guard=5)'


def hits(campaign):
    return campaign.state().fighters["Ann"].hits


def played(path, *lines, rules=None):
    campaign = Campaign.create(path, "toy", rules, gm=True)
    for line in ("session start", "fighter Ann", *lines):
        campaign.play(line)
    return campaign


def test_an_older_log_verifies_is_extended_and_moves_on_after_a_rule_and_a_default_change(tmp_path):
    load()
    with played(tmp_path / "a.legend", "ann strikes rolled 4", "ann strikes rolled 5") as old:
        assert hits(old) == 1
    shutil.copy(tmp_path / "a.legend", tmp_path / "short.legend")
    with Campaign.open(tmp_path / "a.legend", gm=True) as old:
        old.play("rule luck = 1")
        old.play("ann strikes rolled 4")
        old.export(tmp_path / "longer.jsonl")

    load(*TIE_HITS, "    luck:", "    new: bool = False\n    luck:", more=REVISED)
    legendlog.import_into(tmp_path / "short.legend", tmp_path / "longer.jsonl")
    with Campaign.open(tmp_path / "short.legend", gm=True) as campaign:
        assert hits(campaign) == 1 and campaign.verify().rules.status == "passed"
        assert campaign.upgrades() == ["Revision 2: A tie hits, and the guard is 5."]
        campaign.play("upgrade")
        for face in (4, 5):
            campaign.play(f"ann strikes rolled {face}")
        assert (hits(campaign), campaign.state().rules.guard, campaign.upgrades()) == (2, 5, [])
        assert campaign.verify().rules.status == "passed"
        for revision in (1, 3):
            with pytest.raises(Refused, match="never goes back"):
                campaign.play(f"rule revision = {revision}")
    with played(tmp_path / "new.legend", "ann strikes rolled 5") as new:
        assert (hits(new), new.state().rules.revision) == (1, 2)

    load()
    with pytest.raises(BadInput, match="revision 2 of Toy"):
        Campaign.open(tmp_path / "new.legend").sheets()


def test_a_rule_changed_without_a_revision_fails_an_honest_log(tmp_path):
    load()
    played(tmp_path / "a.legend", "ann strikes rolled 4").close()
    load("face > rules.guard", "face >= rules.guard")
    assert Campaign.open(tmp_path / "a.legend").verify().rules.status == "failed"


def test_a_revision_leaves_what_the_table_set_for_itself():
    game = load(*TIE_HITS, more=REVISED)
    assert Given(game, "upgrade", revision=1, guard=2).state.rules.guard == 2


def test_a_preset_is_logged_as_its_rules_and_may_change_later(tmp_path):
    presets = '\ngame.preset("default", "", luck=1)\ngame.preset("soft", "Easy.", guard={})'
    load(more=presets.format(2))
    played(tmp_path / "a.legend", "rule preset = soft", "ann strikes rolled 3").close()
    game = load(more=presets.format(3).replace("luck=1", "luck=2"))
    with Campaign.open(tmp_path / "a.legend") as campaign:
        assert (hits(campaign), campaign.state().rules.luck) == (1, 1) and campaign.verify().ok
        assert legendlog.simulate(campaign=campaign.source.name, runs=2, workers=1).scenario[
            "rules"
        ] == {"revision": 1, "guard": 2, "luck": 1}
    rules = Given(game, preset="soft").state.rules
    assert (rules.guard, rules.luck) == (3, 2)


def test_a_house_rule_replaces_a_step_for_its_own_game_alone():
    base = load()
    source = """
from attrs import frozen
import toy
@frozen
class Settings(toy.Settings):
    ones: bool = True
game = toy.game.extend("lucky", "Lucky", Settings)
@game.replaces(toy.hits)
def ones_hit(usual, rules, face):
    return usual(rules, face) or (rules.ones and face == 1)
"""
    lucky = load(source=source, name="lucky")
    for game, rules, ways in ((base, {}, 2), (lucky, {}, 3), (lucky, {"ones": False}, 2)):
        odds = Given(game, "fighter Ann", **rules).odds("ann strikes", lambda e: len(e) == 3)
        assert odds[True] == Fraction(ways, 6)


def test_a_game_with_only_what_is_required_conforms_and_simulates():
    game = load(
        more='\n@game.metric("hits")\ndef hit(s): return sum(f.hits for f in s.fighters.values())'
    )
    conformance(game, examples=1, shrink=False)
    found = legendlog.simulate("toy", runs=30, seed="a", workers=1, set={"moves": 30})
    assert found.metrics["hit"].low < 30 * 2 / 6 < found.metrics["hit"].high


def test_postponed_annotations_work():
    game = load("from typing", "from __future__ import annotations\nfrom typing")
    assert (
        Given(game, "fighter Ann", ("an strikes", [3]), guard=2)
        .sheet("Ann")
        .sections[0]
        .rows[0]
        .value
        == 1
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"toy.hit"', '"toy.joined"', "toy.Hit: the wire name toy.joined is taken by toy.Joined"),
        ('"toy.strike"', '"toy.join"', "toy.Strike: the wire name toy.join is taken"),
        ('"toy.hit"', '"hit"', "should be like 'toy.some_name'"),
        ('"{who} strikes"', '"{woh} strikes"', "names woh, which is no field. Did you mean who"),
        ('"{who} strikes"', '"{who} [strikes"', "do not pair up"),
        ('"{who} strikes"', '"{who strikes"', "stray brace"),
        ('"fighter {who}"', '"fighter [{who}]"', "can leave out who"),
        ("has {hits} hits", "has {hit} hits", "toy.Hit: its words names hit"),
        (', "{who} joins."', "", "needs words"),
        ("    hits: int\n    def apply", "    hits: float\n    def apply", "cannot hold"),
        ("    omen: str\n    def run", "    omen: str\n    def rule", "needs a method `run"),
        ("    hits: int\n    def apply", "    wire: int\n    def apply", "cannot be called wire"),
        ('seat="who"', 'seat="whom"', "names whom"),
        ("list[str] = field(factory=list)", "list[str] = []", "would share one omens"),
        ("class State(kit.State)", "class State", "subclass of kit.State"),
        ("guard: int = 4", "guard: int", "guard needs a default"),
        ("@kit.step", "@game.hook", "There is no hook hits"),
    ],
)
def test_a_slip_in_a_declaration_is_named_on_import(old, new, message):
    with pytest.raises(GameError, match=message):
        load(old, new)


@pytest.mark.long
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("table.record(Hit(who.name, who.hits + 1))", "who.hits += 1", "without an event"),
        (
            "        if hits(",
            "        if face < 3:\n            raise kit.Refused('No.')\n        if hits(",
            "refused after rolling",
        ),
        (
            "state.omens.append(self.omen)",
            "for who in state.fighters.values(): who.hits += 1",
            "declare it `wide`",
        ),
        (
            "table.record(Hit(who.name, who.hits + 1))",
            "table.record(Hit(who.name, who.hits + 1))\n"
            "            table.record(Foretold('_'.join(['', *table.state.fighters])))",
            "gives away",
        ),
    ],
    ids=["mutation", "late refusal", "unnamed sheet", "leak"],
)
def test_conformance_finds_a_mistake_in_the_rules(old, new, message):
    with pytest.raises(AssertionError, match=message) as failure:
        conformance(load(old, new), examples=10, shrink=False, rules={"guard": 1})
    assert "fighter Ann" in failure.value.__notes__[0]


def test_a_change_without_an_event_is_refused_in_play(tmp_path):
    load("table.record(Hit(who.name, who.hits + 1))", "who.hits += 1")
    campaign = played(tmp_path / "a.legend")
    head = campaign.head
    with pytest.raises(GameError, match="without an event"):
        campaign.play("ann strikes rolled 6")
    assert (campaign.head, hits(campaign)) == (head, 0)


def test_a_name_that_the_game_does_not_list_is_refused_as_a_secret(tmp_path):
    load()
    with pytest.raises(Refused, match="cannot be secret"):
        played(tmp_path / "a.legend", "secret omen crows")


def test_a_secret_that_would_change_an_open_sheet_for_the_referee_alone_is_refused(tmp_path):
    load(
        "hits: int = 0",
        "hits: int = 0\n    rank: str = 'Ace'",
        '"fighter", "",',
        '"fighter", who.rank,',
    )
    campaign = played(tmp_path / "a.legend", "secret fighter Ace")
    head = campaign.head
    with pytest.raises(Refused, match="would change Ann for the referee alone"):
        Campaign(campaign.source, gm=True).play("secret rename ace to Deuce")
    assert campaign.head == head


def test_a_bug_in_a_fold_is_not_a_damaged_log(tmp_path):
    load()
    played(tmp_path / "a.legend", "ann strikes rolled 6").close()
    load("state.fighters[self.who].hits =", "state.fighters[self.hits].hits =")
    for use in (Campaign.sheets, Campaign.verify):
        with pytest.raises(GameError, match=r"Toy has a bug in applying toy.hit \(toy.py, line"):
            use(Campaign.open(tmp_path / "a.legend"))


def test_an_event_that_could_not_be_read_back_is_never_logged(tmp_path):
    load("who.hits + 1", "who.hits + 0.5")
    campaign = played(tmp_path / "a.legend")
    with pytest.raises(GameError, match=r"0\.5 is not a whole number"):
        campaign.play("ann strikes rolled 6")
    assert hits(Campaign.open(tmp_path / "a.legend")) == hits(campaign) == 0


def test_a_bug_in_an_audit_is_the_games(tmp_path):
    load(
        "    hits: int\n    def apply",
        "    hits: int\n    def explain(s, state): 1 / 0\n    def apply",
    )
    campaign = played(tmp_path / "a.legend", "ann strikes rolled 6", rules={"guard": 0})
    for use in (campaign.audit, lambda: campaign.odds("ann strikes")):
        with pytest.raises(GameError, match=r"toy.py, line \d+\): ZeroDivisionError"):
            use()


def test_the_odds_of_pools_are_those_of_their_single_dice():
    def won(faces):
        return "won" if sum(face > 3 for face in faces[:3]) > faces[3:].count(4) else "lost"

    assert kit.odds(won, ((3, 6), (2, 4))) == kit.odds(won, (6, 6, 6, 4, 4))
    assert kit.odds(won, (6,) * 9) == ()
