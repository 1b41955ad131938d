"""Who the party has met in one fight or obstacle, which is called after them."""

from collections.abc import Iterable

from legendlog.engine.inputs.names import tallied
from legendlog.events.base import Event
from legendlog.events.common import NameChanged
from legendlog.projections.wording import listed


def foes_met(earlier: list[str], events: Iterable[Event], present: Iterable[str]) -> list[str]:
    """The `earlier` foes, under any new names that the events give them, and then the newcomers."""
    for event in events:
        if isinstance(event, NameChanged):
            earlier = [event.name if who == event.who else who for who in earlier]
    return [*dict.fromkeys([*earlier, *present])]


def called(foes: Iterable[str]) -> str:
    return listed(tallied(foes))
