"""Help from a companion, and the Narrator's modifiers."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

from legendlog.games.mist.fields import Held, Who, able, in_play, require
from legendlog.games.mist.power import Invoked, Modifiers, Pooled, check_help
from legendlog.games.mist.reach import reached
from legendlog.games.mist.state import Hero, State, Table, game
from legendlog.games.mist.terms import Counted
from legendlog.kit import (
    Command,
    Event,
    Named,
    Part,
    Refused,
    Shown,
    matches,
    without_article,
)


@game.event("mist.help_offered", "{who} will help {hero} with “{tag}”.", tone="good")
class HelpOffered(Event):
    who: str
    hero: Named
    tag: Part

    def apply(self, state: State) -> None:
        state.heroes[self.hero].offers[self.who] = self.tag


@game.event("mist.offers_ended", "The help offered to {who} is over.", tone="quiet")
class OffersEnded(Event):
    who: str

    def apply(self, state: State) -> None:
        state.heroes[self.who].offers = {}


@game.command(
    "mist.offer",
    "{who} helps {hero} with {tag}",
    examples=("bram helps oriel with shoulders",),
    seat="who",
    title="Help",
)
class Offer(Command):
    """Add a power or relationship tag to a companion's next roll in this scene."""

    who: Who
    hero: Annotated[Who, Shown("whom to help")]
    tag: Held

    def run(self, table: Table) -> None:
        state, tag = table.state, table.state.heroes[self.who].tags[self.tag]
        check_help(state, self.who, tag, "+", burned=False)
        in_play(state, self.hero)
        if self.hero == self.who or tag.scratched:
            raise Refused("Help is a tag that is not scratched, for another hero's roll.")
        table.record(HelpOffered(self.who, self.hero, self.tag))


def with_help(
    table: Table, heroes: tuple[str, ...], invoked: Sequence[Invoked | Pooled]
) -> list[Invoked | Pooled]:
    """With each offer that still holds, unless the line has a tag of that helper's."""
    state, who, whole = table.state, heroes[0], [*invoked]
    named = [*heroes, *(reached(state, who, each.tag)[0].name for each in invoked)]
    for helper in state.present() if state.rules.helping else ():
        tag = helper.tags.get(state.heroes[who].offers.get(helper.name, ""))
        if tag and not (tag.scratched or helper.name in named or state.overcome_by(helper)):
            whole.append(Invoked("+", f"{tag.name} ({helper.name})"))
    end_offers(table, state.heroes[who])
    return whole


def end_offers(table: Table, hero: Hero) -> None:
    if hero.offers:
        table.record(OffersEnded(hero.name))


def _refuse_if_swallowed(state: State, reason: str) -> None:
    """A reason runs to the end of the line, and so would take in what belongs before it."""
    known = [*state.threats, *(foe.name for foe in state.foes())]
    part = re.search(r" (?:against|vs|during|addressing|ignoring) (.+)", reason)
    named = part and matches(without_article(part[1]), known, fragment=True)
    if named or re.search(r" ([+-][^\W\d]|burning |cautiously$|hedging$)", reason):
        raise Refused(f"“{reason}” would all be the modifier's reason. Put the modifier last.")


def modifiers(table: Table, tags: Iterable[Counted] = ()) -> Modifiers:
    """The Narrator's own, and help that names no tag."""
    found = table.bonuses()
    for _, reason in found:
        helper = reason.removeprefix("help from ")
        if helper == reason:
            require(table.state, "modifiers", "the Narrator's modifiers")
            _refuse_if_swallowed(table.state, reason)
        elif helper in table.state.heroes and any(tag.holder == helper for tag in tags):
            raise Refused(f"{helper} already adds a tag to this roll.")
    return found


@game.hook
def help_gives(state: State, helper: str) -> int:
    """House: help that names no tag gives what a tag would."""
    require(state, "helping", "helping")
    if helper in state.heroes:
        able(state, helper)
    elif helper not in state.common.people:
        raise Refused(f"{helper} helps only by a tag: +TAG")
    return 1
