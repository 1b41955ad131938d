"""A point in a real campaign, for runs to start from."""

import pickle
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from attrs import frozen

from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.rulebook import COMMON
from legendlog.engine.playing.hidden import hidden_names, hidden_parts
from legendlog.engine.playing.reader import LogReader
from legendlog.engine.playing.screen import screened_names
from legendlog.events.base import Event
from legendlog.events.chain import Head, receipt
from legendlog.events.common import CommandIssued
from legendlog.events.log import read, scan
from legendlog.projections.projection import Projection

LOOK_BACK = 200


@frozen
class Fork:
    """It holds no seed, so that nothing in a run can depend on the campaign's seeds."""

    campaign: str
    """Its name, without any password."""
    game: str
    head: Head
    gm: bool
    in_session: bool
    state: bytes
    lately: tuple[Event, ...] = ()
    """The game's own latest events that stand, of those known at the time."""
    secrets: frozenset[str | tuple[str, str]] = frozenset()
    """The names, and the rows of open sheets, that the state has and the players do not know."""
    screened: frozenset[str] = frozenset()
    """Those whom the players know, and whose figures they do not."""

    def __str__(self) -> str:
        view = "the referee's" if self.gm else "the players'"
        return (
            f"{Path(self.campaign).name} at event {self.head.seq}, in {view} view "
            f"(receipt {receipt(self.head)})"
        )


def fork(reader: LogReader, at: int | None = None) -> Fork:
    """The campaign as it was known after the command that event `at` is part of, or now."""
    if at is not None:
        for line in scan(reader.source, CommandIssued):
            if line.seq > at:
                break
            if isinstance(line.event, CommandIssued):
                at = max(at, line.seq + line.event.events)
    projection = reader.fold(at, known_at=at, both=reader.gm)
    head, undone = projection.head, projection.retractions
    latest = read(
        reader.source, reader.gm, Head(max(0, head.seq - LOOK_BACK)), check=False, known_at=at
    )
    lines = takewhile(lambda line: line.seq <= head.seq, latest)
    return fork_of(reader, projection, [line.event for line in lines if not undone.of(line.seq)])


def is_own(game: Game[Any], event: Event) -> bool:
    return event.wire in game.events and event.wire not in COMMON.events


def fork_of(
    reader: LogReader, projection: Projection[Any], events: Sequence[Event], state: object = None
) -> Fork:
    """The moment that `projection` is at, to which `events` led. `state` may stand for its own."""
    return Fork(
        reader.source.name,
        reader.game.name,
        projection.head,
        reader.gm,
        projection.session is not None,
        pickle.dumps(state or projection.state),
        tuple(event for event in events[-LOOK_BACK:] if is_own(reader.game, event)),
        frozenset([*hidden_names(projection), *hidden_parts(projection)]),
        frozenset(screened_names(projection.projector, projection.state, projection.players.state)),
    )
