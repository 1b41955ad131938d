"""Which dice did not count, found as a log grows. An audit knows too, but reads the whole log."""

from contextlib import suppress
from typing import Any

from legendlog.engine.playing.explaining import explain
from legendlog.engine.playing.reader import LogReader
from legendlog.events.common import DiceRolled
from legendlog.events.log import Line
from legendlog.projections.projection import Projection
from legendlog.projections.view import MISFIT


class DropWatcher(Projection[Any]):
    """A projection, since a roll is explained from the state in the middle of its command."""

    def __init__(self, reader: LogReader) -> None:
        super().__init__(reader.game.projector, next(reader.lines()), reader)
        if reader.gm:
            self.follow_players()
        self._game = reader.game
        self._drawn: dict[tuple[int, int], int] = {}
        self._dropped: list[tuple[int, int]] = []

    def skip(self, line: Line) -> None:
        """Take in a line without a look at its dice."""
        super().apply(line)

    def apply(self, line: Line, folded: bool = False) -> None:
        if isinstance(line.event, DiceRolled):
            self._drawn |= {(line.seq, n): face for n, (_, face) in enumerate(line.event.dice)}
        elif self._drawn:
            with suppress(*MISFIT):
                if found := explain(self._game, self.state, line.event, [*self._drawn.values()]):
                    self._dropped += [d for n, d in enumerate(self._drawn) if n in found.dropped]
                    self._drawn = {}
        super().apply(line, folded)

    def take_dropped(self) -> list[tuple[int, int]]:
        """After a command: each of its dropped dice, as its line and its position there."""
        dropped, self._dropped, self._drawn = self._dropped, [], {}
        return dropped
