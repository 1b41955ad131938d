"""What could come next in a half-typed line."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import Choice, Slot, Text, Word, shapes
from legendlog.engine.inputs.names import matches, plain
from legendlog.engine.syntax.clauses import PREFIX
from legendlog.engine.syntax.formatting import typed
from legendlog.engine.syntax.matcher import OPEN_QUOTES, Attempt, Matcher
from legendlog.engine.syntax.parser import forms
from legendlog.engine.syntax.resolving import candidates, resolve_name, suitable
from legendlog.engine.syntax.tokens import tokens
from legendlog.events.errors import Refused

_LONGEST = 400


class Completion(NamedTuple):
    text: str
    replaces: int
    """How many characters before the cursor it takes the place of."""
    kind: str


def _names_so_far(game: Game[Any], state: Any, attempt: Attempt) -> dict[str, object] | None:
    """The fields read so far with their names made exact, or None if one names nothing."""
    earlier: dict[str, object] = {}
    for field, value in attempt.fit.values.items():
        shape = shapes(attempt.cls).get(field)
        if isinstance(shape, Text) and shape.ref:
            try:
                value = resolve_name(game, state, shape.ref, str(value), earlier)
            except (Refused, KeyError):
                return None
        earlier[field] = value
    return earlier


def _offers(
    game: Game[Any], state: Any, attempt: Attempt, partial: str
) -> Iterator[tuple[str, str]]:
    if (earlier := _names_so_far(game, state, attempt)) is None:
        return
    match attempt.wanted:
        case Word((word, *_)) if word.startswith(plain(partial)):
            yield word, ""
        case Slot(field, Choice(values)):
            yield from ((v, field) for v in values if plain(v).startswith(plain(partial)))
        case Slot(shape=Text(ref=ref)) if ref and (not ref.of or ref.of in earlier):
            names = candidates(game, state, ref, str(earlier.get(ref.of, "")))
            for name in matches(partial, suitable(state, ref, names, earlier), ref.fragment):
                yield typed(game, name), ref.noun


def complete(game: Game[Any], state: Any, line: str) -> list[Completion]:
    """Completions for a line whose cursor is at its end."""
    while (prefix := PREFIX.match(line)) and prefix[0][-1].isspace():
        line = line[prefix.end() :]
    if len(line) > _LONGEST:
        return []
    found = tokens(line)
    matcher = Matcher(line, found)
    worded, named = forms(game)
    try:
        for cls, template in (*named, *worded):
            for _ in matcher.fits(cls, template):
                pass
    except Refused:
        return []
    fresh = not found or line[-1].isspace() or found[-1].key in (",", "+", "-")
    offers: dict[str, Completion] = {}
    surest: dict[int, int] = {}
    for attempt in matcher.attempts:
        surest[attempt.fit.at] = max(surest.get(attempt.fit.at, 0), attempt.fit.words)
    for attempt in matcher.attempts:
        at = attempt.fit.at
        if (at < len(found) or fresh) and attempt.fit.words == surest[at]:
            partial = line[found[at].start :] if at < len(found) else ""
            if fresh and partial and not isinstance(attempt.wanted, Slot):
                continue
            bare = partial.lstrip("".join(OPEN_QUOTES))
            for text, kind in _offers(game, state, attempt, bare):
                if not (fresh and plain(text.strip('"')) == plain(bare)):
                    offers.setdefault(text, Completion(text, len(partial), kind))
    if len(found) <= 1 and not (found and fresh):
        for word in ("secret", "amend", "ruling", "prepare"):
            if word.startswith(plain(line)):
                offers[word] = Completion(word, len(line.lstrip()), "")
    return list(offers.values())
