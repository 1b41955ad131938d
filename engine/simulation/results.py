"""What a simulation found. The fields are the keys of its JSON."""

from collections.abc import Mapping
from typing import Literal

from attrs import frozen

Verdict = Literal[
    "real", "unsure", "no clear difference", "identical", "too few runs", "no conclusion"
]
Ending = Literal["runs", "target", "ceiling", "interrupted"]

TOLERATED = 0.01
"""The greatest share of unfinished runs at which a lower bound still leads to a conclusion."""


def label(settings: Mapping[str, str]) -> str:
    return ", ".join(f"{key}={value}" for key, value in settings.items())


@frozen
class Estimate:
    """A metric's mean over the runs, with a 95% interval from `low` to `high`.

    A figure is None if there were too few runs to give it.
    """

    mean: float | None
    low: float | None
    high: float | None
    sd: float | None
    n: int
    """The runs that gave this metric a value."""
    kind: Literal["mean", "proportion"]
    about: str
    counts: tuple[tuple[float, int], ...]
    """Each value, and the number of runs that gave it."""
    unfinished: float = 0.0
    """The share of runs that were cut off early. If any were, `mean` is only a lower bound."""

    @property
    def cut_off(self) -> bool:
        return self.unfinished > TOLERATED

    @property
    def is_share(self) -> bool:
        return self.kind == "proportion"


@frozen
class Difference:
    """How much higher a metric is in one variant than in the first, compared run by run."""

    mean: float | None
    low: float | None
    high: float | None
    n: int
    verdict: Verdict
    """It is `unsure` if the interval leaves out 0, but narrowly for so many comparisons."""
    narrowing: float | None
    """How many times wider the interval would be if the variants did not share their seeds."""


@frozen
class Story:
    """One run that is worth a look, with its number and its metrics."""

    run: int
    metrics: dict[str, float | None]
    command: str | None
    """The command that writes the run as a campaign, or None if it needs Python policies."""


@frozen
class Survival:
    session: int
    mean: float
    low: float
    high: float


@frozen
class Figure:
    kind: str
    name: str
    figure: str
    mean: float
    low: float | None
    high: float | None
    n: int


@frozen
class Gauge:
    gauge: str
    whose: str
    means: tuple[float, ...]
    """The mean at the start, and after each step. A run that is over counts as it ended."""
    going: tuple[float, ...]
    """The share of runs that reached each step."""


@frozen
class Frequency:
    name: str
    mean: float
    """How many times it happens in an average run."""
    share: float
    """The share of runs in which it happens at least once."""


@frozen
class Why:
    runs: int
    step: str
    """What the gauges go by, such as "round"."""
    figures: tuple[Figure, ...]
    gauges: tuple[Gauge, ...]
    tactics: tuple[Frequency, ...]
    happenings: tuple[Frequency, ...]
    never: tuple[str, ...]
    """The happenings that no run had."""


@frozen
class VariantResult:
    settings: dict[str, str]
    metrics: dict[str, Estimate]
    differences: dict[str, Difference]
    reached_limit: int
    """The runs that were stopped at the scenario's limit. The metrics include them as they were."""
    stories: dict[str, Story]
    """The `typical`, `best` and `worst` runs, for the players."""
    survival: tuple[Survival, ...]
    assumptions: tuple[str, ...]
    unfinished: int
    """The runs that were stopped undecided, at the limit on commands or at one of the game's."""
    cost: int | None
    why: Why | None
    briefing: tuple[str, ...] = ()
    """What the game says of the scenario, such as the book's rating and what is not played."""

    @property
    def label(self) -> str:
        return label(self.settings)


@frozen
class Found:
    """The answer to a search for the value of `key` at which `metric` is `wanted`."""

    key: str
    metric: str
    wanted: float
    value: str
    """The nearest of those tried."""
    estimate: Estimate
    between: tuple[str, str] | None
    """Neighbouring values on either side of `wanted`. None if it is out of their reach."""
    plausible: tuple[str, ...]
    """The values whose intervals hold `wanted`."""


@frozen
class Tie:
    settings: dict[str, str]
    cost: int | None


@frozen
class Best:
    metric: str
    highest: bool
    """Whether the highest value was wanted, rather than the least."""
    settings: dict[str, str]
    cost: int | None
    estimate: Estimate
    """The winner's estimate, from fresh runs, since those that chose it would flatter it."""
    ties: tuple[Tie, ...]
    """The variants that were not shown to be worse."""
    among: int


@frozen
class Effect:
    """How far one key moves a metric between two of its values, averaged over the other keys."""

    key: str
    effect: float
    low: float
    high: float
    lowest_at: str
    highest_at: str
    verdict: Verdict


@frozen
class Ceiling:
    """A metric's highest or lowest value, which so many runs reach that it hides effects."""

    value: float
    highest: bool
    share: float
    """The share of all the runs that gave this value."""


@frozen
class Record:
    """The shares of fights that were won, lost and drawn. `low` and `high` bound `won`."""

    won: float
    low: float
    high: float
    lost: float
    drawn: float


@frozen
class Entry:
    name: str
    overall: Record
    against: dict[str, Record]


@frozen
class RoundRobin:
    kind: str
    entries: tuple[Entry, ...]
    """The things that were compared, starting with the one that wins most."""
    ties: tuple[str, ...]
    """The entries that were not shown to win less often than the first."""


@frozen
class Goal:
    """The range in which a metric's mean should lie. An end that is None is open."""

    metric: str
    low: float | None
    high: float | None


@frozen
class Check:
    goal: Goal
    estimate: Estimate
    met: bool
    sure: bool
    """Whether the whole 95% interval says the same as the mean."""


@frozen
class Goals:
    met: bool
    """Whether some variant meets every goal."""
    settings: dict[str, str]
    """The variant that meets them with most room to spare, or else the nearest."""
    checks: tuple[Check, ...]
    """How that variant stands to each goal."""
    meeting: tuple[dict[str, str], ...]
    """The settings of every variant that meets them all."""


@frozen(kw_only=True)
class SkilledPlay:
    """One variant with the priorities that it learned, beside its usual play on the same runs."""

    settings: dict[str, str]
    priorities: tuple[str, ...]
    """The whole list to put in a scenario: what was learned, and then the scenario's own."""
    learned: tuple[str, ...]
    highest: bool
    """Whether the party played for the highest value of the metric, rather than the lowest."""
    learning_runs: int
    metrics: dict[str, Estimate]
    usual: dict[str, Estimate]
    """Here and in `metrics`, an unfinished run counts as lost, in the metric played for."""
    differences: dict[str, Difference]
    unfinished: int
    """The skilled runs that were stopped undecided."""


@frozen(kw_only=True)
class Skilled(SkilledPlay):
    """The skilled play of the first or the leading variant, and of any others that learned."""

    metric: str
    against: str
    """How the foes played, in a sentence."""
    variants: tuple[SkilledPlay, ...]
    winner: dict[str, str] | None = None
    """In a race or a round robin, the settings that lead with skilled play."""
    changes_winner: bool = False
    """Whether those clearly beat the ones that lead with usual play."""
    round_robin: RoundRobin | None = None
