"""What the forms of the common lines offer and say, beyond their declarations."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from legendlog.engine.common import Another, ChangeRule, NoteOn, PrepareFile, Reveal
from legendlog.engine.common.preparation import File
from legendlog.engine.declaring.command import Command
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import Record, shapes
from legendlog.engine.playing.choices import Option, Values, file_field
from legendlog.engine.playing.hidden import hidden_names, hidden_parts
from legendlog.events.errors import LegendlogError
from legendlog.projections.projection import Projection
from legendlog.table.fields import Offers
from legendlog.table.house_rules import rule_options


def _bundled(game: Game[Any], cls: type[Command], field: str) -> Iterator[Option]:
    """The game's own files that a field can load."""
    shape, own = shapes(cls)[field], "prepared/*.toml" if cls is PrepareFile else "*/*.toml"
    assert isinstance(shape, Record) and shape.file
    for name in sorted({path.stem for path in game.folder.glob(own)} if game.folder else ()):
        with suppress(LegendlogError):
            shape.file.load(name, Path())
            yield Option(name, File(name))


def offers_for(game: Game[Any], projection: Projection[Any], cls: type[Command]) -> Offers:
    state = projection.state

    def names(field: str) -> Iterator[str]:
        if cls is Reveal and field == "what":
            yield from sorted(hidden_names(projection))
            yield from sorted(part for _, part in hidden_parts(projection) if len(part) < 60)
        elif field == "who" and cls in (Another, NoteOn):
            sheets = game.projector.sheets(state)
            yield from (sheet.name for sheet in sheets if not (cls is Another and sheet.seat))

    def offers(field: str, earlier: Values) -> list[Option]:
        if field == file_field(cls):
            return [*_bundled(game, cls, field)]
        if cls is ChangeRule:
            return rule_options(game, state.rules, field, str(earlier.get("key", "")))
        return [Option(name, name) for name in names(field)]

    return offers
