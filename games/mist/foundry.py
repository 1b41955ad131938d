"""Which of the game's Foundry actors a file holds."""

from collections.abc import Sequence
from pathlib import Path

from legendlog.games.mist.actors import Node, read_actor
from legendlog.games.mist.foundry_challenges import read_challenge
from legendlog.games.mist.foundry_heroes import read_fellowship, read_hero
from legendlog.games.mist.foundry_leftovers import left_out_of
from legendlog.games.mist.state import game
from legendlog.kit import BadInput, Command

_READERS = {
    "litm-character": read_hero,
    "hero": read_hero,
    "character": read_hero,
    "litm-npc": read_challenge,
    "challenge": read_challenge,
    "fellowship": read_fellowship,
    "litm-fellowship-themecard": read_fellowship,
}


def _is_of_a_third_system(actor: Node) -> bool:
    """It has litmv2's names for its types, but keeps themes and tags as lists in `system`."""
    lists = {"hero": "themes", "challenge": "tags"}
    key = lists.get(actor["type"].text)
    listed = key is not None and isinstance(actor["system"][key].value, list)
    return listed and not actor.of_type("items", "theme")


@game.hook
def left_out(path: Path) -> Sequence[str]:
    actor = _actor(path)
    return left_out_of(actor, _READERS[actor["type"].text](actor, path)) if actor else ()


@game.hook
def adopt(path: Path) -> Command | None:
    actor = _actor(path)
    return _READERS[actor["type"].text](actor, path) if actor else None


def _actor(path: Path) -> Node | None:
    """The actor in a file, or None if it holds none. One that cannot be read here is refused."""
    document = read_actor(path)
    if not (
        isinstance(document, dict) and "type" in document and document.keys() & {"name", "system"}
    ):
        return None
    actor = Node(document, f"{path}, ")
    kind = actor["type"].text
    # Many systems call their heroes characters, and only this game's have themes.
    if kind not in _READERS or (kind == "character" and not actor.of_type("items", "theme")):
        if "system" not in document:
            return None
        raise BadInput(
            f"{path} holds Foundry's “{kind:.40}”, and not a hero, a Fellowship or a challenge of "
            "Legend in the Mist."
        )
    if _is_of_a_third_system(actor):
        raise BadInput(
            f"{path} is from a Foundry system that cannot be read here. The systems for Legend in "
            "the Mist that can are mist-engine, litmv2 and litm. Nothing was imported."
        )
    if not actor["name"].text:
        raise BadInput(f"The actor in {path} has no name.")
    return actor
