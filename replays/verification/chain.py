"""The first check: the chain is whole, reveals are true, and receipts are honoured."""

from collections import defaultdict
from collections.abc import Iterable

from legendlog.events.chain import START, Head, Record, checked, receipt, record_of
from legendlog.events.codec import Undecodable
from legendlog.events.common import SecretRevealed
from legendlog.events.errors import Damaged
from legendlog.events.log import Source, scan
from legendlog.replays.verification.finding import Finding, finding


def _claims(source: Source) -> dict[int, list[tuple[int, Record | None]]]:
    """What each reveal says, by the seq at which that can be checked."""
    claims: dict[int, list[tuple[int, Record | None]]] = defaultdict(list)
    for line in scan(source, SecretRevealed):
        if isinstance(line.event, SecretRevealed):
            try:
                claimed = record_of(line.event.line)
                due = claimed.seq if 1 <= claimed.seq < line.seq else line.seq
                claims[due].append((line.seq, claimed))
            except Undecodable:
                claims[line.seq].append((line.seq, None))
    return claims


def check_chain(source: Source, receipts: Iterable[Head] = ()) -> tuple[Finding, Head]:
    """The finding, and the last event up to which the chain is whole."""
    claims, last = _claims(source), None
    held = sorted(receipts, reverse=True)
    try:
        for record in checked(source.records()):
            for at, claimed in claims.get(record.seq, ()):
                if not (claimed and claimed.unseals(record)):
                    raise Damaged(at, "what it reveals is not what was logged at the time")
            while held and held[-1].seq == record.seq:
                if not record.hash.startswith(held.pop().hash):
                    now = receipt(Head(record.seq, record.hash))
                    raise Damaged(
                        record.seq,
                        f"it does not match the receipt (the log gives {now}), so this event or "
                        "an earlier one was rewritten, or the receipt is another campaign's",
                    )
            last = record
        seq = last.seq if last else 0
        if held:
            raise Damaged(
                seq + 1,
                f"a receipt is for event {held[-1].seq}, but the log was cut short at {seq}",
            )
        damage = None
    except Damaged as error:
        damage = error
    head = Head(last.seq, last.hash) if last else START
    return finding(head.seq, damage), head
