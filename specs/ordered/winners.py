"""Section 4: who wins."""

import json
from pathlib import Path
from typing import Any

from zeckproof.prelude import *

from .game import game
from .notation import a, n, p

NO_WINNER = """Three ones in a row can become 1, 2 in one move, by merging the last two. They can also become 1, 2 in
two moves, by way of 2, 1. So two opponents who move one after the other can choose who is to move in the position
that results. A player can force a win from one position in at most one seat, since otherwise two different players
could each force a win. So no player can force a win where two opponents are to move and three ones stand in a row.

That settles every player but the first two. No move takes more than two ones, so a move from seven ones in a row
leaves three in a row, and two opponents follow. That settles player 1 for n ≥ 7. Against player 2, player 1 merges
the last two ones, which leaves seven in a row if n ≥ 9.

For the first two players, the games on 3 ≤ n ≤ 8 are played out by machine, and are not given here."""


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

    nobody_wins = spec.no_winner(
        "no-winner-among-many",
        "Among p ≥ 3 players nobody can force a win, for every n ≥ 3.",
        from_n=3,
        new=True,
        sketch=NO_WINNER,
    )
    spec.theorem(
        "all-but-one-win",
        "Among p ≥ 3 players, an alliance of all but one can force a win, for every n ≥ 3.",
        implies((p >= 3) & (a >= 1) & (a <= p) & (n >= 3), spec.logic.forces(ones(n), everyone_but(a, p), p)),
        new=True,
        sketch="Of two sides, one can force a win, since every game ends. The lone player cannot.",
    ).follows_from(nobody_wins(), spec.logic.teams.the_others_win(P=ones(n), s=1), valid_copies(x=1))
