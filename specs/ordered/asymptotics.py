"""Corollary 1.12: the longest game, squeezed between the lower bound and the upper."""

from zeckproof.prelude import *

from .logarithm import at, is_floor_log
from .lower_bound import LOWER_BY_LOG, lower_form
from .notation import ell, logic, n
from .upper_bounds import QUARTER_BY_LOG, against_exact_lengths, no_game_exceeds, quarter_form


@define
def some_game_lasts(n: Int, moves: Real, *, G: Lists) -> Bool:
    """M(n) ≥ moves."""
    return logic.finishes(ones(n), G) & (length(G) >= moves)


from_below = lemma("M(n) ≥ n²/2 − ℓn − n", implies(is_floor_log(ell, n), some_game_lasts(n, LOWER_BY_LOG)))
from_above = no_game_exceeds("M(n) is at most the quarter bound", QUARTER_BY_LOG, is_floor_log(ell, n))


def is_squeezed(size: int, longest: int) -> bool:
    return bool(at(LOWER_BY_LOG, size) <= longest <= at(QUARTER_BY_LOG, size))


def claims(spec: Game) -> None:
    spec.state(
        "asymptotics",
        """M(n) lies between n²/2 − ℓn − n and n²/2 − ℓn/4 + 13n/2, where ℓ = ⌊log_φ n⌋. So M(n) ~ n²/2, and
        n²/2 − M(n) = Θ(n log n).""",
        source="Corollary 1.12",
        latex=r"M(n) \sim \frac{n^2}{2}, \quad \frac{n^2}{2} - M(n) = \Theta(n \log n)",
        by=[from_below, from_above],
        depends_on="index-is-logarithm",
        support=[lower_form, quarter_form, against_exact_lengths(is_squeezed)],
    )
