"""Inversions: a switch removes exactly one, and an ascending list has none."""

from zeckproof.prelude import *

from ..counting import below, inversions
from ..game import LGS
from ..notation import A, B, P, Q, logic

x, y = variables("x y", INT)
switches = logic.only(LGS.priorities[0])


@define(measure=lambda x, P: P)
def above(x: Int, P: List) -> Int:
    """How many indices of P are greater than x."""
    return if_(empty(P), 0, if_(head(P) > x, 1, 0) + above(x, tail(P)))


below_step = lemma(
    "the indices below x + 1", (below(x + 1, P) == below(x, P) + count(x, P)) & (below(x, P) >= 0) & (count(x, P) >= 0)
).by(induct=P)
above_step = lemma(
    "the indices above x − 1", (above(x - 1, P) == above(x, P) + count(x, P)) & (above(x, P) >= 0) & (count(x, P) >= 0)
).by(induct=P)
below_append = lemma("the indices below x add", below(x, append(A, B)) == below(x, A) + below(x, B)).by(induct=A)

inversions_insert = lemma(
    "the inversions that one term takes part in",
    inversions(append(A, cons(x, B))) == inversions(append(A, B)) + above(x, A) + below(x, B),
).by(below_append(x=head(A), A=tail(A), B=cons(x, B)), below_append(x=head(A), A=tail(A)), induct=A)

inversions_nonnegative = lemma("a number of inversions is at least 0", inversions(P) >= 0).by(
    below_step(x=head(P), P=tail(P)), induct=P
)

none_below_the_first = lemma(
    "an ascending list starts with its least index",
    implies(ascending(P) & (empty(P) | (x <= head(P))), below(x, P) == 0),
).by(induct=P)

ascending_has_none = lemma("an ascending list has no inversions", implies(ascending(P), inversions(P) == 0)).by(
    none_below_the_first(x=head(P), P=tail(P)), induct=P
)

switch_keeps_counts = lemma(
    "a switch keeps the counts",
    implies(switches.move(P, Q), (count(x, Q) == count(x, P)) & (below(x, Q) == below(x, P))),
).by(induct=P)

switch_removes_one = lemma(
    "a switch removes one inversion", implies(switches.move(P, Q), inversions(Q) == inversions(P) - 1)
).by(switch_keeps_counts(x=head(P), P=tail(P), Q=tail(Q)), induct=P, opaque=[count])
