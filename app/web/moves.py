"""A seat's moves, and the form that fills one in. They follow from the commands' declarations."""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal

from attrs import evolve, frozen

from legendlog.api.campaign import Campaign, _refuse_unless_seats
from legendlog.engine import expressions
from legendlog.engine.command import Command, Order
from legendlog.engine.common import Roll
from legendlog.engine.deciding import choose
from legendlog.engine.lines.shapes import (
    Flag,
    Many,
    Number,
    Options,
    Shape,
    Slot,
    Template,
    Text,
    Word,
    templates,
)
from legendlog.engine.lines.spelling import spell
from legendlog.events.codec import encode
from legendlog.events.errors import Refused
from legendlog.web.choices import Choices, Option, Values, default_of, is_required, is_typed
from legendlog.web.rehearsal import Rehearsal
from legendlog.web.study import Share, shares

Picks = Mapping[str, Sequence[str]]
"""By field: the keys of the options that were tapped, and anything that was typed."""


@frozen
class Move:
    wire: str
    title: str
    about: str
    dice: bool


@frozen
class Field:
    name: str
    label: str
    kind: Literal["one", "many", "flag"]
    required: bool
    options: tuple[tuple[str, str, str], ...]
    """The key, label and mark of each that the rules allow."""
    typed: Literal["", "text", "number"]
    picked: tuple[str, ...]


@frozen
class Preview:
    fields: tuple[Field, ...] = ()
    line: str = ""
    """Empty until the move is whole and allowed."""
    problem: str = ""
    issued: object = None
    """The command as the log will hold it, for the browser to look for after its stir."""
    rolls: bool = False
    odds: tuple[Share, ...] = ()
    modifiers: tuple[tuple[int, str], ...] = ()


def _labels(template: Template) -> Iterator[tuple[str, str]]:
    """Each field with the words that lead up to it, so that a form reads like its line."""
    words: list[str] = []
    for element in template:
        match element:
            case Word(spellings):
                words.append(spellings[0])
            case Slot(field):
                yield field, " ".join(words)
                words = []
            case Options(parts):
                yield from (label for part in parts for label in _labels(part))
                words = []


def _typed(shape: Shape, text: str) -> object:
    match shape:
        case Number():
            if not re.fullmatch("[-+]?[0-9]{1,9}", text):
                raise Refused(f"“{text:.30}” is not a whole number.")
            return int(text)
        case Text(rest=rest) if rest and rest.dice:
            return str(expressions.parse(text))
    return text


def _pieces(text: str, many: bool) -> list[str]:
    return [piece.strip() for piece in (text.split(",") if many else [text]) if piece.strip()]


class Seat:
    """One character's choices as things stand, in the players' view."""

    def __init__(self, campaign: Campaign, name: str) -> None:
        assert not campaign.gm
        self._campaign, self._name = campaign, name
        self._game, self._chronicle = campaign.history.game, campaign.chronicle()
        self._rehearsal = Rehearsal(self._game, self._chronicle)
        self._seated = name in self._game.projector.names(self._chronicle.state)

    def _choices(self, cls: type[Command] | None) -> Choices | None:
        if self._seated and cls and cls.spec.seat and not cls.spec.ruling:
            choices = Choices(self._rehearsal, cls, self._name)
            return choices if choices.possible(choices.seated) else None
        return None

    def moves(self) -> list[Move]:
        """What the rules would let this seat do now."""
        return [
            Move(
                wire,
                re.sub("(?<=.)(?=[A-Z])", " ", cls.__name__).capitalize(),
                " ".join((inspect.getdoc(cls) or "").split()).partition(". ")[0].rstrip("."),
                cls.spec.dice and cls is not Roll,
            )
            for wire, cls in self._game.commands.items()
            if self._choices(cls)
        ]

    def _allowed(self, choices: Choices, field: str, values: Values) -> dict[str, Option]:
        shape, default = choices.fields[field], default_of(choices.cls, field)
        many = isinstance(shape, Many)
        return {
            option.key: option
            for option in choices.options(shape, values)
            if option.value != default
            and choices.possible({**values, field: (option.value,) if many else option.value})
        }

    def form(self, wire: str, picks: Picks) -> Preview:
        """The fields of a move, given the picks so far, and what it comes to."""
        choices = self._choices(self._game.commands.get(wire))
        if not choices:
            return Preview(problem="That cannot be done now.")
        labels = dict(pair for t in reversed(templates(choices.cls)) for pair in _labels(t))
        fields, problem, values = [], "", dict(choices.seated)
        # Options hang on earlier taps, but not on typing or on a list, which may be wrong.
        sure = dict(values)
        for name, shape in choices.fields.items():
            many, required = isinstance(shape, Many), is_required(choices.cls, name)
            item = shape.item if isinstance(shape, Many) else shape
            allowed = self._allowed(choices, name, sure)
            samples = choices.samples(name, sure) if is_typed(shape) else ()
            free = any(choices.possible({**sure, name: sample}) for sample in samples)
            picked = [key for key in picks.get(name, ()) if key in allowed or (free and key)]
            if required and not free and len(allowed) == 1:
                picked = list(allowed)
            try:
                given = [allowed[key].value for key in picked if key in allowed]
                typed = (p for key in picked if key not in allowed for p in _pieces(key, many))
                given += [_typed(item, text) for text in typed]
            except Refused as refusal:
                given, problem = [], problem or str(refusal)
            if given:
                values[name] = tuple(given) if many else given[0]
                if not many and picked[0] in allowed:
                    sure[name] = given[0]
            if allowed or free:
                field = Field(
                    name,
                    labels.get(name) or name.replace("_", " "),
                    "many" if many else "flag" if isinstance(shape, Flag) else "one",
                    required,
                    tuple((key, o.label, o.mark) for key, o in allowed.items()),
                    "" if not free else "number" if isinstance(item, Number) else "text",
                    tuple(picked),
                )
                fields.append(field)
        if problem or any(is_required(choices.cls, f) for f in choices.fields.keys() - values):
            return Preview(tuple(fields), problem=problem)
        line = spell(self._game, Order(choices.command(values)))
        return evolve(self.preview(line), fields=tuple(fields))

    def read(self, line: str) -> tuple[Order, bool]:
        """A line that this seat may give, and whether it rolls."""
        parsed = self._campaign.parse(line, None)
        if parsed is None:
            raise Refused("That line is empty.")
        order = choose(self._game, self._chronicle, parsed)
        _refuse_unless_seats(order, self._name)
        if order.rolled:
            raise Refused("Physical dice are typed in by the referee.")
        return order, self._rehearsal.rolls(order.command)

    def preview(self, line: str) -> Preview:
        try:
            order, rolls = self.read(line)
        except Refused as refusal:
            return Preview(problem=str(refusal))
        found = Preview((), line, "", (order.command.spec.wire, encode(order.command)), rolls)
        with suppress(Refused):
            if rolls:
                forecast = self._campaign.odds(line)
                return evolve(found, odds=shares(forecast.odds), modifiers=forecast.modifiers)
        return found
