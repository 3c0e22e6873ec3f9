"""Moves keep the value, and every game ends at its greedy decomposition."""

from zeckproof.prelude import *

from .notation import G, P, Q


def conserves_value(game: Game) -> Lemma:
    logic = game.logic
    return game.theorem(
        "conserves-value",
        "Every move keeps the total value, and every index stays at least 1.",
        implies(logic.move(P, Q), (logic.value(Q) == logic.value(P)) & implies(valid(P), valid(Q))),
    )


def final_position(game: Game) -> Lemma:
    logic = game.logic
    position = valid(P) if game.ordered else valid(P) & ascending(P)  # a multiset is written in ascending order
    return game.theorem(
        "final-position",
        "Every finished game, from any position, ends at the greedy decomposition of its value, in ascending order.",
        implies(position & logic.finishes(P, G), end(P, G) == game.sequence.greedy(logic.value(P))),
        source="Theorem 1.3, carried over" if game.ordered else "arXiv:1809.04883",
        new=game.ordered,
    )
