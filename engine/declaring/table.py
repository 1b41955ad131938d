"""What a rule is handed: the state to read, dice to roll, and a place to record events."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, ParamSpec, Protocol, TypeVar

from legendlog.events.base import Event

if TYPE_CHECKING:
    from legendlog.engine.declaring.game import Game

P = ParamSpec("P")
Values = tuple[int, ...] | None
S_co = TypeVar("S_co", covariant=True)


class Table(Protocol[S_co]):
    """What a command's `run` is given: the state, the dice, and a place to record events.

    A rule must raise `Refused` before it rolls, so that a refusal never gives the dice away.
    """

    @property
    def state(self) -> S_co:
        """The game's state now. A rule reads it, and changes it only by recording events."""

    @property
    def game(self) -> "Game[Any]":
        """The game that is being played."""

    def roll(
        self, sides: int, count: int = 1, values: Values = None, numbered: bool = False
    ) -> tuple[int, ...]:
        """Roll `count` dice, and return their faces, from 1 to `sides`.

        For a die with custom faces, `values` gives what each face is worth. A player who rolls it
        by hand types in that worth or, if it is `numbered`, the number on the face.
        """

    @property
    def by_hand(self) -> bool:
        """Whether the line came with dice of its own, after `rolled`."""

    @property
    def held(self) -> bool:
        """Whether a hidden creature acts next, so that the turn which `state` shows must wait."""

    def may_draw(self) -> None:
        """From here on, draw dice if those typed in have run out, as for another's saving throw."""

    def spare(self, sides: int, count: int) -> None:
        """Check and pass over typed dice that are not needed, as damage dice after a miss."""

    def bonuses(self) -> tuple[tuple[int, str], ...]:
        """The one-off modifiers and help that came with the line, each with its reason.

        An amount above 0 is in the roller's favour. Only the first call returns them, so make it
        for the line's main roll.
        """

    def record(self, event: Event) -> None:
        """Log an event that has `apply`. `state` shows it at once."""

    def report(self, kind: Callable[P, Event], *fields: P.args, **named: P.kwargs) -> None:
        """Log an account: an event without `apply`. A simulation does not even build it.

        Put causes here, and effects on a sheet in `record` without naming the cause. The effects
        can then stay open when the cause is a secret.
        """


class Glance(NamedTuple):
    """The state and the game without any dice, which is all that reading a line needs."""

    state: Any
    game: "Game[Any]"
