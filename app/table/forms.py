"""What all forms share: building an order from their fields, and previewing it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import evolve

from legendlog.api.campaign import Campaign
from legendlog.engine.declaring.command import Order, Quoted
from legendlog.engine.declaring.shapes import Many, Record, Shape, Text, shapes
from legendlog.engine.declaring.table import Glance
from legendlog.engine.playing.choices import Choices
from legendlog.engine.playing.choosing import choose
from legendlog.engine.syntax.formatting import format_command
from legendlog.engine.syntax.parser import Parsed
from legendlog.events.errors import BadInput, Refused
from legendlog.table.records import Filled, Picks, Preview, shares
from legendlog.table.wording import without_lines

Given = Filled | str | Order
"""A form that was filled in, a typed line, or the order of a proposal."""


def _literal(shape: Shape, value: Any, common: bool = False) -> Any:
    """Take a form's text as if it were in quotes, and load a file that it names.

    A status and dice are left to their readers. So is the rest of a game's own line, which may be
    a list of traits, where that of a `common` line is always free words.
    """
    match shape:
        case _ if not value:
            return value
        case Text(rest=rest, tiered=None) if not rest or (common and not rest.dice):
            return Quoted(value)
        case Many(item):
            return tuple(_literal(item, one) for one in value)
        case Record(cls, None):
            fields = shapes(cls).items()
            return cls(**{f: _literal(own, getattr(value, f), common) for f, own in fields})
        case Record(file=file) if file:
            return file.load(value.name, Path())
    return value


class Forms(ABC):
    """One person's forms, as the campaign now stands. Make new ones after each command."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.game, self.projection = campaign.reader.game, campaign.projection()

    @abstractmethod
    def _fill(self, wire: str, picks: Picks) -> tuple[Preview, Order | None]:
        """A form's fields, and the order that they make once they are complete."""

    @abstractmethod
    def _check(self, order: Order) -> bool:
        """Refuse an order that this person may not give, or else say whether it rolls."""

    @abstractmethod
    def choices(self) -> Iterator[Choices]:
        """The choices of each command that this person has a form for."""

    def form(self, wire: str, picks: Picks) -> Preview:
        """A move's fields, given the picks so far, and what the move would do."""
        blank, order = self._fill(wire, picks)
        found = self.preview(order) if order else blank
        return evolve(
            found,
            fields=blank.fields,
            problem=without_lines(found.problem, self.campaign),
            title=cls.spec.title if (cls := self.game.commands.get(wire)) else "",
            help=blank.help,
            remarks=(*blank.remarks, *found.remarks) if order else blank.remarks,
        )

    def build(self, given: Given) -> Parsed:
        """What to pass to `Campaign.play`. A form's fields are never read as a line."""
        match given:
            case Filled(wire, picks, publish):
                form, order = self._fill(wire, picks)
                if not order:
                    raise Refused(form.problem or "That form is not filled in yet.")
                texts = (text for keys in picks.values() for text in keys if text and publish)
                return self.build(evolve(order, quoted=(*texts,)))
            case Order(command):
                literal = _literal(Record(type(command), None), command, command.spec.common)
                each = tuple(map(Quoted, given.each))
                order = evolve(given, command=literal, each=each, quoted=given.quoted or ())
                return Parsed((evolve(order, typed=False),))
        if len(given.strip().splitlines()) > 1:
            raise Refused("That is more than one line. Send them one at a time.")
        if parsed := self.campaign.parse(given, Path() if self.campaign.gm else None):
            return parsed
        raise Refused("That line is empty.")

    def read(self, parsed: Parsed) -> tuple[Order, bool]:
        """The order with its names made exact, and whether it rolls. Play may yet refuse it."""
        query = parsed.query
        order = Order(query) if query else choose(self.game, self.projection, parsed)
        return order, self._check(order)

    def words(self, order: Order) -> str:
        return "prepare " * order.prepare + format_command(self.game, order)

    def preview(self, given: Given) -> Preview:
        """What a move would do, or why it cannot be made."""
        try:
            order, rolls = self.read(parsed := self.build(given))
            warnings = tuple(order.command.form_warnings(Glance(self.projection.state, self.game)))
            found = Preview(line=self.words(order), rolls=rolls, remarks=warnings)
            found = self._annotated(found, order, parsed)
        except BadInput as refusal:
            # Any other trouble may name the referee's files.
            if not (self.campaign.gm or isinstance(refusal, Refused)):
                raise
            return Preview(problem=str(refusal))
        with suppress(Refused):
            if found.rolls and not (order.each or order.command.spec.joins):
                forecast = self.campaign.odds(parsed)
                return evolve(found, odds=shares(forecast.odds), modifiers=forecast.modifiers)
        return found

    def _annotated(self, found: Preview, order: Order, parsed: Parsed) -> Preview:
        """A preview, with what only this person is told."""
        return found
