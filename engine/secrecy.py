"""Which lines of a command the players may see, and what a reveal uncovers.

The players have a state of their own, folded from the open lines. A command that would not run
the same on that state has read a secret, and so is secret itself. No game has to say so.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from legendlog.engine.names import pick
from legendlog.events.base import Event, subject, texts
from legendlog.events.common import (
    CommandRetracted,
    DiceRolled,
    RuleChanged,
    SessionClosed,
    SessionOpened,
    Withheld,
)
from legendlog.events.errors import Refused
from legendlog.events.log import Line
from legendlog.projections.chronicle import Chronicle
from legendlog.projections.timeline import commands

_FOLD_FAILURES = (LookupError, ValueError, AttributeError, TypeError, AssertionError)


def mentions(names: Iterable[str], but: Iterable[str] = ()) -> Callable[[object], bool]:
    """A test for whether text, an event or a command holds one of `names` as whole words."""
    known = frozenset(but)
    either = "|".join(map(re.escape, names))
    pattern = re.compile(rf"(?<!\w)(?:{either})(?!\w)" if either else "(?!)", re.IGNORECASE)
    return lambda value: any(text not in known and pattern.search(text) for text in texts(value))


def hidden_flags(
    events: Sequence[Event],
    players: Chronicle[Any],
    names: set[str],
    asked: bool,
    secret_draws: set[int],
    hidden_dice: bool,
) -> list[bool]:
    """For each event of a secret command, whether it is secret too.

    `names` are all that the referee knew before or after it. If secrecy was `asked` for, only
    changes to what the players already know by name stay open.
    """
    retracted = next((e for e in events if isinstance(e, CommandRetracted)), None)
    start = retracted.first if retracted else players.head.seq + 1
    state = players.state_before(start)
    known = set(players.projector.names(state))
    gives_away = mentions(names - known, but=known)
    flags = []
    for event in events:
        fold = players.folds.get(type(event))
        if isinstance(event, DiceRolled):
            secret = event.of in secret_draws if event.of else hidden_dice
        elif isinstance(event, CommandRetracted | SessionOpened | SessionClosed | RuleChanged):
            secret = False
        elif not fold or gives_away(event) or (asked and subject(event) not in known):
            secret = True
        else:
            try:
                fold(state, event)
                secret = False
            except _FOLD_FAILURES:
                secret = True
        flags.append(secret)
    return flags


def secret_commands(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The lines of each command that are still secret."""
    for group in commands(lines):
        if hidden := [n for n in group if n.secret and not isinstance(n.event, Withheld)]:
            yield hidden


def to_reveal(what: str, groups: list[list[Line]], hidden_names: set[str]) -> list[int]:
    """The seqs that `reveal` uncovers: one command, or every line that concerns one name."""
    chosen: list[Line] = []
    if number := re.fullmatch("#?([0-9]{1,12})", what):
        chosen = next((g for g in groups if g[0].seq <= int(number[1]) <= g[-1].seq), [])
        if not chosen:
            raise Refused(f"Event {number[1]} is not a secret.")
        # Once the players know of a foe, they must know all that happened to it.
        names = {name for name in hidden_names if mentions([name])([n.event for n in chosen])}
    else:
        try:
            names = {pick(what, hidden_names, "secret")}
        except Refused:
            raise Refused(
                f"No one secret is named “{what}”. `legendlog log --gm` gives event numbers."
            ) from None
    concerned = mentions(names, but=hidden_names - names)
    other = mentions(hidden_names - names, but=names)
    seqs = {line.seq for line in chosen}
    for group in groups:
        if any(concerned(line.event) for line in group if _is_play(line)):
            shared = any(other(line.event) for line in group)
            seqs |= {
                n.seq for n in group if not shared or (concerned(n.event) and not other(n.event))
            }
    return sorted(seqs)


def _is_play(line: Line) -> bool:
    """A secret note about a foe is a secret of its own, and stays one when the foe is revealed."""
    return "note" not in (line.event.wire.partition(".")[0], getattr(line.event, "command", ""))
