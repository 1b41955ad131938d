"""`backup`, `export` and `import`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from legendlog.api.campaign import Campaign
from legendlog.api.imports import import_into, left_out, prepared_from
from legendlog.cli import sources
from legendlog.cli.options import File, Gm, Json
from legendlog.events.location import name_of
from legendlog.projections.timeline import Beat
from legendlog.projections.wording import count, listed
from legendlog.replays.copies import Copied, lacks_secrets
from legendlog.replays.importing import Added
from legendlog.replays.sources import ReadOptions
from legendlog.terminal.answers import paragraphs
from legendlog.terminal.meter import meter
from legendlog.terminal.screen import line, show, show_json
from legendlog.terminal.story import beat_lines

_LACKING = "without the secrets or seeds that the original lacks"


def backup(
    file: File,
    out: Annotated[
        str | None,
        Argument(metavar="[OUT]", help="A file or a folder. By default, FILE.backups."),
    ] = None,
    json: Json = False,
) -> None:
    """Copy a campaign with its secrets and seeds, safely, even during play."""
    with Campaign.open(file, gm=True) as campaign:
        made = campaign.backup(out)
        held = _LACKING if lacks_secrets(campaign.source) else "secrets and seeds too"
    if json:
        show_json({"out": name_of(made.path), "events": made.events})
    else:
        events = count(made.events, "event")
        show(line(f"Backed up {events} to {name_of(made.path)}, {held}."))


def export(
    file: File,
    out: Annotated[Path, Argument(help="OUT.jsonl for the log, or OUT.csv for every die.")],
    gm: Gm = False,
    json: Json = False,
) -> None:
    """Write the players' copy of the log, or with --gm the referee's."""
    with Campaign.open(file, gm=gm) as campaign:
        if out.suffix.lower() == ".csv":
            rows, damage = campaign.export_rolls(out), None
            facts, what = {"dice": rows}, count(rows, "die", "dice")
        else:
            copied = campaign.export(out)
            facts, what, damage = (
                {"events": copied.events},
                count(copied.events, "event"),
                copied.damage,
            )
        copy = "the referee's copy, with its secrets" if gm else "the players' copy"
        if gm and not damage and lacks_secrets(campaign.source):
            copy = f"a copy {_LACKING}"
    if json:
        show_json({"out": name_of(out), **facts, "damage": damage and str(damage)})
    else:
        show(line(f"Wrote {what} to {out}: {copy}."))
    if damage:
        show(line(f"{damage} The copy holds the whole commands before that."), stderr=True)
        raise Exit(1)


def import_(
    file: Annotated[str, Argument(metavar="FILE", help="The campaign to make or add to.")],
    source: Annotated[
        str,
        Argument(
            metavar="SOURCE",
            help="An export, a hero, stat blocks, Foundry or Roll20 chat, a table or throws.",
        ),
    ],
    game: Annotated[
        str | None, Option(metavar="NAME", help="The game of a new FILE, if it has rules.")
    ] = None,
    json: Json = False,
    sides: sources.Sides = None,
    face_column: sources.FaceColumn = None,
    die_column: sources.DieColumn = None,
    who_column: sources.WhoColumn = None,
    time_column: sources.TimeColumn = None,
    date_order: sources.DateOrder = None,
    encoding: sources.Encoding = "utf-8-sig",
    overlap: sources.Overlap = None,
) -> None:
    """Restore or extend a campaign from an export, or add another tool's rolls, heroes or foes."""
    columns = face_column, die_column, who_column, time_column
    options = ReadOptions(sides, *columns, date_order, encoding, overlap)
    with meter() as progress:
        result = import_into(file, source, options, game=game, progress=progress)
    lost = left_out(file, source) if isinstance(result, Beat) else []
    match result:
        case Beat() if json:
            show_json({"events": len(result.entries), "beat": result, "left_out": lost})
        case Beat() if result.entries[0].secret:
            show(*paragraphs(prepared_from(file, source)))
            show(line(f"It is prepared in private. See `prepared` in: legendlog play {file} --gm"))
            show(*map(line, lost))
        case Beat():
            show(*beat_lines(result), *map(line, lost))
        case Added() if json:
            show_json(result)
        case Added():
            show(*map(line, _told_added(result)))
        case Copied() if json:
            show_json({"events": result.events})
        case Copied():
            show(*map(line, _told_copied(result)))


def _told_copied(copied: Copied) -> Iterator[str]:
    yield f"Added {count(copied.events, 'event')}." if copied.events else "Nothing is new."
    if copied.incomplete:
        yield (
            "It lacks some of the referee's secrets or seeds, so it is the players' copy, or was "
            "cut short. To restore a campaign, import a whole `export --gm` or a backup."
        )
    if copied.still_withheld:
        yield "Lines that were stored as withheld stay so. To have them, import to a new file."


def _told_added(added: Added) -> Iterator[str]:
    yield str(added.read)
    yield from added.omissions()
    if added.known:
        yield f"Already in the campaign: {count(added.known, 'roll')}."
    if not added.rolls:
        yield "Nothing is new."
        return
    rolls, sessions = count(added.rolls, "roll"), count(added.sessions, "session")
    yield f"Added {rolls} in {sessions}, marked as imported: no log can verify their dice."
    if added.read.unrecorded:
        yield "Rolls without a face are kept too, so that `fairness` can allow for the gaps."
    if added.secret:
        yield f"Whispered or blind, and now secret: {count(added.secret, 'roll')}."
    if added.characters:
        yield f"Those who rolled are now the characters: {listed(added.characters)}."
