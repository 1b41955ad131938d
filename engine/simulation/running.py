"""Playing variants on the same seeds, on whatever workers there are."""

import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager

from attrs import define

from legendlog.engine.simulation import workers
from legendlog.engine.simulation.results import Ending
from legendlog.engine.simulation.tally import Loss, Tally
from legendlog.engine.simulation.variant import Outcome, Variant, vet

_BLOCK = 100
"""Runs are tallied, and the target checked, at these fixed steps, whatever the workers do."""
_FEWEST_RUNS = 200

Row = tuple[Outcome, ...]


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C back, so that no run is ever half counted."""
    in_charge = threading.current_thread() is threading.main_thread()
    if not (in_charge and signal.getsignal(signal.SIGINT)):
        yield
        return
    pressed: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if pressed:
        signal.raise_signal(signal.SIGINT)


@define
class Lab:
    """Where runs are played, and who hears of them."""

    processes: int
    scheduler: str | None
    progress: Callable[[int, int], None]
    record: Callable[[int, Variant, Outcome], None] = lambda number, variant, outcome: None
    total_runs: int = 0

    def hire(
        self, variants: Sequence[Variant], numbers: range
    ) -> AbstractContextManager[workers.Crew]:
        for variant in variants:
            vet(variant, numbers.start)
        if self.scheduler:
            from legendlog.engine.simulation.cluster import cluster

            return cluster(variants, self.scheduler)
        return workers.local(variants, min(self.processes, len(numbers)))

    def count(self, number: int, variant: Variant, outcome: Outcome) -> None:
        self.total_runs += 1
        self.record(number, variant, outcome)

    def outcomes(
        self,
        crew: workers.Crew,
        variants: Sequence[Variant],
        jobs: Sequence[workers.Job],
        most: int,
    ) -> Iterator[tuple[int, Outcome]]:
        """Each outcome, with its variant's place. `most` is the runs that progress counts up to."""
        for which, number, row in workers.rows(crew, jobs):
            for place, outcome in zip(which, row, strict=True):
                self.count(number, variants[place], outcome)
                yield place, outcome
            self.progress(self.total_runs, most)


def run_variants(
    lab: Lab,
    variants: Sequence[Variant],
    numbers: range,
    targets: Mapping[str, float],
    each_row: Callable[[Row], None] = lambda row: None,
    loss: Loss | None = None,
) -> tuple[list[Tally], Ending]:
    """`targets` are the errors to reach, by metric. `each_row` gets each run that counts."""
    tallies = [Tally(variant, loss) for variant in variants]
    block: list[Row] = []

    def count_block() -> None:
        with _uninterrupted():
            first, columns = numbers.start + tallies[0].runs, list(zip(*block, strict=True))
            for tally, outcomes in zip(tallies, columns, strict=False):
                tally.add(first, outcomes, columns[0])
            for number, row in enumerate(block, first):
                each_row(row)
                for variant, outcome in zip(variants, row, strict=True):
                    lab.count(number, variant, outcome)
            block.clear()

    def sure() -> bool:
        wanted = [(tally, *target) for tally in tallies for target in targets.items()]
        enough = bool(targets) and tallies[0].runs >= _FEWEST_RUNS
        return enough and all(tally.within(name, error) for tally, name, error in wanted)

    job = workers.Job(range(len(variants)), numbers)
    try:
        with lab.hire(variants, numbers) as crew:
            for done, (_, _, row) in enumerate(workers.rows(crew, [job]), 1):
                block.append(tuple(map(loss.judged, row)) if loss else row)
                if len(block) == _BLOCK:
                    count_block()
                    if sure():
                        break
                lab.progress(done, len(numbers))
        count_block()
    except KeyboardInterrupt:
        count_block()
        return tallies, "interrupted"
    return tallies, "runs" if not targets else "target" if sure() else "ceiling"
