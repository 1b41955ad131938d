"""How a game's log is folded and shown. `Game` fills it in from the game's declarations."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from string import Formatter
from typing import Any, Generic, NamedTuple, cast

from attrs import define, evolve, field, frozen

from legendlog.events.base import Event, Told
from legendlog.projections.sheet import Row, Section, Sheet, rows, sections
from legendlog.projections.state import S, State
from legendlog.projections.wording import listed, sentence

Folds = dict[type, Callable[[Any, Any], None]]
"""For each class of event that has one: a function of the event and the state."""


@frozen
class Waiting:
    """Who must decide or act next."""

    text: str = ""
    who: tuple[str, ...] = ()
    """Any one of them may. Nobody, if it falls to the referee."""
    moves: tuple[type, ...] = ()
    """The commands that would move things on. They lead on those seats, and bots choose them."""
    also: tuple[type, ...] = ()
    """The other moves that players may choose now. A priority may make these too."""


FOR_THE_REFEREE = Waiting("The table is waiting for the referee.")


def nobody(state: State) -> Waiting:
    return Waiting()


class Shelf(NamedTuple):
    """Things of one kind that have sheets."""

    things: Callable[[Any], Mapping[str, Any]]
    sheet: Callable[[Any, Any], Sheet]


class _Words(Formatter):
    def filled(self, words: str, event: Event) -> str:
        """An event's template with its fields in. A last field may bring its own full stop."""
        if words.endswith("}."):
            return sentence(self.format(words[:-1], event))
        return self.format(words, event)

    def get_value(self, key: Any, args: Any, kwargs: Any) -> Any:
        return getattr(args[0], key)

    def format_field(self, value: Any, format_spec: str) -> Any:
        return listed(value) if isinstance(value, tuple) else format(value, format_spec)


def tell(event: Event) -> Told:
    told = event.told() or _Words().filled(event.traits.words, event)
    return told if isinstance(told, Told) else Told(told, event.traits.tone)


def _with_common(state: State, sheet: Sheet) -> Sheet:
    common, name = state.common, sheet.name
    if not (name in common.counts or name in common.notes or name in common.away):
        return sheet
    counts = tuple(Row(thing, count) for thing, count in common.counts.get(name, {}).items())
    more = sections(Section("Carrying", counts), Section("Notes", rows(common.notes.get(name, ()))))
    status = common.away.get(name, sheet.status)
    return evolve(sheet, status=status, sections=sheet.sections + more)


@define(eq=False)
class Projector(Generic[S]):
    initial: Callable[[Any], S]
    settings: type
    folds: Folds = field(factory=dict)
    shelves: list[Shelf] = field(factory=list)
    scene: Callable[[S], Sheet] = lambda state: Sheet("The table", "scene", "", ())
    awaited: Callable[[S], Waiting] = nobody
    other_names: Callable[[S], Iterable[str]] = lambda state: ()
    screen: Callable[[S], dict[str, Any]] | None = None
    """Where a game keeps the figures that can be hidden, by the name of whose they are."""

    def sheet_names(self, state: S) -> list[str]:
        return [*chain.from_iterable(shelf.things(state) for shelf in self.shelves)]

    def names(self, state: S) -> Iterator[str]:
        """The name of everything that `secret` could bring in."""
        return chain(self.sheet_names(state), self.other_names(state))

    def thing(self, state: S, name: str) -> Any:
        """The part of the state behind a sheet."""
        return ChainMap(*(cast(Any, shelf.things(state)) for shelf in self.shelves))[name]

    def sheet(self, state: S, name: str) -> Sheet | None:
        for shelf in self.shelves:
            if name in (things := shelf.things(state)):
                return _with_common(state, shelf.sheet(state, things[name]))
        return None

    def sheets(self, state: S) -> list[Sheet]:
        return [
            _with_common(state, shelf.sheet(state, thing))
            for shelf in self.shelves
            for thing in shelf.things(state).values()
        ]

    def waiting_for(self, state: S) -> Waiting:
        return FOR_THE_REFEREE if state.common.awaiting_referee else self.awaited(state)

    def waiting(self, state: S) -> str:
        return self.waiting_for(state).text
