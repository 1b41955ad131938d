import subprocess
import sys
from pathlib import Path

import pytest

from legendlog import Campaign, Refused
from legendlog.games.rising import Attempt
from tests import logs


@pytest.fixture
def evening(cli):
    logs.played("a.legend").close()


def test_a_script_is_parsed_whole_before_any_of_it_runs(evening, cli):
    before = Path("a.legend").read_bytes()
    ran = cli("play", "a.legend", stdin="note one\n\n# fine\nash overcoms troll with savvy\n")
    assert ran.status == 2 and "line 4" in ran.err and "Did you mean “overcomes”" in ran.err
    assert Path("a.legend").read_bytes() == before


def test_a_refused_line_stops_a_script_and_says_what_was_kept(evening, cli):
    ran = cli("play", "a.legend", stdin="note one\nnote two\nroll d6\nnote three")
    assert ran.status == 2 and "line 3: No session is open" in ran.err
    assert "The 2 commands before it were kept" in ran.err
    assert [*Campaign.open("a.legend").events()][-1].event.text == "two"


def test_a_script_as_people_save_it(cli):
    script = "Session Start\r\n\r\nCHARACTER “Zoë O’Hare” 12/9/6 Keywords a, b\r\n"
    script += "zoe o'h rolls SAVVY rolled 3 # good\r\n"
    Path("s.txt").write_bytes(script.encode("utf-8-sig"))
    cli("new", "a.legend", "--game", "Rising")
    assert "Zoë O’Hare rolls savvy: 3 against 12" in cli("play", "a.legend", "s.txt").out
    Path("s.txt").write_bytes(script.encode("cp1252"))
    assert "s.txt, line 3, is not UTF-8" in cli("play", "a.legend", "s.txt").err


def test_a_bad_party_file_leaves_no_campaign(cli):
    Path("p.toml").write_text('[[party]]\nname = "Ash"\nsavy = 12\nathletics = 9\nweird = 6\n')
    ran = cli("new", "a.legend", "--game", "rising", "--party", "p.toml")
    assert (ran.status, Path("a.legend").exists()) == (2, False)
    assert "p.toml, party.1: there is no key “savy”. Did you mean savvy?" in ran.err


def test_a_party_without_keywords_rolls_them_in_a_session_of_its_own(cli):
    Path("p.toml").write_text('[[party]]\nname = "Ash"\nsavvy = 12\nathletics = 9\nweird = 6\n')
    cli("new", "a.legend", "--game", "rising", "--party", "p.toml")
    assert cli("verify", "a.legend", "--json").json["dice"]["checked"] == 2


def test_a_sheet_at_any_point(evening, cli):
    (harm,) = cli("log", "a.legend", "--kind", "harmed", "--json").json["events"]

    def athletics(seq):
        (sheet,) = cli("sheet", "a.legend", "ash", "--at", seq, "--json").json["sheets"]
        return sheet["sections"][0]["rows"][1]["value"]

    assert (athletics(harm["seq"] - 1), athletics(harm["seq"])) == (12, 12 - harm["data"]["damage"])


def test_the_logs_filters_combine(evening, cli):
    cli("play", "a.legend", stdin="session start\nbryn rolls weird\nnote Zoë's END")

    def types(*filters):
        return [
            event["type"] for event in cli("log", "a.legend", "--json", *filters).json["events"]
        ]

    assert len(types()) == Campaign.open("a.legend").head.seq
    assert types("--session", 2, "--kind", "dice") == ["dice.rolled"]
    assert types("--character", "BRY", "--kind", "tested") == ["rising.tested"]
    assert types("--text", "zoe's end", "--kind", "note") == ["note.made"]


def test_replay_tells_one_session_with_its_changes(evening, cli):
    cli("play", "a.legend", stdin="session start\nnote Later.")
    first, second = (cli("replay", "a.legend", "--session", n).out for n in (1, 2))
    assert "↳ Ash:" in first and "Athletics 12/12 →" in first and "Later." not in first
    assert "Later." in second and "Troll" not in second


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sheet", "a.legend", "Asj"], "Did you mean Ash?"),
        (["sheet", "a.legend", "--at", 999], "no event 999"),
        (["sheet", "."], "not a file"),
        (["replay", "a.legend", "--session", 7], "no session 7"),
        (["replay", "a.legend", "--step"], "needs a terminal"),
        (["log", "a.legend", "--kind", "zebra"], "No type of event"),
        (["audit", "a.legend", "x"], "integer"),
        (["new", "b.legend", "--game", "chess"], "no game “chess”"),
        (["new", "b.legend", "--game", "rising", "--rule", "danger"], "KEY=VALUE"),
        (["new", "b.legend", "--game", "rising", "--rule", "danger=lots"], "forced, both"),
        (["new", "no/b.legend", "--game", "rising"], "Cannot create"),
        (["play", "a.legend", "none.txt"], "Cannot read none.txt"),
        (["export", "a.legend", "no/out.jsonl"], "no folder"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(evening, cli, arguments, message):
    ran = cli(*arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and message in ran.err


def test_users_text_stays_text_in_the_terminal(evening, cli):
    cli("play", "a.legend", stdin='character "[red]:dog:[/x]" 12/9/6 keywords "[b]", c')
    for command in ("sheet", "replay", "log"):
        assert "[red]:dog:[/x]" in cli(command, "a.legend").out
    assert "U+001B" in cli("play", "a.legend", stdin="note \x1b[2J").err
    cli("export", "a.legend", "a.jsonl")
    lines = logs.load("a.jsonl")
    logs.first(lines, "note.made")["data"]["text"] = "\x1b]0;x\x07\x9b2J"
    logs.save("a.jsonl", logs.rechained(lines))
    for arguments in (["log"], ["replay"], ["verify"], ["log", "--json"]):
        assert not {"\x1b", "\x07", "\x9b"} & set(cli(*arguments, "a.jsonl").out)


def test_diagnostics_are_silent_unless_asked_for(evening, cli):
    assert cli("sheet", "a.legend").err == ""
    assert "event=folded" in cli("-v", "sheet", "a.legend").err


def test_a_sheet_loads_none_of_the_heavy_libraries(evening):
    program = "import atexit, sys; atexit.register(lambda: print(*sys.modules));"
    program += "import legendlog.cli as c; c.main()"
    ran = subprocess.run(
        [sys.executable, "-c", program, "sheet", "a.legend"],
        capture_output=True,
        text=True,
        encoding="utf-8",
    )
    heavy = {
        "numpy",
        "scipy",
        "matplotlib",
        "jinja2",
        "starlette",
        "icepool",
        "lark",
        "prompt_toolkit",
        "legendlog.web",
    }
    assert "Ash" in ran.stdout and not heavy & set(ran.stdout.split())


def test_the_api_refuses_a_command_with_fields_of_the_wrong_type(evening):
    with pytest.raises(Refused, match="wrong type"):
        Campaign.open("a.legend").run(Attempt(7, "savvy"))
