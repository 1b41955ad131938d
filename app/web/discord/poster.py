"""Watching a campaign from a thread of its own, so that Discord can never hold up play."""

from hashlib import sha256
from pathlib import Path
from threading import Event, Thread
from time import time

from attrs import evolve, frozen

from legendlog.api.campaign import Campaign
from legendlog.events.chain import Head
from legendlog.events.errors import LegendlogError, Refused
from legendlog.events.log import Location, is_url, read
from legendlog.events.store import Store
from legendlog.web.discord.messages import messages, with_receipt
from legendlog.web.discord.outbox import Channel, Message, any_channels, channel_of
from legendlog.web.discord.webhook import Answer, path_of, send
from legendlog.web.markdown import LONGEST_POST, size

LOOK_SECONDS = 1.0
RETRY_SECONDS = 15.0
_RECAPS_KEEP_SECONDS = 3_600
_MOST_RECEIPTS = 2
_MOST_ROLLS = 20
_UNREACHED = "Discord cannot be reached. Play goes on, and the table keeps trying."
_GONE = "Discord no longer accepts the webhook, so nothing is posted. Paste a new address in Links."


@frozen
class Status:
    """All that the referee's page is told. The address never comes back."""

    connected: bool = False
    rolls: bool = False
    waiting: int = 0
    problem: str = ""


def _fresh(waiting: tuple[Message, ...]) -> tuple[Message, ...]:
    """What is still worth posting. A receipt vouches for all before it, so the last few will do."""
    kept = [each for each in waiting if not each.expires or each.expires > time()]
    for kind, most in (("receipt", _MOST_RECEIPTS), ("roll", _MOST_ROLLS)):
        for old in [each for each in kept if each.kind == kind][:-most]:
            kept.remove(old)
    return tuple(kept)


def _next(channel: Channel) -> Message:
    """Take the first message out. Rolls that have piled up go together."""
    first, *rest = channel.waiting
    while rest and first.kind == rest[0].kind == "roll":
        if size(text := f"{first.text}\n{rest[0].text}") > LONGEST_POST:
            break
        first = evolve(rest.pop(0), text=text)
    channel.waiting = tuple(rest)
    return first


def _settle(channel: Channel, message: Message, answer: Answer) -> None:
    """A message goes back only if it surely did not arrive, so that none is posted twice."""
    wait = answer.wait
    match answer.fate:
        case "posted":
            channel.problem = "" if channel.problem == _UNREACHED else channel.problem
        case "limited":
            channel.waiting = message, *channel.waiting
        case "unreached":
            channel.waiting, channel.problem = (message, *channel.waiting), _UNREACHED
            wait = RETRY_SECONDS
        case "gone":
            channel.path, channel.waiting, channel.problem = "", (), _GONE
        case "refused" | "doubtful":
            how = "refused" if answer.fate == "refused" else "did not confirm"
            words = f" It read: {message.text}" * (message.kind == "receipt")
            channel.problem = f"Discord {how} a {message.kind}, which is not sent again.{words}"
            channel.recap = "" if message.kind == "recap" else channel.recap
    channel.not_before = int(1000 * (time() + wait))


class Poster:
    """A channel belongs to a campaign in one place, so that a copy or a fork posts nothing."""

    def __init__(self, location: Location) -> None:
        self._location = location
        with Campaign.open(location) as campaign:
            name = campaign.source.name
            place = name if is_url(name) else Path(str(location)).resolve()
            self._key = sha256(
                ascii((next(campaign.events()).hash, str(place))).encode()
            ).hexdigest()
        self.problem = ""
        """What was wrong when the thread last looked."""
        self._trouble = ""
        self._closing, self._rung = Event(), Event()
        self._thread = Thread(target=self._run, name="discord", daemon=True)
        self._thread.start()

    def status(self) -> Status:
        if not any_channels():
            return Status()
        with channel_of(self._key) as channel:
            problem = channel.problem or self._trouble * bool(channel.path)
            return Status(bool(channel.path), channel.rolls, len(channel.waiting), problem)

    def connect(self, address: str) -> None:
        """Post from here on, starting with a receipt for the log so far."""
        path = path_of(address)
        with Campaign.open(self._location) as campaign, channel_of(self._key) as channel:
            if channel.path != path:
                head = _head(campaign)
                greeting = with_receipt(campaign, "its receipts will be posted here.", head)
                channel.path, channel.seq, channel.hash = path, head.seq, head.hash
                channel.waiting, channel.recap, channel.problem = (greeting,), "", ""
        self._rung.set()

    def disconnect(self) -> None:
        with channel_of(self._key) as channel:
            channel.path, channel.waiting, channel.problem = "", (), ""

    def post_rolls(self, wanted: bool) -> None:
        with Campaign.open(self._location) as campaign, channel_of(self._key) as channel:
            _gather(campaign, channel)
            channel.rolls = wanted

    def note_problem(self) -> None:
        with channel_of(self._key) as channel:
            channel.problem = ""

    def post_recap(self, pieces: list[str]) -> None:
        digest = sha256("".join(pieces).encode()).hexdigest()
        with channel_of(self._key) as channel:
            if not channel.path:
                raise Refused("No Discord channel is connected. Paste its address in Links.")
            if channel.recap == digest:
                raise Refused("That recap has been sent already, and nothing has changed since.")
            expires = int(time()) + _RECAPS_KEEP_SECONDS
            channel.waiting += tuple(Message("recap", piece, expires) for piece in pieces)
            channel.recap = digest
        self._rung.set()

    def _step(self) -> bool:
        """Post one message, if one is due. It is struck off first, in case the program dies."""
        if not self.status().connected:
            return False
        with Campaign.open(self._location) as campaign, channel_of(self._key) as channel:
            _gather(campaign, channel)
            if not channel.waiting or channel.not_before > 1000 * time():
                return False
            path, message = channel.path, _next(channel)
        answer = send(path, message.text)
        with channel_of(self._key) as channel:
            if channel.path == path:
                _settle(channel, message, answer)
        return True

    def _run(self) -> None:
        while True:
            closing = self._closing.is_set()
            try:
                while self._step():
                    pass
                self._trouble = ""
                self.problem = self.status().problem
            except LegendlogError as error:
                self.problem = self._trouble = f"Nothing is being posted to Discord. {error}"
            if closing:
                return
            self._rung.wait(LOOK_SECONDS)
            self._rung.clear()

    def close(self) -> None:
        """Allow a moment for what is due, such as the receipt of a session that has just closed."""
        self._closing.set()
        self._rung.set()
        self._thread.join(3)


def _head(campaign: Campaign) -> Head:
    assert isinstance(campaign.source, Store)
    return campaign.source.head()


def _gather(campaign: Campaign, channel: Channel) -> None:
    """Queue what is new in the log. If an older copy was put back, start again from its end."""
    if not channel.path:
        return
    lines = [*read(campaign.source, False, Head(channel.seq - 1), check=False)]
    if lines and lines[0].hash == channel.hash:
        new = messages(campaign, lines[1:], channel.rolls) if lines[1:] else ()
        waiting = *channel.waiting, *new
        channel.waiting, head = _fresh(waiting), Head(lines[-1].seq, lines[-1].hash)
        stale = set(waiting).difference(channel.waiting)
        channel.recap = "" if any(each.kind == "recap" for each in stale) else channel.recap
    else:
        head = _head(campaign)
    channel.seq, channel.hash = head.seq, head.hash
