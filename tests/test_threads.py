"""What threads find is what one thread finds."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from zeckproof import Recurrence
from zeckproof.kernel.evaluation import DEPTH, evaluate, evaluate_with
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import INT, variable
from zeckproof.prover.lemmas import lemma


@pytest.fixture
def together():
    """Calls a function in four threads at once, which Python switches between as often as it can."""
    interval, gate = sys.getswitchinterval(), threading.Barrier(4)
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(4) as pool:
        yield lambda work: list(pool.map(lambda _: (gate.wait(), work())[1], range(4)))
    sys.setswitchinterval(interval)


@pytest.mark.slow
def test_threads_build_the_same_terms(together):
    built = together(lambda: [variable(f"threaded{k}", INT) + 1 for k in range(5000)])
    assert all(a is b for other in built[1:] for a, b in zip(built[0], other, strict=True))


def test_threads_extend_a_recurrence_alike(together):
    alone, shared = (Recurrence("F", [1, 2], [1, 1]) for _ in range(2))
    assert together(lambda: shared(10_000)) == [alone(10_000)] * 4


def test_the_recursion_limit_stays_high_until_the_last_evaluation_ends():
    limit, inside, leave = sys.getrecursionlimit(), threading.Event(), threading.Event()
    first = Function("first", (), INT, lambda: (inside.set(), leave.wait(), 0)[2])
    with ThreadPoolExecutor(1) as pool:
        earlier = pool.submit(evaluate, first())
        inside.wait()

        class Values(dict):
            def items(self):  # read once the second evaluation has begun
                leave.set()
                earlier.result()
                return [(variable("x", INT), sys.getrecursionlimit())]

        assert evaluate_with({}, variable("x", INT), Values(x=0)) == DEPTH
    assert sys.getrecursionlimit() == limit


def test_a_proof_under_way_in_another_thread_is_not_circular(together):
    x = variable("x", INT)
    slow = lemma("slow", x + x == 2 * x).by(lambda _: time.sleep(0.1) or [])
    assert len(set(map(id, together(slow.theorem)))) == 1
