"""Matching what was typed to a known name."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache

from legendlog.events.errors import Refused
from legendlog.projections.wording import listed

UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAIN = str.maketrans("‘’ʼ`´‐‑–—−", "'''''-----")
_PLURALS = (
    (r"(?<=[lr])ves$|(?<=ie)ves$", "f"),
    (r"(?<=ch|sh|ss)es$|(?<=x)es$", ""),
    (r"men$", "man"),
    (r"(?<![su])s$", ""),
)
_MOST_LISTED = 12
_LEAST_WITHIN_A_WORD = 5
"""So that `sword` finds a longsword, and `rope` does not find proper manners."""


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Text without its letter case, accents, typographic marks or extra spaces."""
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN).casefold())
    return " ".join("".join(c for c in letters if not "\u0300" <= c <= "\u036f").split())


def same(typed: str, names: Iterable[str]) -> str | None:
    """The name that equals `typed`, ignoring case, accents and extra spaces, or else None."""
    key = plain(typed)
    for name in names:
        if plain(name) == key:
            return name
    return None


_same_again = lru_cache(maxsize=64)(same)


def _words(key: str) -> list[str]:
    return re.findall(r"[^\s,()-]+", key.replace("'", ""))


def _fragments(key: str, keys: dict[str, str]) -> list[str]:
    """What follows a name in brackets, such as whose it is, counts only if nothing else fits."""
    words = _words(key)
    typed = " ".join(words)
    bare = {name: f" {' '.join(_words(known.partition(' (')[0]))} " for name, known in keys.items()}
    tests: tuple[Callable[[str], bool], ...] = (
        lambda name: bare[name] == f" {typed} ",
        lambda name: f" {typed} " in bare[name],
        lambda name: f" {typed}" in bare[name],
        lambda name: all(any(w.startswith(t) for w in _words(keys[name])) for t in words),
        lambda name: len(typed) >= _LEAST_WITHIN_A_WORD and typed in bare[name],
    )
    return next(filter(None, (list(filter(test, keys)) for test in tests)), []) if words else []


def matches(typed: str, names: Iterable[str], fragment: bool = False) -> list[str]:
    """The names that fit best: whole, else by prefix, else by a later word's.

    A `fragment` fits as well in the middle of a name as at its start, and may skip words.
    """
    key = plain(typed)
    keys = {name: plain(name) for name in names}
    if typed in keys:
        return [typed]
    if whole := [name for name, known in keys.items() if known == key]:
        return whole
    if fragment and key:
        return _fragments(key, keys)
    return (
        [name for name, known in keys.items() if known.startswith(key)]
        or [name for name, known in keys.items() if f" {key}" in known.replace("-", " ")]
        or [name for name, known in keys.items() if f" {key}" in known]
    )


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
    """The one name that fits what was typed. Otherwise it refuses, and suggests the nearest."""
    names = list(names)
    found = matches(typed, names, fragment) if plain(typed) else []
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"“{typed}” could be {listed(found[:_MOST_LISTED], 'or')}. Type more of it.")
    lack = f"{owner} has no" if owner else "There is no"
    raise Refused(f"{lack} {noun} “{typed}”.{suggestion(typed, names)}")


def refuse_taken(name: str, names: Iterable[str]) -> None:
    """Refuse a new name that differs from one in use only in its case or its accents."""
    if taken := _same_again(name, tuple(names)):
        raise Refused(f"The name {taken} is already taken.")


def numbered(name: str, names: Iterable[str]) -> str:
    """`name` if it is free, or else `name 2`, `name 3` and so on."""
    taken, free, number = set(map(plain, names)), name, 1
    while plain(free) in taken:
        free = f"{name} {(number := number + 1)}"
    return free


def without_number(name: str) -> str:
    """The reverse of `numbered`: `Goblin 2` is a `Goblin`."""
    return re.sub(r" [0-9]+$", "", name)


def tallied(names: Iterable[str]) -> list[str]:
    """The names, with those that differ only in their numbers as one: `Goblin ×3`."""
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(without_number(name), []).append(name)
    return [f"{kind} ×{len(some)}" if some[1:] else some[0] for kind, some in alike.items()]


def without_article(typed: str) -> str:
    """The words after a leading `a`, `the`, `her` or the like."""
    return re.sub(r"(?i)^(?:an?|the|some|his|her|their)\s+(?=\S)", "", typed)


def singulars(typed: str) -> list[str]:
    """What an English plural could be the plural of."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
    return [typed[: -len(end)] + stem for end, stem in endings if typed.lower().endswith(end)]


def either_number(typed: str, names: Iterable[str]) -> str | None:
    """The name that is `typed`, in the singular or the plural."""
    forms = {plain(form) for form in (typed, *singulars(typed))}
    return next((n for n in names if not forms.isdisjoint(map(plain, (n, *singulars(n))))), None)


def singular(typed: str, names: Iterable[str]) -> str:
    """One of what a plural names, spelt as among `names` if it is there."""
    if known := either_number(typed, names):
        return known
    if typed.endswith("ies"):
        raise Refused(f"Type “{typed}” in the singular: {typed[:-1]} or {typed[:-3]}y.")
    for plural, ending in _PLURALS:
        if re.search(plural, typed):
            return re.sub(plural, ending, typed)
    return typed


def group(typed: str, names: Iterable[str]) -> list[str]:
    """All whom a plural names: `the goblins` are Goblin, Goblin 2 and Cave Goblin.

    If no name ends so, they are the several that start so, such as Goblin Boss and Goblin Archer.
    """
    names, typed = list(names), without_article(typed)
    ones = [plain(one) for one in singulars(typed)]
    if not ones or same(typed, names):
        return []
    endings = tuple(gap + one for one in ones for gap in " -")
    found = [name for name in names if f" {plain(without_number(name))}".endswith(endings)]
    starting = [name for name in names if plain(name).partition(" ")[0] in ones]
    return found or (starting if starting[1:] else [])
