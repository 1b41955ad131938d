"""Putting together a game that is a package of several modules."""

import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from legendlog.engine.declaring.game import Game


def gather(game: Game[Any], *chapters: str) -> None:
    """Import every module of a game's package, and export their classes and steps from it.

    Call it in the package's `__init__.py`. `chapters` names the modules that hold commands, in the
    order in which their lines are tried and listed.
    """
    package = sys.modules[str(game.module.__package__)]
    modules = {
        name: import_module(f"{package.__name__}.{name}")
        for _, name, _ in iter_modules(package.__path__)
        if not name.startswith("_")
    }
    game.chapters(*(modules[name] for name in chapters))
    exported = {
        name: value
        for module in modules.values()
        for name, value in vars(module).items()
        if isinstance(value, type) or hasattr(value, "is_step")
        if value.__module__ == module.__name__ and not name.startswith("_")
    }
    vars(package).update(exported, game=game, __all__=sorted([*exported, "game"]))
