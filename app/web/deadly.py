"""How deadly is this? The simulator runs in a process of its own, and so never holds up play."""

import json
import subprocess
import sys
from contextlib import suppress
from threading import Thread
from time import monotonic

from legendlog.api.campaign import Campaign
from legendlog.engine.simulation.default import simulator_of
from legendlog.events.errors import LegendlogError, Refused
from legendlog.events.log import Location

RUNS = 1_000
_PATIENCE_SECONDS = 30
"""After this long it answers from the runs so far."""
_STEP = 10


class Forecaster:
    def __init__(self) -> None:
        self.news: dict[str, object] = {}
        """The latest of `done` and `runs`, then `answer` or `problem`."""
        self._process: subprocess.Popen[str] | None = None

    def start(self, location: Location, at: int) -> None:
        self.close()
        self.news = {"at": at, "done": 0, "runs": RUNS}
        # -P keeps the files of the campaigns' folder from being imported.
        command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
        self._process = process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
        )
        asked = json.dumps([str(location), at, RUNS, _PATIENCE_SECONDS])
        Thread(target=self._follow, args=(process, asked, self.news), daemon=True).start()

    @staticmethod
    def _follow(process: subprocess.Popen[str], asked: str, news: dict[str, object]) -> None:
        with suppress(OSError), process:
            assert process.stdin and process.stdout
            # A URL may hold a password, which a command line would show to other users.
            print(asked, file=process.stdin, flush=True)
            for line in process.stdout:
                with suppress(ValueError, TypeError):
                    news |= json.loads(line)
        if "answer" not in news:
            news.setdefault("problem", "The simulation stopped before it had an answer.")

    def close(self) -> None:
        if self._process:
            self._process.kill()


def _forecast(location: str, at: int, runs: int, seconds: float) -> dict[str, object]:
    from legendlog.api.simulation import simulate, words
    from legendlog.api.simulation.answers import answer
    from legendlog.api.simulation.results import Interrupted

    with Campaign.open(location, gm=True) as campaign:
        trouble, state = simulator_of(campaign.reader.game).trouble, campaign.state(at)
    # Foes may have come in, and so have a name, before the fight with them begins.
    if trouble and not (trouble.at_hand(state) or trouble.name(state)):
        raise Refused("Nothing stands against the party now. Bring in a foe, and ask again.")
    deadline = monotonic() + seconds

    def progress(done: int, _: int) -> None:
        if done % _STEP == 0:
            print(json.dumps({"done": done}), flush=True)
            if monotonic() > deadline:
                raise KeyboardInterrupt

    try:
        # With a seed, asking twice at one moment gives one answer.
        results = simulate(
            campaign=location,
            at=at,
            gm=True,
            runs=runs,
            seed="deadly",
            workers=1,
            progress=progress,
        )
    except Interrupted as stopped:
        results = stopped.results
    toll = trouble.toll if trouble else {}
    leading = [trouble.won, *toll] if trouble else []
    metrics = {name: results.metrics[name] for name in leading} | results.metrics
    measured = {name: each for name, each in metrics.items() if each.n}

    def cost(name: str) -> str:
        each = measured[name]
        if not (runs := sum(times for value, times in each.counts if value > 0)):
            return f"There was no run in which {toll[name]}."
        share = "at least " * each.cut_off + words.percent(runs / each.n)
        return f"In {share} of runs, {toll[name]}."

    return {
        "answer": " ".join([answer(results), *(cost(name) for name in toll if name in measured)]),
        "done": results.runs,
        "metrics": [
            (each.about, *words.figures(each), bool(each.mean) or name in leading)
            for name, each in measured.items()
        ],
        "assumptions": results.variants[0].assumptions,
    }


if __name__ == "__main__":
    try:
        print(json.dumps(_forecast(*json.loads(sys.stdin.readline()))))
    except LegendlogError as error:
        print(json.dumps({"problem": str(error)}))
