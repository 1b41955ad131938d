"""The lines that only look."""

from typing import Annotated

from legendlog.engine.common.fields import Anyone, Seq, Text
from legendlog.engine.declaring.command import Query, Shown
from legendlog.engine.declaring.rulebook import COMMON


@COMMON.command(
    "sheet", "sheet|sheets [{who}]", examples=("sheet",), title="Show a sheet", rank="typed"
)
class ShowSheet(Query):
    """Show one sheet, or all."""

    who: Anyone | None = None


@COMMON.command(
    "history",
    "history {who}",
    examples=("history NAME",),
    title="Show a sheet's history",
    rank="rare",
)
class ShowHistory(Query):
    """Show a sheet, and how it came to be so."""

    who: Anyone


@COMMON.command(
    "about", "about {who}", examples=("about NAME",), title="Look someone up", rank="rare"
)
class About(Query):
    """Tell all that is known of a person, a place or a thing."""

    who: str


@COMMON.command("look", "look", examples=("look",), title="Look at the scene", rank="typed")
class Look(Query):
    """Show the scene, and who must act."""


@COMMON.command(
    "prepared",
    "prepared [{who}]",
    examples=("prepared",),
    title="List what is prepared",
    rank="rare",
)
class ShowPrepared(Query):
    """List the referee's preparation, or show one part of it whole."""

    who: str | None = None


@COMMON.command(
    "odds", "odds {line}", examples=("odds 2d6+1",), title="Odds of a line", rank="typed"
)
class Odds(Query):
    """Show the exact odds of a line or a dice expression, without rolling."""

    line: Text


@COMMON.command(
    "deadly",
    "how deadly|deadly? [is this|this?] [with {foes}]",
    examples=("how deadly is this",),
    title="How deadly is this?",
    rank="typed",
)
class HowDeadly(Query):
    """Have bots play on from here, with any foes that you name, as in `with 2 ogres, Old Mabb`."""

    foes: Text | None = None


@COMMON.command(
    "audit", "audit [{seq}]", examples=("audit", "audit 42"), title="Audit a roll", rank="rare"
)
class ShowAudit(Query):
    """Walk through a roll: the latest, or the one at an event number."""

    seq: Annotated[Seq | None, Shown("number of the entry")] = None


@COMMON.command("rules", "rules", examples=("rules",), title="List the house rules", rank="rare")
class ShowRules(Query):
    """List the house rules in force, the presets, and what a newer revision would change."""


@COMMON.command("receipt", "receipt", examples=("receipt",), title="Get a receipt", rank="rare")
class ShowReceipt(Query):
    """Print a receipt. Whoever keeps it can later show that the log up to here is unchanged."""


@COMMON.command(
    "help",
    "help|? [{topic}]",
    examples=("help", "help roll"),
    title="Help on typed lines",
    rank="typed",
)
class Help(Query):
    """List the lines, or explain those that hold a word."""

    topic: str | None = None


@COMMON.command("quit", "quit|exit", examples=("quit",), title="Leave", rank="typed")
class Quit(Query):
    """Leave the prompt. Everything is already saved, and the session stays open."""
