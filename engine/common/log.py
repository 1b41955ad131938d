"""Lines about the log itself: sessions, stirs, reveals, undo and house rules."""

from typing import Annotated, Any, Literal

from legendlog.engine.common.fields import Seq, Text
from legendlog.engine.declaring.command import Command, LogCommand, Shown
from legendlog.engine.declaring.editions import PRESET, REVISION
from legendlog.engine.declaring.rulebook import COMMON
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.assigning import dotted, written
from legendlog.engine.inputs.structuring import key_of
from legendlog.events.codec import decode, encode
from legendlog.events.common import RuleChanged
from legendlog.events.errors import Refused
from legendlog.events.fields import Prose
from legendlog.projections.state import State


@COMMON.command(
    "session.start",
    "session start|begin|open [{title}] [seed {seed}]",
    "start|begin|open [the] session [{title}] [seed {seed}]",
    examples=("session start", 'session start "The drowned road"'),
    title="Open a session",
)
class StartSession(LogCommand):
    """Open a session and commit to its dice. Name a seed only for a test or a demonstration."""

    title: str | None = None
    seed: Annotated[Prose | None, Shown("seed for the dice", "tucked")] = None


@COMMON.command(
    "session.end",
    "session end|close|stop",
    "end|close [the] session",
    examples=("session end",),
    title="Close the session",
    rank="last",
)
class EndSession(LogCommand):
    """Close the session and reveal its seed, so that anyone can check its dice."""

    def run(self, table: Table[Any]) -> None:
        table.game.hooks.session_ends(table)


@COMMON.command(
    "stir", "stir {text}", examples=("stir the ferry is late",), title="Stir the dice", rank="rare"
)
class Stir(LogCommand):
    """Mix a player's words into the dice, so that nobody can have known the next roll."""

    text: Annotated[Text, Shown("any words")]


@COMMON.command("undo", "undo", examples=("undo",), title="Undo", rank="last")
class Undo(Command):
    """Take back the latest command that still stands. It stays in the log, struck through."""


@COMMON.command(
    "reveal_seed",
    "reveal seed {session} [anyway {sure}]",
    examples=("reveal seed 1 anyway",),
    title="Publish a session's secret dice",
    rank="last",
)
class RevealSeed(LogCommand):
    """Let everyone check a closed session's secret dice, and so learn all of them."""

    session: Seq
    sure: Annotated[bool, Shown("publish them anyway")] = False


@COMMON.command(
    "reveal",
    "reveal {what}",
    "reveal [the] {notes} on|about {what}",
    examples=("reveal 42", "reveal lurker", "reveal note on Mabb"),
    title="Reveal",
    rank="last",
)
class Reveal(LogCommand):
    """Show the players a secret: a foe or a thing by name, your note on one, or an event number."""

    what: Annotated[str, Shown("what to reveal")]
    notes: Annotated[
        Literal["note", "notes"] | None, Shown("reveal only your one note on it, or all your notes")
    ] = None


@COMMON.on(RuleChanged)
def _change_rules(event: RuleChanged, state: State) -> None:
    state.rules = decode(event.settings, type(state.rules))


@COMMON.command(
    "rule",
    "rule {key} =|to {value}",
    examples=("rule NAME = VALUE",),
    title="Change a house rule",
    rank="rare",
)
class ChangeRule(Command):
    """Change a house rule from here on, or take a `preset` of them. `rules` lists both."""

    key: Annotated[str, Shown("house rule")]
    value: Annotated[Prose, Shown("set it to")]

    def stands_for(self, table: Table[Any]) -> list[Command] | None:
        # A later release may change a preset, so the log holds the rules that it stood for.
        if key_of(self.key) != PRESET:
            return None
        settings = dotted(table.game.editions.preset(self.value))
        return [ChangeRule(key, written(value)) for key, value in settings.items()]

    def run(self, table: Table[Any]) -> None:
        settings = table.game.editions.changed(table.state.rules, self.key, self.value)
        table.record(RuleChanged(self.key, self.value, encode(settings)))


@COMMON.command(
    "upgrade",
    "upgrade [the] [rules]",
    examples=("upgrade",),
    title="Upgrade the rules",
    rank="last",
)
class Upgrade(Command):
    """Move to the latest revision of the game's rules. `rules` says what that changes."""

    def stands_for(self, table: Table[Any]) -> list[Command]:
        if not table.game.editions.newer(table.state.rules):
            raise Refused("This campaign already has the latest rules.")
        return [ChangeRule(REVISION, str(table.game.editions.latest))]


@COMMON.command("import")
class Import(LogCommand):
    """Rolls from another tool. `legendlog import` issues it; it has no line."""

    source: str


@COMMON.command("branch")
class Branch(LogCommand):
    """From here on the log is a simulated run. `legendlog simulate` issues it; it has no line.

    An open session goes on under a new seed, since the real one must stay hidden.
    """
