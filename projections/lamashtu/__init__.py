"""Legacy of Lamashtu, as state, sheets and words."""

from legendlog.events.lamashtu.settings import Settings
from legendlog.projections.lamashtu import creature_folds, fight_folds
from legendlog.projections.lamashtu.scene import names, scene, waiting
from legendlog.projections.lamashtu.sheets import sheets
from legendlog.projections.lamashtu.state import State
from legendlog.projections.lamashtu.telling import tell
from legendlog.projections.projector import Handlers, Projector

_FOLDS: Handlers[State] = Handlers(creature_folds.FOLDS | fight_folds.FOLDS)

PROJECTOR = Projector(Settings, State, _FOLDS, tell, sheets, scene, waiting, names)
