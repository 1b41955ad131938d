"""What a game supplies so that it can be simulated."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Annotated, Any, Generic, Literal, Protocol, TypeVar, cast, runtime_checkable

from attrs import field, frozen, validators

from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.table import P, S_co
from legendlog.events.base import E, Event, shared
from legendlog.events.fields import Length, Range
from legendlog.projections.state import S

Chance = Annotated[float, Range(0, 1)]
"""A probability in a scenario file, from 0 to 1."""


@frozen(kw_only=True)
class Scenario:
    """The keys that every scenario file has.

    A game's subclass adds whatever its bots need to know. A field that is marked `FromFile` is
    given as the name of a file, which is looked for beside the scenario's own.
    """

    name: str
    game: str
    about: str = ""
    rules: Any = None
    limit: Annotated[int, Range(1, 10_000_000)] = 20_000
    """The most commands in a run. A run that reaches it is stopped, and reported as unfinished."""
    first: tuple[str, ...] = ()
    """Lines, as typed at the table, that each run plays before the bots take over."""
    priorities: Annotated[tuple[str, ...], Length(50)] = ()
    """Rules in words that go before the bots' habits, such as "foes: dodge if Poise is 1"."""
    goals: Annotated[tuple[str, ...], Length(50)] = ()
    """What the metrics should come to, such as "win=70..80%". A simulation checks them."""
    headline: str | None = None
    """The metric that the answer speaks of. By default it is the game's first."""
    hide: tuple[str, ...] = ()
    """The metrics that mean nothing in this scenario. A report shows them only on request."""

    def key_for(self, typed: str) -> str | None:
        """The dotted key that a word of `--set` or `--vary` is short for, if it is not a key."""
        return None


class Run(Protocol[S_co]):
    """One simulated campaign, as bots see it. It is new, or forked from a point of a real one."""

    @property
    def state(self) -> S_co:
        """The game's state. It is the same object for the whole run, and must not be changed."""

    @property
    def choices(self) -> Random:
        """The source of the bots' own random decisions, which is separate from the dice."""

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
    """The referee and the players of one run. They only choose commands.

    They must go by `run.state`, and not by what they last asked for, since a user's policy may have
    run another command in its place.
    """

    def play(self) -> None:
        """Play the run to its end, by giving commands to `run.do`."""


class MeasuringBots(Bots, Protocol):
    """Bots with metrics of their own. Any bots with a method `measure` count as these."""

    def measure(self) -> Mapping[str, float | None]:
        """The value of each metric, or None for one that this run says nothing of.

        It is called even if `play` was cut off. Add the key "unfinished", with the value True, if a
        limit of the game's own, such as on rounds, ended the run before it was decided.
        """


@frozen(kw_only=True)
class Details:
    """What `simulate --why` shows of one run. Names are shown as they are given."""

    figures: Mapping[tuple[str, str, str], float] = field(factory=dict)
    """Totals by kind of thing, name and figure, as in `{("weapon", "Spear", "damage"): 14}`.

    Each is averaged over the runs that give it. So give 0 for a thing that was there and did
    nothing, and leave out a rate, such as "hit rate", that has nothing to go on.
    """
    gauges: Mapping[tuple[str, str], Sequence[float]] = field(factory=dict)
    """Values at the start and after each round, as in `{("Poise", "Ogre"): [3, 2, 0]}`.

    Once a run has ended, its last value stands for the later rounds.
    """
    tactics: Mapping[str, int] = field(factory=dict)
    """How often each tactic that the scenario states was really used, with 0 for never."""
    happenings: Mapping[str, int] = field(factory=dict)
    """How often each notable thing happened, with 0 for never, as in `{"a guard breaks": 2}`."""


@runtime_checkable
class DetailedBots(Bots, Protocol):
    """Bots that can explain a run. Any bots with a method `details` count as these."""

    def details(self) -> Details:
        """Explain the run. It is called after `measure`, and only if the run is `detailed`."""


@runtime_checkable
class ResumingBots(Bots, Protocol):
    """Bots that need recent events to take over from a real table. Any with `resume` count."""

    def resume(self, lately: Sequence[Event]) -> None:
        """Take in the game's latest events, before `play`, in a fork with no `first` lines."""


@frozen
class Metric:
    """A number that is measured in each run, such as the rounds that a fight took."""

    name: str
    about: str
    kind: Literal["mean", "proportion"] = "mean"
    """A proportion is 0 or 1 in each run."""
    cut_short: bool = False
    """Whether an unfinished run gives only a lower bound of it, as with rounds or deaths."""


Sc = TypeVar("Sc", bound=Scenario)
R = TypeVar("R")


@frozen(kw_only=True)
class Duel(Generic[Sc]):
    """How to pit two things of one kind against each other, for `--round-robin KIND`.

    Every pair is played both ways round, so it does no harm if one side has an edge.
    """

    kind: str
    """The kind of thing that is compared, as a plural that users type: "weapons"."""
    entries: Callable[[Sc], Sequence[str]]
    """The names of all such things in a scenario. The user may choose among them."""
    keys: Callable[[Sc, str, str], Mapping[str, object]]
    """The scenario keys to change so that the first entry fights the second on equal terms.

    They are dotted keys with plain values (text, numbers, lists and dicts), as in `set=`. For
    weapons, they might put one fighter on each side, alike but for what they hold.
    """
    won: str
    """The proportion metric that says that the first entry won."""
    lost: str
    """The proportion metric that says that the second won. A run with neither is a draw."""


@frozen
class Trouble(Generic[S]):
    """How a game's fights or obstacles begin and end, so that `chances` can give their odds.

    In a real campaign, a trouble starts with the first command after which `at_hand` is true. It
    ends once it has a `result`, or is no longer at hand. Runs are forked from the state after each
    command, so bots must be able to go on from any such state, even in the middle of a turn.
    """

    scenario: str
    """The scenario that plays only the trouble now at hand, to its end. It needs no file."""
    at_hand: Callable[[S], bool]
    """Whether an undecided trouble is under way. The state may be the players', without secrets."""
    won: str
    """The proportion metric that says that the party won it."""
    result: Callable[[Sequence[Event], S], bool | None] = lambda events, state: None
    """Whether the party won a trouble in a real campaign, by the same standard as `won`.

    It is asked after each command, with the events since the trouble began and the state that they
    left. None means that it goes on or, if it is no longer at hand, that it was broken off.
    """
    name: Callable[[S], str] = lambda state: ""
    """What to call the trouble at hand, if it has no `foes`."""
    toll: Mapping[str, str] = {}
    """The metrics of what it may cost, with words for each: `{"deaths": "someone dies"}`."""
    gave_up: str = ""
    """The proportion metric that says that the bots fled or gave up, and were not beaten."""
    hidden: Callable[[S], bool] = lambda state: False
    """Whether the state lacks hidden figures that the trouble cannot be played without."""
    foes: Callable[[S], Iterable[str]] = lambda state: ()
    """The names of those who now stand against the party. A trouble is called after all of them."""


@frozen(eq=False)
class Habit(Generic[S]):
    """How one scenario key is counted from a real campaign, so that bots play as its table does."""

    key: str
    """The dotted scenario key that it sets, such as "referee.keyword_chance"."""
    about: str
    """What the key means, to go before its value: "Rolls in which a keyword counts"."""
    count: Callable[
        [S, Sequence[Event], Sequence[Event]], Iterable[float] | Iterable[Mapping[Any, float]]
    ]
    """What one command shows of the habit, with an item for each occasion that it gave.

    It is given the state before the command, the command's events, and the game's latest events
    before those. Any may lack what is secret. For a key that is a chance or a count, an item is
    whether it happened, or how often. For a choice, it says how likely each value of the key makes
    what was done: `{"clash": 0, "dodge": 1}`.
    """
    along_with: Mapping[str, object] = {}
    """Other keys, and the values that they must have for the count to mean what it says."""


def _by_first_metric(run: Mapping[str, Any]) -> tuple[float, ...]:
    return (next(iter(run.values()), None) or 0,)


@frozen
class Simulator(Generic[S, Sc]):
    """A game's own bots, with their scenarios and metrics. Assign it to `game.simulator`.

    Only `bots` must be given.
    """

    scenario: type[Sc] = cast(Any, Scenario)
    """The class that a scenario file is read into."""
    default: str = ""
    """The scenario to play when none is named. Without such a file, runs start at the opening."""
    bots: Callable[[Sc, Run[S]], Bots] = field(default=None, validator=validators.is_callable())
    """Makes the bots of one run. They have a method `play()`, and may have `measure()`."""
    metrics: tuple[Metric, ...] = ()
    """By default they are those of `game.metric`, and the bots then need no `measure()`."""
    assumptions: Callable[[Sc], list[str]] = lambda scenario: []
    """How the bots play this scenario, in sentences for the report."""
    merit: Callable[[Mapping[str, Any]], tuple[float, ...]] = _by_first_metric
    """A sort key for a run's metrics, which is lowest for the players' worst run."""
    survivors: Callable[[S], float] = lambda state: 1.0
    """The share of the players' characters who are not lost. One who retires happily counts."""
    what_next: str | None = None
    """The scenario to play by default from a real campaign. It ends with the trouble at hand."""
    cost: Callable[[Sc], int] | None = None
    """What the players' side of a scenario costs to build, which `--budget` limits."""
    currency: str = "points"
    """The unit of `cost`, as a plural such as "Insights"."""
    duels: tuple[Duel[Sc], ...] = ()
    step: str = "round"
    """What one step of a gauge in `Details` is called."""
    trouble: Trouble[S] | None = None
    exposed: Callable[[S], float] | None = None
    """The share of characters who could still be lost, if that is not all the `survivors`.

    A survival curve that starts from a real campaign follows only these.
    """
    habits: tuple[Habit[S], ...] = ()
    """What is fitted to a real campaign's log before bots play on from it."""
    briefing: Callable[[Sc, Run[S]], list[str]] | None = None
    """Sentences that stand beside the figures in every report, such as the book's own rating.

    It gets a run of its own, after any first lines, and may refuse a scenario as unplayable.
    """
    most_shown: int = 6
    """How many metrics a report shows without `--why`."""


def remembered(build: Callable[P, R]) -> Callable[P, R]:
    """Wrap a command class so that equal arguments give one shared command, to speed up bots."""
    return cast(Callable[P, R], shared(build, 4096))
