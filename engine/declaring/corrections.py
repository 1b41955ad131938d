"""What rulings set on a sheet in most games: a figure, and a status."""

from typing import Annotated, Any

from legendlog.engine.declaring.command import Command, Ref
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.table import Table
from legendlog.events.base import Event
from legendlog.events.errors import Refused
from legendlog.events.fields import Name, Words

SET_FIGURE = "set {who} {figure} [to] {value}"
"""The usual line of a ruling that sets a number on a sheet."""
SET_STATUS = "set {who} [to] {status}"
"""The usual line of a ruling that sets a sheet's status, such as dead."""


def refuse_unless_within(who: str, figure: str, value: int, low: int, high: int) -> None:
    """Refuse a value for someone's figure unless it is from `low` to `high`."""
    if not low <= value <= high:
        raise Refused(f"{who}'s {figure} can be from {low} to {high}, not {value}.")


def corrections(game: Game[Any], **bounds: tuple[int, int]) -> None:
    """Give a game the ruling `set WHO FIGURE to N`.

    Each keyword names an attribute of the things that have sheets, and gives its lowest and highest
    value, as in `corrections(game, air=(0, 9))`.
    """
    figures = {field.replace("_", " "): field for field in bounds}

    @game.event(
        f"{game.name}.figure_corrected", "{who}: {figure} is set to {value}.", tone="correction"
    )
    class FigureCorrected(Event):
        who: str
        figure: Words
        value: int

        def apply(self, state: Any) -> None:
            setattr(game.projector.thing(state, self.who), figures[self.figure], self.value)

    def having(state: Any, who: str) -> list[str]:
        if who not in game.projector.sheet_names(state):
            return []
        thing = game.projector.thing(state, who)
        return [figure for figure, field in figures.items() if hasattr(thing, field)]

    example = f'ruling 42 "miscounted": set NAME {next(iter(figures))} to 1'

    @game.command(
        f"{game.name}.set_figure",
        SET_FIGURE,
        title="Correct a figure",
        examples=(example,),
        ruling=True,
    )
    class SetFigure(Command):
        """Set a figure on a sheet, past the rules."""

        who: Annotated[Name, Ref("name")]
        figure: Annotated[Name, Ref("figure", having, of="who")]
        value: int

        def run(self, table: Table[Any]) -> None:
            refuse_unless_within(self.who, self.figure, self.value, *bounds[figures[self.figure]])
            table.record(FigureCorrected(self.who, self.figure, self.value))
