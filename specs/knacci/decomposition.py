"""Every game ends at the greedy decomposition."""

from functools import cache

from zeckproof.prelude import *

from .notation import G, P, j


@cache
def greedy_terms(S: Recurrence, positive: Lemma) -> Function:
    @define(measure=lambda n, j, B: (j, n), because=[positive(i=j)])
    def take(n: Int, j: Int, B: List) -> List:
        """Take S(j) for as long as it fits in n, then S(j − 1), and so on, putting each in front of B."""
        return if_(j <= 0, B, if_(S(j) <= n, take(n - S(j), j, cons(j, B)), take(n, j - 1, B)))

    return take


def final_position(game: Game) -> Lemma:
    logic = game.logic
    take, total = greedy_terms(game.sequence, logic.sequence.positive), logic.value(P)
    position = valid(P) if game.ordered else valid(P) & ascending(P)  # a multiset is written in ascending order
    return game.theorem(
        "final-position",
        "Every finished game, from any position, ends at the greedy decomposition of its value, in ascending order.",
        # No term past S(n) fits in n, since S(j) ≥ j.
        implies(position & logic.finishes(P, G), end(P, G) == take(total, total, [])),
        source="Theorem 1.3, carried over" if game.ordered else "arXiv:1809.04883",
        new=game.ordered,
    )
