"""A 5E compatible game: fights, and what carries from one to the next."""

from typing import TYPE_CHECKING

from legendlog.games.fifth.state import game as game
from legendlog.kit import gather

if TYPE_CHECKING:
    from legendlog.games.fifth.actions import *
    from legendlog.games.fifth.afflicting import *
    from legendlog.games.fifth.attacks import *
    from legendlog.games.fifth.blocks import *
    from legendlog.games.fifth.bots import *
    from legendlog.games.fifth.checks import *
    from legendlog.games.fifth.conditions import *
    from legendlog.games.fifth.economy import *
    from legendlog.games.fifth.entering import *
    from legendlog.games.fifth.health import *
    from legendlog.games.fifth.hurting import *
    from legendlog.games.fifth.importing import *
    from legendlog.games.fifth.leaving import *
    from legendlog.games.fifth.measuring import *
    from legendlog.games.fifth.moves import *
    from legendlog.games.fifth.outcomes import *
    from legendlog.games.fifth.party import *
    from legendlog.games.fifth.resting import *
    from legendlog.games.fifth.rolls import *
    from legendlog.games.fifth.scenario import *
    from legendlog.games.fifth.state import *
    from legendlog.games.fifth.tactics import *
    from legendlog.games.fifth.turns import *

gather(
    game,
    "entering",
    "importing",
    "leaving",
    "turns",
    "state",
    "moves",
    "hurting",
    "checks",
    "afflicting",
    "resting",
)
