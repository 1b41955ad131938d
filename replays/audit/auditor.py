"""Following a log, and auditing one command at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

from legendlog.engine.common import Import
from legendlog.engine.declaring.explanation import Explanation
from legendlog.engine.declaring.registry import fault_in
from legendlog.engine.playing.explaining import explain
from legendlog.engine.playing.reader import LogReader
from legendlog.events.common import (
    CommandIssued,
    DiceRolled,
    Withheld,
)
from legendlog.events.errors import Damaged
from legendlog.events.log import Line
from legendlog.events.references import names_in
from legendlog.projections.projection import Projection
from legendlog.projections.sheet import Sheet
from legendlog.projections.timeline import beat
from legendlog.projections.view import MISFIT
from legendlog.projections.wording import sentence
from legendlog.replays.audit.assurance import Step, assure, cautions
from legendlog.replays.audit.results import Audit, AuditedDie, AuditedRoll, Chance, Modifier
from legendlog.replays.verification.dice import Recomputed
from legendlog.replays.verification.finding import some
from legendlog.replays.verification.hindsight import Hindsight
from legendlog.replays.verification.rules import RulesCheck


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


class Auditor:
    def __init__(
        self, reader: LogReader, projection: Projection[Any], hindsight: Hindsight, thorough: bool
    ) -> None:
        """`hindsight` has seen the whole log, and `projection` all before what is to be audited."""
        self.reader, self.projection, self._hindsight = reader, projection, hindsight
        self._rules = RulesCheck(reader, projection) if thorough else None
        self._retractions = reader.retractions()

    def _other_tries(self, step: Step) -> Iterator[str]:
        seq, hindsight = step.lines[0].seq, self._hindsight
        if again := hindsight.retries.get(seq):
            yield f"It was then tried again with new dice, at {some(again)}."
        if earlier := hindsight.first_tries.get(seq):
            yield f"This is a second try, with new dice: the roll at #{earlier} was undone."
        if earlier := hindsight.next_after.get(seq):
            yield f"A roll of another kind was undone before this one, at #{earlier}."
        if earlier := hindsight.repeats.get(seq):
            yield f"This repeats the last roll of an earlier session, #{earlier}, which stands."
        if any(line.revealed and line.seq in step.checks for line in step.lines) and (
            others := [n for n in hindsight.secrets.get(step.session, ()) if n != seq]
        ):
            yield (
                f"The referee chose to reveal this roll. What is still secret in its session, at "
                f"{some(others)}, could hold other tries."
            )

    def _remarks(self, step: Step) -> Iterator[str]:
        first = step.lines[0]
        for line in step.lines:
            for seq, reason in self._hindsight.rulings.get(line.seq, ()):
                if not self._retractions.of(seq):
                    yield sentence(f"The referee ruled on this at #{seq}: {reason}")
        if by := self._retractions.of(first.seq):
            yield f"#{first.seq} was taken back by #{by}, and no longer counts."
        yield from self._other_tries(step)
        if isinstance(first.event, CommandIssued) and first.event.amends:
            yield f"This amends #{first.event.amends}, after its dice were seen."
        if first.revealed:
            yield f"This was secret until #{first.revealed}, and matches what was sealed then."
        if isinstance(first.event, Withheld):
            yield "Its command is secret, so only what it did in the open is shown, unchecked."

    def _rerun(self, group: Sequence[Line]) -> tuple[list[str], list[str]]:
        found = self._rules.check(group) if self._rules else False
        if found is True:
            self.projection.restore()
            if getattr(group[0].event, "command", "") == Import.spec.wire:
                return [], []
            return [f"Running #{group[0].seq} again under the rules gives the same events."], []
        return [], [f"#{found.seq}: {found.problem}."] if isinstance(found, Damaged) else []

    def audit(self, step: Step) -> Audit:
        projection, group, first = self.projection, step.lines, step.lines[0]
        remarks, problems = self._rerun(group)
        rolls = []
        # Of all the commands in a log, only the rolls are looked at beside their sheets.
        sheets: list[Sheet | None] | None = None if self._rules or step.checks else []
        named, projector = names_in(*(line.event for line in group)), projection.projector
        drawn: list[tuple[Line, Recomputed]] = []
        for line in group:
            if check := step.checks.get(line.seq):
                drawn.append((line, check))
                problems += [f"#{line.seq}: {check.account}"] * check.wrong
            faces = [face for n, _ in drawn for _, face in getattr(n.event, "dice", ())]
            try:
                found = explain(self.reader.game, projection.state, line.event, faces)
            except MISFIT as error:
                if self.reader.rules_give(first.seq):
                    raise fault_in(
                        error, f"{self.reader.game.title} has a bug in an audit"
                    ) from error
                raise Damaged(line.seq, "its fields make no sense") from error
            if sheets is None and (check or found or type(line.event) in projection.folds):
                names = filter(named.__contains__, projector.sheet_names(projection.state))
                sheets = [projector.sheet(projection.state, name) for name in names]
            if found or (drawn and line is group[-1]):
                found = found or Explanation(None, "something not shown", "", "", luck=False)
                rolls.append(_roll(line.seq, found, drawn, self._retractions.of(line.seq)))
                drawn = []
            projection.apply(line)
        issued = first.event
        return Audit(
            first.seq,
            group[-1].seq,
            (self.reader.format_command(issued),) if isinstance(issued, CommandIssued) else (),
            (beat(projection, group, self.reader.format_command, self._retractions),),
            tuple(rolls),
            tuple(filter(None, sheets or ())),
            (*self._remarks(step), *cautions(step), *remarks),
            tuple(problems),
            *assure(step),
        )
