"""Whether a chance of 70% comes true 70% of the time, what fitting habits adds, and the speed.

Bots play fights, each is kept as a campaign, and that is then weighed as a real one would be.

Usage: python benchmarks/chances.py [--fights N] [--tables N] [--runs N] [GAME]...
"""

import argparse
import time
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from attrs import evolve

from legendlog import Campaign, chances, simulate
from legendlog.api.chances.estimating import Estimator
from legendlog.engine.simulation.troubles import Walk


class Fights(NamedTuple):
    scenario: str
    setting: dict
    """The keys that make its fights close."""
    tactics: dict
    """Those for how both sets of bots play."""


FIGHTS = {
    "rising": Fights(
        "to-the-end", {"referee.danger": "1d3+7", "adventures": 4}, {"round_strikes": 1}
    ),
    "mist": Fights("next-scene", {"first": ["challenge Ford with deep, cold, fast"]}, {}),
    "lamashtu": Fights(
        "next-fight", {"encounters.1.foes": {"Cutpurse": 4}, "party.ash.armor": "Leather"}, {}
    ),
}
TABLES = {
    "rising": Fights(
        "to-the-end",
        {"referee.danger": "1d3+5", "adventures": 15},
        {"keyword_chance": 0.2, "learn": False, "success_strike_chance": 0.3, "resist_chance": 0.3},
    ),
    "mist": Fights(
        "next-scene",
        {"sessions": 3, "scenes": 3, "detailed_chance": 1},
        {"tag_chance": 0.3, "weakness_chance": 0.03, "threat_chance": 0.7},
    ),
    "lamashtu": Fights(
        "next-fight",
        {
            "encounters": [
                {"name": f"Fight {n}", "foes": {"Cutpurse": n}, "rest": 60} for n in (1, 2, 3, 4)
            ]
        },
        {"tactics.party.guard": "none", "tactics.party.maneuver": "none"},
    ),
}
"""Campaigns of several fights, whose `tactics` are not those that the bots have by default."""
BANDS = (0, 0.2, 0.4, 0.6, 0.8)


class Band(NamedTuple):
    start: float
    moments: int
    fights: int
    said: float
    won: float
    reach: float
    """Of the 95% interval on `won - said`. A fight's moments share its result, so count as one."""


def forecasts(game, count, runs, folder):
    """For each fight that was decided: the chances along the way, and whether it was won."""
    scenario, setting, tactics = FIGHTS[game]
    played = simulate(scenario, runs=1, seed="fights", set=setting | tactics, workers=1)
    for run in range(1, count + 1):
        played.keep(run, path := Path(folder) / f"{game}-{run}.legend")
        with Campaign.open(path) as campaign:
            found = chances(campaign, runs=runs, seed=run, set=tactics, fit=False, workers=1)
        for fight in found.troubles:
            if fight.result in ("won", "lost"):
                yield [point.mean for point in fight.points[:-1]], fight.result == "won"


def estimator(campaign, runs, changes=None, fitting=False):
    return Estimator(campaign.reader, runs, 1, changes or {}, 1, lambda done, most: None, fitting)


def errors(game, count, runs, folder):
    """How far off the chance at the start of a fight is, on average: unfitted, and fitted.

    The truth is what bots with the table's real habits make of it. A campaign's first fight is left
    out, since nothing can be known of the table by then.
    """
    scenario, setting, tactics = TABLES[game]
    played = simulate(scenario, runs=1, seed="tables", set=setting | tactics, workers=1)
    unfitted, fitted = [], []
    for run in range(1, count + 1):
        played.keep(run, path := Path(folder) / f"table-{game}-{run}.legend")
        with Campaign.open(path) as campaign:
            starts = [evolve(it, moments=it.moments[:1]) for it in Walk(campaign.reader)][1:]
            truth = estimator(campaign, runs, tactics).points(starts)
            for found, fitting in ((unfitted, False), (fitted, True)):
                said = estimator(campaign, runs, fitting=fitting).points(starts)
                found += [abs(said[seq].mean - truth[seq].mean) for seq in truth]
    return fmean(unfitted), fmean(fitted), len(fitted)


def calibration(fights, starts=BANDS):
    for start, end in zip(starts, (*starts[1:], 2), strict=True):
        found = [
            (n, p, won) for n, (said, won) in enumerate(fights) for p in said if start <= p < end
        ]
        if found:
            errors = Counter()
            for n, said, won in found:
                errors[n] += won - said
            said, won = (sum(each[k] for each in found) / len(found) for k in (1, 2))
            reach = 1.96 * sqrt(sum(error**2 for error in errors.values())) / len(found)
            yield Band(start, len(found), len(errors), said, won, reach)


def speed(runs, folder):
    """The moments of one Lamashtu fight, and the seconds to weigh them all, and for `chances`."""
    scenario, setting, _ = FIGHTS["lamashtu"]
    played = simulate(scenario, runs=1, seed="fights", set=setting, workers=1)
    played.keep(1, path := Path(folder) / "timed.legend")
    with Campaign.open(path) as campaign:
        start = time.process_time()
        (fight,) = Walk(campaign.reader)
        estimator(campaign, runs).points([evolve(fight, moments=[it]) for it in fight.moments])
        middle = time.process_time()
        chances(campaign, runs=runs, workers=1)
        return len(fight.moments), middle - start, time.process_time() - middle


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fights", type=int, default=200, help="campaigns of each game")
    parser.add_argument("--tables", type=int, default=20, help="campaigns with other habits")
    parser.add_argument("--runs", type=int, default=100, help="from each moment")
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(FIGHTS))
    options = parser.parse_args(arguments)
    if unknown := set(options.games) - FIGHTS.keys():
        parser.error(f"there is no game {unknown.pop()}")
    for game in options.games or FIGHTS:
        with TemporaryDirectory() as folder:
            unfitted, fitted, count = errors(game, options.tables, options.runs, folder)
            print(
                f"{game}: at tables with other habits, {count} chances are off by "
                f"{100 * unfitted:.1f} points, and by {100 * fitted:.1f} once fitted"
            )
            if game == "lamashtu":
                moments, whole, taken = speed(options.runs, folder)
                print(
                    f"  a fight of {moments} moments takes {taken:.1f} s of one core, "
                    f"{whole / taken:.1f} times as fast as weighing them all"
                )
            fights = list(forecasts(game, options.fights, options.runs, folder))
        for band in calibration(fights):
            print(
                f"  said {band.said:4.0%}, won {band.won:4.0%} (give or take {band.reach:.0%}): "
                f"{band.moments:,} moments of {band.fights:,} fights"
            )


if __name__ == "__main__":
    main()
