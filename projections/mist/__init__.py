"""Legend in the Mist, as state, sheets and words."""

from legendlog.events.mist.terms import Settings
from legendlog.projections.mist.folds import FOLDS
from legendlog.projections.mist.scene import names, scene, waiting
from legendlog.projections.mist.sheets import sheets
from legendlog.projections.mist.state import State
from legendlog.projections.mist.telling import tell
from legendlog.projections.projector import Projector

PROJECTOR = Projector(Settings, State, FOLDS, tell, sheets, scene, waiting, names)
