"""What is measured in a simulated run, what `--why` shows of it, and a real table's habits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from legendlog import kit
from legendlog.games.fifth.attacks import Attacked, AttackJudged, DamageRolled
from legendlog.games.fifth.economy import HIT_DICE, Used, slots
from legendlog.games.fifth.health import HpChanged, LifeChanged
from legendlog.games.fifth.state import State, game
from legendlog.games.fifth.tactics import Fighter, wounds
from legendlog.kit import Details, Event, Habit, Metric, Run

METRICS = (
    Metric("won", "the party wins", "proportion", cut_short=True),
    Metric("dropped", "a character drops to 0 hit points", "proportion", cut_short=True),
    Metric("died", "a character dies", "proportion", cut_short=True),
    Metric("petrified", "a character is turned to stone", "proportion", cut_short=True),
    Metric("hp_lost", "hit points that fighting costs the party", cut_short=True),
    Metric("slots", "spell slots that the party spends", cut_short=True),
    Metric("uses", "other limited uses that the party spends", cut_short=True),
    Metric("rounds", "rounds in a fight", cut_short=True),
    Metric("drops", "times that a character drops", cut_short=True),
    Metric("deaths", "characters who die", cut_short=True),
    Metric("hit_dice", "hit dice that the party spends", cut_short=True),
    Metric("fights_won", "fights that the party wins", cut_short=True),
)
_SPENT = {HIT_DICE: "hit_dice"} | {slots(level): "slots" for level in range(1, 10)}


def tally_of(run: Run[State]) -> Counter[str]:
    """Counts of what befalls the characters and what they spend, which keep up with the run."""
    tally: Counter[str] = Counter()
    creatures = run.state.creatures
    down = {name for name, who in creatures.items() if who.life != "up"}

    def life_changed(event: LifeChanged) -> None:
        if creatures[event.who].side == "character":
            tally["deaths"] += event.life == "dead"
            tally["drops"] += event.life != "up" and event.who not in down
            (down.discard if event.life == "up" else down.add)(event.who)

    def spent(event: kit.FigureChanged) -> None:
        if event.by < 0 and creatures[event.who].side == "character":
            tally[_SPENT.get(event.label, "uses")] -= event.by

    run.watch(LifeChanged, life_changed)
    run.watch(game.own(kit.FigureChanged), spent)
    return tally


class Notebook:
    """It goes by events, so it counts what was done, whoever chose it."""

    def __init__(self, run: Run[State]) -> None:
        self._state, self._dealer = run.state, ""
        self._figures: Counter[tuple[str, str]] = Counter()
        self._used: Counter[str] = Counter()
        self._gauges: dict[tuple[str, str], list[float]] = {}
        run.watch(Used, self._use)
        run.watch(AttackJudged, self._attacked)
        run.watch(DamageRolled, lambda event: setattr(self, "_dealer", event.who))
        run.watch(HpChanged, self._hp_changed)

    def meet(self, fighter: Fighter) -> None:
        """Start at 0 all that could be counted of a creature."""
        name = fighter.who.name
        for figure in ("attacks", "hits", "damage dealt", "damage taken", "healed"):
            self._figures[name, figure] += 0
        for action in (*fighter.actions, *fighter.block.guards):
            self._used[_tactic(name, action.name)] += 0

    def take_gauges(self) -> None:
        for name, figures in self._state.figures.items():
            self._gauges.setdefault(("hp", name), []).append(figures.hp)

    def _use(self, event: Used) -> None:
        if event.takes != "death save":
            self._used[_tactic(event.who, event.action)] += 1

    def _attacked(self, event: AttackJudged) -> None:
        self._figures[event.who, "attacks"] += 1
        self._figures[event.who, "hits"] += event.outcome != "miss"

    def _hp_changed(self, event: HpChanged) -> None:
        self._figures[event.who, "healed" if event.by > 0 else "damage taken"] += abs(event.by)
        if event.by < 0 and self._dealer:
            self._figures[self._dealer, "damage dealt"] -= event.by

    def details(self) -> Details:
        figures = {("creature", *key): value for key, value in self._figures.items()}
        return Details(figures=figures, gauges=self._gauges, tactics=self._used)


def _tactic(who: str, action: str) -> str:
    """Numbered copies of a foe are counted together."""
    return f"{who.rstrip('0123456789').strip() or who}: {action}"


def _targets(
    foes: bool, before: State, events: Sequence[Event], _: Sequence[Event]
) -> Iterator[dict[object, float]]:
    """How well each way of choosing a target explains the first attack of a command.

    A tie for the weakest shows nothing, since any choice would then fit.
    """
    for attack in [event for event in events if isinstance(event, Attacked)][:1]:
        enemies = before.present("character", "ally") if foes else before.present("foe")
        left = {who.name: wounds(before, who) for who in enemies if who.life == "up"}
        weakest = [name for name in left if left[name] == min(left.values())]
        if len(left) > 1 and len(weakest) == 1 and attack.target in left:
            yield {
                "weakest": attack.target in weakest,
                "first": attack.target == next(iter(left)),
                "random": 1 / len(left),
            }


HABITS: tuple[Habit[State], ...] = (
    Habit("tactics.party.target", "The party's usual target", partial(_targets, False)),
    Habit("tactics.foes.target", "The foes' usual target", partial(_targets, True)),
)
