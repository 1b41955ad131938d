"""The campaign that is being served: its two views, their feeds, and each request run once."""

import os
from collections import OrderedDict
from collections.abc import Callable
from contextlib import ExitStack

from attrs import field, frozen

from legendlog.api.campaign import Campaign
from legendlog.engine.declaring.command import Order, Query
from legendlog.engine.playing.choosing import choose
from legendlog.engine.playing.deciding import target
from legendlog.engine.playing.hidden import NamesASecret
from legendlog.events.base import Document
from legendlog.events.codec import canonical, encode
from legendlog.events.common import SecretRevealed
from legendlog.events.errors import Refused
from legendlog.events.log import Location, scan
from legendlog.projections.timeline import Beat
from legendlog.table import Filled, RefereeForms, Seat
from legendlog.web.links import Holder
from legendlog.web.origins import OriginWatcher
from legendlog.web.reports import open_views
from legendlog.web.starting import start_feeds

Answerer = Callable[[Campaign, Query], str]
"""The answer to a line that only looks, as plain text."""

_REQUESTS_REMEMBERED = 5_000
_CHANGED = "Things have changed, and that now means something else. Look again."


@frozen(kw_only=True)
class Sent:
    """What a page sends for a move: a form's `wire` and `fields`, a typed `line`, or neither."""

    wire: str = ""
    fields: dict[str, tuple[str, ...]] = field(factory=dict)
    publish: bool = False
    line: str = ""
    proposal: int = 0
    """The number of the proposal that the move answers, or carries out."""

    @property
    def given(self) -> Filled | str:
        return Filled(self.wire, self.fields, self.publish) if self.wire else self.line


@frozen(kw_only=True)
class Play(Sent):
    request: str
    """A name that the page made up, so that it can ask what became of the move."""
    seen: int | None = None
    """The last event that the referee had before them."""
    issued: tuple[str, Document] | None = None
    """The command that a seat's preview promised."""
    shown: str = ""
    """The words in which the referee's preview showed the move."""
    confirmed: tuple[str, ...] = ()
    """The sentences that the referee has agreed to reveal."""


@frozen
class Played:
    seq: int | None = None
    last: int | None = None
    """The first and last events of what was logged."""
    answer: str = ""
    reveals: tuple[str, ...] = ()
    """Nothing was logged, since the referee has yet to confirm these sentences."""
    names_secret: str = ""
    """Nothing was logged, since a form's words hold the secret name that this tells of."""

    @classmethod
    def of(cls, beat: Beat) -> "Played":
        return cls(beat.seq, beat.entries[-1].seq)


class ServedCampaign:
    def __init__(self, location: Location, answer: Answerer) -> None:
        self.run = os.urandom(6).hex()
        """It tells a page that the table has restarted, and forgotten its requests."""
        self._answer = answer
        self._settled: OrderedDict[tuple[Holder, str], Played | None] = OrderedDict()
        self._sound = True
        with ExitStack() as stack:
            self.views = open_views(location)
            stack.enter_context(self.views[False])
            self.previewed = open_views(location)
            """The same views for the thread that draws up menus and previews."""
            stack.enter_context(self.previewed[False])
            self._store = self.views[True].writer.store
            self.views[False].writer = self.views[True].writer
            self.feeds = start_feeds(self.views, self._store.last_seq(), self.previewed[True])
            # The spare copy must exist before the first link is given out.
            self._store.attend(self.feeds[True].head)
            self._opened = stack.pop_all()

    def close(self) -> None:
        with self._opened:
            self._store.leave()

    def refresh(self) -> None:
        """Take in what has been logged, from here or from anywhere else.

        Others write meanwhile, so every read stops at the same event.
        """
        self._store.attend(self.feeds[True].head)
        last, had = self._store.last_seq(), self.feeds[True].head.seq
        if last == had and self._sound:
            return
        revealed = next(scan(self._store, SecretRevealed, after=had), None)
        # A feed that failed part of the way through cannot go on, and a reveal changes its past.
        sound, self._sound = self._sound and last > had, False
        if sound and not (revealed and revealed.seq <= last):
            for feed in self.feeds.values():
                feed.advance(last)
        else:
            self.feeds = start_feeds(self.views, last)
        self._sound = True
        self._store.seen(self.feeds[True].head)

    def origins(self) -> dict[str, str]:
        """The origin of each sheet that the players know, by name."""
        projection = self.feeds[False].projection
        assert isinstance(projection, OriginWatcher)
        return projection.origins

    def seats(self) -> dict[str, str]:
        """The origin of each player's character, by name."""
        origins, sheets = self.origins(), self.feeds[False].sheets
        return {name: origins[name] for name, s in sheets.items() if s.seat and name in origins}

    def play(self, holder: Holder, play: Play, proposed: Order | None = None) -> Played:
        """Run a move, or else a `proposed` order, once however often its request arrives."""
        key = holder, play.request
        if key not in self._settled:
            if holder.gm:
                played = self._command(play, proposed)
            else:
                played = self._move(holder.seat, play, proposed)
            if played.seq is None:
                return played
            self._settle(key, played)
        if done := self._settled[key]:
            return done
        raise Refused("That came too late, so it was not run.")

    def has_settled(self, holder: Holder, request: str) -> bool:
        return (holder, request) in self._settled

    def withdraw(self, holder: Holder, request: str) -> Played | None:
        """What a request logged. If nothing yet, it never will."""
        if (holder, request) not in self._settled:
            self._settle((holder, request), None)
        return self._settled[holder, request]

    def _settle(self, key: tuple[Holder, str], played: Played | None) -> None:
        self._settled[key] = played
        if len(self._settled) > _REQUESTS_REMEMBERED:
            self._settled.popitem(last=False)

    def _command(self, play: Play, proposed: Order | None) -> Played:
        campaign = self.views[True]
        if not (proposed or play.wire or campaign.parse(play.line)):
            return Played()
        forms = RefereeForms(campaign)
        parsed = forms.build(proposed or play.given)
        if parsed.query:
            return Played(answer=self._answer(campaign, parsed.query))
        with campaign.batch():
            now = campaign.projection()
            order = choose(campaign.reader.game, now, parsed)
            if play.seen is not None and play.seen < now.head.seq and target(now, order):
                raise Refused(
                    "More has happened than your screen showed, so nothing was taken back. "
                    "Read the latest, and then send it again if you still mean it."
                )
            if play.shown and play.shown != forms.words(order):
                raise Refused(_CHANGED)
            reveals = campaign.would_reveal(parsed)
            if reveals and reveals != list(play.confirmed):
                return Played(reveals=tuple(reveals))
            try:
                return Played.of(campaign.play(parsed))
            except NamesASecret as refusal:
                if not play.wire:
                    raise
                # Its last sentence is advice for a typed line.
                return Played(names_secret=f"{str(refusal).rpartition('. ')[0]}.")

    def _move(self, name: str, play: Play, agreed: Order | None) -> Played:
        campaign = self.views[False]
        with campaign.batch():
            seat = Seat(campaign, name, bool(agreed))
            order, rolls = seat.read(parsed := seat.build(agreed or play.given))
            issued = canonical((order.command.spec.wire, encode(order.command)))
            if play.issued and canonical(play.issued) != issued:
                raise Refused(_CHANGED)
            if not rolls:
                return Played.of(campaign.play(parsed, seat=name))
            try:
                lines = campaign.writer.execute(order, openly=True)
            except Refused:
                # The reason might tell of its dice.
                raise Refused("That roll cannot be made now. Ask the referee.") from None
            return Played(lines[0].seq, lines[-1].seq)
