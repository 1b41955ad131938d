"""Fitting a line's tokens to templates, by backtracking.

The attempts that it notes on the way give both the error messages and the completions.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from legendlog.engine.declaring.command import Quoted, Ref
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
    leaves,
    shapes,
    templates,
)
from legendlog.engine.expressions import starts_with_dice
from legendlog.engine.inputs.names import plain
from legendlog.engine.syntax.tokens import Token
from legendlog.events.errors import Refused
from legendlog.events.fields import DEFAULT_LENGTH

Values = Mapping[str, object]

_MOST_STEPS = 7_000
_ROOM_TO_OVERRUN = 60
_MOST_ITEMS = 100
_NUMBER = re.compile(r"#?([-+]?[0-9]{1,15})")
_SIGNED = re.compile(r"[-+][0-9]+")
_ARTICLES = ("a", "an", "the")
"""Any name may start with one, so it makes no reading surer."""
SIGNS = ("+", "-")
OPEN_QUOTES = ('"', "“", "„", "«")


class Fit(NamedTuple):
    """How far a template has got."""

    at: int
    words: int
    """How many of the template's own words were found: the more, the surer the reading."""
    values: Values
    choices: int = 0
    """How many numbers and whole choices were typed. It settles a tie in `words`."""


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


def spellings_of(key: str) -> tuple[str, ...]:
    """The template words that a typed word can be. A verb may be plural: `goblins take 5 hp`."""
    return (key, "is") if key == "are" else (key, f"{key}s") if len(key) > 2 else (key,)


def is_word(key: str, word: Word) -> bool:
    return any(spelling in word.spellings for spelling in spellings_of(key))


class Matcher:
    def __init__(self, line: str, tokens: list[Token]) -> None:
        self.line = line
        self.tokens = tokens
        self.attempts: list[Attempt] = []
        self._stops: dict[tuple[str, ...], list[int]] = {}

    def fits(self, cls: type, template: Template) -> Iterator[Fit]:
        self._trying, self._signed = (cls, template), _is_signed(template)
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

    def _key(self, at: int) -> str | None:
        return self.tokens[at].key if at < len(self.tokens) else None

    def _sequence(self, elements: Template, fit: Fit) -> Iterator[Fit]:
        if not elements:
            yield fit
            return
        element, rest = elements[0], elements[1:]
        match element:
            case Word():
                self._note(fit, element)
                if fit.at < len(self.tokens) and is_word(self.tokens[fit.at].key, element):
                    telling = self.tokens[fit.at].key not in _ARTICLES
                    further = Fit(fit.at + 1, fit.words + telling, fit.values, fit.choices)
                    yield from self._sequence(rest, further)
            case Slot(field, shape):
                for (at, words, values, choices), value in self._values(element, shape, fit):
                    earlier = values.get(field)
                    if isinstance(earlier, tuple) and isinstance(value, tuple):
                        value = earlier + value
                    yield from self._sequence(
                        rest, Fit(at, words, {**values, field: value}, choices)
                    )
            case Options(parts):
                for further in self._options(parts, (), fit):
                    yield from self._sequence(rest, further)

    def _options(
        self, parts: tuple[Template, ...], resumable: tuple[Template, ...], fit: Fit
    ) -> Iterator[Fit]:
        """A bare signed list may go on after another part: `+rope burning pole -fog`."""
        for n, part in enumerate(parts):
            others = parts[:n] + parts[n + 1 :] + resumable
            again = (part,) if self._signed and _is_bare_list(part) else ()
            for further in self._sequence(part, fit):
                yield from self._options(others, again, further)
        yield fit

    def _values(self, slot: Slot, shape: Shape, fit: Fit) -> Iterator[tuple[Fit, object]]:
        """Each way to fill a slot: how far that gets, and the value."""
        if isinstance(shape, Flag):
            yield fit, True
        elif isinstance(shape, Many):
            if self._key(fit.at) == "," and self._key(fit.at + 1) in SIGNS:
                fit = fit._replace(at=fit.at + 1)
            yield from self._list(slot, shape, fit, ())
        elif isinstance(shape, Record) and not shape.file:
            own = shapes(shape.cls)
            outer = {k: v for k, v in fit.values.items() if k not in own}
            for inner in self._sequence(templates(shape.cls)[0], fit._replace(values=outer)):
                values = {k: v for k, v in inner.values.items() if k in own}
                yield inner._replace(values=fit.values), Unbuilt(shape.cls, values)
        else:
            self._note(fit, Slot(slot.field, shape))
            if fit.at < len(self.tokens):
                for at, value in self._simple(shape, fit.at, shape is not slot.shape):
                    whole = isinstance(shape, Number) or (
                        isinstance(shape, Choice)
                        and (
                            plain(self.span(fit.at, at)).removesuffix("s")
                            == plain(str(value)).removesuffix("s")
                        )
                    )
                    yield Fit(at, fit.words, fit.values, fit.choices + whole), value

    def _list(
        self, slot: Slot, shape: Many, fit: Fit, items: tuple[object, ...]
    ) -> Iterator[tuple[Fit, object]]:
        if len(items) == _MOST_ITEMS:
            raise Refused(f"A list in a line holds at most {_MOST_ITEMS} items.")
        for further, item in self._values(slot, shape.item, fit):
            so_far, after = (*items, item), self._key(further.at)
            if after == ",":
                further = further._replace(at=further.at + 1)
                yield from self._list(slot, shape, further, so_far)
            elif _opens(shape.item, after):
                yield from self._list(slot, shape, further, so_far)
            yield further, so_far

    def _simple(self, shape: Shape, at: int, in_list: bool) -> Iterator[tuple[int, object]]:
        first = self.tokens[at]
        match shape:
            case Number(bounds):
                number = _NUMBER.fullmatch(first.key)
                if number and (bounds.low < 0 or first.key[0] != "+"):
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
                yield (
                    len(self.tokens),
                    Quoted(first.text) if whole else self.line[first.start :].strip(),
                )
            case _ if first.quoted:
                yield at + 1, Quoted(first.text.strip())
            case Text(ref=Ref(unlike_dice=True)) if starts_with_dice(self.line[first.start :]):
                return
            case _:
                most = shape.most if isinstance(shape, Text) else DEFAULT_LENGTH.most
                for end in self._phrase_ends(at, most, in_list):
                    words = self.span(at, end)
                    too_long = len(words) > most + _ROOM_TO_OVERRUN
                    yield end, words if too_long else " ".join(words.split())

    def _phrase_ends(self, at: int, most: int, in_list: bool) -> Iterator[int]:
        """Where unquoted words could end. Far past `most` characters, only the last counts."""
        first = self.tokens[at]
        if first.key in (",", "=", "/", *SIGNS) or first.key[0] in OPEN_QUOTES:
            return
        stops: tuple[str, ...] = ("", ",", *SIGNS) if self._signed else ("", ",")
        if most > DEFAULT_LENGTH.most:
            stops = (",",) if in_list else ()
        last = self._next_stop(at, stops)
        for end in range(at, last):
            token = self.tokens[end]
            if token.start - first.start > most + _ROOM_TO_OVERRUN:
                yield last
                return
            if token.key != ",":
                yield end + 1

    def _next_stop(self, at: int, stops: tuple[str, ...]) -> int:
        """The first token from `at` on that is one of `stops`. `+2` counts as its sign."""
        if stops not in self._stops:
            keys = (t.key[0] if _SIGNED.fullmatch(t.key) else t.key for t in self.tokens)
            found = [n for n, key in enumerate(keys) if key in stops]
            self._stops[stops] = [*found, len(self.tokens)]
        return self._stops[stops][bisect_left(self._stops[stops], at)]


@cache
def _is_signed(template: Template) -> bool:
    """Whether it has a phrase that opens with + or -, so that a sign ends the words before it."""
    for leaf in leaves(template):
        match leaf:
            case Slot(shape=Record(cls, None) | Many(Record(cls, None))):
                match templates(cls)[0][0]:
                    case Slot(shape=Choice(values)) if "+" in values:
                        return True
    return False


def _is_bare_list(part: Template) -> bool:
    match part:
        case (Slot(shape=Many(Record())),):
            return True
    return False


def _opens(item: Shape, key: str | None) -> bool:
    """Items need a comma between them, unless the next one starts with a sign or a number."""
    if isinstance(item, Number):
        return bool(key and _NUMBER.fullmatch(key))
    return isinstance(item, Record) and key in SIGNS
