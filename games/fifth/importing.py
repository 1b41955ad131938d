"""Stat blocks from a file or the clipboard, which go into the referee's preparation."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from typing import Annotated

from legendlog import kit
from legendlog.games.fifth import reading
from legendlog.games.fifth.blocks import Entry
from legendlog.games.fifth.entering import Enter
from legendlog.games.fifth.state import Side, Table, game
from legendlog.kit import Command, Length, Pasted, Shown

_LARGEST_FILE = 10_000_000
_GLIMPSE = 100_000


def preparing(entries: list[Entry], side: Side = "foe") -> Command:
    """The one command that prepares some creatures."""
    each = [kit.prepared(entry.name, Enter(entry.name, entry.block, side)) for entry in entries]
    return kit.altered(each[0], entries=tuple(one.entries[0] for one in each))


@game.command(
    "fifth.paste",
    "paste [as {side}] {text}",
    examples=("paste Rat King AC 12 HP 9 STR 8 DEX 14 CON 10 INT 4 WIS 10 CHA 6",),
    sealed=True,
    title="Paste stat blocks",
    asks=True,
)
class Paste(Command):
    """Prepare stat blocks in private, from a book or a page. Bring each in when it is needed."""

    text: Annotated[
        str,
        Length(100_000),
        Pasted(reading.looks_like_blocks),
        Shown("stat blocks", "first", hint="paste one or several, from the name on"),
    ]
    side: Annotated[Side, Shown("each is")] = "foe"

    def stands_for(self, table: Table) -> list[Command]:
        return [preparing(reading.read_blocks(self.text, "The pasted text"), self.side)]


def _start_of(path: Path) -> str:
    """Enough of a file to tell its kind, even if it cannot be read as it is."""
    try:
        with path.open("rb") as file:
            data = file.read(_GLIMPSE)
    except OSError:
        return ""
    wide = data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig", errors="replace")


@game.hook
def adopt(path: Path) -> Command | None:
    if not reading.looks_like_blocks(_start_of(path)):
        return None
    return preparing(reading.read_blocks(kit.read_text(path, _LARGEST_FILE), str(path)))
