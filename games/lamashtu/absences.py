"""Leaving a fight, the scene or the table, and coming back."""

from typing import Annotated, Literal

from legendlog.games.lamashtu.creatures import refuse_unless_room
from legendlog.games.lamashtu.refusals import (
    alive,
    awake,
    pass_turn,
    refuse_if_waiting,
    refuse_unless_fighting,
    rounds_missed,
)
from legendlog.games.lamashtu.state import Creature, State, Table, Who, game
from legendlog.kit import Command, Event, Left, Name, NameChanged, Ref, Refused, Returned, matches


def _free_to_go(state: State, name: str) -> Creature:
    refuse_if_waiting(state)
    if name in state.held:
        raise Refused(f"{name} has a save to make when this turn ends. `next` ends it.")
    return state.creatures[name]


@game.event("lamashtu.creature_left", "{who} leaves.")
class CreatureLeft(Event):
    who: str

    def apply(self, state: State) -> None:
        state.gone[self.who] = state.creatures.pop(self.who)
        state.held.pop(self.who, None)
        state.awaited.pop(self.who, None)
        state.give_up_turn(self.who)


@game.event("lamashtu.fled", "{who} flees the encounter.", tone="bad")
class Fled(Event):
    """One of the party is out of this encounter."""

    who: str

    def apply(self, state: State) -> None:
        state.creatures[self.who].footing.out = "fled"
        state.give_up_turn(self.who)


@game.command(
    "lamashtu.leave",
    "{who} leaves|flees",
    "{who} runs away",
    examples=("bandit flees",),
    each="who",
    title="Leave the fight",
    rank="last",
)
class Leave(Command):
    """A foe leaves the scene. In an encounter, one of the party is only out of that."""

    who: Who

    def understood(self, table: Table) -> Command:
        self._refuse_if_at_peace(table.state)
        return self

    def _refuse_if_at_peace(self, state: State) -> None:
        if state.creatures[self.who].played and not state.encounter:
            raise Refused(
                f"There is no encounter to leave. Type `{self.who} sits out`, `{self.who} retires` "
                f"or, to drop the sheet, `retire {self.who}`."
            )

    def run(self, table: Table) -> None:
        self._refuse_if_at_peace(table.state)
        who = _free_to_go(table.state, self.who)
        if who.side == "foes" or not table.state.encounter:
            table.record(CreatureLeft(who.name))
        elif alive(table.state, who.name).dying:
            raise Refused(f"{who.name} is dying, and cannot get away.")
        else:
            table.record(Fled(who.name))
        pass_turn(table)


@game.command(
    "lamashtu.rout",
    "{side} flee|leave",
    examples=("the foes flee",),
    title="The foes flee",
    rank="last",
)
class Rout(Command):
    """Every foe who stands leaves the scene."""

    side: Literal["the foes", "all foes"]

    def run(self, table: Table) -> None:
        if not (foes := table.state.standing("foes")):
            raise Refused("No foe is standing.")
        for foe in foes:
            table.record(CreatureLeft(_free_to_go(table.state, foe.name).name))
        pass_turn(table)


@game.command(
    "lamashtu.retire", "retire {who}", examples=("retire ash",), title="Retire", rank="last"
)
class Retire(Command):
    """Take anyone out of the campaign, sheet and all."""

    who: Who

    def run(self, table: Table) -> None:
        table.record(CreatureLeft(_free_to_go(table.state, self.who).name))
        pass_turn(table)


@game.event("lamashtu.creature_returned", "{who} is back.", tone="correction")
class CreatureReturned(Event):
    """By a ruling, with the sheet that it had when it fled or left."""

    who: str
    missed: int

    def apply(self, state: State) -> None:
        if self.who in state.gone:
            state.creatures[self.who] = state.gone.pop(self.who)
        state.creatures[self.who].regroup(self.missed)


@game.event("lamashtu.surrendered", "{who} surrenders.", tone="fate")
class Surrendered(Event):
    who: str

    def apply(self, state: State) -> None:
        state.creatures[self.who].footing.out = "surrendered"
        state.give_up_turn(self.who)


@game.command(
    "lamashtu.surrender",
    "{who} surrenders|yields",
    examples=("bandit surrenders",),
    each="who",
    title="Surrender",
    rank="last",
)
class Surrender(Command):
    """Give up, and be out of this encounter while staying in the scene."""

    who: Who

    def run(self, table: Table) -> None:
        refuse_unless_fighting(table.state)
        table.record(Surrendered(awake(table.state, _free_to_go(table.state, self.who).name).name))
        pass_turn(table)


@game.event("lamashtu.rejoined", "{who} joins the fight from the next round.")
class Rejoined(Event):
    who: str
    missed: int

    def apply(self, state: State) -> None:
        footing = state.creatures[self.who].footing
        footing.turns = max(footing.turns, self.missed)
        footing.out, footing.used, footing.second, footing.place = "", {}, False, None


def _absent(state: State, _: str) -> list[str]:
    out = [name for name, who in state.creatures.items() if who.footing.out and not who.away]
    return out + [name for name, who in state.gone.items() if who.status != "dead"]


def _not_away(state: State, _: str, typed: str) -> str | None:
    return next((f"{name} is not away." for name in matches(typed, state.creatures)), None)


@game.command(
    "lamashtu.rejoin", "{who} returns|rejoins", examples=("bandit returns",), title="Come back"
)
class Rejoin(Command):
    """One who fled, surrendered or left is back, as they were."""

    who: Annotated[Name, Ref("absent creature", _absent, missing=_not_away)]

    def run(self, table: Table) -> None:
        state = table.state
        if self.who in state.gone:
            refuse_unless_room(state, self.who)
        back = CreatureReturned if self.who in state.gone else Rejoined
        table.record(back(self.who, rounds_missed(state)))
        pass_turn(table)


@game.on(Left)
def _left(event: Left, state: State) -> None:
    state.creatures[event.who].away = True
    state.give_up_turn(event.who)


@game.hook
def left(table: Table, who: str) -> None:
    if _free_to_go(table.state, who).dying and table.state.common.away[who] == "fled":
        raise Refused(f"{who} is dying, and cannot get away.")


@game.on(Returned)
def _returned(event: Returned, state: State) -> None:
    state.creatures[event.who].away = False


@game.hook
def returned(table: Table, who: str) -> None:
    if missed := rounds_missed(table.state, who):
        table.record(Rejoined(who, missed))


@game.on(NameChanged)
def _renamed(event: NameChanged, state: State) -> None:
    state.gone.pop(event.name, None)
