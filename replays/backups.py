"""Making a backup when asked, and finding the one to go back to."""

import os
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from attrs import frozen

from legendlog.events.backups import (
    back_up,
    backups_of,
    folder_of,
    name_on_server,
    orphans,
    sound,
    users_folder,
)
from legendlog.events.database import database
from legendlog.events.errors import BadInput, LegendlogError
from legendlog.events.location import (
    Location,
    Source,
    as_typed,
    holds_store,
    is_url,
    name_of,
    nearby,
)
from legendlog.events.log import line_of, open_source
from legendlog.events.replacement import about_dice
from legendlog.events.tables import Tables
from legendlog.replays.copies import export
from legendlog.replays.outputs import refuse_unless_writable, would_be_lost


@frozen
class Backup:
    """The file that a backup was written to, and how many events it holds."""

    path: Path
    events: int


def _dated(source: Source, folder: Path | None) -> Path:
    name = name_on_server(source.name) if is_url(source.name) else Path(source.name).stem
    if folder is None and isinstance(source, Tables) and source.path:
        folder = folder_of(source.path)
        try:
            folder.mkdir(0o700, exist_ok=True)
        except OSError as error:
            raise BadInput(f"Cannot make {folder}: {error.strerror}. Name a file.") from error
        folder = nearby(folder)
    return (folder or Path()) / f"{name}-{datetime.now():%Y-%m-%d-%H%M%S}.legend"


def backup(source: Source, out: str | Path | None) -> Backup:
    """`out` is a file, or a folder for a dated one: by default, that of the automatic backups."""
    if isinstance(source, Tables) and source.in_transaction:
        raise BadInput("A backup cannot be made inside a batch, which may yet be taken back.")
    if out is not None and is_url(out):
        raise BadInput("A backup is a file. To copy a campaign to a server, use `import`.")
    path = None if out is None else Path(out)
    if path is None or path.is_dir() or str(out).endswith(("/", os.sep)):
        path = _dated(source, path)
    if path.suffix.lower() == ".jsonl":
        copied = export(source, path, gm=True)
        if copied.damage:
            raise copied.damage
        return Backup(path, copied.events)
    if refuse_unless_writable(path):
        if not holds_store(path):
            raise would_be_lost(path, "it is not a backup")
        if isinstance(source, Tables) and source.path and path.samefile(source.path):
            raise BadInput(f"{path} is the campaign itself. Name another file.")
    return Backup(path, back_up(source, path).seq)


def _length(path: Location) -> tuple[int, bool]:
    """How many events of a file can be read, and whether that is all of them."""
    events = 0
    with suppress(LegendlogError, OSError), closing(open_source(path)) as source:
        for record in sound(source.records()):
            events = record.seq
        return events, events > 0
    return events, False


def _same_log(campaign: Location, backup: Path) -> bool:
    """False for the backup of an earlier campaign that had this name, as far as can be told."""
    with (
        suppress(LegendlogError, OSError),
        closing(open_source(campaign)) as ours,
        closing(open_source(backup)) as theirs,
    ):
        pairs = zip(sound(ours.records()), theirs.records(), strict=False)
        return all(one.hash == other.hash for one, other in pairs)
    return True


def _recency(path: Path) -> tuple[str, int]:
    """By its last event, since copying a folder changes the files' own times."""
    with suppress(LegendlogError, OSError, TypeError), closing(Tables.open(path)) as kept:
        for record in kept.records(kept.head().seq - 1):
            return line_of(record).time, record.seq
    return "", 0


def _first_hash(campaign: Location) -> str | None:
    with suppress(LegendlogError, OSError), closing(Tables.open(campaign)) as stored:
        return stored.hash_at(1)
    return None


def _candidates(campaign: Path) -> tuple[list[Path], bool]:
    """The backups that may be a file's, and whether that is only a guess.

    A file too damaged to say which campaign it is may be one that has lost its backups' name.
    """
    folder = folder_of(campaign)
    if first := _first_hash(campaign):
        return [*backups_of(first, campaign.parent.glob("*.backups"))], False
    if folder.is_dir() or not (campaign.suffix == ".legend" and campaign.is_file()):
        return [*folder.glob("*.legend")], False
    return [path for each in orphans(campaign.parent) for path in each.glob("*.legend")], True


def way_back(campaign: Location) -> str:
    """For a campaign that is damaged or gone: its best backup, and how to use it. Else nothing."""
    if is_url(campaign):
        name = name_on_server(database(campaign).name)
        backups, guessed = [*users_folder().glob(f"{name}-{'?' * 12}.backups/*.legend")], False
        new = Path(f"{name}-restored.legend")
    else:
        backups, guessed = _candidates(file := Path(campaign))
        new = file.with_name(f"{file.stem}-restored.legend")
    readable, whole = _length(campaign) if backups else (0, True)
    for path in sorted(() if whole else backups, key=_recency, reverse=True):
        events, whole = _length(path)
        if whole and _same_log(campaign, path):
            made = datetime.fromtimestamp(path.stat().st_mtime)
            more = f"`export --gm` can save more: up to {readable:,}. " * (readable > events)
            with closing(Tables.open(path)) as kept:
                dice = about_dice(kept)
            start = (
                f"If it was once called {name_of(Path(path.parent.stem))}, its"
                if guessed
                else "The"
            )
            return (
                f"{start} latest whole backup is from {made:%Y-%m-%d %H:%M}, and holds {events:,} "
                f"events.{dice} {more}To go back to the backup:\n"
                f"legendlog import {as_typed(new)} {as_typed(path)}"
            )
    return ""
