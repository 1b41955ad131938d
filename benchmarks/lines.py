"""How long the worst lines within the limits take to refuse, in each game.

    python benchmarks/lines.py

Each is also given as a ratio to the peer, which is `shlex.split` of the longest line.
"""

import shlex
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from legendlog import BadInput, Campaign, Refused
from legendlog.engine.declaring.game import DECLARED, Game
from legendlog.engine.declaring.shapes import Word, leaves, templates
from legendlog.engine.syntax.parser import LONGEST_LINE

MOST_SECONDS = 0.2
GAMES = ("rising", "mist", "lamashtu", "fifth", "freeform")
FILLERS = ("a", "a to", "a,", "a and", "+a", "1", "1 a", "'a", "«", '"a"', "d6 +", "bonus 1 for a")
LENGTHS = (300, 2_000, LONGEST_LINE)


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    with suppress(Refused, BadInput):
        job()
    return time.process_time() - start


def hard_lines(game: Game[Any], who: str) -> Iterator[str]:
    """The start of each template, and then its own words or a filler, over and over."""
    starts = {}
    for cls in game.commands.values():
        for template in templates(cls):
            words = [leaf.spellings[0] for leaf in leaves(template) if isinstance(leaf, Word)]
            if words:
                start = words[0] if isinstance(template[0], Word) else f"{who} {words[0]}"
                starts[start, " ".join(f"a {word}" for word in words[1:] or words)] = None
    verbs = (f"{who} gives", f"{who} gains", f"{who} acts", f"{who} rolls", "foe", "")
    for start, filler in (*starts, *((verb, filler) for verb in verbs for filler in FILLERS)):
        for length in LENGTHS:
            yield f"{start} {f'{filler} ' * length}"[:length]


def main() -> int:
    peer = min(seconds(partial(shlex.split, "a to " * (LONGEST_LINE // 5))) for _ in range(5))
    worst = 0.0
    for name in GAMES:
        with (
            tempfile.TemporaryDirectory() as folder,
            Campaign.create(Path(folder) / "lines.legend", name) as campaign,
        ):
            game = DECLARED[name]
            for line in ("session start", *game.opening):
                campaign.play(line)
            who = next(sheet.name for sheet in campaign.sheets() if sheet.seat)
            times = [(seconds(partial(campaign.play, n)), n) for n in hard_lines(game, who)]
        took, line = max(times)
        print(f"{name}: {len(times)} lines, at worst {took:.3f} s ({took / peer:.0f}x): {line:.50}")
        worst = max(worst, took)
    return int(worst > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
