"""Verifying the same campaigns with this release and with an older one, by processor time.

python benchmarks/verify.py OLD_PYTHON

OLD_PYTHON is the interpreter of an environment that has the older release. That release writes the
campaigns, so that both can read them. The two take turns, and the least time of each counts.
"""

import gc
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import legendlog

TURNS, PASSES = 3, 4
SCENARIOS = {
    "Rising Legends": ("long-road", 12),
    "Mist": ("mist", 3),
    "Lamashtu": ("long-patrol", 3),
}
"""For each game: a bundled scenario, and how many of its runs are kept as campaigns."""


def write(folder, scenario, runs):
    results = legendlog.simulate(scenario, runs=int(runs), seed="verify", workers=1)
    for run in range(1, int(runs) + 1):
        results.keep(run, Path(folder, f"{run}.legend"))


def verify(folder):
    """Print the events, and the seconds of the fastest pass. The first also has to import."""
    times = []
    for _ in range(PASSES):
        gc.collect()
        events, start = 0, process_time()
        for path in Path(folder).glob("*.legend"):
            with legendlog.Campaign.open(path, gm=True) as campaign:
                found = campaign.verify()
            assert found.ok, found
            events += found.chain.checked
        times.append(process_time() - start)
    print(events, min(times))


def call(python, job, *arguments):
    command = [python, __file__, "--job", job.__name__, *map(str, arguments)]
    return [*map(float, subprocess.check_output(command).split())]


def main(old):
    for game, (scenario, runs) in SCENARIOS.items():
        with TemporaryDirectory() as folder:
            call(old, write, folder, scenario, runs)
            turns = [[call(p, verify, folder) for p in (old, sys.executable)] for _ in range(TURNS)]
        (events, then), (_, now) = map(min, zip(*turns, strict=True))
        print(
            f"{game}: {events:,.0f} events in {now:.3f} s, against {then:.3f} s: {now / then:.2f}x",
            flush=True,
        )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--job", job, *arguments]:
            {"write": write, "verify": verify}[job](*arguments)
        case [old]:
            main(old)
        case _:
            sys.exit(__doc__)
