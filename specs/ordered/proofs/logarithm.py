from typing import Any

from zeckproof.prelude import *

from ..decomposition import largest_term
from ..game import F
from ..logarithm import between_powers, floor_log_exists, index_is_near, is_floor_log, phi, phi_to
from ..notation import ell, lgs, logic, m, n
from .decomposition import first_terms, monotone, positive, recurrence

x, y, z = variables("x y z", REAL)
power = definition(phi_to)

# Each nonlinear step stands alone, over the reals.
phi_bounds = lemma("φ lies between 1.6 and 1.625", (5 * phi > 8) & (8 * phi < 13))
_golden = lemma("φ² = φ + 1", implies((y == phi * x) & (z == phi * y), z == y + x))

_powers_recur = lemma(
    "the powers of φ obey the recurrence", implies(m >= 0, phi_to(m + 2) == phi_to(m + 1) + phi_to(m))
).follows_from(power(m=m + 2), power(m=m + 1), _golden(x=phi_to(m), y=phi_to(m + 1), z=phi_to(m + 2)))
_first_powers = lemma("the first powers of φ", (phi_to(0) == 1) & (phi_to(1) > 1) & (phi_to(1) < 2)).follows_from(
    power(m=0), power(m=1), phi_bounds()
)

_sandwich = lemma(
    "F(m) lies between φ^(m − 1) and φ^m", implies(m >= 1, (phi_to(m - 1) <= F(m)) & (F(m) <= phi_to(m)))
).by(
    [first_terms(), _first_powers(), recurrence(i=m - 2), _powers_recur(m=m - 2), _powers_recur(m=m - 3)],
    induct=m,
    cases=[{m: m - 2}],
)
between_powers.follows_from(_sandwich(), _sandwich(m=m + 1))

_top = F.largest(n)
_floor_log = definition(is_floor_log)
floor_log_exists.follows_from(
    [logic.greedy.largest_fits(), between_powers(m=_top), _floor_log(k=if_(n < phi_to(_top), _top - 1, _top))]
)

# F(ℓ) ≤ φ^ℓ ≤ n < φ^(ℓ + 1) ≤ F(ℓ + 2).
_between_terms = lemma(
    "n lies between F(ℓ) and F(ℓ + 2)",
    implies(is_floor_log(ell, n), all_of(n >= 1, ell >= 0, (ell == 0) | (F(ell) <= n), n < F(ell + 2))),
).follows_from([_floor_log(k=ell), _sandwich(m=ell), _sandwich(m=ell + 2), _first_powers(), positive(i=ell)])
index_is_near.follows_from([_between_terms(), monotone(i=m + 1, j=ell), monotone(i=ell + 2, j=m)])


# From a bound in m to one in ℓ. The solvers stumble over products of integers among the reals. So the arithmetic is
# done with real variables for mn and ℓn, and what is left for the products themselves is logic.

mn, ell_n = variables("mn ell_n", REAL)


@define
def just_below(x: Real, y: Real, z: Real) -> Bool:
    return (x >= 0) & (x <= y) & (y <= x + z)


_are_near = just_below(ell * n, _top * n, n)
_products = lemma(
    "mn lies between ℓn and ℓn + n", implies(is_floor_log(ell, n), largest_term(_top, n) & _are_near)
).follows_from([_between_terms(), logic.greedy.largest_fits(), index_is_near(m=_top), unfold(_are_near)])


def carry_over(known: Lemma, known_bound: Term, wanted: Lemma, wanted_bound: Term, *hints: Hint) -> None:
    """Prove `wanted` from `known`. Their bounds are given again, in the variables `mn` and `ell_n`."""
    arithmetic = lemma(
        f"from m to ℓ, for “{wanted.name}”", implies(just_below(ell_n, mn, n) & known_bound, wanted_bound)
    ).by(hints)
    wanted.follows_from([known(m=_top), _products(), arithmetic(mn=_top * n, ell_n=ell * n)])
    is_met_at_two(wanted, G=[[2]])


# No search can show that a premise with √5 in it is met, so each bound is given the game on 2.
_log_of_two = lemma("⌊log_φ 2⌋ = 1", is_floor_log(1, 2)).by(
    [_floor_log(k=1, n=2), _first_powers(), _sandwich(m=2), _powers_recur(m=0)], depth=0
)
_game_on_two = lemma(
    "the game on 2", largest_term(lift(2), lift(2)) & logic.finishes(ones(2), [[2]]) & lgs.finishes(ones(2), [[2]])
).by_evaluation()


def is_met_at_two(stated: Lemma, **values: Any) -> None:
    stated.example(_log_of_two(), _game_on_two(), n=2, ℓ=1, **values)


is_met_at_two(index_is_near, m=2)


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
largest_term_share = lemma(
    "the largest term is at least n/φ", implies(largest_term(m, n), (phi - 1) * n <= F(m))
).follows_from(_ratio(), phi_bounds(), scaled(x=n, y=phi * F(m), z=phi - 1))
