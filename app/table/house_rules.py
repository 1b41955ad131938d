"""The house rules in words: their menu, and what the form that changes one offers."""

from typing import Any

from legendlog.engine.common import ChangeRule, Upgrade
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.editions import PRESET, REVISION
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import Choice, Flag, shapes, shown
from legendlog.engine.playing.choices import Option
from legendlog.engine.syntax.help import Setting, settings
from legendlog.table.moves import LIKELY, filled
from legendlog.table.records import Group, Move, Picks

_VALUES = {"true": "on", "false": "off", "-": "not set"}


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _rules(rules: Any) -> dict[str, Setting]:
    return {each.key: each for each in settings(rules) if each.key != REVISION}


def _path(rules: Any, key: str) -> list[tuple[type, str]]:
    """The record and the field at each step of a key such as `points.minor`."""
    steps = []
    for name in key.split("."):
        steps.append((type(rules), name))
        rules = getattr(rules, name)
    return steps


def _name(rules: Any, key: str) -> str:
    words = (shown(cls, name).label or name.replace("_", " ") for cls, name in _path(rules, key))
    return _capital(": ".join(words))


def _at_present(rule: Setting) -> str:
    return f"{rule.about} At present: {_VALUES.get(rule.value, rule.value)}.".strip()


def title_of(rules: Any, change: ChangeRule) -> str:
    """The words on a button that makes this change."""
    if change.key not in _rules(rules):
        return change.spec.title
    return f"{_name(rules, change.key)}: {_VALUES.get(change.value, change.value)}"


def rule_options(game: Game[Any], rules: Any, field: str, key: str) -> list[Option]:
    """The rules that can be changed, or the values of the one in `key` if they are few."""
    known, presets = _rules(rules), game.editions.presets
    if field == "key":
        ready = [Option(PRESET, PRESET, words="A ready-made set")] * bool(presets)
        return [*ready, *(Option(each, each, words=_name(rules, each)) for each in known)]
    if key not in known:
        return [Option(name, name, words=_capital(name)) for name in presets if key == PRESET]
    cls, name = _path(rules, key)[-1]
    shape = shapes(cls)[name]
    flag = ("true", "false") * isinstance(shape, Flag)
    values = tuple(map(str, shape.values)) if isinstance(shape, Choice) else flag
    return [Option(value, value, words=_VALUES.get(value, "")) for value in values]


def remarks(game: Game[Any], rules: Any, cls: type[Command], picks: Picks) -> list[str]:
    """What the form that changes or upgrades the rules says of them."""
    if cls is not ChangeRule:
        return game.editions.newer(rules) if cls is Upgrade else []
    keys, presets = picks.get("key", ()), game.editions.presets
    names = [name for name in presets if name in picks.get("value", presets) and PRESET in keys]
    said = [_at_present(rule) for key, rule in _rules(rules).items() if key in keys]
    return [*said, *(f"{_capital(name)}: {presets[name].about}" for name in names)]


def house_rules(game: Game[Any], rules: Any) -> list[Group]:
    """The presets, among which a game lists its editions, and then each rule by what it means."""

    def changing(key: str, title: str, about: str, *value: str) -> Move:
        return Move(ChangeRule.spec.wire, title, about, tapped={"key": [key], "value": value})

    presets = game.editions.presets.items()
    ready = (changing(PRESET, _capital(name), found.about, name) for name, found in presets)
    each = [changing(k, _name(rules, k), _at_present(rule)) for k, rule in _rules(rules).items()]
    return filled(
        Group("Ready-made sets", "rows", tuple(ready)),
        Group("The main rules", "rows", tuple(each[:LIKELY])),
        Group("More", "tucked", tuple(each[LIKELY:])),
    )
