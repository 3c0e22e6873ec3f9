"""Corollary 1.12: the longest game, squeezed between the lower bound and the upper."""

from zeckproof.prelude import *

from .decomposition import largest_term
from .lower_bound import LOWER, lower_form
from .notation import logic, m, n
from .upper_bounds import QUARTER, against_exact_lengths, at, no_game_exceeds, up_to_linear


@define
def some_game_lasts(n: Int, moves: Real, *, G: Lists) -> Bool:
    """M(n) ≥ moves."""
    return logic.finishes(ones(n), G) & (length(G) >= moves)


from_below = lemma("M(n) ≥ n²/2 − mn", implies(largest_term(m, n), some_game_lasts(n, LOWER)))
from_above = no_game_exceeds("M(n) is at most the quarter bound", QUARTER)


def claims(spec: Game) -> None:
    spec.state(
        "asymptotics",
        """M(n) lies between n²/2 − n·log_φ n − O(n) and n²/2 − (n·log_φ n)/4 + O(n). In other words M(n) ~ n²/2, and
        n²/2 − M(n) = Θ(n log n).""",
        source="Corollary 1.12",
        latex=r"M(n) \sim \frac{n^2}{2}, \quad \frac{n^2}{2} - M(n) = \Theta(n \log n)",
        by=[from_below, from_above, lower_form, up_to_linear(from_above, n**2 / 2 - m * n / 4)],
        depends_on="index-is-logarithm",
        support=against_exact_lengths(lambda size, longest: at(LOWER, size) <= longest <= at(QUARTER, size)),
    )
