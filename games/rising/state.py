"""The terms, the house rules and the state of Rising Legends."""

from typing import Annotated, Literal

from attrs import define, field, frozen

from legendlog import kit
from legendlog.kit import (
    About,
    Length,
    Library,
    Name,
    Part,
    Prose,
    Range,
    Ref,
    Refused,
    Shown,
    Words,
    listed,
)

Attribute = Literal["savvy", "athletics", "weird"]
ObstacleKind = Literal["monster", "hazard", "weirdness"]
ItemKind = Literal["gear", "magic", "helper"]
Status = Literal[
    "standing", "taken out", "fate due", "crippling due", "debt due", "spiritless", "dead", "legend"
]
Danger = Annotated[int, Range(1, 10)]
Additions = tuple[tuple[int, Part], ...]
"""Each amount added to a die, and where it came from."""

ATTRIBUTES: tuple[Attribute, ...] = ("savvy", "athletics", "weird")
OUT_OF_PLAY = frozenset({"spiritless", "dead", "legend", "away"})


@frozen
class Settings(kit.Settings):
    keywords: Annotated[
        Literal["any", "literal"],
        About("any: one or more keywords give two d20. literal: two or more give only one."),
        Shown("dice for keywords"),
    ] = "any"
    danger: Annotated[
        Literal["forced", "both"],
        About("forced: danger is added to forced rolls. both: also to rolls made to overcome."),
        Shown("where danger counts"),
    ] = "forced"
    least_progress: Annotated[
        int,
        Range(0, 1),
        About("The least that a success lowers danger by."),
        Shown("least progress from a success"),
    ] = 0
    wake_at: Annotated[
        int,
        Range(0, 1),
        About("What the fallen attribute stands at after a fate."),
        Shown("score after a fate"),
    ] = 0
    trauma: Annotated[
        Literal["d20", "all"],
        About("d20: trauma adds 3 to d20 rolls. all: also to fate rolls, up to 6."),
        Shown("where trauma counts"),
    ] = "d20"


@frozen
class Item:
    name: Name
    kind: ItemKind = "gear"
    protects: Attribute | None = None
    """Harm to this attribute is lowered by `by`, always."""
    aids: Attribute | None = None
    """A roll under this attribute is lowered by `by`, when the item is used."""
    by: Annotated[int, Range(1, 20)] = 1

    @property
    def effect(self) -> str:
        effects = (("protects", self.protects), ("aids", self.aids))
        return ", ".join(f"{verb} {what} {self.by}" for verb, what in effects if what)


@frozen
class Threat:
    """An obstacle as a world describes it."""

    name: Name
    kind: ObstacleKind
    danger: Danger
    harms: Attribute | None = None
    proof_against: tuple[Attribute, ...] = ()
    """Plans that rest on these attributes cannot work."""
    about: Prose = ""


@frozen
class World:
    name: Name
    about: Prose = ""
    keywords: Annotated[tuple[Name, ...], Length(2_000)] = ()
    supplies: Annotated[tuple[Item, ...], Length(2_000)] = ()
    obstacles: Annotated[tuple[Threat, ...], Length(2_000)] = ()


NO_WORLD = World("No world")


@define
class Character:
    name: str
    scores: dict[Attribute, int]
    maximum: dict[Attribute, int]
    keywords: list[Words]
    items: Annotated[dict[str, Item], Library()]
    status: Status | Literal["away"] = "standing"
    left_as: Status = "standing"
    """While they are away: what they come back as."""
    fallen: Attribute | None = None
    """The attribute that last took the character out."""
    held: bool = False
    """Some obstacle keeps them down, though the players may not know which."""
    trauma: int = 0
    """Sessions still to suffer, this one included."""
    fame: int = 0
    rewards_due: int = 0
    keywords_due: int = 0
    rewards: list[Words] = field(factory=list)
    scars: list[Words] = field(factory=list)
    debts: list[Words] = field(factory=list)
    conditions: list[Words] = field(factory=list)

    @property
    def in_play(self) -> bool:
        return self.status not in OUT_OF_PLAY


@define
class Obstacle:
    name: str
    kind: ObstacleKind
    danger: int
    full_danger: int
    harms: Attribute | None
    proof_against: tuple[Attribute, ...]
    holds: tuple[str, ...] = ()
    """Those whom it took out."""


@define
class State(kit.State):
    rules: Settings
    world: Annotated[World, Library()] = NO_WORLD
    characters: dict[str, Character] = field(factory=dict)
    obstacles: dict[str, Obstacle] = field(factory=dict)
    adventure: Words | None = None
    adventures: int = 0
    """How many have ended, well or badly."""
    acted: list[str] = field(factory=list)
    """Who has had a turn this round, in order."""
    named: str | None = None
    """Whom the last to act named to go next."""

    def standing(self) -> list[str]:
        return [who.name for who in self.characters.values() if who.status == "standing"]

    def yet_to_act(self) -> list[str]:
        return [name for name in self.standing() if name not in self.acted]

    def may_act(self) -> list[str]:
        """Popcorn order: whoever was named, or anyone yet to act, or else the last to act."""
        standing = self.standing()
        if waiting := [name for name in standing if name not in self.acted]:
            return [self.named] if self.named and self.named in waiting else waiting
        return self.acted[-1:] if self.acted and self.acted[-1] in standing else standing

    def unsettled(self) -> Character | None:
        """The first whose fate is still to be settled."""
        for who in self.characters.values():
            if who.status in _PENDING:
                return who
        return None


game = kit.Game(
    "rising",
    "Rising Legends",
    State,
    Settings,
    opening=("party from nobodies", 'adventure "The toll"', "obstacle Troll monster 4 harms savvy"),
)
game.revision(
    2,
    "An obstacle that finds no other there starts a new round, and the fallen stay down while "
    "a hidden obstacle holds them.",
)


def _is_a_character(state: State, _: str, typed: str) -> str | None:
    if who := kit.same(typed, state.characters):
        return (
            f"{who} is no obstacle. A character `overcomes OBSTACLE with athletics`, `flees`, "
            "`sits out` or `retires`, and dies by a fate or a ruling."
        )
    return None


Table = kit.Table[State]
Who = Annotated[Name, Ref("character", lambda state, _: state.characters)]
Which = Annotated[Name, Ref("obstacle", lambda state, _: state.obstacles, missing=_is_a_character)]
Carried = Annotated[Name, Ref("item", lambda state, who: state.characters[who].items, of="who")]
Keyword = Annotated[Name, Ref("keyword", lambda state, _: state.world.keywords, new=True)]
Supply = Annotated[
    Name, Ref("supply", lambda state, _: (item.name for item in state.world.supplies), new=True)
]

_PENDING = {
    "fate due": "{0} must roll a fate ({0} rolls fate).",
    "crippling due": "The referee picks what is crippled (cripple {0} in ATTRIBUTE).",
    "debt due": "The referee sets Death's condition ({0} owes CONDITION).",
}
_CANNOT = {
    "taken out": "{} is taken out, and can do nothing until the obstacle is gone.",
    "spiritless": "{} is spiritless, and has left play.",
    "dead": "{} is dead.",
    "legend": "{} is a Legend, and has left play.",
    "away": "{} is away.",
}


def pending(who: Character) -> str:
    return _PENDING[who.status].format(who.name)


def standing(state: State, name: str) -> Character:
    who = state.characters[name]
    if who.status != "standing":
        raise Refused(_CANNOT.get(who.status, "").format(name) or pending(who))
    return who


def in_play(state: State, name: str) -> Character:
    who = state.characters[name]
    if not who.in_play:
        raise Refused(_CANNOT[who.status].format(name))
    return who


def refuse_if_unsettled(state: State) -> None:
    if who := state.unsettled():
        raise Refused(f"First: {pending(who)}")


def refuse_if_in_danger(state: State) -> None:
    if state.obstacles:
        raise Refused(f"The party still faces {listed(state.obstacles)}.")
    refuse_if_unsettled(state)
