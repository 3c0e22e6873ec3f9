"""Follow the LGS in the counting game for as long as some index repeats.

All that time, `shortfall` = pairs − heaviest + (φ/√5)·height rises by at most 3/2 a move, and there are at most 6n
moves. It starts at about n²/2 − M(n). It ends where no index repeats, and there the pairs are O(n) and the height is
m·n − O(n), since the terms fall off geometrically from F(m).
"""

from zeckproof.prelude import *

from ..counting import after, heaviest, lgs_finishes, mass, mass_falls, none_longer, weight, without
from ..decomposition import largest_term
from ..game import F
from ..notation import G, P, m, n, value
from ..repetition import repeated
from ..sharp_constant import LOWER, UPPER, kappa, lgs_not_below, lgs_not_below_by_log, none_above, none_above_by_log
from ..upper_bounds import height, pile
from .counting import lgs_length
from .decomposition import at_most_doubles, first_terms, recurrence
from .exchange import optimal, preferred_is_optimal, top_split_is_preferred
from .heaviest import FOLDED, bellman, count_after, count_without, mass_without, one_if
from .inversions import ascending_has_none
from .lgs_counts import repeated_is_largest
from .logarithm import carry_over, ell_n, mn
from .pairs import (
    capped,
    capped_bounds,
    effect_of_a_move,
    first_piles,
    heaviest_at_most_pairs,
    pairs,
    scaled,
    scaled_adds,
    scaled_bounds,
    sequence,
    totals_without,
    unhindered,
)
from .potential import potential


def shortfall(P: Term) -> Term:
    return pairs(P) - heaviest(P) + scaled(height(P))


# Where no index repeats.


@define
def exceeds(P: List, m: Int, *, x: Int) -> Bool:
    """P is not a set of indices from 1 to m."""
    return count(x, P) > one_if((x >= 1) & (x <= m))


@define
def depth_below(m: Int, P: List) -> Int:
    """Σ (m − i)·F(i)."""
    return m * value(P) - height(P)


_rest = if_(count(m, P) >= 1, without(m, P), P)
_lower = lemma(
    "the depth below m, from that of the other terms below m − 1",
    depth_below(m, P) == depth_below(m - 1, _rest) + value(_rest),
).by(totals_without(y=m), opaque=[F.function, without, count, pairs])

_x = exceeds.witnesses[0](_rest, m - 1)
_geometric = lemma(
    "distinct terms fall off geometrically",
    implies(
        (m >= 0) & ~exceeds(P, m),
        all_of(value(P) <= F(m + 2), pairs(P) <= F(m + 3), depth_below(m, P) >= 0, depth_below(m, P) <= F(m + 3)),
    ),
).by(
    [witnessed(exceeds)(x=index) for index in (head(P), m, _x)],
    [definition(exceeds)(P=_rest, m=m - 1), count_without(x=_x, y=m), totals_without(y=m), _lower()],
    [capped_bounds(x=m, P=_rest), first_terms(), recurrence(i=m), recurrence(i=m + 1), sequence.positive(i=m)],
    [count_nonnegative(x=head(P), A=tail(P)), definition(depth_below)(m=0)],
    induct=m,
    cases=[{m: m - 1, P: _rest}],
    opaque=[F.function, pile, without, exceeds, depth_below, capped],
)


# While some index repeats.


@define
def hindered(P: List, *, x: Int) -> Bool:
    """Some index is below 1, or repeats otherwise than Lemma 1.9 allows."""
    alone = unhindered(P, x) & ((x < 5) | (count(x - 2, P) == 0))
    return if_(x < 1, count(x, P) >= 1, (count(x, P) >= 2) & ~alone)


_index = if_(count(1, P) >= 2, 1, repeated(P))
_next = after(P, _index, _index)
_folded = [*FOLDED, repeated, pairs, value, height, scaled, F.function]

_x = hindered.witnesses[0](_next)
_step = lemma(
    "the LGS splits an unhindered index, and leaves none hindered",
    implies(~hindered(P) & (_index >= 1), all_of(optimal(P, _index, _index), unhindered(P, _index), ~hindered(_next))),
).by(
    [top_split_is_preferred(), preferred_is_optimal(a=_index, b=_index)],
    [count_after(a=_index, b=_index, x=_x - below) for below in (0, 1, 2)],
    [witnessed(hindered)(x=_index), witnessed(hindered)(x=_x), repeated_is_largest(x=_x)],
    opaque=[*_folded, weight],
)

_fits = largest_term(m, n) & (value(P) == n)
_x = exceeds.witnesses[0](P, m)
_at_the_end = lemma(
    "where no index repeats, the shortfall is (φ/√5)·m·n + O(n)",
    implies(
        _fits & ~hindered(P) & (_index < 1),
        (shortfall(P) <= scaled(m * n) + 5 * n) & (100 * shortfall(P) >= 100 * scaled(m * n) - 365 * n),
    ),
).follows_from(
    [_geometric(), definition(exceeds)(), witnessed(hindered)(x=_x), repeated_is_largest(x=_x)],
    [totals_without(y=_x), capped_bounds(P=without(_x, P)), sequence.monotone(i=m + 1, j=_x)],
    definition(value)(P=cons(_x, without(_x, P))),
    [at_most_doubles(i=m), recurrence(i=m), recurrence(i=m + 1), heaviest_at_most_pairs(), bellman()],
    lemma("the height and the depth", implies(value(P) == n, m * n == height(P) + depth_below(m, P)))(),
    [scaled_adds(w=m * n, u=height(P), v=depth_below(m, P)), scaled_bounds(u=depth_below(m, P))],
)

_all_along = lemma(
    "the shortfall is (φ/√5)·m·n + O(n) all along",
    implies(
        _fits & ~hindered(P),
        (shortfall(P) <= scaled(m * n) + 5 * n) & (100 * shortfall(P) + 150 * mass(P) >= 100 * scaled(m * n) - 365 * n),
    ),
).by(
    [_step(), _at_the_end(), definition(optimal)(a=_index, b=_index), bellman(a=_index, b=_index)],
    [effect_of_a_move(a=_index, b=_index), mass_falls(i=_index, j=_index), mass_without()],
    induct=mass(P),
    cases=[{P: _next}],
)


# From n ones.

_start = ones(n)
_capped_ones = lemma("capping n ones", implies(n >= 0, capped(1, _start) == n)).by(induct=n)
_pairs_of_ones = lemma("the pairs of n ones", implies(n >= 0, 2 * pairs(_start) == n * n - n)).by(
    _capped_ones(n=n - 1), induct=n, opaque=[capped]
)

between_the_bounds = lemma(
    "the bounds on inversions + heaviest from n ones",
    implies(largest_term(m, n), (potential(_start) >= LOWER) & (potential(_start) <= UPPER)),
).follows_from(
    [_all_along(P=_start), unfold(hindered(_start)), count_copies(x=1, y=hindered.witnesses[0](_start))],
    [_pairs_of_ones(), [of_copies(total)() for total in (value, height, mass)], first_terms(), first_piles()],
    [ascending_has_none(P=_start), ascending_copies(x=1), sequence.positive(i=m)],
    [scaled_bounds(u=n), definition(scaled)(x=m * n)],
)

none_above.follows_from(between_the_bounds(), none_longer(P=_start))
lgs_not_below.follows_from(between_the_bounds(), lgs_finishes(P=_start), lgs_length(P=_start), valid_copies(x=1))

_in_m, _in_ell = (n * n / 2 - kappa * product for product in (mn, ell_n))
_gap: Hint = [scaled_bounds(u=mn - ell_n), unfold(scaled(mn - ell_n))]
carry_over(none_above, length(G) <= _in_m + 13 * n, none_above_by_log, length(G) <= _in_ell + 13 * n, _gap)
carry_over(lgs_not_below, length(G) >= _in_m - 5 * n, lgs_not_below_by_log, length(G) >= _in_ell - 6 * n, _gap)
