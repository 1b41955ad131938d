"""The priorities that are worth trying, from watching the choices that a party has in play."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from legendlog.engine.declaring.bots import Run
from legendlog.engine.declaring.command import Command, actor_of
from legendlog.engine.declaring.game import Game
from legendlog.engine.declaring.shapes import Flag, shapes
from legendlog.engine.playing.choices import is_required
from legendlog.engine.simulation.fork import Fork
from legendlog.engine.simulation.priorities import Pick, Rule, Test, choosable, moves_of
from legendlog.engine.simulation.prioritised import Prioritised

Priorities = tuple[Rule, ...]

_LOOKS_A_RUN = 5
_MOST_OPTIONS = 8
_MOST_ROWS = 5
_MOST_THRESHOLDS = 12
_RARE = 0.04
"""A rule that would change a smaller share of the choices than this is not worth its runs."""
_FEW_ACTIONS = 6


class Sightings:
    """What the party could have done otherwise than the bots did, and what it could see then."""

    def __init__(self) -> None:
        self.commands: list[int] = []
        """How many commands each run took."""
        self.looks = 0
        self.made: dict[Rule, dict[int, Command]] = defaultdict(dict)
        """For each rule: what it would have done at each look, where that was not the habit."""
        self.values: dict[type, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        """For each kind of move: the values that each row had when it was allowed."""
        self.gauges: set[str] = set()
        self.habits: set[type] = set()
        self.sides: dict[tuple[type, str], set[bool]] = defaultdict(set)
        """For a field that names a creature: whether the bots named allies there, or foes."""

    def actions(self) -> list[Rule]:
        """The rules that would change play, the likeliest first. Of those that agree, one stays."""
        distinct: dict[object, Rule] = {}
        for rule in sorted(self.made, key=self._doubt):
            if len(self.made[rule]) >= _RARE * self.looks and not self._is_idle(rule):
                distinct.setdefault(tuple(self.made[rule].items()), rule)
        return [*distinct.values()]

    def _doubt(self, rule: Rule) -> bool:
        """A gauge is a likelier reason for choosing a creature than its other figures are."""
        return any(p.how in ("least", "most") and p.text not in self.gauges for p in rule.picks)

    def _is_idle(self, rule: Rule) -> bool:
        """It insists on a habit, or names the wrong side, or someone who need not be named."""
        cls: type = rule.cls
        if rule.always and cls in self.habits:
            return True
        for pick in (pick for pick in rule.picks if pick.how in ("least", "most")):
            sides = self.sides[cls, pick.field]
            if pick.ally not in sides if sides else not is_required(cls, pick.field):
                return True
        return False

    def tests(self, rule: Rule) -> list[Test]:
        """Conditions that would have been true at some looks and false at others."""
        varying = {row: seen for row, seen in self.values[rule.cls].items() if len(set(seen)) > 1}
        usual = {
            row: Counter(seen).most_common(1)[0][1] / len(seen) for row, seen in varying.items()
        }
        rows = sorted(varying, key=lambda row: (row not in self.gauges, usual[row]))
        found = []
        for row in rows[:_MOST_ROWS]:
            steps = sorted(set(varying[row]))
            its = any(pick.ally and pick.text == row for pick in rule.picks)
            for at in range(1, len(steps), len(steps) // _MOST_THRESHOLDS + 1):
                found += [Test(row, steps[at], "more", its), Test(row, steps[at - 1], "less", its)]
        return found


class Watching(Prioritised):
    """A run that goes as usual, and in which some of the party's choices are looked into."""

    def __init__(
        self,
        game: Game[Any],
        run: Run[Any],
        fork: Fork | None,
        sightings: Sightings,
        random: Random,
    ) -> None:
        super().__init__(game, run, (), fork)
        self._sightings, self._random, self._choices = sightings, random, 0
        sightings.commands.append(0)

    def do(self, habit: Command) -> None:
        self._sightings.commands[-1] += 1
        actor = actor_of(habit)
        if actor and self.in_party(actor):
            moves = self.awaited(actor)
            if moves is None or type(habit) in moves:
                self._choices += 1
                if self._random.random() * self._choices < _LOOKS_A_RUN:
                    able = [cls for cls in moves_of(self.game) if moves is None or cls in moves]
                    self._look(actor, habit, able)
        self._run.do(habit)

    def _look(self, actor: str, habit: Command, moves: list[type[Command]]) -> None:
        sightings, names = self._sightings, {*self.game.projector.sheet_names(self.state)}
        scene = {row: value for row, value in self.scene().items() if row not in names}
        sightings.looks += 1
        sightings.habits.add(type(habit))
        sightings.gauges.update(*(self.seen(name).gauges for name in names))
        for field, value in vars(habit).items() if self.bots_have_habits else ():
            if isinstance(value, str) and value in names:
                sightings.sides[type(habit), field].add(self.in_party(value))
        for cls in moves:
            allowed = False
            for rule in self._rules_for(cls, actor, names):
                rule = rule._replace(always=self.waits(rule, habit))
                made = None if self.waits(rule, habit) else self.made(rule, actor, habit)
                if made and made != habit:
                    sightings.made[rule][sightings.looks] = made
                allowed |= made is not None
            for row, value in {**scene, **self.seen(actor).rows}.items() if allowed else ():
                sightings.values[cls][row].append(value)

    def _rules_for(self, cls: type[Command], actor: str, names: set[str]) -> Iterator[Rule]:
        """A move as it stands, and with each way of choosing one of its fields."""
        declared: type = cls
        yield Rule(cls)
        for field in choosable(cls):
            options = self.options(cls, field, actor, {str(cls.spec.seat): actor})
            if isinstance(shapes(declared)[field], Flag):
                picks = [Pick(field, "yes")]
            elif options and names.issuperset(options):
                picks = [*self._by_rows(field, actor, options)]
            else:
                picks = [Pick(field, "any")] * (not is_required(declared, field))
                picks += [Pick(field, "highest"), Pick(field, "lowest")]
                picks += [Pick(field, "named", str(option)) for option in options[:_MOST_OPTIONS]]
            yield from (Rule(cls, (choice,)) for choice in picks)

    def _by_rows(self, field: str, actor: str, names: list[str]) -> Iterator[Pick]:
        """Choices of a creature by a gauge, or of a foe by any row that they all have."""
        for ally in (False, True):
            side = [self.seen_by(actor, name) for name in self.side(actor, names, ally)]
            for row in dict.fromkeys(row for each in side for row in each.rows):
                shared = not ally and len(side) > 1 and all(row in each.rows for each in side)
                if shared or any(row in each.gauges for each in side):
                    yield from (Pick(field, "least", row, ally), Pick(field, "most", row, ally))


def _joined(rule: Rule, action: Rule) -> Rule:
    picks = {pick.field: pick for pick in (*rule.picks, *action.picks)}
    return rule._replace(picks=tuple(picks[f] for f in choosable(rule.cls) if f in picks))


def with_action(now: Priorities, action: Rule) -> Priorities:
    """A list that also does something, as part of its rule for the same move if it has one."""
    for n, rule in enumerate(now):
        if rule.cls is action.cls and not rule.tests:
            return (*now[:n], _joined(rule, action), *now[n + 1 :])
    return (action, *now)


def with_conditions(
    now: Priorities, actions: Sequence[Rule], sightings: Sightings, random: Random
) -> list[Priorities]:
    """Lists that differ from `now` in a condition, or in a rule that has one, in random order.

    Where there is little to choose from, a rule is also tried with each "otherwise".
    """
    found: list[Priorities] = []
    for n, rule in enumerate(now):
        tested = (rule._replace(tests=(test,)) for test in sightings.tests(rule))
        found += [(*now[:n], each, *now[n + 1 :]) for each in tested]
    for action in (action for action in actions if action not in now):
        otherwise = [(other,) for other in actions if other.cls is not action.cls]
        for rest in otherwise if not now and len(actions) <= _FEW_ACTIONS else []:
            found += [(action._replace(tests=(test,)), *rest) for test in sightings.tests(action)]
        found += [(action._replace(tests=(test,)), *now) for test in sightings.tests(action)]
    random.shuffle(found)
    return found


def plainer(now: Priorities) -> Iterator[Priorities]:
    """Lists that lack one of the conditions in `now`, or its way of choosing an ally."""
    for n, rule in enumerate(now):
        anyone = tuple(pick for pick in rule.picks if not pick.ally)
        for other in (rule._replace(tests=()), rule._replace(picks=anyone)):
            if other != rule:
                yield (*now[:n], other, *now[n + 1 :])
