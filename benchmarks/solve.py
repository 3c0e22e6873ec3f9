"""Time and peak memory of `zeckproof solve`, as whole processes.

    python benchmarks/solve.py [--large]

--large adds n = 40.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

SOLVE = [sys.executable, "-m", "zeckproof", "solve"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cost(NamedTuple):
    seconds: float
    processor: float
    peak: int  # bytes
    output: str


def measure(command: Sequence[str], code: int = 0, **environment: str) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=os.environ | environment
    )
    output = process.stdout.read() if process.stdout else ""
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != code:
        sys.exit(f"{' '.join(command)} did not exit with {code}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak, output)


def best(command: Sequence[str]) -> Cost:
    return min(measure(command) for _ in range(3))


def show(work: str, cost: Cost, note: str = "") -> Cost:
    print(f"| {work} | {cost.seconds:.2f} | {cost.processor:.2f} | {cost.peak / 1e6:,.0f} | {note} |", flush=True)
    return cost


def bits_each(cost: Cost) -> str:
    (row,) = json.loads(cost.output)["rows"]
    return f"{8 * cost.peak / row['positions']:.2f} bits a position, all included"


@contextmanager
def two_workers(folder: Path) -> Iterator[str]:
    from distributed import Client

    file = folder / "scheduler.json"
    worker = ["worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(folder)]
    with ExitStack() as stack:
        for role in (["scheduler", "--port", "0"], worker, worker):
            command = [sys.executable, "-m", "dask", *role, "--scheduler-file", str(file), *LOOPBACK]
            process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
        with Client(scheduler_file=str(file)) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--large", action="store_true")
    options = parser.parse_args()

    print("| Work | Seconds | Processor seconds | Peak MB | |\n|---|---:|---:|---:|---|")
    measure([*SOLVE, "20"])  # fills the cache of compiled code
    show("`solve 2..25`", best([*SOLVE, "2..25"]))
    show("refusing `solve 60`", measure([*SOLVE, "60"], code=2))
    threads = show("`solve 36`", best([*SOLVE, "36"]))
    with TemporaryDirectory() as folder:
        show("`solve 36 --checkpoint`", measure([*SOLVE, "36", "--checkpoint", folder]))
    if find_spec("distributed"):
        with TemporaryDirectory() as folder, two_workers(Path(folder)) as address:
            dask = best([*SOLVE, "36", "--scheduler", address])
        if dask.output != threads.output:
            sys.exit("the workers and the threads disagree")
        show("`solve 36`, the client of two Dask workers", dask, f"{dask.seconds / threads.seconds:.2f} of the threads")
    if options.large:
        cost = measure([*SOLVE, "40", "--format", "json"])
        show("`solve 40`", cost, bits_each(cost))


if __name__ == "__main__":
    main()
