"""A progress bar on standard error, for work in stages. Outside a terminal there is none."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from legendlog.replays.sources import Progress, unwatched
from legendlog.terminal.screen import console

_SECONDS_A_FRAME = 0.1


@contextmanager
def meter() -> Iterator[Progress]:
    out = console(stderr=True)
    if not out.is_terminal:
        yield unwatched
        return
    import rich.progress

    tasks: dict[str, rich.progress.TaskID] = {}
    shown = 0.0
    with rich.progress.Progress(console=out, transient=True, auto_refresh=False) as bars:

        def advance(stage: str, done: int, total: int) -> None:
            nonlocal shown
            if stage not in tasks:
                for finished in tasks.values():
                    bars.update(finished, visible=False)
                tasks[stage] = bars.add_task(stage, total=total)
            if monotonic() - shown > _SECONDS_A_FRAME:
                shown = monotonic()
                bars.update(tasks[stage], completed=done, total=total, refresh=True)

        yield advance
