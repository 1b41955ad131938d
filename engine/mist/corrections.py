"""What a ruling can set on a sheet, past the rules."""

from typing import Annotated, Literal

from legendlog.engine.command import Command, command
from legendlog.engine.mist.consequences import owe
from legendlog.engine.mist.fields import Anyone, Held, Which, Who, Why, Wording
from legendlog.engine.mist.marking import refuse_repeats
from legendlog.engine.table import Table
from legendlog.events.errors import Refused
from legendlog.events.fields import Range
from legendlog.events.mist.heroes import ImprovementsDue, PromiseMarked, QuestCorrected, TrackMarked
from legendlog.events.mist.marks import TagGained, TagLost
from legendlog.events.mist.outcomes import PowerLeft
from legendlog.events.mist.terms import PROMISE, TRACK
from legendlog.projections.mist.state import State
from legendlog.projections.projector import Handlers

RULES: Handlers[Table[State]] = Handlers()

_WHY = "a ruling"


@command(
    "mist.set_tag",
    "set {who} has {kind} {tag} in {theme}",
    examples=('ruling 42 "left off the sheet": set oriel has power keen eyes in trade',),
    ruling=True,
)
class SetTag(Command):
    """Add a power tag or a weakness to a theme."""

    who: Who
    kind: Literal["power", "weakness"]
    tag: Wording
    theme: Which


@RULES.add
def set_tag(table: Table[State], command: SetTag) -> None:
    refuse_repeats(command.who, [command.tag], table.state.heroes[command.who].tags)
    table.record(TagGained(command.who, command.tag, command.kind, _WHY, command.theme))


@command(
    "mist.unset_tag",
    "set {who} lacks {tag}",
    examples=('ruling 42 "never earned": set oriel lacks steady hands',),
    ruling=True,
)
class UnsetTag(Command):
    """Remove any tag or status."""

    who: Anyone
    tag: Held


@RULES.add
def unset_tag(table: Table[State], command: UnsetTag) -> None:
    table.record(TagLost(command.who, command.tag, _WHY))


@command(
    "mist.set_figure",
    "set {who} {figure} [in {theme}] [to] {value}",
    examples=('ruling 42 "marked twice": set oriel milestone in trade to 1',),
    ruling=True,
)
class SetFigure(Command):
    """Set a theme's improve, milestone, abandon or improvements, or a hero's promise or power."""

    who: Who
    figure: Literal["improve", "milestone", "abandon", "improvements", "promise", "power"]
    value: Annotated[int, Range(0, 100)]
    theme: Which | None = None


@RULES.add
def set_figure(table: Table[State], command: SetFigure) -> None:
    who, theme, value = command.who, command.theme, command.value
    most = {"improve": TRACK - 1, "abandon": TRACK - 1, "promise": PROMISE - 1}
    if value > most.get(command.figure, value):
        raise Refused(f"Set at most {most[command.figure]}. The last mark is made in play.")
    match command.figure:
        case "promise" if not theme:
            table.record(PromiseMarked(who, value))
        case "power" if not theme:
            table.record(PowerLeft(who, value))
        case "improvements" if theme:
            table.record(ImprovementsDue(who, theme, value))
        case "improve" | "milestone" | "abandon" as track if theme:
            table.record(TrackMarked(who, theme, track, value, _WHY))
        case figure:
            raise Refused(f"{figure.capitalize()} is {'not ' * bool(theme)}set `in` a theme.")


@command(
    "mist.set_quest",
    "set {who} quest in {theme} to {quest}",
    examples=('ruling 42 "misheard": set oriel quest in trade to "Chart the delta"',),
    ruling=True,
)
class SetQuest(Command):
    """Set a theme's Quest, as one that has not ended."""

    who: Who
    theme: Which
    quest: Why


@RULES.add
def set_quest(table: Table[State], command: SetQuest) -> None:
    table.record(QuestCorrected(command.who, command.theme, command.quest))


@command(
    "mist.set_owed",
    "set {who} owes for {cause}",
    examples=('ruling 42 "that was a 9": set oriel owes for "cross the ford"',),
    ruling=True,
)
class SetOwed(Command):
    """Add Consequences that should have been owed."""

    who: Who
    cause: str


@RULES.add
def set_owed(table: Table[State], command: SetOwed) -> None:
    owe(table, command.who, command.cause)
