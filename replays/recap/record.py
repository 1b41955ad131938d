"""What a recap holds."""

from fractions import Fraction
from typing import Literal

from attrs import frozen

from legendlog.events.base import Tone

Stage = Literal["coming", "open", "closed", "imported"]
Ending = Literal["won", "lost", "broken off", "over", "open"]
"""A trouble is only `over` if its game does not say what winning is."""


@frozen
class Happening:
    """One thing worth telling, in the words of the events that it came from."""

    seq: int
    text: str
    tone: Tone
    secret: bool = False
    who: str = ""


@frozen
class Clash:
    """A fight or an obstacle, or as much of one as fell within a session."""

    seq: int
    """The last command of it."""
    name: str
    ending: Ending
    rolls: int
    """With those of earlier sessions."""
    toll: tuple[str, ...]
    """Where it left the gauges of the party that it moved, such as "Ash at hp 3/9"."""


@frozen
class NotableRoll:
    """A roll that ended a trouble or brought a turning point, or was far from what was likely."""

    seq: int
    who: str | None
    purpose: str
    outcome: str
    chance: Fraction
    """The chance beforehand of this very outcome."""
    well: bool
    """Whether it fell on the better side for the one who rolled."""
    ended: str = ""
    """The trouble in which it was the party's last roll."""


@frozen
class Outcome:
    """How a session left one sheet."""

    who: str
    status: str = ""
    gained: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()
    """The gauges and numbers that moved, and what was spent."""


@frozen
class Recap:
    """One session, or the preparations for one that has not opened yet."""

    session: int
    stage: Stage
    title: str
    date: str
    chosen: bool
    """Whether its seed was chosen, so that its dice could be known ahead."""
    played: tuple[str, ...]
    away: tuple[str, ...]
    quiet: tuple[str, ...]
    """The characters who were not marked as away, but of whom the session says nothing."""
    story: tuple[Happening | Clash, ...]
    fallen: tuple[Outcome, ...]
    rolls: tuple[NotableRoll, ...]
    reveals: tuple[Happening, ...]
    growth: tuple[Happening, ...]
    outcomes: tuple[Outcome, ...]
    unfinished: tuple[Outcome, ...]
    """The foes and clocks that the session touched, and left standing."""
    receipt: str
