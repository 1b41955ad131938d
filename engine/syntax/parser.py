"""From a line of text to the orders that it could mean. Names are resolved later, against state."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, cast

from attrs import evolve, frozen

from legendlog.engine import expressions
from legendlog.engine.declaring.command import Command, Order, Query, Quoted
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import (
    Choice,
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
from legendlog.engine.inputs.names import plain
from legendlog.engine.syntax.clauses import PREFIX, Ending, refuse_if_bare, ruling_of, split_ending
from legendlog.engine.syntax.complaints import complaint
from legendlog.engine.syntax.matcher import Fit, Matcher, Unbuilt, Values, is_word, spellings_of
from legendlog.engine.syntax.tokens import Token, tokens
from legendlog.events.errors import Refused
from legendlog.events.fields import Range

LONGEST_LINE = 25_000
_MOST_READINGS = 50
_MOST_LONG_NAMES = 8
_NAME = 300
"""No name is longer, so no more of a text is searched for a template's words."""
_FIRST_WORDS = 12
"""How far a line that shares no word with any template is searched for a misspelt one."""

_CHAT = re.compile(r"[/!]r(?:oll)?(?=[\s0-9]|d[0-9])\s*", re.IGNORECASE)
_BARE_DICE = re.compile(r"[0-9]*d[0-9]", re.IGNORECASE)
_KEYS = re.compile(r"[,/=:]|[^\s,/=:]+")
_MOST_PREFIXES = 4

_COPIES = Slot("how many", Number(Range(1, 50)))

Form = tuple[type[Command], Template]


@frozen
class Parsed:
    readings: tuple[Order, ...]
    """To be tried in order."""
    if_named: tuple[tuple[str, Order], ...] = ()
    """Readings that come first if someone has just that name, such as a foe called Secret Door."""
    problem: str = ""
    """Why there are no other readings."""
    if_known: tuple[Order, ...] = ()
    """Readings in which a name holds one of the template's words. They win if the name exists.

    The longest names come first.
    """
    line: str = ""
    """As it was typed, less its prefixes."""

    def changed(self, change: Callable[[Order], Order]) -> "Parsed":
        """The same readings, each with a change made to it."""
        return evolve(
            self,
            readings=tuple(map(change, self.readings)),
            if_named=tuple((name, change(order)) for name, order in self.if_named),
            if_known=tuple(map(change, self.if_known)),
        )

    @property
    def orders(self) -> tuple[Order, ...]:
        """The readings of all three kinds."""
        return (*self.readings, *self.if_known, *(order for _, order in self.if_named))

    @property
    def query(self) -> Query | None:
        command = self.readings[0].command if self.readings else None
        return command if isinstance(command, Query) else None


def pasted(game: Game[Any], text: str) -> Parsed | None:
    """The command that takes several lines as one text, if it recognises them.

    They may follow its own line, which then gives its other fields.
    """
    for cls in game.commands.values() if len(text.strip().splitlines()) > 1 else ():
        for field, shape in shapes(cls).items():
            if isinstance(shape, Text) and shape.pasted and shape.pasted.recognises(text):
                first, rest = text.lstrip().split("\n", 1) if "\n" in text.strip() else ("", text)
                fits = Matcher(first, tokens(first)).fits(cls, templates(cls)[0])
                values: Any = next((fit.values for fit in fits), {field: first})
                return Parsed((Order(cls(**{**values, field: f"{values[field]}\n{rest}"})),))
    return None


def _with_copies(cls: type[Command], template: Template) -> Template:
    """A game's line that brings something in takes a number first, unless it has one already."""
    match template:
        case (Word() as word, Slot(cls.spec.enters) as name, *rest) if not cls.spec.common:
            return word, Options(((_COPIES,),)), name, *rest
    return template


@cache
def forms(game: Game[Any], several: bool = False) -> tuple[list[Form], list[Form]]:
    """The templates that start with a word of their own, and those that start with a name.

    With `several`, a command that can be for several names takes a list of them, and one that
    brings something in takes a number.
    """
    every = [
        (cls, _with_copies(cls, template) if several else template)
        for cls in game.commands.values()
        for template in templates(cls, cls.spec.each if several else None)
    ]
    return (
        [form for form in every if isinstance(form[1][0], Word)],
        [form for form in every if not isinstance(form[1][0], Word)],
    )


@cache
def _index(game: Game[Any], named: bool) -> dict[str, list[int]]:
    """The places of one list of `forms`, by each one's first required word, or else by ""."""
    index: dict[str, list[int]] = {}
    for place, (_, template) in enumerate(forms(game, True)[named]):
        for spelling in next((n.spellings for n in template if isinstance(n, Word)), ("",)):
            index.setdefault(spelling, []).append(place)
    return index


def _sharing(game: Game[Any], found: list[Token], *, named: bool) -> list[Form]:
    """The forms whose first required word is among the tokens. No other form can fit."""
    index, every = _index(game, named), forms(game, True)[named]
    words = {"", *(word for key in {token.key for token in found} for word in spellings_of(key))}
    return [every[n] for n in sorted({n for word in words for n in index.get(word, ())})]


def _build(shape: Shape, value: object, folder: Path | None) -> object:
    match shape:
        case Many(item) if isinstance(value, tuple):
            return tuple(_build(item, one, folder) for one in value)
        case Record(cls) if isinstance(value, Unbuilt):
            return _record(cls, value.values, folder)
        case Record(file=file) if file:
            if folder is None:
                raise Refused("Files cannot be loaded from here.")
            return file.load(str(value), folder)
    return value


def _record(cls: type, values: Values, folder: Path | None) -> Any:
    return cls(**{key: _build(shapes(cls)[key], value, folder) for key, value in values.items()})


def _each(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def _texts(shape: Shape, value: object) -> Iterator[tuple[Text, str]]:
    match shape:
        case Text():
            yield from ((shape, one) for one in _each(value))
        case Many(item) if isinstance(value, tuple):
            for one in value:
                yield from _texts(item, one)
        case Record(cls) if isinstance(value, Unbuilt):
            for field, one in value.values.items():
                yield from _texts(shapes(cls).get(field, _COPIES.shape), one)


@cache
def _own_words(template: Template) -> Word:
    words: list[str] = []
    for leaf in leaves(template):
        match leaf:
            case Word(spellings) | Slot(shape=Choice(spellings)):
                words += spellings
    return Word(tuple(words))


def _could_be_names(fit: Fit, form: Form) -> bool:
    """Whether some of the template's words fell inside texts, all of which must be known names."""
    cls, template = form
    refs = [
        shape.ref
        for shape, text in _texts(Record(cls, None), Unbuilt(cls, fit.values))
        if not isinstance(text, Quoted)
        and any(is_word(key, _own_words(template)) for key in _KEYS.findall(plain(text[:_NAME])))
    ]
    return bool(refs) and all(ref and not ref.new for ref in refs)


class _Found(NamedTuple):
    surest: tuple[tuple[str, Order], ...]
    """Each with the name that it starts with."""
    if_known: tuple[Order, ...]
    failed: Matcher | None = None
    """If no reading is sure, the matcher whose attempts say why."""
    could_be_name: bool = False


def _order(fit: Fit, cls: type[Command], ending: Ending, folder: Path | None) -> Order:
    values, others = dict(fit.values), []
    copies = cast(int, values.pop(_COPIES.field, 1))
    if cls.spec.each and cls.spec.each in values:
        first, *others = _each(values[cls.spec.each])
        values = {**values, cls.spec.each: first}
    rolled, modifiers, helpers = ending if cls.spec.dice else Ending()
    if cls.spec.dice:
        refuse_if_bare(ending)
    command = _record(cls, values, folder)
    order = Order(command, rolled, modifiers=modifiers, helpers=helpers, each=(*others,))
    return evolve(order, copies=copies, typed=True)


def _best(
    line: str,
    whole: list[Token],
    candidates: Iterable[Form],
    folder: Path | None,
) -> _Found:
    before, ending = split_ending(line, whole)
    without_dice = Matcher(line, whole)
    with_dice = without_dice if len(before) == len(whole) else Matcher(line, before)
    fits: list[tuple[Fit, Form]] = []
    for cls, template in candidates:
        matcher = with_dice if cls.spec.dice else without_dice
        fits += [(fit, (cls, template)) for fit in matcher.fits(cls, template)]
    best = max(((fit.words, fit.choices) for fit, _ in fits), default=(-1, 0))
    # A template that found more of its words and then failed points to a slip, not to a long name.
    failed = max(
        with_dice, without_dice, key=lambda m: max([-1, *(a.fit.words for a in m.attempts)])
    )
    slip = not fits or any(attempt.fit.words > best[0] for attempt in failed.attempts)
    lesser = [(fit, form) for fit, form in fits if slip or (fit.words, fit.choices) < best]
    lesser = sorted(lesser, key=lambda found: -found[0].words)[:_MOST_READINGS]
    known = (_order(f, form[0], ending, folder) for f, form in lesser if _could_be_names(f, form))
    if_known = tuple(islice(known, _MOST_LONG_NAMES))[::-1]
    if slip:
        return _Found((), if_known, failed, bool(fits))
    surest = (
        (
            str(_each(fit.values[first.field])[0]) if isinstance(first, Slot) else "",
            _order(fit, cls, ending, folder),
        )
        for fit, (cls, (first, *_)) in fits
        if (fit.words, fit.choices) == best
    )
    return _Found(tuple(islice(surest, _MOST_READINGS)), if_known)


def _if_named(game: Game[Any], line: str, found: list[Token]) -> tuple[tuple[str, Order], ...]:
    if len(line) > 300:
        return ()
    keys = [token.key for token in found[1:]]
    possible = [
        (cls, template)
        for cls, template in _sharing(game, found[1:], named=True)
        if all(any(is_word(key, n) for key in keys) for n in template if isinstance(n, Word))
    ]
    try:
        return _best(line, found, possible, None).surest if possible else ()
    except Refused:
        return ()


def _bare(game: Game[Any], line: str, found: list[Token], folder: Path | None) -> Parsed:
    """A line without its prefixes."""
    if found[0].key == "ruling":
        problem = 'A ruling names an event, a reason and a line: ruling 42 "misread die": LINE'
        return Parsed((), _if_named(game, line, found), problem)
    leading = _sharing(game, found[:1], named=False)
    best = _best(line, found, leading or _sharing(game, found, named=True), folder)
    others = _if_named(game, line, found) if leading else ()
    problem = ""
    if failed := best.failed:
        worded, named = forms(game, True)
        if not any(attempt.fit.words for attempt in failed.attempts):
            failed = _best(line, found[:_FIRST_WORDS], [*named, *worded], None).failed or failed
        problem = complaint(game, failed, best.could_be_name)
    readings = tuple(order for _, order in best.surest)
    return Parsed(readings, others, problem, best.if_known, line[found[0].start :])


def _wrapped(order: Order, prefix: re.Match[str]) -> Order:
    if isinstance(order.command, Query):
        raise Refused(f"`{order.command.spec.wire}` only looks, so nothing goes before it.")
    if prefix.lastgroup in ("secret", "amend", "prepare"):
        flag: dict[str, Any] = {prefix.lastgroup: True}
        return evolve(order, **flag)
    return evolve(order, ruling=ruling_of(prefix))


def _check_dice(game: Game[Any], parsed: Parsed) -> None:
    """Refuse dice that no state could make right, so that a script stops before it starts."""
    match parsed:
        case Parsed((Order(command),), ()):
            texts = [
                (shape, value)
                for field, shape in shapes(type(command)).items()
                if isinstance(shape, Text) and (value := getattr(command, field))
            ]
            if "numbers" not in vars(game.hooks) or not any(shape.ref for shape, _ in texts):
                for dice in (value for shape, value in texts if shape.rest and shape.rest.dice):
                    expressions.read_typed(dice)


def parse(game: Game[Any], line: str, folder: Path | None = None) -> Parsed | None:
    """None for a blank line or a comment. Without a `folder`, no line may load a file."""
    if len(line) > LONGEST_LINE:
        raise Refused(f"A line holds at most {LONGEST_LINE:,} characters.")
    line = line.strip().lstrip("\ufeff")
    prefixes: list[re.Match[str]] = []
    start = 0
    while len(prefixes) < _MOST_PREFIXES and (prefix := PREFIX.match(line, start)):
        prefixes.append(prefix)
        start = prefix.end()
    if chat := _CHAT.match(line, start):
        line = f"{line[:start]}roll {line[chat.end() :]}"
    if not (found := tokens(line, start)):
        if prefixes:
            raise Refused(f"A line must follow “{line[:start].strip()}”.")
        return None
    quoted = tuple(token.text for token in tokens(line, 0, start) + found if token.quoted)
    parsed = _bare(game, line, found, folder)
    if not (parsed.readings or parsed.if_known) and _BARE_DICE.match(line, start):
        return parse(game, f"{line[:start]}roll {line[start:]}", folder)
    for prefix in reversed(prefixes):
        found = tokens(line, *prefix.span()) + found
        parsed = parsed.changed(partial(_wrapped, prefix=prefix))
        parsed = evolve(parsed, if_named=_if_named(game, line, found) + parsed.if_named)
    if not parsed.orders:
        raise Refused(parsed.problem)
    _check_dice(game, parsed)
    return parsed.changed(lambda order: evolve(order, quoted=quoted))
