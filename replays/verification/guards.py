"""What the writer never lets a sealed command do. Running it again cannot show this to players."""

from bisect import bisect_right
from collections.abc import Container

from legendlog.events.base import Event
from legendlog.events.common import (
    CampaignCreated,
    CommandIssued,
    CommandRetracted,
    DiceRolled,
    RuleChanged,
    SessionClosed,
)
from legendlog.events.errors import Damaged
from legendlog.events.log import Line
from legendlog.replays.verification.placing import SEALED, was_sealed

_NEVER_SEALED = CampaignCreated, CommandRetracted, RuleChanged
_OPEN_WHATEVER_THE_CAUSE = {
    *(kind.wire for kind in (CommandRetracted, DiceRolled, SessionClosed)),
    *("command.sealed", "referee.awaited"),
}
_NOT_UNDONE = "stir", "reveal", "reveal_seed", "undo"


class Guards:
    def __init__(self, effects: Container[type[Event]]) -> None:
        """`effects` are the events that change the state, as against those that tell of it."""
        self._effects = effects
        self._commands: list[int] = []
        self._standing: list[tuple[int, int]] = []
        """The first and last line of each open command that could still be undone."""
        self.damage: Damaged | None = None

    def follow(self, line: Line, cause: str | None) -> None:
        if not self.damage and (problem := self._problem(line, cause)):
            self.damage = Damaged(line.seq, problem)

    def _problem(self, line: Line, cause: str | None) -> str | None:
        event = line.event
        if was_sealed(line):
            if isinstance(event, _NEVER_SEALED):
                return f"it was logged in secret, which {event.wire} never is"
        elif type(event) is CommandIssued:
            if event.command == "reveal_seed" and not event.args.get("sure"):
                return "a secret seed is revealed only on `anyway`"
            self._commands.append(line.seq)
            if event.command not in _NOT_UNDONE:
                self._standing.append((line.seq, line.seq + event.events))
        elif type(event) is CommandRetracted:
            if not self._takes_back_latest(line.seq, event):
                return "it retracts something other than the latest command"
        elif cause == SEALED and not (
            type(event) in self._effects or event.wire in _OPEN_WHATEVER_THE_CAUSE
        ):
            return "it is an open account of a secret command, which nobody could check"
        return None

    def _takes_back_latest(self, seq: int, event: CommandRetracted) -> bool:
        amending = bool(self._standing) and self._standing[-1][1] >= seq
        latest = len(self._standing) - 1 - amending
        first, last = self._standing[latest] if latest >= 0 else (0, 0)
        if (first, last) == (event.first, event.last):
            del self._standing[latest]
            return True
        start, end = (bisect_right(self._commands, n) for n in (event.first - 1, event.last))
        return last < event.first and start == end
