"""What is legal but worth a look, and what later events say of earlier ones."""

from collections.abc import Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

from attrs import evolve, frozen

from legendlog.events.base import subject
from legendlog.events.codec import canonical
from legendlog.events.common import (
    CommandIssued,
    CommandRetracted,
    DiceRolled,
    NameChanged,
    SessionOpened,
    Withheld,
)
from legendlog.events.log import Line
from legendlog.projections.timeline import roll_number

T = TypeVar("T")

_ANYONE = object()
_TELL_NOTHING = {"withheld", "command.sealed", "command.retracted", "referee.awaited"}
_TELL_NOTHING |= {"dice.rolled", "session.closed"}
_BEARING = {CommandRetracted, DiceRolled, NameChanged, SessionOpened, Withheld}


@frozen
class Notable(Generic[T]):
    """A count of each kind, or its event numbers."""

    undone_rolls: T
    amended_rolls: T
    rulings: T
    hidden_dice: T
    """Dice of the open stream that a sealed command used up."""
    chosen_seeds: T
    secret_effects: T
    """Commands that are still secret, and that changed something open."""


def open_effect(group: Sequence[Line]) -> int | None:
    """The first of a secret command's lines that tells the reader of something that it did.

    A referee may bring in any foe, so that tells of nothing which the rules could check.
    """
    entered = {subject(line.event) for line in group if line.event.traits.screen == "enters"}
    for line in group:
        event = line.event
        arrives = event.traits.screen and subject(event) in entered
        if event.wire not in _TELL_NOTHING and not arrives:
            return line.seq
    return None


class _Roll(NamedTuple):
    """A command that rolled."""

    seq: int
    number: int
    drawn_at: int
    session: int
    """Counting only those with a roll."""
    who: str | None
    """By their first name, should it change."""
    issued: CommandIssued | None
    sides: frozenset[int]

    def likenesses(self) -> list[Hashable]:
        """What a second try would share with it, the most telling first."""
        alike: list[Hashable] = [(self.who, self.sides)]
        if self.issued:
            wire, args = self.issued.command, {**self.issued.args, "who": self.who}
            names = {key: value for key, value in args.items() if isinstance(value, str)}
            alike[:0] = (
                (wire, "args", canonical(args)),
                (wire, "names", canonical(names)),
                (wire, self.who, self.sides),
            )
        return alike


class Hindsight:
    """Takes in a log one command at a time.

    Its keys are commands' first events, and the rolls that they lead to go by `roll_number`.
    """

    def __init__(self) -> None:
        self.retries: dict[int, list[int]] = {}
        """For a roll whose dice were thrown away: the later rolls that are like it."""
        self.first_tries: dict[int, int] = {}
        self.next_after: dict[int, int] = {}
        """For any other roll that was its roller's next: the one thrown away."""
        self.repeats: dict[int, int] = {}
        """For a session's first roll: the last of the session before, if that was the same."""
        self.rulings: dict[int, list[tuple[int, str]]] = {}
        """By the event that they concern: each one's own event, and its reason."""
        self.session = 0
        self.secrets: dict[int, list[int]] = {}
        """By session: where each command starts that has secret dice, or might have."""
        self.numbers: dict[int, int] = {}
        """The number of each roll that was taken back."""
        self.sealed = 0
        """How many commands are withheld from this reader."""
        self._effects: list[int] = []
        self._played: set[int] = set()
        self._undone: list[int] = []
        self._amended: list[int] = []
        self._chosen: list[int] = []
        self._rolls: list[_Roll] = []
        """Those of this session that stand, after the last one before it."""
        self._discarded: dict[Hashable, _Roll] = {}
        self._discarded_by: dict[str | None, _Roll] = {}
        self._first_names: dict[str | None, str | None] = {}

    def notable(
        self, hidden: Sequence[tuple[int, int]]
    ) -> tuple[Notable[int], Notable[tuple[int, ...]]]:
        """`hidden` is each draw under a sealed command, with its number of dice."""
        rulings = sorted(seq for each in self.rulings.values() for seq, _ in each)
        draws = [seq for seq, _ in hidden]
        lists = self._undone, self._amended, rulings, draws, self._chosen, self._effects
        counts = evolve(Notable(*map(len, lists)), hidden_dice=sum(n for _, n in hidden))
        return counts, Notable(*map(tuple, lists))

    def follow(self, group: Sequence[Line]) -> None:
        seq, head = group[0].seq, group[0].event
        issued = head if type(head) is CommandIssued else None
        if issued and issued.ruling:
            self.rulings.setdefault(issued.ruling.concerns, []).append((seq, issued.ruling.reason))
        draws: dict[int, DiceRolled] = {}
        retracted, hides_dice = None, False
        for line in group:
            event = line.event
            if type(event) not in _BEARING:
                continue
            if type(event) is DiceRolled:
                draws[line.seq] = event
                hides_dice |= line.secret
            elif type(event) is CommandRetracted:
                # To the players, several sealed commands in a row can look like one.
                if draws or retracted:
                    self._settle(seq, issued, retracted, draws)
                    seq, draws = line.seq - 1, {}
                retracted = event
                while self._effects and event.first <= self._effects[-1] <= event.last:
                    self._effects.pop()
            elif type(event) is SessionOpened:
                self.session += 1
                del self._rolls[:-1]
                self._chosen += [line.seq] * event.chosen
            elif type(event) is NameChanged:
                self._first_names[event.name] = self._known_as(event.who)
            else:
                hides_dice = True
        if type(head) is Withheld:
            self.sealed += 1
            self._effects += filter(None, [open_effect(group)])
        if hides_dice:
            self.secrets.setdefault(self.session, []).append(group[0].seq)
        if draws or retracted:
            self._settle(seq, issued, retracted, draws)

    def _settle(
        self,
        seq: int,
        issued: CommandIssued | None,
        retracted: CommandRetracted | None,
        draws: dict[int, DiceRolled],
    ) -> None:
        sources = {draw.source for draw in draws.values()}
        if retracted:
            self._take_back(retracted, issued, kept="reused" in sources)
        if sources - {"imported"}:
            who = issued.args.get("who") if issued else None
            roller = self._known_as(who) if isinstance(who, str) else None
            sides = frozenset([sides for draw in draws.values() for sides, _ in draw.dice])
            self._played.add(self.session)
            roll = _Roll(
                seq, roll_number(draws), max(draws), len(self._played), roller, issued, sides
            )
            if sources != {"reused"}:
                self._compare(roll)
            self._rolls.append(roll)

    def _known_as(self, name: str | None) -> str | None:
        return self._first_names.get(name, name)

    def _take_back(self, span: CommandRetracted, issued: CommandIssued | None, kept: bool) -> None:
        if not (self._rolls and span.first <= self._rolls[-1].drawn_at <= span.last):
            return
        roll = self._rolls.pop()
        amended = issued.amends is not None if issued else kept
        (self._amended if amended else self._undone).append(roll.number)
        self.numbers[roll.seq] = roll.number
        if not kept:
            self._discarded |= dict.fromkeys(roll.likenesses(), roll)
            self._discarded[_ANYONE, roll.sides] = roll
            self._discarded_by[roll.who] = roll

    def _compare(self, roll: _Roll) -> None:
        """A decoy that is only somewhat alike leaves the closer likenesses to be met later."""
        keys = roll.likenesses() if self._discarded else ()
        alike = [self._discarded.pop(key) for key in keys if key in self._discarded]
        # A bare roll could be anyone's.
        unnamed = (None if roll.who else _ANYONE), roll.sides
        if not alike and unnamed in self._discarded:
            alike = [self._discarded.pop(unnamed)]
        if alike and self._discarded.get((_ANYONE, roll.sides)) in alike:
            del self._discarded[_ANYONE, roll.sides]
        first = next((each for each in alike if each.session >= roll.session - 1), None)
        other = self._discarded_by.pop(roll.who, None)
        last = self._rolls[-1] if self._rolls else roll
        if first:
            self.first_tries[roll.seq] = first.number
            self.retries.setdefault(first.seq, []).append(roll.number)
        elif other and other.session == roll.session:
            self.next_after[roll.seq] = other.number
        elif last.session != roll.session and last.likenesses()[0] == roll.likenesses()[0]:
            self.repeats[roll.seq] = last.number
