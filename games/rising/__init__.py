"""Rising Legends: its commands, events, state and named steps."""

from typing import TYPE_CHECKING

from legendlog.games.rising.state import game as game
from legendlog.kit import gather

if TYPE_CHECKING:
    from legendlog.games.rising.adventures import *
    from legendlog.games.rising.belongings import *
    from legendlog.games.rising.bots import *
    from legendlog.games.rising.characters import *
    from legendlog.games.rising.conditions import *
    from legendlog.games.rising.corrections import *
    from legendlog.games.rising.details import *
    from legendlog.games.rising.encounter import *
    from legendlog.games.rising.fates import *
    from legendlog.games.rising.harm import *
    from legendlog.games.rising.obstacles import *
    from legendlog.games.rising.recovery import *
    from legendlog.games.rising.rolls import *
    from legendlog.games.rising.scenario import *
    from legendlog.games.rising.state import *
    from legendlog.games.rising.turns import *
    from legendlog.games.rising.worlds import *

gather(
    game,
    "worlds",
    "characters",
    "belongings",
    "rolls",
    "obstacles",
    "harm",
    "turns",
    "fates",
    "recovery",
    "adventures",
    "conditions",
    "corrections",
    "sheets",
)
