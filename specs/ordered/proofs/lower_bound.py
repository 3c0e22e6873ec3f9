"""Both results count the moves that a position still owes.

Each inversion is a switch to come, and c ones take ⌊c²/4⌋ moves to turn into twos. That is exact for the opening.
For the rest, a merge of ones keeps c(1) + 2·(the number of other terms), and a split that makes a 1 lowers it by 1.
"""

from zeckproof.prelude import *

from ..counting import below, inversions, lgs_finishes
from ..game import F
from ..lower_bound import LOWER, lgs_opening, lower_bound, lower_bound_by_log
from ..notation import G, P, Q, lgs, logic, m, n, value
from ..repetition import reached, repeated, settled
from .counting import lgs_length
from .decomposition import first_terms
from .inversions import ascending_has_none, below_step, inversions_nonnegative, switch_removes_one
from .lgs_counts import (
    can_merge_ones,
    can_split,
    can_switch,
    head_is_least,
    lgs_conserves,
    lgs_recounts,
    lgs_switches,
    merges_of_ones,
    repeated_is_largest,
    splits,
    switch_keeps_counts,
    switches,
)
from .logarithm import carry_over, ell_n, mn
from .repetition import astray, every_index, starts_in_order, stays_in_order

(c,) = variables("c", INT)


@define
def quarter_square(c: Int) -> Int:
    """(c − 1) + (c − 3) + …, as far as the terms are positive. As a sum it keeps the arithmetic linear."""
    return if_(c <= 1, 0, c - 1 + quarter_square(c - 2))


unfolded = definition(quarter_square)

_closed_form = lemma("the sum is ⌊c²/4⌋", implies(c >= 0, 4 * quarter_square(c) == c * c - c % 2)).by(
    unfolded(), induct=c, cases=[{c: c - 2}]
)
_growth = lemma(
    "the sum grows by ⌊c/2⌋",
    (quarter_square(c) >= 0) & (quarter_square(c) - quarter_square(c - 1) == if_(c >= 0, c // 2, 0)),
).by(unfolded(), unfolded(c=c - 1), induct=c, cases=[{c: c - 2}])


# The switches that a move makes necessary.

_none_below_one = lemma("no index is below 1", implies(valid(P), below(1, P) == 0)).by(induct=P)

_new_two = lemma(
    "the 2 from the leftmost merge of ones must pass the other ones",
    implies(valid(P) & ascending(P) & (count(1, P) >= 2) & merges_of_ones.move(P, Q), inversions(Q) == count(1, P) - 2),
).by(
    [head_is_least(x=1, P=tail(P)), ascending_has_none(P=tail(P, 2))],
    [_none_below_one(P=tail(P, 2)), below_step(x=1, P=tail(P, 2)), definition(inversions)(P=Q)],
    opaque=[inversions, below],
)

_new_one = lemma(
    "a 1 from the rightmost split must pass the other twos",
    implies(ascending(P) & splits.move(P, Q) & (count(1, Q) > count(1, P)), inversions(Q) >= count(2, P) - 2),
).by(
    [can_split(P=tail(P)), repeated_is_largest(x=2, P=tail(P)), inversions_nonnegative(P=Q)],
    [below_step(x=x, P=tail(Q)) for x in (1, head(P))],
    [count_nonnegative(x=1, A=tail(P)), definition(inversions)(P=Q)],
    induct=P,
    cases=[{P: tail(P), Q: tail(Q)}],
    opaque=[splits.can_move, inversions, below, repeated],
)

_which_kind = [can_switch(), can_merge_ones(), can_split()]
_new_inversions = lemma(
    "the inversions after a move of the LGS",
    implies(
        valid(P) & lgs.move(P, Q),
        all_of(
            ascending(P) | (inversions(Q) == inversions(P) - 1),
            implies(ascending(P) & (count(1, P) >= 2), inversions(Q) == count(1, P) - 2),
            implies(ascending(P) & (count(1, Q) > count(1, P)), inversions(Q) >= count(2, P) - 2),
            inversions(Q) >= 0,
        ),
    ),
).follows_from(
    [_which_kind, definition(lgs.move)(), lgs_recounts(x=1)],
    [switch_removes_one(), _new_two(), _new_one(), inversions_nonnegative(P=Q)],
)
_one_move = [_new_inversions(), ascending_has_none(), lgs_switches(), lgs_conserves()]
_one_move += [hint for x in (1, 2) for hint in (switch_keeps_counts(x=x), lgs_recounts(x=x))]
_folded = [lgs.move, lgs.can_move, valid, value, count, inversions, quarter_square, astray, F.function]


# The opening.


def to_settle(P: Term) -> Term:
    return inversions(P) + quarter_square(count(1, P))


def only_ones_merged(P: Term, Q: Term) -> Term:
    ones_merged, twos_made = count(1, P) - count(1, Q), count(2, Q) - count(2, P)
    return valid(Q) & (ones_merged == 2 * twos_made) & (length(P) - length(Q) == twos_made)


_settled_at_zero = lemma(
    "a position is settled just when it owes no move, and until then the LGS has one",
    implies(valid(P), if_(settled(P), to_settle(P) == 0, (to_settle(P) >= 1) & lgs.can_move(P))),
).by(
    [_which_kind, definition(settled)(), definition(lgs.can_move)(), ascending_has_none()],
    [switches.has_move(), switch_removes_one(Q=switches.next(P)), inversions_nonnegative(P=switches.next(P))],
    [unfolded(c=count(1, P)), _growth(c=count(1, P) - 2)],
)
_settling_move = lemma(
    "each move towards a settled position pays one that is owed",
    implies(
        valid(P) & lgs.move(P, Q) & (to_settle(P) >= 1), only_ones_merged(P, Q) & (to_settle(Q) == to_settle(P) - 1)
    ),
).follows_from(_one_move, unfolded(c=count(1, P)))
_settling = lemma(
    "so does each move of a game",
    implies(
        valid(P) & lgs.plays(P, G) & (length(G) <= to_settle(P)),
        only_ones_merged(P, end(P, G)) & (to_settle(end(P, G)) == to_settle(P) - length(G)),
    ),
).by_induction_on_the_game(
    [_settling_move(Q=head(G)), moves_nonnegative(G=tail(G))],
    opaque=[*_folded, length(P)],
)

_low = count(1, P) + count(2, P)
_ones_then_twos = lemma(
    "an ascending list of ones and twos",
    (length(P) >= _low)
    & implies(ascending(P) & (length(P) == _low), append(ones(count(1, P)), copies(count(2, P), 2)) == P),
).by([head_is_least(x=1), [count_nonnegative(x=x, A=tail(P)) for x in (1, 2)]], induct=P)

_start = [starts_in_order(), length_copies(x=1), [count_copies(x=1, y=y) for y in (1, 2)]]
_start += [ascending_copies(x=1), ascending_has_none(P=ones(n)), _closed_form(c=n)]
lgs_opening.follows_from(
    [_start, _settling(P=ones(n)), _settled_at_zero(P=reached), _ones_then_twos(P=reached)],
    [definition(settled)(P=reached), count_nonnegative(x=1, A=reached)],
)


# The rest of the game. By Lemma 1.9 at most m − 1 terms are neither 1 nor 2.

_few_up_to = lemma(
    "the indices from 3 to m occur once each at most, but for one",
    implies(
        valid(P) & ~astray(P) & (m >= 2),
        below(m + 1, P) <= _low + m - 2 + if_((repeated(P) >= 3) & (repeated(P) <= m), 1, 0),
    ),
).by([_none_below_one(), below_step(x=1), below_step(x=m), every_index(x=m)], induct=m)

_sequence = logic.sequence
_none_above = lemma(
    "no term exceeds the whole value",
    implies(valid(P) & (m >= 1) & (value(P) < F(m + 1)), below(m + 1, P) == length(P)),
).by(
    [_sequence.monotone(i=m + 1, j=head(P)), _sequence.positive(i=head(P))],
    _sequence.value_at_least_length(P=tail(P)),
    induct=P,
    opaque=[F.function],
)


def in_play(P: Term) -> Term:
    return valid(P) & ~astray(P) & (m >= 1) & (value(P) < F(m + 1))


_few_high = lemma("at most m − 1 terms are higher than 2", implies(in_play(P), length(P) <= _low + m - 1)).follows_from(
    [_few_up_to(), _none_above(), _none_below_one(), below_step(x=1), count_nonnegative(x=2, A=P)]
)


def spare(P: Term) -> Term:
    """Each new 1 lowers this by 1, and costs at least half of it in moves."""
    return 2 * length(P) - count(1, P) - 2 * m


def owed(P: Term) -> Term:
    return to_settle(P) + quarter_square(spare(P))


_sums = [unfolded(c=count(1, P)), unfolded(c=spare(P)), repeated_is_largest(x=2), _few_high()]
_pays_one = lemma(
    "a move of the LGS pays at most one that is owed",
    implies(in_play(P) & lgs.move(P, Q), in_play(Q) & (owed(Q) >= owed(P) - 1)),
).by(
    [_one_move, _sums, stays_in_order(), count_nonnegative(x=1, A=P)],
    [_growth(c=spare(P)), _growth(c=spare(Q)), _growth(c=count(1, Q))],
)
_all_paid = lemma(
    "nothing is owed where the LGS stops", implies(in_play(P) & ~lgs.can_move(P), owed(P) <= 0)
).follows_from([_which_kind, definition(lgs.can_move)(), ascending_has_none(), _sums])
_pays_all = lemma(
    "a finished LGS game makes every move that is owed", implies(in_play(P) & lgs.finishes(P, G), length(G) >= owed(P))
).by_induction_on_the_game([_pays_one(Q=head(G)), _all_paid()], opaque=[*_folded, length(P)])

_squares = lemma(
    "⌊n²/4⌋ + ⌊(n − 2m)²/4⌋ is at least n²/2 − mn",
    implies((n >= 0) & (m >= 1), quarter_square(n) + quarter_square(n - 2 * m) >= LOWER),
).follows_from([_closed_form(c=n), _closed_form(c=n - 2 * m), _growth(c=n), _growth(c=n - 2 * m)])

lower_bound.by(
    [_start, of_copies(value)()],
    [_sequence.positive(i=m), first_terms(), _pays_all(P=ones(n)), _squares()],
    [lgs_finishes(P=ones(n)), lgs_length(P=ones(n))],
)
carry_over(lower_bound, length(G) >= n**2 / 2 - mn, lower_bound_by_log, length(G) >= n**2 / 2 - ell_n - n)

lgs_opening.example(n=3, G=[[2, 1], [1, 2]])
lower_bound.example(n=2, m=2, G=[[2]])
