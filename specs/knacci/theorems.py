"""What holds of the ordered game for every k ≥ 2 and c ≥ 1 at once."""

from typing import NamedTuple

from zeckproof.prelude import *

from .general import can_last, finishes, greedy, in_the_family, move, plays, prefix_sums, value
from .notation import G, P, Q, c, k, n


@define
def opening(n: Int, c: Int) -> Int:
    """The sum of 1 + n − (c + 1)·j over 1 ≤ j ≤ n/(c + 1): the term j = 1, then the same sum for n − (c + 1)."""
    return if_((c < 0) | (n < c + 1), 0, 1 + n - (c + 1) + opening(n - (c + 1), c))


class Theorems(NamedTuple):
    conserve_value: Lemma
    monovariant: Lemma
    terminate: Lemma
    end_greedy: Lemma
    have_long_games: Lemma


def claims(spec: Spec) -> Theorems:
    every = "In the ordered game, for every k ≥ 2 and c ≥ 1:"
    conserve_value = spec.theorem(
        "all-conserve-value",
        f"{every} every move keeps the total value, and every index stays at least 1.",
        implies(
            in_the_family & move(P, Q, k, c),
            (value(Q, k, c) == value(P, k, c)) & implies(valid(P), valid(Q)),
        ),
        new=True,
    )
    monovariant = spec.theorem(
        "all-have-a-monovariant",
        f"{every} a game from any position P lasts at most f(P) − value(P) moves, where f adds the prefix sums.",
        implies(in_the_family & plays(P, G, k, c), length(G) <= prefix_sums(P, 0, k, c) - value(P, k, c)),
        source="Theorem 1.3, carried over",
        new=True,
    )
    terminate = spec.theorem(
        "all-terminate",
        f"{every} no game from n ones is longer than n(n − 1)/2.",
        implies(in_the_family & (n >= 1) & plays(ones(n), G, k, c), 2 * length(G) <= n * (n - 1)),
        source="Theorem 1.5, carried over",
        new=True,
        latex=r"M(n) \leq \frac{n(n-1)}{2}",
    )
    end_greedy = spec.theorem(
        "all-end-greedy",
        f"{every} every finished game, from any position, ends at the greedy decomposition of its value, "
        "in ascending order.",
        implies(
            in_the_family & valid(P) & finishes(P, G, k, c),
            (end(P, G) == greedy(value(P, k, c), k, c)) & ascending(end(P, G)),
        ),
        source="Theorem 1.3, carried over",
        new=True,
    )
    have_long_games = spec.theorem(
        "all-have-long-games",
        f"{every} some finished game from n ones has at least the sum of 1 + n − (c + 1)·j moves, "
        "over 1 ≤ j ≤ n/(c + 1). That sum is at least n(n − c)/(2c + 2).",
        implies(
            in_the_family & (n >= 1),
            can_last(ones(n), opening(n, c), k, c) & (2 * (c + 1) * opening(n, c) >= n * (n - c)),
        ),
        new=True,
        latex=r"M(n) \geq \frac{n(n-c)}{2(c+1)}",
    )
    return Theorems(conserve_value, monovariant, terminate, end_greedy, have_long_games)
