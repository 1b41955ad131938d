"""Whether each line that bears on the dice stands where the writer puts it.

It goes by what was sealed at the time, so a later reveal excuses nothing. The page does the same.
"""

from legendlog.events.base import Event
from legendlog.events.common import (
    CommandIssued,
    CommandRetracted,
    DiceRolled,
    DiceStirred,
    OldStir,
    SecretSeedRevealed,
    SessionClosed,
    SessionOpened,
)
from legendlog.events.log import Line

SEALED = "a sealed command"
_OPEN_COMMANDS = frozenset({"stir", "session.start", "reveal", "reveal_seed", "branch"})
_DICELESS = _OPEN_COMMANDS | {"note", "undo", "rule", None}
_CAUSES: dict[type[Event], set[str | None]] = {
    DiceStirred: {"stir"},
    OldStir: {"stir"},
    SecretSeedRevealed: {"reveal_seed"},
    SessionOpened: {"session.start", "import", "branch", None},
    SessionClosed: {"session.end", "import", SEALED, None},
}
"""Events that are never secret, and the commands that may cause each."""
_NEVER_SECRET = "it was logged in secret, which stirs, sessions and reveals never are"


def was_sealed(line: Line) -> bool:
    return line.secret or line.revealed is not None


class Placing:
    def __init__(self) -> None:
        self.cause: str | None = None
        """The command that the latest line is under, as the players saw it at the time."""
        self.hidden: list[tuple[int, int]] = []
        """Each draw from the open stream under a sealed command: its event, and how many dice."""
        self._first = self._last = 0
        self._amending = False
        self._retracted: list[CommandRetracted] = []

    def follow(self, line: Line) -> str | None:
        """What is wrong with the next line, if anything."""
        event, sealed = line.event, was_sealed(line)
        if type(event) is CommandIssued and not sealed:
            self.cause, self._amending = event.command, False
            self._first, self._last = line.seq, line.seq + event.events
            return None
        if line.seq > self._last and self.cause != SEALED:
            self.cause, self._amending = SEALED if sealed else None, False
        if type(event) is DiceRolled:
            return self._roll(line.seq, event, sealed)
        if type(event) is CommandIssued and event.command in _OPEN_COMMANDS:
            return _NEVER_SECRET
        if type(event) is CommandRetracted:
            self._amending = True
            self._retracted.append(event)
        elif causes := _CAUSES.get(type(event)):
            if type(event) is SessionOpened:
                self._retracted = []
            if sealed:
                return _NEVER_SECRET
            if self.cause not in causes or (
                isinstance(event, DiceStirred | OldStir) and line.seq != self._first + 1
            ):
                return "it does not follow the open command that alone can cause it"
        return None

    def _roll(self, seq: int, roll: DiceRolled, sealed: bool) -> str | None:
        imported = roll.source == "imported"
        if self.cause in _DICELESS or imported != (self.cause == "import" or (sealed and imported)):
            return "no command that rolls such dice caused it"
        if roll.source == "seeded" and self.cause == SEALED:
            self.hidden.append((seq, len(roll.dice)))
        if roll.source == "reused":
            spans = reversed(self._retracted) if self._amending else ()
            if not any(span.first <= (roll.of or 0) <= span.last for span in spans):
                return f"it reuses event {roll.of} without amending it"
        return None
