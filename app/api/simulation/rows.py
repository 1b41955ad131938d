"""A simulation as CSV, with a row for each run of each variant."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from legendlog.engine.simulation.running import Lab
from legendlog.engine.simulation.variant import Outcome, Variant
from legendlog.replays.outputs import Rows, cell, writing

_LEADING = ("run", "seed", "reached_limit")
ROWS = Rows(",".join(_LEADING))


def _setting(value: str) -> str:
    return value if value.removeprefix("-").replace(".", "", 1).isdigit() else cell(value)


@contextmanager
def recording(lab: Lab, path: Path | None, sample: Variant) -> Iterator[None]:
    """Write a row for each run that is played within the block. `sample` gives the columns."""
    if path is None:
        yield
        return
    metrics = [metric.name for metric in sample.metrics]
    keys = [f"set.{key}" if key in metrics else key for key, _ in sample.settings]
    seed = cell(sample.seed)
    with writing(path, ROWS) as file:
        table = csv.writer(file)
        table.writerow((*_LEADING, *map(cell, keys + metrics)))

        def write(number: int, variant: Variant, outcome: Outcome) -> None:
            settings = (_setting(value) for _, value in variant.settings)
            values = ("" if value is None else value + 0 for value in outcome.values)
            table.writerow((number, seed, int(outcome.limited), *settings, *values))

        before, lab.record = lab.record, write
        try:
            yield
        finally:
            lab.record = before
