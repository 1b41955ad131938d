"""A named roll's outcomes: how they are written, and which of them a throw comes to."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal

from attrs import evolve, frozen

from legendlog.kit import Refused, expressions

_COUNTS = ("one", "two", "three", "four", "five", "six")
_FACES = ("ones", "twos", "threes", "fours", "fives", "sixes")
_END = r"(?:target(?: ?[-+] ?[0-9]{1,9})?|-?[0-9]{1,9})"
_CONDITION = (
    rf"(?:nat|natural) (?P<natural>[0-9]{{1,7}})(?: ?(?:-|to) ?(?P<upto>[0-9]{{1,7}}))?"
    rf"|(?P<count>{'|'.join(_COUNTS)}|[1-6]) (?P<face>{'|'.join(_FACES)}|[0-9]{{1,7}}'?s)"
    r"|(?P<doubles>doubles)"
    rf"|(?P<beats>beats )?(?P<low>{_END})(?: ?(?:-|to) ?(?P<high>{_END})"
    r"|(?P<up> ?\+| or (?:more|higher|over))|(?P<down> ?-| or (?:less|lower|under)))?"
)
_LAST = re.compile(rf"(?P<name>.+?)(?: on| at| if| =)? (?:{_CONDITION})", re.I)
_FIRST = re.compile(rf"(?:{_CONDITION})(?: ?[:=.])? (?P<name>.+)", re.I)
_DASHES = str.maketrans("–—−’", "---'")


@frozen
class Faces:
    """At least `count` dice show from `low` to `high`, or else show the same."""

    kind: Literal["natural", "several", "doubles"]
    low: int = 0
    high: int = 0
    count: int = 1

    def fit(self, dice: Sequence[expressions.Die]) -> bool:
        """Only dice like the first count. One that was dropped makes no natural."""
        alike = [die for die in dice if die.sides == dice[0].sides]
        values = [die.value for die in alike if die.kept or self.kind == "several"]
        if self.kind == "doubles":
            return len(set(values)) < len(values)
        return sum(self.low <= value <= self.high for value in values) >= self.count


@frozen
class Outcome:
    name: str
    written: str
    """Its condition, in the user's words."""
    meaning: str = ""
    low: int | None = None
    """A band reaches from here to the start of the next. The lowest band has no start."""
    faces: Faces | None = None
    """What the dice must show, for an outcome that is no band."""


@frozen
class NamedRoll:
    name: str
    dice: str
    outcomes: tuple[Outcome, ...]
    """From the worst to the best."""
    against: str = ""
    """With these dice, the bands count how many of them the total is over."""
    targeted: bool = False
    """The bands are measured from a number that is given with `vs`."""
    table: bool = False

    @property
    def bands(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if not outcome.faces]

    def shown_by(self, dice: Sequence[expressions.Die]) -> Outcome | None:
        fitting = (o for o in reversed(self.outcomes) if o.faces and o.faces.fit(dice))
        return next(fitting, None)

    def band(self, total: int, target: int | None, against: Sequence[int]) -> Outcome:
        score = sum(total > die for die in against) if self.against else total - (target or 0)
        reached = (band for band in self.bands if band.low is None or band.low <= score)
        return max(reached, key=lambda band: (band.low is not None, band.low or 0))


def _number(end: str) -> int:
    return int(end.lower().removeprefix("target").replace(" ", "") or 0)


def _faces(found: re.Match[str]) -> Faces | None:
    if found["natural"]:
        return Faces("natural", int(found["natural"]), int(found["upto"] or found["natural"]))
    if found["face"]:
        count, face = found["count"].lower(), found["face"].lower()
        value = _FACES.index(face) + 1 if face in _FACES else int(face.rstrip("'s"))
        return Faces(
            "several", value, value, int(count) if count.isdigit() else _COUNTS.index(count) + 1
        )
    return Faces("doubles") if found["doubles"] else None


@frozen
class _Read:
    outcome: Outcome
    high: int | None = None
    targeted: bool | None = None
    """None where it holds no number of a band."""


def _read(text: str, table: bool) -> _Read:
    head, _, meaning = (text, "", "") if table else text.partition(": ")
    plain = head.translate(_DASHES)
    if not table and re.fullmatch(_CONDITION, plain, re.I) and meaning:
        return _read(f"{head} {meaning}", table)
    found = _FIRST.fullmatch(plain) or (None if table else _LAST.fullmatch(plain))
    if not found:
        if table or re.search(r"[0-9]", head):
            example = "2-6 rain" if table else "hit 7-9, hit 10+ or critical natural 20"
            raise Refused(f"Cannot tell when “{head:.60}” comes up. Write it like {example}.")
        return _Read(Outcome(head, "", meaning))
    start, end = found.span("name")
    written = (head[:start] or head[end:]).strip(" :=.")
    outcome = Outcome(head[start:end], re.sub("^(on|at|if) ", "", written), meaning)
    if faces := _faces(found):
        return _Read(evolve(outcome, faces=faces))
    first, targeted = _number(found["low"]), "target" in written.lower()
    if found["down"]:
        return _Read(outcome, first, targeted)
    high = _number(found["high"]) if found["high"] else None
    if high is not None and high < first:
        raise Refused(f"“{written}” runs backwards. Put the lower number first.")
    return _Read(evolve(outcome, low=first), high, targeted)


def _joined(bands: list[_Read], can_total: Callable[[range], bool]) -> list[Outcome]:
    """From the lowest up, each with its start. One without a condition takes what is left."""
    outcomes = [evolve(bands[0].outcome, low=None)]
    for below, band in pairwise(bands):
        low, names = band.outcome.low, f"“{below.outcome.name}” and “{band.outcome.name}”"
        if low is None and below.high is None:
            raise Refused(f"Say where {names} meet, as in: miss 6-, partial 7-9, hit 10+")
        if below.high is not None:
            if low is not None and low <= below.high:
                raise Refused(f"{names} overlap.")
            if low is not None and (gap := range(below.high + 1, low)) and can_total(gap):
                raise Refused(f"{names} leave a gap.")
            low = below.high + 1
        if outcomes[-1].low is not None and low is not None and low <= outcomes[-1].low:
            raise Refused(f"{names} are out of order. List the bands from one end to the other.")
        outcomes.append(evolve(band.outcome, low=low))
    return outcomes


def _descends(bands: list[_Read]) -> bool:
    marks = [b.high if b.outcome.low is None else b.outcome.low for b in bands]
    known = [mark for mark in marks if mark is not None]
    if len(known) > 1:
        return known[0] > known[-1]
    first_is_top = bands[0].outcome.low is not None and bands[0].high is None
    return len(bands) > 1 and (first_is_top or bands[-1].high is not None)


def read_outcomes(
    texts: Sequence[str], under: bool, table: bool, can_total: Callable[[range], bool]
) -> tuple[tuple[Outcome, ...], bool]:
    """The outcomes from worst to best, and whether they are measured from a target.

    Bands may leave a gap only where the dice cannot fall, as from 17 to 20 on a d66.
    """
    read = [_read(text, table) for text in texts]
    if len(read) < 2 or not (bands := [each for each in read if not each.outcome.faces]):
        raise Refused("Give at least two outcomes, one of them for a plain total: miss, hit 7+")
    if len(targeted := {each.targeted for each in bands} - {None}) > 1:
        raise Refused("Measure every band from the target, or none.")
    if _descends(bands):
        read, bands = read[::-1], bands[::-1]
    joined = iter(_joined(bands, lambda gap: True in targeted or can_total(gap)))
    outcomes = tuple(each.outcome if each.outcome.faces else next(joined) for each in read)
    return outcomes[::-1] if under else outcomes, True in targeted
