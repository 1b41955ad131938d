"""The story as Markdown that reads well in both Obsidian and Discord."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from legendlog.api.campaign import Campaign
from legendlog.engine.common import NoteAttached
from legendlog.events.common import (
    NoteMade,
    SessionOpened,
    Withheld,
)
from legendlog.projections.sheet import Sheet
from legendlog.projections.timeline import Beat, Entry
from legendlog.replays.outputs import MARK, Story, writing
from legendlog.replays.recap import Outline, Point, outline, recaps
from legendlog.web.markdown import LONGEST_POST, escaped, joined, lines_of, posts
from legendlog.web.page import title_of, whose_copy

_NOTES = NoteMade | NoteAttached


def _told(entry: Entry) -> Iterator[str]:
    secret = " (secret)" * (entry.secret and not isinstance(entry.event, Withheld))
    label, text = "", entry.text
    if isinstance(entry.event, _NOTES) and not entry.retracted:
        on = f" on {escaped(entry.event.who)}" if isinstance(entry.event, NoteAttached) else ""
        label, text = f"**Note{on}:** ", entry.event.text
    for words in lines_of(text):
        if entry.retracted:
            words = f"~~{words}~~ (taken back at #{entry.retracted})"
        elif entry.tone == "fate":
            words = f"**{words}**"
        elif entry.tone == "correction":
            words = f"**Correction.** {words}"
        yield label + words + secret


def _heading(entry: Entry) -> Iterator[str]:
    return (f"\n### {words.removesuffix('.')}\n" for words in _told(entry))


def _opening(beat: Beat, opened: SessionOpened, proof: str = "") -> str:
    title = f": {escaped(opened.title)}" if opened.title else ""
    facts = f"{escaped(beat.time[:10])}.{proof}" if opened.commitment else "Imported."
    chosen = " Its seed was chosen, so its dice could be known ahead." * opened.chosen
    return f"\n## Session {beat.session}{title}\n\n{facts}{chosen}\n"


def _beat(beat: Beat) -> Iterator[str]:
    for heading, entries in groupby(beat.story, lambda e: e.tone == "heading" and not e.retracted):
        if not heading:
            told = joined((words for entry in entries for words in _told(entry)), " ")
            yield from (f"- {words} `#{beat.number}`" for words in told)
            continue
        for entry in entries:
            if isinstance(entry.event, SessionOpened):
                yield _opening(beat, entry.event, f" Receipt `{entry.receipt}`.")
            else:
                yield from _heading(entry)


def _item(title: str, words: str) -> Iterator[str]:
    return (f"- **{escaped(title)}**: {part}" for part in lines_of(words))


def _sheet(sheet: Sheet) -> Iterator[str]:
    status = f" ({escaped(sheet.status)})" * bool(sheet.status)
    yield f"\n### {escaped(sheet.name)}{status}\n"
    for section in sheet.sections:
        if section.style != "history":
            rows = (
                f"{row.label * (row.label != section.title)} {row.shown}".strip()
                + " (spent)" * (row.mark == "spent")
                for row in section.rows
            )
            yield from _item(
                section.title, "; ".join(filter(None, (section.note, ", ".join(rows))))
            )


def _roll_by_roll(campaign: Campaign, session: int | None) -> Iterator[str]:
    last = None
    for beat in campaign.timeline(session):
        if not beat.witnessed_stir:
            yield from _beat(beat)
        last = beat.entries[-1].seq
    if seats := [sheet for sheet in campaign.sheets(last) if sheet.seat]:
        yield "\n## Where things stand"
        for sheet in seats:
            yield from _sheet(sheet)


def _point(point: Point) -> Iterator[str]:
    lead = f"**{escaped(point.lead)}**: " * bool(point.lead)
    stress = {"fate": "**", "heading": "*"}.get(point.tone, "")
    return (f"- {lead}{stress}{words}{stress}" for words in lines_of(point.text))


def session_posts(told: Outline, top: str = "") -> list[str]:
    """One session's recap, in pieces that each fit a Discord message."""
    lines = [top, *(f"\n## {words}\n" for words in lines_of(told.title)), told.facts]
    for part in told.parts:
        lines.append(f"\n### {part.title}\n" if part.title else "")
        lines += (line for point in part.points for line in _point(point))
    return [*posts([*lines, f"\nReceipt `{told.receipt}`" * bool(told.receipt)])]


def recap(campaign: Campaign, session: int | None = None, *, full: bool = False) -> list[str]:
    """The story of a campaign or of one session, in pieces that each fit a Discord message.

    It is what stands at the end of each session or else, if `full`, every roll.
    """
    title = escaped(title_of(campaign)[:200])
    top = f"*{MARK}: {whose_copy(campaign)}.*\n"
    if full:
        top += f"\n# {title}\n\nA campaign of {campaign.reader.game.title}.\n"
        return [*posts([top, *_roll_by_roll(campaign, session)])]
    top += f"\n# Previously, in {title}\n"
    told = map(outline, recaps(campaign.reader, session))
    pieces = [post for n, each in enumerate(told) for post in session_posts(each, top * (n == 0))]
    return [*joined(pieces or [top.strip()], "\n\n", LONGEST_POST)]


def write_recap(
    campaign: Campaign, path: str | Path, session: int | None = None, *, full: bool = False
) -> None:
    """Write the `recap`, with a rule between its pieces."""
    story = Story("recap", campaign.source, campaign.gm, session, full)
    with writing(Path(path), story, campaign.gm) as file:
        file.write("\n\n---\n\n".join(recap(campaign, session, full=full)) + "\n")
