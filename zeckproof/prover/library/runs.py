"""The longest run of one index in a list, and what a move can do to it.

In 1 1 2 1 1 1 the longest run of ones has length 3.
Of the ones that a move does not take from a run, at least half still stand in a row.
"""

from zeckproof.kernel.functions import Bool, Int, List, define
from zeckproof.kernel.terms import INT, LIST, cons, empty, head, if_, implies, tail, variables
from zeckproof.prover.lemmas import lemma, unfold, witnessed
from zeckproof.prover.library.lists import count_nonnegative
from zeckproof.semantics.lists import A, B, P, Q, append, copies, count, n, x

L, R = variables("L R", LIST)
m, w = variables("m w", INT)


@define(measure=lambda x, P: P)
def leading(x: Int, P: List) -> Int:
    """How many copies of x the list begins with."""
    return if_(empty(P) | (head(P) != x), 0, 1 + leading(x, tail(P)))


@define(measure=lambda x, P: P)
def longest_run(x: Int, P: List) -> Int:
    """The most copies of x that stand side by side."""
    later = longest_run(x, tail(P))
    return if_(empty(P), 0, if_(leading(x, P) >= later, leading(x, P), later))


@define
def takes_at_most(P: List, Q: List, x: Int, w: Int, *, A: List, L: List, R: List, B: List) -> Bool:
    """Q is P with a part L replaced, and L holds at most w copies of x."""
    return (P == append(A, L, B)) & (Q == append(A, R, B)) & (count(x, L) <= w)


_bounded = lemma(
    "a run is part of a list",
    (leading(x, P) >= 0) & (leading(x, P) <= longest_run(x, P)) & (longest_run(x, P) <= count(x, P)),
).by(unfold(leading(x, P), longest_run(x, P), count(x, P)), count_nonnegative(A=tail(P)), induct=P, depth=0)

_both = append(A, B)
run_append = lemma(
    "the longest run in two lists",
    (leading(x, _both) >= leading(x, A))
    & (leading(x, _both) <= leading(x, A) + leading(x, B))
    & (longest_run(x, _both) >= longest_run(x, A))
    & (longest_run(x, _both) >= longest_run(x, B))
    & (longest_run(x, _both) <= longest_run(x, A) + longest_run(x, B)),
).by(
    unfold(_both, leading(x, _both), leading(x, A), longest_run(x, _both), longest_run(x, A)),
    _bounded(P=B),
    induct=A,
    depth=0,
)

_all_lead = lemma("copies all lead", leading(x, copies(n, x)) >= n).by(
    unfold(copies(n, x), leading(x, copies(n, x))), induct=n, depth=0
)
run_of_copies = lemma("copies are a run", longest_run(x, copies(n, x)) >= n).by(
    _all_lead(), _bounded(P=copies(n, x)), depth=0
)

_A, _L, _R, _B = (witness(P, Q, x, w) for witness in takes_at_most.witnesses)
half_survives = lemma(
    "a move leaves half of what it does not take of a run",
    implies(takes_at_most(P, Q, x, w), longest_run(x, P) <= 2 * longest_run(x, Q) + w),
).by(
    [unfold(takes_at_most(P, Q, x, w)), _bounded(P=_L)],
    [(run_append(A=_A, B=append(part, _B)), run_append(A=part, B=_B)) for part in (_L, _R)],
    depth=0,
)

_later = (tail(P), tail(Q), x, w)
_A, _L, _R, _B = (witness(*_later) for witness in takes_at_most.witnesses)
takes_further_on = lemma(
    "a replacement behind a first term",
    implies(~empty(P) & ~empty(Q) & (head(P) == head(Q)) & takes_at_most(*_later), takes_at_most(P, Q, x, w)),
).by(
    unfold(takes_at_most(*_later), *(append(cons(head(P), _A), part, _B) for part in (_L, _R))),
    witnessed(takes_at_most)(A=cons(head(P), _A), L=_L, R=_R, B=_B),
    depth=0,
)


@define
def holds_a_run(P: List, x: Int, m: Int, n: Int, *, A: List, B: List) -> Bool:
    """Somewhere in P, m copies of x are followed by n more."""
    return P == append(A, copies(m, x), copies(n, x), B)


@define(measure=lambda n, P: n)
def _beyond(n: Int, P: List) -> List:
    return if_(n <= 0, P, _beyond(n - 1, tail(P)))


_cut = lemma(
    "a list begins with its leading copies",
    implies(
        (n >= 0) & (leading(x, P) >= n),
        (P == append(copies(n, x), _beyond(n, P))) & (leading(x, _beyond(n, P)) == leading(x, P) - n),
    ),
).by(
    unfold(leading(x, P), copies(n, x), _beyond(n, P), append(copies(n, x), _beyond(n, P))),
    induct=n,
    cases=[{n: n - 1, P: tail(P)}],
    depth=0,
)

_A, _B = (witness(tail(P), x, m, n) for witness in holds_a_run.witnesses)
_rest = _beyond(n, _beyond(m, P))
run_found = lemma(
    "a long run can be cut out",
    implies((m >= 0) & (n >= 1) & (longest_run(x, P) >= m + n), holds_a_run(P, x, m, n)),
).by(
    unfold(longest_run(x, P), holds_a_run(tail(P), x, m, n)),
    [_cut(n=m), _cut(P=_beyond(m, P))],
    [
        (witnessed(holds_a_run)(A=before, B=after), unfold(append(before, copies(m, x), copies(n, x), after)))
        for before, after in (([], _rest), (cons(head(P), _A), _B))
    ],
    induct=P,
    depth=0,
)
