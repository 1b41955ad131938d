"""Backups: campaign files that hold a checked copy of a log and its seeds.

A backup is never replaced. Since a log only grows, it is brought up to date by adding to it.
"""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import count, islice
from pathlib import Path
from time import monotonic
from urllib.parse import quote

import orjson

from legendlog.events.chain import START, WITHHELD, Head, Record, checked
from legendlog.events.common import SessionOpened
from legendlog.events.drafts import Version, patiently, sweep, version_of
from legendlog.events.errors import BadInput, Damaged, LegendlogError
from legendlog.events.location import Source, name_of, nearby
from legendlog.events.tables import Tables

KEPT = 3
_BATCH = 5_000
# A backup that was read this lately, and that nobody else has touched, is not read again, so that
# a bot's closes cost no more as its log grows.
_TRUSTED_SECONDS = 600
_AUTOMATIC = re.compile(r"auto-\d+\.legend")


def folder_of(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}.backups")


def users_folder() -> Path:
    """Where backups go that cannot stand beside their campaign, such as one on a server."""
    from platformdirs import user_data_path

    return Path(os.environ.get("LEGENDLOG_BACKUPS") or user_data_path("legendlog") / "backups")


def name_on_server(url: str) -> str:
    """The name of a campaign on a server, fit to start the name of a file."""
    return quote(url.rpartition("campaign=")[2], safe="")[:100]


def folder_for(live: Tables) -> Path:
    """Where a campaign's automatic backups go."""
    if live.path:
        return folder_of(live.path)
    return users_folder() / f"{name_on_server(live.name)}-{live.hash_at(1)!s:.12}.backups"


def orphans(parent: Path) -> list[Path]:
    """The folders of backups in `parent` whose campaigns have been renamed, moved or removed."""
    return [each for each in parent.glob("*.backups") if not each.with_suffix("").exists()]


def backups_of(first: str | None, folders: Iterable[Path]) -> Iterator[Path]:
    """The backups in these folders of the campaign that has this first hash."""
    for path in sorted({path for folder in folders for path in folder.glob("*.legend")}):
        with suppress(LegendlogError, OSError), closing(Tables.open(path)) as kept:
            if kept.hash_at(1) == first:
                yield path


def sound(records: Iterable[Record], head: Head = START) -> Iterator[Record]:
    """`checked`, and also the type that is stored beside each line, which no hash covers."""
    for record in checked(records, head):
        if record.type != WITHHELD and b'"type":"%s"' % record.type.encode() not in record.text:
            raise Damaged(record.seq, "its text disagrees with its place in the store")
        yield record


def _append(target: Tables, records: Iterator[Record]) -> None:
    while batch := list(islice(records, _BATCH)):
        target.append(batch)


def _catch_up(target: Tables, source: Source) -> Head:
    """Pages are read at different moments, but the last ends with a whole command."""
    ours = sound(source.records())
    for kept in _readable(target):
        record = next(ours, None)
        if record is None or record.seen(gm=False) != kept.seen(gm=False):
            raise BadInput(
                f"{target.name} is not an earlier backup of {source.name}: its event {kept.seq} "
                "is not there. Name another file."
            )
        if kept.type == WITHHELD != record.type:
            raise BadInput(f"{target.name} is a players' copy, not a backup. Name another file.")
    _append(target, ours)
    target.keep_seeds(source.seeds())
    return target.head()


def _readable(target: Tables) -> Iterator[Record]:
    try:
        yield from sound(target.records())
    except Damaged as damage:
        raise BadInput(f"{target.name} is itself damaged. Name another file.") from damage


def back_up(source: Source, path: Path) -> Head:
    """Make a backup at `path`, or bring the one there up to date. All of it, or nothing."""
    if path.exists():
        with closing(Tables.open(path)) as target, target.writing():
            if not target.is_backup:
                raise BadInput(f"{target.name} is a campaign, not a backup. Name another file.")
            return _catch_up(target, source)
    with Tables.creating(path) as target:
        target.mark_as_backup()
        head = _catch_up(target, source)
    target.close()
    return head


def seeds_for(records: Iterable[Record], live: Tables) -> dict[str, str]:
    """The seeds of the sessions that these records open."""
    seeds: dict[str, str] = {}
    for record in records:
        if record.type == SessionOpened.wire:
            opened = orjson.loads(record.text)["data"]
            for key in filter(None, map(opened.get, ("commitment", "secret_commitment"))):
                seeds |= live.seeds(key)
    return seeds


def batches_after(head: Head, live: Tables) -> Iterator[tuple[list[Record], dict[str, str]]]:
    """The sound records that follow `head`, some at a time, each batch with its seeds."""
    records = sound(live.records(head.seq), head)
    while batch := list(islice(records, _BATCH)):
        yield batch, seeds_for(batch, live)


def _add_latest(live: Tables, path: Path) -> Head:
    with closing(Tables.open(path)) as target, target.writing():
        for batch, seeds in batches_after(target.head(), live):
            target.keep_seeds(seeds)
            target.append(batch)
        return target.head()


def _end_of(path: Path) -> Head | None:
    """The head of a backup, by reading all of it, or None if it is damaged."""
    head = None
    with suppress(LegendlogError), closing(Tables.open(path)) as kept:
        for record in sound(kept.records()):
            head = Head(record.seq, record.hash)
        return head if kept.is_backup else None
    return None


def unused(folder: Path, stem: str) -> Path:
    """A name for a new backup. The folder is made if need be."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return next(path for n in count(1) if not (path := folder / f"{stem}-{n}.legend").exists())


class Rotation:
    """The automatic backups of one open campaign."""

    def __init__(self, live: Tables) -> None:
        self._live = live
        self._trusted: dict[tuple[Path, Version | None], Head] = {}
        self._trusted_until = 0.0

    def _trust(self, path: Path, head: Head) -> None:
        # Its time is set back, so that a write within the same tick of the clock still shows.
        with suppress(OSError):
            found = path.stat()
            os.utime(path, ns=(found.st_atime_ns, found.st_mtime_ns - 2 * 10**9))
        self._trusted[path, version_of(path)] = head

    def _whole(self, folder: Path) -> Iterator[tuple[Head, Path]]:
        """Each automatic backup that is whole, with its head. The others are set aside."""
        before, self._trusted = self._trusted, {}
        for path in sorted(folder.glob("auto-*.legend")):
            if not _AUTOMATIC.fullmatch(path.name):
                continue
            key = path, version_of(path)
            if head := before.get(key) or _end_of(path):
                self._trusted[key] = head
                yield head, path
            else:
                aside = unused(folder, "damaged")
                patiently(partial(path.replace, aside))
                logging.getLogger("legendlog").warning(
                    "The backup %s was damaged, so it is set aside as %s and a new one takes its "
                    "place. If this happens again, the disk may be failing.",
                    name_of(nearby(path)),
                    aside.name,
                )

    def turn(self) -> None:
        """Bring the oldest backup up to date, or add one while there are too few.

        Only those that end on an event of this log count. Any other may hold more, and stays.
        """
        live, folder = self._live, folder_for(self._live)
        if afresh := monotonic() >= self._trusted_until:
            self._trusted, self._trusted_until = {}, monotonic() + _TRUSTED_SECONDS
            sweep(folder)
        earlier = sorted((head, path) for head, path in self._whole(folder) if live.holds(head))
        if earlier and earlier[-1][0] == live.head():
            return
        path = earlier[0][1] if len(earlier) >= KEPT else unused(folder, "auto")
        head = back_up(live, path) if afresh or not path.exists() else _add_latest(live, path)
        self._trust(path, head)
