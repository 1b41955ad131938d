"""Scenes, and who takes turns."""

from typing import Annotated

from legendlog.games.freeform.attacks import Attack
from legendlog.games.freeform.state import State, Table, game, is_down
from legendlog.kit import (
    Command,
    EndTurn,
    Event,
    Rest,
    Told,
    Waiting,
    Words,
    awaited_turn,
    sentence,
)


@game.event("freeform.scene_set", wide=False, tone="heading")
class SceneSet(Event):
    title: Words

    def apply(self, state: State) -> None:
        state.scene = self.title

    def told(self) -> Told:
        return Told(sentence(f"Scene: {self.title}"), "heading")


@game.command(
    "freeform.scene", "scene {title}", examples=("scene The flooded stair",), title="New scene"
)
class SetScene(Command):
    """Name the scene. It makes a heading in the story."""

    title: Annotated[str, Rest()]

    def run(self, table: Table) -> None:
        table.record(SceneSet(self.title))


@game.hook
def takes_turns(state: State, who: str) -> bool:
    return state.rules.revision < 2 or not is_down(state.creatures[who])


@game.hook
def waiting(state: State) -> Waiting:
    return awaited_turn(state, Attack, game.own(EndTurn))
