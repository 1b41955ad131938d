"""How a command is declared. Its parsing, help, completion and checks all follow from that.

A line is a template: plain words (`a|b` for either), `{field}`, and `[optional parts]`, of which
neighbours may come in any order. A field's type decides what it takes:

| type | takes |
| --- | --- |
| `int` | an amount or a duration: a whole number, within its `Range` |
| `Literal[...]` | one of its values, or a clear prefix |
| `str` | free words, or text in quotes; with `Rest`, all that is left, or dice |
| `str` with `Ref` | a known name, or one of a list that the state gives |
| `str` with `New` | the name of something that the command makes |
| `str` with `Tiered` | a status with its tier, such as `hurt-2` |
| `str` with `Pasted` | text of many lines |
| `bool` | nothing: it is true if its optional part is there |
| `tuple[X, ...]` | several of X, with commas or `and` between |
| a `@phrase` class | that class's own template |
| an attrs class with `FromFile` | the name of a file to read it from |
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeVar, dataclass_transform

import attrs
from attrs import field, frozen

from legendlog.events.common import Bonus, Ruling


@frozen
class Ref:
    """Marks a text field that names something, in any letter case or by a clear prefix."""

    noun: str
    among: Callable[[Any, str], Iterable[str]] | None = None
    """The names, given the state and the name in the field `of`. By default, every sheet's."""
    of: str = ""
    """An earlier field of the command."""
    new: bool = False
    """A name that is not among them is taken as typed, and so a prefix is too."""
    fragment: bool = False
    """Any clear part of the name will do."""
    missing: Callable[[Any, str, str], str | None] | None = None
    """Given the state, the owner and what was typed: a better reason than "there is none"."""
    suits: Callable[[Any, Mapping[str, Any], str], bool] | None = None
    """Given the state and the earlier fields: whether a name is worth offering, or preferring."""
    near: bool = False
    """With `new`: unquoted words that are only part of a known name are refused, not made new."""
    beyond: Callable[[Any, str, str], str | None] | None = None
    """Given the state, the owner and what was typed: a name that is allowed, but not offered."""
    unlike_dice: bool = False
    """Unquoted words that start like dice are not this name, so that the line is left to `roll`."""


@frozen
class New:
    """Marks a text field that names something which the command makes.

    Unquoted words are refused if they hold a number or one of the game's own words.
    """

    kind: Literal["name", "tag", "thing", "counted"] = "name"
    """A `name` gets a sheet, and the others go on one. A `thing` or a `counted` thing loses its
    article, so that `a torch` is `torch`."""
    among: Callable[[Any], Iterable[str]] | None = None
    """The names that exist, given the state. A part of one is refused rather than made new."""


@frozen
class Tiered:
    """Marks a text field that may hold a status with its tier. `hurt 2` is logged as `hurt-2`."""

    most: int
    """The highest tier."""
    known: Callable[[Any], Iterable[str]]
    """The statuses in play, given the state. One of them without a tier is refused."""
    required: bool = False
    """Words without a tier are refused. Otherwise they are a tag."""


@frozen
class Rest:
    """Marks a text field that takes the rest of the line as it is."""

    dice: bool = False
    """The text is a dice expression, which other words may follow."""
    edges: bool = False
    """The dice may be followed by `adv` or `dis`."""


@frozen
class Pasted:
    """Marks a text field that keeps its line breaks. No log holds it, so use `stands_for`."""

    recognises: Callable[[str], bool]
    """Whether text that was pasted at a prompt is for this field, and not some lines to run."""


@frozen
class FromFile:
    """Marks a record that a line loads, so that the log holds the content and rules read no file.

    The record needs a `name`.
    """

    load: Callable[[str, Path], object]
    """Given what was typed, and the folder that a relative path starts from."""


@frozen
class Called:
    """Marks a text field with what help calls it, where the field's own name would not tell."""

    noun: str


@frozen
class Shown:
    """Marks how a field stands in a form, or a house rule in their list. No line or log changes."""

    label: str = ""
    """The words above it. By default they are what it is `Called`, or else its name."""
    place: Literal["", "first", "at hand", "in sight", "tucked", "nowhere"] = ""
    """By default a form follows its line, and tucks away all but five of the optional fields.

    One that is `at hand` can also be chosen beside a row of buttons that complete its move.
    """
    hint: str = ""
    """What its box says while it is empty."""
    likely: Callable[[Any, Mapping[str, Any], Any], bool] | None = None
    """Given the state, the earlier fields and a value: whether it comes before the others."""


@frozen
class Suggested:
    """Marks a text field with words that a form offers to tap. What can be typed is unchanged."""

    among: Callable[[Any, Mapping[str, Any]], Iterable[str]]
    """The words, given the state and those of the other fields that are filled in."""


class Quoted(str):
    """Text that was typed in quotes, and so means just what it says."""

    __slots__ = ()


Rank = Literal["first", "usual", "rare", "last", "typed"]
"""How prominent a command is on a screen, from the most to the least. `Game.command` explains."""


@frozen
class Spec:
    """The options that a command was declared with. `Game.command` explains each of them."""

    wire: str
    lines: tuple[str, ...]
    examples: tuple[str, ...] = ()
    dice: bool = False
    seat: str | None = None
    ruling: bool = False
    each: str | None = None
    enters: str | None = None
    loads: Literal["party", "world"] | None = None
    sealed: bool = False
    """It is always secret."""
    common: bool = False
    """Every game has it."""
    joins: bool = False
    title: str = ""
    rank: Rank = "usual"
    rows: tuple[str, ...] = ()
    asks: bool = False
    screened: bool = False


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Command:
    """Something that a person or a bot asks for. Its docstring is its help."""

    spec: ClassVar[Spec]
    __attrs_attrs__: ClassVar[Any]

    def run(self, table: Any) -> None:
        """The rule. It reads the state, refuses before it rolls, and records events."""

    def understood(self, table: Any) -> "Command":
        """Return the command that a line or a form meant, or refuse with the right line.

        Most commands need only the marks on their fields, which have been read by now.
        Verification never calls this, so it may change in any release. `Quoted` text is literal.
        Of the table, it may use `state` and `game`.
        """
        return self

    def stands_for(self, table: Any) -> "Sequence[Command] | None":
        """The commands that are logged in its place. Verification never calls it either."""
        return None

    def form_warnings(self, table: Any) -> Iterable[str]:
        """What its form should mention before it is sent, though the rules allow it as it is."""
        return ()

    def in_words(self) -> Sequence[str]:
        """What a form or the preparation shows of it, if its line cannot show it all.

        The first of these lines must stand for the rest in a long list.
        """
        return ()

    def in_parts(self) -> "Sequence[Command]":
        """When it is prepared from a file: what the players will see, then what stays private."""
        return [self]

    def as_typed(self) -> "Command":
        """The reverse of `understood`, for a command whose line cannot show all its fields."""
        return self


class Query(Command):
    """A line that only looks, and is never logged."""


class LogCommand(Command):
    """A command on the log or the dice themselves. It cannot be secret, undone or amended."""


C = TypeVar("C", bound=Command)
T = TypeVar("T")

PHRASES: dict[type, str] = {}


@dataclass_transform(frozen_default=True)
def phrase(line: str) -> Callable[[type[T]], type[T]]:
    """Declare a record that stands within a command's line, such as a tag with its sign."""

    def declare(cls: type[T]) -> type[T]:
        declared = attrs.frozen(cls, slots=False)
        PHRASES[declared] = line
        return declared

    return declare


@frozen
class Order:
    """A command, and how it is to be run."""

    command: Command
    rolled: tuple[int, ...] = ()
    secret: bool = False
    amend: bool = False
    ruling: Ruling | None = None
    modifiers: tuple[Bonus, ...] = ()
    helpers: tuple[str, ...] = ()
    each: tuple[str, ...] = ()
    """Those for whom it is run again, after the one that the command names."""
    prepare: bool = False
    nonce: str | None = field(default=None, eq=False, kw_only=True)
    """Random text that the writer adds, if a phone is to witness the roll."""
    copies: int = 1
    """How many a line brings in, as in `foe 5 goblins`."""
    held: bool = field(default=False, eq=False, kw_only=True)
    """Something hidden must act once it is done. The writer works this out, and the log says so."""
    typed: bool = field(default=False, eq=False)
    """It was read from a line, whose words may be loose."""
    quoted: tuple[str, ...] | None = field(default=None, eq=False)
    """The passages that a person put in quotes, or confirmed in a form, and so means to publish.

    Their other words are refused if they hold a secret name. It is None for a program's order.
    """


def actor_of(command: Command) -> str | None:
    """The name of whoever makes a move, if it is one that a seat could make."""
    return getattr(command, command.spec.seat) if command.spec.seat else None
