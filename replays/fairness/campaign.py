"""The fairness of a campaign: its dice as they were thrown, and the outcomes that stand."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator

from legendlog.engine.playing.reader import LogReader
from legendlog.events.common import CommandIssued, DiceRolled, NameChanged, RollImported, Withheld
from legendlog.projections.timeline import Beat
from legendlog.replays.audit import Audit, AuditedRoll, audits
from legendlog.replays.fairness.assess import Thrown, assess, origin_of
from legendlog.replays.fairness.luck import Outcome
from legendlog.replays.fairness.report import Report
from legendlog.replays.sources import Progress, unwatched


class _Tallies:
    def __init__(self) -> None:
        self._drawn: Counter[Thrown] = Counter()
        self._typed: dict[int, list[Thrown]] = {}
        """Physical dice by command, since an amendment may type them again."""
        self._shown: Counter[tuple[str | None, tuple[int, ...], int]] = Counter()
        self._outcomes: list[Outcome] = []

    def take(self, beat: Beat, rolls: list[AuditedRoll]) -> None:
        events = {entry.seq: entry.event for entry in beat.entries}
        issued = events[beat.seq]
        if isinstance(issued, CommandIssued) and issued.amends in self._typed:
            earlier = self._typed.pop(issued.amends)
            self._typed[beat.seq] = [] if issued.rolled else earlier
        whole = not any(isinstance(event, Withheld) for event in events.values())
        for roll in rolls:
            origin, by_hand = origin_of(transcribed=False), frozenset[int]()
            if isinstance(imported := events[roll.seq], RollImported):
                origin, by_hand = origin_of(imported.transcribed), frozenset(imported.by_hand or ())
                for sides in imported.unrecorded or ():
                    self._drawn[Thrown(sides, None, roll.who, beat.session, origin)] += 1
            for seq in dict.fromkeys(die.seq for die in roll.dice):
                if isinstance(dice := events[seq], DiceRolled):
                    self._count(beat, roll.who, dice, origin, by_hand)
            if whole and roll.luck and not roll.retracted:
                self._outcomes.extend(_outcome(roll))
        for entry in beat.entries:
            if isinstance(entry.event, NameChanged) and not entry.retracted:
                self._rename(entry.event.who, entry.event.name)

    def _rename(self, who: str, name: str) -> None:
        for die in [die for die in self._drawn if die.who == who]:
            number = self._drawn.pop(die)
            self._drawn[die._replace(who=name)] += number
        self._outcomes = [
            each._replace(who=name) if each.who == who else each for each in self._outcomes
        ]
        for typed in self._typed.values():
            typed[:] = [die._replace(who=name) if die.who == who else die for die in typed]

    def _count(
        self, beat: Beat, who: str | None, rolled: DiceRolled, outside: str, by_hand: Container[int]
    ) -> None:
        for at, (sides, face) in enumerate(rolled.dice):
            if rolled.source == "physical":
                face = self._side(who, rolled.values, face)
                thrown = Thrown(sides, face, who, beat.session, "physical")
                self._typed.setdefault(beat.seq, []).append(thrown)
            elif rolled.source != "reused":
                origin = outside if rolled.source == "imported" else "seeded"
                origin = "physical" if at in by_hand else origin
                self._drawn[Thrown(sides, face, who, beat.session, origin)] += 1

    def _side(self, who: str | None, values: tuple[int, ...] | None, face: int) -> int:
        """Nobody can tell which of two like sides came up, so they are credited in turn."""
        if not values or not 1 <= face <= len(values):
            return face
        alike = [side for side, value in enumerate(values, 1) if value == values[face - 1]]
        self._shown[who, values, face] += 1
        return alike[self._shown[who, values, face] % len(alike)]

    def report(self, sides: int | None) -> Report:
        dice = self._drawn + Counter(die for typed in self._typed.values() for die in typed)
        return assess(dice, self._outcomes, sides)


def _outcome(roll: AuditedRoll) -> Iterator[Outcome]:
    labels = [chance.outcome for chance in roll.odds]
    if roll.who and roll.outcome in labels:
        odds = tuple(float(chance.chance) for chance in roll.odds)
        yield Outcome(roll.who, odds, labels.index(roll.outcome))


def assess_campaign(
    reader: LogReader,
    sides: int | None = None,
    progress: Progress = unwatched,
    audited: Iterable[Audit] | None = None,
) -> Report:
    """An undone roll was still thrown, so its dice count, but it is no part of anyone's luck.

    `audited` is `audits(history)`, from a caller that has a use for them too.
    """
    tallies = _Tallies()
    total = 0 if progress is unwatched else sum(1 for _ in reader.source.records())
    for audit in audits(reader) if audited is None else audited:
        progress("Counting", audit.last, total)
        for beat in audit.beats:
            last = beat.entries[-1].seq
            tallies.take(beat, [roll for roll in audit.rolls if beat.seq <= roll.seq <= last])
    return tallies.report(sides)
