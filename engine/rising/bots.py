"""Careers in Rising Legends, played by a simple referee and simple players."""

from collections.abc import Mapping
from typing import Annotated

from attrs import field, frozen

from legendlog.engine import expressions
from legendlog.engine.rising.adventures import Abandon, Begin, Finish
from legendlog.engine.rising.characters import Gather, Member, Party
from legendlog.engine.rising.fates import Cripple, Owe, RollFate
from legendlog.engine.rising.obstacles import Attack, Face
from legendlog.engine.rising.recovery import Rest
from legendlog.engine.rising.turns import Overcome
from legendlog.engine.simulation.contract import Chance, Metric, Run, Scenario, Simulator
from legendlog.events.errors import Refused
from legendlog.events.fields import Range
from legendlog.events.rising import ATTRIBUTES, DangerLowered, ObstacleKind, Settings
from legendlog.projections.rising.state import Obstacle, State
from legendlog.projections.wording import count

_KINDS: tuple[ObstacleKind, ...] = ("hazard", "monster", "weirdness")


def _check_danger(_: object, __: object, text: str) -> None:
    try:
        low, high = expressions.bounds(expressions.parse(text))
    except Refused as error:
        raise ValueError(f"danger: {error}") from error
    if low < 1 or high > 10:
        raise ValueError(f"danger runs from 1 to 10, and {text} can leave that range.")


@frozen
class Referee:
    obstacles: Annotated[int, Range(1, 1_000)] = 3
    danger: str = field(default="1d4", validator=_check_danger)
    keyword_chance: Chance = 0.5
    fame: Annotated[int, Range(0, 100)] = 10
    adventures: Annotated[int, Range(1, 100_000)] | None = None
    """Stop after this many, even if some are still on the road."""


@frozen(kw_only=True)
class Careers(Scenario):
    rules: Settings = Settings()
    referee: Referee = Referee()
    party: tuple[Member, ...] = ()


class Career:
    def __init__(self, scenario: Careers, run: Run[State]) -> None:
        self._scenario, self._run, self._state = scenario, run, run.state
        self._danger = expressions.roller(expressions.parse(scenario.referee.danger))
        self._adventures = self._defeats = 0
        self._succeeded = False
        run.watch(DangerLowered, self._note_success)

    def _note_success(self, _: DangerLowered) -> None:
        self._succeeded = True

    def play(self) -> None:
        run, state, referee = self._run, self._state, self._scenario.referee
        if not state.characters:
            run.start_session()
            run.do(Gather(Party(self._scenario.party)))
        while self._adventures != referee.adventures and survivors(state):
            run.start_session()
            self._settle_fates()
            self._adventures += 1
            if not state.adventure:
                run.do(Begin(f"Adventure {state.adventures + 1}"))
            won = all(self._meet_obstacle() for _ in range(referee.obstacles))
            while state.obstacles:
                won = self._meet_obstacle()
            self._defeats += not won
            run.do(Finish(referee.fame) if won else Abandon())
            party = state.characters.values()
            if any(who.scores != who.maximum and who.status == "standing" for who in party):
                run.do(Rest())
            run.end_session()

    def _meet_obstacle(self) -> bool:
        state, choices = self._state, self._run.choices
        if not state.standing():
            return False
        tested, harmed = int(choices.random() * 3), int(choices.random() * 3)
        while not state.obstacles:
            kind = _KINDS[harmed]
            self._run.do(Face(f"The {kind}", kind, self._danger(choices), ATTRIBUTES[harmed]))
        obstacle = next(iter(state.obstacles.values()))
        self._fight(obstacle, tested, harmed)
        self._settle_fates()
        return obstacle.danger == 0

    def _fight(self, obstacle: Obstacle, tested: int, harmed: int) -> None:
        state, do, random = self._state, self._run.do, self._run.choices.random
        chance = self._scenario.referee.keyword_chance
        attribute, harms = ATTRIBUTES[tested], obstacle.harms or ATTRIBUTES[harmed]
        if attribute in obstacle.proof_against:
            attribute = next((a for a in ATTRIBUTES if a not in obstacle.proof_against), attribute)
        seats = list(state.characters)
        while obstacle.name in state.obstacles:
            able = state.may_act()
            last = seats.index(state.acted[-1]) if state.acted else -1
            name = next((name for name in able if seats.index(name) > last), able[0])
            who = state.characters[name]
            keyword = tuple(who.keywords[:1])
            self._succeeded = False
            do(Overcome(name, obstacle.name, attribute, keyword if random() < chance else ()))
            if not self._succeeded and obstacle.name in state.obstacles:
                do(Attack(obstacle.name, name, harms, keyword if random() < chance else ()))

    def _settle_fates(self) -> None:
        for who in self._state.characters.values():
            while who.status.endswith(" due"):
                if who.status == "fate due":
                    self._run.do(RollFate(who.name))
                elif who.status == "crippling due":
                    self._run.do(Cripple(who.name, who.fallen or "athletics"))
                else:
                    self._run.do(Owe(who.name, "a coin for the ferry at each new moon"))

    def measure(self) -> Mapping[str, float | None]:
        party = self._state.characters.values()
        ends = [who.status for who in party]
        return {
            "any_legend": "legend" in ends,
            "legends": ends.count("legend"),
            "deaths": ends.count("dead"),
            "spiritless": ends.count("spiritless"),
            "all_dead": ends.count("dead") == len(ends),
            "any_defeat": self._defeats > 0,
            "adventures": self._adventures,
            "fame": max((who.fame for who in party), default=0),
        }


def survivors(state: State) -> float:
    party = state.characters.values()
    return sum([who.in_play for who in party]) / max(1, len(party))


def _assumptions(scenario: Careers) -> list[str]:
    referee = scenario.referee
    return [
        f"An adventure is one session and {count(referee.obstacles, 'obstacle')} of danger "
        f"{referee.danger}. The attributes tested and harmed are drawn evenly.",
        f"A keyword applies to {referee.keyword_chance:.0%} of d20 rolls.",
        "Turns pass seat by seat. After a failed attempt the obstacle forces a roll on the "
        "attribute that it harms, and failing that one hurts.",
        f"Each survivor of a finished adventure gains {referee.fame} fame. An adventure fails "
        "when an obstacle takes everyone out.",
        "Nobody flees, breaks a debt or claims rewards and keywords. Crippled hits the attribute "
        "that fell, and everyone rests to full between adventures.",
    ]


SIMULATOR = Simulator(
    Careers,
    "long-road",
    Career,
    (
        Metric("any_legend", "someone becomes a Legend", "proportion"),
        Metric("legends", "characters who become Legends"),
        Metric("deaths", "characters who die"),
        Metric("spiritless", "characters who lose heart and leave"),
        Metric("all_dead", "everyone dies", "proportion"),
        Metric("any_defeat", "an obstacle takes everyone out at least once", "proportion"),
        Metric("adventures", "adventures begun, failed ones too"),
        Metric("fame", "the most fame that anyone reaches"),
    ),
    _assumptions,
    lambda run: (run["legends"], -run["deaths"], run["fame"]),
    survivors,
)
