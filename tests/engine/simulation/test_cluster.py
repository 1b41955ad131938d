"""A real Dask scheduler and workers, each a process of its own on the loopback address."""

import json
import os
import subprocess
import sys
import time
from importlib.metadata import distribution
from pathlib import Path

import pytest

from legendlog import BadInput, simulate
from legendlog.engine.simulation import cluster

distributed = pytest.importorskip("distributed")

LOOPBACK = ("--host", "127.0.0.1", "--protocol", "tcp", "--no-dashboard")
LOOPBACK += ("--dashboard-address", "127.0.0.1:0")
QUESTION = {"runs": 1_000, "seed": "far", "set": {"adventures": 3}, "vary": {"wake_at": "0,1"}}


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, role, *arguments, **environment):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, *LOOPBACK]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(command, cwd=self.folder, env=os.environ | environment, **quiet)
        self.processes.append(process)
        return process

    def open(self):
        card = self.folder / "scheduler.json"
        self.start("scheduler", "--port", "0", "--scheduler-file", str(card))
        for _ in range(600):
            if card.exists() and card.read_text().rstrip().endswith("}"):
                break
            time.sleep(0.05)
        self.address = json.loads(card.read_text())["address"]

    def hire(self, count, **environment):
        arguments = self.address, "--no-nanny", "--nthreads", "1"
        workers = [self.start("worker", *arguments, **environment) for _ in range(count)]
        with distributed.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, 60)
        return workers


@pytest.fixture
def dask(tmp_path):
    running = Cluster(tmp_path)
    try:
        running.open()
        yield running
    finally:
        for process in running.processes:
            process.kill()
            process.wait()


@pytest.mark.long
def test_results_are_those_of_a_local_run_even_if_a_worker_dies(dask):
    doomed, _ = dask.hire(2)

    def kill_one(done, most):
        if done == 100:
            doomed.kill()

    question = QUESTION | {"metrics": {"party": lambda state: len(state.standing())}}
    remote = simulate("rising", scheduler=dask.address, progress=kill_one, **question)
    assert doomed.wait(5) != 0
    assert remote == simulate("rising", workers=1, **question)

    def kill_the_scheduler(done, most):
        dask.processes[0].kill()

    with pytest.raises(BadInput, match="went away"):
        simulate("rising", scheduler=dask.address, progress=kill_the_scheduler, **QUESTION)


@pytest.mark.long
def test_skilled_play_is_that_of_a_local_run(dask):
    dask.hire(2)
    question = {"runs": 40, "seed": "far", "skilled": "any_legend", "learning_runs": 200}
    remote = simulate("long-road", scheduler=dask.address, **question)
    assert remote.skilled.learned
    assert remote == simulate("long-road", workers=1, **question)


@pytest.mark.long
def test_no_workers_or_one_of_another_version_is_refused(dask, tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(BadInput, match="has no workers"):
        patch.setattr(cluster, "_PATIENCE_SECONDS", 1)
        simulate("rising", scheduler=dask.address, **QUESTION)
    release = tmp_path / "other" / "legendlog-99.0.dist-info"
    release.mkdir(parents=True)
    (release / "METADATA").write_text("Metadata-Version: 2.1\nName: legendlog\nVersion: 99.0\n")
    (release / "entry_points.txt").write_text(
        distribution("legendlog").read_text("entry_points.txt")
    )
    dask.hire(1, PYTHONPATH=str(release.parent))
    with pytest.raises(BadInput, match=r"another version of legendlog \(99\.0\+"):
        simulate("rising", scheduler=dask.address, **QUESTION)
    dask.processes[0].kill()
    monkeypatch.setattr(cluster, "_PATIENCE_SECONDS", 1)
    with pytest.raises(BadInput, match="No Dask scheduler answers"):
        simulate("rising", scheduler=dask.address, **QUESTION)


@pytest.mark.long
def test_a_designers_questions_have_the_same_answers_there(arena):
    """These workers are threads, which have the stand-in bots, but all still goes by socket."""
    vary = {"a": "0..2", "b": "0,1", "c": "0,1"}
    questions = [
        {"vary": vary, "best": "score", "budget": 3, "why": True},
        {"vary": vary, "matters": "score"},
        {"variants": {"Big": {"a": 1, "b": 1}, "Plain": {}}},
        {"round_robin": "weapons"},
    ]
    addresses = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    with distributed.LocalCluster(
        n_workers=2, processes=False, host="127.0.0.1", protocol="tcp://", **addresses
    ) as threads:
        for question in questions:
            there = simulate(
                arena, runs=60, seed=1, scheduler=threads.scheduler_address, **question
            )
            assert there == simulate(arena, runs=60, seed=1, workers=1, **question)


@pytest.mark.long
def test_a_users_own_game_runs_there_unless_a_worker_lacks_it(dask, cli, tmp_path):
    assert cli("games", "add", Path(__file__).parents[3] / "examples" / "salvage.py").status == 0
    question = {"runs": 40, "seed": "far", "vary": {"air": "2,5"}, "best": "gold"}
    dask.hire(1)
    far, near = (
        simulate("salvage", scheduler=dask.address, **question),
        simulate("salvage", workers=1, **question),
    )
    assert far.best == near.best and far.best.settings == {"air": "5"}
    dask.start("worker", dask.address, "--no-nanny", LEGENDLOG_GAMES=str(tmp_path / "none"))
    with distributed.Client(dask.address, set_as_default=False) as client:
        client.wait_for_workers(2, 60)
    with pytest.raises(BadInput, match="has no game salvage"):
        simulate("salvage", scheduler=dask.address, **question)
