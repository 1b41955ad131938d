"""`games`."""

import subprocess
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Typer

from legendlog.cli.options import Json
from legendlog.engine.declaring.registry import (
    game_named,
    installed,
    own_folder,
    own_games,
    packaged,
)
from legendlog.engine.inputs.files import LARGEST_TOML, read_text
from legendlog.engine.inputs.names import suggestion
from legendlog.events.drafts import drafting
from legendlog.events.errors import BadInput, GameError
from legendlog.terminal.screen import grid, line, show, show_json

app = Typer(rich_markup_mode=None)

_LOOK = (
    "import sys; from legendlog.engine.declaring.registry import look_into; look_into(sys.argv[1])"
)
_PATIENCE_SECONDS = 60


def _described(name: str) -> dict[str, object]:
    own = None if name in packaged() else own_games().get(name)
    found: dict[str, object] = {"name": name, "file": own and str(own)}
    try:
        game = game_named(name)
    except GameError as error:
        return found | {"title": None, "problem": str(error)}
    return found | {"title": game.title, "extends": game.base and game.base.name, "problem": None}


@app.callback(invoke_without_command=True)
def games(context: Context, json: Json = False) -> None:
    """List the games, or add or remove one of your own."""
    if context.invoked_subcommand:
        return
    found = [_described(name) for name in installed()]
    if json:
        show_json({"games": found})
        return
    table = grid("bold", "", "dim")
    for each in found:
        table.add_row(
            *(line(v or "") for v in (each["name"], each["title"] or each["problem"], each["file"]))
        )
    show(table)


@app.command()
def add(file: Annotated[Path, Argument(metavar="FILE.py", help="A game in one file.")]) -> None:
    """Install or update a game for this user. It is a program, so add only what you trust."""
    source = read_text(file, LARGEST_TOML)
    # In a process of its own, since an older version of it may be loaded in this one.
    try:
        looked = subprocess.run(
            [sys.executable, "-X", "utf8", "-c", _LOOK, file],
            capture_output=True,
            encoding="utf-8",
            timeout=_PATIENCE_SECONDS,
            stdin=subprocess.DEVNULL,
        )
    except subprocess.TimeoutExpired:
        raise BadInput(f"{file} did not load within {_PATIENCE_SECONDS} seconds.") from None
    if looked.returncode or not looked.stdout.strip():
        raise BadInput(looked.stderr.strip() or f"{file} stopped while it was being loaded.")
    name = looked.stdout.split()[-1]
    if name in packaged():
        raise BadInput(f"{file} declares the game {name}, which is taken. Give yours another name.")
    place, done = own_folder() / f"{name}.py", "Updated" if name in own_games() else "Added"
    place.parent.mkdir(parents=True, exist_ok=True)
    with drafting(place) as draft:
        draft.write_text(source, encoding="utf-8")
    for stale in (place.parent / "__pycache__").glob(f"{name}.*"):
        stale.unlink()
    show(line(f"{done} {name}. Next: legendlog new ours.legend --game {name}"))


@app.command()
def remove(name: Annotated[str, Argument(help="A game that `games add` installed.")]) -> None:
    """Uninstall one of your own games. Its campaigns open again once it is added again."""
    if name in packaged():
        raise BadInput(f"{name} comes with a package, and only pip can remove that.")
    own = own_games()
    if name not in own:
        raise BadInput(f"You have added no game “{name}”.{suggestion(name, own)}")
    own[name].unlink()
    show(line(f"Removed {name}."))
