"""Which code a simulation's results depend on."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from legendlog.engine import games
from legendlog.projections import projector


@cache
def simulator_version(game: str) -> str:
    """The release, and a digest of the engine and the projections, less the other games'."""
    digest, others = sha256(), set(games.GAMES) - {game}
    for folder in (Path(module.__file__ or "").parent for module in (games, projector)):
        for parts in sorted(path.relative_to(folder).parts for path in folder.rglob("*.py")):
            if parts[0] not in others:
                digest.update(folder.joinpath(*parts).read_text(encoding="utf-8").encode())
    return f"{version('legendlog')}+{digest.hexdigest()[:8]}"
