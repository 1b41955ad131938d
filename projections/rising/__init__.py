"""Rising Legends, as state, sheets and words."""

from legendlog.events.rising import Settings
from legendlog.projections.projector import Projector
from legendlog.projections.rising.folds import FOLDS
from legendlog.projections.rising.sheets import names, scene, sheets, waiting
from legendlog.projections.rising.state import State
from legendlog.projections.rising.telling import tell

PROJECTOR = Projector(Settings, State, FOLDS, tell, sheets, scene, waiting, names)
