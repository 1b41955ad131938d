"""All that a game imports from legendlog. docs/kit.md lists each name."""

from legendlog.engine import expressions
from legendlog.engine.common import (
    Another,
    BringIn,
    Left,
    NoteAttached,
    Returned,
)
from legendlog.engine.common.counts import Buy, Carried, GiveSome, change_count
from legendlog.engine.common.people import bring_back
from legendlog.engine.common.preparation import prepared
from legendlog.engine.common.rolls import Roll, totals, with_bonuses
from legendlog.engine.declaring.bots import (
    Chance,
    Details,
    Duel,
    Habit,
    Metric,
    Run,
    Scenario,
    Simulator,
    Trouble,
    remembered,
)
from legendlog.engine.declaring.command import (
    Called,
    Command,
    FromFile,
    New,
    Quoted,
    Ref,
    Rest,
    Shown,
    Suggested,
    Tiered,
    phrase,
)
from legendlog.engine.declaring.corrections import (
    SET_FIGURE,
    SET_STATUS,
    corrections,
    refuse_unless_within,
)
from legendlog.engine.declaring.explanation import Explanation, Odds, odds, shares
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.packages import gather
from legendlog.engine.declaring.steps import step
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.assigning import with_values
from legendlog.engine.inputs.files import load, loader, locate, read_text, read_toml
from legendlog.engine.inputs.names import (
    either_number,
    matches,
    numbered,
    pick,
    plain,
    refuse_taken,
    same,
    singular,
    singulars,
    suggestion,
    without_article,
)
from legendlog.engine.inputs.structuring import key_of, structure
from legendlog.engine.simulation.first import play_line
from legendlog.events.base import Event, Told, Value, altered
from legendlog.events.common import NameChanged, RollTotalled, SessionOpened
from legendlog.events.errors import BadInput, Refused
from legendlog.events.fields import (
    About,
    Granted,
    Length,
    Library,
    Name,
    Named,
    Part,
    Prose,
    Range,
    Words,
)
from legendlog.projections.projector import Waiting
from legendlog.projections.sheet import Row, Section, Sheet, rows, sections
from legendlog.projections.state import Person, Settings, State
from legendlog.projections.wording import added, count, listed, sentence

__all__ = [
    "SET_FIGURE",
    "SET_STATUS",
    "About",
    "Another",
    "BadInput",
    "BringIn",
    "Buy",
    "Called",
    "Carried",
    "Chance",
    "Command",
    "Details",
    "Duel",
    "Event",
    "Explanation",
    "FromFile",
    "Game",
    "GiveSome",
    "Granted",
    "Habit",
    "Left",
    "Length",
    "Library",
    "Metric",
    "Name",
    "NameChanged",
    "Named",
    "New",
    "NoteAttached",
    "Odds",
    "Part",
    "Person",
    "Prose",
    "Quoted",
    "Range",
    "Ref",
    "Refused",
    "Rest",
    "Returned",
    "Roll",
    "RollTotalled",
    "Row",
    "Run",
    "Scenario",
    "Section",
    "SessionOpened",
    "Settings",
    "Sheet",
    "Shown",
    "Simulator",
    "State",
    "Suggested",
    "Table",
    "Tiered",
    "Told",
    "Trouble",
    "Value",
    "Waiting",
    "Words",
    "added",
    "altered",
    "bring_back",
    "change_count",
    "corrections",
    "count",
    "either_number",
    "expressions",
    "gather",
    "key_of",
    "listed",
    "load",
    "loader",
    "locate",
    "matches",
    "numbered",
    "odds",
    "phrase",
    "pick",
    "plain",
    "play_line",
    "prepared",
    "read_text",
    "read_toml",
    "refuse_taken",
    "refuse_unless_within",
    "remembered",
    "rows",
    "same",
    "sections",
    "sentence",
    "shares",
    "singular",
    "singulars",
    "step",
    "structure",
    "suggestion",
    "totals",
    "with_bonuses",
    "with_values",
    "without_article",
]
