"""A party in a TOML file, whose keys and values are the items of a typed line."""

import re
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from legendlog.games.fifth.blocks import Entry
from legendlog.games.fifth.typed import read_items
from legendlog.games.fifth.typed_items import ABILITY
from legendlog.kit import Name, Refused, key_of, locate, plain, read_toml, same, structure

_BUNDLED = Path(__file__).parent / "parties"
_USUAL = {"lanterns": "lanterns-5"}
_LOWEST_SCORE = 6
"""TOML reads +3 as 3, so a lower number could as well be a modifier."""


@frozen
class Party:
    """Some characters, and what they are called together."""

    name: Name
    party: tuple[Entry, ...]


def _items(key: str, value: object) -> Iterator[str]:
    """The typed items that one key stands for."""
    label = key_of(key).replace("_", " ")
    values = value if isinstance(value, list) else [value]
    if label.endswith("slots") and values:
        values = ["/".join(map(str, values))]
    if label in ("spells", "knacks") and isinstance(value, str):
        values = value.split(",")
    for each in values:
        if isinstance(each, dict | list):
            raise Refused(f"{key} takes a number, text in quotes or a list of those.")
        if re.fullmatch(ABILITY, label) and each in range(_LOWEST_SCORE):
            raise Refused(f'{key}: give a score, such as 16, or a modifier in quotes: "+{each}".')
        if isinstance(each, bool):
            yield from [label] if each else []
        elif label == "traits":
            yield '"{}"'.format(str(each).translate(str.maketrans('"“”„', "''''")))
        else:
            yield str(each) if label in ("actions", "spells", "knacks") else f"{label} {each}"


def _member(table: object, where: str) -> Entry:
    if not isinstance(table, dict):
        raise Refused(f"{where}: a character is a table of keys, under [[party]].")
    names = [key for key in table if key_of(key) == "name"]
    items = (
        (item, f"“{item:.60}” under {key}")
        for key, value in table.items()
        if key not in names
        for item in _items(key, value)
    )
    try:
        block, _ = read_items(items, None)
    except Refused as error:
        raise Refused(f"{where}: {error}") from None
    return structure({key: table[key] for key in names} | {"block": block}, Entry, where)


def read_party(typed: str, folder: Path) -> Party:
    """Read a user's file, or a bundled party. Any problem raises `BadInput`, with its key."""
    own = (folder / typed).is_file() if plain(typed) in _USUAL else True
    path = locate(typed if own else _USUAL[plain(typed)], folder, _BUNDLED)
    data = read_toml(path)
    for key, given in data.items():
        if key_of(key) == "party":
            tables = enumerate(given if isinstance(given, list) else [given], 1)
            data[key] = [_member(table, f"{path}, party.{n}") for n, table in tables]
    unnamed = {} if "name" in map(key_of, data) else {"name": path.stem[:60]}
    party = structure(unnamed | data, Party, path)
    if not party.party:
        raise Refused(f"{path} has nobody in it. Each character starts with [[party]].")
    for n, member in enumerate(party.party):
        if same(member.name, (other.name for other in party.party[:n])):
            raise Refused(f"{path}, party.{n + 1}: the name {member.name} is there twice.")
    return party
