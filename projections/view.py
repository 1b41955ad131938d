"""The state as one side of the table knows it, with enough of its past to go back."""

from bisect import bisect_right, insort
from collections.abc import Mapping
from math import inf
from typing import Generic

from attrs import define, field

from legendlog.events.base import Event
from legendlog.events.errors import Damaged
from legendlog.projections.copying import copy_of
from legendlog.projections.projector import Folds
from legendlog.projections.state import S

_CHANGES_A_CHECKPOINT = 400

MISFIT = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)
"""What a game's code raises on an event that its rules could not have given."""


class Misfit(Damaged):
    def __init__(self, seq: int, problem: str = "it does not fit the events before it") -> None:
        super().__init__(seq, problem)


@define
class _Checkpoint(Generic[S]):
    seq: int
    state: S
    """The state just before `seq`. Views share it, so it never changes."""
    changes: list[tuple[int, Event]] = field(factory=list)
    """What followed, after any earlier events that `state` lacks since they were revealed later."""


def _seq(change: tuple[int, Event]) -> int:
    return change[0]


class View(Generic[S]):
    def __init__(self, folds: Folds, state: S, seq: int) -> None:
        self.state = state
        self._folds = folds
        self._awaiting_referee = False
        self._checkpoints = [_Checkpoint(seq, copy_of(state))]

    def await_referee(self, on: bool) -> None:
        self._awaiting_referee = self.state.common.awaiting_referee = on

    def _fold(self, seq: int, event: Event, state: S) -> None:
        try:
            self._folds[type(event)](event, state)
        except MISFIT as error:
            raise Misfit(seq) from error

    def take(self, seq: int, event: Event, folded: bool = False) -> None:
        """Take in an event that has a fold. It is `folded` if `state` already shows it."""
        if not folded:
            self._fold(seq, event, self.state)
        self._checkpoints[-1].changes.append((seq, event))

    @property
    def last_change(self) -> int:
        return next((p.changes[-1][0] for p in reversed(self._checkpoints) if p.changes), 0)

    def checkpoint(self, floor: int) -> None:
        """Between commands: now and then save the state, so that going back stays cheap."""
        points = self._checkpoints
        if len(points[-1].changes) >= _CHANGES_A_CHECKPOINT:
            points.append(_Checkpoint(self.last_change + 1, copy_of(self.state)))
            while len(points) > 1 and points[1].seq < floor:
                del points[0]

    def _before(self, seq: int) -> int:
        return bisect_right(self._checkpoints, seq, key=lambda point: point.seq) - 1

    def state_before(self, seq: int) -> S:
        """A new copy of the state, without the standing changes from `seq` on."""
        point = self._checkpoints[self._before(seq)]
        state = copy_of(point.state)
        for changed, event in point.changes:
            if changed >= seq:
                break
            self._folds[type(event)](event, state)
        state.common.awaiting_referee = self._awaiting_referee
        return state

    def logged_state(self) -> S:
        """A new copy of the state as the log has it, whatever a rule has since done to `state`."""
        return self.state_before(max(self.last_change, self._checkpoints[-1].seq) + 1)

    def retract(self, first: int, folded: bool) -> None:
        if not folded:
            self.state = self.state_before(first)
        del self._checkpoints[self._before(first) + 1 :]
        changes = self._checkpoints[-1].changes
        while changes and changes[-1][0] >= first:
            changes.pop()

    def _like(self, state: S, checkpoints: list[_Checkpoint[S]]) -> "View[S]":
        view: View[S] = object.__new__(View)
        view.state, view._folds, view._checkpoints = state, self._folds, checkpoints
        view.await_referee(self._awaiting_referee)
        return view

    def copy(self) -> "View[S]":
        points = [_Checkpoint(p.seq, p.state, [*p.changes]) for p in self._checkpoints]
        return self._like(self.logged_state(), points)

    def before(self, seq: int) -> "View[S]":
        """The view without the changes from `seq` on, to be read and not kept."""
        return self._like(self.state_before(seq), [])

    def including(self, revealed: Mapping[int, Event]) -> "View[S] | None":
        """The view that takes this one's place once it has these events, each in its own place.

        It is None if they are further back than this view reaches.
        """
        if (start := self._before(min(revealed))) < 0:
            return None
        points, due = self._checkpoints, sorted(revealed.items(), key=_seq, reverse=True)
        latest = start == len(points) - 1 and min(revealed) > self.last_change
        if latest or all(event.commutes for event in revealed.values()):
            return self._followed_by(due[::-1])
        view = self._like(copy_of(points[start].state), points[:start])
        for at in range(start, len(points)):
            point, end = points[at], points[at + 1].seq if points[at + 1 : at + 2] else inf
            if at > start and not (point.changes or due):
                continue
            # Once what was revealed has left no trace, the rest is as it was.
            if not due and self.state_before(point.seq) == view.state:
                return self._like(copy_of(self.state), view._checkpoints + points[at:])
            saved = point.state if at == start else copy_of(view.state)
            view._checkpoints.append(_Checkpoint(point.seq, saved))
            more = [each for each in point.changes if at == start or each[0] >= point.seq]
            while due and due[-1][0] < end:
                more.append(due.pop())
            for seq, event in sorted(more, key=_seq):
                view.take(seq, event)
        return view

    def _followed_by(self, changes: list[tuple[int, Event]]) -> "View[S]":
        """`including`, for events that can be folded after those that follow them in the log."""
        try:
            for seq, event in changes:
                self._fold(seq, event, self.state)
        except Misfit:
            self.state = self.logged_state()
            raise
        for change in changes:
            for point in self._checkpoints[self._before(change[0]) :]:
                insort(point.changes, change, key=_seq)
        return self
