"""From a command back to its line, and from a template to its summary in help."""

import re
from collections.abc import Collection
from functools import cache
from textwrap import shorten
from typing import Any

import attrs

from legendlog.engine.declaring.command import Command, New, Order, Pasted
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import (
    Choice,
    Flag,
    Many,
    Number,
    Options,
    Record,
    Shape,
    Slot,
    Template,
    Text,
    Word,
    given,
    leaves,
    lines_for,
    slots,
    templates,
)
from legendlog.engine.inputs.names import plain
from legendlog.engine.syntax.tokens import quote, tokens
from legendlog.events.codec import Undecodable, decode
from legendlog.events.common import CommandIssued
from legendlog.events.errors import Refused

_BARE = re.compile(r"[^\W\d][\w'’.-]*")
_PLURAL = re.compile(r"(?<=X)ES$|(?<!S)S$")
_VAGUE = ("first", "only", "then", "to")
_CLAUSES = ("rolled", "bonus", "penalty", "helped", "party", "everyone", "everybody", "all", "and")
_MOST_SPELLED = 20
_MOST_PASTED = 300
_AFTER_SIGN = re.compile(r"(?<=^[+-]) ")


def _placeholder(field: str, shape: Shape, before: str) -> str:
    """A field that is vague, or echoes the words `before` it, is shown by what it takes."""
    echoes = f" {field.replace('_', ' ')} " in f" {before} " or field in _VAGUE
    match shape:
        case Many(item):
            one = _placeholder(field, item, before)
            return f"{_PLURAL.sub('', one) if one == field.upper() else one}, ..."
        case Record(cls, file):
            return "FILE" if file else usage(templates(cls)[0])
        case Choice(values) if len("|".join(values)) <= (
            _MOST_SPELLED * 2 if echoes else _MOST_SPELLED
        ):
            return "|".join(values)
        case Number() if echoes:
            return "N"
        case Text(called=called) if called:
            return called.noun.upper()
        case Text(ref=ref) if field == "who":
            return "NAME" if not ref or ref.new or ref.noun in before.split() else "WHO"
        case Text(ref=ref) if ref and echoes:
            return ref.noun.upper().replace(" OR ", "|").replace(", ", "|").replace(" ", "_")
    return field.upper()


def usage(template: Template) -> str:
    pieces: list[str] = []
    for element in template:
        match element:
            case Word(spellings):
                pieces.append(spellings[0])
            case Options(parts):
                pieces += [f"[{usage(part)}]" for part in parts]
            case Slot(field, shape) if not isinstance(shape, Flag):
                pieces.append(_placeholder(field, shape, " ".join(pieces[-2:])))
    return " ".join(pieces).replace(" :", ":")


def example(cls: type[Command], words: Collection[str] = ()) -> str:
    """The example of a command that has the most of those words, or else its first template."""
    lines = cls.spec.examples or (usage(templates(cls)[0]),)
    return max(lines, key=lambda line: sum(word in words for word in {*plain(line).split()}))


@cache
def _reserved(game: Game[Any]) -> frozenset[str]:
    every = (t for cls in game.commands.values() for t in templates(cls))
    words = (
        w for t in every for leaf in leaves(t) if isinstance(leaf, Word) for w in leaf.spellings
    )
    return frozenset(w.removesuffix("s") for w in (*words, "secret", "amend", "ruling", *_CLAUSES))


def typed(game: Game[Any], name: str) -> str:
    """A name as it can safely be typed: in quotes, unless it is one ordinary word."""
    bare = _BARE.fullmatch(name) and plain(name).removesuffix("s") not in _reserved(game)
    return name if bare else quote(name)


def format_value(game: Game[Any], shape: Shape, value: Any) -> str:
    match shape:
        case Flag():
            return ""
        case Many(item):
            return ", ".join(format_value(game, item, one) for one in value)
        case Record(file=file):
            return quote(value.name) if file else _AFTER_SIGN.sub("", _record(game, value))
        case Text(new=New(), tiered=None) if any(map(str.isdigit, value)):
            return quote(value)
        case Text(rest=None):
            return typed(game, value)
        case Text() if [token.quoted for token in tokens(value)] in ([], [True]):
            return quote(value)
    return str(value)


def _fill(game: Game[Any], template: Template, record: object, held: set[str]) -> str:
    """`held` are the fields that hold more than their default."""
    pieces: list[str] = []
    for element in template:
        match element:
            case Word(spellings):
                pieces.append(spellings[0])
            case Slot(field, Text(pasted=Pasted())):
                pieces.append(shorten(getattr(record, field), _MOST_PASTED, placeholder=" …"))
            case Slot(field, shape):
                pieces.append(format_value(game, shape, getattr(record, field)))
            case Options(parts):
                used = (part for part in parts if not held.isdisjoint(slots(part)))
                pieces += [_fill(game, part, record, held) for part in used]
    return "".join(p if p.startswith(":") else f" {p}" for p in pieces if p).lstrip()


def _record(game: Game[Any], record: Any, others: tuple[str, ...] = ()) -> str:
    """A record as a line. One that fits none is told by its wire name and the names in it."""
    if several := record.spec.each if others else None:
        record = attrs.evolve(record, **{several: (getattr(record, several), *others)})
    for template, lacking in lines_for(record, several):
        if not lacking:
            return _fill(game, template, record, given(record))
    values = (getattr(record, field) for field in sorted(given(record)))
    parts = (part for value in values for part in (value if isinstance(value, tuple) else [value]))
    names = (getattr(part, "name", part) for part in parts)
    return " ".join([record.spec.wire, *(quote(str(n)) for n in names if isinstance(n, str | int))])


def format_command(game: Game[Any], order: Order) -> str:
    command = order.command.as_typed()
    pieces = ["secret"] * order.secret + ["amend"] * order.amend
    if order.ruling:
        pieces.append(f"ruling {order.ruling.concerns} {quote(order.ruling.reason)}:")
    line = _record(game, command, order.each)
    pieces.append(line.replace(" ", f" {order.copies} ", 1) if order.copies > 1 else line)
    for bonus in order.modifiers:
        kind = "penalty" if bonus.amount < 0 else "bonus"
        pieces.append(f"{kind} {abs(bonus.amount)} for {typed(game, bonus.reason)}")
    if order.helpers:
        pieces.append(f"helped by {', '.join(typed(game, name) for name in order.helpers)}")
    if order.rolled:
        pieces += ["rolled", *map(str, order.rolled)]
    return " ".join(pieces)


def order_of(game: Game[Any], issued: CommandIssued, secret: bool = False) -> Order:
    if issued.command not in game.commands:
        raise Undecodable(f"{game.title} has no command {issued.command!r:.40}")
    command = decode(issued.args, game.commands[issued.command])
    how = issued.rolled or (), secret, issued.amends is not None, issued.ruling
    more = issued.modifiers or (), issued.helpers or (), issued.each or ()
    order = Order(command, *how, *more, nonce=issued.nonce)
    # The log gives the name again for each further copy that a command brings in.
    copied = command.spec.enters and not command.spec.each
    return attrs.evolve(order, each=(), copies=1 + len(order.each)) if copied else order


def format_issued(game: Game[Any], issued: CommandIssued) -> str:
    try:
        return format_command(game, order_of(game, issued))
    except Undecodable:
        return f"{issued.command} (which this legendlog cannot read)"


def loading(game: Game[Any], what: str, file: str) -> str:
    """The line that loads a party or a world."""
    if not (cls := game.loader(what)):
        raise Refused(f"{game.title} has no {what} files, so leave out --{what}.")
    pieces = (n for n in templates(cls)[0] if not isinstance(n, Options))
    return " ".join(n.spellings[0] if isinstance(n, Word) else quote(file) for n in pieces)
