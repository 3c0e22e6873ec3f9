"""From an explicit bound to its asymptotic form.

The kernel has no logarithm. A bound mentions instead the index m with `largest_term(m, n)`, and the claim here shows
that m is within 1 of log_φ n. A claim that uses `leading_terms` or `shortfall` depends on `index-is-logarithm`.
"""

from collections.abc import Iterator
from typing import Any

from zeckproof.prelude import *

from .decomposition import largest_term
from .notation import m, n

Equations = Iterator[tuple[str, Any, Any]]

phi = (1 + sqrt(5)) / 2


@define
def phi_to(m: Int) -> Real:
    """φ to the power m ≥ 0."""
    return if_(m <= 0, 1, phi * phi_to(m - 1))


BELOW, ABOVE = phi_to(m - 1), phi_to(m + 1)

between_powers = lemma("n lies between two powers of φ", implies(largest_term(m, n), (BELOW <= n) & (n < ABOVE)))


def golden_ratio() -> Any:
    import sympy

    return (1 + sympy.sqrt(5)) / 2


def log_phi(x: Any) -> Any:
    import sympy

    return sympy.log(x) / sympy.log(golden_ratio())


def take_logarithms(defined: Any, below: Any, above: Any, m: Any) -> Equations:
    import sympy

    def as_power(expression: Any) -> Any:
        return expression.replace(below.func, lambda exponent: golden_ratio() ** exponent)

    for case, value in (("0", 0), ("a positive exponent", sympy.Symbol("k", integer=True, positive=True))):
        left, right = (as_power(side.subs(m, value)) for side in defined.args)
        yield f"the powers of φ obey the definition of phi_to at {case}", left, right
    yield "log_φ is increasing", sympy.sign(log_phi(2)), 1
    yield "log_φ n is at least m − 1", sympy.expand_log(log_phi(as_power(below))), m - 1
    yield "log_φ n is below m + 1", sympy.expand_log(log_phi(as_power(above))), m + 1


def leading_terms(bound: Any, n: Any, m: Any) -> Any:
    """A sympy expression in n and m, as one in n alone that differs from it by O(n).

    m becomes log_φ n + θ and ⌊x⌋ becomes x − θ, each θ a new unknown with |θ| ≤ 1. A term is dropped if it is O(n)
    whatever those are. Any other term stays, θ and all, so that no comparison with a function of n can succeed.
    """
    import sympy

    bounded: list[Any] = []

    def theta() -> Any:
        bounded.append(sympy.Symbol(f"θ{len(bounded) + 1}", real=True))
        return bounded[-1]

    def is_linear(term: Any) -> bool:
        size, rest = term.as_independent(*bounded, as_Add=False)
        known = size.free_symbols <= {n} and rest.free_symbols <= set(bounded) and rest.is_polynomial(*bounded)
        return bool(known and sympy.limit(size / n, n, sympy.oo).is_finite)

    smooth = bound.replace(sympy.floor, lambda x: x - theta()).subs(m, log_phi(n) + theta())
    return sympy.Add(*(term for term in sympy.Add.make_args(sympy.expand(smooth, log=False)) if not is_linear(term)))


def shortfall(bound: Any, n: Any, m: Any) -> Any:
    """The limit of (n²/2 − bound)/(n·log_φ n). If it is c, the bound is n²/2 − c·n·log_φ n + o(n log n)."""
    import sympy

    return sympy.limit(sympy.expand((n**2 / 2 - leading_terms(bound, n, m)) / (n * log_phi(n)), log=False), n, sympy.oo)


def claims(spec: Game) -> None:
    spec.state(
        "index-is-logarithm",
        "If F(m) ≤ n < F(m + 1), then φ^(m − 1) ≤ n < φ^(m + 1). So m is within 1 of log_φ n.",
        source="proofs of Theorems 1.10 and 1.11",
        latex=r"F_m \leq n < F_{m+1} \Rightarrow |m - \log_\varphi n| \leq 1",
        by=[between_powers, algebra(take_logarithms, of=(definition(phi_to).statement, BELOW, ABOVE, m))],
    )
