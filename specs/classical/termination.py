"""Games end: three sums over the indices, and what each does under a move."""

import math

from zeckproof.prelude import *

from ..ordered.game import split_twos
from .notation import G, P, Q, logic, move, n, plays


@define
def root(i: Int) -> Real:
    return sqrt(i)


index_sum = total("index_sum", lambda i: i)
root_sum = total("root_sum", root)
weight = total("weight", lambda i: if_(i <= 2, 2 * i + 1, 2 * i))

terminates = lemma("terminates", implies(valid(P) & plays(P, G), length(G) <= weight(P)))

never_rises = lemma("no move raises the index sum", implies(move(P, Q), index_sum(Q) <= index_sum(P)))
can_stay = lemma(
    "splitting twos keeps the index sum",
    implies(logic.only(anywhere(split_twos)).move(P, Q), index_sum(Q) == index_sum(P)),
)

root_sum_decreases = lemma("root-sum-decreases", implies(move(P, Q), root_sum(Q) < root_sum(P)))


phi = (1 + sqrt(5)) / 2


@define(measure=lambda x, n: n)
def power(x: Real, n: Int) -> Real:
    """x to the power n ≥ 0."""
    return if_(n <= 0, 1, x * power(x, n - 1))


linear_bound = lemma("no game is longer than 3(n − 1)", implies((n >= 1) & plays(ones(n), G), length(G) <= 3 * (n - 1)))
length_bound = lemma(
    "φ to the length of a game is at most (n√5 + 1/2)ⁿ",
    implies((n >= 1) & plays(ones(n), G), power(phi, length(G)) <= power((2 * n * sqrt(5) + 1) / 2, n)),
)


def claims(spec: Game) -> None:
    spec.state(
        "terminates",
        """Every game ends: it lasts no longer than the total weight of its start, where i weighs 2i, or 2i + 1 if i ≤
        2.""",
        by=terminates,
        source="the talk, “Games end”",
    )
    spec.state(
        "index-sum-never-rises",
        "The sum of the indices never rises. Splitting twos leaves it equal, so it is not a strict monovariant.",
        source="the talk, “Proof for Fibonacci Case”",
        latex=r"\sum_{i \in Q} i \leq \sum_{i \in P} i",
        by=[never_rises, can_stay],
    )
    spec.state(
        "root-sum-decreases",
        "The sum of the square roots of the indices falls with every move.",
        by=root_sum_decreases,
        source="the talk, “Games end”",
        latex=r"\sum_{i \in Q} \sqrt{i} < \sum_{i \in P} \sqrt{i}",
    )

    @spec.claim(inequality=range(1, 5), source="the talk, “Games end”", expect="refuted")
    def root_sum_as_printed(inequality: int) -> object:
        """The four inequalities as our transcription has them, with its lost minus signs put back:
        (√k + √k) − √(k + 2) < 0, 2√k − (√(k + 1) + √(k + 1)) < 0, 2√1 − √2 < 0 and 2√2 − (√3 + √1) < 0.
        At k = 3 only the second is true, and it does not describe a split."""
        k = 3  # the least index that splits
        added, subtracted = [((k, k), (k + 2,)), ((k, k), (k + 1, k + 1)), ((1, 1), (2,)), ((2, 2), (3, 1))][
            inequality - 1
        ]
        left_side = sum(map(math.sqrt, added)) - sum(map(math.sqrt, subtracted))  # none is within 0.09 of 0
        return observed(left_side < 0, k=k, left_side=round(left_side, 4))

    spec.state(
        "length-bound",
        """No game on n is longer than n·log_φ(n√5 + 1/2): φ to the power of its length is at most (n√5 + 1/2)ⁿ.
        Indeed none is longer than 3(n − 1).""",
        source="the talk, “Games Lengths: I”",
        latex=r"|G| \leq n \log_\varphi (n \sqrt{5} + 1/2)",
        by=[length_bound, linear_bound],
    )
