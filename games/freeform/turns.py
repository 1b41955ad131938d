"""Scenes, and a simple turn order."""

from typing import Annotated

from legendlog.games.freeform.attacks import Attack
from legendlog.games.freeform.state import Place, State, Table, Value, Who, game, numbers
from legendlog.kit import (
    Command,
    Event,
    Length,
    Refused,
    Rest,
    Shown,
    Told,
    Waiting,
    Words,
    expressions,
    read_dice,
    same,
    sentence,
    throw,
)


@game.event("freeform.scene_set", wide=False)
class SceneSet(Event):
    title: Words

    def apply(self, state: State) -> None:
        state.scene = self.title

    def told(self) -> Told:
        return Told(sentence(f"Scene: {self.title}"), "heading")


@game.command(
    "freeform.scene", "scene {title}", examples=("scene The flooded stair",), title="New scene"
)
class SetScene(Command):
    """Name the scene. It makes a heading in the story."""

    title: Annotated[str, Rest()]

    def run(self, table: Table) -> None:
        table.record(SceneSet(self.title))


def in_order(state: State) -> list[str]:
    present = (name for name in state.order if name not in state.common.away)
    return sorted(present, key=lambda name: -(state.order[name].initiative or 0))


def whose_turn(state: State) -> str | None:
    return min(in_order(state), key=lambda name: state.order[name].turns, default=None)


@game.event("freeform.placed", wide=False)
class Placed(Event):
    who: str
    initiative: int | None
    turns: int

    def apply(self, state: State) -> None:
        state.order[state.creatures[self.who].name] = Place(self.initiative, self.turns)

    def told(self) -> str:
        at = "" if self.initiative is None else f" at {self.initiative}"
        return f"{self.who} joins the turn order{at}."


def _place(table: Table, who: str, initiative: int | None) -> None:
    """One whose place in this round has gone by acts in the next."""
    others = {name: place for name, place in table.state.order.items() if name != who}
    present = [others[name] for name in in_order(table.state) if name in others]
    turns = 0
    if any(place.turns for place in present):
        now = min(present, key=lambda place: place.turns)
        under_way = any(place.turns > now.turns for place in present)
        turns = now.turns + (under_way and (initiative or 0) > (now.initiative or 0))
    table.record(Placed(who, initiative, turns))


@game.hook
def returned(table: Table, who: str) -> None:
    if place := table.state.order.get(who):
        _place(table, who, place.initiative)


@game.command(
    "freeform.initiative",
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

    who: Who
    dice: Annotated[str, Length(200), Rest(dice=True)] = ""

    def understood(self, table: Table) -> Command:
        if expressions.spelt_out(self.dice)[:1] in ("+", "-"):
            return RollInitiative(self.who, f"d20 {self.dice}").understood(table)
        return RollInitiative(self.who, read_dice(self.dice))

    def run(self, table: Table) -> None:
        if self.who in table.state.order:
            raise Refused(f"{self.who} already has a place in the order. `end fight` clears it.")
        usual = "d20 + initiative" if same("initiative", numbers(table.state, self.who)) else "d20"
        total = throw(table, self.who, self.dice or usual, "initiative")
        _place(table, self.who, total)


@game.command(
    "freeform.act_at",
    "{who} acts at {initiative}",
    examples=("goblin acts at 12",),
    each="who",
    title="Set initiative",
    rank="rare",
)
class ActAt(Command):
    """Take a place in the turn order without rolling."""

    who: Who
    initiative: Value

    def run(self, table: Table) -> None:
        _place(table, self.who, self.initiative)


@game.event("freeform.order_ended", "The turn order ends.", wide=False)
class OrderEnded(Event):
    def apply(self, state: State) -> None:
        state.order.clear()


@game.command(
    "freeform.order",
    "order {names}",
    examples=("order thorin, goblin, mira",),
    title="Set the turn order",
    rank="rare",
)
class SetOrder(Command):
    """Start a turn order, from first to last."""

    names: Annotated[tuple[Who, ...], Shown("in this order")]

    def run(self, table: Table) -> None:
        if len(set(self.names)) < len(self.names) or not self.names:
            raise Refused("Name each of them once.")
        if table.state.order:
            table.record(OrderEnded())
        for name in self.names:
            table.record(Placed(name, None, 0))


@game.event("freeform.turn_ended", "{who}'s turn ends.", wide=False)
class TurnEnded(Event):
    who: str

    def apply(self, state: State) -> None:
        state.order[self.who].turns += 1


def _acting(state: State) -> str:
    if who := whose_turn(state):
        return who
    raise Refused(
        "There is no turn order. Start one with `order A, B` or `party rolls initiative`."
    )


@game.command(
    "freeform.next", "next [turn]", "end turn", examples=("next",), title="Next turn", rank="first"
)
class Next(Command):
    """End the turn of whoever has it."""

    def run(self, table: Table) -> None:
        table.record(TurnEnded(_acting(table.state)))


@game.command(
    "freeform.end_turn",
    "{who} is done",
    examples=("thorin is done",),
    seat="who",
    title="End turn",
)
class EndTurn(Command):
    """Hand the turn to whoever is next."""

    who: Who

    def run(self, table: Table) -> None:
        if (acting := _acting(table.state)) != self.who:
            raise Refused(f"It is {acting}'s turn.")
        table.record(TurnEnded(self.who))


@game.command(
    "freeform.end_order",
    "end [the] fight|combat|order",
    examples=("end fight",),
    title="End the fight",
    rank="last",
)
class EndOrder(Command):
    """Stop taking turns."""

    def run(self, table: Table) -> None:
        if not table.state.order:
            raise Refused("There is no turn order.")
        table.record(OrderEnded())


@game.hook
def waiting(state: State) -> Waiting:
    if not (who := whose_turn(state)):
        return Waiting()
    return Waiting(f"Round {state.order[who].turns + 1}: {who} to act.", (who,), (Attack, EndTurn))
