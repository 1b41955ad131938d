"""Tags that end by themselves, and who takes turns."""

import pytest

from legendlog import Campaign
from legendlog.games import freeform
from legendlog.kit import Refused
from legendlog.testing import Given

CAST = "character Ada hp 10", "character Bo hp 10", "foe Orc hp 7"


@pytest.fixture
def table():
    return Given("freeform", *CAST, "order ada, orc, bo")


def tags(sheet):
    rows = (row for part in sheet.sections if part.title == "Tags" for row in part.rows)
    return {row.label: row.note for row in rows}


def turns_until_gone(table, who, tag):
    for turns in range(20):
        if tag not in tags(table.sheet(who)):
            return turns
        table.when("next")
    return None


@pytest.mark.parametrize(
    ("line", "who", "turns"),
    [
        ("orc is slow", "Orc", None),
        ("orc is slow for 1 round", "Orc", 3),
        ("bo is slow for 2 rounds", "Bo", 6),
        ("orc is slow until the start of his next turn", "Orc", 1),
        ("orc is slow until the end of his next turn", "Orc", 2),
        ("ada is slow until the end of her turn", "Ada", 1),
        ("ada is slow until the start of her next turn", "Ada", 3),
        ("ada is slow until the end of her next turn", "Ada", 4),
        ("orc is slow until the end of bo's next turn", "Orc", 3),
        ("bo is slow until the start of the orc’s turn", "Bo", 1),
    ],
)
def test_a_tag_ends_when_its_time_is_up(table, line, who, turns):
    table.when(line)
    assert turns_until_gone(table, who, "slow") == turns


def test_its_row_says_when_it_ends_and_a_new_time_replaces_the_old(table):
    table.when("orc is slow until the end of his next turn")
    assert tags(table.sheet("Orc")) == {"slow": "until the end of Orc's turn in round 1"}
    table.when("orc is Slow for 2 rounds")
    assert tags(table.sheet("Orc")) == {"slow": "until the start of Ada's turn in round 3"}


def test_rounds_given_before_a_fight_count_from_its_start():
    table = Given("freeform", *CAST, "bo is blessed for 2 rounds", "order ada, orc, bo")
    assert turns_until_gone(table, "Bo", "blessed") == 6


def test_a_tag_that_is_lost_and_gained_again_has_no_time(table):
    for line in ("orc is slow for 1 round", "orc is not slow", "orc is slow"):
        table.when(line)
    assert turns_until_gone(table, "Orc", "slow") is None


@pytest.mark.parametrize("line", ["end fight", "order bo, ada", "party takes a short rest"])
def test_timed_tags_end_with_the_fight_or_a_rest(table, line):
    for each in ("ada is slow for 9 rounds", "ada is brave", line):
        table.when(each)
    assert tags(table.sheet("Ada")) == {"brave": ""}


def test_a_time_follows_a_rename_and_a_gift(table):
    table.when("ada gains torch until the end of orc's next turn")
    for line in ("rename orc to Grom", "rename ada to Ida", "ida gives torch to bo"):
        table.when(line)
    assert tags(table.sheet("Bo")) == {"torch": "until the end of Grom's turn in round 1"}
    assert turns_until_gone(table, "Bo", "torch") == 2


def test_what_waits_for_a_removed_foe_ends_with_the_round_and_not_with_its_namesake(table):
    for line in ("bo is held until the start of orc's turn", "orc is slow for 1 round", "orc dies"):
        table.when(line)
    table.when("foe Orc hp 7, slow")
    assert tags(table.sheet("Bo")) == {"held": "until the end of round 1"}
    assert turns_until_gone(table, "Bo", "held") == 2
    assert tags(table.sheet("Orc")) == {"slow": ""}


@pytest.mark.parametrize("line", ["ada dies", "ada sits out", "remove ada"])
def test_the_next_turn_begins_if_the_one_acting_drops_out(table, line):
    table.when("orc is slow until the start of his turn")
    table.when(line)
    assert tags(table.sheet("Orc")) == {}


def test_one_who_returns_joins_the_present_round(table):
    for line in ("bo sits out", *["next"] * 4, "bo returns", "next", "next"):
        table.when(line)
    assert table.waiting == "Round 3: Bo to act."


def test_a_foe_at_0_takes_no_turns_until_it_is_healed_and_a_character_does(table):
    for line in ("orc takes 9 damage", "bo takes 10 damage", "next"):
        table.when(line)
    assert table.waiting == "Round 1: Bo to act."
    for line in ("orc heals 1", "next", "next"):
        table.when(line)
    assert table.waiting == "Round 2: Orc to act."


def test_before_revision_2_a_foe_at_0_has_its_turn():
    table = Given("freeform", *CAST, "order ada, orc", "orc takes 9 damage", "next", revision=1)
    assert table.waiting == "Round 1: Orc to act."


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("orc is slow until dawn", "start or end"),
        ("orc is slow for 2 rounds until the end of his turn", "not both"),
        ("orc is slow for 0 rounds", "from 1"),
    ],
)
def test_a_time_that_cannot_be_kept_is_refused(table, line, because):
    table.refuses(line, because)


def test_the_classes_of_the_parts_are_still_the_games_own():
    wires = freeform.Next.spec.wire, freeform.RollInitiative.spec.wire, freeform.FigureChanged.wire
    assert wires == ("freeform.next", "freeform.initiative", "freeform.figure_changed")
    assert freeform.Figure(1, 2).most == freeform.Place(None, 2).turns


class Evening:
    """Both views of a real campaign, with a hidden foe between Ada and Bo."""

    def __init__(self, referee):
        self.referee, self.players = referee, Campaign(referee.source)
        self.play("session start", *CAST[:2], "secret foe Lurker hp 5", "order ada, lurker, bo")

    def play(self, *lines):
        for line in lines:
            self.referee.play(line)

    def tags(self, who):
        return [tags(view.sheet(who)) for view in (self.referee, self.players)]

    def shows(self, word):
        return word in repr(list(self.players.events()))


@pytest.fixture
def evening(tmp_path):
    with Campaign.create(tmp_path / "c.legend", "freeform", gm=True) as campaign:
        yield (evening := Evening(campaign))
        assert campaign.verify().ok and evening.players.verify().ok


def test_undo_brings_back_a_tag_with_its_time(evening):
    evening.play("ada is slow until the end of her turn", "next")
    assert evening.tags("Ada") == [{}, {}]
    evening.play("undo")
    assert evening.tags("Ada") == [{"slow": "until the end of Ada's turn in round 1"}] * 2
    evening.play("next")
    assert evening.tags("Ada") == [{}, {}]


def test_a_secret_tag_ends_in_secret(evening):
    evening.play("secret bo is cursed until the end of his next turn", "next", "next")
    assert evening.tags("Bo") == [{"cursed": "until the end of Bo's turn in round 1"}, {}]
    evening.play("bo is done")
    assert evening.tags("Bo") == [{}, {}] and not evening.shows("cursed")


def test_a_secret_tag_keeps_its_time_when_handed_over_and_revealed(evening):
    evening.play("secret ada gains charm for 1 round", "ada gives charm to bo")
    assert not evening.shows("charm")
    evening.play("reveal charm")
    assert evening.tags("Bo") == [{"charm": "until the start of Ada's turn in round 2"}] * 2
    evening.play("next", "next", "next")
    assert evening.tags("Bo") == [{}, {}]


def test_the_time_of_an_open_tag_cannot_be_secret(evening):
    evening.play("bo is slow")
    with pytest.raises(Refused, match="already see"):
        evening.play("secret bo is slow for 2 rounds")


@pytest.mark.parametrize(
    "ending", [["next"] * 4, ["end fight"], ["lurker dies", "next", "next", "next"]]
)
def test_an_open_tag_given_on_a_hidden_foes_turn_ends_for_everyone(evening, ending):
    evening.play("next", "bo is sick for 1 round")
    assert evening.tags("Bo")[1] == {"sick": "until the end of round 2"}
    evening.play(*ending)
    assert evening.tags("Bo") == [{}, {}] and not evening.shows("Lurker")


def test_a_reveal_shows_whose_turn_a_tag_waits_for(evening):
    evening.play("bo is held until the end of lurker's turn", "rename lurker to Eel", "reveal eel")
    assert evening.tags("Bo") == [{"held": "until the end of Eel's turn in round 1"}] * 2
    evening.play("next", "next")
    assert evening.tags("Bo") == [{}, {}]


def test_a_hidden_foe_loses_its_tags_and_its_turn_unseen(evening):
    evening.play("lurker is slow for 1 round", "lurker takes 5 damage", "next")
    assert evening.referee.waiting() == evening.players.waiting() == "Round 1: Bo to act."
    evening.play("next")
    assert tags(evening.referee.sheet("Lurker")) == {} and not evening.shows("Lurker")


def test_a_dead_characters_tag_still_ends(table):
    for line in ("bo is slow until the end of his next turn", "bo dies"):
        table.when(line)
    assert turns_until_gone(table, "Bo", "slow") == 2


@pytest.mark.parametrize("seat", [None, "Ada"])
def test_a_tag_that_waits_for_a_hidden_foes_turn_ends_as_it_starts(evening, seat):
    evening.play("bo is dazed until the start of lurker's next turn")
    evening.referee.play("ada is done", seat=seat)
    assert evening.tags("Bo") == [{}, {}] and not evening.shows("Lurker")
    assert evening.players.waiting() == "The table is waiting for the referee."


def test_the_start_of_a_hidden_turn_is_taken_back_with_the_line_before(evening):
    evening.play("bo is dazed until the start of lurker's next turn", "next")
    with pytest.raises(Refused, match="use `undo`"):
        evening.play("amend ada gains a rope")
    evening.play("undo")
    assert [[*each] for each in evening.tags("Bo")] == [["dazed"]] * 2
    assert evening.referee.waiting() == evening.players.waiting() == "Round 1: Ada to act."


@pytest.mark.parametrize("lines", [["ada sits out"], ["session end", "next"]])
def test_a_hidden_turn_begins_on_time_however_it_comes(evening, lines):
    evening.play("bo is dazed until the start of lurker's next turn", *lines)
    assert evening.tags("Bo") == [{}, {}] and not evening.shows("Lurker")
