from zeckproof.prelude import *

from ..notation import first, second
from ..rectangle_game import (
    G,
    P,
    after,
    breaks_left,
    duration,
    i,
    k,
    legal,
    m,
    n,
    one_fewer,
    rules,
    spare,
    way,
    winner,
    wins,
)

can_move, plays, end = rules.can_move, rules.plays, rules.end
rows, columns = first(head(P)), second(head(P))

# The two steps that multiply.
spare_sign = lemma(
    "only a single square has none to spare",
    (spare(m, n) >= 0) & ((spare(m, n) >= 1) == ((m >= 1) & (n >= 1) & (m + n >= 3))),
)
spare_parts = lemma(
    "two parts have one square less to spare",
    implies(
        (k >= 1) & (k < m) & (n >= 1),
        (spare(k, n) + spare(m - k, n) == spare(m, n) - 1) & (spare(n, k) + spare(n, m - k) == spare(n, m) - 1),
    ),
)
never_negative = lemma("breaks left are at least 0", breaks_left(P) >= 0).by(spare_sign, induct=P, opaque=[spare])
one_fewer.by(
    [spare_parts(m=rows, n=columns), spare_parts(m=columns, n=rows), spare_sign(m=rows, n=columns)],
    never_negative(P=tail(P)),
    induct=P,
    opaque=[spare],
)

_i, _way, _k = (witness(tail(P)) for witness in can_move.witnesses)
_counts_from_zero = lemma("pieces are counted from 0", implies(legal(P, i, way, k), i >= 0))
_counts_from_zero.by(induct=P)
can_break = lemma("a piece with a square to spare can be broken", implies(breaks_left(P) >= 1, can_move(P))).by(
    witnessed(can_move)(i=0, way=if_(rows > 1, 0, 1), k=1),
    witnessed(can_move)(i=_i + 1, way=_way, k=_k),
    [_counts_from_zero(P=tail(P), i=_i, way=_way, k=_k), spare_sign(m=rows, n=columns)],
    induct=P,
    opaque=[spare],
)

counts_moves = lemma(
    "the monovariant counts the moves", implies(plays(P, G), length(G) == breaks_left(P) - breaks_left(end(P, G)))
).by(one_fewer, induct=G, opaque=[legal, after, breaks_left])
whole_board = lemma("the whole board", implies((m >= 1) & (n >= 1), breaks_left([[m, n]]) == m * n - 1))
duration.by(
    [counts_moves(P=[[m, n]]), whole_board(), can_break(P=end([[m, n]], G)), never_negative(P=end([[m, n]], G))]
).example(m=1, n=1, G=[])

_good, _any = ([witness(P) for witness in f.witnesses] for f in (wins, can_move))
parity = lemma("the mover wins with an odd number of breaks left", wins(P) == (breaks_left(P) % 2 == 1)).by(
    [definition(wins)(), definition(can_move)(), can_break(), never_negative()],
    witnessed(wins)(i=_any[0], way=_any[1], k=_any[2]),
    [one_fewer(i=choice[0], way=choice[1], k=choice[2]) for choice in (_good, _any)],
    induct=breaks_left(P),
    cases=[{P: after(P, *choice)} for choice in (_good, _any)],
)
winner.by(parity(P=[[m, n]]), whole_board())
