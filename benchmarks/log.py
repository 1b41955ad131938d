"""The log against the `eventsourcing` library, and at a million events.

Usage: python benchmarks/log.py [--events N] [--large N]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from peers import peer_eventsourcing as peer

from legendlog import Campaign
from legendlog.events.chain import now, seal
from legendlog.events.common import SessionClosed

BATCH = 1_000
REPEATS = 3
PARTY = "party from nobodies"
ROUND = [
    "obstacle Rat monster 1 harms savvy",
    "ash rolls savvy using nimble",
    "bryn resists rat",
    "corvin rolls weird using half-drowned",
    "rat leaves",
    "ash gains pebble",
    "roll 3d6+1",
    "ash loses pebble",
]


def play(path, events, rounds_a_session=40):
    """Play real commands until the log holds that many events. Gives events a second."""
    start = time.perf_counter()
    with Campaign.create(path, "rising") as campaign:
        campaign.play(PARTY)
        parsed = [campaign.parse(line) for line in ROUND]
        while campaign.head.seq < events:
            with campaign.batch():
                campaign.play("session start")
                for line in parsed * rounds_a_session:
                    campaign.play(line)
                campaign.play("session end")
        return campaign.head.seq / (time.perf_counter() - start)


def append(path, events):
    """Encode, chain and commit events, 1,000 a transaction as the peer does."""
    with Campaign.create(path, "rising") as campaign:
        head, start = campaign.head, time.perf_counter()
        for first in range(0, len(events), BATCH):
            records = seal(head, ((event, False) for event in events[first : first + BATCH]), now())
            campaign.source.append(records)
            head = records[-1].seq, records[-1].hash
        return len(events) / (time.perf_counter() - start)


def rebuild(path):
    start = time.perf_counter()
    with Campaign.open(path) as campaign:
        return campaign.reader.fold().head.seq / (time.perf_counter() - start)


def command(*arguments):
    """Seconds and peak megabytes of a fresh process. VmHWM, unlike rusage, starts anew at exec."""
    program = (
        "import atexit, re, sys; from legendlog.__main__ import main;"
        "atexit.register(lambda: print(re.search(r'VmHWM:\\s*(\\d+)',"
        "open('/proc/self/status').read())[1], file=sys.stderr)); main()"
    )
    start = time.perf_counter()
    ran = subprocess.run(
        [sys.executable, "-c", program, *map(str, arguments)], capture_output=True, check=True
    )
    return time.perf_counter() - start, int(ran.stderr.split()[-1]) / 1024


def against_peer(folder, count):
    played = play(folder / "played.legend", count)
    with Campaign.open(folder / "played.legend") as campaign:
        events = [line.event for line in campaign.events()][3 : count + 3]
    # The peer makes no backups, and a session's close does.
    closes = sum(isinstance(event, SessionClosed) for event in events)
    backed_up = append(folder / "backed.legend", events)
    events = [event for event in events if not isinstance(event, SessionClosed)]
    rates = []
    for repeat in range(REPEATS):
        theirs, character = peer.append(folder / f"peer{repeat}.db", count, BATCH)
        rates.append(
            (
                append(folder / f"bulk{repeat}.legend", events),
                theirs,
                rebuild(folder / "played.legend"),
                peer.rebuild(folder / f"peer{repeat}.db", character),
            )
        )
    medians = [statistics.median(column) for column in zip(*rates, strict=True)]
    for name, (ours, theirs), target in (
        ("bulk append", medians[:2], 1),
        ("rebuild", medians[2:], 2),
    ):
        ratio = f"{ours / theirs:.2f}x (target {target}x)"
        print(f"{name:12} {ours:9,.0f} events/s, eventsourcing {theirs:7,.0f}: {ratio}")
    print(f"bulk append with {closes} sessions closed and backed up: {backed_up:,.0f} events/s")
    print(
        f"{'whole play':12} {played:9,.0f} events/s: names, rules, dice, chain, store and wording"
    )


def start_up(folder):
    play(folder / "small.legend", 500)
    # As pip does on installing. A cache of its own keeps the checkout clean.
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    times = [command("sheet", folder / "small.legend")[0] for _ in range(8)][1:]
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import sqlalchemy, typer, rich.console"], check=True)
    floor = time.perf_counter() - start
    print(f"sheet {statistics.median(times):11.2f} s; importing its three libraries {floor:.2f} s")


def large(folder, count):
    for events in (count // 4, count):
        path, copy = folder / f"{events}.legend", folder / f"{events}.jsonl"
        play(path, events)
        for name, arguments in (
            ("verify", ("verify", path)),
            ("export", ("export", path, copy)),
            ("verify export", ("verify", copy)),
        ):
            seconds, megabytes = command(*arguments)
            each = f"{seconds / events * 1e6:5.1f} µs each"
            print(f"{name:14}{events:>10,} events {seconds:6.1f} s {each} {megabytes:4.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--large", type=int, default=1_000_000, help="0 leaves it out")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        against_peer(Path(scratch), options.events)
        start_up(Path(scratch))
        if options.large:
            large(Path(scratch), options.large)


if __name__ == "__main__":
    main()
