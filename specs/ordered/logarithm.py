"""From an explicit bound to its asymptotic form.

The kernel has no logarithm. A bound mentions instead the index m with `largest_term(m, n)`, and the claim here shows
that m is within 1 of log_φ n. So in an asymptotic form, m stands for log_φ n.
"""

from zeckproof.prelude import *

from .decomposition import largest_term
from .notation import logic, m, n

phi = (1 + sqrt(5)) / 2


@define
def phi_to(m: Int) -> Real:
    """φ to the power m ≥ 0."""
    return if_(m <= 0, 1, phi * phi_to(m - 1))


BELOW, ABOVE = phi_to(m - 1), phi_to(m + 1)

between_powers = lemma("n lies between two powers of φ", implies(largest_term(m, n), (BELOW <= n) & (n < ABOVE)))

log_phi = logarithm(between_powers, base=phi, exists=logic.greedy.largest_fits)


def claims(spec: Game) -> None:
    spec.state(
        "index-is-logarithm",
        "If F(m) ≤ n < F(m + 1), then φ^(m − 1) ≤ n < φ^(m + 1). So m is within 1 of log_φ n.",
        source="proofs of Theorems 1.10 and 1.11",
        latex=r"F_m \leq n < F_{m+1} \Rightarrow |m - \log_\varphi n| \leq 1",
        by=[between_powers, log_phi],
    )
