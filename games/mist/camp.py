"""Camps and sojourns, and what each hero does in one."""

from typing import Annotated, Literal

from legendlog.games.mist.consequences import owe
from legendlog.games.mist.fields import Held, Which, Who, able, in_play, require, themed
from legendlog.games.mist.helping import modifiers
from legendlog.games.mist.marking import lower
from legendlog.games.mist.marks import TagRecovered
from legendlog.games.mist.power import InvokedTags, Modifiers, count_tags
from legendlog.games.mist.rolls import power_of, wear
from legendlog.games.mist.spending import PowerLeft
from legendlog.games.mist.state import Hero, Holder, State, Table, Tag, game
from legendlog.games.mist.terms import Activity, Counted
from legendlog.games.mist.tracks import mark_improve
from legendlog.kit import Command, Event, Granted, Refused, Shown, Words

Stay = Literal["days", "weeks", "months"]

FREE_ACTIVITIES = 2
_BONUS: dict[Stay | None, int] = {None: 0, "days": 1, "weeks": 2, "months": 3}


@game.event("mist.camped", "The heroes make camp.", tone="good")
class Camped(Event):
    """A camp without activities."""


@game.event("mist.camp_made", tone="heading", wide=True)
class CampMade(Event):
    stay: Stay | None
    bonus: int

    def apply(self, state: State) -> None:
        state.camp = self.bonus
        for hero in state.heroes.values():
            hero.activities = ()

    def told(self) -> str:
        return f"The heroes stay for {self.stay}." if self.stay else "The heroes make camp."


@game.event("mist.camp_broken", "The heroes move on.", tone="note", wide=True)
class CampBroken(Event):
    def apply(self, state: State) -> None:
        state.camp = None


@game.command(
    "mist.camp",
    "camp|sojourn [[for] [a] [few] {stay}]",
    examples=("camp", "sojourn for weeks"),
    title="Make camp",
)
class Camp(Command):
    """Make camp, or stay longer. Each hero then rests, reflects or acts, twice. Full rules.

    It recovers the Fellowship's tags and relationships. Without `activities`, everyone just rests.
    """

    stay: Annotated[Stay | None, Shown("length of the stay")] = None

    def run(self, table: Table) -> None:
        state = table.state
        require(state, "camping", "camping")
        if self.stay:
            require(state, "activities", "camp activities and sojourns")
        if state.camp is not None:
            raise Refused("The heroes are in camp already. `break camp` ends it.")
        choosing = state.rules.on("activities")
        if choosing:
            table.record(CampMade(self.stay, _BONUS[self.stay]))
        else:
            table.report(Camped)
        for holder in (*state.present(), state.fellowship):
            for tag in list(holder.tags.values()):
                if not choosing or tag.kind in ("fellowship", "relationship"):
                    _ease(table, holder, tag, "a camp")


def _ease(table: Table, holder: Holder, tag: Tag, why: str) -> None:
    if tag.scratched:
        table.record(TagRecovered(holder.name, tag.name, why))
    elif tag.boxes and table.state.rules.camp_tiers:
        lower(table, holder, tag, table.state.rules.camp_tiers, why)


@game.command(
    "mist.break_camp", "break|end camp", examples=("break camp",), title="Break camp", asks=True
)
class BreakCamp(Command):
    """End a camp or a sojourn. So does a new scene."""

    def run(self, table: Table) -> None:
        if table.state.camp is None:
            raise Refused("The heroes are not in camp.")
        table.record(CampBroken())


@game.event("mist.activity_taken", "{who} takes time for a {activity}.")
class ActivityTaken(Event):
    who: str
    activity: Activity

    def apply(self, state: State) -> None:
        state.heroes[self.who].activities += (self.activity,)


def take_activity(table: Table, hero: Hero, activity: Activity) -> None:
    if table.state.camp is None:
        require(table.state, "activities", "camp activities")
        raise Refused(f"A {activity} is for a camp. `camp` makes one.")
    if len(hero.activities) > FREE_ACTIVITIES:
        raise Refused(f"{hero.name} has had three activities in this camp. `break camp` ends it.")
    if activity != "camp action" and activity in hero.activities:
        raise Refused(f"{hero.name} has had a {activity} in this camp already.")
    table.record(ActivityTaken(hero.name, activity))
    if len(hero.activities) > FREE_ACTIVITIES:
        owe(table, hero.name, "a third activity in camp")


def sojourn_bonus(state: State) -> Modifiers:
    return ((state.camp, "sojourn"),) if state.camp else ()


@game.command(
    "mist.rest",
    "{who} rests [dropping {dropping}] [recovering {recovering}]",
    examples=("oriel rests", "oriel rests dropping chilled recovering pole"),
    seat="who",
    each="who",
    title="Rest",
)
class TakeRest(Command):
    """In camp, drop the statuses and recover the tags that the Narrator allows. Full rules.

    If none is named, all power tags are recovered, and each status falls by `camp_tiers`.
    """

    who: Who
    dropping: Annotated[tuple[Held, ...], Granted(), Shown("statuses to drop")] = ()
    recovering: Annotated[tuple[Held, ...], Granted(), Shown("tags to recover")] = ()

    def run(self, table: Table) -> None:
        hero = in_play(table.state, self.who)
        take_activity(table, hero, "rest")
        for tag in [hero.tags[name] for name in dict.fromkeys(self.dropping)]:
            if not tag.boxes:
                raise Refused(f"“{tag}” is not a status. To be rid of it: {self.who} loses {tag}")
            lower(table, hero, tag, tag.tier, "a rest")
        for name in dict.fromkeys(self.recovering):
            if not (name in hero.tags and hero.tags[name].scratched):
                raise Refused(f"“{name}” is not scratched.")
            table.record(TagRecovered(self.who, name, "a rest"))
        for tag in [] if self.dropping or self.recovering else list(hero.tags.values()):
            if tag.kind in ("power", "status"):
                _ease(table, hero, tag, "a rest")


@game.command(
    "mist.reflect",
    "{who} reflects on|in {theme}",
    examples=("oriel reflects on trade",),
    seat="who",
    title="Reflect",
)
class Reflect(Command):
    """In camp, mark Improve in a theme. Full rules."""

    who: Who
    theme: Which

    def run(self, table: Table) -> None:
        require(table.state, "tracks", "tracks")
        take_activity(table, in_play(table.state, self.who), "reflection")
        mark_improve(table, *themed(table.state, self.who, self.theme), "a reflection")


@game.event("mist.worked", tone="good")
class Worked(Event):
    who: str
    purpose: Words
    tags: tuple[Counted, ...]
    modifiers: Modifiers
    power: int

    def told(self) -> str:
        power = power_of(self.who, self.power, self.tags, self.modifiers)
        return f"{self.who} prepares {self.purpose} with {power}, and takes half without a roll."


@game.command(
    "mist.work",
    "{who} prepares {purpose} {tags}",
    examples=('oriel prepares "a raft" +knots +pole',),
    dice=True,
    seat="who",
    title="Prepare something in camp",
)
class Work(Command):
    """A camp action without a roll, for half its Power, rounded up. Full rules."""

    who: Who
    purpose: str
    tags: InvokedTags

    def run(self, table: Table) -> None:
        state = table.state
        require(state, "spending", "spending Power")
        take_activity(table, able(state, self.who), "camp action")
        tags = count_tags(state, (self.who,), self.tags)
        others = modifiers(table, tags) + sojourn_bonus(state)
        power = sum(tag.amount for tag in tags) + sum(amount for amount, _ in others)
        if power < 1:
            raise Refused(f"Power {power} leaves nothing to spend. Add a tag, or roll with `acts`.")
        table.report(Worked, self.who, self.purpose, tags, others, power)
        wear(table, tags)
        table.record(PowerLeft(self.who, (power + 1) // 2))
