"""Greedy decompositions exist and are unique, for any sequence that rises from 1. For another, the proofs fail."""

from functools import cache

from zeckproof.games.recurrence import Recurrence
from zeckproof.kernel.functions import Int, List, define
from zeckproof.kernel.terms import INT, Term, cons, empty, head, if_, implies, tail, variables
from zeckproof.prover.lemmas import lemma, unfold
from zeckproof.prover.library.lists import count_nonnegative
from zeckproof.prover.library.sequences import facts_about
from zeckproof.semantics.greedy import greedy_in
from zeckproof.semantics.lists import B, P, ascending, count, n, valid, x

a, j, m = variables("a j m", INT)


class GreedyFacts:
    def __init__(self, F: Recurrence) -> None:
        facts = facts_about(F)
        is_greedy = greedy_in(F).is_greedy
        top = F.largest
        take = F.take
        value = facts.value
        positive = facts.positive
        monotone = facts.monotone
        whole = F.decomposition(n)

        def fits(m: Term) -> Term:
            return (m >= 1) & (F(m) <= n) & (n < F(m + 1))

        self.largest_fits = lemma("n lies between its largest term and the next", implies(n >= 1, fits(top(n)))).by(
            [facts.first_terms(), unfold(top(n), top(n - 1)), facts.increasing(i=top(n - 1) + 1)], induct=n, depth=0
        )
        self.only_largest_fits = lemma("only the largest term fits", implies(fits(m), top(n) == m)).follows_from(
            [self.largest_fits(), positive(i=m), monotone(i=m + 1, j=top(n)), monotone(i=top(n) + 1, j=m)]
        )
        self.step = lemma(
            "the greedy step", take(n, B) == if_(n <= 0, B, take(n - F(top(n)), cons(top(n), B)))
        ).follows_from(unfold(take(n, B)), self.largest_fits(), positive(i=top(n)))

        extends = (n >= 0) & valid(B) & is_greedy(B, n)
        folded = [F.function, top, take]
        extended = valid(take(n, B)) & is_greedy(take(n, B), 0) & (value(take(n, B)) == n + value(B))
        takes = lemma("the greedy terms extend a decomposition", implies(extends, extended)).by(
            [self.step(), self.largest_fits(), positive(i=top(n))],
            induct=n,
            cases=[{n: n - F(top(n)), B: cons(top(n), B)}],
            opaque=folded,
        )
        self.ascends = lemma("greedy terms ascend", implies(valid(P) & (a >= 0) & is_greedy(P, a), ascending(P))).by(
            [positive(i=head(P)), positive(i=head(tail(P))), monotone(i=head(tail(P)) + 1, j=head(P))],
            induct=P,
            cases=[{P: tail(P), a: a + F(head(P))}],
            opaque=folded,
        )
        self.exists = lemma(
            "the greedy terms of n add up to n",
            implies(n >= 0, valid(whole) & ascending(whole) & is_greedy(whole, 0) & (value(whole) == n)),
        ).by(takes(B=[]), self.ascends(P=whole, a=0), opaque=[*folded, ascending])
        taken = n + F(head(B))
        finds = lemma(
            "the greedy choice finds its own terms", implies(extends, take(n + value(B), []) == take(n, B))
        ).by(
            [self.step(n=taken, B=tail(B)), self.only_largest_fits(m=head(B), n=taken), positive(i=head(B))],
            induct=B,
            cases=[{B: tail(B), n: taken}],
            opaque=folded,
        )
        self.unique = lemma(
            "a greedy list is the decomposition of its value",
            implies(valid(P) & is_greedy(P, 0), P == F.decomposition(value(P))),
        ).follows_from(finds(n=0, B=P), self.step(n=0, B=P), unfold(F.decomposition(value(P))))

        new = count(x, take(n, B)) - count(x, B)
        below_top = lemma(
            "the greedy terms reach the largest and no further",
            (new >= 0) & ((new == 0) | ((n >= 1) & (x <= top(n)))) & ((n <= 0) | (x != top(n)) | (new >= 1)),
        ).by(
            [self.step(), self.largest_fits(), self.largest_fits(n=n - F(top(n))), positive(i=top(n))],
            monotone(i=top(n) + 1, j=top(n - F(top(n)))),
            induct=n,
            cases=[{n: n - F(top(n)), B: cons(top(n), B)}],
            opaque=folded,
        )
        first = lemma("an ascending list starts with its least", ~ascending(P) | (count(x, P) == 0) | (head(P) <= x))
        least = greedy_in(F).least(n)
        occurs = count(x, whole) >= 1
        self.extremes = lemma(
            "the least and the largest term",
            implies(
                n >= 1, implies(occurs, (least <= x) & (x <= top(n))) & implies((x == least) | (x == top(n)), occurs)
            ),
        ).by(
            [below_top(B=[]), self.exists(), first.by(induct=P)(P=whole), count_nonnegative(A=tail(whole))],
            opaque=[*folded, is_greedy, ascending, valid],
        )

        @define(measure=lambda j, P: P)
        def up_to(j: Int, P: List) -> Int:
            """The value of the terms of P whose index is at most j."""
            return if_(empty(P), 0, if_(head(P) <= j, F(head(P)), 0) + up_to(j, tail(P)))

        @define
        def excess(P: List, a: Int) -> Int:
            """The index at which the list is first seen not to be greedy."""
            return if_(empty(P) | (a + F(head(P)) >= F(head(P) + 1)), head(P), excess(tail(P), a + F(head(P))))

        self.up_to = up_to
        self.excess = excess
        at = excess(P, a)
        self.up_to_starts = lemma(
            "the value up to an index is at least 0",
            implies(valid(P), (up_to(j, P) >= 0) & ((j >= 1) | (up_to(j, P) == 0))),
        ).by(positive(i=head(P)), induct=P, opaque=folded)
        self.up_to_grows = lemma(
            "what the copies of one index add",
            implies((F(j) >= 0) & (count(j, P) <= m), up_to(j, P) <= up_to(j - 1, P) + m * F(j)),
        ).by(induct=P, cases=[{P: tail(P), m: m - 1}], opaque=folded)
        self.exceeds = lemma(
            "in a list that is not greedy, the terms up to some index reach the next term",
            implies(
                valid(P) & ascending(P) & ~is_greedy(P, a),
                (at >= head(P)) & (at >= 1) & (a + up_to(at, P) >= F(at + 1)),
            ),
        ).by(
            self.up_to_starts(j=head(P), P=tail(P)),
            induct=P,
            cases=[{P: tail(P), a: a + F(head(P))}],
            opaque=folded,
        )


greedy_facts = cache(GreedyFacts)
