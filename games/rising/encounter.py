"""How the bots play out an obstacle: whose turn it is, what they try, and when it strikes."""

from collections import Counter
from collections.abc import Sequence

from legendlog.games.rising.characters import STARTING_KEYWORDS
from legendlog.games.rising.harm import Attack, Harm, HarmRolled
from legendlog.games.rising.obstacles import Face, Flee, ObstacleAppeared
from legendlog.games.rising.rolls import TRAUMA, Tested
from legendlog.games.rising.scenario import Careers, roller
from legendlog.games.rising.state import (
    ATTRIBUTES,
    Attribute,
    Character,
    Obstacle,
    ObstacleKind,
    State,
)
from legendlog.games.rising.turns import DangerLowered, Overcome, PlanFailed, TurnTaken
from legendlog.kit import Event, Run, remembered

_KINDS: dict[Attribute, ObstacleKind] = {
    "savvy": "hazard",
    "athletics": "monster",
    "weird": "weirdness",
}
_EVEN_CHANCE = 10
"""A d20 shows this or less half of the time."""

_overcome, _attack = remembered(Overcome), remembered(Attack)


@remembered
def _face(harmed: Attribute, danger: int) -> Face:
    return Face(f"The {_KINDS[harmed]}", _KINDS[harmed], danger, harmed)


class Encounters:
    def __init__(self, scenario: Careers, run: Run[State]) -> None:
        self._referee, self._players = scenario.referee, scenario.players
        self._state, self._do, self._choices = run.state, run.do, run.choices
        self._roll_danger = roller(scenario.referee.danger)
        self._successes: list[DangerLowered] = []
        run.watch(DangerLowered, self._successes.append)
        self._after: dict[str, list[Character]] = {}
        """The seats in order, from the one after each."""
        self.lately: Sequence[Event] = ()
        """What a real table did just before the bots took over."""
        self.used: Counter[str] = Counter()

    def meet(self) -> bool:
        """Play the obstacle in the way, or else a new one, and say whether it was overcome."""
        state, do, random = self._state, self._do, self._choices.random
        referee, players, successes = self._referee, self._players, self._successes
        tested, harmed = ATTRIBUTES[int(random() * 3)], ATTRIBUTES[int(random() * 3)]
        obstacles = state.obstacles
        while not obstacles:
            do(_face(harmed, self._roll_danger(self._choices)))
        foe = next(iter(obstacles.values()))
        name, harmed = foe.name, foe.harms or harmed
        if tested in foe.proof_against:
            tested = _workable(foe)[0]
        gear: tuple[str, ...] = ()
        struck = self._catch_up(harmed) if self.lately else 0
        while name in obstacles:
            if referee.round_strikes and not (state.acted and state.yet_to_act()):
                self._open_round(harmed, struck)
                struck = 0
                if name not in obstacles:
                    break
            who = self._next_seat()
            if players.attribute == "best":
                tested, gear = best_plan(who, foe)
            if players.flee_at < 1 and self._is_hopeless(who, tested, foe):
                self.used["flee"] += 1
                do(Flee())
                continue
            successes.clear()
            do(_overcome(who.name, name, tested, self._keyword(who) + gear))
            if name in obstacles and self._answers(not successes):
                self._strike(name, who, harmed)
        return not foe.danger

    def _answers(self, failed: bool) -> bool:
        referee = self._referee
        if not failed and referee.strikes == "failures":
            return False
        chance = referee.failure_strike_chance if failed else referee.strike_back
        return chance == 1 or self._choices.random() < chance

    def _strike(self, foe: str, who: Character, harmed: Attribute) -> None:
        chance = self._referee.resist_chance
        if chance == 1 or self._choices.random() < chance:
            self._do(_attack(foe, who.name, harmed, self._keyword(who)))
        else:
            self._do(Harm(foe, who.name, harmed))

    def _keyword(self, who: Character) -> tuple[str, ...]:
        chance = self._referee.keyword_chance
        if self._players.learn:
            chance = 1 - (1 - chance) ** (len(who.keywords) / STARTING_KEYWORDS)
        return (who.keywords[0],) if self._choices.random() < chance and who.keywords else ()

    def _next_seat(self) -> Character:
        state = self._state
        seats, acted = state.characters, state.acted
        order = (self._after or self._seat())[acted[-1]] if acted else seats.values()
        if not state.named:
            for who in order:
                if who.status == "standing" and who.name not in acted:
                    return who
            if (last := seats[acted[-1]]).status == "standing":
                return last
        able = state.may_act()
        return next(who for who in order if who.name in able)

    def _seat(self) -> dict[str, list[Character]]:
        seats = [*self._state.characters.values()]
        self._after = {who.name: seats[n:] + seats[:n] for n, who in enumerate(seats, 1)}
        return self._after

    def _is_hopeless(self, who: Character, tested: Attribute, foe: Obstacle) -> bool:
        party = [each for each in self._state.characters.values() if each.in_play]
        down = sum(each.status != "standing" for each in party)
        room = who.scores[tested] - TRAUMA * bool(who.trauma) - foe.danger
        if self._state.rules.danger == "both":
            room -= foe.danger
        return down >= self._players.flee_at * len(party) and room < _EVEN_CHANCE

    def _open_round(self, harmed: Attribute, struck: int) -> None:
        """Make the round's strikes, less the `struck` that a real table has made."""
        state = self._state
        for foe in ([*state.obstacles.values()] * self._referee.round_strikes)[struck:]:
            if foe.name in state.obstacles:
                self.used["strike as a round opens"] += 1
                who = state.characters[self._choices.choice(state.standing())]
                self._strike(foe.name, who, foe.harms or harmed)

    def _catch_up(self, harmed: Attribute) -> int:
        """Deal any strike or harm that the real table left due, and count its other strikes."""
        state, since = self._state, since_last_turn(self.lately)
        self.lately = ()
        forced = [e for e in since if isinstance(e, Tested) and e.aim == "resist"]
        harms = [e for e in since if isinstance(e, HarmRolled)]
        for last in forced[-1:]:
            failed = last is since[-1] and last.outcome == "failure"
            if failed and last.against in state.obstacles and last.who in state.standing():
                self._do(Harm(last.against, last.who, last.attribute))
        struck = max(len(forced), len(harms))
        if attempt := attempt_in(since):
            name, against, failed = attempt
            foe = state.obstacles.get(against)
            if foe and (failed or self._referee.strikes == "attempts"):
                if not struck and name in state.standing() and self._answers(failed):
                    self._strike(against, state.characters[name], foe.harms or harmed)
                struck = max(0, struck - 1)
        return 0 if state.acted and state.yet_to_act() else struck


def _workable(foe: Obstacle) -> Sequence[Attribute]:
    return [each for each in ATTRIBUTES if each not in foe.proof_against] or ATTRIBUTES


def best_plan(who: Character, foe: Obstacle) -> tuple[Attribute, tuple[str, ...]]:
    def room(attribute: Attribute) -> int:
        return who.scores[attribute] + sum(i.by for i in who.items.values() if i.aids == attribute)

    best = max(_workable(foe), key=room)
    return best, tuple(item.name for item in who.items.values() if item.aids == best)


def since_last_turn(events: Sequence[Event]) -> Sequence[Event]:
    starts = (n for n, e in enumerate(events) if isinstance(e, TurnTaken | ObstacleAppeared))
    return events[max(starts, default=0) :]


def attempt_in(events: Sequence[Event]) -> tuple[str, str, bool] | None:
    """Who tried to overcome what, and whether they failed."""
    for event in events:
        if isinstance(event, Tested) and event.aim == "overcome":
            return event.who, event.against or "", event.outcome == "failure"
        if isinstance(event, PlanFailed):
            return event.who, event.obstacle, True
    return None
