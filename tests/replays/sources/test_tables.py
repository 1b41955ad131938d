from datetime import UTC, datetime

import pytest

from tests.replays.sources.builders import faces, skipped

CLEAN = "Player,Die,Result\nAsh,d20,17\nÉmile,d6,3\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        "Our rolls, 2024\n,,\n" + CLEAN,
        "sep=,\n" + CLEAN,
        "RESULT,sides,who\n17.0,20,Ash\n3.0,6,Émile",
        "who,d6,d20\nAsh,,17\nÉmile,3,\n",
        "Name,Roll,Natural,Total\nAsh,1d20+2,Nat17,19\nÉmile,1d6,3,3\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(load, saved):
    history = load(saved)
    assert faces(history) == [[(20, 17)], [(6, 3)]]
    assert [roll.speaker for roll in history.rolls] == ["Ash", "Émile"]


def test_a_name_in_another_letter_case_is_the_same_person(load):
    assert {roll.speaker for roll in load("who,d6\nAsh,4\nASH ,2\n").rolls} == {"Ash"}


def test_a_transcription_counts_its_missing_faces(load):
    history = load(
        "Episode,Time,Character,D20?,Total Roll,Natural Roll\n"
        "1,00:37:53,Ash,Yes,20,18\n1,00:40:00,Ash,No,9,4\n2,00:01:00,Bryn,Yes,15,null\n"
    )
    roll, gap = history.rolls
    assert (roll.total, roll.label, roll.time, roll.clock) == ("20", "1", None, "00:37:53")
    assert (gap.dice, gap.unrecorded, gap.speaker, gap.total) == ((), (20,), "Bryn", "15")
    assert (roll.session, gap.session, history.summary.rolls) == (1, 2, 1)
    assert sum(skipped(history).values()) == 2


@pytest.mark.parametrize(
    ("table", "option", "value", "face"),
    [
        ("who,roll\nAsh,4\n", "sides", 6, 4),
        ("die,roll,result\nd6,1,4\n", "face_column", "Result", 4),
        ("die,Augen\nd6,4\n", "face_column", "2", 4),
        ("die,result\n1d6+1,4\n", "face_column", "result", 4),
        ("sides,size,face\n6,2,4\n", "die_column", "sides", 4),
        ("who,hero,d6\nAsh,Oriel,4\n", "who_column", "hero", 4),
        ("date,d6\n03/04/2024,4\n", "date_order", "dmy", 4),
    ],
)
def test_an_ambiguous_table_names_the_option_that_settles_it(
    load, refusal, table, option, value, face
):
    assert "--" + option.replace("_", "-") in refusal(table)
    assert faces(load(table, **{option: value})) == [[(6, face)]]


@pytest.mark.parametrize(
    "written",
    ["2024-03-25T21:05:00+01:00", "25.03.2024 20:05", "3/25/24 8:05 PM", "25 Mar 2024 20:05"],
)
def test_dates(load, written):
    (roll,) = load(f"when;d6\n{written};4\n").rolls
    assert roll.time == datetime(2024, 3, 25, 20, 5, tzinfo=UTC)


def test_a_later_date_settles_the_order_of_day_and_month(load):
    history = load("date,d6\n03/04/2024,1\n13/03/2024,2\n")
    assert [(roll.time.month, roll.time.day) for roll in history.rolls] == [(3, 13), (4, 3)]


def test_a_sum_of_dice_is_not_taken_for_a_face(load):
    history = load('dice,result\n2d6,5\n2d6,"3, 4"\n')
    assert faces(history) == [[], [(6, 3), (6, 4)]]
    assert skipped(history) == {"rows that do not give a face for each of several dice": 1}


def test_tables_that_cannot_be_trusted_are_refused(refusal):
    assert "line 3 has a face that is not on its die" in refusal("die,result\nd20,4\nd20,23\n")
    assert "line 4 is cut off" in refusal(CLEAN + "Ash,d2")
    assert "line 4 is cut off" in refusal(CLEAN + 'Ash,d20,"1')
    assert "line 4 has 4 cells" in refusal(CLEAN + "Ash, the Bold,d20,4\n")
    assert "without a header" in refusal("Ash,d20,17\nBryn,d20,4\n")
    assert "is not a column" in refusal(CLEAN, face_column="Pips")
    assert "--encoding cp1252" in refusal(CLEAN.encode("cp1252"))


def test_another_encoding_can_be_named(load):
    assert list(load(CLEAN.encode("utf-16"), encoding="utf-16").rolls)[1].speaker == "Émile"


@pytest.mark.parametrize(
    "saved", ["3\n1\n6\n", "# red die\n3\n\n1 # cocked\n6", "Throws\n3\r\n1\r\n6\r\n", "3, 1, 6"]
)
def test_a_list_of_throws(load, saved):
    history = load(saved, sides=6)
    assert faces(history) == [[(6, 3)], [(6, 1)], [(6, 6)]]
    assert history.summary.transcribed


def test_a_d10_may_be_printed_with_a_zero(load, refusal):
    assert faces(load("0\n9\n", sides=10)) == [[(10, 10)], [(10, 9)]]
    assert "both 0 and 10" in refusal("0\n10\n", sides=10)


def test_lists_that_cannot_be_trusted_are_refused(refusal):
    assert "--sides" in refusal("3\n1\n")
    assert 'line 1 has "1O"' in refusal("1O\n2\n3\n", sides=20)
    assert 'line 2 has "7"' in refusal("3\n7\n", sides=6)
    assert 'line 2 has "four"' in refusal("3\nfour\n2\n", sides=6)
    assert "--face-column" in refusal("1,4\n2,6\n3,1\n", sides=6)


@pytest.mark.parametrize(
    ("saved", "left_out"),
    [
        (CLEAN, []),
        (CLEAN.replace("\n", ",,\n"), []),
        ("Who,Die,Face,Damage\nAsh,d20,17,5\n", ["Left out: the column “Damage”."]),
        ("Who,Die,Face,Notes,\nAsh,d20,17,,ow\n", ["Left out: the columns “Notes” and number 5."]),
        ("Who,Face,Sides,d6\nAsh,17,20,4\n", ["Left out: the column “d6”."]),
        (
            f"Our rolls\n{CLEAN}# a break\n# and another\n",
            ["Left out: what stands above the header on line 2 and the comments after #."],
        ),
    ],
)
def test_a_table_lists_what_is_not_read(load, saved, left_out):
    assert load(saved).summary.sentences()[1:] == left_out


def test_a_list_says_that_its_comments_are_not_read(load):
    assert load("3 # cocked\n4\n", sides=6).summary.left_out == ("the comments after #",)
