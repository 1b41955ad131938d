"""Legacy of Lamashtu: its commands, events, state and named steps."""

from typing import TYPE_CHECKING

from legendlog.games.lamashtu.state import game as game
from legendlog.kit import gather

if TYPE_CHECKING:
    from legendlog.games.lamashtu.absences import *
    from legendlog.games.lamashtu.actions import *
    from legendlog.games.lamashtu.attacks import *
    from legendlog.games.lamashtu.bots import *
    from legendlog.games.lamashtu.checks import *
    from legendlog.games.lamashtu.corrections import *
    from legendlog.games.lamashtu.creatures import *
    from legendlog.games.lamashtu.defence import *
    from legendlog.games.lamashtu.details import *
    from legendlog.games.lamashtu.encounters import *
    from legendlog.games.lamashtu.figures import *
    from legendlog.games.lamashtu.foes import *
    from legendlog.games.lamashtu.gear import *
    from legendlog.games.lamashtu.grit import *
    from legendlog.games.lamashtu.growth import *
    from legendlog.games.lamashtu.hits import *
    from legendlog.games.lamashtu.impact import *
    from legendlog.games.lamashtu.lore import *
    from legendlog.games.lamashtu.orders import *
    from legendlog.games.lamashtu.poise import *
    from legendlog.games.lamashtu.recovery import *
    from legendlog.games.lamashtu.refusals import *
    from legendlog.games.lamashtu.rolls import *
    from legendlog.games.lamashtu.scenario import *
    from legendlog.games.lamashtu.settings import *
    from legendlog.games.lamashtu.spells import *
    from legendlog.games.lamashtu.stamina import *
    from legendlog.games.lamashtu.state import *
    from legendlog.games.lamashtu.tactics import *
    from legendlog.games.lamashtu.turns import *
    from legendlog.games.lamashtu.worlds import *
    from legendlog.games.lamashtu.wounds import *

gather(
    game,
    "creatures",
    "foes",
    "absences",
    "encounters",
    "turns",
    "attacks",
    "defence",
    "grit",
    "orders",
    "actions",
    "poise",
    "spells",
    "stamina",
    "wounds",
    "recovery",
    "gear",
    "checks",
    "growth",
    "worlds",
    "corrections",
    "sheets",
    "scene",
)
