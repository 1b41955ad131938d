"""The records that pass between the table and a front end."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from attrs import field, frozen

from legendlog.events.base import Document

Picks = Mapping[str, Sequence[str]]
"""For each field of a form, the keys of the options that were chosen, and any typed text."""
Share = tuple[str, float, str]
"""An outcome, its chance, and the exact fraction where that is short enough to read."""

_LARGEST_DENOMINATOR = 10**5


def shares(odds: Iterable[tuple[str, Fraction]]) -> tuple[Share, ...]:
    return tuple(
        (label, float(chance), str(chance) if chance.denominator < _LARGEST_DENOMINATOR else "")
        for label, chance in odds
    )


@frozen
class Move:
    """A button that opens the form of a command or, whenever it has a `topic`, another menu."""

    wire: str
    title: str
    about: str
    leads: bool = False
    """The table is waiting for this move."""
    tapped: Picks = field(factory=dict)
    written: Mapping[str, str] = field(factory=dict)
    """The form starts with the `tapped` options and the `written` texts."""
    topic: str = ""
    now: bool = False
    """There is nothing left to choose, so the move may happen on its tap."""
    proposing: bool = False
    """A seat cannot make this move itself, and asks the referee for it."""


@frozen
class Group:
    title: str
    style: Literal["large", "chips", "amounts", "rows", "tucked"]
    """The moves of `amounts` are small buttons, each a way to complete the move in `title`.

    Those that are `tucked` are left to a search.
    """
    moves: tuple[Move, ...]
    advice: str = ""
    toggles: tuple[tuple[str, str, str], ...] = ()
    """What may be chosen before one of the `amounts`: a field, an option's key, and its words."""


@frozen
class Field:
    name: str
    label: str
    kind: Literal["one", "many", "flag"]
    required: bool
    options: tuple[tuple[str, str, str], ...]
    """The key, label and mark of each option that the rules allow."""
    typed: Literal["", "text", "number", "file", "lines"] = ""
    picked: tuple[str, ...] = ()
    hint: str = ""
    rare: bool = False
    """The field is shown only on request."""
    usual: bool = False
    """The field is at hand, or the command's first line needs it though another does not."""
    control: Literal["", "amount", "tiers", "limits", "dice"] = ""
    """What helps to write the field's text, which is sent as if it had been typed.

    An `amount` is a number from `low` to `high`. Each entry of `tiers` or `limits` is a name, a
    space and such a number, though in `tiers` a name alone is a tag. `dice` are an expression.
    """
    low: int = 0
    high: int = 0
    names: tuple[str, ...] = ()
    """The names that `tiers` and `limits` offer. Others can be typed."""
    figures: tuple[tuple[str, int], ...] = ()
    """The roller's numbers. `dice` add one by its name, as in `d20 + strength`."""
    edges: tuple[tuple[str, str], ...] = ()
    """The label and the word of advantage and of disadvantage, which may follow `dice`."""


@frozen
class Filled:
    """What a form sends: a command's wire name, and what was put in its fields."""

    wire: str
    fields: Picks = field(factory=dict)
    publish: bool = False
    """The referee means to publish these words, even if they hold a secret name."""


@frozen
class Preview:
    """What a form or a line would do. Nothing has been rolled or logged."""

    fields: tuple[Field, ...] = ()
    line: str = ""
    """The move in words, for showing. It is empty until the move is whole and allowed."""
    problem: str = ""
    issued: tuple[str, Document] | None = None
    """A seat's command as the log will hold it, so that the player can look for it there."""
    rolls: bool = False
    odds: tuple[Share, ...] = ()
    modifiers: tuple[tuple[int, str], ...] = ()
    reveals: tuple[str, ...] = ()
    """The sentences that a reveal would publish."""
    prepares: tuple[tuple[str, ...], ...] = ()
    """What would be prepared from a file or from pasted text, in paragraphs of sentences."""
    describes: tuple[str, ...] = ()
    """What the move would bring in, if its line cannot show it all."""
    remarks: tuple[str, ...] = ()
    remedies: tuple[str, ...] = ()
    """The lines that the problem advises, for the referee to tap."""
    remedy_titles: tuple[str, ...] = ()
    """The words on the button of each of the `remedies`."""
    title: str = ""
    """The command's title, for the button that sends it."""
    help: str = ""
    """What the command's help says after its first sentence."""
