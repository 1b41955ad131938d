"""A seat's moves, and what each would come to. They follow from the commands' declarations."""

from collections.abc import Iterator

from attrs import evolve

from legendlog.api.campaign import Campaign, refuse_unless_seats
from legendlog.engine.declaring.command import Command, Order
from legendlog.engine.playing.choices import Choices, file_field
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.syntax.parser import Parsed
from legendlog.events.base import Document
from legendlog.events.codec import encode
from legendlog.events.errors import Refused
from legendlog.projections.sheet import Sheet
from legendlog.table.fields import fill_in
from legendlog.table.forms import Forms
from legendlog.table.moves import Offered, likeliest_first, offer
from legendlog.table.records import Move, Picks, Preview

_UNTIL_BACK = "so this seat has no moves until the referee brings them back."
_FOR_GOOD = (
    "so this seat has no moves. Its link still shows the story, and plays again if the referee "
    "takes that back. For a new character, ask the referee."
)
_BARRED = {
    "sitting out": f"{{}} is sitting out, {_UNTIL_BACK}",
    "fled": f"{{}} has fled, {_UNTIL_BACK}",
    "retired": f"{{}} has retired, {_FOR_GOOD}",
    "dead": f"{{}} is dead, {_FOR_GOOD}",
}
"""Why a seat has no moves, for each status on its character's sheet."""


def _barred(name: str, sheet: Sheet | None) -> str:
    if not sheet:
        return f"{name} no longer has a seat at the table."
    if sheet.status in _BARRED:
        return _BARRED[sheet.status].format(name)
    return f"{name} is out of play ({sheet.status}), {_FOR_GOOD}" if sheet.ended else ""


class Seat(Forms):
    """One character's moves and forms, in the players' view.

    With `agreed`, the referee has accepted the move, so it may carry a bonus, help or a grant.
    """

    def __init__(self, campaign: Campaign, name: str, agreed: bool = False) -> None:
        assert not campaign.gm
        super().__init__(campaign)
        self._name, self._agreed = name, agreed
        self._trial = DryRun(self.game, self.projection.state, bool(self.projection.session))
        sheets = self.game.projector.sheets(self.projection.state)
        # Another program may have just taken the character back, and given a foe its name.
        self.barred = _barred(name, next((s for s in sheets if s.seat and s.name == name), None))
        """Why the seat has no moves, if its character is out of play."""

    def _choices(self, cls: type[Command] | None) -> Choices | None:
        if not self.barred and cls and cls.spec.seat and not (cls.spec.ruling or file_field(cls)):
            return Choices(self._trial, cls, self._name)
        return None

    def choices(self) -> Iterator[Choices]:
        classes = (cls for cls in self.game.commands.values() if cls.spec.rank != "typed")
        return filter(None, map(self._choices, classes))

    def moves(self) -> list[Move]:
        """What the rules would let this seat do now, the likeliest first."""
        return [each.move for each in self.offered()]

    def offered(self) -> list[Offered]:
        waiting = self.game.projector.waiting_for(self.projection.state)
        due = waiting.moves if self._name in (waiting.who or [self._name]) else ()
        able = (choices for choices in self.choices() if choices.example(choices.seated))
        return likeliest_first(offer(each, {}, due) for each in able)

    def _fill(self, wire: str, picks: Picks) -> tuple[Preview, Order | None]:
        choices = self._choices(self.game.commands.get(wire))
        if not (choices and choices.example(choices.seated)):
            return Preview(problem=self.barred or self._why_not(choices)), None
        form = fill_in(choices, picks)
        order = Order(form.command) if form.command else None
        return Preview(form.fields, problem=form.problem), order

    def _why_not(self, choices: Choices | None) -> str:
        if choices and not self.projection.session:
            in_session = Choices(DryRun(self.game, self.projection.state), choices.cls, self._name)
            if in_session.example(in_session.seated):
                return "Dice need an open session. Ask the referee to open one."
        return "That cannot be done now."

    def read(self, parsed: Parsed) -> tuple[Order, bool]:
        if self.barred:
            raise Refused(self.barred)
        return super().read(parsed)

    def _check(self, order: Order) -> bool:
        refuse_unless_seats(order, self._name, self._agreed)
        if order.rolled:
            raise Refused("Physical dice are typed in by the referee.")
        return self._trial.rolls(order)

    def _annotated(self, found: Preview, order: Order, parsed: Parsed) -> Preview:
        return evolve(found, issued=(order.command.spec.wire, Document(encode(order.command))))
