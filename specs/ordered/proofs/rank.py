from zeckproof.prelude import *

from ..notation import A, B, P, Q, move
from ..rank import backwards, precedes, rank_increases

_same_start = lemma(
    "equal terms on the right decide nothing", implies(precedes(A, B), precedes(backwards(P, A), backwards(P, B)))
).by(induct=P, cases=[{P: tail(P), A: cons(head(P), A), B: cons(head(P), B)}])

# Each rule raises the last index that it touches, so what stands to the left never matters.
_whatever_follows = lemma(
    "a move raises the rank, whatever stands to its left",
    implies(move(P, Q), precedes(backwards(P, A), backwards(Q, A))),
)
_pair = cons(head(tail(P)), head(P), A)
_whatever_follows.by(
    _same_start(P=tail(P, 2), A=_pair, B=cons(head(Q), A)),
    _same_start(P=tail(P, 2), A=_pair, B=cons(head(tail(Q)), head(Q), A)),
    induct=P,
    cases=[{P: tail(P), Q: tail(Q), A: cons(head(P), A)}],
)
rank_increases.follows_from(_whatever_follows(A=[]))
