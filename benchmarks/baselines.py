"""Our time beside a baseline's, in the same run. Each is a whole process.

    python benchmarks/baselines.py [WORD ...] [--multisets PROGRAM] [--ordered PROGRAM]

With WORDs, only the commands that hold one of them. A baseline that is not given is left out. They are called as

    --multisets   PROGRAM reversed 500 500    and each prints n, the winner, the positions and the losing positions,
    --ordered     PROGRAM 38 38               which must agree with ours
"""

import argparse
import json
import sys

from solve import Cost, measure

OURS = [sys.executable, "-m", "zeckproof"]

# Each command, and its baselines with their arguments.
WORK = {
    "solve 500 --game reversed": {"multisets": "reversed 500 500"},
    "solve 500 --game classical": {"multisets": "classical 500 500"},
    "solve 1..250 --game reversed": {},
    "solve 38": {"ordered": "38 38"},
    "lengths 1..200": {},
    "lengths 1000000000": {},
}
RUNS = {"solve 1..250 --game reversed": 3}  # taking turns with the baseline; the fastest counts
COMPILING = ["solve 20", "solve 60 --game classical"]


def beside(ours: Cost, name: str, theirs: Cost) -> str:
    (row,) = json.loads(ours.output)["rows"]
    if theirs.output.split()[:4] != [str(row[key]) for key in ("n", "winner", "positions", "losing_positions")]:
        sys.exit(f"the baseline disagrees with us: {theirs.output}")
    shares = f"{ours.seconds / theirs.seconds:.3f}, or {ours.processor / theirs.processor:.3f} by processor time"
    return f"{name}, {theirs.seconds:.1f} s: {shares}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("words", nargs="*", metavar="WORD")
    for name in ("multisets", "ordered"):
        parser.add_argument(f"--{name}", metavar="PROGRAM")
    programs = vars(options := parser.parse_args())
    if not (chosen := [work for work in WORK if any(word in work for word in options.words or [""])]):
        parser.error(f"no command holds one of those words; the commands are {', '.join(WORK)}")

    for command in COMPILING:
        measure([*OURS, *command.split()])
    print("| Work | Seconds | Processor seconds | Peak MB | Share of the baseline's time |\n|---|---:|---:|---:|---|")
    for work in chosen:
        baselines = {name: [programs[name], *given.split()] for name, given in WORK[work].items() if programs[name]}
        commands = [[*OURS, *work.split(), "--format", "json"], *baselines.values()]
        rounds = [[measure(command) for command in commands] for _ in range(RUNS.get(work, 1))]
        ours, *theirs = map(min, zip(*rounds, strict=True))
        notes = [beside(ours, name, cost) for name, cost in zip(baselines, theirs, strict=True)]
        figures = f"{ours.seconds:.2f} | {ours.processor:.2f} | {ours.peak / 1e6:,.0f}"
        print(f"| `{work}` | {figures} | {'; '.join(notes)} |", flush=True)


if __name__ == "__main__":
    main()
