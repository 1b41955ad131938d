"""The Fellowship, relationships and story themes: what a hero has outside the four themes."""

from typing import Annotated

from legendlog.games.mist.fields import Who, Why, Wording, Wordings, in_play, require
from legendlog.games.mist.growth import gain_in
from legendlog.games.mist.marking import refuse_repeats
from legendlog.games.mist.marks import TagGained, TagLost
from legendlog.games.mist.state import Hero, State, Table, game
from legendlog.games.mist.terms import A_STORY_THEME, FELLOWSHIP
from legendlog.kit import (
    Command,
    Event,
    Name,
    Ref,
    Refused,
    Words,
    numbered,
    plain,
)


@game.event("mist.fellowship_formed", "The Fellowship's Quest: {quest}.", tone="good")
class FellowshipFormed(Event):
    quest: Words

    def apply(self, state: State) -> None:
        state.fellowship.themes[FELLOWSHIP].quest = self.quest


def form(table: Table, power: Wordings, weakness: Wordings, quest: str) -> None:
    shared = table.state.fellowship
    refuse_repeats(FELLOWSHIP, power + weakness, shared.tags)
    if quest and shared.themes[FELLOWSHIP].quest:
        raise Refused("The Fellowship has a Quest, which changes only when it ends.")
    if quest:
        table.record(FellowshipFormed(quest))
    gain_in(table, shared, FELLOWSHIP, power, weakness, "the Fellowship formed")


@game.command(
    "mist.fellowship",
    "{who} has [theme] [power {power}] [weakness|weaknesses {weakness}] quest {quest}",
    examples=('fellowship has power old songs weakness quick to quarrel quest "Reach the sea"',),
    title="Form the Fellowship",
    rank="rare",
)
class Form(Command):
    """Full rules: make the Fellowship a theme. It grows as one: `fellowship marks milestone`."""

    who: Annotated[Name, Ref("shared theme", lambda state, _: [FELLOWSHIP])]
    quest: Why
    power: Wordings = ()
    weakness: Wordings = ()

    def run(self, table: Table) -> None:
        require(table.state, "fellowship", "the Fellowship")
        form(table, self.power, self.weakness, self.quest)


@game.command(
    "mist.relate",
    "{who} relates to {companion} as {tag}",
    "{who} gains|has relationship {tag} with {companion}",
    examples=("oriel relates to bram as owes him her life",),
    seat="who",
    title="Add a relationship",
    rank="rare",
)
class Relate(Command):
    """Full rules: gain a relationship tag. It counts either way, and is scratched by use."""

    who: Who
    companion: Annotated[
        Name, Ref("companion", lambda state, _: [*state.heroes, *state.common.people])
    ]
    tag: Wording

    def run(self, table: Table) -> None:
        require(table.state, "relationships", "relationship tags")
        if self.who == self.companion:
            raise Refused("A relationship is with someone else.")
        refuse_repeats(self.who, [self.tag], table.state.heroes[self.who].tags)
        table.record(TagGained(self.who, self.tag, "relationship", "", companion=self.companion))


def add_story_theme(
    table: Table, hero: Hero, name: str, power: Wordings, weakness: Wordings
) -> None:
    """Its name is its first power tag."""
    power = (name, *(tag for tag in power if plain(tag) != plain(name)))
    refuse_repeats(hero.name, power + weakness, hero.tags)
    theme = numbered(name, (*hero.themes, *hero.story_themes))
    gain_in(table, hero, theme, power, weakness, A_STORY_THEME)


@game.command(
    "mist.story_theme",
    "{who} gains|has story theme {name} [power|with {power}] [weakness|weaknesses {weakness}]",
    examples=("bram gains story theme old mule power sure-footed weakness stubborn",),
    title="Gain a story theme",
    rank="rare",
)
class AddStoryTheme(Command):
    """Full rules: gain a theme without Quest or tracks. Its name is a power tag too."""

    who: Who
    name: Wording
    power: Wordings = ()
    weakness: Wordings = ()

    def run(self, table: Table) -> None:
        require(table.state, "story_themes", "story themes")
        add_story_theme(table, in_play(table.state, self.who), self.name, self.power, self.weakness)


@game.command(
    "mist.lose_story_theme",
    "{who} loses story theme {theme} [because {why}]",
    examples=("bram loses story theme mule",),
    title="Lose a story theme",
    rank="rare",
)
class LoseStoryTheme(Command):
    """Lose a story theme, with all its tags."""

    who: Who
    theme: Annotated[
        str, Ref("story theme", lambda s, who: s.heroes[who].story_themes, "who", fragment=True)
    ]
    why: Why = ""

    def run(self, table: Table) -> None:
        for tag in table.state.heroes[self.who].tags_of(self.theme):
            table.record(TagLost(self.who, tag.name, self.why))
