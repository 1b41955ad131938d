"""Rest and medicine."""

from typing import Annotated, Literal

from legendlog.games.rising.belongings import ItemLost
from legendlog.games.rising.state import (
    ATTRIBUTES,
    Attribute,
    Carried,
    Character,
    State,
    Table,
    Who,
    game,
    in_play,
    refuse_if_in_danger,
    standing,
)
from legendlog.kit import Command, Event, Range, Refused, Shown, count, step


@game.event("rising.rested")
class Rested(Event):
    days: int

    def told(self) -> str:
        return f"{count(self.days, 'day')} of rest."


@game.event(
    "rising.healed", "{who} regains {amount} {attribute} by {by}, and is at {score}.", tone="good"
)
class Healed(Event):
    who: str
    attribute: Attribute
    amount: int
    score: int
    by: Literal["rest", "medicine", "waking"]

    def apply(self, state: State) -> None:
        state.characters[self.who].scores[self.attribute] = self.score


@step
def mend(table: Table, who: Character, days: int, first: Attribute | None) -> None:
    """Rest: one point a day in all, to `first` and then to the lowest attribute."""
    scores, maximum = who.scores, who.maximum
    hurt = [(a != first, scores[a], n) for n, a in enumerate(ATTRIBUTES) if scores[a] < maximum[a]]
    for _, score, n in sorted(hurt):
        if amount := min(days, maximum[ATTRIBUTES[n]] - score):
            days -= amount
            table.record(Healed(who.name, ATTRIBUTES[n], amount, score + amount, "rest"))


@game.command(
    "rising.rest",
    "party|everyone rests [[for] {days} days|day] [healing {first}]",
    "{who} rests [[for] {days} days|day] [healing {first}]",
    examples=("party rests 3 days", "ash rests 2 days healing weird", "party rests"),
    title="Rest",
)
class Rest(Command):
    """Regain one point a day in all, the lowest attribute first. Without days, rest until whole."""

    who: Who | None = None
    days: Annotated[int, Range(1, 10_000)] | None = None
    first: Annotated[Attribute | None, Shown("what heals first")] = None

    def run(self, table: Table) -> None:
        state = table.state
        refuse_if_in_danger(state)
        resting = [standing(state, self.who)] if self.who else state.characters.values()
        hurt = [who for who in resting if who.scores != who.maximum and who.status == "standing"]
        damage = [sum(who.maximum.values()) - sum(who.scores.values()) for who in hurt]
        if (days := self.days or max(damage, default=0)) <= 0:
            raise Refused(
                "There is no damage to rest off. Give a number of days to pass them anyway."
            )
        table.report(Rested, days)
        for who in hurt:
            mend(table, who, days, self.first)


@game.command(
    "rising.heal",
    "{who} heals|regains {amount} {attribute} [using up {item}]",
    examples=("ash heals 3 athletics", "ash heals 2 athletics using up bandages"),
    each="who",
    title="Heal",
    rank="first",
)
class Heal(Command):
    """Medicine, or the like, restores what the referee says. It does not wake the fallen."""

    who: Who
    amount: Annotated[int, Range(1, 100)]
    attribute: Attribute
    item: Annotated[Carried | None, Shown("item that is used up")] = None

    def run(self, table: Table) -> None:
        who, attribute = in_play(table.state, self.who), self.attribute
        score = who.scores[attribute]
        if (amount := min(self.amount, who.maximum[attribute] - score)) <= 0:
            raise Refused(f"{who.name}'s {attribute} is not damaged.")
        table.record(Healed(who.name, attribute, amount, score + amount, "medicine"))
        if self.item:
            table.record(ItemLost(who.name, self.item))
