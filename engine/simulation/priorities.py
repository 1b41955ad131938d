"""Priorities: rules of play in words, such as "attack the foe with the least Durability".

A rule is a command's title, then choices for its fields, then conditions on a sheet's rows.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, Literal, NamedTuple, cast

from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import (
    Choice,
    Flag,
    Number,
    Options,
    Shape,
    Slot,
    Template,
    Text,
    Word,
    leaves,
    shapes,
    templates,
)
from legendlog.engine.inputs.names import pick, plain, suggestion
from legendlog.engine.playing.choices import granted, is_typed
from legendlog.engine.simulation.default import in_words
from legendlog.engine.syntax.tokens import quote
from legendlog.events.errors import Refused
from legendlog.projections.wording import listed

PARTY, FOES = "party", "foes"

_BY_ROW = re.compile(r"the (foe|ally) with the (least|most) (.+)", re.IGNORECASE)
_TEST = re.compile(r"(its )?(.+?) is (-?[0-9]{1,9})(?: or (more|less))?", re.IGNORECASE)
_PIECES = re.compile(r'"[^"]*"|“[^”]*”|with the (?:least|most)\b|\S+', re.IGNORECASE)


def _label(row: str) -> str:
    """A row's label, in quotes unless it is plainly a name."""
    return row if re.fullmatch(r"\w+( [A-Z0-9]\w*)*", row) else f'"{row}"'


class Pick(NamedTuple):
    """How one field is filled."""

    field: str
    how: Literal["named", "any", "highest", "lowest", "least", "most", "yes"]
    """`highest` and `lowest` go by the actor's own rows, and `least` and `most` by `text`'s."""
    text: str = ""
    """The option that is named, or the row by which another creature is chosen."""
    ally: bool = False


class Test(NamedTuple):
    """A row of the actor's sheet or of the scene, or else of the `target`, against a number."""

    row: str
    number: int
    side: Literal["", "more", "less"] = ""
    target: bool = False

    def passes(self, value: int) -> bool:
        if self.side:
            return value >= self.number if self.side == "more" else value <= self.number
        return value == self.number

    def __str__(self) -> str:
        side = f" or {self.side}" if self.side else ""
        return f"{'its ' * self.target}{_label(self.row)} is {self.number}{side}"


class Rule(NamedTuple):
    cls: type[Command]
    picks: tuple[Pick, ...] = ()
    tests: tuple[Test, ...] = ()
    whose: str = PARTY
    """`party`, `foes`, or one creature's name."""
    always: bool = False
    """Whether it takes the place of the bots' other rolls, even without a condition."""

    def rows(self) -> list[str]:
        """The labels of the rows that it reads."""
        by_row = (pick.text for pick in self.picks if pick.how in ("least", "most"))
        return [*by_row, *(test.row for test in self.tests)]

    def __str__(self) -> str:
        words = ["always"] * (self.always and not self.tests)
        words += [self.cls.spec.title.lower(), *(_pick_words(self.cls, p) for p in self.picks)]
        words += [f"if {' and '.join(map(str, self.tests))}"] * bool(self.tests)
        return f"{self.whose}: " * (self.whose != PARTY) + " ".join(words)


def _lead_words(template: Template) -> Iterator[tuple[str, str]]:
    """Each field, with the word of its line that announces it."""
    lead, after_field = "", False
    for element in template:
        match element:
            case Options(parts):
                for part in parts:
                    first = next((n.spellings[0] for n in leaves(part) if isinstance(n, Word)), "")
                    yield from ((n.field, first) for n in leaves(part) if isinstance(n, Slot))
            case Word(spellings) if after_field:
                lead = spellings[0]
            case Slot(field):
                yield field, lead
                # The word after the actor is the verb, which announces nothing.
                lead, after_field = "", element is not template[0]


def _can_be_picked(shape: Shape) -> bool:
    return isinstance(shape, Choice | Flag | Number | Text) and not is_typed(shape)


def _choosable(cls: Any) -> dict[str, str]:
    """The fields that a rule may fill, each with the word that announces it.

    Lists and free words are left to the bots' habits, since it is for the referee to say which
    keywords or tags apply. So is all that the referee grants.
    """
    leads = {f: lead for line in reversed(templates(cls)) for f, lead in _lead_words(line)}
    own = (f for f, shape in shapes(cls).items() if f in leads and _can_be_picked(shape))
    found: dict[str, str] = {}
    for field in (f for f in own if f != cls.spec.seat and f not in granted(cls)):
        found[field] = field.replace("_", "-") if leads[field] in found.values() else leads[field]
    return found


choosable: Callable[[type], dict[str, str]] = cache(_choosable)


def _pick_words(cls: type[Command], choice: Pick) -> str:
    value = {
        "named": choice.text if re.fullmatch(r"[\w'-]+", choice.text) else quote(choice.text),
        "any": "any",
        "yes": "",
        "highest": "the highest",
        "lowest": "the lowest",
    }.get(
        choice.how,
        f"the {'ally' if choice.ally else 'foe'} with the {choice.how} {_label(choice.text)}",
    )
    return f"{choosable(cls)[choice.field]} {value}".strip()


def moves_of(game: Game[Any]) -> list[type[Command]]:
    """The commands that a creature can be told to give."""
    own = (cls for cls in game.commands.values() if cls.spec.seat and not cls.spec.common)
    return [cls for cls in own if cls.spec.lines and cls.run is not Command.run]


def _command(game: Game[Any], words: list[str]) -> tuple[type[Command], list[str]]:
    """The move whose title or verb the words start with, and the words after it."""
    verbs = {plain(cls.spec.title): cls for cls in moves_of(game)}
    for cls in moves_of(game):
        verbs.setdefault(in_words(cls.spec.wire), cls)
    for end in range(len(words), 0, -1):
        if found := verbs.get(plain(" ".join(words[:end]))):
            return found, words[end:]
    titles = [cls.spec.title.lower() for cls in moves_of(game)]
    raise Refused(f"It must start with a move.{suggestion(' '.join(words[:1]), titles)}")


def _pick(cls: type, field: str, words: list[str]) -> Pick:
    text, shape = " ".join(words), shapes(cls)[field]
    if isinstance(shape, Flag) and not words:
        return Pick(field, "yes")
    if isinstance(shape, Flag) or not words:
        raise Refused(f"“{choosable(cls)[field]}” takes {'no words' if words else 'a choice'}.")
    if found := _BY_ROW.fullmatch(text):
        ally = found[1].lower() == "ally"
        return Pick(field, cast(Any, found[2].lower()), found[3].strip('"“”'), ally)
    if (how := plain(text).removeprefix("the ")) in ("any", "highest", "lowest"):
        return Pick(field, cast(Any, how))
    named = text.strip('"“”')
    return Pick(
        field, "named", pick(named, shape.values, field) if isinstance(shape, Choice) else named
    )


def _picks(cls: type[Command], words: list[str]) -> tuple[Pick, ...]:
    fields = {lead: field for field, lead in choosable(cls).items()}
    clauses: list[tuple[str, list[str]]] = [("", [])]
    for word in words:
        if word.lower() in fields:
            clauses.append((word.lower(), []))
        else:
            clauses[-1][1].append(word)
    if clauses[0][1] and "" not in fields:
        others = f" It can go on with {listed(fields, 'or')}." if fields else ""
        raise Refused(f"“{' '.join(clauses[0][1])}” is not understood there.{others}")
    return tuple(_pick(cls, fields[lead], said) for lead, said in clauses if lead or said)


def _test(text: str) -> Test:
    if not (found := _TEST.fullmatch(text)):
        raise Refused(
            f"“{text}” is no condition. One reads like: Poise is 1, or Pot is 20 or more."
        )
    side = cast(Any, (found[4] or "").lower())
    return Test(found[2].strip('"“”'), int(found[3]), side, bool(found[1]))


@lru_cache(maxsize=4096)
def read_rule(game: Game[Any], line: str) -> Rule:
    whose, colon, rest = line.partition(": ")
    colon = "" if re.search('["“]', whose) else colon
    words = _PIECES.findall(rest if colon else line)
    always = [word.lower() for word in words[:1]] == ["always"]
    words = words[always:]
    split = next((n for n, word in enumerate(words) if word.lower() == "if"), len(words))
    try:
        cls, choices = _command(game, words[:split])
        clauses = groupby(words[split + 1 :], key=lambda word: word.lower() == "and")
        tests = [" ".join(said) for joins, said in clauses if not joins] or words[split:]
        owner = plain(whose).removeprefix("the ") if colon else PARTY
        owner = owner if owner in (PARTY, FOES) else whose.strip()
        return Rule(cls, _picks(cls, choices), tuple(map(_test, tests)), owner, always)
    except Refused as error:
        raise Refused(f"The priority “{line:.200}” cannot be read. {error}") from error
