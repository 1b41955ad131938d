"""From a line of text to the orders that it could mean. Names are settled later, against state."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from legendlog.engine import expressions
from legendlog.engine.command import Command, Order, Query
from legendlog.engine.game import Game
from legendlog.engine.lines.complaints import complaint
from legendlog.engine.lines.matcher import Fit, Matcher, Unbuilt, Values, is_word
from legendlog.engine.lines.shapes import (
    Many,
    Record,
    Shape,
    Slot,
    Template,
    Text,
    Word,
    shapes,
    templates,
)
from legendlog.engine.lines.tokens import Token, tokens
from legendlog.events.common import Ruling
from legendlog.events.errors import Refused

LONGEST_LINE = 25_000
_MOST_READINGS = 50

PREFIX = re.compile(
    r"""\s*(?:
      (?P<secret> secret(?:ly)? ) (?:\s+|$)
    | (?P<amend> amend ) (?:\s+|$)
    | ruling \s+ (?:on\s+)? \#?(?P<concerns> [0-9]{1,12} ) \s*
      (?: "(?P<straight> (?:[^"]|"")+ )" \s*:? | “(?P<curly> [^”]+ )” \s*:?
        | (?P<bare> [^:"]+ ): ) \s*
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_FACE = re.compile(r"[-+]?[0-9]{1,7}")

Form = tuple[type[Command], Template]


@frozen
class Parsed:
    readings: tuple[Order, ...]
    """To be tried in order."""
    if_named: tuple[tuple[str, Order], ...] = ()
    """Readings that come first if someone has just that name, such as a foe called Secret Door."""
    problem: str = ""
    """Why there are no other readings."""

    @property
    def query(self) -> Query | None:
        command = self.readings[0].command if self.readings else None
        return command if isinstance(command, Query) else None


@cache
def forms(game: Game[Any]) -> tuple[list[Form], list[Form]]:
    """The templates that start with a word of their own, and those that start with a name."""
    every = [(cls, template) for cls in game.commands.values() for template in templates(cls)]
    return (
        [form for form in every if isinstance(form[1][0], Word)],
        [form for form in every if not isinstance(form[1][0], Word)],
    )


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
        case Text(rest=rest) if rest and rest.dice:
            return str(expressions.parse(str(value)))
    return value


def _record(cls: type, values: Values, folder: Path | None) -> Any:
    return cls(**{key: _build(shapes(cls)[key], value, folder) for key, value in values.items()})


def _split_rolled(found: list[Token]) -> tuple[list[Token], tuple[int, ...]]:
    for at in range(len(found) - 1, 0, -1):
        if found[at].key == "rolled":
            faces = [int(t.key) for t in found[at + 1 :] if _FACE.fullmatch(t.key)]
            return (found[:at], tuple(faces)) if faces else (found, ())
        if found[at].key not in (",", "and") and not _FACE.fullmatch(found[at].key):
            break
    return found, ()


def _best(
    line: str, candidates: Iterable[Form], folder: Path | None
) -> list[tuple[str, Order]] | Refused:
    """The surest readings, each with the name that it starts with, or why there is none."""
    whole = tokens(line)
    before, rolled = _split_rolled(whole)
    without_dice = Matcher(line, whole)
    with_dice = Matcher(line, before) if rolled else without_dice
    fits: list[tuple[Fit, Form]] = []
    for cls, template in candidates:
        matcher = with_dice if cls.spec.dice else without_dice
        fits += [(fit, (cls, template)) for fit in matcher.fits(cls, template)]
    words = max((fit.words for fit, _ in fits), default=-1)
    # A template that found more of its words and then failed points to a slip, not to a long name.
    failed = max(
        with_dice, without_dice, key=lambda m: max([-1, *(a.fit.words for a in m.attempts)])
    )
    if not fits or any(attempt.fit.words > words for attempt in failed.attempts):
        return Refused(complaint(failed, could_be_name=bool(fits)))
    readings = []
    for fit, (cls, template) in [found for found in fits if found[0].words == words][
        :_MOST_READINGS
    ]:
        name = fit.values[template[0].field] if isinstance(template[0], Slot) else ""
        order = Order(_record(cls, fit.values, folder), rolled if cls.spec.dice else ())
        readings.append((str(name), order))
    return readings


def _core(game: Game[Any], line: str, folder: Path | None) -> Parsed:
    worded, named = forms(game)
    first = tokens(line)[0]
    leading = [f for f in worded if isinstance(word := f[1][0], Word) and is_word(first, word)]
    found = _best(line, leading or [*named, *worded], folder)
    others = _if_named(game, line) if leading else ()
    if isinstance(found, Refused):
        return Parsed((), others, str(found))
    return Parsed(tuple(order for _, order in found), others)


def _if_named(game: Game[Any], line: str) -> tuple[tuple[str, Order], ...]:
    if len(line) > 300:
        return ()
    try:
        found = _best(line, forms(game)[1], None)
    except Refused:
        return ()
    return () if isinstance(found, Refused) else tuple(found)


def _wrapped(order: Order, prefix: re.Match[str]) -> Order:
    if isinstance(order.command, Query):
        raise Refused(f"`{order.command.spec.wire}` only looks, so nothing goes before it.")
    if prefix["secret"]:
        return evolve(order, secret=True)
    if prefix["amend"]:
        return evolve(order, amend=True)
    reason = prefix["straight"] or prefix["curly"] or prefix["bare"]
    return evolve(order, ruling=Ruling(int(prefix["concerns"]), reason.replace('""', '"').strip()))


def _parse(game: Game[Any], line: str, folder: Path | None, prefixes: int) -> Parsed:
    prefix = PREFIX.match(line) if prefixes else None
    if not prefix:
        if tokens(line)[0].key == "ruling":
            problem = 'A ruling names an event, a reason and a line: ruling 42 "misread die": LINE'
            return Parsed((), _if_named(game, line), problem)
        return _core(game, line, folder)
    rest = line[prefix.end() :]
    if not tokens(rest):
        raise Refused(f"A line must follow “{line.strip()}”.")
    inner = _parse(game, rest, folder, prefixes - 1)
    return Parsed(
        tuple(_wrapped(order, prefix) for order in inner.readings),
        _if_named(game, line) + tuple((n, _wrapped(order, prefix)) for n, order in inner.if_named),
        inner.problem,
    )


def parse(game: Game[Any], line: str, folder: Path | None = None) -> Parsed | None:
    """None for a blank line or a comment. Without a `folder`, no line may load a file."""
    if len(line) > LONGEST_LINE:
        raise Refused(f"A line holds at most {LONGEST_LINE:,} characters.")
    line = line.strip().lstrip("\ufeff")
    if not tokens(line):
        return None
    parsed = _parse(game, line, folder, prefixes=3)
    if not (parsed.readings or parsed.if_named):
        raise Refused(parsed.problem)
    return parsed
