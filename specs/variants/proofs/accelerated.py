"""A first move merges m pairs of ones. One more reaches the result of any larger m, so not both are lost."""

from typing import Any

from zeckproof.prelude import *

from ..accelerated import RULES, P, Q, game, n, one_winning_move

logic = game.logic
moves: Any = logic.all
m, k = variables("m k", INT)
(merge_ones,) = (rule for rule in RULES if rule.name == "merge ones")

first, second = (logic.apply(merge_ones, ones(n), m=pairs) for pairs in (m, k))


def pairs_merged(position: Term) -> Term:
    return substitute(moves.values(merge_ones)[m], {P: ones(n), Q: position})


by_merging = lemma(
    "a first move merges ones",
    implies((n >= 1) & logic.move(ones(n), Q), substitute(first.fits & (Q == first.after), {m: pairs_merged(Q)})),
).by(
    [moves.has_a_place(P=ones(n)), count_copies],
    [
        moves.held[r].at({P: ones(n), **{v: substitute(t, {P: ones(n)}) for v, t in moves.values(r).items()}})
        for r in RULES
    ],
    depth=0,
)
further = lemma(
    "fewer merges lead on to more",
    implies((n >= 1) & first.fits & second.fits & (m < k), logic.move(first.after, second.after)),
).by(
    [first, second, moves.by_counts(merge_ones, {m: k - m}, first.after, second.after), count_copies],
    [moves.held[merge_ones].at({P: before, m: pairs}) for before, pairs in ((ones(n), k), (first.after, k - m))],
    ascending_copies(x=1),
    depth=0,
)
one_winning_move.by(
    [(by_merging(Q=a), further(m=pairs_merged(a), k=pairs_merged(b))) for a, b in ((P, Q), (Q, P))],
    [(witnessed(logic.wins)(P=a, Q=b), logic.stays_valid(P=ones(n), Q=a)) for a, b in ((P, Q), (Q, P))],
    valid_copies(x=1),
    depth=0,
).example(n=2, P=[2], Q=[2])
