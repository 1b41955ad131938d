"""Reading a log into one recap for each session."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from attrs import evolve

from legendlog.engine.common import Left, NoteAttached, PersonIntroduced, Returned
from legendlog.engine.common.people import HandedOut
from legendlog.engine.playing.foes import called
from legendlog.engine.playing.reader import LogReader
from legendlog.events import common
from legendlog.events.errors import BadInput
from legendlog.events.references import names_in, texts
from legendlog.projections.projection import Projection
from legendlog.projections.timeline import Beat, Entry, timeline
from legendlog.projections.wording import sentence
from legendlog.replays.audit import Audit, AuditedRoll, audits
from legendlog.replays.memory.story import Moment, Sheets, follow
from legendlog.replays.recap.clashes import follower
from legendlog.replays.recap.outcomes import gauges, history, moved_gauges, outcome
from legendlog.replays.recap.record import Clash, Ending, Happening, Outcome, Recap, Stage
from legendlog.replays.recap.rolls import notable

_NOTES = common.NoteMade | NoteAttached | HandedOut | PersonIntroduced
_NEWS = _NOTES | common.NameChanged | common.RuleChanged | Returned
_ROLL_CALL = common.SessionOpened | common.SessionClosed | Left


class _Fate(NamedTuple):
    """A turning point that changed someone's status, and that a later one may overtake."""

    told: Happening
    final: bool
    clash: int


def _words(entry: Entry) -> str:
    return entry.event.text if isinstance(entry.event, common.NoteMade) else entry.text


def _happening(entries: list[Entry]) -> Happening:
    first = entries[0]
    secret = first.secret or bool(first.revealed)
    *earlier, last = map(_words, entries)
    text = " ".join([*map(sentence, earlier), last])
    return Happening(first.seq, text, first.tone, secret, first.who or "")


class _Session:
    """What has been gathered of one session so far."""

    def __init__(self, number: int, sheets: Sheets, carried: int = 0) -> None:
        """`carried` is how many rolls the trouble at hand took in earlier sessions."""
        self.number, self.first, self.carried = number, dict(sheets), carried
        self.opening: tuple[common.SessionOpened, str] | None = None
        self.closing: Entry | None = None
        self.story: list[Happening | Clash] = []
        self.reveals: list[Happening] = []
        self.growth: list[Happening] = []
        self.rolls: list[AuditedRoll] = []
        self.decisive: dict[int, str] = {}
        self.acted: set[str] = set()
        self.named: set[str] = set()
        self.said: set[str] = set()
        self.prized: set[str] = set()
        """All the text in the session's events, and that in those with a good tone."""
        self.settled: set[str | None] = set()
        """Those who came to a turning point."""
        self.fates: dict[str, _Fate] = {}
        self.clashes = 0
        self.before_clash: tuple[int, Sheets] = 0, sheets
        """How many rolls there had been, and the sheets, before the trouble at hand."""

    def rename(self, renames: tuple[common.NameChanged, ...]) -> None:
        self.first = dict(follow(self.first, renames))
        self.before_clash = self.before_clash[0], follow(self.before_clash[1], renames)
        for event in renames:
            self.acted |= {event.name} if event.who in self.acted else set()
            if event.who in self.fates:
                self.fates[event.name] = self.fates.pop(event.who)

    def attend(self, entries: list[Entry], moment: Moment, away: Iterable[str]) -> None:
        """Note who took part, and what changed hands."""
        events = [entry.event for entry in entries]
        for entry in entries:
            if isinstance(entry.event, common.SessionOpened):
                self.opening = entry.event, moment.beat.time[:10]
            elif isinstance(entry.event, common.SessionClosed):
                self.closing = entry
            elif entry.tone != "quiet" and not isinstance(entry.event, _NOTES):
                said = {text.value for text in texts(entry.event)}
                self.said |= said
                self.prized |= said if entry.tone == "good" else set()
                self.settled |= {entry.who} if entry.tone == "fate" else set()
        if not any(isinstance(event, _ROLL_CALL) for event in events):
            names = names_in(*events)
            self.named |= names
            if self.opening:
                self.acted |= names.difference(away)

    def tell(self, entries: list[Entry], moment: Moment) -> None:
        before, after = moment.before, moment.after
        told = [entry for entry in entries if entry.tone != "quiet"]
        shifted = {c.who for c in moment.beat.changes if not c.section} & after.keys()
        overtaken = {who: self.fates.pop(who) for who in shifted & self.fates.keys()}
        ruled = any(isinstance(e.event, common.CommandIssued) and e.event.ruling for e in entries)
        for who, fate in overtaken.items():
            worse = after[who].ended and (fate.clash == self.clashes or not after[who].seat)
            if ruled or worse or (fate.final and not after[who].ended):
                self.story = [each for each in self.story if each is not fate.told]
        if ruled and shifted:
            self.story.append(ruling := _happening(told))
            self.fates |= {
                who: _Fate(ruling, True, self.clashes) for who in shifted if after[who].ended
            }
            return
        for (turning, name), run in groupby(told, lambda entry: (entry.tone == "fate", entry.who)):
            if turning:
                self.story.append(happening := _happening([*run]))
                if name and name in shifted:
                    self.fates[name] = _Fate(happening, after[name].ended, self.clashes)
                continue
            for entry in run:
                scene = entry.tone == "heading" and not isinstance(entry.event, _ROLL_CALL)
                if scene or isinstance(entry.event, _NEWS):
                    self.story.append(_happening([entry]))
        if any(isinstance(entry.event, common.DiceRolled) for entry in entries):
            return
        good = (entry for entry in told if entry.tone == "good" and entry.who in before)
        for name, run in groupby(good, lambda entry: entry.who or ""):
            if history(after.get(name)) > history(before[name]):
                self.growth.append(_happening([*run]))

    def reveal(self, entries: list[Entry], known: Sheets) -> None:
        """Tell one command that was secret. How a stranger was made ready is not worth telling."""
        told = [e for e in entries if e.tone != "quiet" and e.event.traits.screen != "changes"]
        told = [entry for entry in told if not isinstance(entry.event, common.DiceRolled)]
        if any(
            isinstance(e.event, _NOTES) or e.tone == "fate" or e.who in (None, *known) for e in told
        ):
            self.reveals.append(evolve(_happening(told), tone="plain", secret=False))

    def end_clash(self, seq: int, name: str, ending: Ending, sheets: Sheets) -> None:
        start, before = self.before_clash
        rolls = self.rolls[start:]
        party = (sheet for sheet in sheets.values() if sheet.seat and not sheet.ended)
        moved = ((s.name, moved_gauges(before.get(s.name, s), s)) for s in party)
        toll = tuple(f"{who} at {', '.join(left)}" for who, left in moved if left)
        taken = self.carried + len(rolls)
        self.story.append(Clash(seq, name, ending, taken, toll))
        self.carried = taken if ending == "open" else 0
        self.clashes += 1
        seats = {name for name, sheet in sheets.items() if sheet.seat}
        ours = [r for r in rolls if r.luck and r.who in seats]
        if ending in ("won", "over") and ours:
            self.decisive[ours[-1].seq] = name

    def recap(self, last: Sheets, state: Any) -> Recap:
        opened, date = self.opening or (common.SessionOpened(), "")
        first, away, people = self.first, state.common.away, state.common.people
        party = [n for n, s in last.items() if s.seat and not (s.ended and first.get(n, s).ended)]
        played = [name for name in party if name in self.acted]
        prized = self.prized.union(*state.common.counts.values())
        outcomes = [
            outcome(first.get(name, sheet), sheet, self.said, prized)
            for name, sheet in last.items()
            if (sheet.seat or name in people) and (name in played or name not in away)
        ]
        fallen = [name for name in party if last[name].ended]
        touched = self.named - self.settled
        others = (s for n, s in last.items() if n in touched and not (s.seat or s.status or s.down))
        stage: Stage = "closed" if self.closing else "open" if self.opening else "coming"
        return Recap(
            self.number,
            "imported" if self.opening and not opened.commitment else stage,
            opened.title or "",
            date,
            opened.chosen,
            tuple(played),
            tuple(name for name in party if name not in played and name in away),
            tuple(name for name in party if name not in played and name not in away),
            tuple(self.story),
            tuple(Outcome(name, last[name].status) for name in fallen),
            notable(self.rolls, self.decisive),
            tuple(self.reveals),
            tuple(self.growth),
            tuple(
                each for each in outcomes if each.who not in fallen and each != Outcome(each.who)
            ),
            tuple(Outcome(s.name, figures=tuple(gauges(s))) for s in others if gauges(s)),
            self.closing.receipt if self.closing and opened.commitment else "",
        )


class _Chronicler:
    """Takes in a log's commands, and keeps what outlasts a session."""

    def __init__(
        self, reader: LogReader, projection: Projection[Any], audited: Iterable[Audit]
    ) -> None:
        self._gm, self._projection = reader.gm, projection
        self._clash = follower(reader.game)
        self._rolls = (roll for audit in audited for roll in audit.rolls)
        self._next_roll = next(self._rolls, None)
        self._sealed: dict[int, list[list[Entry]]] = defaultdict(list)
        """Secret commands, by the event that reveals each."""
        self._drawn: Sheets = {}
        self._known: Sheets = {}
        """The sheets as the reader's side of the table knew them at the time."""
        self.session = _Session(1, {})

    @property
    def _state(self) -> Any:
        return (self._projection if self._gm else self._projection.public()).state

    def _rolls_of(self, beat: Beat) -> Iterator[AuditedRoll]:
        while self._next_roll and self._next_roll.seq <= beat.entries[-1].seq:
            yield self._next_roll
            self._next_roll = next(self._rolls, None)

    def _as_known(self, drawn: Sheets) -> Sheets:
        """A log shows a revealed secret in its own place, which is before the players knew it."""
        if self._state is self._projection.state:
            return drawn
        return {sheet.name: sheet for sheet in self._projection.projector.sheets(self._state)}

    def take(self, beat: Beat, drawn: Sheets) -> None:
        session, rolls = self.session, [*self._rolls_of(beat)]
        if beat.entries[0].retracted:
            return
        entries = [e for e in beat.entries if self._gm or not (e.secret or e.revealed)]
        if hidden := [entry for entry in beat.entries if entry.revealed]:
            self._sealed[hidden[0].revealed or 0].append(hidden)
        renames = tuple(e.event for e in entries if isinstance(e.event, common.NameChanged))
        session.rename(renames)
        moment = Moment(beat, follow(self._known, renames), self._as_known(drawn), renames)
        self._known, state = moment.after, self._state
        session.first |= {sheet.name: sheet for sheet in moment.arrivals}
        secrets = [secret for entry in entries for secret in self._sealed.pop(entry.seq, ())]
        strangers = [s.name for s in moment.arrivals if s.name not in state.common.people]
        if secrets and strangers:
            session.reveals.append(
                Happening(beat.seq, f"{called(strangers)} had been hidden.", "plain")
            )
        for secret in secrets:
            session.reveal(secret, moment.before)
        unveiled = [entry for secret in secrets for entry in secret if entry.who in strangers]
        entries = [e for e in entries if not isinstance(e.event, common.SecretRevealed)]
        session.attend(entries, moment, state.common.away)
        session.tell(entries, moment)
        if not self._clash.at_hand:
            session.before_clash = len(session.rolls), moment.before
        seen = {entry.seq for entry in entries}
        rolls = [roll for roll in rolls if roll.seq in seen and roll.dice]
        session.rolls += rolls
        if any(entry.tone == "fate" for entry in entries):
            session.decisive |= {roll.seq: "" for roll in rolls if roll.luck}
        if ending := self._clash.take(entries, unveiled, state, moment):
            session.end_clash(beat.entries[-1].seq, self._clash.name, ending, moment.after)

    def finish(self, seq: int) -> Recap:
        """The recap of the present session, after which the next begins."""
        session = self.session
        if self._clash.at_hand:
            session.end_clash(seq, self._clash.name, "open", self._known)
        self.session = _Session(session.number + 1, self._known, session.carried)
        return session.recap(self._known, self._state)


def _all(reader: LogReader, audited: Iterable[Audit]) -> Iterator[Recap]:
    projection, lines = reader.start(both=not reader.gm)
    chronicler, pending = _Chronicler(reader, projection, audited), False
    for beat, sheets in timeline(projection, lines, reader.format_command, reader.retractions()):
        chronicler.take(beat, {sheet.name: sheet for sheet in sheets})
        if not (pending := not chronicler.session.closing):
            yield chronicler.finish(beat.seq)
    if pending:
        yield chronicler.finish(projection.head.seq)


def recaps(
    reader: LogReader, session: int | None = None, audited: Iterable[Audit] | None = None
) -> list[Recap]:
    """The recap of each session, or of one. `audited` saves working out the audits again."""
    found = []
    for recap in _all(reader, audits(reader) if audited is None else audited):
        if recap.session == session:
            return [recap]
        found.append(recap)
    if session is not None:
        raise BadInput(f"There is no session {session}. The log reaches session {len(found)}.")
    return found
