"""Brawl: a small fight, made of the kit's parts."""

from typing import Annotated

from attrs import define, field

from legendlog import kit
from legendlog.kit import Command, Event, Figure, Name, Part, Ref, Refused, Row, Section, Sheet


@define
class Fighter:
    name: str
    hero: bool
    figures: Annotated[dict[str, Figure], kit.Library()]
    dazed: bool = False


@define
class State(kit.TurnState):
    cast: dict[str, Fighter] = field(factory=dict)

    def fighters(self) -> dict[str, Fighter]:
        return self.cast

    def counters(self, who: str) -> dict[str, Figure]:
        return self.cast[who].figures


OPENING = ("hero Ada", "hero Bo", "foe Orc", "ada, bo, orc rolls initiative")
game = kit.Game("brawl", "Brawl", State, opening=OPENING)
for part in (kit.TURNS, kit.INITIATIVE, kit.COUNTERS, kit.RESTS):
    game.take(part)

Table = kit.Table[State]
Who = Annotated[Name, Ref("fighter", lambda state, _: state.cast)]


@game.event("brawl.entered", "{who} enters the fray.")
class Entered(Event):
    who: str
    hero: bool

    def apply(self, state: State) -> None:
        hp, tricks = Figure(12, 12, refills="long rest"), Figure(2, 2, refills="short rest")
        figures = {"hp": hp, "tricks": tricks, "skill": Figure(4)}
        state.cast[self.who] = Fighter(self.who, self.hero, figures)


@game.command("brawl.hero", "hero {who}", joins=True)
class AddHero(Command):
    """Add a hero."""

    who: Name

    def run(self, table: Table) -> None:
        kit.refuse_taken(self.who, game.names(table.state))
        table.record(Entered(self.who, True))


@game.command("brawl.foe", "foe {who}", enters="who")
class AddFoe(Command):
    """Add a foe."""

    who: Name

    def run(self, table: Table) -> None:
        table.record(Entered(kit.numbered(self.who, game.names(table.state)), False))


@game.event("brawl.dazed", part="label")
class Dazed(Event):
    who: str
    label: Part
    dazed: bool

    def apply(self, state: State) -> None:
        state.cast[self.who].dazed = self.dazed
        state.stop_timers(self.who, self.label)

    def told(self) -> str:
        return f"{self.who} is {'now' if self.dazed else 'no longer'} dazed."


@game.hook
def time_is_up(table: Table, who: str, label: str) -> None:
    table.record(Dazed(who, label, False))


def refuse_out_of_turn(state: State, who: str) -> None:
    if kit.whose_turn(state) != who:
        raise Refused(f"It is not {who}'s turn.")


@game.command("brawl.attack", "{who} attacks {target}", dice=True, seat="who")
class Attack(Command):
    """Reach 13 with d20 + skill to deal 1d8. The dazed take the lower of two d20."""

    who: Who
    target: Who

    def run(self, table: Table) -> None:
        refuse_out_of_turn(table.state, self.who)
        dice = "2d20kl1 + skill" if table.state.cast[self.who].dazed else "d20 + skill"
        if kit.throw(table, self.who, dice, "attack", versus=13) >= 13:
            kit.change_figure(table, self.target, "hp", -kit.throw(table, self.who, "d8", "damage"))
        kit.end_turn(table)


@game.command("brawl.daze", "{who} dazes {target}", seat="who")
class Daze(Command):
    """Spend a trick, and the target is dazed until the end of their next turn."""

    who: Who
    target: Who

    def run(self, table: Table) -> None:
        refuse_out_of_turn(table.state, self.who)
        kit.refuse_if_short(table.state.counters(self.who), self.who, "tricks")
        kit.change_figure(table, self.who, "tricks", -1)
        table.record(Dazed(self.target, "dazed", True))
        kit.last_until(table, self.target, "dazed", "end", self.target)
        kit.end_turn(table)


@game.hook
def numbers(state: State, who: str) -> dict[str, int]:
    return {"skill": state.counters(who)["skill"].value} if who in state.cast else {}


@game.hook
def takes_turns(state: State, who: str) -> bool:
    return state.counters(who)["hp"].value > 0


def sides_standing(state: State) -> set[bool]:
    return {state.cast[who].hero for who in kit.in_order(state) if takes_turns(state, who)}


@game.hook
def waiting(state: State) -> kit.Waiting:
    fighting = len(sides_standing(state)) == 2
    return kit.awaited_turn(state, Attack, Daze) if fighting else kit.Waiting()


@game.hook
def scene(state: State) -> Sheet:
    return Sheet("The field", "scene", "", kit.sections(kit.turn_order(state)))


@game.sheets(lambda state: state.cast)
def fighter(state: State, it: Fighter) -> Sheet:
    rows = [figure.row(label) for label, figure in it.figures.items()]
    rows += [Row("dazed", note=kit.time_left(state, it.name, "dazed"))] * it.dazed
    kind = "hero" if it.hero else "foe"
    return Sheet(it.name, kind, "", (Section("Fighter", tuple(rows), "bars"),), seat=it.hero)


@game.metric("the heroes win", share=True)
def won(state: State) -> bool:
    return sides_standing(state) == {True}
