"""The registry: the one place where the core names the games."""

from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

from legendlog.engine.game import Game
from legendlog.engine.names import pick

GAMES = ("rising", "mist", "lamashtu")


def game_named(name: str) -> Game[Any]:
    game: Game[Any] = import_module(f"legendlog.engine.{pick(name, GAMES, 'game')}").GAME
    return game


def game_folder(name: str) -> Path:
    return Path(__file__).parent / name


@cache
def code_version(name: str) -> str:
    """The release, and a digest of one game's rules that tells apart edits between releases."""
    sources = (path.read_text(encoding="utf-8") for path in sorted(game_folder(name).rglob("*.py")))
    return f"{version('legendlog')}+{sha256(''.join(sources).encode()).hexdigest()[:8]}"
