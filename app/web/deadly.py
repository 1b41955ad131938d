"""How deadly is this? The simulator runs in a process of its own, and so never holds up play."""

import json
import subprocess
import sys
from contextlib import suppress
from threading import Thread

from legendlog.events.log import Location

RUNS = 1_000
_PATIENCE_SECONDS = 30
"""After this long it answers from the runs so far."""


class Forecaster:
    def __init__(self) -> None:
        self.news: dict[str, object] = {}
        """The latest of `done` and `runs`, then `answer` or `problem`, and last `well`.

        The answer for good play is still to come while `learning` is true.
        """
        self._process: subprocess.Popen[str] | None = None

    def start(self, location: Location, at: int, add: str = "") -> None:
        """`add` names foes to bring in first, in the forecast alone."""
        self.close()
        self.news = {"at": at, "done": 0, "runs": RUNS}
        # -P keeps the files of the campaigns' folder from being imported.
        command, pipe = [sys.executable, "-P", "-m", "legendlog.web.forecast"], subprocess.PIPE
        self._process = process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
        )
        asked = json.dumps([str(location), at, RUNS, _PATIENCE_SECONDS, add])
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
        news["learning"] = False
        if "answer" not in news:
            news.setdefault("problem", "The simulation stopped before it had an answer.")

    def close(self) -> None:
        if self._process:
            self._process.kill()
