"""A long opening: carry the leftmost ones, switch the new 2 past every other 1, and begin again.

The argument serves any ordered game that ends, in which c + 1 ones make a 2, and a 2 may pass a 1.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from zeckproof.prelude import *

from ..notation import A, B, P, Q, i, m, n
from ..theorems import opening

two_groups = lemma(
    "copies, in two groups",
    implies((m >= 0) & (m <= n), append(copies(n, i), B) == append(copies(m, i), copies(n - m, i), B)),
).by(
    unfold(copies(n, i), copies(m, i), append(copies(n, i), B), append(copies(m, i), copies(n - m, i), B)),
    induct=m,
    cases=[{m: m - 1, n: n - 1}],
    depth=0,
)


class Words(NamedTuple):
    """`can_last(P, m, *parameters)` says that some finished game from P has m moves or more."""

    move: Callable[[Term, Term], Term]
    plays: Callable[[Term, Term], Term]
    can_last: Function
    parameters: Sequence[Term] = ()


class Ends(NamedTuple):
    """`why` shows: if a valid P has a move, one leads to `next`, which is valid, and of a smaller `size` ≥ 0."""

    next: Term
    size: Term
    why: Hint


def long_opening(words: Words, given: Term, c: Term, ends: Ends, *, carries: Hint, switches: Hint) -> Lemma:
    """That a game from n ones, followed by B, can last `opening(n, c)` moves.

    `carries` shows that c + 1 ones in front of B become a 2, and `switches` that A, 2, 1, B becomes A, 1, 2, B.
    """
    move, plays, game = words.move, words.plays, witnessed(words.can_last)

    def can_last(P: Term, m: Term) -> Term:
        return words.can_last(P, m, *words.parameters)

    def fact(name: str, *parts: Term) -> Lemma:
        return lemma(name, implies(all_of(given, *parts[:-1]), parts[-1]))

    longer, none = cons(Q, words.can_last.witnesses[0](Q, m, *words.parameters)), lift([], LISTS)
    one_more = lemma("one more move", implies(move(P, Q) & can_last(Q, m), can_last(P, m + 1))).by(
        unfold(can_last(Q, m), plays(P, longer), end(P, longer), length(longer)), game(m=m + 1, G=longer), depth=0
    )
    can_finish = fact("every game can be finished", valid(P), m <= 0, can_last(P, m)).by(
        [ends.why, one_more(Q=ends.next, m=m - 1)],
        [game(G=none), unfold(plays(P, none), end(P, none), length(none))],
        induct=ends.size,
        cases=[{P: ends.next, m: m - 1}],
        depth=0,
    )

    switch = fact("a 2 passes a 1", move(append(A, cons(2, 1, B)), append(A, cons(1, 2, B)))).by(switches, depth=0)
    ahead = append(ones(n - 1), B)
    passes = fact(
        "a 2 passes n ones",
        (n >= 0) & can_last(append(A, ones(n), cons(2, B)), m),
        can_last(append(A, cons(2, append(ones(n), B))), m + n),
    ).by(
        [unfold(ones(n), append(ones(n), B), append(ones(n), cons(2, B))), switch(B=ahead)],
        one_more(P=append(A, cons(2, 1, ahead)), Q=append(A, cons(1, 2, ahead)), m=m + n - 1),
        [
            (append_associates(B=[1], C=rest), unfold(append([1], rest), append([], rest)))
            for rest in (cons(2, ahead), append(ones(n - 1), cons(2, B)))
        ],
        induct=n,
        cases=[{n: n - 1, A: append(A, [1])}],
        depth=0,
    )

    start, left = append(ones(n), B), n - (c + 1)
    carried = cons(2, append(ones(left), B))
    carry = fact("ones carry", move(append(ones(c + 1), B), cons(2, B))).by(carries, depth=0)
    return fact("the ones give a long opening", valid(B), can_last(start, opening(n, c))).by(
        [
            unfold(opening(n, c), valid(cons(2, B))),
            can_finish(P=start, m=0),
            valid_append(A=ones(n)),
            valid_copies(x=1),
        ],
        [two_groups(m=c + 1, i=1), carry(B=tail(carried)), one_more(P=start, Q=carried, m=opening(left, c) + left)],
        [passes(A=[], n=left, m=opening(left, c)), unfold(append([], carried), append([], ones(left), cons(2, B)))],
        induct=n,
        cases=[{n: left, B: cons(2, B)}],
        depth=0,
    )
