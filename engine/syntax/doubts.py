"""Free text that was probably meant as something else. Quotes always force the literal reading."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import Choice, Slot, Template, Text, Word, leaves, templates
from legendlog.engine.inputs.names import plain, same, singulars
from legendlog.engine.syntax.formatting import usage
from legendlog.engine.syntax.tokens import quote
from legendlog.events.errors import Refused
from legendlog.projections.wording import listed

_LONGEST_NAME = 120
_MOST_LINES = 4
_SMALL_WORDS = frozenset(
    "the and with for from into then until after against without because has have".split()  # noqa: SIM905
)
_NUMBER = re.compile(r"[-+]?[0-9]+")
_AMOUNT = re.compile(r"[0-9]+|[0-9]*d[0-9]+([-+][0-9]+)?")

Line = tuple[type[Command], Template]


@cache
def _own_words(game: Game[Any]) -> dict[str, list[Line]]:
    """Each word that the game's lines have, with those lines."""
    found: dict[str, list[Line]] = {}
    for cls in (cls for cls in game.commands.values() if not cls.spec.common):
        for template in templates(cls):
            for leaf in leaves(template):
                match leaf:
                    case Word(words) | Slot(shape=Choice(words)):
                        for word in {*map(plain, words)} - _SMALL_WORDS:
                            if len(word) > 2 and (cls, template) not in found.get(word, ()):
                                found.setdefault(word, []).append((cls, template))
    return found


def _right_lines(game: Game[Any], word: str) -> str:
    lines = _own_words(game).get(word, [])
    counting = [line for line in lines if _counts(word, [line])] or lines
    counting = sorted(counting, key=lambda line: (line[0].spec.ruling, len([*leaves(line[1])])))
    shown = ["ruling ...: " * cls.spec.ruling + usage(template) for cls, template in counting]
    return "".join(f"\n  {line}" for line in shown[:_MOST_LINES])


def _is_number(leaf: Word | Slot) -> bool:
    return isinstance(leaf, Slot) and hasattr(leaf.shape, "range")


def _refusal(game: Game[Any], text: str, word: str) -> Refused:
    lines = _right_lines(game, word)
    return Refused(
        f"“{word}” is one of the game's own words. If {quote(text)} is just a name, put it in "
        f"quotes.{' Or else try:' if lines else ' A ruling can set a figure.'}{lines}"
    )


def refuse_if_the_games_own(game: Game[Any], thing: str, figures: Iterable[str]) -> None:
    """For what is counted: `3 fame` is no sack of fame."""
    choices = {w for w, lines in _own_words(game).items() if _counts(w, lines)}
    known = choices | {*map(plain, figures)}
    for text in (thing, thing.split()[0]):
        for form in map(plain, (text, *singulars(text))):
            if form in known:
                raise _refusal(game, thing, form)


def _counts(word: str, lines: list[Line]) -> bool:
    """Whether a word stands beside a number in some line, as a figure's name does."""
    for _, template in lines:
        parts = [n for n in leaves(template) if not (isinstance(n, Word) and "to" in n.spellings)]
        for at, leaf in enumerate(parts):
            match leaf:
                case Slot(shape=Choice(words)) if word in map(plain, words):
                    beside = parts[max(0, at - 1) : at + 2]
                case Word(words) if word in words:
                    beside = parts[max(0, at - 1) : at]
                case _:
                    continue
            if any(map(_is_number, beside)):
                return True
    return False


def refuse_if_doubtful(game: Game[Any], shape: Text, text: str, known: Iterable[str]) -> None:
    """For unquoted words that are about to become a new name."""
    if shape.rest or shape.most > _LONGEST_NAME:
        return
    words = text.split()
    counted = [
        word for before, word in zip(["and", *words], words[:-1], strict=False) if before == "and"
    ]
    if (shape.called or (shape.ref and shape.ref.new)) and any(map(_AMOUNT.fullmatch, counted)):
        raise Refused(
            f"{quote(text)} holds an amount, which would become part of a name. Give one whole "
            "number on a line, and roll any dice first. If it is just a name, put it in quotes."
        )
    for pair in zip(words, words[1:], strict=False):  # noqa: RUF007
        for word, other in (pair, pair[::-1]):
            if word.islower() and _NUMBER.fullmatch(other) and plain(word) in _own_words(game):
                raise _refusal(game, text, plain(word))
    if shape.ref and shape.ref.near and not same(text, known := list(known)):
        wanted = set(plain(text).split())
        if close := [name for name in known if wanted < set(plain(name).split())]:
            raise Refused(
                f"“{text}” is close to {listed(close, 'or')}. For that one, type "
                f"{quote(close[0])}. For a new one, type {quote(text)} in quotes."
            )
