"""The third check: running each logged command again gives the logged events."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

from attrs import evolve

from legendlog.engine.declaring.registry import code_version
from legendlog.engine.playing.merging import Conflict, Marked, behind_the_screen, show
from legendlog.engine.playing.reader import LogReader
from legendlog.engine.playing.rerun import LoggedDice, rerun
from legendlog.engine.playing.screen import behind, screened_names
from legendlog.engine.syntax.formatting import order_of
from legendlog.events.common import CommandIssued, CommandSealed, RefereeAwaited, Withheld
from legendlog.events.errors import BadInput, Damaged, Screened
from legendlog.events.log import Line
from legendlog.projections.projection import Projection, Retractions
from legendlog.projections.view import MISFIT, View
from legendlog.projections.wording import count
from legendlog.replays.verification.finding import Finding, finding, some
from legendlog.replays.verification.hindsight import open_effect


def _sealed(line: Line) -> bool:
    """At the time, whatever was revealed later."""
    return line.secret or line.revealed is not None


class RulesCheck:
    def __init__(self, reader: LogReader, projection: Projection[Any]) -> None:
        self._reader, self._projection = reader, projection
        projection.follow_players()
        self._checked = self._imports = 0
        self._unexplained: list[int] = []
        """A line of each command that rests on a secret, and that shows the reader something."""
        self._screened: list[int] = []
        """The open commands that need figures which this reader lacks."""
        self.damage: Damaged | None = None

    @cached_property
    def _retractions(self) -> Retractions:
        return self._reader.retractions()

    def finding(self) -> Finding:
        unchecked = []
        if self._unexplained:
            unchecked.append(f"what secret commands did in the open: {some(self._unexplained)}")
        if self._screened:
            unchecked.append(f"what came of figures that are still hidden: {some(self._screened)}")
        if self._imports:
            unchecked.append(
                f"{count(self._imports, 'imported entry', 'imported entries')}, "
                "which no rules produced"
            )
        return finding(self._checked, self.damage, tuple(unchecked))

    def check(self, group: Sequence[Line]) -> bool | Damaged:
        """Whether the rules were found to give a command's lines, or else what is wrong.

        If they were, the projection's views show the lines. They are still to be applied.
        """
        first, lines = group[0], list(group)
        if isinstance(end := lines[-1].event, CommandSealed) and not _sealed(lines[-1]):
            if end.first != first.seq or not _sealed(first):
                return self._fail(lines[-1].seq, "it ends a secret command that is not there")
            lines.pop()
        secrets = self._projection.sealed or not self._projection.complete or _sealed(first)
        secrets = secrets or self._projection.awaiting_referee
        held = False
        if isinstance(last := lines[-1].event, RefereeAwaited) and secrets and lines[1:]:
            held = last.on
            lines.pop()
        try:
            found = self._secret(lines) if _sealed(first) else self._open(lines, held)
        except Screened:
            if _sealed(first):
                return self._leave(lines)
            self._screened += [first.seq] * (not self._retractions.of(first.seq))
            return False
        if found is not True:
            return found
        issued = first.event
        assert isinstance(issued, CommandIssued)
        if issued.events != len(group) - 1:
            self._projection.restore()
            return self._fail(
                first.seq, f"it counts {issued.events} events, and has {len(group) - 1}"
            )
        self._imports += issued.command == "import"
        self._checked += issued.command != "import"
        return True

    def _open(self, lines: list[Line], held: bool) -> bool | Damaged:
        """An open command answers to what the players knew at the time.

        One that leaves the table waiting for the referee may have been `held`, or not.
        """
        projection = self._projection
        shown, hidden = self._apart(lines)
        if hidden and projection.complete and not projection.sealed_effects:
            return self._fail(hidden[0].seq, "it is secret, though nothing was hidden")
        known = [n for n in hidden if not isinstance(n.event, Withheld)]
        if hidden and projection.complete and known == hidden:
            strays = partial(self._stray, shown, hidden)
            if stray := strays(held) and strays(False):
                return self._fail(stray.seq, "the rules give no such event" + self._versions())
        elif hidden:
            self._leave(known)
        view = projection.split() if known else projection.players
        events = [line.event for line in shown]
        check = partial(rerun, self._reader.game, projection, view, events, open_dice=True)
        if mismatch := check(held=held) and check() if held else check():
            # A reveal leaves out the changes to hidden figures that were taken back.
            if not projection.complete and self._figures() and self._retractions.of(lines[0].seq):
                return False
            return self._fail(shown[mismatch[0]].seq, mismatch[1] + self._versions())
        return view is projection.own or self._show(projection.own, lines)

    def _figures(self) -> set[str]:
        """Whose figures were hidden at this point, and are known to this reader."""
        projection = self._projection
        return screened_names(projection.projector, projection.state, projection.players.state)

    def _apart(self, lines: list[Line]) -> tuple[list[Line], list[Line]]:
        """The lines that the rule gives on the players' state with figures added, and the rest."""
        if not any(map(_sealed, lines)):
            return lines, []
        marks = zip(lines, behind((line.event for line in lines), self._figures()), strict=True)
        hidden = {line.seq for line, figures in marks if _sealed(line) and not figures}
        return [n for n in lines if n.seq not in hidden], [n for n in lines if n.seq in hidden]

    def _stray(self, shown: list[Line], hidden: list[Line], held: bool) -> Line | None:
        """The first sealed line of an open command that the rules do not give the referee."""
        game, events = self._reader.game, [line.event for line in shown]
        try:
            assert isinstance(events[0], CommandIssued)
            dice = LoggedDice([line.event for line in hidden])
            order = evolve(order_of(game, events[0]), held=held)
            due = iter(behind_the_screen(game, self._projection, order, events, dice))
        except (BadInput, *MISFIT):
            return hidden[0]
        return next((line for line in hidden if line.event not in due), None)

    def _secret(self, lines: list[Line]) -> bool | Damaged:
        projection, events = self._projection, [line.event for line in lines]
        if any(isinstance(event, Withheld) for event in events):
            return self._leave(lines)
        if mismatch := rerun(self._reader.game, projection, projection.own, events):
            if not projection.complete:
                return self._leave(lines)
            return self._fail(lines[mismatch[0]].seq, mismatch[1] + self._versions())
        if any(_sealed(line) and type(line.event) in projection.folds for line in lines):
            projection.split()
        shown = [line for line in lines if not _sealed(line)]
        return projection.players is projection.own or self._show(projection.players, shown)

    def _show(self, view: View[Any], lines: list[Line]) -> bool | Damaged:
        try:
            show(view, self._projection, (Marked(line.event) for line in lines))
        except Conflict:
            self._projection.restore()
            return self._fail(
                lines[0].seq, "it fits only one of the players' and the referee's views"
            )
        return True

    def _leave(self, group: Sequence[Line]) -> bool:
        if (shown := open_effect(group)) and not self._retractions.of(shown):
            self._unexplained.append(shown)
        return False

    def _fail(self, seq: int, problem: str) -> Damaged:
        damage = Damaged(seq, problem)
        self.damage = self.damage or damage
        return damage

    def _versions(self) -> str:
        then = next((s.code for s in reversed(self._projection.sessions) if s.code), None)
        now = code_version(self._reader.game.name)
        if then in (None, now):
            return ""
        return f" (the session says it was played on rules {then}, and these are {now})"
