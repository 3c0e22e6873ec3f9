"""Lemma 1.9 is an invariant of every move of the LGS. It speaks of counts only, so switches keep it."""

from zeckproof.prelude import *

from ..notation import G, H, P, Q, k, lgs, m, n
from ..repetition import (
    TRANSITIONS,
    N,
    between,
    each_transition,
    no_other_transition,
    occurs,
    one_repetition,
    reached,
    repeated,
    settled,
    settles,
    state,
    transition,
)
from .lgs_counts import (
    lgs_conserves,
    lgs_recounts,
    lgs_switches,
    lowest_pair,
    repeated_is_largest,
    repeated_repeats,
    switch_keeps_counts,
    x,
)


def in_order(P: Term, x: Term) -> Term:
    """What Lemma 1.9 asks of the index x."""
    alone = ((x < 4) | (count(x - 1, P) == 0)) & ((x < 5) | (count(x - 2, P) == 0))
    return (x < 3) | (count(x, P) <= 1) | ((x == repeated(P)) & (count(x, P) == 2) & alone)


@define
def astray(P: List, *, x: Int) -> Bool:
    """P is in none of the four states: some index x is not as Lemma 1.9 asks."""
    return ~in_order(P, x)


every_index = witnessed(astray)
_culprit = astray.witnesses[0]
_folded = [lgs.move, valid, count, repeated]

_unsettled_move = lemma(
    "switches and merges of ones leave the indices from 3 up alone",
    implies(valid(P) & ~settled(P) & lgs.move(P, Q) & (x >= 3), count(x, Q) == count(x, P)),
).by(lgs_switches(), switch_keeps_counts(), lgs_recounts(), opaque=_folded)

_same_repetition = lemma(
    "switches and merges of ones keep the repeated index",
    implies(
        valid(P) & ~settled(P) & lgs.move(P, Q), (repeated(P) == repeated(Q)) | ((repeated(P) < 3) & (repeated(Q) < 3))
    ),
).follows_from(
    [
        (repeated_repeats(P=one), _unsettled_move(x=repeated(one)), repeated_is_largest(x=repeated(one), P=other))
        for one, other in ((P, Q), (Q, P))
    ]
)

# A split or a merge adds to one high index only: the larger of those that it leaves.
_only_the_new_index = lemma(
    "after a split or a merge only the new index can repeat",
    implies(
        valid(P) & ~astray(P) & settled(P) & lgs.move(P, Q) & (x >= 3) & (count(x, Q) >= 2),
        all_of(
            x == if_(repeated(P) >= 2, repeated(P) + 1, lowest_pair(P) + 2),
            count(x, Q) == 2,
            (x < 4) | (count(x - 1, Q) == 0),
            (x < 5) | (count(x - 2, Q) == 0),
        ),
    ),
).follows_from(
    [(lgs_recounts(x=y), repeated_is_largest(x=y)) for y in (x, x - 1, x - 2)],
    [every_index(x=y) for y in (x, repeated(P))],
    repeated_repeats(),
    definition(settled)(),
)

_step = lemma(
    "a move of the LGS keeps each index in order", implies(valid(P) & ~astray(P) & lgs.move(P, Q), in_order(Q, x))
).follows_from(
    [_unsettled_move(x=y) for y in (x, x - 1, x - 2)],
    _same_repetition(),
    every_index(),
    [_only_the_new_index(x=y) for y in (x, repeated(Q))],
    repeated_is_largest(P=Q),
    repeated_repeats(P=Q),
)

stays_in_order = lemma(
    "a move of the LGS stays within the four states",
    implies(valid(P) & ~astray(P) & lgs.move(P, Q), valid(Q) & ~astray(Q)),
).follows_from(_step(x=_culprit(Q)), definition(astray)(P=Q), lgs_conserves())

starts_in_order = lemma("the start is in state N", valid(ones(n)) & ~astray(ones(n))).by(
    valid_copies(x=1), count_copies(x=1, y=_culprit(ones(n))), opaque=[valid, repeated]
)

_invariant = lemma(
    "an LGS game stays within the four states",
    implies(valid(P) & ~astray(P) & lgs.plays(P, G), valid(end(P, G)) & ~astray(end(P, G))),
).by_induction_on_the_game(stays_in_order(Q=head(G)), opaque=[*_folded, astray])

_from_the_start = [starts_in_order(), _invariant(P=ones(n))]
one_repetition.follows_from(_from_the_start, every_index(P=reached, x=k), every_index(P=reached, x=m))


# The state changes with the move out of a settled position, and then stays until the next one.

_leaving = lemma(
    "the move out of a settled position makes one of the ten transitions",
    implies(
        valid(P) & ~astray(P) & settled(P) & lgs.move(P, Q),
        any_of((state(P) == before) & (state(Q) == after) for before, after in TRANSITIONS),
    ),
).by(_only_the_new_index(x=repeated(Q)), repeated_repeats(P=Q), opaque=[*_folded, astray, settled])

_settling = lemma(
    "settling keeps the state", implies(valid(P) & lgs.plays(P, G) & settles(cons(P, G)), state(end(P, G)) == state(P))
).by_induction_on_the_game(
    _same_repetition(Q=head(G)),
    lgs_conserves(Q=head(G)),
    opaque=[*_folded, settled],
)

no_other_transition.by(
    _from_the_start,
    _leaving(P=reached, Q=head(H)),
    lgs_conserves(P=reached, Q=head(H)),
    _settling(P=head(H), G=tail(H)),
    opaque=[*_folded, astray, settled, state],
)


# Each transition is found by playing the LGS inside the kernel. The first argument only makes the recursion end.

NO_MOVES = lift([], LISTS)


@define
def settle(most: Int, P: List) -> Lists:
    """The moves of the LGS from P to the next settled position."""
    after = lgs.next(P)
    return if_(most <= 0, NO_MOVES, cons(after, if_(settled(after), NO_MOVES, settle(most - 1, after))))


@define
def play_until(most: Int, P: List, before: Int, after: Int) -> Lists:
    """The moves of the LGS from P until it is about to make the transition from `before` to `after`."""
    due = settled(P) & (state(P) == before) & (state(lgs.next(P)) == after)
    return if_((most <= 0) | due, NO_MOVES, cons(lgs.next(P), play_until(most - 1, lgs.next(P), before, after)))


_shown: list[Term] = []
_witnesses: list[Hint] = []
for (before, after), least in TRANSITIONS.items():
    there = play_until(least**2, ones(least), before, after)
    onward = settle(least**2, end(ones(least), there))
    _shown.append(transition(lift(least), there, onward) & between(before, after, lift(least), there, onward))
    _witnesses.append(witnessed(occurs)(before=before, after=after, n=least, G=there, H=onward))

_replayed = lemma("ten LGS games, played out", all_of(_shown)).by_evaluation()
each_transition.follows_from(_replayed(), _witnesses)

# The premises can be met: the game on 6 passes through state 1, and that on 3 has two settled positions.
one_repetition.example(n=6, k=3, G=play_until(36, ones(6), 1, N))
no_other_transition.example(n=3, G=[[2, 1], [1, 2]], H=[[3]])
