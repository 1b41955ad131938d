"""An index of a log's sealed lines, by the secret things that each of them refers to."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from attrs import define, field

from legendlog.engine.inputs.names import plain
from legendlog.engine.playing.hidden import (
    hidden_names,
    is_offered,
    own_words,
    ref_of,
    rows_of,
)
from legendlog.engine.playing.reader import LogReader
from legendlog.engine.syntax.formatting import order_of
from legendlog.events.base import Event, subject
from legendlog.events.common import CommandIssued, CommandRetracted, NameChanged
from legendlog.events.log import Line, read
from legendlog.events.references import References, names_in, part_of, references, texts
from legendlog.projections.timeline import commands


@define(eq=False)
class Thing:
    """A secret foe, person or the like, or a secret part of a sheet, under all of its names."""

    entry: int
    """The line that brought it in. The thing is secret for as long as that line is."""
    earlier: "Thing | None"
    """The secret that had its name before, which may be the same thing coming back."""
    secrets: list["Secret"] = field(factory=list)


class Sealed(NamedTuple):
    line: Line
    things: set[Thing]


@define(eq=False)
class Secret:
    """The lines of one command that were sealed."""

    lines: list[Sealed]
    words: list[str]
    """The words that the referee chose freely in giving the command."""

    @property
    def seq(self) -> int:
        return self.lines[0].line.seq


_Key = tuple[str, str]
"""Whose sheet a part is on, and its label in plain form. A whole thing has no label."""


class SecretIndex:
    """It follows the log with a projection of its own, to see what was hidden at each line."""

    def __init__(self, reader: LogReader) -> None:
        self._reader = reader
        self._projection, _ = reader.start(both=True)
        self.secrets: list[Secret] = []
        self._latest: dict[_Key, Thing] = {}
        self.spellings: dict[str, dict[_Key, str]] = {}
        """By the plain form of a name or a label: what has had it, and as it is written."""

    def catch_up(self, seq: int) -> None:
        """Take in the log, if it has not been read as far as that line."""
        if seq > self._projection.head.seq:
            for group in commands(read(self._reader.source, True, self._projection.head)):
                self._take_in(group)

    def thing(self, key: _Key) -> Thing | None:
        """The latest secret of a name or a label that was not taken back."""
        thing = self._latest.get(key)
        while thing and self._projection.retractions.of(thing.entry):
            thing = thing.earlier
        return thing

    def _file(self, owner: str, label: str, thing: Thing) -> Thing:
        key = owner, plain(label)
        self._latest[key] = thing
        self.spellings.setdefault(plain(label or owner), {})[key] = label or owner
        return thing

    def _take_in(self, group: list[Line]) -> None:
        projection = self._projection
        sealed = {n.seq: Sealed(n, set()) for n in group if n.secret or n.revealed}
        amends = group[1:] and isinstance(group[1].event, CommandRetracted)
        opening, rest = (group[:2], group[2:]) if amends else (group[:1], group[1:])
        for line in opening:
            projection.apply(line)
        before = hidden_names(projection) if sealed else set()
        found = {seq: references(line.event) for seq, (line, _) in sealed.items()}
        words: list[str] = []
        if group[0].seq in sealed and isinstance(group[0].event, CommandIssued):
            found[group[0].seq], words = self._in_command(group[0].event)
        owners = {name for each in found.values() for name in each.names}
        if group[0].seq in sealed:
            owners |= names_in(*(line.event for line in rest))
            sealed[group[0].seq].things.update(self._held(owners, found[group[0].seq].parts))
        moving: dict[str, Thing] = {}
        for line in rest:
            if line.seq in sealed:
                whose = owners if type(line.event) not in projection.folds else found[line.seq][0]
                things = sealed[line.seq].things
                things.update(self._held(whose, found[line.seq].parts))
                things.update(self._part_given(line, things, moving))
            projection.apply(line)
            if isinstance(line.event, NameChanged):
                self._follow_rename(line.event, line.event.who in before)
        if sealed:
            self._find_names(sealed, found, before)
            self.secrets.append(secret := Secret([*sealed.values()], words))
            for thing in {thing for each in secret.lines for thing in each.things}:
                thing.secrets.append(secret)

    def _in_command(self, issued: CommandIssued) -> tuple[References, list[str]]:
        """What a command refers to that the players' state lacks, and its free words."""
        game, theirs = self._reader.game, self._projection.players.state
        order = order_of(game, issued)
        found = References({*order.helpers, *order.each}, set(), set())
        for text in texts(order.command):
            if (ref := ref_of(text)) and not (ref.new or is_offered(game, theirs, order, text)):
                found.parts.add(text.value)
                found.names.update(() if ref.of else [text.value])
        return found, [*own_words(order, partial(is_offered, game, theirs, order))]

    def _held(self, owners: set[str], labels: set[str]) -> Iterator[Thing]:
        """The secret parts with those labels that are on those sheets now."""
        projection = self._projection
        for owner in owners:
            # A part with its owner's own name is a secret role, such as a friend turned enemy.
            for label in (*labels, owner):
                thing = self.thing((owner, plain(label)))
                if thing and (
                    label == owner or rows_of(projection, projection.state, owner, label)
                ):
                    yield thing

    def _part_given(self, line: Line, held: set[Thing], moving: dict[str, Thing]) -> list[Thing]:
        """The secret part that an effect is about. A hidden foe's are no secrets of their own."""
        projection, event = self._projection, line.event
        owner, label = subject(event) or "", part_of(event)
        if not label or event.traits.private:
            return []
        earlier = self.thing((owner, plain(label)))
        if earlier in held and earlier.entry in projection.sealed:
            return [moving.setdefault(label, earlier)]
        on_show = projection.projector.sheet(projection.players.state, owner)
        if owner and not (on_show or event.stays_hidden()):
            return []
        return [self._file(owner, label, moving.get(label) or Thing(line.seq, earlier))]

    def _follow_rename(self, event: NameChanged, hidden: bool) -> None:
        for spelled in [*self.spellings.values()]:
            for (owner, label), written in [*spelled.items()]:
                if owner == event.who and (label or hidden):
                    itself = label == plain(owner)
                    now = event.name if itself else written if label else ""
                    self._file(event.name, now, self._latest[owner, label])

    def _find_names(
        self, sealed: dict[int, Sealed], found: dict[int, References], before: set[str]
    ) -> None:
        projection, after = self._projection, hidden_names(self._projection)
        renamed = {e.name for (_, e, *_), _ in sealed.values() if isinstance(e, NameChanged)}
        effects = [seq for seq, (line, _) in sealed.items() if _is_effect(line.event)]
        for name in after - before - renamed:
            naming = (seq for seq in effects if name in found[seq].names | found[seq].undeclared)
            entry = next(naming, max(effects or sealed))
            sealed[entry].things.add(self._file(name, "", Thing(entry, self.thing((name, "")))))
        for seq, (_, things) in sealed.items():
            for name in found[seq].names | found[seq].undeclared:
                hidden = name in before or name in after or name not in projection.named_openly
                if hidden and (thing := self.thing((name, ""))):
                    things.add(thing)


def _is_effect(event: Event) -> bool:
    return type(event).apply is not Event.apply and not event.traits.private
