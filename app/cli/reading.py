"""`sheet`, `about`, `log`, `audit` and `verify`."""

from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Exit, Option

from legendlog.api.campaign import Campaign
from legendlog.cli.chances import Worth, show_with_worth
from legendlog.cli.options import File, Gm, Json, Session
from legendlog.engine.inputs.names import pick, plain
from legendlog.events.base import EVENT_TYPES
from legendlog.events.common import NameChanged
from legendlog.events.errors import BadInput
from legendlog.events.references import names_in
from legendlog.projections.timeline import Beat, Entry, beat
from legendlog.replays.memory import Cast, with_histories
from legendlog.terminal.checks import audit_view, verification_view
from legendlog.terminal.memory import known_view
from legendlog.terminal.screen import line, show, show_json
from legendlog.terminal.sheets import sheet_panel
from legendlog.terminal.story import entry_line, session_line


def sheet(
    file: File,
    who: Annotated[str | None, Argument(help="One name. By default, everyone.")] = None,
    at: Annotated[
        int | None, Option(metavar="SEQ", help="As it was just after this event.")
    ] = None,
    history: Annotated[bool, Option("--history", help="With how it came to be so.")] = False,
    gm: Gm = False,
    json: Json = False,
) -> None:
    """Show the sheets and the scene, now or at any point in the log."""
    with Campaign.open(file, gm=gm) as campaign:
        projection = campaign.reader.fold(at, both=gm)
        projector, state = projection.projector, projection.state
        sheets = {each.name: each for each in projection.sheets()}
        shown = [sheets[pick(who, sheets, "sheet for")]] if who else list(sheets.values())
        if history:
            shown = with_histories(campaign.reader, shown, at)
    scene, waiting = projector.scene(state), projector.waiting(state)
    if json:
        show_json({"seq": projection.head.seq, "sheets": shown, "scene": scene, "waiting": waiting})
        return
    show(*(sheet_panel(each, history) for each in shown))
    if not who:
        show(sheet_panel(scene), *([line(waiting)] if waiting else []))


def about(
    file: File,
    name: Annotated[list[str], Argument(metavar="NAME", help="A person, a place or a thing.")],
    whole: Annotated[bool, Option("--all", help="With every roll and change.")] = False,
    gm: Gm = False,
    json: Json = False,
) -> None:
    """Tell all that is known of a person, a place or a thing."""
    with Campaign.open(file, gm=gm) as campaign:
        known = campaign.about(" ".join(name))
    if json:
        show_json(known)
    else:
        show(*known_view(known, whole))


def _beats(campaign: Campaign, session: int | None) -> Iterator[Beat]:
    if session is None:
        projection, _ = campaign.reader.start()
        yield beat(projection, [next(campaign.events())], campaign.reader.format_command)
    yield from campaign.timeline(session)


def _everyone(campaign: Campaign) -> list[str]:
    events = (each.event for each in campaign.events())
    names = (e.name if isinstance(e, NameChanged) else getattr(e, "who", None) for e in events)
    return [name for name in dict.fromkeys(names) if name]


def log(
    file: File,
    session: Session = None,
    character: Annotated[
        str | None, Option("--character", "--who", metavar="NAME", help="Commands that name them.")
    ] = None,
    kind: Annotated[
        str | None, Option(metavar="TYPE", help="Events whose type holds this, such as dice.")
    ] = None,
    text: Annotated[str | None, Option(metavar="WORDS", help="Events told with these.")] = None,
    gm: Gm = False,
    json: Json = False,
) -> None:
    """List every event, with its number, under its session and date."""
    with Campaign.open(file, gm=gm) as campaign:
        name = pick(character, _everyone(campaign), "character") if character else None
        who = Cast.of(campaign.reader).identity(name) if name else None
        if (
            kind
            and campaign.reader
            and not any(plain(kind) in t for t, _ in (*EVENT_TYPES, ("withheld", 1)))
        ):
            raise BadInput(f"No type of event holds “{kind}”. `legendlog log` shows the types.")
        found: Iterator[tuple[Beat, Entry]] = (
            (told, entry)
            for told in _beats(campaign, session)
            if not who or not who.names_at(told.seq).isdisjoint(names_in(*told.events))
            for entry in told.entries
            if plain(kind or "") in entry.type and (not text or plain(text) in plain(entry.text))
        )
        if json:
            keys = "seq", "type", "text", "who", "secret", "revealed", "retracted"
            events = [
                {key: getattr(entry, key) for key in keys}
                | {"time": told.time, "session": told.session, "data": entry.event}
                for told, entry in found
            ]
            show_json({"events": events})
        else:
            shown = 0, ""
            for told, entry in found:
                if (day := (told.session, told.time[:10] or shown[1])) != shown:
                    show(session_line(*(shown := day)))
                show(entry_line(entry, kind=True))


def audit(
    file: File,
    seq: Annotated[
        int | None, Argument(help="Any event of the roll. By default, the last.")
    ] = None,
    worth: Worth = False,
    gm: Gm = False,
    json: Json = False,
) -> None:
    """Walk through one roll, and recompute its dice from the seed."""
    with Campaign.open(file, gm=gm) as campaign:
        found = campaign.audit(seq)
        if worth:
            show_with_worth(campaign, found, json)
        elif json:
            show_json(found)
        else:
            show(*audit_view(found))
    raise Exit(1 if found.problems else 0)


def verify(
    file: File,
    receipt: Annotated[
        list[str] | None, Option(metavar="R", help="A receipt that the log must honour.")
    ] = None,
    gm: Gm = False,
    json: Json = False,
) -> None:
    """Check the chain, the dice and the rules of a whole log."""
    with Campaign.open(file, gm=gm) as campaign:
        found = campaign.verify(receipt or ())
    if json:
        show_json(found)
    else:
        show(*verification_view(found))
    raise Exit(0 if found.ok else 1)
