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
    Many,
    Number,
    Slot,
    Template,
    Text,
    Word,
    leaves,
    templates,
)
from legendlog.engine.inputs.names import either_number, plain, without_article
from legendlog.engine.syntax.formatting import usage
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
    "rolled": "LINE rolled FACE ...",
    "helped": "LINE helped by WHO",
}
_LINKS = ("the", "his", "her", "their", "its", "with", "for", "from")
"""Templates have these words, but so do ordinary names."""
_MOST_LINES = 3

Line = tuple[type[Command], Template]


def verbs_of(template: Template) -> tuple[str, ...]:
    """The spellings of the word that follows the name with which a template starts."""
    match template:
        case (Slot(), Word(spellings), *_):
            return spellings
    return ()


def makes_new(template: Template) -> bool:
    shapes = (leaf.shape for leaf in leaves(template) if isinstance(leaf, Slot))
    items = (shape.item if isinstance(shape, Many) else shape for shape in shapes)
    return any(isinstance(item, Text) and item.new for item in items)


def _words(leaf: Word | Slot) -> list[str]:
    match leaf:
        case Word(words) | Slot(shape=Choice(words)):
            return [plain(word) for word in words if len(word) > 2 and word not in _LINKS]
    return []


def _lines(game: Game[Any]) -> Iterator[Line]:
    return ((cls, template) for cls in game.commands.values() for template in templates(cls))


@cache
def _lines_by_word(game: Game[Any]) -> dict[str, list[Line]]:
    """Each word of the game's own templates, with the lines that have it."""
    found: dict[str, list[Line]] = {}
    for cls, template in (line for line in _lines(game) if not line[0].spec.common):
        for word in {word for leaf in leaves(template) for word in _words(leaf)}:
            found.setdefault(word, []).append((cls, template))
    return found


@cache
def _misleading(game: Game[Any], wire: str, counted: bool) -> frozenset[str]:
    """The words that suggest another line was meant, in what a command would put on a sheet.

    They are the game's verbs, and all words of the lines that share a verb with it. For a
    `counted` thing, they are also the words that follow a number, such as `damage`.
    """
    own = {verb for template in templates(game.commands[wire]) for verb in verbs_of(template)}
    found = {"and"}
    for _, template in _lines(game):
        parts = list(leaves(template))
        found.update(verb for verb in verbs_of(template) if verb.endswith("s"))
        if own.intersection(verbs_of(template)):
            found.update(word for part in parts if isinstance(part, Word) for word in _words(part))
        for before, part in pairwise(parts if counted else ()):
            if isinstance(before, Slot) and isinstance(before.shape, Number):
                found.update(_words(part))
    return frozenset(found)


def _terms(game: Game[Any], state: Any, who: str) -> list[str]:
    """What no tag or thing of `who` is called: the game's words, and the figures on their sheet."""
    sheet = game.projector.sheet(state, who) if who else None
    rows = (row for part in sheet.sections for row in part.rows) if sheet else ()
    figures = [row.label for row in rows if isinstance(row.value, int)]
    return [*_lines_by_word(game), *game.hooks.own_words(state), *figures]


def _among(word: str, words: Collection[str]) -> bool:
    return word in words or word.removesuffix("s") in words


def _plainest(line: Line) -> tuple[bool, bool, int]:
    """Orders lines for a refusal: ordinary before rulings, those with an amount, short ones."""
    parts = list(leaves(line[1]))
    amounts = any(isinstance(part, Slot) and isinstance(part.shape, Number) for part in parts)
    return line[0].spec.ruling, not amounts, len(parts)


def _refusal(game: Game[Any], cls: type[Command], name: str, word: str) -> Refused:
    key, literal = plain(word), f"If {quote(name)} is just a name, put it in quotes."
    if key == "and":
        return Refused(f"Give one thing on a line. {literal}")
    if _NUMBER.fullmatch(key):
        problem = f"“{word}” is a number. {literal} An amount is in digits, and stands alone."
        lines = [line for line in _lines(game) if line[0] is cls or _counts(cls, line[1])]
    else:
        problem = f"“{word}” is one of the game's own words. {literal}"
        lines = _lines_by_word(game).get(key, [])
    lines = sorted(lines, key=_plainest)
    shown = ["ruling ...: " * other.spec.ruling + usage(template) for other, template in lines]
    shown = [_ON_ANY_LINE[key]] if key in _ON_ANY_LINE else shown[:_MOST_LINES]
    return Refused("\n  ".join([f"{problem} Or else try:", *shown]) if shown else problem)


def _counts(cls: type[Command], template: Template) -> bool:
    """Whether a template has a verb of `cls`, and makes an amount of something new."""
    match template:
        case (Slot(), Word(verbs), Slot(shape=Number()), *_) if makes_new(template):
            return any(verb in verbs for own in templates(cls) for verb in verbs_of(own))
    return False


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
            term = either_number(ending, _lines_by_word(game))
        if term:
            raise _refusal(game, cls, name, term)
