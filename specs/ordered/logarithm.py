"""The logarithm in the bounds.

The kernel has no logarithm, but ⌊log_φ n⌋ is the ℓ for which φ^ℓ ≤ n < φ^(ℓ + 1). The proofs count with the index m of
the largest term that is at most n, and the claim here shows that m is ℓ or ℓ + 1.
"""

from typing import Any

from zeckproof.prelude import *

from .decomposition import largest_term
from .game import F
from .notation import ell, logic, m, n

phi = (1 + sqrt(5)) / 2


@define
def phi_to(m: Int) -> Real:
    """φ to the power m ≥ 0."""
    return if_(m <= 0, 1, phi * phi_to(m - 1))


@define
def is_floor_log(k: Int, n: Int) -> Bool:
    """k = ⌊log_φ n⌋."""
    return (k >= 0) & (phi_to(k) <= n) & (n < phi_to(k + 1))


between_powers = lemma(
    "n lies between two powers of φ", implies(largest_term(m, n), (phi_to(m - 1) <= n) & (n < phi_to(m + 1)))
)
index_is_near = lemma(
    "m is ℓ or ℓ + 1", implies(largest_term(m, n) & is_floor_log(ell, n), (ell <= m) & (m <= ell + 1))
)

_top = F.largest(n)
floor_log_exists = lemma("every n has an ℓ", implies(n >= 1, is_floor_log(if_(n < phi_to(_top), _top - 1, _top), n)))

# For the second opinion: sympy reads m as log_φ n + O(1), and so finds each asymptotic form without ℓ.
log_phi = logarithm(between_powers, base=phi, exists=logic.greedy.largest_fits)


def floor_log(size: int) -> int:
    """⌊log_φ size⌋, in integers, since √5 cannot be evaluated. Each power of φ is (a + b√5)/2."""
    exponent, a, b = 0, 1, 1  # a and b give the next power
    while a <= 2 * size and 5 * b**2 <= (2 * size - a) ** 2:
        exponent += 1
        a, b = (a + 5 * b) // 2, (a + b) // 2
    return exponent


def at(bound: Term, size: int) -> Any:
    """The value of a bound for n = size."""
    return evaluate(bound, {n: size, m: F.greedy(size)[-1], ell: floor_log(size)})


def claims(spec: Game) -> None:
    spec.state(
        "index-is-logarithm",
        """If F(m) ≤ n < F(m + 1), then φ^(m − 1) ≤ n < φ^(m + 1). So m is within 1 of log_φ n. Every n ≥ 1 has an ℓ
        with φ^ℓ ≤ n < φ^(ℓ + 1), which is ⌊log_φ n⌋, and m is ℓ or ℓ + 1.""",
        source="proofs of Theorems 1.10 and 1.11",
        latex=r"F_m \leq n < F_{m+1} \Rightarrow |m - \log_\varphi n| \leq 1",
        by=[between_powers, floor_log_exists, index_is_near],
        support=log_phi,
    )
