"""Which secret lines a `reveal` uncovers. It cannot be undone, so it never guesses."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from heapq import heappop, heappush
from typing import Any

from legendlog.engine.common import NoteAttached, Prepare, Reveal
from legendlog.engine.inputs.names import group, matches, plain
from legendlog.engine.playing.hidden import (
    Sensitive,
    drift,
    holds,
    unknown_names,
    without_namesakes,
)
from legendlog.engine.playing.screen import sealed_figures
from legendlog.engine.playing.secret_index import Sealed, Secret, SecretIndex, Thing
from legendlog.events.base import subject
from legendlog.events.common import CommandIssued
from legendlog.events.errors import Refused
from legendlog.events.log import Line
from legendlog.events.references import names_in, references
from legendlog.projections.projection import Projection
from legendlog.projections.view import Misfit
from legendlog.projections.wording import listed

_MOST_LISTED = 12


def lines_to_reveal(index: SecretIndex, now: Projection[Any], command: Reveal) -> set[int]:
    """The lines that were asked for, and all that happened to each hidden thing that they name."""
    index.catch_up(now.last_sealed)
    choice = _Choice(index, now)
    if number := re.fullmatch("#?([0-9]{1,12})", command.what):
        choice.ask_for(choice.numbered(int(number[1])))
    elif things := [] if command.notes else choice.named(command.what):
        choice.shown.update(things)
    elif figures := set() if command.notes else choice.figures_of(command.what):
        return figures
    else:
        choice.ask_for(choice.notes(command))
    return choice.settled()


class _Choice:
    """One reveal, as it is worked out."""

    def __init__(self, index: SecretIndex, now: Projection[Any]) -> None:
        self._index, self._now = index, now
        self._asked: set[int] = set()
        self.shown: set[Thing] = set()
        self._figures = sealed_figures(now)
        self._kept_back = {seq for _, seqs in self._figures for seq in seqs}
        """Hidden figures stay so when whose they are is revealed."""

    @cached_property
    def _unknown(self) -> set[str]:
        return unknown_names(self._now)

    def _is_secret(self, thing: Thing | None) -> bool:
        return bool(thing and thing.entry in self._now.sealed)

    def _unrevealed(self, secret: Secret) -> list[Sealed]:
        return [each for each in secret.lines if each.line.seq in self._now.sealed]

    def numbered(self, seq: int) -> list[Sealed]:
        secrets = self._index.secrets
        at = bisect_right(secrets, seq, key=lambda secret: secret.seq)
        for secret in secrets[max(0, at - 1) : at]:
            first, last = secret.lines[0].line, secret.lines[-1].line
            if seq <= last.seq + 1 and getattr(first.event, "command", "") == Prepare.spec.wire:
                raise Refused(f"Event {seq} is preparation. To use it: bring in NAME")
            if seq <= last.seq and (lines := self._unrevealed(secret)):
                return self._foldable(seq, lines)
        raise Refused(f"Event {seq} is not a secret.")

    def _foldable(self, seq: int, lines: list[Sealed]) -> list[Sealed]:
        """A change to hidden figures that was taken back makes no sense without those figures."""
        events = [each.line.event for each in lines]
        if not self._now.retractions.of(lines[0].line.seq) or any(e.stays_hidden() for e in events):
            return lines
        if kept := [each for each in lines if each.line.event.traits.screen != "changes"]:
            return kept
        raise Refused(f"Event {seq} was taken back, and only changed hidden figures.")

    def _spelled(self, spelling: str) -> dict[Thing, str]:
        """The secrets of one name. A whole thing comes before any parts that are called so too."""
        index, known = self._index, {"", *self._now.projector.names(self._now.players.state)}
        found = index.spellings.get(spelling, {})
        wholes = [key for key in found if not key[1] and self._is_secret(index.thing(key))]
        keys = wholes or [key for key in found if key[0] in known]
        return {t: found[key] for key in keys if (t := index.thing(key)) and self._is_secret(t)}

    def named(self, typed: str) -> list[Thing]:
        key = plain(typed)
        has_figures = any(plain(name) == key for name, _ in self._figures)
        if (exact := self._spelled(key)) or self._notes_on(key) or has_figures:
            return [*exact]
        fitting = [self._spelled(spelling) for spelling in self._index.spellings if key in spelling]
        names = {next(iter(found)): next(iter(found.values())) for found in fitting if found}
        _refuse_if_unclear(typed, [*names.values()])
        starts = any(f" {key}" in f" {plain(name)}".replace("-", " ") for name in names.values())
        return [thing for found in fitting for thing in found] if starts else []

    def figures_of(self, typed: str) -> set[int]:
        """The lines of the hidden figures of one known thing, or of all whom a plural names."""
        known = {name: seqs for name, seqs in self._figures if name not in self._unknown}
        if not (names := group(typed, known)):
            _refuse_if_unclear(typed, names := matches(typed, known))
        return {seq for name in names for seq in known[name]}

    def _all_notes(self) -> dict[str, list[tuple[Secret, Sealed]]]:
        """The secret notes that still stand, by the present name of their subject."""
        found: dict[str, list[tuple[Secret, Sealed]]] = {}
        for secret in self._index.secrets:
            for each in secret.lines:
                event, seq = each.line.event, each.line.seq
                if isinstance(event, NoteAttached) and seq in self._now.sealed_effects:
                    found.setdefault(self._now.name_now(event.who, seq), []).append((secret, each))
        return found

    def _notes_on(self, key: str) -> bool:
        return any(plain(name) == key for name in self._all_notes())

    def notes(self, command: Reveal) -> list[Sealed]:
        every, typed = self._all_notes(), command.what
        names = [name for name in every if plain(name) == plain(typed)]
        _refuse_if_unclear(typed, names := names or [name for name in every if holds(name, typed)])
        if not names:
            what = "There is no secret note on" if command.notes else "No secret is named"
            raise Refused(f"{what} “{typed}”. `legendlog log --gm` gives event numbers.")
        name, notes = names[0], every[names[0]]
        if not command.notes and self._index.thing((name, "")):
            # Otherwise a second `reveal orm`, given by mistake, would publish the notes on Orm.
            public = f"The players already know of {name}."
            raise Sensitive(f"{public} For your note, type: reveal note on {name}", public)
        if notes[1:] and command.notes != "notes":
            numbers = listed((each.line.seq for _, each in notes), "or")
            advice = f"Reveal one by its number, {numbers}, or all with: reveal notes on {name}"
            raise Sensitive(f"There are {len(notes)} secret notes on {name}. {advice}", advice)
        # A note's own command holds nothing else, so it is shown too.
        return [n for secret, each in notes for n in ([each] if secret.lines[2:] else secret.lines)]

    def ask_for(self, lines: list[Sealed]) -> None:
        """Show these lines whatever they hold, and so every hidden thing that they name."""
        for line, things in lines:
            self._asked.add(line.seq)
            name = self._now.name_now(subject(line.event) or "", line.seq)
            later = self._index.thing((name, "")) if line.event.traits.private else None
            self.shown.update(thing for thing in (*things, later) if thing)
        for name, seqs in self._figures:
            # Some of a thing's figures would be of no use without the rest.
            if not seqs.isdisjoint(self._asked):
                self._asked |= seqs
                self.shown.update(filter(None, [self._index.thing((name, ""))]))
        self.shown = set(filter(self._is_secret, self.shown))

    def settled(self) -> set[int]:
        """The lines, with a thing's earlier time in play if they make no sense without it."""
        while True:
            seqs, left_out = self._following()
            earlier = {t.earlier for t in self.shown if t.earlier and self._is_secret(t.earlier)}
            if not (earlier - self.shown or left_out) or self._fits(seqs):
                break
            if earlier <= self.shown:
                raise Refused(
                    f"That is bound up with another secret, in event {min(left_out)}. To reveal "
                    f"both: reveal {min(left_out)}"
                )
            self.shown |= earlier
        if not seqs or any(thing.entry not in seqs for thing in self._standing(self.shown)):
            raise Refused("That cannot be told apart from another secret. Reveal it by its number.")
        return seqs

    def _standing(self, things: Iterable[Thing]) -> list[Thing]:
        return [thing for thing in things if not self._now.retractions.of(thing.entry)]

    def _fits(self, seqs: set[int]) -> bool:
        """Whether the players' sheets would agree with the referee's, given these lines."""
        now = self._now
        try:
            theirs = now.players_with(seqs, now.players.copy()).state
        except Misfit:
            return False
        sealed = [(seq, event) for seq, event in now.sealed_effects.items() if seq not in seqs]
        shown = ((seq, now.sealed_effects[seq]) for seq in seqs if seq in now.sealed_effects)
        names = {now.name_now(name, seq) for seq, event in shown for name in names_in(event)}
        gone = {*now.projector.sheet_names(theirs)}.difference(now.projector.sheet_names(now.state))
        return not gone and not any(drift(now, theirs, name, sealed) for name in names)

    def _following(self) -> tuple[set[int], set[int]]:
        """The lines about the things that are shown, and the effects that other secrets hold back.

        A thing that one of those lines brought in, such as a foe's Threat, is shown too.
        """
        seqs, left_out = {*self._asked}, set[int]()
        due: list[tuple[int, Secret]] = []
        queued: set[int] = set()

        def follow(things: Iterable[Thing]) -> None:
            for secret in (secret for thing in things for secret in thing.secrets):
                if secret.seq not in queued and not self._now.retractions.of(secret.seq):
                    queued.add(secret.seq)
                    heappush(due, (secret.seq, secret))

        follow(self.shown)
        while due:
            _, secret = heappop(due)
            lines = self._unrevealed(secret)
            for line, things in (
                each for each in lines if each.line.seq in self._now.sealed_effects
            ):
                event = line.event
                if things.isdisjoint(self.shown) or self._is_private(line) or event.traits.aside:
                    continue
                others = self._still_hidden(things)
                if all(thing.entry == line.seq and not event.stays_hidden() for thing in others):
                    seqs.add(line.seq)
                    self.shown |= others
                    follow(others)
                elif not event.stays_hidden():
                    left_out.add(line.seq)
            seqs.update(self._accounts(secret, lines))
        return seqs, left_out - seqs

    def _is_private(self, line: Line) -> bool:
        return line.event.traits.private or line.seq in self._kept_back

    def _still_hidden(self, things: set[Thing]) -> set[Thing]:
        return set(filter(self._is_secret, things - self.shown))

    def _accounts(self, secret: Secret, lines: list[Sealed]) -> list[int]:
        """A whole command if it gives no other secret away, or else its accounts of these."""
        events = [each.line.event for each in secret.lines]
        said = {*secret.words, *(text for e in events for text in references(e).undeclared)}
        loose = without_namesakes(said, events)
        named = (name for text in loose for name in self._unknown if holds(text, name))
        others = (self._index.thing((name, "")) for name in without_namesakes(named, events))
        if not self.shown.issuperset(others):
            return []
        first = secret.lines[0].line.event
        private = any(self._is_private(each.line) for each in lines)
        ruling = isinstance(first, CommandIssued) and first.ruling
        if not (private or ruling or any(self._still_hidden(each.things) for each in lines)):
            return [each.line.seq for each in lines]
        return [
            line.seq
            for line, things in lines
            if type(line.event) not in self._now.folds
            and not isinstance(line.event, CommandIssued)
            and things & self.shown
            and not self._still_hidden(things)
        ]


def _refuse_if_unclear(typed: str, names: list[str]) -> None:
    if names[1:]:
        advice = "A reveal cannot be undone, so type the whole name."
        raise Sensitive(
            f"“{typed}” could be {listed(names[:_MOST_LISTED], 'or')}. {advice}",
            f"“{typed}” could be more than one secret. {advice}",
        )
