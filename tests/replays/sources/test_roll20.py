import base64
import json
from datetime import UTC, datetime

import pytest

from tests.replays.sources.builders import dice, faces, keys, skipped

FIRST, SECOND = "-M5KELlQaaaaaaaaaaaa", "-M5KELmQaaaaaaaaaaaa"


def term(sides, *values, **more):
    results = [v if isinstance(v, dict) else {"v": v} for v in values]
    return {"type": "R", "sides": sides, "results": results, **more}


def rolled(*terms, kind="rollresult", time=1000):
    content = json.dumps({"type": "V", "rolls": terms, "total": 7})
    return {".priority": time, "type": kind, "who": "Émile", "origRoll": "x", "content": content}


def archive(*pages):
    data = base64.b64encode(json.dumps(pages, ensure_ascii=False).encode()).decode()
    return f'<html><script>var msgdata = "{data}";</script></html>'


def drawn(name, body, by="", style="rollresult"):
    by = by and f'<span class="by">{by}:</span>'
    return f'<div class="message {style}" data-messageid="{name}">{by}{body}</div>'


def drawn_roll(formula, *shown):
    pictures = "".join(
        f'<div class="diceroll {style}"><div class="didroll">{face}</div></div>'
        for style, face in shown
    )
    return f'<div class="formula">rolling {formula}</div>{pictures}<div class="rolled">7</div>'


def page(*messages):
    return f'<html><body><div class="content">{"".join(messages)}</div></body></html>'


def test_an_archive_is_sorted_across_pages_with_sheet_rolls_and_secrets(load):
    inline = {"expression": "1d8", "results": {"rolls": [term(8, 8)], "total": 8}}
    sheet = {".priority": 2000, "type": "general", "who": "Ash", "inlinerolls": [None, inline]}
    secret = rolled(term(20, 3), kind="gmrollresult", time=3000)
    history = load(archive({"c": secret, "b": sheet}, {"a": rolled(term(6, 1))}))
    assert [(r.speaker, r.dice[0].face, r.secret) for r in history.rolls] == [
        ("Émile", 1, False),
        ("Ash", 8, False),
        ("Émile", 3, True),
    ]


def test_groups_fate_compounding_and_tables(load):
    group = {"type": "G", "rolls": [[term(4, 1)], [term(4, 3)]], "results": [{"d": True}, {}]}
    others = term(3, -1, fate=True), term(6, 14, mods={"compounding": {}}), term(5, 2, table="Loot")
    history = load(archive({"a": rolled(group, *others)}))
    assert dice(history) == [
        *[(4, 1, False), (4, 3, True), (3, 1, True)],
        *[(6, 6, True), (6, 6, True), (6, 2, True)],
    ]
    assert skipped(history) == {"rolls on Roll20 tables, which are not dice": 1}


def test_an_archive_of_many_chunks_loses_nothing(load):
    messages = {f"m{n}": rolled(term(6, n % 6 + 1), time=n + 1) for n in range(4000)}
    assert faces(load(archive(messages))) == [[(6, n % 6 + 1)] for n in range(4000)]
    divs = [drawn(f"m{n}", drawn_roll("d6", ("d6", n % 6 + 1))) for n in range(2000)]
    assert faces(load(page(*divs))) == [[(6, n % 6 + 1)] for n in range(2000)]


def test_a_saved_page_carries_the_speaker_over_and_reads_tooltips(load):
    tip = (
        "Rolling 1d20cs>20 + 2[d4 STR] + 2d4 = (<span class='basicdiceroll'>18</span>)+2+"
        "(<span class='basicdiceroll'>1</span>+<span class='basicdiceroll dropped'>3</span>)"
    )
    first, second = load(
        page(
            drawn(FIRST, drawn_roll("2d20kh1", ("d20", 12), ("d20 dropped", 9)), by="Bryn"),
            drawn(SECOND, f'<span class="inlinerollresult" title="{tip}">21</span>', "", "private"),
        )
    ).rolls
    assert (first.formula, first.dice) == ("2d20kh1", ((20, 12, True), (20, 9, False)))
    assert first.time.date() == datetime(2020, 4, 20, tzinfo=UTC).date()
    assert (second.speaker, second.secret, second.total) == ("Bryn", True, "21")
    assert second.dice == ((20, 18, True), (4, 1, True), (4, 3, False))


def test_both_ways_of_saving_give_the_same_keys(load):
    saved = page(drawn(FIRST, drawn_roll("d6", ("d6", 4)), by="Émile"))
    assert keys(load(saved)) == keys(load(archive({FIRST: rolled(term(6, 4))})))


def test_damaged_pages_are_refused(refusal):
    whole = archive({"a": rolled(term(6, 1)), "b": rolled(term(6, 2))})
    assert "cut off" in refusal(whole[:-60])
    assert "cut off" in refusal(whole[:-60] + '";</script></html>')
    assert "cut off" in refusal(page(drawn(FIRST, drawn_roll("d6", ("d6", 4))))[:-10])
    assert "no Roll20 chat" in refusal("<html><p>Sign in</p></html>")
    assert "nested" in refusal(page(drawn(FIRST, "<div>" * 5000 + "</div>" * 5000)))


def pasted(*lines):
    return "\n".join(lines).replace("|", "\n") + "\n"


def test_a_paste_with_talk_tables_whispers_and_mixed_dice(load):
    history = load(
        pasted(
            "Ash (GM): rolling 1d20 + (2) + 2d4 to hit|(|17|)+(2)+(|1|+|4|)|= 24",
            "Wren: are we rolling initiative?",
            "Rolling with advantage",
            "Damage so far:",
            "rolling 1t[Loot]|(|Gold|)|= 0",
            "rolling d6|(|5|)|=|5",
            "Bryn:(To GM) rolling 1d8|(|8|)|=8",
            "rolling 1d8|(|2|)|= 2",
        )
    )
    assert faces(history) == [[(20, 17), (4, 1), (4, 4)], [(6, 5)], [(8, 8)], [(8, 2)]]
    assert [(r.speaker, r.total, r.secret) for r in history.rolls] == [
        ("Ash (GM)", "24", False),
        ("Wren", "5", False),
        ("Bryn", "8", True),
        ("Bryn", "2", False),
    ]
    assert sorted(skipped(history).values()) == [1, 3]


@pytest.mark.parametrize(
    ("formula", "kept"),
    [
        ("4d6k3", [True, False, True, True]),
        ("4d6d1", [True, False, True, True]),
        ("4d6kl1", [False, True, False, False]),
        ("4d6dh1", [True, True, False, True]),
        ("3d6r<2", [True, False, True, True]),
        ("3d6!", [True] * 4),
    ],
)
def test_a_paste_works_out_which_dice_were_dropped(load, formula, kept):
    history = load(pasted(f"Ash: rolling {formula}|(|3|+|1|+|6|+|4|)|= 13"))
    assert [flag for _, _, flag in dice(history)] == kept


def test_a_paste_cut_inside_a_roll_is_refused(refusal):
    assert "roll at line 6" in refusal(pasted("Ash: rolling d6|(|3|)|= 3", "rolling 2d6|(|3|+"))
