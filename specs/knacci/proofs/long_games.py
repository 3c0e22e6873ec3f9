"""The long opening, for every k and c, and its length."""

from zeckproof.prelude import *

from .. import general
from ..notation import B, P, c, k, n, s, t
from ..theorems import opening
from . import sequence as seq
from .moves import MAKES, behind, can_move, f, f_at_least, improves, move, plays
from .opening import Ends, Words, long_opening

_next = general.can_move.witnesses[0](P, k, c)
_falls = [unfold(can_move(P)), improves(Q=_next, a=0), f_at_least(P=_next, a=0), seq.value_nonnegative(P=_next)]
lasts = long_opening(
    Words(move, plays, general.can_last, (k, c)),
    general.in_the_family,
    c,
    Ends(_next, f(P, 0), _falls),
    carries=[MAKES["carry"](i=1), unfold(append([2], B), append([], B))],
    switches=[
        [MAKES["switch"](i=2, j=1), behind(P=cons(2, 1, B), Q=cons(1, 2, B))],
        unfold(*(append(front, B) for front in ([2, 1], [1, 2], [1], [2], []))),
    ],
)

_left = n - (c + 1)  # the ones left after a carry
_few_ones = lemma("too few ones to carry", implies((n >= 0) & (n <= c), n * (n - c) <= 0))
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
