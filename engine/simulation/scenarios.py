"""Finding a scenario, and reading it with some of its keys changed."""

import pickle
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple, cast, get_args

from attrs import asdict, evolve, fields, fields_dict, resolve_types

from legendlog.engine.declaring.bots import Scenario
from legendlog.engine.declaring.command import FromFile
from legendlog.engine.declaring.editions import PRESET
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.registry import game_named, installed, is_installed, packaged
from legendlog.engine.inputs.assigning import assign, dotted, value_of
from legendlog.engine.inputs.files import Toml, read_toml
from legendlog.engine.inputs.names import pick, plain, suggestion
from legendlog.engine.inputs.structuring import key_of, structure
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.fork import Fork
from legendlog.events.codec import encode
from legendlog.events.errors import BadInput, Refused

_BLANK = re.compile(r"\{([^\W\d]\w*)\}")


def _own(game: Game[Any]) -> dict[str, Path]:
    folder = game.file("scenarios")
    return {path.stem: path for path in sorted(folder.glob("*.toml"))} if folder else {}


def bundled() -> dict[str, Path]:
    return {name: path for game in packaged() for name, path in _own(game_named(game)).items()}


class Found(NamedTuple):
    path: Path | None
    """None for a game without scenarios, which then plays its opening."""
    game: str | None = None
    """If it came with a game: the one to play it under, which may extend that."""


def _declared(game: Game[Any]) -> set[str | None]:
    """The scenarios that a game's simulator names. They need no file."""
    own = simulator_of(game)
    return {own.default, own.what_next, own.trouble.scenario if own.trouble else None}


def locate(typed: str, game: str | None = None) -> Found:
    """A user's file, a bundled scenario, or a game's default one. Those of `game` come first."""
    with suppress(OSError, RuntimeError):
        if (path := Path(typed).expanduser()).is_file():
            return Found(path)
    name, _, scenario = plain(typed).partition("/")
    if is_installed(name):
        game, name = name, scenario or simulator_of(game_named(name)).default
        if name in ("", game):
            return Found(None, game)
    for each in [game] if game else packaged():
        if name in (own := _own(game_named(each))):
            return Found(own[name], each)
    if game and name in _declared(game_named(game)):
        return Found(None, game)
    if name in (own := bundled()):
        return Found(own[name])
    hint = suggestion(name, [*installed(), *own]) or f" The bundled ones are: {', '.join(own)}."
    raise BadInput(f"There is no file or bundled scenario “{typed}”.{hint}")


def _files(data: Toml) -> dict[str, FromFile]:
    """The keys that name a file, each with how it is read."""
    kind = resolve_types(simulator_of(game_named(str(data["game"]))).scenario)
    marks = ((field.name, mark) for field in fields(kind) for mark in get_args(field.type))
    return {
        key: m for key, m in marks if isinstance(m, FromFile) and isinstance(data.get(key), str)
    }


def read(found: Found, fork: Fork | None = None, first: Sequence[str] = ()) -> Toml:
    """A scenario's keys. With `fork`, the campaign's house rules stand unless the user's differ."""
    path = found.path or Path(str(found.game))
    given: Toml = read_toml(path) if found.path else {}
    if not (found.path or fork or first):
        first = game_named(path.name).opening
    data = {key_of(key): value for key, value in given.items()}
    if found.game:
        data["game"] = found.game
    if len(data) < len(given):
        raise Refused(f"{path}: a key is there twice, spelled in two ways.")
    data.setdefault("name", path.stem)
    if fork:
        data.setdefault("game", fork.game)
    if "game" not in data:
        raise Refused(f'{path} must name its game, as in game = "{installed()[0]}".')
    try:
        data["game"] = pick(str(data["game"]), installed(), "game")
    except Refused as error:
        raise Refused(f"{path}: {error}") from error
    for key in _files(data):
        with suppress(OSError):
            data[key] = (
                str(beside) if (beside := path.parent / str(data[key])).is_file() else data[key]
            )
    lines = data.get("first", [])
    data["first"] = [*(lines if isinstance(lines, list) else [lines]), *first]
    if fork:
        if data["game"] not in game_named(fork.game).family:
            raise Refused(f"{path.name} is for {data['game']}, but {fork.campaign} is {fork.game}.")
        own = {} if found.game else data.get("rules", {})
        data["game"] = fork.game
        data["rules"] = {PRESET: "none", **encode(pickle.loads(fork.state).rules)}
        for key, value in dotted(own, "rules.").items():
            assign(data, key, value)
    return data


def _full_key(typed: str, value: object, defaults: Sequence[str]) -> str:
    """`danger` for `referee.danger`, where only one key ends so."""
    key = key_of(typed)
    if f"{key}.{key}" in defaults and not isinstance(value, Mapping):
        return f"{key}.{key}"
    if any(key.partition(".")[0] == known.partition(".")[0] for known in defaults):
        return typed
    found = [known for known in defaults if known.endswith(f".{key}")]
    if len(found) > 1:
        raise Refused(f"“{typed}” could be {' or '.join(found)}. Type the whole key.")
    if not found and "." not in key:
        ends = {known.rpartition(".")[2]: known for known in defaults}
        hint = suggestion(key, ends)
        if hint.startswith(" Did you"):
            raise Refused(f"The scenario has no key “{typed}”.{hint}")
    return found[0] if found else typed


def _scenario(data: Toml, where: object) -> Scenario:
    """Its rules are those of a new campaign of its game, which may extend the scenario's own."""
    game, chosen = game_named(str(data["game"])), data.get("rules", {})
    if not isinstance(chosen, Mapping):
        raise Refused(f"{where}, rules: {chosen!r:.40} is not a table of keys and values.")
    rest = {key: value for key, value in data.items() if key != "rules"}
    rest |= {key: mark.load(str(data[key]), Path()) for key, mark in _files(data).items()}
    scenario: Any = structure(rest, simulator_of(game).scenario, where)
    return cast(Scenario, evolve(scenario, rules=game.editions.starting(chosen, f"{where}, rules")))


def build(data: Toml, changes: Mapping[str, object], where: object) -> Scenario:
    """`changes` are by dotted key, or by the name of a `{blank}` in one of the first lines."""
    scenario = _scenario(data, where)
    blanks = {key_of(name) for line in scenario.first for name in _BLANK.findall(line)}
    values = {key_of(key): value for key, value in changes.items()}
    for blank in sorted(blanks - values.keys()):
        raise Refused(f"Nothing fills {{{blank}}}. Give it a value with --set or --vary.")
    if not changes:
        return scenario
    data, keys = deepcopy(data), [*dotted(asdict(scenario)), f"rules.{PRESET}"]
    data["first"] = [
        _BLANK.sub(lambda blank: str(values[key_of(blank[1])]), line) for line in scenario.first
    ]
    done: set[str] = set()
    for key, value in changes.items():
        if key_of(key) == "game":
            raise Refused("A scenario's game cannot be changed. Name that game's scenario instead.")
        if key_of(key) not in blanks:
            value = value_of(value) if isinstance(value, str) else deepcopy(value)
            if key_of(key) == "first" and isinstance(value, str):
                value = [value]
            short = None if key_of(key) in fields_dict(type(scenario)) else scenario.key_for(key)
            whole = short or _full_key(key, value, keys)
            if key_of(whole) in done:
                raise Refused(f"{whole} is changed in two ways. Set it or vary it, once.")
            done.add(key_of(whole))
            assign(data, whole, value)
    return _scenario(data, f"{where} as changed")
