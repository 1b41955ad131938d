"""Counted things, which anyone with a sheet can hold: silver, arrows, a second torch."""

import re
from collections.abc import Iterable
from operator import attrgetter
from typing import Annotated, Any

from attrs import frozen

from legendlog.engine.common.fields import Anyone
from legendlog.engine.declaring.command import Called, Command, New, Ref, Shown
from legendlog.engine.declaring.rulebook import COMMON
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.names import (
    either_number,
    matches,
    pick,
    plain,
    singulars,
    suggestion,
    without_article,
)
from legendlog.events.base import Event, Told, altered
from legendlog.events.errors import Refused
from legendlog.events.fields import Name, Part, Range
from legendlog.projections.state import State

MOST = 1_000_000_000
_WHY = "[:|for|from|because {why}]"

Count = Annotated[int, Range(1, MOST)]
Thing = Annotated[Name, Called("thing"), New("counted")]


@frozen
class Carried:
    """An entry of `carrying = {silver = 30}` in a party file."""

    name: Name
    count: Count = 1


def _counted(state: State, who: str) -> Iterable[str]:
    return state.common.counts.get(who, ())


Held = Annotated[Name, Ref("counted thing", _counted, "who", new=True, unlike_dice=True)]


@COMMON.event("count.changed", part="thing")
class CountChanged(Event):
    who: str
    thing: Part
    by: int
    count: int
    was: Part | None = None
    """Its name so far, where that was the singular."""

    def apply(self, state: State) -> None:
        held = state.common.counts.setdefault(self.who, {})
        held.pop(self.was or "", None)
        held[self.thing] = self.count
        if not self.count:
            del held[self.thing]
        if not held:
            del state.common.counts[self.who]

    def told(self) -> Told:
        left = f", and has {self.count:,}" if self.count not in (0, self.by) else ""
        what = f"{abs(self.by):,} {self.thing}" if abs(self.by) > 1 or left else self.thing
        if abs(self.by) == 1 and left and re.search("[^s]s$", self.thing):
            what = f"one {'more ' * (self.by > 0)}of the {self.thing}"
        if self.by > 0:
            return Told(f"{self.who} gains {what}{left or ' (new)'}.", "good")
        return Told(f"{self.who} parts with {what}{left}.")


def change_count(table: Table[Any], who: str, thing: str, by: int) -> None:
    """Record a change in how many of a thing someone has. It refuses if they have too few."""
    held = table.state.common.counts.get(who, {})
    known = either_number(thing, held) or thing
    if not 0 <= (count := held.get(known, 0) + by) <= MOST:
        raise Refused(f"{who} has {held.get(known, 0):,} {known}, and cannot have {count:,}.")
    if by > 0 and len(thing) > len(known):
        table.record(CountChanged(who, thing, by, count, known))
    else:
        table.record(CountChanged(who, known, by, count))


class _Parting(Command):
    """A command by which `who` parts with a `count` of a `thing` that they hold."""

    def understood(self, table: Table[Any]) -> Command:
        """Spell the thing as the sheet does. `a potion` is one of the potions."""
        who, typed, count = attrgetter("who", "thing", "count")(self)
        held, bare = _counted(table.state, who), without_article(typed)
        thing = either_number(typed, held) or either_number(bare, held)
        if not (thing or matches(bare, held, fragment=True)):
            advice = "What is not counted comes and goes with `gains` and `loses`."
            if to := getattr(self, "to", None):
                gained = f"{count} {bare}" if count else typed
                advice = f"If nobody counts what {who} has, type: {to} gains {gained}"
            raise Refused(f"{who} has no counted thing “{bare}”.{suggestion(bare, held)} {advice}")
        thing = thing or pick(bare, held, "counted thing", who, fragment=True)
        one = any(plain(form).endswith(plain(bare)) for form in singulars(thing))
        one = one or typed.lower().startswith(("a ", "an "))
        return altered(self, thing=thing, count=count or (1 if one else None))


@COMMON.command(
    "lose_some",
    "{who} loses|drops|spends|pays|uses|eats|drinks {count} {thing} " + _WHY,
    "{who} loses|drops|uses|eats|drinks {thing} " + _WHY,
    examples=("NAME loses 10 silver", "NAME pays 2 silver for a room"),
    each="who",
    title="Spend or lose some things",
    rank="rare",
)
class LoseSome(_Parting):
    """Lose or spend some of a counted thing."""

    who: Anyone
    thing: Held
    count: Annotated[Count | None, Shown("how many")] = None
    why: str | None = None

    def run(self, table: Table[Any]) -> None:
        _part_with(table, self.who, self.thing, self.count)


@frozen(slots=False)
class _HandOver(_Parting):
    who: Annotated[Anyone, Shown("from")]
    thing: Held
    to: Annotated[Anyone, Shown("to")]
    count: Annotated[Count | None, Shown("how many")] = None
    why: str | None = None

    def run(self, table: Table[Any]) -> None:
        if self.to == self.who:
            raise Refused(f"{self.who} already has it.")
        count = _part_with(table, self.who, self.thing, self.count)
        change_count(table, self.to, self.thing, count)


@COMMON.command(
    "give_some",
    "{who} gives|pays {count} {thing} to {to} [for {why}]",
    "{who} gives|pays {to} {count} {thing} [for {why}]",
    "{who} gives {thing} to {to}",
    "{who} gives {to} {thing}",
    examples=("NAME gives 5 silver to NAME",),
    seat="who",
    each="to",
    title="Give some things",
    rank="rare",
)
class GiveSome(_HandOver):
    """Hand over some of a counted thing."""


@COMMON.command(
    "take_some",
    "{to} takes|steals|gets|gains {count} {thing} from {who}",
    "{to} takes|steals|gets {thing} from {who}",
    examples=("NAME takes 5 silver from NAME",),
    title="Take some things",
    rank="rare",
)
class TakeSome(_HandOver):
    """Take some of a counted thing from whoever has it."""


@COMMON.command(
    "gain_some",
    "{who} gains|finds|holds {count} {thing} [each] " + _WHY,
    examples=("NAME gains 30 silver",),
    each="who",
    title="Gain some things",
    rank="rare",
)
class GainSome(Command):
    """Gain some of a counted thing."""

    who: Anyone
    count: Annotated[Count, Shown("how many")]
    thing: Thing
    why: str | None = None

    def run(self, table: Table[Any]) -> None:
        change_count(table, self.who, self.thing, self.count)


@COMMON.command(
    "have",
    "{who} has {count} {thing}",
    examples=("NAME has 40 silver",),
    each="who",
    title="Recount things",
    rank="rare",
)
class Have(Command):
    """Say how many of a counted thing there are now."""

    who: Anyone
    count: Annotated[int, Range(0, MOST), Shown("how many")]
    thing: Thing

    def run(self, table: Table[Any]) -> None:
        held = table.state.common.counts.get(self.who, {})
        if not (by := self.count - held.get(either_number(self.thing, held) or "", 0)):
            raise Refused(f"{self.who} already has {self.count:,} {self.thing}.")
        change_count(table, self.who, self.thing, by)


@COMMON.command(
    "gain_another",
    "{who} gains|finds another {thing}",
    examples=("NAME gains another torch",),
    title="Gain a spare",
    rank="typed",
)
class GainAnother(Command):
    """Gain one more. Beside one that is on the sheet in its own right, it is a spare."""

    who: Anyone
    thing: Thing

    def stands_for(self, table: Table[Any]) -> list[Command]:
        sheet = table.game.projector.sheet(table.state, self.who)
        labels = [row.label for part in sheet.sections for row in part.rows] if sheet else []
        counted = either_number(self.thing, table.state.common.counts.get(self.who, ()))
        own = either_number(self.thing, labels)
        if not (counted or own):
            raise Refused(f"{self.who} has no {self.thing} yet, so leave out `another`.")
        return [GainSome(self.who, 1, counted or f"spare {own}")]


@COMMON.command(
    "hold",
    "{who} gains|finds|holds {thing}",
    examples=("mabb holds the ferry ledger",),
    title="Hold a thing",
    rank="rare",
)
class Hold(Command):
    """A person or a place has something."""

    who: Annotated[Name, Ref("person or place", lambda state, _: state.common.people)]
    thing: Thing

    def run(self, table: Table[Any]) -> None:
        change_count(table, self.who, self.thing, 1)


@COMMON.command(
    "buy",
    "{who} buys [{bought}] {goods} for {count} {thing}",
    examples=("NAME buys 3 torches for 2 silver",),
    title="Buy",
    rank="rare",
)
class Buy(_Parting):
    """Pay in one counted thing for another."""

    who: Anyone
    goods: Annotated[Thing, Shown("what is bought")]
    count: Annotated[Count, Shown("price")]
    thing: Annotated[Held, Shown("paid in")]
    bought: Annotated[Count, Shown("how many are bought")] = 1

    def run(self, table: Table[Any]) -> None:
        _part_with(table, self.who, self.thing, self.count)
        change_count(table, self.who, self.goods, self.bought)


def _part_with(table: Table[Any], who: str, thing: str, count: int | None) -> int:
    held = table.state.common.counts.get(who, {}).get(thing, 0)
    if count is None and held > 1:
        raise Refused(f"{who} has {held:,} {thing}. Say how many.")
    change_count(table, who, thing, -(count or 1))
    return count or 1
