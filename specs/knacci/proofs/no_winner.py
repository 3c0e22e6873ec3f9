"""Nobody wins an ordered game among three or more: c + 2 ones hold a spare move, and no move takes over c + 1 ones."""

from zeckproof.prelude import *

from ..general import players, replaces
from ..notation import B, L, P, Q, R, c, i, j, k, n
from . import sequence as seq
from .moves import MAKES, RULES, at_front, behind, f_at_least, improves, move, rest_after, same_rest
from .opening import two_groups
from .sequence import fact
from .stairs import count_stairs

players.shrinks.by(improves(a=0), f_at_least(P=Q, a=0), seq.value_nonnegative(P=Q), depth=0)

# No move takes more than c + 1 ones

_takes_few = takes_at_most(P, Q, 1, c + 1)
_replacing = lemma("a replacement at the front", implies(replaces(L, R, P, Q) & (count(1, L) <= c + 1), _takes_few)).by(
    [same_rest(), witnessed(takes_at_most)(x=1, w=c + 1, A=[], B=rest_after)],
    unfold(append([], L, rest_after), append([], R, rest_after)),
    depth=0,
)
_few_ones = fact(
    "a left side holds at most c + 1 ones", all_of(count(1, row.left) <= c + 1 for row in RULES.values())
).by(
    [count_stairs(n=1, m=k), count_stairs(n=1, m=j - 1, i=1), count_copies(n=c + 1, x=i, y=1)],
    unfold(count(1, RULES["merge from the start"].left), count(1, [i, j]), count(1, [j]), count(1, [])),
    depth=0,
)
_found = {i: head(P), j: head(Q)}
_at_the_front = fact("a move at the front takes few ones", at_front(P, Q), _takes_few).by(
    [unfold(at_front(P, Q)), _few_ones.at(_found)],
    [_replacing(L=substitute(row.left, _found), R=substitute(row.to, _found)) for row in RULES.values()],
    depth=0,
)
_anywhere = fact("a move takes few ones", move(P, Q), _takes_few).by(
    [unfold(move(P, Q)), _at_the_front(), takes_further_on(x=1, w=c + 1)],
    induct=P,
    cases=[{P: tail(P), Q: tail(Q)}],
    depth=0,
)

# The spare move: c + 2 ones become 2, 1 and then 1, 2; or 1, 2 at once

_carries = fact("ones carry", move(append(ones(c + 1), B), cons(2, B))).by(
    MAKES["carry"](i=1), unfold(append([2], B), append([], B)), depth=0
)
_run = append(ones(c + 2), B)
_written_out = unfold(*(append(front, B) for front in ([2, 1], [1, 2], [1], [2], [])))
_first_ones = fact("the first ones carry", move(_run, append([2, 1], B))).by(
    [_carries(B=cons(1, B)), two_groups(n=c + 2, m=c + 1, i=1), _written_out],
    unfold(ones(c + 2 - (c + 1)), ones(0), append(ones(c + 2 - (c + 1)), B)),
    depth=0,
)
_last_ones = fact("the last ones carry", move(_run, append([1, 2], B))).by(
    _carries(), unfold(ones(c + 2), _run, move(_run, append([1, 2], B))), _written_out, depth=0
)
_are_moves = [
    [_first_ones(), behind(P=_run, Q=append([2, 1], B))],
    [MAKES["switch"](i=2, j=1), behind(P=append([2, 1], B), Q=append([1, 2], B))],
    [_last_ones(), behind(P=_run, Q=append([1, 2], B))],
    [MAKES["carry"](i=1), behind(P=append(ones(c + 1), B), Q=append([2], B))],
]

nobody_wins = players.by_a_spare_move(
    ones(n),
    spare=(c + 2, [2, 1], [1, 2]),
    first=(c + 1, [2]),
    most_taken=c + 1,
    are_moves=_are_moves,
    takes_few=_anywhere(),
)
