"""Each game's package exports its commands, events, state and steps, to programs and to editors."""

import ast
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from legendlog.engine.declaring.registry import packaged

pytestmark = pytest.mark.parametrize("name", sorted(packaged()))


def declared(package):
    """The name and the module of each public class and step, as the source files have them."""
    return [
        (node.name, f"{package.__name__}.{path.stem}")
        for path in Path(package.__file__).parent.glob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("_")
        if isinstance(node, ast.ClassDef) or "step" in map(ast.unparse, node.decorator_list)
    ]


def test_every_class_and_step_is_exported_under_a_name_of_its_own(name):
    package = import_module(packaged()[name])
    assert set(Counter(each for each, _ in declared(package)).values()) == {1}
    for each, module in declared(package):
        assert getattr(package, each).__module__ == module
        assert each in package.__all__
    game = package.game
    for cls in (game.state, game.settings, *game.commands.values(), *game.events.values()):
        if cls.__module__.startswith(package.__name__):
            assert getattr(package, cls.__name__) is cls


def test_type_checkers_are_shown_every_module_that_exports_something(name):
    package = import_module(packaged()[name])
    starred = {
        node.module
        for node in ast.walk(ast.parse(Path(package.__file__).read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    }
    assert starred >= {module for _, module in declared(package)}
