"""The command line. Exit status: 0 fine, 1 a check failed, 2 bad input."""

import sys
from contextlib import nullcontext, suppress
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

from typer import Exit, Option, Typer, TyperException

from legendlog.cli import (
    chances,
    copying,
    demo,
    fairness,
    games,
    odds,
    playing,
    reading,
    replay,
    serve,
    simulate,
)
from legendlog.events.diagnostics import diagnostics_shown
from legendlog.events.errors import BadInput, Damaged
from legendlog.events.location import is_url
from legendlog.terminal.screen import show, text

_VERBOSE = ("-v", "--verbose")

app = Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(demo.demo)
app.command()(playing.new)
app.command()(playing.play)
app.command()(reading.sheet)
app.command()(reading.about)
app.command()(reading.log)
app.command()(replay.replay)
app.command()(serve.serve)
app.command()(reading.audit)
app.command()(reading.verify)
app.command()(simulate.simulate)
app.command()(chances.chances)
app.command(context_settings={"ignore_unknown_options": True})(odds.odds)
app.command()(copying.backup)
app.command()(copying.export)
app.command("import")(copying.import_)
app.command()(fairness.fairness)
app.add_typer(games.app, name="games")


def _show_version(asked: bool) -> None:
    if asked:
        show(f"legendlog {version('legendlog')}")
        raise Exit


@app.callback()
def legendlog(
    verbose: Annotated[bool, Option(*_VERBOSE, help="Diagnostics on standard error.")] = False,
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Tabletop campaigns that can be replayed, audited and simulated. Try: legendlog demo"""


def _run(arguments: list[str]) -> int:
    try:
        return int(app(arguments or ["--help"], "legendlog", standalone_mode=False) or 0)
    except TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "legendlog")
        raise BadInput(f"{error.format_message()} See: {command} --help") from error
    except SystemExit as leaving:
        # Rich and Typer leave with 1 when the reader of a pipe has gone, but no check failed.
        if isinstance(leaving.__context__, BrokenPipeError):
            return 141
        raise
    except OSError as error:
        raise BadInput(f"{error.filename or 'System error'}: {error.strerror}.") from error


def _point_to_backup(arguments: list[str]) -> None:
    for argument in arguments[1:]:
        with suppress(BadInput, OSError, ValueError):
            if is_url(argument) or any(Path(argument).parent.glob("*.backups")):
                from legendlog.replays.backups import way_back

                if advice := way_back(argument):
                    show(advice, stderr=True)


def main(arguments: list[str] | None = None) -> None:
    given = sys.argv[1:] if arguments is None else arguments
    wanted = [argument for argument in given if argument not in _VERBOSE]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with diagnostics_shown() if wanted != given else nullcontext():
            status = _run(wanted)
    except (BadInput, Damaged) as error:
        show(text(error, "red"), stderr=True)
        status = 1 if isinstance(error, Damaged) else 2
    if status in (1, 2):
        _point_to_backup(wanted)
    sys.exit(status)
