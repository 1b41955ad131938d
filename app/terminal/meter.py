"""A progress bar on standard error, for work in stages. Outside a terminal there is none."""

from collections.abc import Iterator
from contextlib import contextmanager

from legendlog.replays.sources import Progress, unwatched
from legendlog.terminal.screen import console


@contextmanager
def meter() -> Iterator[Progress]:
    out = console(stderr=True)
    if not out.is_terminal:
        yield unwatched
        return
    import rich.progress

    tasks: dict[str, rich.progress.TaskID] = {}
    with rich.progress.Progress(console=out, transient=True, refresh_per_second=4) as bars:

        def advance(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage)
            bars.update(tasks[stage], completed=done, total=total)

        yield advance
