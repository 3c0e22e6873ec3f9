"""Other processes that take checks off the runner's hands. They load the same built-in specs by name."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from zeckproof import progress
from zeckproof.claims.findings import Check, Finding
from zeckproof.claims.loading import is_path, load_specs
from zeckproof.claims.runner import Runner
from zeckproof.claims.running import run_check
from zeckproof.claims.surroundings import spec_code
from zeckproof.claims.verdicts import Address
from zeckproof.solve import cores

MOST = 3  # each holds its own copy of the engines

_checks: dict[Address, Check] = {}


def spare_cores() -> int:
    return min(MOST, cores.usable() - 1)


def _start(names: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and ends its workers
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    for claim in (claim for spec in load_specs(names) for claim in spec.claims):
        _checks.update({(claim.id, k): check for k, check in enumerate(claim.checks)})


def _hold_off_ctrl_c() -> None:
    """A worker started from this thread inherits that, and so cannot be interrupted before `_start` runs."""
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(address: Address) -> Finding:
    with spec_code():
        return run_check(_checks[address], deep=False)


@contextmanager
def offering(names: Sequence[str], addresses: Sequence[Address]) -> Iterator[dict[Address, Future[Finding]]]:
    others = multiprocessing.active_children()
    pool = ProcessPoolExecutor(spare_cores(), multiprocessing.get_context("spawn"), _start, (names,))
    # A process pool takes work ahead of time, which then cannot be taken back. Threads hand it over one by one.
    porters = ThreadPoolExecutor(spare_cores(), initializer=_hold_off_ctrl_c)

    def carry(address: Address) -> Finding:
        with progress.named_if_long(address[0]):
            return pool.submit(_run, address).result()

    try:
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
    """For specs as the user names them. Built-in ones share their work among the cores."""
    # A user's file may do anything when it runs, so it runs once; and a deep search needs all the memory.
    alone = deep or any(map(is_path, names)) or not spare_cores()
    return Runner(load_specs(names), deep, None if alone else partial(offering, list(names)))
