"""A second monovariant, which orders the positions so that a solver can settle them in one pass."""

from zeckproof.prelude import *

from .game import game
from .notation import P, Q, move


@define
def backwards(P: List, A: List) -> List:
    """P read from the right, and then A."""
    return if_(empty(P), A, backwards(tail(P), cons(head(P), A)))


@define
def precedes(A: List, B: List) -> Bool:
    """The lists differ at some place, and at the first such place A has the smaller index."""
    return ~empty(A) & ~empty(B) & ((head(A) < head(B)) | ((head(A) == head(B)) & precedes(tail(A), tail(B))))


rank_increases = lemma("rank-increases", implies(move(P, Q), precedes(backwards(P, []), backwards(Q, []))))


def claims(spec: Game) -> None:
    spec.state(
        "rank-increases",
        "Read from the right, every move makes the position lexicographically larger.",
        by=rank_increases,
        source="beyond the paper",
        new=True,
        latex=r"(i_k, \ldots, i_1) <_{\mathrm{lex}} (i'_l, \ldots, i'_1)",
        support=sampled_moves(game, lambda made: made.position[::-1] < made.next[::-1], examples=10),
    )
