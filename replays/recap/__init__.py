"""What stands at the end of each session, worked out from any game's declarations."""

from legendlog.replays.recap.outline import Outline, Part, Point, outline
from legendlog.replays.recap.record import Clash, Happening, NotableRoll, Outcome, Recap
from legendlog.replays.recap.sessions import recaps

__all__ = [
    "Clash",
    "Happening",
    "NotableRoll",
    "Outcome",
    "Outline",
    "Part",
    "Point",
    "Recap",
    "outline",
    "recaps",
]
