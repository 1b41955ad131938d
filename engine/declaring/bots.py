"""What a game supplies so that it can be simulated."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Annotated, Any, Generic, Literal, Protocol, TypeVar, cast, runtime_checkable

from attrs import field, frozen

from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.table import P, S_co
from legendlog.events.base import E, Event, shared
from legendlog.events.fields import Range
from legendlog.projections.state import S

Chance = Annotated[float, Range(0, 1)]


@frozen(kw_only=True)
class Scenario:
    """The keys of every scenario. A game's subclass adds `rules`, its settings, and the rest."""

    name: str
    game: str
    about: str = ""
    limit: Annotated[int, Range(1, 10_000_000)] = 20_000
    """The most commands in a run. One that gets there is stopped, and reported as such."""
    first: tuple[str, ...] = ()
    """Lines, as typed at the table, that each run plays before the bots take over."""
    headline: str | None = None
    """The metric that the answer speaks of. By default it is the game's first."""
    hide: tuple[str, ...] = ()
    """Metrics that mean nothing here, which a report shows only on request."""


class Run(Protocol[S_co]):
    """One campaign, as bots see it. It is fresh, or else forked from any point of a real one."""

    @property
    def state(self) -> S_co:
        """The same object for the whole run."""

    @property
    def choices(self) -> Random:
        """For the bots' own decisions. The dice are another stream."""

    @property
    def detailed(self) -> bool:
        """Whether `details` will be asked for. If not, bots should spend no time gathering them."""

    def do(self, command: Command) -> None:
        """Run one of the game's commands. Its names must be exact."""

    def start_session(self) -> None:
        """Open a session, which dice need, unless one is open."""

    def end_session(self) -> None:
        """Close the session, if one is open."""

    def watch(self, kind: type[E], observer: Callable[[E], None]) -> None:
        """Have `observer` called with each event of that class, once `state` shows it."""


class Bots(Protocol):
    """A referee and players for one run. They only choose commands.

    They go by `state` and not by what they last asked for, since a user's policy may have run
    another command in its place.
    """

    def play(self) -> None: ...

    def measure(self) -> Mapping[str, float | None]:
        """Each metric, or None where this run says nothing of it. `play` may have been cut off.

        A further key, "unfinished", is true if a limit of the game's own, such as on rounds, ended
        the run before it was decided.
        """


@frozen(kw_only=True)
class Details:
    """Why one run went as it did. Names are shown as they are, so use the table's words."""

    figures: Mapping[tuple[str, str, str], float] = field(factory=dict)
    """By kind of thing, name and figure: ("weapon", "Spear", "damage dealt") is 14.

    Each is averaged over the runs that give it. So give 0 for a thing that was there and did
    nothing, and leave out a rate, such as "hit rate", that has nothing to go on.
    """
    gauges: Mapping[tuple[str, str], Sequence[float]] = field(factory=dict)
    """By gauge and whose it is: ("Poise", "Ogre") is its value at the start, and after each round.

    Once a run has ended, its last value stands for the later rounds.
    """
    tactics: Mapping[str, int] = field(factory=dict)
    """How often each tactic that the scenario states was really used, with 0 for never."""
    happenings: Mapping[str, int] = field(factory=dict)
    """How often each thing that could happen did, with 0 for never: "a guard is broken" is 2."""


@runtime_checkable
class DetailedBots(Bots, Protocol):
    """Bots that can also say why. Having the method is enough."""

    def details(self) -> Details:
        """Called after `measure`, and only if the run is `detailed`."""


@runtime_checkable
class ResumingBots(Bots, Protocol):
    """Bots that need more than the state to take over from a real table. The method is enough."""

    def resume(self, lately: Sequence[Event]) -> None:
        """Called before `play` in a fork without `first` lines, with the game's latest events."""


@frozen
class Metric:
    name: str
    about: str
    kind: Literal["mean", "proportion"] = "mean"
    """A proportion is 0 or 1 in each run."""
    cut_short: bool = False
    """Whether its value is only a lower bound in an unfinished run, as with rounds or deaths."""


Sc = TypeVar("Sc", bound=Scenario)
R = TypeVar("R")


@frozen(kw_only=True)
class Duel(Generic[Sc]):
    """How to pit two things of one kind against each other, for `--round-robin KIND`.

    Every pair is played both ways round, so it does no harm if one side has an edge.
    """

    kind: str
    """A plural, as it is typed: "weapons", "armor" or "builds"."""
    entries: Callable[[Sc], Sequence[str]]
    """All that the scenario offers. The user may choose among them."""
    keys: Callable[[Sc, str, str], Mapping[str, object]]
    """The keys to change so that the first entry fights the second, all else being equal.

    They are dotted keys with plain values (text, numbers, lists and dicts), as in `set=`. For
    weapons, they might put one fighter on each side, alike but for what they hold.
    """
    won: str
    """The proportion metric that says that the first entry won."""
    lost: str
    """The one that says that the second did. A run with neither is a draw."""


@frozen
class Trouble(Generic[S]):
    """A fight or an obstacle, for `legendlog chances` to give the odds of winning it.

    A real one starts with the first command after which it is `at_hand`. Runs are forked from the
    state after each command, so bots must be able to go on from any such state, even in the middle
    of a turn. It ends once it has a `result`, or is no longer at hand.
    """

    scenario: str
    """The bundled scenario that plays only the trouble now at hand, to its end."""
    at_hand: Callable[[S], bool]
    """Whether there is one now, still undecided. The state may be the players', without secrets."""
    won: str
    """The proportion metric that says that the party won it."""
    result: Callable[[Sequence[Event], S], bool | None] = lambda events, state: None
    """Whether the party won a real one, by the same standard as `won`.

    It is asked after each command, with the events since the trouble began and the state that they
    left. None means that it goes on or, if it is no longer at hand, that it was broken off.
    """
    name: Callable[[S], str] = lambda state: ""
    """What to call the one at hand, such as its foes: "Troll and Wolf"."""
    toll: Mapping[str, str] = {}
    """The metrics of what it may cost, each with what a value above 0 means: "someone dies"."""


@frozen
class Simulator(Generic[S, Sc]):
    scenario: type[Sc]
    default: str
    """The name of a file in the game's `scenarios` folder."""
    bots: Callable[[Sc, Run[S]], Bots]
    metrics: tuple[Metric, ...]
    assumptions: Callable[[Sc], list[str]]
    """How the bots play this scenario, in sentences for the report."""
    merit: Callable[[Mapping[str, Any]], tuple[float, ...]]
    """Orders runs by their metrics, from the worst for the players to the best."""
    survivors: Callable[[S], float]
    """The share of the players' characters who are not lost. A happy ending is no loss."""
    what_next: str | None = None
    """A scenario that ends with the trouble at hand: the default when starting from a campaign."""
    cost: Callable[[Sc], int] | None = None
    """What the players' side of a scenario costs to build, which `--budget` limits."""
    currency: str = "points"
    """What `cost` counts, as a plural: "Insights"."""
    duels: tuple[Duel[Sc], ...] = ()
    step: str = "round"
    """What one step of a gauge in `Details` is called."""
    trouble: Trouble[S] | None = None
    exposed: Callable[[S], float] | None = None
    """The share who could still be lost, if not all `survivors` could. A fork follows only them."""


def remembered(build: Callable[P, R]) -> Callable[P, R]:
    """For bots, which give the same few commands again and again: each is then built once."""
    return cast(Callable[P, R], shared(build, 4096))
