"""The SRD's monsters, as figures. scripts/srd_monsters.py makes the file that holds them."""

from functools import cache
from importlib.resources import files

import orjson

from legendlog.games.fifth.blocks import Block
from legendlog.kit import Refused, structure, suggestion


@cache
def _records() -> dict[str, str]:
    """Each monster's JSON under its name. It is decoded only when the monster is asked for."""
    text = files("legendlog.games.fifth").joinpath("data/monsters.txt").read_text("utf-8")
    lines = (line.partition("\t") for line in text.splitlines() if not line.startswith("#"))
    return {name: record for name, _, record in lines}


def names() -> list[str]:
    """The name of every monster, in the order of the alphabet."""
    return list(_records())


@cache
def monster(name: str) -> Block:
    """The monster with this name, in any case. An unknown name raises `Refused`."""
    for known, record in _records().items():
        if known.lower() == name.lower():
            return structure(orjson.loads(record), Block, known)
    raise Refused(f"There is no monster called “{name}”.{suggestion(name, names())}")
