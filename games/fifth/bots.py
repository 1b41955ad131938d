"""Fights, and days of them with rests between, played by bots."""

from collections.abc import Mapping, Sequence
from itertools import islice

from legendlog import kit
from legendlog.games.fifth.afflicting import StopConcentrating
from legendlog.games.fifth.conditions import EffectGained
from legendlog.games.fifth.economy import HIT_DICE
from legendlog.games.fifth.forecast import assumptions, briefing
from legendlog.games.fifth.health import LifeChanged
from legendlog.games.fifth.hurting import DeathSave, Stabilise
from legendlog.games.fifth.leaving import Removed
from legendlog.games.fifth.measuring import HABITS, METRICS, Notebook, tally_of
from legendlog.games.fifth.resting import SpendHitDice, TakeRest
from legendlog.games.fifth.scenario import Day
from legendlog.games.fifth.state import Creature, State, game
from legendlog.games.fifth.tactics import OWN_MOVES, Band, Fighter
from legendlog.games.fifth.turns import EndFight, EndTurn, RollInitiative
from legendlog.kit import Details, Event, Run, Simulator, Trouble, remembered

_end_turn, _initiative = remembered(EndTurn), remembered(RollInitiative)
_MOST_MOVES = 200
"""In one turn. It matters only if a user's policy keeps putting other commands in their place."""


class Fighting:
    def __init__(self, day: Day, run: Run[State]) -> None:
        self._day, self._run, self._state = day, run, run.state
        self._party = Band(run.state, day.tactics.party, "character", "ally")
        self._foes = Band(run.state, day.tactics.foes, "foe")
        self._fighters: dict[str, Fighter] = {}
        self._legendary: list[Fighter] = []
        self._notes = Notebook(run) if run.detailed else None
        self._tally = tally_of(run)
        self._won: bool | None = None
        """It stays None unless the whole day is decided."""
        run.watch(
            LifeChanged, lambda event: self._bands(run.state.creatures[event.who])[0].muster()
        )
        run.watch(EffectGained, self._muster_if_petrified)
        for kind in (Removed, kit.Left, kit.Returned):
            run.watch(kind, self._muster)

    def _bands(self, who: Creature) -> tuple[Band, Band]:
        """A creature's own side, and the other."""
        return (self._foes, self._party) if who.side == "foe" else (self._party, self._foes)

    def _muster(self, _: object = None) -> None:
        self._party.muster()
        self._foes.muster()

    def _muster_if_petrified(self, event: EffectGained) -> None:
        if event.label == "petrified":
            self._muster()

    def play(self) -> None:
        day, run = self._day, self._run
        run.start_session()
        for command in day.newcomers(self._state):
            run.do(command)
        fights = day.arrivals(self._state)
        for number, arrivals in enumerate(fights):
            for arrival in arrivals:
                run.do(arrival)
            self._party.fights_after, before = day.fights_after(number), self._hit_points()
            won = self._fight()
            self._tally["hp_lost"] += before - self._hit_points()
            if won is None:
                return
            self._tally["fights_won"] += won
            self._end(won)
            if not won or number == len(fights) - 1:
                self._won = won
                return
            self._recover(number)

    def _hit_points(self) -> int:
        return sum(self._state.figures[who.name].hp for who in self._state.present("character"))

    def _enlist(self, who: Creature) -> Fighter:
        fighter = self._fighters[who.name] = Fighter(self._run, who, *self._bands(who))
        if fighter.block.legendary_actions:
            self._legendary.append(fighter)
        if self._notes:
            self._notes.meet(fighter)
        return fighter

    def _goes_on(self) -> bool:
        """Once the foes are down, there may be a second save to make, or a troll to finish."""
        party, foes = self._party, self._foes
        if not party.standing or foes.standing:
            return bool(party.standing)
        if any(held.worse for who in party.standing for held in who.effects.values()):
            return True
        able = [self._fighters[who.name] for who in party.standing]
        return any(fighter.can_finish(foe) for foe in foes.fallen for fighter in able)

    def _fight(self) -> bool | None:
        """Whether the party wins, or None if the rounds run out."""
        state, order = self._state, self._state.order
        self._muster()
        self._legendary.clear()
        for who in self._party.members + self._foes.members:
            self._enlist(who)
            if who.name not in order:
                self._run.do(_initiative(who.name))
        self._tally["fights"] += 1
        gauged = self._notes if self._tally["fights"] == 1 else None
        rounds = first = order[name].turns if (name := kit.whose_turn(state)) else 0
        while self._goes_on() and (name := kit.whose_turn(state)):
            if order[name].turns >= rounds:
                if rounds - first == self._day.rounds:
                    return None
                rounds += 1
                self._tally["rounds"] += 1
                if gauged:
                    gauged.take_gauges()
            self._take_turn(name)
        if gauged:
            gauged.take_gauges()
        return bool(self._party.standing)

    def _take_turn(self, name: str) -> None:
        """It stops once the turn or the fight is over, whatever a priority has done."""
        do, order, party, foes = self._run.do, self._state.order, self._party, self._foes
        fighter = self._fighters.get(name) or self._enlist(self._state.creatures[name])
        turns = order[name].turns

        for command in islice(fighter.turn(self._legendary), _MOST_MOVES):
            do(command)
            if name not in order or order[name].turns != turns:
                return
            if not (party.standing and foes.standing) and not self._goes_on():
                return
        do(_end_turn(name))

    def _end(self, won: bool) -> None:
        if self._state.order:
            self._run.do(EndFight())
        for who in self._party.fallen:
            while who.life == "dying":
                self._run.do(Stabilise(who.name) if won else DeathSave(who.name))

    def _recover(self, fight: int) -> None:
        """Rest, spend each hit die that is likely to be used in full, and heal any still down."""
        do, rest = self._run.do, self._day.rest_after(fight)
        self._muster()
        for who in (who for who in self._party.standing if who.concentration):
            do(StopConcentrating(who.name))
        if rest != "none":
            do(TakeRest(rest))
        for who in self._party.members if rest == "short" else ():
            figures = self._state.figures[who.name]
            block, counters = figures.block, figures.counters
            die = (block.hit_dice.sides / 2 if block.hit_dice else 0) + block.modifier("con")
            while HIT_DICE in counters and counters[HIT_DICE].value:
                if figures.most_hp - figures.hp < max(1, die):
                    break
                do(SpendHitDice(who.name))
        for who in self._party.standing:
            for _ in self._party.fallen:
                if self._party.fallen and (cure := self._fighters[who.name].best(*OWN_MOVES)):
                    do(cure)

    def measure(self) -> Mapping[str, float | None]:
        tally, party = self._tally, self._state.present("character")
        at_risk = any(fighter.block.petrifies for fighter in self._fighters.values())
        return {metric.name: tally[metric.name] for metric in METRICS} | {
            "won": bool(self._won),
            "unfinished": self._won is None,
            "dropped": tally["drops"] > 0,
            "petrified": any("petrified" in who.effects for who in party) if at_risk else None,
            "died": tally["deaths"] > 0,
            "rounds": tally["rounds"] / tally["fights"] if tally["fights"] else None,
            "fights_won": tally["fights_won"] if self._day.fights[1:] else None,
        }

    def details(self) -> Details:
        assert self._notes
        return self._notes.details()


def _stands(state: State) -> bool:
    party = state.present("character", "ally")
    return any(who.life == "up" and "petrified" not in who.effects for who in party)


def _result(events: Sequence[Event], state: State) -> bool | None:
    """A fight in which the last foes flee is won too."""
    opposed = any(foe.life != "dying" for foe in state.present("foe"))
    return None if _stands(state) and opposed else _stands(state)


def _survivors(state: State) -> float:
    alive = [who.life != "dead" for who in state.creatures.values() if who.side == "character"]
    return sum(alive) / max(1, len(alive))


game.simulator = Simulator(
    Day,
    "ogre-bridge",
    Fighting,
    METRICS,
    assumptions,
    lambda run: (run["won"], -run["deaths"], -run["drops"], -run["hp_lost"]),
    _survivors,
    what_next="at-hand",
    trouble=Trouble(
        "at-hand",
        lambda state: bool(state.order) and _result((), state) is None,
        "won",
        _result,
        toll={
            "dropped": "a character drops to 0 hit points",
            "died": "a character dies",
            "petrified": "a character is turned to stone",
        },
        foes=lambda state: (foe.name for foe in state.present("foe") if foe.life != "dying"),
        hidden=lambda state: any(foe.name not in state.figures for foe in state.present("foe")),
    ),
    habits=HABITS,
    briefing=briefing,
    most_shown=8,
)
