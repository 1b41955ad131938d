"""Pot luck: roll a die into a pot and bank it when you like, but a 1 loses the pot and the turn."""

from functools import cache
from typing import Annotated

from attrs import define, frozen

from legendlog import kit

TURNS, GOAL = 3, 30


@frozen
class Settings(kit.Settings):
    pass


@define
class State(kit.State):
    rules: Settings
    player: str = ""
    pot: int = 0
    banked: int = 0
    turns: int = TURNS


game = kit.Game("luck", "Pot luck", State, Settings, opening=("gambler Ada",))
Who = Annotated[kit.Name, kit.Ref("gambler", lambda state, _: [state.player] * bool(state.player))]


@game.event("luck.sat", "{who} sits down.")
class Sat(kit.Event):
    who: str

    def apply(self, state):
        state.player = self.who


@game.event("luck.moved", "{who} has {pot} in the pot, {banked} banked and {turns} turns left.")
class Moved(kit.Event):
    who: str
    pot: int
    banked: int
    turns: int

    def apply(self, state):
        state.pot, state.banked, state.turns = self.pot, self.banked, self.turns


@game.command("luck.sit", "gambler {who}", joins=True)
class Sit(kit.Command):
    """Take the seat."""

    who: kit.Name

    def run(self, table):
        table.record(Sat(self.who))


@game.command("luck.push", "{who} pushes", dice=True, seat="who")
class Push(kit.Command):
    """Roll a die into the pot."""

    who: Who

    def run(self, table):
        state, (face,) = table.state, table.roll(6, 1)
        pot = 0 if face == 1 else state.pot + face
        table.record(Moved(self.who, pot, state.banked, state.turns - (face == 1)))


@game.command("luck.bank", "{who} banks", seat="who")
class Bank(kit.Command):
    """Keep the pot, and end the turn."""

    who: Who

    def run(self, table):
        state = table.state
        table.record(Moved(self.who, 0, state.banked + state.pot, state.turns - 1))


@game.sheets(lambda state: {state.player: state} if state.player else {})
def gambler(state, _):
    rows = kit.Row("Pot", state.pot), kit.Row("Banked", state.banked), kit.Row("Turns", state.turns)
    return kit.Sheet(state.player, "gambler", "", (kit.Section("Play", rows),), seat=True)


@game.hook
def waiting(state):
    if not (state.player and state.turns):
        return kit.Waiting()
    return kit.Waiting("Push or bank.", (state.player,), (Push, Bank))


@game.metric("points banked")
def points(state):
    return state.banked


@game.metric(f"{GOAL} points are banked", share=True)
def won(state):
    return state.banked >= GOAL


@cache
def points_a_turn(holding_at, pot=0):
    """The exact mean of a turn that is banked once the pot reaches a number."""
    if pot >= holding_at:
        return pot
    return sum(points_a_turn(holding_at, pot + face) for face in range(2, 7)) / 6


BEST_POINTS = TURNS * max(points_a_turn(holding_at) for holding_at in range(60))


@cache
def best_chance(turns=TURNS, banked=0, pot=0):
    """The exact chance of reaching the goal under the best play."""
    if not turns or banked + pot >= GOAL:
        return float(bool(turns))
    safe = sum(best_chance(turns, banked, pot + face) for face in range(2, 7))
    return max((safe + best_chance(turns - 1, banked)) / 6, best_chance(turns - 1, banked + pot))
