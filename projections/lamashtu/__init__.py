"""Legacy of Lamashtu, as state, sheets and words."""

from legendlog.events.lamashtu.settings import Settings
from legendlog.projections.lamashtu.folds import FOLDS
from legendlog.projections.lamashtu.scene import names, scene, waiting
from legendlog.projections.lamashtu.sheets import sheets
from legendlog.projections.lamashtu.state import State
from legendlog.projections.lamashtu.telling import tell
from legendlog.projections.projector import Projector

PROJECTOR = Projector(Settings, State, FOLDS, tell, sheets, scene, waiting, names)
