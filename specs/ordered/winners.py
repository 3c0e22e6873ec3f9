"""Section 4: who wins."""

from zeckproof import observed

from .game import game


@game.claim(n=range(2, 19), deep=range(2, 26), source="§4")
def winners(n: int) -> object:
    """Player 1 wins, except at n = 18. The paper reports this for 2 ≤ n ≤ 25."""
    winner = game.winner(n)
    return observed(winner == (2 if n == 18 else 1), winner=winner)
