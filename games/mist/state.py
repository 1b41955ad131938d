"""What is true in a campaign of Legend in the Mist."""

from typing import Annotated

from attrs import define, field, frozen

from legendlog import kit
from legendlog.games.mist.terms import (
    FELLOWSHIP,
    THEMES,
    Activity,
    Ending,
    Limit,
    Outcome,
    Presence,
    Settings,
    TagKind,
    Until,
    marked,
)
from legendlog.kit import Library, NameChanged, Person, Row, SessionOpened, Words

History = list[Row]
"""When, what happened, and why."""


@define
class Tag:
    name: Words
    kind: TagKind
    theme: Words | None = None
    until: Until | None = None
    strong: bool = False
    scratched: bool = False
    boxes: tuple[int, ...] = ()
    helps: bool | None = None
    """Whether it favours the heroes, if anyone has said."""
    limit: Words | None = None
    """The limit that a status is assigned to."""
    companion: str | None = None

    @property
    def tier(self) -> int:
        return self.boxes[-1] if self.boxes else 0

    def __str__(self) -> str:
        return f"{self.name}-{self.tier}" if self.boxes else self.name


@define
class Theme:
    name: str
    quest: str
    improve: int = 0
    milestone: int = 0
    abandon: int = 0
    improvements: int = 0
    """Earned, and not yet taken."""
    ended: Ending | None = None
    """How its Quest ended, until the theme evolves."""
    specials: tuple[str, ...] = ()
    history: History = field(factory=list)


@define
class Holder:
    """Whatever carries tags. Its statuses are among them."""

    name: str
    tags: dict[Words, Tag] = field(factory=dict)
    themes: Annotated[dict[str, Theme], Library()] = field(factory=dict)
    gone: dict[Words, tuple[Words, Words]] = field(factory=dict)
    """How each former tag was last lost or reworded, and why."""

    def tags_of(self, theme: str) -> list[Tag]:
        return [tag for tag in self.tags.values() if self.theme_of(tag) == theme]

    def theme_of(self, tag: Tag) -> str | None:
        """The theme that a tag is in. The tags of the Fellowship's own theme do not name it."""
        shared = self.name == FELLOWSHIP and tag.kind not in ("story", "status")
        return tag.theme or (FELLOWSHIP if shared else None)

    @property
    def story_themes(self) -> list[str]:
        named = {tag.theme: None for tag in self.tags.values() if tag.theme}
        return [name for name in named if name not in self.themes]


@define
class Owed:
    number: int
    cause: Words = "an action"
    lessened: int | None = None
    """None until the hero reacts."""


@define
class Hero(Holder):
    owed: dict[int, Owed] = field(factory=dict)
    incurred: int = 0
    """The number of the latest Consequences."""
    power: int = 0
    """Still to spend."""
    promise: int = 0
    fulfillments: int = 0
    moments: tuple[Words, ...] = ()
    activities: tuple[Activity, ...] = ()
    """Those taken in this camp."""
    offers: dict[str, Words] = field(factory=dict)
    """The tag that each helper will add to this hero's next roll."""
    retired: bool = False
    scars: int = 0
    """The themes that were sacrificed for good before the hero was brought here."""

    @property
    def oldest_owed(self) -> Owed | None:
        return next(iter(self.owed.values()), None)

    @property
    def themes_lacking(self) -> int:
        """How many more themes the hero needs before acting."""
        return max(0, THEMES - self.scars - len(self.themes))


@define
class Attempt:
    hero: str
    purpose: Words
    outcome: Outcome
    owed: int | None
    dealt: Words | None = None


@frozen
class Consequence:
    """One that a foe lists under a Threat."""

    threat: str
    text: str
    marks: tuple[str, ...]
    number: int | None = None
    """Its place in the foe's whole list, of which the players may know only a part."""


@define
class Feature(Holder):
    """An enemy, a place or a challenge."""

    kind: Presence = "enemy"
    limits: Annotated[tuple[Limit, ...], Library()] = ()
    immune: tuple[Words, ...] = ()
    threats: tuple[Words, ...] = ()
    """Those that it can make."""
    consequences: Annotated[tuple[Consequence, ...], Library()] = ()
    rolls: list[Attempt] = field(factory=list)
    person: Person | None = None
    """Who or where it is between scenes."""

    def limit_of(self, status: Tag) -> Limit | None:
        """The lowest that a status counts toward."""
        fitting = (n for n in self.limits if n.status in (None, status.limit or status.name))
        return min(fitting, key=lambda limit: limit.tier, default=None)

    def progress(self, limit: Limit) -> Tag:
        """The statuses that count toward a limit, stacked as one. For `any`, the highest alone."""
        statuses = [tag for tag in self.tags.values() if tag.boxes]
        if not limit.status:
            return max(statuses, key=lambda tag: tag.tier, default=Tag("any", "status"))
        boxes: tuple[int, ...] = ()
        for tag in statuses:
            for box in tag.boxes if (tag.limit or tag.name) == limit.status else ():
                boxes = marked(boxes, box)
        return Tag(limit.status, "status", boxes=boxes)


@define
class Threat:
    ignored: int = 0
    foe: str | None = None
    words: Words | None = None
    """As its foe lists it."""


@define
class State(kit.State):
    rules: Settings
    heroes: dict[str, Hero] = field(factory=dict)
    fellowship: Holder = field(
        factory=lambda: Holder(FELLOWSHIP, themes={FELLOWSHIP: Theme(FELLOWSHIP, "")})
    )
    stage: dict[str, Feature] = field(factory=dict)
    offstage: dict[str, Feature] = field(factory=dict)
    threats: dict[Words, Threat] = field(factory=dict)
    session: int = 0
    scene: Words | None = None
    round: int = 0
    camp: int | None = None
    """While the heroes are in camp: what its length adds to a camp action."""

    def holder(self, name: str) -> Holder:
        if name == FELLOWSHIP:
            return self.fellowship
        return self.heroes.get(name) or self.stage.get(name) or self.offstage[name]

    def present(self) -> list[Hero]:
        return [
            hero
            for hero in self.heroes.values()
            if not (hero.themes_lacking or hero.retired or hero.name in self.common.away)
        ]

    def foes(self) -> list[Feature]:
        return [feature for feature in self.stage.values() if feature.kind != "place"]

    def overcome_by(self, holder: Holder) -> Tag | None:
        """The status that has reached a limit."""
        if not self.rules.on("statuses"):
            return None
        if isinstance(holder, Feature):
            for limit in holder.limits:
                if (status := holder.progress(limit)).tier >= limit.tier:
                    return status
        elif isinstance(holder, Hero):
            for tag in holder.tags.values():
                if tag.boxes and tag.tier >= self.rules.limit:
                    return tag
        return None

    def remember(self, theme: Theme, what: str, why: str = "") -> None:
        when = f"Session {self.session}" if self.session else "At the start"
        theme.history.append(Row(f"{when}, {self.scene}" if self.scene else when, what, None, why))


game = kit.Game(
    "mist",
    "Legend in the Mist",
    State,
    Settings,
    opening=("party from wayfarers", "scene Ford with fog", "challenge Crossing with deep water"),
)
game.revision(
    2,
    "A roll names the statuses that it leaves out, and a status says when it counts toward no "
    "limit. Under the full rules, each hero chooses activities in a camp, an abandoned theme is "
    "replaced, and the Fellowship's power tags only help.",
)
game.revision(3, "A listed Consequence keeps its number when the players are shown it.")
game.preset(
    "full",
    "The full rules: statuses with tiers, Power to spend, reactions, burning tags, the tracks and "
    "camps. Without it, a campaign plays the one-page rules.",
    rules="full",
)

Table = kit.Table[State]


@game.on(SessionOpened)
def _count_session(event: SessionOpened, state: State) -> None:
    state.session += 1


@game.on(NameChanged)
def _forget_a_namesake(event: NameChanged, state: State) -> None:
    if event.name in state.heroes or event.name in state.stage:
        state.offstage.pop(event.name, None)
