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
from .logarithm import log_phi
from .notation import G, lgs, lgs_ends, logic, m, n, plays

kappa = (5 + sqrt(5)) / 10  # φ/√5
SIZES = (10**3, 10**4, 10**5, 10**6)


def bounds(kappa: Any, n: Any, m: Any) -> tuple[Any, Any]:
    """What M(n) lies between, for F(m) ≤ n < F(m + 1): as terms for the proof, or as numbers to compare with."""
    middle = n * n / 2 - kappa * (m * n)
    return middle - 5 * n, middle + 13 * n


LOWER, UPPER = bounds(kappa, n, m)

none_above = lemma(
    "no game outlasts n²/2 − (φ/√5)·m·n + 13n", implies(largest_term(m, n) & plays(ones(n), G), length(G) <= UPPER)
)
lgs_not_below = lemma(
    "the LGS lasts at least n²/2 − (φ/√5)·m·n − 5n moves",
    implies(
        largest_term(m, n),
        lgs_ends(ones(n)) & implies(lgs.finishes(ones(n), G), logic.finishes(ones(n), G) & (length(G) >= LOWER)),
    ),
)


FORM = n**2 / 2 - kappa * m * n
from_above = asymptotic(none_above, implies(plays(ones(n), G), length(G) <= FORM), n=n, log=log_phi)
from_below = asymptotic(lgs_not_below, implies(lgs.finishes(ones(n), G), length(G) >= FORM), n=n, log=log_phi)


@cache
def lgs_moves(n: int) -> int:
    return game.count_moves(n, LGS)


def within_the_bounds(n: int) -> object:
    lower, upper = bounds((5 + 5**0.5) / 10, n, F.greedy(n)[-1])
    return lower <= lgs_moves(n) <= upper


def slope_fits() -> object:
    """Whether (n²/2 − LGS(n))/n rises against log_φ n with a slope between 0.71 and 0.73."""
    logarithms = [log(n, (1 + 5**0.5) / 2) for n in SIZES]
    slope = linear_regression(logarithms, [n / 2 - lgs_moves(n) / n for n in SIZES]).slope
    return observed(0.71 < slope < 0.73, slope=round(slope, 4))


def claims(spec: Game) -> None:
    spec.state(
        "sharp-constant",
        """n²/2 − M(n) = (φ/√5)·n·log_φ n + O(n), where φ/√5 = 0.7236…. Explicitly, if F(m) ≤ n < F(m + 1), no game
        lasts more than n²/2 − (φ/√5)·m·n + 13n moves, and the LGS lasts at least n²/2 − (φ/√5)·m·n − 5n.""",
        by=[none_above, lgs_not_below, from_above, from_below],
        depends_on="index-is-logarithm",
        support=[
            exhaustive(within_the_bounds, n=[*range(1, 31), *SIZES]),
            exhaustive(slope_fits),
        ],
        source="Remark 3.1; AblemanMosaic/cbmd-open-research",
        new=True,
        latex=r"M(n) = \frac{n^2}{2} - \frac{\varphi}{\sqrt{5}}\, n \log_\varphi n + O(n)",
    )
