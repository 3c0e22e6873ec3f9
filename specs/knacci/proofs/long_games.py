"""A long game: carry the leftmost ones, switch the new 2 past every other 1, and begin again."""

from zeckproof.prelude import *

from .. import general
from ..notation import A, B, P, Q, c, k, m, n
from ..theorems import opening
from . import sequence as seq
from .moves import MAKES, behind, can_move, f, f_at_least, improves, move, plays, two_groups
from .sequence import at_k_c, fact

can_last = at_k_c(general.can_last)
_game = witnessed(general.can_last)
_later = general.can_last.witnesses[0](Q, m, k, c)

_one_more = lemma("one more move", implies(move(P, Q) & can_last(Q, m), can_last(P, m + 1))).by(
    unfold(can_last(Q, m), plays(P, cons(Q, _later)), end(P, cons(Q, _later)), length(cons(Q, _later))),
    _game(m=m + 1, G=cons(Q, _later)),
    depth=0,
)
_next, _no_moves = general.can_move.witnesses[0](P, k, c), lift([], LISTS)
_can_finish = fact("every game can be finished", m <= 0, can_last(P, m)).by(
    [unfold(can_move(P)), improves(Q=_next, a=0), _one_more(Q=_next, m=m - 1)],
    [f_at_least(P=_next, a=0), seq.value_nonnegative(P=_next)],
    [_game(G=_no_moves), unfold(plays(P, _no_moves), end(P, _no_moves), length(_no_moves))],
    induct=f(P, 0),
    cases=[{P: _next, m: m - 1}],
    depth=0,
)

_switch = fact("a 2 passes a 1", move(cons(2, 1, B), cons(1, 2, B))).by(
    MAKES["switch"](i=2, j=1), opaque=[general.move]
)
_ones = append(ones(n - 1), B)
_passes = fact(
    "a 2 passes n ones",
    (n >= 0) & can_last(append(A, ones(n), cons(2, B)), m),
    can_last(append(A, cons(2, append(ones(n), B))), m + n),
).by(
    unfold(ones(n), append(ones(n), B), append(ones(n), cons(2, B))),
    [_switch(B=_ones), behind(P=cons(2, 1, _ones), Q=cons(1, 2, _ones))],
    _one_more(P=append(A, cons(2, 1, _ones)), Q=append(A, cons(1, 2, _ones)), m=m + n - 1),
    [
        (append_associates(B=[1], C=rest), unfold(append([1], rest), append([], rest)))
        for rest in (cons(2, _ones), append(ones(n - 1), cons(2, B)))
    ],
    induct=n,
    cases=[{n: n - 1, A: append(A, [1])}],
    depth=0,
)
_left = n - (c + 1)  # the ones left after a carry
_carried = cons(2, append(ones(_left), B))
_carry = fact("the first ones carry", _left >= 0, move(append(ones(n), B), _carried)).by(
    [MAKES["carry"](i=1, B=tail(_carried)), two_groups(m=c + 1, i=1)],
    unfold(append([2], tail(_carried)), append([], tail(_carried))),
    depth=0,
)
lasts = fact("the ones give a long opening", can_last(append(ones(n), B), opening(n, c))).by(
    [unfold(opening(n, c)), _can_finish(P=append(ones(n), B), m=0), _carry()],
    _passes(A=[], n=_left, m=opening(_left, c)),
    unfold(append([], _carried), append([], ones(_left), cons(2, B))),
    _one_more(P=append(ones(n), B), Q=_carried, m=opening(_left, c) + _left),
    induct=n,
    cases=[{n: _left, B: cons(2, B)}],
    depth=0,
)

_few_ones = lemma("too few ones to carry", implies((n >= 0) & (n <= c), n * (n - c) <= 0))
(s, t) = variables("s t", INT)
_one_round = lemma(
    "the bound survives a round",
    implies((c >= 0) & (t == 1 + _left + s) & (2 * (c + 1) * s >= _left * (_left - c)), 2 * (c + 1) * t >= n * (n - c)),
)
quadratic = lemma(
    "the opening is quadratic", implies((c >= 0) & (n >= 0), 2 * (c + 1) * opening(n, c) >= n * (n - c))
).by(
    [unfold(opening(n, c)), _few_ones(), _one_round(s=opening(_left, c), t=opening(n, c))],
    induct=n,
    cases=[{n: _left}],
    depth=0,
)
