"""Saying why a line fits no template."""

import re
from difflib import get_close_matches

from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.shapes import Choice, Number, Options, Slot, Template, Text, Word
from legendlog.engine.syntax.formatting import usage
from legendlog.engine.syntax.matcher import OPEN_QUOTES, SIGNS, Attempt, Matcher
from legendlog.engine.syntax.own_words import makes_new, verbs_of
from legendlog.projections.wording import listed

_MOST_COMPARED = 1_500


def _wanted(element: Word | Slot) -> list[str]:
    match element:
        case Word(spellings):
            return [f"“{spellings[0]}”"]
        case Slot(shape=Choice(values)):
            return list(values)
        case Slot(field, Number()):
            return [f"a number ({field.replace('_', ' ')})"]
        case Slot(shape=Text(rest=rest)) if rest and rest.dice:
            return ["dice such as 2d6+1"]
    return [element.field.upper()]


def _slip(matcher: Matcher, attempts: list[Attempt]) -> tuple[Attempt, str] | None:
    """The attempt whose word looks most like what was typed in its place."""
    distinct = {(attempt.fit.at, attempt.wanted): attempt for attempt in reversed(attempts)}
    nearest = [*reversed(distinct.values())][:_MOST_COMPARED]
    for cutoff in (0.9, 0.8, 0.7):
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


def _making(attempts: list[Attempt], named: list[tuple[type[Command], Template]]) -> str:
    """The lines that make something new, and that share a verb with the nearest templates."""
    verbs = {v for attempt in attempts for v in verbs_of(attempt.template)}
    tried = {attempt.cls for attempt in attempts}
    lines = (
        usage(tuple(n for n in template if not isinstance(n, Options))).replace(", ...", "", 1)
        for cls, template in named
        if cls not in tried and verbs.intersection(verbs_of(template)) and makes_new(template)
    )
    shown = list(dict.fromkeys(lines))[:2]
    return f"\n  For something new: {listed(shown, 'or')}" if shown else ""


def complaint(
    matcher: Matcher, could_be_name: bool, named: list[tuple[type[Command], Template]]
) -> str:
    """What is wrong with a line, and the nearest right one. `named` are the game's other lines."""
    found = matcher.tokens
    if any(token.key.startswith(OPEN_QUOTES) for token in found):
        return "A quotation mark is opened and never closed."
    words = max((attempt.fit.words for attempt in matcher.attempts), default=0)
    attempts = [attempt for attempt in matcher.attempts if attempt.fit.words == words]
    if slip := _slip(matcher, attempts):
        attempt, word = slip
        problem = f"“{found[attempt.fit.at].text}” is not understood here. Did you mean “{word}”?"
        if not words:
            return problem
    elif not words:
        return "That is not a line that this game knows. `help` lists them."
    else:
        at = max(attempt.fit.at for attempt in attempts)
        stuck = [attempt for attempt in attempts if attempt.fit.at == at]
        attempt = stuck[0]
        wanted = dict.fromkeys(w for a in stuck if a.wanted for w in _wanted(a.wanted))
        if at < len(found) and wanted.keys() >= set(SIGNS) and found[at].text[:1] not in ",=+-":
            problem = f"“{matcher.span(at, len(found)):.80}” needs + or - in front."
        elif any(a.wanted is None for a in stuck):
            problem = f"“{matcher.span(at, len(found)):.80}” is not understood here."
        elif at == len(found):
            problem = f"The line stops short: it needs {listed(list(wanted)[:8], 'or')}."
        else:
            problem = f"“{found[at].text}” stands where {listed(list(wanted)[:8], 'or')} should."
    assert issubclass(attempt.cls, Command)
    if attempt.cls.spec.dice and re.fullmatch("[-+][0-9]+", found[-1].key):
        problem += f" A one-off modifier needs its reason: {found[-1].key} for REASON."
    elif could_be_name:
        problem += " If those words are one name or phrase, put it in quotes."
    example = "".join(f"\n  For example: {line}" for line in attempt.cls.spec.examples[:1])
    return f"{problem}\n  The line is: {usage(attempt.template)}{example}{_making(attempts, named)}"
