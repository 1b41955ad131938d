"""Reading people's text and TOML files, and finding the bundled ones."""

import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import TypeVar

from legendlog.engine.inputs.names import plain
from legendlog.engine.inputs.structuring import structure
from legendlog.events.errors import BadInput

T = TypeVar("T")
Toml = dict[str, object]

LARGEST_FILE = 50_000_000
LARGEST_TOML = 2_000_000
DEEPEST_TOML = 100

_STRING = re.compile(
    r'''#.*|"""(?s:.*?)"""|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[“„”](.*?)[”“"]|‘(.*?)’(?!\w)'''
    r"|(?P<space>[^\S\n\t ])"
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{DEEPEST_TOML}}}")
"""tomllib's time and memory grow with the square of a dotted key's length."""


def text_of(data: bytes, name: object, most: int = LARGEST_FILE) -> str:
    if len(data) > most:
        raise BadInput(f"{name} is larger than the limit of {most:,} bytes.")
    try:
        return TextIOWrapper(BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{name}, line {line}, is not UTF-8 text. Save it as UTF-8.") from error


def read_text(path: Path, most: int = LARGEST_FILE) -> str:
    """Read a user's UTF-8 file of at most `most` bytes. Any problem raises `BadInput`."""
    try:
        with path.open("rb") as file:
            return text_of(file.read(most + 1), path, most)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error


def _straighten(found: re.Match[str]) -> str:
    if found["space"]:
        return " "
    curly = found[1] if found[1] is not None else found[2]
    return found[0] if curly is None else f'"{curly}"'


def _fits(value: object, levels: int) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return True
    return levels > 0 and all(_fits(item, levels - 1) for item in value)


def read_toml(path: Path) -> Toml:
    """Read a user's TOML file, which may have curly quotes. Any problem raises `BadInput`."""
    text = _STRING.sub(_straighten, read_text(path, LARGEST_TOML))
    too_deep = BadInput(f"{path} nests lists or tables too deeply: over {DEEPEST_TOML} levels.")
    if _DEEP_KEY.search(_STRING.sub("", text)):
        raise too_deep
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise BadInput(f"{path} is not valid TOML: {error}.") from error
    except RecursionError as error:
        raise too_deep from error
    if not _fits(data, DEEPEST_TOML):
        raise too_deep
    if not data:
        raise BadInput(f"{path} is empty.")
    return data


def locate(typed: str, folder: Path, bundled: Path) -> Path:
    """Find the file that a user typed, in `folder` or else among the TOML files in `bundled`."""
    path = folder / Path(typed).expanduser()
    own = {candidate.stem: candidate for candidate in sorted(bundled.glob("*.toml"))}
    with suppress(OSError):
        if path.is_file():
            return path
    if plain(typed) in own:
        return own[plain(typed)]
    raise BadInput(f"There is no file {path}. The bundled ones are: {', '.join(own)}.")


def load(path: Path, cls: type[T]) -> T:
    """Read a TOML file into an attrs class. Any problem raises `BadInput`, with its key."""
    return structure(read_toml(path), cls, path)


def loader(cls: type[T], bundled: Path) -> Callable[[str, Path], T]:
    """A function for `FromFile` that reads a user's TOML file, or a bundled one, into `cls`."""
    return lambda typed, folder: load(locate(typed, folder, bundled), cls)
