"""Sharing the work among processes changes no result and leaves nothing behind."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor
from functools import partial

import psutil
import pytest

from zeckproof import load_game, verify
from zeckproof.host import workers
from zeckproof.host.loading import load_specs
from zeckproof.host.studying import shared_studies
from zeckproof.host.verification import Verification, verification_of
from zeckproof.study.questions import BY_STEALING

CLAIMS = ("ordered/terminates", "ordered/rank-increases")


def results(run):
    return [result.to_json() for result in run.results([run.claims[id] for id in CLAIMS])]


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(workers, "spare_cores", lambda: 1)
    monkeypatch.setattr(workers, "WORTH_SHARING", {"fork": 0, "spawn": 0})


@pytest.fixture
def spawning(monkeypatch, eager):
    monkeypatch.setattr(workers, "can_fork", lambda: False)


@pytest.mark.slow
def test_a_worker_finds_what_the_runner_would(spawning):
    alone, shared = Verification(load_specs(["ordered"])), verification_of(["ordered"])
    claim = shared.claims["ordered/longest-game-bound"]
    with shared.sharing([claim]):
        found = tuple(shared._offered[claim.id, place].result() for place in range(len(claim.checks)))
    assert found == alone.evidence(alone.claims[claim.id]).findings
    assert results(shared) == results(alone)


@pytest.mark.slow
def test_the_work_of_a_worker_that_dies_is_done_anyway(spawning):
    shared = Verification(load_specs(["ordered"]), names=["no such spec"])  # so the worker fails to start
    assert [claim["verdict"] for claim in results(shared)] == ["proved", "proved"]


def die_in_the_middle_of_a_message(pipe, work):
    pipe.recv()
    os.write(pipe.fileno(), (10**7).to_bytes(4, "big") + b"the beginning of a large finding")
    os._exit(1)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_half_a_message_is_not_waited_for(eager, monkeypatch):
    monkeypatch.setattr(workers, "can_fork", lambda: True)
    monkeypatch.setattr(workers, "_serve", die_in_the_middle_of_a_message)
    with workers.offered([("a/b", 0), ("a/b", 1)], print) as offers:
        assert [type(offer.exception(timeout=60)) for offer in offers.values()] == [BrokenExecutor] * 2


def test_the_workers_are_gone_when_the_sharing_ends(eager):
    before, talk = set(threading.enumerate()), verification_of(["talk"])
    with talk.sharing([talk.claims["talk/fibonacci-tiling"]]):
        assert multiprocessing.active_children()
    assert not multiprocessing.active_children()
    assert {thread for thread in threading.enumerate() if not thread.daemon} <= before


OWN = """
import os
from zeckproof.prelude import *

print("loading")
(n,), spec, order = variables("n", INT), Spec("own"), []
def noted(k):
    return exhaustive(lambda n: order.append(k) or observed(True, process=os.getpid(), order=list(order)), n=[1])
for k in range(8):
    spec.theorem(f"above-{k}", "Words.", n + k >= n, support=noted(k))
"""


def test_a_users_file_runs_once_and_its_functions_in_the_first_process_in_order(tmp_path):
    (file := tmp_path / "own.py").write_text(OWN)
    call = [sys.executable, "-m", "zeckproof", "verify", file, "--format", "json"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        out, err = process.communicate()
    rows = [claim["evidence"][1]["data"]["rows"][0] for claim in json.loads(out)["claims"]]
    assert (process.returncode, err, rows[-1]["order"]) == (0, b"loading\n", list(range(8)))
    assert {row["process"] for row in rows} == {process.pid}


def test_a_users_file_is_never_loaded_again(tmp_path, spawning):
    (file := tmp_path / "own.py").write_text(OWN)
    shared = verification_of([str(file)])
    with shared.sharing(list(shared.claims.values())):
        assert not shared._offered


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix" or not workers.spare_cores(), reason="needs signals and a second core")
@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_stopping_leaves_no_worker_behind(sent, code):
    call = [sys.executable, "-m", "zeckproof", "verify", "ordered"]
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background job inherits SIG_IGN
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(call, preexec_fn=listening, start_new_session=True, **streams) as process:
        # Without fork, the first child only tracks semaphores.
        while len(children := psutil.Process(process.pid).children()) < 1 + (sys.platform != "linux"):
            assert process.poll() is None
            time.sleep(0.05)
        (os.killpg if sent == signal.SIGINT else os.kill)(process.pid, sent)
        errors = process.communicate(timeout=120)[1]
    assert process.returncode == code
    assert sent == signal.SIGKILL or errors == b""
    assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(children, timeout=5)[1])


@pytest.fixture
def forking(monkeypatch, eager):
    if sys.platform != "linux":
        pytest.skip("needs fork")
    monkeypatch.setattr(workers, "can_fork", lambda: True)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_shared_study_finds_the_same_and_leaves_the_winners_to_the_worker(forking):
    game = load_game("classical")
    game.study()
    with shared_studies([game]):
        stolen = [answer for answer in game._asked() if answer.question in BY_STEALING]
        for answer in stolen:  # wait, so that none is taken back
            answer.elsewhere.args[0].result(timeout=300)
        shared = [result.to_json() for result in verify(game)]
    assert len(stolen) == 3 and not any("theorem" in vars(answer) for answer in stolen)
    assert not multiprocessing.active_children()
    alone = load_game("classical")
    alone.study()
    assert shared == [result.to_json() for result in verify(alone)]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_study_is_finished_though_its_worker_dies(forking, monkeypatch):
    monkeypatch.setattr(workers, "_serve", die_in_the_middle_of_a_message)
    game = load_game("classical")
    game.study()
    with shared_studies([game]):
        verdicts = {result.claim.id: result.verdict for result in verify(game)}
    assert verdicts["classical/eventual-winner"] == "proved"
