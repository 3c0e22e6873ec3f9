"""Zeckendorf's theorem, and the position at which every game ends."""

from zeckproof.prelude import *

from .game import F, game
from .notation import G, P, can_move, logic, n, value


@define
def spaced(P: List) -> Bool:
    """The indices ascend, and no two are equal or consecutive."""
    return empty(P) | empty(tail(P)) | ((head(P) + 2 <= head(tail(P))) & spaced(tail(P)))


def largest_term(m: Term, n: Term) -> Term:
    """F(m) is the largest term that is at most n."""
    return (m >= 1) & (F(m) <= n) & (n < F(m + 1))


zeckendorf, Z = F.decomposition, logic.Z  # the greedy decomposition of n, and the number of its terms

existence = lemma(
    "the greedy terms are non-consecutive and add up to n",
    implies(n >= 0, valid(zeckendorf(n)) & spaced(zeckendorf(n)) & (value(zeckendorf(n)) == n)),
)
uniqueness = lemma(
    "any non-consecutive terms are the greedy terms of their sum",
    implies(valid(P) & spaced(P), P == zeckendorf(value(P))),
)


only_final_position = lemma(
    "only the Zeckendorf decomposition has no move",
    implies(valid(P), ~can_move(P) == (P == zeckendorf(value(P)))),
)
games_end_there = lemma(
    "a finished game ends at the Zeckendorf decomposition",
    implies(valid(P) & logic.finishes(P, G), end(P, G) == zeckendorf(value(P))),
)


def ends_at_the_decomposition(size: int, moves: list[Move]) -> bool:
    last = moves[-1].next if moves else game.position(size)
    return bool(last == F.greedy(size) == evaluate(zeckendorf(size)))


def claims(spec: Game) -> None:
    spec.state(
        "zeckendorf-theorem",
        "Each n ≥ 1 is a sum of distinct, non-consecutive terms F(i) in exactly one way.",
        source="§1.1",
        latex=r"n = F_{i_1} + \cdots + F_{i_k}, \quad i_1 \geq 1, \quad i_{j+1} \geq i_j + 2",
        by=[existence, uniqueness],
    )
    spec.state(
        "final-position",
        """A position has no move exactly when it is the ascending Zeckendorf decomposition of its value.
        So every finished game ends there.""",
        source="Theorem 1.3",
        latex=r"(i_1, \ldots, i_k) \mathrm{\ has\ no\ move} \quad \Leftrightarrow "
        r"i_{j+1} \geq i_j + 2 \mathrm{\ for\ all\ } j",
        by=[only_final_position, games_end_there],
        support=sampled_games(game, ends_at_the_decomposition, largest=30, examples=30),
    )
