"""Ending and delaying a turn."""

from typing import Annotated

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.grit import release_held
from legendlog.games.lamashtu.refusals import (
    TurnBegan,
    alive,
    on_turn,
    pass_turn,
    refuse_unless_fighting,
)
from legendlog.games.lamashtu.state import Creature, State, Table, Who, game
from legendlog.games.lamashtu.wounds import carry_over, go_on_dying, sicken
from legendlog.kit import Command, Event, Named, Refused, Shown

_LAST = 1_000


@game.event("lamashtu.turn_ended", "{who} is done for round {round}.", tone="note")
class TurnEnded(Event):
    who: str
    round: int
    spare: int
    """Half-Actions left over for reactions."""
    action_points: int

    def apply(self, state: State) -> None:
        footing = state.creatures[self.who].footing
        if "defensive" not in footing.used:
            footing.guard = None
        footing.turns, footing.spare = self.round, self.spare
        footing.action_points = self.action_points
        footing.used, footing.second, footing.place, footing.reacted = {}, False, None, 0
        state.turn = state.acting = None


def _close(table: Table, who: Creature) -> None:
    rules, footing = table.state.rules, who.footing
    if who.dying or who.poison:
        carry_over(table, who)
        if who.dying:
            go_on_dying(table, who)
        if who.poison and who.status != "dead":
            sicken(table, who)
    spare = figures.halves_left(rules, who, "general")
    points = footing.action_points + rules.action_points
    table.record(TurnEnded(who.name, footing.turns + 1, spare, points))


def end_turn(table: Table, who: Creature) -> None:
    """The turns of the unconscious then go by, for a round at most."""
    state = table.state
    if state.held:
        release_held(table)
    _close(table, who)
    following = state.next_up()
    if following and following.status == "unconscious":
        for _ in [other for other in state.creatures.values() if other.status == "unconscious"]:
            if not following or following.awake:
                break
            _close(table, following)
            following = state.next_up()
    if following and state.rules.revision > 1:
        table.record(TurnBegan(following.name))


@game.command(
    "lamashtu.next",
    "next [turn]",
    "end turn",
    "done",
    examples=("next",),
    dice=True,
    title="Next turn",
)
class Next(Command):
    """End the turn, whoever's it is. The dying then make their saves."""

    def run(self, table: Table) -> None:
        refuse_unless_fighting(table.state)
        if not (who := table.state.current()):
            raise Refused("Nobody is left to act. `encounter ends` closes it.")
        end_turn(table, who)


@game.command(
    "lamashtu.end_turn",
    "{who} ends [his|her|their|its] turn",
    "{who} is done",
    examples=("ash ends turn",),
    dice=True,
    seat="who",
    title="End turn",
)
class EndTurn(Command):
    """End your own turn, and gain an Action Point. Unspent Actions of a pool pay for reactions."""

    who: Who

    def run(self, table: Table) -> None:
        end_turn(table, on_turn(table.state, self.who))


@game.event("lamashtu.turn_delayed")
class TurnDelayed(Event):
    who: str
    after: Named | None = None
    """By default, everyone."""

    def apply(self, state: State) -> None:
        behind = state.creatures[self.after].place if self.after else (_LAST,)
        delayed = sum(who.footing.place is not None for who in state.creatures.values())
        state.creatures[self.who].footing.place = (*behind, delayed)
        state.give_up_turn(self.who)

    def told(self) -> str:
        return f"{self.who} delays until after {self.after or 'everyone else'}."


@game.command(
    "lamashtu.delay",
    "{who} delays [[until] after {after}]",
    examples=("ash delays", "ash delays until after bandit"),
    seat="who",
    title="Delay",
    rank="rare",
)
class Delay(Command):
    """Take this round's turn later: after someone, or else last."""

    who: Who
    after: Annotated[Who | None, Shown("until after")] = None

    def run(self, table: Table) -> None:
        who = on_turn(table.state, self.who)
        if who.footing.used:
            raise Refused(f"{who.name} has already begun this turn.")
        if who.footing.place:
            raise Refused(f"{who.name} has already delayed this round.")
        after = alive(table.state, self.after) if self.after else None
        if after and (after is who or after.footing.turns > who.footing.turns):
            raise Refused(f"{after.name} is not still to come in this round.")
        table.record(TurnDelayed(who.name, self.after))
        pass_turn(table)
