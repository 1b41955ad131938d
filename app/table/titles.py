"""The titles of moves, which are made from the words of their lines."""

import inspect
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from attrs import evolve

from legendlog.engine.common import (
    ChangeRule,
    EndSession,
    StartSession,
    Upgrade,
)
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.shapes import (
    Choice,
    Flag,
    Options,
    Slot,
    Template,
    Word,
    leaves,
    shapes,
    templates,
)
from legendlog.table.records import Group, Move

_TITLES: dict[type, str] = {
    StartSession: "Open a session",
    EndSession: "Close the session",
    ChangeRule: "House rules",
    Upgrade: "Upgrade the rules",
}
_MOST_VERBS = 3
_LOADS = {"party": "Load a party", "world": "Load a world"}


def described(cls: type) -> tuple[str, str, str]:
    """A command's name in words, the first sentence of its help that says more, and the rest."""
    title = re.sub("(?<=.)(?=[A-Z])", " ", cls.__name__).capitalize()
    about = " ".join((inspect.getdoc(cls) or "").split()).removeprefix(f"{title}. ")
    first, _, rest = about.replace("`", "").partition(". ")
    return title, first.rstrip("."), rest


def _words(template: Template, known: Mapping[str, str]) -> Iterator[str]:
    verb = template[1] if len(template) > 2 and isinstance(template[0], Slot) else None
    for element in template:
        match element:
            case Word(spellings):
                yield spellings[0]
            case Slot(field, Choice(values)) if element is verb and len(values) <= _MOST_VERBS:
                yield known.get(field, "/".join(map(str, values)))
            case Slot(field, shape) if not isinstance(shape, Flag):
                yield known.get(field, "…")
            case Options(parts):
                for part in parts:
                    fields = {leaf.field for leaf in leaves(part) if isinstance(leaf, Slot)}
                    # A choice of many words, such as his|her|their, cannot be made for anyone.
                    vague = any(isinstance(n, Word) and len(n.spellings) > 2 for n in part)
                    if fields <= known.keys() and (fields or not vague):
                        yield from _words(part, known)


def template_with(cls: type, fields: Iterable[str]) -> Template:
    """The first of a command's lines that has those fields."""
    slots = ((t, {n.field for n in leaves(t) if isinstance(n, Slot)}) for t in templates(cls))
    return next(template for template, own in slots if own.issuperset(fields))


def _title(cls: type, known: Mapping[str, str]) -> str:
    template = template_with(cls, known)
    if isinstance(first := template[0], Slot):
        known = {first.field: "someone" if first.field == "who" else f"({first.field})", **known}
    words = re.sub(r"…( [^\w ]? ?…)+", "…", " ".join(_words(template, known))).replace(" :", ":")
    return words[0].upper() + words[1:].replace(" the …", " …")


def told_apart(commands: Mapping[str, type[Command]], groups: list[Group]) -> list[Group]:
    """Lines of the same words say what goes in their gaps: “Ash gains (count) (thing)”."""
    uses = Counter(each.title for group in groups for each in group.moves)

    def named(each: Move) -> Move:
        if uses[each.title] == 1 or not (cls := commands.get(each.wire)):
            return each
        known = {field: keys[0] for field, keys in each.tapped.items() if field in shapes(cls)}
        slots = (n for n in template_with(cls, known)[1:] if isinstance(n, Slot))
        gaps = {n.field: f"({n.field.replace('_', ' ')})" for n in slots}
        return evolve(each, title=_title(cls, gaps | known))

    return [evolve(group, moves=tuple(map(named, group.moves))) for group in groups]


def move(cls: type[Command], **known: str) -> Move:
    """The move for a command, titled as its line reads: “Troll harms …”."""
    title = _TITLES.get(cls) or _LOADS.get(cls.spec.loads or "") or _title(cls, known)
    tapped = {field: [name] for field, name in known.items()}
    return Move(cls.spec.wire, title, described(cls)[1], tapped=tapped)
