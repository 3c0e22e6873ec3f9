"""A multiset of a few fixed indices, given by how many copies it holds of each. The lemmas serve every game."""

from collections.abc import Mapping
from functools import cache

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import (
    INT,
    LIST,
    Like,
    Term,
    all_of,
    empty,
    head,
    if_,
    implies,
    lift,
    substitute,
    tail,
    variable,
)
from zeckproof.prover.lemmas import Hint, lemma
from zeckproof.prover.library.holding import holding
from zeckproof.prover.library.lists import append_nothing, count_nonnegative
from zeckproof.prover.library.multisets import (
    difference,
    differing_index,
    replaced_by_counts,
    same_counts,
    within_counts,
)
from zeckproof.semantics.lists import A, B, P, Q, append, ascending, copies, count, n, ones, valid, x, y
from zeckproof.semantics.multisets import only, together, within, without

Counts = Mapping[int, Like]


def _starts_from(index: Like, items: Term) -> Term:
    return valid(items) & ascending(items) & (empty(items) | (index <= head(items)))


_run = append(copies(n, x), B)
run_in_front = lemma(
    "copies of an index in front of larger ones",
    implies(
        (n >= 0) & (x >= 1) & _starts_from(x, B),
        _starts_from(x, _run) & (count(y, _run) == if_(x == y, n, 0) + count(y, B)),
    ),
).by(induct=n, depth=3)


class Counted:
    """Positions that hold only the indices `held`, and those one move on, which hold only `indices`."""

    def __init__(self, held: frozenset[int], indices: frozenset[int]) -> None:
        self.indices = sorted(indices)
        self._all = {index: variable(f"c{index}", INT) for index in self.indices}
        self._later = {index: variable(f"d{index}", INT) for index in self.indices}
        self.counts = {index: self._all[index] for index in sorted(held)}
        self.real = all_of(c >= 0 for c in self.counts.values())
        self.only_held = only(held)
        self.only_listed = only(indices)

        written, runs = lift([], LIST), []
        for index, c in reversed(self._all.items()):
            runs.append(run_in_front(n=c, x=index, B=written))
            written = append(copies(c, index), written)
        self.function = Function("position", tuple(self._all.values()), LIST, lambda: written)
        self.start = lemma("the start, by its counts", self({1: n}) == ones(n)).by(append_nothing(A=ones(n)), depth=2)

        whole = self(self._all)
        before = self(self.counts)
        after = self(self._later)
        copies_of_y = sum((if_(y == index, c, 0) for index, c in self._all.items()), lift(0))
        self._shape = lemma(
            "a position given by its counts",
            implies(
                all_of(c >= 0 for c in self._all.values()),
                valid(whole) & ascending(whole) & (count(y, whole) == copies_of_y),
            ),
        ).by(runs, opaque=[copies, written.label], depth=1)

        enough = self.only_held(A) & all_of(count(index, A) <= c for index, c in self.counts.items())
        self.holds = lemma("what such a position holds", implies(self.real, within(A, before) == enough)).by(
            [self.shape(self.counts, head(A)), count_nonnegative(x=head(A), A=tail(A)), count(head(A), A)],
            induct=A,
            opaque=[self.function, valid, ascending],
            depth=1,
        )

        absent = holding(indices).absent
        changes = all_of(
            (d >= 0) & (d + count(index, A) == self.counts.get(index, 0) + count(index, B))
            for index, d in self._later.items()
        )
        telling = substitute(differing_index, {P: before, Q: after})
        self._replaced = lemma(
            "a replacement in such a position",
            implies(
                self.real & within(A, before) & self.only_listed(B) & changes, after == together(B, without(A, before))
            ),
        ).follows_from(
            [replaced_by_counts(P=before, Q=after), self.shape(self.counts, telling), self.shape(self._later, telling)],
            [absent(y=telling, P=B), within_counts(P=before, y=telling), count_nonnegative(x=telling)],
        )

        self.in_P = {index: count(index, P) for index in self.counts}
        odd = difference(P, self(self.in_P))
        self.every = lemma(
            "a position is given by its counts", implies(ascending(P) & self.only_held(P), P == self(self.in_P))
        ).by(
            [same_counts(Q=self(self.in_P)), self.shape(self.in_P, odd), holding(held).absent(y=odd)],
            [count_nonnegative(x=index, A=P) for index in self.counts],
            depth=0,
        )

    def __call__(self, counts: Counts) -> Term:
        return self.function(*self.values(counts).values())

    def values(self, counts: Counts) -> dict[Term, Like]:
        """These counts, for the variables of a lemma."""
        return {c: counts.get(index, 0) for index, c in self._all.items()}

    def shape(self, counts: Counts, index: Like) -> Hint:
        """The position with these counts is valid, ascends, and holds `index` as often as they say."""
        return self._shape.at({**self.values(counts), y: index})

    def replacing(self, left: Like, right: Like, later: Counts, now: Mapping[Term, Like] | None = None) -> Hint:
        """With `right` in place of `left`, the position has the counts `later`, if the numbers add up."""
        counts = {d: later[index] for index, d in self._later.items()}
        return self._replaced.at({**(now or {}), A: left, B: right, **counts})


counted = cache(Counted)
