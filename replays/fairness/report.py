"""A fairness report. As it stands, it is the JSON of `legendlog fairness`."""

from typing import Literal

from attrs import frozen

from legendlog.replays.sources import Summary

Verdict = Literal["biased", "no evidence of bias", "too few rolls", "incomplete"]
LuckVerdict = Literal["unusually lucky", "unusually unlucky", "within chance", "too few rolls"]


@frozen(kw_only=True)
class Bar:
    """One bar of a histogram: a face, or a range of faces on a very large die."""

    low: int
    high: int
    count: int
    expected: float


@frozen(kw_only=True)
class Finding:
    """What one group of dice of one size shows."""

    sides: int
    origin: str | None
    """Where the dice came from. It is None for a mixed group, which `by_origin` splits."""
    n: int
    sum: int
    mean: float | None
    missing: int
    """How many dice have no recorded face. They are not counted in `n`."""
    chi_square: float | None
    p: float | None
    """The p-value of Pearson's test over all faces. A small one alone does not mean "biased"."""
    verdict: Verdict
    level: float
    """This group's share of the report's chance of a false accusation."""
    needed: int
    """The fewest dice that get a verdict."""
    could_miss: float | None
    """The size of bias that these dice are enough to show.

    A face that comes up this many times as often as it should is caught at least 4 times in 5. A
    smaller bias may be missed.
    """
    histogram: tuple[Bar, ...]
    by_origin: "dict[str, Finding]"


@frozen(kw_only=True)
class Luck:
    """How well one character's rolls came out, against the odds that those rolls had."""

    rolls: int
    score: float
    """The mean share of possible outcomes that a roll beat, ties counting half. Par is 0.5."""
    best: int
    """How many rolls reached their best outcome."""
    expected_best: float
    luckier_than: float | None
    """Roughly the share of characters making the same rolls who would have done worse."""
    verdict: LuckVerdict
    run: int
    """The most rolls in a row that came out below par."""
    run_chance: float
    """The chance that the same rolls, with fair dice, hold such a run at least that long."""


@frozen(kw_only=True)
class Report:
    """What `fairness` returns. Its findings are keyed by die, such as "d20".

    With no dice at all, the verdict is "too few rolls".
    """

    verdict: Verdict
    n: int
    tests: int
    by_size: dict[str, Finding]
    by_character: dict[str, dict[str, Finding]]
    by_session: dict[str, dict[str, Finding]]
    luck: dict[str, Luck]
    read: Summary | None = None
    """For another tool's file: what was read from it, and what was skipped."""
