"""Making characters, new or seasoned."""

from fractions import Fraction
from pathlib import Path
from typing import Annotated

from attrs import frozen

from legendlog.games.rising.state import (
    ATTRIBUTES,
    Attribute,
    Character,
    Item,
    Keyword,
    State,
    Supply,
    Table,
    game,
)
from legendlog.games.rising.worlds import stocked
from legendlog.kit import (
    Carried,
    Command,
    Event,
    Explanation,
    FromFile,
    Length,
    Library,
    Name,
    New,
    Prose,
    Range,
    Refused,
    Shown,
    Words,
    change_count,
    listed,
    loader,
    plain,
    refuse_taken,
)

STARTING_SCORES = [6, 9, 12]
STARTING_KEYWORDS = 2

Fame = Annotated[int, Range(0, 99)]
Few = Annotated[int, Range(0, 100)]


@frozen
class Damage:
    savvy: Few = 0
    athletics: Few = 0
    weird: Few = 0


@frozen
class Member:
    name: Name
    savvy: int
    athletics: int
    weird: int
    keywords: tuple[Keyword, ...] = ()
    supplies: tuple[Item, ...] = ()
    fame: Fame | None = None
    """It makes a veteran, who may have any attributes and keywords, and the keys below."""
    damage: Damage | None = None
    trauma: Annotated[int, Range(0, 3)] | None = None
    scars: Few | None = None
    debts: tuple[Prose, ...] | None = None
    rewards: tuple[str, ...] | None = None
    carrying: tuple[Carried, ...] | None = None


@frozen
class Party:
    party: Annotated[tuple[Member, ...], Length(100)]
    name: str = "party"


@game.event("rising.character_created", tone="good")
class CharacterCreated(Event):
    who: str
    savvy: int
    athletics: int
    weird: int
    keywords: tuple[Words, ...]
    supplies: Annotated[tuple[Item, ...], Library()]

    def apply(self, state: State) -> None:
        scores: dict[Attribute, int] = {a: getattr(self, a) for a in ATTRIBUTES}
        items = {item.name: item for item in self.supplies}
        state.characters[self.who] = Character(
            self.who, scores, {**scores}, [*self.keywords], items
        )

    def told(self) -> str:
        scores = f"savvy {self.savvy}, athletics {self.athletics}, weird {self.weird}"
        carrying = f", carrying {listed(i.name for i in self.supplies)}" * bool(self.supplies)
        return f"{self.who} joins: {listed(self.keywords)}; {scores}{carrying}."


@game.event("rising.past_brought", "{who} has been on the road before, and has {fame} fame.")
class PastBrought(Event):
    who: str
    fame: int
    damage: Damage
    trauma: int
    scars: int
    debts: tuple[Words, ...]
    rewards: tuple[Words, ...]

    def apply(self, state: State) -> None:
        who = state.characters[self.who]
        who.scores = {a: who.maximum[a] - getattr(self.damage, a) for a in ATTRIBUTES}
        who.fame, who.trauma = self.fame, self.trauma
        who.debts, who.rewards = [*self.debts], [*self.rewards]
        who.scars = [f"Scar {n + 1}" for n in range(self.scars)]


@game.event(
    "rising.keyword_rolled", "{who} rolls for a keyword: {face} on a d{choices} is {keyword}."
)
class KeywordRolled(Event):
    who: str
    face: int
    choices: int
    keyword: Words

    def explain(self, state: State) -> Explanation:
        chance = Fraction(1, self.choices)
        rule = (
            f"One of the {self.choices} keywords of {state.world.name} that are new to {self.who}."
        )
        odds = ("another keyword", 1 - chance), (self.keyword, chance)
        return Explanation(self.who, "a keyword", rule, self.keyword, odds=odds, luck=False)


def roll_keyword(table: Table, who: str, known: list[str]) -> str:
    choices = [word for word in table.state.world.keywords if word not in known]
    (face,) = table.roll(len(choices))
    table.report(KeywordRolled, who, face, len(choices), choices[face - 1])
    return choices[face - 1]


def refuse_if_few_keywords(state: State, known: list[str], wanted: int) -> None:
    if wanted > 0 and len(set(state.world.keywords).difference(known)) < wanted:
        raise Refused(f"{state.world.name} has too few keywords left to roll. Choose them instead.")


def _check(member: Member) -> None:
    name, scores, chosen = member.name, [getattr(member, a) for a in ATTRIBUTES], member.keywords
    veteran = " A veteran, whose `fame` is given, can have others."
    if member.fame is None:
        if sorted(scores) != STARTING_SCORES:
            raise Refused(f"{name} needs a 12, a 9 and a 6, one in each attribute.{veteran}")
        if len(chosen) > STARTING_KEYWORDS:
            raise Refused(f"{name} starts with two different keywords.{veteran}")
        if member.damage or member.trauma or member.scars or member.debts or member.rewards:
            raise Refused(f"{name} has a past, and so needs `fame` too, even if it is 0.")
    for attribute, score in zip(ATTRIBUTES, scores, strict=True):
        if not max(1, getattr(member.damage, attribute, 0)) <= score <= 100:
            raise Refused(
                f"{name}'s {attribute} must be from 1 to 100, and no less than its damage."
            )
    if len(set(map(plain, chosen))) < len(chosen):
        raise Refused(f"{name} starts with two different keywords, and has one twice.")
    if len({plain(item.name) for item in member.supplies}) < len(member.supplies):
        raise Refused(f"{name} has two supplies of one name.")


def _admit(table: Table, members: tuple[Member, ...]) -> None:
    state = table.state
    taken = [*state.characters, *state.obstacles, *state.common.people]
    for member in members:
        refuse_taken(member.name, taken)
        taken.append(member.name)
        _check(member)
        refuse_if_few_keywords(state, [*member.keywords], STARTING_KEYWORDS - len(member.keywords))
    for m in members:
        keywords = list(m.keywords)
        while len(keywords) < STARTING_KEYWORDS:
            keywords.append(roll_keyword(table, m.name, keywords))
        supplies = tuple(stocked(state.world, item) for item in m.supplies)
        table.record(
            CharacterCreated(m.name, m.savvy, m.athletics, m.weird, (*keywords,), supplies)
        )
        if m.fame is not None:
            marks = m.trauma or 0, m.scars or 0, m.debts or (), m.rewards or ()
            table.record(PastBrought(m.name, m.fame, m.damage or Damage(), *marks))
        for thing in m.carrying or ():
            change_count(table, m.name, thing.name, thing.count)


_MORE = "[keywords {keywords}] [supplies {supplies}] [fame {fame}]"


@game.command(
    "rising.character",
    "character {who} {savvy} / {athletics} / {weird} " + _MORE,
    "character {who} [savvy {savvy}] [athletics {athletics}] [weird {weird}] " + _MORE,
    examples=(
        "character Edda 12/9/6 keywords nimble, stubborn supplies rope, padded coat",
        "character Fenn savvy 6 athletics 9 weird 12",
    ),
    dice=True,
    joins=True,
    title="Make a character",
)
class Create(Command):
    """Share 12, 9 and 6 among savvy, athletics and weird. Missing keywords are rolled.

    With `fame` they are a veteran, who may have other numbers and more keywords.
    """

    who: Annotated[Name, New()]
    savvy: Annotated[int, Shown(hint="12, 9 or 6")] = 0
    athletics: Annotated[int, Shown(hint="12, 9 or 6")] = 0
    weird: Annotated[int, Shown(hint="12, 9 or 6")] = 0
    keywords: tuple[Keyword, ...] = ()
    supplies: tuple[Supply, ...] = ()
    fame: Annotated[Fame | None, Shown("fame, for a veteran")] = None

    def run(self, table: Table) -> None:
        scores, supplies = (self.savvy, self.athletics, self.weird), tuple(map(Item, self.supplies))
        _admit(table, (Member(self.who, *scores, self.keywords, supplies, self.fame),))


@game.command(
    "rising.party",
    "party from {party}",
    examples=("party from nobodies",),
    dice=True,
    loads="party",
    title="Load a party",
    rank="rare",
)
class Gather(Command):
    """Make every character of a TOML file."""

    party: Annotated[Party, FromFile(loader(Party, Path(__file__).parent / "parties"))]

    def run(self, table: Table) -> None:
        if not self.party.party:
            raise Refused("That party has nobody in it.")
        _admit(table, self.party.party)
