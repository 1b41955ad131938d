"""The fold of a whole log: the game's state, the sessions, the secrets and what can be undone."""

from bisect import bisect_left, bisect_right, insort
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, Generic, Protocol

from attrs import define, field

from legendlog.events.base import Event, subject
from legendlog.events.chain import Head
from legendlog.events.codec import decode
from legendlog.events.common import (
    CampaignCreated,
    CommandIssued,
    CommandRetracted,
    DiceRolled,
    DiceStirred,
    NameChanged,
    OldStir,
    RefereeAwaited,
    RollImported,
    SecretRevealed,
    SecretSeedRevealed,
    SessionClosed,
    SessionOpened,
    Withheld,
)
from legendlog.events.errors import Damaged
from legendlog.events.log import Line
from legendlog.projections.projector import Projector
from legendlog.projections.sheet import Sheet, with_secrets_marked
from legendlog.projections.state import S
from legendlog.projections.view import Misfit, View

UNDO_REACH = 50_000
"""How many events back `undo` can go, within a session."""
_REVEAL_REACH = 200_000
"""An older secret is revealed by reading the log again."""

_TRACKED = frozenset(
    {CommandIssued, CommandRetracted, DiceRolled, DiceStirred, RollImported, Withheld}
    | {RefereeAwaited, SecretRevealed, SecretSeedRevealed, SessionClosed, SessionOpened}
    | {NameChanged, OldStir}
)


class Log(Protocol):
    """What a projection may ask of the whole log, beyond the lines that it has been given."""

    def view_without(self, sealed: Collection[int], at: int) -> View[Any]:
        """The view as of an event, read afresh and leaving out some lines."""

    def taken_back(self, seq: int) -> int | None:
        """The later event that retracts a line, if any does."""

    def rules_give(self, first: int) -> bool:
        """Whether the rules give a command's events. It raises `GameError` if they do not fold."""


@define
class Session:
    number: int
    opened: SessionOpened
    stirs: list[DiceStirred | OldStir] = field(factory=list)
    """The stirs that the dice now depend on."""
    said: set[str] = field(factory=set)
    """The text of each stir so far, none of which may come again."""
    latest: dict[str, DiceRolled] = field(factory=dict)
    """The last draw from each stream, which tells where the next one starts."""


@define
class UndoEntry:
    """A command that has not been retracted."""

    first: int
    last: int
    draws: tuple[Line, ...] = ()
    """Its dice as first rolled, with those of the commands that it amends."""


class Retractions:
    """Which lines were taken back, and by which event."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self._spans: list[tuple[int, int, int]] = []
        for line in lines:
            self.add(line)

    def add(self, line: Line) -> None:
        if isinstance(line.event, CommandRetracted):
            insort(self._spans, (line.event.first, line.event.last, line.seq))

    def of(self, seq: int) -> int | None:
        if index := bisect_right(self._spans, seq, key=lambda span: span[0]):
            _, last, by = self._spans[index - 1]
            return by if seq <= last else None
        return None


class Projection(Generic[S]):
    """It has the reader's own view and, if asked, the one that the players had at the time."""

    def __init__(self, projector: Projector[S], first: Line, log: Log | None = None) -> None:
        assert isinstance(first.event, CampaignCreated)
        self.projector, self.folds = projector, projector.folds
        self.created = first.event
        try:
            state = projector.initial(decode(self.created.settings, projector.settings))
        except ValueError as error:
            raise Damaged(first.seq, f"its settings cannot be read ({error})") from error
        self.own = self.players = View(self.folds, state, first.seq)
        """`players` is `own` itself for as long as they cannot differ."""
        self.sessions: list[SessionOpened] = []
        self.session: Session | None = None
        self._renames: list[tuple[int, NameChanged]] = []
        self._opened: list[int] = []
        self._closed: list[int] = []
        self.retractions = Retractions()
        self.complete = True
        """No line so far was withheld from this reader."""
        self.sealed: set[int] = set()
        """The lines that this reader has, and that the players could not see at this point."""
        self.last_sealed = 0
        """The latest line that was ever among them."""
        self.sealed_effects: dict[int, Event] = {}
        """Those of them that have a fold and still stand."""
        self.awaiting_referee = False
        self.branched = False
        """A simulated run was forked from the log, which is no record of play from there on."""
        self.named_openly: set[str] = set()
        """The subjects of the effects that the players have seen, if it follows the players."""
        self._log, self._follows_players = log, False
        self._revealed: list[int] = []
        self._line = first
        self._setup = self.created.setup
        self._barrier = first.seq
        self._undoable: deque[UndoEntry] = deque(maxlen=UNDO_REACH // 2)
        self._current: UndoEntry | None = None
        self._issued: CommandIssued | None = None

    @property
    def state(self) -> S:
        return self.own.state

    @property
    def head(self) -> Head:
        return Head(self._line.seq, self._line.hash)

    @property
    def latest(self) -> UndoEntry | None:
        """The command that `undo` would retract."""
        if self._undoable and self._undoable[-1].first > self._floor:
            return self._undoable[-1]
        return None

    @property
    def _floor(self) -> int:
        return max(self._barrier, self._line.seq - UNDO_REACH)

    @property
    def views(self) -> tuple[View[S], ...]:
        return (self.own,) if self.players is self.own else (self.own, self.players)

    def session_of(self, seq: int) -> int:
        """The one that was open at an event, or else the next, to which preparations belong."""
        opened, closed = bisect_right(self._opened, seq), bisect_left(self._closed, seq)
        is_open = opened and not (closed and self._closed[closed - 1] > self._opened[opened - 1])
        return opened if is_open else opened + 1

    def name_now(self, name: str, seq: int) -> str:
        """What the one who had a name at an event is called by now."""
        for at, rename in self._renames:
            if at > seq and rename.who == name and not self.retractions.of(at):
                name = rename.name
        return name

    def follow_players(self) -> None:
        """From the first line on, keep `players` too."""
        self._follows_players = True

    def split(self) -> View[S]:
        """The players' view, as one of its own."""
        if self.players is self.own:
            self.players = self.own.copy()
            self.players.await_referee(self.awaiting_referee)
        return self.players

    def public(self) -> "Projection[S]":
        """This moment as the players see it, to be read and not kept."""
        if self.players is self.own:
            return self
        seen = copy(self)
        seen.own = self.players
        return seen

    def before(self, seq: int) -> "Projection[S]":
        """Its views without the changes from `seq` on, to be read and not kept."""
        earlier = copy(self)
        earlier.own = earlier.players = self.own.before(seq)
        if self.players is not self.own:
            earlier.players = self.players.before(seq)
        return earlier

    def sheets(self) -> list[Sheet]:
        """With what is secret marked, if it follows the players too."""
        sheets, seen = self.projector.sheets(self.state), self.players.state
        if self.players is self.own:
            return sheets
        return [with_secrets_marked(s, self.projector.sheet(seen, s.name)) for s in sheets]

    def copy_state(self) -> S:
        return self.own.logged_state()

    def restore(self) -> None:
        """Forget what rules have done to the state since the last line."""
        for view in self.views:
            view.state = view.logged_state()
        if not self.sealed_effects:
            self.players = self.own

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Between commands: rules may work on the state, which is restored if they fail."""
        self._checkpoint(self._line.seq + 1)
        try:
            yield
        except BaseException:
            self.restore()
            raise

    def _checkpoint(self, seq: int) -> None:
        self.own.checkpoint(self._floor - 1)
        if self.players is not self.own:
            oldest = max(next(iter(self.sealed_effects), seq), seq - _REVEAL_REACH)
            self.players.checkpoint(min(self._floor - 1, oldest))

    def apply(self, line: Line, folded: bool = False) -> None:
        """Take in the next line. It is `folded` if the views already show it, as after a rule."""
        kind = type(line.event)
        sealed = (line.secret or line.revealed is not None) and kind is not Withheld
        if sealed:
            self.sealed.add(line.seq)
            self.last_sealed = line.seq
        if kind in self.folds:
            # No rule makes a session's opening, so none has folded it.
            self._fold(line, sealed, folded and kind is not SessionOpened)
        if kind in _TRACKED:
            self._keep_track(line, folded)
        self._line = line
        if self.players is not self.own and line.seq >= getattr(self._current, "last", 0):
            revealed, self._revealed = self._revealed, []
            self.uncover(revealed)

    def _fold(self, line: Line, sealed: bool, folded: bool) -> None:
        try:
            if self._follows_players and sealed:
                self.split()
                self.sealed_effects[line.seq] = line.event
            elif self._follows_players:
                self._name_openly(line.event)
                if self.players is not self.own:
                    self.players.take(line.seq, line.event, folded)
            self.own.take(line.seq, line.event, folded)
        except Misfit:
            log = self._log
            if log and not self.complete and line.revealed and log.taken_back(line.seq):
                # It may rest on what is still withheld, and it does not stand.
                self.own.state = self.own.logged_state()
                return
            if log and self._current:
                log.rules_give(self._current.first)
            raise

    def _name_openly(self, event: Event) -> None:
        self.named_openly.add(event.name if type(event) is NameChanged else subject(event) or "")

    def players_with(self, seqs: Collection[int], players: View[S]) -> View[S]:
        """What the players' view, or a copy of it, becomes with those lines. It may `Misfit`."""
        revealed = {seq: self.sealed_effects[seq] for seq in seqs if seq in self.sealed_effects}
        if len(revealed) == len(self.sealed_effects):
            return self.own
        if not revealed:
            return players
        assert self._log
        view = players.including(revealed) or self._log.view_without(
            self.sealed.difference(seqs), self._line.seq
        )
        view.await_referee(self.awaiting_referee)
        return view

    def uncover(self, seqs: Collection[int]) -> None:
        """Between commands: show the players those lines. After a `Misfit`, nothing has changed."""
        self.players = self.players_with(seqs, self.players)
        for seq in seqs:
            if event := self.sealed_effects.pop(seq, None):
                self._name_openly(event)

    def _keep_track(self, line: Line, folded: bool) -> None:
        match event := line.event:
            case CommandIssued():
                self._begin(line, event, folded)
            case DiceRolled():
                if self._current and event.source != "reused":
                    self._current.draws += (line,)
                if self.session:
                    self.session.latest[event.source] = event
            case Withheld():
                self.complete = False
                if self._current and line.seq > self._current.last:
                    self._current = None
                if not (self._current or folded):
                    self._checkpoint(line.seq)
            case CommandRetracted():
                self._retract(line, event, folded)
            case RefereeAwaited(on):
                self.awaiting_referee = on
                self.players.await_referee(on and self.players is not self.own)
                self.own.await_referee(on and not self.complete)
            case SessionOpened():
                self.sessions.append(event)
                self._opened.append(line.seq)
                self.session = Session(len(self.sessions), event)
                self._barrier = line.seq
            case SessionClosed():
                self.session = None
                self._closed.append(line.seq)
                self._barrier = line.seq
            case NameChanged():
                self._renames.append((line.seq, event))
            case RollImported():
                self._barrier = line.seq
            case DiceStirred(text):
                self._unstack()
                if self.session:
                    self.session.stirs, self.session.latest = [event], {}
                    self.session.said.add(text)
            case OldStir():
                self._unstack()
                if self.session:
                    self.session.stirs.append(event)
                    self.session.latest.pop("seeded", None)
            case SecretRevealed({"seq": int(seq)}):
                self._unstack()
                self.sealed.discard(seq)
                if seq in self.sealed_effects:
                    self._revealed.append(seq)
            case SecretRevealed() | SecretSeedRevealed():
                self._unstack()

    def _begin(self, line: Line, issued: CommandIssued, folded: bool) -> None:
        if not folded:
            self._checkpoint(line.seq)
        self._current, self._issued = UndoEntry(line.seq, line.seq + issued.events), issued
        if self._setup > 0:
            self._setup -= 1
            self._barrier = self._current.last
        self._undoable.append(self._current)
        self.branched |= issued.command == "branch"

    def _unstack(self) -> None:
        if self._undoable and self._undoable[-1] is self._current:
            self._undoable.pop()

    def _retract(self, line: Line, event: CommandRetracted, folded: bool) -> None:
        first, last = event.first, event.last
        if not self._floor - 1 <= first <= last < line.seq or (
            first <= self._barrier or self.own.last_change > last
        ):
            raise Damaged(line.seq, "it retracts something other than the latest command")
        self._unstack()
        draws: tuple[Line, ...] = ()
        while self._undoable and self._undoable[-1].first >= first:
            draws = self._undoable.pop().draws
        if self._current and self._issued and self._issued.amends is not None:
            retyped = "physical" if self._issued.rolled else None
            self._current.draws = tuple(
                drawn for drawn in draws if getattr(drawn.event, "source", "") != retyped
            )
            self._undoable.append(self._current)
        self.retractions.add(line)
        for seq in range(first, last + 1) if self.sealed_effects else ():
            self.sealed_effects.pop(seq, None)
        for view in self.views:
            view.retract(first, folded)
