"""Obstacles, and how they come and go."""

from typing import Annotated, Literal

from legendlog.games.rising.state import (
    Attribute,
    Danger,
    Obstacle,
    ObstacleKind,
    State,
    Table,
    Which,
    game,
    refuse_if_unsettled,
)
from legendlog.kit import (
    Command,
    Event,
    Left,
    Name,
    Ref,
    Refused,
    Returned,
    Told,
    bring_back,
    numbered,
    pick,
    refuse_taken,
)

Ending = Literal["overcome", "fled", "victorious", "gone"]
Known = Annotated[
    Name, Ref("obstacle", lambda state, _: (o.name for o in state.world.obstacles), new=True)
]


@game.event("rising.obstacle_appeared", "{who} bars the way: {kind}, danger {danger}.", tone="bad")
class ObstacleAppeared(Event):
    who: str
    kind: ObstacleKind
    danger: int
    harms: Attribute | None
    proof_against: tuple[Attribute, ...]
    opens_round: bool | None = None

    def apply(self, state: State) -> None:
        state.obstacles[self.who] = Obstacle(
            self.who, self.kind, self.danger, self.danger, self.harms, self.proof_against
        )
        if self.opens_round:
            state.acted, state.named = [], None


@game.command(
    "rising.obstacle",
    "obstacle {who} {kind} {danger} [harms {harms}] [proof against {proof_against}]",
    "obstacle {who} [danger {danger}] [harms {harms}] [proof against {proof_against}]",
    examples=(
        'obstacle "Toll keeper" monster 4 harms athletics',
        "obstacle Ghost weirdness 3 harms weird proof against athletics",
        "obstacle quicksand",
    ),
    enters="who",
    title="New obstacle",
    rank="first",
)
class Face(Command):
    """Set a monster, hazard or weirdness of danger 1 to 10 in the way, or one from the world."""

    who: Known
    kind: ObstacleKind | None = None
    danger: Danger | None = None
    harms: Attribute | None = None
    proof_against: tuple[Attribute, ...] = ()

    def run(self, table: Table) -> None:
        state = table.state
        refuse_if_unsettled(state)
        name, kind, danger = self.who, self.kind, self.danger
        harms, proof = self.harms, self.proof_against
        if not (kind and danger):
            listed = {threat.name: threat for threat in state.world.obstacles}
            try:
                threat = listed[pick(name, listed, "obstacle", state.world.name)]
            except Refused as error:
                raise Refused(f"{error} A new one needs a kind and a danger: monster 4.") from None
            name, kind, danger = threat.name, threat.kind, danger or threat.danger
            harms, proof = harms or threat.harms, proof or threat.proof_against
        if state.obstacles:
            name = numbered(name, state.obstacles)
        refuse_taken(name, (*state.characters, *state.common.people))
        opens_round = state.rules.revision > 1 and not state.obstacles
        table.record(ObstacleAppeared(name, kind, danger, harms, proof, opens_round or None))


@game.event("rising.obstacle_ended")
class ObstacleEnded(Event):
    who: str
    how: Ending

    def apply(self, state: State) -> None:
        del state.obstacles[self.who]
        if not state.obstacles:
            state.acted, state.named = [], None

    def told(self) -> Told:
        return {
            "overcome": Told(f"{self.who} is overcome.", "good"),
            "fled": Told(f"The party flees from {self.who}.", "bad"),
            "victorious": Told(f"Everyone is down, and {self.who} has won.", "fate"),
            "gone": Told(f"{self.who} is gone."),
        }[self.how]


@game.event("rising.fate_due", "{who}'s fate is to be rolled.", tone="quiet")
class FateDue(Event):
    who: str

    def apply(self, state: State) -> None:
        who = state.characters[self.who]
        who.status, who.held = "fate due", False


def end(table: Table, obstacle: Obstacle, how: Ending) -> None:
    state = table.state
    table.record(ObstacleEnded(obstacle.name, how))
    for who in state.characters.values():
        if who.status == "taken out":
            rises = how in ("fled", "victorious") or state.rules.revision == 1 or not who.held
            if who.name in obstacle.holds or (rises and not state.obstacles):
                table.record(FateDue(who.name))
    if state.common.away and not state.obstacles:
        for name in [name for name, how in state.common.away.items() if how == "fled"]:
            bring_back(table, name)


def lose_if_all_are_down(table: Table) -> None:
    state = table.state
    for who in state.characters.values():
        if who.status != "taken out" and who.in_play:
            return
    how: Ending = "fled" if "fled" in state.common.away.values() else "victorious"
    for obstacle in list(state.obstacles.values()):
        end(table, obstacle, how)
    for who in state.characters.values():
        if who.status == "taken out" and state.rules.revision > 1:
            table.record(FateDue(who.name))


@game.command(
    "rising.flee",
    "party flees",
    "flee",
    examples=("party flees",),
    title="The party flees",
    rank="last",
)
class Flee(Command):
    """Run from every obstacle. Those who were taken out then roll their fates."""

    def run(self, table: Table) -> None:
        if not table.state.obstacles:
            raise Refused("There is nothing to flee from.")
        for obstacle in list(table.state.obstacles.values()):
            end(table, obstacle, "fled")


@game.command(
    "rising.dismiss",
    "{obstacle} leaves|flees|dies|surrenders",
    "{obstacle} is gone|dead|defeated|overcome",
    examples=("troll leaves",),
    title="Remove the obstacle",
    rank="last",
)
class Dismiss(Command):
    """An obstacle ends as the referee says, without a roll."""

    obstacle: Which

    def run(self, table: Table) -> None:
        end(table, table.state.obstacles[self.obstacle], "gone")


@game.on(Left)
def _set_aside(event: Left, state: State) -> None:
    who = state.characters[event.who]
    if who.status != "away":
        who.left_as, who.status = who.status, "away"


@game.on(Returned)
def _take_back(event: Returned, state: State) -> None:
    who = state.characters[event.who]
    if who.status == "away":
        who.status, who.left_as = who.left_as, "standing"


@game.hook
def left(table: Table, name: str) -> None:
    """House: one who flees is back once the obstacles are gone."""
    state = table.state
    how, was = state.common.away[name], state.characters[name].left_as
    if was in ("dead", "spiritless", "legend") or (how == "fled" and was != "standing"):
        raise Refused(f"{name} is {was}, and cannot do that.")
    if how == "fled" and not state.obstacles:
        raise Refused(f"There is nothing to flee from. Did you mean: {name} sits out")
    if how == "fled" or any(who.in_play for who in state.characters.values()):
        lose_if_all_are_down(table)


@game.hook
def returned(table: Table, name: str) -> None:
    state = table.state
    held = any(name in obstacle.holds for obstacle in state.obstacles.values())
    if state.characters[name].status == "taken out" and not held:
        table.record(FateDue(name))
