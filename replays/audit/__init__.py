"""Auditing rolls: everything that bears on whether one was fair and rightly judged."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from legendlog.engine.playing.reader import LogReader
from legendlog.events.common import DiceRolled, SecretRevealed, Withheld
from legendlog.events.errors import BadInput
from legendlog.projections.projection import Projection
from legendlog.projections.timeline import commands
from legendlog.replays.audit.assurance import FAILED, Step, StirFollower
from legendlog.replays.audit.auditor import Auditor
from legendlog.replays.audit.results import Audit, AuditedDie, AuditedRoll
from legendlog.replays.verification.chain import Watched
from legendlog.replays.verification.finding import some
from legendlog.replays.verification.hindsight import Hindsight

__all__ = ["Audit", "AuditedDie", "AuditedRoll", "audit", "audits"]

_LONGEST_EXCHANGE = 30
_WEAKEST_FIRST = "unchecked", "foreseeable", "stirred"


def _joined(earlier: Audit, later: Audit) -> Audit:
    known = {sheet.name for sheet in earlier.sheets}
    rolled = [each for each in (earlier, later) if any(roll.dice for roll in each.rolls)]
    weakest = min(rolled, key=lambda each: _WEAKEST_FIRST.index(each.assurance), default=earlier)
    return Audit(
        earlier.first,
        later.last,
        earlier.lines + later.lines,
        earlier.beats + later.beats,
        earlier.rolls + later.rolls,
        earlier.sheets + tuple(sheet for sheet in later.sheets if sheet.name not in known),
        tuple(dict.fromkeys(earlier.remarks + later.remarks)),
        earlier.problems + later.problems,
        weakest.assurance,
        weakest.summary,
    )


def _ends_exchange(reader: LogReader, projection: Projection[Any], length: int) -> bool:
    return length == _LONGEST_EXCHANGE or not reader.game.hooks.unsettled(projection.state)


def _exchanges(auditor: Auditor, steps: Iterable[Step], begun: int = 0) -> Iterator[Audit]:
    """`begun` is how many commands of the first exchange came before `steps`."""
    exchange = None
    for step in steps:
        latest = auditor.audit(step)
        exchange = _joined(exchange, latest) if exchange else latest
        if _ends_exchange(auditor.reader, auditor.projection, begun + len(exchange.beats)):
            yield exchange
            exchange, begun = None, 0
    if exchange:
        yield exchange


def audits(reader: LogReader) -> Iterator[Audit]:
    """An audit of each exchange. Commands are not run again, and go by their wire names."""
    hindsight, stirs = Hindsight(), StirFollower(reader)
    for group in commands(reader.start(check=False)[1]):
        hindsight.follow(group)
    projection, lines = reader.start()
    auditor = Auditor(reader, projection, hindsight, thorough=False)
    yield from _exchanges(auditor, map(stirs.follow, commands(lines)))


class _Search:
    """One pass over a log, for the command that holds an event, or else the last that rolled.

    The fold stays an exchange's length behind it, since only the fold can tell where one starts.
    """

    def __init__(self, reader: LogReader, seq: int | None) -> None:
        self.chain = Watched(reader.source)
        self.hindsight, self.stirs = Hindsight(), StirFollower(reader)
        self.projection, lines = evolve(reader, source=self.chain).start(check=False)
        self.found: Step | None = None
        self.steps: deque[Step] = deque()
        """Those around `found`, which the projection has yet to take in."""
        self.begun, self.last = 0, 1
        for group in commands(lines):
            self.hindsight.follow(group)
            step, self.last = self.stirs.follow(group), group[-1].seq
            if seq is None or not self.found:
                self.steps.append(step)
                if step.checks if seq is None else self.last >= seq:
                    self.found = step
                if seq is not None or step.checks:
                    self._catch_up(reader)
            elif len(self.steps) < 2 * _LONGEST_EXCHANGE:
                self.steps.append(step)

    def _catch_up(self, reader: LogReader) -> None:
        while len(self.steps) > _LONGEST_EXCHANGE:
            for line in self.steps.popleft().lines:
                self.projection.apply(line)
            self.begun += 1
            if _ends_exchange(reader, self.projection, self.begun):
                self.begun = 0


def _revealed_rolls(step: Step) -> list[int]:
    """The numbers of the rolls that a command reveals."""
    lines = (line.event.line for line in step.lines if isinstance(line.event, SecretRevealed))
    draws = {line.get("seq") for line in lines if line.get("type") == DiceRolled.wire}
    earlier = (seq for seq in draws if isinstance(seq, int) and 1 < seq < step.lines[0].seq - 1)
    return sorted(seq + 1 for seq in earlier if seq + 1 not in draws)


def audit(reader: LogReader, seq: int | None = None) -> Audit:
    """Audit the roll that event `seq` is part of, or else the latest."""
    if seq == 1:
        raise BadInput("Event 1 is the start of the campaign, and not a roll.")
    search = _Search(reader, seq)
    if seq is None and not search.found:
        raise BadInput("Nothing has been rolled yet.")
    if not (step := search.found) or (seq is not None and seq < 1):
        raise BadInput(f"There is no event {seq}. The last is {search.last}.")
    if rolls := _revealed_rolls(step):
        shown = audit(reader, rolls[0])
        more = [f"Event {seq} revealed other rolls too, at {some(rolls[1:])}."] if rolls[1:] else []
        return evolve(shown, remarks=(*more, *shown.remarks))
    auditor = Auditor(reader, search.projection, search.hindsight, thorough=True)
    exchanges = _exchanges(auditor, search.steps, search.begun)
    found = next(each for each in exchanges if each.last >= step.lines[-1].seq)
    entries = [entry for told in found.beats for entry in told.entries]
    if all(isinstance(entry.event, Withheld) for entry in entries):
        raise BadInput(f"Event {seq} is secret. The referee can audit it with --gm, or reveal it.")
    problems, remarks, dice = list(found.problems), list(found.remarks), search.stirs.dice
    # A roll can look merely unchecked when what is wrong is the later reveal of its seed.
    if dice.damage and not problems:
        problems.append(f"The log's dice fail at #{dice.damage.seq}: {dice.damage.problem}.")
    if broken := search.chain.damage:
        problems.insert(0, f"The chain breaks at #{broken.seq}: {broken.problem}.")
    if simulated := 1 if search.projection.created.origin else dice.simulated_from:
        remarks.insert(0, f"This log is no record of play: from #{simulated} it is simulated.")
    assurance, summary = auditor.verdict(step) if step.checks else (found.assurance, found.summary)
    if problems:
        assurance, summary = "unchecked", FAILED
        failed = (evolve(roll, assurance=assurance, summary=summary) for roll in found.rolls)
        found = evolve(found, rolls=tuple(failed))
    return evolve(
        found,
        problems=tuple(problems),
        remarks=tuple(remarks),
        assurance=assurance,
        summary=summary,
    )
