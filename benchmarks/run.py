"""The figures of docs/reference/benchmarks.md that need no baseline, as rows of Markdown.

    python benchmarks/run.py [GROUP ...] [--large]

With no GROUP, all of them. --large is handed to solve.py.
"""

import argparse
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
import solve

HERE = Path(__file__).parent
ZECKPROOF = [sys.executable, "-m", "zeckproof"]
EXAMPLE = "mine_zeck.py"  # the README's


class Work(NamedTuple):
    command: str
    runs: int = 3  # the fastest is shown


GROUPS = {
    "help": [Work("--help")],
    "study": [Work("study {example}"), Work("paper {example} --out {folder}")],
    "verify": [Work("verify ordered"), Work("verify", runs=1)],
    "report": [Work("report ordered --out {folder}"), Work("report --out {folder}", runs=1)],
    "multisets": [
        Work("solve 100 --game classical"),
        Work("solve 300 --game accelerated", runs=1),
        Work("solve 200 --game quilt", runs=1),
        Work("lengths 300 --game classical", runs=1),
    ],
    "lengths": [Work("lengths 1e30"), Work("play 100000000 --strategy long --count")],
    "random": [
        Work("random 150 --games 1000000", runs=1),
        Work("random 150 --games 1000000 --game classical", runs=1),
        Work("random 1000 --game classical"),
        Work("random 1000 --game accelerated"),
        Work("random 100000 --game accelerated", runs=1),
        Work("random 30 --game bergman", runs=1),
        Work("random 16 --exact", runs=1),
    ],
}

# Between them these compile all that these commands use: both sweeps, with bits and with wide cells, and the samplers.
COMPILING = ["solve 20", "solve 60 --game classical", "lengths 20 --engine fast", "lengths 60 --game classical"]
COMPILING += ["random 20", "random 20 --game classical", "random 20 --game accelerated"]


def measure(arguments: Sequence[str], **environment: str) -> solve.Cost:
    """The peak is that of the process and its workers together, which are looked at five times a second."""
    finished, peak = threading.Event(), 0

    def watch() -> None:
        nonlocal peak
        while not finished.wait(0.2):
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in psutil.Process().children(recursive=True)))

    threading.Thread(target=watch, daemon=True).start()
    try:
        cost = solve.measure([*ZECKPROOF, *arguments], **environment)
    finally:
        finished.set()
    return cost._replace(peak=max(cost.peak, peak))


def warm(work: Work) -> None:
    with TemporaryDirectory() as folder:
        example = str(Path(folder) / EXAMPLE)
        measure(["new", example, "--recurrence", "2,2,1", "--unordered"])
        arguments = [word.format(folder=folder, example=example) for word in work.command.split()]
        cost = min(measure(arguments) for _ in range(work.runs))
    shown = work.command.removesuffix(" --out {folder}").format(example=EXAMPLE)
    solve.show(f"`{shown}`", cost)


def first_use() -> None:
    for command in COMPILING:
        with TemporaryDirectory() as empty:
            cold, cached = (measure(command.split(), NUMBA_CACHE_DIR=empty) for _ in range(2))
        solve.show(f"`{command}`, on first use", cold, f"{cold.seconds - cached.seconds:.1f} s more")


def main() -> None:
    names = [*GROUPS, "first-use", "solve"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(names))
    parser.add_argument("--large", action="store_true")
    options = parser.parse_args()
    for unknown in (name for name in options.groups if name not in names):
        parser.error(f"there is no group {unknown!r}; choose from {', '.join(names)}")
    chosen = options.groups or names

    if chosen != ["solve"]:
        for command in COMPILING:
            measure(command.split())
        print("| Work | Seconds | Processor seconds | Peak MB | |\n|---|---:|---:|---:|---|")
        for work in (work for name in chosen for work in GROUPS.get(name, ())):
            warm(work)
        if "first-use" in chosen:
            first_use()
        print(flush=True)
    if "solve" in chosen:
        sys.exit(subprocess.call([sys.executable, HERE / "solve.py", *["--large"] * options.large]))


if __name__ == "__main__":
    main()
