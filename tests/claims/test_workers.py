"""Sharing the work among processes changes no result and leaves nothing behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from functools import partial

import psutil
import pytest

from zeckproof.claims import runner, workers
from zeckproof.claims.loading import load_specs
from zeckproof.claims.runner import Runner

CLAIMS = ("ordered/terminates", "ordered/rank-increases")


def results(run):
    return [result.to_json() for result in run.results([run.claims[id] for id in CLAIMS])]


def test_a_worker_finds_what_the_runner_would(monkeypatch):
    monkeypatch.setattr(workers, "spare_cores", lambda: 1)
    alone = Runner(load_specs(["ordered"]))
    claim = alone.claims["ordered/longest-game-bound"]
    with workers.offering(["ordered"], [(claim.id, 0), (claim.id, 1)]) as offers:
        assert tuple(offer.result() for offer in offers.values()) == alone.evidence(claim).findings
    monkeypatch.setattr(runner, "WORTH_SHARING", 0)
    assert results(workers.runner_for(["ordered"])) == results(alone)


def test_the_work_of_a_worker_that_dies_is_done_anyway(monkeypatch):
    monkeypatch.setattr(workers, "spare_cores", lambda: 1)
    monkeypatch.setattr(runner, "WORTH_SHARING", 0)
    shared = Runner(load_specs(["ordered"]), offering=partial(workers.offering, ["no such spec"]))  # it fails to start
    assert [claim["verdict"] for claim in results(shared)] == ["proved", "proved"]


def test_the_pool_is_gone_when_the_offer_ends(monkeypatch):
    monkeypatch.setattr(workers, "spare_cores", lambda: 1)
    before = set(threading.enumerate())
    with workers.offering(["talk"], [("talk/fibonacci-tiling", 0)]) as offers:
        assert [offer.result().verdict for offer in offers.values()] == ["proved"]
    assert {thread for thread in threading.enumerate() if not thread.daemon} <= before


@pytest.mark.skipif(os.name != "posix" or not workers.spare_cores(), reason="needs signals and a second core")
@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_stopping_leaves_no_worker_behind(sent, code):
    call = [sys.executable, "-m", "zeckproof", "verify", "ordered"]
    with subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, start_new_session=True) as process:
        # The first child only tracks semaphores.
        while len(children := psutil.Process(process.pid).children()) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        (os.killpg if sent == signal.SIGINT else os.kill)(process.pid, sent)
        errors = process.communicate(timeout=120)[1]
    assert process.returncode == code
    assert sent == signal.SIGKILL or errors == b""
    assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(children, timeout=5)[1])
