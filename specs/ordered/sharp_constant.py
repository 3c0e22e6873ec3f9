"""Beyond the paper: the constant that Remark 3.1 estimates is φ/√5.

AblemanMosaic/cbmd-open-research found it for the LGS, as the density of ones in a counter. The proof here is by a
potential instead, and it holds for the longest game because the LGS is longest.
"""

from functools import cache
from math import log
from statistics import linear_regression
from typing import Any

from zeckproof.prelude import *

from .decomposition import largest_term
from .game import LGS, F, game
from .logarithm import floor_log, is_floor_log, log_phi
from .lower_bound import lgs_lasts
from .notation import G, ell, lgs, m, n, plays

kappa = (5 + sqrt(5)) / 10  # φ/√5
SIZES = (10**3, 10**4, 10**5, 10**6)


def bounds(kappa: Any, n: Any, m: Any) -> tuple[Any, Any]:
    """What M(n) lies between, for F(m) ≤ n < F(m + 1): as terms for the proof, or as numbers to compare with."""
    middle = n * n / 2 - kappa * (m * n)
    return middle - 5 * n, middle + 13 * n


def bounds_by_log(kappa: Any, n: Any, ell: Any) -> tuple[Any, Any]:
    """The same for ℓ = ⌊log_φ n⌋, which may be 1 less than m."""
    middle = n * n / 2 - kappa * (ell * n)
    return middle - 6 * n, middle + 13 * n


LOWER, UPPER = bounds(kappa, n, m)
LOWER_BY_LOG, UPPER_BY_LOG = bounds_by_log(kappa, n, ell)

none_above = lemma(
    "no game outlasts n²/2 − (φ/√5)·m·n + 13n", implies(largest_term(m, n) & plays(ones(n), G), length(G) <= UPPER)
)
lgs_not_below = lemma(
    "the LGS lasts at least n²/2 − (φ/√5)·m·n − 5n moves", implies(largest_term(m, n), lgs_lasts(LOWER))
)
none_above_by_log = lemma(
    "no game outlasts n²/2 − (φ/√5)·ℓ·n + 13n",
    implies(is_floor_log(ell, n) & plays(ones(n), G), length(G) <= UPPER_BY_LOG),
)
lgs_not_below_by_log = lemma(
    "the LGS lasts at least n²/2 − (φ/√5)·ℓ·n − 6n moves", implies(is_floor_log(ell, n), lgs_lasts(LOWER_BY_LOG))
)

FORM = n**2 / 2 - kappa * m * n
from_above = asymptotic(none_above, implies(plays(ones(n), G), length(G) <= FORM), n=n, log=log_phi)
from_below = asymptotic(lgs_not_below, implies(lgs.finishes(ones(n), G), length(G) >= FORM), n=n, log=log_phi)


@cache
def lgs_moves(n: int) -> int:
    return game.count_moves(n, LGS)


def within_the_bounds(n: int) -> object:
    constant = (5 + 5**0.5) / 10
    both = bounds(constant, n, F.greedy(n)[-1]), bounds_by_log(constant, n, floor_log(n))
    return all(lower <= lgs_moves(n) <= upper for lower, upper in both)


def slope_fits() -> object:
    """Whether (n²/2 − LGS(n))/n rises against log_φ n with a slope between 0.71 and 0.73."""
    logarithms = [log(n, (1 + 5**0.5) / 2) for n in SIZES]
    slope = linear_regression(logarithms, [n / 2 - lgs_moves(n) / n for n in SIZES]).slope
    return observed(0.71 < slope < 0.73, slope=round(slope, 4))


def claims(spec: Game) -> None:
    spec.state(
        "sharp-constant",
        """n²/2 − M(n) = (φ/√5)·n·log_φ n + O(n), where φ/√5 = 0.7236…. Explicitly, with ℓ = ⌊log_φ n⌋, no game
        lasts more than n²/2 − (φ/√5)·ℓ·n + 13n moves, and the LGS lasts at least n²/2 − (φ/√5)·ℓ·n − 6n. The same holds
        with m for ℓ and 5n for 6n, where F(m) ≤ n < F(m + 1).""",
        by=[none_above_by_log, lgs_not_below_by_log, none_above, lgs_not_below],
        depends_on="index-is-logarithm",
        support=[
            from_above,
            from_below,
            exhaustive(within_the_bounds, n=[*range(1, 31), *SIZES]),
            exhaustive(slope_fits),
        ],
        source="Remark 3.1; AblemanMosaic/cbmd-open-research",
        new=True,
        latex=r"M(n) = \frac{n^2}{2} - \frac{\varphi}{\sqrt{5}}\, n \log_\varphi n + O(n)",
    )
