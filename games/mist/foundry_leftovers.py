"""What a Foundry actor holds that its import does not keep.

The file is compared with the command that was read from it, so that a part which no reader knows
of is found too.
"""

import re
from collections.abc import Iterator

from attrs import asdict

from legendlog.games.mist.actors import Node, cut_to
from legendlog.games.mist.foundry_markup import as_words, from_litmv2
from legendlog.kit import Command

_FOUNDRYS_OWN = frozenset({"_stats", "prototypeToken", "token", "flags", "ownership", "changes"})
_NAMES = "name", "label"
_PROSE = "description", "biography", "notes", "note", "story"
_COMPARED = 40
"""How many letters of a text are looked for, since a long one is cut or divided."""


def _fields(value: object) -> Iterator[tuple[str, str, dict[str, object]]]:
    """Each text at any depth, with its key and the record that holds it, in the file's order."""
    stack: list[tuple[str, object, dict[str, object]]] = [("", value, {})]
    while stack:
        key, value, record = stack.pop()
        if isinstance(value, str):
            yield key, value, record
        elif isinstance(value, dict):
            stack += [(k, v, value) for k, v in reversed(value.items()) if k not in _FOUNDRYS_OWN]
        elif isinstance(value, list | tuple):
            stack += [(key, each, record) for each in reversed(value)]


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text.casefold())


def left_out_of(actor: Node, command: Command) -> list[str]:
    """The names, and the openings of the texts, that the command lacks.

    A name stands for its own description too.
    """
    texts = [text for _, text, _ in _fields(asdict(command))]
    prose = " ".join(map(_letters, texts))
    names = {_letters(part)[:_COMPARED] for text in texts for part in _named_in(text)}
    lost: dict[str, None] = {}
    listed: set[int] = set()
    for key, text, record in _fields(actor.value):
        if id(record) in listed:
            continue
        is_holder = record is actor.value or record.get("type") == "backpack"
        if key in _PROSE or (key in _NAMES and not is_holder):
            node = Node(text, key)
            for words in (as_words(from_litmv2(part)) for part in (node.text, node.secret)):
                sought = _letters(words)[:_COMPARED]
                if sought and sought not in (prose if key in _PROSE else names):
                    lost[f"“{cut_to(words, 60)}”"] = None
                    if key in _NAMES:
                        listed.add(id(record))
    return list(lost)


def _named_in(text: str) -> Iterator[str]:
    """A name may be numbered, have a tier, or head a note."""
    for part in text.split(": "):
        yield from (part, re.sub(r"[- ][0-9]+$", "", part))
    yield text
