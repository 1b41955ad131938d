"""The story as Markdown that reads well in both Obsidian and Discord."""

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from pathlib import Path

from legendlog.api.campaign import Campaign
from legendlog.engine.common import Left, NoteAttached, PersonIntroduced, Returned
from legendlog.events.common import (
    NameChanged,
    NoteMade,
    RuleChanged,
    SessionClosed,
    SessionOpened,
    Withheld,
)
from legendlog.events.errors import BadInput
from legendlog.projections.sheet import Change, Sheet, changes
from legendlog.projections.timeline import Beat, Entry
from legendlog.projections.wording import listed
from legendlog.replays.memory import Moment, moments
from legendlog.replays.memory.story import Sheets, follow
from legendlog.replays.outputs import MARK, Story, writing
from legendlog.web.markdown import LONGEST_POST, escaped, joined, lines_of, posts
from legendlog.web.page import title_of, whose_copy

_NOTES = NoteMade | NoteAttached
_NEWS = _NOTES | PersonIntroduced | NameChanged | Left | Returned | RuleChanged
_FRIENDLY = ("person", "place")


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


def _receipt(entry: Entry) -> str:
    return f"Receipt `{entry.text.split()[-1]}`"


def _beat(beat: Beat) -> Iterator[str]:
    for heading, entries in groupby(beat.story, lambda e: e.tone == "heading" and not e.retracted):
        if not heading:
            told = joined((words for entry in entries for words in _told(entry)), " ")
            yield from (f"- {words} `#{beat.seq}`" for words in told)
            continue
        for entry in entries:
            if isinstance(entry.event, SessionOpened):
                yield _opening(beat, entry.event, f" {_receipt(entry)}.")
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


def _news(moment: Moment) -> Iterator[str]:
    for entry in moment.beat.entries:
        if entry.tone == "heading" and not isinstance(entry.event, SessionOpened):
            yield from (f"- *{words}*" for words in _told(entry))
        elif entry.tone == "fate" or isinstance(entry.event, _NEWS):
            yield from (f"- {words}" for words in _told(entry))


def _in_words(changed: list[Change]) -> str:
    """What only moved from one part of a sheet to another is no change."""
    new = {c.label: c.after for c in changed if c.before is None}
    old = {c.label: c.before for c in changed if c.after is None}
    gained = [f"{k} ({v})" if v else k for k, v in new.items() if k not in old or old[k] != v]
    lost = [label for label in old if label not in new]
    others = [
        f"now {c.after}" if not c.section and c.after else str(c)
        for c in changed
        if None not in (c.before, c.after)
    ]
    lists = ("gained", gained), ("lost", lost)
    return "; ".join([*others, *(f"{verb} {', '.join(some)}" for verb, some in lists if some)])


def _lasting(first: Sheets, last: Sheets) -> list[str]:
    kept = (sheet for sheet in last.values() if sheet.seat or sheet.kind in _FRIENDLY)
    changed = (change for change in changes(first.values(), kept) if change.section != "Notes")
    told = ((who, _in_words([*own])) for who, own in groupby(changed, lambda change: change.who))
    lines = [line for who, words in told if words for line in _item(who, words)]
    return ["\n### What changed\n", *lines] if lines else []


def _session(standing: Iterable[Moment]) -> Iterator[str]:
    """A session's news. Its first sheets are those that it began with, or that came during it."""
    opening, news, closing = "", list[str](), list[str]()
    first: Sheets = {}
    met: Sheets = {}
    active: set[str | None] = set()
    for n, moment in enumerate(standing):
        beat, last = moment.beat, moment.after
        first = follow(first, moment.renames) if n else moment.before
        met = follow(met, moment.renames)
        if arrivals := {sheet.name: sheet for sheet in moment.arrivals}:
            first, met = {**first, **arrivals}, {**met, **arrivals}
        news += _news(moment)
        active |= {*(entry.who for entry in beat.entries), *(e.name for e in moment.renames)}
        for entry in beat.entries:
            if isinstance(entry.event, SessionOpened):
                opening = _opening(beat, entry.event)
            elif isinstance(entry.event, SessionClosed) and entry.event.seed:
                closing.append(f"\n{_receipt(entry)}")
    yield opening or f"\n## Before session {beat.session}\n"
    party = [s.name for s in last.values() if s.seat and (s.name in active or s.name in met)]
    others = [s.name for s in met.values() if not (s.seat or s.kind in _FRIENDLY)]
    for title, names in (("With", party), ("Also in the story", others)):
        yield from _item(title, listed(names)) if names else ()
    yield from (*news, *_lasting(first, last), *closing)


def _previously(campaign: Campaign, session: int | None) -> Iterator[list[str]]:
    standing = moments(campaign.reader)
    if session is not None and session > 0:
        standing = takewhile(lambda moment: moment.beat.session <= session, standing)
    reached = 0
    for reached, group in groupby(standing, lambda moment: moment.beat.session):
        if session in (None, reached):
            yield [*_session(group)]
    if session not in (None, reached):
        raise BadInput(f"There is no session {session}. The log reaches session {reached}.")


def recap(campaign: Campaign, session: int | None = None, *, full: bool = False) -> list[str]:
    """The story of a campaign or of one session, in pieces that each fit a Discord message.

    It is the notes, turning points and lasting changes or else, if `full`, every roll.
    """
    title = escaped(title_of(campaign)[:200])
    top = f"*{MARK}: {whose_copy(campaign)}.*\n"
    if full:
        top += f"\n# {title}\n\nA campaign of {campaign.reader.game.title}.\n"
        return [*posts([top, *_roll_by_roll(campaign, session)])]
    sessions = [*_previously(campaign, session)] or [[]]
    sessions[0].insert(0, f"{top}\n# Previously, in {title}\n")
    return [*joined((post for lines in sessions for post in posts(lines)), "\n\n", LONGEST_POST)]


def write_recap(
    campaign: Campaign, path: str | Path, session: int | None = None, *, full: bool = False
) -> None:
    """Write the `recap`, with a rule between its pieces."""
    story = Story("recap", campaign.source, campaign.gm, session, full)
    with writing(Path(path), story, campaign.gm) as file:
        file.write("\n\n---\n\n".join(recap(campaign, session, full=full)) + "\n")
