"""Other processes that take checks off the runner's hands.

A worker is a copy of this process, made once the specs are loaded. So a user's file runs only once, and the worker's
checks are the very same. Where a process cannot be copied safely, workers load the built-in specs by name instead, and
a user's file is verified in one process.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from zeckproof import progress
from zeckproof.claims.entangled import entangled
from zeckproof.claims.findings import Check, Finding
from zeckproof.claims.loading import is_path, load_specs
from zeckproof.claims.runner import Runner
from zeckproof.claims.verdicts import Address
from zeckproof.solve import cores

MOST = 3  # each holds its own copy of the engines
WORTH_SHARING = {"fork": 6, "spawn": 16}  # checks; for fewer, another process costs more than it saves

Work = Callable[[Address], Finding]

_work: list[Work] = []


def spare_cores() -> int:
    return min(MOST, cores.usable() - 1)


def can_fork() -> bool:
    """A copy has only the thread that made it, and any lock that another held stays shut. z3 ends its own threads."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer) and thread.finished.is_set():
            thread.join()
    return sys.platform == "linux" and threading.active_count() == 1


def _start(work: Work | Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and ends its workers
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    progress.listener.set(None)
    if hasattr(os, "nice"):  # the parent has the longest task, the proofs: a sweep's threads should not hold it up
        os.nice(5)
    gc.set_threshold(50_000)  # as in the parent
    gc.freeze()
    _work.append(work if callable(work) else Runner(load_specs(work)).run)


def _hold_off_ctrl_c(held: bool = True) -> None:
    """A worker started from this thread inherits that, and so cannot be interrupted before `_start` runs."""
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, {signal.SIGINT})


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(address: Address) -> Finding:
    return _work[0](address)


@contextmanager
def offering(
    names: Sequence[str], checks: Mapping[Address, Check], work: Work
) -> Iterator[dict[Address, Future[Finding]]]:
    method, by_user = "fork" if can_fork() else "spawn", any(map(is_path, names))
    kept = entangled(checks) if by_user else set()
    addresses = [address for address in checks if address not in kept]
    if len(addresses) < WORTH_SHARING[method] or (by_user and method == "spawn"):
        yield {}
        return
    others, context = multiprocessing.active_children(), multiprocessing.get_context(method)
    pool = ProcessPoolExecutor(spare_cores(), context, _start, (work if method == "fork" else names,))
    # A process pool takes work ahead of time, which then cannot be taken back. Threads hand it over one by one.
    porters = ThreadPoolExecutor(spare_cores(), initializer=_hold_off_ctrl_c)

    def carry(address: Address) -> Finding:
        with progress.named_if_long(address[0]):
            return pool.submit(_run, address).result()

    try:
        if method == "fork":  # the first task makes the copies, and must come before any thread
            _hold_off_ctrl_c()
            try:
                pool.submit(int)
            finally:
                _hold_off_ctrl_c(held=False)
        yield {address: porters.submit(carry, address) for address in addresses}
    finally:
        porters.shutdown(wait=False, cancel_futures=True)
        for child in multiprocessing.active_children():
            if child not in others:
                child.kill()
        porters.shutdown()
        # Wait, holding on to the pool: it deadlocks if its own thread is the last to let go of it.
        pool.shutdown()


def runner_for(names: Sequence[str], deep: bool = False) -> Runner:
    """For specs as the user names them. It shares their work among the cores."""
    alone = deep or not spare_cores()  # a deep search needs all the memory
    return Runner(load_specs(names), deep, None if alone else partial(offering, list(names)))
