"""The plain lines for hit points, and death saves."""

from typing import Annotated

from attrs import field, frozen

from legendlog import kit
from legendlog.games.fifth.blocks import DamageType
from legendlog.games.fifth.economy import Used, used
from legendlog.games.fifth.health import (
    change_life,
    count_death_saves,
    give_temp_hp,
    harm,
    heal,
    set_hp,
)
from legendlog.games.fifth.moves import EDGES, Advantage
from legendlog.games.fifth.rolls import D20Rolled, D20Test, save_test
from legendlog.games.fifth.state import OUT, Anyone, Creature, State, Table, Who, game
from legendlog.kit import Command, Event, Explanation, Range, Refused, Shown, Told, Words, altered

Amount = Annotated[int, Range(0, 100_000)]
_HP = "hp|hit [points|point]"
_KIND = "[magical {magical}] [{kind}]"
_HOW = "[halved|half {halved}] [critical {critical}] [from {cause}]"


@game.event("fifth.dealt")
class Dealt(Event):
    """What a plain line does to a foe, in words that need none of its figures."""

    who: str
    amount: int
    what: Words
    harms: bool

    def told(self) -> str:
        return f"{self.who} is {'dealt' if self.harms else 'given'} {self.amount} {self.what}."


def _tell(table: Table, who: Creature, amount: int, what: str, harms: bool = False) -> None:
    if who.side == "foe":
        table.report(Dealt, who.name, amount, what, harms)


@frozen(slots=False)
class _Harm(Command):
    kind: Annotated[DamageType | None, Shown("type", "at hand")] = field(default=None, kw_only=True)
    halved: Annotated[bool, Shown("halved, as for a save", "tucked")] = field(
        default=False, kw_only=True
    )
    magical: Annotated[bool, Shown(place="tucked")] = field(default=False, kw_only=True)
    critical: Annotated[bool, Shown("from a critical hit", "tucked")] = field(
        default=False, kw_only=True
    )
    cause: Annotated[str | None, Shown("from", "tucked")] = field(default=None, kw_only=True)

    def deal(self, table: Table, who: Creature, amount: int) -> None:
        amount = max(0, amount) // (1 + self.halved)
        _tell(table, who, amount, f"{self.kind} damage" if self.kind else "damage", harms=True)
        harm(table, who, {self.kind: amount}, self.magical, self.critical)


@game.command(
    "fifth.take",
    "{who} takes {amount} " + _KIND + " [damage|dmg] " + _HOW,
    "{cause} hits {who} for {amount} " + _KIND + " [damage|dmg]",
    "{who} loses {amount} " + _HP,
    examples=("pip takes 9 fire damage", "goblins take 14 cold damage halved"),
    dice=True,
    each="who",
    title="Damage",
    rank="first",
    rows=("hp", "looks"),
)
class Take(_Harm):
    """Take damage, after resistances and temporary hit points."""

    who: Who
    amount: Amount

    def run(self, table: Table) -> None:
        self.deal(table, table.state.creatures[self.who], self.amount)


@game.command(
    "fifth.take_rolled",
    "{who} takes {dice} " + _KIND + " damage|dmg " + _HOW,
    examples=("pip takes 2d6 bludgeoning damage",),
    dice=True,
    rank="typed",
)
class TakeRolled(_Harm):
    """Roll dice once, and have each of those named take that much damage."""

    who: tuple[Who, ...]
    dice: str

    def understood(self, table: Table) -> Command:
        return altered(self, dice=kit.read_dice(self.dice))

    def run(self, table: Table) -> None:
        victims = [table.state.creatures[name] for name in dict.fromkeys(self.who)]
        if not victims:
            raise Refused("Say who takes the damage.")
        amount = kit.throw(table, victims[0].name, self.dice, "damage taken")
        for who in (who for who in victims if who.life not in OUT):
            self.deal(table, who, amount)


def _heal(table: Table, who: Creature, amount: int) -> None:
    _tell(table, who, amount, "hp")
    heal(table, who, amount)


@game.command(
    "fifth.heal",
    "{who} heals|regains {amount} [" + _HP + "]",
    "{who} gains|gets {amount} " + _HP,
    examples=("pip heals 5",),
    seat="who",
    each="who",
    rank="first",
    rows=("hp", "looks"),
)
class Heal(Command):
    """Regain hit points, up to the maximum. Any at all wake the dying."""

    who: Who
    amount: Annotated[int, Range(1, 100_000)]

    def run(self, table: Table) -> None:
        _heal(table, table.state.creatures[self.who], self.amount)


@game.command(
    "fifth.heal_rolled",
    "{who} heals|regains {dice} [" + _HP + "]",
    examples=("pip heals 2d4+2",),
    dice=True,
    each="who",
    rank="typed",
)
class HealRolled(Command):
    """Roll dice, and regain that many hit points."""

    who: Who
    dice: str

    def understood(self, table: Table) -> Command:
        return altered(self, dice=kit.read_dice(self.dice))

    def run(self, table: Table) -> None:
        _heal(
            table, table.state.creatures[self.who], kit.throw(table, self.who, self.dice, "healing")
        )


@game.command(
    "fifth.temp_hp",
    "{who} gains|gets|has {amount} temp|temporary " + _HP,
    examples=("pip gains 5 temp hp",),
    seat="who",
    each="who",
    title="Temporary hit points",
)
class GainTempHp(Command):
    """Gain temporary hit points. They do not add up: the greater number stays."""

    who: Who
    amount: Annotated[int, Range(1, 100_000)]

    def run(self, table: Table) -> None:
        who = table.state.creatures[self.who]
        _tell(table, who, self.amount, "temp hp")
        give_temp_hp(table, who, self.amount)


@game.command(
    "fifth.set_hp",
    "set {who} hp [to] {amount}",
    "{who} is at {amount} " + _HP,
    examples=("set pip hp to 20",),
    dice=True,
    screened=True,
    title="Set hit points",
    rank="rare",
)
class SetHp(Command):
    """Set hit points, past the rules. It also brings back the dead, or a drained maximum."""

    who: Anyone
    amount: Amount

    def run(self, table: Table) -> None:
        who, figures = table.state.creatures[self.who], table.state.figures_of(self.who)
        kit.refuse_unless_within(self.who, "hp", self.amount, 0, figures.block.hp)
        set_hp(table, who, self.amount)


def _death_save(natural: int, total: int) -> str:
    if natural in (1, 20):
        return "two failures" if natural == 1 else "a recovery"
    return "a success" if total >= 10 else "a failure"


@game.event("fifth.death_save_rolled")
class DeathSaveRolled(D20Rolled):
    who: str

    def told(self) -> Told:
        outcome = _death_save(self.natural, self.total)
        good = outcome in ("a success", "a recovery")
        return Told(
            f"{self.who} rolls a death save: {self.sum}, {outcome}.", "good" if good else "bad"
        )

    def explain(self, state: State) -> Explanation:
        rule = "10 or more succeeds. A natural 1 is two failures, and a 20 gives 1 hit point."
        odds = self.odds(_death_save, ("two failures", "a failure", "a success", "a recovery"))
        outcome = _death_save(self.natural, self.total)
        return self.explained(self.who, "a death save", rule, outcome, odds)


def roll_death_save(table: Table, who: Creature, test: D20Test) -> None:
    if kit.whose_turn(table.state) == who.name:
        table.record(Used(who.name, "the roll", "death save"))
    throw = save_test(table.state, who, test).roll(table)
    table.report(DeathSaveRolled, *throw, who.name)
    match _death_save(throw[0], throw[1]):
        case "a recovery":
            heal(table, who, 1)
        case "a success":
            count_death_saves(table, who, 1, 0)
        case failed:
            count_death_saves(table, who, 0, 2 if failed == "two failures" else 1)


@game.command(
    "fifth.death_save",
    "{who} rolls|makes [a] death save|saving [throw] " + EDGES,
    examples=("pip rolls death save",),
    dice=True,
    seat="who",
    each="who",
    rank="first",
    rows=("Death saves",),
)
class DeathSave(Command):
    """Roll for life at 0 hit points. Three successes are stable, and three failures are death."""

    who: Who
    advantage: Annotated[Advantage, Shown(place="tucked")] = False
    disadvantage: Annotated[bool, Shown(place="tucked")] = False

    def run(self, table: Table) -> None:
        state, who = table.state, table.state.creatures[self.who]
        if who.life != "dying":
            raise Refused(f"{self.who} is not dying.")
        if self.who in state.order and (acting := kit.whose_turn(state)) != self.who:
            raise Refused(f"It is {acting}'s turn. {self.who} rolls on their own.")
        if used(state, self.who, "death save"):
            raise Refused(f"{self.who} has rolled for this turn.")
        roll_death_save(table, who, D20Test(table.bonuses(), self.advantage, self.disadvantage))


@game.command(
    "fifth.stabilise",
    "{who} is stable|stabilised|stabilized",
    examples=("pip is stable",),
    title="Make stable",
    rows=("Death saves",),
    asks=True,
)
class Stabilise(Command):
    """Stop a creature's death saves, as a healer's kit or a DC 10 Medicine check does."""

    who: Who

    def run(self, table: Table) -> None:
        if (who := table.state.creatures[self.who]).life != "dying":
            raise Refused(f"{self.who} is not dying.")
        change_life(table, who, "stable")
