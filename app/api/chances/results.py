"""What `chances` finds."""

from typing import Literal

from attrs import asdict, frozen

from legendlog.engine.simulation.habits import Fitted

Result = Literal["won", "lost", "broken off", "undecided"]


@frozen
class Point:
    """The party's chance of winning the trouble at hand, just after one command."""

    seq: int
    mean: float
    low: float
    """The lower end of a 95% interval around the estimate `mean`. `high` is the upper end."""
    high: float
    text: str
    """What the command did, in words."""
    runs: int = 0
    """How many were played from here. With none, this is the result, or else the last estimate."""
    gave_up: float = 0
    """The share of the runs in which the bots fled or gave up, and were not beaten."""
    number: int = 0
    """The number that the story shows the command with. `seq` is its first event."""

    @property
    def decided(self) -> bool:
        return self.low == self.high


@frozen
class Swing:
    """How much one roll changed the chance of winning. `low` and `high` bound that `change`."""

    seq: int
    text: str
    before: float
    after: float
    change: float
    low: float
    high: float
    decided: bool
    """Whether the roll ended the trouble, so that `after` is the real result and no estimate."""
    ends: tuple[Point, Point]
    """The estimates that `before` and `after` come from."""
    number: int = 0

    @property
    def clear(self) -> bool:
        """Whether the change is too large to come from the simulation's own noise."""
        return not self.low <= 0 <= self.high


@frozen
class Curve:
    """The chance of winning through one fight or obstacle. It ends at 1 if won, and 0 if lost."""

    name: str
    session: int
    result: Result
    points: tuple[Point, ...]
    turning_points: tuple[Swing, ...]
    """The rolls that changed the chance most, the largest change first."""
    answer: str
    """How close it was, in words."""
    habits: tuple[Fitted, ...] = ()
    """The bots' habits that were fitted to what the table did before this trouble began."""


@frozen
class Chances:
    """What `chances` returns: a curve for each fight or obstacle."""

    troubles: tuple[Curve, ...]
    runs: int
    """The most runs that were simulated from any one moment."""
    assumptions: tuple[str, ...]
    """How the bots played the last trouble, in sentences."""
    hidden: tuple[str, ...] = ()
    """The names of the troubles that are left out, since a foe's figures are still hidden."""

    @property
    def points(self) -> list[Point]:
        return [point for trouble in self.troubles for point in trouble.points]

    def document(self) -> dict[str, object]:
        """What `--json` prints."""
        return {"points": self.points, **asdict(self, recurse=False)}
