"""What an event is, and how its class is declared."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, NewType, TypeVar, cast, dataclass_transform

import attrs

from legendlog.events.errors import GameError

Document = NewType("Document", Mapping[str, object])
"""JSON that an event carries for a higher layer to decode: a command, settings, a whole line."""

Tone = Literal["plain", "good", "bad", "fate", "heading", "note", "correction", "quiet"]
"""`fate` is a turning point, `heading` opens a scene, and `quiet` is left out of the story."""

Screen = Literal["enters", "changes", "proves"]
"""What an effect has to do with hidden figures. `Game.event` explains each."""


class Told(NamedTuple):
    """An event's words, with the tone in which to show them."""

    text: str
    tone: Tone = "plain"


class Traits(NamedTuple):
    """What an event's declaration says of it. `Game.event` explains each."""

    words: str = ""
    tone: Tone = "plain"
    about: str = "who"
    part: str | None = None
    private: bool = False
    wide: bool | None = None
    aside: bool = False
    screen: Screen | None = None


T = TypeVar("T")


def shared(build: Callable[..., T], most: int) -> Callable[..., T]:
    """`build`, giving one object for equal arguments. It starts afresh once it holds `most`."""

    @cache
    def find(*arguments: Any, **named: Any) -> T:
        if find.cache_info().currsize >= most:
            find.cache_clear()
        record = build(*arguments, **named)
        if type(getattr(record, "__dict__", None)) is dict:
            # Python reads fields twice as fast from a dict that shares no keys with others.
            object.__setattr__(record, "__dict__", dict(vars(record).items()))
        return record

    return find


class _Plain(type):
    pass


class _Shared(_Plain):
    """Equal events are one object. Simulations repeat a few, and finding beats building."""

    __call__ = shared(type.__call__, 16_384)


class Value(metaclass=_Shared):
    """The base of a frozen record of single values that events hold, such as a tag in a roll."""

    __slots__ = ()


@dataclass_transform(frozen_default=True)
class Event(metaclass=_Plain):
    """Something that happened.

    An effect has `apply`, and changes the state. An account, of a roll say, has none.
    """

    wire: ClassVar[str]
    version: ClassVar[int]
    traits: ClassVar[Traits] = Traits()
    commutes: ClassVar[bool] = False
    """Whether its fold gives the same result before or after any other kind of event's."""
    __attrs_attrs__: ClassVar[Any]

    def apply(self, state: Any) -> None:
        """The fold. It never rolls or consults a rule, so that old logs keep their meaning."""

    def told(self) -> Told | str | None:
        """Its words, where the declaration's template will not do."""

    def stays_hidden(self) -> bool:
        """Whether its `part`, or the figures that it gives, stay sealed if its holder is known."""
        return False

    def explain(self, state: Any) -> Any:
        """An `Explanation`, if it settles a roll. `state` is that just before it."""


E = TypeVar("E", bound=Event)

EVENT_TYPES: dict[tuple[str, int], type[Event]] = {}
"""Every declared event, by its wire name and its version."""


def place_of(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


def event(wire: str, version: int = 1, traits: Traits = Traits()) -> Callable[[type[E]], type[E]]:  # noqa: B008
    """Make a frozen attrs class, logged under the name `wire`."""

    def declare(cls: type[E]) -> type[E]:
        if (taken := EVENT_TYPES.get((wire, version))) and place_of(taken) != place_of(cls):
            raise GameError(f"{place_of(cls)}: the wire name {wire} is taken by {place_of(taken)}.")
        # Frozen classes are built about twice as fast without slots, which simulations feel.
        frozen = attrs.frozen(cls, slots=False)
        frozen.wire, frozen.version, frozen.traits = wire, version, traits
        EVENT_TYPES[wire, version] = frozen
        return frozen

    return declare


def share(cls: type[Event]) -> None:
    """For a class whose fields are all single values, or tuples of choices."""
    cls.__class__ = _Shared  # type: ignore[assignment]


def altered(record: T, **changes: Any) -> T:
    """A copy of an event or a command with some fields changed."""
    return cast(T, attrs.evolve(cast(Any, record), **changes))


def subject(happened: Event) -> str | None:
    """The name that an event is about, if any."""
    return getattr(happened, happened.traits.about, None)
