"""Section 4: who wins."""

import json
from pathlib import Path
from typing import Any

from zeckproof.prelude import *

from .game import game


def only_eighteen(n: int) -> object:
    solution = game.solve(n)
    return observed(
        solution.winner == (2 if n == 18 else 1),
        winner=solution.winner,
        positions=solution.positions,
        losing_positions=solution.losing_positions,
    )


def recorded() -> list[dict[str, Any]]:
    """Runs too long to repeat, as they were written down. They are shown, and nothing is concluded from them."""
    return list(json.loads(Path(__file__).with_name("winners.json").read_bytes())["rows"])


def recorded_winners(claim: Any) -> list[dict[str, Any]]:
    """Winners past the checked range, as recorded from single long runs. This report did not repeat them."""
    return [row for row in recorded() if row["n"] > claim["range"]["n"][1]]


def claims(spec: Game) -> None:
    spec.state(
        "winners",
        "Player 1 wins, except at n = 18. The paper reports this for 2 ≤ n ≤ 25.",
        by=exhaustive(only_eighteen, n=range(2, 31), deep=range(2, 37)),
        source="§4",
    )
    spec.table("winners")(recorded_winners)
