"""Salvage: divers bring up what they can from wrecks before the tide turns."""

from typing import Annotated

from attrs import define, field, frozen

from legendlog import kit
from legendlog.kit import Command, Event, Name, Range, Ref, Refused, Row, Section, Sheet


@frozen
class Settings(kit.Settings):
    air: Annotated[int, Range(1, 9), kit.About("The air that a diver starts with.")] = 4
    tide: Annotated[int, Range(1, 99), kit.About("The dives before the tide turns.")] = 10


@define
class Diver:
    name: str
    nerve: int
    air: int
    gold: int = 0


@define
class Wreck:
    name: str
    depth: int


@define
class State(kit.State):
    rules: Settings
    divers: dict[str, Diver] = field(factory=dict)
    wrecks: dict[str, Wreck] = field(factory=dict)
    dives: int = 0


OPENING = ("diver Ines nerve 2", "diver Tomo nerve 1", "wreck Heron depth 2")
game = kit.Game("salvage", "Salvage", State, Settings, opening=OPENING)


@game.event("salvage.signed_on", "{who} signs on, with nerve {nerve}.", tone="good")
class SignedOn(Event):
    who: str
    nerve: int
    air: int

    def apply(self, state: State) -> None:
        state.divers[self.who] = Diver(self.who, self.nerve, self.air)


@game.command(
    "salvage.diver", "diver {who} nerve {nerve}", examples=("diver Ines nerve 2",), joins=True
)
class SignOn(Command):
    """Add a diver to the crew."""

    who: Name
    nerve: Annotated[int, Range(0, 3)]

    def run(self, table: kit.Table[State]) -> None:
        kit.refuse_taken(self.who, game.names(table.state))
        table.record(SignedOn(self.who, self.nerve, table.state.rules.air))


@game.event("salvage.sighted", "{who} lies at depth {depth}.")
class Sighted(Event):
    who: str
    depth: int

    def apply(self, state: State) -> None:
        state.wrecks[self.who] = Wreck(self.who, self.depth)


@game.command("salvage.wreck", "wreck {who} depth {depth}", enters="who", title="New wreck")
class Sight(Command):
    """Find a wreck. The deeper it lies, the harder and the richer it is."""

    who: Name
    depth: Annotated[int, Range(1, 5)]

    def run(self, table: kit.Table[State]) -> None:
        table.record(Sighted(kit.numbered(self.who, game.names(table.state)), self.depth))


@game.sheets(lambda state: state.divers)
def diver(state: State, who: Diver) -> Sheet:
    rows = Row("Air", who.air, state.rules.air), Row("Nerve", who.nerve), Row("Gold", who.gold)
    status = "" if who.air else "drowned"
    return Sheet(who.name, "diver", status, (Section("Diver", rows, "bars"),), seat=True)


@game.sheets(lambda state: state.wrecks)
def wreck(state: State, it: Wreck) -> Sheet:
    return Sheet(it.name, "wreck", "", (Section("Wreck", (Row("Depth", it.depth),)),))


@kit.step
def outcome(rules: Settings, total: int) -> str:
    return "trouble" if total < 6 else "scraps" if total < 9 else "haul"


def judged(faces: tuple[int, ...], rules: Settings, added: int) -> str:
    return outcome(rules, sum(faces) + added)


@game.event("salvage.dived", "{who} dives on {wreck} and rolls {total}: {result}.")
class Dived(Event):
    who: str
    wreck: str
    modifiers: tuple[tuple[int, str], ...]
    total: int
    result: str

    def explain(self, state: State) -> kit.Explanation:
        odds = kit.odds(judged, (6, 6), state.rules, sum(n for n, _ in self.modifiers))
        rule = "2d6 + nerve - depth: 9 or more is a haul, 6 to 8 scraps, and less is trouble."
        return kit.Explanation(self.who, "a dive", rule, self.result, self.modifiers, odds)


@game.event("salvage.surfaced", "{who} is left with {air} air and {gold} gold.")
class Surfaced(Event):
    who: str
    air: int
    gold: int

    def apply(self, state: State) -> None:
        state.divers[self.who].air, state.divers[self.who].gold = self.air, self.gold


@game.event("salvage.tide_rose", "That was dive {dives}.", tone="quiet")
class TideRose(Event):
    dives: int

    def apply(self, state: State) -> None:
        state.dives = self.dives


@game.command(
    "salvage.dive",
    "{who} dives [on] {wreck}",
    dice=True,
    seat="who",
    each="who",
    rows=("Nerve", "Air"),
)
class Dive(Command):
    """Roll 2d6 + nerve - depth for gold. Anything but a haul costs air."""

    who: Annotated[Name, Ref("diver", lambda state, _: state.divers)]
    wreck: Annotated[Name, Ref("wreck", lambda state, _: state.wrecks)]

    def run(self, table: kit.Table[State]) -> None:
        state = table.state
        who, depth = state.divers[self.who], state.wrecks[self.wreck].depth
        if not who.air:
            raise Refused(f"{who.name} has drowned.")
        if state.dives >= state.rules.tide:
            raise Refused("The tide has turned.")
        modifiers = ((who.nerve, "nerve"), (-depth, "depth"), *table.bonuses())
        total = sum(table.roll(6, 2)) + sum(amount for amount, _ in modifiers)
        result = outcome(state.rules, total)
        table.report(Dived, who.name, self.wreck, modifiers, total, result)
        cost, gold = {"trouble": (2, 0), "scraps": (1, 1), "haul": (0, 2 * depth)}[result]
        table.record(Surfaced(who.name, max(0, who.air - cost), who.gold + gold))
        table.record(TideRose(state.dives + 1))


@game.hook
def waiting(state: State) -> kit.Waiting:
    able = tuple(n for n, who in state.divers.items() if who.air and n not in state.common.away)
    if not (able and state.wrecks) or state.dives >= state.rules.tide:
        return kit.Waiting()
    return kit.Waiting(f"{kit.listed(able, 'or')} may dive.", able, (Dive,))


@game.metric("gold brought up")
def gold(state: State) -> int:
    return sum(who.gold for who in state.divers.values())


@game.metric("someone drowns", share=True)
def drowned(state: State) -> bool:
    return any(not who.air for who in state.divers.values())


kit.corrections(game, air=(0, 9), gold=(0, 999), depth=(1, 5))
