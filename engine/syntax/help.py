"""Help on a game's lines, gathered from their declarations."""

import inspect
from collections.abc import Iterator
from typing import Any

import attrs
from attrs import frozen

from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import marked, templates
from legendlog.engine.inputs.names import plain, suggestion
from legendlog.engine.syntax.formatting import usage
from legendlog.events.errors import Refused
from legendlog.events.fields import About


@frozen
class Topic:
    lines: tuple[str, ...]
    about: str
    examples: tuple[str, ...]
    common: bool = True


@frozen
class Setting:
    key: str
    value: str
    about: str


_WRAPPERS = (
    Topic(
        ("LINE rolled FACE ...",),
        "Use physical dice for any roll. They are logged as such, and can never be verified.",
        ("roll 2d6 rolled 3 5",),
    ),
    Topic(
        ("LINE bonus|penalty N for REASON", "LINE helped by WHO, ..."),
        "Add a one-off modifier, or another character's help, to any roll. A bonus always helps.",
        ("roll 2d6 bonus 2 for high ground", "roll 2d6 helped by NAME"),
    ),
    Topic(
        ("WHO, WHO, ... rolls ...", "party rolls ..."),
        "Call a roll from several at once. Harm can be dealt to several in the same way.",
        ("party rolls d20",),
    ),
    Topic(
        ("prepare LINE",),
        "Get a foe, a person, a place or a note ready in secret. It does nothing until brought in.",
        ("prepare npc Old Mabb: keeps the ferry", "prepare note on Old Mabb: She sank the last."),
    ),
    Topic(
        ("amend LINE",),
        "Redo the last command with the same dice. Any extra die is drawn fresh.",
        ("amend roll 2d6+2",),
    ),
    Topic(
        ("secret LINE",),
        "Hide a roll, a note, a foe or a new item or tag until `reveal`. Harm stays open.",
        ("secret roll d20", "secret note The ferryman is the thief."),
    ),
    Topic(
        ('ruling EVENT "REASON": LINE',),
        "Set right an older mistake. Later rolls stand. Some lines work only within a ruling.",
        ('ruling 42 "the die was misread": note It was a 7.',),
    ),
)


def topics(game: Game[Any], about: str | None = None) -> list[Topic]:
    """Help on every line, or on those that hold the word `about`."""
    every = [
        Topic(
            tuple(f"{'ruling ...: ' * cls.spec.ruling}{usage(t)}" for t in templates(cls)),
            " ".join((inspect.getdoc(cls) or "").split()),
            cls.spec.examples,
            cls.spec.common,
        )
        for cls in game.commands.values()
        if cls.spec.lines
    ]
    every += _WRAPPERS
    if about is None:
        return every
    word = plain(about).removesuffix("s")
    found = [topic for topic in every if word in " ".join(topic.lines)]
    found = found or [topic for topic in every if word in plain(f"{topic.lines} {topic.about}")]
    if not found:
        words = (w for topic in every for line in topic.lines for w in line.split() if w.isalpha())
        raise Refused(f"No line has to do with “{about}”.{suggestion(about, words)}")
    return found


def settings(rules: object, prefix: str = "") -> Iterator[Setting]:
    cls: Any = type(rules)
    for field in attrs.fields(cls):
        value = getattr(rules, field.name)
        about = marked(cls, field.name, About) or About("")
        if attrs.has(type(value)):
            yield from settings(value, f"{prefix}{field.name}.")
        else:
            items = value if isinstance(value, tuple) else (value,)
            shown = ", ".join(str(getattr(item, "name", item)) for item in items)
            shown = {"None": "-", "True": "true", "False": "false"}.get(shown, shown)
            yield Setting(prefix + field.name, shown, about.text)
