"""What seats and newcomers have put to the referee."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from typing import Any, Literal

from attrs import evolve, frozen

from legendlog.api.campaign import Campaign
from legendlog.engine.declaring.command import Order
from legendlog.engine.playing.hidden import holds, unknown_names
from legendlog.engine.syntax.formatting import format_command
from legendlog.events.base import Document
from legendlog.events.codec import Undecodable, decode, encode
from legendlog.events.common import Bonus
from legendlog.events.errors import Refused
from legendlog.projections.state import renamed
from legendlog.projections.view import MISFIT
from legendlog.table.forms import Given
from legendlog.table.free_forms import NewcomerForms, ProposalForms, RefereeForms
from legendlog.table.records import Move
from legendlog.table.seats import Seat

Status = Literal["waiting", "accepted", "changed", "declined", "to roll"]

_OPEN = "waiting", "to roll"
_MOST_EACH = 5
_MOST_NEWCOMERS = 20
_MOST_KEPT = 500


@frozen
class Wish:
    """What a proposal asks for."""

    order: Order
    line: str
    move: Move | None
    """The form in which the referee can change it."""

    @classmethod
    def of(cls, forms: ProposalForms, order: Order) -> "Wish":
        try:
            move = forms.again(order, "Change it")
        except (Refused, *MISFIT):
            # Someone whom it names has gone.
            move = None
        line = format_command(forms.game, order)
        # A sheet's numbers are read again when it runs, and its words are never doubted as secrets.
        return cls(evolve(order, command=order.command.as_typed(), quoted=(line,)), line, move)


@frozen
class Proposal:
    number: int
    owner: str
    """Whatever the front end knows the proposer by."""
    joins: bool
    request: str
    wish: Wish
    asked: str
    """The line as it was proposed. A roll that is handed back has the agreed one as its `wish`."""
    status: Status = "waiting"
    key: str = ""
    """The front end's key to the seat that a newcomer was given."""
    made: str = ""
    """The line that the referee made of it, if that differs and the players may read it."""


@frozen
class SavedProposal:
    """A proposal in a form that can be stored as JSON. Its fields are those of `Proposal`."""

    number: int
    owner: str
    request: str
    status: Status
    key: str
    made: str
    asked: str
    wire: str
    args: Document
    modifiers: tuple[Bonus, ...]
    helpers: tuple[str, ...]


class Proposals:
    """The proposals of one table. One thread changes them, and any other may read `all`."""

    def __init__(self, first: int = 1) -> None:
        self.all: tuple[Proposal, ...] = ()
        self.version = 0
        self._numbers = count(first)

    def _keep(self, proposals: list[Proposal]) -> None:
        self.all = tuple(proposals[-_MOST_KEPT:])
        self.version += 1

    def saved(self) -> tuple[SavedProposal, ...]:
        def save(p: Proposal) -> SavedProposal:
            order = p.wish.order
            what = order.command.spec.wire, encode(order.command), order.modifiers, order.helpers
            return SavedProposal(
                p.number, p.owner, p.request, p.status, p.key, p.made, p.asked, *what
            )

        return tuple(map(save, self.all))

    def restore(self, players: Campaign, saved: tuple[SavedProposal, ...]) -> None:
        """Take back what `saved` gave, but for any command that the game no longer reads."""
        seats, newcomers, kept = ProposalForms(players), NewcomerForms(players), []
        for p in saved:
            with suppress(KeyError, Undecodable):
                command = decode(p.args, seats.game.commands[p.wire])
                order = Order(command, modifiers=p.modifiers, helpers=p.helpers)
                joins, wish = command.spec.joins, Wish(order, p.asked, None)
                if p.status in _OPEN:
                    wish = Wish.of(newcomers if joins else seats, order)
                answer = p.status, p.key, p.made
                kept.append(Proposal(p.number, p.owner, joins, p.request, wish, p.asked, *answer))
        self._numbers = count(max([next(self._numbers), *(p.number + 1 for p in kept)]))
        self._keep(kept)

    def add(self, forms: ProposalForms, given: Given, owner: str, request: str) -> None:
        """Add a proposal, unless its `request` was seen or its owner is waiting for the same.

        A newcomer's takes the place of their last, unless that led to a seat.
        """
        if any((each.owner, each.request) == (owner, request) for each in self.all):
            return
        wish = Wish.of(forms, forms.read(forms.build(given))[0])
        if any((p.owner, p.asked) == (owner, wish.line) and p.status in _OPEN for p in self.all):
            return
        joins = wish.order.command.spec.joins
        kept = [each for each in self.all if each.key or not (joins and each.owner == owner)]
        rivals = [
            p for p in kept if p.status == "waiting" and (p.joins if joins else p.owner == owner)
        ]
        if len(rivals) >= (_MOST_NEWCOMERS if joins else _MOST_EACH):
            raise Refused("The referee has many proposals to answer already. Try again soon.")
        self._keep([*kept, Proposal(next(self._numbers), owner, joins, request, wish, wish.line)])

    def find(self, number: int, status: Status = "waiting") -> Proposal:
        for each in self.all:
            if (each.number, each.status) == (number, status):
                return each
        raise Refused("That proposal has been answered or withdrawn.")

    def answer(
        self,
        proposal: Proposal,
        status: Status,
        key: str = "",
        wish: Wish | None = None,
        made: str = "",
    ) -> None:
        answered = evolve(proposal, status=status, wish=wish or proposal.wish, key=key, made=made)
        self._keep([answered if each is proposal else each for each in self.all])

    def hand_back(
        self, proposal: Proposal, given: Given, referee: Campaign, players: Campaign, seat: str
    ) -> bool:
        """Leave what the referee accepted to the `seat`, if it is an open roll that it can make."""
        try:
            order, rolls = Seat(players, seat, agreed=True).read(RefereeForms(referee).build(given))
        except Refused:
            return False
        wish, meant = Wish.of(ProposalForms(players), order), " ".join(order.quoted or ())
        secrets = unknown_names(referee.projection())
        if not rolls or any(holds(wish.line, name) and not holds(meant, name) for name in secrets):
            return False
        self.answer(proposal, "to roll", wish=wish, made=wish.line * (wish.line != proposal.asked))
        return True

    def agreed(self, owner: str, number: int) -> Order:
        """The roll that was handed back to an owner. Drop the proposal once it is rolled."""
        proposal = self.find(number, "to roll")
        if proposal.owner != owner:
            raise Refused("That proposal is another seat's.")
        return proposal.wish.order

    def rename(self, forms: ProposalForms, names: Mapping[str, str]) -> None:
        """Give the seats' open proposals the new `names`, which are keyed by the old."""
        # Each goes by way of a name that nobody can have, since two may have changed places.
        steps = [(old, f"\0{old}") for old in names] + [(f"\0{old}", names[old]) for old in names]

        def follow(proposal: Proposal) -> Proposal:
            if proposal.joins or proposal.status not in _OPEN:
                return proposal
            order = proposal.wish.order
            for old, new in steps:
                command = renamed(order.command, Any, old, new)
                order = evolve(
                    order, command=command, helpers=renamed(order.helpers, Any, old, new)
                )
            wish = Wish.of(forms, order)
            if proposal.made:
                return evolve(proposal, wish=wish, made=wish.line)
            return evolve(proposal, wish=wish, asked=wish.line)

        self._keep([*map(follow, self.all)])

    def drop(self, owner: str, number: int) -> None:
        self._keep([each for each in self.all if (each.owner, each.number) != (owner, number)])
