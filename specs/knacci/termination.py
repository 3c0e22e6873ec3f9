"""Games end. Theorems 1.3 and 1.5 carry over to the ordered games, with the same monovariant."""

from zeckproof.prelude import *

from .notation import G, P, n

weight = total("weight", lambda i: i + 1)


def multisets_terminate(game: Game) -> Lemma:
    """For every member but k = 2, c = 1, where splitting twos keeps the weight."""
    return game.theorem(
        "terminates",
        "Every game ends: it lasts no longer than the total weight of its start, where index i weighs i + 1.",
        implies(valid(P) & game.logic.plays(P, G), length(G) <= weight(P)),
        source="arXiv:1809.04883",
    )


def lists_terminate(game: Game) -> Lemma:
    logic = game.logic
    return game.theorem(
        "terminates",
        "Every game ends: from any position P it lasts at most f(P) − value(P) moves, where f adds the prefix sums.",
        implies(valid(P) & logic.plays(P, G), length(G) <= logic.sequence.prefix_sums(P, 0) - logic.value(P)),
        source="Theorem 1.3, carried over",
        new=True,
    )


def longest_game_bound(game: Game) -> Lemma:
    return game.theorem(
        "longest-game-bound",
        "M(n) ≤ n(n − 1)/2: no game from n ones lasts longer.",
        implies((n >= 1) & game.logic.plays(ones(n), G), 2 * length(G) <= n * (n - 1)),
        source="Theorem 1.5, carried over",
        new=True,
        latex=r"M(n) \leq \frac{n(n-1)}{2}",
    )
