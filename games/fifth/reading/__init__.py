"""Reads stat blocks as people have them: pasted, as Markdown, or as 5e-database's JSON."""

import re

from attrs import asdict

from legendlog.games.fifth.blocks import Entry
from legendlog.games.fifth.reading.assembly import block_of
from legendlog.games.fifth.reading.database import monsters_in
from legendlog.games.fifth.reading.layout import blocks_in, starts, with_breaks
from legendlog.games.fifth.reading.markup import plain_lines
from legendlog.kit import Refused, structure

LONGEST = 4_000_000
"""The most characters that are read at once."""
_JSON = r'[\s\ufeff]*(?:```\w*\s+)?(?:\[\s*)?\{\s*"'


def looks_like_blocks(text: str) -> bool:
    """Whether a stat block starts within the first 100,000 characters of some text."""
    text = text[:100_000]
    if re.match(_JSON, text):
        return '"armor_class"' in text and '"hit_points"' in text
    return bool(re.search("(?i)dex", text) and starts(with_breaks(plain_lines(text))))


def read_blocks(text: str, where: str) -> list[Entry]:
    """Every stat block in some text. A problem raises `Refused`, which names `where`."""
    if len(text) > LONGEST:
        raise Refused(
            f"{where} is too long: {len(text):,} characters, where {LONGEST:,} is the most."
        )
    if re.match(_JSON, text):
        found = monsters_in(text, where)
    else:
        found = list(blocks_in(with_breaks(plain_lines(text)), where))
    if not found:
        raise Refused(
            f"{where} holds no stat block. One starts with a name, and then has lines for "
            "Armor Class (or AC) and Hit Points (or HP)."
        )
    return [
        structure(asdict(Entry(each.name, block_of(each))), Entry, each.where) for each in found
    ]
