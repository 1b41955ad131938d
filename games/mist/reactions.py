"""Reactions and sacrifices: the rolls that are about what something costs."""

from collections.abc import Iterator
from typing import Annotated

from legendlog.games.mist.consequences import ConsequencesLessened, owe
from legendlog.games.mist.fields import Who, able, in_play, require
from legendlog.games.mist.helping import modifiers, with_help
from legendlog.games.mist.power import InvokedTags, Modifiers, count_tags, judge, left_out
from legendlog.games.mist.reach import Allowable, Burnable, refuse_a_tag_as_purpose
from legendlog.games.mist.rolls import FULL, Might, aim, odds_at, roll
from legendlog.games.mist.spending import lapse
from legendlog.games.mist.state import State, Table, game
from legendlog.games.mist.terms import Outcome
from legendlog.kit import (
    Command,
    Event,
    Explanation,
    Granted,
    Length,
    Refused,
    Shown,
    Told,
    Words,
    added,
)

_PRICES: dict[Outcome, Told] = {
    "success": Told("a success, at a lesser price", "good"),
    "mixed": Told("a success, at the full price", "fate"),
    "failure": Told("a failure, at the full price", "fate"),
}


@game.command(
    "mist.react",
    f"{{who}} reacts|resists [to] {{purpose}} [{{tags}}] {FULL}",
    f"{{who}} reacts|resists [{{tags}}] {FULL}",
    examples=('oriel reacts "grab the rope" +steady hands',),
    dice=True,
    seat="who",
    each="who",
    title="React",
    rank="first",
)
class React(Command):
    """Before Consequences are dealt, lessen them by Power on 7-9, or 1 more on 10+. Full rules."""

    who: Who
    purpose: str = ""
    tags: InvokedTags = ()
    burning: Annotated[Burnable | None, Shown("burn a tag for +3", "tucked")] = None
    might: Might = 0
    allowing: Annotated[Allowable | None, Granted(), Shown("weakness that helps", "tucked")] = None

    def understood(self, table: Table) -> Command:
        refuse_a_tag_as_purpose(table.state, [self.who], self.purpose, (t.tag for t in self.tags))
        return self

    def form_warnings(self, table: Table) -> Iterator[str]:
        return left_out(table.state, (self.who,), (each.tag for each in self.tags))

    def run(self, table: Table) -> None:
        require(table.state, "reactions", "reactions")
        hero, heroes = able(table.state, self.who), (self.who,)
        owed = next((owed for owed in hero.owed.values() if owed.lessened is None), None)
        if not owed:
            settled = "has already reacted, or owes a price that no reaction lessens"
            why = settled if hero.owed else "has no Consequences coming to react to"
            raise Refused(f"{hero.name} {why}.")
        invoked = with_help(table, heroes, self.tags)
        tags = count_tags(table.state, heroes, invoked, self.burning, self.allowing)
        others = modifiers(table, tags)
        result, power = roll(table, heroes, self.purpose, "reaction", tags, self.might, others)
        by = 0 if result == "failure" else max(1, power) + (result == "success")
        table.record(ConsequencesLessened(hero.name, owed.number, by))


@game.event("mist.sacrificed")
class Sacrificed(Event):
    who: str
    price: Words
    purpose: Words
    modifiers: Modifiers
    faces: tuple[int, ...]
    outcome: Outcome

    @property
    def added(self) -> int:
        return sum(amount for amount, _ in self.modifiers)

    def told(self) -> Told:
        text, tone = _PRICES[self.outcome]
        dice = f"{self.faces[0]} + {self.faces[1]}{added(self.modifiers)}"
        offer = f"{self.who} offers {self.price}{aim(self.purpose)}"
        return Told(f"{offer}: {dice} = {sum(self.faces) + self.added}, {text}.", tone)

    def explain(self, state: State) -> Explanation:
        return Explanation(
            self.who,
            f"a sacrifice of {self.price}",
            "2d6 with no Power: 10 or more succeeds at a lesser price, 7 to 9 succeeds at the full "
            "price, and 6 or less fails at the full price.",
            self.outcome,
            self.modifiers,
            odds_at(state.rules, self.added),
        )


@game.command(
    "mist.sacrifice",
    "{who} sacrifices {price} [to {purpose}]",
    examples=("bram sacrifices his hammer to hold the door",),
    dice=True,
    title="Sacrifice",
    rank="rare",
)
class Sacrifice(Command):
    """Roll 2d6 with no Power. The price is then owed, as Consequences past reaction. Full rules."""

    who: Who
    price: Annotated[str, Length(150)]
    purpose: str = ""

    def run(self, table: Table) -> None:
        require(table.state, "sacrifice", "sacrifices")
        hero, others = in_play(table.state, self.who), modifiers(table)
        faces = table.roll(6, 2)
        result = judge(table.state.rules, sum(faces), sum(amount for amount, _ in others))
        table.report(Sacrificed, self.who, self.price, self.purpose, others, faces, result)
        price = "a lesser price than" if result == "success" else "the full price of"
        number = owe(table, self.who, f"{price} {self.price}")
        table.record(ConsequencesLessened(self.who, number, 0))
        lapse(table, hero)
