"""The simulator against a plain script, on more workers and on Dask, and what pairing is worth.

Usage: python benchmarks/simulation.py [--runs N] [PART]...
"""

import argparse
import json
import logging
import os
import random
import runpy
import statistics
import subprocess
import sys
import time
from itertools import product
from pathlib import Path

from legendlog import simulate
from legendlog.engine.declaring.registry import game_named, packaged

REPEATS = 3
PEER = Path(__file__).parent / "peers" / "long_road.py"
COMPARISONS = (
    ("long-road", "referee.fame", "10,12"),
    ("long-road", "referee.keyword_chance", "0.5,0.55"),
    ("long-road", "rules.trauma", "d20,all"),
    ("long-road", "rules.wake_at", "0,1"),
)
FIFTY = {
    "referee.danger": ("1d2", "1d3", "1d4", "1d5", "1d6"),
    "referee.obstacles": (2, 3, 4, 5, 6),
    "referee.keyword_chance": (0.45, 0.5),
}
"""The two that lead differ only by a slightly likelier keyword, so the race is a close one."""


def rate(scenario, runs, **options):
    """Runs a second, from the call to its results: starting the workers and tallying included."""
    start = time.perf_counter()
    simulate(scenario, runs=runs, seed="benchmark", **options)
    return runs / (time.perf_counter() - start)


def peer_rate(runs):
    report = subprocess.check_output([sys.executable, PEER, "--runs", str(runs)])
    return json.loads(report)["runs_per_s"]


def compare(title, ours, theirs):
    """The two take turns, so that both meet the same load on the machine."""
    pairs = [(ours(), theirs()) for _ in range(REPEATS)]
    ratios = sorted(a / b for a, b in pairs)
    first, second = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    print(
        f"{title}: {first:,.0f} against {second:,.0f} runs a second, "
        f"{statistics.median(ratios):.3g}x ({ratios[0]:.3g} to {ratios[-1]:.3g})"
    )


def script(runs):
    compare(
        "long-road on one core against long_road.py",
        lambda: rate("long-road", runs, workers=1),
        lambda: peer_rate(runs),
    )


def ambush(runs):
    """By processor time, since the script is called in this process and the machine may be busy."""
    fight = runpy.run_path(str(PEER.with_name("ambush.py")))["fight"]
    dice, ours = random.Random(1), max(1, runs // 5)

    def per_second(play, times):
        start = time.process_time()
        play()
        return times / max(time.process_time() - start, 1e-9)

    simulate("ambush", runs=20, workers=1)
    compare(
        "ambush on one core against ambush.py",
        lambda: per_second(lambda: simulate("ambush", runs=ours, seed=1, workers=1), ours),
        lambda: per_second(lambda: [fight(dice, 1) for _ in range(runs)], runs),
    )


def whole_grid(runs, seed):
    """The script's answer. It is called in this process, so that it pays for no starting up."""
    career = runpy.run_path(str(PEER))["career"]
    random.seed(seed)

    def deaths(settings):
        danger, obstacles, chance = settings
        referee = argparse.Namespace(
            danger_die=int(danger[2:]), obstacles=obstacles, keyword_chance=chance, fame=10
        )
        return sum(career(referee)["deaths"] for _ in range(runs))

    return [*map(str, min(product(*FIFTY.values()), key=deaths))]


def best(runs):
    runs, ratios, shares, agreed = max(10, runs // 10), [], [], 0
    for seed in range(REPEATS):
        start = time.perf_counter()
        ours = simulate("long-road", runs=runs, seed=seed, vary=FIFTY, least="deaths", workers=1)
        middle = time.perf_counter()
        theirs = whole_grid(runs, seed)
        ratios.append((time.perf_counter() - middle) / (middle - start))
        shares.append(ours.total_runs / (ours.best.among * runs))
        agreed += theirs in ([*each.settings.values()] for each in (ours.best, *ours.best.ties))
    print(
        f"the fewest deaths of 50 variants, on one core, against long_road.py playing {runs:,} "
        f"runs of each: {statistics.median(ratios):.2f}x as fast ({min(ratios):.2f} to "
        f"{max(ratios):.2f}), in {statistics.median(shares):.1%} of its runs. "
        f"Its choice was our winner or a tie in {agreed} of {REPEATS}"
    )


def workers(runs):
    compare(
        "two workers against one",
        lambda: rate("long-road", runs, workers=2),
        lambda: rate("long-road", runs, workers=1),
    )


def games(runs):
    for game in (name for name in packaged() if game_named(name).has_rules):
        speed = statistics.median(rate(game, runs // 20 + 1, workers=1) for _ in range(REPEATS))
        print(f"{game}, its default scenario on one core: {speed:,.0f} runs a second")


def dask(runs):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        silence_logs=logging.CRITICAL,
    ) as cluster:
        rate("long-road", 20, scheduler=cluster.scheduler_address)
        compare(
            "two running Dask workers against two local ones",
            lambda: rate("long-road", runs, scheduler=cluster.scheduler_address),
            lambda: rate("long-road", runs, workers=2),
        )


def pairing(runs):
    for scenario, key, values in COMPARISONS:
        results = simulate(scenario, runs=max(2, runs // 4), seed="benchmark", vary={key: values})
        narrowing = results.variants[1].differences["deaths"].narrowing or float("inf")
        print(
            f"pairing {key}={values}: the interval on deaths is {narrowing:.2f}x narrower, "
            f"which is worth {narrowing**2:.1f}x the runs"
        )


def peak_megabytes(runs):
    """Of the largest process of one command, workers included."""
    command = [sys.executable, "-m", "legendlog", "simulate", "long-road", "--runs", str(runs)]
    with subprocess.Popen([*command, "--workers", "2"], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def memory(runs):
    few, many = peak_megabytes(runs), peak_megabytes(10 * runs)
    print(
        f"peak memory: {few:.0f} MB for {runs:,} runs, {many:.0f} MB for {10 * runs:,}, "
        f"{many / few:.2f}x"
    )


# Memory comes first: a child's peak starts at its parent's size, which Dask and SciPy would raise.
PARTS = {
    part.__name__: part for part in (memory, script, ambush, best, workers, games, pairing, dask)
}


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=10_000)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    options = parser.parse_args(arguments)
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {unknown.pop()}")
    for name, part in PARTS.items():
        if name in (options.parts or PARTS):
            if part is not memory:
                simulate("long-road", runs=20, workers=1)  # Loads what a first call imports.
            part(options.runs)


if __name__ == "__main__":
    main()
