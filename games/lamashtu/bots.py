"""Fights, and strings of them with rest and growth between, played by bots."""

from collections.abc import Mapping, Sequence
from typing import Any

from legendlog.games.lamashtu import figures
from legendlog.games.lamashtu.absences import (
    CreatureLeft,
    CreatureReturned,
    Fled,
    Leave,
    Rejoined,
    Surrendered,
)
from legendlog.games.lamashtu.attacks import usual_weapon
from legendlog.games.lamashtu.builds import DUELS, party_cost
from legendlog.games.lamashtu.creatures import CreatureEntered, Gather, Party
from legendlog.games.lamashtu.details import Notebook
from legendlog.games.lamashtu.encounters import Begin, EncounterClosed, EncounterEnded, End
from legendlog.games.lamashtu.foes import SideChanged, Summon
from legendlog.games.lamashtu.growth import Earn, Improve, can_rise
from legendlog.games.lamashtu.habits import HABITS
from legendlog.games.lamashtu.lore import Side
from legendlog.games.lamashtu.metrics import METRICS, Result, measure, survivors, tally_of
from legendlog.games.lamashtu.orders import StandingGrit, StandingReaction
from legendlog.games.lamashtu.recovery import Rest, Treat
from legendlog.games.lamashtu.scenario import Encounter, Fights, Foes
from legendlog.games.lamashtu.state import Creature, State, game
from legendlog.games.lamashtu.tactics import Enemies, Fighter
from legendlog.games.lamashtu.wounds import Healed, PoisonChanged, StatusChanged, WoundTaken
from legendlog.kit import (
    BringIn,
    Command,
    Details,
    Event,
    Left,
    Refused,
    Returned,
    Run,
    Simulator,
    Trouble,
    count,
    listed,
    pick,
    plain,
    same,
    suggestion,
    with_values,
)

_ENEMY: dict[Side, Side] = {"party": "foes", "foes": "party"}
_CHANGES_OF_SIDES: tuple[type[Event], ...] = (
    CreatureEntered,
    CreatureLeft,
    CreatureReturned,
    EncounterClosed,
    EncounterEnded,
    Fled,
    Left,
    Rejoined,
    Returned,
    SideChanged,
    StatusChanged,
    Surrendered,
)


class Fighting:
    def __init__(self, scenario: Fights, run: Run[State]) -> None:
        self._scenario, self._run, self._state = scenario, run, run.state
        self._fighters: dict[str, Fighter] = {}
        self._results: list[Result] = []
        self._notes = Notebook(run, self._fighters) if run.detailed else None
        self._tally = tally_of(run)
        self._finished = False
        self._enemies = {side: Enemies(run.state, other) for side, other in _ENEMY.items()}
        for kind in _CHANGES_OF_SIDES:
            run.watch(kind, self._muster)
        for hurt in (WoundTaken, Healed, PoisonChanged):
            run.watch(hurt, self._hurt)

    def _muster(self, _: Event) -> None:
        for enemies in self._enemies.values():
            enemies.muster()

    def _hurt(self, event: Any) -> None:
        self._enemies[_ENEMY[self._state.creatures[event.who].side]].muster()

    def play(self) -> None:
        scenario, run, state = self._scenario, self._run, self._state
        if not scenario.encounters:
            raise Refused("The scenario has no [[encounters]].")
        run.start_session()
        for command in scenario.changes_to_the_world():
            run.do(command)
        if not any(who.side == "party" for who in state.creatures.values()):
            run.do(Gather(Party(scenario.heroes())))
        self._refuse_tactics_for_nobody()
        for encounter in scenario.encounters:
            run.start_session()
            if self._fight(encounter) == "win":
                self._recover(encounter)
            run.end_session()
            if self._results[-1] != "win":
                break
        self._finished = True

    def _refuse_tactics_for_nobody(self) -> None:
        scenario = self._scenario
        for name in scenario.tactics.each:
            to_come = (self._arrival(it) for each in scenario.encounters for it in each.foes)
            names = [*self._state.creatures, *(name for name, _ in to_come)]
            if not same(_stem(name), map(_stem, names)):
                raise Refused(f"tactics.each: nobody is named “{name}”.{suggestion(name, names)}")

    def _arrival(self, foes: Foes) -> tuple[str, Command]:
        state = self._state
        if build := self._scenario.build(foes.name):
            return build.name, Summon(
                build.name, foes.number, kind=build.kind or "hero", stats=build
            )
        name = pick(foes.name, {**state.lore.creatures, **state.common.prepared}, "creature")
        return name, (BringIn if name in state.common.prepared else Summon)(name, foes.number)

    def _enlist(self, name: str) -> Fighter:
        """Standing orders give way to tactics, so that each choice is a command of its own."""
        who, sides = self._state.creatures[name], self._scenario.tactics
        tactics, label = getattr(sides, who.side), f"The {who.side}"
        if own := same(name, sides.each) or same(_stem(name), sides.each):
            tactics = with_values(tactics, sides.each[own], f"tactics.each.{own}")
            label = name if plain(own) == plain(name) else _stem(name)
        fighter = self._fighters[name] = Fighter(self._run, who, tactics, label)
        if self._notes:
            self._notes.meet(fighter)
        if who.reaction != "ask":
            self._run.do(StandingReaction(name, "asks"))
        if who.grit != "ask":
            self._run.do(StandingGrit(name, "request"))
        return fighter

    def _settle(self) -> None:
        while awaited := self._state.awaited:
            name = next(iter(awaited))
            fighter = self._fighters.get(name) or self._enlist(name)
            self._run.do(fighter.answer(awaited[name]))

    def _take_turn(self, who: Creature) -> None:
        """It stops once the turn is over or a side has fallen, whatever a policy has done."""
        state, do, enemies = self._state, self._run.do, self._enemies[who.side]
        fighter = self._fighters.get(who.name) or self._enlist(who.name)
        turns, fighting = who.footing.turns, bool(enemies.standing)
        for command in fighter.turn(enemies):
            do(command)
            if state.awaited:
                self._settle()
            over = who.footing.turns != turns or (state.acting or state.turn) != who.name
            if over or who.status != "standing" or (fighting and not enemies.standing):
                return

    def _set_up(self, encounter: Encounter) -> None:
        """Foes who are already there, as in a fork, take the place of the encounter's own."""
        run, state = self._run, self._state
        if not (state.encounter or state.standing("foes")):
            if not encounter.foes:
                raise Refused(f"The encounter {encounter.name} has no foes.")
            for foes in encounter.foes:
                run.do(self._arrival(foes)[1])
        for who in state.living():
            self._enlist(who.name)
        self._settle()
        if not state.encounter and state.living():
            run.do(Begin(encounter.name))

    def _fight(self, encounter: Encounter) -> Result:
        state, enemies = self._state, self._enemies
        self._set_up(encounter)
        gauged = None if self._results else self._notes
        rounds = before = state.round - 1
        while enemies["party"].standing and enemies["foes"].standing and (who := state.current()):
            if who.footing.turns >= rounds:
                if rounds - before >= self._scenario.rounds:
                    break
                rounds = who.footing.turns + 1
                if gauged:
                    gauged.take_gauges()
            self._take_turn(who)
        if gauged:
            gauged.take_gauges()
        sides = [side for side in _ENEMY if state.standing(side)]
        result: Result = "stalemate" if len(sides) == 2 else "win" if "party" in sides else "defeat"
        self._results.append(result)
        self._tally["rounds"] += rounds - before
        if len(sides) == 1:
            self._mop_up(*sides)
        if state.encounter:
            self._run.do(End())
        return result

    def _mop_up(self, winners: Side) -> None:
        state = self._state
        last = state.round + len(state.creatures)
        finishing = any(
            it.tactics.finish for it in self._fighters.values() if it.who.side == winners
        )
        while finishing and state.round <= last and (who := state.current()):
            if not any(loser.dying for loser in state.side(_ENEMY[winners])):
                break
            self._take_turn(who)

    def _recover(self, encounter: Encounter) -> None:
        do, state = self._run.do, self._state
        for foe in state.side("foes"):
            do(Leave(foe.name))
        for who in state.side("party"):
            points = max(figures.to_stand(state.rules, who), encounter.treatment)
            if points and (who.points or who.dying):
                do(Treat(who.name, points))
        if encounter.rest and state.side("party"):
            do(Rest(days=encounter.rest, comfort=encounter.comfort))
        for who in state.side("party") if encounter.insights else ():
            skill = state.lore.skills.get(usual_weapon(who).skill)
            if skill and "use" in skill.by and can_rise(who, skill.name):
                do(Earn(who.name, skill.name, encounter.insights))
                cost = figures.rank_cost(state.lore, who, skill.name)
                if who.insights.get(skill.name, 0) >= cost:
                    do(Improve(who.name, skill.name))

    def measure(self) -> Mapping[str, float | None]:
        return measure(self._tally, self._results, self._finished)

    def details(self) -> Details:
        assert self._notes
        return self._notes.details()


def _stem(name: str) -> str:
    """Bandit, for Bandit 2."""
    return name.rstrip("0123456789").strip() or name


def _assumptions(scenario: Fights) -> list[str]:
    rules, sides = scenario.rules, scenario.tactics
    own = (
        f"{name} differs: {listed(f'{key} is {value}' for key, value in keys.items())}."
        for name, keys in sides.each.items()
    )
    return [
        f"The edition is {rules.edition}. A fight is won when no enemy still stands, and is a "
        f"stalemate if both sides still do after {count(scenario.rounds, 'round')}.",
        f"The party {sides.party.described(rules)}.",
        f"The foes {sides.foes.described(rules, beside=sides.party)}.",
        *own,
        "Nobody flees, delays or heals in a fight, and the dying only make their saves.",
        "After a win the dying are treated until they stand. Then come the encounter's treatment, "
        "rest, and Insights in each hero's weapon skill. Any other result ends the run.",
    ]


def _won(events: Sequence[Event], state: State) -> bool | None:
    party, foes = state.standing("party"), state.standing("foes")
    return None if party and foes else bool(party)


game.simulator = Simulator(
    Fights,
    "toll-bridge",
    Fighting,
    METRICS,
    _assumptions,
    lambda run: (run["fights_won"], -run["deaths"], -run["defeat"], -(run["rounds"] or 0)),
    survivors,
    what_next="next-fight",
    cost=party_cost,
    currency="Insights",
    duels=DUELS,
    trouble=Trouble(
        "next-fight",
        lambda state: bool(state.encounter) and _won((), state) is None,
        "win",
        _won,
        toll={"deaths": "someone in the party dies"},
        foes=lambda state: (foe.name for foe in state.standing("foes")),
    ),
    habits=HABITS,
)
