"""How well learned priorities play, on runs that they were not learned on.

Usage: python benchmarks/skill.py [--seed WORD] [--runs N] [CASE]...
"""

import argparse
import sys
import time
from pathlib import Path

from legendlog import simulate
from legendlog.api.simulation.question import ask
from legendlog.engine.simulation.learning import learn
from legendlog.engine.simulation.running import Lab

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests import skirmish
from tests.engine.simulation import luck

skirmish.game.simulator = None
MIST_FIGHT = {
    "rules.rules": "full",
    "first": [
        'scene "The ford"',
        "enemy Ogre with huge, iron hide, furious-3 limits any-6",
    ],
}
CASES = {
    "crossfire": ("crossfire", {}, "win", 0.88),
    "long-road": ("long-road", {}, "any_legend", 0.92),
    "skirmish": ("skirmish", {}, "won", 0.85),
    "mist": ("mist/next-scene", MIST_FIGHT, "won", None),
    "luck-points": ("luck", {}, "points", 0.9 * luck.BEST_POINTS),
    "luck-goal": ("luck", {}, "won", 0.9 * luck.best_chance()),
}


def measure(name, seed, runs):
    scenario, keys, metric, target = CASES[name]
    variant = ask(scenario, None, seed, keys).variant(())
    start = time.process_time()
    learned = learn(Lab(1, None, lambda done, most: None), variant, metric, 1)
    seconds = time.process_time() - start

    def played(priorities):
        start, changes = time.process_time(), {**keys, "priorities": [*priorities]}
        found = simulate(scenario, runs=runs, seed=f"{seed} afresh", set=changes, workers=1)
        return found.metrics[metric].mean, (time.process_time() - start) / runs

    (usual, each), (skilled, _) = played(()), played(learned.priorities)
    aim = f", for a target of {target:.3f}" if target else ""
    print(f"{name}: {metric} goes from {usual:.3f} to {skilled:.3f}{aim}.")
    print(f"  {learned.runs:,} runs took {seconds:.0f} s, as {seconds / each:,.0f} usual ones do.")
    print(*(f"  {rule}" for rule in learned.priorities), sep="\n", flush=True)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", default="a")
    parser.add_argument("--runs", type=int, default=1_000)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    options = parser.parse_args(arguments)
    if unknown := set(options.cases) - CASES.keys():
        parser.error(f"there is no case {unknown.pop()}")
    for name in options.cases or CASES:
        measure(name, options.seed, options.runs)


if __name__ == "__main__":
    main()
