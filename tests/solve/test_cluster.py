"""On a real scheduler and real workers, which these tests start and stop on 127.0.0.1."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

from zeckproof import ZeckproofError, cli, load_game, progress
from zeckproof.solve import sweep
from zeckproof.solve.sweep import cluster

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")

ORDERED = load_game("ordered").rewriting
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Machines(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def start(self, *arguments, **environment):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        # By default a worker goes on calling a dead one for 30 s.
        settings = {"DASK_TEMPORARY_DIRECTORY": str(self.folder), "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}
        environment = os.environ | settings | environment
        process = subprocess.Popen([sys.executable, "-m", *arguments], cwd=self.folder, env=environment, **quiet)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def start_scheduler(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self.start("dask", "scheduler", "--port", "0", "--scheduler-file", str(file), *LOOPBACK)
        until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start_workers(self, count, **environment):
        options = ["--nthreads", "1", "--no-nanny", "--memory-limit", "2GB", *LOOPBACK]
        with distributed.Client(self.address, set_as_default=False) as client:
            before = set(client.nthreads())
            started = [self.start("dask", "worker", self.address, *options, **environment) for _ in range(count)]
            until(lambda: len(set(client.nthreads()) - before) == count)
        return started


@pytest.fixture(scope="module")
def two_workers(tmp_path_factory):
    with Machines(tmp_path_factory.mktemp("cluster")) as machines:
        machines.start_scheduler()
        machines.start_workers(2)
        yield machines


@pytest.fixture
def bare_scheduler(tmp_path):
    with Machines(tmp_path) as machines:
        machines.start_scheduler()
        yield machines


@contextmanager
def midway(action):
    """Call `action` once, when half of a sweep is done."""
    called = []

    @contextmanager
    def listener(description, total):
        done = []

        def advance(amount):
            done.append(amount)
            if 2 * sum(done) > total and not called:
                called.append(action())

        yield advance

    token = progress.listener.set(listener)
    try:
        yield
    finally:
        progress.listener.reset(token)
    assert called


def rows(capsys, *arguments):
    assert cli.run(["solve", *arguments, "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)["rows"]


def refusal(capsys, *arguments):
    assert cli.run(["solve", *arguments]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    return printed.err


def small_job(measure="normal"):
    return sweep.Job(ORDERED, (1,) * 24, measure, 100_000)


def test_workers_give_the_local_answer(two_workers, capsys):
    (row,) = rows(capsys, "30", "--scheduler", two_workers.address)
    assert (row["winner"], row["losing_positions"]) == (1, 18_188_751)
    assert [row] == rows(capsys, "30")
    misere = small_job("misere")
    assert sweep.run(misere, sweep.Resources(scheduler=two_workers.address)) == sweep.run(misere)


def test_the_spec_need_not_exist_on_the_workers(two_workers, tmp_path, capsys):
    (spec := tmp_path / "mine.py").write_text(
        "from zeckproof import Game, Recurrence, indices, rule\n"
        "i, j = indices('i j')\n"
        "rules = [rule('double', (i, i), to=i + 1), rule('switch', (i, j), to=(j, i), when=i > j)]\n"
        "game = Game('binary', Recurrence('B', first=[1], coefficients=[2]), rules=rules)\n"
    )
    game = load_game(str(spec))
    spec.unlink()
    swept = sweep.run(sweep.Job(game.rewriting, (1,) * 15, "normal", 300), sweep.Resources(None, two_workers.address))
    assert swept.losing == game.solve(15, engine="reference").losing_positions


def test_a_job_too_large_for_the_workers_is_refused(two_workers, capsys):
    assert "of memory on the workers, and 2.7 GB" in refusal(capsys, "45", "--scheduler", two_workers.address)


def test_a_worker_with_no_room_for_itself_is_refused(two_workers, capsys, monkeypatch):
    monkeypatch.setattr(cluster, "OVERHEAD", 1_700_000_000)
    assert "before Dask pauses it, and 1.6 GB" in refusal(capsys, "20", "--scheduler", two_workers.address)


def test_paused_workers_end_the_run(two_workers, capsys, monkeypatch):
    def pause_at(share, dask_worker):
        dask_worker.memory_manager.memory_pause_fraction = share

    def all_are(status):
        return {worker["status"] for worker in client.scheduler_info()["workers"].values()} == {status}

    monkeypatch.setattr(cluster, "DESERTED_SECONDS", 1)
    with distributed.Client(two_workers.address, set_as_default=False) as client:
        client.run(pause_at, 0.001)
        try:
            until(lambda: all_are("paused"))
            assert "Dask has paused the worker" in refusal(capsys, "20", "--scheduler", two_workers.address)
        finally:
            client.run(pause_at, 0.8)
            until(lambda: all_are("running"))


def test_a_workers_address_is_not_a_schedulers(two_workers, capsys):
    with distributed.Client(two_workers.address, set_as_default=False) as client:
        worker = next(iter(client.nthreads()))
    assert "a worker's address" in refusal(capsys, "20", "--scheduler", worker)


def test_a_killed_client_resumes(two_workers, tmp_path, capsys):
    arguments = ["32", "--scheduler", two_workers.address, "--checkpoint", str(tmp_path)]
    client, journal = two_workers.start("zeckproof", "solve", *arguments), tmp_path / "checkpoint.journal"
    until(lambda: journal.exists() and journal.read_text().count("\n") > 20)
    client.kill()
    client.wait()
    assert list(tmp_path.glob("*.block"))
    (row,) = rows(capsys, *arguments)
    assert (row["winner"], row["losing_positions"]) == (1, 62_801_808)
    assert journal.read_text().count("\n") <= len(sweep.Job(ORDERED, (1,) * 32, "normal").plan) + 1


def test_killed_workers_and_a_killed_scheduler(bare_scheduler, tmp_path):
    first, second = bare_scheduler.start_workers(2)
    expected, address = sweep.run(small_job()), bare_scheduler.address
    with midway(first.kill):
        assert sweep.run(small_job(), sweep.Resources(None, address)) == expected

    # Blocks that came from a checkpoint are ones that Dask cannot compute again.
    kept = sweep.Resources(tmp_path / "kept", address)
    with pytest.raises(ZeroDivisionError), midway(lambda: 1 / 0):
        sweep.run(small_job(), kept)
    with midway(lambda: (second.kill(), bare_scheduler.start_workers(1))):
        assert sweep.run(small_job(), kept) == expected

    with pytest.raises(ZeckproofError, match=r"the cluster at .* failed"), midway(bare_scheduler.scheduler.kill):
        sweep.run(small_job(), sweep.Resources(tmp_path / "orphan", address))
    assert sweep.run(small_job(), sweep.Resources(tmp_path / "orphan")) == expected


def test_no_workers_and_workers_of_another_version(bare_scheduler, tmp_path, capsys, monkeypatch):
    with monkeypatch.context() as impatient:
        impatient.setattr(cluster, "CONNECT_SECONDS", 2)
        assert "has no workers" in refusal(capsys, "20", "--scheduler", bare_scheduler.address)
    (old := tmp_path / "old" / "zeckproof-0.0.1.dist-info").mkdir(parents=True)
    (old / "METADATA").write_text("Metadata-Version: 2.1\nName: zeckproof\nVersion: 0.0.1\n")
    bare_scheduler.start_workers(1, PYTHONPATH=str(old.parent))
    assert "has zeckproof 0.0.1, but this is" in refusal(capsys, "20", "--scheduler", bare_scheduler.address)


def test_a_worker_that_joins_late_checks_its_own_version():
    with pytest.raises(ZeckproofError, match="install the same"):
        cluster._settle("0.0.1+00000000", b"", None)


@pytest.mark.parametrize(("scheme", "listening"), [("", False), ("tcp://", True), ("http://", False)])
def test_an_unreachable_scheduler(capsys, monkeypatch, scheme, listening):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        address = f"{scheme}127.0.0.1:{port.getsockname()[1]}"
        assert f"cannot reach a Dask scheduler at {address}" in refusal(capsys, "20", "--scheduler", address)


def test_a_missing_extra(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "'.[cluster]'" in refusal(capsys, "20", "--scheduler", "127.0.0.1:0")


@pytest.mark.parametrize(("name", "n"), [("reversed", 90), ("quilt", 45)])
def test_workers_sweep_multisets_as_threads_do(two_workers, name, n):
    game = load_game(name)
    job = sweep.Job(game.rewriting, game.start(n), "misere", 4000)
    assert sweep.run(job, sweep.Resources(scheduler=two_workers.address)) == sweep.run(job)
