"""Declaring named rolls and random tables, at the prompt or in a file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from attrs import evolve, frozen

from legendlog.games.freeform.outcomes import NamedRoll, Outcome, read_outcomes
from legendlog.games.freeform.state import State, Table, every_name, game
from legendlog.kit import (
    Called,
    Command,
    Event,
    FromFile,
    Length,
    Library,
    Name,
    Prose,
    Refused,
    Rest,
    Shown,
    altered,
    count,
    expressions,
    load,
    locate,
    plain,
    read_dice,
    refuse_taken,
    same,
    totals,
)

_MOST_OUTCOMES = 20
_MOST_ENTRIES = 1_000
_OPEN_ENDED = re.compile(r"!|r[or]")

Dice = Annotated[str, Called("dice")]
Listing = Annotated[str, Length(20_000), Rest()]


def can_total(dice: str, numbers: range) -> bool:
    """Whether dice might come to one of the numbers. Any might, if they are open-ended or named."""
    if expressions.names_in(dice) or "!" in dice:
        return True
    return any(total in numbers for total in totals(dice))


def _refuse_unless_counted(dice: str, why: str) -> None:
    spelt = re.sub(r"\[[^\]]*\]", "", expressions.filled(dice, lambda name: (2, "")))
    if _OPEN_ENDED.search(spelt):
        raise Refused(f"Dice that explode or are rerolled cannot {why}.")


@frozen
class RollEntry:
    name: Name
    dice: str
    outcomes: Annotated[tuple[Prose, ...], Length(_MOST_OUTCOMES)]
    against: str = ""
    under: bool = False

    def understood(self) -> "RollEntry":
        return evolve(self, dice=read_dice(self.dice), against=read_dice(self.against))

    def built(self) -> NamedRoll:
        outcomes, targeted = read_outcomes(
            self.outcomes,
            self.under,
            False,
            lambda gap: bool(self.against) or can_total(self.dice, gap),
        )
        if not re.search("[0-9]d", expressions.filled(self.dice, lambda name: (2, ""))):
            raise Refused(f"“{self.dice}” has no dice in it.")
        if any(outcome.faces for outcome in outcomes):
            _refuse_unless_counted(self.dice, "have a condition on their faces")
        if self.against:
            _refuse_unless_counted(str(expressions.parse(self.against)), "be rolled against")
        if self.against and targeted:
            raise Refused("A roll is against dice or against a target, and not both.")
        if not self.against and any("beats" in o.written.lower() for o in outcomes):
            raise Refused("`beats` needs dice to beat. Add them with: against 2d10")
        return NamedRoll(self.name, self.dice, outcomes, self.against, targeted)


@frozen
class TableEntry:
    name: Name
    entries: Annotated[tuple[Prose, ...], Length(_MOST_ENTRIES)]
    dice: str = ""

    def understood(self) -> "TableEntry":
        return evolve(self, dice=read_dice(self.dice))

    def built(self) -> NamedRoll:
        if len(self.entries) < 2:
            raise Refused("A table needs at least two entries, with commas between.")
        if self.dice:
            outcomes, targeted = read_outcomes(
                self.entries, False, True, lambda gap: can_total(self.dice, gap)
            )
            if targeted or expressions.names_in(self.dice):
                raise Refused("A table takes plain dice and plain numbers.")
            return NamedRoll(self.name, str(expressions.parse(self.dice)), outcomes, table=True)
        entries = enumerate(self.entries)
        outcomes = tuple(Outcome(text, str(n + 1), low=n + 1 if n else None) for n, text in entries)
        return NamedRoll(self.name, f"1d{len(outcomes)}", outcomes, table=True)


def described(roll: NamedRoll) -> str:
    if roll.table:
        return f"{roll.dice}, {count(len(roll.outcomes), 'entry', 'entries')}"
    outcomes = ", ".join(f"{each.name} {each.written}".strip() for each in roll.outcomes)
    return f"{roll.dice}{f' against {roll.against}' * bool(roll.against)}: {outcomes}"


@game.event("freeform.roll_defined", about="name", wide=False)
class RollDefined(Event):
    roll: Annotated[NamedRoll, Library()]

    @property
    def name(self) -> str:
        return self.roll.name

    def apply(self, state: State) -> None:
        state.rolls[self.name] = self.roll

    def told(self) -> str:
        return (
            f"The {'table' if self.roll.table else 'roll'} {self.name} is {described(self.roll)}."
        )


def _define(table: Table, entry: RollEntry | TableEntry) -> None:
    state, roll = table.state, entry.built()
    if (known := same(roll.name, state.rolls)) not in (None, roll.name):
        raise Refused(f"To replace {known}, spell it just so.")
    if not known:
        refuse_taken(roll.name, every_name(state))
    table.record(RollDefined(roll))


def _refuse_if_misread(name: str) -> None:
    if expressions.starts_with_dice(name) or plain(name) in ("initiative", "again"):
        raise Refused(f"`roll {name}` already means something. Choose another name.")


def _items(text: str) -> tuple[str, ...]:
    items = (" ".join(item.split()) for item in text.split(";" if ";" in text else ","))
    found = tuple(filter(None, items))
    if len(found) > _MOST_ENTRIES:
        raise Refused(f"There can be at most {_MOST_ENTRIES:,} entries.")
    return found


@game.command(
    "freeform.define",
    "define {name} as {dice} [against {against}] [under {under}] : {outcomes}",
    examples=(
        "define risk as 2d6: miss 6-, partial 7-9, hit 10+",
        "define axe as d20 + strength: miss, hit target, critical natural 20",
    ),
    title="Define a named roll",
    rank="rare",
)
class Define(Command):
    """Name a roll and its outcomes. With `under`, low totals are the good ones."""

    name: Name
    dice: Dice
    outcomes: Annotated[Listing, Shown(hint="such as 6- miss, 7-9 partial, 10+ hit")]
    against: Annotated[Dice, Shown("dice to beat")] = ""
    under: Annotated[bool, Shown("lower is better")] = False

    def understood(self, table: Table) -> Command:
        _refuse_if_misread(self.name)
        return altered(self, dice=read_dice(self.dice), against=read_dice(self.against))

    def run(self, table: Table) -> None:
        if len(outcomes := _items(self.outcomes)) > _MOST_OUTCOMES:
            raise Refused(f"A roll has at most {_MOST_OUTCOMES} outcomes. For more, make a table.")
        _define(table, RollEntry(self.name, self.dice, outcomes, self.against, self.under))


@game.command(
    "freeform.table",
    "table {name} [on {dice}] : {entries}",
    examples=("table weather: rain, fog, clear", "table mood on 2d6: 2-5 sour, 6-8 wary, 9+ warm"),
    title="Define a table",
    rank="rare",
)
class DefineTable(Command):
    """Make a random table. Without dice, each entry is as likely as any other."""

    name: Name
    entries: Listing
    dice: Dice = ""

    def understood(self, table: Table) -> Command:
        _refuse_if_misread(self.name)
        _refuse_if_numbered(TableEntry(self.name, _items(self.entries), self.dice))
        return altered(self, dice=read_dice(self.dice))

    def run(self, table: Table) -> None:
        _define(table, TableEntry(self.name, _items(self.entries), self.dice))


def _refuse_if_numbered(entry: TableEntry) -> None:
    if not entry.dice and any(re.match(r"[0-9]+ ?[-–] ?[0-9]+\W", e) for e in entry.entries[:1]):
        raise Refused("Entries with ranges need the table's dice, such as d6.")


@frozen
class Book:
    name: str = "rolls"
    about: Prose = ""
    rolls: Annotated[tuple[RollEntry, ...], Length(500)] = ()
    tables: Annotated[tuple[TableEntry, ...], Length(500)] = ()


@contextmanager
def _naming(where: str) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise Refused(f"{where}: {error}") from error


def _read_book(typed: str, folder: Path) -> Book:
    path = locate(typed, folder, Path(__file__).parent / "rolls")
    book, names = load(path, Book), set()
    entries: tuple[RollEntry | TableEntry, ...] = (*book.rolls, *book.tables)
    if not entries:
        raise Refused(f"{path} has no [[rolls]] and no [[tables]].")
    for entry in entries:
        with _naming(f"{path}, {entry.name}"):
            if plain(entry.name) in names:
                raise Refused("It is there twice.")
            names.add(plain(entry.name))
            _refuse_if_misread(entry.name)
            if isinstance(entry, TableEntry):
                _refuse_if_numbered(entry)
            entry.understood().built()
    rolls = tuple(each.understood() for each in book.rolls)
    return evolve(book, rolls=rolls, tables=tuple(each.understood() for each in book.tables))


@game.command(
    "freeform.rolls",
    "rolls|tables from {book}",
    examples=("rolls from two-dice",),
    loads="world",
    title="Load named rolls",
    rank="rare",
)
class LoadRolls(Command):
    """Take the named rolls and tables of a TOML file: your own, two-dice, best-die or challenge."""

    book: Annotated[Book, FromFile(_read_book), Shown("file of rolls")]

    def run(self, table: Table) -> None:
        for roll in self.book.rolls:
            _define(table, roll)
        for entries in self.book.tables:
            _define(table, entries)
