"""The fast solver: one pass over all positions of a total, from the highest rank down.

It serves a game whose moves keep the value and raise the rank, and establishes that for the total at hand.

    job = Job(game, start, "longest")   raises Unserved, with the reason, if the sweep does not serve
    estimate(job).memory                the bytes that it needs; require(job) refuses it if they are not there
    run(job).label                      what the reference solver's rule of that name gives the start

`sizing.choose` chooses between this and the reference solver. numba is imported only by `run`.
"""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from zeckproof import progress
from zeckproof.errors import TooLarge
from zeckproof.games.rules import Position
from zeckproof.solve import memory
from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep.job import AHEAD, OVERHEAD, THREADS, Job
from zeckproof.solve.sweep.ranking import Unserved

__all__ = [
    "LOCAL",
    "Estimate",
    "Job",
    "Measure",
    "Resources",
    "Swept",
    "Unserved",
    "estimate",
    "require",
    "require_in_range",
    "run",
]

MAPPED = 150_000_000 * (1 + THREADS)  # stacks, arenas and buffers; short of these, OpenBLAS hangs as numba loads it
RATE = 1_100_000_000  # one-bit positions of the ordered game a second, on one core of the benchmarks' machine
SLOWER = {"grundy": 10, "shortest": 10, "longest": 10}
LARGEST = 2**50  # positions in one sweep
ATTEMPTS = 5  # at going on after a block is lost


@dataclass(frozen=True)
class Resources:
    """A folder for the blocks, and the address of a Dask scheduler. With neither, threads work in memory."""

    checkpoint: Path | None = None
    scheduler: str | None = None


LOCAL = Resources()


@dataclass(frozen=True)
class Estimate:
    """Sizes are in bytes, and `disk` is a checkpoint's. `seconds` are on this machine's cores, at `RATE`."""

    positions: int
    memory: int
    disk: int
    memory_with_checkpoint: int
    seconds: int


@dataclass(frozen=True)
class Swept:
    """The labels of the start and of its options. `losing` counts all positions swept, in normal or misère play."""

    label: int
    options: dict[Position, int]
    losing: int


def estimate(job: Job) -> Estimate:
    in_hand = min(job.alive, job.bytes(2 * AHEAD * job.block_size))  # each thread's block and those it reads
    effort = max(job.ranking.effort, 0.2) * SLOWER.get(job.measure, 1)
    rate = int(RATE * min(THREADS, job.ranking.busy) / effort)
    return Estimate(
        job.size,
        job.alive + OVERHEAD,
        job.alive,
        in_hand + OVERHEAD,
        1 + job.size // rate,
    )


def require(job: Job, resources: Resources = LOCAL) -> None:
    """Refuse a job that does not fit. A checkpoint's disk and a cluster's memory are checked once they are opened."""
    needs = estimate(job)
    if resources.scheduler is None:
        size = needs.memory if resources.checkpoint is None else needs.memory_with_checkpoint
        if "zeckproof.solve.sweep.cells" in sys.modules:  # the overhead is already taken
            memory.require(size - OVERHEAD, str(job))
        else:
            memory.require(size, str(job), mapped=MAPPED)
    require_in_range(job)


def require_in_range(job: Job) -> None:
    if job.size > LARGEST or job.ranking.size >= 2**63:
        size = memory.show_bytes(min(job.alive, memory.VAST))
        raise TooLarge(
            f"{job} needs {size} or more, and is past the limits of 2^50 positions swept and 2^63 of that value"
        )


def run(job: Job, resources: Resources = LOCAL) -> Swept:
    """For a job that `require` has accepted."""
    from zeckproof.solve.sweep.ledger import Ledger, Lost, Store

    with ExitStack() as stack:
        work: Callable[[Job, Ledger, progress.Advance], None]
        if resources.scheduler is None:
            from zeckproof.solve.sweep import threads

            work = threads.run
        else:
            from zeckproof.solve.sweep.cluster import connected

            cluster = stack.enter_context(connected(resources.scheduler, job))
            work = partial(cluster.run, keep=resources.checkpoint is not None)
        store = Store()
        if resources.checkpoint is not None:
            from zeckproof.solve.sweep.checkpoint import opened

            store = stack.enter_context(opened(resources.checkpoint, job))
        for attempts_left in reversed(range(ATTEMPTS)):
            ledger = Ledger(job.plan, store)
            try:
                with progress.task(f"n = {job.ranking.total}", sum(block.size for block in ledger.blocks)) as advance:
                    work(job, ledger, advance)
                break
            except Lost:
                if not attempts_left:
                    raise
    label, *labels = store.summaries[min(job.plan)].answers
    options = sorted(job.game.successors(job.start), key=job.ranking.rank)
    if job.rank in job.given:
        labels = [job.searched[option] for option in options]
    return Swept(
        label, dict(zip(options, labels, strict=True)), sum(summary.losing for summary in store.summaries.values())
    )
