"""Work through a plan on this machine's cores."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from zeckproof.progress import Advance
from zeckproof.solve.sweep.blocks import settle, tables_of
from zeckproof.solve.sweep.job import AHEAD, THREADS, Job, Task
from zeckproof.solve.sweep.ledger import Ledger
from zeckproof.solve.sweep.plan import Block


def run(job: Job, ledger: Ledger, advance: Advance) -> None:
    shared, store = tables_of(job.ranking, job.block_size), ledger.store

    def work(task: Task) -> None:
        store.put(task.block.first, *settle(shared, task, {first: store.get(first) for first in task.block.inputs}))

    pool = ThreadPoolExecutor(THREADS)
    running: dict[Future[None], Block] = {}
    try:
        while ledger.unfinished:
            for block in ledger.take(AHEAD, ready_only=True):
                running[pool.submit(work, job.task(block))] = block
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                ledger.finish(block := running.pop(future))
                advance(block.size)
    finally:
        pool.shutdown(cancel_futures=True)  # on Ctrl-C, only the blocks in hand are finished
