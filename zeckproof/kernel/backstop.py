"""A limit on the processor time of a query to z3, whose own limit counts time by the clock.

One thread looks at the queries under way, and leaves when it finds none. Most queries take a few milliseconds, so it
serves many in a row, where a thread for each would slow every proof down.
"""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

PAUSE = 0.05  # seconds between two looks


@dataclass(eq=False)
class Watched:
    deadline: float
    interrupt: Callable[[], None]
    was_stopped: bool = False


class Watcher:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._lock = threading.Lock()
        self._queries: set[Watched] = set()
        self._thread: threading.Thread | None = None
        self._is_leaving = False

    @contextmanager
    def watching(self, seconds: float, interrupt: Callable[[], None]) -> Iterator[Watched]:
        """`interrupt` is called once the work inside has taken that much processor time."""
        query = Watched(time.process_time() + seconds, interrupt)
        try:
            with self._lock:
                self._queries.add(query)
                if self._thread is None or self._is_leaving or not self._thread.is_alive():
                    self._is_leaving = False
                    self._thread = threading.Thread(target=self._watch, daemon=True)
                    self._thread.start()
            yield query
        finally:
            with self._lock:
                self._queries.discard(query)

    def let_it_leave(self) -> None:
        """Wait for the thread to end, unless it has a query to watch."""
        thread = self._thread
        if thread and thread.is_alive() and not self._queries:
            thread.join(timeout=1)

    def _watch(self) -> None:
        while True:
            time.sleep(PAUSE)
            with self._lock:
                if not self._queries:
                    self._is_leaving = True
                    return
                for query in self._queries:
                    if time.process_time() >= query.deadline:
                        query.was_stopped = True
                        query.interrupt()


watcher = Watcher()
if hasattr(os, "register_at_fork"):  # a copy of this process has no thread to open the lock
    os.register_at_fork(after_in_child=watcher.reset)
