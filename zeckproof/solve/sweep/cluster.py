"""Work through a plan on a Dask cluster: a task for each block, which depends on the blocks that it reads."""

import asyncio
import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.metadata import version
from operator import itemgetter
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

from zeckproof.errors import InputError, TooLarge, ZeckproofError
from zeckproof.progress import Advance
from zeckproof.solve import memory
from zeckproof.solve.sweep.job import OVERHEAD, Job, Summary
from zeckproof.solve.sweep.ledger import Array, Ledger, Lost

if TYPE_CHECKING:
    from zeckproof.solve.sweep.blocks import Tables

CONNECT_SECONDS = 5  # for the scheduler to answer, and again for a first worker to join
DESERTED_SECONDS = 60  # for a worker to come back, when none is left, or to go on after a pause
AHEAD_EACH = 16  # blocks in hand for each of the cluster's threads


@cache
def identity() -> str:
    """The version, with a digest of the sweep's source: two checkouts may differ under one version number."""
    source = "".join(path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py")))
    return f"{version('zeckproof')}+{sha256(source.encode()).hexdigest()[:8]}"


# These two run on workers. Their data come as bytes, which Dask passes on without searching them for futures.


def _tables(ranking: bytes, block_size: int) -> "Tables":
    from zeckproof.solve.sweep.blocks import tables_of

    return tables_of(pickle.loads(ranking), block_size)


def _settle(client_identity: str, task: bytes, shared: "Tables", *settled: Any) -> tuple[Array, Summary]:
    from zeckproof.solve.sweep.blocks import settle

    if client_identity != identity():  # a worker may join after the others were checked
        raise InputError(f"a worker has zeckproof {identity()}, but this is {client_identity}: install the same")
    wanted = pickle.loads(task)
    return settle(shared, wanted, {first: pair[0] for first, pair in zip(wanted.block.inputs, settled, strict=True)})


@contextmanager
def connected(address: str, job: Job) -> Iterator["Cluster"]:
    """The cluster at `address`, once it is known to have workers with this version and room for the job."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError("--scheduler needs Dask: in the checkout, pip install '.[cluster]'") from None
    if not address.strip():  # Dask would start a cluster of its own
        raise InputError("--scheduler takes an address, such as tcp://HOST:8786")
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # what goes wrong is said once, below
    try:
        with ThreadPoolExecutor(1) as apart:  # this thread may be running an event loop, as in a notebook
            apart.submit(asyncio.run, _greet(distributed, address.strip())).result()
        client = distributed.Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {_cause(error)}") from None
    try:
        cluster = Cluster(client, address)
        cluster.check(job)
        yield cluster
    except (
        OSError,
        ImportError,
        CancelledError,
        distributed.KilledWorker,
        distributed.client.ClosedClientError,
    ) as error:
        raise ZeckproofError(f"the cluster at {address} failed: {_cause(error)}") from None
    finally:
        with suppress(OSError):
            client.close(timeout=CONNECT_SECONDS)


async def _greet(distributed: Any, address: str) -> None:
    """A Client would wait for ever on a port that accepts the connection and then says nothing."""
    security = distributed.Security().get_connection_args("client")
    try:
        async with asyncio.timeout(CONNECT_SECONDS), distributed.rpc(address, connection_args=security) as other:
            kind = (await other.identity())["type"]
    except TimeoutError:
        raise TimeoutError(f"no answer in {CONNECT_SECONDS} s") from None
    if kind != "Scheduler":
        raise ConnectionError(f"that is a {kind.lower()}'s address")


def _cause(error: BaseException) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0]


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self.client, self.address = client, address

    def check(self, job: Job) -> None:
        self._await_worker(CONNECT_SECONDS)
        # The scheduler unpacks tasks, so it needs the package too. The first question needs no code of ours.
        for question, arguments in ((version, ("zeckproof",)), (identity, ())):
            self._compare("the scheduler", question, arguments, self._ask_scheduler)
            self._compare("a worker", question, arguments, self.client.run)
        # A worker stops computing at a share of its memory limit: 80%, unless it is set otherwise.
        shares = self.client.run(import_module("dask.config").get, "distributed.worker.memory.pause")
        limits = {place: worker["memory_limit"] for place, worker in self._workers().items()}
        rooms = {place: int(limit * (shares.get(place) or 1)) for place, limit in limits.items() if limit}
        for place, room in rooms.items():
            memory.require_within(OVERHEAD, room, f"the worker at {place}", "memory for itself before Dask pauses it")
        if len(rooms) == len(limits):
            free = sum(room - OVERHEAD for room in rooms.values())
            memory.require_within(job.alive, free, str(job), "memory on the workers")

    def _workers(self) -> dict[str, Any]:
        return dict(self.client.scheduler_info(n_workers=-1)["workers"])

    def _require_unpaused(self) -> None:
        """A paused worker is still listed, and may keep its tasks for ever."""
        for place in (place for place, worker in self._workers().items() if worker["status"] == "paused"):
            raise TooLarge(
                f"Dask has paused the worker at {place}, which is short of memory, and no block was finished in "
                f"{DESERTED_SECONDS} s: raise its --memory-limit, or add workers"
            )

    def _ask_scheduler(self, question: Callable[..., str], *arguments: str) -> dict[str, str]:
        return {self.address: self.client.run_on_scheduler(question, *arguments)}

    def _compare(self, who: str, question: Callable[..., str], arguments: tuple[str, ...], ask: Any) -> None:
        ours = question(*arguments)
        try:
            answers = ask(question, *arguments)
        except (ImportError, AttributeError):
            raise InputError(f"{who} of {self.address} lacks zeckproof {ours}: install the same everywhere") from None
        for place, theirs in answers.items():
            if theirs != ours:
                raise InputError(f"{who} at {place} has zeckproof {theirs}, but this is {ours}: install the same")

    def _await_worker(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self.client.nthreads():
            if time.monotonic() > deadline:
                raise InputError(f"the scheduler at {self.address} has no workers: start some with `dask worker`")
            time.sleep(0.2)

    def run(self, job: Job, ledger: Ledger, advance: Advance, keep: bool) -> None:
        """With `keep`, each block also comes back to the ledger's store. Otherwise only its summary does."""
        client, store = self.client, ledger.store
        shared = client.submit(_tables, pickle.dumps(job.ranking), job.block_size, pure=False)
        ahead, ours = AHEAD_EACH * sum(client.nthreads().values()), identity()
        held: dict[int, Any] = {}  # Dask frees a block once its future is dropped, and recomputes one that is lost
        finished: SimpleQueue[Any] = SimpleQueue()
        turns = iter(range(0, -len(ledger.blocks), -1))
        advanced = time.monotonic()
        while ledger.unfinished:
            for block in ledger.take(ahead, ready_only=False):
                for first in block.inputs:
                    if first not in held:  # from before this run
                        (held[first],) = client.scatter([(store.get(first), None)], hash=False)
                arguments = (ours, pickle.dumps(job.task(block)), shared, *(held[first] for first in block.inputs))
                future = held[block.first] = client.submit(_settle, *arguments, priority=next(turns), pure=False)
                if not keep:
                    future = client.submit(itemgetter(1), future, priority=1, pure=False)
                future.add_done_callback(lambda future, block=block: finished.put((block, future)))
            try:
                block, future = finished.get(timeout=1)
                if keep:
                    store.put(block.first, *future.result(timeout=DESERTED_SECONDS))
                else:
                    store.summaries[block.first] = future.result(timeout=DESERTED_SECONDS)
            except Empty:
                self._await_worker(DESERTED_SECONDS)
                if time.monotonic() - advanced > DESERTED_SECONDS:
                    self._require_unpaused()
                continue
            except CancelledError as error:
                if client.status != "running":
                    raise
                raise Lost(f"the cluster at {self.address} lost a block: {_cause(error)}") from None
            for first in ledger.finish(block):
                held.pop(first, None)
            advance(block.size)
            advanced = time.monotonic()
