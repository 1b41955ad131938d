"""Fitting a line's tokens to templates, by backtracking.

The attempts that it notes on the way give both the error messages and the completions.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from legendlog.engine.lines.shapes import (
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
    templates,
)
from legendlog.engine.lines.tokens import Token
from legendlog.engine.names import plain
from legendlog.events.errors import Refused
from legendlog.events.fields import DEFAULT_LENGTH

Values = Mapping[str, object]

_MOST_STEPS = 200_000
_MOST_ITEMS = 100
_NUMBER = re.compile(r"#?([-+]?[0-9]{1,15})")
_DICE = re.compile(r"[-+( ]*([0-9]|d ?[0-9%{]|df\b|df[0-9kdc!r])")
OPEN_QUOTES = ('"', "“", "„", "«")


class Fit(NamedTuple):
    """How far a template has got."""

    at: int
    words: int
    """How many of the template's own words were found: the more, the surer the reading."""
    values: Values


class Attempt(NamedTuple):
    cls: type
    template: Template
    fit: Fit
    wanted: Word | Slot | None
    """None where the line should have ended."""


class Unbuilt(NamedTuple):
    """A `@phrase` record that is still only its values."""

    cls: type
    values: Values


def starts_with_dice(text: str) -> bool:
    return bool(_DICE.match(plain(text[:100])))


def is_word(token: Token, word: Word) -> bool:
    """A verb may lose its s: `ash roll savvy`."""
    key = token.key
    return key in word.spellings or (len(key) > 3 and f"{key}s" in word.spellings)


class Matcher:
    def __init__(self, line: str, tokens: list[Token]) -> None:
        self.line = line
        self.tokens = tokens
        self.attempts: list[Attempt] = []

    def fits(self, cls: type, template: Template) -> Iterator[Fit]:
        self._trying = cls, template
        for fit in self._sequence(template, Fit(0, 0, {})):
            if fit.at == len(self.tokens):
                yield fit
            else:
                self._note(fit, None)

    def span(self, start: int, end: int) -> str:
        return self.line[self.tokens[start].start : self.tokens[end - 1].end]

    def _note(self, fit: Fit, wanted: Word | Slot | None) -> None:
        self.attempts.append(Attempt(*self._trying, fit, wanted))
        if len(self.attempts) > _MOST_STEPS:
            raise Refused("That line can be read in too many ways. Put its names in quotes.")

    def _sequence(self, elements: Template, fit: Fit) -> Iterator[Fit]:
        if not elements:
            yield fit
            return
        element, rest = elements[0], elements[1:]
        match element:
            case Word():
                self._note(fit, element)
                if fit.at < len(self.tokens) and is_word(self.tokens[fit.at], element):
                    yield from self._sequence(rest, Fit(fit.at + 1, fit.words + 1, fit.values))
            case Slot(field):
                for at, words, value in self._values(element, element.shape, fit):
                    yield from self._sequence(rest, Fit(at, words, {**fit.values, field: value}))
            case Options(parts):
                for n, part in enumerate(parts):
                    others = Options(parts[:n] + parts[n + 1 :])
                    for further in self._sequence(part, fit):
                        yield from self._sequence((others, *rest), further)
                yield from self._sequence(rest, fit)

    def _values(self, slot: Slot, shape: Shape, fit: Fit) -> Iterator[tuple[int, int, object]]:
        """Each way to fill a slot: where it ends, the count of words found, and the value."""
        if isinstance(shape, Flag):
            yield fit.at, fit.words, True
        elif isinstance(shape, Many):
            yield from self._list(slot, shape, fit, ())
        elif isinstance(shape, Record) and not shape.file:
            own = shape.cls.__attrs_attrs__  # type: ignore[attr-defined]
            outer = {k: v for k, v in fit.values.items() if not hasattr(own, k)}
            for inner in self._sequence(templates(shape.cls)[0], fit._replace(values=outer)):
                values = {k: v for k, v in inner.values.items() if hasattr(own, k)}
                yield inner.at, inner.words, Unbuilt(shape.cls, values)
        else:
            self._note(fit, Slot(slot.field, shape))
            if fit.at < len(self.tokens):
                for at, value in self._simple(shape, fit.at, shape is not slot.shape):
                    yield at, fit.words, value

    def _list(
        self, slot: Slot, shape: Many, fit: Fit, items: tuple[object, ...]
    ) -> Iterator[tuple[int, int, object]]:
        if len(items) == _MOST_ITEMS:
            raise Refused(f"A list in a line holds at most {_MOST_ITEMS} items.")
        for at, words, item in self._values(slot, shape.item, fit):
            comma = at < len(self.tokens) and self.tokens[at].key == ","
            if comma:
                yield from self._list(slot, shape, Fit(at + 1, words, fit.values), (*items, item))
            elif not isinstance(shape.item, Text) and not _starts_with_text(shape.item, self, at):
                yield from self._list(slot, shape, Fit(at, words + 1, fit.values), (*items, item))
            yield at, words, (*items, item)

    def _simple(self, shape: Shape, at: int, in_list: bool) -> Iterator[tuple[int, object]]:
        first = self.tokens[at]
        match shape:
            case Number():
                if number := _NUMBER.fullmatch(first.key):
                    yield at + 1, int(number[1])
            case Choice(values):
                for end in range(min(at + 4, len(self.tokens)), at, -1):
                    typed = plain(first.text if end == at + 1 else self.span(at, end))
                    found = [value for value in values if plain(value) == typed]
                    found = found or [value for value in values if plain(value).startswith(typed)]
                    if typed and len(found) == 1:
                        yield end, found[0]
            case Text(rest=rest) if rest and rest.dice:
                if starts_with_dice(text := self.span(at, len(self.tokens))):
                    yield len(self.tokens), text
            case Text(rest=rest) if rest:
                whole = first.quoted and not self.line[first.end :].strip()
                yield len(self.tokens), first.text if whole else self.line[first.start :].strip()
            case _ if first.quoted:
                yield at + 1, first.text.strip()
            case _:
                prose = isinstance(shape, Text) and shape.most > DEFAULT_LENGTH.most
                yield from self._phrases(at, prose, in_list)

    def _phrases(self, at: int, prose: bool, in_list: bool) -> Iterator[tuple[int, object]]:
        if self.tokens[at].key in (",", "+", "-", "=") or self.tokens[at].key[0] in OPEN_QUOTES:
            return
        for end in range(at, len(self.tokens)):
            token = self.tokens[end]
            if (token.quoted and not prose) or (token.key == "," and (in_list or not prose)):
                return
            if token.key != ",":
                yield end + 1, " ".join(self.span(at, end + 1).split())


def _starts_with_text(item: Shape, matcher: Matcher, at: int) -> bool:
    """Items need a comma between them, unless the next one starts with a sign or a number."""
    if at == len(matcher.tokens):
        return True
    key = matcher.tokens[at].key
    if isinstance(item, Number):
        return not _NUMBER.fullmatch(key)
    return not (isinstance(item, Record) and key in ("+", "-"))
