"""What is asked of a simulation: its scenario and variants, and the command that asks it again."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from itertools import product
from math import inf, prod
from pathlib import Path
from subprocess import list2cmdline

from attrs import field, frozen

from legendlog.api.simulation import naming
from legendlog.engine.declaring.bots import Metric
from legendlog.engine.declaring.registry import game_named
from legendlog.engine.inputs.assigning import assign, assignment, value_of, written
from legendlog.engine.inputs.files import Toml
from legendlog.engine.inputs.names import pick
from legendlog.engine.inputs.structuring import key_of
from legendlog.engine.playing.reader import LogReader
from legendlog.engine.simulation import scenarios
from legendlog.engine.simulation.default import simulator_of
from legendlog.engine.simulation.fork import Fork, fork
from legendlog.engine.simulation.goals import read_goal
from legendlog.engine.simulation.habits import Counts, Fitted, fit
from legendlog.engine.simulation.ranges import values_of
from legendlog.engine.simulation.results import Goal
from legendlog.engine.simulation.tactics import Tactics
from legendlog.engine.simulation.troubles import habits_shown
from legendlog.engine.simulation.variant import Settings, Variant
from legendlog.engine.syntax.resolving import check_text
from legendlog.events.errors import BadInput
from legendlog.events.log import Location, is_url, open_source

MOST_VARIANTS = 400
_MOST_COSTED = 50_000
_BOTS_ALONE = Tactics()

Values = str | Iterable[object]
Axes = Mapping[str, Sequence[str]]


def is_campaign(typed: Location) -> bool:
    return is_url(typed) or Path(typed).suffix.lower() in (".legend", ".jsonl")


@frozen
class Question:
    scenario: str
    """The scenario's name or file, as the user gave it."""
    data: Toml
    seed: str
    changes: Mapping[str, object]
    first: tuple[str, ...]
    fork: Fork | None
    campaign: Location | None
    tactics: Tactics
    survival: bool
    habits: tuple[Fitted, ...]
    """What was fitted from the campaign's log, which is done only if no scenario is named."""
    named: naming.Named = field(factory=dict)
    """The scenario's own named variants."""
    added: naming.Named = field(factory=dict)
    """The named variants that came with the question. They replace the scenario's own."""
    budget: int | None = None
    detailed: int = 0
    named_metrics: tuple[str, ...] = ()
    """The metrics that the user asked about, starting with the one that the answer speaks of."""

    def subjects(self, measured: Sequence[str]) -> tuple[str, ...]:
        """The metrics asked about, or else the headline, or else the first that has a value."""
        others = (name for name in measured if name not in self.hidden)
        usual = self.headline if self.headline in measured else next(others, self.headline)
        return self.named_metrics or (usual,)

    @property
    def metrics(self) -> list[str]:
        own = simulator_of(game_named(str(self.data["game"]))).metrics
        return [*(metric.name for metric in own), *self.tactics.metrics]

    def _key(self, name: str) -> object:
        return {key_of(key): it for key, it in self.changes.items()}.get(name, self.data.get(name))

    def _list(self, name: str) -> list[str]:
        given = self._key(name) or ()
        given = value_of(given) if isinstance(given, str) else given
        items = given if isinstance(given, list | tuple) else str(given).split(",")
        return [str(item).strip() for item in items if item]

    @property
    def headline(self) -> str:
        return self.metric(str(self._key("headline") or self.metrics[0]))

    @property
    def hidden(self) -> set[str]:
        return set(map(self.metric, self._list("hide")))

    def goals(self, lines: Sequence[str] | None = None) -> tuple[Goal, ...]:
        """The goals in lines such as `win=70..80%`, or else the scenario's own."""
        own = {m.name: m for m in simulator_of(game_named(str(self.data["game"]))).metrics}
        goals = []
        for line in self._list("goals") if lines is None else lines:
            if "=" not in line:
                raise BadInput(f"The goal “{line:.60}” should be METRIC=A..B, as in rounds=5..7.")
            typed, wanted = assignment(line)
            name = self.metric(typed)
            goals.append(read_goal(own.get(name, Metric(name, "")), wanted))
        return tuple(goals)

    def metric(self, typed: str) -> str:
        names = {key_of(name): name for name in self.metrics}
        return names[pick(key_of(typed), names, "metric")]

    def with_named(self, axes: Axes) -> Axes:
        """The keys to vary, with all the named variants added unless the user chose some."""
        names = self.added or self.named
        chosen = naming.KEY in map(key_of, (*axes, *self.changes))
        return axes if chosen or not names else {naming.KEY: list(names), **axes}

    def variants(self, axes: Axes, most: int) -> list[Variant]:
        """A variant for each combination of the varied values that is within the budget."""
        size, limit = prod(map(len, axes.values())), most if self.budget is None else _MOST_COSTED
        if size > limit:
            raise BadInput(
                f"That makes {size:,} variants, and {limit:,} is the most. "
                "--matters shows which keys are worth varying."
            )
        for key in {*map(key_of, axes)} & {*map(key_of, self.changes)}:
            raise BadInput(f"{key} is both set and varied. Choose one.")
        grid = (tuple(zip(axes, values, strict=True)) for values in product(*axes.values()))
        variants = map(self.variant, grid)
        return [*variants] if self.budget is None else _affordable(variants, self.budget, most)

    def variant(self, settings: Settings) -> Variant:
        changes, named = {**self.changes, **dict(settings)}, {**self.named, **self.added}
        where = self.scenario
        for key in [key for key in changes if named and key_of(key) == naming.KEY]:
            name = pick(str(changes.pop(key)), named, "variant")
            for twice in {*map(key_of, changes)} & {*map(key_of, named[name])}:
                raise BadInput(f"The variant {name} changes {twice}, so nothing else may.")
            changes, where = {**changes, **named[name]}, f"{where}, variant {name}"
        scenario = scenarios.build(self.data, changes, where)
        return Variant(
            scenario,
            self.seed,
            settings,
            self.fork,
            self.tactics,
            self.survival,
            self.detailed,
            settings,
        )

    def command(self, *more: str, settings: Iterable[tuple[str, str]] = ()) -> str:
        words = ["legendlog", "simulate", *[self.scenario] * (not self.habits)]
        if self.fork:
            words += ["--from", self.fork.campaign, "--at", str(self.fork.head.seq)]
            words += ["--gm"] * self.fork.gm
        words += ["--seed", self.seed]
        words += [word for line in self.first for word in ("--first", line)]
        words += [
            word for each in self.added.items() for word in ("--variant", naming.typed(*each))
        ]
        for key, value in (*self.changes.items(), *settings):
            words += ["--set", f"{key}={written(value)}"]
        return (list2cmdline if sys.platform == "win32" else shlex.join)([*words, *more])

    def keeping(self, variant: Variant, run: int) -> str | None:
        """The command that writes a run as a campaign, if one can."""
        if self.tactics.players or self.tactics.referee:
            return None
        values = (re.sub(r"[^\w.+]+", "-", value)[:20].strip("-") for _, value in variant.settings)
        out = "-".join(["run", str(run), *values]) + ".legend"
        return self.command("--keep", str(run), "--out", out, settings=variant.changes)


def _affordable(variants: Iterable[Variant], budget: int, most: int) -> list[Variant]:
    within, cheapest = [], inf
    for variant in variants:
        game, cost = variant.game, variant.cost
        if cost is None:
            raise BadInput(f"Nothing has a cost in {game.title}, so it takes no --budget.")
        cheapest = min(cheapest, cost)
        within += [variant] * (cost <= budget)
        if len(within) > most:
            raise BadInput(f"Over {most:,} variants are within the budget, and that is the most.")
    if not within:
        raise BadInput(
            f"No variant is within {budget:,} {simulator_of(game).currency}. "
            f"The cheapest costs {cheapest:,}."
        )
    return within


def ask(
    scenario: Location | None,
    campaign: Location | None,
    seed: str | int | None = None,
    changes: Mapping[str, object] | None = None,
    first: Sequence[str] = (),
    at: int | None = None,
    gm: bool = False,
    tactics: Tactics = _BOTS_ALONE,
    survival: bool = False,
) -> Question:
    if scenario is not None and campaign is None and is_campaign(scenario):
        scenario, campaign = None, scenario
    start, counts = None, None
    if campaign is not None:
        with closing(open_source(campaign)) as source:
            reader = LogReader.of(source, gm)
            start = fork(reader, at)
            counts = None if scenario else habits_shown(reader, start.head.seq)
        simulator = simulator_of(game_named(start.game))
        scenario = scenario or simulator.what_next or simulator.default or start.game
    elif at is not None:
        raise BadInput("--at is a point in a campaign. Name the campaign with --from.")
    if scenario is None:
        raise BadInput(
            f"Name a campaign, a scenario file or one of: {', '.join(scenarios.bundled())}."
        )
    seed = os.urandom(4).hex() if seed is None else str(seed)
    check_text("seed", seed, 200)
    lines = (first,) if isinstance(first, str) else tuple(first)
    data = scenarios.read(
        scenarios.locate(str(scenario), start.game if start else None), start, lines
    )
    for metric in simulator_of(game_named(str(data["game"]))).metrics:
        if metric.name in tactics.metrics:
            raise BadInput(f"The game already has a metric {metric.name}. Give yours another name.")
    for name, how in tactics.metrics.items():
        foreign = isinstance(how, type) and how not in game_named(str(data["game"])).events.values()
        if foreign or not callable(how):
            raise BadInput(
                f"The metric {name} must be a function of the state, or one of the game's events."
            )
    changes = dict(changes or {})
    if isinstance(goals := data.get("goals"), Mapping):
        data["goals"] = goal_lines(goals)
    named = naming.checked(data.pop("variants", {}), str(scenario))
    naming.refuse_twins([*named])
    habits = _take_on(counts, data, scenario) if counts else ()
    question = Question(
        str(scenario), data, seed, changes, lines, start, campaign, tactics, survival, habits, named
    )
    for name in (question.headline, *question.hidden):
        question.metric(name)
    return question


def _take_on(counts: Counts, data: Toml, where: object) -> tuple[Fitted, ...]:
    """Put a table's habits among a scenario's keys, where `--set` and `--vary` can change them."""
    found = fit(counts, data | {"first": []}, {}, where)
    for key, value in found.keys.items():
        assign(data, key, value)
    return found.habits


def bringing_in(foes: str) -> list[str]:
    """The first lines that add some foes to a forecast, given as in `2 ogres, Old Mabb`."""
    return [f"bring in {each.strip()}" for each in foes.split(",") if each.strip()]


def goal_lines(goals: Mapping[str, object]) -> list[str]:
    """Goals as they are typed. A range is text, or a pair in which None leaves an end open."""

    def typed(wanted: object) -> str:
        if not isinstance(wanted, list | tuple):
            return str(wanted)
        return "..".join("" if end is None else str(end) for end in wanted)

    return [f"{name}={typed(wanted)}" for name, wanted in goals.items()]


def axes_of(vary: Mapping[str, Values], steps: int = 10) -> dict[str, list[str]]:
    axes = {
        key: values_of(values, steps) if isinstance(values, str) else [*map(written, values)]
        for key, values in vary.items()
    }
    for key in (key for key, values in axes.items() if not values):
        raise BadInput(f"{key} needs values to vary over, such as a,b,c or 1..5.")
    return {key: list(dict.fromkeys(values)) for key, values in axes.items()}
