"""How long a game can last: the published bounds, and the strategies that come near them."""

from functools import cache

from zeckproof.prelude import *

from ..ordered.game import F
from .game import game
from .notation import G, logic, n

allowance = total("allowance", lambda i: F(i + 2) - i - 2)
finished = (n >= 1) & logic.finishes(ones(n), G)

sharp_bound = lemma("the sharp bound", implies(finished, length(G) <= allowance(F.greedy(n))))
three_n_bound = lemma("the bound of about 3n", implies(finished, length(G) <= 3 * n - 3 * logic.Z(n) - logic.IZ(n) + 1))


def lengths_from(start: Position) -> set[int]:
    @cache
    def lengths(position: Position) -> set[int]:
        return {1 + rest for move in game.moves(position) for rest in lengths(move.next)} or {0}

    return lengths(start)


def claims(spec: Game) -> None:
    spec.state(
        "three-n-bound",
        """No finished game on n is longer than 3n − 3·Z(n) − IZ(n) + 1, where Z(n) counts the terms of the Zeckendorf
        decomposition and IZ(n) adds their indices.""",
        source="arXiv:2006.16457",
        by=three_n_bound,
    )
    spec.state(
        "sharp-bound",
        "No finished game on n is longer than the sum of F(i + 2) − i − 2 over the indices i of its decomposition.",
        source="arXiv:2009.09510",
        by=sharp_bound,
    )

    @spec.claim(n=range(1, 31), deep=range(1, 61), source="arXiv:2210.11038")
    def every_length_occurs(n: int) -> bool:
        """Every length from the shortest to the longest is that of some game."""
        return lengths_from(game.start(n)) == set(range(game.shortest(n), game.longest(n) + 1))

    @spec.claim(n=range(1, 36), deep=range(1, 151), source="arXiv:2006.16457")
    def split_smallest_is_longest(n: int) -> object:
        """No game is longer than the one that splits whenever it can, and always moves at the smallest index."""
        moves = {name: len(game.play(n, name)) for name in game.strategies}
        return observed(moves["split-smallest"] == game.longest(n), **moves)
