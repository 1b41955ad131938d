"""The bundled monsters, and the script that makes them."""

import runpy
from pathlib import Path

import pytest

from legendlog.games.fifth import bestiary
from legendlog.games.fifth.blocks import Damage, Dice
from legendlog.games.fifth.reading import read_blocks
from legendlog.kit import Refused

SCRIPT = Path(__file__).parents[3] / "scripts" / "srd_monsters.py"


def test_a_monster_is_found_by_its_name_in_any_case():
    ogre = bestiary.monster("ogre")
    assert (ogre.ac, ogre.hp, ogre.challenge, ogre.xp) == (11, 68, "2", 450)
    assert ogre.actions[0].damage == (Damage(Dice(2, 8, 4), "bludgeoning"),)
    with pytest.raises(Refused, match="Owlbear"):
        bestiary.monster("owlbaer")


def test_every_monster_loads_and_its_routines_name_actions_that_are_played():
    assert len(bestiary.names()) == 330
    for name in bestiary.names():
        actions = bestiary.monster(name).actions
        played = {action.name for action in actions if action.is_played}
        strikes = (strike for action in actions for way in action.routines for strike in way)
        assert all(set(strike.among) <= played for strike in strikes), name


@pytest.mark.long
def test_the_data_is_what_the_script_makes_and_agrees_with_a_plain_scan(samples):
    script = runpy.run_path(str(SCRIPT))
    wrong = []
    for source in script["SOURCES"]:
        text = (samples.parent / "rulebooks" / "fifth" / source).read_text("utf-8")
        for entry in read_blocks(text, source):
            assert bestiary.monster(entry.name) == script["without_prose"](entry.block)
        for name, scanned in script["scanned_attacks"](text).items():
            wrong += [name] * (not script["has_attacks_right"](bestiary.monster(name), scanned))
    assert wrong == ["Half-Dragon", "Hydra"]
