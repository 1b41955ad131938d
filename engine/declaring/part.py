"""Declarations that belong to no game, until a game takes them under its own wire names."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import attrs

T = TypeVar("T", bound=type)


class Declared(NamedTuple):
    """A class, with what `Game.event` or `Game.command` is to be told of it."""

    cls: type
    wire: str
    lines: tuple[str, ...]
    options: dict[str, Any]


class GamePart:
    """Events and commands that any game can take. Their rules use `table.game.own(cls)`."""

    def __init__(self) -> None:
        self.declared: list[Declared] = []
        self.hooks: list[Callable[..., Any]] = []
        """A game that takes the part has these, unless it then gives its own."""

    def declare(self, wire: str, *lines: str, **options: Any) -> Callable[[T], T]:
        """Add an event or a command. Its wire name is to follow the game's name and a dot."""

        def add(cls: T) -> T:
            frozen = attrs.resolve_types(attrs.frozen(cls, slots=False))
            self.declared.append(Declared(frozen, wire, lines, options))
            return frozen

        return add
