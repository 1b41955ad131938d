"""The first check: the chain is whole, reveals are true, and receipts are honoured."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from legendlog.events.chain import (
    START,
    WITHHELD,
    Head,
    Record,
    checked,
    receipt,
    record_of,
    resembles,
)
from legendlog.events.codec import Undecodable
from legendlog.events.common import SecretRevealed
from legendlog.events.errors import BadInput, Damaged
from legendlog.events.log import Source, scan
from legendlog.replays.verification.finding import Finding, finding

_Claims = list[tuple[Record | None, int, bool]]
"""What each reveal of one line says, where it stands, and whether it is secret itself."""


def _claims(source: Source) -> dict[int, _Claims]:
    """By the seq at which they can be checked."""
    claims: dict[int, _Claims] = defaultdict(list)
    for line in scan(source, SecretRevealed):
        if isinstance(line.event, SecretRevealed):
            try:
                claimed = record_of(line.event.line)
                due = claimed.seq if 1 <= claimed.seq < line.seq else line.seq
                claims[due].append((claimed, line.seq, line.secret))
            except Undecodable:
                claims[line.seq].append((None, line.seq, line.secret))
    return claims


def _check_reveals(record: Record, claims: _Claims) -> None:
    for earlier, (claimed, at, secret) in enumerate(claims):
        if not (claimed and claimed.unseals(record)):
            raise Damaged(at, "what it reveals is not what was logged at the time")
        if secret or claimed.type == SecretRevealed.wire:
            raise Damaged(at, "a reveal is never secret")
        if earlier or claimed.type == WITHHELD:
            raise Damaged(at, "it reveals nothing new")


def _meant(source: Source, typed: Head) -> Head:
    """The log's own receipt, if `typed` is a slip for it in its digits or its number."""
    with suppress(Damaged):
        named = next(source.records(typed.seq - 1), None)
        if named and named.hash.startswith(typed.hash):
            return typed
        for record in source.records():
            if resembles(typed.hash, record.hash):
                return Head(record.seq, record.hash)
    return typed


def _sound(source: Source, receipts: Iterable[Head]) -> Iterator[Record]:
    """Pass records on, up to the first that is wrong."""
    claims, held, seq = _claims(source), sorted(receipts, reverse=True), 0
    for record in checked(source.records()):
        seq = record.seq
        if seq in claims:
            _check_reveals(record, claims[seq])
        while held and held[-1].seq == seq:
            if not record.hash.startswith(held.pop().hash):
                now = receipt(Head(seq, record.hash))
                raise Damaged(
                    seq,
                    f"it does not match the receipt (the log gives {now}), so this event or "
                    "an earlier one was rewritten, or the receipt is another campaign's",
                )
        yield record
    if held:
        raise Damaged(
            seq + 1, f"a receipt is for event {held[-1].seq}, but the log was cut short at {seq}"
        )


class Watched:
    """A source whose chain is checked as it is read. Reading goes on past a break."""

    def __init__(self, source: Source, receipts: Collection[Head] = ()) -> None:
        self._source, self.name = source, source.name
        self._receipts = {typed: _meant(source, typed) for typed in receipts}
        self._head: Head | None = None
        self.damage: Damaged | None = None

    def outcome(self) -> tuple[Finding, Head]:
        """The finding, and the last event up to which the chain is whole.

        A mistyped receipt is no fault of the log, so it is refused, unless the chain is broken.
        """
        if self._head is None:
            for _ in self._up_to_a_break():
                pass
        assert self._head is not None
        for typed, meant in self._receipts.items():
            if typed != meant and not self.damage:
                raise BadInput(
                    f"The receipt {receipt(typed)} looks mistyped: the log's own is "
                    f"{receipt(meant)}. Compare the two, and give it again."
                )
        return finding(self._head.seq, self.damage), self._head

    def _up_to_a_break(self) -> Iterator[Record]:
        last = None
        try:
            for last in _sound(self._source, self._receipts.values()):
                yield last
        except Damaged as damage:
            self.damage = damage
        self._head = Head(last.seq, last.hash) if last else START

    def _whole(self) -> Iterator[Record]:
        yield from self._up_to_a_break()
        if self.damage and self._head:
            yield from islice(self._source.records(), self._head.seq, None)

    def records(self, after: int = 0, types: Collection[str] = ()) -> Iterator[Record]:
        return self._source.records(after, types) if after or types else self._whole()

    def seeds(self) -> dict[str, str]:
        return self._source.seeds()

    def close(self) -> None:
        self._source.close()
