"""The table of a logged command: it gathers the events, and picks where each die comes from."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Generic

from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.registry import fault_in
from legendlog.engine.declaring.table import P, Values
from legendlog.events.base import Event
from legendlog.events.common import DiceRolled
from legendlog.events.errors import GameError, Refused
from legendlog.events.log import Line
from legendlog.projections.state import S
from legendlog.projections.wording import count as counted
from legendlog.projections.wording import listed

Draw = Callable[[int, int], DiceRolled]
"""Fresh dice, given their sides and their count."""


class BadDice(Refused):
    """The dice that a command needs cannot be had."""


class RecordingTable(Generic[S]):
    """Dice come from an amended command first, then from those typed in, or else are drawn.

    Physical dice that are typed again in an amendment take the place of the earlier ones.
    """

    def __init__(
        self,
        game: Game[S],
        state: S,
        draw: Draw,
        typed: tuple[int, ...],
        reuse: Iterable[Line],
    ) -> None:
        self.game, self.state = game, state
        self.offered: tuple[tuple[int, str], ...] = ()
        """The bonuses that the rule has yet to take."""
        self.events: list[Event] = []
        self.held = False
        self._draw = draw
        self._typed, self.by_hand = typed, bool(typed)
        self._used = 0
        self._may_draw = False
        self._pool: dict[int, list[tuple[int, int]]] = {}
        for line in reuse:
            assert isinstance(line.event, DiceRolled)
            if not (typed and line.event.source == "physical"):
                for sides, face in line.event.dice:
                    self._pool.setdefault(sides, []).append((line.seq, face))

    def bonuses(self) -> tuple[tuple[int, str], ...]:
        taken, self.offered = self.offered, ()
        return taken

    def may_draw(self) -> None:
        self._may_draw = True

    def spare(self, sides: int, count: int) -> None:
        if self._typed[self._used :]:
            self._physical(sides, count, None)

    def record(self, event: Event) -> None:
        if not (fold := self.game.folds.get(type(event))):
            raise GameError(f"{type(event).__name__} has no `apply` in this game, so `report` it.")
        self.events.append(event)
        try:
            fold(event, self.state)
        except Exception as error:
            raise fault_in(
                error, f"{self.game.title} has a bug in applying {event.wire}"
            ) from error

    def report(self, kind: Callable[P, Event], *fields: P.args, **named: P.kwargs) -> None:
        if isinstance(kind, Event):
            raise GameError(f"`report` takes {type(kind).__name__} and its fields, not an event.")
        event = kind(*fields, **named)
        if type(event) in self.game.folds:
            raise GameError(f"{type(event).__name__} has `apply`, so `record` it.")
        self.events.append(event)

    def roll(
        self, sides: int, count: int = 1, values: Values = None, numbered: bool = False
    ) -> tuple[int, ...]:
        pool = self._pool.get(sides, [])
        reused, pool[:count] = pool[:count], []
        rolls = [
            DiceRolled("reused", tuple((sides, face) for _, face in same), None, seq, values)
            for seq, same in groupby(reused, key=lambda die: die[0])
        ]
        by_hand = self._typed[self._used :] if self._may_draw else self._typed
        if (wanted := count - len(reused)) and by_hand:
            dice = self._physical(sides, wanted, None if numbered else values)
            rolls.append(DiceRolled("physical", dice, None, None, values))
        elif wanted:
            drawn = self._draw(sides, wanted)
            rolls.append(DiceRolled(drawn.source, drawn.dice, drawn.offset, None, values))
        self.events += rolls
        return tuple([face for roll in rolls for _, face in roll.dice])

    def _physical(
        self, sides: int, count: int, values: tuple[int, ...] | None
    ) -> tuple[tuple[int, int], ...]:
        typed = self._typed[self._used : self._used + count]
        self._used += count
        if len(typed) < count:
            lacking = count - len(typed)
            raise BadDice(f"That needs {lacking} more d{sides}. Type every die after `rolled`.")
        for number in typed:
            if values and number not in values:
                raise BadDice(f"That die shows {listed(sorted(set(values)), 'or')}, not {number}.")
            if not values and not 1 <= number <= sides:
                raise BadDice(f"A d{sides} cannot show {number}. Type each die, not their sum.")
        return tuple((sides, values.index(n) + 1 if values else n) for n in typed)

    def finish(self) -> None:
        if self._used < len(self._typed):
            used = counted(self._used, "physical die", "physical dice")
            raise BadDice(f"That takes {used}, and {len(self._typed)} came after `rolled`.")
