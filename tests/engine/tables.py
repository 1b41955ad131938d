"""A table whose two views are compared after every line."""

import pytest

from legendlog import Campaign
from legendlog.testing import contract, secrecy
from tests.logs import played


class Table:
    def __init__(self, folder):
        self.folder = folder
        self.gm = played(folder / "a.legend", "party from nobodies\nsession start", gm=True)
        self.players = Campaign(self.gm.source)

    def play(self, *lines):
        with self.gm.batch():
            for line in lines:
                beat = self.gm.play(line)
                secrecy.views_agree(self.gm.projection())
        return beat

    def public(self):
        self.players.export(self.folder / "players.jsonl")
        return (self.folder / "players.jsonl").read_text(encoding="utf-8")


@pytest.fixture(name="table")
def watched_table(tmp_path):
    found = Table(tmp_path)
    yield found
    found.play("session end")
    contract.reopens_the_same(found.gm, tmp_path / "a.legend")
    contract.tells_the_same_story(found.gm, found.players, [])
    contract.verifies(found.gm, found.players, tmp_path)


def is_open(beat):
    return not any(entry.secret for entry in beat.entries)
