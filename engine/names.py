"""Matching what was typed to a known name."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from legendlog.events.errors import Refused
from legendlog.projections.wording import listed

_PLAIN = str.maketrans("‘’ʼ`´‐‑–—−", "'''''-----")
_MOST_LISTED = 12


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Text without its letter case, accents, typographic marks or extra spaces."""
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN).casefold())
    return " ".join("".join(c for c in letters if not "\u0300" <= c <= "\u036f").split())


def same(typed: str, names: Iterable[str]) -> str | None:
    """The name that differs from `typed` in nothing that matters."""
    key = plain(typed)
    return next((name for name in names if plain(name) == key), None)


def matches(typed: str, names: Iterable[str], fragment: bool = False) -> list[str]:
    """The names that fit best: whole, else by prefix, else by a later word's, else anywhere."""
    key = plain(typed)
    keys = {name: plain(name) for name in names}
    if typed in keys:
        return [typed]
    found = (
        [name for name, known in keys.items() if known == key]
        or [name for name, known in keys.items() if known.startswith(key)]
        or [name for name, known in keys.items() if f" {key}" in known.replace("-", " ")]
        or [name for name, known in keys.items() if f" {key}" in known]
    )
    if found or not fragment:
        return found
    return [name for name, known in keys.items() if all(word in known for word in key.split())]


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the closest name, or else lists them. It starts with a space."""
    names = list(dict.fromkeys(names))
    spellings = {word: name for name in names for word in plain(name).split()}
    spellings |= {plain(name): name for name in names}
    if close := get_close_matches(plain(typed), spellings, n=1):
        return f" Did you mean {spellings[close[0]]}?"
    return f" Choose from {listed(names, 'or')}." if 0 < len(names) <= _MOST_LISTED else ""


def pick(
    typed: str, names: Iterable[str], noun: str, owner: str = "", fragment: bool = False
) -> str:
    names = list(names)
    found = matches(typed, names, fragment) if plain(typed) else []
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"“{typed}” could be {listed(found[:_MOST_LISTED], 'or')}. Type more of it.")
    lack = f"{owner} has no" if owner else "There is no"
    raise Refused(f"{lack} {noun} “{typed}”.{suggestion(typed, names)}")


def refuse_taken(name: str, names: Iterable[str]) -> None:
    """Two names that only differ in case or accents could not be told apart at the prompt."""
    if taken := same(name, names):
        raise Refused(f"The name {taken} is already taken.")
