from zeckproof.prelude import *

from ..decomposition import largest_term
from ..game import F
from ..logarithm import between_powers, phi, phi_to
from ..notation import m, n
from .decomposition import first_terms, recurrence

x, y, z = variables("x y z", REAL)
power = definition(phi_to)

# Each nonlinear step stands alone, over the reals.
phi_bounds = lemma("φ lies between 1.6 and 1.625", (5 * phi > 8) & (8 * phi < 13))
_golden = lemma("φ² = φ + 1", implies((y == phi * x) & (z == phi * y), z == y + x))

_powers_recur = lemma(
    "the powers of φ obey the recurrence", implies(m >= 0, phi_to(m + 2) == phi_to(m + 1) + phi_to(m))
).by(power(m=m + 2), power(m=m + 1), _golden(x=phi_to(m), y=phi_to(m + 1), z=phi_to(m + 2)))
_first_powers = lemma("the first powers of φ", (phi_to(0) == 1) & (phi_to(1) > 1) & (phi_to(1) < 2)).by(
    power(m=0), power(m=1), phi_bounds()
)

_sandwich = lemma(
    "F(m) lies between φ^(m − 1) and φ^m", implies(m >= 1, (phi_to(m - 1) <= F(m)) & (F(m) <= phi_to(m)))
).by(
    [first_terms(), _first_powers(), recurrence(i=m - 2), _powers_recur(m=m - 2), _powers_recur(m=m - 3)],
    induct=m,
    cases=[{m: m - 2}],
)
between_powers.by(_sandwich(), _sandwich(m=m + 1))


def _small(x: Term) -> Term:
    return (-1 <= x) & (x <= 1)


def _error(m: Term) -> Term:
    return F(m + 1) - phi * F(m)


_next_error = lemma(
    "each error in the ratio φ is 1 − φ times the last", implies(z == x + y, z - phi * y == (1 - phi) * (y - phi * x))
)
_small_product = lemma("a product of small numbers is small", implies(_small(x) & _small(y), _small(x * y)))
_ratio = lemma("F(m + 1) is within 1 of φ·F(m)", implies(m >= 1, _small(_error(m)))).by(
    [first_terms(), phi_bounds(), recurrence(i=m - 1)],
    [_next_error(x=F(m - 1), y=F(m), z=F(m + 1)), _small_product(x=1 - phi, y=_error(m - 1))],
    induct=m,
)
scaled = lemma("multiplying an inequality", implies((x <= y) & (z >= 0), z * x <= z * y))
largest_term_share = lemma("the largest term is at least n/φ", implies(largest_term(m, n), (phi - 1) * n <= F(m))).by(
    _ratio(), phi_bounds(), scaled(x=n, y=phi * F(m), z=phi - 1)
)
