"""What the forms of the common lines offer and say, beyond their declarations."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from legendlog.engine.common import Another, ChangeRule, NoteOn, PrepareFile, Reveal, Upgrade
from legendlog.engine.common.preparation import File
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.editions import PRESET, REVISION
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import Choice, Flag, Record, shape_of, shapes
from legendlog.engine.playing.choices import Option, Values, file_field
from legendlog.engine.playing.hidden import hidden_names, hidden_parts
from legendlog.engine.syntax.help import settings
from legendlog.events.errors import GameError, LegendlogError
from legendlog.projections.projection import Projection
from legendlog.table.fields import Offers
from legendlog.table.records import Picks


def _bundled(game: Game[Any], cls: type[Command], field: str) -> Iterator[Option]:
    """The game's own files that a field can load."""
    shape, own = shapes(cls)[field], "prepared/*.toml" if cls is PrepareFile else "*/*.toml"
    assert isinstance(shape, Record) and shape.file
    for name in sorted({path.stem for path in game.folder.glob(own)} if game.folder else ()):
        with suppress(LegendlogError):
            shape.file.load(name, Path())
            yield Option(name, File(name))


def _values(rules: Any, key: str) -> tuple[str, ...]:
    """The values that a house rule can take, if they are few."""
    *parents, name = key.split(".")
    for parent in parents:
        rules = getattr(rules, parent)
    try:
        shape = shape_of(getattr(type(rules).__attrs_attrs__, name).type)
    except GameError:
        return ()
    if isinstance(shape, Choice):
        return tuple(map(str, shape.values))
    return ("true", "false") * isinstance(shape, Flag)


def offers_for(game: Game[Any], projection: Projection[Any], cls: type[Command]) -> Offers:
    state = projection.state

    def names(field: str, earlier: Values) -> Iterator[str]:
        if cls is Reveal and field == "what":
            yield from sorted(hidden_names(projection))
            yield from sorted(part for _, part in hidden_parts(projection) if len(part) < 60)
        elif cls is ChangeRule and field == "key":
            yield from [PRESET] * bool(game.editions.presets)
            yield from (each.key for each in settings(state.rules) if each.key != REVISION)
        elif cls is ChangeRule and (key := earlier.get("key")):
            yield from game.editions.presets if key == PRESET else _values(state.rules, str(key))
        elif field == "who" and cls in (Another, NoteOn):
            sheets = game.projector.sheets(state)
            yield from (sheet.name for sheet in sheets if not (cls is Another and sheet.seat))

    def offers(field: str, earlier: Values) -> list[Option]:
        if field == file_field(cls):
            return [*_bundled(game, cls, field)]
        return [Option(name, name) for name in names(field, earlier)]

    return offers


def remarks(game: Game[Any], rules: Any, cls: type[Command], picks: Picks) -> Iterator[str]:
    if cls is Upgrade:
        yield from game.editions.newer(rules)
    if cls is ChangeRule:
        keys = picks.get("key", ())
        for each in settings(rules):
            if each.key in keys:
                yield f"{each.about} At present: {each.value}.".strip()
        if PRESET in keys:
            yield from (f"{name}: {found.about}" for name, found in game.editions.presets.items())
