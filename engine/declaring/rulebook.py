"""A set of events, commands and sheets, and the decorators that declare them."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Generic, Literal, TypeVar

import attrs

from legendlog.engine.declaring.checks import check_command, check_event
from legendlog.engine.declaring.command import C, Command, Rank, Spec
from legendlog.engine.declaring.shapes import Choice, Flag, Many, Number, Shape, Text, shapes
from legendlog.events import base
from legendlog.events.base import E, Event, Screen, Tone, Traits, place_of
from legendlog.events.errors import GameError
from legendlog.projections.projector import Folds, Shelf
from legendlog.projections.sheet import Sheet
from legendlog.projections.state import S

T = TypeVar("T")


def _is_simple(shape: Shape) -> bool:
    if isinstance(shape, Many):
        return isinstance(shape.item, Choice)
    return isinstance(shape, Choice | Flag | Number | Text)


def _in_words(cls: type) -> str:
    return re.sub("(?<=.)(?=[A-Z])", " ", cls.__name__).capitalize()


class Rulebook(Generic[S]):
    def __init__(self, name: str = "", extends: "Rulebook[Any] | None" = None) -> None:
        self.name = name
        self.events: dict[str, type[Event]] = {**extends.events} if extends else {}
        self.commands: dict[str, type[Command]] = {**extends.commands} if extends else {}
        """By wire name. A line is tried against them in this order, and help lists them so."""
        self.folds: Folds = {**extends.folds} if extends else {}
        self.shelves: list[Shelf] = [*extends.shelves] if extends else []
        self._common_shelves = getattr(extends, "_common_shelves", 0) if name else 0
        if extends and not extends.name:
            self._common_shelves = len(self.shelves)

    def event(
        self,
        wire: str,
        words: str = "",
        *,
        tone: Tone = "plain",
        about: str = "who",
        part: str | None = None,
        private: bool = False,
        wide: bool | None = None,
        aside: bool = False,
        screen: Screen | None = None,
    ) -> Callable[[type[E]], type[E]]:
        """Declare an event, to be logged for ever under the name `wire`.

        `words` is a template of its fields and properties. `about` is the field that names whom
        it is about. `part` is the field that names an item, tag or status of theirs, as their
        sheet labels it, and a new one can then be secret. A `private` event, such as the referee's
        note, is not revealed along with what it is about. An `aside` is an effect that keeps words
        of its line, and so is sealed and revealed with that line. An effect changes only the sheets
        that it names, or any sheet if it names none. `wide` says otherwise.

        `screen` is for a game with hidden figures. An effect that `enters` brings in a foe without
        them, one that `changes` gives or alters them and nothing else, and one that `proves` has
        them published.
        """
        traits = Traits(words, tone, about, part, private, wide, aside, screen)
        declare = base.event(wire, traits=traits)

        def add(cls: type[E]) -> type[E]:
            if not issubclass(cls, Event):
                raise GameError(f"{place_of(cls)} must be a subclass of Event.")
            self.events[wire] = cls = declare(cls)
            check_event(cls, self.name)
            if cls.apply is not Event.apply:
                self.folds[cls] = cls.apply
                if all(map(_is_simple, shapes(cls).values())):
                    base.share(cls)
            return cls

        return add

    def command(
        self,
        wire: str,
        *lines: str,
        examples: tuple[str, ...] = (),
        dice: bool = False,
        seat: str | None = None,
        ruling: bool = False,
        each: str | None = None,
        enters: str | None = None,
        loads: Literal["party", "world"] | None = None,
        sealed: bool = False,
        joins: bool = False,
        title: str = "",
        rank: Rank = "usual",
        rows: tuple[str, ...] = (),
        asks: bool = False,
        screened: bool = False,
    ) -> Callable[[type[C]], type[C]]:
        """Declare a command, with the lines that give it.

        With `dice` it may roll, and so takes `rolled`, modifiers and help. `seat` is the field
        that names the character whose player may give it. A `ruling` bypasses the rules, and is
        accepted only within one. `each` is a field that may name several, or `party`. `enters`
        is the field that names what it brings in, which can then be prepared ahead. `loads` makes
        it the line behind `--party` or `--world`. A `sealed` one is always secret. One that `joins`
        makes a player's character, and so is offered to a newcomer with an invitation. A `screened`
        one states figures in its line, which is sealed if they are hidden ones.

        `title` is the text of its button, which by default is its class's name in words. A menu
        shows those of the `rank` "first" before the "usual" ones, and leaves the "rare" to its
        search. The "last" come last, and the "typed" have no button. A tap on a sheet's row offers
        each command with a field that could take that row's label, and also those whose `rows` has
        that label or the title of its section. A command with nothing left to choose happens on
        its tap, unless it is "rare" or "last", or `asks` because it loses something.
        """
        how = dice, seat, ruling, each, enters, loads, sealed, not self.name, joins

        def add(cls: type[C]) -> type[C]:
            if not issubclass(cls, Command):
                raise GameError(f"{place_of(cls)} must be a subclass of Command.")
            if taken := self.commands.get(wire):
                raise GameError(
                    f"{place_of(cls)}: the wire name {wire} is taken by {place_of(taken)}."
                )
            cls = attrs.frozen(cls, slots=False)
            shown = title or _in_words(cls), rank, rows, asks
            cls.spec = Spec(wire, lines, examples, *how, *shown, screened)
            check_command(cls, self.name)
            self.commands[wire] = cls
            self._arrange(lambda command: command.spec.common)
            return cls

        return add

    def _arrange(self, key: Callable[[type[Command]], Any]) -> None:
        self.commands = dict(sorted(self.commands.items(), key=lambda item: key(item[1])))

    def on(self, kind: type[E]) -> Callable[[Callable[[E, S], None]], Callable[[E, S], None]]:
        """Fold an event that is not this game's own, after any fold that it has."""

        def add(fold: Callable[[E, S], None]) -> Callable[[E, S], None]:
            first = self.folds.get(kind)

            def both(event: E, state: S) -> None:
                if first:
                    first(event, state)
                fold(event, state)

            self.folds[kind] = both
            return fold

        return add

    def sheets(
        self, things: Callable[[S], Mapping[str, T]]
    ) -> Callable[[Callable[[S, T], Sheet]], Callable[[S, T], Sheet]]:
        """Declare the sheet of each of `things`, which are by name. All of them can be secret."""

        def add(sheet: Callable[[S, T], Sheet]) -> Callable[[S, T], Sheet]:
            self.shelves.insert(len(self.shelves) - self._common_shelves, Shelf(things, sheet))
            return sheet

        return add


COMMON: Rulebook[Any] = Rulebook()
"""What every game has. `legendlog.engine.common` fills it."""
