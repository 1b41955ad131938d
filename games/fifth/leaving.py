"""Foes and allies who flee, surrender or are put away."""

from typing import Annotated

from legendlog import kit
from legendlog.games.fifth.conditions import lose_hold, record_loss
from legendlog.games.fifth.health import change_life
from legendlog.games.fifth.state import OUT, State, Table, Who, game
from legendlog.kit import Command, Event, Name, Ref, Refused, Shown


@game.event("fifth.removed", "{who} leaves.", wide=True)
class Removed(Event):
    who: str

    def apply(self, state: State) -> None:
        state.leave_the_order(self.who)
        state.forget(self.who)
        del state.creatures[self.who]
        for held in (state.figures, state.common.counts, state.common.away):
            held.pop(self.who, None)
        state.ties = [tie for tie in state.ties if self.who not in (tie.who, tie.by)]


@game.event("fifth.cleared", "{who}'s sheet is put away.", tone="quiet", wide=True, screen="proves")
class Cleared(Removed):
    pass


def _others(state: State, _: str) -> list[str]:
    return [
        name
        for name, who in state.creatures.items()
        if who.side != "character" and who.life not in OUT
    ]


@game.command(
    "fifth.leave",
    "{who} leaves|flees",
    "{who} runs away",
    examples=("goblin flees",),
    dice=True,
    each="who",
    title="Flee or leave",
    rank="last",
)
class Leave(Command):
    """A foe or an ally goes. It gives no experience, and its figures stay hidden."""

    who: Annotated[Name, Ref("foe or ally", _others, fragment=True)]

    def run(self, table: Table) -> None:
        had_turn = kit.whose_turn(table.state) == self.who
        lose_hold(table, table.state.creatures[self.who])
        record_loss(table, Removed(self.who))
        if had_turn:
            kit.begin_turn(table)


@game.command(
    "fifth.defeat",
    "{who} surrenders",
    "{who} is defeated|captured",
    "{who} dies {dead}",
    "{who} is dead|killed|slain {dead}",
    examples=("goblin surrenders", "ogre dies"),
    dice=True,
    each="who",
    title="Surrender or die",
    rank="last",
)
class Defeat(Command):
    """Take a creature out of the fight, whatever its hit points. A foe gives its experience."""

    who: Who
    dead: Annotated[bool, Shown("dies")] = False

    def run(self, table: Table) -> None:
        who = table.state.creatures[self.who]
        if who.side == "character" and not self.dead:
            raise Refused(f"A character who gives up sits out: {self.who} sits out")
        change_life(table, who, "dead" if self.dead else "defeated")
