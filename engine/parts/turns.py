"""The lines that make a turn order, move it on and end it."""

from typing import Annotated

from legendlog.engine import expressions
from legendlog.engine.declaring.command import Command, Ref, Rest, Shown
from legendlog.engine.declaring.part import GamePart
from legendlog.engine.declaring.table import Table
from legendlog.engine.expressions.named import read_dice
from legendlog.engine.inputs.names import same
from legendlog.engine.parts.dice import throw
from legendlog.engine.parts.timers import (
    TURNS,
    Place,
    TurnState,
    in_order,
    run_out,
    whose_turn,
)
from legendlog.events.base import Event, altered
from legendlog.events.errors import Refused
from legendlog.events.fields import Length, Name, Range
from legendlog.projections.projector import Waiting
from legendlog.projections.sheet import Row, Section

INITIATIVE = GamePart()
"""The usual line for a place in the order of `TURNS`."""

Fighter = Annotated[Name, Ref("character or foe", lambda state, _: state.fighters(), fragment=True)]


@TURNS.declare("placed", wide=False)
class Placed(Event):
    who: str
    initiative: int | None
    turns: int

    def apply(self, state: TurnState) -> None:
        if self.who not in state.fighters():
            raise KeyError(self.who)
        state.order[self.who] = Place(self.initiative, self.turns)

    def told(self) -> str:
        at = "" if self.initiative is None else f" at {self.initiative}"
        return f"{self.who} joins the turn order{at}."


def take_place(table: Table[TurnState], who: str, initiative: int | None) -> None:
    """Put someone in the turn order. One whose place in this round has gone by acts in the next."""
    order, turns = table.state.order, 0
    if any(place.turns for place in order.values()):
        present = [order[name] for name in in_order(table.state) if name != who]
        if any(place.turns for place in present):
            now = min(present, key=lambda place: place.turns)
            under_way = any(place.turns > now.turns for place in present)
            turns = now.turns + (under_way and (initiative or 0) > (now.initiative or 0))
    table.record(table.game.own(Placed)(who, initiative, turns))


def returned(table: Table[TurnState], who: str) -> None:
    """One who comes back joins the present round, and does not make up any missed turns."""
    if place := table.state.order.get(who):
        take_place(table, who, place.initiative)


def left(table: Table[TurnState], who: str) -> None:
    """If one leaves during their turn, the next turn begins."""
    if whose_turn(table.state, staying=who) == who:
        begin_turn(table)


TURNS.hooks += [returned, left]


@INITIATIVE.declare(
    "initiative",
    "{who} rolls [for] initiative [{dice}]",
    examples=("thorin rolls initiative", "goblin rolls initiative d20 + 2"),
    dice=True,
    seat="who",
    each="who",
    title="Roll initiative",
)
class RollInitiative(Command):
    """Roll for a place in the turn order, highest first.

    Without dice it is a d20, plus any number on the sheet that is called initiative.
    """

    who: Fighter
    dice: Annotated[str, Length(200), Rest(dice=True)] = ""

    def understood(self, table: Table[TurnState]) -> Command:
        only_a_bonus = expressions.spelt_out(self.dice)[:1] in ("+", "-")
        return altered(self, dice=read_dice("d20 " * only_a_bonus + self.dice))

    def run(self, table: Table[TurnState]) -> None:
        if self.who in table.state.order:
            raise Refused(f"{self.who} already has a place in the order. `end fight` clears it.")
        numbers = table.game.hooks.numbers(table.state, self.who) or {}
        usual = "d20 + initiative" if same("initiative", numbers) else "d20"
        take_place(table, self.who, throw(table, self.who, self.dice or usual, "initiative"))


@TURNS.declare(
    "act_at",
    "{who} acts at {initiative}",
    examples=("goblin acts at 12",),
    each="who",
    title="Set initiative",
    rank="rare",
)
class ActAt(Command):
    """Take a place in the turn order without rolling."""

    who: Fighter
    initiative: Annotated[int, Range(-1_000_000_000, 1_000_000_000)]

    def run(self, table: Table[TurnState]) -> None:
        take_place(table, self.who, self.initiative)


@TURNS.declare("order_ended", "The turn order ends.", wide=False)
class OrderEnded(Event):
    def apply(self, state: TurnState) -> None:
        state.order.clear()


@TURNS.declare(
    "order",
    "order {names}",
    examples=("order thorin, goblin, mira",),
    title="Set the turn order",
    rank="rare",
)
class SetOrder(Command):
    """Start a turn order, from first to last."""

    names: Annotated[tuple[Fighter, ...], Shown("in this order")]

    def run(self, table: Table[TurnState]) -> None:
        if len(set(self.names)) < len(self.names) or not self.names:
            raise Refused("Name each of them once.")
        if table.state.order:
            run_out(table, every=True)
            table.record(table.game.own(OrderEnded)())
        for name in self.names:
            table.record(table.game.own(Placed)(name, None, 0))
        begin_turn(table)


@TURNS.declare("turn_ended", "{who}'s turn ends.", wide=False)
class TurnEnded(Event):
    who: str

    def apply(self, state: TurnState) -> None:
        state.order[self.who].turns += 1


@TURNS.declare("turn_skipped", "{who} takes no turn.", wide=False)
class TurnSkipped(TurnEnded):
    pass


def begin_turn(table: Table[TurnState]) -> None:
    """Start the turn of whoever is next and can take one. Call it if the one acting drops out."""
    state, hooks = table.state, table.game.hooks
    for _ in range(len(state.order)):
        if state.timers:
            run_out(table)
        if not (who := whose_turn(state)):
            return
        if hooks.takes_turns(state, who):
            if not table.held:
                hooks.turn_begins(table, who)
            return
        table.record(table.game.own(TurnSkipped)(who))


@TURNS.declare("begin_turn", dice=True)
class BeginTurn(Command):
    """Begin a hidden creature's turn. It follows by itself on the open line that led to that turn.

    The open line cannot do this, since the players' copy must be able to check all that it shows.
    """

    def run(self, table: Table[TurnState]) -> None:
        begin_turn(table)


def end_turn(table: Table[TurnState], asked: str | None = None) -> None:
    """End the present turn and begin the next. If somebody `asked`, the turn must be theirs."""
    if not (who := whose_turn(table.state)):
        raise Refused(
            "There is no turn order. Start one with `order A, B` or `party rolls initiative`."
        )
    if asked and asked != who:
        raise Refused(f"It is {who}'s turn.")
    table.game.hooks.turn_ends(table, who)
    if who in table.state.order:
        table.record(table.game.own(TurnEnded)(who))
    begin_turn(table)


@TURNS.declare(
    "next",
    "next [turn]",
    "end turn",
    examples=("next",),
    dice=True,
    title="Next turn",
    rank="first",
)
class Next(Command):
    """End the turn of whoever has it."""

    def run(self, table: Table[TurnState]) -> None:
        end_turn(table)


@TURNS.declare(
    "end_turn",
    "{who} is done",
    examples=("thorin is done",),
    dice=True,
    seat="who",
    title="End turn",
)
class EndTurn(Command):
    """Hand the turn to whoever is next."""

    who: Fighter

    def run(self, table: Table[TurnState]) -> None:
        end_turn(table, self.who)


@TURNS.declare(
    "end_order",
    "end [the] fight|combat|order",
    examples=("end fight",),
    title="End the fight",
    rank="last",
)
class EndOrder(Command):
    """Stop taking turns. Whatever lasts for rounds or until a turn ends too."""

    def run(self, table: Table[TurnState]) -> None:
        if not (table.game.hooks.fight_ends(table) or table.state.order):
            raise Refused("There is no turn order.")
        run_out(table, every=True)
        table.record(table.game.own(OrderEnded)())


def turn_order(state: TurnState) -> Section:
    """The order as a section of the scene's sheet, with a mark on whoever has the turn."""
    acting = None if state.common.awaiting_referee else whose_turn(state)
    rows = (
        Row(name, state.order[name].initiative, mark="good" if name == acting else "")
        for name in in_order(state)
    )
    return Section("Turn order", tuple(rows))


def awaited_turn(state: TurnState, *moves: type[Command]) -> Waiting:
    """For the hook `waiting`: the round, whose turn it is, and the moves to offer them."""
    if not (who := whose_turn(state)):
        return Waiting()
    return Waiting(f"Round {state.order[who].turns + 1}: {who} to act.", (who,), moves)
