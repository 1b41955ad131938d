"""What seats and newcomers have put to the referee. It is kept while the table runs."""

from collections.abc import Mapping
from itertools import count
from typing import Any, Literal

from attrs import evolve, frozen

from legendlog.api.campaign import Campaign
from legendlog.engine.declaring.command import Order
from legendlog.engine.playing.hidden import holds, unknown_names
from legendlog.engine.syntax.formatting import format_command
from legendlog.events.errors import Refused
from legendlog.projections.state import renamed
from legendlog.projections.view import MISFIT
from legendlog.table.forms import Given
from legendlog.table.free_forms import ProposalForms, RefereeForms
from legendlog.table.records import Move
from legendlog.table.seats import Seat

Status = Literal["waiting", "accepted", "changed", "declined", "to roll"]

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
    status: Status = "waiting"
    link: str = ""
    """The seat that a newcomer was given."""


class Proposals:
    """The proposals of one table. One thread changes them, and any other may read `all`."""

    def __init__(self, first: int = 1) -> None:
        self.all: tuple[Proposal, ...] = ()
        self.version = 0
        self._numbers = count(first)

    def _keep(self, proposals: list[Proposal]) -> None:
        self.all = tuple(proposals[-_MOST_KEPT:])
        self.version += 1

    def add(self, forms: ProposalForms, given: Given, owner: str, request: str) -> None:
        """Add a proposal, once for each `request`. A newcomer's takes the place of their last."""
        if any((each.owner, each.request) == (owner, request) for each in self.all):
            return
        wish = Wish.of(forms, forms.read(forms.build(given))[0])
        joins = wish.order.command.spec.joins
        kept = [each for each in self.all if not (joins and each.owner == owner)]
        rivals = [
            p for p in kept if p.status == "waiting" and (p.joins if joins else p.owner == owner)
        ]
        if len(rivals) >= (_MOST_NEWCOMERS if joins else _MOST_EACH):
            raise Refused("The referee has many proposals to answer already. Try again soon.")
        self._keep([*kept, Proposal(next(self._numbers), owner, joins, request, wish)])

    def find(self, number: int, status: Status = "waiting") -> Proposal:
        for each in self.all:
            if (each.number, each.status) == (number, status):
                return each
        raise Refused("That proposal has been answered or withdrawn.")

    def answer(
        self, proposal: Proposal, status: Status, link: str = "", wish: Wish | None = None
    ) -> None:
        answered = evolve(proposal, status=status, wish=wish or proposal.wish, link=link)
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
        self.answer(proposal, "to roll", wish=wish)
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
            if proposal.joins or proposal.status not in ("waiting", "to roll"):
                return proposal
            order = proposal.wish.order
            for old, new in steps:
                command = renamed(order.command, Any, old, new)
                order = evolve(
                    order, command=command, helpers=renamed(order.helpers, Any, old, new)
                )
            return evolve(proposal, wish=Wish.of(forms, order))

        self._keep([*map(follow, self.all)])

    def drop(self, owner: str, number: int) -> None:
        self._keep([each for each in self.all if (each.owner, each.number) != (owner, number)])
