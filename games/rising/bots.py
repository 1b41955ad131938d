"""Careers in Rising Legends, played by a simple referee and simple players."""

from collections.abc import Mapping, Sequence
from itertools import chain, count

from legendlog.games.rising.adventures import Abandon, Begin, Finish, Learn, Reward
from legendlog.games.rising.characters import Gather, Party
from legendlog.games.rising.details import Notes
from legendlog.games.rising.encounter import Encounters
from legendlog.games.rising.fates import Cripple, Owe, RollFate
from legendlog.games.rising.habits import HABITS
from legendlog.games.rising.obstacles import FateDue, ObstacleEnded
from legendlog.games.rising.recovery import Rest
from legendlog.games.rising.scenario import Careers, assumptions
from legendlog.games.rising.state import ATTRIBUTES, Character, State, game
from legendlog.kit import (
    Details,
    Event,
    Metric,
    Refused,
    Run,
    Simulator,
    Trouble,
    remembered,
    same,
)

_begin, _finish, _rest = remembered(Begin), remembered(Finish), remembered(Rest)
_roll_fate = remembered(RollFate)


def _at_risk(state: State, who: Character) -> bool:
    return who.in_play or state.common.away.get(who.name) == "fled"


class Career:
    def __init__(self, scenario: Careers, run: Run[State]) -> None:
        self._scenario, self._run, self._state = scenario, run, run.state
        self._adventures = self._defeats = 0
        self._already = {who.name: who.status for who in run.state.characters.values()}
        """How each stood before the run, for none of that is its doing."""
        self._fallen: list[FateDue] = []
        run.watch(FateDue, self._fallen.append)
        self._encounters = Encounters(scenario, run)
        self._used = self._encounters.used
        self._notes = Notes(run) if run.detailed else None

    def resume(self, lately: Sequence[Event]) -> None:
        if self._state.obstacles:
            self._encounters.lately = lately

    def play(self) -> None:
        run, state = self._run, self._state
        if not state.characters:
            run.start_session()
            run.do(Gather(Party(self._scenario.party)))
        elif not (self._party() or self._scenario.first):
            raise Refused("Nobody is in play, so there is nothing to simulate.")
        if state.unsettled():
            run.start_session()
            self._settle_fates()
        while self._adventures != self._scenario.referee.adventures and state.standing():
            run.start_session()
            self._adventure()
            run.end_session()

    def _adventure(self) -> None:
        do, state, referee = self._run.do, self._state, self._scenario.referee
        self._adventures += 1
        if referee.rewards != "none" or self._scenario.players.learn:
            self._claim()
        if not state.adventure:
            do(_begin(f"Adventure {state.adventures + 1}"))
        won, met = True, 0
        while state.obstacles or (won and met < referee.obstacles):
            won = self._encounters.meet()
            met += 1
            if self._fallen:
                self._settle_fates()
        self._defeats += not won
        do(_finish(referee.fame) if won else Abandon())
        for who in state.characters.values():
            if who.status == "standing" and who.scores != who.maximum:
                do(_rest())
                break

    def _settle_fates(self) -> None:
        do = self._run.do
        for who in self._state.characters.values():
            while who.status == "fate due":
                do(_roll_fate(who.name))
            while who.status == "crippling due":
                do(Cripple(who.name, who.fallen or "athletics"))
            while who.status == "debt due":
                do(Owe(who.name, "a coin for the ferry at each new moon"))
        self._fallen.clear()

    def _claim(self) -> None:
        state, do, raising = self._state, self._run.do, self._scenario.referee.rewards
        for who in (who for who in state.characters.values() if who.status == "standing"):
            for _ in range(who.rewards_due if raising != "none" else 0):
                choose = min if raising == "lowest" else max
                do(Reward(who.name, "training", choose(ATTRIBUTES, key=who.maximum.__getitem__)))
                self._used["take a reward"] += 1
            for _ in range(who.keywords_due if self._scenario.players.learn else 0):
                known = [*who.keywords, *who.items]
                words = chain(state.world.keywords, (f"knack {n}" for n in count(1)))
                do(Learn(who.name, next(word for word in words if not same(word, known))))
                self._used["learn a keyword"] += 1

    def _party(self) -> list[Character]:
        """Those who took part: not the absent, nor any whose story was over before the run."""
        return [
            who
            for who in self._state.characters.values()
            if _at_risk(self._state, who) or who.status not in (self._already.get(who.name), "away")
        ]

    def measure(self) -> Mapping[str, float | None]:
        party = self._party()
        ends = [who.status for who in party]
        return {
            "any_legend": "legend" in ends,
            "legends": ends.count("legend"),
            "deaths": ends.count("dead"),
            "spiritless": ends.count("spiritless"),
            "all_dead": {*ends} == {"dead"},
            "any_defeat": self._defeats > 0,
            "adventures": self._adventures,
            "fame": max([who.fame for who in party], default=0),
            "won": self._adventures > 0 and not (self._defeats or self._state.obstacles),
            "fled": self._used["flee"] > 0,
        }

    def details(self) -> Details:
        assert self._notes
        referee, players = self._scenario.referee, self._scenario.players
        goes_on = referee.adventures != 1
        stated = {
            "strike as a round opens": referee.round_strikes,
            "flee": players.flee_at < 1,
            "take a reward": referee.rewards != "none" and goes_on,
            "learn a keyword": players.learn and goes_on,
        }
        tactics = {
            tactic: self._used[tactic] for tactic, on in stated.items() if on or self._used[tactic]
        }
        return self._notes.details([who.name for who in self._party()], tactics)


def survivors(state: State) -> float:
    party = state.characters.values()
    return sum([who.status not in ("dead", "spiritless") for who in party]) / max(1, len(party))


def _exposed(state: State) -> float:
    party = state.characters.values()
    return sum([_at_risk(state, who) for who in party]) / max(1, len(party))


def _faces_an_obstacle(state: State) -> bool:
    return bool(state.obstacles and state.standing())


def _result(events: Sequence[Event], state: State) -> bool | None:
    endings = [event.how for event in events if isinstance(event, ObstacleEnded)]
    if state.obstacles or endings[-1:] in ([], ["gone"]):
        return None
    return endings[-1] == "overcome"


game.simulator = Simulator(
    Careers,
    "long-road",
    Career,
    (
        Metric("any_legend", "someone becomes a Legend", "proportion"),
        Metric("legends", "characters who become Legends"),
        Metric("deaths", "characters who die"),
        Metric("spiritless", "characters who lose heart and leave"),
        Metric("all_dead", "everyone dies", "proportion"),
        Metric(
            "any_defeat", "an obstacle takes everyone out at least once, or all flee", "proportion"
        ),
        Metric("adventures", "adventures begun, failed ones too"),
        Metric("fame", "the most fame that anyone reaches"),
        Metric("won", "the party overcomes every obstacle", "proportion"),
        Metric("fled", "the party gives up and flees", "proportion"),
    ),
    assumptions,
    lambda run: (run["legends"], -run["deaths"], run["fame"], run["won"], -run["spiritless"]),
    survivors,
    "next-obstacle",
    step="turn",
    exposed=_exposed,
    trouble=Trouble(
        "to-the-end",
        _faces_an_obstacle,
        "won",
        _result,
        toll={"deaths": "someone dies", "spiritless": "someone loses heart and leaves"},
        gave_up="fled",
        foes=lambda state: state.obstacles,
    ),
    habits=HABITS,
)
