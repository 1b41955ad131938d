"""The referee's private preparation: commands that wait, sealed, until they are brought in."""

from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Annotated, Any, cast

import orjson
from attrs import frozen

from legendlog.engine.common.log import ChangeRule, Undo
from legendlog.engine.common.people import HandOut, Introduce, Locate, NoteOn
from legendlog.engine.declaring.command import (
    Command,
    FromFile,
    LogCommand,
    Query,
    Ref,
    Shown,
)
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.rulebook import COMMON
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.files import read_toml
from legendlog.engine.inputs.names import plain, suggestion
from legendlog.engine.inputs.structuring import key_of, structure
from legendlog.engine.syntax.resolving import resolve
from legendlog.events.base import Document, Event
from legendlog.events.codec import canonical, decode, encode
from legendlog.events.errors import Refused
from legendlog.events.fields import Length, Library, Name, Range
from legendlog.projections.state import State, Step, renamed

_MOST_IN_FULL = 6
_MOST_NAMED = 20


@frozen
class Entry:
    """What is prepared under one name. If it `opens`, it replaces what was there."""

    name: Name
    steps: tuple[Step, ...]
    opens: bool = True


@COMMON.event("preparation.made", private=True, wide=False)
class Prepared(Event):
    """Each step is a line of its own, so that bringing it in can reveal the open ones alone."""

    who: str
    step: Annotated[Step, Library()]
    opens: bool

    commutes = True

    def apply(self, state: State) -> None:
        earlier = () if self.opens else state.common.prepared.get(self.who, ())
        state.common.prepared[self.who] = (*earlier, self.step)

    def told(self) -> str:
        if self.step.private:
            return f"{self.who} is prepared with a private part."
        return f"{self.who} is prepared."


@COMMON.command("prepare", sealed=True)
class Prepare(Command):
    """`prepare LINE` and `prepare from FILE` issue it."""

    entries: Annotated[tuple[Entry, ...], Length(5_000)]

    def run(self, table: Table[Any]) -> None:
        for entry in self.entries:
            for n, step in enumerate(entry.steps):
                table.record(Prepared(entry.name, step, entry.opens and not n))


def step_of(command: Command, private: bool) -> Step:
    return Step(command.spec.wire, Document(orjson.loads(canonical(encode(command)))), private)


def command_of(game: Game[Any], step: Step) -> Command:
    return decode(step.args, game.commands[step.command])


def in_words(game: Game[Any], prepare: Prepare) -> list[list[str]]:
    """A paragraph for each thing that has more to it than a line. Many get a sentence each."""
    steps = (step for entry in prepare.entries for step in entry.steps)
    found = [[*words] for step in steps if (words := command_of(game, step).in_words())]
    if len(found) <= _MOST_IN_FULL:
        return found
    more = f", of which these are the first {_MOST_NAMED}" * (len(found) > _MOST_NAMED)
    heading = f"There are {len(found):,}{more}. `prepared NAME` shows one in full."
    return [[heading, *(words[0] for words in found[:_MOST_NAMED])]]


def prepared(name: str, command: Command, *private: Command, note: str = "") -> Prepare:
    """The command that prepares another.

    When it is brought in, the `private` ones follow in secret, and so does the referee's `note`.
    """
    hidden = (*private, *([NoteOn(name, note)] if note else []))
    return Prepare((Entry(name, (step_of(command, False), *(step_of(c, True) for c in hidden))),))


@COMMON.command(
    "bring_in",
    "bring [in] [{copies}] {who}",
    examples=("bring in Old Mabb", "bring in 3 bandits"),
    dice=True,
    title="Bring in",
)
class BringIn(Command):
    """Bring in what was prepared. The log then shows that it was written beforehand."""

    who: Annotated[
        Name,
        Ref("prepared thing", lambda state, _: state.common.prepared),
        Shown("what to bring in", "first"),
    ]
    copies: Annotated[int, Range(1, 50), Shown("how many", "at hand")] = 1
    changes: Document | None = None
    """Fields of its first command that are to be otherwise."""

    def run(self, table: Table[Any]) -> None:
        game, (first, *rest) = table.game, table.state.common.prepared[self.who]
        args = Document({**first.args, **(self.changes or {})})
        for _ in range(self.copies):
            before = {*game.projector.names(table.state)}
            _run(table, command_of(game, Step(first.command, args, first.private)))
            new = [name for name in game.projector.names(table.state) if name not in before]
            for name, step in product(new or [self.who], rest):
                command = command_of(game, step)
                _run(table, renamed(command, Any, self.who, name) if new else command)


def _run(table: Table[Any], command: Command) -> None:
    if command.spec.ruling or isinstance(
        command, LogCommand | Query | Undo | ChangeRule | BringIn | Prepare
    ):
        raise Refused(f"`{command.spec.wire}` cannot be part of a preparation.")
    resolve(table.game, table.state, command).run(table)


@COMMON.command(
    "another",
    "another {who}",
    examples=("another bandit",),
    dice=True,
    title="One more like this",
    rank="rare",
)
class Another(Command):
    """Bring in one more like a foe that was brought in before."""

    who: Annotated[Name, Shown("one more of")]


@frozen
class File:
    name: Annotated[str, Length(5_000)]


@COMMON.command(
    "prepare_file",
    "prepare from {file}",
    examples=("prepare from marsh.toml",),
    sealed=True,
    title="Prepare from a file",
    rank="rare",
)
class PrepareFile(Command):
    """Prepare a TOML file's foes, people, places, handouts and notes, or another tool's foe."""

    file: Annotated[
        File, FromFile(lambda typed, folder: File(str(folder / Path(typed).expanduser())))
    ]

    def stands_for(self, table: Table[Any]) -> list[Command]:
        path = Path(self.file.name)
        if not path.is_file():
            bundled = table.game.file(f"prepared/{plain(path.name)}.toml")
            path = bundled or path
        if path.is_file() and isinstance(adopted := table.game.hooks.adopt(path), Prepare):
            return [adopted]
        return [*_from_file(table.game, path)]


def _kinds(game: Game[Any]) -> dict[str, type[Command]]:
    """By a file's heading: the first word of the line that brings such a thing in, as a plural."""
    own = [cls for cls in game.commands.values() if cls.spec.enters and not cls.spec.common]
    kinds: dict[str, type[Command]] = {"people": Introduce, "places": Locate}
    kinds |= {"handouts": HandOut, "notes": NoteOn}
    for cls in reversed([cls for cls in own if cls.spec.lines]):
        word = cls.spec.lines[0].split()[0].partition("|")[0]
        kinds |= {"foes": cls, f"{word[:-1]}ies" if word.endswith("y") else f"{word}s": cls}
    return kinds


def _from_file(game: Game[Any], path: Path) -> Iterator[Command]:
    kinds, data = _kinds(game), read_toml(path)
    names: set[str] = set()
    notes: list[NoteOn] = []
    for heading, given in data.items():
        if key_of(heading) in ("name", "about") and isinstance(given, str):
            continue
        if not (cls := kinds.get(key_of(heading)) or kinds.get(f"{key_of(heading)}s")):
            raise Refused(f"{path}: there is no key “{heading}”.{suggestion(heading, kinds)}")
        for n, table in enumerate(given if isinstance(given, list) else [given], 1):
            where, field = f"{path}, {heading}.{n}", cls.spec.enters or "who"
            if not isinstance(table, Mapping) or "name" not in map(key_of, table):
                raise Refused(f"{where} needs a name, under a heading such as [[{heading}]].")
            keys = {key_of(key): value for key, value in table.items()}
            note = structure(keys.pop("secret", ""), str, f"{where}, secret")
            command = structure({field: keys.pop("name"), **keys}, cls, where)
            if isinstance(command, NoteOn):
                notes += [command, *([NoteOn(command.who, note)] if note else [])]
                continue
            if plain(name := cast(str, getattr(command, field))) in names:
                raise Refused(f"{where}: {name} is there twice.")
            names.add(plain(name))
            yield prepared(name, *command.in_parts(), note=note)
    yield from notes
    if not (names or notes):
        raise Refused(f"{path} has nothing to prepare. Its headings can be {', '.join(kinds)}.")
