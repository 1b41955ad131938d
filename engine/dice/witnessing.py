"""Having a player's phone stir a roll, after its command is fixed and before its dice are drawn."""

from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from legendlog.events.chain import Head
from legendlog.events.codec import canonical, encode
from legendlog.events.common import CommandIssued


class Question(NamedTuple):
    """All that a phone is told of a roll: the log's last event, and a digest of the command."""

    seq: int
    hash: str
    digest: str


class Answer(NamedTuple):
    """A phone's random `text`, with the seat that it holds and the id that it gave itself."""

    witness: str
    phone: str
    text: str


Ask = Callable[[Question], Answer | None]
"""Puts a question to a phone, and gives None if no answer comes in time."""


def digest_of(issued: CommandIssued) -> str:
    """It leaves out the number of events, which hangs on the dice. The nonce hides the rest."""
    fixed = {key: value for key, value in encode(issued).items() if key != "events"}
    return sha256(canonical(fixed)).hexdigest()


def question(head: Head, command: str, sealed: bool) -> Question:
    """The phone's digest also fixes whether the command is secret, without telling it."""
    return Question(*head, sha256(bytes([sealed]) + bytes.fromhex(command)).hexdigest())
