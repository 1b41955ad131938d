"""Copies of a campaign: exporting one, and importing one to restore or extend a campaign."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import orjson
from attrs import evolve, frozen

from legendlog.events.chain import WITHHELD, Record, checked
from legendlog.events.codec import canonical
from legendlog.events.common import CommandIssued, SessionOpened
from legendlog.events.drafts import drafting
from legendlog.events.errors import BadInput, Damaged, LegendlogError
from legendlog.events.jsonl import Export
from legendlog.events.log import Location, Source, holds_store, is_url, line_of, scan
from legendlog.replays.outputs import refuse_unless_writable, would_be_lost
from legendlog.replays.verification import verify
from legendlog.replays.verification.dice import known_seeds

if TYPE_CHECKING:
    from legendlog.events.tables import Tables

_BATCH = 5_000


@frozen
class Copied:
    """What an export wrote, or what importing an export added."""

    events: int
    """How many events were written or added."""
    damage: Damaged | None = None
    """The damage at which an export had to stop, if there was any."""
    still_withheld: int = 0
    """How many secret lines stay withheld after an import, since a stored line never changes."""
    incomplete: bool = False
    """Whether an import made a campaign that lacks secrets or seeds."""


def lacks_secrets(source: Source) -> bool:
    """True of the players' copy, and of a referee's export that has lost its last line."""
    if any(record.type == WITHHELD for record in source.records(0, [WITHHELD])):
        return True
    opened = (line.event for line in scan(source, SessionOpened))
    promised = {
        commitment
        for event in opened
        if isinstance(event, SessionOpened)
        for commitment in (event.commitment, event.secret_commitment)
    }
    return bool(promised - {None} - known_seeds(source, gm=True).keys())


def _whole_commands(source: Source) -> Iterator[Record]:
    """The checked records, holding each command back until all its lines have been read."""
    held: list[Record] = []
    lacking = 0
    for record in checked(source.records()):
        held.append(record)
        lacking -= 1
        if record.type == CommandIssued.wire:
            match orjson.loads(record.text):
                case {"data": {"events": int(caused)}}:
                    lacking = caused
        if lacking <= 0:
            yield from held
            held = []
    if held:
        raise Damaged(held[-1].seq + 1, f"{source.name} stops in the middle of a command")


def _lacks(new: Source, old: Source) -> str:
    """What an earlier copy holds that a new one does not."""
    theirs = new.records()
    for kept in old.records():
        if (record := next(theirs, None)) is None:
            return f"it holds event {kept.seq}, which the new copy would lack"
        if kept not in (record, record.seen(gm=False)):
            if kept.seen(gm=False) == record:
                return "it holds secrets that the new copy would lack"
            return f"it is another log, or was edited, at event {kept.seq}"
    if known_seeds(old, gm=True).keys() - known_seeds(new, gm=True).keys():
        return "it holds seeds that the new copy would lack"
    return ""


def _refuse_if_better(path: Path, draft: Path, damage: Damaged | None) -> None:
    try:
        why = "it is a campaign" if holds_store(path) else _lacks(Export(draft), Export(path))
    except LegendlogError:
        why = "it is not an export as legendlog wrote it"
    if why and damage:
        raise Damaged(damage.seq, f"{damage.problem}. {would_be_lost(path, why)}"[:-1])
    if why:
        raise would_be_lost(path, why)


def _write(source: Source, file: BinaryIO, gm: bool) -> Copied:
    written, damage = 0, None
    try:
        for record in _whole_commands(source):
            file.write(record.seen(gm).exported() + b"\n")
            written += 1
    except Damaged as error:
        if not written:
            raise
        damage = error
    if gm:
        revealed = {} if damage else known_seeds(source, gm=False)
        try:
            seeds = {key: seed for key, seed in source.seeds().items() if key not in revealed}
        except BadInput:
            seeds, damage = {}, damage or Damaged(written + 1, "its seeds cannot be read")
        file.write(canonical({"seeds": seeds}) + b"\n")
    return Copied(written, damage)


def export(source: Source, path: Path, gm: bool) -> Copied:
    """Write the players' copy or the referee's. A damaged log is written up to the damage."""
    replacing = refuse_unless_writable(path)
    with drafting(path, private=gm) as draft:
        with draft.open("wb") as file:
            copied = _write(source, file, gm)
        if replacing:
            _refuse_if_better(path, draft, copied.damage)
    return copied


def _extend(store: "Tables", copy: Source) -> Copied:
    theirs, unfilled, added = _whole_commands(copy), 0, 0
    for ours, record in zip(checked(store.records()), theirs, strict=False):
        if ours.hash != record.hash:
            kinds = f"{ours.type or 'a secret'} here, {record.type or 'a secret'} there"
            if ours.secret or record.secret:
                kinds = "one of the two is secret"
            hint = "They are different campaigns. " if ours.seq == 1 else ""
            raise BadInput(
                f"{copy.name} and {store.name} first differ at event {ours.seq} ({kinds}). "
                f"{hint}Nothing was imported. To keep both, import it under a new name."
            )
        unfilled += ours.type == WITHHELD and record.type != WITHHELD
    extending = next(store.records(), None) is not None
    while batch := list(islice(theirs, _BATCH)):
        issued = (line_of(r).event for r in batch if extending and r.type == CommandIssued.wire)
        if any(isinstance(e, CommandIssued) and e.command == "branch" for e in issued):
            raise BadInput(f"{copy.name} goes on as a simulated run. Nothing was imported.")
        store.append(batch)
        added += len(batch)
    seeds = {key: seed.hex() for key, seed in known_seeds(copy, gm=True).items() if key}
    store.keep_seeds(seeds)
    return Copied(added, still_withheld=unfilled)


def _refuse_if_forged(store: "Tables", added: int) -> None:
    """Nothing can be taken out of a log again, so all that goes into one must verify."""
    found, before = verify(store, gm=True), store.head().seq - added
    for finding in (found.chain, found.dice, found.rules):
        if finding.first_bad and finding.first_bad > before:
            raise Damaged(finding.first_bad, f"{finding.problem}. Nothing was imported")


def import_copy(location: Location, copy: Source) -> Copied:
    """Make a campaign from a copy, or add what a longer copy has. It is all or nothing."""
    from legendlog.events.tables import Tables

    if not Tables.exists(location):
        with Tables.creating(location) as store:
            copied = _extend(store, copy)
            _refuse_if_forged(store, copied.events)
            copied = evolve(copied, incomplete=lacks_secrets(store))
        store.close()
        return copied
    if not is_url(location) and not holds_store(location):
        raise BadInput(f"{location} is not a campaign, so nothing can be imported into it.")
    with closing(Tables.open(location)) as store, store.writing():
        copied = _extend(store, copy)
        if copied.events:
            _refuse_if_forged(store, copied.events)
        return copied
