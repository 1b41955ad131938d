"""The terms and the house rules of Legend in the Mist."""

from typing import Annotated, Literal

from attrs import frozen

from legendlog import kit
from legendlog.kit import About, Named, Part, Range, Shown, Value, Words

TagKind = Literal["power", "weakness", "story", "fellowship", "relationship", "status"]
Presence = Literal["enemy", "place", "challenge"]
Until = Literal["scene", "session", "used"]
Sign = Literal["+", "-"]
Outcome = Literal["failure", "mixed", "success"]
RollKind = Literal["quick", "detailed", "reaction", "camp"]
ThemeTrack = Literal["improve", "milestone", "abandon"]
Ending = Literal["fulfilled", "abandoned"]
Result = Literal["won", "lost", "left"]
Activity = Literal["rest", "reflection", "camp action"]

FELLOWSHIP = "Fellowship"
FROM_THE_START = "from the start"
A_RULING = "a ruling"
WAS_HIDDEN = "it was hidden"
A_STORY_THEME = "a story theme"
THEME_TYPES = ("Personality", "Circumstance", "Skill or Trade", "Devotion")
THEMES = 4
BOXES = 6
TRACK = 3
PROMISE = 5


@frozen
class Settings(kit.Settings):
    rules: Annotated[
        Literal["one-page", "full"],
        About("one-page or full. A rule that is unset is on only under full."),
        Shown("one-page or full rules"),
    ] = "one-page"
    doubles: Annotated[
        bool | None,
        About("Double 6 always succeeds; double 1 always fails."),
        Shown("double 1 and double 6"),
    ] = None
    statuses: Annotated[
        bool | None, About("Statuses with tiers, such as wounded-2."), Shown("statuses with tiers")
    ] = None
    burning: Annotated[
        bool | None, About("One tag in a roll may be burned for +3."), Shown("burning tags")
    ] = None
    tracks: Annotated[
        bool | None, About("Improve, Milestone, Abandon and Promise tracks."), Shown("theme tracks")
    ] = None
    might: Annotated[bool | None, About("Might adds or removes 3 or 6."), Shown("Might")] = None
    spending: Annotated[
        bool | None, About("A Detailed success spends its Power."), Shown("spending Power")
    ] = None
    reactions: Annotated[
        bool | None, About("A reaction roll lessens Consequences."), Shown("reaction rolls")
    ] = None
    fellowship: Annotated[
        bool | None, About("A theme that the heroes share."), Shown("the Fellowship")
    ] = None
    camping: Annotated[bool | None, About("The heroes can make camp."), Shown("making camp")] = None
    strengthen: Annotated[
        Literal["reword", "bonus"],
        About("reword: a strengthened tag only gets new words. bonus: it gives +2."),
        Shown("what strengthening does"),
    ] = "reword"
    limit: Annotated[
        int,
        Range(1, BOXES),
        About("The status tier that overcomes a hero."),
        Shown("a hero's limit"),
    ] = 5
    camp_tiers: Annotated[
        int,
        Range(0, BOXES),
        About("How far a rest lowers each status."),
        Shown("tiers that a rest lowers"),
    ] = 1
    allowing: Annotated[
        bool | None, About("The Narrator may let a weakness help."), Shown("weaknesses that help")
    ] = None
    together: Annotated[
        bool | None, About("Several heroes can act in one roll."), Shown("acting together")
    ] = None
    hedging: Annotated[
        bool | None,
        About("Trade Power between a roll and its spending."),
        Shown("caution and hedging"),
    ] = None
    sacrifice: Annotated[
        bool | None, About("A roll without Power, at a price."), Shown("sacrifice rolls")
    ] = None
    relationships: Annotated[
        bool | None, About("Tags that name a companion."), Shown("relationship tags")
    ] = None
    story_themes: Annotated[
        bool | None, About("Small themes outside the four."), Shown("story themes")
    ] = None
    challenges: Annotated[
        bool | None,
        About("Immunities, and statuses assigned to limits."),
        Shown("immunities and assigned statuses"),
    ] = None
    activities: Annotated[
        bool | None, About("Each hero chooses what to do in a camp."), Shown("activities in camp")
    ] = None
    helping: Annotated[
        bool, About("A helper adds one of their tags to a roll."), Shown("help from a companion")
    ] = True
    modifiers: Annotated[
        bool,
        About("The Narrator may add a modifier, with a reason."),
        Shown("the Narrator's modifiers"),
    ] = True

    def on(self, rule: str) -> bool:
        chosen: bool | None = getattr(self, rule)
        if chosen is not None:
            return chosen
        return self.rules == "full" and (rule != "activities" or self.revision > 1)


@frozen
class Counted(Value):
    """A tag as it stood in a roll."""

    name: Part
    sign: Sign
    amount: int
    """What it added to Power. A status that a higher one outranks adds 0."""
    kind: TagKind
    holder: Named
    theme: Words | None = None
    tier: int | None = None
    burned: bool = False

    def __str__(self) -> str:
        return f"{self.name}-{self.tier}" if self.tier else self.name


@frozen
class Limit:
    status: str | None
    """None for any status."""
    tier: int

    def __str__(self) -> str:
        return f"{self.status or 'any'}-{self.tier}"


def marked(boxes: tuple[int, ...], tier: int) -> tuple[int, ...]:
    """Mark that box, or the next free one above it."""
    free = [box for box in range(tier, BOXES + 1) if box not in boxes]
    return tuple(sorted([*boxes, *free[:1]]))
