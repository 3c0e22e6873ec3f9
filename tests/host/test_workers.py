"""Sharing the work among processes changes no result and leaves nothing behind."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from functools import partial

import psutil
import pytest

from zeckproof.host import workers
from zeckproof.host.loading import load_specs
from zeckproof.host.verification import Verification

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


def test_a_worker_finds_what_the_runner_would(spawning):
    alone = Verification(load_specs(["ordered"]))
    claim = alone.claims["ordered/longest-game-bound"]
    checks = {(claim.id, k): check for k, check in enumerate(claim.checks)}
    with workers.offering(["ordered"], checks, alone.run) as offers:
        assert tuple(offer.result() for offer in offers.values()) == alone.evidence(claim).findings
    assert results(workers.verification_of(["ordered"])) == results(alone)


def test_the_work_of_a_worker_that_dies_is_done_anyway(spawning):
    shared = Verification(
        load_specs(["ordered"]), offering=partial(workers.offering, ["no such spec"])
    )  # it fails to start
    assert [claim["verdict"] for claim in results(shared)] == ["proved", "proved"]


def test_the_pool_is_gone_when_the_offer_ends(eager):
    before, talk = set(threading.enumerate()), Verification(load_specs(["talk"]))
    checks = {("talk/fibonacci-tiling", 0): talk.claims["talk/fibonacci-tiling"].checks[0]}
    with workers.offering(["talk"], checks, talk.run) as offers:
        assert [offer.result().verdict for offer in offers.values()] == ["proved"]
    assert {thread for thread in threading.enumerate() if not thread.daemon} <= before


OWN = """
import random
from zeckproof.prelude import *

print("loading")
spec, drawn = Spec("own"), random.randrange(10**30)
for k in range(8):
    spec.state(f"drawn-{k}", "It is slow.", by=exhaustive(
        lambda n: observed(sum(range(3_000_000)) > 0, drawn=drawn, process=process()), n=range(2)
    ))
spec.state("false", "It is false.", by=exhaustive(lambda n: n < 3, n=range(5)))
"""
# The process's number, by a route that `entangled` does not see.
RUN = "import builtins, os; builtins.process = os.getpid; from zeckproof.cli.app import main; main()"


@pytest.mark.skipif(sys.platform != "linux" or not workers.spare_cores(), reason="needs fork and a second core")
def test_a_users_file_runs_once_and_its_checks_are_shared(tmp_path):
    (file := tmp_path / "own.py").write_text(OWN)
    done = subprocess.run([sys.executable, "-c", RUN, "verify", file, "--format", "json"], capture_output=True)
    *slow, false = json.loads(done.stdout)["claims"]
    rows = [row for claim in slow for row in claim["evidence"][0]["data"]["rows"]]
    assert (done.returncode, done.stderr, false["verdict"]) == (1, b"loading\n", "refuted")
    assert len({row["drawn"] for row in rows}) == 1 < len({row["process"] for row in rows})


def test_a_users_file_is_never_loaded_again(tmp_path, spawning):
    (file := tmp_path / "own.py").write_text(OWN)
    shared = workers.verification_of([str(file)])
    with shared.sharing(list(shared.claims.values())):
        assert not shared._offered


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ("game.winner(n) + math.isqrt(n) + helper(n)", "seen == []", ""),
        ("seen.append(n)", "all(seen)", "ab"),
        ("next(stream)", "next(stream)", "ab"),
        ("bump()", "calls", "ab"),
        ("print(n)", "n", "a"),
        ("n", "random.random()", "b"),
        ("n", "source.random()", "b"),
        ("log(n)", "n", "a"),
    ],
)
def test_checks_that_could_notice_a_worker_stay_with_the_runner(tmp_path, first, second, kept):
    (file := tmp_path / "own.py").write_text(f"""
import functools, math, random
from zeckproof.prelude import *
from zeckproof import load_game

spec, game, seen, calls, source, stream = Spec("own"), load_game("ordered"), [], 0, random.Random(1), iter(range(9))
helper = functools.cache(lambda n: n and helper(n - 1))
log = functools.cache(lambda n: open("log", "a"))
def bump():
    global calls
    calls += 1
spec.state("a", "A.", by=exhaustive(lambda n: {first}, n=range(3)))
spec.state("b", "B.", by=exhaustive(lambda n: {second}, n=range(3)))
""")
    (spec,) = load_specs([str(file)])
    assert entangled({claim.id[-1]: claim.checks[0] for claim in spec.claims}) == set(kept)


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
