"""Choosing the few rolls of a session that a table would talk about."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from legendlog.replays.audit import AuditedRoll
from legendlog.replays.recap.record import NotableRoll

_UNLIKELY, _EVEN = Fraction(1, 8), Fraction(1, 2)
_MOST_DECISIVE = 4


def _weighed(roll: AuditedRoll, ended: str) -> tuple[Fraction, NotableRoll] | None:
    """A roll, with the chance of an outcome at least as far to the same side."""
    outcomes, chances = [each.outcome for each in roll.odds], [each.chance for each in roll.odds]
    if not roll.luck or roll.outcome not in outcomes:
        return None
    at = outcomes.index(roll.outcome)
    worse, better = sum(chances[: at + 1], Fraction()), sum(chances[at:], Fraction())
    if chances[at] == 1:
        return None
    found = NotableRoll(
        roll.seq, roll.who, roll.purpose, roll.outcome, chances[at], better <= worse, ended
    )
    return min(worse, better), found


def notable(rolls: Iterable[AuditedRoll], decisive: Mapping[int, str]) -> tuple[NotableRoll, ...]:
    """The least likely of the `decisive` rolls, and the luckiest and unluckiest of the others.

    `decisive` has, by a roll's number, the trouble that it ended or else nothing.
    """
    weighed = filter(None, (_weighed(roll, decisive.get(roll.seq, "")) for roll in rolls))
    rarest = sorted(weighed, key=lambda pair: pair[0])
    chosen = [
        roll for tail, roll in rarest if roll.ended or (roll.seq in decisive and tail <= _EVEN)
    ][:_MOST_DECISIVE]
    others = [roll for tail, roll in rarest if roll not in chosen and tail <= _UNLIKELY]
    for well in (True, False):
        chosen += [roll for roll in others if roll.well == well][:1]
    return tuple(sorted(chosen, key=lambda roll: roll.seq))
