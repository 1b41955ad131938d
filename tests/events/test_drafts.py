"""What a killed program leaves of a file is removed, and what a live one is writing is not."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from legendlog.events.drafts import drafting, sweep
from tests import logs

PAUSED = (
    "import sys, legendlog.__main__ as program, legendlog.events.tables as tables;"
    "append = tables.Tables.append;"
    "tables.Tables.append = lambda *all: (append(*all), print(flush=True), sys.stdin.read());"
    "program.main()"
)


def leftovers():
    return sorted(Path().rglob(".legendlog-*"))


@pytest.mark.parametrize(
    "command", ["backup a.legend", pytest.param("import b.legend a.legend", marks=pytest.mark.long)]
)
def test_a_draft_stays_while_its_program_lives_and_goes_after(cli, command):
    logs.played("a.legend").close()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", PAUSED, *command.split()], **pipes) as program:
        program.stdout.readline()
        drafts = leftovers()
        for path in drafts:
            os.utime(path, (0, 0))
        cli("play", "a.legend", stdin="note Meanwhile.")
        assert leftovers() == drafts and any(path.suffix == ".part" for path in drafts)
        program.kill()
    for path in drafts:
        path.touch()
    cli("play", "a.legend", stdin="note Afterwards.")
    assert not leftovers()


def test_a_program_does_not_sweep_its_own_draft(cli):
    with drafting(Path("outer")) as outer:
        outer.write_text("kept")
        with drafting(Path("inner")):
            pass
    assert (Path("outer").read_text(), leftovers()) == ("kept", [])


@pytest.mark.parametrize("name", [".legendlog-0123456789ab", ".legendlog-0123456789ab-00000000"])
def test_a_draft_of_an_older_release_or_another_machine_gets_a_day(cli, name):
    mine = [Path(".legendlog-link"), Path(".legendlog-notes.part")]
    for path in (draft := Path(f"{name}.part"), *mine):
        path.touch()
    sweep(Path())
    assert draft.exists()
    for path in leftovers():
        os.utime(path, (0, 0))
    sweep(Path())
    assert leftovers() == mine
