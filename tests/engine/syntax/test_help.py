"""Every game's lines, as help shows them."""

import pytest

from legendlog.engine.declaring.registry import game_named
from legendlog.engine.declaring.shapes import Record, shapes
from legendlog.engine.syntax.help import topics
from legendlog.engine.syntax.parser import parse
from legendlog.events.errors import BadInput

GAMES = [game_named(name) for name in ("rising", "mist", "lamashtu", "freeform")]


@pytest.mark.parametrize(
    ("game", "cls"),
    [
        pytest.param(game, cls, id=f"{game.name}-{wire}")
        for game in GAMES
        for wire, cls in game.commands.items()
        if cls.spec.lines
    ],
)
def test_each_example_is_a_line_of_its_own_command(game, cls, tmp_path):
    loads = any(isinstance(shape, Record) and shape.file for shape in shapes(cls).values())
    assert cls.spec.examples
    for example in cls.spec.examples:
        try:
            found = [type(order.command) for order in parse(game, example, tmp_path).readings]
            # A game's own line comes before a common one that reads alike.
            assert cls in (found if cls.spec.common else found[:1]), example
        except BadInput as error:
            if not (loads and example.split()[-1] in str(error)):
                raise


@pytest.mark.parametrize(
    ("game", "shown"),
    [
        ("rising", "[using KEYWORD|ITEM, ...] [then CHARACTER]"),
        ("rising", "character NAME [savvy N]"),
        ("mist", "enemy NAME [with TAG, ...] [limits STATUS-TIER, ...]"),
        ("mist", "end challenge NAME [as won|lost|left]"),
    ],
)
def test_a_placeholder_says_what_goes_there(game, shown):
    assert any(shown in line for topic in topics(game_named(game)) for line in topic.lines)
