"""The tracks: Improve, Milestone and Abandon on a theme, and Promise on a hero."""

from typing import Annotated, Literal

from legendlog.games.mist.fields import Grower, Which, Who, Why, growing, in_play, require, whose
from legendlog.games.mist.marks import because
from legendlog.games.mist.state import Hero, Holder, State, Table, Theme, game
from legendlog.games.mist.terms import FELLOWSHIP, PROMISE, TRACK, Ending, ThemeTrack
from legendlog.kit import (
    Command,
    Event,
    Prose,
    Refused,
    Rest,
    Told,
    Words,
    count,
)


@game.event("mist.track_marked")
class TrackMarked(Event):
    who: str
    theme: Words
    track: ThemeTrack
    marks: int
    why: Words

    def apply(self, state: State) -> None:
        theme = state.holder(self.who).themes[self.theme]
        setattr(theme, self.track, self.marks)
        state.remember(theme, f"{self.track.capitalize()} {self.marks}", self.why)

    def told(self) -> Told:
        text = because(
            f"{whose(self.who, self.theme)} is at {self.track.capitalize()} {self.marks}", self.why
        )
        return Told(
            text, "good" if self.track == "milestone" else "plain" if self.marks else "quiet"
        )


@game.event("mist.improvements_due")
class ImprovementsDue(Event):
    who: str
    theme: Words
    count: int

    def apply(self, state: State) -> None:
        state.holder(self.who).themes[self.theme].improvements = self.count

    def told(self) -> Told:
        text = f"{whose(self.who, self.theme)} has {count(self.count, 'improvement')} due."
        return Told(text, "good" if self.count else "quiet")


@game.event("mist.promise_marked")
class PromiseMarked(Event):
    who: str
    marks: int
    fulfilled: bool = False

    def apply(self, state: State) -> None:
        hero = state.heroes[self.who]
        hero.promise = self.marks
        hero.fulfillments += self.fulfilled

    def told(self) -> Told:
        if self.fulfilled:
            return Told(f"{self.who}'s Promise is full: a Moment of Fulfillment.", "fate")
        return Told(f"{self.who} is at Promise {self.marks}.", "good")


@game.event("mist.quest_ended", tone="fate")
class QuestEnded(Event):
    who: str
    theme: Words
    quest: Words
    how: Ending
    why: Words

    def apply(self, state: State) -> None:
        theme = state.holder(self.who).themes[self.theme]
        theme.ended = self.how
        state.remember(theme, f"{self.how} the Quest “{self.quest}”", self.why)

    def told(self) -> str:
        return because(f"{self.who} has {self.how} the Quest “{self.quest}”", self.why)


def mark_promise(table: Table, hero: Hero) -> None:
    full = hero.promise + 1 >= PROMISE
    table.record(PromiseMarked(hero.name, 0 if full else hero.promise + 1, full))


def mark_improve(table: Table, owner: Holder, theme: Theme, why: str) -> None:
    table.record(TrackMarked(owner.name, theme.name, "improve", theme.improve + 1, why))
    if theme.improve >= TRACK:
        table.record(ImprovementsDue(owner.name, theme.name, theme.improvements + 1))
        table.record(TrackMarked(owner.name, theme.name, "improve", 0, "the track was full"))


@game.command(
    "mist.mark",
    "{who} marks {track} [in|on {theme}] [because {why}]",
    examples=("oriel marks improve in trade because a winter of practice", "oriel marks promise"),
    title="Mark a track",
    rank="rare",
)
class MarkTrack(Command):
    """Full rules: mark Improve, as invoking a weakness does, or Promise, as evolving does."""

    who: Grower
    track: Literal["improve", "promise"]
    theme: Which | None = None
    why: Why = ""

    def run(self, table: Table) -> None:
        require(table.state, "tracks", "tracks")
        if self.track == "improve":
            mark_improve(table, *growing(table.state, self.who, self.theme or ""), self.why)
        elif self.theme or self.who == FELLOWSHIP:
            raise Refused("Improve is marked `in` a theme, and Promise on the hero alone.")
        else:
            mark_promise(table, in_play(table.state, self.who))


@game.event("mist.moment_written", "{who}'s Moment of Fulfillment: {moment}.", tone="fate")
class MomentWritten(Event):
    who: str
    moment: Words

    def apply(self, state: State) -> None:
        hero = state.heroes[self.who]
        hero.moments += (self.moment,)
        hero.fulfillments = max(hero.fulfillments, len(hero.moments))


@game.command(
    "mist.moment",
    "{who} reaches fulfillment|fulfilment : {moment}",
    examples=("oriel reaches fulfillment: She is ferrywoman of the Sull at last.",),
    seat="who",
    title="Write a Moment of Fulfillment",
)
class Moment(Command):
    """Full rules: once Promise has been filled, write the Moment of Fulfillment on the sheet."""

    who: Who
    moment: Annotated[Prose, Rest()]

    def run(self, table: Table) -> None:
        hero = table.state.heroes[self.who]
        if hero.fulfillments <= len(hero.moments):
            raise Refused(f"{self.who} has {hero.promise} of the {PROMISE} Promise that it takes.")
        table.record(MomentWritten(self.who, self.moment))
