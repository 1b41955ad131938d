"""The timeline in the terminal."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.text import Text

from legendlog.events.base import Tone
from legendlog.projections.timeline import Beat, Entry
from legendlog.terminal.screen import console, line

_TONES: dict[Tone, str] = {
    "plain": "",
    "good": "green",
    "bad": "red",
    "fate": "bold magenta",
    "heading": "bold cyan",
    "note": "italic",
    "correction": "yellow",
    "quiet": "dim",
}
_GUTTER = 7


def beside(gutter: str, words: Text) -> Text:
    """Words beside an event number. In a terminal they wrap clear of it."""
    out = console()
    if out.is_terminal:
        words = Text("\n" + " " * _GUTTER).join(words.wrap(out, max(20, out.width - _GUTTER)))
    return Text.assemble((f"{gutter:>{_GUTTER - 1}} ", "dim"), words)


def session_line(session: int, time: str) -> Text:
    return line(f"Session {session}, {time[:10]}" if time else f"Session {session}", "bold cyan")


def entry_line(entry: Entry, kind: bool = False, among_secrets: bool = False) -> Text:
    words = line(entry.text, "dim strike" if entry.retracted else _TONES[entry.tone])
    marks = [
        *(["secret"] if entry.secret and entry.type != "withheld" else []),
        *(["the players see this"] if among_secrets and not entry.secret else []),
        *([f"revealed at #{entry.revealed}"] if entry.revealed else []),
        *([f"taken back at #{entry.retracted}"] if entry.retracted else []),
    ]
    label = Text(f"{entry.type:<26} " if kind else "", "dim")
    return beside(
        f"#{entry.seq}", Text.assemble(label, words, *((f" [{m}]", "yellow") for m in marks))
    )


def beat_lines(beat: Beat) -> Iterator[Text]:
    if beat.witnessed_stir:
        return
    first = beat.entries[0]
    for entry in beat.story:
        yield entry_line(entry, among_secrets=first.secret and first.type != "withheld")
    for who, changes in groupby(beat.changes, key=lambda change: change.who):
        yield beside("", line(f"↳ {who}: {', '.join(map(str, changes))}", "dim"))


def story_lines(beats: Iterable[Beat]) -> Iterator[Text]:
    for n, beat in enumerate(beats):
        if n and beat.story[0].tone == "heading":
            yield Text()
        yield from beat_lines(beat)
