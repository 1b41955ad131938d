"""How a theme grows, by a Milestone or by an improvement."""

from collections.abc import Iterable
from typing import Annotated

from legendlog.games.mist.fields import (
    Grower,
    Held,
    NewTag,
    Which,
    Why,
    Wording,
    growing,
    require,
    whose,
)
from legendlog.games.mist.marking import refuse_repeats
from legendlog.games.mist.marks import TagGained, reword
from legendlog.games.mist.state import Holder, State, Table, Tag, Theme, game
from legendlog.games.mist.terms import FELLOWSHIP, THEME_TYPES, TRACK, Settings
from legendlog.games.mist.tracks import ImprovementsDue, QuestEnded, TrackMarked
from legendlog.kit import (
    Command,
    Event,
    Part,
    Prose,
    Refused,
    Shown,
    Words,
    numbered,
    same,
    sentence,
)

_GROWTH = (
    "[[adding|gaining] [a|the] weakness {weakness}] [adding|gaining {adding}] "
    "[strengthening {strengthening} "
    "[as {wording}]] [because {why}]"
)
_SPECIAL = "[[adding] special [improvement] {special}]"


@game.event("mist.tag_strengthened", tone="good")
class TagStrengthened(Event):
    who: str
    tag: Part
    wording: Words
    why: Words

    def apply(self, state: State) -> None:
        reworded = f" as “{self.wording}”" if self.wording != self.tag else ""
        what = f"strengthened “{self.tag}”{reworded}"
        reword(state, self.who, self.tag, self.wording, True, what, self.why)

    def told(self) -> str:
        reworded = f", which becomes “{self.wording}”" if self.wording != self.tag else ""
        return f"{self.who} strengthens “{self.tag}”{reworded}."


@game.event("mist.special_gained", tone="good")
class SpecialGained(Event):
    who: str
    theme: Words
    special: Words

    def apply(self, state: State) -> None:
        theme = state.holder(self.who).themes[self.theme]
        theme.specials += (self.special,)
        state.remember(theme, "gained a special improvement", self.special)

    def told(self) -> str:
        return sentence(f"{whose(self.who, self.theme)} has a special improvement: {self.special}")


def theme_name(kind: str, others: Iterable[str]) -> str:
    return numbered(same(kind, THEME_TYPES) or kind, others)


def questing(state: State, who: str, name: str) -> tuple[Holder, Theme]:
    owner, theme = growing(state, who, name)
    if theme.ended:
        raise Refused(f"That Quest is {theme.ended}. First: {next_step(state, owner, theme)}")
    return owner, theme


def must_be_replaced(rules: Settings, theme: Theme) -> bool:
    return theme.ended == "abandoned" and rules.revision > 1 and rules.on("tracks")


def next_step(state: State, owner: Holder, theme: Theme) -> str:
    """The line for a theme whose Quest has ended."""
    name = "" if owner is state.fellowship else f" {theme.name}"
    if must_be_replaced(state.rules, theme):
        kind = name and " with TYPE"
        return f"{owner.name} replaces{name or ' theme'}{kind} power TAGS weakness TAGS quest QUEST"
    return f"{owner.name} evolves{name} losing TAGS gaining TAGS quest QUEST"


def of_theme(owner: Holder, theme: str, name: str) -> Tag:
    if name not in owner.tags or (owner.tags[name].theme != theme and owner.name != FELLOWSHIP):
        raise Refused(f"“{name}” is not a tag of {whose(owner.name, theme)}.")
    return owner.tags[name]


def gain_in(
    table: Table, owner: Holder, theme: str, power: Iterable[str], weakness: Iterable[str], why: str
) -> None:
    shared = owner.name == FELLOWSHIP
    within = None if shared else theme
    for tag in power:
        table.record(TagGained(owner.name, tag, "fellowship" if shared else "power", why, within))
    for tag in weakness:
        table.record(TagGained(owner.name, tag, "weakness", why, within))


def _grow(table: Table, owner: Holder, theme: str, growth: "Milestone | Improve", why: str) -> None:
    who, old, new = owner.name, growth.strengthening, growth.adding or growth.weakness
    special = growth.special if isinstance(growth, Improve) else None
    why = f"{why}: {growth.why}" if growth.why else why
    if sum(map(bool, (growth.adding, growth.weakness, old, special))) != 1:
        raise Refused(
            "Say how the theme grows, in one way: `adding TAG`, `adding weakness TAG`, "
            "`strengthening TAG as WORDING` or, for an improvement, `special TEXT`."
        )
    if new:
        refuse_repeats(who, [new], owner.tags)
        gain_in(table, owner, theme, [new] * bool(growth.adding), [new] * (not growth.adding), why)
    elif special:
        table.record(SpecialGained(who, theme, special))
    elif old:
        tag, wording = of_theme(owner, theme, old), growth.wording or old
        if tag.kind == "weakness":
            raise Refused(f"“{old}” is a weakness, and only a power tag can be strengthened.")
        if wording == old and (tag.strong or table.state.rules.strengthen == "reword"):
            raise Refused(f"To strengthen “{old}” is to reword it: end with `as WORDING`.")
        refuse_repeats(who, [wording], owner.tags.keys() - {old})
        table.record(TagStrengthened(who, old, wording, why))


@game.command(
    "mist.milestone",
    f"{{who}} marks|reaches [a] milestone in|on {{theme}} {_GROWTH}",
    f"{{who}} marks|reaches [a] milestone {_GROWTH}",
    examples=(
        "oriel marks milestone in trade adding knows the fords because she found the causeway",
        'oriel marks milestone in trade strengthening current as "reads any water"',
    ),
    title="Mark a Milestone",
)
class Milestone(Command):
    """Progress on a Quest: add a tag or strengthen one.

    With tracks it marks the track instead, and the third mark fulfils the Quest.
    """

    who: Grower
    theme: Which = ""
    adding: Annotated[NewTag | None, Shown("new power tag")] = None
    strengthening: Annotated[Held | None, Shown("tag to strengthen")] = None
    wording: Annotated[Wording | None, Shown("its new words")] = None
    why: Why = ""
    weakness: Wording | None = None

    def run(self, table: Table) -> None:
        owner, theme = questing(table.state, self.who, self.theme)
        tracks, marks = table.state.rules.on("tracks"), theme.milestone + 1
        if tracks and (self.adding or self.strengthening or self.weakness):
            raise Refused("With tracks a Milestone is only a mark. Tags come from Improve marks.")
        table.record(TrackMarked(owner.name, theme.name, "milestone", marks, self.why))
        if not tracks:
            _grow(table, owner, theme.name, self, "a Milestone")
        elif marks >= TRACK:
            table.record(QuestEnded(owner.name, theme.name, theme.quest, "fulfilled", ""))


@game.command(
    "mist.improve",
    f"{{who}} improves {{theme}} {_GROWTH} {_SPECIAL}",
    examples=(
        "oriel improves trade adding night crossings",
        "oriel improves trade adding weakness vain",
        'oriel improves trade special "Once a session, she knows the depth at a glance"',
    ),
    seat="who",
    title="Take an improvement",
    rows=("Improvements due",),
)
class Improve(Command):
    """Full rules: for a full Improve track, take a power tag, a weakness or a special improvement.

    It can also strengthen a tag.
    """

    who: Grower
    theme: Which
    adding: Annotated[NewTag | None, Shown("new power tag")] = None
    strengthening: Annotated[Held | None, Shown("tag to strengthen")] = None
    wording: Annotated[Wording | None, Shown("its new words")] = None
    why: Why = ""
    weakness: Wording | None = None
    special: Prose | None = None

    def run(self, table: Table) -> None:
        owner, theme = growing(table.state, self.who, self.theme)
        if not theme.improvements:
            require(table.state, "tracks", "tracks")
            raise Refused(
                f"{theme.name} has {theme.improve} of the {TRACK} Improve marks it needs."
            )
        _grow(table, owner, theme.name, self, "an improvement")
        table.record(ImprovementsDue(owner.name, theme.name, theme.improvements - 1))


@game.command(
    "mist.improve_shared",
    f"{{who}} improves {_GROWTH} {_SPECIAL}",
    examples=("fellowship improves adding a common purse",),
    title="Improve the Fellowship",
    rank="rare",
)
class ImproveShared(Improve):
    """The same, for the Fellowship."""

    theme: Which = ""
