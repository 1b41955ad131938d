"""Stat blocks from a file, which go into the referee's preparation."""

from pathlib import Path

from legendlog import kit
from legendlog.games.fifth import reading
from legendlog.games.fifth.blocks import Entry
from legendlog.games.fifth.entering import Enter
from legendlog.games.fifth.state import game
from legendlog.kit import BadInput, Command

_LARGEST_FILE = 10_000_000


def preparing(entries: list[Entry]) -> Command:
    """The one command that prepares some foes."""
    each = [kit.prepared(entry.name, Enter(entry.name, entry.block)) for entry in entries]
    return kit.altered(each[0], entries=tuple(one.entries[0] for one in each))


@game.hook
def adopt(path: Path) -> Command | None:
    try:
        text = kit.read_text(path, _LARGEST_FILE)
    except BadInput:
        return None
    return (
        preparing(reading.read_blocks(text, str(path))) if reading.looks_like_blocks(text) else None
    )
