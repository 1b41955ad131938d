"""Bots whose true answers are known, to stand in for those of Rising Legends."""

from pathlib import Path

import pytest
from attrs import astuple, field, frozen
from attrs.filters import exclude

from legendlog.engine.declaring.bots import Details, Duel, Metric, Scenario, Simulator
from legendlog.engine.declaring.registry import game_named

GAME = game_named("rising")
RULES = type(GAME.simulator.scenario(name="", game="rising").rules)
WEAPONS = {"Stick": 1, "Knife": 2, "Sword": 4, "Sabre": 4}
KNACK = "overcome with the highest"
"""The priority that makes a Knife ten times as strong."""


@frozen(kw_only=True)
class Arena(Scenario):
    rules: RULES = field(factory=RULES)
    a: float = 0
    b: float = 0
    c: float = 0
    d: float = 0
    e: float = 0
    f: float = 0
    g: float = 0
    h: float = 0
    noise: float = 1
    ours: str = "Stick"
    theirs: str = "Stick"
    edge: float = 0
    hit: float = 0.5
    rounds: int = 30


class Fight:
    """`score` is normal around the sum of a to h, less `a * b` times `edge`.

    Each round ends the fight with chance `hit`, and each side wins in proportion to its weapon,
    ours with an `edge` more. No two variants share their luck, which is the hardest case.
    """

    def __init__(self, scenario, run):
        self.s, self.run, self.luck = scenario, run, run.choices
        self.luck.seed(f"{self.luck.random()}{astuple(scenario, filter=exclude(RULES))}")

    def play(self):
        s = self.s
        self.rounds = next((n for n in range(1, s.rounds + 1) if self.luck.random() < s.hit), None)
        ours, theirs = self._strength(s.ours, KNACK), self._strength(s.theirs, f"foes: {KNACK}")
        self.won = self.luck.random() < ours / (ours + theirs) + s.edge

    def _strength(self, weapon, knack):
        return WEAPONS[weapon] * (10 if weapon == "Knife" and knack in self.s.priorities else 1)

    def measure(self):
        s, over = self.s, self.rounds is not None
        mean = s.a + s.b + s.c + s.d + s.e + s.f + s.g + s.h - s.a * s.b * s.edge
        return {
            "win": over and self.won,
            "defeat": over and not self.won,
            "score": self.luck.gauss(mean, s.noise),
            "rounds": self.rounds or s.rounds,
            "share": 1 - self.luck.random() ** 8,
            "lucky": self.luck.gauss(mean, 1) if self.luck.random() < 0.3 else None,
            "unfinished": not over,
        }

    def details(self):
        assert self.run.detailed
        rounds = self.rounds or self.s.rounds
        return Details(
            figures={("weapon", self.s.ours, "swings"): rounds, ("creature", "<i>Ogre", "hits"): 2},
            gauges={("Poise", "<i>Ogre"): [10, *[8] * (rounds - 1), 0], ("Poise", "Ash"): [9, 7]},
            tactics={"lunge": 3, "feint": 0},
            happenings={"a guard is broken": 0, "a second round": int(rounds > 1)},
        )


SIMULATOR = Simulator(
    Arena,
    "long-road",
    Fight,
    (
        Metric("win", "we win", "proportion"),
        Metric("defeat", "we lose", "proportion"),
        Metric("score", "points"),
        Metric("rounds", "rounds fought", cut_short=True),
        Metric("share", "a share near 1"),
        Metric("lucky", "points, in the few runs that have any"),
    ),
    assumptions=lambda scenario: ["They lunge and feint."],
    merit=lambda metrics: (metrics["score"],),
    survivors=lambda state: 1.0,
    cost=lambda scenario: int(scenario.a + 2 * scenario.b),
    currency="Insights",
    duels=(
        Duel(
            kind="weapons",
            entries=lambda scenario: list(WEAPONS),
            keys=lambda scenario, a, b: {"ours": a, "theirs": b},
            won="win",
            lost="defeat",
        ),
    ),
)


@pytest.fixture
def arena(tmp_path, monkeypatch):
    """A scenario file for these bots. Only workers that are forked have them."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(vars(GAME), "simulator", SIMULATOR)
    Path("arena.toml").write_text('game = "rising"\n')
    return "arena.toml"
