"""The hash chain, and the form in which a line is kept."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from hashlib import sha256
from typing import NamedTuple

import orjson

from legendlog.events.base import Document, Event
from legendlog.events.codec import Undecodable, canonical, encode
from legendlog.events.errors import BadInput, Damaged

WITHHELD = ""
_HEX_DIGEST = re.compile("[0-9a-f]{64}")
_RECEIPT = re.compile(r"([0-9]{1,15})[\s:-]+([0-9a-z]{24,32})")
_RECEIPT_DIGITS = 32


class Head(NamedTuple):
    """The end of a chain."""

    seq: int = 0
    hash: str = "00" * 32


START = Head()


class Record(NamedTuple):
    """One line, as the exact text that was hashed.

    A withheld line has the type `WITHHELD`, and its `sealed` hash in hex as its text.
    """

    seq: int
    type: str
    text: bytes
    secret: bool
    hash: str

    @property
    def sealed(self) -> bytes:
        if self.type == WITHHELD:
            return bytes.fromhex(self.text.decode())
        return sha256(self.text).digest()

    def withheld(self) -> "Record":
        return Record(self.seq, WITHHELD, self.sealed.hex().encode(), True, self.hash)

    def seen(self, gm: bool) -> "Record":
        """As it goes into the referee's copy, or the players'."""
        return self.withheld() if self.secret and not gm else self

    def unseals(self, logged: "Record") -> bool:
        """Whether this is the secret line that was sealed as `logged`."""
        return self.secret and logged.secret and self.withheld() == logged.withheld()

    def exported(self) -> bytes:
        if self.type == WITHHELD:
            return b'{"seq":%d,"sealed":"%s","hash":"%s"}' % (
                self.seq,
                self.text,
                self.hash.encode(),
            )
        return b'%s,"hash":"%s"}' % (self.text[:-1], self.hash.encode())

    def document(self) -> Document:
        return Document(orjson.loads(self.exported()))


def record_of(line: Mapping[str, object]) -> Record:
    """The record of an exported line, however it was spaced or ordered."""
    rest = dict(line)
    seq, claimed = rest.get("seq"), rest.pop("hash", None)
    if type(seq) is not int or not (type(claimed) is str and _HEX_DIGEST.fullmatch(claimed)):
        raise Undecodable("it lacks a proper seq or hash")
    sealed, wire = rest.get("sealed"), rest.get("type")
    if len(rest) == 2 and type(sealed) is str and _HEX_DIGEST.fullmatch(sealed):
        return Record(seq, WITHHELD, sealed.encode(), True, claimed)
    if type(wire) is not str or wire == WITHHELD:
        raise Undecodable("it lacks a type")
    try:
        return Record(seq, wire, canonical(rest), "salt" in rest, claimed)
    except orjson.JSONEncodeError as error:
        raise Undecodable(f"it is not canonical JSON ({error})") from error


def link(previous: str, sealed: bytes, secret: bool) -> str:
    digest = sha256(b"\x01" + sealed).digest() if secret else sealed
    return sha256(bytes.fromhex(previous) + digest).hexdigest()


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def seal(head: Head, events: Iterable[tuple[Event, bool]], time: str) -> list[Record]:
    """Chain events, each paired with whether it is secret, onto `head`."""
    seq, previous = head
    records = []
    for event, secret in events:
        seq += 1
        line = {"seq": seq, "type": event.wire, "v": event.version, "time": time}
        line["data"] = encode(event)
        if secret:
            line["salt"] = os.urandom(16).hex()
        text = canonical(line)
        previous = link(previous, sha256(text).digest(), secret)
        records.append(Record(seq, event.wire, text, secret, previous))
    return records


def checked(records: Iterable[Record], head: Head = START) -> Iterator[Record]:
    """Pass records on, up to the first one that does not follow from those before."""
    seq, previous = head
    for record in records:
        seq += 1
        if record.seq != seq:
            raise Damaged(seq, f"event {record.seq} stands in its place")
        try:
            previous = link(previous, record.sealed, record.secret)
        except ValueError as error:
            raise Damaged(seq, "its seal is not a hash") from error
        if previous != record.hash:
            raise Damaged(seq, "it does not match its hash, so one of them was changed")
        yield record


def receipt(head: Head) -> str:
    return f"{head.seq}:{head.hash[:_RECEIPT_DIGITS]}"


def read_receipts(text: str) -> list[Head]:
    """Every receipt in some text, such as a chat: its seq, and the leading digits of its hash.

    One of the digits may be a letter past f, so that a slip can be named as one.
    """
    plain = unicodedata.normalize("NFKC", text).lower()
    visible = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    found = [
        Head(int(seq), digits)
        for seq, digits in _RECEIPT.findall(visible)
        if int(seq) and sum(digit > "f" for digit in digits) <= 1
    ]
    if not found:
        raise BadInput(
            f"{text!r:.80} is not a receipt. One is an event number, a colon and "
            f"{_RECEIPT_DIGITS} digits and letters from a to f."
        )
    return found


def resembles(typed: str, hashed: str) -> bool:
    """Whether a receipt's digits are those of a hash, but for a slip or two.

    Two thirds of their runs of four digits must be in it. A rewritten log's hash shares next to
    none of them.
    """

    def runs(digits: str) -> set[str]:
        return {digits[at : at + 4] for at in range(len(digits) - 3)}

    return 3 * len(runs(typed) & runs(hashed[:_RECEIPT_DIGITS])) >= 2 * (len(typed) - 3)
