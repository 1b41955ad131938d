"""Stat blocks that are pasted or imported are shown in words, and prepared in private."""

import pytest

from legendlog import Campaign, Refused
from legendlog.table import Filled, NewcomerForms, ProposalForms, RefereeForms
from legendlog.terminal.prompt import Prompt
from tests.app.test_prompt import typing
from tests.app.web.tales import WARDEN

HEADING = "Weir Warden: hp 5939, AC 23, CR 3, 700 XP"


@pytest.fixture
def campaign(found):
    return Campaign(found("session start", game="fifth").source, gm=True)


def paste(campaign, text, then):
    typing(f"\x1b[200~{text}\x1b[201~\r{then}quit\r", lambda _: Prompt(campaign).run())


def wardens(number):
    names = (f"Warden {chr(65 + n // 26)}{chr(97 + n % 26)}" for n in range(number))
    return "\n".join(WARDEN.replace("Weir Warden", name) for name in names)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("before", ["", "paste ", "\n"])
def test_the_prompt_shows_a_pasted_block_and_asks_first(campaign, capsys, before, ending):
    text = (before + WARDEN).replace("\n", ending)
    paste(campaign, text, "n")
    out = capsys.readouterr().out
    assert HEADING in out and "Sluice Heart" in out and not campaign.prepared()
    paste(campaign, text, "yprepared weir\r")
    assert capsys.readouterr().out.count("Hook: +6 to hit, 2d8+4 slashing") == 2
    assert [*campaign.prepared()] == ["Weir Warden"]


def test_pasted_lines_that_hold_figures_are_still_run_one_by_one(campaign):
    scores = "str 8, dex 16, con 12, int 10, wis 10, cha 14"
    paste(campaign, f"note Arrivals\ncharacter Pip ac 15, hp 33, {scores}\nfoe Rat ac 9, hp 3", "")
    assert [sheet.name for sheet in campaign.sheets()] == ["Pip", "Rat"]


def test_a_form_takes_several_blocks_and_previews_them(campaign):
    forms, picks = RefereeForms(campaign), {"text": [wardens(2)]}
    first, second = forms.form("fifth.paste", picks).prepares
    assert first[0].startswith("Warden Aa: hp 5939") and second[-1].startswith("Kept as text")
    assert not campaign.prepared()
    campaign.play(forms.build(Filled("fifth.paste", picks)))
    assert [*campaign.prepared()] == ["Warden Aa", "Warden Ab"]
    players = Campaign(campaign.source)
    assert "fifth.paste" not in ProposalForms(players).commands | NewcomerForms(players).commands


def test_a_pasted_character_gets_a_seat_and_open_figures(campaign):
    campaign.play(f"paste as character {WARDEN}")
    campaign.play("bring in weir warden")
    (sheet,) = Campaign(campaign.source).sheets()
    assert sheet.seat and sheet.sections[0].rows[0].shown == "5939/5939"


@pytest.mark.parametrize(
    ("text", "cause"), [("Dear diary,\nit rained.", "no stat block"), (WARDEN * 200, "too long")]
)
def test_a_form_names_what_is_wrong_with_its_text(campaign, text, cause):
    assert cause in RefereeForms(campaign).form("fifth.paste", {"text": [text]}).problem
    with pytest.raises(Refused, match="one line"):
        RefereeForms(campaign).build(Filled("note", {"text": [text]}))


def test_a_prompt_shows_a_files_figures_only_with_gm(campaign, tmp_path, capsys):
    (path := tmp_path / "weir.txt").write_text(WARDEN, encoding="utf-8")
    for gm in (False, True):
        view = Campaign(campaign.source, gm)
        typing(f'prepare from "{path}"\rquit\r', lambda _, view=view: Prompt(view).run())
        assert (HEADING in capsys.readouterr().out) == gm


def test_import_shows_a_few_blocks_in_full_and_many_briefly(cli, tmp_path):
    (tmp_path / "one.txt").write_text(WARDEN, encoding="utf-8")
    (tmp_path / "many.txt").write_text(wardens(60), encoding="utf-8")
    assert "Hook: +6 to hit" in cli("import", "a.legend", "one.txt").out
    out = cli("import", "a.legend", "many.txt").out
    assert "There are 60" in out and "Hook" not in out and len(out.splitlines()) < 25
    cli("new", "b.legend", "--game", "rising")
    assert "is preparation for 5E compatible" in cli("import", "b.legend", "one.txt").err


@pytest.mark.parametrize(
    ("encoding", "padding", "cause"),
    [("cp1252", 0, "not UTF-8"), ("utf-16", 0, "not UTF-8"), ("utf-8", 10**7, "larger than")],
)
def test_a_file_that_cannot_be_read_says_why(cli, tmp_path, encoding, padding, cause):
    (tmp_path / "weir.txt").write_text(WARDEN.replace("'", "’") + " " * padding, encoding=encoding)
    assert cause in cli("import", "a.legend", "weir.txt").err
    assert not (tmp_path / "a.legend").exists()
