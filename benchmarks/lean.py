"""How Lean's check grows with the rules of a game, as rows of Markdown: `python benchmarks/lean.py [RULES ...]`.

RULES are even numbers from 6 on. Each game is checked once, into an empty folder. Lean must be on the PATH.
"""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import run
import solve


def spec(rules: int) -> str:
    """The ordered game of S(i + 2) = 3·S(i + 1) + S(i). Up to some index, each has two rules of its own."""
    top = rules // 2 - 1
    made = ['rule("ones", (1,) * 4, to=(2,))', 'rule("twos", (2,) * 4, to=(1, 1, 1, 3))']
    made += [f'rule("split {k}", ({k},) * 4, to={k - 2, k - 1, k - 1, k + 1})' for k in range(3, top + 1)]
    made += [f'rule("merge {k}", {k - 1, k, k, k}, to=({k + 1},))' for k in range(2, top + 1)]
    made += [
        f'rule("split", (i + 2,) * 4, to=(i, i + 1, i + 1, i + 3), when=i >= {top - 1})',
        f'rule("merge", (i, i + 1, i + 1, i + 1), to=(i + 2,), when=i >= {top})',
        'rule("switch", (i, j), to=(j, i), when=i > j)',
    ]
    return (
        "from zeckproof import Game, Recurrence, indices, rule\n"
        'i, j = indices("i j")\n'
        f'game = Game("many", Recurrence("S", [1, 4], [3, 1]), rules=[{", ".join(made)}])\n'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("counts", nargs="*", type=int, default=[6, 12, 18, 24], metavar="RULES")
    counts = parser.parse_args().counts
    if any(count < 6 or count % 2 for count in counts):
        parser.error("RULES are even numbers from 6 on")

    print("| Work | Seconds | Processor seconds | Peak MB | |\n|---|---:|---:|---:|---|")
    for count in counts:
        with TemporaryDirectory() as folder:
            (path := Path(folder, "many_zeck.py")).write_text(spec(count))
            cost = run.measure(["lean", str(path), "--out", f"{folder}/lean", "--check", "--format", "json"])
        checked = [claim["checked"] for claim in json.loads(cost.output)["claims"]]
        if checked != [True] * 3:
            sys.exit(f"with {count} rules, Lean did not check the three standard claims")
        solve.show(f"`lean --check`, {count} rules", cost, f"{cost.processor / count:.1f} processor seconds a rule")


if __name__ == "__main__":
    main()
