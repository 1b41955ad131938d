"""The prompt at the table."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from textwrap import fill

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.shortcuts import confirm

from legendlog.api.campaign import Campaign
from legendlog.engine.common import HowDeadly, Quit
from legendlog.engine.declaring.shapes import pasted_field
from legendlog.engine.syntax.parser import Parsed, pasted
from legendlog.events.common import CommandIssued, DiceStirred
from legendlog.events.errors import BadInput, LegendlogError, Replaced
from legendlog.events.location import Location
from legendlog.projections.timeline import Beat
from legendlog.terminal.answers import answer, paragraphs
from legendlog.terminal.screen import console, line, show, text
from legendlog.terminal.story import beat_lines

_LINES_RECALLED = 500
_POLL_SECONDS = 0.5


def _forecast(location: Location, gm: bool, foes: str) -> None:
    from legendlog.api.simulation import simulate
    from legendlog.api.simulation.question import bringing_in
    from legendlog.engine.simulation.workers import cores
    from legendlog.terminal.meter import meter
    from legendlog.terminal.simulation import show_results

    with meter() as progress:
        results = simulate(
            campaign=location,
            gm=gm,
            seed="deadly",
            first=bringing_in(foes),
            workers=cores(),
            progress=partial(progress, "Playing"),
        )
    show_results(results)


class _Names(Completer):
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        with suppress(LegendlogError):
            for offer in self._campaign.complete(document.text_before_cursor):
                yield Completion(offer.text, -offer.replaces, display_meta=offer.kind)


def recalled(campaign: Campaign) -> list[str]:
    """History comes from the log, so no file on the side holds a secret line."""
    commands = campaign.reader.game.commands
    typed: deque[tuple[bool, CommandIssued]] = deque(maxlen=_LINES_RECALLED)
    for logged in campaign.events():
        match logged.event:
            case CommandIssued(name) as issued if name in commands and commands[name].spec.lines:
                typed.append((logged.secret, issued))
            case DiceStirred(witness=str()):
                # Nobody typed the command that logged it.
                typed.pop()
    return [
        line("secret " * secret + campaign.reader.format_command(e)).plain for secret, e in typed
    ]


def _agrees(question: str, otherwise: str) -> bool:
    with suppress(EOFError, KeyboardInterrupt):
        if confirm(question):
            return True
    show(text(otherwise, "dim"))
    return False


class Prompt:
    def __init__(
        self, campaign: Campaign, problem: Callable[[], str] = str, location: Location = ""
    ) -> None:
        """`problem` gives anything that has gone wrong beside the game, for the status line."""
        self._campaign, self._problem, self._location = campaign, problem, location
        self._seen = campaign.head
        self._status = ""
        self._session: PromptSession[str] = PromptSession(
            "> ",
            history=InMemoryHistory(recalled(campaign)),
            completer=_Names(campaign),
            complete_while_typing=False,
            auto_suggest=AutoSuggestFromHistory(),
            bottom_toolbar=lambda: fill(self._status, console().width - 1, max_lines=3),
            reserve_space_for_menu=5,
        )

    def _news(self) -> list[Beat]:
        """All that was logged since the last look, from this prompt or from elsewhere."""
        campaign = self._campaign
        try:
            head, beats = campaign.head, []
        except Replaced as error:
            status = " The campaign's file has changed, and nothing can be logged."
            if status != self._status:
                self._status, tell = status, partial(show, text(error, "red"))
                if self._session.app.is_running:
                    run_in_terminal(tell)
                else:
                    tell()
            return []
        if head != self._seen:
            beats = [beat for beat in campaign.since(self._seen) if beat.seq <= head.seq]
            self._seen = head
        session = campaign.projection().session
        where = f"Session {session.number}" if session else "No session open: `session start`"
        parts = where, "referee's view" * campaign.gm, campaign.waiting(), self._problem()
        self._status = line(" " + " · ".join(filter(None, parts))).plain
        return beats

    def _tell(self, beats: list[Beat]) -> None:
        for beat in beats:
            show(*beat_lines(beat))

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with suppress(LegendlogError):
                if beats := self._news():
                    await run_in_terminal(partial(self._tell, beats))

    def _start_watching(self) -> None:
        self._session.app.create_background_task(self._watch())

    def _confirmed(self, parsed: Parsed) -> bool:
        """A reveal cannot be undone, and pasted text can be misread, so both are shown first."""
        campaign = self._campaign
        if words := campaign.would_reveal(parsed):
            show(*paragraphs([["This will show the players:", *words]]))
            return _agrees("It cannot be undone. Reveal it?", "Nothing was revealed.")
        # What was pasted is on the screen already, where a file's secrets are not.
        was_pasted = any(pasted_field(type(order.command)) for order in parsed.readings[:1])
        if campaign.gm or was_pasted:
            show(*paragraphs(campaign.would_prepare(parsed)))
        return not was_pasted or _agrees("Prepare this?", "Nothing was prepared.")

    def _handle(self, typed: str) -> bool:
        """Whether to go on."""
        campaign = self._campaign
        parsed = campaign.parse(typed)
        if parsed and isinstance(parsed.query, HowDeadly):
            _forecast(self._location or campaign.source.name, campaign.gm, parsed.query.foes or "")
        elif parsed and parsed.query:
            show(*answer(campaign, parsed.query))
        elif parsed and self._confirmed(parsed):
            beat = campaign.play(parsed)
            self._tell(self._news())
            if beat.story[0].type == "withheld":
                show(text("       To see your own secrets, start with: legendlog play --gm", "dim"))
        return not (parsed and isinstance(parsed.query, Quit))

    def run(self) -> None:
        title = self._campaign.reader.game.title
        show(line(f"{title}: {self._campaign.source.name}", "bold"))
        show(text("`help` lists the lines, Tab completes, and Ctrl-D leaves.", "dim"))
        if newer := self._campaign.upgrades():
            show(*map(line, newer), text("`upgrade` moves this campaign to those rules.", "bold"))
        while True:
            self._tell(self._news())
            try:
                typed = self._session.prompt(pre_run=self._start_watching)
                whole = pasted(self._campaign.reader.game, typed)
                for one in [typed] if whole else typed.split("\n"):
                    if not self._handle(one):
                        return
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            except BadInput as error:
                show(text(error, "yellow"))
