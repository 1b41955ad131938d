"""What comes between fights: rests, hit dice and experience."""

from typing import Annotated, Literal

from legendlog import kit
from legendlog.games.fifth.conditions import Exhausted, end, stop_concentrating
from legendlog.games.fifth.economy import HIT_DICE, LONG_REST, OWN_TURN, SHORT_REST, uses
from legendlog.games.fifth.health import HpChanged, heal, set_hp, set_most_hp
from legendlog.games.fifth.state import OUT, Creature, State, Table, Who, game
from legendlog.kit import Command, Event, Range, Refused, Shown, Told

Length = Literal["short", "long"]


@game.event("fifth.rested", "{who} takes a {length} rest.")
class Rested(Event):
    who: str
    length: Length


def _refuse_in_a_fight(state: State, who: Creature) -> None:
    if who.name in state.order:
        raise Refused("The fight is not over. First: end fight")
    if who.life in OUT or who.life == "dying":
        raise Refused(f"{who.name} is {who.life}, and cannot rest.")


def _rest(table: Table, who: Creature, length: Length) -> None:
    state, figures = table.state, table.state.figures_of(who.name)
    table.report(Rested, who.name, length)
    if not figures.hp:
        set_hp(table, who, 1, by=1)
    stop_concentrating(table, who)
    for label, held in [*who.effects.items()]:
        lasts = held.by_hand and not (held.save or kit.time_left(state, who.name, label))
        if label in who.effects and label != "petrified" and (label == "prone" or not lasts):
            end(table, who.name, label)
    kit.refill(table, who.name, OWN_TURN, SHORT_REST, *[LONG_REST] * (length == "long"))
    for action in figures.block.actions:
        if action.limit and action.limit.recharge and not figures.counters[uses(action)].value:
            kit.change_figure(table, who.name, uses(action), action.limit.uses)
    if length == "long":
        _sleep(table, who)


def _sleep(table: Table, who: Creature) -> None:
    """Under the 2014 rules, only half of all hit dice come back."""
    figures = table.state.figures_of(who.name)
    if figures.drained:
        set_most_hp(table, who, figures.block.hp)
    heal(table, who, figures.block.hp - figures.hp)
    if figures.temp:
        table.record(HpChanged(who.name, 0, figures.hp, figures.block.hp, 0))
    if (dice := figures.counters.get(HIT_DICE)) and dice.most and dice.value < dice.most:
        regained = dice.most if table.state.rules.edition == "2024" else max(1, dice.most // 2)
        kit.change_figure(table, who.name, HIT_DICE, min(regained, dice.most - dice.value))
    if who.exhaustion:
        table.record(Exhausted(who.name, who.exhaustion - 1))


@game.command(
    "fifth.rest",
    "{length} rest",
    "{who} takes a {length} rest",
    examples=("short rest", "pip takes a long rest"),
    each="who",
    title="Rest",
    asks=True,
)
class TakeRest(Command):
    """The party rests, or one creature does. After a short rest, each may spend hit dice."""

    length: Annotated[Length, Shown("how long")]
    who: Annotated[Who | None, Shown("only this one")] = None

    def run(self, table: Table) -> None:
        state = table.state
        resting = [state.creatures[self.who]] if self.who else state.present("character", "ally")
        if not resting:
            raise Refused("There is nobody in the party.")
        for who in resting:
            _refuse_in_a_fight(state, who)
        for who in resting:
            _rest(table, who, self.length)


@game.command(
    "fifth.hit_dice",
    "{who} spends|rolls|uses {amount} hit dice|die",
    "{who} spends|rolls|uses a hit die",
    examples=("pip spends 2 hit dice",),
    dice=True,
    seat="who",
    each="who",
    rows=(HIT_DICE,),
)
class SpendHitDice(Command):
    """Heal in a short rest, by each die and the Constitution modifier."""

    who: Who
    amount: Annotated[int, Range(1, 20), Shown("how many")] = 1

    def run(self, table: Table) -> None:
        who, figures = table.state.creatures[self.who], table.state.figures_of(self.who)
        _refuse_in_a_fight(table.state, who)
        if not (figures.block.hit_dice and HIT_DICE in figures.counters):
            raise Refused(f"{self.who} has no hit dice. Give a level: {self.who} has level 3")
        if figures.hp == figures.most_hp:
            raise Refused(f"{self.who} is unhurt.")
        kit.refuse_if_short(figures.counters, self.who, HIT_DICE, self.amount)
        kit.change_figure(table, self.who, HIT_DICE, -self.amount)
        die = f"1d{figures.block.hit_dice.sides} {figures.block.modifier('con'):+}"
        rolls = [kit.throw(table, self.who, die, "a hit die") for _ in range(self.amount)]
        heal(table, who, sum(max(1, total) for total in rolls))


def _counters(state: State, who: str) -> list[str]:
    return [*state.figures[who].counters] if who in state.figures else []


@game.command(
    "fifth.spend",
    "{who} spends [{amount}] {label}",
    "{who} regains {back} [{amount}] {label}",
    examples=("mira spends level 2 slots", "mira regains 1 level 1 slots"),
    seat="who",
    screened=True,
    title="Spend or regain",
    asks=True,
)
class Spend(Command):
    """Change a counter by hand, as for a spell that is kept as text."""

    who: Who
    label: Annotated[kit.Name, kit.Ref("counter", _counters, of="who", fragment=True)]
    amount: Annotated[int, Range(1, 9), Shown("how many")] = 1
    back: Annotated[bool, kit.Granted(), Shown("regain them")] = False

    def run(self, table: Table) -> None:
        if not self.back:
            kit.refuse_if_short(table.state.counters(self.who), self.who, self.label, self.amount)
        kit.change_figure(table, self.who, self.label, self.amount if self.back else -self.amount)


@game.event("fifth.xp_gained")
class XpGained(Event):
    who: str
    amount: int

    def apply(self, state: State) -> None:
        state.creatures[self.who].xp += self.amount

    def told(self) -> Told:
        return Told(f"{self.who} gains {self.amount:,} xp.", "good")


def share_xp(table: Table, amount: int) -> None:
    """Divide experience evenly among the characters who are here and alive, rounding down."""
    party = table.state.present("character")
    for who in party if party and amount >= len(party) else ():
        table.record(XpGained(who.name, amount // len(party)))


Xp = Annotated[int, Range(1, 10_000_000)]


@game.command(
    "fifth.xp",
    "{who} gains|gets|earns {amount} xp|experience",
    examples=("party gains 100 xp",),
    each="who",
    title="Gain experience",
    rank="rare",
)
class GainXp(Command):
    """Each one named gains that much experience."""

    who: Who
    amount: Xp

    def run(self, table: Table) -> None:
        table.record(XpGained(self.who, self.amount))


@game.command(
    "fifth.share_xp",
    "share [out] {amount} xp|experience",
    "party shares {amount} xp|experience",
    examples=("share 400 xp",),
    title="Share out experience",
    rank="rare",
)
class ShareXp(Command):
    """Divide experience among the party. `end fight` does so for the fallen foes."""

    amount: Xp

    def run(self, table: Table) -> None:
        if not table.state.present("character"):
            raise Refused("There is nobody in the party.")
        share_xp(table, self.amount)
