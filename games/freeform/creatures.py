"""Characters and foes: making them, and seeing them go."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from attrs import frozen

from legendlog.games.freeform.state import DEAD, Creature, Kind, State, Table, Who, every_name, game
from legendlog.games.freeform.traits import (
    Trait,
    as_meant,
    checked,
    list_as_meant,
    read_trait,
    read_traits,
    split_name,
)
from legendlog.kit import (
    Command,
    Event,
    FromFile,
    Length,
    Library,
    Name,
    New,
    Prose,
    Quoted,
    Ref,
    Refused,
    Rest,
    Shown,
    Told,
    altered,
    begin_turn,
    key_of,
    locate,
    numbered,
    plain,
    read_toml,
    refuse_taken,
    structure,
    suggestion,
    whose_turn,
)

_MOST_MEMBERS = 100
_LONGEST_NAME = 60

Traits = Annotated[
    Prose, Rest(), Shown("numbers, counters and tags", hint="such as hp 12/12, strength 3, elf")
]


@game.event("freeform.entered")
class Entered(Event):
    who: str
    kind: Kind
    has: Annotated[tuple[Trait, ...], Library()]

    def apply(self, state: State) -> None:
        figures = {trait.label: trait.figure for trait in self.has if trait.figure}
        tags = [trait.label for trait in self.has if not (trait.figure or trait.dice)]
        dice = {trait.label: trait.dice for trait in self.has if trait.dice}
        state.creatures[self.who] = Creature(self.who, self.kind, figures, tags, dice)

    def told(self) -> Told:
        has = f": {', '.join(map(str, self.has))}" if self.has else ""
        if self.kind == "foe":
            return Told(f"{self.who} appears{has}.", "bad")
        return Told(f"{self.who} joins{has}.", "good")


@frozen(slots=False)
class _Making(Command):
    who: Annotated[Name, New()]
    has: Traits = ""

    def understood(self, table: Table) -> Command:
        has = f'"{self.has}"' if isinstance(self.has, Quoted) else self.has
        literal = self.who, has.lstrip(":, ")
        who, has = (
            literal if isinstance(self.who, Quoted) else split_name(f"{self.who} {has}".strip())
        )
        return altered(self, who=who, has=list_as_meant(has))

    def in_parts(self) -> Sequence[Command]:
        return [altered(self, has=list_as_meant(self.has))]

    def as_typed(self) -> Command:
        plain_start = not self.has or re.match(r"[^\W\d]+ [-+]?[0-9]", self.has)
        return self if plain_start else altered(self, has=f": {self.has}")


@game.command(
    "freeform.character",
    "character {who} [{has}]",
    examples=("character Thorin hp 24/24, strength 3", "character Mira: elf, doom clock 6"),
    joins=True,
    title="Make a character",
)
class Create(_Making):
    """Make a player's character, with any numbers, counters, clocks and tags."""

    def run(self, table: Table) -> None:
        refuse_taken(self.who, every_name(table.state))
        table.record(Entered(self.who, "character", read_traits(self.has)))


@game.command(
    "freeform.foe",
    "foe|enemy|monster {who} [{has}]",
    examples=("foe Goblin hp 7/7, ac 15",),
    enters="who",
    title="New foe",
    rank="first",
)
class Face(_Making):
    """Bring in a foe, with any numbers, counters, clocks and tags."""

    def run(self, table: Table) -> None:
        name = numbered(self.who, every_name(table.state))
        if len(name) > _LONGEST_NAME:
            raise Refused(f"{self.who} is taken, and too long to be given a number.")
        table.record(Entered(name, "foe", read_traits(self.has)))


@frozen
class Member:
    name: Name
    traits: tuple[Trait, ...] = ()


@frozen
class Party:
    party: Annotated[tuple[Member, ...], Length(_MOST_MEMBERS)]
    name: str = "party"


def _traits(table: Mapping[str, Any], where: str) -> Iterator[Trait]:
    for key, value in table.items():
        place, label = f"{where}, {key}", structure(key, Name, where).replace("_", " ")
        if key_of(key) == "tags":
            yield from map(Trait, structure(value, tuple[Name, ...], place))
        elif key_of(key) == "has":
            yield from read_traits(list_as_meant(structure(value, Prose, place)))
        elif isinstance(value, bool):
            yield from [Trait(label)] * value
        elif key_of(key) != "name":
            yield _trait(label, structure(value, str, place))


def _trait(label: str, text: str) -> Trait:
    """A value that is neither a figure nor dice makes a tag with its key."""
    if re.fullmatch(r"(?i)(clock )?[-+−]?[0-9]+( ?/ ?[0-9]+)?( per .+ rest)?", text):
        return as_meant(read_trait(f"{label} {text}"))
    with suppress(Refused):
        if (trait := read_trait(f"{label} {text}")).label == label:
            return checked([as_meant(trait)])[0]
    return Trait(f"{label}: {text}")


def _member(table: object, where: str) -> Member:
    names = [v for k, v in table.items() if key_of(k) == "name"] if isinstance(table, dict) else []
    if not (isinstance(table, dict) and len(names) == 1):
        raise Refused(f"{where} needs one name, under the heading [[party]].")
    name = structure({"name": names[0]}, Member, where).name
    try:
        return Member(name, checked(_traits(table, where)))
    except Refused as error:
        raise (error if str(error).startswith(where) else Refused(f"{where}: {error}")) from None


def _read_party(typed: str, folder: Path) -> Party:
    path = locate(typed, folder, Path(__file__).parent / "parties")
    data = {key_of(key): value for key, value in read_toml(path).items()}
    for key in sorted(data.keys() - {"name", "party"}):
        raise Refused(f"{path}: there is no key “{key}”.{suggestion(key, ('name', 'party'))}")
    given = data.get("party", [])
    tables = given if isinstance(given, list) else [given]
    members = [_member(table, f"{path}, party.{n}") for n, table in enumerate(tables, 1)]
    return structure({**data, "party": members}, Party, path)


@game.command(
    "freeform.party",
    "party from {party}",
    examples=("party from delvers",),
    loads="party",
    title="Load a party",
    rank="rare",
)
class Gather(Command):
    """Make every character of a TOML file."""

    party: Annotated[Party, FromFile(_read_party)]

    def run(self, table: Table) -> None:
        if not self.party.party:
            raise Refused("That party has nobody in it.")
        for member in self.party.party:
            refuse_taken(member.name, every_name(table.state))
            table.record(Entered(member.name, "character", checked(member.traits)))


@game.hook
def newcomers(names: Sequence[str]) -> list[Command]:
    return [Create(name) for name in names if plain(name)]


@game.event("freeform.removed", wide=True)
class Removed(Event):
    who: str
    how: Literal["dies", "is defeated", "leaves"]

    def apply(self, state: State) -> None:
        del state.creatures[self.who]
        state.forget(self.who)
        for held in (state.common.counts, state.common.away):
            held.pop(self.who, None)

    def told(self) -> Told:
        return Told(f"{self.who} {self.how}.", "plain" if self.how == "leaves" else "fate")


@game.event("freeform.died", "{who} dies.", tone="fate")
class Died(Event):
    who: str

    def apply(self, state: State) -> None:
        tags = state.creatures[self.who].tags
        tags += [DEAD] * (DEAD not in tags)
        state.order.pop(self.who, None)


def _take_out(table: Table, event: Removed | Died) -> None:
    """If it was their turn, the next one begins."""
    acting = whose_turn(table.state)
    table.record(event)
    if acting == event.who:
        begin_turn(table)


@game.command(
    "freeform.die",
    "{who} dies",
    "{who} is dead|killed|slain",
    examples=("goblin dies",),
    each="who",
    title="Die",
    rank="last",
)
class Die(Command):
    """A foe is gone. A character keeps their sheet, with the tag `dead`."""

    who: Who

    def run(self, table: Table) -> None:
        who = table.state.creatures[self.who]
        if who.kind == "foe":
            _take_out(table, Removed(self.who, "dies"))
        elif DEAD in who.tags:
            raise Refused(f"{self.who} is already dead.")
        else:
            _take_out(table, Died(self.who))


def _foes(state: State, _: str) -> list[str]:
    return [name for name, who in state.creatures.items() if who.kind == "foe"]


@game.command(
    "freeform.defeat",
    "{who} is defeated|beaten",
    examples=("goblin is defeated",),
    each="who",
    title="Defeated",
    rank="last",
)
class Defeat(Command):
    """A foe is beaten, and its sheet is put away."""

    who: Annotated[Name, Ref("foe", _foes)]

    def run(self, table: Table) -> None:
        _take_out(table, Removed(self.who, "is defeated"))


@game.command(
    "freeform.leave",
    "{who} leaves|flees",
    examples=("goblin leaves",),
    each="who",
    title="Leave",
    rank="last",
)
class Leave(Command):
    """A foe goes away, and its sheet with it. A character `sits out` or `retires` instead."""

    who: Annotated[Name, Ref("foe", _foes)]

    def run(self, table: Table) -> None:
        _take_out(table, Removed(self.who, "leaves"))


@game.command(
    "freeform.remove",
    "remove {who}",
    examples=("remove Gamemaster",),
    each="who",
    title="Remove the sheet",
    rank="last",
)
class Remove(Command):
    """Put away the sheet of a character or a foe. Its past stays in the log."""

    who: Who

    def run(self, table: Table) -> None:
        _take_out(table, Removed(self.who, "leaves"))
