"""Scenes, and who takes turns."""

from typing import Annotated

from legendlog.games.freeform.attacks import Attack
from legendlog.games.freeform.state import State, Table, game, is_down, is_up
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
    """With only one side left, an attack would be on an ally, and so it does not lead."""
    sides = {who.kind for who in state.creatures.values() if is_up(who)}
    return awaited_turn(state, *[Attack] * (len(sides) > 1), game.own(EndTurn))
