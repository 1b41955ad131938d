"""Worlds: the keywords, supplies and obstacles that a campaign draws on."""

from functools import cache
from pathlib import Path
from typing import Annotated

from attrs import evolve

from legendlog.games.rising.obstacles import Face
from legendlog.games.rising.state import NO_WORLD, Item, State, Table, World, game
from legendlog.kit import (
    Command,
    Event,
    FromFile,
    Library,
    loader,
    plain,
    prepared,
)

_HERE = Path(__file__).parent

read_world = loader(World, _HERE / "worlds")


@game.event("rising.world_chosen", wide=False)
class WorldChosen(Event):
    world: Annotated[World, Library()]

    def apply(self, state: State) -> None:
        state.world = self.world

    def told(self) -> str:
        return f"The world is {self.world.name}. {self.world.about}".strip()


@game.event("rising.world_added", wide=False)
class WorldAdded(Event):
    world: Annotated[World, Library()]

    def apply(self, state: State) -> None:
        old, new = state.world, self.world
        supplies = {item.name: item for item in (*old.supplies, *new.supplies)}
        keywords = tuple(dict.fromkeys(old.keywords + new.keywords))
        state.world = evolve(old, keywords=keywords, supplies=tuple(supplies.values()))

    def told(self) -> str:
        return f"The world grows by {self.world.name}. {self.world.about}".strip()


@game.command(
    "rising.world",
    "world {world}",
    examples=("world saltmarch",),
    loads="world",
    title="Load a world",
    rank="rare",
)
class ChooseWorld(Command):
    """Add the keywords and supplies of a TOML file. Its obstacles are prepared in secret."""

    world: Annotated[World, FromFile(read_world)]
    adding: bool | None = None

    def stands_for(self, table: Table) -> list[Command] | None:
        state = table.state
        if state.world == NO_WORLD:
            return None
        faces = (
            prepared(t.name, Face(t.name, t.kind, t.danger, t.harms, t.proof_against), note=t.about)
            for t in self.world.obstacles
        )
        untouched = state.world == _starter() and not state.characters
        return [ChooseWorld(evolve(self.world, obstacles=()), not untouched or None), *faces]

    def as_typed(self) -> Command:
        return ChooseWorld(self.world)

    def run(self, table: Table) -> None:
        table.record((WorldAdded if self.adding else WorldChosen)(self.world))


@cache
def _starter() -> World:
    return read_world("saltmarch", _HERE)


@game.hook
def setup() -> list[Command]:
    return [ChooseWorld(_starter())]


def stocked(world: World, item: Item) -> Item:
    """A bare name stands for the world's supply of that name, if it has one."""
    if item == Item(item.name):
        return next((s for s in world.supplies if plain(s.name) == plain(item.name)), item)
    return item
