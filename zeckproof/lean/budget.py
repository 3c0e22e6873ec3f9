"""How much Lean may spend on one step before the step is given up."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

HEARTBEATS = 1_000_000  # Lean's own count of its work, in thousands of allocations. It is the same on every run.

# Lean's limit on memory binds its kernel and not its tactics, and arithmetic on long numbers makes few heartbeats.
# So these two are watched from outside.
MEGABYTES = 3000
SECONDS = 600  # of processor time


def past_heartbeats() -> str:
    return f"which Lean gave up on after {HEARTBEATS:,} heartbeats"


def _excess(lean: psutil.Process) -> str:
    if lean.memory_info().rss > MEGABYTES * 10**6:
        return f"which was given up when Lean needed over {MEGABYTES:,} MB"
    if sum(lean.cpu_times()[:2]) > SECONDS:
        return f"which was given up after {SECONDS} s of processor time"
    return ""


@contextmanager
def enforced(lake: int) -> Iterator[dict[str, str]]:
    """Inside this, each Lean that the process `lake` starts is ended if it passes a limit. Gives why, by its file."""
    ended: dict[str, str] = {}
    finished = threading.Event()

    def look_at(process: psutil.Process) -> None:
        source = next((word for word in process.cmdline() if word.endswith(".lean")), None)
        if source and (why := _excess(process)):
            ended["/".join(Path(source).parts[-3:])] = why
            process.kill()

    def watch() -> None:
        while not finished.wait(0.25):
            with suppress(psutil.Error):
                for process in psutil.Process(lake).children(recursive=True):
                    look_at(process)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield ended
    finally:
        finished.set()
        watcher.join()
