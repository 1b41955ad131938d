"""A log in one view as the JSON that a page draws. It grows with the log, a beat at a time."""

import os
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from legendlog.api.plain import to_json
from legendlog.engine.playing.reader import LogReader
from legendlog.events.chain import START, Head, checked
from legendlog.events.common import RollImported, SecretRevealed
from legendlog.events.log import read
from legendlog.events.references import names_in
from legendlog.projections.projector import Waiting
from legendlog.projections.sheet import Sheet, with_secrets_marked
from legendlog.projections.timeline import Beat, Retractions, timeline
from legendlog.table.wording import without_brackets
from legendlog.web.differences import difference
from legendlog.web.dropped import DropWatcher

SCENE = ""
"""The scene's key among the sheets. No name is empty."""


class Reach(NamedTuple):
    """How much of a feed there is, or a reader has."""

    beats: int = 0
    lines: int = 0


class Feed:
    """Its lists only grow, so another thread may read them as far as `reach`.

    It tells what follows `projection`, or else the whole log.
    """

    def __init__(
        self, reader: LogReader, session: int | None = None, projection: DropWatcher | None = None
    ) -> None:
        self.epoch = os.urandom(6).hex()
        self.beats: list[str] = []
        self.lines: list[str] = []
        self.reach = Reach()
        self.sheets: dict[str, Sheet] = {}
        self.sessions = 0
        self._reader, self._session = reader, session
        self._waiting = Waiting()
        self._veiled: dict[str, object] = {}
        self.projection = projection or DropWatcher(reader)
        self.head: Head = self.projection.head if self.projection.head.seq > 1 else START
        self.skipped = self.head.seq
        """How many of the log's lines come before `lines`."""

    def advance(self, last: int | None = None, known_at: int | None = None) -> None:
        """Take in the log up to event `last`, with the secrets that were revealed by `known_at`.

        A reveal changes the past, so only a feed's first advance may hold one.
        """
        reader, projection = self._reader, self.projection
        lines = read(reader.source, reader.gm, projection.head, known_at=known_at or last)
        lines = islice(lines, last and last - projection.head.seq)
        # A page strikes entries through by itself. These serve the words of a reveal.
        retractions = Retractions() if self.lines else reader.retractions()
        drawn = None
        for beat, sheets in timeline(projection, lines, reader.format_command, retractions):
            self.sessions = beat.session
            dropped = projection.take_dropped()
            if self._session in (None, beat.session) and not beat.witnessed_stir:
                changed = {} if sheets is drawn else self._redraw(sheets)
                self.beats.append(self._frame(beat, changed, dropped))
                drawn = sheets
        self.lines += self._texts(projection.head.seq - self.head.seq)
        self.head = projection.head
        self.reach = Reach(len(self.beats), len(self.lines))

    def _texts(self, count: int) -> Iterator[str]:
        records = checked(self._reader.source.records(self.head.seq), self.head)
        return (each.seen(self._reader.gm).exported().decode() for each in islice(records, count))

    def since(self, start: Reach) -> str:
        """The members of a JSON object that hold what comes after `start`."""
        end = self.reach
        return (
            f'"lines":{to_json(self.lines[start.lines : end.lines])},'
            f'"beats":[{",".join(self.beats[start.beats : end.beats])}]'
        )

    def _redraw(self, sheets: list[Sheet]) -> dict[str, object]:
        """The sheets that differ from the last beat's, with None for those that are gone."""
        projector, state = self.projection.projector, self.projection.state
        now = {sheet.name: sheet for sheet in sheets} | {SCENE: projector.scene(state)}
        changed: dict[str, object] = {key: None for key in self.sheets if key not in now}
        for key, sheet in now.items():
            if (before := self.sheets.get(key)) is not sheet and before != sheet:
                changed[key] = difference(before, sheet)
        self.sheets, self._waiting = now, projector.waiting_for(state)
        return changed

    def _veil(self, key: str) -> object:
        """What the players cannot see of a sheet: all of it, some rows, or None."""
        projection, sheet = self.projection, self.sheets.get(key)
        if not sheet or projection.players is projection.own:
            return None
        projector, seen = projection.projector, projection.players.state
        marked = with_secrets_marked(
            sheet, projector.sheet(seen, key) if key else projector.scene(seen)
        )
        rows = [
            (part.title, row.label) for part in marked.sections for row in part.rows if row.secret
        ]
        return marked.secret or rows or None

    def _veils(self, beat: Beat, changed: dict[str, object]) -> list[tuple[str, object]]:
        """Those that differ from the last beat's."""
        reveals = any(isinstance(event, SecretRevealed) for event in beat.events)
        now = {key: self._veil(key) for key in (*changed, *(self._veiled if reveals else ()))}
        news = {key: veil for key, veil in now.items() if veil != self._veiled.get(key)}
        self._veiled |= news
        return list(news.items())

    def _frame(self, beat: Beat, changed: dict[str, object], dropped: list[tuple[int, int]]) -> str:
        named = {*names_in(*beat.events), *(change.who for change in beat.changes)}
        visitors = [e.who for e in beat.events if isinstance(e, RollImported) and e.who]
        frame = {
            "seq": beat.seq,
            "last": beat.entries[-1].seq,
            "session": beat.session,
            "closed": self.projection.session is None,
            "typed": beat.typed(self._reader.format_command),
            "story": [(entry.seq, entry.text, entry.tone) for entry in beat.story],
            "dropped": dropped,
            "who": sorted(name for name in named if name and name in self.sheets) or visitors,
            "changes": [(c.who, c.section, c.label, str(c)) for c in beat.changes],
            "afresh": not self.beats,
            "sheets": list(changed.items()),
            "veils": self._veils(beat, changed),
            "waiting": without_brackets(self._waiting.text),
            "awaited": self._waiting.who,
        }
        return to_json({key: value for key, value in frame.items() if value})
