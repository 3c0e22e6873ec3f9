"""Positions that hold only a few given indices. Whatever adds up over them is then a sum of their counts."""

from functools import cache

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import INT, Term, all_of, empty, head, if_, implies, lift, tail
from zeckproof.prover.lemmas import Lemma, lemma
from zeckproof.prover.library.lists import count_nonnegative
from zeckproof.semantics.lists import A, B, P, append, copies, count, length, n, weight_in, x, y
from zeckproof.semantics.multisets import only


class Holding:
    def __init__(self, indices: frozenset[int]) -> None:
        self.indices, self.only = sorted(indices), only(indices)

        def outside(index: Term) -> Term:
            return all_of(index != held for held in self.indices)

        self.absent = lemma("other indices do not occur", implies(self.only(P) & outside(y), count(y, P) == 0))
        self.absent.by(induct=P, depth=1)
        self.append = lemma("the indices of two lists", self.only(append(A, B)) == (self.only(A) & self.only(B)))
        self.append.by(induct=A)
        self.copies = lemma("the indices of n copies", outside(x) | self.only(copies(n, x))).by(induct=n)
        self.run = lemma("the indices of a run", self.only(copies(n, x)) == ((n <= 0) | ~outside(x))).by(induct=n)

        def first_other() -> Term:
            return if_(empty(P) | outside(head(P)), head(P), self.other(tail(P)))

        self.other: Function = Function("other_index", (P,), INT, first_other, decreasing=(P,))
        there = outside(self.other(P)) & (count(self.other(P), P) >= 1)
        self.or_other = lemma("if not, another index occurs", self.only(P) | there)
        self.or_other.by(count_nonnegative(x=head(P), A=tail(P)), induct=P, depth=1)

        held = sum((count(index, P) for index in self.indices), lift(0))
        self.by_length = lemma(
            "the counts add up to the length", (held <= length(P)) & (self.only(P) == (held == length(P)))
        )
        self.by_length.by(induct=P, depth=1)

    @cache
    def by_counts(self, function: Function, *weights: int) -> Lemma:
        """For a total, given the weight of each index."""
        summed = sum((w * count(index, P) for index, w in zip(self.indices, weights, strict=True)), lift(0))
        each = [weight_in(function, index) for index in self.indices]
        return lemma(f"{function.name}, by the counts", implies(self.only(P), function(P) == summed)).by(each, induct=P)


holding = cache(Holding)
