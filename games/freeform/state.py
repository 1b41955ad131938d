"""What a freeform table keeps track of."""

from collections.abc import Iterable
from typing import Annotated, Literal

from attrs import define, field, frozen

from legendlog import kit
from legendlog.games.freeform.outcomes import NamedRoll
from legendlog.kit import (
    Game,
    Library,
    Name,
    Range,
    Ref,
    Words,
    either_number,
    matches,
    plain,
    without_article,
)

MOST = 1_000_000_000
HEALTH = ("hp", "hit points", "health")

Kind = Literal["character", "foe"]
Amount = Annotated[int, Range(1, MOST)]
Value = Annotated[int, Range(-MOST, MOST)]


@frozen
class Figure:
    """A number. With `most` it is a counter or a clock, and stays from 0 to that."""

    value: Value
    most: Amount | None = None
    clock: bool = False

    def __str__(self) -> str:
        return str(self.value) if self.most is None else f"{self.value}/{self.most}"

    def moved(self, by: int) -> "Figure":
        low, high = (-MOST, MOST) if self.most is None else (0, self.most)
        return Figure(max(low, min(high, self.value + by)), self.most, self.clock)


@define
class Creature:
    name: str
    kind: Kind
    figures: Annotated[dict[str, Figure], Library()] = field(factory=dict)
    tags: list[Words] = field(factory=list)


@define
class Clock:
    name: str
    figure: Figure


@define
class Place:
    """Someone's place in the turn order."""

    initiative: int | None
    turns: int
    """How many they have had. Each has a count of their own, so a hidden one bends nothing."""


@define
class State(kit.State):
    creatures: dict[str, Creature] = field(factory=dict)
    clocks: dict[str, Clock] = field(factory=dict)
    order: dict[str, Place] = field(factory=dict)
    rolls: Annotated[dict[str, NamedRoll], Library()] = field(factory=dict)
    scene: Words = ""


Table = kit.Table[State]

game = Game(
    "freeform",
    "Freeform",
    State,
    opening=("party from delvers", "rolls from two-dice", "foe Goblin hp 7/7, ac 15"),
    has_rules=False,
)


def figures_of(state: State, who: str) -> Iterable[str]:
    return state.creatures[who].figures if who in state.creatures else ()


def figure_meant(state: State, who: str, typed: str) -> str | None:
    """The label of the figure that is meant: `a spell slot` is spell slots, `hit points` is hp."""
    known = [*figures_of(state, who)]
    words = without_article(typed)
    health = (label for label in known if plain(words) in HEALTH and plain(label) in HEALTH)
    return either_number(typed, known) or either_number(words, known) or next(health, None)


def figure_gained(state: State, who: str, typed: str) -> str | None:
    """A character who lacks a plain number of the party's, such as xp, starts it from 0."""
    own = [*figures_of(state, who), *state.common.counts.get(who, ())]
    party = [it for it in state.creatures.values() if it.kind == "character"]
    if (label := figure_meant(state, who, typed)) or who not in (it.name for it in party):
        return label
    shared = ((it, figure_meant(state, it.name, typed)) for it in party)
    label = next((found for it, found in shared if found and not it.figures[found].most), None)
    return None if not label or either_number(label, own) or matches(typed, own) else label


def a_maximum(state: State, who: str, typed: str) -> str | None:
    """The advice for a label such as `max hp`, if the sheet has hp and no figure of that name."""
    first, _, rest = plain(typed).partition(" ")
    label = first in ("max", "maximum") and figure_meant(state, who, rest)
    if label and not figure_meant(state, who, typed):
        return f"A maximum is set with its counter, as in: {who} has {label} 25/25"
    return None


@game.hook
def own_words(state: State) -> list[str]:
    labels = (label for who in state.creatures.values() for label in who.figures)
    return [*HEALTH, *(f"max {label}" for label in labels)]


WHY = "[:|for|from|because {why}]"

Who = Annotated[Name, Ref("character or foe", lambda state, _: state.creatures)]
Receiver = Annotated[Name, Ref("name", lambda state, _: [*state.creatures, *state.common.people])]
Label = Annotated[
    Name, Ref("number or counter", figures_of, of="who", beyond=figure_meant, missing=a_maximum)
]
Gained = Annotated[
    Name, Ref("number or counter", figures_of, of="who", beyond=figure_gained, missing=a_maximum)
]


def every_name(state: State) -> list[str]:
    return [*state.creatures, *state.clocks, *state.rolls, *state.common.people]


@game.hook
def numbers(state: State, who: str) -> dict[str, int]:
    return {label: state.creatures[who].figures[label].value for label in figures_of(state, who)}
