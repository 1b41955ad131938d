"""The fights and obstacles of a real campaign, as moments that runs can start from."""

from collections import deque
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from attrs import define, field

from legendlog.engine.declaring.bots import Trouble
from legendlog.engine.declaring.game import Game
from legendlog.engine.playing.foes import called, foes_met
from legendlog.engine.playing.reader import LogReader
from legendlog.engine.playing.screen import with_figures
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.fork import LOOK_BACK, Fork, fork_of, is_own
from legendlog.engine.simulation.habits import Count, Counts
from legendlog.events.base import Event
from legendlog.events.common import CommandRetracted, DiceRolled
from legendlog.events.errors import BadInput
from legendlog.events.log import Line, scan
from legendlog.projections.copying import copy_of
from legendlog.projections.projection import Projection, Retractions
from legendlog.projections.timeline import Beat, beat, commands

_DRAMA = {"good": 12, "bad": 12, "fate": 40}


class Moment(NamedTuple):
    """The table just after a command."""

    seq: int
    session: int
    text: str
    rolled: bool
    fork: Fork | None
    """None once the trouble is decided."""
    drama: int
    """A guess at how far it moved the chance, from its dice and the tones of its events."""
    number: int = 0
    """The number that the story shows the command with."""


@define
class Episode:
    """One real trouble."""

    name: str
    habits: Counts
    """What the table had shown of its habits when this began."""
    moments: list[Moment] = field(factory=list)
    foes: list[str] = field(factory=list)
    won: bool | None = None
    over: bool = False
    hidden: bool = False
    """Whether it had a foe whose figures the reader still lacks."""

    @property
    def undecided(self) -> list[Moment]:
        return [moment for moment in self.moments if moment.fork]


def trouble_of(game: Game[Any]) -> Trouble[Any]:
    """A game without bots has one if it says who is next, and has a share called `won`."""
    if trouble := game.has_rules and simulator_of(game).trouble:
        return trouble
    won = [
        how for metric, how in game.metrics if (metric.name, metric.kind) == ("won", "proportion")
    ]
    if not (won and game.says_who_is_next):
        raise BadInput(
            f"{game.title} does not say what winning is, so it has no chances to give. "
            "docs/kit.md shows how a game can."
        )

    def at_hand(state: Any) -> bool:
        return bool(game.projector.awaited(state).moves)

    return Trouble(
        "", at_hand, "won", lambda _, state: None if at_hand(state) else bool(won[0](state))
    )


def _standing(reader: LogReader, until: int | None) -> Iterator[tuple[Projection[Any], list[Line]]]:
    """Each command after which nothing was in force that has since been taken back."""

    def in_time(line: Line) -> bool:
        return until is None or line.seq <= until

    retractions = Retractions(takewhile(in_time, scan(reader.source, CommandRetracted)))
    projection, lines = reader.start(both=not reader.gm)
    void = 0
    for group in commands(takewhile(in_time, lines)):
        for line in group:
            projection.apply(line)
        void = max(void, retractions.of(group[0].seq) or 0)
        if group[-1].seq >= void:
            yield projection, group


class _Known:
    """What the reader's side of the table knows, as the commands that stand go by."""

    def __init__(self, reader: LogReader) -> None:
        self._reader = reader
        self.lately: deque[Event] = deque(maxlen=LOOK_BACK)
        self.habits = tuple(map(Count, simulator_of(reader.game).habits))
        self.state: Any = None
        """A copy of the state after the last command that was taken in."""

    def take_in(
        self, projection: Projection[Any], group: list[Line]
    ) -> tuple[Projection[Any], list[Event], list[Event]]:
        """The view after a command, its events that were seen, and the game's own among those."""
        reader = self._reader
        view = projection if reader.gm else projection.public()
        events = [line.event for line in group if reader.gm or line.seq not in projection.sealed]
        own = [event for event in events if is_own(reader.game, event)]
        if own and self.state is not None:
            earlier = [*self.lately]
            self.habits = tuple(each.after(self.state, own, earlier) for each in self.habits)
        self.lately += own
        self.state = copy_of(view.state)
        return view, events, own


def habits_shown(reader: LogReader, until: int | None = None) -> Counts:
    """What the table has shown of its habits up to an event, in the commands that stood then."""
    known = _Known(reader)
    for projection, group in _standing(reader, until) if known.habits else ():
        known.take_in(projection, group)
    return known.habits


def _gist(game: Game[Any], told: Beat) -> str:
    """The story of a command, from its first dice on, and without the log's own business."""
    dice = next((each.seq for each in told.entries if isinstance(each.event, DiceRolled)), 0)
    own = [each for each in told.story if each.seq > dice and is_own(game, each.event)]
    return " ".join(each.text for each in own or told.story)


class Walk:
    """A log's troubles, each moment as the reader's side of the table knew it at the time."""

    def __init__(
        self, reader: LogReader, session: int | None = None, until: int | None = None
    ) -> None:
        self._reader, self._session, self._until = reader, session, until
        self._trouble = trouble_of(reader.game)
        self.sessions = 1
        """How far it has read."""

    def __iter__(self) -> Iterator[Episode]:
        reader, trouble = self._reader, self._trouble
        episode: Episode | None = None
        since: list[Event] = []
        known, before = _Known(reader), None
        for projection, group in _standing(reader, self._until):
            self.sessions = projection.session_of(group[0].seq)
            if self._session is not None and self.sessions > self._session > 0:
                break
            view, events, own = known.take_in(projection, group)
            # Hidden figures count from the start if they have been published since.
            state, _ = with_figures(view.projector, projection.state, view.state)
            if not episode:
                if not trouble.at_hand(state):
                    continue
                episode, since = Episode("", known.habits), []
            elif not own and state == before:
                continue
            since += events
            before = known.state if state is view.state else state
            episode.won = trouble.result(since, state)
            episode.over = episode.won is not None or not trouble.at_hand(state)
            if not episode.over:
                foes = episode.foes = foes_met(episode.foes, events, trouble.foes(state))
                episode.name = called(foes) or max(episode.name, trouble.name(state), key=len)
                episode.hidden |= trouble.hidden(state)
            if not episode.over or episode.won is not None:
                told = beat(projection, group, reader.format_command)
                fork = None if episode.over else fork_of(reader, view, [*known.lately], state)
                rolled = any(isinstance(event, DiceRolled) for event in events)
                drama = 1 + 2 * rolled + sum(_DRAMA.get(each.tone, 0) for each in told.story)
                text = _gist(reader.game, told)
                moment = Moment(told.seq, told.session, text, rolled, fork, drama, told.number)
                episode.moments.append(moment)
            if episode.over:
                yield episode
                episode = None
        if episode:
            yield episode
