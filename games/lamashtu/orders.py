"""Standing orders, which make the defender's choices so that one line settles an attack."""

from typing import Annotated, Literal

from legendlog.games.lamashtu.defence import meet
from legendlog.games.lamashtu.grit import ordered_grit, spend_grit
from legendlog.games.lamashtu.lore import GritOrder, ReactionOrder, Severity
from legendlog.games.lamashtu.refusals import VERBS, alive
from legendlog.games.lamashtu.state import Blow, Creature, Harm, State, Table, game
from legendlog.games.lamashtu.wounds import ChoiceMade
from legendlog.kit import Command, Event, Name, Ref, Refused

_GROUPS = {"everyone": ("party", "foes"), "the party": ("party",), "the foes": ("foes",)}
_REACTIONS: dict[str | None, ReactionOrder] = {verb: reaction for reaction, verb in VERBS.items()}
_REACTIONS |= {None: "none", "asks": "ask"}
_REACTS = {"ask": "is asked for each reaction", "none": "never reacts"}
_REACTS |= {reaction: f"always {verb}" for reaction, verb in VERBS.items()}
_GRITS = {"ask": "is asked about Grit", "never": "never spends Grit"}

Ordered = Annotated[Name, Ref("creature", lambda state, _: [*state.creatures, *_GROUPS])]


@game.event("lamashtu.orders_given", tone="note")
class OrdersGiven(Event):
    who: str
    reaction: ReactionOrder
    grit: GritOrder

    def apply(self, state: State) -> None:
        who = state.creatures[self.who]
        who.reaction, who.grit = self.reaction, self.grit

    def told(self) -> str:
        grits = _GRITS.get(self.grit, f"spends Grit on {self.grit.title()} and worse")
        return f"Standing orders: {self.who} {_REACTS[self.reaction]}, and {grits}."


def _ordered(state: State, name: str) -> list[Creature]:
    if name in state.creatures:
        return [alive(state, name)]
    if group := [who for who in state.living() if who.side in _GROUPS[name]]:
        return group
    raise Refused("Nobody is there to take that order.")


def _order(table: Table, who: Creature, reaction: ReactionOrder, grit: GritOrder) -> None:
    """New orders also settle a choice that is waiting."""
    state = table.state
    table.record(OrdersGiven(who.name, reaction, grit))
    match state.awaited.get(who.name):
        case Blow() as blow if reaction != "ask":
            table.record(ChoiceMade(who.name))
            meet(table, who, blow)
        case Harm() as harm if grit != "ask":
            table.record(ChoiceMade(who.name))
            spend_grit(table, who, harm, ordered_grit(state.rules, who, harm, grit) or 0)


@game.command(
    "lamashtu.order_reaction",
    "{who} always {reaction}",
    "{who} always takes it",
    examples=("ash always clashes", "the foes always dodge", "ash always takes it"),
    dice=True,
    seat="who",
    title="Set a standing reaction",
    rank="rare",
)
class StandingReaction(Command):
    """A standing order for hits: clashes, dodges, blocks, takes it, or asks."""

    who: Ordered
    reaction: Literal["clashes", "dodges", "blocks", "asks"] | None = None

    def run(self, table: Table) -> None:
        for who in _ordered(table.state, self.who):
            _order(table, who, _REACTIONS[self.reaction], who.grit)


@game.command(
    "lamashtu.order_grit",
    "{who} spends grit on {severity} [and|or worse]",
    "{who} never spends grit",
    examples=("ash spends grit on major and worse", "ash never spends grit"),
    dice=True,
    seat="who",
    title="Set a standing use of Grit",
    rank="rare",
)
class StandingGrit(Command):
    """A standing order for Grit: on a severity and worse, never, or on request."""

    who: Ordered
    severity: Literal[Severity, "nothing", "request"] = "nothing"

    def run(self, table: Table) -> None:
        on = self.severity
        order: GritOrder = "never" if on == "nothing" else "ask" if on == "request" else on
        for who in _ordered(table.state, self.who):
            _order(table, who, who.reaction, order)
