"""Saying why a line fits no template."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import chain
from typing import Any

from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import (
    Choice,
    Number,
    Slot,
    Text,
    Word,
    item_of,
    shapes,
    templates,
)
from legendlog.engine.inputs.names import plain, singulars
from legendlog.engine.syntax.formatting import example
from legendlog.engine.syntax.matcher import OPEN_QUOTES, SIGNS, Attempt, Matcher, spellings_of
from legendlog.engine.syntax.own_words import commands_by_word, verbs_of
from legendlog.projections.wording import listed

_MOST_COMPARED = 1_500
_QUOTES = "If some of those words are one name or phrase, put it in quotes."
_UNKNOWN = "That is not a line that this game knows."


def _wanted(element: Word | Slot | None) -> list[str]:
    """What a field takes. An example shows a missing word of the template better."""
    match element:
        case Slot(shape=Choice(values)):
            return list(values)
        case Slot(field, Number()):
            return [f"a number ({field.replace('_', ' ')})"]
        case Slot(shape=Text(rest=rest)) if rest and rest.dice:
            return ["dice such as 2d6+1"]
        case Slot(field):
            return [field.upper()]
    return []


def _slip(matcher: Matcher, attempts: list[Attempt]) -> tuple[Attempt, str] | None:
    """The attempt whose word looks most like what was typed in its place."""
    distinct = {(attempt.fit.at, attempt.wanted): attempt for attempt in reversed(attempts)}
    nearest = [*reversed(distinct.values())][:_MOST_COMPARED]
    # With no word of a template found, only a close likeness counts: `juno` is not `undo`.
    for cutoff in (0.9, 0.8, 0.7) if any(a.fit.words for a in nearest) else (0.9, 0.8):
        for attempt in nearest:
            match attempt.wanted:
                case Word(words) | Slot(shape=Choice(words)) if attempt.fit.at < len(
                    matcher.tokens
                ):
                    typed = matcher.tokens[attempt.fit.at].key
                    close = get_close_matches(typed, words, 1, cutoff)
                    if close and typed not in words:
                        return attempt, close[0]
    return None


def _making(game: Game[Any], tried: list[Attempt]) -> Iterator[type[Command]]:
    """The commands that make something new, with a verb that the `tried` templates also have."""
    verbs = {verb for attempt in tried for verb in verbs_of(attempt.template)}
    for cls in game.commands.values():
        own = map(item_of, shapes(cls).values())
        shares = any(verbs.intersection(verbs_of(template)) for template in templates(cls))
        if shares and any(isinstance(shape, Text) and shape.new for shape in own):
            yield cls


def unknown(game: Game[Any], line: str, first: Iterable[type[Command]] = ()) -> str:
    """Say that a line is not known, and show the `first` commands or those with its rarest word."""
    words = {word for key in plain(line).split() for word in (*spellings_of(key), *singulars(key))}
    sharing = sorted((commands_by_word(game).get(word, []) for word in sorted(words)), key=len)
    nearest = dict.fromkeys(chain(first, *sharing))
    shown = "".join(f"\n  {example(cls, words)}" for cls in [*nearest][:2])
    return f"{_UNKNOWN} The nearest:{shown}" if shown else f"{_UNKNOWN} `help` lists them."


def complaint(game: Game[Any], matcher: Matcher, could_be_name: bool) -> str:
    """What is wrong with a line, and an example of the nearest right one."""
    found = matcher.tokens
    if any(token.key.startswith(OPEN_QUOTES) for token in found):
        return "A quotation mark is opened and never closed."
    words = max((attempt.fit.words for attempt in matcher.attempts), default=0)
    attempts = [attempt for attempt in matcher.attempts if attempt.fit.words == words]
    line, advice = matcher.span(0, len(found)), ""
    if slip := _slip(matcher, attempts):
        attempt, word = slip
        problem = f"“{found[attempt.fit.at].text}” is not understood here. Did you mean “{word}”?"
        if not words:
            return problem
    elif not words:
        return unknown(game, line)
    else:
        at = max(attempt.fit.at for attempt in attempts)
        stuck = [attempt for attempt in attempts if attempt.fit.at == at]
        attempt = stuck[0]
        wanted = [*dict.fromkeys(each for a in stuck for each in _wanted(a.wanted))]
        if at < len(found) and {*wanted} >= {*SIGNS} and found[at].text[:1] not in ",=+-":
            problem = f"“{matcher.span(at, len(found)):.80}” needs + or - in front."
        elif any(a.wanted is None for a in stuck):
            problem = f"“{matcher.span(at, len(found)):.80}” is not understood here."
        elif not wanted:
            assert issubclass(attempt.cls, Command)
            nearest = attempt.cls, *_making(game, attempts)
            return unknown(game, line, nearest) + f"\n{_QUOTES}" * could_be_name
        elif at == len(found):
            problem = f"The line stops short: it needs {listed(wanted[:8], 'or')}."
        else:
            problem = f"“{found[at].text}” stands where {listed(wanted[:8], 'or')} should."
    assert issubclass(attempt.cls, Command)
    if attempt.cls.spec.dice and re.fullmatch("[-+][0-9]+", found[-1].key):
        advice = f" A one-off modifier needs its reason: {found[-1].key} for REASON."
    elif could_be_name:
        advice = f" {_QUOTES}"
    return f"{problem}{advice}\n  For example: {example(attempt.cls, plain(line).split())}"
