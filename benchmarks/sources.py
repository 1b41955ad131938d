"""Judging and importing a large Foundry log, against a pass that only parses its JSON.

python benchmarks/sources.py [MEGABYTES]
"""

import json
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path


def message(rng: random.Random) -> dict[str, object]:
    """Two in three are rolls, the rest talk, and they are not in time order."""
    sides = rng.choice((4, 6, 8, 20, 20, 20))
    faces = [rng.randint(1, sides) for _ in range(rng.choice((1, 1, 2, 4)))]
    results = [{"result": face, "active": True} for face in faces]
    common = {"options": {}, "evaluated": True}
    terms = [
        {"class": "Die", **common, "number": len(faces), "faces": sides, "results": results},
        {"class": "OperatorTerm", **common, "operator": "+"},
        {"class": "NumericTerm", **common, "number": 3},
    ]
    formula, total = f"{len(faces)}d{sides} + 3", sum(faces) + 3
    roll = {"class": "Roll", **common, "formula": formula, "terms": terms, "total": total}
    is_roll = rng.random() < 2 / 3
    return {
        "_id": f"{rng.getrandbits(64):016x}",
        "timestamp": 1_600_000_000_000 + rng.randrange(10**11),
        "speaker": {"alias": rng.choice(("Ash", "Bryn", "Corvin", "Dagný"))},
        "whisper": [],
        "content": str(total) if is_roll else "<p>We follow the river north.</p>" * 8,
        "rolls": [json.dumps(roll)] if is_roll else [],
    }


def write_log(path: Path, megabytes: int) -> None:
    rng = random.Random(megabytes)
    with path.open("wb") as file:
        while file.tell() < megabytes * 10**6:
            file.write(json.dumps(message(rng)).encode() + b"\n")


def parse_only(path: Path) -> int:
    with path.open(encoding="utf-8") as file:
        return sum(bool(json.loads(roll)) for line in file for roll in json.loads(line)["rolls"])


def judge_rolls(path: Path) -> int:
    from legendlog import fairness

    summary = fairness(path).read
    return summary.rolls if summary else 0


def import_rolls(path: Path) -> int:
    from legendlog import import_into

    with tempfile.TemporaryDirectory() as folder:
        return getattr(import_into(Path(folder) / "c.legend", path, game="rising"), "rolls", 0)


def timed(job: Callable[[Path], int], path: Path) -> tuple[int, float, float]:
    start = time.process_time()
    rolls = job(path)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return rolls, time.process_time() - start, peak / (10**6 if sys.platform == "darwin" else 1000)


def in_fresh_process(job: Callable[[Path], int], path: Path) -> tuple[int, float, float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(timed, job, path).result()


def main(largest: int) -> None:
    print("   MB     rolls   job         CPU s   x JSON only   peak MB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "messages.db"
        for megabytes in (largest // 4, largest):
            write_log(path, megabytes)
            expected, bare, _ = in_fresh_process(parse_only, path)
            for name, job in (("fairness", judge_rolls), ("import", import_rolls)):
                rolls, seconds, peak = in_fresh_process(job, path)
                assert rolls == expected
                print(
                    f"{megabytes:5}{rolls:10,}   {name:9}{seconds:8.1f}"
                    f"{seconds / bare:14.1f}{peak:10.0f}"
                )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
