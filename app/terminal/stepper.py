"""Stepping through a replay with the keys, with the sheets of that moment below the story."""

from functools import partial
from io import StringIO

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from rich.console import Console, RenderableType

from legendlog.api.campaign import Campaign
from legendlog.events.references import names_in
from legendlog.projections.sheet import Sheet
from legendlog.projections.timeline import Beat
from legendlog.terminal.screen import console
from legendlog.terminal.sheets import sheet_panel
from legendlog.terminal.story import story_lines

_MOVES = {
    **dict.fromkeys(("right", "down", " ", "enter", "n"), 1),
    **dict.fromkeys(("left", "up", "backspace", "b"), -1),
    "pagedown": 10,
    "pageup": -10,
    "home": -(10**9),
    "end": 10**9,
}


def _rendered(things: list[RenderableType]) -> list[str]:
    buffer = StringIO()
    out = Console(file=buffer, force_terminal=True, width=console().width, color_system="standard")
    for thing in things:
        out.print(thing)
    return buffer.getvalue().splitlines()


def frame(steps: list[tuple[Beat, list[Sheet]]], at: int) -> ANSI:
    height = console().height - 1
    beat, sheets = steps[at]
    named = {*names_in(*beat.events), *(change.who for change in beat.changes)}
    below = _rendered([sheet_panel(sheet) for sheet in sheets if sheet.name in named])
    below = below[: height * 2 // 3]
    room = height - len(below)
    story = _rendered([*story_lines(told for told, _ in steps[max(0, at - room) : at + 1])])[-room:]
    return ANSI("\n".join([*story, *[""] * (room - len(story)), *below]))


def step_through(campaign: Campaign, session: int | None) -> None:
    wanted = {beat.seq for beat in campaign.timeline(session) if not beat.witnessed_stir}
    steps = [(b, sheets) for b, sheets, _ in campaign.reader.timeline() if b.seq in wanted]
    at, keys = 0, KeyBindings()

    def move(by: int, _: KeyPressEvent) -> None:
        nonlocal at
        at = max(0, min(len(steps) - 1, at + by))

    for key, by in _MOVES.items():
        keys.add(key)(partial(move, by))
    for key in ("q", "escape", "c-c", "c-d"):
        keys.add(key)(lambda event: event.app.exit())

    def status() -> str:
        return f" {at + 1}/{len(steps)} · → next · ← back · PgUp, PgDn, Home, End · q quits"

    story = Window(FormattedTextControl(lambda: frame(steps, at), show_cursor=False))
    footer = Window(FormattedTextControl(status), height=1, style="reverse")
    if steps:
        Application[None](
            Layout(HSplit([story, footer])), key_bindings=keys, full_screen=True
        ).run()
