"""Finding games: those that packages declare as entry points, and the user's own files."""

import os
import sys
import traceback
from functools import cache
from hashlib import sha256
from importlib import import_module, invalidate_caches
from importlib.metadata import entry_points, version
from pathlib import Path
from types import ModuleType
from typing import Any

from legendlog.engine.declaring.game import DECLARED, Game
from legendlog.engine.inputs.names import pick
from legendlog.events.errors import GameError
from legendlog.projections import projector

PACKAGE = "legendlog.games"
"""The group of the entry points, and the package that the user's own files are modules of."""


def own_folder() -> Path:
    """The folder of the games that the user has added with `games add`."""
    from platformdirs import user_data_path

    return Path(os.environ.get("LEGENDLOG_GAMES") or user_data_path("legendlog") / "games")


@cache
def packaged() -> dict[str, str]:
    """The module of each game that an installed package declares, by the game's name."""
    return {point.name: point.module for point in entry_points(group=PACKAGE)}


def own_games() -> dict[str, Path]:
    return {path.stem: path for path in sorted(own_folder().glob("*.py"))}


def installed() -> list[str]:
    """The names of the games. None of them is loaded for this."""
    return list(dict.fromkeys([*packaged(), *own_games(), *DECLARED]))


def is_installed(name: str) -> bool:
    return name in packaged() or name in installed()


def _is_a_games(module: dict[str, Any]) -> bool:
    name = str(module.get("__name__", ""))
    top = name.partition(".")[0]
    others = top in ("legendlog", "attr", "cattrs", "") or top in sys.stdlib_module_names
    return name.startswith(f"{PACKAGE}.") or not others


def fault_in(error: BaseException, what: str) -> GameError:
    """The error to show for a crash in a game's code, with the file and line where it was."""
    frames = traceback.walk_tb(error.__traceback__)
    theirs = [(f.f_code.co_filename, n) for f, n in frames if _is_a_games(f.f_globals)]
    place: list[tuple[str, int | None]] = [*theirs[-1:]]
    if isinstance(error, SyntaxError):
        place = [(error.filename or "", error.lineno)]
    where = "".join(f" ({Path(file).name}, line {line})" for file, line in place)
    why = error if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
    return GameError(f"{what}{where}: {why}")


@cache
def _load(name: str) -> Game[Any]:
    if name in packaged() or name not in DECLARED:
        try:
            invalidate_caches()
            import_module(packaged().get(name, f"{PACKAGE}.{name}"))
        except Exception as error:
            raise fault_in(error, f"The game {name} cannot be loaded") from error
    if name not in DECLARED:
        raise GameError(f"What is installed as {name} declares no game of that name.")
    return DECLARED[name]


def game_named(name: str) -> Game[Any]:
    name = name if name in DECLARED or name in packaged() else pick(name, installed(), "game")
    _load(name)
    return DECLARED[name]


def _sources(game: Game[Any]) -> list[Path]:
    own = [Path(file)] if (file := getattr(game.module, "__file__", None)) else []
    if game.base:
        return own + _sources(game.base)
    return sorted(game.folder.rglob("*.py")) if game.folder else own


@cache
def code_version(game: str) -> str:
    """The release, and a digest of the engine, the projections and the game's own code."""
    digest = sha256()
    core = (Path(__file__).parents[1], Path(projector.__file__).parent)
    paths = [path for folder in core for path in sorted(folder.rglob("*.py"))]
    for path in (*paths, *_sources(game_named(game))):
        digest.update(path.read_text(encoding="utf-8").encode() if path.is_file() else b"")
    return f"{version('legendlog')}+{digest.hexdigest()[:8]}"


def look_into(file: str) -> None:
    """For `games add`, in a fresh process: print the name of the game that a file declares."""
    module = ModuleType(f"{PACKAGE}.candidate")
    module.__package__, sys.modules[module.__name__] = PACKAGE, module
    try:
        exec(compile(Path(file).read_bytes(), file, "exec"), vars(module))
    except Exception as error:
        sys.exit(str(fault_in(error, f"{file} cannot be loaded")))
    ours = [game for game in DECLARED.values() if game.module is module]
    if len(ours) != 1:
        sys.exit(f"{file} must declare one game, and its state or settings. It has {len(ours)}.")
    print(f"\n{ours[0].name}")
