"""`foe 5 goblins`: a line that brings in several of one kind."""

from typing import Annotated, Any

from legendlog.engine.common.preparation import command_of
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.rulebook import COMMON
from legendlog.engine.declaring.table import Table
from legendlog.events.fields import Range
from legendlog.projections.state import Step


@COMMON.command("several")
class Several(Command):
    """The game's own command is logged once for each copy, and the game numbers their names."""

    copies: Annotated[int, Range(1, 50)]
    step: Step

    def stands_for(self, table: Table[Any]) -> list[Command]:
        return [command_of(table.game, self.step)] * self.copies
