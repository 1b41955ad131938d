"""`mabb is angry`: what is said of someone whom no rule of the game covers."""

from typing import Any

from legendlog.engine.common.fields import Anyone
from legendlog.engine.common.people import NoteOn
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.rulebook import COMMON
from legendlog.engine.declaring.table import Table
from legendlog.events.errors import Refused
from legendlog.events.fields import Name


@COMMON.command(
    "remark",
    "{who} is {words}",
    examples=("mabb is angry",),
    title="Note how someone is",
    rank="typed",
)
class Remark(Command):
    """Note how a person or a place now is."""

    who: Anyone
    words: Name

    def understood(self, table: Table[Any]) -> Command:
        if self.who not in table.state.common.people:
            raise Refused(
                f"No rule makes {self.who} {self.words}. To write it on the sheet: "
                f"note on {self.who}: {self.words}"
            )
        return NoteOn(self.who, self.words)

    def stands_for(self, table: Table[Any]) -> list[Command]:
        return [self.understood(table)]
