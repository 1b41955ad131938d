"""Refusing a name that a reader would take for another."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from legendlog.engine.inputs.names import plain
from legendlog.events.errors import Refused

_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
"""What draws nothing, beyond Unicode's format characters."""
_OVERRIDES = "\u202d\u202e"
"""These turn the letters after them around."""
_STROKES = str.maketrans("I1|0", "lllO")
"""The plain characters that many fonts draw alike."""
_ACCENTS = re.compile("[\u0300-\u034e]")
_LAST_LATIN = "\u024f"


def _invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or bool(_BLANK.match(character))


def _visible(text: str) -> str:
    return "".join(c for c in text if not _invisible(c))


def _stray(name: str) -> str | None:
    """An invisible character with no job. Emoji and some scripts need joiners and selectors."""
    for at, character in enumerate(name):
        if _invisible(character):
            beside = _visible(name[:at])[-1:] + _visible(name[at:])[:1]
            if character in _OVERRIDES or all(c <= _LAST_LATIN for c in beside):
                return character
    return None


@lru_cache(maxsize=4096)
def _shape(character: str) -> str:
    """The same for all the characters that Unicode lists as confusable with each other."""
    from confusable_homoglyphs.confusables import confusables_data as alike

    near = [each["c"] for each in alike.get(character, ())]
    further = [each["c"] for other in near for each in alike.get(other, ())]
    return min(map(_visible, [character, *near, *further]))


def _skeleton(text: str) -> str:
    return plain("".join(map(_shape, unicodedata.normalize("NFKD", text))))


@lru_cache(maxsize=4096)
def _strokes(name: str) -> str | None:
    """How a name of plain letters is drawn, accents aside. None if it has any other character."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFD", name))
    return letters.translate(_STROKES) if letters.isascii() else None


def _look_alike(one: str, other: str) -> bool:
    if (ours := _strokes(one)) and (theirs := _strokes(other)):
        return ours == theirs
    from confusable_homoglyphs.categories import unique_aliases

    one, other = _visible(one), _visible(other)
    if plain(one) == plain(other):
        return True
    scripts = unique_aliases(one + other) - {"COMMON", "INHERITED"}
    if len(scripts) == 1 and scripts != {"LATIN"}:
        # Those who read a script can tell its own letters apart.
        return False
    return any(_skeleton(case(one)) == _skeleton(case(other)) for case in (str, str.lower))


def refuse_lookalike(name: str, names: Iterable[str]) -> None:
    """Names that differ only in case or accents are left to `refuse_taken`."""
    if not name.isascii() and (stray := _stray(name)):
        raise Refused(
            f"The name {_visible(name)} holds an invisible character (U+{ord(stray):04X}). "
            "Type it afresh."
        )
    others = list(names)
    if plain(name) in map(plain, others):
        return
    for other in others:
        if _look_alike(name, other):
            raise Refused(
                f"That name looks just like {other}, but is spelled with other characters. "
                "Choose one that can be told apart."
            )
