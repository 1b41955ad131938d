"""Scenes and rounds."""

import re
from typing import Annotated

from legendlog.games.mist.camp import CampBroken
from legendlog.games.mist.entrances import AddPlace, places
from legendlog.games.mist.exits import take_off
from legendlog.games.mist.fields import Marks
from legendlog.games.mist.helping import end_offers
from legendlog.games.mist.marking import expire
from legendlog.games.mist.spending import lapse
from legendlog.games.mist.state import State, Table, game
from legendlog.games.mist.threats import end_threats_of
from legendlog.kit import (
    Command,
    Event,
    Name,
    New,
    Prose,
    Quoted,
    Ref,
    Refused,
    Rest,
    Words,
    bring_back,
    same,
)

Met = Annotated[Name, Ref("name", lambda state, _: state.offstage, new=True), New(among=places)]


def _clear_stage(state: State, clears: bool | None) -> None:
    if state.scene if clears is None else clears:
        for name in [name for name, each in state.stage.items() if each.kind != "challenge"]:
            take_off(state, name)


def _wind_up(table: Table) -> None:
    state = table.state
    expire(table, "scene")
    for hero in state.heroes.values():
        lapse(table, hero)
        end_offers(table, hero)
    for foe in state.foes():
        if foe.kind == "enemy":
            end_threats_of(table, foe.name)
    for name in [name for name, how in state.common.away.items() if how == "fled"]:
        bring_back(table, name)


def _clears(state: State) -> bool | None:
    """The event says so itself, since the players may not know of the scene that it ends."""
    return bool(state.scene) if state.rules.revision > 1 else None


@game.event("mist.scene_established", "Scene: {title}.", tone="heading", about="title", wide=True)
class SceneEstablished(Event):
    """It ends any scene before it."""

    title: str
    clears: bool | None = None

    def apply(self, state: State) -> None:
        _clear_stage(state, self.clears)
        state.scene, state.round = self.title, 1


@game.command(
    "mist.scene",
    "scene {title} [at {place}] [with {tags}]",
    "next|new scene {title} [at {place}] [with {tags}]",
    examples=(
        'scene "The ford" with swollen river, failing light',
        'scene "A second try" at The ford',
    ),
    title="New scene",
    rank="first",
)
class Establish(Command):
    """Establish a scene, ending the last. Its tags go on its place, by default named after it."""

    title: Name
    place: Met | None = None
    tags: Marks = ()

    def run(self, table: Table) -> None:
        state = table.state
        if state.scene:
            _wind_up(table)
        if state.camp is not None:
            table.record(CampBroken())
        table.record(SceneEstablished(self.title, _clears(state)))
        place = self.place or self.title
        if self.tags or not same(place, state.stage):
            AddPlace(place, self.tags).run(table)


@game.event("mist.round_begun", tone="note", wide=False)
class RoundBegun(Event):
    number: int
    description: Words

    def apply(self, state: State) -> None:
        state.round = self.number

    def told(self) -> str:
        return f"Round {self.number}. {self.description}".strip()


@game.command(
    "mist.round",
    "round [{description}]",
    "next|new round [{description}]",
    examples=("round", "round The water is at your belts now."),
    title="Next round",
)
class NewRound(Command):
    """Begin the scene's next round, and say how things now stand."""

    description: Annotated[Prose, Rest()] = ""

    def understood(self, table: Table) -> Command:
        if isinstance(self.description, Quoted):
            return self
        return NewRound(re.sub(rf"^{table.state.round + 1}(?:[.:] *|$)", "", self.description))

    def run(self, table: Table) -> None:
        _refuse_if_no_scene(table.state)
        table.record(RoundBegun(table.state.round + 1, self.description))


def _refuse_if_no_scene(state: State) -> None:
    if not state.scene:
        raise Refused("No scene is under way. `scene TITLE` establishes one.")


@game.event("mist.scene_ended", "The scene ends.", tone="note", wide=True)
class SceneEnded(Event):
    """Its enemies and places go offstage."""

    clears: bool | None = None

    def apply(self, state: State) -> None:
        _clear_stage(state, self.clears)
        state.scene, state.round = None, 0


@game.command(
    "mist.end_scene",
    "end scene",
    "scene ends|end|over",
    examples=("end scene",),
    title="End the scene",
    rank="last",
)
class EndScene(Command):
    """End the scene. Threats, challenges and owed Consequences outlast it."""

    def run(self, table: Table) -> None:
        _refuse_if_no_scene(table.state)
        _wind_up(table)
        table.record(SceneEnded(_clears(table.state)))


@game.hook
def left(table: Table, who: str) -> None:
    """House: one who flees is back when the scene ends."""
    lapse(table, table.state.heroes[who])
