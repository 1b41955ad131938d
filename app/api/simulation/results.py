"""The results of a simulation, from which any of its runs can be opened."""

from collections.abc import Sequence
from contextlib import closing, nullcontext
from typing import Literal

from attrs import field, fields, frozen

from legendlog.api.simulation.question import Question
from legendlog.engine.simulation.habits import Fitted
from legendlog.engine.simulation.kept import keep
from legendlog.engine.simulation.results import (
    Best,
    Ceiling,
    Effect,
    Ending,
    Estimate,
    Found,
    Goals,
    RoundRobin,
    Skilled,
    Story,
    VariantResult,
    Why,
)
from legendlog.engine.simulation.tally import named
from legendlog.engine.simulation.variant import Variant
from legendlog.events.base import Document
from legendlog.events.errors import BadInput
from legendlog.events.log import Location, open_source


@frozen(kw_only=True)
class Results:
    """What `simulate` returns: the answer, the figures behind it, and a way to keep any run."""

    name: str
    answer: str = ""
    """The answer to the question, in plain sentences."""
    asked: Literal["find", "best", "matters", "round robin"] | None = None
    metric: str | None = None
    """The metric that the question was about, if it named one."""
    game: str
    version: str
    seed: str
    runs: int
    """How many runs each variant in `variants` played."""
    total_runs: int
    ended: Ending
    partial: bool
    target_error: dict[str, float] = field(factory=dict)
    metrics: dict[str, Estimate]
    """The first variant's estimates. `reached_limit`, `stories` and `why` are also its own."""
    reached_limit: int
    stories: dict[str, Story]
    why: Why | None
    unfinished: float
    """The share of the runs of all variants that were stopped undecided."""
    variants: tuple[VariantResult, ...]
    """Each variant's results. With `best` or `least`, only the finalists', the winner first."""
    found: Found | None = None
    best: Best | None = None
    matters: tuple[Effect, ...] = ()
    ceiling: Ceiling | None = None
    """With `matters`, the value that so many runs reach that it hides effects."""
    round_robin: RoundRobin | None = None
    goals: Goals | None = None
    skilled: Skilled | None = None
    forked_from: str | None
    habits: tuple[Fitted, ...]
    """What the bots took from the campaign's log about how its table plays."""
    policies: tuple[str, ...]
    """The names of the user's own functions that played in the bots' place."""
    command: str
    """The command line that repeats the simulation, less any Python policies and metrics."""
    scenario: Document
    """The first variant's whole scenario, with its defaults filled in."""
    subjects: tuple[str, ...] = field(repr=False)
    """The metrics that were asked about, or else the one that the answer speaks of."""
    question: Question = field(repr=False, eq=False)
    played: Sequence[Variant] = field(repr=False, eq=False)

    @property
    def focus(self) -> VariantResult:
        """The variant that a search or the goals chose, or else the first."""
        wanted = self.goals.settings if self.goals else None
        wanted = {self.found.key: self.found.value} if self.found else wanted
        return next((v for v in self.variants if v.settings == wanted), self.variants[0])

    @property
    def in_points(self) -> bool:
        """Whether the metric asked about is a proportion, whose changes are percentage points."""
        metrics = self.played[0].metrics
        return any(each.name == self.metric and each.kind == "proportion" for each in metrics)

    def keep(self, run: int | str, out: Location, variant: int = 0) -> Story:
        """Write a run as a campaign: one by its number, or the `typical`, `best` or `worst`."""
        stories, played = self.variants[variant].stories, self.played[variant]
        number = stories[run].run if isinstance(run, str) and run in stories else run
        if not isinstance(number, int) or number < 1:
            raise BadInput(f"“{run}” is not a run. Give a number from 1, typical, best or worst.")
        command = self.question.command("--keep", str(number), settings=played.changes)
        policies = f" with the policies {', '.join(self.policies)}" if self.policies else ""
        campaign = self.question.campaign
        with closing(open_source(campaign)) if campaign else nullcontext() as source:
            outcome = keep(played, number, out, command + policies, source)
        return Story(number, named(played, outcome), self.question.keeping(played, number))

    def document(self) -> dict[str, object]:
        """The fields that `--json` prints."""
        return {each.name: getattr(self, each.name) for each in fields(Results) if each.repr}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a simulation. `results` has the runs so far."""

    def __init__(self, results: Results) -> None:
        super().__init__(f"after {results.total_runs:,} runs of seed {results.seed}")
        self.results = results
