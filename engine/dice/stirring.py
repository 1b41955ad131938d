"""The plain form of a stir's words, which leaves a referee no other way to spell them."""

import re
import unicodedata

_DRAW_NOTHING = "\u115f\u1160"
"""The only letters that are invisible."""
_ONE_ALPHABET = re.compile(
    "[\x00-\u017f]+|[0-9\u0370-\u03ff]+|[0-9\u0400-\u052f]+|[0-9\u0180-\u036f\u0530-\U0010ffff]+"
)


def plain_words(said: str) -> str:
    """The letters and digits of some words, in lower case and without accents."""
    lower = "".join(each.upper().lower() for each in unicodedata.normalize("NFKD", said))
    letters = (each for each in lower if unicodedata.category(each)[0] in "LN")
    return unicodedata.normalize("NFKD", "".join(c for c in letters if c not in _DRAW_NOTHING))


def is_plain(text: str) -> bool:
    """Whether text may stand in a stir. It keeps to one alphabet, as some share shapes."""
    return text == plain_words(text) and bool(_ONE_ALPHABET.fullmatch(text))
