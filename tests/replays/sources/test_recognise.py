import pytest
from hypothesis import given
from hypothesis import strategies as st

from legendlog.events.errors import BadInput
from legendlog.replays.sources import ReadOptions
from legendlog.replays.sources.recognise import read
from tests.replays.sources.builders import die, message, nedb, roll
from tests.replays.sources.test_roll20 import archive, drawn, drawn_roll, page, rolled, term

WHOLE = {
    "foundry-nedb": nedb(message("a", roll(die(6, 4, 2)))),
    "roll20-archive": archive({"a": rolled(term(6, 4, 2))}),
    "roll20-paste": "Ash: rolling 2d6k1\n(\n4\n+\n2\n)\n= 4\n",
    "table": "date,who,die,face\n25/03/2024,Ash,d6,4\n26/03/2024,Ash,d6,2\n",
    "list": "4\n2\n",
}
PAGE = page(drawn("a", drawn_roll("2d6", ("d6", 4), ("d6", 2)), by="Ash"))


@pytest.mark.parametrize("kind", WHOLE)
def test_the_kind_comes_from_the_content_and_progress_reaches_the_end(tmp_path, kind):
    path, steps = tmp_path / "rolls", []
    path.write_text(WHOLE[kind])
    history = read(path, ReadOptions(sides=6), lambda *step: steps.append(step))
    assert (history.summary.kind, history.summary.dice) == (kind, 2)
    assert steps == sorted(steps)
    assert steps[-1] == ("Reading", path.stat().st_size, path.stat().st_size)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        (" \n\n", "it is empty"),
        (b"PK\3\4rest", "save the sheet as CSV"),
        (b"\0\1\2\3", "NUL bytes"),
        (b"\xff\xfe1\0", "not UTF-8 text"),
        ("Dear diary\nToday we met a troll.\n", "not a Foundry chat database"),
        ('{\n  "name": "Oriel"\n}', "a JSON document"),
        ("[" * 100_000, "a JSON list"),
        ('{"a":' * 100_000, "nested more than"),
        ("[3/25/2024, 8:05:31 PM] Ash\n1d20 = 7 = 7\n" + "-" * 27 + "\n", "keeps only sums"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_other_files_get_a_clear_refusal(refusal, content, cause):
    assert cause in refusal(content)


def test_a_path_that_does_not_exist(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.db: no such file"):
        read(tmp_path / "gone.db")


@given(
    st.sampled_from([*WHOLE.values(), PAGE]),
    st.integers(0, 300),
    st.integers(0, 8),
    st.text('{}[]",:\n0-9d(<>²', max_size=4),
)
def test_damage_gives_real_dice_or_a_refusal(tmp_path, whole, at, length, noise):
    at %= len(whole)
    (tmp_path / "rolls").write_text(whole[:at] + noise + whole[at + length :], encoding="utf-8")
    try:
        rolls = read(tmp_path / "rolls", ReadOptions(sides=6)).rolls
    except BadInput as error:
        assert str(error).startswith("Cannot read")
    else:
        assert all(1 <= die.face <= die.sides for roll in rolls for die in roll.dice)
