"""How often a whole report accuses fair dice, and how many rolls expose a loaded d20.

python benchmarks/fairness.py [REPORTS]
"""

import random
import sys
from fractions import Fraction

from scipy.stats import binomtest

from legendlog.replays.fairness import Outcome, Report, Thrown, assess

POLYHEDRAL = (4, 6, 8, 10, 12, 20)
TWO_DICE = (Fraction(15, 36), Fraction(15, 36), Fraction(6, 36))

# Dice of each size, characters, sessions. Five dice a face is the least that gets a verdict, and
# is where the chi-square approximation is at its worst.
TABLES: dict[str, tuple[dict[int, int], int, int]] = {
    "one d6, 30 throws": ({6: 30}, 1, 1),
    "one d20, 100 throws": ({20: 100}, 1, 1),
    "six sizes, 5 throws a face": ({sides: 5 * sides for sides in POLYHEDRAL}, 1, 1),
    "4 characters, 4 sessions, 1,200 dice": ({4: 100, 6: 500, 8: 160, 20: 440}, 4, 4),
}


def fair_report(rng: random.Random, sizes: dict[int, int], people: int, sessions: int) -> Report:
    dice = [
        Thrown(sides, face, f"hero {index % people}", index * sessions // count)
        for sides, count in sizes.items()
        for index, face in enumerate(rng.choices(range(1, sides + 1), k=count))
    ]
    reached = rng.choices(range(3), (15, 15, 6), k=25 * people)
    outcomes = [Outcome(f"hero {i % people}", TWO_DICE, at) for i, at in enumerate(reached)]
    return assess(dice, outcomes=outcomes)


def accuses(report: Report) -> bool:
    unusual = any(luck.verdict.startswith("unusually") for luck in report.luck.values())
    return unusual or report.verdict == "biased"


def caught(rng: random.Random, rolls: int, others: tuple[int, ...], trials: int) -> float:
    """The share of reports that catch a d20 whose 20 is twice as likely as each other face."""
    fair = [Thrown(sides, face + 1) for sides in others for face in range(sides)] * 5
    loaded = [Thrown(20, face) for face in (*range(1, 21), 20)]
    reports = (assess(rng.choices(loaded, k=rolls) + fair) for _ in range(trials))
    return sum(report.by_size["d20"].verdict == "biased" for report in reports) / trials


def main(reports: int) -> None:
    rng = random.Random("fairness")
    print(f"Fair dice accused, in {reports:,} reports each (95% interval)")
    for name, table in TABLES.items():
        accused = sum(accuses(fair_report(rng, *table)) for _ in range(reports))
        low, high = binomtest(accused, reports).proportion_ci()
        print(f"  {name:40}{accused / reports:.2%} ({low:.2%} to {high:.2%})")
    trials = max(1, reports // 20)
    print(f"A d20 whose 20 comes up twice as often, caught in {trials:,} reports each")
    print("  rolls   alone   among six sizes")
    for rolls in (200, 400, 600, 800, 1000, 1200, 1500):
        alone, among = (caught(rng, rolls, others, trials) for others in ((), POLYHEDRAL[:-1]))
        print(f"  {rolls:5}   {alone:5.0%}   {among:5.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
