"""What the words for a thing meant: `a torch`, `silver for the room`, `all her arrows`."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from legendlog.engine.declaring.command import Quoted
from legendlog.engine.declaring.table import Table
from legendlog.engine.inputs.names import matches, pick, plain, singulars, without_article
from legendlog.engine.syntax.doubts import refuse_if_the_games_own
from legendlog.events.errors import Refused

_UP_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: n for n, word in enumerate(_UP_TO_TWELVE.split(), 1)}
_NUMBERS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "hundred": 100, "dozen": 12}
_SEVERAL = re.compile(rf"(?i)(.+?) and ((?:an?|the|some|{'|'.join(_NUMBERS)}) .+)")
_TALK = re.compile(
    r"(?i)(\w+ )?(rest|breather|nap|look|swing|hit|damage|turn)"
    r"|lead|break|aim|next|out|up|here|fine|nothing|helped by .+"
)
_REASON = re.compile(r"(?i)(.+?) ((?:each|apiece)\b.*|(?:for|from|on|in|at|as|because) .+)")


def thing_named(typed: str) -> str:
    """A new thing's name as typed, without its article. It refuses what is plainly no one name."""
    if isinstance(typed, Quoted):
        return typed
    name, literal = without_article(typed), f"If “{typed}” is just a name, put it in quotes."
    first, _, rest = name.partition(" ")
    if rest and first.lower() in _NUMBERS:
        raise Refused(f"Type the amount in digits: {_NUMBERS[first.lower()]} {rest}. {literal}")
    if joined := re.fullmatch(r"([0-9]+)([^\W\d]+)", name):
        raise Refused(f"Put a space after the amount: {joined[1]} {joined[2]}. {literal}")
    if both := _SEVERAL.fullmatch(typed):
        raise Refused(f"Give “{both[1]}” and “{both[2]}” a line each. {literal}")
    if _TALK.fullmatch(name):
        raise Refused(
            f"That would write “{name}” on the sheet. `note` tells what happens, and `help` lists "
            f"the game's lines. {literal}"
        )
    return name


def either_number(typed: str, names: Iterable[str]) -> str | None:
    """The name that is `typed`, in the singular or the plural."""
    forms = {plain(form) for form in (typed, *singulars(typed))}
    return next((n for n in names if not forms.isdisjoint(map(plain, (n, *singulars(n))))), None)


def with_reason(typed: str, known: Iterable[str]) -> tuple[str, str | None]:
    """`silver for the room` is silver, and why it changes."""
    found = _REASON.fullmatch(typed)
    if not found or isinstance(typed, Quoted) or either_number(without_article(typed), known):
        return typed, None
    return found[1], found[2]


def refuse_unless_countable(table: Table[Any], who: str, thing: str) -> None:
    """It is one thing, and neither a figure of the game nor a slip for what `who` has."""
    sheet = table.game.projector.sheet(table.state, who)
    parts = (part for part in sheet.sections if part.title != "Carrying") if sheet else ()
    figures = [row.label for part in parts for row in part.rows if isinstance(row.value, int)]
    held = table.state.common.counts.get(who, {})
    if isinstance(thing, Quoted) or either_number(thing, held):
        return
    table.game.hooks.check_counted(table.state, thing)
    refuse_if_the_games_own(table.game, thing, figures)
    if "and" in thing.split():
        raise Refused(f"Count one thing on a line. If “{thing}” is one, put it in quotes.")
    known = {plain(name): name for name in (*figures, *held) if " " not in name}
    for close in get_close_matches(plain(thing), known, n=1, cutoff=0.8):
        raise Refused(f"“{thing}” is close to {known[close]}. For a new thing, put it in quotes.")


def as_held(
    table: Table[Any], who: str, typed: str, count: int | None, to: str | None = None
) -> tuple[str, int | None]:
    """A thing as `who` has it, and how many are meant. `a potion` is one of the potions."""
    held = table.state.common.counts.get(who, {})
    part = re.sub(r"(?i)^all (of )?", "", typed)
    bare = without_article(part)
    if not (thing := either_number(typed, held) or either_number(bare, held)):
        refuse_unless_countable(table, who, bare)
        if to and (count or who in table.state.common.people) and not matches(bare, held, True):
            raise Refused(
                f"{who} has no {bare} on their sheet. If nobody counts what {who} has, type: "
                f"{to} gains {f'{count} {bare}' if count else typed}"
            )
        sheet = table.game.projector.sheet(table.state, who)
        rows = (row.label for part in sheet.sections for row in part.rows) if sheet else ()
        if not matches(bare, held, True) and (own := matches(bare, rows)):
            raise Refused(f"{who}'s {own[0]} is not counted. If it is gone: {who} loses {own[0]}")
        thing = pick(bare, held, "counted thing", who, fragment=True)
    if part != typed and not either_number(typed, held):
        return thing, held[thing]
    one = typed.lower().startswith(("a ", "an ")) or any(
        plain(form).endswith(plain(bare)) for form in singulars(thing)
    )
    return thing, count or (1 if one else None)
