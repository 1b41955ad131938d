"""Adding another tool's rolls to a campaign, as sessions that were never under its dice."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import compress, islice

from attrs import frozen

from legendlog.engine.common import Import
from legendlog.engine.playing.writer import CampaignWriter
from legendlog.events.base import Event
from legendlog.events.codec import encode
from legendlog.events.common import (
    CommandIssued,
    DiceRolled,
    RollImported,
    SessionClosed,
    SessionOpened,
)
from legendlog.events.errors import Refused
from legendlog.events.log import Source, scan
from legendlog.replays.sources import Die, ImportedRolls, Overlap, Progress, Roll, Summary
from legendlog.replays.sources.keys import WITHOUT_IDS
from legendlog.replays.sources.ledger import Session, sessions
from legendlog.replays.sources.overlap import known_rolls

_BATCH = 1_000
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")

_Command = tuple[Sequence[Event], bool]
"""The events of one import command, and whether it is secret."""


@frozen
class Added:
    """What an import of history added to a campaign."""

    read: Summary
    events: int
    sessions: int
    rolls: int
    """How many rolls were added, including those with no face on record."""
    secret: int
    known: int
    """How many rolls the campaign already had."""
    characters: tuple[str, ...] = ()
    """The characters that a new campaign made of those who rolled."""

    def omissions(self) -> list[str]:
        """Sentences on all that the file holds and the campaign does not."""
        words = "Left out: any words that came with a roll, such as what it was for."
        return self.read.omissions() + ([] if self.read.transcribed else [words])


def refuse_if_live(writer: CampaignWriter) -> None:
    if session := writer.projection().session:
        raise Refused(
            f"Session {session.number} is open, and history can only go between sessions. "
            "Type `session end` at the prompt, then import again."
        )


def import_history(
    writer: CampaignWriter,
    name: str,
    history: ImportedRolls,
    progress: Progress,
    overlap: Overlap | None = None,
) -> Added:
    """Add the rolls that the campaign lacks, all or none. `name` is that of their file."""
    arguments, rolls, secret = encode(Import(name)), 0, 0
    with writer.transaction():
        refuse_if_live(writer)
        projection = writer.projection()
        start, before = projection.head.seq, len(projection.sessions)
        imported = (line.event for line in scan(writer.store, RollImported))
        keys = (event.key for event in imported if isinstance(event, RollImported))
        earlier = _earlier(writer.store, history.summary.kind not in WITHOUT_IDS)
        known = known_rolls(history, keys, earlier, overlap)
        new = compress(() if all(known) else history.rolls, (not flag for flag in known))
        commands = _commands(new, history.summary.transcribed)
        while batch := list(islice(commands, _BATCH)):
            marked: list[tuple[Event, bool]] = []
            for caused, is_secret in batch:
                issued = CommandIssued(Import.spec.wire, arguments, len(caused))
                marked += [(event, is_secret) for event in (issued, *caused)]
                rolls += isinstance(caused[-1], RollImported)
                secret += is_secret
            writer.append(marked)
            progress("Importing", rolls, len(history.rolls))
        added, opened = projection.head.seq - start, len(projection.sessions) - before
    return Added(history.summary, added, opened, rolls, secret, len(history.rolls) - rolls)


def _earlier(store: Source, has_ids: bool) -> Iterator[Session]:
    """The sessions that were imported before.

    Those timed to the second came with ids, so a source with ids needs only their keys.
    """
    title: str | None = None
    dice: tuple[Die, ...] = ()
    rolls: list[Roll] = []
    transcribed = False
    for line in scan(store, SessionOpened, DiceRolled, RollImported, SessionClosed):
        match line.event:
            case SessionOpened() as opened:
                title, rolls = opened.title, []
            case DiceRolled("imported", faces):
                dice = tuple([Die(*face) for face in faces])
            case RollImported(who, formula, _, when, _, key, lost, transcribed):
                time = datetime.fromisoformat(when) if when and _MOMENT.fullmatch(when) else None
                rolls.append(
                    Roll(key, who, time, None, 0, None, False, formula, "", dice, lost or ())
                )
                dice = ()
            case SessionClosed():
                timed = not transcribed and any(roll.time and roll.time.second for roll in rolls)
                if not (timed and has_ids):
                    yield Session(title, transcribed, rolls)


def _commands(rolls: Iterable[Roll], transcribed: bool) -> Iterator[_Command]:
    for session in sessions(rolls, transcribed):
        yield [SessionOpened(title=session.title)], False
        for roll in session.rolls:
            yield _events(roll, transcribed), roll.secret
        yield [SessionClosed()], False


def _events(roll: Roll, transcribed: bool) -> list[Event]:
    imported = RollImported(
        roll.speaker,
        roll.formula,
        roll.total or None,
        f"{roll.time.isoformat()[:19]}Z" if roll.time else roll.clock,
        tuple([n for n, die in enumerate(roll.dice) if not die.kept]),
        roll.key,
        roll.unrecorded or None,
        transcribed,
        roll.by_hand or None,
    )
    dice = tuple([(sides, face) for sides, face, _ in roll.dice])
    return [DiceRolled("imported", dice), imported] if dice else [imported]
