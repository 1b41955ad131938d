"""What the table keeps track of: what anyone can see of a creature, and its figures."""

from collections.abc import Collection
from typing import Annotated, Literal

from attrs import define, field, frozen

from legendlog import kit
from legendlog.games.fifth.blocks import Ability, Block, Effect, Trait
from legendlog.kit import About, Figure, Library, Name, Ref, Screened, Shown, Words

Side = Literal["character", "ally", "foe"]
Life = Literal["up", "dying", "stable", "dead", "defeated"]
Look = Literal["unhurt", "hurt", "bloodied"]


@frozen
class Settings(kit.Settings):
    edition: Annotated[
        Literal["2024", "2014"],
        About("Whose rules hold for surprise, potions, concentration, exhaustion and hit dice."),
        Shown("Edition"),
    ] = "2024"
    foe_figures: Annotated[
        Literal["hidden", "shown"],
        About("Whether the players see the hit points, AC and actions of each new foe."),
        Shown("Foes' figures"),
    ] = "hidden"


@frozen
class Held:
    """An effect that a creature has."""

    effect: Effect
    save: tuple[Ability, int] | None = None
    """The ability and the DC of a save that ends it, at the end of each of the creature's turns."""
    by_hand: bool = False
    """The referee put it there, so no rest takes it away."""
    worse: tuple[Effect, ...] = ()
    """These take its place if that save fails."""


@frozen
class Tie:
    """An effect on `who` that ends if `by` stops concentrating or, for a grapple, cannot act."""

    who: str
    label: Words
    by: str
    concentration: bool


@define
class Creature:
    """What anyone at the table can see of a character, an ally or a foe."""

    name: str
    side: Side
    life: Life = "up"
    look: Look = "unhurt"
    successes: int = 0
    failures: int = 0
    effects: Annotated[dict[str, Held], Library()] = field(factory=dict)
    exhaustion: int = 0
    concentration: Annotated[tuple[str, int] | None, Library()] = None
    """The spell, and the level of its slot."""
    reacted: bool = False
    began: int = -1
    """The latest of its turns whose recharges and regeneration have been played."""
    xp: int = 0
    text: Annotated[tuple[Trait, ...], Library()] = ()
    """All of its stat block that is not played. The players never get a foe's."""


@define
class Figures:
    """A creature's numbers. The players' state lacks those of a foe, unless they are shown."""

    block: Annotated[Block, Library()]
    hp: int
    most_hp: int
    temp: int = 0
    counters: Annotated[dict[str, Figure], Library()] = field(factory=dict)
    holding: tuple[Words, ...] = ()
    """The reactions that are not to be used for it."""
    scorched: bool = False
    """It has taken damage that stops its next regeneration."""

    @property
    def drained(self) -> int:
        """What has come off its hit point maximum, until a long rest."""
        return self.block.hp - self.most_hp


@define
class State(kit.TurnState):
    rules: Settings
    creatures: dict[str, Creature] = field(factory=dict)
    figures: dict[str, Figures] = field(factory=dict)
    ties: list[Tie] = field(factory=list)
    turn: list[tuple[str, Words, Words]] = field(factory=list)
    """Who has used what in the present turn, and what it took."""

    def fighters(self) -> Collection[str]:
        return [name for name, who in self.creatures.items() if who.life not in OUT]

    def counters(self, who: str) -> dict[str, Figure]:
        return self.figures_of(who).counters

    def figures_of(self, who: str) -> Figures:
        if who not in self.figures:
            raise Screened(who)
        return self.figures[who]

    def leave_the_order(self, who: str) -> None:
        """If it was their turn, what anyone has used in it is forgotten."""
        if kit.whose_turn(self) == who:
            self.turn.clear()
        self.order.pop(who, None)

    def present(self, *sides: Side) -> list[Creature]:
        """The creatures of some sides who are neither away nor dead or defeated."""
        return [
            who
            for who in self.creatures.values()
            if who.side in sides and who.life not in OUT and who.name not in self.common.away
        ]


OUT = ("dead", "defeated")

Table = kit.Table[State]

game = kit.Game(
    "fifth",
    "5E compatible",
    State,
    Settings,
    opening=("party from lanterns-1", "bring in 3 goblin warriors"),
)
game.take(kit.TURNS)
game.take(kit.COUNTERS, screened=True)


def _in_play(state: State, _: str) -> Collection[str]:
    return state.fighters()


def _is_out(state: State, _: str, typed: str) -> str | None:
    found = kit.matches(typed, state.creatures, fragment=True)
    who = state.creatures[min(found, key=len)] if found else None
    return f"{who.name} is {who.life}." if who and who.life in OUT else None


Who = Annotated[Name, Ref("creature", _in_play, fragment=True, missing=_is_out)]
"""A creature that is neither dead nor defeated."""
Anyone = Annotated[Name, Ref("creature", lambda state, _: state.creatures, fragment=True)]


@game.hook
def screen(state: State) -> dict[str, Figures]:
    return state.figures
