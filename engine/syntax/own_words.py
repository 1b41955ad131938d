"""The one refusal for a new name that holds a number or one of the game's own words.

Which words are the game's own is worked out from its templates. Quotes allow any name.
"""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from legendlog.engine.declaring.command import Command, New
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import (
    Choice,
    Number,
    Slot,
    Template,
    Word,
    leaves,
    templates,
)
from legendlog.engine.inputs.names import either_number, plain, without_article
from legendlog.engine.syntax.formatting import example
from legendlog.engine.syntax.tokens import quote
from legendlog.events.errors import Refused

_NUMBER = re.compile(
    r"(.*\W)?[dx]?[0-9].*"
    r"|(twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(-\w+)?|one|two|three|four"
    r"|five|six|seven|eight|nine|ten|eleven|twelve|(thir|four|fif|six|seven|eigh|nine)teen"
    r"|dozen|hundred|thousand"
)
_ON_ANY_LINE = {
    "secret": "secret LINE",
    "secretly": "secret LINE",
    "rolled": "LINE rolled 3 5",
    "helped": "LINE helped by WHO",
}
_LINKS = ("the", "his", "her", "their", "its", "with", "for", "from")
"""Templates have these words, but so do ordinary names."""

Line = tuple[type[Command], Template]


class NeedsQuotes(Refused):
    """A new name is refused only because it is not in quotes, as its `advice` says."""

    advice = ""


def verbs_of(template: Template) -> tuple[str, ...]:
    """The spellings of the word that follows the name with which a template starts."""
    match template:
        case (Slot(), Word(spellings), *_):
            return spellings
    return ()


def _words(leaf: Word | Slot) -> list[str]:
    match leaf:
        case Word(words) | Slot(shape=Choice(words)):
            return [plain(word) for word in words if len(word) > 2 and word not in _LINKS]
    return []


def _lines(game: Game[Any]) -> Iterator[Line]:
    return ((cls, template) for cls in game.commands.values() for template in templates(cls))


@cache
def commands_by_word(game: Game[Any]) -> dict[str, list[type[Command]]]:
    """Each word of the game's templates, with the commands that have it. Rulings come last."""
    found: dict[str, list[type[Command]]] = {}
    for cls in sorted(game.commands.values(), key=lambda cls: cls.spec.ruling):
        for word in {w for each in templates(cls) for leaf in leaves(each) for w in _words(leaf)}:
            found.setdefault(word, []).append(cls)
    return found


@cache
def _game_words(game: Game[Any]) -> list[str]:
    """Those of the words that some line of the game's own has."""
    found = commands_by_word(game).items()
    return [word for word, commands in found if not all(cls.spec.common for cls in commands)]


@cache
def _misleading(game: Game[Any], wire: str, counted: bool) -> frozenset[str]:
    """The words that suggest another line was meant, in what a command would put on a sheet.

    They are the game's verbs, and all words of the lines that share a verb with it. The
    words that follow a number, such as `damage` or `round`, mislead only in a `counted` thing.
    """
    own = {verb for template in templates(game.commands[wire]) for verb in verbs_of(template)}
    found = {"and"}
    for _, template in _lines(game):
        parts = list(leaves(template))
        found.update(verb for verb in verbs_of(template) if verb.endswith("s"))
        units = [
            part
            for before, part in pairwise(parts)
            if isinstance(before, Slot) and isinstance(before.shape, Number)
        ]
        if own.intersection(verbs_of(template)):
            others = (part for part in parts if isinstance(part, Word) and part not in units)
            found.update(word for part in others for word in _words(part))
        if counted:
            found.update(word for part in units for word in _words(part))
    return frozenset(found)


def _terms(game: Game[Any], state: Any, who: str) -> list[str]:
    """What no tag or thing of `who` is called: the game's words, and the figures on their sheet."""
    sheet = game.projector.sheet(state, who) if who else None
    rows = (row for part in sheet.sections for row in part.rows) if sheet else ()
    figures = [row.label for row in rows if isinstance(row.value, int)]
    return [*_game_words(game), *game.hooks.own_words(state), *figures]


def _among(word: str, words: Collection[str]) -> bool:
    return word in words or word.removesuffix("s") in words


def _refusal(game: Game[Any], cls: type[Command], name: str, word: str) -> NeedsQuotes:
    key, advice = plain(word), f"If {quote(name)} is just a name, put it in quotes."
    if key == "and":
        refusal = NeedsQuotes(f"Give one thing on a line. {advice}")
    elif _NUMBER.fullmatch(key):
        problem = f"“{word}” is a number. {advice} An amount is in digits, and stands alone."
        lines = [f"For example: {line}" for line in cls.spec.examples if re.search("[0-9]", line)]
        refusal = NeedsQuotes("\n  ".join([problem, *lines[:1]]))
    else:
        lines = [example(cls, [key]) for cls in commands_by_word(game).get(key, ())]
        lines.sort(key=lambda line: key not in line)
        lines = [_ON_ANY_LINE[key]] if key in _ON_ANY_LINE else lines[:2]
        problem = f"“{word}” is one of the game's own words. {advice}"
        refusal = NeedsQuotes("\n  ".join([problem + " Or else try:" * bool(lines), *lines]))
    refusal.advice = "" if name.isdecimal() else advice
    return refusal


def refuse_own_words(
    game: Game[Any], state: Any, cls: type[Command], new: New, name: str, who: str
) -> None:
    """Refuse the unquoted `name` of something that `cls` would make, for the sheet of `who`.

    A tag or a thing may not be one of those words, and a thing may not end in one: `minor wound`.
    A word with a capital is taken to be part of a name, as in `Secret Door` or `Seven Oaks`.
    """
    counted = new.kind == "counted"
    misleading = () if new.kind == "name" else _misleading(game, cls.spec.wire, counted)
    for word in name.split():
        if _NUMBER.fullmatch(word) or word in _ON_ANY_LINE or _among(word, misleading):
            raise _refusal(game, cls, name, word)
    if counted:
        game.hooks.check_counted(state, name)
    if new.kind != "name":
        ending = name.split()[-1]
        term = either_number(without_article(name), _terms(game, state, who))
        if not term and new.kind != "tag" and ending.islower():
            term = either_number(ending, _game_words(game))
        if term:
            raise _refusal(game, cls, name, term)
