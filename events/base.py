"""How an event class is declared."""

from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar, NewType, TypeVar, dataclass_transform

import attrs

Document = NewType("Document", Mapping[str, object])
"""JSON that an event carries for a higher layer to decode: a command, settings, a whole line."""


class Event:
    """Something that happened. A field named `who` names the character or foe that it is about."""

    wire: ClassVar[str]
    version: ClassVar[int]


E = TypeVar("E", bound=Event)

EVENT_TYPES: dict[str, type[Event]] = {}


@dataclass_transform(frozen_default=True)
def event(wire: str, version: int = 1) -> Callable[[type[E]], type[E]]:
    """Make a frozen attrs class, logged under the name `wire`."""

    def declare(cls: type[E]) -> type[E]:
        # Frozen classes are built about twice as fast without slots, which simulations feel.
        frozen = attrs.frozen(cls, slots=False)
        frozen.wire, frozen.version = wire, version
        EVENT_TYPES[wire] = frozen
        return frozen

    return declare


def subject(happened: object) -> str | None:
    """The name that an event or a command is about, if any."""
    return getattr(happened, "who", None)


def texts(value: object) -> Iterator[str]:
    """Every string inside an event or a command."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | list):
        for item in value:
            yield from texts(item)
    elif isinstance(value, dict):
        yield from texts(list(value.values()))
    elif attrs.has(cls := type(value)):
        for field in attrs.fields(cls):
            yield from texts(getattr(value, field.name))
