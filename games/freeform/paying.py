"""Paying with a number of a sheet, such as gold. Unlike a loss, it needs enough."""

from typing import Annotated

from legendlog.games.freeform.figures import Lose, change
from legendlog.games.freeform.state import (
    HEALTH,
    WHY,
    Amount,
    Label,
    Receiver,
    State,
    Table,
    Who,
    figure_meant,
    figures_of,
    game,
)
from legendlog.kit import (
    Called,
    Command,
    GiveSome,
    Name,
    New,
    Ref,
    Refused,
    Shown,
    altered,
    change_count,
    plain,
    same,
)


def _refuse_if_short(table: Table, who: str, label: str, amount: int) -> None:
    if (has := table.state.creatures[who].figures[label].value) < amount:
        raise Refused(f"{who} has {has:,} {label}, which is too few. `loses` takes it anyway.")


def _move(table: Table, who: str, what: str, by: int) -> None:
    """It is a number if the sheet has one of that name, and else a counted thing."""
    if label := same(what, figures_of(table.state, who)):
        if by < 0:
            _refuse_if_short(table, who, label, -by)
        change(table, who, label, by)
    else:
        change_count(table, who, what, by)


def _holdings(state: State, who: str) -> list[str]:
    return [*figures_of(state, who), *state.common.counts.get(who, ())]


@game.command(
    "freeform.spend",
    "{who} spends|uses|pays {amount} {counter} " + WHY,
    "{who} spends|uses|loses a|an {counter}",
    examples=("mira spends 2 gold", "mira uses a spell slot"),
    each="who",
    title="Spend",
    rank="rare",
)
class Spend(Command):
    """Lose some of a counter or a number, if there is enough."""

    who: Who
    counter: Label
    amount: Amount = 1
    why: str | None = None

    def stands_for(self, table: Table) -> list[Command]:
        _refuse_if_short(table, self.who, self.counter, self.amount)
        return [Lose(self.who, self.counter, self.amount, self.why)]


def _counters(state: State, who: str) -> list[str]:
    figures = state.counters(who).items()
    return [k for k, it in figures if it.most and not it.clock and plain(k) not in HEALTH]


@game.command(
    "freeform.use",
    "{who} uses {counter}",
    examples=("thorin uses second wind",),
    seat="who",
    each="who",
    title="Use one",
    rank="typed",
)
class Use(Command):
    """Lose 1 of a counter, if there is any left."""

    who: Who
    counter: Annotated[Name, Ref("counter", _counters, of="who")]

    def stands_for(self, table: Table) -> list[Command]:
        return Spend(self.who, self.counter).stands_for(table)


@game.command(
    "freeform.pay",
    "{who} gives|pays {amount} {counter} to {to} [for {why}]",
    "{who} gives|pays {to} {amount} {counter} [for {why}]",
    "{to} takes|steals|gets|gains {amount} {counter} from {who}",
    examples=("mira gives 5 gold to thorin",),
    seat="who",
    each="to",
    title="Pay",
    rank="rare",
)
class Pay(Command):
    """Hand over what is a number on either sheet. On the other, it may be a counted thing."""

    who: Receiver
    counter: Annotated[Name, Ref("number", _holdings, "who", new=True)]
    amount: Amount
    to: Receiver
    why: str | None = None

    def understood(self, table: Table) -> Command:
        counted = self.counter in table.state.common.counts.get(self.who, ())
        both = counted and same(self.counter, figures_of(table.state, self.who))
        for who in () if both else (self.who, self.to):
            if label := figure_meant(table.state, who, self.counter):
                return altered(self, counter=label)
        return GiveSome(self.who, self.counter, self.to, self.amount, self.why).understood(table)

    def run(self, table: Table) -> None:
        if self.to == self.who:
            raise Refused(f"{self.who} already has it.")
        _move(table, self.who, self.counter, -self.amount)
        _move(table, self.to, self.counter, self.amount)


@game.command(
    "freeform.buy",
    "{who} buys [{bought}] {goods} for {amount} {counter}",
    examples=("mira buys 3 torches for 2 gold",),
    title="Buy with a counter",
    rank="rare",
)
class Buy(Command):
    """Pay with a number for a counted thing."""

    who: Who
    counter: Annotated[Label, Shown("paid in")]
    amount: Annotated[Amount, Shown("price")]
    goods: Annotated[Name, Called("thing"), New("thing"), Shown("what is bought")]
    bought: Annotated[Amount, Shown("how many are bought")] = 1

    def run(self, table: Table) -> None:
        _move(table, self.who, self.counter, -self.amount)
        _move(table, self.who, self.goods, self.bought)
