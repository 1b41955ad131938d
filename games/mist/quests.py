"""How Quests end and themes evolve, and the Promise that this marks."""

from collections.abc import Iterable
from typing import Annotated

from legendlog.games.mist.fields import (
    Grower,
    Held,
    NewTags,
    ThemeType,
    Which,
    Why,
    Wordings,
    growing,
    whose,
)
from legendlog.games.mist.growth import (
    gain_in,
    must_be_replaced,
    next_step,
    of_theme,
    questing,
    theme_name,
)
from legendlog.games.mist.marking import refuse_repeats
from legendlog.games.mist.marks import TagLost
from legendlog.games.mist.state import Hero, Holder, State, Table, Theme, game
from legendlog.games.mist.terms import TRACK
from legendlog.games.mist.tracks import QuestEnded, TrackMarked, mark_promise
from legendlog.kit import Command, Event, Refused, Shown, Words, sentence

_QUEST = "[[his|her|their|the] quest in|of] {theme} [quest]"


@game.command(
    "mist.fulfil",
    f"{{who}} fulfils|fulfills|completes {_QUEST} [because {{why}}]",
    "{who} fulfils|fulfills [because {why}]",
    examples=("oriel fulfils devotion because her brother is home",),
    title="Fulfil a Quest",
    rank="rare",
)
class Fulfil(Command):
    """Fulfil a theme's Quest. The theme must then evolve."""

    who: Grower
    theme: Which = ""
    why: Why = ""

    def run(self, table: Table) -> None:
        owner, theme = questing(table.state, self.who, self.theme)
        if table.state.rules.on("tracks") and theme.milestone < TRACK:
            raise Refused(
                f"With tracks it takes {TRACK} Milestones, and there are {theme.milestone}."
            )
        table.record(QuestEnded(owner.name, theme.name, theme.quest, "fulfilled", self.why))


@game.command(
    "mist.abandon",
    f"{{who}} abandons {_QUEST} [because {{why}}]",
    "{who} marks [an] abandon in|on {theme} [because {why}]",
    "{who} abandons [because {why}]",
    "{who} marks [an] abandon [because {why}]",
    examples=("bram abandons circumstance because the forge is sold",),
    title="Abandon a Quest",
    rank="rare",
)
class Abandon(Command):
    """Give up a theme's Quest, so that the theme must change. With tracks it takes three marks."""

    who: Grower
    theme: Which = ""
    why: Why = ""

    def run(self, table: Table) -> None:
        owner, theme = questing(table.state, self.who, self.theme)
        why = self.why
        if table.state.rules.on("tracks"):
            table.record(TrackMarked(owner.name, theme.name, "abandon", theme.abandon + 1, why))
            if theme.abandon < TRACK:
                return
        table.record(QuestEnded(owner.name, theme.name, theme.quest, "abandoned", why))


def retype(hero: Holder, name: str, into: str) -> Theme:
    theme = hero.themes[name]
    for tag in hero.tags_of(name):
        tag.theme = tag.theme and into
    theme.name = into
    hero.themes = {each.name: each for each in hero.themes.values()}
    return theme


@game.event("mist.theme_evolved", tone="fate")
class ThemeEvolved(Event):
    """Its Milestones and Abandons start again."""

    who: str
    theme: Words
    into: Words
    quest: Words
    replaced: bool | None = None

    def apply(self, state: State) -> None:
        theme = retype(state.holder(self.who), self.theme, self.into)
        if self.replaced:
            theme.improve, theme.improvements, theme.specials = 0, 0, ()
        theme.quest, theme.ended = self.quest, None
        theme.milestone = theme.abandon = 0
        what = "evolved" + f" from {self.theme} into {self.into}" * (self.into != self.theme)
        what = f"replaced {self.theme}" if self.replaced else what
        state.remember(theme, what, f"Quest: {self.quest}")

    def told(self) -> str:
        verb, joint = ("is replaced", "by") if self.replaced else ("evolves", "into")
        becomes = f" {joint} {self.into}" if self.into != self.theme else ""
        return sentence(f"{whose(self.who, self.theme)} {verb}{becomes}. New Quest: {self.quest}")


def _ended(state: State, who: str, name: str) -> tuple[Holder, Theme]:
    owner, theme = growing(state, who, name)
    if not theme.ended:
        which = whose(owner.name, theme.name)
        raise Refused(f"{which} changes only when its Quest is fulfilled or abandoned.")
    return owner, theme


def _change(
    table: Table, owner: Holder, theme: Theme, change: "Evolve | Replace", lost: Iterable[str]
) -> None:
    who, old, why = owner.name, theme.name, f"the Quest was {theme.ended}"
    refuse_repeats(who, change.gaining + change.weakness, owner.tags.keys() - lost)
    name = old
    if change.into and isinstance(owner, Hero):
        name = theme_name(change.into, {*owner.themes, *owner.story_themes} - {old})
    elif change.into:
        raise Refused("The Fellowship has no type to change.")
    table.record(ThemeEvolved(who, old, name, change.quest, isinstance(change, Replace) or None))
    for tag in lost:
        table.record(TagLost(who, tag, why))
    gain_in(table, owner, name, change.gaining, change.weakness, why)
    if table.state.rules.on("tracks") and isinstance(owner, Hero):
        mark_promise(table, owner)


_EVOLVING = "[losing {losing}] [gaining {gaining}] [[gaining] weakness|weaknesses {weakness}]"


@game.command(
    "mist.evolve",
    f"{{who}} evolves {{theme}} [into {{into}}] {_EVOLVING} quest {{quest}}",
    f"{{who}} evolves {_EVOLVING} quest {{quest}}",
    examples=(
        'oriel evolves devotion losing whistle gaining keeper of the ferry quest "Mend the boat"',
        "bram evolves circumstance into Devotion losing debt weakness homesick quest Go north",
    ),
    title="Evolve a theme",
)
class Evolve(Command):
    """Once its Quest has ended, give a theme a new one, and lose or replace tags."""

    who: Grower
    theme: Which = ""
    quest: Why = ""
    into: Annotated[ThemeType | None, Shown("new type")] = None
    losing: Annotated[tuple[Held, ...], Shown("tags that it loses")] = ()
    gaining: Annotated[NewTags, Shown("new power tags")] = ()
    weakness: Wordings = ()

    def run(self, table: Table) -> None:
        owner, theme = _ended(table.state, self.who, self.theme)
        if must_be_replaced(table.state.rules, theme):
            raise Refused(f"An abandoned theme is replaced: {next_step(table.state, owner, theme)}")
        lost = {name: of_theme(owner, theme.name, name) for name in self.losing}
        if not (lost or self.gaining or self.weakness):
            raise Refused(
                "An evolving theme changes its tags: add `losing TAGS` or `gaining TAGS`."
            )
        kept = {tag.kind for tag in owner.tags_of(theme.name) if tag.name not in lost}
        if not (self.gaining or kept - {"weakness"}):
            raise Refused(f"That leaves {theme.name} without a power tag. Add `gaining TAG`.")
        if not (self.weakness or "weakness" in kept):
            raise Refused(f"That leaves {theme.name} without a weakness. Add `weakness TAG`.")
        _change(table, owner, theme, self, lost)


_ANEW = "power {gaining} weakness|weaknesses {weakness} quest {quest}"


@game.command(
    "mist.replace",
    f"{{who}} replaces {{theme}} [with {{into}}] {_ANEW}",
    f"{{who}} replaces theme {_ANEW}",
    examples=("bram replaces trade with Past power old soldier weakness bad dreams quest Go home",),
    title="Replace a theme",
)
class Replace(Command):
    """Once its Quest is abandoned, give up a theme whole, and begin another in its place."""

    who: Grower
    gaining: Annotated[Wordings, Shown("new power tags")]
    weakness: Wordings
    quest: Why
    theme: Which = ""
    into: Annotated[ThemeType | None, Shown("new type")] = None

    def run(self, table: Table) -> None:
        owner, theme = _ended(table.state, self.who, self.theme)
        if theme.ended != "abandoned":
            raise Refused(f"A fulfilled theme evolves: {next_step(table.state, owner, theme)}")
        _change(table, owner, theme, self, [tag.name for tag in owner.tags_of(theme.name)])
