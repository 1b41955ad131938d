"""Which secret lines a `reveal` uncovers. It cannot be undone, so it never guesses."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import Any, NamedTuple

from attrs import define, field

from legendlog.engine.common import BringIn, Prepare
from legendlog.engine.declaring.shapes import Text, shapes
from legendlog.engine.inputs.names import plain
from legendlog.engine.playing.hidden import Mentions, Sensitive, hidden_names, labels, part_of
from legendlog.engine.playing.reader import LogReader
from legendlog.events.base import Event, subject, texts
from legendlog.events.common import CommandIssued, CommandRetracted, NameChanged, NoteMade
from legendlog.events.errors import Refused
from legendlog.events.log import Line, read
from legendlog.projections.projection import Projection
from legendlog.projections.timeline import commands
from legendlog.projections.wording import listed


@define(eq=False)
class _Thing:
    """Something secret. One that comes back is the same, and a new foe of its name is another."""

    names: set[str]
    secrets: list["_Secret"] = field(factory=list)

    def first_lines(self) -> list[Line]:
        """The line that brought it in. One command may bring in several things."""
        lines = self.secrets[0].lines
        effects = (line for line in lines if not isinstance(line.event, CommandIssued))
        return [n for n in effects if self.names.intersection(texts(n.event))][:1] or lines[-1:]


@define(eq=False)
class _Secret:
    lines: list[Line]
    """Those of one command that were sealed."""
    about: set[_Thing]


class _Change(NamedTuple):
    """A sealed line that names a part of a sheet."""

    line: Line
    secret: _Secret
    anew: bool
    """It may be another secret of that name: the part was not there, or it is an amendment."""


def _undoes(group: list[Line]) -> bool:
    return any(isinstance(line.event, CommandRetracted) for line in group)


def _is_private(line: Line) -> bool:
    return line.event.traits.private or isinstance(line.event, NoteMade)


class Secrets:
    """The secrets of a log, kept up as it grows."""

    def __init__(self, reader: LogReader) -> None:
        self._reader = reader
        self._projection, _ = reader.start(both=True)
        self._secrets: list[_Secret] = []
        self._things: dict[str, _Thing] = {}
        self._spellings: dict[str, dict[str, None]] = defaultdict(dict)
        """The names in `_things`, by their plain form."""
        self._parts: set[str] = set()
        self._changes: dict[tuple[str | None, str | None], list[_Change]] = defaultdict(list)
        """By whose sheet it is, and the part."""
        self._sealed: Container[int] = ()

    def _catch_up(self) -> None:
        projection = self._projection
        for group in commands(read(self._reader.source, True, projection.head)):
            sealed = [line for line in group if line.secret or line.revealed]
            before = hidden_names(projection) if sealed else set()
            parts = [line for line in sealed if part_of(line.event) and not _is_private(line)]
            owners = {subject(line.event) or "" for line in parts}
            had = {who: labels(projection.projector.sheet(projection.state, who)) for who in owners}
            for line in group:
                projection.apply(line)
            if sealed:
                self._take_in(group, sealed, before)
            for line in parts:
                who = subject(line.event) or ""
                for text in {*texts(line.event)}:
                    anew = _undoes(group) or plain(text) not in had[who]
                    self._changes[who, text].append(_Change(line, self._secrets[-1], anew))

    def _take_in(self, group: list[Line], sealed: list[Line], before: set[str]) -> None:
        things, hidden = self._things, hidden_names(self._projection)
        undoing = _undoes(group)
        renamed = {e.name: e.who for _, e, *_ in sealed if isinstance(e, NameChanged)}
        for name in hidden - before:
            self._spellings[plain(name)][name] = None
            if renamed.get(name) in things:
                things[name] = things[renamed[name]]
                things[name].names.add(name)
            elif name not in things or not (undoing or self._comes_back(group[0].event, name)):
                things[name] = _Thing({name})
        for line in sealed:
            on_the_known = before.isdisjoint(named := {*texts(line.event)}) and hidden.isdisjoint(
                named
            )
            its_own = on_the_known or line.event.stays_hidden()
            if (part := part_of(line.event)) and its_own and not _is_private(line):
                self._parts.add(part)
                self._spellings[plain(part)][part] = None
                things.setdefault(part, _Thing({part}))
        notes = all(_is_private(n) or isinstance(n.event, CommandIssued) for n in sealed)
        named = set() if notes and sealed[1:] else {*texts([line.event for line in sealed])}
        about = {
            things[n]
            for n in named
            if n in things and (n in before or n in hidden or n in self._parts)
        }
        self._secrets.append(secret := _Secret(sealed, about))
        for thing in about:
            thing.secrets.append(secret)

    def _comes_back(self, issued: Event, name: str) -> bool:
        """Whether a command names it in a field that takes only what was there before."""
        if not isinstance(issued, CommandIssued) or issued.command == BringIn.spec.wire:
            return False
        cls = self._reader.game.commands.get(issued.command)
        if not cls or cls.spec.enters:
            return False
        naming = (shape for key, shape in shapes(cls).items() if issued.args.get(key) == name)
        return any(isinstance(shape, Text) and shape.ref and not shape.ref.new for shape in naming)

    def _unrevealed(self, lines: Iterable[Line]) -> list[Line]:
        return [line for line in lines if line.seq in self._sealed]

    def _numbered(self, seq: int) -> _Secret:
        at = bisect_right(self._secrets, seq, key=lambda secret: secret.lines[0].seq)
        for secret in self._secrets[max(0, at - 1) : at]:
            if seq <= secret.lines[-1].seq + 1 and self._unrevealed(secret.lines):
                if getattr(secret.lines[0].event, "command", "") == Prepare.spec.wire:
                    raise Refused(f"Event {seq} is preparation. To use it: bring in NAME")
                if seq <= secret.lines[-1].seq:
                    return secret
        raise Refused(f"Event {seq} is not a secret.")

    def _named(self, typed: str) -> _Thing:
        def still_secret(name: str) -> bool:
            return any(self._unrevealed(secret.lines) for secret in self._things[name].secrets)

        key = plain(typed)
        for name in filter(still_secret, self._spellings.get(key, ())):
            return self._things[name]
        fitting = [name for name in self._things if key in plain(name) and still_secret(name)]
        if len({self._things[name] for name in fitting}) > 1:
            advice = "A reveal cannot be undone, so type the whole name."
            raise Sensitive(
                f"“{typed}” could be {listed(fitting[:12], 'or')}. {advice}",
                f"“{typed}” could be more than one secret. {advice}",
            )
        if not (fitting and re.search(rf"(?<!\w){re.escape(key)}", plain(fitting[0]))):
            hint = "`legendlog log --gm` gives event numbers."
            raise Refused(f"No secret is named “{typed}”. {hint}")
        return self._things[fitting[0]]

    def _hiding(self, secret: _Secret, but: set[_Thing]) -> set[str]:
        """The names of the things in a command that the players have yet to see."""
        hidden = (thing for thing in secret.about - but if self._unrevealed(thing.first_lines()))
        return {name for thing in hidden for name in thing.names}

    def _lines_about(self, things: set[_Thing]) -> Iterator[Line]:
        """All that happened to them, as far as it gives nothing else away."""
        shown = {name for thing in things for name in thing.names}
        secrets = {secret for thing in things for secret in thing.secrets}
        told: set[str] = set()
        for secret in sorted(secrets, key=lambda secret: secret.lines[0].seq):
            gives_away = Mentions(others := self._hiding(secret, things), but=shown)
            for line in self._unrevealed(secret.lines):
                own = subject(event := line.event) in shown
                if isinstance(event, CommandIssued):
                    # Without naming the others, it may count them, or be what brought them in.
                    safe = not (others or event.ruling or any(map(_is_private, secret.lines)))
                else:
                    ours = not others or not shown.isdisjoint(texts(event))
                    # Whoever is seen to have a thing is seen to part with it, wherever it goes.
                    had = told.intersection([part_of(event)]) if own else ()
                    safe = ours and not (_is_private(line) or gives_away(event, had))
                if safe:
                    told.update(texts(event) if own else ())
                    yield line

    def _next_change(self, line: Line) -> Line | None:
        """What next became of the part that a line gave or changed, on the same sheet."""
        part = part_of(line.event)
        changes = self._changes.get((subject(line.event), part), [])
        at = bisect_right(changes, line.seq, key=lambda change: change.line.seq)
        for later, secret, anew in changes[at : at + 1]:
            others = self._hiding(secret, set()) - {part, part_of(later.event)}
            if later.seq in self._sealed and not (anew or Mentions(others)(later.event)):
                return later
        return None

    def to_reveal(self, what: str, now: Projection[Any]) -> set[int]:
        """The lines of one command, and all that happened to any hidden thing that it names."""
        self._sealed = now.sealed
        if now.last_sealed > self._projection.head.seq:
            self._catch_up()
        number = re.fullmatch("#?([0-9]{1,12})", what)
        asked = self._numbered(int(number[1])) if number else _Secret([], {self._named(what)})
        due, seqs = [*self._unrevealed(asked.lines), *self._lines_about(asked.about)], set()
        while due:
            if (line := due.pop()).seq not in seqs:
                seqs.add(line.seq)
                due += filter(None, [self._next_change(line)])
        entries = [] if number else [n for thing in asked.about for n in thing.first_lines()]
        if not seqs or not seqs.issuperset(line.seq for line in self._unrevealed(entries)):
            raise Refused(
                "That cannot be told apart from another secret. Reveal it by event number."
            )
        return seqs
