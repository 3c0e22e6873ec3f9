"""Runs too long to repeat, as they were written down. They are shown, and nothing is concluded from them."""

import json
from itertools import accumulate
from pathlib import Path
from typing import Any

from zeckproof import Game

PHI = (1 + 5**0.5) / 2
LISTED = 129  # OEIS A389618 has player 2's wins in the reversed game up to here
BLUE, GREY, PALE = "#0b5cad", "#555555", "#e9e7e0"


def recorded(game: str) -> dict[str, Any]:
    """The command, the hardware, and a row for each n from 1."""
    return dict(json.loads(Path(__file__).with_name("recorded.json").read_bytes())["runs"][game])


def _by_hundreds(game: str) -> list[dict[str, Any]]:
    run = recorded(game)
    hundreds = [run["rows"][first : first + 100] for first in range(0, len(run["rows"]), 100)]
    return [
        {
            "n": f"{rows[0]['n']} to {rows[-1]['n']}",
            "player_2_wins_at": ", ".join(str(row["n"]) for row in rows if row["winner"] == 2) or "none",
            "most_positions": rows[-1]["positions"],
            "command": run["command"],
            "hardware": run["hardware"],
        }
        for rows in hundreds
    ]


def show_reversed(spec: Game) -> None:
    @spec.table()
    def recorded_winners() -> list[dict[str, Any]]:
        """Who wins the reversed game, as recorded from a single long run. This report did not repeat it."""
        return _by_hundreds("reversed")

    @spec.figure()
    def recorded_share(figure: Any) -> str:
        """The share of the games on 1, 2, …, n that player 1 wins, beside its conjectured limit 1/φ. The winners were
        recorded from a single long run, and count towards no verdict."""
        wins = accumulate(row["winner"] == 1 for row in recorded("reversed")["rows"])
        shares = [won / n for n, won in enumerate(wins, 1)]
        figure.set_size_inches(5.6, 3.2)
        axes = figure.subplots()
        axes.axvspan(0, LISTED, color=PALE, label=f"in the OEIS, $n$ ≤ {LISTED}")
        axes.plot(range(10, len(shares) + 1), shares[9:], color=BLUE, label="recorded, not repeated here")
        axes.axhline(1 / PHI, color=GREY, linestyle="--", label=r"$1/\varphi$")
        axes.set(xlabel="$n$", ylabel="player 1's share", xlim=(0, len(shares)))
        axes.legend(loc="lower right")
        return f"It is {shares[LISTED - 1]:.3f} at n = {LISTED} and {shares[-1]:.3f} at n = {len(shares)}."


def show_accelerated(spec: Game) -> None:
    @spec.table()
    def recorded_winners() -> list[dict[str, Any]]:
        """Who wins the accelerated game, as recorded from a single long run. This report did not repeat it."""
        return _by_hundreds("accelerated")
