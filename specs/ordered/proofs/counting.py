"""Every move of the LGS lowers inversions + heaviest by exactly 1, and the LGS stops when that is 0."""

from zeckproof.prelude import *

from ..counting import any_order, attained, inversions, lasts, legal, lgs_finishes, longest
from ..game import LGS, i
from ..notation import A, B, G, H, P, Q, can_move, lgs, lgs_ends, logic, move
from ..repetition import repeated
from .exchange import optimal, outranked, preferred_is_optimal
from .heaviest import FOLDED, best_is_heaviest, best_move, same_counts, telling, x
from .inversions import ascending_has_none, switch_keeps_counts, switch_removes_one
from .lgs_counts import (
    CASES,
    LEFT,
    RIGHT,
    applies,
    can_merge_ones,
    can_split,
    can_switch,
    head_is_least,
    left_of,
    lgs_applies,
    lgs_switches,
    lowest_pair,
    merges,
    merges_of_ones,
    repeated_is_largest,
    repeated_repeats,
    right_of,
    sides,
    splits,
    switches,
)
from .potential import every_move_lowers, potential, potential_nonnegative, recounts, reorders

_sorted = valid(P) & ascending(P)
_kinds = [part for kind in (switches, merges_of_ones, splits, merges) for part in (kind.move, kind.can_move)]
_folded = [*FOLDED, *_kinds, valid, ascending, inversions, repeated, lowest_pair, left_of, right_of]

_first_ones = lemma(
    "no 1 stands left of the leftmost merge of ones",
    implies(_sorted & (count(1, P) >= 2) & merges_of_ones.move(P, Q), count(1, LEFT) == 0),
).by(head_is_least(x=1), head_is_least(x=1, P=tail(P)))

_last_pair = lemma(
    "no equal term stands right of the rightmost split",
    implies(ascending(P) & splits.move(P, Q), count(repeated(P), RIGHT) == 0),
).by(
    [can_split(P=tail(P)), repeated_repeats(P=tail(P)), repeated_is_largest(x=head(P), P=tail(P))],
    [head_is_least(x=repeated(tail(P)), P=tail(P)), count_nonnegative(x=head(P), A=tail(P, 2))],
    induct=P,
    cases=[{P: tail(P), Q: tail(Q)}],
    opaque=[splits.can_move],
)

_lowest = lemma(
    "no consecutive indices lie below the lowest pair",
    implies(_sorted & (count(x, P) >= 1) & (count(x + 1, P) >= 1), merges.can_move(P) & (lowest_pair(P) <= x)),
).by(
    [head_is_least(x=index, P=tail(P)) for index in (x, x + 1)],
    count_nonnegative(A=tail(P, 2)),
    definition(count)(P=tail(P)),
    induct=P,
)

_which_kind = [can_switch(), can_merge_ones(), can_split()]
_at_the_edge = lemma(
    "where among equal terms the LGS moves",
    implies(
        _sorted & lgs.move(P, Q),
        if_(count(1, P) >= 2, count(1, LEFT) == 0, (repeated(P) <= 1) | (count(repeated(P), RIGHT) == 0)),
    ),
).by(_which_kind, _first_ones(), _last_pair(), opaque=_folded)


def _playing(rule: Rule) -> Lemma:
    """When the LGS plays this rule, it is a preferred move of the counting game."""
    when, index = CASES[rule]
    a, b = sides(rule)[0]
    place = {i: index, A: LEFT, B: RIGHT}
    other = outranked.witnesses[0](P, a, b)
    return lemma(
        f"the LGS loses nothing when it plays {rule.name}",
        implies(_sorted & lgs.move(P, Q) & when & applies(rule), potential(Q) >= potential(P) - 1),
    ).by(
        [recounts[rule].at(place), reorders[rule].at(place), ascending_has_none(), _at_the_edge()],
        [preferred_is_optimal(a=a, b=b), definition(optimal)(a=a, b=b), definition(outranked)(a=a, b=b)],
        [repeated_is_largest(x=other), _lowest(x=other)],
    )


lgs_lowers_by_one = lemma(
    "a move of the LGS lowers inversions + heaviest by exactly 1",
    implies(valid(P) & lgs.move(P, Q), move(P, Q) & valid(Q) & (potential(Q) == potential(P) - 1)),
).follows_from(
    [logic.is_legal(LGS)(), logic.stays_valid(), every_move_lowers()],
    [lgs_switches(), switch_removes_one(), switch_keeps_counts(x=telling(P, Q)), same_counts(P, Q)],
    [lgs_applies(), [_playing(rule)() for rule in CASES]],
)

_a, _b = best_move(P)
_stops_at_zero = lemma(
    "the LGS stops only where nothing is left", implies(valid(P) & ~lgs.can_move(P), (longest == 0) & ~can_move(P))
).follows_from(
    [_which_kind, ascending_has_none(), best_is_heaviest(), repeated_is_largest(x=_a), _lowest(x=_a)],
    [logic.all.has_move(), every_move_lowers(Q=logic.all.next(P)), potential_nonnegative(P=logic.all.next(P))],
    [definition(legal)(a=_a, b=_b), definition(lgs.can_move)()],
)

lgs_length = lemma(
    "a finished LGS game lasts inversions + heaviest moves",
    implies(valid(P) & lgs.finishes(P, G), logic.finishes(P, G) & (length(G) == longest)),
).by_induction_on_the_game(
    lgs_lowers_by_one(Q=head(G)),
    _stops_at_zero(),
    opaque=[*_folded, move, can_move, lgs.move, lgs.can_move],
)
any_order.follows_from(lgs_length(), lgs_length(G=H))


def lgs_game(start: Term) -> Term:
    """A finished LGS game from this position."""
    return lgs_ends.witnesses[0](start)


_next = lgs.next(P)
lgs_finishes.by(
    [lgs.has_move(), lgs_lowers_by_one(Q=_next), potential_nonnegative(P=_next)],
    [witnessed(lgs_ends)(G=[]), witnessed(lgs_ends)(G=cons(_next, lgs_game(_next)))],
    induct=longest,
    cases=[{P: _next}],
    opaque=[*_folded, move, lgs.move, lgs.can_move, lgs.next],
)
attained.follows_from(
    [lgs_finishes(), definition(lgs_ends)(), lgs_length(G=lgs_game(P))], witnessed(lasts)(k=longest, G=lgs_game(P))
)
