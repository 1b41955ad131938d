"""What a freeform table keeps track of."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal

from attrs import define, field

from legendlog import kit
from legendlog.games.freeform.outcomes import NamedRoll
from legendlog.kit import (
    Figure,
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

DEAD = "dead"
MOST = 1_000_000_000
HEALTH = ("hp", "hit points", "health")
TEMPORARY = tuple(f"{word} {label}" for word in ("temp", "temporary") for label in HEALTH)

Kind = Literal["character", "foe"]
Amount = Annotated[int, Range(1, MOST)]
Value = Annotated[int, Range(-MOST, MOST)]


@define
class Creature:
    name: str
    kind: Kind
    figures: Annotated[dict[str, Figure], Library()] = field(factory=dict)
    tags: list[Words] = field(factory=list)
    dice: Annotated[dict[str, str], Library()] = field(factory=dict)

    def label(self, spellings: Collection[str]) -> str | None:
        """The label of its figure that is called one of those."""
        return next((label for label in self.figures if plain(label) in spellings), None)


@define
class Clock:
    name: str
    figure: Figure


@define
class State(kit.TurnState):
    creatures: dict[str, Creature] = field(factory=dict)
    clocks: dict[str, Clock] = field(factory=dict)
    rolls: Annotated[dict[str, NamedRoll], Library()] = field(factory=dict)
    scene: Words = ""

    def fighters(self) -> Collection[str]:
        return self.creatures

    def counters(self, who: str) -> dict[str, Figure]:
        return self.creatures[who].figures


Table = kit.Table[State]

game = Game(
    "freeform",
    "Freeform",
    State,
    opening=("party from delvers", "rolls from two-dice", "foe Goblin hp 7/7, ac 15"),
    has_rules=False,
)
game.take(kit.INITIATIVE)
game.take(kit.TURNS, dice=False)
game.take(kit.COUNTERS)
game.take(kit.RESTS)
game.revision(
    2,
    "A foe at 0 hp takes no turns, damage comes off temp hp first, and a secret tag stays secret "
    "when it is handed over.",
)


def figures_of(state: State, who: str) -> Iterable[str]:
    return state.creatures[who].figures if who in state.creatures else ()


def figure_meant(state: State, who: str, typed: str) -> str | None:
    """The label of the figure that is meant: `a spell slot` is spell slots, `hit points` is hp."""
    known = [*figures_of(state, who)]
    words = without_article(typed)
    alike = next((group for group in (HEALTH, TEMPORARY) if plain(words) in group), ())
    health = (label for label in known if plain(label) in alike)
    return either_number(typed, known) or either_number(words, known) or next(health, None)


def figure_gained(state: State, who: str, typed: str) -> str | None:
    """Anyone starts temp hp from 0, and a character any plain number of the party's, such as xp."""
    if plain(typed) in TEMPORARY and who in state.creatures:
        return figure_meant(state, who, typed) or TEMPORARY[0]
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
    return [*HEALTH, *TEMPORARY, *(f"max {label}" for label in labels)]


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


@game.hook
def named_dice(state: State, who: str) -> dict[str, str]:
    return state.creatures[who].dice if who in state.creatures else {}


def is_down(who: Creature) -> bool:
    """Whether it is a foe with no hp left."""
    label = who.label(HEALTH)
    return bool(who.kind == "foe" and label and who.figures[label].value <= 0)


def is_up(who: Creature) -> bool:
    """Whether a creature is still in the fight."""
    return not is_down(who) and DEAD not in who.tags
