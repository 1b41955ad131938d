"""Campaigns of Legend in the Mist, played by a simple Narrator and simple players."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from legendlog.games.mist.accounts import Account
from legendlog.games.mist.camp import BreakCamp, Camp, TakeRest
from legendlog.games.mist.cards import Party, read_party
from legendlog.games.mist.consequences import ChallengeAdvanced
from legendlog.games.mist.entrances import OpenChallenge
from legendlog.games.mist.exits import ChallengeClosed, CloseChallenge, Departed, Leave, Rout
from legendlog.games.mist.habits import HABITS
from legendlog.games.mist.heroes import Gather
from legendlog.games.mist.limits import LimitReached
from legendlog.games.mist.players import EDGE, SETBACK, Players, has_limits
from legendlog.games.mist.quests import ThemeEvolved
from legendlog.games.mist.rolls import Acted
from legendlog.games.mist.scenario import METRICS, Saga, assumptions
from legendlog.games.mist.scenes import EndScene, Establish, NewRound
from legendlog.games.mist.state import Feature, Hero, State, game
from legendlog.games.mist.strikes import Strike
from legendlog.games.mist.tags import Gain, Lose, Recover
from legendlog.games.mist.terms import BOXES, FELLOWSHIP
from legendlog.games.mist.threats import Menace, Threaten
from legendlog.games.mist.tracks import QuestEnded
from legendlog.kit import Details, Event, Run, Simulator, Trouble, numbered, remembered

_OUTCOMES = ("success", "mixed", "failure")
_STIRRING = Threaten("Something stirs in the mist")
_NEW_ROUND, _END_SCENE = NewRound(), EndScene()
_lose, _establish, _open = remembered(Lose), remembered(Establish), remembered(OpenChallenge)


@remembered
def _wayfarers() -> Party:
    return read_party("wayfarers", Path(__file__).parent)


class Storyteller:
    def __init__(self, saga: Saga, run: Run[State]) -> None:
        self._saga, self._narrator = saga, saga.narrator
        self._run, self._state, self._do = run, run.state, run.do
        self._players = Players(saga.narrator, run)
        self._tally: Counter[str] = Counter()
        self._powers: list[list[int]] = []
        self._first_quest: int | None = None
        self._faced = False
        self._won: bool | None = None
        self._gave_up = False
        self._account = Account(run) if run.detailed else None
        run.watch(Acted, self._note_roll)
        run.watch(QuestEnded, self._note_quest)
        run.watch(LimitReached, self._note_limit)
        run.watch(ThemeEvolved, lambda _: self._tally.update(["evolved"]))

    def _note_roll(self, roll: Acted) -> None:
        if roll.kind != "reaction":
            self._tally[roll.outcome] += 1
            self._powers[-1].append(roll.power)

    def _note_quest(self, ended: QuestEnded) -> None:
        if ended.how == "fulfilled":
            self._tally["quests"] += 1
            self._first_quest = self._first_quest or len(self._powers)

    def _note_limit(self, reached: LimitReached) -> None:
        self._tally["heroes overcome"] += reached.who in self._state.heroes

    def play(self) -> None:
        run, state = self._run, self._state
        self._tally["owed before"] = sum(hero.incurred for hero in state.heroes.values())
        for _ in range(self._narrator.sessions):
            run.start_session()
            self._powers.append([])
            if not state.heroes:
                run.do(Gather(Party(self._saga.hero) if self._saga.hero else _wayfarers()))
            if state.rules.on("fellowship") and not state.fellowship.tags:
                run.do(Gain(FELLOWSHIP, ("we look after our own",)))
            if state.camp is not None:
                run.do(BreakCamp())
            for _ in range(self._narrator.scenes):
                self._scene()
            if state.rules.on("camping"):
                self._camp()
            run.end_session()

    def _camp(self) -> None:
        self._do(Camp())
        if self._state.camp is not None:
            for hero in self._state.present():
                self._do(TakeRest(hero.name))
            self._do(BreakCamp())

    def _free_name(self, name: str) -> str:
        state = self._state
        return numbered(name, (*state.heroes, *state.stage, *state.common.people))

    def _scene(self) -> None:
        state, do, heroes = self._state, self._do, self._state.present()
        self._tally["scenes"] += 1
        if state.foes() and self._tally["scenes"] == 1:
            self._faced = True
            self._won = self._face(heroes, at_hand=True)
            self._gave_up = self._won is False and self._tally["given up"] > 0
        else:
            self._wander(heroes)
        for hero in heroes:
            self._players.grow(hero)
            for name in (SETBACK, EDGE):
                if name in hero.tags and hero.tags[name].kind == "story":
                    do(_lose(hero.name, (name,)))
            while status := state.overcome_by(hero):
                do(Recover(hero.name, status.name, 2))
        if state.scene:
            do(_END_SCENE)

    def _wander(self, heroes: list[Hero]) -> None:
        state, narrator, do = self._state, self._narrator, self._do
        if not state.scene:
            title, place = f"Scene {self._tally['scenes']}", self._free_name("The road")
            tags = () if place in state.offstage else ("thick cover", "broken ground")
            do(_establish(title, place, tags))
        if self._run.choices.random() < narrator.detailed_chance:
            limits = (f"progress-{min(BOXES, narrator.successes)}",) * state.rules.on("statuses")
            do(_open(self._free_name("The trial"), (), limits))
            self._face(heroes, at_hand=False)
            return
        for n in range(narrator.rounds):
            self._begin_round(n)
            for hero in heroes:
                self._players.take_turn(hero, None)

    def _begin_round(self, number: int) -> None:
        state = self._state
        if number and state.scene:
            self._do(_NEW_ROUND)
        if not state.threats and self._run.choices.random() < self._narrator.threat_chance:
            self._do(_STIRRING)

    def _press(self, number: int, heroes: list[Hero]) -> None:
        """A round against foes: a Threat of theirs that was left standing strikes, or one comes."""
        state, choices = self._state, self._run.choices
        if number and state.scene:
            self._do(_NEW_ROUND)
        for foe in (foe for foe in state.foes() if not state.overcome_by(foe)):
            standing = [name for name, threat in state.threats.items() if threat.foe == foe.name]
            able = [hero for hero in heroes if not state.overcome_by(hero)]
            if standing and number and able:
                hero = choices.choice(able)
                self._do(Strike(standing[0], hero.name))
                self._players.settle(hero, foe)
            elif not standing and choices.random() < self._narrator.threat_chance:
                self._do(Menace(foe.name, None, choices.choice(foe.threats or (None,))))

    def _face(self, heroes: list[Hero], at_hand: bool) -> bool | None:
        """Play the foes one by one, and say whether the heroes won. None if it takes too long."""
        state, foes = self._state, self._state.foes()
        last = [roll.hero for roll in foes[0].rolls[-1:]]
        start = sum(n + 1 for n, hero in enumerate(heroes) if hero.name in last)
        heroes = heroes[start:] + heroes[:start]
        account, turn = self._account if at_hand else None, 0
        result: bool | None = True
        for foe in foes:
            earlier, stood = len(foe.rolls), not state.overcome_by(foe)
            for hero in heroes:
                self._players.settle(hero, foe)
            while (result := self._result(heroes, foe, earlier)) is None:
                number, seat = divmod(turn, len(heroes))
                if number == self._narrator.most_rounds:
                    break
                if not seat:
                    self._tally["rounds"] += at_hand
                    if account:
                        account.gauge(heroes, foes)
                    if at_hand:
                        self._press(number, heroes)
                    else:
                        self._begin_round(number)
                self._players.take_turn(heroes[seat], foe)
                turn += 1
            if not result:
                break
            self._tally["foes overcome"] += stood
            self._do(Rout(foe.name))
        if account:
            account.gauge(heroes, foes)
        for foe in state.foes():
            self._do(
                CloseChallenge(foe.name, "lost") if foe.kind == "challenge" else Leave(foe.name)
            )
        return result

    def _result(self, heroes: list[Hero], foe: Feature, earlier: int) -> bool | None:
        """Failures and successes decide only at a roll of this run, whatever came before."""
        state, narrator, rolls = self._state, self._narrator, foe.rolls
        if foe.limits and state.overcome_by(foe):
            return True
        if len(rolls) > earlier:
            limited = has_limits(state, foe)
            failures = [roll.outcome for roll in rolls].count("failure")
            if rolls[-1].outcome == "failure":
                if failures >= (narrator.patience if limited else narrator.failures):
                    self._tally["given up"] += limited and not all(map(state.overcome_by, heroes))
                    return False
            elif not limited and len(rolls) - failures >= narrator.successes:
                return True
        return False if all(map(state.overcome_by, heroes)) else None

    def measure(self) -> Mapping[str, float | None]:
        tally, heroes, faced = self._tally, self._state.present(), self._faced
        rolls = sum(tally[key] for key in _OUTCOMES)
        means = [fmean(powers) for powers in self._powers if powers]
        held = [sum([tag.kind == "power" for tag in hero.tags.values()]) for hero in heroes]
        owed = sum(hero.incurred for hero in self._state.heroes.values()) - tally["owed before"]
        tiered = self._state.rules.on("statuses")
        return {
            "won": self._won is True if faced else None,
            "lost": self._won is False if faced else None,
            "gave_up": self._gave_up if faced else None,
            "beaten": self._won is False and not self._gave_up if faced else None,
            "unfinished": faced and self._won is None,
            "rounds": tally["rounds"] if faced else None,
            "any_overcome": tally["heroes overcome"] > 0 if tiered else None,
            "heroes_overcome": tally["heroes overcome"] if tiered else None,
            "foes_overcome": tally["foes overcome"],
            **{key: tally[key] / rolls if rolls else None for key in _OUTCOMES},
            "consequences": owed / tally["scenes"] if tally["scenes"] else None,
            "any_quest": tally["quests"] > 0,
            "sessions_to_quest": self._first_quest,
            "quests": tally["quests"],
            "themes_changed": tally["evolved"],
            "power_first": means[0] if means else None,
            "power_last": means[-1] if means else None,
            "power_growth": means[-1] - means[0] if means else None,
            "power_tags": fmean(held) if held else None,
        }

    def details(self) -> Details:
        return self._account.details(self._narrator) if self._account else Details()


def survivors(state: State) -> float:
    heroes = state.present()
    return sum([not state.overcome_by(hero) for hero in heroes]) / max(1, len(heroes))


def _troubles(state: State) -> list[str]:
    return [foe.name for foe in state.foes() if not state.overcome_by(foe)]


def _outcome(events: Sequence[Event], state: State) -> bool | None:
    """How a real trouble ended. Where the Narrator does not say, the last roll against it does."""
    if _troubles(state):
        return None if survivors(state) else False
    won = None
    for event in events:
        match event:
            case ChallengeClosed(result="lost"):
                return False
            case ChallengeClosed(result="left"):
                won = None
            case ChallengeClosed(result="won") | Departed(beaten=True):
                won = True
            case LimitReached(who=who) if who not in state.heroes:
                won = True
            case ChallengeAdvanced(outcome=outcome):
                won = outcome != "failure"
    return True if state.foes() else won


game.simulator = Simulator(
    Saga,
    "long-valley",
    Storyteller,
    METRICS,
    assumptions,
    lambda run: (
        run["won"] or 0,
        run["quests"],
        -(run["heroes_overcome"] or 0),
        -(run["lost"] or 0),
        run["success"] or 0,
    ),
    survivors,
    "next-scene",
    trouble=Trouble(
        "next-scene",
        lambda state: bool(_troubles(state) and survivors(state)),
        "won",
        _outcome,
        toll={"any_overcome": "some hero is overcome"},
        gave_up="gave_up",
        foes=_troubles,
    ),
    habits=HABITS,
)
