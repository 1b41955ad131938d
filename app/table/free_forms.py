"""Free forms: those of the referee, of a seat that proposes something, and of a newcomer."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from attrs import evolve

from legendlog.api.campaign import Campaign
from legendlog.engine.common import (
    Again,
    Another,
    BringIn,
    ChangeRule,
    StartSession,
    Undo,
    Upgrade,
)
from legendlog.engine.declaring.command import Command, LogCommand, Order, Query
from legendlog.engine.declaring.shapes import pasted_field
from legendlog.engine.playing.choices import Choices, file_field
from legendlog.engine.playing.deciding import starting_state
from legendlog.engine.playing.dry_run import DryRun
from legendlog.engine.playing.expanding import expand
from legendlog.engine.syntax.formatting import format_command, order_of
from legendlog.engine.syntax.parser import Parsed, pasted
from legendlog.events.chain import Head
from legendlog.events.common import CommandIssued
from legendlog.events.errors import BadInput, Refused
from legendlog.events.log import read
from legendlog.table.extras import AMEND, ASKED_FOR, extra_fields, order_with, picks_of
from legendlog.table.fields import fill_in
from legendlog.table.forms import Forms, Given
from legendlog.table.house_rules import remarks, title_of
from legendlog.table.offers import offers_for
from legendlog.table.records import Move, Picks, Preview
from legendlog.table.wording import described

_REFEREES_OWN = LogCommand | Query | Undo | ChangeRule | Upgrade | BringIn | Another | Again


class FreeForms(Forms):
    """Forms that offer more than the rules allow now, and leave a refusal to say why not."""

    extras: Collection[str] | None = None
    """The extra fields that these forms have, or None for all of them."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.commands = {
            wire: cls
            for wire, cls in self.game.commands.items()
            if cls.spec.lines and wire != "quit" and self.gives(cls)
        }

    def gives(self, cls: type[Command]) -> bool:
        return True

    def _has(self, field: str) -> bool:
        return self.extras is None or field in self.extras or not field.startswith("+")

    def trial(self, amend: bool = False) -> DryRun[Any]:
        """A dry run that supposes an open session, so that a closed one hides no choice."""
        return DryRun(self.game, starting_state(self.projection, Order(Command(), amend=amend)))

    def choices(self) -> Iterator[Choices]:
        trial = self.trial()
        return (Choices(trial, cls) for cls in self.commands.values() if cls.spec.rank != "typed")

    def seats(self) -> list[str]:
        state = self.projection.state
        sheets = self.game.projector.sheets(state)
        return [s.name for s in sheets if s.seat and s.name not in state.common.away]

    def _fill(self, wire: str, picks: Picks) -> tuple[Preview, Order | None]:
        if not (cls := self.commands.get(wire)):
            return Preview(problem="That cannot be done from here."), None
        picks = {name: keys for name, keys in picks.items() if self._has(name)}
        choices = Choices(self.trial(any(picks.get(AMEND, ()))), cls)
        form = fill_in(choices, picks, offers_for(self.game, self.projection, cls))
        own = form.fields
        extras = extra_fields(choices, {**picks, **{f.name: f.picked for f in own}}, self.seats())
        fields = *own, *(f for f in extras if self._has(f.name))
        order, problem = None, form.problem
        try:
            if form.command:
                order = order_with(form.command, picks, [f.name for f in fields])
        except Refused as refusal:
            problem = str(refusal)
        said = remarks(self.game, self.projection.state.rules, cls, picks)
        taken = [self._taken_back()] if cls is Undo or any(picks.get(AMEND, ())) else []
        notes = *filter(None, taken), *said
        return Preview(fields, problem=problem, help=described(cls)[1], remarks=notes), order

    def latest(self) -> Order | None:
        """The command that `undo` would take back."""
        if not (entry := self.projection.latest):
            return None
        issued = next(
            read(self.campaign.source, self.campaign.gm, Head(entry.first - 1), check=False)
        ).event
        assert isinstance(issued, CommandIssued)
        return order_of(self.game, issued, entry.first in self.projection.sealed)

    def _taken_back(self) -> str:
        order = self.latest()
        return f"This takes back: {format_command(self.game, order):.200}" if order else ""

    def again(self, order: Order, title: str) -> Move | None:
        """The move whose form starts as this order. What was read from a file has none."""
        cls = type(order.command.as_typed())
        if cls.spec.wire not in self.commands or file_field(cls):
            return None
        tapped, written = picks_of(Choices(self.trial(order.amend), cls), order)
        tapped |= {AMEND: ["yes"]} if order.amend else {}
        return Move(cls.spec.wire, title, described(cls)[0], tapped=tapped, written=written)


class RefereeForms(FreeForms):
    """The referee's forms, for a campaign that was opened with `gm`."""

    def _check(self, order: Order) -> bool:
        if isinstance(order.command, Query):
            return False
        state = starting_state(self.projection, order)
        trial = DryRun(self.game, state, bool(self.projection.session))
        for step, _ in expand(self.campaign.reader, self.projection, order):
            if not isinstance(step.command, LogCommand | Undo):
                return trial.rolls(step) and not (order.rolled or order.amend)
        return False

    def preview(self, given: Given) -> Preview:
        found = super().preview(given)
        remedies = dict(self._remedies(found.problem))
        return evolve(found, remedies=(*remedies,), remedy_titles=(*remedies.values(),))

    def _annotated(self, found: Preview, order: Order, parsed: Parsed) -> Preview:
        prepares = tuple(map(tuple, self.campaign.would_prepare(parsed)))
        reveals, describes = self.campaign.would_reveal(parsed), order.command.in_words()
        return evolve(found, reveals=(*reveals,), prepares=prepares, describes=(*describes,))

    def for_pasted(self, text: str) -> Move | None:
        """The move whose form takes these lines as one text, if there is one."""
        parsed = pasted(self.game, text)
        cls = type(parsed.readings[0].command) if parsed else Command
        if not (field := parsed and pasted_field(cls)):
            return None
        return Move(cls.spec.wire, cls.spec.title, described(cls)[0], written={field: text})

    def _remedies(self, problem: str) -> Iterator[tuple[str, str]]:
        """Each line in a refusal that only opens a session or changes a rule, with its title."""
        for line in re.findall("`([^`]+)`", problem):
            with suppress(BadInput):
                order, _ = self.read(self.build(line))
                if isinstance(order.command, ChangeRule):
                    yield line, title_of(self.projection.state.rules, order.command)
                elif isinstance(order.command, StartSession | Upgrade):
                    yield line, order.command.spec.title


class ProposalForms(FreeForms):
    """The forms in which a seat asks the referee for something. They read the players' view."""

    extras: Collection[str] | None = ASKED_FOR

    def __init__(self, campaign: Campaign) -> None:
        assert not campaign.gm
        super().__init__(campaign)

    def gives(self, cls: type[Command]) -> bool:
        spec = cls.spec
        theirs = spec.ruling or spec.sealed or spec.enters or spec.joins or file_field(cls)
        return not (theirs or issubclass(cls, _REFEREES_OWN))

    def _check(self, order: Order) -> bool:
        plain = Order(order.command, modifiers=order.modifiers, helpers=order.helpers)
        if order != plain or order.command.as_typed().spec.wire not in self.commands:
            raise Refused("That cannot be proposed from here.")
        return self.trial().rolls(order)


class NewcomerForms(ProposalForms):
    """The forms that make a character."""

    extras: Collection[str] | None = ()

    def gives(self, cls: type[Command]) -> bool:
        return cls.spec.joins and not file_field(cls)

    def _annotated(self, found: Preview, order: Order, parsed: Parsed) -> Preview:
        return evolve(found, describes=(*order.command.in_words(),))
