"""What the referee is told when a campaign has given way to another copy."""

from contextlib import closing, suppress
from pathlib import Path

from legendlog.events.backups import backups_of, folder_for, orphans
from legendlog.events.chain import Head, Record
from legendlog.events.common import SessionClosed, SessionOpened
from legendlog.events.errors import LegendlogError
from legendlog.events.location import as_typed, name_of, nearby
from legendlog.events.tables import Tables


def _open_session(live: Tables) -> Record | None:
    marks = [*live.records(0, [SessionOpened.wire, SessionClosed.wire])]
    return marks[-1] if marks and marks[-1].type == SessionOpened.wire else None


def about_dice(earlier: Tables) -> str:
    """A sentence to add for anyone who may play on in an earlier copy, if it needs one."""
    if not _open_session(earlier):
        return ""
    return (
        " Its open session could repeat dice that the table has seen, so to play on in it, first "
        "type `session end` and `session start`."
    )


def _put_back(live: Tables, kept: Path) -> str:
    """Ends with the command that brings back what a backup has and the campaign lacks."""
    with suppress(LegendlogError), closing(Tables.open(kept)) as backup:
        if (live.path and not live.path.exists()) or backup.holds(live.head()):
            return f"To put them back:\nlegendlog import {as_typed(live.name)} {as_typed(kept)}"
    new = f"{Path(live.name).with_suffix('') if live.path else 'campaign'}-restored.legend"
    return f"To play on from them instead:\nlegendlog import {as_typed(new)} {as_typed(kept)}"


def what_happened(live: Tables, first: str | None, known: Head) -> str:
    """Why a store that reached `known` no longer holds it. `first` was its first hash."""
    if live.hash_at(1) != first:
        what, dice = "another campaign", ""
    else:
        last, dice = live.last_seq(), about_dice(live)
        what = f"a different copy, which lacks this table's event {known.seq}"
        if last < known.seq:
            what = f"an older copy, which ends at event {last} and not at {known.seq}"
    return (
        f"{live.name} was replaced by {what}. Nothing is logged until that is put right. "
        f"If you meant to replace it, leave and open it again.{dice}"
    )


def what_is_kept(live: Tables, kept: Path, events: int) -> str:
    kept = nearby(kept)
    return f"The {events:,} events played here are safe in {name_of(kept)}. {_put_back(live, kept)}"


def gone_back(live: Tables) -> str:
    """A warning if the campaign was set back while it was closed, as its backups show.

    It lasts until play has gone on, in a session whose dice no backup has seen more of.
    """
    folders = [folder_for(live), *(orphans(live.path.parent) if live.path else ())]
    ahead = []
    for path in backups_of(live.hash_at(1), folders):
        with suppress(LegendlogError), closing(Tables.open(path)) as kept:
            if not live.holds(end := kept.head()):
                session = _open_session(live)
                if kept.holds(Head(session.seq, session.hash) if session else live.head()):
                    ahead.append((end.seq, path))
    if not ahead:
        return ""
    path = nearby(max(ahead)[1])
    return (
        f"{live.name} seems to be an older copy.{about_dice(live)} The backup "
        f"{name_of(path)} holds events that it lacks. {_put_back(live, path)}"
    )
