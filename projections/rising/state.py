"""What is true in a campaign of Rising Legends."""

from attrs import define, field

from legendlog.events.rising import Attribute, Item, ObstacleKind, Settings, Status, World

OUT_OF_PLAY: frozenset[Status] = frozenset({"spiritless", "dead", "legend"})


@define
class Character:
    name: str
    scores: dict[Attribute, int]
    maximum: dict[Attribute, int]
    keywords: list[str]
    items: dict[str, Item]
    status: Status = "standing"
    fallen: Attribute | None = None
    """The attribute that last took the character out."""
    trauma: int = 0
    """Sessions still to suffer, this one included."""
    fame: int = 0
    rewards_due: int = 0
    keywords_due: int = 0
    rewards: list[str] = field(factory=list)
    scars: list[str] = field(factory=list)
    debts: list[str] = field(factory=list)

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
class State:
    rules: Settings
    world: World = field(factory=lambda: World("No world"))
    characters: dict[str, Character] = field(factory=dict)
    obstacles: dict[str, Obstacle] = field(factory=dict)
    adventure: str | None = None
    adventures: int = 0
    """How many have ended, well or badly."""
    acted: list[str] = field(factory=list)
    """Who has had a turn this round, in order."""
    named: str | None = None
    """Whom the last to act named to go next."""

    def standing(self) -> list[str]:
        return [who.name for who in self.characters.values() if who.status == "standing"]

    def yet_to_act(self) -> list[str]:
        acted = self.acted
        return [
            name
            for name, who in self.characters.items()
            if name not in acted and who.status == "standing"
        ]

    def may_act(self) -> list[str]:
        """Popcorn order: whoever was named, or anyone yet to act, or else the last to act."""
        if waiting := self.yet_to_act():
            return [self.named] if self.named and self.named in waiting else waiting
        standing = self.standing()
        return self.acted[-1:] if self.acted and self.acted[-1] in standing else standing
