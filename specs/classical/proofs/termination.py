from zeckproof.prelude import *

from ...ordered.game import F, i
from ..notation import G, P, Q, logic, m, move, n, plays, value, x, y
from ..termination import (
    can_stay,
    length_bound,
    linear_bound,
    never_rises,
    phi,
    power,
    root,
    root_sum_decreases,
    terminates,
    weight,
)

u, v = variables("u v", REAL)

never_rises.by(logic.each_rule())
can_stay.by(logic.each_rule())

# Each nonlinear step stands alone, over the reals.
_product = lemma("a product of non-negative numbers", implies((x >= 0) & (y >= 0), x * y >= 0))
_square = lemma("a square is positive", implies(x != 0, x * x > 0))
_means = lemma(
    "the mean of two different numbers is below their quadratic mean",
    implies((y >= 0) & (u != v) & (u * u + v * v <= 2 * y * y), u + v < 2 * y),
).by(_square(x=u - v), _product(x=u + v - 2 * y, y=u + v + 2 * y))
_squares = lemma(
    "a sum is at least the root of its squares",
    implies((u >= 0) & (v >= 0) & (y * y <= u * u + v * v) & (u * v > 0), y < u + v),
).by(_product(x=y - u - v, y=y + u + v))
_merging = lemma("roots under a merge", implies(i >= 1, root(i + 2) < root(i) + root(i + 1))).by(
    _squares(u=sqrt(i), v=sqrt(i + 1), y=sqrt(i + 2))
)
_splitting = lemma(
    "roots under a split", implies((m >= 0) & (m < n) & (m + n <= 2 * i), root(m) + root(n) < 2 * root(i))
).by(_means(u=sqrt(m), v=sqrt(n), y=sqrt(i)))
_merging_ones = lemma("roots under merging ones", root(2) < 2 * root(1))
root_sum_decreases.by(
    logic.each_rule(_merging(), _splitting(m=i - 2, n=i + 1), _merging_ones(), _splitting(m=1, n=3, i=2), opaque=[root])
)

_falls = lemma("every move lowers the weight", implies(move(P, Q), weight(Q) < weight(P))).by(logic.each_rule())
_spent = lemma(
    "a game lowers the weight by at least its length", implies(plays(P, G), length(G) <= weight(P) - weight(end(P, G)))
).by_induction_on_the_game(_falls(Q=head(G)), opaque=[move, weight])
_left = lemma(
    "a position with a term weighs 3 or more",
    implies(valid(P), (weight(P) >= 0) & ((value(P) == 0) | (weight(P) >= 3))),
).by(induct=P, opaque=[F.function])

terminates.by(_spent(), logic.games_conserve(), _left(P=end(P, G)))
linear_bound.by(
    [_spent(P=ones(n)), logic.games_conserve(P=ones(n)), _left(P=end(ones(n), G))],
    [of_copies(weight)(), of_copies(value)(), valid_copies(x=1), logic.sequence.first_terms()],
)

_three_more = lemma(
    "three factors y against one factor x",
    implies(
        (y >= 1) & (y * y * y <= x) & (u >= 0) & (u <= v),
        all_of(u <= x * v, y * u <= x * v, y * (y * u) <= x * v, y * (y * (y * u)) <= x * v),
    ),
)
_positive = lemma("a power is positive", implies(y >= 1, power(y, m) >= 1)).by(induct=m)
_cubes = lemma(
    "if y³ ≤ x, then y to the 3n is at most x to the n",
    implies((y >= 1) & (y * y * y <= x) & (n >= 0) & (m <= 3 * n), power(y, m) <= power(x, n)),
).by(
    [_three_more(u=power(y, m - 3), v=power(x, n - 1)), _positive(m=m - 3), definition(power)()],
    [definition(power)(x=y, n=m - less) for less in range(4)],
    induct=n,
    cases=[{n: n - 1, m: m - 3}],
)
_base = (2 * n * sqrt(5) + 1) / 2
_large = lemma("n√5 + 1/2 is at least φ³ from n = 2 on", implies(x >= 2, (phi >= 1) & (phi * phi * phi <= x * sqrt(5))))
length_bound.by(
    [linear_bound(), _large(x=n), _cubes(y=phi, x=_base, m=length(G)), _positive(y=_base, m=n)],
    definition(power)(x=phi, n=length(G)),
)
