"""The solvers are stopped by processor time, and never by the clock."""

import os
import signal
import subprocess
import sys
import time

import pytest
from variants import result

from zeckproof.errors import OutOfTime
from zeckproof.kernel import solvers
from zeckproof.kernel.smtlib import Script
from zeckproof.prelude import *

pytestmark = pytest.mark.slow


def pigeons(holes):
    """That there is no room for one pigeon more than there are holes, which takes solvers exponential time."""
    places = variables(" ".join(f"p{k}" for k in range(holes + 1)), INT)
    inside = all_of(any_of(place == hole for hole in range(holes)) for place in places)
    return ~(inside & all_of(a != b for k, a in enumerate(places) for b in places[:k]))


@pytest.mark.parametrize("ask", [solvers.ask_z3, solvers.ask_cvc5])
def test_the_backstop_is_an_error_and_no_answer(monkeypatch, ask):
    monkeypatch.setattr(solvers, "BACKSTOP_SECONDS", 0.05)
    with pytest.raises(OutOfTime, match="processor time"):
        ask(str(Script([~pigeons(14)])))


def test_the_verdict_says_that_it_fired_and_the_failure_is_not_kept(monkeypatch):
    spec = Spec("s")
    spec.theorem("pigeons", "Words.", pigeons(6))

    def stopped(script):
        raise OutOfTime("z3 was stopped after 60 s of processor time on one step")

    with monkeypatch.context() as patch:
        patch.setattr(solvers, "ask_z3", stopped)
        found = result(spec, "pigeons")
    assert found.verdict == "unknown" and "processor time" in found.detail
    assert result(spec, "pigeons").verdict == "proved"


ASK = """
import sys
from zeckproof.kernel import solvers
script, ask = sys.stdin.read(), getattr(solvers, sys.argv[1])
ask("(set-logic ALL)(check-sat)")
solvers.BACKSTOP_SECONDS = 5
print(flush=True)
print(ask(script))
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(("ask", "holes"), [("ask_z3", 7), ("ask_cvc5", 6)])
def test_a_query_that_is_suspended_past_the_backstop_still_gets_its_answer(ask, holes):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", ASK, ask], **pipes) as process:
        process.stdin.write(str(Script([~pigeons(holes)])))
        process.stdin.close()
        process.stdout.readline()
        time.sleep(0.05)
        process.send_signal(signal.SIGSTOP)
        time.sleep(6)
        process.send_signal(signal.SIGCONT)
        assert process.stdout.read() == "unsat\n"
