import io
import json
import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from legendlog.api.simulation import question
from legendlog.cli import main
from legendlog.engine.dice import live

# The suite neither sees nor touches the games that the user has added.
_GAMES = TemporaryDirectory()
os.environ["LEGENDLOG_GAMES"] = _GAMES.name
_BACKUPS = TemporaryDirectory()
os.environ["LEGENDLOG_BACKUPS"] = _BACKUPS.name
_SETTINGS = TemporaryDirectory()
os.environ["LEGENDLOG_DISCORD"] = f"{_SETTINGS.name}/discord"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A session or a simulation that names no seed gets the same one in every run of its test. Set
# LEGENDLOG_TEST_LUCK to any word to try others, and so find a test that passes only by luck.
_LUCK = os.environ.get("LEGENDLOG_TEST_LUCK", "")
_SEEDS = Random(_LUCK)
live.os = question.os = SimpleNamespace(urandom=_SEEDS.randbytes)


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef):
    _SEEDS.seed(f"{_LUCK} {fixturedef.argname}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    _SEEDS.seed(f"{_LUCK} {item.nodeid}")


def is_long(item):
    return item.get_closest_marker("long") or "browser" in item.fixturenames


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("CI"):
        config.hook.pytest_deselected(items=[item for item in items if is_long(item)])
        items[:] = [item for item in items if not is_long(item)]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def missing(reason):
    """Skip for want of a program or a server, except in CI, where everything is installed."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def samples():
    """The folder of other people's dice logs, which lives beside the checkout."""
    folder = Path(__file__).parents[2] / "shared" / "samples"
    if not folder.is_dir():
        pytest.skip("the sample files are not beside this checkout")
    return folder


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs `legendlog ...` in an empty folder, and gives its status, output and errors."""
    for added in Path(_GAMES.name).glob("*.py"):
        added.unlink()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        capsys.readouterr()
        with pytest.raises(SystemExit) as exited:
            main([str(argument) for argument in arguments])
        return Ran(exited.value.code or 0, *capsys.readouterr())

    return run
