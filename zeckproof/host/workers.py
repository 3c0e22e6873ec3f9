"""Other processes that take checks off the first one's hands.

A worker is a copy of this process, made once the specs are loaded. So a user's file runs only once, and the worker's
checks are the very same. Where a process cannot be copied safely, a worker starts afresh.

Each worker has a pipe of its own, whose far end only it holds. If it dies, even in the middle of a message, the pipe
ends. Python's process pools share one pipe, and would wait for the rest of the message for ever.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from zeckproof import progress
from zeckproof.kernel import backstop
from zeckproof.solve import cores
from zeckproof.verdicts.findings import Finding
from zeckproof.verdicts.judging import Address

MOST = 3  # each holds its own copy of the engines
WORTH_SHARING = {"fork": 6, "spawn": 16}  # checks; for fewer, another process costs more than it saves

# The engines make many objects that live to the end. Looking through them for garbage is wasted time.
OBJECTS_BETWEEN_COLLECTIONS = 1_000_000

Work = Callable[[Address], Finding]


def spare_cores() -> int:
    return min(MOST, cores.usable() - 1)


def can_fork() -> bool:
    """A copy has only the thread that made it, and any lock that another held stays shut."""
    backstop.watcher.let_it_leave()
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer) and thread.finished.is_set():
            thread.join()
    return sys.platform == "linux" and threading.active_count() == 1


def _method() -> str:
    return "fork" if can_fork() else "spawn"


def are_worth_sharing(checks: Sequence[Address]) -> bool:
    return len(checks) >= WORTH_SHARING[_method()]


@contextmanager
def _ctrl_c_held_off() -> Iterator[None]:
    """A worker started inside inherits this, and so cannot be interrupted before it has begun to ignore Ctrl-C."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _serve(pipe: Connection, work: Work) -> None:
    """The life of a worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and ends its workers
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    progress.listener.set(None)
    if hasattr(os, "nice"):  # the parent has the longest task, the proofs: a sweep's threads should not hold it up
        os.nice(5)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    gc.freeze()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(work(pipe.recv()))


class _Worker:
    def __init__(self, method: str, work: Work) -> None:
        context: Any = multiprocessing.get_context(method)
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, work))
        self.process.start()
        far_end.close()

    def finding(self, address: Address) -> Finding:
        try:
            self._pipe.send(address)
            found: Finding = self._pipe.recv()
        except (EOFError, OSError):
            raise BrokenExecutor("a worker has died") from None
        return found

    def close(self) -> None:
        self.process.join()
        self._pipe.close()


@contextmanager
def offered(addresses: Sequence[Address], work: Work) -> Iterator[dict[Address, Future[Finding]]]:
    """Workers take these checks in order. Cancelling a future takes its check back."""
    method = _method()
    started: list[_Worker] = []
    idle: SimpleQueue[_Worker] = SimpleQueue()
    waiters = ThreadPoolExecutor(spare_cores())  # a thread to wait on each worker

    def by_a_worker(address: Address) -> Finding:
        worker = idle.get()
        try:
            with progress.named_if_long(address[0]):
                return worker.finding(address)
        finally:
            idle.put(worker)

    try:
        for _ in range(spare_cores()):
            with _ctrl_c_held_off():
                started.append(_Worker(method, work))
            idle.put(started[-1])
        yield {address: waiters.submit(by_a_worker, address) for address in addresses}
    finally:
        waiters.shutdown(wait=False, cancel_futures=True)
        for worker in started:
            worker.process.kill()
        waiters.shutdown()
        for worker in started:
            worker.close()
