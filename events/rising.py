"""The events of Rising Legends, and the records that they carry."""

from typing import Annotated, Literal

from attrs import frozen

from legendlog.events.base import Event, event
from legendlog.events.fields import About, Length, Name, Prose, Range

Attribute = Literal["savvy", "athletics", "weird"]
ObstacleKind = Literal["monster", "hazard", "weirdness"]
ItemKind = Literal["gear", "magic", "helper"]
Fate = Literal["scarred", "traumatized", "crippled", "in debt", "spiritless", "dead"]
Status = Literal[
    "standing",
    "taken out",
    "fate due",
    "crippling due",
    "debt due",
    "spiritless",
    "dead",
    "legend",
]
Danger = Annotated[int, Range(1, 10)]

ATTRIBUTES: tuple[Attribute, ...] = ("savvy", "athletics", "weird")


@frozen
class Settings:
    keywords: Annotated[
        Literal["any", "literal"],
        About("any: one or more keywords give two d20. literal: two or more give only one."),
    ] = "any"
    danger: Annotated[
        Literal["forced", "both"],
        About("forced: danger is added to forced rolls. both: also to rolls made to overcome."),
    ] = "forced"
    least_progress: Annotated[
        int, Range(0, 1), About("The least that a success lowers danger by.")
    ] = 0
    wake_at: Annotated[
        int, Range(0, 1), About("What the fallen attribute stands at after a fate.")
    ] = 0
    trauma: Annotated[
        Literal["d20", "all"],
        About("d20: trauma adds 3 to d20 rolls. all: also to fate rolls, up to 6."),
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


@event("rising.world_chosen")
class WorldChosen(Event):
    world: World


@event("rising.character_created")
class CharacterCreated(Event):
    who: str
    savvy: int
    athletics: int
    weird: int
    keywords: tuple[str, ...]
    supplies: tuple[Item, ...]


@event("rising.keyword_rolled")
class KeywordRolled(Event):
    who: str
    face: int
    choices: int
    keyword: str


@event("rising.keyword_learned")
class KeywordLearned(Event):
    who: str
    keyword: str


@event("rising.item_gained")
class ItemGained(Event):
    who: str
    item: Item


@event("rising.item_lost")
class ItemLost(Event):
    who: str
    name: str


@event("rising.adventure_begun")
class AdventureBegun(Event):
    title: str


@event("rising.adventure_ended")
class AdventureEnded(Event):
    finished: bool


@event("rising.fame_gained")
class FameGained(Event):
    who: str
    amount: int
    fame: int
    rewards: int
    keywords: int


@event("rising.reward_given")
class RewardGiven(Event):
    who: str
    reward: str
    attribute: Attribute | None
    by: int


@event("rising.legend_risen")
class LegendRisen(Event):
    who: str


@event("rising.obstacle_appeared")
class ObstacleAppeared(Event):
    who: str
    kind: ObstacleKind
    danger: int
    harms: Attribute | None
    proof_against: tuple[Attribute, ...]


@event("rising.danger_lowered")
class DangerLowered(Event):
    who: str
    danger: int


@event("rising.obstacle_ended")
class ObstacleEnded(Event):
    who: str
    how: Literal["overcome", "fled", "victorious", "gone"]


@event("rising.turn_taken")
class TurnTaken(Event):
    who: str
    opens_round: bool


@event("rising.next_named")
class NextNamed(Event):
    who: str


@event("rising.tested")
class Tested(Event):
    """A d20 roll under an attribute."""

    who: str
    attribute: Attribute
    score: int
    faces: tuple[int, ...]
    keywords: tuple[str, ...]
    additions: tuple[tuple[int, str], ...]
    """Each amount added to the die, and where it came from."""
    margin: int
    outcome: Literal["failure", "success", "style"]
    aim: Literal["act", "resist", "overcome"]
    against: str | None
    """The obstacle, or what the character set out to do."""


@event("rising.plan_failed")
class PlanFailed(Event):
    who: str
    obstacle: str
    reason: str | None


@event("rising.harm_rolled")
class HarmRolled(Event):
    who: str
    victim: str
    attribute: Attribute
    score: int
    face: int
    additions: tuple[tuple[int, str], ...]
    damage: int


@event("rising.harmed")
class Harmed(Event):
    who: str
    attribute: Attribute
    damage: int
    score: int


@event("rising.taken_out")
class TakenOut(Event):
    who: str
    attribute: Attribute


@event("rising.victim_held")
class VictimHeld(Event):
    """The victim stays down for as long as this obstacle is there."""

    who: str
    victim: str


@event("rising.fate_due")
class FateDue(Event):
    who: str


@event("rising.fate_rolled")
class FateRolled(Event):
    who: str
    face: int
    added: int
    fate: Fate


@event("rising.fate_met")
class FateMet(Event):
    who: str
    fate: Fate
    status: Status
    trauma: int


@event("rising.crippled")
class Crippled(Event):
    who: str
    attribute: Attribute
    maximum: int
    score: int


@event("rising.debt_set")
class DebtSet(Event):
    who: str
    condition: str


@event("rising.debt_broken")
class DebtBroken(Event):
    who: str


@event("rising.trauma_eased")
class TraumaEased(Event):
    who: str
    sessions: int


@event("rising.rested")
class Rested(Event):
    days: int


@event("rising.healed")
class Healed(Event):
    who: str
    attribute: Attribute
    amount: int
    score: int
    by: Literal["rest", "medicine", "waking"]


Figure = Literal[
    "savvy",
    "athletics",
    "weird",
    "max savvy",
    "max athletics",
    "max weird",
    "fame",
    "trauma",
    "rewards due",
    "keywords due",
    "danger",
]
Listing = Literal["keyword", "scar", "debt", "reward"]


@event("rising.figure_corrected")
class FigureCorrected(Event):
    who: str
    figure: Figure
    value: int


@event("rising.status_corrected")
class StatusCorrected(Event):
    who: str
    status: Status


@event("rising.listing_corrected")
class ListingCorrected(Event):
    who: str
    listing: Listing
    entries: tuple[str, ...]
