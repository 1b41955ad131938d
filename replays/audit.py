"""Auditing rolls: everything that bears on whether one was fair and rightly judged."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from attrs import evolve, frozen

from legendlog.engine.common import Import
from legendlog.engine.explaining import explain
from legendlog.engine.explanation import Explanation
from legendlog.engine.history import History
from legendlog.events.base import texts
from legendlog.events.common import (
    CommandIssued,
    DiceRolled,
    DiceSource,
    Ruling,
    SessionOpened,
    Withheld,
)
from legendlog.events.errors import BadInput, Damaged
from legendlog.events.log import Line
from legendlog.projections.chronicle import MISFIT, Chronicle
from legendlog.projections.sheet import Sheet
from legendlog.projections.timeline import Beat, beat, commands
from legendlog.projections.wording import sentence
from legendlog.replays.verification.chain import check_chain
from legendlog.replays.verification.dice import DiceCheck, Recomputed
from legendlog.replays.verification.rules import RulesCheck

_LONGEST_EXCHANGE = 30


@frozen
class AuditedDie:
    seq: int
    sides: int
    face: int
    value: int
    """The face, unless the die has custom faces."""
    kept: bool
    source: DiceSource
    recomputed: int | None
    """What the seed gives, where it is known."""
    verified: bool


@frozen
class Chance:
    outcome: str
    chance: Fraction


@frozen
class Modifier:
    amount: int
    source: str


@frozen
class AuditedRoll:
    seq: int
    who: str | None
    purpose: str
    dice: tuple[AuditedDie, ...]
    modifiers: tuple[Modifier, ...]
    rule: str
    working: tuple[str, ...]
    outcome: str
    odds: tuple[Chance, ...]
    """Beforehand, from the worst outcome to the best if `luck` is true."""
    luck: bool
    provenance: tuple[str, ...]
    """Where the dice came from, and whether that was checked."""
    retracted: int | None


@frozen
class Audit:
    """One command or, where a roll waits on choices, all the commands of that exchange."""

    first: int
    last: int
    lines: tuple[str, ...]
    beats: tuple[Beat, ...]
    rolls: tuple[AuditedRoll, ...]
    sheets: tuple[Sheet, ...]
    """Of those involved, just beforehand."""
    remarks: tuple[str, ...]
    problems: tuple[str, ...]
    """Checks that failed."""


def _retries(history: History) -> dict[int, int]:
    """For each roll that was undone and then tried again, the second try's command."""
    retractions, retries = history.retractions(), {}
    undone: dict[object, tuple[int, int]] = {}
    for group in commands(history.start(check=False)[1]):
        issued = group[0].event
        if any(isinstance(line.event, SessionOpened) for line in group):
            undone.clear()
        if isinstance(issued, CommandIssued) and any(
            isinstance(n.event, DiceRolled) for n in group
        ):
            roller = str(issued.args.get("who") or issued.command)
            earlier, by = undone.get(roller, (0, 0))
            if earlier and by < group[0].seq:
                retries[earlier] = group[0].seq
            if earlier and by <= group[-1].seq:
                del undone[roller]
            if by_event := retractions.of(group[0].seq):
                undone[roller] = group[0].seq, by_event
    return retries


def _roll(
    seq: int, found: Explanation, drawn: Sequence[tuple[Line, Recomputed]], retracted: int | None
) -> AuditedRoll:
    dice: list[AuditedDie] = []
    for line, check in drawn:
        roll = line.event
        assert isinstance(roll, DiceRolled)
        for n, (sides, face) in enumerate(roll.dice):
            value = roll.values[face - 1] if roll.values and 0 < face <= len(roll.values) else face
            kept, due = len(dice) not in found.dropped, check.faces[n] if check.faces else None
            dice.append(
                AuditedDie(line.seq, sides, face, value, kept, roll.source, due, check.verified)
            )
    return AuditedRoll(
        seq,
        found.who,
        found.purpose,
        tuple(dice),
        tuple(Modifier(*modifier) for modifier in found.modifiers),
        found.rule,
        found.notes,
        found.outcome,
        tuple(Chance(*share) for share in found.odds),
        found.luck,
        tuple(dict.fromkeys(check.account for _, check in drawn)),
        retracted,
    )


class _Auditor:
    def __init__(self, history: History, thorough: bool) -> None:
        self.history = history
        self.chronicle, self.lines = history.start(check=not thorough)
        self._dice = DiceCheck(history.source, history.gm)
        self._rules = RulesCheck(history, self.chronicle) if thorough else None
        self._retractions = history.retractions()
        self._retries = _retries(history)
        self._rulings: dict[int, list[str]] = {}
        for line in history.start(check=False)[1]:
            match line.event:
                case CommandIssued(ruling=Ruling(concerns, why)) if not self._retractions.of(
                    line.seq
                ):
                    remark = sentence(f"The referee ruled on this at #{line.seq}: {why}")
                    self._rulings.setdefault(concerns, []).append(remark)
        self._first_tries = {again: first for first, again in self._retries.items()}

    def skip(self, group: Sequence[Line]) -> None:
        for line in group:
            self._dice.follow(line)
            self.chronicle.apply(line)

    def _remarks(self, group: Sequence[Line]) -> Iterator[str]:
        first = group[0]
        for line in group:
            yield from self._rulings.get(line.seq, ())
        if by := self._retractions.of(first.seq):
            yield f"#{first.seq} was taken back by #{by}, and no longer counts."
        if again := self._retries.get(first.seq):
            yield f"It was then tried again with new dice, at #{again}."
        if earlier := self._first_tries.get(first.seq):
            yield f"This is a second try, with new dice: the roll at #{earlier} was undone."
        if isinstance(first.event, CommandIssued) and first.event.amends:
            yield f"This amends #{first.event.amends}, after its dice were seen."
        if first.revealed:
            yield f"This was secret until #{first.revealed}, and matches what was sealed then."
        if isinstance(first.event, Withheld):
            yield "Its command is secret, so only what it did in the open is shown, unchecked."

    def _rerun(self, group: Sequence[Line]) -> tuple[list[str], list[str]]:
        found = self._rules.check(group) if self._rules else False
        if found is True:
            self.chronicle.state = self.chronicle.copy_state()
            if getattr(group[0].event, "command", "") == Import.spec.wire:
                return [], []
            return [f"Running #{group[0].seq} again under the rules gives the same events."], []
        return [], [f"#{found.seq}: {found.problem}."] if isinstance(found, Damaged) else []

    def audit(self, group: Sequence[Line]) -> Audit:
        chronicle, first = self.chronicle, group[0]
        remarks, problems = self._rerun(group)
        rolls, sheets = [], None
        drawn: list[tuple[Line, Recomputed]] = []
        for line in group:
            if check := self._dice.follow(line):
                drawn.append((line, check))
                problems += [f"#{line.seq}: {check.account}"] * check.wrong
            faces = [face for n, _ in drawn for _, face in getattr(n.event, "dice", ())]
            try:
                found = explain(self.history.game, chronicle.state, line.event, faces)
            except MISFIT as error:
                raise Damaged(line.seq, "its fields make no sense") from error
            if sheets is None and (check or found or type(line.event) in chronicle.folds):
                sheets = chronicle.projector.sheets(chronicle.state)
            if found or (drawn and line is group[-1]):
                found = found or Explanation(None, "something not shown", "", "", luck=False)
                rolls.append(_roll(line.seq, found, drawn, self._retractions.of(line.seq)))
                drawn = []
            chronicle.apply(line)
        named = set(texts([line.event for line in group]))
        issued = first.event
        return Audit(
            first.seq,
            group[-1].seq,
            (self.history.spell(issued),) if isinstance(issued, CommandIssued) else (),
            (beat(chronicle, group, self.history.spell, self._retractions),),
            tuple(rolls),
            tuple(sheet for sheet in sheets or () if sheet.name in named),
            (*self._remarks(group), *remarks, *_chosen(chronicle, rolls)),
            tuple(problems),
        )


def _chosen(chronicle: Chronicle[Any], rolls: Sequence[AuditedRoll]) -> list[str]:
    if rolls and chronicle.session and chronicle.session.opened.chosen:
        return ["This session's seed was chosen by name, so its dice could be known ahead."]
    return []


def _joined(earlier: Audit, later: Audit) -> Audit:
    known = {sheet.name for sheet in earlier.sheets}
    return Audit(
        earlier.first,
        later.last,
        earlier.lines + later.lines,
        earlier.beats + later.beats,
        earlier.rolls + later.rolls,
        earlier.sheets + tuple(sheet for sheet in later.sheets if sheet.name not in known),
        tuple(dict.fromkeys(earlier.remarks + later.remarks)),
        earlier.problems + later.problems,
    )


def audits(history: History, start: int = 1, thorough: bool = False) -> Iterator[Audit]:
    """An audit of each exchange from event `start` on. If `thorough`, its commands are rerun."""
    auditor, exchange = _Auditor(history, thorough), None
    for group in commands(auditor.lines):
        if group[-1].seq < start:
            auditor.skip(group)
            continue
        latest = auditor.audit(group)
        exchange = _joined(exchange, latest) if exchange else latest
        unsettled = history.game.unsettled(auditor.chronicle.state)
        if not unsettled or len(exchange.beats) == _LONGEST_EXCHANGE:
            yield exchange
            exchange = None
    if exchange:
        yield exchange


def _start_of_exchange(history: History, seq: int | None) -> tuple[int, int]:
    """Where the exchange that holds `seq` starts, and `seq`, which by default is the last roll."""
    chronicle, lines = history.start(check=False)
    start, rolled = 2, None
    for group in commands(lines):
        if seq is not None and group[-1].seq >= seq > 1:
            return start, seq
        for line in group:
            chronicle.apply(line)
            rolled = (start, line.seq) if isinstance(line.event, DiceRolled) else rolled
        if not history.game.unsettled(chronicle.state):
            start = group[-1].seq + 1
    if seq is None and rolled:
        return rolled
    if seq is None:
        raise BadInput("Nothing has been rolled yet.")
    if seq == 1:
        raise BadInput("Event 1 is the start of the campaign, and not a roll.")
    raise BadInput(f"There is no event {seq}. The last is {chronicle.head.seq}.")


def audit(history: History, seq: int | None = None) -> Audit:
    """Audit the roll that event `seq` is part of, or else the latest."""
    start, seq = _start_of_exchange(history, seq)
    found = next(each for each in audits(history, start, thorough=True) if each.last >= seq)
    entries = [entry for told in found.beats for entry in told.entries]
    if all(isinstance(entry.event, Withheld) for entry in entries):
        raise BadInput(f"Event {seq} is secret. The referee can audit it with --gm, or reveal it.")
    problems, remarks = list(found.problems), list(found.remarks)
    # A roll can look merely unchecked when what is wrong is the later reveal of its seed.
    dice = DiceCheck(history.source, history.gm)
    for line in history.start(check=False)[1]:
        dice.follow(line)
    if dice.damage and not problems:
        problems.append(f"The log's dice fail at #{dice.damage.seq}: {dice.damage.problem}.")
    if (chain := check_chain(history.source)[0]).problem:
        problems.insert(0, f"The chain breaks at #{chain.first_bad}: {chain.problem}.")
    if dice.simulated_from:
        remarks.insert(
            0, f"This log is no record of play: from #{dice.simulated_from} it is simulated."
        )
    return evolve(found, problems=tuple(problems), remarks=tuple(remarks))
