"""Time and peak memory of `study` and `solve` on heap games, as whole processes, each beside its limit.

    python benchmarks/heaps.py

It fails if a verdict is not the one expected. A figure over its limit is marked.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import solve
from run import measure

MOST_BYTES = 2 * 10**9

GAMES = {
    "staircase": """
@heap_game(where=lambda a, b, c: (a <= b) & (b <= c))
def staircase(a, b, c, *, k):
    yield (a - k, b, c), k >= 1
    yield (a, b - k, c), k >= 1
    yield (a, b, c - k), k >= 1
""",
    "three_queens": """
@heap_game
def three_queens(a, b, c, *, k):
    for x, y, z in [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0), (1, 0, 1), (0, 1, 1), (1, 1, 1)]:
        yield (a - x * k, b - y * k, c - z * k), k >= 1
""",
    "three_times": """
@heap_game
def three_times(n, q, *, k):
    yield (n - k, 3 * k), (k >= 1) & (k <= q)
""",
    "large_constants": """
@heap_game
def large_constants(a, b, *, k):
    yield (a - 1, b + 1009), True
    yield (a - k, b - 7 * k), k >= 1
    yield (a, b - k), (k >= 1) & (k <= 313) & (k % 5 != 2)
""",
}

FIBONACCI_NIM_BY_TURNS = """
from zeckproof.prelude import *

@define
def legal(P: List, k: Int) -> Bool:
    return (k >= 1) & (k <= head(P)) & (k <= head(tail(P)))

@define
def after(P: List, k: Int) -> List:
    return cons(head(P) - k, 2 * k, [])

rules = Turns(legal, after, start=lambda n: (n, n - 1))
"""


class Study(NamedTuple):
    work: str
    game: str  # built in, or among GAMES
    seconds: int
    is_open: bool = False


STUDIES = [
    Study("Chomp on two rows, by arithmetic", "two-row-chomp", 5),
    Study("Nim on three heaps that stay in order, by arithmetic", "staircase", 5),
    Study("Fibonacci Nim", "fibonacci-nim", 15),
    Study("Wythoff's game", "wythoff", 30),
    Study("Wythoff's game on three heaps, left open", "three_queens", 60, is_open=True),
    Study("Fibonacci Nim with the factor 3, left open", "three_times", 60, is_open=True),
    Study("A game with large constants, left open", "large_constants", 60, is_open=True),
]


def show(work: str, cost: solve.Cost, seconds: int) -> None:
    is_over = cost.seconds > seconds or cost.peak > MOST_BYTES
    solve.show(work, cost, f"{'**over** ' if is_over else 'within '}{seconds} s and 2 GB")


def study(job: Study, folder: Path) -> None:
    game = job.game
    if game in GAMES:
        file = folder / f"{game}_zeck.py"
        file.write_text(f"from zeckproof.prelude import *\n\n{GAMES[game]}", "utf-8")
        game = str(file)
    cost = measure(["study", game, "--format", "json"])
    printed = json.loads(cost.output)
    pictured = [question["id"] for question in printed["open"] if "picture" in question]
    proved = [claim["id"] for claim in printed["claims"] if claim["verdict"] == "proved"]
    if not any(id.endswith("/losing-positions") for id in (pictured if job.is_open else proved)):
        sys.exit(f"{job.game}/losing-positions should be {'open, with a picture' if job.is_open else 'proved'}")
    show(f"`study`: {job.work}", cost, job.seconds)


def main() -> None:
    measure(["study", "subtraction"])  # so that Python has compiled what it loads
    print("| Work | Seconds | Processor seconds | Peak MB | |\n|---|---:|---:|---:|---|")
    with TemporaryDirectory() as folder:
        for job in STUDIES:
            study(job, Path(folder))
        file = Path(folder) / "turns_zeck.py"
        file.write_text(FIBONACCI_NIM_BY_TURNS, "utf-8")
        show("`solve`: Fibonacci Nim as a `Turns`, 309 positions", measure(["solve", "29", "--game", str(file)]), 1)
    cost = measure(["solve", "--game", "wythoff", "--from", "999 999", "--engine", "fast"])
    show("`solve`: a million positions of Wythoff's game", cost, 10)


if __name__ == "__main__":
    main()
