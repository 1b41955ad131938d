"""Scripts: many lines, parsed whole before any of them runs."""

from collections import deque
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path

from legendlog.api.campaign import Campaign
from legendlog.engine.common import Quit
from legendlog.engine.declaring.command import Query
from legendlog.engine.syntax.parser import Parsed
from legendlog.events.chain import Head
from legendlog.events.errors import BadInput, Refused
from legendlog.projections.timeline import Beat
from legendlog.projections.wording import count

_LINES_A_COMMIT = 200


class Script:
    def __init__(self, campaign: Campaign, text: str, name: str, folder: Path = Path()) -> None:
        """Parse a script. Messages call it `name`, and the files that it loads are in `folder`."""
        self._campaign, self._name = campaign, name
        self._lines: list[tuple[int, Parsed]] = []
        self._kept = 0
        self._commits: deque[tuple[int, Head]] = deque(maxlen=2)
        """The last line and the head of the latest commits. The newest may have been cut off."""
        for number, line in enumerate(text.split("\n"), 1):
            try:
                if parsed := campaign.parse(line, folder):
                    self._lines.append((number, parsed))
            except BadInput as error:
                raise Refused(f"{name}, line {number}: {error}\nNothing was run.") from error

    def stopped(self, number: int, error: BadInput) -> Refused:
        kept = "Nothing was changed."
        if self._kept:
            last = self._campaign.head.seq
            were = "was" if self._kept == 1 else "were"
            kept = (
                f"The {count(self._kept, 'command')} before it {were} kept, up to event {last}. "
                f"Line {number} and those after it were not run."
            )
        return Refused(f"{self._name}, line {number}: {error}\n{kept}")

    def progress(self) -> str:
        """A message on how much of an interrupted script was kept, going by the log itself."""
        for number, head in reversed(self._commits):
            record = next(self._campaign.source.records(head.seq - 1), None)
            if record and record.hash == head.hash:
                left = [n for n, parsed in self._lines if n > number and parsed.query is None]
                rest = (
                    f"Line {left[0]} and those after it were not run." if left else "None is left."
                )
                return (
                    f"{self._name} was stopped. Its commands up to line {number} were kept, shown "
                    f"or not, up to event {head.seq}. {rest}"
                )
        return f"{self._name} was stopped. Nothing was changed."

    def __iter__(self) -> Iterator[tuple[int, Beat | Query]]:
        """Run the script, yielding each line's number with its committed beat or its query."""
        for _, run in groupby(self._lines, key=lambda line: line[1].query is None):
            while chunk := list(islice(run, _LINES_A_COMMIT)):
                if chunk[0][1].query is None:
                    yield from self._commit(chunk)
                for number, parsed in chunk:
                    if isinstance(parsed.query, Quit):
                        return
                    if parsed.query:
                        yield number, parsed.query

    def _commit(self, chunk: list[tuple[int, Parsed]]) -> Iterator[tuple[int, Beat]]:
        beats, refusal = [], None
        try:
            with self._campaign.batch():
                for number, parsed in chunk:
                    try:
                        beats.append((number, self._campaign.play(parsed)))
                    except Refused as error:
                        refusal = number, error
                        break
                if beats:
                    self._commits.append((beats[-1][0], self._campaign.writer.projection().head))
        except BadInput as error:
            raise self.stopped(chunk[0][0], error) from error
        self._kept += len(beats)
        yield from beats
        if refusal:
            raise self.stopped(*refusal)
