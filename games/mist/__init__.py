"""Legend in the Mist: its commands, events, state and named steps."""

from typing import TYPE_CHECKING

from legendlog.games.mist.state import game as game
from legendlog.kit import gather

if TYPE_CHECKING:
    from legendlog.games.mist.accounts import *
    from legendlog.games.mist.actions import *
    from legendlog.games.mist.actors import *
    from legendlog.games.mist.bonds import *
    from legendlog.games.mist.bots import *
    from legendlog.games.mist.camp import *
    from legendlog.games.mist.cards import *
    from legendlog.games.mist.consequences import *
    from legendlog.games.mist.corrections import *
    from legendlog.games.mist.entrances import *
    from legendlog.games.mist.exits import *
    from legendlog.games.mist.foundry_markup import *
    from legendlog.games.mist.growth import *
    from legendlog.games.mist.helping import *
    from legendlog.games.mist.heroes import *
    from legendlog.games.mist.limits import *
    from legendlog.games.mist.marking import *
    from legendlog.games.mist.marks import *
    from legendlog.games.mist.players import *
    from legendlog.games.mist.power import *
    from legendlog.games.mist.quests import *
    from legendlog.games.mist.reactions import *
    from legendlog.games.mist.rolls import *
    from legendlog.games.mist.scenario import *
    from legendlog.games.mist.scenes import *
    from legendlog.games.mist.spending import *
    from legendlog.games.mist.state import *
    from legendlog.games.mist.strikes import *
    from legendlog.games.mist.tags import *
    from legendlog.games.mist.terms import *
    from legendlog.games.mist.threats import *
    from legendlog.games.mist.tracks import *

gather(
    game,
    "heroes",
    "scenes",
    "entrances",
    "exits",
    "threats",
    "actions",
    "helping",
    "reactions",
    "consequences",
    "strikes",
    "tags",
    "limits",
    "bonds",
    "growth",
    "quests",
    "tracks",
    "spending",
    "camp",
    "corrections",
    "cards",
    "sheets",
    "look",
    "foundry",
)
