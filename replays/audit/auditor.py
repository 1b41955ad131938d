"""Following a log, and auditing one command at a time."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from legendlog.engine.common import Import
from legendlog.engine.declaring.explanation import Explanation
from legendlog.engine.declaring.registry import fault_in
from legendlog.engine.playing.explaining import explain
from legendlog.engine.playing.reader import LogReader
from legendlog.events.base import subject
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
from legendlog.projections.telling import Formatter, tell
from legendlog.projections.timeline import beat, roll_number
from legendlog.projections.view import MISFIT
from legendlog.projections.wording import sentence
from legendlog.replays.audit.assurance import Step, assure, cautions
from legendlog.replays.audit.results import (
    Assurance,
    Audit,
    AuditedDie,
    AuditedRoll,
    Chance,
    Modifier,
)
from legendlog.replays.verification.dice import Recomputed
from legendlog.replays.verification.finding import some
from legendlog.replays.verification.hindsight import Hindsight
from legendlog.replays.verification.rules import RulesCheck


def _roll(
    seq: int,
    found: Explanation,
    drawn: Sequence[tuple[Line, Recomputed]],
    retracted: int | None,
    verdict: tuple[Assurance, str],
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
        min(seq, roll_number([line.seq for line, _ in drawn] or [seq])),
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
        *verdict,
    )


class Auditor:
    def __init__(
        self, reader: LogReader, projection: Projection[Any], hindsight: Hindsight, thorough: bool
    ) -> None:
        """`hindsight` has seen the whole log, and `projection` all before what is to be audited."""
        self.reader, self.projection, self._hindsight = reader, projection, hindsight
        self._rules = RulesCheck(reader, projection) if thorough else None
        self._format: Formatter = reader.format_command if thorough else attrgetter("command")
        self._retractions = reader.retractions()

    def verdict(self, step: Step) -> tuple[Assurance, str]:
        """Was the number changed, could anyone have known it, and was it a second try?"""
        assurance, words = assure(step)
        if not (step.checks and step.sound):
            return assurance, words
        seq, hindsight = step.lines[0].seq, self._hindsight
        if earlier := hindsight.first_tries.get(seq):
            tries = f"It was a second try: the roll at #{earlier} was undone."
        elif earlier := hindsight.next_after.get(seq) or hindsight.repeats.get(seq):
            tries = f"It may have been a second try at #{earlier}."
        elif self._secret_others(step):
            tries = "Other tries could still be secret."
        else:
            tries = "The log shows no earlier try."
        return assurance, f"{words} {tries}"

    def _secret_others(self, step: Step) -> list[int]:
        if not any(line.revealed and line.seq in step.checks for line in step.lines):
            return []
        return [n for n in self._hindsight.secrets.get(step.session, ()) if n != step.lines[0].seq]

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
        if others := self._secret_others(step):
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
            yield f"This was taken back by #{by}, and no longer counts."
        yield from self._other_tries(step)
        if isinstance(first.event, CommandIssued) and (amended := first.event.amends):
            number = self._hindsight.numbers.get(amended)
            yield f"This amends #{number or amended}{', after its dice were seen' * bool(number)}."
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
            return ["Running it again under the rules gives the same events."], []
        return [], [f"#{found.seq}: {found.problem}."] if isinstance(found, Damaged) else []

    def _unexplained(self, group: Sequence[Line], seq: int) -> Explanation:
        """For dice whose event has no `explain`: that event's own words."""
        line = next((line for line in group if line.seq == seq), group[-1])
        words = tell(self.projection, line, self.reader.format_command).text
        return Explanation(subject(line.event), words.rstrip("."), "", "", luck=False)

    def audit(self, step: Step) -> Audit:
        projection, group, first = self.projection, step.lines, step.lines[0]
        remarks, problems = self._rerun(group)
        rolls, verdict = [], self.verdict(step)
        # Of all the commands in a log, only the rolls are looked at beside their sheets.
        sheets: list[Sheet | None] | None = None if self._rules or step.checks else []
        named = names_in(*(line.event for line in group)) if sheets is None else set()
        projector = projection.projector
        drawn: list[tuple[Line, Recomputed]] = []
        told = False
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
            # An account of dice ends their roll, even if it has no `explain`.
            told |= bool(drawn) and not check and type(line.event) not in projection.folds
            ends = line is group[-1] or (told and line.seq + 1 in step.checks)
            if found or (drawn and ends):
                found = found or self._unexplained(group, drawn[-1][0].seq + 1)
                rolls.append(_roll(line.seq, found, drawn, self._retractions.of(line.seq), verdict))
                drawn, told = [], False
            projection.apply(line)
        story = beat(projection, group, self._format, self._retractions)
        typed = story.typed(self._format)
        return Audit(
            first.seq,
            group[-1].seq,
            (typed,) if typed else (),
            (story,),
            tuple(rolls),
            tuple(filter(None, sheets or ())),
            (*self._remarks(step), *cautions(step), *remarks),
            tuple(problems),
            *verdict,
        )
