"""Moves, proposals and stirs, taken from whoever holds a link at that moment."""

from contextlib import suppress
from functools import partial
from time import time

import orjson
from attrs import frozen

from legendlog.engine.declaring.command import Order
from legendlog.events.chain import Head
from legendlog.events.codec import Undecodable, decode, encode
from legendlog.events.common import CommandIssued
from legendlog.events.errors import BadInput, Refused
from legendlog.events.log import read
from legendlog.table import Move, NewcomerForms, ProposalForms, RefereeForms, Witnesses
from legendlog.table.forms import Given
from legendlog.table.proposals import Proposal, Proposals, SavedProposal, Status
from legendlog.web.links import Holder, Links
from legendlog.web.served_campaign import Play, Played, ServedCampaign


@frozen
class ShownProposal:
    """A proposal as a page shows it. Only the referee gets `move`."""

    number: int
    line: str
    status: Status
    link: str = ""
    who: str = ""
    """For the referee, the seat that asks. For a newcomer, the seat that `link` opens."""
    move: Move | None = None
    made: str = ""
    ended: bool = False
    """A newcomer was given a seat, whose link has since ended."""


@frozen
class _Saved:
    proposals: tuple[SavedProposal, ...]
    origins: tuple[tuple[str, str], ...]
    """Who had each name then, since names may change while the table is closed."""


class LinkHolders:
    def __init__(self, live: ServedCampaign, links: Links) -> None:
        self._live, self._links = live, links
        # A page from before a restart must not answer a later proposal by its number.
        self.proposals = Proposals(first=int(time() * 1000))
        self.witnesses = Witnesses(self._seat_of)
        """Each phone's owner is its link's token, so a link that is replaced stirs no more."""
        self._origins = dict(live.origins())
        with suppress(Undecodable, orjson.JSONDecodeError):
            saved = decode(orjson.loads(links.stored_proposals()), _Saved)
            self.proposals.restore(live.views[False], saved.proposals)
            self._origins = dict(saved.origins)
            self._follow_names()
        self._saved_version = self.proposals.version

    def _seat_of(self, token: str) -> str:
        holder = self._links.holder(token)
        return holder.seat if holder else ""

    def refresh(self) -> None:
        self._live.refresh()
        self._links.seat(self._live.seats())
        self._follow_names()
        if self._saved_version != self.proposals.version:
            self._saved_version = self.proposals.version
            saved = _Saved(self.proposals.saved(), tuple(self._origins.items()))
            # Play goes on without. After a restart, a page says that its proposal is gone.
            with suppress(BadInput):
                self._links.store_proposals(orjson.dumps(encode(saved)).decode())

    def _follow_names(self) -> None:
        if (origins := self._live.origins()) != self._origins:
            now = {origin: name for name, origin in origins.items()}
            names = {
                old: now[own] for old, own in self._origins.items() if now.get(own, old) != old
            }
            self._origins = dict(origins)
            if names:
                self.proposals.rename(ProposalForms(self._live.views[False]), names)

    def _asking(self, holder: Holder) -> ProposalForms:
        return (ProposalForms if holder.seat else NewcomerForms)(self._live.views[False])

    def agreed(self, holder: Holder, number: int) -> Order:
        """The roll that the referee has handed back to a seat."""
        return self.proposals.agreed(self.owner(holder), number)

    def owner(self, holder: Holder, ticket: str = "") -> str:
        return self._links.seats.get(holder.seat, "") if holder.seat else f"ticket/{ticket}"

    def proposals_for(self, holder: Holder, ticket: str = "") -> list[ShownProposal]:
        """A holder's own proposals or, for the referee, those that wait. Ended seats have none."""
        names = {origin: name for name, origin in self._links.seats.items()}
        if holder.gm:
            return [
                ShownProposal(
                    p.number, p.wish.line, p.status, "", names.get(p.owner, ""), p.wish.move
                )
                for p in self.proposals.all
                if p.status == "waiting" and (p.joins or p.owner in names)
            ]
        own = (p for p in self.proposals.all if p.owner == self.owner(holder, ticket))
        return [*map(self._for_its_owner, own)]

    def _for_its_owner(self, p: Proposal) -> ShownProposal:
        # A link that was replaced shuts its holder out, so the new one is never given here.
        seat = self._links.holder(p.key)
        link = seat and self._links.current.get(seat)
        if link and link.token == p.key:
            return ShownProposal(
                p.number, p.asked, p.status, link.url, link.holder.seat, made=p.made
            )
        return ShownProposal(p.number, p.asked, p.status, made=p.made, ended=bool(p.key))

    def _public_line(self, seq: int) -> str:
        """A command as the players may read it, which for a secret one is not at all."""
        reader = self._live.views[False].reader
        issued = next(read(reader.source, False, Head(seq - 1), check=False)).event
        return reader.format_command(issued) if isinstance(issued, CommandIssued) else ""

    def propose(self, holder: Holder, ticket: str, request: str, given: Given) -> None:
        self.refresh()
        self.proposals.add(self._asking(holder), given, self.owner(holder, ticket), request)

    def play(self, holder: Holder, token: str, play: Play) -> Played:
        self.refresh()
        if not holder.gm and self._links.holder(token) != holder:
            raise Refused(f"{holder.seat} no longer has a seat at the table.")
        self._live.views[True].writer.witness = partial(self.witnesses.ask, roller=holder.seat)
        if not play.proposal or self._live.has_settled(holder, play.request):
            return self._live.play(holder, play)
        if holder.gm:
            return self._accept(holder, play)
        played = self._live.play(holder, play, self.agreed(holder, play.proposal))
        self.proposals.drop(self.owner(holder), play.proposal)
        return played

    def _accept(self, holder: Holder, play: Play) -> Played:
        proposal, before = self.proposals.find(play.proposal), {*self._links.seats.values()}
        if not (proposal.joins or proposal.owner in before):
            raise Refused("The seat that proposed that has ended.")
        given = play.given or proposal.wish.order
        views = self._live.views
        seat = next((name for name, own in self._links.seats.items() if own == proposal.owner), "")
        if seat and self.proposals.hand_back(proposal, given, views[True], views[False], seat):
            return Played()
        same = not play.given or RefereeForms(views[True]).preview(given).line == proposal.wish.line
        played = self._live.play(holder, play, None if play.given else proposal.wish.order)
        if played.seq:
            self.refresh()
            new = [name for name, origin in self._links.seats.items() if origin not in before]
            joined = new and proposal.joins
            key = self._links.current[Holder("seat", new[0])].token if joined else ""
            made = "" if same else self._public_line(played.seq)
            self.proposals.answer(proposal, "accepted" if same else "changed", key, made=made)
        return played
