"""A freeform table, for any game: dice and bookkeeping, and no rules."""

from typing import TYPE_CHECKING

from legendlog.games.freeform.state import game as game
from legendlog.kit import Figure as Figure
from legendlog.kit import Place as Place
from legendlog.kit import gather

if TYPE_CHECKING:
    from legendlog.games.freeform.attacks import *
    from legendlog.games.freeform.clocks import *
    from legendlog.games.freeform.creatures import *
    from legendlog.games.freeform.defining import *
    from legendlog.games.freeform.entries import *
    from legendlog.games.freeform.figures import *
    from legendlog.games.freeform.outcomes import *
    from legendlog.games.freeform.paying import *
    from legendlog.games.freeform.rolling import *
    from legendlog.games.freeform.state import *
    from legendlog.games.freeform.traits import *
    from legendlog.games.freeform.turns import *

gather(
    game,
    "creatures",
    "attacks",
    "figures",
    "entries",
    "paying",
    "clocks",
    "turns",
    "state",
    "rolling",
    "defining",
    "sheets",
)
