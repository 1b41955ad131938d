"""A turn against an obstacle, in popcorn order."""

from typing import Annotated

from legendlog.games.rising.obstacles import end
from legendlog.games.rising.rolls import Using, roll_under
from legendlog.games.rising.state import (
    Attribute,
    Character,
    Settings,
    State,
    Table,
    Which,
    Who,
    game,
    standing,
)
from legendlog.kit import (
    Command,
    Event,
    Named,
    Prose,
    Refused,
    Shown,
    Told,
    Words,
    listed,
    sentence,
    step,
)


@game.event("rising.turn_taken", tone="quiet")
class TurnTaken(Event):
    who: str
    opens_round: bool

    def apply(self, state: State) -> None:
        # Players who can see no obstacle know of no round.
        if not state.obstacles and state.rules.revision > 1:
            return
        if self.opens_round:
            state.acted = []
        state.acted.append(self.who)
        state.named = None

    def told(self) -> str:
        return f"{self.who} {'opens a round' if self.opens_round else 'takes a turn'}."


@game.event("rising.next_named", "{who} is to go next.")
class NextNamed(Event):
    who: str

    def apply(self, state: State) -> None:
        state.named = self.who


def _take_turn(table: Table, name: str, then: str | None) -> Character:
    state = table.state
    who = standing(state, name)
    opens_round = name in state.acted
    if (opens_round or state.named) and name not in (able := state.may_act()):
        raise Refused(f"It is not {name}'s turn: {listed(able, 'or')} must act.")
    table.record(TurnTaken(name, opens_round))
    if then:
        _name_next(table, then)
    return who


def _name_next(table: Table, name: str) -> None:
    state = table.state
    standing(state, name)
    if name not in (able := state.yet_to_act() or state.may_act()):
        if state.yet_to_act():
            raise Refused(f"{name} has acted this round. Name {listed(able, 'or')}.")
        raise Refused(f"That ends the round, and {able[0]}, who acted last, opens the next.")
    if state.yet_to_act():
        table.record(NextNamed(name))


@game.event("rising.danger_lowered")
class DangerLowered(Event):
    who: str
    danger: int

    def apply(self, state: State) -> None:
        state.obstacles[self.who].danger = self.danger

    def told(self) -> Told:
        return Told(f"{self.who} is at danger {self.danger}.", "plain" if self.danger else "quiet")


@game.event("rising.plan_failed", tone="bad")
class PlanFailed(Event):
    who: str
    obstacle: Named
    reason: Words | None

    def told(self) -> str:
        why = f": {self.reason}" if self.reason else ""
        return sentence(f"{self.who}'s plan cannot work against {self.obstacle}{why}")


@step
def progress(rules: Settings, margin: int) -> int:
    """How far a success lowers danger."""
    return max(margin, rules.least_progress)


@game.command(
    "rising.overcome",
    "{who} overcomes|attacks|fights {obstacle} with {attribute} [using {using}] [then {then}]",
    examples=(
        "ash overcomes troll with athletics using nimble",
        "ash overcomes troll with savvy then bryn rolled 7",
    ),
    dice=True,
    seat="who",
    title="Overcome",
    rank="first",
)
class Overcome(Command):
    """Take a turn to lower an obstacle's danger by the margin. `then` names who goes next."""

    who: Who
    obstacle: Which
    attribute: Attribute
    using: Using = ()
    then: Annotated[Who | None, Shown("who is next")] = None

    def run(self, table: Table) -> None:
        rules, foe = table.state.rules, table.state.obstacles[self.obstacle]
        who = _take_turn(table, self.who, self.then)
        if self.attribute in foe.proof_against:
            table.report(PlanFailed, who.name, foe.name, f"it is proof against {self.attribute}")
            return
        danger = foe.danger if rules.danger == "both" else 0
        margin = roll_under(table, who, self.attribute, self.using, danger, "overcome", foe.name)
        if margin is not None:
            table.record(DangerLowered(foe.name, max(0, foe.danger - progress(rules, margin))))
            if not foe.danger:
                end(table, foe, "overcome")


@game.command(
    "rising.futile",
    "{who} fails against {obstacle} [because {reason}] [then {then}]",
    examples=('ash fails against troll because "steel only annoys it"',),
    title="A plan that cannot work",
    rank="rare",
)
class Futile(Command):
    """A plan that cannot work: it takes the turn, and fails without dice."""

    who: Who
    obstacle: Which
    reason: Prose | None = None
    then: Annotated[Who | None, Shown("who is next")] = None

    def run(self, table: Table) -> None:
        _take_turn(table, self.who, self.then)
        table.report(PlanFailed, self.who, self.obstacle, self.reason)


def _refuse_if_at_peace(state: State) -> None:
    if not state.obstacles:
        raise Refused("Turns are taken only while there is an obstacle.")


@game.command(
    "rising.pass",
    "{who} passes|waits [then {then}]",
    examples=("ash passes",),
    seat="who",
    title="Pass the turn",
)
class Pass(Command):
    """Spend a turn on something other than the obstacle."""

    who: Who
    then: Annotated[Who | None, Shown("who is next")] = None

    def run(self, table: Table) -> None:
        _refuse_if_at_peace(table.state)
        _take_turn(table, self.who, self.then)


@game.command(
    "rising.next",
    "next {then}",
    "{then} is|goes next",
    "{who} names {then}",
    examples=("next bryn",),
    seat="who",
    title="Name who is next",
)
class NameNext(Command):
    """Name who goes next, among those who have not acted this round."""

    then: Annotated[Who, Shown("who is next")]
    who: Annotated[Who | None, Shown("who names them")] = None

    def run(self, table: Table) -> None:
        _refuse_if_at_peace(table.state)
        if self.who and [self.who] != table.state.acted[-1:]:
            raise Refused(f"Only the last to act names who is next, and that is not {self.who}.")
        _name_next(table, self.then)
