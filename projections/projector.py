"""What a game supplies so that its log can be folded and shown."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from attrs import frozen

from legendlog.events.base import Event
from legendlog.projections.sheet import Sheet


class GameState(Protocol):
    """A tree of attrs classes that can be pickled and compared."""

    rules: Any
    """The settings in force."""


S = TypeVar("S", bound=GameState)
First = TypeVar("First")
Second = TypeVar("Second")

Tone = Literal["plain", "good", "bad", "fate", "heading", "note", "correction", "quiet"]
"""`fate` is a turning point, `heading` opens a scene, and `quiet` is left out of the story."""


class Told(NamedTuple):
    text: str
    tone: Tone = "plain"


class Handlers(dict[type, Callable[[First, Any], None]]):
    """Functions, looked up by the class of their second argument."""

    def add(self, handler: Callable[[First, Second], None]) -> Callable[[First, Second], None]:
        _, handled, *_ = handler.__annotations__.values()
        self[handled] = handler
        return handler


@frozen
class Projector(Generic[S]):
    settings: type
    """A frozen attrs class with a default for every field."""
    initial: Callable[[Any], S]
    folds: Handlers[S]
    """How each event changes state. One without a fold is only an account, of a roll say."""
    tell: Callable[[Event], Told]
    sheets: Callable[[S], list[Sheet]]
    scene: Callable[[S], Sheet]
    waiting: Callable[[S], str]
    """Who must decide or act next, in one sentence, or nothing."""
    names: Callable[[S], Iterable[str]]
    """The name of everything that `secret` could bring in: characters, foes, scenes."""
