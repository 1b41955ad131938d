"""Names that a reader would take for others. Release 0.1.0 allowed them, so they fail no check."""

from typing import Any

from legendlog.engine.inputs.lookalikes import refuse_lookalike
from legendlog.events.errors import Refused
from legendlog.projections.projection import Projection


class Lookalikes:
    def __init__(self, projection: Projection[Any]) -> None:
        self._projection = projection
        self._known: list[str] = []
        self.found: list[int] = []
        """The commands that brought such a name in."""

    def follow(self, seq: int) -> None:
        """After the command at `seq`."""
        names = [*self._projection.projector.names(self._projection.state)]
        if names == self._known:
            return
        try:
            for name in set(names).difference(self._known):
                refuse_lookalike(name, (other for other in names if other != name))
        except Refused:
            self.found.append(seq)
        self._known = names
