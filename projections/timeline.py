"""The timeline: a log as commands, each with its events in words and what it changed."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from itertools import count, filterfalse
from typing import Any

from attrs import field, frozen

from legendlog.events.base import Event, Tone, subject
from legendlog.events.chain import Head, receipt
from legendlog.events.common import (
    CommandIssued,
    CommandRetracted,
    CommandSealed,
    DiceRolled,
    DiceStirred,
    RefereeAwaited,
    SecretRevealed,
    SessionClosed,
    Withheld,
)
from legendlog.events.log import Line
from legendlog.events.references import names_in
from legendlog.projections.projection import Projection, Retractions
from legendlog.projections.sheet import Change, Sheet, changes
from legendlog.projections.telling import Formatter, tell

__all__ = ["Beat", "Entry", "Retractions", "beat", "commands", "roll_number", "timeline"]

_LONGEST_WITHHELD_RUN = 10_000


def roll_number(draws: Collection[int]) -> int:
    """A roll goes by the line after its dice, which is the one that the story shows."""
    return next(seq for seq in count(min(draws)) if seq not in draws)


@frozen
class Entry:
    """One line of the log, in words."""

    seq: int
    type: str
    text: str
    tone: Tone
    who: str | None
    secret: bool
    revealed: int | None
    retracted: int | None
    """The event that took it back."""
    event: Event
    hash: str = field(eq=False)

    @property
    def receipt(self) -> str:
        """The receipt for the log up to this line."""
        return receipt(Head(self.seq, self.hash))


@frozen
class Beat:
    """One command and what came of it."""

    seq: int
    time: str
    session: int
    """The open session or else the coming one, to which preparations belong."""
    entries: tuple[Entry, ...]
    changes: tuple[Change, ...] = ()

    @property
    def story(self) -> list[Entry]:
        """The entries worth telling."""
        told = [entry for entry in self.entries if entry.tone != "quiet"]
        return told or list(self.entries[:1])

    @property
    def number(self) -> int:
        """The number that people know it by: its first roll's, or else its first told event's."""
        draws = [entry.seq for entry in self.entries if isinstance(entry.event, DiceRolled)]
        return min(roll_number(draws), self.entries[-1].seq) if draws else self.story[0].seq

    @property
    def witnessed_stir(self) -> bool:
        """Whether this is a phone's stir. Every live roll has one, so no story tells it."""
        last = self.entries[-1].event
        return isinstance(last, DiceStirred) and last.witness is not None

    @property
    def events(self) -> list[Event]:
        return [entry.event for entry in self.entries]

    def typed(self, format_command: Formatter) -> str:
        """Its command as a line, if it has one. Only a ruling's entry tells it in other words."""
        first = self.entries[0]
        if not isinstance(first.event, CommandIssued):
            return ""
        return format_command(first.event) if first.event.ruling else first.text

    def __str__(self) -> str:
        return "\n".join(entry.text for entry in self.story)


def commands(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Each command's line with those that it caused.

    A withheld command cannot say how many those are, so it reaches to its `command.sealed`. In
    logs from before that event, it takes all up to the next open command.
    """
    group: list[Line] = []
    room = 0
    for line in lines:
        event = line.event
        if group and isinstance(event, CommandIssued):
            yield group
            group = []
        if group:
            room -= 1
        elif isinstance(event, CommandIssued):
            room = event.events
        else:
            room = _LONGEST_WITHHELD_RUN if isinstance(event, Withheld) else 0
        group.append(line)
        if isinstance(event, CommandSealed) and isinstance(group[0].event, Withheld):
            if 0 < (start := event.first - group[0].seq) < len(group):
                yield group[:start]
                group = group[start:]
            room = 0
        if room <= 0:
            yield group
            group = []
    if group:
        yield group


def beat(
    projection: Projection[Any],
    lines: Sequence[Line],
    format_command: Formatter,
    retractions: Retractions | None = None,
    changed: Iterable[Change] = (),
) -> Beat:
    """A command that `projection` has just taken in."""
    entries = []
    # Such a command is withheld only for its newcomer's figures.
    arrival = any(line.event.traits.screen == "enters" for line in lines)
    for line in lines:
        event = line.event
        text, tone = tell(projection, line, format_command)
        if isinstance(event, Withheld) and (arrival or line is not lines[0]):
            tone = "quiet"
        retold = event.line.get("seq") if isinstance(event, SecretRevealed) else None
        if retractions and type(retold) is int and (undone := retractions.of(retold)):
            text += f" (It was taken back at #{undone}.)"
        entries.append(
            Entry(
                line.seq,
                event.wire,
                text,
                tone,
                subject(event),
                line.secret,
                line.revealed,
                retractions.of(line.seq) if retractions else None,
                event,
                line.hash,
            )
        )
    time = next((line.time for line in lines if line.time), "")
    ends = (line for line in lines if isinstance(line.event, SessionClosed))
    number = projection.session_of(next(ends, lines[-1]).seq)
    return Beat(lines[0].seq, time, number, tuple(entries), tuple(changed))


def _stale(
    projection: Projection[Any], group: list[Line], names: Container[str]
) -> set[str] | None:
    """The names in a command's effects, whose sheets it may have changed. None for all sheets."""
    stale: set[str] = set()
    for line in group:
        if isinstance(event := line.event, CommandRetracted | Withheld):
            return None
        if type(event) in projection.folds:
            if event.traits.wide or (event.traits.wide is None and subject(event) not in names):
                return None
            stale |= names_in(event)
    return stale


def timeline(
    projection: Projection[Any],
    lines: Iterable[Line],
    format_command: Formatter,
    retractions: Retractions,
) -> Iterator[tuple[Beat, list[Sheet]]]:
    """Feed `lines` to `projection`, and give each beat with the sheets as it left them.

    A sheet that has not changed is the same object as before.
    """
    projector, redrawing = projection.projector, {CommandRetracted, RefereeAwaited}
    sheets = projector.sheets(projection.state)
    known = {sheet.name: sheet for sheet in sheets}
    for group in commands(lines):
        for line in group:
            projection.apply(line)
        changed: list[Change] = []
        kinds = {type(line.event) for line in group}
        if not (kinds.isdisjoint(redrawing) and kinds.isdisjoint(projection.folds)):
            names = projector.sheet_names(projection.state)
            new = [*filterfalse(known.__contains__, names)]
            stale = _stale(projection, group, {*names, *known} if new else known)
            for name in names if stale is None else filter({*stale, *new}.__contains__, names):
                sheet = projector.sheet(projection.state, name)
                if sheet and sheet != known.get(name):
                    changed += changes([known.get(name, sheet)], [sheet])
                    known[name] = sheet
            sheets = [*map(known.__getitem__, names)]
            if len(known) != len(names):
                known = dict(zip(names, sheets, strict=True))
        yield beat(projection, group, format_command, retractions, changed), sheets
